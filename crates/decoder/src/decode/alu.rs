//! The operands and modifiers of ALU instructions.

use super::{Problem, dwords, fits};
use crate::layout::{dpp, sdwa, sop, vintrp, vop, vop3};
use crate::operand::code;
use crate::{
    Dpp8, Dpp16, DppControl, Encoding, Extension, Fields, Format, Immediate, Info, Inst, Interp, Kind, Modifiers,
    Opcode, Operand, OutputModifier, Sdwa, Select, Unused,
};

#[inline]
pub(super) fn source(code: u32) -> Result<Operand, Problem> {
    match Operand::from_code(code) {
        Operand::None => Err(Problem::ReservedOperand),
        operand => Ok(operand),
    }
}

#[inline]
fn check_sizes(inst: &Inst, info: &Info) -> Result<(), Problem> {
    if info.wide { check_wide(inst, info) } else { Ok(()) }
}

#[inline(never)]
fn check_wide(inst: &Inst, info: &Info) -> Result<(), Problem> {
    fits(inst.dst, dwords(info.dst))?;
    inst.src.iter().zip(info.src).try_for_each(|(&operand, format)| fits(operand, dwords(format)))
}

#[inline]
pub(super) fn scalar(inst: &mut Inst, words: u64) -> Result<(), Problem> {
    let info = inst.info();
    if info.dst != Format::None {
        inst.dst = Operand::Sgpr(sop::DST.byte(words));
    }
    for (i, field) in sop::SRC.into_iter().enumerate().take(info.src_count.into()) {
        inst.src[i] = source(field.get(words))?;
    }
    check_sizes(inst, info)
}

#[inline]
pub(super) fn scalar_immediate(inst: &mut Inst, words: u64) -> Result<(), Problem> {
    let info = inst.info();
    let register = Operand::Sgpr(sop::DST.byte(words));
    let immediate = sop::IMMEDIATE.get(words) as u16;
    inst.set_scalar_immediate(register, immediate);
    check_sizes(inst, info)
}

impl Inst {
    /// Spreads the register and immediate of SOPK or SOPP over the operands.
    #[inline]
    pub(crate) fn set_scalar_immediate(&mut self, register: Operand, immediate: u16) {
        let info = self.info();
        self.fields = Fields::Immediate(immediate);
        if info.dst != Format::None {
            self.dst = register;
        }
        if info.src_count > 0 {
            self.src[0] = if info.literal.is_some() { Operand::Literal } else { register };
        }
        self.literal = match info.immediate {
            Immediate::Signed => i32::from(immediate as i16) as u32,
            Immediate::Unsigned => immediate.into(),
            _ => return,
        };
        self.src[usize::from(info.src_count) - 1] = Operand::Literal;
    }
}

/// The destination that a vector encoding's field names.
#[inline]
pub(super) fn vector_dst(info: &Info, field: u8) -> Result<Operand, Problem> {
    Ok(match info.dst {
        Format::None => Operand::None,
        Format::Mask if info.writes_exec => Operand::EXEC,
        _ if info.dst == Format::Mask || info.scalar_dst => match Operand::from_code(field.into()) {
            register @ (Operand::Sgpr(_) | Operand::Special(_)) => register,
            _ => return Err(Problem::ReservedOperand),
        },
        _ => Operand::Vgpr(field),
    })
}

#[inline]
pub(super) fn vector32(inst: &mut Inst, words: u64) -> Result<(), Problem> {
    let info = inst.info();
    let dst = if info.dst == Format::Mask { crate::sgpr::VCC_LO } else { vop::DST.byte(words) };
    inst.set_named_dst(vector_dst(info, dst)?);
    inst.fields = Fields::Valu(Modifiers::default(), Extension::None);
    if info.src_count > 1 {
        inst.src[1] = Operand::Vgpr(vop::SRC1.byte(words));
    }
    if info.src_count > 2 {
        inst.src[2] = if info.accumulates { inst.dst } else { Operand::VCC };
        inst.sdst = if info.carry_out { Operand::VCC } else { Operand::None };
        match info.literal {
            Some(1) => inst.src = [Operand::None, Operand::Literal, inst.src[1]],
            Some(_) => inst.src[2] = Operand::Literal,
            None => {}
        }
    }
    let code = vop::SRC0.get(words);
    match Operand::from_code(code) {
        Operand::None => return extended(inst, code, words),
        operand if info.src_count > 0 => inst.src[0] = operand,
        _ => {}
    }
    check_sizes(inst, info)
}

/// Reads the word that follows when the first source's `code` stands for SDWA or DPP.
pub(super) fn extended(inst: &mut Inst, code: u32, words: u64) -> Result<(), Problem> {
    let info = inst.info();
    let allowed = match code {
        code::SDWA => info.has_sdwa(),
        code::DPP16 | code::DPP8 | code::DPP8_FETCH_INACTIVE => info.has_dpp(),
        _ => false,
    };
    if !allowed {
        return if info.src_count == 0 { Ok(()) } else { Err(Problem::ReservedOperand) };
    }
    inst.size += 4;
    if info.src_count > 0 {
        inst.src[0] = Operand::Vgpr(vop::MOVED_SRC0.byte(words));
    }
    let (mut modifiers, extension) = match code {
        code::SDWA => sub_dword(inst, words)?,
        code::DPP16 => {
            let dpp16 = Dpp16 {
                control: DppControl::from_code(dpp::CONTROL.get(words)).ok_or(Problem::ReservedDppControl)?,
                row_mask: dpp::ROW_MASK.byte(words),
                bank_mask: dpp::BANK_MASK.byte(words),
                bound_ctrl: dpp::BOUND_CTRL.flag(words),
                fetch_inactive: dpp::FETCH_INACTIVE.flag(words),
            };
            let (abs, neg) = (dpp::ABS.get(words) as u8, dpp::NEG.get(words) as u8);
            (Modifiers { abs, neg, ..Modifiers::default() }, Extension::Dpp16(dpp16))
        }
        _ => {
            let lanes = std::array::from_fn(|n| dpp::lane(n).byte(words));
            (Modifiers::default(), Extension::Dpp8(Dpp8 { lanes, fetch_inactive: code == code::DPP8_FETCH_INACTIVE }))
        }
    };
    modifiers.keep_sources(info);
    inst.fields = Fields::Valu(modifiers, extension);
    Ok(())
}

fn sub_dword(inst: &mut Inst, words: u64) -> Result<(Modifiers, Extension), Problem> {
    fn pick<T: Copy>(all: &[T], index: u32) -> Result<T, Problem> {
        all.get(index as usize).copied().ok_or(Problem::ReservedSelector)
    }

    let info = inst.info();
    let mut parts =
        Sdwa { dst_sel: Select::Dword, dst_unused: Unused::Pad, src_sel: [Select::Dword; 2], sext: [false; 2] };
    let mut modifiers =
        Modifiers { abs: sdwa::ABS.get(words) as u8, neg: sdwa::NEG.get(words) as u8, ..Modifiers::default() };
    for (i, field) in [vop::MOVED_SRC0, vop::SRC1].into_iter().enumerate().take(info.src_count.into()) {
        parts.src_sel[i] = pick(&Select::ALL, sdwa::SEL[i].get(words))?;
        parts.sext[i] = sdwa::SEXT[i].flag(words);
        if sdwa::SCALAR[i].flag(words) {
            inst.src[i] = source(field.get(words))?;
        }
    }
    if inst.src.contains(&Operand::Literal) {
        return Err(Problem::ReservedOperand);
    }
    match info.dst {
        Format::None => {}
        Format::Mask if sdwa::HAS_SDST.flag(words) => inst.dst = vector_dst(info, sdwa::SDST.byte(words))?,
        Format::Mask => {}
        _ => {
            parts.dst_sel = pick(&Select::ALL, sdwa::DST_SEL.get(words))?;
            parts.dst_unused = pick(&Unused::ALL, sdwa::DST_UNUSED.get(words))?;
            modifiers.clamp = sdwa::CLAMP.flag(words);
            modifiers.omod = OutputModifier::ALL[sdwa::OMOD.get(words) as usize];
        }
    }
    Ok((modifiers, Extension::Sdwa(parts)))
}

impl Modifiers {
    /// Clears the sign modifiers of sources that the encoding does not name.
    #[inline]
    fn keep_sources(&mut self, info: &Info) {
        let named = info.src_count - u8::from(info.accumulates || info.src[2] == Format::Mask);
        let mask = (1 << named) - 1;
        self.abs &= mask;
        self.neg &= mask;
        self.neg_hi &= mask;
    }
}

#[inline]
pub(super) fn vector64(inst: &mut Inst, words: u64) -> Result<(), Problem> {
    let info = inst.info();
    inst.set_named_dst(vector_dst(info, vop3::DST.byte(words))?);
    let mut modifiers =
        Modifiers { neg: vop3::NEG.byte(words), clamp: vop3::CLAMP.flag(words), ..Modifiers::default() };
    if inst.encoding == Encoding::Vop3p {
        let signs = if info.src[0] == Format::Mixed { &mut modifiers.abs } else { &mut modifiers.neg_hi };
        *signs = vop3::ABS.byte(words);
        modifiers.op_sel = vop3::PACKED_OP_SEL.byte(words);
        modifiers.op_sel_hi = vop3::OP_SEL_HI.get(words) as u8;
    } else {
        modifiers.omod = OutputModifier::ALL[vop3::OMOD.get(words) as usize];
        if info.carry_out {
            inst.sdst = Operand::Sgpr(vop3::SDST.byte(words));
        } else {
            modifiers.abs = vop3::ABS.byte(words);
            modifiers.op_sel = vop3::OP_SEL.byte(words);
        }
    }
    if matches!(info.kind, Kind::Interpolate) {
        return interpolation64(inst, modifiers, words);
    }
    for (i, field) in vop3::SRC.into_iter().enumerate().take(info.src_count.into()) {
        inst.src[i] = if i == 2 && info.accumulates { inst.dst } else { source(field.get(words))? };
    }
    modifiers.keep_sources(info);
    inst.fields = Fields::Valu(modifiers, Extension::None);
    check_sizes(inst, info)
}

/// The parameter that `v_interp_mov_f32` has in place of a source.
fn parameter(inst: &Inst, field: u32) -> Result<u8, Problem> {
    match field {
        _ if inst.opcode != Opcode::VInterpMovF32 => Ok(0),
        0..=2 => Ok(field as u8),
        _ => Err(Problem::ReservedParameter),
    }
}

pub(super) fn interpolation32(inst: &mut Inst, words: u64) -> Result<(), Problem> {
    inst.dst = Operand::Vgpr(vintrp::DST.byte(words));
    if inst.info().src_count > 0 {
        inst.src[0] = Operand::Vgpr(vintrp::SRC.byte(words));
    }
    let interp = Interp {
        attribute: vintrp::ATTRIBUTE.byte(words),
        channel: vintrp::CHANNEL.byte(words),
        parameter: parameter(inst, vintrp::SRC.get(words))?,
        ..Interp::default()
    };
    inst.fields = Fields::Interp(Modifiers::default(), interp);
    Ok(())
}

/// The attribute takes the first source's place, so the sources and their modifiers move down.
fn interpolation64(inst: &mut Inst, mut modifiers: Modifiers, words: u64) -> Result<(), Problem> {
    let info = inst.info();
    for i in 0..info.src_count.into() {
        inst.src[i] = source(vop3::SRC[i + 1].get(words))?;
    }
    modifiers.abs >>= 1;
    modifiers.neg >>= 1;
    modifiers.op_sel = modifiers.op_sel >> 1 & 0b011 | modifiers.op_sel & Modifiers::OP_SEL_DST;
    modifiers.keep_sources(info);
    let interp = Interp {
        attribute: vop3::ATTRIBUTE.byte(words),
        channel: vop3::CHANNEL.byte(words),
        high: info.encoding == Encoding::Vop3 && vop3::HIGH.flag(words),
        parameter: parameter(inst, vop3::SRC[1].get(words))?,
        ..Interp::default()
    };
    inst.fields = Fields::Interp(modifiers, interp);
    Ok(())
}
