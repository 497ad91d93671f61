//! The shaders that stand in for fixed hardware, and the pipelines that they form with the guest's own.
//!
//! `docs/geometry.md` describes the routes. Every generated shader is made here, of the host's operations only.

pub(crate) mod bridge;
mod draw_outputs;
mod rectangles;
mod sizes;
mod strips;
mod tessellator;

use rdna_recomp_ir::graphics::Output;
use rdna_recomp_ir::{Builder, Entry, Function, Model, Value};
use rdna_recomp_runtime::launch::contract::{Groups, HELPER_LANES, Role, Shape};
use rdna_recomp_runtime::launch::{PassKind, Topology, emit};
use rdna_recomp_state::graphics::Primitive;
use rdna_recomp_state::stages::VertexState;
pub use sizes::{hull_shape, place_groups};

/// The pipelines that run a shader. The first also has the guest's own module.
#[derive(Debug, Clone)]
pub struct Route {
    pub shape: Shape,
    /// Whether the pass that rasterizes turns triangles into rectangles.
    pub rectangles: bool,
    pub passes: Vec<GeneratedPass>,
}

#[derive(Debug, Clone)]
pub struct GeneratedPass {
    pub role: Role,
    pub kind: PassKind,
    pub topology: Option<Topology>,
    /// They have only the host's operations.
    pub functions: Vec<Function>,
}

impl GeneratedPass {
    fn compute(role: Role, functions: Vec<Function>) -> Self {
        Self { role, kind: PassKind::Compute, topology: None, functions }
    }

    fn raster(role: Role, topology: Option<Topology>, functions: Vec<Function>) -> Self {
        Self { role, kind: PassKind::Raster, topology, functions }
    }
}

impl Route {
    /// For a shader that is one compute pipeline.
    pub fn of_compute(shape: Shape) -> Route {
        Route { shape, rectangles: false, passes: vec![GeneratedPass::compute(Role::Guest, Vec::new())] }
    }

    /// For a shader that is the host's vertex or evaluation shader. It has no route if it is the first and nothing more.
    pub fn of_vertices(state: &VertexState, guest: &Function) -> Option<Route> {
        let (shape, topology, mut functions) = match &state.tessellator {
            Some(tessellator) => (Shape::Domain, Topology::PatchList, tessellator::feeders(tessellator).into()),
            None if state.rectangles => (Shape::Plain, Topology::TriangleList, Vec::new()),
            None => return None,
        };
        if state.rectangles {
            functions.push(rectangles::expander(guest, &state.layout));
        }
        let passes = vec![GeneratedPass::raster(Role::Guest, Some(topology), functions)];
        Some(Route { shape, rectangles: state.rectangles, passes })
    }

    /// For a program whose groups run in `model`, and whose vertices have these outputs.
    pub fn of_groups(state: &VertexState, model: Model, mut groups: Groups, outputs: &[Output]) -> Route {
        let (layout, mut passes) = (&state.layout, Vec::new());
        if model == Model::Mesh {
            passes.push(GeneratedPass::raster(Role::Guest, None, Vec::new()));
        } else {
            groups.vertex_vectors = Some(emit::vectors(outputs).len().max(1) as u32);
            let mut functions = vec![draw_outputs::draw_outputs(outputs, layout.primitive, groups.lanes)];
            if state.rectangles {
                functions.push(rectangles::expander(&functions[0], layout));
            }
            let topology = match layout.primitive {
                Primitive::Point => Topology::PointList,
                Primitive::Line => Topology::LineList,
                Primitive::Triangle => Topology::TriangleList,
            };
            passes.push(GeneratedPass::compute(Role::Guest, Vec::new()));
            passes.push(GeneratedPass::raster(Role::DrawOutputs, Some(topology), functions));
        }
        match &state.tessellator {
            Some(tessellator) => passes.extend(tessellator::capture_passes(tessellator)),
            None => passes.push(GeneratedPass::compute(Role::FindStrips, vec![strips::find_strips()])),
        }
        Route { shape: Shape::Groups(groups), rectangles: state.rectangles, passes }
    }
}

fn when(b: &mut Builder, condition: Value, body: impl FnOnce(&mut Builder)) {
    let open = b.begin_if(condition);
    body(b);
    b.end_if(open);
}

/// Starts a shader of our own.
fn generated(model: Model) -> Builder {
    let lanes = if model == Model::Compute { HELPER_LANES } else { 1 };
    Builder::new(Entry { model, invocations: [lanes, 1, 1], ..Entry::default() }, 128)
}
