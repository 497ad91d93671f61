//! MUBUF and MTBUF.

use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::{self as isa, Buffer, Inst, MemoryAction, Opcode};
use rdna_recomp_ir::Value;
use rdna_recomp_ir::memory::{Fence, Space, Transfer};
use rdna_recomp_state::buffers::Format;

use super::{Place, Registers, fence, transfer};
use crate::cx::Cx;

/// The V# that starts at this SGPR.
pub fn descriptor(cx: &mut Cx<'_>, first: u8) -> Value {
    let words = [0, 1, 2, 3].map(|at| cx.sgpr(first + at));
    cx.b.vector(&words)
}

pub fn lift(cx: &mut Cx<'_>, inst: &Inst, fields: Buffer) -> Result<(), Fault> {
    let Some(access) = inst.info().access() else {
        fence(cx, if inst.opcode == Opcode::BufferGl0Inv { Fence::AcquireGroup } else { Fence::AcquireDevice });
        return Ok(());
    };
    let index = if fields.idxen { cx.vgpr(fields.vaddr) } else { Value::ZERO };
    let offset = if fields.offen { cx.vgpr(fields.vaddr.wrapping_add(fields.idxen.into())) } else { Value::ZERO };
    let offset = cx.b.add(offset, u32::from(fields.offset));
    let base = [descriptor(cx, fields.resource), index, cx.read(inst, fields.soffset, isa::Format::B32)];
    let mut place = Place::new(Space::Buffer, cx.exec(), offset, &base);
    place.access.indexed = fields.idxen;
    place.access.coherent = fields.glc || fields.dlc;
    if access.formatted {
        let format = fields.format.map(|number| Format(number.into()));
        place.access.transfer = Transfer::Formatted { format, half: access.d16.is_some() };
    }
    let to_lds = fields.lds.then_some(fields.offset.into());
    transfer(
        cx,
        place,
        access,
        Registers { data: fields.vdata, destination: fields.vdata, returns: fields.glc, to_lds },
    )?;
    if fields.tfe && access.action == MemoryAction::Load {
        // All memory is resident.
        cx.set_vgpr(fields.vdata.wrapping_add(access.bytes.div_ceil(4)), Value::ZERO);
    }
    Ok(())
}
