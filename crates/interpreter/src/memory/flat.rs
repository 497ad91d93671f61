//! FLAT, GLOBAL and SCRATCH instructions.

use rdna_recomp_decoder::{Access, Flat, Inst, Opcode, Segment};

use super::{APERTURE_BYTES, PRIVATE_BASE, SHARED_BASE, Space, swizzle};
use crate::bits::set_bits;
use crate::machine::{Machine, Outcome};
use crate::wave::Wave;

impl Machine<'_> {
    pub fn flat(&mut self, inst: &Inst, fields: Flat) -> Outcome {
        match inst.info().access() {
            _ if inst.opcode == Opcode::GlobalAtomicOrderedAddB64 => return Err("there is no stream output"),
            _ if inst.info().dst.is_tile() => return Err("it transposes a matrix"),
            // A block: M0 has a bit for each of its dwords.
            Some(access @ Access { bytes: 128, .. }) => set_bits(self.wave.m0().into()).for_each(|at| {
                let [vdst, data] = [fields.vdst, fields.data].map(|first| first.wrapping_add(at as u8));
                let fields = Flat { vdst, data, offset: fields.offset + 4 * at as i32, ..fields };
                self.flat_access(Access { bytes: 4, ..access }, fields);
            }),
            Some(access) => self.flat_access(access, fields),
            // Cache control.
            None => {}
        }
        Ok(())
    }

    fn flat_access(&mut self, access: Access, fields: Flat) {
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
                    (Segment::Flat, PRIVATE_BASE) | (Segment::Scratch, _) => (offset < bytes_per_lane).then(|| {
                        (Space::Scratch, scratch_base.wrapping_add(swizzle(lane.into(), offset, 0, (lanes, 4))))
                    }),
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
