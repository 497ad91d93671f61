//! Float operations done with integers: f64 on a host without it, and operands near the denormals on a host that may
//! flush them.

use rdna_recomp_ir::float::{Rounding, soft};
use rdna_recomp_ir::{Builder, Op, Ty, Value};
use smallvec::SmallVec;

use super::Numbers;

impl Numbers<'_> {
    /// Any operation that reads or gives an f64, or one of f32 that [sees denormals](super::narrow::sees_denormals).
    pub(super) fn in_software(&mut self, b: &mut Builder, op: Op, ty: Ty, args: &[Value]) -> Value {
        let (x, nearest) = (args[0], Rounding::Nearest);
        let extreme = |b: &mut Builder, op, x, y| {
            let wins = soft::wins(b, op, x, y);
            b.select(wins, x, y)
        };
        match (op, args) {
            (Op::FNeg, _) => soft::negated(b, x),
            (Op::FAbs, _) => soft::magnitude(b, x),
            (Op::FAdd, &[_, y]) => soft::sum(b, x, y, nearest),
            (Op::FSub, &[_, y]) => {
                let negated = soft::negated(b, y);
                soft::sum(b, x, negated, nearest)
            }
            (Op::FMul, &[_, y]) => soft::product(b, x, y, nearest),
            (Op::Fma, &[_, y, z]) => soft::fused(b, [x, y, z], Value::ZERO, nearest),
            (Op::FMin | Op::FMax, &[_, y]) => extreme(b, op, x, y),
            (Op::FClamp, &[_, low, high]) => {
                let raised = extreme(b, Op::FMax, x, low);
                extreme(b, Op::FMin, raised, high)
            }
            (Op::FFloor | Op::FCeil | Op::FTrunc | Op::FRound, _) => soft::to_whole(b, op, x),
            (Op::FFract, _) => {
                let whole = soft::to_whole(b, Op::FFloor, x);
                self.in_software(b, Op::FSub, ty, &[x, whole])
            }
            (Op::FEq | Op::FNe | Op::FLt | Op::FLe, &[_, y]) => soft::compare(b, op, x, y),
            (Op::FRcp | Op::FRsq | Op::FSqrt, _) => soft::root(b, op, x, Ty::B32, |b, x| self.transcendental(b, op, x)),
            (Op::FDiv, &[_, y]) => {
                let reciprocal = self.in_software(b, Op::FRcp, ty, &[y]);
                soft::product(b, x, reciprocal, nearest)
            }
            (Op::FConvert, _) => {
                let flushes = b.entry.floats.flush_f32;
                let x = if flushes && ty == Ty::B64 { soft::flushed(b, x) } else { x };
                let converted = soft::converted(b, x, Value::ZERO, ty, nearest);
                if flushes && ty == Ty::B32 { soft::flushed(b, converted) } else { converted }
            }
            (Op::FFromU | Op::FFromS, _) => soft::from_integer(b, x, op == Op::FFromS, ty, nearest),
            _ => soft::to_integer(b, x, matches!(op, Op::FToS | Op::FToSInRange)),
        }
    }

    /// The host's operation, unless an operand is so small that a denormal could come of it.
    pub(super) fn keeping_denormals(&mut self, b: &mut Builder, op: Op, ty: Ty, args: &[Value]) -> Value {
        if matches!(op, Op::FNeg | Op::FAbs) {
            return self.in_software(b, op, ty, args);
        }
        let tests: SmallVec<[Value; 3]> = args.iter().map(|&arg| soft::is_near_denormal(b, arg)).collect();
        let is_near = tests.into_iter().fold(Value::FALSE, |any, test| b.or(any, test));
        // An f64 holds every f32 as a normal number, and takes fewer instructions than integers do.
        let exactly = |this: &mut Self, b: &mut Builder| match b.ty(args[0]) == Ty::B32 && this.plan.has_f64 {
            true => this.in_wider_format(b, op, args),
            false => this.in_software(b, op, ty, args),
        };
        if is_near == Value::TRUE {
            return exactly(self, b);
        }
        let usual = self.operation(b, op, ty, args);
        if is_near == Value::FALSE {
            return usual;
        }
        let open = b.begin_if(is_near);
        let exact = exactly(self, b);
        b.end_if(open);
        b.joined(exact, usual)
    }
}
