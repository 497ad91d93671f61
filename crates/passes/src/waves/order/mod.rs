//! Keeps the order of the memory accesses through which the lanes of one wave may meet.
//!
//! A wave finishes an instruction before it starts the next, so compilers leave barriers out of it. The host's
//! invocations make no such promise. This reverses an array in place, and needs every load before any store:
//!
//! ```text
//! before: x = load a[63 - lane];              store a[lane] = x
//! after:  x = load a[63 - lane];  wave_sync;  store a[lane] = x
//! ```
//!
//! Two accesses *conflict* if all of these hold, in any kind of memory:
//!
//! 1. their resources may alias ([`crate::accesses`]);
//! 2. their order matters ([`Pending::must_precede`]);
//! 3. two different lanes may touch the same bytes in them ([`overlap`]). One lane's own accesses are in order anyway.
//!
//! A forward data flow carries the accesses that no barrier or sync has followed yet. At a conflict, the sync goes as
//! early as it can, because that is where the lanes are most likely to be together.

mod footprint;
mod overlap;

use std::cell::OnceCell;

use rdna_recomp_ir::memory::Update;
use rdna_recomp_ir::op::EFFECT;
use rdna_recomp_ir::{Block, Cfg, Function, Op, Table, Ty, Value};
use rdna_recomp_runtime::resources::Key;
use rustc_hash::FxHashMap;

use crate::accesses::{self, Effect, Resource, Resources};
use footprint::Footprint;
use overlap::Overlap;

/// More pending accesses than this that are alike are taken as one that may touch all of its resource.
const MOST_ALIKE: usize = 48;
/// With more pending accesses than this, a sync follows whether they conflict or not. That keeps the work linear.
const MOST_PENDING: usize = 256;
/// Each round carries the accesses once round every loop. After this many, every back edge gets a sync.
const MOST_ROUNDS: usize = 12;
const FARTHEST_HOIST: usize = 64;

/// An access that no barrier or sync has followed yet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Pending {
    resource: Resource,
    effect: Effect,
    /// The instruction. Without one, it stands for several, and may touch all of the resource.
    access: Option<Value>,
    /// It comes before the end of the block at this position.
    before: u32,
    /// A loop has started a new round since.
    went_round: bool,
    /// It is a write that the wave has waited for.
    has_finished: bool,
}

impl Pending {
    fn must_precede(&self, later: Effect) -> bool {
        match (self.effect, later) {
            (Effect::Atomic(first), Effect::Atomic(second)) => first != second,
            (_, Effect::ScalarRead) => self.has_finished,
            (first, second) => first.writes() || second.writes(),
        }
    }
}

/// The classes of memory to order just before each instruction, and at the end of each block.
pub struct Syncs {
    before: Table<Value, u32>,
    at_end: Table<Block, u32>,
}

struct Search<'a> {
    f: &'a Function,
    cfg: &'a Cfg,
    key: &'a Key,
    written: Resources,
    overlap: Overlap<'a>,
    /// Worked out only for accesses that could otherwise conflict.
    footprints: FxHashMap<Value, Option<Footprint>>,
    is_used: OnceCell<Table<Value, bool>>,
    syncs: Syncs,
}

impl Syncs {
    /// `None` if the function needs none.
    pub fn find(f: &Function, cfg: &Cfg, key: &Key) -> Option<Self> {
        if !f.entry.model.has_workgroups() || f.entry.lane_count() == 1 {
            return None;
        }
        let mut written = Resources::default();
        let writes = f.values().filter(|&value| f.op(value).is(EFFECT)).flat_map(|value| accesses::of(f, value, key));
        writes.for_each(|(resource, _)| written.insert(resource));
        if written.is_empty() {
            return None;
        }
        let mut search = Search {
            f,
            cfg,
            key,
            written,
            overlap: Overlap::new(f, cfg),
            footprints: FxHashMap::default(),
            is_used: OnceCell::new(),
            syncs: Self { before: Table::filled(f.value_count(), 0), at_end: Table::filled(f.block_count(), 0) },
        };
        search.run();
        let Self { before, at_end } = &search.syncs;
        let has_any = before.iter().any(|(_, &class)| class != 0) || at_end.iter().any(|(_, &class)| class != 0);
        has_any.then_some(search.syncs)
    }

    pub fn insert(&self, f: &mut Function) {
        for block in f.blocks() {
            let mut previous = None;
            for value in f.insts(block).collect::<Vec<_>>() {
                if self.before[value] != 0 {
                    f.insert(block, previous, Op::WaveSync, Ty::Void, &[], self.before[value]);
                }
                previous = Some(value);
            }
            if self.at_end[block] != 0 {
                f.append(block, Op::WaveSync, Ty::Void, &[], self.at_end[block]);
            }
        }
    }
}

/// Adds an access to a set, and returns whether that has changed the set.
fn include(set: &mut Vec<Pending>, new: Pending) -> bool {
    let kind = |access: &Pending| (access.resource, access.effect, access.has_finished);
    let is_alike = |old: &Pending| kind(old) == kind(&new);
    let covers = |old: &Pending| old.access.is_none() || (old.access, old.went_round) == (new.access, new.went_round);
    if let Some(old) = set.iter_mut().find(|old| is_alike(old) && covers(old)) {
        let is_later = new.before > old.before;
        old.before = old.before.max(new.before);
        return is_later;
    }
    if new.access.is_some() && set.iter().filter(|old| is_alike(old)).count() < MOST_ALIKE {
        set.push(new);
        return true;
    }
    let before = set.iter().filter(|old| is_alike(old)).fold(new.before, |before, old| before.max(old.before));
    set.retain(|old| !is_alike(old));
    set.push(Pending { access: None, before, ..new });
    true
}

fn classes(set: &[Pending]) -> u32 {
    set.iter().fold(0, |classes, pending| classes | pending.resource.class())
}

impl Search<'_> {
    fn run(&mut self) {
        let (f, cfg) = (self.f, self.cfg);
        // What back edges bring to each header.
        let mut carried: Table<Block, Vec<Pending>> = Table::filled(f.block_count(), Vec::new());
        for round in 0..=MOST_ROUNDS {
            let (mut arriving, mut has_changed) = (carried.clone(), false);
            for &block in &cfg.order {
                let mut set = std::mem::take(&mut arriving[block]);
                let is_arithmetic = |value| f.op(value).is_integer() || f.op(value).is_float();
                f.insts(block)
                    .filter(|&value| !is_arithmetic(value))
                    .for_each(|value| self.instruction(&mut set, value));
                if round == MOST_ROUNDS && f.successors(block).iter().any(|&to| cfg.goes_back(block, to)) {
                    self.syncs.at_end[block] |= classes(&set);
                }
                set.retain(|pending| pending.resource.class() & self.syncs.at_end[block] == 0);
                for &to in f.successors(block) {
                    let start = cfg.position(to);
                    for &pending in &set {
                        if !cfg.goes_back(block, to) {
                            include(&mut arriving[to], pending);
                        } else if pending.before >= start {
                            has_changed |=
                                include(&mut carried[to], Pending { before: start, went_round: true, ..pending });
                        }
                    }
                }
            }
            if !has_changed {
                return;
            }
        }
    }

    fn instruction(&mut self, set: &mut Vec<Pending>, value: Value) {
        let f = self.f;
        match f.op(value) {
            Op::Barrier => set.clear(),
            Op::Fence => set.iter_mut().for_each(|pending| pending.has_finished |= pending.effect.writes()),
            _ => {}
        }
        for (resource, effect) in accesses::of(f, value, self.key) {
            if self.written.may_alias(resource, self.key) {
                self.access(set, value, resource, effect);
            }
        }
    }

    fn access(&mut self, set: &mut Vec<Pending>, value: Value, resource: Resource, effect: Effect) {
        let (f, block, class) = (self.f, self.f.block_of(value), resource.class());
        let effect = match effect {
            Effect::Atomic(update) if !commutes(update) || self.is_used(value) => Effect::Write,
            effect => effect,
        };
        if set.len() > MOST_PENDING {
            self.syncs.before[value] |= classes(set);
        }
        set.retain(|pending| pending.resource.class() & self.syncs.before[value] == 0);

        let key = self.key;
        let may_conflict = |old: &&Pending| old.must_precede(effect) && old.resource.may_alias(resource, key);
        let conflicts = set.iter().filter(may_conflict).filter(|old| self.may_overlap(old, value));
        if let Some(latest) = conflicts.map(|old| old.before).max() {
            let hoisted = self.earliest(block, latest);
            *hoisted.map_or(&mut self.syncs.before[value], |above| &mut self.syncs.at_end[above]) |= class;
            let ordered_before = hoisted.map_or(u32::MAX, |above| self.cfg.position(above));
            set.retain(|old| old.resource.class() != class || old.before > ordered_before);
        }
        let (before, has_finished) = (self.cfg.position(block), accesses::finishes_alone(f, value));
        include(set, Pending { resource, effect, access: Some(value), before, went_round: false, has_finished });
    }

    fn may_overlap(&mut self, old: &Pending, later: Value) -> bool {
        let Some(earlier) = old.access else { return true };
        for access in [earlier, later] {
            self.footprints.entry(access).or_insert_with(|| Footprint::of(self.f, self.cfg, self.key, access));
        }
        let both = self.footprints[&earlier].as_ref().zip(self.footprints[&later].as_ref());
        both.is_none_or(|(first, second)| self.overlap.is_possible(first, second, old.went_round))
    }

    fn is_used(&self, value: Value) -> bool {
        let find = || {
            let mut is_used = Table::filled(self.f.value_count(), false);
            self.f.values().flat_map(|value| self.f.args(value)).for_each(|&arg| is_used[arg] = true);
            is_used
        };
        self.is_used.get_or_init(find)[value]
    }

    /// The highest block whose end lies on every path to `block` from accesses at or before the position `latest`.
    fn earliest(&self, block: Block, latest: u32) -> Option<Block> {
        let cfg = self.cfg;
        let above = |&below: &Block| (below != Block::ENTRY).then(|| cfg.dominators.parent(below));
        let dominators = std::iter::successors(above(&block), above).take(FARTHEST_HOIST);
        let is_outside_other_loops = |&above: &Block| cfg.loop_of(above).is_none_or(|id| cfg.contains(id, block));
        dominators.take_while(|&above| cfg.position(above) >= latest).filter(is_outside_other_loops).last()
    }
}

/// Whether any order of such atomics leaves the same in memory. Where their results are unused, it cannot be seen.
fn commutes(update: Update) -> bool {
    use Update::*;
    matches!(update, Add | Sub | SMin | UMin | SMax | UMax | And | Or | Xor | FMin | FMax)
}
