//! Runs each form's plan, and finds its level.

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::Result;
use fastrand::Rng;
use rayon::prelude::*;
use rdna_recomp::{ApproximationKind, ErrorKind};
use rdna_recomp_replay::{self as replay, Capture, Program, RunOptions, Runner, reference};
use rdna_recomp_tests::spirv_val;

use crate::form::Form;
use crate::probe::{self, Dice, Plan, Probe};
use crate::report::Level;
use crate::shader::{Conditions, Shader};

/// A driver's time grows faster than a shader's length, and each shader has a fixed cost.
const TRIALS_PER_SHADER: usize = 24;

pub struct Bench {
    pub runner: Runner,
    pub options: RunOptions,
    pub conditions: Conditions,
    pub variations: u32,
    /// A folder that gets each probe that disagrees, as a capture.
    pub kept: Option<std::path::PathBuf>,
}

/// A level, and what there is to say about it.
#[derive(Clone)]
pub struct Finding(pub Level, pub String);

struct Job<'a> {
    index: usize,
    form: &'a Form,
    plan: &'a Plan,
    probe: &'a Probe,
}

impl Bench {
    /// A finding for each form. An error means that the tool itself cannot run.
    pub fn measure(&self, forms: &[Form]) -> Result<Vec<Finding>> {
        let plans: Vec<_> = forms.iter().map(|form| probe::plan(form, &mut self.dice(form))).collect();
        let mut batches: Vec<Vec<Job>> = Vec::new();
        let mut exhibits = Vec::new();
        for (index, (form, plan)) in forms.iter().zip(&plans).enumerate() {
            let probes = match plan {
                Plan::Probes(probes) => &probes[..],
                Plan::NoEffect(probe) | Plan::Uncheckable(probe, _) => std::slice::from_ref(probe),
                Plan::Exhibit(exhibit) => {
                    exhibits.push((index, form, exhibit));
                    continue;
                }
            };
            for probe in probes {
                let job = Job { index, form, plan, probe };
                match batches.iter_mut().find(|batch| job.fits(batch)) {
                    Some(batch) => batch.push(job),
                    None => batches.push(vec![job]),
                }
            }
        }
        let shown = exhibits.par_iter().map(|&(index, form, exhibit)| Ok((index, exhibit.judge(self, form)?)));
        let mut found = shown.collect::<Result<Vec<_>>>()?;
        let judged = batches.par_iter().with_max_len(1).map(|batch| self.judge(batch)).collect::<Result<Vec<_>>>()?;
        found.extend(batches.iter().flatten().map(|job| job.index).zip(judged.into_iter().flatten()));
        // A form has the level of its worst probe.
        found.sort_by_key(|(index, Finding(level, note))| (*index, *level, note.clone()));
        found.dedup_by_key(|(index, _)| *index);
        Ok(found.into_iter().map(|(_, finding)| finding).collect())
    }

    /// A form's trials do not depend on which other forms are measured.
    fn dice(&self, form: &Form) -> Dice {
        let seed =
            form.name().bytes().fold(self.conditions.seed, |seed, byte| Rng::with_seed(seed ^ u64::from(byte)).u64(..));
        Dice { rng: Rng::with_seed(seed), variations: self.variations }
    }

    /// The valid modules of a capture, or why there are none.
    pub fn translate(&self, capture: &Capture) -> Result<Program, Finding> {
        let compiled = catch_unwind(AssertUnwindSafe(|| self.runner.compile(capture, &self.options)));
        let program = match compiled.map_err(|_| Finding(Level::Decoded, "the recompiler panics".into()))? {
            Ok(program) => program,
            Err(replay::Error::Refused { error, .. }) => {
                let is_meant = matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::Invalid);
                return Err(Finding(
                    if is_meant { Level::Unsupported } else { Level::Decoded },
                    error.message().into(),
                ));
            }
            Err(error) => return Err(Finding(Level::Decoded, error.to_string())),
        };
        let validity = program.modules().try_for_each(spirv_val);
        validity.map(|()| program).map_err(|error| Finding(Level::Decoded, format!("{error:#}")))
    }

    /// A fault of a whole shader may be any probe's, so each is then run alone.
    fn judge(&self, batch: &[Job]) -> Result<Vec<Finding>> {
        let probes: Vec<_> = batch.iter().map(|job| (job.form, job.probe)).collect();
        let shader = Shader::build(&probes, &self.conditions)?;
        let findings = match self.run(batch, &shader) {
            Ok(findings) => findings,
            Err(finding) if batch.len() == 1 => vec![finding],
            Err(_) => return Ok(batch.chunks(1).map(|job| self.judge(job)).collect::<Result<Vec<_>>>()?.concat()),
        };
        for (probe, Finding(level, _)) in probes.iter().zip(&findings) {
            if *level < Level::NoEffect && self.kept.is_some() {
                self.keep(probe.0, &Shader::build(&[*probe], &self.conditions)?.capture)?;
            }
        }
        Ok(findings)
    }

    pub fn keep(&self, form: &Form, capture: &Capture) -> Result<()> {
        Ok(self.kept.iter().try_for_each(|folder| capture.save(&folder.join(form.name().replace('/', "."))))?)
    }

    fn run(&self, batch: &[Job], shader: &Shader) -> Result<Vec<Finding>, Finding> {
        let program = self.translate(&shader.capture)?;
        if let Plan::Uncheckable(..) = batch[0].plan {
            let reason = |job: &Job| if let Plan::Uncheckable(_, reason) = job.plan { *reason } else { "" };
            return Ok(batch.iter().map(|job| Finding(Level::Translated, reason(job).into())).collect());
        }
        let failed = |who: &'static str| move |error| Finding(Level::Translated, format!("{who} fails: {error}"));
        let want = reference::run(&shader.capture).map_err(failed("the interpreter"))?;
        let without = reference::run(&shader.without_subjects()).map_err(failed("the interpreter"))?;
        let got = self.runner.execute(&shader.capture, &program).map_err(failed("the device"))?.outputs;
        let mut listed = program.modules().flat_map(|module| &module.reflection.approximations);
        let host_denormals = listed.any(|listed| listed.kind == ApproximationKind::Denormals);
        let findings = batch.iter().enumerate().map(|(index, job)| {
            let shows = shader.difference(index, &without, &want, false).is_some();
            match (shader.difference(index, &got, &want, host_denormals), job.plan) {
                (Some(difference), _) => Finding(Level::Translated, difference),
                (None, Plan::NoEffect(_)) if !shows => Finding(Level::NoEffect, String::new()),
                (None, Plan::NoEffect(_)) => {
                    Finding(Level::Translated, "it is listed as idle, but has an effect".into())
                }
                // Constants may happen to leave it nothing to do.
                _ if !shows && !self.conditions.constants => {
                    Finding(Level::Translated, "its probe gives the same results without it".into())
                }
                _ => Finding(Level::Verified, job.probe.limits()),
            }
        });
        Ok(findings.collect())
    }
}

impl Job<'_> {
    fn fits(&self, batch: &[Self]) -> bool {
        let is_run = |job: &Self| !matches!(job.plan, Plan::Uncheckable(..));
        let trials: usize = batch.iter().map(|job| job.probe.trials.len()).sum();
        !self.probe.setup.alone
            && trials + self.probe.trials.len() <= TRIALS_PER_SHADER
            && is_run(self) == is_run(&batch[0])
            && self.probe.setup == batch[0].probe.setup
    }
}
