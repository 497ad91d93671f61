//! Registers that M0 indexes, as selects among those that the index can reach.

use rdna_recomp_decoder::{Inst, Opcode, Operand, sgpr};
use rdna_recomp_ir::Value;

use super::dpp;
use crate::cx::Cx;

/// A register, and how far beyond it the real one lies.
#[derive(Clone, Copy)]
struct Indexed(Operand, Value);

impl Cx<'_> {
    /// The registers that may be meant, each with the condition that it is.
    fn candidates(&mut self, Indexed(base, index): Indexed) -> Vec<(Operand, Value)> {
        let (first, end, register): (u8, u16, fn(u8) -> Operand) = match base {
            Operand::Vgpr(first) => (first, self.lanes.vgprs.max(u16::from(first) + 1), Operand::Vgpr),
            Operand::Sgpr(first) => (first, sgpr::VCC_LO.max(first + 1).into(), Operand::Sgpr),
            _ => return vec![(base, Value::TRUE)],
        };
        let distances = (0..u32::from(end) - u32::from(first)).map(|distance| (distance, self.b.eq(index, distance)));
        distances
            .filter(|&(_, is_it)| is_it != Value::FALSE)
            .map(|(distance, is_it)| (register(first + distance as u8), is_it))
            .collect()
    }

    /// In every lane. Out of range, the hardware reads register 0.
    fn read_indexed(&mut self, inst: &Inst, indexed: Indexed) -> Value {
        let whole = |cx: &mut Self, operand: Operand| match operand {
            Operand::Vgpr(number) => cx.whole_vgpr(number),
            _ => cx.read(inst, operand, inst.info().dst),
        };
        let mut candidates = self.candidates(indexed);
        let covers_all = u64::from(self.b.may_set(indexed.1)) < candidates.len() as u64;
        let fallback = match (candidates.pop_if(|_| covers_all), indexed.0) {
            (Some((last, _)), _) => last,
            (None, Operand::Vgpr(_)) => Operand::Vgpr(0),
            (None, _) => Operand::Sgpr(0),
        };
        candidates.into_iter().fold(whole(self, fallback), |other, (register, is_it)| {
            let value = whole(self, register);
            self.b.select(is_it, value, other)
        })
    }

    /// Out of range, the hardware writes nothing.
    fn write_indexed(&mut self, inst: &Inst, indexed: Indexed, value: Value) {
        for (register, is_it) in self.candidates(indexed) {
            let old = self.read(inst, register, inst.info().dst);
            let value = self.b.select(is_it, value, old);
            self.write(register, value);
        }
    }
}

pub fn relative(cx: &mut Cx<'_>, inst: &Inst) {
    use Opcode::*;
    let m0 = cx.sgpr(sgpr::M0);
    // The two halves of a 64-bit register are a pair, so its index is even.
    let index = if inst.info().dst.bits() == 64 { cx.b.and(m0, !1) } else { m0 };
    let (from, to) = match inst.opcode {
        SMovrelsB32 | SMovrelsB64 | VMovrelsB32 => (index, Value::ZERO),
        SMovreldB32 | SMovreldB64 | VMovreldB32 => (Value::ZERO, index),
        VMovrelsdB32 => (index, index),
        _ => (cx.b.field(m0, 0, 10), cx.b.field(m0, 16, 10)),
    };
    let (from, to) = (Indexed(inst.src[0], from), Indexed(inst.dst, to));
    let source = cx.read_indexed(inst, from);
    if matches!(inst.dst, Operand::Sgpr(_)) {
        return cx.write_indexed(inst, to, source);
    }
    let old = cx.read_indexed(inst, to);
    dpp::with_routing(cx, inst, source, |cx| {
        let routed = cx.src(inst, 0);
        let moved = crate::vector::moved(cx, inst, routed, old);
        cx.write_indexed(inst, to, moved);
        if inst.opcode == VSwaprelB32 {
            cx.write_indexed(inst, from, old);
        }
    });
}
