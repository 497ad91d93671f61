//! FLAT, GLOBAL and SCRATCH.

use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::{Flat, Format, Inst, Operand, Segment};
use rdna_recomp_ir::Value;
use rdna_recomp_ir::memory::Space;

use super::{Place, Registers, lane_offset, transfer, unknown, with_signed_offset};
use crate::cx::Cx;

pub fn lift(cx: &mut Cx<'_>, inst: &Inst, fields: Flat) -> Result<(), Fault> {
    let access = inst.info().access().ok_or_else(unknown)?;
    let on = cx.exec();
    let vector_offset = |cx: &mut Cx<'_>| fields.vaddr.map_or(Value::ZERO, |number| cx.vgpr(number));
    let mut place = if fields.segment == Segment::Scratch {
        let offset = fields.saddr.map(|number| cx.sgpr(number)).unwrap_or_else(|| vector_offset(cx));
        Place::new(Space::Scratch, on, cx.b.add(offset, fields.offset as u32), &[])
    } else {
        let base = fields.saddr.map(Operand::Sgpr).or(fields.vaddr.map(Operand::Vgpr)).unwrap_or(Operand::NULL);
        let offset = match fields.saddr {
            _ if access.add_lane => lane_offset(&mut cx.b),
            Some(_) => vector_offset(cx),
            None => Value::ZERO,
        };
        let address = cx.halves(base, Format::B64, 0);
        let (mut address, constant) = with_signed_offset(&mut cx.b, address, fields.offset.into());
        let offset = match cx.b.may_set(offset).checked_add(constant) {
            Some(_) => cx.b.add(offset, constant),
            None => {
                let constant = cx.b.u32(constant);
                address = cx.b.displaced(address, constant);
                offset
            }
        };
        Place::new(if fields.segment == Segment::Flat { Space::Flat } else { Space::Global }, on, offset, &address)
    };
    place.access.coherent = fields.glc || fields.dlc;
    let to_lds = fields.lds.then_some(fields.offset as u32);
    transfer(cx, place, access, Registers { data: fields.data, destination: fields.vdst, returns: fields.glc, to_lds })
}
