//! A shader's plan: the descriptors that the CPU can know, and the flat program that computes them for each draw.

mod buffer;
mod callees;
mod program;

use std::sync::Arc;

use rdna_recomp_abi::GuestMemory;
use rdna_recomp_host::Host;
use rdna_recomp_state::images::{ImageDescriptor, ImageKey, ImageUses, SamplerDescriptor, SamplerKey};

use crate::resources::{BufferKey, BufferRange, Key, Resolved, StageData};

pub use buffer::{BufferKind, BufferParameter, BufferSlot, MOST_BYTES, alignment_of, control};
pub use callees::{Callees, CodePlace, CodePointer, OWN_BLOBS, Routine};
pub use program::{Program, ProgramBuilder, Register, Step};

/// One T# that the CPU knows.
#[derive(Debug, Clone)]
pub struct ImageSlot {
    pub uses: ImageUses,
    pub words: [Register; 8],
}

#[derive(Debug, Clone, Default)]
pub struct Plan {
    pub buffers: Vec<BufferSlot>,
    pub images: Vec<ImageSlot>,
    /// How many dwords of the parameter block the default key's module reads. Other modules read more.
    default_parameters: u32,
    pub samplers: Vec<[Register; 4]>,
    /// The start of the parameter block: the values that `Op::Parameter` names.
    pub values: Vec<Register>,
    pub program: Program,
    pub callees: Option<Arc<Callees>>,
    /// The shader has scratch memory, and a V# that may lead there.
    pub has_scratch: bool,
}

impl Plan {
    /// How many dwords of the parameter block the module for `key` may read.
    pub fn parameter_count(&self, key: &Key) -> u32 {
        let differs = |&(index, _): &(usize, _)| key.is_generic() || key.buffer(index as u32) != BufferKey::default();
        let last =
            self.buffers.iter().enumerate().rfind(differs).and_then(|(_, slot)| slot.parameters.into_iter().max());
        last.map_or(0, |last| last + 1).max(self.default_parameters)
    }

    /// What every module reads comes first, so that the default module's block is short.
    pub fn place_parameters(&mut self, host: &Host) {
        let mut next = self.values.len() as u32;
        for always in [true, false] {
            for slot in &mut self.buffers {
                for parameter in BufferParameter::ALL {
                    if slot.always_reads(parameter, host) == always {
                        slot.parameters[parameter as usize] = next;
                        next += 1;
                    }
                }
            }
            if always {
                self.default_parameters = next;
            }
        }
    }

    /// Runs the plan for one draw.
    pub fn resolve(&self, data: &StageData<'_>, memory: &dyn GuestMemory, host: &Host, resolved: &mut Resolved) {
        let Resolved { key, buffers, images, samplers, parameters, reads, registers, blobs, .. } = resolved;
        key.reset(self.buffers.len() + self.images.len() + self.samplers.len());
        reads.clear();
        blobs.clear();
        blobs.extend([data.code_address, data.back_code_address]);
        if let Some(jump) = self.callees.as_ref().and_then(|it| it.check(data, memory, blobs, registers, reads)) {
            key.set_changed_callee(jump);
        }
        let values = self.program.run(data, blobs, memory, registers, reads);

        parameters.clear();
        // A uniform buffer is read in whole vectors.
        parameters.resize((self.values.len() + self.buffers.len() * BufferParameter::ALL.len()).next_multiple_of(4), 0);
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
        images.clear();
        images.extend(self.images.iter().enumerate().map(|(index, slot)| {
            let descriptor = ImageDescriptor(values.words(slot.words));
            key.set_image(index as u32, ImageKey::of(&descriptor, slot.uses).0.into());
            descriptor
        }));
        key.set_overlap(buffers_overlap(buffers) || self.images_overlap(images));
        samplers.clear();
        samplers.extend(self.samplers.iter().enumerate().map(|(index, &words)| {
            let descriptor = SamplerDescriptor(values.words(words));
            key.set_sampler(index as u32, SamplerKey::of(&descriptor).0.into());
            descriptor
        }));
    }

    /// Whether an image that is written shares a level with another.
    #[inline]
    fn images_overlap(&self, images: &[ImageDescriptor]) -> bool {
        let overlap = |x: &ImageDescriptor, y: &ImageDescriptor| {
            x.base() == y.base() && !x.is_null() && x.levels().any(|level| y.levels().contains(&level))
        };
        any_pair(images, |index| self.images[index].uses.writes(), overlap)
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
