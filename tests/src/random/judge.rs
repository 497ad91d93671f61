//! Runs one program on the interpreter and then in every wave form.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::radv;
use anyhow::{Result, anyhow};
use rdna_recomp::{Host, WaveForm};
use rdna_recomp_replay::reference::{self, Schedule};
use rdna_recomp_replay::{Capture, Error, Outputs, Program, RunOptions, Runner};

use super::Sample;

/// A program that the generator did not break needs a tenth of this.
const STEP_BUDGET: u64 = 50_000;

/// Where the recompiler's output is run.
#[derive(Clone, Copy)]
pub enum Judge<'a> {
    /// On a Vulkan device.
    Device(&'a Runner),
    /// On the interpreter, after RADV has compiled it for hosts of 32 and 64 lanes.
    Radv(&'a Runner),
}

pub enum Verdict {
    /// The program has no one right answer: it does not end, reads what was never written, or has a race.
    NoAnswer(&'static str),
    /// The assembler or the interpreter refused it, so the generator or one of those has a fault.
    Broken(String),
    /// Holds the form that the analysis chose.
    Agreed(WaveForm),
    Failed {
        answer: Outputs,
        why: String,
    },
}

impl Judge<'_> {
    pub fn judge(&self, sample: &Sample) -> Verdict {
        let (capture, answer) = match answer(sample) {
            Ok(found) => found,
            Err(verdict) => return verdict,
        };
        let outcome = catch_unwind(AssertUnwindSafe(|| self.run_every_form(&capture, &answer)));
        outcome
            .unwrap_or_else(|_| Err(anyhow!("panic")))
            .unwrap_or_else(|why| Verdict::Failed { answer, why: format!("{why:#}") })
    }

    fn hosts(&self) -> Vec<Host> {
        match self {
            Self::Device(runner) => vec![runner.gpu().host.clone()],
            Self::Radv(runner) => [32, 64].map(|lanes| runner.gpu().host.clone().with_subgroup_size(lanes)).into(),
        }
    }

    fn run_every_form(&self, capture: &Capture, answer: &Outputs) -> Result<Verdict> {
        let wave = capture.registers.wave_size(rdna_recomp::Stage::Cs);
        let mut chosen = WaveForm::Lane;
        for host in self.hosts() {
            let holds_a_wave = host.subgroup_size_for(rdna_recomp::HostStage::Compute, wave) >= wave;
            let mut seen = Vec::new();
            for force_form in [None, Some(if holds_a_wave { WaveForm::Subgroup } else { WaveForm::Packed })] {
                let mut options = RunOptions::default();
                options.compiler.force_form = force_form;
                let program = Program::compile(capture, &host, &options)?;
                let module = program.modules().next().ok_or_else(|| anyhow!("no module"))?;
                if seen.contains(&module.words) {
                    continue;
                }
                seen.push(module.words.clone());
                let form = module.reflection.wave_form;
                chosen = if force_form.is_none() { form } else { chosen };
                let outputs = match self {
                    Self::Device(runner) => runner.execute(capture, &program)?.outputs,
                    Self::Radv(runner) => radv::execute(runner.gpu(), capture, &program, host.subgroup_size)?,
                };
                if let Some(difference) = reference::first_difference(&outputs, answer) {
                    return Err(anyhow!(
                        "the {} form on {} lanes is wrong: {difference}",
                        form.name(),
                        host.subgroup_size
                    ));
                }
            }
        }
        Ok(Verdict::Agreed(chosen))
    }
}

fn answer(sample: &Sample) -> Result<(Capture, Outputs), Verdict> {
    let capture = sample.capture().map_err(|why| Verdict::Broken(format!("it does not assemble: {why:#}")))?;
    let run = |reverse_waves| {
        reference::run_with(&capture, Schedule { step_budget: STEP_BUDGET, reverse_waves }).map_err(|error| match error
        {
            Error::OutOfSteps(_) => Verdict::NoAnswer("it does not end"),
            error => Verdict::Broken(format!("the interpreter refused it: {error}")),
        })
    };
    match run(false)? {
        (_, report) if report.undefined_read.is_some() => Err(Verdict::NoAnswer("it reads what was never written")),
        (outputs, _) if run(true)?.0 != outputs => Err(Verdict::NoAnswer("it has a race")),
        (outputs, _) => Ok((capture, outputs)),
    }
}
