//! Bypasses the selects around shuffles that always go one way in the lanes that are read.
//!
//! RDNA2 permutes within half a wave, so compilers build a wider shuffle from steps that each write some lanes only.
//!
//! ```text
//! before: y = select(low, shuffle(x, i), old);  z = select(high, shuffle(y, lane ^ 32), y);  select(low & c, z, w)
//! after:  select(low & c, shuffle(x, i), w)
//! ```
//!
//! One backward sweep finds the lanes of each value that are read. Any use but as such an operand reads all.

use rdna_recomp_ir::op::PURE;
use rdna_recomp_ir::{Cfg, Function, Op, Table, Ty, Value};
use rustc_hash::FxHashMap;

use super::routes::{Bits, Routes};
use crate::simplify::{Aliases, sweep};

/// The longest chain of selects that one use skips, which keeps the sweep linear.
const MOST_SKIPS: usize = 16;

const FIXED_DEPTH: u32 = 5;

/// A bit for each lane.
type Lanes = u64;

struct Sweep {
    routes: Routes,
    /// Whether a value depends on the lane's number. Asking for the route of any other would be wasted.
    is_patterned: Table<Value, bool>,
}

pub fn bypass_selects(f: &mut Function, cfg: &Cfg) {
    // The fixed patterns of scans and reductions have no such steps, and their routes take long to work out.
    if !f.values().any(|value| f.op(value) == Op::Shuffle && !is_fixed(f, f.args(value)[1], FIXED_DEPTH)) {
        return;
    }
    let values: Vec<Value> = cfg.order.iter().flat_map(|&block| f.insts(block)).collect();
    let mut pass = Sweep { routes: Routes::default(), is_patterned: Table::filled(f.value_count(), false) };
    let (all, mut demanded) = (Lanes::MAX >> (64 - f.entry.wave), Table::filled(f.value_count(), 0));
    for &value in &values {
        pass.is_patterned[value] =
            matches!(f.op(value), Op::LaneId | Op::LaneBit) || f.args(value).iter().any(|&arg| pass.is_patterned[arg]);
        for (at, &arg) in f.args(value).iter().enumerate() {
            demanded[arg] |= if carries(f, value, at) { 0 } else { all };
        }
    }
    for &value in values.iter().rev() {
        for at in 0..f.args(value).len() {
            if demanded[value] != 0 && carries(f, value, at) {
                let lanes = pass.read(f, value, at, demanded[value]);
                let arg = pass.skip_selects(f, f.args(value)[at], lanes);
                f.args_mut(value)[at] = arg;
                demanded[arg] |= lanes;
            }
        }
    }
    // Steps that served different lanes may be equal now.
    let (mut aliases, mut shuffles) = (Aliases::new(f), FxHashMap::default());
    for value in values.into_iter().filter(|&value| f.op(value) == Op::Shuffle) {
        let args = [0, 1].map(|at| aliases.resolve(f.args(value)[at]));
        match *shuffles.entry((f.block_of(value), args)).or_insert(value) {
            first if first != value => aliases.set(value, first),
            _ => {}
        }
    }
    sweep(f, &mut aliases);
}

/// Whether a lane's number alone gives a value.
fn is_fixed(f: &Function, value: Value, depth: u32) -> bool {
    match f.args(value) {
        [] => matches!(f.op(value), Op::LaneId | Op::Const),
        args => depth > 0 && f.op(value).is(PURE) && args.iter().all(|&arg| is_fixed(f, arg, depth - 1)),
    }
}

/// Whether an argument is data that a select or a shuffle passes on.
fn carries(f: &Function, value: Value, at: usize) -> bool {
    f.ty(value) == Ty::B32 && !f[value].uniform && matches!((f.op(value), at), (Op::Select, 1 | 2) | (Op::Shuffle, 0))
}

fn lanes_where(route: &[Bits], holds: impl Fn(Bits) -> bool) -> Lanes {
    (0..).zip(route).fold(0, |lanes, (lane, &bits)| lanes | Lanes::from(holds(bits)) << lane)
}

impl Sweep {
    /// The lanes in which a condition may have this outcome.
    fn may_be(&mut self, f: &Function, condition: Value, outcome: bool) -> Lanes {
        match self.is_patterned[condition] {
            true => lanes_where(&self.routes.of(f, condition), |bits| bits.admits(outcome.into())),
            false => Lanes::MAX,
        }
    }

    /// The lanes of an argument that `lanes` of `value` may come from.
    fn read(&mut self, f: &Function, value: Value, at: usize, lanes: Lanes) -> Lanes {
        if f.op(value) == Op::Select {
            return lanes & self.may_be(f, f.args(value)[0], at == 1);
        }
        let (route, wave) = (self.routes.of(f, f.args(value)[1]), f.entry.wave);
        let readers = (0..).zip(route.iter()).filter(|&(lane, _)| lanes >> lane & 1 != 0);
        readers.fold(0, |sources, (_, bits): (u32, _)| sources | bits.candidates(wave))
    }

    fn skip_selects(&mut self, f: &Function, mut value: Value, lanes: Lanes) -> Value {
        for _ in 0..MOST_SKIPS {
            value = match f.matches(value, Op::Select) {
                Some([condition, taken, _]) if lanes & self.may_be(f, condition, false) == 0 => taken,
                Some([condition, _, other]) if lanes & self.may_be(f, condition, true) == 0 => other,
                _ => break,
            };
        }
        value
    }
}
