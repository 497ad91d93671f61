//! Identities that the builder applies to each new instruction. Each keeps the result in every lane.
//!
//! Constants are already evaluated, and stand last among commuting arguments. A rule may build simpler
//! instructions, but looks only a fixed distance into its arguments.

mod float;
mod graphics;
mod integer;
mod logic;
mod parts;
mod wave;

use crate::{Builder, Op, Ty, Value};

#[inline(always)]
pub(crate) fn simplify(b: &mut Builder, op: Op, ty: Ty, args: &[Value], imm: u32) -> Option<Value> {
    use Op::*;
    match (op, args) {
        (Select, &[condition, x, y]) => parts::select(b, condition, x, y),
        (Pack, &[low, high]) => parts::pack(b, low, high),
        (Low | High, &[x]) => parts::half(b, op, x),
        (Vector, _) => parts::vector(b, ty, args),
        (Extract, &[x]) => parts::extract(b, x, imm),
        (Not, &[x]) => b.matches(x, Not).map(|[inner]| inner),
        (And | Or | Xor, &[x, y]) if ty == Ty::Bool => logic::binary(b, op, x, y),
        (Add | Or, &[x, y]) if wave::counts_lanes(b, x) || wave::counts_lanes(b, y) => wave::position(b, op, x, y)
            .or_else(|| if op == Add { integer::arithmetic(b, op, x, y) } else { integer::bitwise(b, op, x, y) }),
        (And | Or | Xor, &[x, y]) if b.op(x) == Ballot || b.op(y) == Ballot => {
            wave::of_ballots(b, op, x, y).or_else(|| integer::bitwise(b, op, x, y))
        }
        (And | Or | Xor, &[x, y]) => integer::bitwise(b, op, x, y),
        (Add | Sub | Mul | UMulHigh | UDiv | URem, &[x, y]) => integer::arithmetic(b, op, x, y),
        (Shl | Shr | Sar, &[x, count]) => integer::shift(b, op, x, count),
        (UField | SField, &[x, offset, count]) => integer::field(b, op, x, offset, count),
        (UMin | UMax | SMin | SMax, &[x, y]) => integer::extreme(b, op, x, y),
        (Eq | Ne | ULt | ULe | SLt | SLe, &[x, y]) => integer::compare(b, op, x, y),
        (FNeg | FAbs, &[x]) => float::sign(b, op, x),
        (FSub, &[x, y]) => graphics::difference(b, x, y),
        (FMul, &[x, y]) => float::product(b, x, y),
        (FMin | FMax, &[x, y]) => float::extreme(b, op, x, y),
        (FClamp, &[x, low, high]) => float::clamp(b, x, low, high),
        (FFloor | FCeil | FTrunc | FRound, &[x]) => float::to_whole(b, x),
        (FToU | FToS, &[x]) => float::to_integer(b, op, x),
        (FConvert, &[x]) => float::conversion(b, ty, x),
        (Half, &[word]) => float::half(b, word, imm),
        (Halves, &[low, high]) => float::halves(b, low, high),
        (Present | LaneId | LaneBit | CountBelow | Ballot | Any | QuadAny, _) => wave::mask(b, op, args, imm),
        (ReadFirst | ReadLane | Shuffle | QuadPerm, _) => wave::read(b, op, args, imm),
        _ => None,
    }
}
