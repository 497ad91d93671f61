//! Orders the memory accesses through which the lanes of one wave may talk to each other.
//!
//! A wave finishes an instruction before it starts the next, so compilers leave barriers out of it. Wherever two
//! accesses of different lanes may overlap with no barrier between them, this puts a `WaveSync`, as early as it can
//! go: that is where all lanes are most likely to be together.
//!
//! LDS accesses always count. Device memory counts where a load is coherent or follows a fence.

use rdna_recomp_ir::image::{ImageInfo, flag};
use rdna_recomp_ir::memory::{Access, Space, Transfer, Update};
use rdna_recomp_ir::op::{PREDICATED, ordered};
use rdna_recomp_ir::{Block, Cfg, Function, Op, Table, Ty, Value};
use smallvec::SmallVec;

use super::overlap::{Place, may_overlap};

/// More accesses than this that are alike and not yet ordered are taken as one that may be anywhere.
const MOST_PENDING: usize = 48;
/// Each round carries the accesses once round every loop. After this many, loop headers are ordered.
const MOST_ROUNDS: usize = 12;
const FARTHEST_HOIST: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Read,
    Write,
    /// An atomic whose result nobody reads. Equal ones commute.
    Reduce(Update),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Pending {
    memory: u32,
    kind: Kind,
    /// Its index in `places`. Without one, it may be anywhere.
    place: Option<u32>,
    /// It comes before the end of the block at this position.
    before: u32,
    went_round: bool,
    /// A fence has followed, so plain loads must see it.
    is_fenced: bool,
}

/// Few blocks have any, so most sets are never allocated.
type Set = Vec<Pending>;

struct Orderer<'a> {
    f: &'a Function,
    cfg: &'a Cfg,
    places: Vec<Place>,
    place_of: Table<Value, Option<Option<u32>>>,
    is_read: Table<Value, bool>,
    /// The memory that is ordered just before each instruction, and at the end of each block.
    before: Table<Value, u32>,
    at_end: Table<Block, u32>,
    memories: u32,
}

/// The memories that an access uses, and whether it is coherent.
fn memories(f: &Function, value: Value) -> Option<(u32, bool)> {
    let imm = f[value].imm();
    match f.op(value) {
        Op::Load | Op::Store | Op::Atomic => {
            let access = Access::from_imm(imm);
            match access.space {
                Space::Lds => Some((ordered::SHARED, true)),
                Space::Gds => Some((ordered::BUFFERS, true)),
                Space::Flat => Some((ordered::SHARED | ordered::BUFFERS, access.coherent)),
                Space::Buffer | Space::Global => Some((ordered::BUFFERS, access.coherent)),
                _ => None,
            }
        }
        Op::ImageRead | Op::ImageWrite => Some((ordered::IMAGES, ImageInfo::from_imm(imm).has(flag::COHERENT))),
        _ => None,
    }
}

/// The memories that the function both writes and reads in a way that counts.
fn shared_memories(f: &Function) -> u32 {
    let (mut written, mut read, mut watched) = (0, 0, ordered::SHARED);
    for value in f.values().filter(|&value| f.op(value).is(PREDICATED)) {
        match (f.op(value), memories(f, value)) {
            (Op::Fence, _) => watched = ordered::ALL,
            (Op::Load | Op::ImageRead, Some((memory, is_coherent))) => {
                read |= memory;
                watched |= if is_coherent { memory } else { 0 };
            }
            (op, Some((memory, _))) => {
                written |= memory;
                read |= if op == Op::Store { 0 } else { memory };
            }
            _ => {}
        }
    }
    written & read & watched
}

/// Returns whether it may have added any.
pub fn insert_syncs(f: &mut Function, cfg: &Cfg) -> bool {
    let memories = if f.entry.model.has_workgroups() && f.entry.lane_count() > 1 { shared_memories(f) } else { 0 };
    if memories == 0 {
        return false;
    }
    let mut is_read = Table::filled(f.value_count(), false);
    f.values().flat_map(|value| f.args(value)).for_each(|&arg| is_read[arg] = true);
    let mut orderer = Orderer {
        f,
        cfg,
        places: Vec::new(),
        place_of: Table::filled(f.value_count(), None),
        is_read,
        before: Table::filled(f.value_count(), 0),
        at_end: Table::filled(f.block_count(), 0),
        memories,
    };
    orderer.run();
    let Orderer { before, at_end, .. } = orderer;
    for &block in &cfg.order {
        let mut previous = None;
        for value in f.insts(block).collect::<Vec<_>>() {
            if before[value] != 0 {
                f.insert(block, previous, Op::WaveSync, Ty::Void, &[], before[value]);
            }
            previous = Some(value);
        }
        if at_end[block] != 0 {
            f.append(block, Op::WaveSync, Ty::Void, &[], at_end[block]);
        }
    }
    true
}

/// Returns whether the set has changed.
fn include(set: &mut Set, new: Pending) -> bool {
    let is_alike = |old: &Pending| (old.memory, old.kind, old.is_fenced) == (new.memory, new.kind, new.is_fenced);
    let covers = |old: &Pending| old.place.is_none() || (old.place, old.went_round) == (new.place, new.went_round);
    if let Some(old) = set.iter_mut().find(|old| is_alike(old) && covers(old)) {
        let is_later = new.before > old.before;
        old.before = old.before.max(new.before);
        return is_later;
    }
    if new.place.is_some() && set.iter().filter(|old| is_alike(old)).count() < MOST_PENDING {
        set.push(new);
        return true;
    }
    let before = set.iter().filter(|old| is_alike(old)).fold(new.before, |before, old| before.max(old.before));
    set.retain(|old| !is_alike(old));
    set.push(Pending { place: None, before, ..new });
    true
}

impl Orderer<'_> {
    fn run(&mut self) {
        let (f, cfg) = (self.f, self.cfg);
        // What back edges bring to each header.
        let mut carried: Table<Block, Set> = Table::filled(f.block_count(), Set::new());
        for round in 0..=MOST_ROUNDS {
            let (mut arriving, mut has_changed) = (carried.clone(), false);
            for &block in &cfg.order {
                let mut set = std::mem::take(&mut arriving[block]);
                if round == MOST_ROUNDS && f.successors(block).iter().any(|&to| cfg.goes_back(block, to)) {
                    self.at_end[block] = self.memories;
                }
                f.insts(block).for_each(|value| self.instruction(&mut set, value));
                set.retain(|pending| pending.memory & self.at_end[block] == 0);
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

    fn place(&mut self, value: Value) -> Option<u32> {
        *self.place_of[value].get_or_insert_with(|| {
            self.places.push(Place::of(self.f, self.cfg, value)?);
            Some(self.places.len() as u32 - 1)
        })
    }

    fn instruction(&mut self, set: &mut Set, value: Value) {
        let (f, op) = (self.f, self.f.op(value));
        match op {
            Op::Barrier => set.clear(),
            Op::Fence => set.iter_mut().for_each(|pending| pending.is_fenced |= pending.memory != ordered::SHARED),
            _ => {}
        }
        let Some((memories, is_coherent)) = memories(f, value) else { return };
        let kind = match (op, (op == Op::Atomic).then(|| Access::from_imm(f[value].imm()).transfer)) {
            (Op::Load | Op::ImageRead, _) => Kind::Read,
            (_, Some(Transfer::Atomic(update))) if !self.is_read[value] && commutes(update) => Kind::Reduce(update),
            _ => Kind::Write,
        };
        let (block, place) = (f.block_of(value), self.place(value));
        set.retain(|pending| pending.memory & self.before[value] == 0);
        for memory in [ordered::SHARED, ordered::BUFFERS, ordered::IMAGES] {
            if memories & self.memories & memory == 0 {
                continue;
            }
            let counts = |old: &Pending| match (old.kind, kind) {
                (Kind::Read, Kind::Read) => false,
                (Kind::Reduce(_), _) if old.kind == kind => false,
                _ if memory == ordered::SHARED => true,
                (_, Kind::Read) => is_coherent || old.is_fenced,
                (Kind::Read, _) => true,
                _ => old.is_fenced,
            };
            let overlaps = |old: &Pending| {
                let Some((first, second)) = old.place.zip(place) else { return true };
                may_overlap(f, self.cfg, &self.places[first as usize], &self.places[second as usize], old.went_round)
            };
            let conflicts: SmallVec<[u32; 4]> = set
                .iter()
                .filter(|old| old.memory == memory && counts(old) && overlaps(old))
                .map(|old| old.before)
                .collect();
            if let Some(latest) = conflicts.into_iter().max() {
                let hoisted = self.earliest(block, latest);
                *hoisted.map_or(&mut self.before[value], |above| &mut self.at_end[above]) |= memory;
                let ordered_before = hoisted.map_or(u32::MAX, |above| self.cfg.position(above));
                set.retain(|old| old.memory != memory || old.before > ordered_before);
            }
            if memory == ordered::SHARED || kind != Kind::Read || is_coherent {
                let before = self.cfg.position(block);
                include(set, Pending { memory, kind, place, before, went_round: false, is_fenced: false });
            }
        }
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

fn commutes(update: Update) -> bool {
    use Update::*;
    matches!(update, Add | Sub | SMin | UMin | SMax | UMax | And | Or | Xor | FMin | FMax)
}
