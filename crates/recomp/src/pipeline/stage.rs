//! Which host stage runs a guest shader.

use rdna_recomp_abi::{AnalysisOptions, Fault};
use rdna_recomp_host::{Feature, Host};
use rdna_recomp_ir::{Function, Op};
use rdna_recomp_lift::stage::{Compute, HullStage, Pixel, lift_groups, lift_vertex};
use rdna_recomp_lift::{Lifted, Source, lift};
use rdna_recomp_passes::stages::{Route, hull_shape, needs_vertices_in_memory, place_groups};
use rdna_recomp_runtime::launch::contract::Shape;
use rdna_recomp_state::infer::{Code, infer, sees_its_group};
use rdna_recomp_state::stages::{StageKind, VertexState};
use rdna_recomp_state::{Assumption, Registers, Stage};

use crate::Input;

/// The input's stage and registers, with what it lacks inferred from its code.
pub(super) fn state(input: &Input, budget: u32) -> (Stage, Registers, Vec<Assumption>) {
    let back = input.back.as_deref().unwrap_or_default();
    let code = Code { bytes: &input.code, entry: input.entry, back, target: input.settled_target(), budget };
    let mut registers = input.registers.clone();
    let (stage, assumptions) = infer(&code, input.stage, input.wave_size, &mut registers);
    (stage, registers, assumptions)
}

pub(super) fn lift_stage(
    source: &Source<'_>,
    host: &Host,
    options: &AnalysisOptions,
) -> Result<(Lifted, Option<Route>), Fault> {
    match &source.state.kind {
        StageKind::Compute(state) => {
            let route = state.counts_threads.then(|| Route::of_compute(Shape::Threads(state.lanes)));
            Ok((lift(source, &mut Compute::new(source, *state))?, route))
        }
        StageKind::Pixel(state) => Ok((lift(source, &mut Pixel::new(source, state))?, None)),
        StageKind::Vertex(state) => {
            let mut state = *state;
            state.layout.clipping = state.layout.clipping.on_host(host.has(Feature::DepthClipControl));
            let in_memory = options.vertices_in_memory || needs_vertices_in_memory(&state, host);
            let (lifted, route) = lift_vertices(source, &state, host, in_memory)?;
            Ok((Lifted { clip_space: state.layout.clipping.space(), ..lifted }, route))
        }
        StageKind::Hull(state) => {
            let shape = hull_shape(state, source.wave.lanes(), host);
            Ok((lift(source, &mut HullStage::new(source, state, shape))?, Some(Route::of_compute(Shape::Hull(shape)))))
        }
    }
}

/// A `vs` or `gs` is a host vertex shader if it can be, and otherwise runs in groups.
fn lift_vertices(
    source: &Source<'_>,
    state: &VertexState,
    host: &Host,
    in_memory: bool,
) -> Result<(Lifted, Option<Route>), Fault> {
    let needs_groups = in_memory
        || state.needs_groups
        || (source.state.stage == Stage::Gs && sees_its_group(&source.into(), source.wave));
    if !needs_groups && let Some(lifted) = lift_vertex(source, state)? {
        if !host.has(Feature::VertexStores) && writes_memory(&lifted.function) {
            return lift_vertices(source, state, host, true);
        }
        let route = Route::of_vertices(state, &lifted.function);
        return Ok((lifted, route));
    }
    let (model, groups) = place_groups(state, source.wave.lanes(), host, in_memory)?;
    let (lifted, outputs) = lift_groups(source, state, model, groups)?;
    Ok((lifted, Some(Route::of_groups(state, model, groups, &outputs, host))))
}

fn writes_memory(f: &Function) -> bool {
    f.values().any(|value| matches!(f.op(value), Op::Store | Op::Atomic | Op::ImageWrite))
}
