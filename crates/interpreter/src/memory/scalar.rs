//! Scalar memory instructions: one access for the whole wave, whatever EXEC holds.

use rdna_recomp_decoder::{Inst, MemoryAction, Opcode, ScalarBase, Smem, sgpr};

use super::buffer::Descriptor;
use super::{Atomic, Space};
use crate::bits::signed;
use crate::journal::Event;
use crate::machine::Machine;

impl Machine<'_> {
    pub fn scalar_memory(&mut self, inst: &Inst, fields: Smem) {
        let Some(access) = inst.info().access() else {
            match inst.opcode {
                Opcode::SMemtime | Opcode::SMemrealtime => self.wave.set_scalar(fields.data, 2, self.wave.clock),
                Opcode::SGetWaveidInWorkgroup => self.wave.set_scalar(fields.data, 1, self.wave.index.into()),
                // Cache control.
                _ => {}
            }
            return;
        };
        let register_offset = self.wave.scalar(fields.soffset, 1);
        let (space, base, offset, limit) = match inst.info().base {
            ScalarBase::Address => (Space::Global, self.wave.scalar(fields.base, 2), register_offset, None),
            ScalarBase::Scratch => {
                let base = self.wave.scalar(fields.base, 2);
                (self.global_or_scratch(base), base, register_offset * 64, None)
            }
            ScalarBase::Resource => {
                let Descriptor { base, stride, records, .. } = Descriptor::decode(self.wave.sgprs(fields.base));
                (Space::Global, base, register_offset, Some(records * stride.max(1)))
            }
        };
        let low_bits = access.bytes.min(4) - 1;
        let offset = (offset & !u64::from(low_bits)).wrapping_add_signed((fields.offset & !i32::from(low_bits)).into());
        let base = base & !if limit.is_some() { 3 } else { u64::from(low_bits) };
        let journal = self.memory.journal.clone();
        let locate = |part: u32, size: u32| {
            let offset = offset.wrapping_add(part.into());
            let in_range = limit.is_none_or(|limit| offset.saturating_add(size.into()) <= limit);
            if !in_range {
                journal.note(Event::OutsideBuffer { index: 0, offset });
            }
            in_range.then_some((space, base.wrapping_add(offset)))
        };

        let (first, bytes) = (u32::from(fields.data), u32::from(access.bytes));
        let data =
            |dwords: u32| (0..dwords).map(|index| u128::from(self.wave.sgpr(first + index)) << (32 * index)).sum();
        match access.action {
            MemoryAction::Load if fields.data == sgpr::NULL => {}
            MemoryAction::Load if bytes < 4 => {
                let part = self.load(bytes, &locate) as u64;
                self.wave.set_sgpr(first, if access.signed { signed(part, 8 * bytes) as u32 } else { part as u32 });
            }
            MemoryAction::Load => {
                for index in 0..bytes / 4 {
                    let dword = self.load(4, &|_, size| locate(4 * index, size));
                    self.wave.set_sgpr(first + index, dword as u32);
                }
            }
            MemoryAction::Store => self.store(bytes, data(bytes / 4), &locate),
            MemoryAction::Atomic(op) => {
                let old = self.atomic(Atomic::new(op, bytes, data(Atomic::operand_dwords(op, bytes))), &locate);
                if fields.glc {
                    self.wave.set_scalar(fields.data, bytes / 4, old as u64);
                }
            }
        }
    }
}
