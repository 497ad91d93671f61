//! Lifts a program's nodes in order, and joins the registers where they meet.

use rdna_recomp_abi::{ADDRESS_MASK, Approximation, Fault};
use rdna_recomp_decoder::{Fields, Generation, Inst, Kind, Opcode, Registers, sgpr};
use rdna_recomp_ir::{Block, Cfg, Entry, Function, LoopId, Table, Terminator, Value};
use rdna_recomp_runtime::resources::ShaderFaultKind;

use crate::cx::Cx;
use crate::probe::Recorder;
use crate::program::{Choice, Code, CodePoint, Program, Seam};
use crate::stage::StageCode;
use crate::variables::{Snapshot, Var, VarSet};
use crate::{Source, image, lanes, memory, scalar, vector};

/// An indirect jump, and the address that it takes.
pub struct JumpSite {
    pub place: CodePoint,
    pub block: Block,
    pub target: [Value; 2],
}

pub struct Body {
    pub function: Function,
    pub approximations: Vec<Approximation>,
    pub jumps: Vec<JumpSite>,
    /// What the epilogue found amiss. It counts only once every jump's targets are known, since they may hold the exports.
    pub ending: Result<(), Fault>,
}

/// How a node that control is known to reach starts.
#[derive(Clone, Copy)]
struct Start {
    block: Block,
    /// It goes on at the end of its only predecessor's block.
    continues: bool,
    mode: u32,
}

struct Lifter<'a, 'b> {
    cx: &'b mut Cx<'a>,
    program: &'a Program,
    cfg: Cfg,
    written_in: Table<LoopId, VarSet>,
    /// In its place, if the graph is irreducible.
    written_in_cycles: Option<VarSet>,
    starts: Table<Block, Option<Start>>,
    jumps: Vec<JumpSite>,
    recorder: Option<Recorder<'a>>,
    ending: Result<(), Fault>,
}

pub fn lift<'a>(
    program: &'a Program,
    code: &'a Code<'a>,
    source: &'a Source<'a>,
    entry: Entry,
    stage: &mut dyn StageCode,
) -> Result<Body, Fault> {
    let cfg = Cfg::new(program);
    cfg.check_depth()?;
    let mut cx = Cx::new(source, code, entry, program.sites.len(), program.nodes.len());
    cx.lanes.find_spills(&program.sites);
    cx.b.f.entry.floats.flush_f32 = vector::always_flushes_f32(cx.mode, program.sites.iter().map(|site| &site.inst));
    let written_in = written_in_loops(program, &cfg, source);
    let written_in_cycles = (!cfg.reducible).then(|| written_in_cycles(program, &cfg, source));
    let starts = Table::filled(program.nodes.len(), None);

    stage.prologue(&mut cx)?;
    let (recorder, jumps) = (source.probe.map(|probe| Recorder::new(&mut cx, probe)), Vec::new());
    let mut lifter =
        Lifter { cx: &mut cx, program, cfg, written_in, written_in_cycles, starts, jumps, recorder, ending: Ok(()) };
    let is_spare = stage.has_spare_waves().then(|| lifter.cx.scc());
    lifter.cx.set(Var::SCC, Value::FALSE);
    lifter.leave(Block::ENTRY, is_spare)?;
    for position in 1..lifter.cfg.order.len() {
        let node = lifter.cfg.order[position];
        if let Some(start) = lifter.starts[node] {
            lifter.enter(node, start);
            lifter.node(node, stage)?;
        }
    }
    let Lifter { jumps, ending, .. } = lifter;
    cx.finish_masks()?;
    Ok(Body { function: cx.b.finish(), approximations: cx.approximations, jumps, ending })
}

fn written_in_loops(program: &Program, cfg: &Cfg, source: &Source<'_>) -> Table<LoopId, VarSet> {
    let mut sets = Table::filled(cfg.loops.len(), VarSet::NONE);
    for (node, id) in cfg.order.iter().filter_map(|&node| Some((node, cfg.loop_of(node)?))) {
        add_written(&mut sets[id], program, node, source);
    }
    for (id, inner) in cfg.loops.iter() {
        if let Some(parent) = inner.parent.some() {
            let set = sets[id];
            sets[parent].insert_all(&set);
        }
    }
    sets
}

/// An irreducible graph has no loops to tell apart. What comes round a back edge was written before the last such edge,
/// and after the last node that every path to a cycle goes through.
///
/// Such a header starts from a predecessor that does not dominate it, so the set also needs what changes without being
/// written: the other half of a pair, which gets a value of its own, and the record of stores, which a wait clears.
fn written_in_cycles(program: &Program, cfg: &Cfg, source: &Source<'_>) -> VarSet {
    let targets = |node: Block| program.nodes[node].successors.iter().map(|&to| cfg.position(to) as usize);
    let back_edges = || (0..).zip(&cfg.order).flat_map(|(from, &node)| targets(node).map(move |to| (from, to)));
    let back_edges = || back_edges().filter(|(from, to)| to <= from);
    let (first, last) = back_edges().fold((usize::MAX, 0), |(first, last), (from, to)| (first.min(to), last.max(from)));
    let (mut start, mut farthest, mut set) = (0, 0, VarSet::NONE);
    for (position, &node) in cfg.order.iter().enumerate().take(first) {
        start = if farthest <= position { position + 1 } else { start };
        farthest = targets(node).filter(|&to| to <= last).fold(farthest, usize::max);
    }
    cfg.order.iter().take(last + 1).skip(start).for_each(|&node| add_written(&mut set, program, node, source));
    for number in 0..=sgpr::EXEC_HI {
        if set.contains(Var::pair(number)) {
            set.insert(Var::sgpr(number));
        }
    }
    if cfg.order.iter().take(start).flat_map(|&node| program.sites_of(node)).any(|site| starts_store(&site.inst)) {
        set.insert(Var::HAS_STORED);
    }
    set
}

fn add_written(set: &mut VarSet, program: &Program, node: Block, source: &Source<'_>) {
    set.insert(Var::SCC);
    if program.nodes[node].jump.is_some() {
        Var::JUMP.into_iter().for_each(|var| set.insert(var));
    }
    for site in program.sites_of(node) {
        // Most instructions write one VGPR, and the general question is slow.
        if let Some(number) = site.inst.only_vgpr_written() {
            set.insert(Var::vgpr(number));
            continue;
        }
        if site.inst.info().kind == Kind::Control && !belongs_to_stage(&site.inst) {
            continue;
        }
        site.inst.for_each_written(source.wave, |registers| match registers {
            Registers::Vgprs(numbers) => numbers.for_each(|number| set.insert(Var::vgpr(number as u8))),
            // The pair's other half either keeps its own value, or is read from the pair.
            Registers::Sgprs(numbers) => numbers.map(|number| number as u8).for_each(|number| {
                [Var::sgpr(number), Var::pair(number)].into_iter().for_each(|var| set.insert(var));
            }),
        });
        if starts_store(&site.inst) {
            set.insert(Var::HAS_STORED);
        }
        if belongs_to_stage(&site.inst) {
            set.insert_range(Var::OF_STAGE);
        } else if matches!(site.inst.opcode, Opcode::SSetregB32 | Opcode::SSetregImm32B32) {
            Var::FLAT_SCRATCH.into_iter().for_each(|var| set.insert(var));
        }
    }
}

#[inline]
fn belongs_to_stage(inst: &Inst) -> bool {
    matches!(inst.fields, Fields::Export(_) | Fields::Interp(..)) || inst.opcode == Opcode::SSendmsg
}

/// GFX7 counts its stores with its loads, so only those waits release that follow a store.
#[inline]
fn starts_store(inst: &Inst) -> bool {
    inst.row.is_some_and(|info| info.generation == Generation::Gfx7 && info.writes_memory())
        && !matches!(inst.fields, Fields::Ds(_))
}

/// Returns the condition of a branch.
#[inline]
fn instruction(cx: &mut Cx<'_>, inst: &Inst, stage: &mut dyn StageCode) -> Result<Option<Value>, Fault> {
    if starts_store(inst) {
        cx.set(Var::HAS_STORED, Value::ZERO);
    }
    match inst.fields {
        _ if belongs_to_stage(inst) => stage.instruction(cx, inst)?,
        Fields::None if inst.info().is_uniform => vector::lift(cx, inst)?,
        Fields::Dual(_) => vector::lift_dual(cx, inst)?,
        Fields::None | Fields::Immediate(_) => return scalar::lift(cx, inst),
        Fields::Valu(..) => lanes::routed(cx, inst, vector::lift)?,
        Fields::Ds(_) if lanes::is_permute(inst) => lanes::permute(cx, inst),
        Fields::Image(_) => image::lift(cx, inst)?,
        _ => memory::lift(cx, inst)?,
    }
    Ok(None)
}

/// Whether the last indirect jump goes to `offset`. Among known targets, the low dword tells.
fn jumps_to(cx: &mut Cx<'_>, offset: u32, is_open: bool) -> Value {
    let (place, low) = (cx.code.place(offset), cx.get(Var::JUMP[0]));
    let start = Code::start(&mut cx.b, place.blob);
    let (distance, borrow) = cx.b.sub_borrow(low, start[0], Value::FALSE);
    let is_there = cx.b.eq(distance, place.within);
    if !is_open {
        return is_there;
    }
    let high = cx.get(Var::JUMP[1]);
    let b = &mut cx.b;
    let far = b.sub_borrow(high, start[1], borrow).0;
    let far = b.and(far, (ADDRESS_MASK >> 32) as u32);
    let is_near = b.eq(far, 0);
    b.and(is_there, is_near)
}

impl Lifter<'_, '_> {
    fn enter(&mut self, node: Block, Start { block, continues, mode }: Start) {
        let cx = &mut *self.cx;
        cx.mode = mode;
        cx.forget_exec();
        if continues {
            cx.b.resume(block);
            return cx.ssa.variables.restore(&cx.ssa.ends[block]);
        }
        let predecessors = cx.b.predecessors(block);
        cx.ssa.variables.restore(&cx.ssa.ends[predecessors[0]]);
        for &from in &predecessors[1..] {
            cx.ssa.variables.join(&cx.ssa.ends[from], block);
        }
        let nodes = &self.program.nodes;
        if let Some(written) = &self.written_in_cycles
            && nodes[node].predecessors.iter().any(|&from| self.cfg.goes_back(from, node))
        {
            cx.ssa.variables.join_set(written, block);
            return cx.b.enter_under(block, Block::ENTRY);
        }
        if let Some(id) = self.cfg.loop_headed_by(node) {
            cx.ssa.variables.join_set(&self.written_in[id], block);
        }
        cx.b.enter(block);
    }

    fn node(&mut self, node: Block, stage: &mut dyn StageCode) -> Result<(), Fault> {
        let cx = &mut *self.cx;
        if node == Program::EXIT {
            self.ending = stage.epilogue(cx);
        }
        let mut taken = None;
        let sites = self.program.sites_of(node);
        for (at, site) in sites.iter().enumerate() {
            cx.b.offset = site.offset;
            if let Some(place) = self.program.nodes[node].jump.filter(|_| at + 1 == sites.len()) {
                if let Some(&(seam, _)) = self.program.seams.iter().find(|seam| seam.1 == place) {
                    let [low, high] = stage.cross(cx, seam).map_err(|fault| fault.at(site.offset))?;
                    (Seam::SGPRS..).zip([low, high]).for_each(|(number, half)| cx.set_sgpr(number, half));
                }
                let target = cx.halves(site.inst.src[0], site.inst.source_format(0), site.inst.literal);
                let values = [target[0], target[1], cx.b.u32(site.offset)];
                Var::JUMP.into_iter().zip(values).for_each(|(var, value)| cx.set(var, value));
                self.jumps.push(JumpSite { place, block: cx.b.block(), target });
            }
            let recording = self.recorder.map(|recorder| (recorder, cx.exec()));
            taken = instruction(cx, &site.inst, stage).map_err(|fault| fault.at(site.offset))?;
            if let Some((recorder, exec)) = recording {
                recorder.record(cx, exec);
            }
            if let Some(fault) = cx.fault.take() {
                return Err(fault.at(site.offset));
            }
            if cx.b.value_count() > cx.source.budget as usize {
                return Err(Fault::over_budget(cx.source.budget));
            }
        }
        self.leave(node, taken)
    }

    fn leave(&mut self, node: Block, mut taken: Option<Value>) -> Result<(), Fault> {
        let (cx, data) = (&mut *self.cx, &self.program.nodes[node]);
        match data.choice {
            Choice::Target(offset) => taken = Some(jumps_to(cx, offset, false)),
            Choice::OpenTarget(offset) => taken = Some(jumps_to(cx, offset, true)),
            Choice::Lost => {
                let offset = cx.get(Var::JUMP[2]);
                cx.report_at(ShaderFaultKind::Jump, offset);
            }
            Choice::None | Choice::Branch => {}
        }
        cx.settle_all();
        *cx.ssa.ends.reach(cx.b.block(), Snapshot::INITIAL) = cx.ssa.variables.save();
        // In an irreducible graph, a node might be left with only edges that come after it.
        let known = taken.and_then(Value::as_bool).filter(|_| self.cfg.reducible);
        let to = match (&data.successors[..], known, taken) {
            (&[], ..) => return Ok(()),
            (&[to], ..) | (&[to, _], Some(true), _) | (&[_, to], Some(false), _) => to,
            (to, _, condition) => {
                let [yes, no] = [self.block_for(to[0])?, self.block_for(to[1])?];
                match condition.unwrap_or(Value::TRUE) {
                    fixed if fixed.as_bool().is_some() => {
                        self.cx.b.f.terminate(self.cx.b.block(), Terminator::Branch(fixed, [yes, no]))
                    }
                    condition => self.cx.b.branch(condition, yes, no),
                }
                return Ok(());
            }
        };
        if self.program.nodes[to].predecessors.len() == 1 {
            self.starts[to] = Some(Start { block: cx.b.block(), continues: true, mode: cx.mode });
        } else {
            let block = self.block_for(to)?;
            self.cx.b.jump(block);
        }
        Ok(())
    }

    fn block_for(&mut self, node: Block) -> Result<Block, Fault> {
        let (b, mode) = (&mut self.cx.b, self.cx.mode);
        let start = self.starts[node].get_or_insert_with(|| Start { block: b.f.add_block(), continues: false, mode });
        if start.mode != mode && node != Program::EXIT {
            return Err(Fault::unsupported("paths with different float modes meet after this instruction").at(b.offset));
        }
        Ok(start.block)
    }
}
