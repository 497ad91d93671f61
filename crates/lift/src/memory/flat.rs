//! FLAT, GLOBAL and SCRATCH.

use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::{Access, Flat, Format, Inst, Opcode, Operand, Policy, Segment, sgpr};
use rdna_recomp_ir::Value;
use rdna_recomp_ir::memory::{Fence, Space, arg};

use super::{Location, Registers, fence, lane_offset, transfer, with_signed_offset};
use crate::cx::Cx;

pub fn lift(cx: &mut Cx<'_>, inst: &Inst, fields: Flat) -> Result<(), Fault> {
    let Some(access) = inst.info().access() else {
        if inst.opcode != Opcode::GlobalInv {
            fence(cx, Fence::Release);
        }
        if inst.opcode != Opcode::GlobalWb {
            fence(cx, if fields.policy.scope >= Policy::DEVICE { Fence::AcquireDevice } else { Fence::AcquireGroup });
        }
        return Ok(());
    };
    if inst.info().dst.is_tile() {
        return Err(Fault::unsupported("loads that transpose a matrix are not translated"));
    }
    let on = cx.exec();
    let vector_offset = |cx: &mut Cx<'_>| fields.vaddr.map_or(Value::ZERO, |number| cx.vgpr(number));
    let mut place = if fields.segment == Segment::Scratch {
        let (scalar, vector) = (fields.saddr.map_or(Value::ZERO, |number| cx.sgpr(number)), vector_offset(cx));
        let offset = cx.b.add(scalar, vector);
        Location::new(Space::Scratch, on, cx.b.add(offset, fields.offset as u32), &[])
    } else {
        let base = fields.saddr.map(Operand::Sgpr).or(fields.vaddr.map(Operand::Vgpr)).unwrap_or(Operand::NULL);
        let offset = match fields.saddr {
            _ if access.add_lane => lane_offset(&mut cx.b),
            Some(_) => vector_offset(cx),
            None => Value::ZERO,
        };
        let address = cx.halves(base, Format::B64, 0);
        let (mut address, constant) = with_signed_offset(&mut cx.b, address, fields.offset);
        let offset = match cx.b.may_set(offset).checked_add(constant) {
            Some(_) => cx.b.add(offset, constant),
            None => {
                let constant = cx.b.u32(constant);
                address = cx.b.displaced(address, constant);
                offset
            }
        };
        Location::new(if fields.segment == Segment::Flat { Space::Flat } else { Space::Global }, on, offset, &address)
    };
    place.access.coherent = fields.glc || fields.dlc;
    let to_lds = fields.lds.then_some(fields.offset as u32);
    if access.bytes > 16 {
        return block(cx, &place, access, fields);
    }
    transfer(cx, place, access, Registers { data: fields.data, destination: fields.vdst, returns: fields.glc, to_lds })
}

/// Up to 32 dwords, with a bit of M0 for each.
fn block(cx: &mut Cx<'_>, place: &Location, access: Access, fields: Flat) -> Result<(), Fault> {
    let (m0, exec) = (cx.sgpr(sgpr::M0), cx.exec());
    for at in 0..access.bytes / 4 {
        let is_wanted = cx.b.test(m0, 1 << at);
        let (mut place, on) = (place.clone(), cx.b.and(exec, is_wanted));
        (place.args[0], place.args[arg::OFFSET]) = (on, cx.b.add(place.args[arg::OFFSET], 4 * u32::from(at)));
        let (data, destination) = (fields.data.wrapping_add(at), fields.vdst.wrapping_add(at));
        if is_wanted != Value::FALSE {
            cx.lanes.written = Some(on);
            transfer(
                cx,
                place,
                Access { bytes: 4, ..access },
                Registers { data, destination, returns: false, to_lds: None },
            )?;
            cx.lanes.written = None;
        }
    }
    Ok(())
}
