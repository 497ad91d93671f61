//! A pixel shader's attributes, weights and quads.

mod colors;
mod inputs;
mod quads;
mod usage;

use rdna_recomp_abi::Fault;
use rdna_recomp_host::{Feature, Host, Quirks};
use rdna_recomp_ir::graphics::{Channel, derivative};
use rdna_recomp_ir::op::WAVE;
use rdna_recomp_ir::{BuiltIn, Cfg, Function, GlobalId, Model, Op, Ty, Value};
use rdna_recomp_state::graphics::VertexLayout;

use super::{Guest, Lowerer, LoweringContext};
use crate::stages::bridge;
pub use colors::Truncation;
pub use inputs::{Inputs, Route};

/// What is decided for the whole function before any of it is lowered.
pub struct Plan {
    inputs: Inputs,
    sees_helpers: bool,
}

impl Plan {
    /// `None` for any stage but the pixel stage.
    pub fn new(f: &Function, cfg: &Cfg, context: LoweringContext<'_>) -> Result<Option<Box<Plan>>, Fault> {
        if f.entry.model != Model::Fragment {
            return Ok(None);
        }
        let inputs = Inputs::new(f, cfg, context.late.upstream, context.host)?;
        Ok(Some(Box::new(Plan { inputs, sees_helpers: usage::sees_helpers(f, cfg) })))
    }

    /// The geometry shader that must run before this pixel shader, if one must.
    pub fn bridge(&self) -> Option<Function> {
        self.inputs.is_bridged.then(|| bridge::build(&self.inputs))
    }
}

/// Whether a pixel shader may need generated stages before it. Packing a wave can only add to what it needs.
pub fn may_need_bridge(f: &Function, cfg: &Cfg, layout: VertexLayout, host: &Host) -> bool {
    let crosses_lanes = || f.values().any(|value| f.op(value).is(WAVE));
    !host.has(Feature::Barycentrics)
        && (crosses_lanes() || Inputs::new(f, cfg, layout, host).map_or(true, |inputs| inputs.is_bridged))
}

#[inline]
pub fn lower(cx: &mut Lowerer<'_>, Guest { op, args, imm, .. }: Guest<'_>) -> Option<Value> {
    match op {
        Op::StorePort => return colors::store(cx, GlobalId(imm), args[0]),
        // Vulkan lets a coarse derivative be a fine one. The guest's is that of the quad's first pixel.
        Op::Derivative if imm & derivative::COARSE != 0 && cx.context.host.has_quirk(Quirks::REFINES_DERIVATIVES) => {
            let fine = cx.b.inst(op, Ty::B32, args, imm & !derivative::COARSE);
            return Some(quads::permute(&mut cx.b, cx.context.host, fine, 0));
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
