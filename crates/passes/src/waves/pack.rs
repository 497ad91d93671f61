//! Lays each wave over a few invocations, and replaces all that crosses its lanes.
//!
//! An invocation carries one lane in each *slot*: lane = slot × width + invocation. What the whole wave agrees on
//! is computed once, and everything else for one slot after another, so each instruction ends before the next.
//!
//! ```text
//! before: x = load(a);                    m = ballot(x < 5)
//! after:  x0 = load(a0);  x1 = load(a1);  m = subgroup_ballot(x0 < 5) | subgroup_ballot(x1 < 5) << width
//! ```

use rdna_recomp_abi::Fault;
use rdna_recomp_host::{Feature, Host, Quirks};
use rdna_recomp_ir::memory::Access;
use rdna_recomp_ir::op::Extent;
use rdna_recomp_ir::op::{EFFECT, PREDICATED, ordered};
use rdna_recomp_ir::{Builder, Cfg, Entry, Function, Model, Op, Packing, Table, Ty, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::absent::Absent;
use super::exchange::Carriers;
use super::preamble_end;
use super::routes::{Bits, Routes};
use super::scans::{self, Scan};
use crate::lanes;
use crate::rebuild::{Rewrite, copy_constant, rebuild};

type Slots = SmallVec<[Value; 16]>;

struct Packer<'a> {
    b: Builder,
    old: &'a Function,
    absent: &'a Absent,
    carriers: Carriers,
    slots: u32,
    routes: Routes,
    scans: FxHashMap<Value, Scan>,
    /// Where each old value's new ones start in `parts`.
    starts: Table<Value, u32>,
    parts: Vec<Value>,
    /// Until idle waves have ended: whether this is not one.
    has_wave: Option<Value>,
    budget: u32,
}

/// Whether the last subgroup has room for more waves than the group has.
pub fn has_idle_waves(entry: &Entry, packing: Packing) -> bool {
    !(entry.wave_count() * packing.width).is_multiple_of(packing.subgroup)
}

/// With more than one slot, every branch must be taken by the whole wave.
pub fn pack(
    old: &Function,
    cfg: &Cfg,
    packing: Packing,
    absent: &Absent,
    slots: u32,
    host: &Host,
    budget: u32,
) -> Result<Function, Fault> {
    let mut entry = Entry { packing: Some(packing), ..old.entry.clone() };
    if entry.model.has_workgroups() {
        entry.invocations = [(entry.wave_count() * packing.width).next_multiple_of(packing.subgroup), 1, 1];
    }
    let carriers = Carriers { packing, is_quad: entry.model == Model::Fragment };
    let mut b = Builder::new(entry, old.value_count() * slots.min(2) as usize);
    b.f.globals = old.globals.clone();
    let has_wave = has_idle_waves(&old.entry, packing).then(|| {
        let index = lanes::wave_index(&mut b);
        b.ult(index, old.entry.wave_count())
    });
    let (starts, parts) = (Table::filled(old.value_count(), u32::MAX), Vec::with_capacity(old.value_count()));
    let mut routes = Routes::default();
    let may_scan = host.has(Feature::SubgroupArithmetic)
        && old.entry.model.has_workgroups()
        && packing.width > 1
        && packing.width == packing.subgroup;
    let mut scans = if may_scan { scans::find(old, cfg, &mut routes) } else { FxHashMap::default() };
    if host.has_quirk(Quirks::SCANS_ONLY_SUMS) {
        scans.retain(|_, scan| scan.op == Op::Add || scan.extent == Extent::Whole);
    }
    let mut packer = Packer { b, old, absent, carriers, slots, routes, scans, starts, parts, has_wave, budget };
    if preamble_end(old).is_none() {
        packer.end_idle_waves();
    }
    rebuild(old, cfg, &mut packer)?;
    Ok(packer.b.finish())
}

impl Packer<'_> {
    fn end_idle_waves(&mut self) {
        if let Some(has_wave) = self.has_wave.take() {
            let (body, end) = (self.b.f.add_block(), self.b.f.add_block());
            self.b.branch(has_wave, body, end);
            self.b.enter(body);
        }
    }

    /// How many slots have their own copy of a value.
    fn copies(&self, value: Value) -> u32 {
        let inst = self.old[value];
        let is_shared = inst.uniform && !inst.op.is(EFFECT);
        match () {
            _ if is_shared
                || matches!(
                    inst.op,
                    Op::Barrier | Op::WaveSync | Op::Fence | Op::Turn | Op::SetOutputs | Op::ReturnIf
                ) =>
            {
                1
            }
            _ if self.absent.is_needed(value) => self.slots,
            _ => self.absent.present_slots(self.slots),
        }
    }

    fn in_slot(&mut self, value: Value, slot: u32) -> Value {
        let inst = self.old[value];
        match () {
            _ if matches!(inst.op, Op::Const | Op::Undef) => copy_constant(&mut self.b, self.old, value),
            _ if slot < self.copies(value) => self.parts[(self.starts[value] + slot) as usize],
            _ if self.absent.is_false(self.old, value) => Value::FALSE,
            _ if inst.uniform => self.parts[self.starts[value] as usize],
            // No lane looks at it.
            _ => self.b.undef(inst.ty),
        }
    }

    /// In the first `count` slots.
    fn in_slots(&mut self, value: Value, count: u32) -> Slots {
        (0..count).map(|slot| self.in_slot(value, slot)).collect()
    }

    /// A `Bool` in the slots where it may hold.
    fn bits(&mut self, bit: Value) -> Slots {
        let is_off = self.absent.is_false(self.old, bit);
        self.in_slots(bit, if is_off { self.absent.present_slots(self.slots) } else { self.slots })
    }

    fn instruction(&mut self, value: Value, slot: u32) -> Value {
        let (old, inst, carriers) = (self.old, self.old[value], self.carriers);
        let from = old.args(value);
        match inst.op {
            Op::Ballot => {
                let bits = self.bits(from[0]);
                let [low, high] = carriers.ballot(&mut self.b, &bits);
                if inst.ty == Ty::B64 { self.b.pack(low, high) } else { low }
            }
            Op::Any => {
                let bits = self.bits(from[0]);
                carriers.any(&mut self.b, &bits)
            }
            Op::ReadFirst => {
                let on = self.bits(from[1]);
                let values = self.in_slots(from[0], on.len() as u32);
                carriers.read_first(&mut self.b, &values, &on)
            }
            Op::ReadLane => {
                let (values, lane) = (self.readable(from[0]), self.in_slot(from[1], 0));
                carriers.read_lane(&mut self.b, &values, lane)
            }
            Op::Shuffle => {
                let (values, lane) = (self.readable(from[0]), self.in_slot(from[1], slot));
                let (route, width) = (self.routes.of(old, from[1]), carriers.packing.width as usize);
                carriers.shuffle(&mut self.b, &values, lane, &route[slot as usize * width..][..width])
            }
            Op::QuadPerm if !carriers.is_quad => {
                let values = self.in_slots(from[0], self.slots);
                self.in_quad(&values, slot, inst.imm())
            }
            Op::QuadAny if !carriers.is_quad => {
                let bits = self.in_slots(from[0], self.slots);
                let numbers: Slots = bits.into_iter().map(|bit| self.b.select(bit, 1, 0)).collect();
                let sum = [0xe4, 0xb1, 0x4e, 0x1b].into_iter().fold(Value::ZERO, |sum, pattern| {
                    let theirs = self.in_quad(&numbers, slot, pattern);
                    self.b.or(sum, theirs)
                });
                self.b.ne(sum, 0)
            }
            Op::Present if slot >= self.absent.present_slots(self.slots) => Value::FALSE,
            Op::Clock => {
                // Every invocation must take a branch on it the same way.
                let time = self.b.inst(Op::Clock, inst.ty, &[], inst.imm());
                let [low, high] = self.b.halves(time).map(|half| carriers.read_lane(&mut self.b, &[half], Value::ZERO));
                self.b.pack(low, high)
            }
            Op::WaveSync => self.sync(inst.imm()),
            Op::Barrier if old.entry.wave_count() == 1 => self.sync(ordered::ALL),
            Op::Fence => self.b.inst(Op::Fence, inst.ty, &[Value::TRUE], inst.imm()),
            op => {
                let mut args = Slots::new();
                from.iter().for_each(|&arg| args.push(self.in_slot(arg, slot)));
                if let Some(has_wave) = self.has_wave.filter(|_| op.is(PREDICATED) && op.is(EFFECT)) {
                    args[0] = self.b.and(args[0], has_wave);
                }
                if op.is(PREDICATED) && args[0] == Value::FALSE {
                    return if inst.ty == Ty::Void { Value::UNDEF } else { self.b.undef(inst.ty) };
                }
                let imm = match op {
                    Op::Load | Op::Store | Op::Atomic => Access { slot, ..Access::from_imm(inst.imm()) }.to_imm(),
                    _ => inst.imm(),
                };
                let b = &mut self.b;
                lanes::in_slot(b, op, &args, imm, slot).unwrap_or_else(|| b.inst(op, inst.ty, &args, imm))
            }
        }
    }

    /// A register in each slot, as another lane finds it. A lane that was not launched got no weights.
    fn readable(&mut self, register: Value) -> Slots {
        let mut values = self.in_slots(register, self.slots);
        let absent = values.iter_mut().skip(self.absent.present_slots(self.slots) as usize);
        absent.filter(|value| self.b.op(**value) == Op::Barycentric).for_each(|value| *value = Value::ZERO);
        values
    }

    /// What a `QuadPerm` with this pattern gives in one slot.
    fn in_quad(&mut self, values: &[Value], slot: u32, pattern: u32) -> Value {
        let (b, width) = (&mut self.b, self.carriers.packing.width);
        let source = |lane: u32| Bits::exactly(lane & !3 | pattern >> (2 * (lane & 3)) & 3);
        let route: SmallVec<[Bits; 64]> = (slot * width..(slot + 1) * width).map(source).collect();
        let (own, table) = (lanes::lane_id(b, slot), b.u32(pattern * 0x0101_0101));
        let place = b.shl(own, 1);
        let moved = b.shr(table, place);
        let (quad, within) = (b.and(own, !3), b.and(moved, 3));
        let lane = b.or(quad, within);
        self.carriers.shuffle(b, values, lane, &route)
    }

    fn sync(&mut self, memory: u32) -> Value {
        if self.carriers.packing.width == 1 {
            Value::UNDEF
        } else {
            self.b.inst(Op::SubgroupBarrier, Ty::Void, &[], memory)
        }
    }
}

impl Rewrite for Packer<'_> {
    fn builder(&mut self) -> &mut Builder {
        &mut self.b
    }

    fn width(&self, old: Value) -> usize {
        self.copies(old) as usize
    }

    fn get(&mut self, old: Value, part: usize) -> Value {
        self.in_slot(old, part as u32)
    }

    /// The parts of a value are set in order.
    fn set(&mut self, old: Value, part: usize, new: Value) {
        if part == 0 {
            self.starts[old] = self.parts.len() as u32;
        }
        self.parts.push(new);
    }

    fn block(&mut self, insts: impl Iterator<Item = Value>, condition: Option<Value>) -> Result<Option<Value>, Fault> {
        for value in insts {
            self.b.offset = self.old.offset(value);
            let scanned = self.scans.get(&value).copied().map(|Scan { op, source, extent }| {
                let values = self.in_slots(source, self.slots);
                self.carriers.scan(&mut self.b, op, extent, &values)
            });
            for slot in 0..self.copies(value) {
                let first_new = self.b.value_count();
                let new = scanned.as_ref().map_or_else(|| self.instruction(value, slot), |all| all[slot as usize]);
                if self.old.ty(value) == Ty::B32 && new.0 as usize >= first_new && self.b.op(new) != Op::Const {
                    self.b.f.limit_bits(new, self.old.may_set(value));
                }
                self.set(value, slot as usize, new);
            }
            if self.has_wave.is_some() && self.old.op(value).is(EFFECT) && preamble_end(self.old) == Some(value) {
                self.end_idle_waves();
            }
            if self.b.value_count() > self.budget as usize {
                return Err(Fault::over_budget(self.budget));
            }
        }
        Ok(condition.map(|condition| self.in_slot(condition, 0)))
    }
}
