//! Finds how much of its wave a shader can observe, and maps its waves on to the host's invocations.
//!
//! `docs/waves.md` explains the three forms and the proof.

mod absent;
mod exchange;
mod facts;
mod literal;
mod order;
mod overlap;
mod pack;
mod park;
mod proof;
mod routes;
mod scans;
mod scopes;
mod specialize;
mod taint;
mod together;
mod uniform;
mod uses;
mod waterfall;

use rdna_recomp_abi::{Fault, Options, WaveForm};
use rdna_recomp_host::{Feature, Host};
use rdna_recomp_ir::op::{QUAD, WAVE};
use rdna_recomp_ir::{Block, Cfg, Entry, Function, Model, Op, Packing, Terminator, Ty, Value};
use rdna_recomp_runtime::resources::Key;

use absent::Absent;
use scopes::{Round, Scope, Scopes, prove, vote_of};

const QUAD_LANES: u32 = 4;

/// What [`analyse`] has left of a function's waves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Waves {
    /// The function is in the lane form.
    Gone,
    /// The function still says what a whole wave does.
    Whole,
}

pub struct Mapped {
    /// `None` where the analysed function will do.
    pub function: Option<(Function, Cfg)>,
    pub form: WaveForm,
    pub required_subgroup_size: Option<u32>,
    pub full_subgroups: bool,
}

impl Mapped {
    fn new(function: Option<(Function, Cfg)>, form: WaveForm) -> Self {
        Self { function, form, required_subgroup_size: None, full_subgroups: false }
    }
}

/// Takes the lane form where that is right for every key.
pub fn analyse(f: &mut Function, cfg: &mut Cfg, host: &Host, options: &Options) -> Waves {
    let _span = tracing::info_span!("waves").entered();
    if f.entry.one_lane {
        return Waves::Gone;
    }
    expose_votes(f);
    let wants_lanes = options.force_form.is_none_or(|form| form == WaveForm::Lane);
    let crosses_lanes = |f: &Function| f.values().any(|value| needs_others(f, value));
    let crossed = crosses_lanes(f);
    if crossed {
        crate::simplify::remove_flag_copies(f);
    }
    // A waterfall whose rounds meet in memory gets a sync, which keeps it.
    let has_syncs = order::insert_syncs(f, cfg);
    if wants_lanes && crossed {
        waterfall::remove(f, cfg);
    }
    if !wants_lanes || !fits(&f.entry, host) {
        return Waves::Whole;
    }
    let all_present = !absent::have_effects(f, cfg);
    if (crossed || has_syncs) && crosses_lanes(f) {
        let (lanes, graph) = specialized(f, cfg, all_present, None);
        if first_crossing(&lanes).is_some() || together::first_apart(&lanes, &graph, None).is_some() {
            return Waves::Whole;
        }
        (*f, *cfg) = (lanes, graph);
    }
    launch_lanes(&mut f.entry, all_present, host);
    Waves::Gone
}

/// Gives the function in which nothing is left that crosses a wave.
pub fn map(f: &Function, cfg: &Cfg, waves: Waves, key: &Key, host: &Host, options: &Options) -> Result<Mapped, Fault> {
    if waves == Waves::Gone {
        return Ok(Mapped::new(None, WaveForm::Lane));
    }
    let _span = tracing::info_span!("pack").entered();
    let (forced, key) = (options.force_form, Some(key));
    let is_free = forced.is_none_or(|form| form == WaveForm::Lane);
    let all_present = !absent::have_effects(f, cfg);
    let mut lanes = is_free.then(|| specialized(f, cfg, all_present, key));
    if let Some((function, graph)) = &mut lanes {
        let apart = together::first_apart(function, graph, key);
        let syncs = || function.values().find(|&value| function.op(value) == Op::WaveSync);
        match first_crossing(function).or_else(|| apart.and_then(|_| syncs())) {
            None if fits(&f.entry, host) => {
                launch_lanes(&mut function.entry, all_present, host);
                if apart.is_some() {
                    *graph = park::at_barriers(function, options.work_budget)?;
                }
                return Ok(Mapped::new(lanes, WaveForm::Lane));
            }
            _ if forced.is_none() => {}
            crossing => {
                let fault = Fault::unsupported("the lane form was forced, but this needs the other lanes of its wave");
                return Err(fault.at(crossing.map_or(0, |value| function.offset(value))));
            }
        }
    }

    let packing = choose_packing(&f.entry, host, forced)?;
    let has_workgroups = f.entry.model.has_workgroups();
    let absent = Absent::new(f, cfg, packing);
    // Lanes may go their own ways only where each has an invocation to itself.
    let is_one_each = if has_workgroups { packing.width == f.entry.wave } else { !absent.are_needed() };
    let lanes = match lanes.filter(|_| is_one_each) {
        Some(_) if has_workgroups && all_present && !absent::are_none(&f.entry) => {
            Some(specialized(f, cfg, false, key))
        }
        lanes => lanes,
    };
    let must_park = |f: &Function, cfg: &Cfg| {
        let waits = f.entry.wave_count() > 1 && f.values().any(|value| f.op(value) == Op::Barrier);
        waits && (pack::has_idle_waves(&f.entry, packing) || together::first_barrier_apart(f, cfg, key).is_some())
    };
    // Parking may merge loops, and lanes that had gone their own ways would then not meet again.
    let lanes = lanes.filter(|(f, cfg)| !must_park(f, cfg));
    let has_scans = host.has(Feature::SubgroupArithmetic);
    let mut function = match &lanes {
        Some((f, cfg)) => pack::pack(f, cfg, packing, &Absent::default(), 1, has_scans, options.work_budget)?,
        None => pack::pack(f, cfg, packing, &absent, f.entry.wave / packing.width, has_scans, options.work_budget)?,
    };
    crate::simplify::simplify(&mut function);
    let graph = match lanes.is_none() && must_park(f, cfg) {
        true => park::at_barriers(&mut function, options.work_budget)?,
        false => Cfg::new(&function),
    };
    let uses_subgroups = has_workgroups && packing.width > 1;
    let is_controlled = uses_subgroups && host.controls_subgroup_size_in(f.entry.model.host_stage());
    Ok(Mapped {
        required_subgroup_size: is_controlled.then_some(packing.subgroup),
        full_subgroups: uses_subgroups && host.has(Feature::FullSubgroups),
        ..Mapped::new(Some((function, graph)), if is_one_each { WaveForm::Subgroup } else { WaveForm::Packed })
    })
}

/// Makes each branch on a vote test that vote directly, and in its own block: that is where the proof takes it to be.
fn expose_votes(f: &mut Function) {
    for block in f.blocks() {
        while let Terminator::Branch(condition, [yes, no]) = *f.terminator(block)
            && let Some([inverse]) = f.matches(condition, Op::Not)
        {
            f.set_terminator(block, Terminator::Branch(inverse, [no, yes]));
        }
        if let Terminator::Branch(vote, targets) = *f.terminator(block)
            && let Some(bit) = vote_of(f, block).filter(|_| f.block_of(vote) != block)
        {
            let own = f.append(block, Op::Any, Ty::Bool, &[bit], 0);
            f.set_uniform(own, true);
            f.set_terminator(block, Terminator::Branch(own, targets));
        }
    }
}

/// A copy in which each vote has the narrowest scope that can be proven for it.
fn specialized(f: &Function, cfg: &Cfg, all_present: bool, key: Option<&Key>) -> (Function, Cfg) {
    let (proven, mut copy) = (prove(f, cfg, all_present, key), f.clone());
    let graph = specialize::specialize(&mut copy, cfg, &proven);
    // The hardware may launch one quad as a wave, so a pixel's votes never need more.
    if f.entry.model == Model::Fragment {
        let votes: Vec<Value> = copy.values().filter(|&value| copy.op(value) == Op::Any).collect();
        let is_false = if votes.is_empty() { Default::default() } else { absent::false_when_absent(f, cfg) };
        for vote in votes.into_iter().filter(|&vote| is_false[f.args(vote)[0]]) {
            let bit = copy.args(vote)[0];
            copy.replace(vote, Op::QuadAny, &[bit], 0);
        }
    }
    (copy, graph)
}

/// Only pixels come in quads without subgroup operations.
#[inline]
fn needs_others(f: &Function, value: Value) -> bool {
    let op = f.op(value);
    op.is(WAVE) || (op.is(QUAD) && f.entry.model != Model::Fragment && matches!(op, Op::QuadAny | Op::QuadPerm))
}

fn first_crossing(f: &Function) -> Option<Value> {
    f.values().find(|&value| needs_others(f, value) && !matches!(f.op(value), Op::Barrier | Op::WaveSync))
}

/// The last instruction that every invocation of a workgroup must run, once, before anything else.
fn preamble_end(f: &Function) -> Option<Value> {
    f.insts(Block::ENTRY).filter(|&value| matches!(f.op(value), Op::SetOutputs | Op::ReturnIf)).last()
}

fn most_invocations(entry: &Entry, host: &Host) -> u32 {
    if entry.model == Model::Mesh { host.limits.mesh_invocations } else { host.limits.workgroup_invocations }
}

/// Whether a host workgroup has room for an invocation for each lane.
fn fits(entry: &Entry, host: &Host) -> bool {
    !entry.model.has_workgroups() || entry.wave_count() * entry.wave <= most_invocations(entry, host)
}

/// Keeps the guest's shape of workgroup where the host can.
fn launch_lanes(entry: &mut Entry, all_present: bool, host: &Host) {
    if !all_present {
        entry.invocations = [entry.wave_count() * entry.wave, 1, 1];
    } else if entry.lanes[2] > host.limits.workgroup_size_z {
        entry.invocations = [entry.lane_count(), 1, 1];
    }
}

fn choose_packing(entry: &Entry, host: &Host, forced: Option<WaveForm>) -> Result<Packing, Fault> {
    // The hardware may launch a wave with one quad or one vertex, and those need no subgroup.
    if !entry.model.has_workgroups() {
        let width = if entry.model == Model::Fragment { QUAD_LANES } else { 1 };
        return Ok(Packing { width, subgroup: width });
    }
    let stage = entry.model.host_stage();
    let needed = [Feature::SubgroupVote, Feature::SubgroupBallot, Feature::SubgroupShuffle];
    let has_subgroups = host.has_subgroups_in(stage) && needed.into_iter().all(|feature| host.has(feature));
    let wanted = if forced == Some(WaveForm::Packed) { entry.wave / 2 } else { entry.wave };
    let subgroup = if has_subgroups { host.subgroup_size_for(stage, wanted) } else { 1 };
    let mut width = subgroup.min(wanted);
    while width > 1 && (entry.wave_count() * width).next_multiple_of(subgroup) > most_invocations(entry, host) {
        width /= 2;
    }
    if forced == Some(WaveForm::Subgroup) && width < entry.wave {
        return Err(Fault::host_lacks(format!(
            "the subgroup form was forced, but a wave of {} lanes gets only {width} invocations",
            entry.wave
        )));
    }
    Ok(Packing { width, subgroup: if width == 1 { 1 } else { subgroup } })
}
