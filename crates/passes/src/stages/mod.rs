//! The shaders that stand in for fixed hardware, and the pipelines that they form with the guest's own.
//!
//! `docs/geometry.md` describes the routes. Every generated shader is made here, of the host's operations only.

pub(crate) mod bridge;
pub(crate) mod draw_outputs;
mod indirect;
mod rectangles;
mod sizes;
mod strips;
mod subdivide;
mod tessellator;

use rdna_recomp_host::{Feature, Host};
use rdna_recomp_ir::graphics::Output;
use rdna_recomp_ir::{Builder, Entry, Function, Model, Value};
use rdna_recomp_runtime::launch::contract::{Groups, HELPER_LANES, Role, Shape};
use rdna_recomp_runtime::launch::{PassKind, Topology, emit};
use rdna_recomp_state::graphics::{Primitive, VertexLayout};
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

    fn list(layout: &VertexLayout, vertex_shader: Function) -> Self {
        let topology = match layout.primitive {
            Primitive::Point => Topology::PointList,
            Primitive::Line => Topology::LineList,
            Primitive::Triangle => Topology::TriangleList,
        };
        Self::raster(Role::DrawOutputs, Some(topology), vec![vertex_shader])
    }
}

/// Whether a `vs` or `gs` must run as compute, because only a shader that sees whole primitives can do what the host
/// cannot.
pub fn needs_vertices_in_memory(state: &VertexState, host: &Host) -> bool {
    (state.layout.rectangles && !host.has(Feature::GeometryShader))
        || (state.layout.distance_counts()[1] != 0 && !host.has(Feature::CullDistance))
        || state.tessellator.is_some_and(|tessellator| !tessellator::can_tessellate(&tessellator, host))
}

impl Route {
    /// For a shader that is one compute pipeline.
    pub fn of_compute(shape: Shape) -> Route {
        let planner = if let Shape::Threads(_) = shape { indirect::plan_threads() } else { indirect::plan_draw() };
        let passes = [(Role::Guest, Vec::new()), (Role::Plan, vec![planner])];
        Route {
            shape,
            rectangles: false,
            passes: passes.map(|(role, functions)| GeneratedPass::compute(role, functions)).into(),
        }
    }

    /// For a pixel shader whose `vertex_shader` draws the groups' outputs.
    pub fn of_pixels(layout: &VertexLayout, vertex_shader: Function) -> Route {
        let own = GeneratedPass { role: Role::Guest, kind: PassKind::Pixel, topology: None, functions: Vec::new() };
        Route {
            shape: Shape::DrawingPixels,
            rectangles: false,
            passes: vec![own, GeneratedPass::list(layout, vertex_shader)],
        }
    }

    /// For a shader that is the host's vertex or evaluation shader. It has no route if it is the first and nothing more.
    pub fn of_vertices(state: &VertexState, guest: &Function) -> Option<Route> {
        let (shape, topology, mut functions) = match &state.tessellator {
            Some(tessellator) => (Shape::Domain, Topology::PatchList, tessellator::feeders(tessellator).into()),
            None if state.layout.rectangles => (Shape::Plain, Topology::TriangleList, Vec::new()),
            None => return None,
        };
        if state.layout.rectangles {
            functions.push(rectangles::expander(guest, &state.layout));
        }
        let passes = vec![GeneratedPass::raster(Role::Guest, Some(topology), functions)];
        Some(Route { shape, rectangles: state.layout.rectangles, passes })
    }

    /// For a program whose groups run in `model`, and whose vertices have these outputs.
    pub fn of_groups(state: &VertexState, model: Model, mut groups: Groups, outputs: &[Output], host: &Host) -> Route {
        let (layout, mut passes) = (&state.layout, Vec::new());
        if model == Model::Mesh {
            passes.push(GeneratedPass::raster(Role::Guest, None, Vec::new()));
        } else {
            groups.vertex_vectors = Some(emit::vectors(outputs).len().max(1) as u32);
            passes.push(GeneratedPass::compute(Role::Guest, Vec::new()));
            passes.push(GeneratedPass::list(layout, draw_outputs::draw_outputs(outputs, layout, host)));
        }
        match &state.tessellator {
            Some(tessellator) => passes.extend(tessellator::capture_passes(tessellator, host)),
            None => passes.extend([
                GeneratedPass::compute(Role::FindStrips, vec![strips::find_strips()]),
                GeneratedPass::compute(Role::Plan, vec![indirect::plan_draw()]),
            ]),
        }
        Route { shape: Shape::Groups(groups), rectangles: state.layout.rectangles, passes }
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
