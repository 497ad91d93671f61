//! Finds the first instruction at which a device's trace parts from the interpreter's story.
//!
//! An exact instruction whose operands were equal must give equal bits. Interpolation, filtering and what reflection
//! lists as approximate may differ in their last places, and so may all that is computed from such a difference.

use std::collections::{HashSet, VecDeque};

use rdna_recomp::debugging::Probed;
use rdna_recomp_decoder::{Fields, Format};
use rdna_recomp_interpreter::journal::{Fate, Register};

use super::dataflow::{Dataflow, Reach, floats, is_exec, name, reach, show};
use super::findings::Finding;
use super::probe::{Instrumented, Trace, probed};
use crate::words::{list, looks_like_float};

/// How far an inexact float may be off, as a share of its size or of 1. Filter weights may have only 8 bits.
const DRIFT: f64 = 1.0 / 64.0;

pub(super) struct Verdict {
    /// How many values agreed.
    pub compared: u64,
    pub parting: Option<Finding>,
}

/// Takes from `traces` the one that follows the story furthest: a device may run a pixel's primitives in any order.
pub(super) fn best_match(flow: &Dataflow, instrumented: &Instrumented, traces: &mut Vec<Trace>) -> Verdict {
    let verdicts = traces.iter().map(|trace| Walk::new(flow, instrumented, trace).run()).enumerate();
    let progress = |verdict: &Verdict| (verdict.parting.is_none(), verdict.compared);
    match verdicts.max_by_key(|(_, verdict)| progress(verdict)) {
        Some((index, verdict)) => {
            traces.swap_remove(index);
            verdict
        }
        // A device may test depth first.
        None if matches!(flow.story.fate, Some(Fate::Hidden(_))) => Verdict { compared: 0, parting: None },
        None => {
            let text =
                "The device does not run this invocation: they part in an earlier stage, or in rasterising.".into();
            Verdict { compared: 0, parting: Some(Finding { kind: "parting", line: 0, text }) }
        }
    }
}

struct Walk<'a> {
    flow: &'a Dataflow<'a>,
    sites: &'a [(u32, Probed)],
    /// For each site, the device's values that are yet to be compared, each with its place in the trace.
    pending: Vec<VecDeque<(usize, u32)>>,
    /// For each scalar site, the interpreter's last value.
    last: Vec<Option<u32>>,
    approximate: HashSet<u32>,
    /// For each value of the story, the device's, and whether the two may differ.
    device: Vec<Option<u32>>,
    has_drifted: Vec<bool>,
}

impl<'a> Walk<'a> {
    fn new(flow: &'a Dataflow<'a>, instrumented: &'a Instrumented, trace: &Trace) -> Self {
        let sites = &instrumented.sites[..];
        let mut pending = vec![VecDeque::<(usize, u32)>::new(); sites.len()];
        for (place, &(site, value)) in trace.iter().enumerate() {
            // How often a wave repeats a scalar instruction may depend on its other lanes, so only changes count.
            if !matches!(sites[site].1, Probed::Sgpr(_)) || pending[site].back().is_none_or(|last| last.1 != value) {
                pending[site].push_back((place, value));
            }
        }
        let shaders = instrumented.program.shaders.iter().filter(|shader| shader.stage == flow.story.stage);
        let listed = shaders.flat_map(|shader| &shader.compiled.modules).flat_map(|it| &it.reflection.approximations);
        let is_pixel = flow.story.stage == rdna_recomp::Stage::Ps;
        let interpolated = |value: &super::dataflow::Value| {
            is_pixel && value.step.is_none() && matches!(value.register, Register::Vgpr(_))
        };
        Self {
            flow,
            sites,
            pending,
            last: vec![None; sites.len()],
            approximate: listed.map(|approximation| approximation.offset).collect(),
            device: vec![None; flow.values.len()],
            has_drifted: flow.values.iter().map(interpolated).collect(),
        }
    }

    fn run(mut self) -> Verdict {
        let (flow, mut compared) = (self.flow, 0);
        for line in 0..flow.story.steps.len() {
            if let Err(text) = self.step(line, &mut compared) {
                return Verdict { compared, parting: text.map(|text| Finding { kind: "parting", line, text }) };
            }
        }
        let vector_sites = self.pending.iter().zip(self.sites).filter(|(_, site)| !matches!(site.1, Probed::Sgpr(_)));
        let extra = vector_sites.filter_map(|(values, site)| Some((values.front()?.0, site.0))).min();
        let parting = extra.filter(|_| !flow.story.is_cut_short).map(|(_, offset)| {
            let line =
                flow.story.steps.iter().rposition(|step| flow.code.offset(step.address) == Some(offset)).unwrap_or(0);
            let text =
                "The device runs this instruction again, and the interpreter does not: a loop ends later there.".into();
            Finding { kind: "parting", line, text }
        });
        Verdict { compared, parting }
    }

    /// An error ends the walk, and says how the two part, unless the trace has a right to end here.
    fn step(&mut self, line: usize, compared: &mut u64) -> Result<(), Option<String>> {
        let (flow, step) = (self.flow, &self.flow.story.steps[line]);
        let offset = flow.code.offset(step.address);
        let operands_drifted = flow.reads[line].iter().any(|&index| self.has_drifted[index]);
        let converts = matches!(step.inst.fields, Fields::Interp(..) | Fields::Image(_))
            || step.inst.info().access().is_some_and(|access| access.formatted);
        // The story does not say whether another lane's value had drifted.
        let from_other_lane = reach(&step.inst) != Reach::Lane && self.has_drifted.contains(&true);
        let is_inexact = operands_drifted
            || from_other_lane
            || converts
            || offset.is_some_and(|offset| self.approximate.contains(&offset));
        for index in flow.writes[line].clone() {
            self.has_drifted[index] = is_inexact && matches!(flow.values[index].register, Register::Vgpr(_));
        }
        let Some(offset) = offset.filter(|_| step.active[0]) else { return Ok(()) };
        let first = self.sites.partition_point(|site| site.0 < offset);
        for (site, &(_, wanted)) in self.sites.iter().enumerate().skip(first).take_while(|(_, site)| site.0 == offset) {
            let written = flow.writes[line]
                .clone()
                .find_map(|index| probed(flow, index).filter(|it| it.0 == wanted).map(|it| (index, it.1)));
            let is_scalar = matches!(wanted, Probed::Sgpr(_));
            if is_scalar && written.is_none_or(|(_, bits)| self.last[site].replace(bits) == Some(bits)) {
                continue;
            }
            let Some((_, got)) = self.pending[site].pop_front() else {
                // A device may end a pixel as soon as it is killed.
                let has_ended = flow.story.fate == Some(Fate::Killed) && self.pending.iter().all(VecDeque::is_empty);
                return Err((!has_ended).then(|| {
                    "The device does not run this instruction here: it took another way at the last branch.".into()
                }));
            };
            // DPP may leave a lane unwritten.
            let Some((index, want)) = written else { continue };
            let format = if let Probed::MaskBit(_) = wanted { Some(Format::U32) } else { flow.values[index].format };
            if !agree(format, got, want, is_inexact) {
                return Err(Some(self.describe(line, index, wanted, [got, want])));
            }
            *compared += 1;
            (self.device[index], self.has_drifted[index]) = (Some(got), got != want);
        }
        Ok(())
    }

    fn describe(&self, line: usize, index: usize, probed: Probed, bits: [u32; 2]) -> String {
        let (flow, value) = (self.flow, self.flow.values[index]);
        let (what, [got, want]) = match probed {
            Probed::MaskBit(_) => ("the compare".into(), bits.map(|bit| (bit != 0).to_string())),
            _ => (name(value.register, 1), bits.map(|bits| format!("{} ({bits:#010x})", show(value.format, bits)))),
        };
        let reads = flow.reads[line].iter().copied().filter(|&index| !is_exec(flow.values[index].register));
        let drifted = list(reads.filter_map(|index| {
            let (value, device) = (flow.values[index], self.device[index]?);
            let [got, want] = [device, value.bits].map(|bits| show(value.format, bits));
            (self.has_drifted[index]).then(|| format!("{} is {got} against {want}", name(value.register, 1)))
        }));
        let cause = match flow.story.steps[line].inst.fields {
            Fields::Interp(..) => "The attribute differs, so compare the primitive's vertices.".into(),
            _ if drifted.is_empty() => "Every operand that was compared is equal.".into(),
            _ => format!("Its operands differed already, within rounding, and this may only magnify that: {drifted}."),
        };
        format!(
            "The device and the interpreter part here: {what} is {got} on the device and {want} on the interpreter. {cause}"
        )
    }
}

fn agree(format: Option<Format>, got: u32, want: u32, is_inexact: bool) -> bool {
    let guess = (looks_like_float(got) || looks_like_float(want)).then_some(Format::F32);
    let pairs = match format.or(guess.filter(|_| is_inexact)) {
        _ if got == want => return true,
        // Each half of an f64 is recorded alone, and its low half is all last places.
        Some(Format::F64) => return is_inexact,
        Some(format) => floats(format, got).into_iter().zip(floats(format, want)),
        None => return false,
    };
    let is_near = |(a, b): (f64, f64)| {
        let is_close =
            is_inexact && (a == b || (a - b).is_finite() && (a - b).abs() <= DRIFT * a.abs().max(b.abs()).max(1.0));
        is_close || a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan()
    };
    pairs.len() != 0 && pairs.into_iter().all(is_near)
}
