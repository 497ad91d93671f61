//! Tells where each of a draw's descriptors came from, by walking the plan backwards. Only the debugger asks.

use std::collections::BTreeSet;

use rdna_recomp_abi::GuestMemory;
use rdna_recomp_ir::Op;

use super::program::Values;
use super::{BufferKind, Plan, Register, Step};
use crate::resources::Resolved;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Resource {
    Buffer {
        is_scalar: bool,
    },
    Pointer {
        address: u64,
    },
    Image,
    Sampler,
    /// The values that are read from memory ahead of the draw.
    Constants,
}

#[derive(Debug, Clone)]
pub struct Origin {
    pub resource: Resource,
    /// Its place in its list of [`Resolved`].
    pub index: u32,
    pub words: Vec<u32>,
    /// Each after those that it depends on.
    pub loads: Vec<Load>,
    /// In order.
    pub user_data: Vec<u32>,
    pub uses_user_data_address: bool,
    pub uses_code_address: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Load {
    pub address: u64,
    pub bytes: u32,
    pub outcome: LoadOutcome,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LoadOutcome {
    Read,
    Unreadable,
    /// It lies past the end of its V#.
    OutOfRange,
}

impl Plan {
    /// `resolved` is what [`Plan::resolve`] has just given.
    pub fn origins(&self, resolved: &Resolved, memory: &dyn GuestMemory) -> Vec<Origin> {
        let values = Values(&resolved.registers);
        let origin = |resource, index, words: &[Register]| self.origin(resource, index, words, values, memory);
        let buffers = (0..).zip(&self.buffers).map(|(index, slot)| {
            let [low, high, offset, _] = slot.words;
            let resource = match slot.kind {
                BufferKind::Pointer => Resource::Pointer { address: values.address([low, high], offset) },
                kind => Resource::Buffer { is_scalar: kind == BufferKind::Scalar },
            };
            origin(resource, index, &slot.words)
        });
        let images = (0..).zip(&self.images).map(|(index, slot)| origin(Resource::Image, index, &slot.words));
        let samplers = (0..).zip(&self.samplers).map(|(index, slot)| origin(Resource::Sampler, index, &slot.words));
        let is_loaded = |&register: &Register| !origin(Resource::Constants, 0, &[register]).loads.is_empty();
        let loaded: Vec<_> = self.values.iter().copied().filter(is_loaded).collect();
        let constants = (!loaded.is_empty()).then(|| origin(Resource::Constants, 0, &loaded));
        buffers.chain(images).chain(samplers).chain(constants).collect()
    }

    fn origin(
        &self,
        resource: Resource,
        index: u32,
        words: &[Register],
        values: Values<'_>,
        memory: &dyn GuestMemory,
    ) -> Origin {
        let (loads, user_data) = Default::default();
        let (uses_user_data_address, uses_code_address) = (false, false);
        let mut pending: Vec<_> = words.to_vec();
        let words = words.iter().map(|&word| values.word(word)).collect();
        let mut origin = Origin { resource, index, words, loads, user_data, uses_user_data_address, uses_code_address };
        let (steps, mut reached) = (&self.program.steps, BTreeSet::new());
        while let Some(register) = pending.pop() {
            // Constants have no step.
            let Some(at) = steps.partition_point(|(first, _)| first.0 <= register.0).checked_sub(1) else { continue };
            let (first, step) = steps[at];
            if register.0 < first.plus(step.results()).0 && reached.insert(at) {
                match step {
                    Step::Evaluate { op: Op::Select, args: [condition, yes, no], .. } => {
                        pending.push(if values.word(condition) != 0 { yes } else { no });
                    }
                    _ => pending.extend(step.inputs()),
                }
            }
        }
        for step in reached.into_iter().map(|at| steps[at].1) {
            match step {
                Step::UserData(index) => origin.user_data.push(index),
                Step::CodeAddress(_) => origin.uses_code_address = true,
                Step::UserDataAddress(_) => origin.uses_user_data_address = true,
                _ => origin.loads.extend(load(step, values, memory)),
            }
        }
        origin.user_data.sort_unstable();
        // A T# is read in two halves.
        origin.loads.dedup_by(|next, last| {
            let joins = last.outcome == next.outcome && last.address + u64::from(last.bytes) == next.address;
            last.bytes += if joins { next.bytes } else { 0 };
            joins
        });
        origin
    }
}

fn load(step: Step, values: Values<'_>, memory: &dyn GuestMemory) -> Option<Load> {
    let (address, in_range) = values.span(&step)?;
    let bytes = 4 * step.results();
    let outcome = match () {
        _ if in_range < step.results() => LoadOutcome::OutOfRange,
        _ if memory.read(address, &mut vec![0; bytes]) => LoadOutcome::Read,
        _ => LoadOutcome::Unreadable,
    };
    Some(Load { address, bytes: bytes as u32, outcome })
}
