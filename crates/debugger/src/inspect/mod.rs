//! What a capture is: each stage's state, its descriptors with where they came from, and what its modules need.

mod modules;
mod resources;
mod state;
mod text;

use rdna_recomp::{Compiler, Host, Options, Resolved};
use rdna_recomp_replay::capture::ShaderCode;
use rdna_recomp_replay::{Capture, Result};
use serde::Serialize;

pub use self::modules::{HostModule, Requirement};
pub use self::resources::{Descriptor, Load};
pub use self::state::RegisterValue;
use crate::code::Code;

#[derive(Debug, Clone, Serialize)]
pub struct Inspection {
    pub description: String,
    pub target: &'static str,
    /// The dispatch or draw and its targets, in sentences.
    pub work: Vec<String>,
    /// In the guest pipeline's order.
    pub stages: Vec<StageReport>,
    pub registers: Vec<RegisterValue>,
    /// What is likely to make the result wrong.
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct StageReport {
    pub stage: &'static str,
    /// In sentences.
    pub state: Vec<String>,
    pub user_data: Vec<u32>,
    pub descriptors: Vec<Descriptor>,
    /// The key's stored form in hexadecimal, or `default`.
    pub key: String,
    pub modules: Vec<HostModule>,
    /// Why the recompiler refuses the shader.
    pub error: Option<String>,
}

/// A shader that is refused is part of the report, not an error.
pub fn inspect(capture: &Capture, host: &Host, options: &Options) -> Result<Inspection> {
    let mut stages = Vec::new();
    for shader in in_pipeline_order(capture) {
        let (mut report, resolved) = resolve(capture, shader, host, options)?;
        if report.error.is_none() {
            let subject = modules::Subject { capture, code: Code::new(capture, shader), host, options };
            match subject.describe(&capture.input(shader)?, &resolved.key, &mut report.descriptors) {
                Ok(modules) => report.modules = modules,
                Err(error) => report.error = Some(format!("{error:#}")),
            }
        }
        stages.push(report);
    }
    Ok(Inspection {
        description: capture.description.clone(),
        target: capture.target.name(),
        work: state::work(capture),
        warnings: stages.iter().flat_map(StageReport::warnings).collect(),
        stages,
        registers: state::registers(&capture.registers),
    })
}

/// The warnings about tables and descriptors alone, which need no compile.
pub fn warnings(capture: &Capture, options: &Options) -> Result<Vec<String>> {
    let mut warnings = Vec::new();
    for shader in in_pipeline_order(capture) {
        let (report, _) = resolve(capture, shader, &Host::default(), options)?;
        warnings.extend(resources::warnings(report.stage, &report.descriptors));
    }
    Ok(warnings)
}

pub(crate) fn in_pipeline_order(capture: &Capture) -> impl Iterator<Item = &ShaderCode> {
    use rdna_recomp::Stage::*;
    [Cs, Hs, Vs, Gs, Ps].into_iter().filter_map(|stage| capture.shader(stage))
}

fn resolve(capture: &Capture, code: &ShaderCode, host: &Host, options: &Options) -> Result<(StageReport, Resolved)> {
    let (input, mut resolved) = (capture.input(code)?, Resolved::default());
    let mut report = StageReport {
        stage: code.stage.name(),
        state: state::stage(code, &input.registers),
        user_data: code.user_data.clone(),
        ..StageReport::default()
    };
    match Compiler::new(host.clone(), options.clone()).analyse(&input, capture) {
        Ok(shader) => {
            shader.resolve(&input.stage_data(), capture, &mut resolved);
            let origins = rdna_recomp::debugging::origins(&shader, &resolved, capture);
            report.descriptors = origins.iter().map(|origin| Descriptor::new(capture, origin, &resolved)).collect();
            let bytes = resolved.key.to_bytes().into_iter().map(|byte| format!("{byte:02x}"));
            report.key = if resolved.key.is_default() { "default".into() } else { bytes.collect() };
        }
        Err(error) => report.error = Some(format!("{error:#}")),
    }
    Ok((report, resolved))
}

impl StageReport {
    fn warnings(&self) -> Vec<String> {
        let cause = self.error.as_ref().and_then(|error| error.lines().next());
        let refusal = cause.map(|cause| format!("`{}` is refused: {cause}", self.stage));
        resources::warnings(self.stage, &self.descriptors).into_iter().chain(refusal).collect()
    }
}
