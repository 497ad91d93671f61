//! What can be said of an offset by looking at the sums and phis that made it.

use rdna_recomp_ir::{Function, Op, Value};
use rdna_recomp_runtime::plan::alignment_of;
use smallvec::{SmallVec, smallvec};

/// Each question looks at no more values than this.
const BUDGET: usize = 64;

/// Calls `visit` with `root`, and with each value that it returns, once. Returns false if there are too many.
fn walk<'a>(root: Value, mut visit: impl FnMut(Value) -> &'a [Value]) -> bool {
    let mut seen: SmallVec<[Value; BUDGET]> = smallvec![root];
    for at in 0.. {
        let Some(&value) = seen.get(at) else { break };
        for &next in visit(value) {
            if !seen.contains(&next) {
                if seen.len() == BUDGET {
                    return false;
                }
                seen.push(next);
            }
        }
    }
    true
}

/// A power of two up to `wanted` that `offset` is a multiple of.
///
/// The builder's known bits stop at a loop's phis. A sum of multiples is a multiple however often the loop runs.
pub fn alignment(f: &Function, offset: Value, wanted: u32) -> u32 {
    let own = |value| alignment_of(f.may_set(value)).min(wanted);
    if own(offset) == wanted {
        return wanted;
    }
    let mut least = wanted;
    let complete = walk(offset, |value| match f.op(value) {
        _ if own(value) >= least => &[],
        Op::Undef | Op::ScratchOffset => &[],
        Op::Phi | Op::Add | Op::Sub | Op::Or | Op::Xor | Op::UMin | Op::UMax | Op::SMin | Op::SMax => f.args(value),
        Op::Select => &f.args(value)[1..],
        Op::WriteLane => &f.args(value)[..2],
        Op::ReadFirst | Op::ReadLane | Op::Shuffle | Op::QuadPerm | Op::And => &f.args(value)[..1],
        _ => {
            least = own(value);
            &[]
        }
    });
    if complete { least.max(own(offset)) } else { own(offset) }
}

/// The lowest and the highest that `offset` can be.
pub fn bounds(f: &Function, offset: Value) -> [u32; 2] {
    if let Some(constant) = f.constant(offset) {
        return [constant as u32; 2];
    }
    let range = f.unsigned_range(offset);
    [*range.start(), *range.end()]
}

/// As [`bounds`], from known bits alone.
pub fn rough_bounds(f: &Function, offset: Value) -> [u32; 2] {
    let ((variable, constant), highest) = (split(f, offset), f.may_set(offset));
    f.may_set(variable).checked_add(constant).map_or([0, highest], |sum| [constant, sum.min(highest)])
}

/// `offset` as the sum of a value and a constant.
pub fn split(f: &Function, offset: Value) -> (Value, u32) {
    let constant = f.constant(offset).map(|constant| (Value::ZERO, constant));
    constant
        .or(f.matches_constant(offset, Op::Add))
        .map_or((offset, 0), |(variable, constant)| (variable, constant as u32))
}

/// Whether the wave's scratch offset was added to `value`.
pub fn has_scratch_offset(f: &Function, value: Value) -> bool {
    let mut found = false;
    walk(value, |value| match f.op(value) {
        _ if found => &[],
        Op::Phi | Op::Add | Op::Sub | Op::And | Op::Select | Op::ReadFirst | Op::ReadLane | Op::WriteLane => {
            f.args(value)
        }
        op => {
            found |= op == Op::ScratchOffset;
            &[]
        }
    });
    found
}
