//! The story of one pixel, thread or vertex: each guest instruction, with the values that it read and wrote.

mod dataflow;
mod findings;
mod lines;
mod parting;
mod probe;
mod text;

use rdna_recomp_interpreter::journal::{Fate, Journal, MAX_STEPS, Story, Watch};
use rdna_recomp_replay::capture::Work;
use rdna_recomp_replay::reference::{self, Schedule};
use rdna_recomp_replay::{Capture, Error, Outputs, Result, RunOptions, Runner};
use serde::Serialize;

use self::dataflow::Dataflow;
pub use self::findings::Finding;
pub use self::lines::{Line, Operand};
pub use self::probe::Instrumented;
pub use self::text::Brief;
use crate::code::Code;
use crate::pictures;
use crate::words::{count, list};

#[derive(Debug, Clone, Serialize)]
pub struct Explanation {
    /// Such as `pixel 12,20`.
    pub subject: String,
    pub pixel: Option<[u32; 2]>,
    /// A pixel has one for each primitive that covers it, and a vertex one for each use.
    pub invocations: Vec<Invocation>,
    /// What became of the subject, in sentences.
    pub outcome: Vec<String>,
    /// Whether a device was compared, and parts from the interpreter.
    pub parts: Option<bool>,
    #[serde(skip)]
    watch: Watch,
    #[serde(skip)]
    stories: Vec<Story>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Invocation {
    pub stage: &'static str,
    /// Its lane, its primitive and its fate.
    pub summary: String,
    /// What its registers start with.
    pub inputs: Vec<Operand>,
    pub lines: Vec<Line>,
    pub findings: Vec<Finding>,
}

/// Runs the part of `capture` that `watch` lies in on the interpreter. If that fails, the story tells how far it got.
pub fn explain(capture: &Capture, watch: Watch) -> Result<Explanation> {
    explain_within(capture, watch, Schedule::default())
}

pub fn explain_within(capture: &Capture, watch: Watch, schedule: Schedule) -> Result<Explanation> {
    let subject = subject(capture, watch)?;
    let journal = Journal::new(watch);
    let run = reference::run_observed(capture, schedule, journal.clone());
    let stories = journal.take_stories();
    let invocations = stories.iter().filter_map(|story| Some(Invocation::new(&dataflow(capture, story)?))).collect();
    let pixel = if let Watch::Pixel(at) = watch { Some(at) } else { None };
    let mut outcome = Vec::new();
    match run {
        Err(error) => outcome.push(format!("The interpreter stopped: {error}.")),
        Ok((outputs, report)) => {
            if stories.is_empty() {
                outcome.push(absence(capture, watch, report.unusable_primitives));
            }
            outcome.extend(
                pixel.map(|at| values(capture, &outputs, at, "the interpreter")).transpose()?.unwrap_or_default(),
            );
        }
    }
    outcome.extend(pixel.map(|at| emulators_values(capture, at)).transpose()?.unwrap_or_default());
    Ok(Explanation { subject, pixel, invocations, outcome, parts: None, watch, stories })
}

fn dataflow<'a>(capture: &'a Capture, story: &'a Story) -> Option<Dataflow<'a>> {
    Some(Dataflow::new(capture, Code::of_stage(capture, story.stage)?, story))
}

fn subject(capture: &Capture, watch: Watch) -> Result<String> {
    let invalid = |message: String| Err(Error::Invalid(message));
    match (watch, &capture.work) {
        (Watch::Pixel([x, y]), Work::Draw(draw)) if x >= draw.width || y >= draw.height => {
            invalid(format!("pixel {x},{y} lies outside the targets, which are {}x{}", draw.width, draw.height))
        }
        (Watch::Pixel([x, y]), Work::Draw(_)) => Ok(format!("pixel {x},{y}")),
        (Watch::Vertex(number), Work::Draw(_)) => Ok(format!("vertex {number}")),
        (Watch::Thread([x, y, z]), Work::Dispatch(_)) => Ok(format!("thread {x},{y},{z}")),
        (Watch::Thread(_), _) => invalid("this is a draw: choose a pixel or a vertex, not a thread".into()),
        _ => invalid("this is a dispatch: choose a thread".into()),
    }
}

/// Why there is no invocation.
fn absence(capture: &Capture, watch: Watch, unusable_primitives: u64) -> String {
    match watch {
        Watch::Thread(_) => "The dispatch has no such thread.".into(),
        Watch::Vertex(_) => "The draw does not use this vertex.".into(),
        _ if capture.shader(rdna_recomp::Stage::Ps).is_none() => "The draw has no pixel shader.".into(),
        _ if unusable_primitives == 0 => {
            "No primitive covers this pixel. To see where one went, explain a vertex.".into()
        }
        _ => format!(
            "No primitive covers this pixel. The rasteriser dropped {} with a position that is NaN, infinite or all \
             zeros: explain a vertex to see why.",
            count(unusable_primitives, "primitive")
        ),
    }
}

fn values(capture: &Capture, outputs: &Outputs, at: [u32; 2], maker: &str) -> Result<Vec<String>> {
    let targets = capture.draw().map(pictures::targets).transpose()?.unwrap_or_default();
    let value = |target: &pictures::Target| {
        Some(format!("`{}` ends as {} on {maker}.", target.name, target.describe(outputs.get(target.name)?, at)?))
    };
    Ok(targets.iter().filter_map(value).collect())
}

fn emulators_values(capture: &Capture, at: [u32; 2]) -> Result<Vec<String>> {
    let pictures = capture.draw().into_iter().flat_map(|draw| draw.pictures());
    let data = pictures.filter_map(|(name, _, pictures)| Some((name.to_owned(), pictures.after.clone()?))).collect();
    values(capture, &Outputs { data, ..Outputs::default() }, at, "the emulator")
}

impl Invocation {
    fn new(flow: &Dataflow) -> Self {
        let story = flow.story;
        let mut parts = Vec::new();
        parts.extend((story.wave_size != 0).then(|| format!("lane {} of {}", story.lane, story.wave_size)));
        parts.extend(
            (!story.vertices.is_empty()).then(|| format!("the primitive of vertices {}", list(&story.vertices))),
        );
        parts.extend(story.fate.map(|fate| match fate {
            Fate::Written => "written".into(),
            Fate::Killed => "killed".into(),
            Fate::Masked => "its exported sample mask leaves no sample".into(),
            Fate::Hidden(depth) => format!("fails the depth test with a depth of {depth:?}"),
        }));
        parts.extend(story.is_cut_short.then(|| format!("cut short after {MAX_STEPS} instructions in all")));
        Self {
            stage: story.stage.name(),
            summary: parts.join("; "),
            inputs: lines::inputs(flow),
            lines: (0..story.steps.len()).map(|step| Line::new(flow, step)).collect(),
            findings: findings::find(flow),
        }
    }
}

impl Explanation {
    /// Runs the subject on a device too, and adds the first instruction at which that parts from the interpreter.
    pub fn compare(&mut self, capture: &Capture, runner: &Runner, options: &RunOptions) -> Result<()> {
        let plain = runner.run(capture, options)?.outputs;
        let instrumented = self.instrument(capture, runner, options)?;
        let outputs = self.compare_with(capture, runner, &instrumented)?;
        if let Some(at) = self.pixel {
            self.outcome.extend(values(capture, &plain, at, "the device")?);
        }
        if plain.data.iter().any(|(name, bytes)| outputs.get(name) != Some(bytes)) {
            let caution = "Instrumenting the shader changed the device's results: a race, rounding or an optimisation plays a part.";
            self.outcome.push(caution.into());
        }
        Ok(())
    }

    /// Compiles the capture so that the subject's invocations record the values that they write.
    pub fn instrument(&self, capture: &Capture, runner: &Runner, options: &RunOptions) -> Result<Instrumented> {
        let flows: Vec<_> = self.stories.iter().filter_map(|story| dataflow(capture, story)).collect();
        Instrumented::new(capture, self.watch, &flows, runner, options)
    }

    /// Runs what [`Self::instrument`] made, and returns its outputs.
    pub fn compare_with(&mut self, capture: &Capture, runner: &Runner, instrumented: &Instrumented) -> Result<Outputs> {
        let (outputs, mut traces) = instrumented.run(runner)?;
        let (mut compared, mut parts) = (0, false);
        let flows = self.stories.iter().filter_map(|story| dataflow(capture, story));
        for (flow, invocation) in flows.zip(&mut self.invocations).filter(|(flow, _)| !flow.story.steps.is_empty()) {
            let verdict = parting::best_match(&flow, instrumented, &mut traces);
            (compared, parts) = (compared + verdict.compared, parts || verdict.parting.is_some());
            invocation.findings.extend(verdict.parting);
        }
        if self.invocations.is_empty() && !traces.is_empty() {
            parts = true;
            self.outcome.push(format!(
                "The device runs {} for it, and the interpreter none.",
                count(traces.len() as u64, "invocation")
            ));
        }
        if !parts && !self.invocations.is_empty() {
            let (device, values) = (runner.gpu().name(), count(compared, "value"));
            self.outcome.push(format!("{device} agrees with the interpreter on all {values} that were compared."));
        }
        self.parts = Some(parts);
        Ok(outputs)
    }
}
