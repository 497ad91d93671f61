//! `v_interp_*`. The hardware keeps three terms of each attribute, and gives P0 + I * P10 + J * P20 in two steps.

use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::{Fields, Inst, Modifiers, Opcode, Operand};
use rdna_recomp_ir::graphics::{Channel, Slot};
use rdna_recomp_ir::{Builder, Op, Ty, Value};
use rdna_recomp_state::graphics::{Attribute, PARAMETERS, Primitive, Shading, SpriteChannel, VertexLayout};
use rdna_recomp_state::reg;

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

pub fn lift(cx: &mut Cx<'_>, inst: &Inst, layout: &VertexLayout) -> Result<(), Fault> {
    use Opcode::*;
    let Fields::Interp(_, interp) = inst.fields else { return Ok(()) };
    let attribute = attribute(cx, interp.attribute.into())?;
    let input = |cx: &mut Cx<'_>, half| Input::new(cx, layout, attribute, interp.channel.into(), half);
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

fn attribute(cx: &Cx<'_>, number: u32) -> Result<Attribute, Fault> {
    use reg::SPI_PS_IN_CONTROL::{NUM_INTERP, NUM_PRIM_INTERP};
    let registers = cx.source.registers;
    let count = (registers.field(NUM_INTERP) + registers.field(NUM_PRIM_INTERP)).min(PARAMETERS);
    if number >= count {
        return Err(Fault::invalid(format!("attribute {number} is read, but {NUM_INTERP} gives {count} attributes")));
    }
    Ok(Attribute::new(registers, number))
}

impl Input {
    fn new(cx: &mut Cx<'_>, layout: &VertexLayout, attribute: Attribute, channel: u32, half: Option<u32>) -> Input {
        let (high, is_point) = (half == Some(1), layout.primitive == Primitive::Point);
        let sprite = attribute.sprite(cx.source.registers, channel, high).filter(|_| is_point);
        // The hardware would read another vertex's parameters, and Vulkan would not link.
        let is_missing =
            cx.source.registers.is_set(reg::SPI_VS_OUT_CONFIG) && attribute.parameter() >= layout.parameters;
        let default = attribute.default(channel, high).or(is_missing.then_some(false));
        let replacement = sprite.or(default.map(SpriteChannel::Constant));
        let mut input = Input {
            channel: Channel { parameter: attribute.parameter(), channel, half, vertex: 0 },
            shading: attribute.shading(),
            fixed: None,
            vertices: layout.primitive as u32,
        };
        let b = &mut cx.b;
        input.fixed = match (replacement, input.shading) {
            (Some(SpriteChannel::Constant(one)), _) => Some(b.f32(u8::from(one).into())),
            (Some(SpriteChannel::Coordinate { channel, flipped }), _) => {
                let coordinates = b.load_slot(Slot::PointCoord);
                let (value, one) = (b.extract(coordinates, channel as usize), b.f32(1.0));
                Some(if flipped { b.fsub(one, value) } else { value })
            }
            (None, Shading::Flat) => Some(input.vertex(b, layout.provoking_vertex)),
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
