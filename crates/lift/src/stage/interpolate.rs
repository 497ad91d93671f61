//! `v_interp_*`. The hardware keeps three terms of each attribute, and gives P0 + I * P10 + J * P20 in two steps.

use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::{Fields, Inst, Modifiers, Opcode, Operand};
use rdna_recomp_ir::graphics::{Channel, Slot};
use rdna_recomp_ir::{Builder, Op, Ty, Value};
use rdna_recomp_state::graphics::{Attribute, Primitive, Shading, SpriteChannel};
use rdna_recomp_state::reg;
use rdna_recomp_state::stages::PixelState;

use crate::cx::Cx;
use crate::vector;

/// The number is the vertex that the term comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Term {
    P0,
    P10,
    P20,
}

/// One channel of an attribute, or one half of that.
struct Input {
    channel: Channel,
    shading: Shading,
    /// The value, if the weights do not matter.
    fixed: Option<Value>,
    vertices: u32,
}

pub fn lift(cx: &mut Cx<'_>, inst: &Inst, state: &PixelState) -> Result<(), Fault> {
    use Opcode::*;
    let Fields::Interp(_, interp) = inst.fields else { return Ok(()) };
    let attribute = attribute(state, interp.attribute.into())?;
    let input = |cx: &mut Cx<'_>, half| Input::new(cx, state, attribute, interp.channel.into(), half);
    if inst.opcode == VInterpMovF32 {
        let term = [Term::P10, Term::P20, Term::P0][usize::from(interp.parameter) % 3];
        let value = if attribute.is_packed() {
            let [low, high] = [0, 1].map(|half| {
                let value = input(cx, Some(half)).term(&mut cx.b, term);
                cx.b.convert(value, Ty::B16)
            });
            cx.b.join_halves(low, high)
        } else {
            input(cx, None).term(&mut cx.b, term)
        };
        write(cx, inst, value);
        return Ok(());
    }

    let half = (!matches!(inst.opcode, VInterpP1F32 | VInterpP2F32)).then_some(interp.high.into());
    let (input, exec, weight) = (input(cx, half), cx.exec(), vector::read_source(cx, inst, 0));
    if weight == Value::UNDEF && input.fixed.is_none() {
        let field = reg::SPI_PS_INPUT_ENA;
        return Err(Fault::invalid(format!("the weight is in a VGPR that neither the code nor {field} gives a value")));
    }
    let value = match inst.opcode {
        VInterpP1F32 | VInterpP1llF16 => input.first_step(&mut cx.b, exec, weight),
        VInterpP1lvF16 => {
            let modifiers = Modifiers { op_sel: u8::from(interp.high) << 1, ..inst.modifiers() };
            let start = vector::read_source(cx, &Inst { fields: Fields::Interp(modifiers, interp), ..*inst }, 1);
            let start = cx.b.convert(start, Ty::B32);
            input.add_term(&mut cx.b, Term::P10, weight, start)
        }
        VInterpP2F32 => {
            let partial = if let Operand::Vgpr(number) = inst.dst { cx.vgpr(number) } else { Value::UNDEF };
            input.second_step(&mut cx.b, exec, weight, partial)
        }
        _ => {
            let partial = vector::read_source(cx, inst, 1);
            input.second_step(&mut cx.b, exec, weight, partial)
        }
    };
    write(cx, inst, value);
    Ok(())
}

/// Flat attributes often hold integers, which flushing denormals would change.
fn write(cx: &mut Cx<'_>, inst: &Inst, value: Value) {
    match inst.opcode != Opcode::VInterpP2F16 && inst.modifiers() == Modifiers::default() {
        true => cx.write(inst.dst, value),
        false => vector::write_result(cx, inst, value),
    }
}

fn attribute(state: &PixelState, number: usize) -> Result<Attribute, Fault> {
    let field = reg::SPI_PS_IN_CONTROL::NUM_INTERP;
    let attribute = state.attributes.get(number).copied().filter(|&attribute| attribute != Attribute::ABSENT);
    attribute.ok_or_else(|| Fault::invalid(format!("attribute {number} is read, but {field} gives fewer attributes")))
}

impl Input {
    fn new(cx: &mut Cx<'_>, state: &PixelState, attribute: Attribute, channel: u32, half: Option<u32>) -> Input {
        let (high, is_point) = (half == Some(1), state.primitive == Primitive::Point);
        let default = attribute.default(channel, high).map(SpriteChannel::Constant);
        let replacement = attribute.sprite(state.sprite, channel, high).or(default);
        let mut input = Input {
            channel: Channel { parameter: attribute.parameter(), channel, half, vertex: 0 },
            shading: attribute.shading(),
            fixed: None,
            vertices: state.primitive as u32,
        };
        let b = &mut cx.b;
        input.fixed = match (replacement, input.shading) {
            (Some(SpriteChannel::Constant(one)), _) => Some(b.f32(u8::from(one).into())),
            (Some(SpriteChannel::Coordinate { channel, flipped }), _) => {
                let coordinates = b.load_slot(Slot::PointCoord);
                let (value, one) = (b.extract(coordinates, channel as usize), b.f32(1.0));
                Some(if flipped { b.fsub(one, value) } else { value })
            }
            (None, Shading::Flat) => Some(input.vertex(b, state.provoking_vertex)),
            (None, Shading::Smooth) if is_point => Some(input.vertex(b, 0)),
            _ => None,
        };
        input
    }

    /// The vertices that a point or line lacks repeat its first.
    fn vertex(&self, b: &mut Builder, vertex: u32) -> Value {
        let channel = Channel { half: None, vertex: if vertex < self.vertices { vertex } else { 0 }, ..self.channel };
        let word = b.input(Op::VertexValue, Ty::B32, channel.encode());
        let Some(half) = self.channel.half else { return word };
        let half = b.half(word, half);
        b.convert(half, Ty::B32)
    }

    fn term(&self, b: &mut Builder, term: Term) -> Value {
        if let Some(value) = self.fixed {
            return if term == Term::P0 { value } else { Value::ZERO };
        }
        let own = self.vertex(b, term as u32);
        if term == Term::P0 || self.shading == Shading::PerVertex {
            return own;
        }
        let first = self.vertex(b, 0);
        b.fsub(own, first)
    }

    fn add_term(&self, b: &mut Builder, term: Term, weight: Value, sum: Value) -> Value {
        if self.fixed.is_some() {
            return sum;
        }
        let term = self.term(b, term);
        b.fma(term, weight, sum)
    }

    fn first_step(&self, b: &mut Builder, exec: Value, i: Value) -> Value {
        if self.fixed.is_none() && self.shading == Shading::Smooth {
            return b.inst(Op::Interpolate, Ty::B32, &[exec, i, Value::ZERO], self.channel.encode());
        }
        let start = self.term(b, Term::P0);
        self.add_term(b, Term::P10, i, start)
    }

    /// After its own first step this is one operation, which lowering can often leave to the host.
    fn second_step(&self, b: &mut Builder, exec: Value, j: Value, partial: Value) -> Value {
        let (channel, is_smooth) = (self.channel.encode(), self.fixed.is_none() && self.shading == Shading::Smooth);
        match b.matches(partial, Op::Interpolate) {
            Some([mask, i, Value::ZERO]) if is_smooth && b[partial].imm() == channel => {
                let mask = b.and(mask, exec);
                b.inst(Op::Interpolate, Ty::B32, &[mask, i, j], channel)
            }
            _ => self.add_term(b, Term::P20, j, partial),
        }
    }
}
