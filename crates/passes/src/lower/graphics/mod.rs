//! A pixel shader's attributes, weights and quads.

mod bridge;
mod inputs;
mod quads;
mod usage;

use rdna_recomp_abi::Fault;
use rdna_recomp_ir::graphics::Channel;
use rdna_recomp_ir::{BuiltIn, Cfg, Function, Model, Op, Value};

use super::{Guest, Lowerer, LoweringContext};
use inputs::Inputs;

/// What is decided for the whole function before any of it is lowered.
pub struct Plan {
    inputs: Inputs,
    sees_helpers: bool,
}

impl Plan {
    /// `None` for any stage but the pixel stage.
    pub fn new(f: &Function, cfg: &Cfg, context: LoweringContext<'_>) -> Result<Option<Box<Plan>>, Fault> {
        let Some(layout) = f.entry.upstream.filter(|_| f.entry.model == Model::Fragment) else { return Ok(None) };
        let inputs = Inputs::new(f, cfg, layout, context.host)?;
        Ok(Some(Box::new(Plan { inputs, sees_helpers: usage::sees_helpers(f, cfg) })))
    }

    /// The geometry shader that must run before this pixel shader, if one must.
    pub fn bridge(&self) -> Option<Function> {
        self.inputs.is_bridged.then(|| bridge::build(&self.inputs))
    }
}

#[inline]
pub fn lower(cx: &mut Lowerer<'_>, Guest { op, args, imm, .. }: Guest<'_>) -> Option<Value> {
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
