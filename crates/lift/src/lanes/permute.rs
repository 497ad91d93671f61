//! The DS instructions that move data between lanes. All stay within a half of a wave64, but for GFX12's permutes.

use rdna_recomp_decoder::{Ds, Fields, Generation, Inst, Opcode};
use rdna_recomp_ir::{Builder, Op, Value};

use super::dpp::{Misses, Route};
use crate::cx::Cx;

const HALF: u32 = 32;

pub fn is_permute(inst: &Inst) -> bool {
    matches!(inst.opcode, Opcode::DsSwizzleB32 | Opcode::DsPermuteB32 | Opcode::DsBpermuteB32 | Opcode::DsBpermuteFiB32)
}

/// The lane that the low bits of `number` name, among the `span` lanes that hold this one.
fn among(b: &mut Builder, span: u32, number: Value) -> Value {
    let lane = b.lane_id();
    let (first, within) = (b.and(lane, !(span - 1)), b.and(number, span - 1));
    b.or(first, within)
}

fn span(cx: &Cx<'_>) -> u32 {
    if cx.generation() == Generation::Gfx12 { cx.b.entry.wave } else { HALF }
}

fn swizzle(b: &mut Builder, pattern: u16) -> Route {
    let [low, middle, high] = [0, 5, 10].map(|shift| u32::from(pattern >> shift) % HALF);
    let lane = b.lane_id();
    let kept = b.and(lane, low);
    let source = match pattern {
        // For FFTs: the lane's number with its bits reversed.
        0xe000.. => {
            let within = b.and(lane, HALF - 1);
            let reversed = b.unary(Op::BitReverse, within);
            let top = b.field(reversed, 27 + low.count_ones(), 5 - low.count_ones());
            b.or(top, kept)
        }
        0xc000.. => {
            let turned = b.add(lane, if high & 1 != 0 { middle.wrapping_neg() } else { middle });
            let turned = b.and(turned, !low);
            b.or(turned, kept)
        }
        0x8000.. => return Route::Quad(pattern as u8),
        _ if (low, middle) == (HALF - 1, 0) => return Route::Lane(b.xor(lane, high)),
        _ => {
            let set = b.or(kept, middle);
            b.xor(set, high)
        }
    };
    Route::Lane(among(b, HALF, source))
}

fn addressed_lane(cx: &mut Cx<'_>, ds: Ds) -> Value {
    let address = cx.vgpr(ds.addr);
    let address = cx.b.add(address, u32::from(ds.offset));
    let number = cx.b.shr(address, 2);
    let span = span(cx);
    among(&mut cx.b, span, number)
}

/// Hosts can only pull, so each lane asks all the others whether they send to it. The highest sender wins.
fn scatter(cx: &mut Cx<'_>, ds: Ds) -> Value {
    let (exec, to, data) = (cx.exec(), addressed_lane(cx, ds), cx.vgpr(ds.data0));
    let (span, b) = (span(cx), &mut cx.b);
    let (to, lane) = (b.select(exec, to, u32::MAX), b.lane_id());
    let winner = (0..span).fold(b.u32(u32::MAX), |winner, number| {
        let number = b.u32(number);
        let sender = among(b, span, number);
        let their_target = b.binary(Op::Shuffle, to, sender);
        let sends_here = b.eq(their_target, lane);
        b.select(sends_here, number, winner)
    });
    let (is_sent, sender) = (b.ne(winner, u32::MAX), among(b, span, winner));
    let sent = b.binary(Op::Shuffle, data, sender);
    b.select(is_sent, sent, 0)
}

pub fn permute(cx: &mut Cx<'_>, inst: &Inst) {
    let Fields::Ds(ds) = inst.fields else { return };
    let mut gather = |register: u8, route: fn(&mut Cx<'_>, Ds) -> Route| {
        let (whole, route) = (cx.whole_vgpr(register), route(cx, ds));
        let fetch_inactive = inst.opcode == Opcode::DsBpermuteFiB32;
        cx.fetch(whole, route, Value::TRUE, Misses { fetch_inactive, bound_ctrl: true }).0
    };
    let value = match inst.opcode {
        Opcode::DsSwizzleB32 => gather(ds.addr, |cx, ds| swizzle(&mut cx.b, ds.offset)),
        Opcode::DsBpermuteB32 | Opcode::DsBpermuteFiB32 => {
            gather(ds.data0, |cx, ds| Route::Lane(addressed_lane(cx, ds)))
        }
        _ => scatter(cx, ds),
    };
    cx.set_vgpr(ds.vdst, value);
}
