//! Turns any reducible graph into nested `if`s and loops, without copying code.
//!
//! Each block is an item of a sequence: the function, a loop's body, or an arm. An edge is a `break`, a
//! `continue`, or falls to the end of its arm and on towards its target. An item that other edges fall past is
//! guarded by a flag that its own edges set (after Bahmann et al. 2015).
//!
//! ```text
//! before: if a goto B else Y;  B: if b goto X else Y;  X: goto J;  Y: goto J
//! after:  y = 0; if a { if b { X } else { y = 1 } } else { y = 1 }; if y { Y }; J
//! ```
//!
//! Code that was structured needs no flag. Blocks keep their order, so lanes that part meet again at the first
//! block they share. Linear, and iterative, since an emulator's thread stack may be small.

use rdna_recomp_ir::op::{QUAD, WAVE};
use rdna_recomp_ir::{Block, Cfg, Function, LoopId, Op, Step, Structure, Table, Terminator};

/// Arms below this depth are flattened into guarded items. Drivers recurse on nesting, and SPIR-V limits it.
const DEEPEST_ARM: u32 = 48;

type SequenceId = usize;

#[derive(Clone, Copy)]
struct Sequence {
    first: Block,
    last: Block,
    depth: u32,
}

/// Where a block goes. A loop's header stands for the whole loop in its sequence.
#[derive(Clone, Copy)]
struct Placement {
    /// The sequence that its own instructions are in.
    sequence: SequenceId,
    next: Block,
    /// The arm that it starts, if it does.
    arm: Option<SequenceId>,
    /// The loop that it is written in. A loop's exit may be written inside it.
    within: LoopId,
    /// How many edges fall to it.
    arrivals: u32,
}

struct Layout {
    places: Table<Block, Placement>,
    sequences: Vec<Sequence>,
    /// The sequence that holds each loop.
    around: Table<LoopId, SequenceId>,
}

impl Layout {
    fn new(f: &Function, cfg: &Cfg) -> Self {
        let place = Placement { sequence: 0, next: Block::NONE, arm: None, within: LoopId::NONE, arrivals: 0 };
        let mut layout = Self {
            places: Table::filled(f.block_count(), place),
            sequences: Vec::with_capacity(cfg.order.len() + 1),
            around: Table::filled(cfg.loops.len(), 0),
        };
        let mut exits = Table::filled(cfg.loops.len(), 0);
        for (block, id) in cfg.order.iter().filter_map(|&block| Some((block, cfg.loop_of(block)?))) {
            exits[id] += f.successors(block).iter().filter(|&&to| !cfg.contains(id, to)).count();
        }
        layout.open(0);
        for &block in &cfg.order {
            layout.place(f, cfg, &exits, block);
        }
        layout
    }

    fn open(&mut self, depth: u32) -> SequenceId {
        self.sequences.push(Sequence { first: Block::NONE, last: Block::NONE, depth });
        self.sequences.len() - 1
    }

    fn place(&mut self, f: &Function, cfg: &Cfg, exits: &Table<LoopId, usize>, block: Block) {
        let parent = cfg.dominators.parent(block);
        let Placement { mut sequence, mut within, .. } = self.places[parent];
        let is_only_edge = f.predecessors(block).iter().filter(|&&from| !cfg.goes_back(from, block)).count() == 1;
        let leaves = |to: Block| within.some().is_some_and(|id| !cfg.contains(id, to) || cfg.loops[id].header == to);
        let is_arm = match *f.successors(parent) {
            [_, _] if is_only_edge && leaves(block) => exits[within] > 1 && is_trampoline(f, cfg, block),
            // What follows a conditional `break` needs no arm.
            [yes, no] if is_only_edge => !leaves(yes) && !leaves(no) && self.sequences[sequence].depth < DEEPEST_ARM,
            _ => false,
        };
        if is_arm {
            sequence = self.open(self.sequences[sequence].depth + 1);
            self.places[block].arm = Some(sequence);
        } else {
            while let Some(id) = within.some().filter(|&id| !cfg.contains(id, block)) {
                (sequence, within) = (self.around[id], cfg.loops[id].parent);
            }
        }

        let items = &mut self.sequences[sequence];
        match std::mem::replace(&mut items.last, block).some() {
            Some(last) => self.places[last].next = block,
            None => items.first = block,
        }
        if let Some(id) = cfg.loop_headed_by(block) {
            self.around[id] = sequence;
            (sequence, within) = (self.open(self.sequences[sequence].depth + 1), id);
        }
        (self.places[block].sequence, self.places[block].within) = (sequence, within);
    }
}

/// Whether a loop's exit is a `break` with some work before it, which is best left inside the loop.
fn is_trampoline(f: &Function, cfg: &Cfg, block: Block) -> bool {
    let needs_others = |op: Op| op.is(QUAD | WAVE) || matches!(op, Op::GroupBarrier | Op::SubgroupBarrier);
    matches!(*f.terminator(block), Terminator::Jump(to) if f.predecessors(to).len() > 1)
        && cfg.loop_headed_by(block).is_none()
        && !f.insts(block).any(|value| needs_others(f.op(value)))
}

#[derive(Clone, Copy)]
enum Work {
    Step(Step),
    /// This item and those after it. `base` edges were falling before its sequence began, and do not pass here.
    Items {
        item: Block,
        base: u32,
    },
    Edge(Block, Block),
    EndLoop {
        id: LoopId,
        base: u32,
    },
}

struct Writer<'a> {
    f: &'a Function,
    cfg: &'a Cfg,
    layout: Layout,
    work: Vec<Work>,
    steps: Vec<Step>,
    /// Edges that have been written, and have not reached their target.
    falling: u32,
    /// For each loop: the edges that break out of it, and those that fall from inner loops to its next round.
    breaks: Table<LoopId, u32>,
    continues: Table<LoopId, u32>,
    is_guarded: Table<Block, bool>,
}

pub fn structurize(f: &Function) -> Structure {
    let _span = tracing::info_span!("structurize").entered();
    // Many shaders are one block.
    if *f.terminator(Block::ENTRY) == Terminator::Return {
        return Structure { steps: vec![Step::Block(Block::ENTRY), Step::Return] };
    }
    let cfg = &Cfg::new(f);
    let mut writer = Writer {
        f,
        cfg,
        layout: Layout::new(f, cfg),
        work: Vec::with_capacity(32),
        steps: Vec::with_capacity(6 * cfg.order.len()),
        falling: 0,
        breaks: Table::filled(cfg.loops.len(), 0),
        continues: Table::filled(cfg.loops.len(), 0),
        is_guarded: Table::filled(f.block_count() + cfg.loops.len(), false),
    };
    writer.sequence(0);
    while let Some(work) = writer.work.pop() {
        match work {
            Work::Step(step) => writer.steps.push(step),
            Work::Items { item, base } => writer.item(item, base),
            Work::Edge(from, to) => writer.edge(from, to),
            Work::EndLoop { id, base } => writer.end_loop(id, base),
        }
    }
    writer.finish()
}

impl Writer<'_> {
    /// Stands for a loop's next round, as a flag's name.
    fn next_round(&self, id: LoopId) -> Block {
        Block(self.f.block_count() as u32 + id.0)
    }

    /// Flags are written for every item, and dropped at the end for those that needed no guard.
    fn sequence(&mut self, id: SequenceId) {
        let first = self.layout.sequences[id].first;
        let items = std::iter::successors(first.some(), |&item| self.layout.places[item].next.some());
        self.steps.extend(items.map(|item| Step::SetFlag(item, false)));
        self.work.push(Work::Items { item: first, base: self.falling });
    }

    /// Ends the fall of the edges to `target`, and opens its guard if others pass it.
    fn arrive(&mut self, target: Block, arrivals: u32, base: u32) {
        self.falling -= arrivals;
        if self.falling > base {
            self.is_guarded[target] = true;
            self.steps.push(Step::IfFlag(target));
            self.work.push(Work::Step(Step::EndIf));
        }
    }

    fn item(&mut self, block: Block, base: u32) {
        if block == Block::NONE {
            return;
        }
        let place = self.layout.places[block];
        self.work.push(Work::Items { item: place.next, base });
        self.arrive(block, place.arrivals, base);
        if let Some(id) = self.cfg.loop_headed_by(block) {
            self.steps.extend([Step::Loop, Step::SetFlag(self.next_round(id), false)]);
            self.work.push(Work::EndLoop { id, base: self.falling });
            self.sequence(place.sequence);
        }

        let f = self.f;
        if f.first(block).is_some() || f.successors(block).iter().any(|&to| f.phis(to).next().is_some()) {
            self.steps.push(Step::Block(block));
        }
        match *f.terminator(block) {
            Terminator::Return => self.steps.push(Step::Return),
            Terminator::Jump(to) => self.edge(block, to),
            Terminator::Branch(condition, targets) => {
                let leaves = |to: Block| place.within.some().is_some_and(|id| !self.cfg.contains(id, to));
                let repeats = |to: Block| place.within.some().is_some_and(|id| self.cfg.loops[id].header == to);
                let jump =
                    targets.iter().position(|&to| leaves(to)).or_else(|| targets.iter().position(|&to| repeats(to)));
                let first = jump.unwrap_or(0);
                let [near, far] = [first, 1 - first].map(|at| Work::Edge(block, targets[at]));
                let (end, otherwise) = (Work::Step(Step::EndIf), Work::Step(Step::Else));
                self.steps.push(Step::If(condition, first == 0));
                match jump {
                    Some(_) => self.work.extend([far, end, near]),
                    None => self.work.extend([end, far, otherwise, near]),
                }
            }
        }
    }

    fn edge(&mut self, from: Block, to: Block) {
        let within = self.layout.places[from].within.some();
        let repeated = self.cfg.loop_headed_by(to).filter(|_| self.cfg.goes_back(from, to));
        if repeated.is_some() && repeated == within {
            return self.steps.push(Step::Continue);
        }
        if let Some(arm) = self.layout.places[to].arm.filter(|_| repeated.is_none()) {
            return self.sequence(arm);
        }
        match repeated {
            Some(id) => self.continues[id] += 1,
            None => self.layout.places[to].arrivals += 1,
        }
        self.steps.push(Step::SetFlag(repeated.map_or(to, |id| self.next_round(id)), true));
        match within.filter(|&id| !self.cfg.contains(id, to)) {
            Some(id) => {
                self.breaks[id] += 1;
                self.steps.push(Step::Break);
            }
            None => self.falling += 1,
        }
    }

    /// What falls to the end of a body comes from an inner loop, and goes to the next round or further out.
    fn end_loop(&mut self, id: LoopId, base: u32) {
        let continues = std::mem::take(&mut self.continues[id]);
        if continues > 0 {
            self.work.push(Work::EndLoop { id, base });
            self.arrive(self.next_round(id), continues, base);
            return self.steps.push(Step::Continue);
        }
        if self.falling > base {
            self.steps.push(Step::Break);
        }
        self.steps.push(Step::EndLoop);
        self.falling += self.breaks[id];
    }

    /// Drops needless flags, and the arms that this leaves empty.
    fn finish(self) -> Structure {
        let mut steps = Vec::with_capacity(self.steps.len());
        for step in self.steps {
            if step == Step::EndIf {
                steps.pop_if(|last| *last == Step::Else);
            }
            match (step, steps.last_mut()) {
                (Step::SetFlag(block, _), _) if !self.is_guarded[block] => {}
                (Step::Else, Some(Step::If(_, wanted))) => *wanted = !*wanted,
                (Step::EndIf, Some(Step::If(..) | Step::IfFlag(_))) => drop(steps.pop()),
                _ => steps.push(step),
            }
        }
        Structure { steps }
    }
}
