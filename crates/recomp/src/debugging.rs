//! What the `recomp` tool needs from inside the library. It has no stable API.

pub use rdna_recomp_abi::{Probe, ProbeSubject, Probed};
pub use rdna_recomp_runtime::plan::origins::{Load, LoadOutcome, Origin, Resource};

use crate::{GuestMemory, Resolved, Shader};

/// A stage of the pipeline, as text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dump {
    /// The IR after each step.
    Ir,
    /// The control-flow graph, for Graphviz.
    Cfg,
}

/// Where each descriptor came from. `resolved` is what `shader` has just given.
pub fn origins(shader: &Shader, resolved: &Resolved, memory: &dyn GuestMemory) -> Vec<Origin> {
    shader.analysis.planned(&resolved.key).plan.origins(resolved, memory)
}
