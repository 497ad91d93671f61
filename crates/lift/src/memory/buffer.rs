//! MUBUF, MTBUF and VBUFFER.

use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::{self as isa, Buffer, Inst, MemoryAction, Opcode, Operand};
use rdna_recomp_ir::Value;
use rdna_recomp_ir::memory::{Fence, Space, Transfer};
use rdna_recomp_state::buffers::{BufferDescriptor, Format};

use super::{Location, Registers, descriptor, fence, transfer};
use crate::cx::Cx;

pub fn lift(cx: &mut Cx<'_>, inst: &Inst, fields: Buffer) -> Result<(), Fault> {
    let Some(access) = inst.info().access() else {
        fence(cx, if inst.opcode == Opcode::BufferGl0Inv { Fence::AcquireGroup } else { Fence::AcquireDevice });
        return Ok(());
    };
    let mut place = place(cx, inst, &fields, access);
    place.access.coherent = fields.glc || fields.dlc;
    if access.formatted {
        let known = |code| {
            let format = cx.generation().buffer_format(code).map(|number| Format(number.into()));
            format.ok_or_else(|| Fault::unsupported("Vulkan has nothing like this format"))
        };
        let format = fields.format.map(known).transpose()?;
        place.access.transfer = Transfer::Formatted { format, half: access.d16.is_some() };
    }
    let to_lds = fields.lds.then_some(fields.offset);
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

fn place(cx: &mut Cx<'_>, inst: &Inst, fields: &Buffer, access: isa::Access) -> Location {
    let (has_index, has_offset) = (fields.idxen && !fields.addr64, fields.offen && !fields.addr64);
    let index = if has_index { cx.vgpr(fields.vaddr) } else { Value::ZERO };
    let offset = if has_offset { cx.vgpr(fields.vaddr.wrapping_add(has_index.into())) } else { Value::ZERO };
    let offset = cx.b.add(offset, fields.offset);
    let (mut words, index) = descriptor::of_vector(cx, fields, access.formatted && fields.format.is_none(), index);
    let (scalar_offset, on) = (cx.read(inst, fields.soffset, isa::Format::B32), cx.exec());
    if fields.addr64 {
        let [low, high] = cx.halves(Operand::Vgpr(fields.vaddr), isa::Format::B64, 0);
        let b = &mut cx.b;
        let (base_high, (low, carry)) =
            (b.get(&words, BufferDescriptor::BASE_HIGH), b.add_carry(words[0], low, Value::FALSE));
        let high = b.add_carry(base_high, high, carry).0;
        if !access.formatted {
            return Location::new(Space::Global, on, offset, &b.displaced([low, high], scalar_offset));
        }
        [words[0], words[1]] = [low, b.and(high, BufferDescriptor::BASE_HIGH.mask())];
    }
    let mut place = Location::new(Space::Buffer, on, offset, &[cx.b.vector(&words), index, scalar_offset]);
    place.access.indexed = has_index;
    place
}
