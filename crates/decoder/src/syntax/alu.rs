//! The syntax of ALU instructions.

use super::immediates::ScalarImmediate;
use super::pieces::{Attribute, Choice, List, Ranged};
use super::{Class, Number, Slot, Source, Visitor, names};
use crate::{
    Dpp16, DppControl, Encoding, Extension, Format, Immediate, Info, Inst, Interp, Modifiers, Opcode, Operand,
    OutputModifier, Sdwa, Select, Unused,
};

fn slot(v: &impl Visitor, class: Class, format: Format) -> Slot {
    Slot { class, format, dwords: format.dwords(v.dialect().wave), optional: false }
}

/// Visits `src[index]`, keeping the instruction's one literal in step.
fn source(inst: &mut Inst, index: usize, class: Class, signs: Source, v: &mut impl Visitor) -> Source {
    let mut source = Source { operand: inst.src[index], literal: inst.literal, ..signs };
    // LLVM spells a constant exponent as an f16.
    let format = if inst.opcode == Opcode::VLdexpF16 { Format::F16 } else { inst.info().src[index] };
    v.source(&mut source, slot(v, class, format));
    if source.operand == Operand::Literal {
        let agrees = !inst.src.contains(&Operand::Literal) || inst.literal == source.literal;
        v.require(agrees, "an instruction has room for only one literal");
        inst.literal = source.literal;
    }
    inst.src[index] = source.operand;
    source
}

fn plain_source(inst: &mut Inst, index: usize, class: Class, v: &mut impl Visitor) {
    let source = source(inst, index, class, Source::default(), v);
    v.require(!(source.neg || source.abs || source.sext), "this operand takes no modifier here");
}

pub(super) fn scalar(inst: &mut Inst, v: &mut impl Visitor) {
    let info = inst.info();
    if info.dst != Format::None {
        v.operand(&mut inst.dst, slot(v, Class::Sgpr, info.dst));
    }
    for index in 0..info.src_count.into() {
        plain_source(inst, index, Class::Scalar, v);
    }
}

pub(super) fn scalar_immediate(inst: &mut Inst, immediate: &mut u16, v: &mut impl Visitor) {
    let info = inst.info();
    let mut piece = ScalarImmediate { kind: info.immediate, value: *immediate };
    let (mut register, format) =
        if info.dst == Format::None { (inst.src[0], info.src[0]) } else { (inst.dst, info.dst) };
    let immediate_first = info.immediate == Immediate::HwReg && info.dst == Format::None;
    if immediate_first {
        v.piece(&mut piece);
    }
    if info.literal.is_some() {
        plain_source(inst, 0, Class::Literal, v);
    } else if format != Format::None {
        v.operand(&mut register, slot(v, Class::Sgpr, format));
    }
    let written = match info.immediate {
        Immediate::None => false,
        Immediate::Optional => v.looks_like(0, |_| true, piece.value != 0),
        _ => !immediate_first,
    };
    if written {
        v.piece(&mut piece);
    }
    *immediate = piece.value;
    inst.set_scalar_immediate(register, piece.value);
}

pub(super) fn vector(inst: &mut Inst, modifiers: &mut Modifiers, extension: &mut Extension, v: &mut impl Visitor) {
    let info = inst.info();
    match extension {
        Extension::None if inst.encoding == Encoding::Vop3p => packed_modifiers(info, modifiers, v),
        Extension::None if inst.encoding == Encoding::Vop3 => {
            operand_select(info, modifiers, v);
            result_modifiers(modifiers, v);
        }
        Extension::None => {}
        Extension::Sdwa(sdwa) => sub_dword(info, modifiers, sdwa, v),
        Extension::Dpp16(dpp) => dpp16(dpp, v),
        Extension::Dpp8(dpp) => {
            let present = v.named("dpp8", &mut List { items: &mut dpp.lanes, max: 7 }, true);
            v.require(present, "expected a DPP control, such as quad_perm:[0,1,2,3]");
            switch("fi", &mut dpp.fetch_inactive, v);
        }
    }
    results(inst, *extension, v);
    for index in 0..info.src_count.into() {
        if index == 2 && info.accumulates {
            inst.src[2] = inst.dst;
            continue;
        }
        let class = source_class(inst, *extension, index);
        let has_signs = match extension {
            _ if info.src[index] == Format::Mask => false,
            Extension::Sdwa(_) | Extension::Dpp16(_) => true,
            _ => inst.encoding == Encoding::Vop3 || info.src[index] == Format::Mixed,
        };
        if has_signs {
            let sext = if let Extension::Sdwa(sdwa) = extension { sdwa.sext.get_mut(index) } else { None };
            signed_source(inst, index, class, modifiers, sext, v);
        } else {
            plain_source(inst, index, class, v);
        }
    }
    v.require(
        !info.carry_out || inst.encoding != Encoding::Vop3 || modifiers.abs == 0,
        "this opcode has no abs modifier",
    );
}

fn results(inst: &mut Inst, extension: Extension, v: &mut impl Visitor) {
    let info = inst.info();
    let long = inst.encoding == Encoding::Vop3;
    let class = match info.dst {
        Format::None => return,
        Format::Mask if info.writes_exec => return inst.dst = Operand::EXEC,
        Format::Mask if long || matches!(extension, Extension::Sdwa(_)) => Class::ScalarResult,
        Format::Mask => Class::Vcc,
        _ if info.scalar_dst => Class::ScalarResult,
        _ => Class::Vgpr,
    };
    let mut dst = inst.named_dst();
    v.operand(&mut dst, slot(v, class, info.dst));
    inst.set_named_dst(dst);
    if info.carry_out {
        v.operand(&mut inst.sdst, slot(v, if long { Class::Sgpr } else { Class::Vcc }, Format::Mask));
    }
}

fn source_class(inst: &Inst, extension: Extension, index: usize) -> Class {
    let info = inst.info();
    let long = inst.encoding.header().bytes == 8;
    match extension {
        _ if info.src[index] == Format::Mask && long => Class::InlineScalar,
        _ if info.src[index] == Format::Mask => Class::Vcc,
        _ if info.literal == Some(index as u8) => Class::Literal,
        _ if matches!(inst.opcode, Opcode::VSwapB32 | Opcode::VSwaprelB32) => Class::Vgpr,
        Extension::Sdwa(_) => Class::NoLiteral,
        Extension::None if long || index == 0 => Class::Any,
        _ => Class::Vgpr,
    }
}

/// A source with its sign modifiers. Outside SDWA, which has a bit for `sext`, LLVM writes the
/// `neg` bit of an integer that way.
fn signed_source(
    inst: &mut Inst,
    index: usize,
    class: Class,
    modifiers: &mut Modifiers,
    sext: Option<&mut bool>,
    v: &mut impl Visitor,
) {
    let (neg, abs) = (modifiers.neg >> index & 1 != 0, modifiers.abs >> index & 1 != 0);
    let is_integer = !inst.info().src[index].is_float() && inst.opcode != Opcode::VCndmaskB32;
    let signs = match &sext {
        Some(sext) => Source { neg, abs, sext: **sext, ..Source::default() },
        None => Source { neg: neg && !is_integer, abs, sext: neg && is_integer, ..Source::default() },
    };
    let mut source = source(inst, index, class, signs, v);
    match sext {
        Some(sext) => *sext = source.sext,
        None => {
            v.require(is_integer || !source.sext, "sext is for integer operands");
            source.neg |= source.sext;
        }
    }
    modifiers.neg |= u8::from(source.neg) << index;
    modifiers.abs |= u8::from(source.abs) << index;
}

/// A modifier such as `op_sel:[0,1,0]`, which lists `bits` of `mask`. They start out as `default`.
fn bit_list(name: &'static str, mask: &mut u8, bits: &[u8], default: u8, v: &mut impl Visitor) {
    let mut items: Vec<u8> = bits.iter().map(|bit| *mask >> bit & 1).collect();
    let present = items.iter().any(|&item| item != default);
    v.named(name, &mut List { items: &mut items, max: 1 }, present);
    for (bit, item) in bits.iter().zip(items) {
        *mask = *mask & !(1 << bit) | item << bit;
    }
}

fn operand_select(info: &Info, modifiers: &mut Modifiers, v: &mut impl Visitor) {
    let bits: &[u8] = match (info.opcode, info.src_count) {
        _ if info.carry_out => return,
        (Opcode::VPermlane16B32 | Opcode::VPermlanex16B32, _) => &[0, 1],
        (_, 0 | 1) => &[0, 3],
        (_, 2) => &[0, 1, 3],
        _ => &[0, 1, 2, 3],
    };
    bit_list("op_sel", &mut modifiers.op_sel, bits, 0, v);
}

fn packed_modifiers(info: &Info, modifiers: &mut Modifiers, v: &mut impl Visitor) {
    let bits = &[0, 1, 2][..info.src_count.into()];
    let is_packed = info.src[0] != Format::Mixed;
    bit_list("op_sel", &mut modifiers.op_sel, bits, 0, v);
    bit_list("op_sel_hi", &mut modifiers.op_sel_hi, bits, is_packed.into(), v);
    if is_packed {
        bit_list("neg_lo", &mut modifiers.neg, bits, 0, v);
        bit_list("neg_hi", &mut modifiers.neg_hi, bits, 0, v);
    }
    v.flag("clamp", &mut modifiers.clamp);
}

fn result_modifiers(modifiers: &mut Modifiers, v: &mut impl Visitor) {
    const FACTORS: [(usize, usize); 4] = [(0, 0), (1, 0), (2, 0), (0, 1)];
    v.flag("clamp", &mut modifiers.clamp);
    let (mul, div) = FACTORS[modifiers.omod as usize];
    let (mut mul, mut div) =
        (Choice { index: mul, names: &["1", "2", "4"] }, Choice { index: div, names: &["1", "2"] });
    for (name, factor) in [("mul", &mut mul), ("div", &mut div)] {
        let present = factor.index != 0;
        v.named(name, factor, present);
    }
    let omod = FACTORS.iter().position(|&factors| factors == (mul.index, div.index));
    v.require(omod.is_some(), "mul and div cannot both be given");
    modifiers.omod = OutputModifier::ALL[omod.unwrap_or(0)];
}

fn sub_dword(info: &Info, modifiers: &mut Modifiers, sdwa: &mut Sdwa, v: &mut impl Visitor) {
    if !matches!(info.dst, Format::None | Format::Mask) {
        result_modifiers(modifiers, v);
        v.choice("dst_sel", &mut sdwa.dst_sel, &Select::ALL, &names::SELECTS);
        v.choice("dst_unused", &mut sdwa.dst_unused, &Unused::ALL, &names::UNUSED);
    }
    for (name, select) in ["src0_sel", "src1_sel"].into_iter().zip(&mut sdwa.src_sel).take(info.src_count.into()) {
        v.choice(name, select, &Select::ALL, &names::SELECTS);
    }
}

/// A modifier written `name:1`.
fn switch(name: &'static str, value: &mut bool, v: &mut impl Visitor) {
    let mut number = u8::from(*value);
    v.number(name, &mut number, Number::decimal(0..=1));
    *value = number != 0;
}

fn dpp16(dpp: &mut Dpp16, v: &mut impl Visitor) {
    let control = dpp_control(dpp.control, v);
    v.require(control.is_some(), "expected a DPP control, such as quad_perm:[0,1,2,3]");
    dpp.control = control.unwrap_or(dpp.control);
    for (name, mask) in [("row_mask", &mut dpp.row_mask), ("bank_mask", &mut dpp.bank_mask)] {
        v.number(name, mask, Number { default: 0xf, always: true, ..Number::hex(0..=0xf) });
    }
    // For history's sake, `bound_ctrl:0` sets the bit too.
    dpp.bound_ctrl = v.named("bound_ctrl", &mut Ranged { value: 1, style: Number::decimal(0..=1) }, dpp.bound_ctrl);
    switch("fi", &mut dpp.fetch_inactive, v);
}

/// Offers each kind of control in turn, and returns the first that is there.
fn dpp_control(known: DppControl, v: &mut impl Visitor) -> Option<DppControl> {
    use DppControl::*;
    let bits = known.code() as u8;
    let mut lanes = [0, 2, 4, 6].map(|shift| bits >> shift & 3);
    if v.named("quad_perm", &mut List { items: &mut lanes, max: 3 }, known == QuadPerm(bits)) {
        return Some(QuadPerm(lanes.iter().rev().fold(0, |bits, lane| bits << 2 | lane)));
    }
    let with_amount = [
        ("row_shl", 1, RowShl as fn(u8) -> DppControl),
        ("row_shr", 1, RowShr),
        ("row_ror", 1, RowRor),
        ("row_share", 0, RowShare),
        ("row_xmask", 0, RowXmask),
    ];
    for (name, least, control) in with_amount {
        let mut amount = Ranged { value: (bits & 0xf).into(), style: Number::decimal(least..=15) };
        if v.named(name, &mut amount, known == control(bits & 0xf)) {
            return Some(control(amount.value as u8));
        }
    }
    [("row_mirror", RowMirror), ("row_half_mirror", RowHalfMirror)].into_iter().find_map(|(name, control)| {
        let mut present = known == control;
        v.flag(name, &mut present);
        present.then_some(control)
    })
}

pub(super) fn interpolation(inst: &mut Inst, modifiers: &mut Modifiers, interp: &mut Interp, v: &mut impl Visitor) {
    let info = inst.info();
    let long = inst.encoding == Encoding::Vop3;
    if info.encoding == Encoding::Vop3 {
        v.flag("high", &mut interp.high);
    }
    if long {
        result_modifiers(modifiers, v);
        operand_select(info, modifiers, v);
    }
    results(inst, Extension::None, v);
    if info.src_count == 0 {
        let mut parameter = Choice { index: interp.parameter.into(), names: &["p10", "p20", "p0"] };
        v.piece(&mut parameter);
        interp.parameter = parameter.index as u8;
    } else if long {
        signed_source(inst, 0, Class::NoLiteral, modifiers, None, v);
    } else {
        plain_source(inst, 0, Class::Vgpr, v);
    }
    v.piece(&mut Attribute(interp));
    if info.src_count > 1 {
        signed_source(inst, 1, Class::NoLiteral, modifiers, None, v);
    }
}
