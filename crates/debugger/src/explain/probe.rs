//! Makes a device record the values that one invocation writes.
//!
//! The recompiler takes a list of guest instructions and registers. After each, the watched lane appends the register's
//! value to a buffer. The list comes from the interpreter's story, and leaves out what a right device may do otherwise.

use std::collections::BTreeMap;
use std::sync::Arc;

use rdna_recomp::Stage;
use rdna_recomp::debugging::{Probe, ProbeSubject, Probed};
use rdna_recomp_decoder::{Fields, Format, MemoryAction, Opcode};
use rdna_recomp_interpreter::journal::{Register, Step, Watch};
use rdna_recomp_replay::capture::Region;
use rdna_recomp_replay::{Capture, Error, Outputs, Program, Result, RunOptions, Runner};

use super::dataflow::{Dataflow, Reach, is_exec, is_vector_alu, reach};
use super::lines::is_scalar;
use crate::inspect::in_pipeline_order;

const REGION: &str = "recomp trace";

/// A capture with room for the records, and its modules with the probe in them.
pub struct Instrumented {
    pub program: Program,
    capture: Capture,
    /// Sorted. A record names its site by its place here.
    pub(super) sites: Vec<(u32, Probed)>,
}

/// What one invocation recorded, as (site, value) in order.
pub(super) type Trace = Vec<(usize, u32)>;

/// What a value depends on, beyond the invocation's own inputs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Dependence {
    None,
    /// A mask, or a value from another lane. Recording it would force the wave form that the module proved it can do
    /// without. What a lane computes from it is that lane's own again, as in a waterfall loop.
    Wave,
    /// How the hardware fills its waves and orders them, or the time. A device differs freely.
    Schedule,
}

fn input_dependence(flow: &Dataflow, register: Register) -> Dependence {
    let stage = flow.story.stage;
    let first_user = if matches!(stage, Stage::Gs | Stage::Hs) { 8 } else { 0 };
    let user = first_user..first_user + flow.capture.registers.user_sgpr_count(stage);
    match (stage, register) {
        (_, Register::Sgpr(number)) if user.contains(&number.into()) => Dependence::None,
        (Stage::Cs, _) | (Stage::Gs | Stage::Hs, Register::Sgpr(0 | 1)) => Dependence::None,
        (Stage::Gs, Register::Vgpr(0..5)) | (Stage::Hs, Register::Vgpr(0 | 1 | 3)) | (_, Register::Sgpr(_)) => {
            Dependence::Schedule
        }
        _ => Dependence::None,
    }
}

/// For each value of a story.
fn dependences(flow: &Dataflow) -> Vec<Dependence> {
    use Opcode::*;
    let mut all: Vec<_> = flow.story.inputs.iter().map(|&(register, _)| input_dependence(flow, register)).collect();
    for (number, Step { inst, events, .. }) in flow.story.steps.iter().enumerate() {
        let info = inst.info();
        let counts = |&&index: &&usize| {
            let register = flow.values[index].register;
            let is_mask =
                flow.role(inst, register, false).map_or(is_exec(register), |role| role.format == Format::Mask);
            is_scalar(inst) || !(is_mask || matches!((inst.fields, register), (Fields::Interp(..), Register::Sgpr(_))))
        };
        let read = flow.reads[number].iter().filter(counts).map(|&index| all[index]).max().unwrap_or(Dependence::None);
        let is_atomic = info.access().is_some_and(|access| matches!(access.action, MemoryAction::Atomic(_)))
            || info.image().is_some_and(|op| matches!(op.action, rdna_recomp_decoder::ImageAction::Atomic(_)));
        let numbers_lanes = matches!(inst.opcode, VMbcntLoU32B32 | VMbcntHiU32B32 | SBcnt1I32B32 | SBcnt1I32B64);
        let reads_nothing =
            events.iter().any(|event| matches!(event, rdna_recomp_interpreter::journal::Event::Read(_, None)));
        let is_free =
            matches!(inst.opcode, SMemtime | SMemrealtime | SGetregB32 | DsAppend | DsConsume | DsOrderedCount);
        // SCC and the first EXEC are not among the values, and may come from a mask.
        let reads_flags = matches!(inst.opcode, SCselectB32 | SCselectB64 | SCmovB32 | SCmovB64 | SAddcU32 | SSubbU32)
            || events
                .iter()
                .any(|event| matches!(*event, rdna_recomp_interpreter::journal::Event::Read(it, _) if is_exec(it)));
        let own = match () {
            _ if is_atomic || is_free || reads_nothing || numbers_lanes && flow.story.stage != Stage::Cs => {
                Dependence::Schedule
            }
            // Which pixels or vertices share a wave is the hardware's choice. A quad is the same everywhere.
            _ if reach(inst) == Reach::Wave && flow.story.stage != Stage::Cs => Dependence::Schedule,
            _ if is_scalar(inst) && reads_flags => Dependence::Wave,
            _ => Dependence::None,
        };
        all.extend(flow.writes[number].clone().map(|index| match (flow.values[index].register, read.max(own)) {
            (Register::Vgpr(_), Dependence::Wave) => Dependence::None,
            (Register::Vgpr(_), dependence) => dependence,
            (_, dependence) if is_scalar(inst) => dependence,
            (_, dependence) => dependence.max(Dependence::Wave),
        }));
    }
    all
}

/// How a value would be recorded, and what the record would hold.
pub(super) fn probed(flow: &Dataflow, index: usize) -> Option<(Probed, u32)> {
    use Opcode::*;
    let value = flow.values[index];
    let inst = &flow.story.steps[value.step?].inst;
    match (value.register, flow.role(inst, value.register, true)) {
        // The first half of an interpolation has no value of its own on a host, and a lane of a spill is not this one's.
        _ if matches!(inst.opcode, VInterpP1F32 | VInterpP1llF16 | VInterpP1lvF16 | VWritelaneB32) => None,
        (Register::Vgpr(number), _) => Some((Probed::Vgpr(number), value.bits)),
        (Register::Sgpr(number), Some(role)) if is_vector_alu(inst) && inst.info().condition().is_some() => {
            Some((Probed::MaskBit(number - role.part), flow.own_bit(role, value.bits)?.into()))
        }
        (Register::Sgpr(number), _) if is_scalar(inst) && !is_exec(value.register) => {
            Some((Probed::Sgpr(number), value.bits))
        }
        _ => None,
    }
}

/// The sites at which every value of every story can be compared, and how many records the stories have there.
fn sites(flows: &[Dataflow]) -> (Vec<(u32, Probed)>, usize) {
    let mut sites = BTreeMap::<_, Option<usize>>::new();
    for flow in flows {
        let dependences = dependences(flow);
        for (number, step) in flow.story.steps.iter().enumerate().filter(|(_, step)| step.active[0]) {
            let Some(offset) = flow.code.offset(step.address) else { continue };
            for (index, (probed, _)) in
                flow.writes[number].clone().filter_map(|index| Some((index, probed(flow, index)?)))
            {
                let is_own = match probed {
                    Probed::MaskBit(_) => flow.reads[number]
                        .iter()
                        .all(|&read| is_exec(flow.values[read].register) || dependences[read] == Dependence::None),
                    _ => dependences[index] == Dependence::None,
                };
                let count = sites.entry((offset, probed)).or_insert(Some(0));
                *count = count.filter(|_| is_own).map(|count| count + 1);
            }
        }
    }
    (sites.iter().filter(|(_, count)| count.is_some()).map(|(&site, _)| site).collect(), sites.values().flatten().sum())
}

fn subject(watch: Watch, stage: Stage, flows: &[Dataflow]) -> ProbeSubject {
    match watch {
        Watch::Pixel(at) => ProbeSubject::Pixel(at),
        Watch::Vertex(number) => {
            let register = match stage {
                Stage::Gs => 5,
                Stage::Hs => 2,
                _ => 0,
            };
            ProbeSubject::StartsWith(vec![(Probed::Vgpr(register), number)])
        }
        // Its place in its group, and its group's number: all that tells threads apart.
        Watch::Thread(_) => {
            let inputs = flows.iter().take(1).flat_map(|flow| {
                use rdna_recomp::reg::COMPUTE_PGM_RSRC2::*;
                let registers = &flow.capture.registers;
                let first = registers.field(USER_SGPR);
                let ids = first
                    ..first + [TGID_X_EN, TGID_Y_EN, TGID_Z_EN].map(|field| registers.field(field)).iter().sum::<u32>();
                flow.story.inputs.iter().filter_map(move |&(register, bits)| match register {
                    Register::Vgpr(number) => Some((Probed::Vgpr(number), bits)),
                    Register::Sgpr(number) if ids.contains(&number.into()) => Some((Probed::Sgpr(number), bits)),
                    _ => None,
                })
            });
            ProbeSubject::StartsWith(inputs.collect())
        }
    }
}

impl Instrumented {
    pub(super) fn new(
        capture: &Capture,
        watch: Watch,
        flows: &[Dataflow],
        runner: &Runner,
        options: &RunOptions,
    ) -> Result<Self> {
        let shader = match watch {
            Watch::Pixel(_) => capture.shader(Stage::Ps),
            Watch::Thread(_) if flows.is_empty() => None,
            _ => in_pipeline_order(capture).next(),
        };
        let shader =
            shader.ok_or_else(|| Error::Invalid("no shader runs for it, so there is nothing to compare".into()))?;
        let (sites, expected) = sites(flows);
        // A device may run further invocations that look the same, and a wrong one may loop for longer.
        let bytes = Probe::RECORD_BYTES * (4 * expected as u32 + (1 << 16));
        let address = capture.free_address(bytes.into());
        let subject = subject(watch, shader.stage, flows);
        let mut options = options.clone();
        options.compiler.probe =
            Some(Arc::new(Probe { code_address: shader.address, subject, sites: sites.clone(), address, bytes }));
        let mut capture = capture.clone();
        capture.memory.push(Region::new(REGION, address, vec![0; bytes as usize]));
        Ok(Self { program: runner.compile(&capture, &options)?, capture, sites })
    }

    /// The outputs, and the trace of each invocation that took itself for the subject.
    pub(super) fn run(&self, runner: &Runner) -> Result<(Outputs, Vec<Trace>)> {
        let outputs = runner.execute(&self.capture, &self.program)?.outputs;
        let dwords: Vec<_> =
            outputs.get(REGION).unwrap_or_default().as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        let Some((&[count, ..], records)) = dwords.as_chunks::<4>().0.split_first() else {
            return Ok((outputs, Vec::new()));
        };
        let mut traces = BTreeMap::<u32, Trace>::new();
        for (place, &[site, value, invocation, _]) in (1..=count).zip(records) {
            match site {
                Probe::START => _ = traces.entry(place).or_default(),
                _ if (site as usize) < self.sites.len() => {
                    traces.entry(invocation).or_default().push((site as usize, value))
                }
                _ => {}
            }
        }
        Ok((outputs, traces.into_values().collect()))
    }
}
