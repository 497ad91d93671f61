//! FLAT, GLOBAL and SCRATCH instructions.

use rdna_recomp_decoder::{Flat, Inst, Segment};

use super::{APERTURE_BYTES, PRIVATE_BASE, SHARED_BASE, Space, swizzle};
use crate::machine::Machine;
use crate::wave::Wave;

impl Machine<'_> {
    pub fn flat(&mut self, inst: &Inst, fields: Flat) {
        let Some(access) = inst.info().access() else { return };
        let to = self.wave.destination(access, fields.vdst, fields.glc, fields.lds.then_some(fields.offset as u32));
        let (lanes, scratch_base) = (u64::from(self.wave.lanes), self.wave.flat_scratch);
        let bytes_per_lane = self.wave.scratch.size() / lanes;
        for lane in self.wave.active_lanes() {
            let address = self.wave.flat_address(fields, lane).wrapping_add(if access.add_lane {
                4 * u64::from(lane)
            } else {
                0
            });
            let locate = |part: u32, _| {
                let address = address.wrapping_add(part.into());
                let offset = address % APERTURE_BYTES;
                match (fields.segment, address - offset) {
                    (Segment::Flat, SHARED_BASE) => Some((Space::Lds, offset)),
                    (Segment::Flat, PRIVATE_BASE) | (Segment::Scratch, _) => (offset < bytes_per_lane)
                        .then(|| (Space::Scratch, scratch_base.wrapping_add(swizzle(lane.into(), offset, 0, lanes)))),
                    _ => Some((Space::Global, address)),
                }
            };
            self.transfer(access, lane, fields.data, to, &locate);
        }
    }
}

impl Wave {
    fn flat_address(&self, fields: Flat, lane: u32) -> u64 {
        let address_dwords = if fields.segment == Segment::Scratch { 1 } else { 2 };
        let scalar = fields.saddr.map(|first| self.scalar(first, address_dwords));
        let vector =
            fields.vaddr.map(|first| self.vector(first, if scalar.is_some() { 1 } else { address_dwords }, lane));
        scalar.unwrap_or(0).wrapping_add(vector.unwrap_or(0) as u64).wrapping_add_signed(fields.offset.into())
    }
}
