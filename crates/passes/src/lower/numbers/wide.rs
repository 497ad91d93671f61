//! Splits 64-bit integer operations into halves, for hosts without `shaderInt64`.
//!
//! This is a copy of its own, after lowering, because every family's lowering may make such operations. A `B64`
//! that is only moved, masked or read as f64 stays: the backend holds it as two dwords.

use rdna_recomp_abi::Fault;
use rdna_recomp_ir::{Builder, Cfg, Function, Op, Table, Ty, Value};
use smallvec::SmallVec;

use crate::rebuild::{Rewrite, copy_constant, rebuild};

struct Splitter<'a> {
    b: Builder,
    old: &'a Function,
    new: Table<Value, Value>,
}

fn needs_int64(f: &Function, value: Value) -> bool {
    use Op::*;
    matches!(f.op(value), Add | Sub | Mul | Shl | Shr | Sar | Eq | Ne | ULt | ULe | SLt | SLe)
        && f.ty(f.args(value)[0]) == Ty::B64
}

pub fn split_wide_integers(old: Function) -> Result<Function, Fault> {
    if !old.values().any(|value| needs_int64(&old, value)) {
        return Ok(old);
    }
    let mut b = Builder::new(old.entry.clone(), old.value_count());
    (b.f.globals, b.f.routines) =
        (old.globals.clone(), old.routines.iter().cloned().map(split_wide_integers).collect::<Result<_, _>>()?);
    let mut splitter = Splitter { b, old: &old, new: Table::filled(old.value_count(), Value::NONE) };
    rebuild(&old, &Cfg::new(&old), &mut splitter)?;
    Ok(splitter.b.finish())
}

impl Rewrite for Splitter<'_> {
    fn builder(&mut self) -> &mut Builder {
        &mut self.b
    }

    fn get(&mut self, old: Value, _: usize) -> Value {
        self.new[old].some().unwrap_or_else(|| copy_constant(&mut self.b, self.old, old))
    }

    fn set(&mut self, old: Value, _: usize, new: Value) {
        self.new[old] = new;
    }

    fn block(&mut self, insts: impl Iterator<Item = Value>, condition: Option<Value>) -> Result<Option<Value>, Fault> {
        for value in insts {
            let (old, inst) = (self.old, self.old[value]);
            let args: SmallVec<[Value; 8]> = old.args(value).iter().map(|&arg| self.get(arg, 0)).collect();
            self.b.offset = old.offset(value);
            self.new[value] = if needs_int64(old, value) {
                split(&mut self.b, inst.op, args[0], args[1])
            } else {
                self.b.inst(inst.op, inst.ty, &args, inst.imm())
            };
        }
        Ok(condition.map(|condition| self.get(condition, 0)))
    }
}

fn split(b: &mut Builder, op: Op, x: Value, y: Value) -> Value {
    let [x_low, x_high] = b.halves(x);
    if matches!(op, Op::Shl | Op::Shr | Op::Sar) {
        return shift(b, op, [x_low, x_high], y);
    }
    let [y_low, y_high] = b.halves(y);
    let (low, high) = match op {
        Op::Add | Op::Sub => {
            let step = if op == Op::Add { Builder::add_carry } else { Builder::sub_borrow };
            let (low, carry) = step(b, x_low, y_low, Value::FALSE);
            (low, step(b, x_high, y_high, carry).0)
        }
        Op::Mul => {
            let (carried, crossed) =
                (b.binary(Op::UMulHigh, x_low, y_low), [b.mul(x_low, y_high), b.mul(x_high, y_low)]);
            (b.mul(x_low, y_low), crossed.into_iter().fold(carried, |sum, term| b.add(sum, term)))
        }
        _ => {
            let unsigned = match op {
                Op::SLt => Op::ULt,
                Op::SLe => Op::ULe,
                _ => op,
            };
            let (by_low, by_high) = (b.binary(unsigned, x_low, y_low), b.binary(op, x_high, y_high));
            let tied = b.eq(x_high, y_high);
            return b.select(tied, by_low, by_high);
        }
    };
    b.pack(low, high)
}

/// The `near` half is the one that bits leave, and the `far` half the one that they enter.
fn shift(b: &mut Builder, op: Op, [low, high]: [Value; 2], count: Value) -> Value {
    let (near, far, along, across) =
        if op == Op::Shl { (low, high, Op::Shl, Op::Shr) } else { (high, low, Op::Shr, Op::Shl) };
    // Two steps, because one could not shift by 32.
    let (crossing, rest) = (b.binary(across, near, 1), b.not(count));
    let (crossing, staying) = (b.binary(across, crossing, rest), b.binary(along, far, count));
    let (near_shifted, far_shifted) = (b.binary(op, near, count), b.or(crossing, staying));
    let (by_a_half, filler) = (b.test(count, 32), if op == Op::Sar { b.sar(near, 31) } else { Value::ZERO });
    let (near, far) = (b.select(by_a_half, filler, near_shifted), b.select(by_a_half, near_shifted, far_shifted));
    if op == Op::Shl { b.pack(near, far) } else { b.pack(far, near) }
}
