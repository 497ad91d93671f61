//! Lanes that the hardware did not launch. They are off, until code sets EXEC to all ones and computes in them.

use rdna_recomp_ir::memory::{Access, Space};
use rdna_recomp_ir::op::{EFFECT, PREDICATED};
use rdna_recomp_ir::{Cfg, Entry, Function, Model, Op, Packing, Table, Ty, Value};

/// Each round carries a change once round every loop.
const MOST_ROUNDS: usize = 24;

/// Whether every wave is known to be full.
pub fn are_none(entry: &Entry) -> bool {
    entry.model.has_workgroups() && entry.lane_count().is_multiple_of(entry.wave)
}

/// Whether absent lanes may write memory. For a vertex, nothing says that there are any.
pub fn have_effects(f: &Function, cfg: &Cfg) -> bool {
    if are_none(&f.entry) || !has_waves(&f.entry) || !f.values().any(|value| is_lane_effect(f, value)) {
        return false;
    }
    let is_false = false_when_absent(f, cfg);
    f.values().any(|value| is_lane_effect(f, value) && !is_false[f.args(value)[0]])
}

fn has_waves(entry: &Entry) -> bool {
    entry.model.has_workgroups() || entry.model == Model::Fragment
}

/// Whether this is a write that other waves, or in a workgroup other lanes, may see.
pub fn is_lane_effect(f: &Function, value: Value) -> bool {
    let op = f.op(value);
    let is_private = || {
        let access = Access::from_imm(f[value].imm());
        access.likely_scratch || matches!(access.space, Space::Lds | Space::Scratch)
    };
    match op {
        Op::Store | Op::Atomic => f.entry.model.has_workgroups() || !is_private(),
        Op::Fault => f.entry.model.has_workgroups(),
        _ => op.is(EFFECT) && op.is(PREDICATED) && !matches!(op, Op::Fence | Op::Trace),
    }
}

/// The `Bool`s that are false in absent lanes.
pub fn false_when_absent(f: &Function, cfg: &Cfg) -> Table<Value, bool> {
    let is_in_quads = !f.entry.model.has_workgroups();
    false_where(f, cfg, |value, is_false| match f.op(value) {
        Op::QuadAny | Op::QuadPerm => is_in_quads && is_false[f.args(value)[0]],
        op => op == Op::Present,
    })
}

/// The `Bool`s that are false in a pixel shader's helpers.
pub fn false_in_helpers(f: &Function, cfg: &Cfg) -> Table<Value, bool> {
    false_where(f, cfg, |value, _| f.matches(value, Op::Not).is_some_and(|[inner]| f.op(inner) == Op::Helper))
}

/// Follows through logic the `Bool`s that are false in some lanes. `is_source` answers for all other operations.
fn false_where(f: &Function, cfg: &Cfg, is_source: impl Fn(Value, &Table<Value, bool>) -> bool) -> Table<Value, bool> {
    let mut is_false = Table::filled(f.value_count(), true);
    is_false[Value::TRUE] = false;
    for round in 0.. {
        let mut has_changed = false;
        for value in cfg.order.iter().flat_map(|&block| f.insts(block)).filter(|&value| f.ty(value) == Ty::Bool) {
            let args = f.args(value);
            let holds = match f.op(value) {
                Op::And => is_false[args[0]] || is_false[args[1]],
                Op::Select => is_false[args[2]] && (is_false[args[0]] || is_false[args[1]]),
                Op::Phi if round >= MOST_ROUNDS => false,
                Op::Or | Op::Xor | Op::Phi => args.iter().all(|&arg| is_false[arg]),
                _ => is_source(value, &is_false),
            };
            has_changed |= std::mem::replace(&mut is_false[value], holds) != holds;
        }
        if !has_changed || cfg.loops.is_empty() {
            break;
        }
    }
    is_false
}

/// What must be computed for the slots that hold only absent lanes. By default there are no such slots.
#[derive(Default)]
pub struct Absent {
    first_slot: Option<u32>,
    is_false: Table<Value, bool>,
    is_needed: Table<Value, bool>,
    are_needed: bool,
}

impl Absent {
    pub fn new(f: &Function, cfg: &Cfg, packing: Packing) -> Self {
        let lanes = if f.entry.model.has_workgroups() { f.entry.lane_count() } else { packing.width };
        let first_slot = lanes.div_ceil(packing.width);
        if first_slot >= f.entry.wave / packing.width {
            return Self::default();
        }
        let is_false = false_when_absent(f, cfg);
        let (mut is_needed, mut are_needed) = (Table::filled(f.value_count(), false), false);
        let mut pending = Vec::new();
        for value in f.values() {
            match (f.op(value), f.args(value)) {
                (Op::Ballot | Op::Any | Op::ReadLane | Op::Shuffle, args) => pending.push(args[0]),
                (Op::ReadFirst, args) if !is_false[args[1]] => pending.extend_from_slice(args),
                (_, args) if is_lane_effect(f, value) && has_waves(&f.entry) && !is_false[args[0]] => {
                    pending.push(value);
                }
                _ => {}
            }
        }
        while let Some(value) = pending.pop() {
            if f.ty(value) == Ty::Bool && is_false[value] {
                continue;
            }
            are_needed = true;
            if std::mem::replace(&mut is_needed[value], true) || (f[value].uniform && !f.op(value).is(EFFECT)) {
                continue;
            }
            match (f.op(value), f.args(value)) {
                (Op::Select, &[condition, _, otherwise]) if is_false[condition] => pending.push(otherwise),
                (op, args) if op.is(PREDICATED) && is_false[args[0]] => {}
                (_, args) => pending.extend_from_slice(args),
            }
        }
        Self { first_slot: Some(first_slot), is_false, is_needed, are_needed }
    }

    /// Whether anything looks at absent lanes.
    pub fn are_needed(&self) -> bool {
        self.are_needed
    }

    /// How many of the wave's `slots` have a lane that was launched.
    pub fn present_slots(&self, slots: u32) -> u32 {
        self.first_slot.unwrap_or(slots)
    }

    pub fn is_false(&self, f: &Function, value: Value) -> bool {
        f.ty(value) == Ty::Bool && self.is_false.get(value) == Some(&true)
    }

    pub fn is_needed(&self, value: Value) -> bool {
        self.is_needed.get(value) == Some(&true)
    }
}
