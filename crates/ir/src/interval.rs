//! Bounds on an integer, from the few instructions behind it. They are tighter than its known bits, but cost a walk.

use std::ops::RangeInclusive;

use crate::{BuiltIn, Function, Global, GlobalId, Op, Value};

/// How far the walk goes. It is repeated for each question, so it must stay short.
const DEPTH: u32 = 6;
const SPAN: i64 = 1 << 32;

/// Holds a number that equals the value modulo 2^32, so that sums and products need not care about signs.
type Interval = [i64; 2];

/// The interval, moved to lie among the 2^32 numbers from `least`, if it fits there.
fn moved([low, high]: Interval, least: i64) -> Option<Interval> {
    let shift = (low - least).div_euclid(SPAN) * SPAN;
    (high - shift < least + SPAN).then_some([low - shift, high - shift])
}

impl Function {
    /// Bounds on a `B32`, read as unsigned.
    pub fn unsigned_range(&self, x: Value) -> RangeInclusive<u32> {
        let [low, high] = self.unsigned(x, DEPTH);
        low as u32..=high as u32
    }

    /// Bounds on a `B32`, read as signed.
    pub fn signed_range(&self, x: Value) -> RangeInclusive<i32> {
        let [low, high] = self.signed(x, DEPTH);
        low as i32..=high as i32
    }

    fn unsigned(&self, x: Value, depth: u32) -> Interval {
        let most = self.may_set(x).into();
        // Code that never runs can have bounds that cross.
        moved(self.interval(x, depth), 0).map_or([0, most], |[low, high]| [low.min(most), high.min(most)])
    }

    fn signed(&self, x: Value, depth: u32) -> Interval {
        moved(self.interval(x, depth), -SPAN / 2).unwrap_or([-SPAN / 2, SPAN / 2 - 1])
    }

    fn interval(&self, x: Value, depth: u32) -> Interval {
        let found = match self.constant(x) {
            Some(bits) => Some([(bits as i32).into(); 2]),
            None => depth.checked_sub(1).and_then(|depth| self.derived(x, depth)),
        };
        let narrow = found.filter(|&[low, high]| high.checked_sub(low).is_some_and(|width| width < SPAN));
        narrow.filter(|&[low, _]| (-SPAN..=SPAN).contains(&low)).unwrap_or([0, self.may_set(x).into()])
    }

    fn derived(&self, x: Value, depth: u32) -> Option<Interval> {
        let args = self.args(x);
        let any = |at: usize| self.interval(args[at], depth);
        let unsigned = |at: usize| self.unsigned(args[at], depth);
        let signed = |at: usize| self.signed(args[at], depth);
        let count = |at: usize| self.constant(args[at]).filter(|&count| count < 32);
        let both = |p: Interval, q: Interval, of: fn(i64, i64) -> i64| [of(p[0], q[0]), of(p[1], q[1])];
        Some(match self.op(x) {
            Op::Add => both(any(0), any(1), |p, q| p + q),
            Op::Sub => {
                let [low, high] = any(1);
                both(any(0), [high, low], |p, q| p - q)
            }
            Op::Mul => product(any(0), any(1))?,
            Op::Shl => product(any(0), [1 << count(1)?; 2])?,
            Op::Shr => both(unsigned(0), [count(1)? as i64; 2], |p, count| p >> count),
            Op::Sar => both(signed(0), [count(1)? as i64; 2], |p, count| p >> count),
            Op::SField => count(2).map(|count| [-(1 << count) / 2, (1 << count) / 2])?,
            Op::And => [0, unsigned(0)[1].min(unsigned(1)[1])],
            Op::UMin => both(unsigned(0), unsigned(1), i64::min),
            Op::UMax => both(unsigned(0), unsigned(1), i64::max),
            Op::SMin => both(signed(0), signed(1), i64::min),
            Op::SMax => both(signed(0), signed(1), i64::max),
            Op::Select => {
                let (p, q) = (any(1), any(2));
                [p[0].min(q[0]), p[1].max(q[1])]
            }
            Op::Extract if self.is_built_in(args[0], BuiltIn::LocalInvocationId) => {
                [0, i64::from(self.entry.invocations[self[x].imm() as usize]) - 1]
            }
            Op::BuiltIn if self.is_built_in(x, BuiltIn::LocalInvocationIndex) => {
                [0, i64::from(self.entry.invocations.iter().product::<u32>()) - 1]
            }
            _ => return None,
        })
    }

    fn is_built_in(&self, x: Value, which: BuiltIn) -> bool {
        self.op(x) == Op::BuiltIn && self.globals[GlobalId(self[x].imm())] == Global::BuiltIn(which)
    }
}

fn product([a, b]: Interval, [c, d]: Interval) -> Option<Interval> {
    let corners = [a.checked_mul(c)?, a.checked_mul(d)?, b.checked_mul(c)?, b.checked_mul(d)?];
    Some([corners.into_iter().min()?, corners.into_iter().max()?])
}
