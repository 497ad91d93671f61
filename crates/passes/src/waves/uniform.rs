//! Finds the lanes that agree on each value.
//!
//! The whole wave takes every branch, so this is plain data flow. A VGPR that is written under a mask is the
//! same only within that mask, which is how compilers keep uniform floats and their compares.

use rdna_recomp_ir::memory::{Access, Space, arg};
use rdna_recomp_ir::op::{PURE, VARIES};
use rdna_recomp_ir::{Cfg, Function, Op, Table, Ty, Value};
use rdna_recomp_runtime::resources::Key;

/// Each round carries a change once round every loop.
const MOST_ROUNDS: usize = 24;
const NOWHERE: Value = Value::NONE;

/// For each value, a mask whose lanes all have the same: `TRUE` for the whole wave, or `NOWHERE`.
pub struct Uniformity(Table<Value, Value>);

impl Uniformity {
    pub fn new(f: &Function, cfg: &Cfg, key: &Key) -> Self {
        let mut within = Self(Table::filled(f.value_count(), Value::TRUE));
        for _ in 0..MOST_ROUNDS {
            let mut has_changed = false;
            for value in cfg.order.iter().flat_map(|&block| f.insts(block)).filter(|&value| !f[value].uniform) {
                let mask = within.derive(f, cfg, key, value);
                has_changed |= std::mem::replace(&mut within.0[value], mask) != mask;
            }
            if !has_changed || cfg.loops.is_empty() {
                return within;
            }
        }
        Self(within.0.ids().map(|value| if f[value].uniform { Value::TRUE } else { NOWHERE }).collect())
    }

    /// The mask within which all lanes agree on `value`, if that holds every lane of `lanes`.
    pub fn covering(&self, f: &Function, value: Value, lanes: Value) -> Option<Value> {
        self.0[value].some().filter(|&mask| f.implies(lanes, mask))
    }

    fn of_all(&self, f: &Function, values: &[Value], start: Value) -> Value {
        values.iter().map(|&value| self.0[value]).fold(start, |a, b| match () {
            _ if a == NOWHERE || b == NOWHERE => NOWHERE,
            _ if f.implies(a, b) => a,
            _ if f.implies(b, a) => b,
            _ => NOWHERE,
        })
    }

    fn derive(&self, f: &Function, cfg: &Cfg, key: &Key, value: Value) -> Value {
        let (op, args) = (f.op(value), f.args(value));
        // Where `mask` holds, the result is `inner`.
        let under = |mask: Value, inner: Value| self.covering(f, inner, mask).map(|_| mask);
        match op {
            Op::Phi => {
                // The mask must be the same one on every edge, and in every round.
                let (mask, block) = (self.of_all(f, args, self.0[value]), f.block_of(value));
                let is_fixed =
                    |mask: &Value| f.block_of(*mask) != block && cfg.dominators.dominates(f.block_of(*mask), block);
                mask.some().filter(is_fixed).unwrap_or(NOWHERE)
            }
            Op::Load if is_shared_by_lanes(f, value, key) => self.of_all(f, &args[1..], args[0]),
            _ if op.is(VARIES) || !op.is(PURE) => NOWHERE,
            _ => match (self.of_all(f, args, Value::TRUE), op) {
                (NOWHERE, Op::Select) => under(args[0], args[1]).unwrap_or(NOWHERE),
                (NOWHERE, Op::And) if f.ty(value) == Ty::Bool => {
                    under(args[0], args[1]).or_else(|| under(args[1], args[0])).unwrap_or(NOWHERE)
                }
                // These read lanes outside the mask.
                (mask, Op::Shuffle | Op::QuadPerm | Op::QuadAny | Op::Derivative) if mask != Value::TRUE => NOWHERE,
                (mask, _) => mask,
            },
        }
    }
}

/// Whether a load gives every lane the same from one address. A coherent load may race, and only the key tells
/// whether a V# adds the lane's number.
pub fn is_shared_by_lanes(f: &Function, load: Value, key: &Key) -> bool {
    let access = Access::from_imm(f[load].imm());
    let is_plain = |slot: u64| !key.is_generic() && !key.buffer(slot as u32).swizzled;
    match access.space {
        _ if access.coherent => false,
        Space::Lds => f.entry.model.has_workgroups(),
        Space::Global => true,
        Space::Buffer => f.constant(f.args(load)[arg::BASE]).is_some_and(is_plain),
        _ => false,
    }
}
