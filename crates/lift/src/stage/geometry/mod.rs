//! The stages before the rasterizer, and the generated shaders that stand in for fixed hardware round them.
//!
//! `docs/geometry.md` describes the routes. A group of the guest is a host workgroup, and its prologue is made of guest
//! operations, so the wave forms apply to it as they do to compute.

mod assembly;
mod buffers;
mod fields;
mod hull;
mod ngg;
mod rectangles;
mod sizes;
mod tessellator;

use rdna_recomp_abi::Fault;
use rdna_recomp_host::Host;
use rdna_recomp_ir::{Arg, Builder, Entry, Function, Model, Op, Ty, Value};
use rdna_recomp_runtime::launch::contract::{HELPER_LANES, Role, Shape};
use rdna_recomp_runtime::launch::{PassKind, Topology};
use rdna_recomp_state::Stage;
use rdna_recomp_state::graphics::VertexLayout;
use rdna_recomp_state::reg::VGT_SHADER_STAGES_EN as STAGES;
pub(super) use tessellator::{DomainPoint, Tessellator};

use super::{lift_vertex, load_user_data};
use crate::cx::Cx;
use crate::{Lifted, Source, lift};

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

/// Lifts a `vs`, `gs` or `hs` shader. It has no route if it is a host vertex shader and nothing more.
pub fn lift_geometry(source: &Source<'_>, host: &Host) -> Result<(Lifted, Option<Route>), Fault> {
    let registers = source.registers;
    if source.stage == Stage::Hs {
        let mut stage = hull::HullStage::new(source, host)?;
        let passes = vec![GeneratedPass::compute(Role::Guest, Vec::new())];
        let route = Route { shape: Shape::Hull(stage.shape), rectangles: false, passes };
        return Ok((lift(source, &mut stage)?, Some(route)));
    }
    let tessellator = Tessellator::given(registers)?;
    let rectangles = rectangles::are_drawn(registers);
    let Some(lifted) = lift_vertex(source, tessellator)? else {
        if registers.flag(STAGES::GS_FAST_LAUNCH) {
            let field = STAGES::GS_FAST_LAUNCH;
            return Err(Fault::unsupported(format!(
                "{field} launches groups without primitives, as for a mesh shader"
            )));
        }
        if registers.flag(STAGES::GS_EN) && !registers.flag(STAGES::PRIMGEN_EN) {
            let field = STAGES::PRIMGEN_EN;
            return Err(Fault::unsupported(format!(
                "{field} is clear, and a legacy geometry shader cannot be translated"
            )));
        }
        return ngg::lift_groups(source, host, tessellator, rectangles).map(|(lifted, route)| (lifted, Some(route)));
    };
    let (shape, topology, mut functions) = match tessellator {
        Some(tessellator) => (Shape::Domain, Topology::PatchList, tessellator.feeders().into()),
        None if rectangles => (Shape::Plain, Topology::TriangleList, Vec::new()),
        None => return Ok((lifted, None)),
    };
    if rectangles {
        functions.push(rectangles::expander(&lifted.function, &VertexLayout::new(registers)?));
    }
    let passes = vec![GeneratedPass::raster(Role::Guest, Some(topology), functions)];
    Ok((lifted, Some(Route { shape, rectangles, passes })))
}

/// Sets the SGPRs of a merged stage. Only s2 to s4 differ between those stages.
pub(super) fn merged_scalars(cx: &mut Cx<'_>, [s2, s3, s4]: [Value; 3]) {
    let b = &mut cx.b;
    let [low, high] = [0, 1].map(|half| b.input(Op::UserDataAddress, Ty::B32, half));
    let scratch = b.input(Op::ScratchOffset, Ty::B32, 0);
    let back = match cx.source.back {
        [] => [Value::UNDEF; 2],
        _ => cx.code.address(b, cx.source.code.len() as u32, 0),
    };
    let scalars = [low, high, s2, s3, s4, scratch, back[0], back[1]];
    (0..).zip(scalars).for_each(|(number, value)| cx.set_sgpr(number, value));
    load_user_data(cx, scalars.len() as u8);
}

/// s3 of a merged stage, for a group with these counts of lanes for its two halves.
fn wave_info(b: &mut Builder, counts: [Value; 2]) -> Value {
    let (size, waves) = (b.entry.wave, b.entry.wave_count());
    let index = if waves == 1 { Value::ZERO } else { b.input(Op::WaveIndex, Ty::B32, 0) };
    let before = b.mul(index, size);
    let [first, second] = counts.map(|count| share(b, count, before, size));
    let waves = b.u32(waves);
    fields_of(b, &[(first, 0), (second, 8), (index, 24), (waves, 28)])
}

/// How many of `total` things fall to one that takes at most `most`, after `before` were taken.
fn share(b: &mut Builder, total: Value, before: Value, most: impl Arg) -> Value {
    let taken = b.umin(before, total);
    let left = b.sub(total, taken);
    b.umin(left, most)
}

/// A dword with each value at its bit.
fn fields_of(b: &mut Builder, fields: &[(Value, u32)]) -> Value {
    fields.iter().fold(Value::ZERO, |word, &(value, shift)| {
        let placed = b.shl(value, shift);
        b.or(word, placed)
    })
}

/// `x * y + z`
fn mul_add(b: &mut Builder, x: Value, y: impl Arg, z: impl Arg) -> Value {
    let product = b.mul(x, y);
    b.add(product, z)
}

/// The quotient and the remainder. A divisor of 0 counts as 1.
fn divide(b: &mut Builder, x: Value, y: impl Arg) -> [Value; 2] {
    let y = y.value(b, Ty::B32);
    let y = b.umax(y, 1);
    let quotient = b.binary(Op::UDiv, x, y);
    let whole = b.mul(quotient, y);
    [quotient, b.sub(x, whole)]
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
