//! SMEM: one access for the whole wave, whatever EXEC holds.

use rdna_recomp_abi::{ApproximationKind, Fault};
use rdna_recomp_decoder::{Format, Inst, MemoryAction, Opcode, Operand, ScalarBase, Smem, sgpr};
use rdna_recomp_ir::memory::{Fence, Space, arg};
use rdna_recomp_ir::{Op, Ty, Value};

use super::{Dwords, Location, Once, descriptor, extended, fence, operand_dwords, update, with_signed_offset};
use crate::cx::Cx;

/// `s_scratch_*` scales its register offset by this.
const SCRATCH_OFFSET_UNIT: u32 = 64;
/// The widest load of the IR.
const PIECE_BYTES: u32 = 16;

pub fn lift(cx: &mut Cx<'_>, inst: &Inst, fields: Smem) -> Result<(), Fault> {
    let Some(access) = inst.info().access() else {
        other(cx, inst.opcode, fields.data);
        return Ok(());
    };
    let bytes = u32::from(access.bytes);
    let mut place = place(cx, inst.info().base, fields, bytes.min(4));
    let read =
        |cx: &mut Cx<'_>, count: u8| -> Dwords { (0..count).map(|at| cx.sgpr(register(fields.data, at))).collect() };
    let mut results = smallvec::SmallVec::<[Value; 16]>::new();
    if bytes < 4 {
        // The plan reads whole dwords, so a narrow load takes its part of one.
        let base = if inst.info().base == ScalarBase::Resource { Value::ZERO } else { place.args[arg::BASE] };
        let (offset, within) = (place.args[arg::OFFSET], cx.b.and(base, 4 - bytes));
        let offset = cx.b.add(offset, within);
        place.args[arg::OFFSET] = cx.b.and(offset, !3);
        let (dword, shift) = (place.load(&mut cx.b, 4)[0], cx.b.shl(offset, 3));
        let part = cx.b.shr(dword, shift);
        results.push(if access.signed { extended(&mut cx.b, access, part) } else { cx.b.field(part, 0, 8 * bytes) });
    } else if access.action == MemoryAction::Load {
        let offset = place.args[arg::OFFSET];
        for start in (0..bytes).step_by(PIECE_BYTES as usize) {
            place.args[arg::OFFSET] = cx.b.add(offset, start);
            results.extend_from_slice(&place.load(&mut cx.b, bytes.min(PIECE_BYTES)));
        }
    } else {
        let once = Once::among(&mut cx.b, Value::TRUE);
        place.args[0] = once.elected;
        if let MemoryAction::Atomic(op) = access.action {
            let update = update(op)?;
            let data = read(cx, operand_dwords(update, bytes));
            let old = place.atomic(&mut cx.b, update, bytes, &data);
            results.extend(old.into_iter().filter(|_| fields.glc).map(|dword| once.share(&mut cx.b, dword)));
        } else {
            let data = read(cx, access.bytes / 4);
            place.store(&mut cx.b, bytes, &data);
        }
    }
    for (at, dword) in (0..).zip(results) {
        cx.set_sgpr(register(fields.data, at), dword);
    }
    Ok(())
}

/// `null` is as wide as it has to be.
fn register(first: u8, at: u8) -> u8 {
    if first == sgpr::NULL { first } else { first + at }
}

fn place(cx: &mut Cx<'_>, base: ScalarBase, fields: Smem, alignment: u32) -> Location {
    let (offset, kept) = (cx.sgpr(fields.soffset), !(alignment - 1));
    let offset =
        if base == ScalarBase::Scratch { cx.b.mul(offset, SCRATCH_OFFSET_UNIT) } else { cx.b.and(offset, kept) };
    let constant = fields.offset & kept as i32;
    let mut place = if base == ScalarBase::Resource {
        let words = descriptor::words(cx, fields.base);
        let base = [cx.b.vector(&words), Value::ZERO, Value::ZERO];
        Location::new(Space::ScalarBuffer, Value::TRUE, cx.b.add(offset, constant as u32), &base)
    } else {
        let address = cx.halves(Operand::Sgpr(fields.base), Format::B64, 0);
        let (address, constant) = with_signed_offset(&mut cx.b, address, constant);
        Location::new(Space::ScalarGlobal, Value::TRUE, cx.b.add(offset, constant), &address)
    };
    place.access.alignment = 4;
    place.access.coherent = fields.glc;
    place
}

fn other(cx: &mut Cx<'_>, opcode: Opcode, destination: u8) {
    match opcode {
        Opcode::SMemtime | Opcode::SMemrealtime => {
            cx.approximate(ApproximationKind::Clock);
            let clock = cx.b.inst(Op::Clock, Ty::B64, &[], (opcode == Opcode::SMemrealtime).into());
            cx.set_sgpr_pair(destination, clock);
        }
        Opcode::SGetWaveidInWorkgroup => {
            let index = if cx.b.entry.wave_count() > 1 { cx.b.input(Op::WaveIndex, Ty::B32, 0) } else { Value::ZERO };
            cx.set_sgpr(destination, index);
        }
        Opcode::SDcacheInv | Opcode::SGl1Inv => fence(cx, Fence::AcquireScalar),
        Opcode::SDcacheWb => fence(cx, Fence::Release),
        // Probes only warm a cache, and a discarded line's contents are undefined.
        _ => {}
    }
}
