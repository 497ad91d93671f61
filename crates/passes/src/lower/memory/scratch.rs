//! Accesses through a V# in a shader that has scratch memory. The descriptor says which memory each one means.
//!
//! The hardware gives each wave a slice of a ring, and the scratch V# interleaves the dwords of the wave's lanes in it.
//! Here each lane has a private array instead, so an offset that counts the bytes of the whole wave is divided by the
//! wave's size. A baked key says whether a planned V# is the scratch one. Otherwise the module tests it.

use rdna_recomp_ir::memory::{Access, Transfer, arg};
use rdna_recomp_ir::{Builder, Value};
use rdna_recomp_runtime::plan::{BufferParameter, control};
use rdna_recomp_runtime::resources::ShaderFaultKind;
use rdna_recomp_state::buffers::BufferDescriptor;

use super::buffer::{bits, flag};
use super::region::Dwords;
use super::{Memory, Piece, Request, either, when};
use crate::resources::split;

impl Memory<'_> {
    /// Does `request` in scratch memory if its V# says so, and else through `otherwise`.
    pub(super) fn scratch_or(
        &mut self,
        b: &mut Builder,
        slot: Option<u32>,
        request: Request<'_>,
        mut otherwise: impl FnMut(&mut Self, &mut Builder) -> Dwords,
    ) -> Dwords {
        let (is_scratch, base) = match slot {
            Some(slot) => self.planned_scratch(b, slot),
            None => decoded_scratch(b, request.args[arg::BASE]),
        };
        either(b, is_scratch, |b, is_scratch| match is_scratch {
            true => self.own_scratch(b, base, request),
            false => otherwise(self, b),
        })
    }

    /// Whether a slot holds the scratch V#, and how far into the wave's memory that starts.
    fn planned_scratch(&mut self, b: &mut Builder, number: u32) -> (Value, Value) {
        let (slot, key) = (&self.plan.buffers[number as usize], self.key.buffer(number));
        let is_scratch = if self.key.is_generic() {
            let word = self.parameter(b, slot.parameters[BufferParameter::Control as usize]);
            flag(b, word, control::SCRATCH)
        } else {
            Value::from_bool(slot.expects_scratch != key.scratch_differs)
        };
        if is_scratch == Value::FALSE || !(key.displaced || self.key.is_generic()) {
            return (is_scratch, Value::ZERO);
        }
        (is_scratch, self.parameter(b, slot.parameters[BufferParameter::Displacement as usize]))
    }

    fn own_scratch(
        &mut self,
        b: &mut Builder,
        base: Value,
        Request { access, args, action, .. }: Request<'_>,
    ) -> Dwords {
        let Access { bytes, alignment, coherent, slot, transfer, .. } = access;
        let piece = Piece { action, bytes, alignment: alignment.min(4), coherent };
        let is_formatted = Value::from_bool(matches!(transfer, Transfer::Formatted { .. }));
        // An index moves the access to another lane's dwords.
        let is_indexed = b.ne(args[arg::INDEX], 0);
        let is_beyond_us = b.or(is_formatted, is_indexed);
        let faults = b.and(args[0], is_beyond_us);
        when(b, faults, |b| {
            let offset = b.u32(b.offset);
            self.record_shader_fault(b, ShaderFaultKind::Scratch as u32, offset);
        });
        if is_formatted == Value::TRUE {
            return Dwords::from_elem(Value::ZERO, piece.results());
        }
        let wave_offset = b.add(args[arg::SCALAR_OFFSET], base);
        let frame = b.shr(wave_offset, b.entry.wave.trailing_zeros());
        let (region, offset) = (self.scratch(b, slot), b.add(frame, args[arg::OFFSET]));
        self.perform(b, region, offset, piece)
    }
}

/// [`BufferDescriptor::is_scratch`] of a V# that only the GPU knows, and the constant that was added to its base.
fn decoded_scratch(b: &mut Builder, descriptor: Value) -> (Value, Value) {
    let [base, second, records, last] = [0, 1, 2, 3].map(|at| b.extract(descriptor, at));
    let (stride, format) = (bits(b, second, BufferDescriptor::STRIDE), bits(b, last, BufferDescriptor::FORMAT));
    let (is_one_block, is_endless) = (b.eq(stride, 0), b.eq(records, u32::MAX));
    let (kind, least) = (bits(b, last, BufferDescriptor::TYPE), b.umin(format, records));
    let tests = [
        flag(b, second, BufferDescriptor::SWIZZLED),
        flag(b, last, BufferDescriptor::ADDS_LANE),
        b.or(is_one_block, is_endless),
        b.eq(kind, 0),
        b.ne(least, 0),
    ];
    let added = match split(b, base) {
        (Value::ZERO, _) => 0,
        (_, constant) => constant,
    };
    (tests.into_iter().fold(Value::TRUE, |all, test| b.and(all, test)), b.u32(added))
}
