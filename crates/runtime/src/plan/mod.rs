//! A shader's plan: the descriptors that the CPU can know, and the flat program that computes them for each draw.

mod buffer;
mod callees;
mod images;
pub mod origins;
mod parameters;
mod program;

use std::sync::Arc;

use rdna_recomp_abi::GuestMemory;
use rdna_recomp_host::Host;
use rdna_recomp_state::layouts::Layouts;

use crate::resources::{BufferRange, Resolved, StageData};

pub use buffer::{BufferKind, BufferParameter, BufferSlot, MOST_BYTES, alignment_of, constants_bytes, control};
pub use callees::{Callees, CodePlace, CodePointer, OWN_BLOBS, Routine};
pub(crate) use images::IMAGE_PARAMETERS;
pub use images::{IMAGE_WORDS, ImageSlot, Pairing, SamplerSlot, Sampling, TableSlot};
pub use parameters::Parameter;
pub use program::{Program, ProgramBuilder, Register, Step};

#[derive(Debug, Clone, Default)]
pub struct Plan {
    pub buffers: Vec<BufferSlot>,
    pub images: Vec<ImageSlot>,
    pub samplers: Vec<SamplerSlot>,
    pub sampling: Sampling,
    pub layouts: Layouts,
    /// The start of the parameter block: the values that `Op::Parameter` names.
    pub values: Vec<Register>,
    pub program: Program,
    /// The first result of each read, with the byte offset of each guest instruction that it stands for.
    pub loads: Vec<(Register, u32)>,
    pub callees: Option<Arc<Callees>>,
    /// The shader has scratch memory, and a V# that may lead there.
    pub has_scratch: bool,
}

impl Plan {
    /// What every module reads comes first, so that the default module's block is short.
    pub fn place_parameters(&mut self, host: &Host) {
        let mut next = self.values.len() as u32;
        for table in &mut self.sampling.tables {
            table.parameters = next;
            next += images::TABLE_PARAMETERS;
        }
        for always in [true, false] {
            for slot in &mut self.buffers {
                for parameter in BufferParameter::ALL {
                    if slot.always_reads(parameter, host) == always {
                        slot.parameters[parameter as usize] = next;
                        next += 1;
                    }
                }
            }
        }
        self.sampling.first_parameter = next;
    }

    /// Runs the plan for one draw.
    pub fn resolve(&self, data: &StageData<'_>, memory: &dyn GuestMemory, host: &Host, resolved: &mut Resolved) {
        let mut registers = std::mem::take(&mut resolved.registers);
        let Resolved { key, buffers, parameters, reads, blobs, gpu_loads, .. } = resolved;
        key.reset(self.buffers.len() + self.images.len() + self.samplers.len() + self.sampling.tables.len());
        reads.clear();
        blobs.clear();
        blobs.extend([data.code_address, data.back_code_address]);
        if let Some(jump) = self.callees.as_ref().and_then(|it| it.check(data, memory, blobs, &mut registers, reads)) {
            key.set_changed_callee(jump);
        }
        gpu_loads.clear();
        let on_gpu = |read| gpu_loads.extend(self.loads.iter().filter(|load| load.0 == read).map(|load| load.1));
        let values = self.program.run(data, blobs, memory, &mut registers, reads, on_gpu);
        if let Some(&offset) = gpu_loads.first() {
            key.set_gpu_load(offset);
        }

        parameters.clear();
        // A uniform buffer is read in whole vectors.
        parameters.resize(self.parameter_end().next_multiple_of(4) as usize, 0);
        for (parameter, &register) in parameters.iter_mut().zip(&self.values) {
            *parameter = values.word(register);
        }
        // The lowest scratch V# marks the start of the wave's memory.
        let scratch_base = |slot: &BufferSlot| self.has_scratch.then(|| slot.scratch_base(values)).flatten();
        let ring = if self.has_scratch { self.buffers.iter().filter_map(scratch_base).min() } else { None };
        buffers.clear();
        buffers.extend(self.buffers.iter().enumerate().map(|(index, slot)| {
            let (range, state) = match ring.zip(scratch_base(slot)) {
                Some((ring, base)) => slot.resolve_scratch((base - ring) as u32, parameters),
                None => slot.resolve(values, host, parameters),
            };
            key.set_buffer(index as u32, state);
            range
        }));
        self.resolve_images(values, resolved);
        resolved.key.set_overlap(buffers_overlap(&resolved.buffers) || self.images_overlap(&resolved.images));
        resolved.registers = registers;
    }
}

/// Whether a range that is written shares bytes with another.
#[inline]
fn buffers_overlap(ranges: &[BufferRange]) -> bool {
    any_pair(ranges, |index| ranges[index].usage.write, |x, y| x.overlaps(y.address, y.bytes))
}

#[inline]
fn any_pair<T>(all: &[T], is_written: impl Fn(usize) -> bool, overlap: impl Fn(&T, &T) -> bool) -> bool {
    let mut written = (0..all.len()).filter(|&index| is_written(index));
    written.any(|index| all.iter().enumerate().any(|(at, other)| at != index && overlap(&all[index], other)))
}

impl BufferRange {
    #[inline]
    fn overlaps(&self, address: u64, bytes: u64) -> bool {
        self.address.max(address) < (self.address + self.bytes).min(address + bytes)
    }
}

/// Whether the draw may write bytes that the plan has read for it.
pub fn overwrites_reads(resolved: &Resolved) -> bool {
    let mut written = resolved.buffers.iter().filter(|range| range.usage.write);
    written.any(|range| resolved.reads.iter().any(|read| range.overlaps(read.address, read.bytes)))
}
