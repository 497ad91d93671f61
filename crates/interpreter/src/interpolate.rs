//! `v_interp_*`: an attribute at a pixel is P0 + I × P10 + J × P20.

use rdna_recomp_decoder::{Inst, Interp, Modifiers, Opcode, Operand, OutputModifier};
use rdna_recomp_state::Stage;

use crate::bits::{bit, field};
use crate::machine::{NO_MEANING, Outcome};
use crate::number::{Arithmetic, F16, F32};
use crate::wave::Wave;

/// One primitive's P10, P20 and P0, by attribute and channel.
pub(crate) type Attributes = [[[u32; 3]; 4]; 32];

impl Wave {
    pub fn interpolate(&mut self, inst: &Inst, modifiers: Modifiers, fields: Interp) -> Outcome {
        let (Stage::Ps, Operand::Vgpr(dst)) = (self.stage, inst.dst) else { return Err(NO_MEANING) };
        let (single, half) = (Arithmetic::new(F32, self.mode), Arithmetic::new(F16, self.mode));
        let selected_half = |dword: u32| half.read(field(dword, 16 * u32::from(fields.high), 16).into());
        let scale = match modifiers.omod {
            OutputModifier::None => 0,
            OutputModifier::Mul2 => 1,
            OutputModifier::Mul4 => 2,
            OutputModifier::Div2 => -1,
        };
        let m0 = self.m0();
        for lane in self.active_lanes() {
            // From its bit 16, M0 marks each quad after the first that starts a new primitive.
            let primitive = self.attributes.get(field(m0, 16, lane / 4).count_ones() as usize);
            let attribute = primitive.and_then(|attributes| attributes.get(usize::from(fields.attribute)));
            let parameters = attribute.map_or([0; 3], |channels| channels[usize::from(fields.channel)]);
            let [p10, p20, p0] = parameters;
            let source = |index: u32| {
                let dword = match inst.src[index as usize] {
                    Operand::Vgpr(number) => self.vgpr(number.into(), lane),
                    operand => self.read(inst, operand, rdna_recomp_decoder::Format::B32) as u32,
                };
                let is_half = index == 1 && inst.opcode == Opcode::VInterpP1lvF16;
                let value = if is_half { selected_half(dword) } else { single.read(dword.into()) };
                let value = if bit(modifiers.abs, index) { value.abs() } else { value };
                if bit(modifiers.neg, index) { -value } else { value }
            };
            let float = |dword: u32| single.read(dword.into());
            let (math, bits) = match inst.opcode {
                Opcode::VInterpP1F32 => (&single, single.fused(float(p10), source(0), float(p0), 0)),
                Opcode::VInterpP2F32 => {
                    (&single, single.fused(float(p20), source(0), float(self.vgpr(dst.into(), lane)), 0))
                }
                Opcode::VInterpP1llF16 => (&single, single.fused(selected_half(p10), source(0), selected_half(p0), 0)),
                Opcode::VInterpP1lvF16 => (&single, single.fused(selected_half(p10), source(0), source(1), 0)),
                Opcode::VInterpP2F16 => (&half, half.fused(selected_half(p20), source(0), source(1), 0)),
                _ => (&single, (*parameters.get(usize::from(fields.parameter)).ok_or(NO_MEANING)?).into()),
            };
            let bits = math.modify(bits, scale, modifiers.clamp) as u32;
            match inst.opcode {
                Opcode::VInterpP2F16 => {
                    let start = if modifiers.op_sel & Modifiers::OP_SEL_DST != 0 { 16 } else { 0 };
                    self.set_vgpr_field(dst.into(), lane, (start, 16), bits);
                }
                _ => self.set_vgpr(dst.into(), lane, bits),
            }
        }
        Ok(())
    }
}
