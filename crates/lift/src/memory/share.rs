//! DS: LDS and GDS.

use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::{self as isa, AtomicOp, Ds, Format, Generation, Half, Inst, MemoryAction, Opcode, sgpr};
use rdna_recomp_ir::memory::{Space, Turn, Update};
use rdna_recomp_ir::{Model, Op, Ty, Value};
use rdna_recomp_runtime::resources::GUEST_GDS_BYTES;
use rdna_recomp_state::stages::StageKind;
use smallvec::smallvec;

use super::{Dwords, Location, Once, extended, lane_offset, m0_half, set_vgprs, stored_data, update};
use crate::cx::Cx;
use crate::vector::float_update;

const MOST_LDS_BYTES: u32 = 1 << 16;
/// Fields of `ds_ordered_count`'s offset.
const ORDERED_COUNTER_MASK: u16 = 0xfc;
const ORDERED_RELEASE: u16 = 1 << 8;
const ORDERED_DONE: u16 = 1 << 9;
const ORDERED_SWAP: u16 = 1 << 12;
const ORDERED_EXTRA_DWORDS_SHIFT: u16 = 14;
/// In a `src2` form's offset: the distance to the second address is in the address register.
const DISTANCE_IN_REGISTER: u16 = 1 << 15;

pub fn lift(cx: &mut Cx<'_>, inst: &Inst, ds: Ds) -> Result<(), Fault> {
    let Some(access) = inst.info().access() else { return counter(cx, inst.opcode, ds) };
    let offset = u32::from(ds.offset);
    let result = if access.add_lane {
        let address = lane_address(cx, offset);
        single(cx, inst, access, ds, address)?
    } else if access.src2 {
        from_second_address(cx, access, ds)?
    } else if let Some(stride) = access.pair_stride {
        pair(cx, access, ds, stride)
    } else {
        let address = cx.vgpr(ds.addr);
        let address = cx.b.add(address, offset);
        single(cx, inst, access, ds, address)?
    };
    if inst.info().dst != Format::None {
        super::write_loaded(cx, access, ds.vdst, result);
    }
    Ok(())
}

/// GDS accesses stay within the window that M0 describes.
fn place(cx: &mut Cx<'_>, gds: bool, address: Value, bytes: u32) -> Location {
    if !gds {
        let is_copied = cx.b.entry.model == Model::Fragment && cx.lanes.addresses_lds;
        return Location { is_copied, ..Location::new(Space::Lds, cx.exec(), address, &[]) };
    }
    let (base, size) = (m0_half(cx, Half::High), m0_half(cx, Half::Low));
    let b = &mut cx.b;
    let address = b.umin(address, GUEST_GDS_BYTES);
    let end = b.add(address, bytes);
    let (inside, address) = (b.ule(end, size), b.add(base, address));
    let address = b.select(inside, address, GUEST_GDS_BYTES);
    Location::new(Space::Gds, cx.exec(), address, &[])
}

/// As [`place`]. On GFX7, an access to LDS must also end within the size in M0.
fn limited_place(cx: &mut Cx<'_>, gds: bool, mut address: Value, bytes: u32) -> Location {
    if cx.generation() == Generation::Gfx7 && !gds {
        let m0 = cx.sgpr(sgpr::M0);
        if m0 != Value::UNDEF {
            let b = &mut cx.b;
            let (size, start) = (b.field(m0, 0, 17), b.umin(address, MOST_LDS_BYTES));
            let (most, end) = (b.u32(MOST_LDS_BYTES), b.add(start, bytes));
            let (is_whole, fits) = (b.ule(most, size), b.ule(end, size));
            let is_inside = b.or(is_whole, fits);
            address = b.select(is_inside, address, MOST_LDS_BYTES);
        }
    }
    place(cx, gds, address, bytes)
}

/// Outside workgroups LDS is private. If only these forms use it, a lane's dwords are kept side by side.
fn lane_address(cx: &mut Cx<'_>, offset: u32) -> Value {
    let base = m0_half(cx, Half::Low);
    let b = &mut cx.b;
    let start = b.add(base, offset);
    if b.entry.model.has_workgroups() || cx.lanes.addresses_lds {
        let lane = lane_offset(b);
        return b.add(lane, start);
    }
    let row = b.shr(start, 2 + b.entry.wave.trailing_zeros());
    b.shl(row, 2)
}

fn single(cx: &mut Cx<'_>, inst: &Inst, access: isa::Access, ds: Ds, address: Value) -> Result<Dwords, Fault> {
    let bytes = u32::from(access.bytes);
    if access.action == MemoryAction::Atomic(AtomicOp::ConditionalSwap) {
        return Ok(conditional_swap(cx, access, ds, address));
    }
    let place = limited_place(cx, ds.gds, address, bytes);
    let mut data = Dwords::new();
    for first in [ds.data0, ds.data1].into_iter().take(inst.info().src_count.into()) {
        data.extend(stored_data(cx, access, first));
    }
    perform(cx, place, access, data)
}

fn perform(cx: &mut Cx<'_>, place: Location, access: isa::Access, mut data: Dwords) -> Result<Dwords, Fault> {
    let bytes = u32::from(access.bytes);
    Ok(match access.action {
        MemoryAction::Load => place.load(&mut cx.b, bytes),
        MemoryAction::Store => {
            place.store(&mut cx.b, bytes, &data);
            smallvec![]
        }
        MemoryAction::Atomic(op) => {
            if matches!(op, AtomicOp::CompareSwap | AtomicOp::FCompareSwap) {
                data.rotate_left(bytes as usize / 4);
            }
            place.atomic(&mut cx.b, float_update(update(op)?, cx.mode, bytes), bytes, &data)
        }
    })
}

/// Equal offsets make one load or store, with the first data. Exchanges are both made.
fn pair(cx: &mut Cx<'_>, access: isa::Access, ds: Ds, stride: u8) -> Dwords {
    let (base, bytes, offsets) = (cx.vgpr(ds.addr), u32::from(access.bytes), ds.pair_offsets());
    let mut result = Dwords::new();
    let is_single = offsets[0] == offsets[1] && matches!(access.action, MemoryAction::Load | MemoryAction::Store);
    for (offset, data) in offsets.into_iter().zip([ds.data0, ds.data1]).take(if is_single { 1 } else { 2 }) {
        let address = cx.b.add(base, u32::from(offset) * u32::from(stride) * bytes);
        let place = limited_place(cx, ds.gds, address, bytes);
        if access.action == MemoryAction::Load {
            result.extend(place.load(&mut cx.b, bytes));
            continue;
        }
        let data = stored_data(cx, access, data);
        match access.action {
            MemoryAction::Store => place.store(&mut cx.b, bytes, &data),
            _ => result.extend(place.atomic(&mut cx.b, Update::Swap, bytes, &data)),
        }
    }
    if is_single {
        result.extend(result.clone());
    }
    result
}

/// Each dword is written, less its top bit, if that bit is set.
fn conditional_swap(cx: &mut Cx<'_>, access: isa::Access, ds: Ds, address: Value) -> Dwords {
    let address = cx.b.and(address, 0xfff8);
    let data = stored_data(cx, access, ds.data0);
    (0u32..)
        .zip(data)
        .map(|(at, dword)| {
            let address = cx.b.add(address, 4 * at);
            let place = limited_place(cx, ds.gds, address, 8 - 4 * at);
            let (replaced, bits) = (cx.b.sar(dword, 31), cx.b.and(dword, u32::MAX >> 1));
            let bits = cx.b.and(bits, replaced);
            place.atomic(&mut cx.b, Update::MaskOr, 4, &[replaced, bits])[0]
        })
        .collect()
}

/// The `src2` forms take their data from a signed number of dwords further on.
fn from_second_address(cx: &mut Cx<'_>, access: isa::Access, ds: Ds) -> Result<Dwords, Fault> {
    let (register, bytes) = (cx.vgpr(ds.addr), u32::from(access.bytes));
    let b = &mut cx.b;
    let (address, distance) = match ds.offset & DISTANCE_IN_REGISTER {
        0 => (register, b.u32(((ds.offset << 1) as i16 >> 1) as u32)),
        _ => (b.field(register, 0, 17), b.sar(register, 17)),
    };
    let distance = b.shl(distance, 2);
    let source = b.add(address, distance);
    let data = limited_place(cx, ds.gds, source, bytes).load(&mut cx.b, bytes);
    let place = limited_place(cx, ds.gds, address, bytes);
    perform(cx, place, access, data)
}

/// The instructions that make one atomic for the wave, and give its result to every active lane.
fn counter(cx: &mut Cx<'_>, opcode: Opcode, ds: Ds) -> Result<(), Fault> {
    match opcode {
        Opcode::DsNop => {}
        Opcode::DsAppend | Opcode::DsConsume => {
            let base = if ds.gds { Value::ZERO } else { m0_half(cx, Half::Low) };
            let address = cx.b.add(base, u32::from(ds.offset));
            let update = if opcode == Opcode::DsAppend { Update::Add } else { Update::Sub };
            let (place, amount) = (place(cx, ds.gds, address, 4), active_count(cx));
            count_once(cx, place, update, amount, ds.vdst);
        }
        Opcode::DsOrderedCount => match cx.source.state.kind {
            StageKind::Compute(state) => ordered_count(cx, ds, state.ordered_by_group),
            _ => return Err(Fault::unsupported("Vulkan gives the waves of a draw no order to count in")),
        },
        Opcode::DsBvhStackPush4Pop1RtnB32 | Opcode::DsBvhStackPush8Pop1RtnB32 | Opcode::DsBvhStackPush8Pop2RtnB64 => {
            return Err(crate::image::no_gfx12_rays());
        }
        _ => {
            return Err(Fault::unsupported("Vulkan has no way for all workgroups to meet (global wave sync)"));
        }
    }
    Ok(())
}

fn count_once(cx: &mut Cx<'_>, mut place: Location, update: Update, amount: Value, destination: u8) {
    let once = Once::among(&mut cx.b, place.args[0]);
    place.args[0] = once.elected;
    let old = place.atomic(&mut cx.b, update, 4, &[amount]);
    let old = once.share(&mut cx.b, old[0]);
    cx.set_vgpr(destination, old);
}

/// Waves count in the order of their launch. The low half of M0 holds a place in that order, not a size.
fn ordered_count(cx: &mut Cx<'_>, ds: Ds, by_group: bool) {
    let offset = ds.offset & ORDERED_COUNTER_MASK;
    let counter = (offset / 4) as u8;
    let take = |cx: &mut Cx<'_>, turn: Turn| {
        cx.b.unfolded(Op::Turn, Ty::Void, &[], turn.to_imm());
    };
    take(cx, if by_group { Turn::AwaitGroups } else { Turn::AwaitWaves(counter) });

    let base = m0_half(cx, Half::High);
    let base = cx.b.and(base, !3);
    let address = cx.b.add(base, u32::from(offset));
    let update = if ds.offset & ORDERED_SWAP != 0 { Update::Swap } else { Update::Add };
    let (on, amount) = (cx.exec(), cx.vgpr(ds.addr));
    match u32::from(ds.offset >> ORDERED_EXTRA_DWORDS_SHIFT) {
        0 => count_once(cx, Location::new(Space::Gds, on, address, &[]), update, amount, ds.vdst),
        // Each of the first lanes has a dword of its own.
        extra => {
            let b = &mut cx.b;
            let lane = lane_offset(b);
            let counts = b.ule(lane, 4 * extra);
            let place = Location::new(Space::Gds, b.and(on, counts), b.add(address, lane), &[]);
            let old = place.atomic(b, update, 4, &[amount]);
            set_vgprs(cx, ds.vdst, &old);
        }
    }

    if ds.offset & ORDERED_DONE != 0 {
        take(cx, if by_group { Turn::FinishGroup } else { Turn::FinishWave });
    } else if ds.offset & ORDERED_RELEASE != 0 && !by_group {
        take(cx, Turn::Release(counter));
    }
}

fn active_count(cx: &mut Cx<'_>) -> Value {
    let on = cx.exec();
    let b = &mut cx.b;
    let mask = b.ballot(on);
    let halves = if b.ty(mask) == Ty::B64 { b.halves(mask) } else { [mask, Value::ZERO] };
    let [low, high] = halves.map(|half| b.unary(Op::BitCount, half));
    b.add(low, high)
}

/// Puts what a buffer, global or scratch load gave in LDS, a whole dword for each lane.
pub fn write_loaded(cx: &mut Cx<'_>, access: isa::Access, offset: u32, dwords: Dwords) {
    let (address, dword) = (lane_address(cx, offset), extended(&mut cx.b, access, dwords[0]));
    let address = cx.b.and(address, !3);
    place(cx, false, address, 4).store(&mut cx.b, 4, &[dword]);
}

/// The operand `src_lds_direct`. M0 has the address, then two bits of size, then a bit that extends the sign.
pub fn lds_direct(cx: &mut Cx<'_>) -> Value {
    let (address, m0) = (m0_half(cx, Half::Low), cx.sgpr(sgpr::M0));
    let b = &mut cx.b;
    let dword = Location::new(Space::Lds, Value::TRUE, address, &[]).load(b, 4)[0];
    let (size, eight) = (b.field(m0, 16, 2), b.u32(8));
    let size = b.umin(size, 2);
    let bits = b.shl(eight, size);
    let [unsigned, signed] = [Op::UField, Op::SField].map(|op| b.ternary(op, dword, 0, bits));
    let is_signed = b.test(m0, 1 << 18);
    b.select(is_signed, signed, unsigned)
}
