//! A pixel shader's attributes, weights and quads.

mod colors;
mod inputs;
mod quads;
mod stale;
mod usage;

use rdna_recomp_abi::Fault;
use rdna_recomp_host::{Feature, Host, Quirks};
use rdna_recomp_ir::graphics::{Channel, Mode, Port, Slot, derivative};
use rdna_recomp_ir::memory::{Access, arg};
use rdna_recomp_ir::op::WAVE;
use rdna_recomp_ir::{BuiltIn, Cfg, Entry, Function, Global, GlobalId, Model, Op, Ty, Value};
use rdna_recomp_state::graphics::VertexLayout;

use super::{Guest, Lowerer};
use crate::resources::MemoryEffects;
use crate::stages::{bridge, draw_outputs};
pub use colors::Truncation;
use inputs::Bridge;
pub use inputs::{Inputs, Route};
use stale::Logic;

/// What is decided for the whole function before any of it is lowered.
pub struct PixelPlan {
    inputs: Inputs,
    sees_helpers: bool,
    discards: bool,
    per_sample: bool,
}

impl PixelPlan {
    /// `None` for any stage but the pixel stage.
    pub fn new(f: &Function, cfg: &Cfg, layout: VertexLayout, host: &Host) -> Result<Option<Box<PixelPlan>>, Fault> {
        if f.entry.model != Model::Fragment {
            return Ok(None);
        }
        let sees_helpers = usage::sees_helpers(f, cfg);
        let logic = Logic::new(f, cfg, sees_helpers);
        let discards = f.values().any(|value| f.op(value) == Op::Discard && logic.may_hold(f.args(value)[0]));
        let inputs = Inputs::new(f, cfg, &logic, layout, host)?;
        let loads = |slot| f.values().any(|value| f.loads_slot(value, slot));
        let per_sample = f.entry.modes.contains(&Mode::PerSample)
            || (f.entry.modes.contains(&Mode::PerSampleIfRead) && (inputs.reads_samples() || loads(Slot::SampleId)));
        if per_sample && loads(Slot::SampleMask) && logic.reads_other_samples() {
            return Err(Fault::unsupported(
                "SPI_PS_INPUT_ENA.SAMPLE_COVERAGE_ENA asks for the whole pixel's coverage while each sample is shaded, \
                 and Vulkan gives only that sample's",
            ));
        }
        Ok(Some(Box::new(PixelPlan { inputs, sees_helpers, discards, per_sample })))
    }

    /// The geometry or vertex shader that must run before this pixel shader, if one must.
    pub fn bridge(&self, host: &Host) -> Option<Function> {
        self.inputs.bridge.map(|stage| match stage {
            Bridge::Geometry => bridge::geometry_shader(&self.inputs),
            Bridge::Vertex => draw_outputs::draw_for(&self.inputs, host),
        })
    }

    pub fn settle_sampling(&self, entry: &mut Entry) {
        entry.modes.retain(|mode| !matches!(mode, Mode::PerSample | Mode::PerSampleIfRead));
        entry.modes.extend(self.per_sample.then_some(Mode::PerSample));
    }
}

/// Whether a pixel shader may need generated stages before it. Packing a wave can only add to what it needs.
pub fn may_need_bridge(f: &Function, cfg: &Cfg, layout: VertexLayout, host: &Host) -> bool {
    let crosses_lanes = || f.values().any(|value| f.op(value).is(WAVE));
    let has_bridge = |plan: Option<Box<PixelPlan>>| plan.is_some_and(|plan| plan.inputs.bridge.is_some());
    !host.has(Feature::Barycentrics)
        && (crosses_lanes() || PixelPlan::new(f, cfg, layout, host).map_or(true, has_bridge))
}

/// Whether a pixel shader writes nothing of the guest's, but may write our records of faults and misses.
pub fn only_records(f: &Function, effects: &MemoryEffects) -> bool {
    let is_planned = |descriptor: Value| matches!(f.op(descriptor), Op::Const | Op::ImageSlot | Op::SamplerSlot);
    let may_record = |value: Value| match (f.op(value), f.args(value)) {
        (Op::Load | Op::ScalarLoad, args) => {
            Access::from_imm(f[value].imm()).space.is_guest_memory() && !is_planned(args[arg::BASE])
        }
        (Op::ImageRead | Op::ImageQuad, &[_, image, _, sampler, ..]) => !is_planned(image) || !is_planned(sampler),
        (op, _) => op == Op::Fault,
    };
    !effects.has_writes && f.values().any(may_record)
}

/// A host runs a shader that writes memory even for hidden pixels, unless it is told to test first. That is safe
/// where the shader decides nothing that the tests read.
pub fn test_early(f: &mut Function) {
    let outputs = f.interface().pixel;
    if !(outputs.early_tests || outputs.discards || outputs.depth || outputs.stencil || outputs.sample_mask) {
        f.entry.modes.push(Mode::EarlyTests);
    }
}

#[inline]
pub fn lower(cx: &mut Lowerer<'_>, Guest { op, args, imm, .. }: Guest<'_>) -> Option<Value> {
    match op {
        Op::Discard if cx.graphics.as_ref().is_some_and(|plan| !plan.discards) => return Some(Value::UNDEF),
        Op::PerSample => return Some(Value::from_bool(cx.graphics.as_ref()?.per_sample)),
        Op::Rescale => return Some(rescale(cx, args[0], if imm == 0 { Op::FMul } else { Op::FDiv })),
        Op::LoadPort if cx.context.host.has_quirk(Quirks::KEEPS_W_AT_CENTER) => return position_at_sample(cx, imm),
        Op::StorePort => return colors::store(cx, GlobalId(imm), args[0]),
        // Vulkan lets a coarse derivative be a fine one. The guest's is that of the quad's first pixel.
        Op::Derivative => {
            let is_moved = imm & derivative::COARSE != 0 && cx.context.host.has_quirk(Quirks::REFINES_DERIVATIVES);
            let own = cx.b.inst(op, Ty::B32, args, if is_moved { imm & !derivative::COARSE } else { imm });
            let step = if is_moved { quads::permute(&mut cx.b, cx.context.host, own, 0) } else { own };
            return Some(rescale(cx, step, Op::FMul));
        }
        _ => {}
    }
    if !matches!(op, Op::Helper | Op::Barycentric | Op::VertexValue | Op::Interpolate | Op::QuadAny | Op::QuadPerm) {
        return None;
    }
    // Lowering needs both the plan and `cx`, and nothing that it builds comes back here.
    let plan = cx.graphics.take()?;
    let value = match op {
        Op::Helper if plan.sees_helpers => cx.b.built_in(BuiltIn::HelperInvocation),
        Op::Helper => Value::FALSE,
        Op::Barycentric => plan.inputs.weight(&mut cx.b, imm),
        Op::VertexValue => plan.inputs.vertex_value(&mut cx.b, Channel::decode(imm)),
        Op::Interpolate => plan.inputs.interpolate(cx, Channel::decode(imm), [args[1], args[2]]),
        Op::QuadAny => quads::any(&mut cx.b, args[0]),
        _ => quads::permute(&mut cx.b, cx.context.host, args[0], imm),
    };
    cx.graphics = Some(plan);
    Some(value)
}

/// `FragCoord`, if `port` is that and each sample is shaded, with its w moved from the pixel's centre.
fn position_at_sample(cx: &mut Lowerer<'_>, port: u32) -> Option<Value> {
    let (b, is_per_sample) = (&mut cx.b, cx.graphics.as_ref()?.per_sample);
    if !is_per_sample || b.f.globals[GlobalId(port)] != Global::Port(Port::input(Slot::FragCoord)) {
        return None;
    }
    let all = b.load_slot(Slot::FragCoord);
    let [x, y, z, center] = [0, 1, 2, 3].map(|axis| b.extract(all, axis));
    let w = [(x, 0), (y, derivative::Y)].into_iter().fold(center, |w, (coordinate, along)| {
        let (slope, fraction) = (b.inst(Op::Derivative, Ty::B32, &[center], along), b.unary(Op::FFract, coordinate));
        let offset = b.fsub(fraction, 0.5);
        b.fma(slope, offset, w)
    });
    Some(b.vector(&[x, y, z, w]))
}

/// Multiplies or divides by the scale of the targets.
fn rescale(cx: &mut Lowerer<'_>, value: Value, op: Op) -> Value {
    if !cx.context.key.is_scaled() {
        return value;
    }
    let less_one = cx.memory.parameter(&mut cx.b, cx.context.plan.sampling.first_parameter);
    let scale = cx.b.add(less_one, 1);
    let scale = cx.b.inst(Op::FFromU, Ty::B32, &[scale], 0);
    cx.b.binary(op, value, scale)
}
