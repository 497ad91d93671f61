//! Finds how much of its wave a shader can observe, and maps its waves on to the host's invocations.
//!
//! `docs/waves.md` explains the three forms and the proof.

mod absent;
mod coherence;
mod convergence;
mod demanded_lanes;
mod exchange;
mod facts;
mod helpers;
mod literal;
mod merges;
mod order;
mod pack;
mod proof;
mod routes;
mod scans;
mod scopes;
mod specialize;
mod taint;
mod uniform;
mod unify_barriers;
mod uses;
mod waterfall;
mod workgroup_vote;

use rdna_recomp_abi::{CompileOptions, Fault, WaveForm};
use rdna_recomp_host::{Feature, Host, Quirks};
use rdna_recomp_ir::op::{QUAD, WAVE};
use rdna_recomp_ir::{Block, Cfg, Entry, Function, Model, Op, Packing, Terminator, Ty, Value};
use rdna_recomp_runtime::resources::Key;

use std::borrow::Cow;

use absent::Absent;
pub(crate) use absent::false_in_helpers;
use order::Syncs;
use scopes::{Round, Scope, Scopes, prove, vote_of};

const QUAD_LANES: u32 = 4;

/// A function in which nothing is left that crosses a wave.
pub struct Mapped<'a> {
    pub function: Cow<'a, Function>,
    pub cfg: Cow<'a, Cfg>,
    pub form: WaveForm,
    pub required_subgroup_size: Option<u32>,
    pub full_subgroups: bool,
}

impl<'a> Mapped<'a> {
    fn per_lane(function: Cow<'a, Function>, cfg: Cow<'a, Cfg>) -> Self {
        Self { function, cfg, form: WaveForm::Lane, required_subgroup_size: None, full_subgroups: false }
    }
}

impl Mapped<'_> {
    pub fn into_owned(self) -> Mapped<'static> {
        let Self { function, cfg, form, required_subgroup_size, full_subgroups } = self;
        let (function, cfg) = (Cow::Owned(function.into_owned()), Cow::Owned(cfg.into_owned()));
        Mapped { function, cfg, form, required_subgroup_size, full_subgroups }
    }
}

/// The clean-ups that the proof needs and that no key, host or option changes.
pub fn prepare(f: &mut Function, cfg: &Cfg) {
    if !f.entry.one_lane {
        expose_votes(f);
        if crosses_lanes(f) {
            crate::simplify::remove_flag_copies(f);
            demanded_lanes::bypass_selects(f, cfg);
        }
    }
}

/// Chooses the form of a prepared and planned function, and rewrites it into that form. The key may be
/// [`Key::before_lowering`], so that must keep whatever these passes read.
pub fn map<'a>(
    f: &'a Function,
    cfg: &'a Cfg,
    key: &Key,
    host: &Host,
    options: &CompileOptions,
) -> Result<Mapped<'a>, Fault> {
    let _span = tracing::info_span!("waves").entered();
    let mut mapped = in_cheapest_form(f, cfg, key, host, options)?;
    coherence::mark(&mut mapped.function, &mapped.cfg, key);
    Ok(mapped)
}

fn in_cheapest_form<'a>(
    f: &'a Function,
    cfg: &'a Cfg,
    key: &Key,
    host: &Host,
    options: &CompileOptions,
) -> Result<Mapped<'a>, Fault> {
    let (mut f, mut cfg) = (Cow::Borrowed(f), Cow::Borrowed(cfg));
    if f.entry.one_lane {
        return Ok(Mapped::per_lane(f, cfg));
    }
    helpers::delegate_writes(&mut f, &cfg);
    // This comes first: a waterfall loop whose rounds meet in memory gets a sync, which keeps the loop.
    if let Some(syncs) = Syncs::find(&f, &cfg, key) {
        syncs.insert(f.to_mut());
    }
    if options.force_form.is_some_and(|form| form != WaveForm::Lane) {
        return over_subgroups(&f, &cfg, None, key, host, options);
    }
    waterfall::remove(&mut f, &mut cfg);

    let all_present = !absent::have_effects(&f, &cfg);
    let invocations = lane_form_invocations(&f.entry, all_present, host);
    if let Some(invocations) = invocations.filter(|_| !crosses_lanes(&f)) {
        if invocations != f.entry.invocations {
            f.to_mut().entry.invocations = invocations;
        }
        return Ok(Mapped::per_lane(f, cfg));
    }
    let (mut lanes, mut lanes_cfg, _) = specialized(&f, &cfg, Scopes::new(&f, all_present), key, host);
    let divergent = convergence::first_divergent(&lanes, &lanes_cfg, key, &[]);
    if let (Some(_), Some(invocations)) = (divergent, invocations)
        && let Some((mut lanes, lanes_cfg)) = with_workgroup_votes(&f, &cfg, all_present, key, host)
    {
        lanes.entry.invocations = invocations;
        return Ok(Mapped::per_lane(Cow::Owned(lanes), Cow::Owned(lanes_cfg)));
    }
    // Unifying the barriers lets lanes arrive in different rounds, so it cannot stand in for a sync.
    let sync = divergent.and_then(|_| lanes.values().find(|&value| lanes.op(value) == Op::WaveSync));
    match (first_crossing(&lanes).or(sync), invocations) {
        (None, Some(invocations)) => {
            lanes.entry.invocations = invocations;
            if divergent.is_some() {
                lanes_cfg = unify_barriers::unify(&mut lanes, options.work_budget)?;
            }
            Ok(Mapped::per_lane(Cow::Owned(lanes), Cow::Owned(lanes_cfg)))
        }
        (crossing, _) if options.force_form.is_some() => {
            let fault = Fault::unsupported("the lane form was forced, but this needs the other lanes of its wave");
            Err(fault.at(crossing.map_or(0, |value| lanes.offset(value))))
        }
        _ => {
            // Subgroups are launched whole, so a proof that left absent lanes out does not hold for them.
            let holds = !all_present || !f.entry.model.has_workgroups() || absent::are_none(&f.entry);
            over_subgroups(&f, &cfg, holds.then_some((lanes, lanes_cfg)), key, host, options)
        }
    }
}

/// The lane form, if votes of the whole workgroup make its barriers convergent. That is much shorter than unifying them.
fn with_workgroup_votes(f: &Function, cfg: &Cfg, all_present: bool, key: &Key, host: &Host) -> Option<(Function, Cfg)> {
    if cfg.loops.is_empty() {
        return None;
    }
    let scopes = Scopes { allows_workgroup: true, ..Scopes::new(f, all_present) };
    let (mut lanes, cfg, scopes) = specialized(f, cfg, scopes, key, host);
    let outcomes = workgroup_vote::take(&mut lanes, &cfg, &scopes);
    let holds =
        first_crossing(&lanes).is_none() && convergence::first_divergent(&lanes, &cfg, key, &outcomes).is_none();
    holds.then_some((lanes, cfg))
}

/// The subgroup or the packed form. `lanes` is the function with the branches that lanes may take alone.
fn over_subgroups(
    f: &Function,
    cfg: &Cfg,
    lanes: Option<(Function, Cfg)>,
    key: &Key,
    host: &Host,
    options: &CompileOptions,
) -> Result<Mapped<'static>, Fault> {
    let _span = tracing::info_span!("pack").entered();
    let packing = choose_packing(&f.entry, host, options.force_form)?;
    let has_workgroups = f.entry.model.has_workgroups();
    let is_one_each =
        if has_workgroups { packing.width == f.entry.wave } else { !Absent::new(f, cfg, packing).are_needed() };
    let must_unify = |f: &Function, cfg: &Cfg| {
        let waits = f.entry.wave_count() > 1 && f.values().any(|value| f.op(value) == Op::Barrier);
        waits
            && (pack::has_idle_waves(&f.entry, packing) || convergence::first_divergent_barrier(f, cfg, key).is_some())
    };
    // Lanes may go their own ways only where each has an invocation to itself. Unifying may merge loops, and lanes
    // that had gone their own ways would then not meet again.
    let lanes = lanes.filter(|(f, cfg)| is_one_each && !must_unify(f, cfg));
    let keeps_together = lanes.is_none();
    let (mut source, source_cfg) =
        lanes.map_or_else(|| (f.clone(), Cow::Borrowed(cfg)), |(f, cfg)| (f, Cow::Owned(cfg)));
    merges::drop_unread(&mut source, &source_cfg);
    let (absent, slots) = match keeps_together {
        true => (Absent::new(&source, cfg, packing), f.entry.wave / packing.width),
        false => (Absent::default(), 1),
    };
    let mut function = pack::pack(&source, &source_cfg, packing, &absent, slots, host, options.work_budget)?;
    crate::simplify::simplify(&mut function);
    let graph = match keeps_together && must_unify(f, cfg) {
        true => unify_barriers::unify(&mut function, options.work_budget)?,
        false => Cfg::new(&function),
    };
    let uses_subgroups = has_workgroups && packing.width > 1;
    let is_controlled = uses_subgroups && host.controls_subgroup_size_in(f.entry.model.host_stage());
    Ok(Mapped {
        function: Cow::Owned(function),
        cfg: Cow::Owned(graph),
        form: if is_one_each { WaveForm::Subgroup } else { WaveForm::Packed },
        required_subgroup_size: is_controlled.then_some(packing.subgroup),
        full_subgroups: uses_subgroups,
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
fn specialized(f: &Function, cfg: &Cfg, mut scopes: Scopes, key: &Key, host: &Host) -> (Function, Cfg, Scopes) {
    if f.entry.model == Model::Fragment && host.has_quirk(Quirks::ENDS_LOOPS_WITHOUT_HELPERS) {
        let last_quad =
            f.values().filter(|&value| f.op(value).is(QUAD)).map(|value| cfg.position(f.block_of(value))).max();
        for (block, id) in cfg.order.iter().filter_map(|&block| Some((block, cfg.loop_of(block)?))) {
            if last_quad >= Some(cfg.loops[id].start) && f.successors(block).iter().any(|&to| !cfg.contains(id, to)) {
                scopes.of[block] = Scope::Wave;
            }
        }
    }
    let (proven, mut copy) = (prove(f, cfg, scopes, key), f.clone());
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
    (copy, graph, proven.scopes)
}

/// Only pixels come in quads without subgroup operations.
#[inline]
fn needs_others(f: &Function, value: Value) -> bool {
    let op = f.op(value);
    op.is(WAVE) || (op.is(QUAD) && f.entry.model != Model::Fragment && matches!(op, Op::QuadAny | Op::QuadPerm))
}

fn crosses_lanes(f: &Function) -> bool {
    f.values().any(|value| needs_others(f, value))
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

/// The lane form's workgroup, if the host has room for it. It keeps the guest's shape where it can.
fn lane_form_invocations(entry: &Entry, all_present: bool, host: &Host) -> Option<[u32; 3]> {
    let whole_waves = entry.wave_count() * entry.wave;
    match () {
        _ if !entry.model.has_workgroups() => all_present.then_some(entry.invocations),
        _ if whole_waves > most_invocations(entry, host) => None,
        _ if !all_present => Some([whole_waves, 1, 1]),
        _ if entry.lanes[2] > host.limits.workgroup_size_z => Some([entry.lane_count(), 1, 1]),
        _ => Some(entry.invocations),
    }
}

fn choose_packing(entry: &Entry, host: &Host, forced: Option<WaveForm>) -> Result<Packing, Fault> {
    // The hardware may launch a wave with one quad or one vertex, and those need no subgroup.
    if !entry.model.has_workgroups() {
        let width = if entry.model == Model::Fragment { QUAD_LANES } else { 1 };
        return Ok(Packing { width, subgroup: width });
    }
    let stage = entry.model.host_stage();
    // A host that cannot be asked for full subgroups may leave gaps in them, and a wave would lose lanes.
    let needed = [Feature::SubgroupVote, Feature::SubgroupBallot, Feature::SubgroupShuffle, Feature::FullSubgroups];
    let has_subgroups = host.has_subgroups_in(stage) && needed.into_iter().all(|feature| host.has(feature));
    let wanted = if forced == Some(WaveForm::Packed) { entry.wave / 2 } else { entry.wave };
    let subgroup = if has_subgroups { host.subgroup_size_for(stage, wanted) } else { 1 };
    let mut width = subgroup.min(wanted);
    let room = most_invocations(entry, host).min(subgroup.saturating_mul(host.limits.workgroup_subgroups));
    while width > 1 && (entry.wave_count() * width).next_multiple_of(subgroup) > room {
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
