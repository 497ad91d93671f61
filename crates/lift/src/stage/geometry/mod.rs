//! The stages before the rasterizer that run in workgroups, and what they share with the vertex stage.
//!
//! A group of the guest is a host workgroup. Its prologue stands in for the hardware that forms groups, and is made of
//! guest operations, so the wave forms apply to it as they do to compute.

mod assembly;
mod domain;
mod hull;
mod ngg;
mod rings;
mod stream_out;

pub(super) use domain::DomainPoint;
pub use hull::HullStage;
pub use ngg::lift_groups;
use rdna_recomp_abi::Fault;
use rdna_recomp_ir::{Arg, Builder, Op, Ty, Value};

use super::{load_user_data, set_sgprs};
use crate::cx::Cx;

/// Sets the SGPRs of a merged stage. Only s2 to s4 differ between those stages.
pub(super) fn merged_scalars(cx: &mut Cx<'_>, [s2, s3, s4]: [Value; 3]) {
    let b = &mut cx.b;
    let [low, high] = [0, 1].map(|half| b.input(Op::UserDataAddress, Ty::B32, half));
    let scratch = b.input(Op::ScratchOffset, Ty::B32, 0);
    let back = match cx.source.back {
        [] => [Value::UNDEF; 2],
        _ => cx.code.address(b, cx.source.code.len() as u32, 0),
    };
    let scalars = [low, high, s2, s3, s4, scratch, back[0], back[1]];
    (0..).zip(scalars).for_each(|(number, value)| cx.set_sgpr(number, value));
    load_user_data(cx, scalars.len() as u8);
}

/// Starts GFX7's GS or HS with its user data and then `scalars`, in the first `lanes`. Gives its address.
fn start_back(cx: &mut Cx<'_>, scalars: &[(bool, Value)], lanes: Value) -> Result<[Value; 2], Fault> {
    if cx.source.back.is_empty() {
        return Err(Fault::invalid(
            "on gfx700 a `gs` is an ES with a GS as its back half, and an `hs` is an LS with an HS",
        ));
    }
    let (next, scratch) = (load_user_data(cx, 0), cx.b.input(Op::ScratchOffset, Ty::B32, 0));
    set_sgprs(cx, next, scalars.iter().copied().chain([(true, scratch)]));
    start_lanes(cx, lanes);
    Ok(cx.code.address(&mut cx.b, cx.source.code.len() as u32, 0))
}

/// Switches on the group's first `count` lanes.
fn start_lanes(cx: &mut Cx<'_>, count: Value) {
    let lane = cx.b.input(Op::LocalIndex, Ty::B32, 0);
    let is_on = cx.b.ult(lane, count);
    cx.set_exec(is_on);
}

/// s3 of a merged stage, for a group with these counts of lanes for its two halves.
fn wave_info(b: &mut Builder, counts: [Value; 2]) -> Value {
    let (size, waves) = (b.entry.wave, b.entry.wave_count());
    let index = if waves == 1 { Value::ZERO } else { b.input(Op::WaveIndex, Ty::B32, 0) };
    let before = b.mul(index, size);
    let [first, second] = counts.map(|count| share(b, count, before, size));
    let waves = b.u32(waves);
    fields_of(b, &[(first, 0), (second, 8), (index, 24), (waves, 28)])
}

/// How many of `total` things fall to one that takes at most `most`, after `before` were taken.
fn share(b: &mut Builder, total: Value, before: Value, most: impl Arg) -> Value {
    let taken = b.umin(before, total);
    let left = b.sub(total, taken);
    b.umin(left, most)
}

/// A dword with each value at its bit.
fn fields_of(b: &mut Builder, fields: &[(Value, u32)]) -> Value {
    fields.iter().fold(Value::ZERO, |word, &(value, shift)| {
        let placed = b.shl(value, shift);
        b.or(word, placed)
    })
}
