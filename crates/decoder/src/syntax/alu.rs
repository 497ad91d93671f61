//! The syntax of ALU instructions.

use super::immediates::ScalarImmediate;
use super::pieces::{Attribute, Choice, List, Ranged};
use super::{Class, Number, OperandSlot, Source, Visitor, names};
use crate::{
    Dpp16, DppControl, Encoding, Extension, Format, Generation, Half, Immediate, Info, Inst, Interp, Modifiers, Opcode,
    Operand, OutputModifier, Sdwa, Select, Unused,
};

const NO_MODIFIER: &str = "this operand takes no modifier here";

fn slot(v: &impl Visitor, class: Class, format: Format) -> OperandSlot {
    OperandSlot { class, format, dwords: format.dwords(v.dialect().wave), ..OperandSlot::registers(class, 0) }
}

/// The format in which LLVM spells a constant source.
fn spelt_format(info: &Info, index: usize) -> Format {
    match (info.opcode, info.encoding, info.src[index]) {
        (Opcode::VLdexpF16 | Opcode::VCvtPkF32Fp8 | Opcode::VCvtPkF32Bf8, ..) => Format::F16,
        (Opcode::VCmpClassF16 | Opcode::VCmpxClassF16, ..) if info.generation == Generation::Gfx12 => Format::F16,
        (Opcode::VCmpClassF16 | Opcode::VCmpxClassF16, ..) if index == 1 => Format::B32,
        (Opcode::VFmaakF16 | Opcode::VFmamkF16, ..) if info.literal == Some(index as u8) => Format::B32,
        (_, Encoding::Sop2, Format::F16) => Format::F16,
        (Opcode::VAlignbitB32 | Opcode::VAlignbyteB32, ..) if index == 2 && info.generation == Generation::Gfx12 => {
            Format::B16
        }
        (_, Encoding::Sopc, Format::F16) => Format::B16,
        (_, Encoding::Sop1 | Encoding::Sop2, format) if format.bits() == 16 && info.literal.is_none() => Format::B32,
        (.., format) => format,
    }
}

/// Visits `src[index]`, keeping the instruction's one literal in step.
fn source(inst: &mut Inst, index: usize, class: Class, signs: Source, v: &mut impl Visitor) -> Source {
    let mut source = Source { operand: inst.src[index], literal: inst.literal, ..signs };
    let repeats_constant = inst.opcode == Opcode::VPkFmacF16 && inst.info().generation == Generation::Gfx12;
    v.source(&mut source, OperandSlot { repeats_constant, ..slot(v, class, spelt_format(inst.info(), index)) });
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
    v.require(!(source.neg || source.abs || source.sext || source.half.is_some()), NO_MODIFIER);
}

pub(super) fn scalar(inst: &mut Inst, v: &mut impl Visitor) {
    let info = inst.info();
    if info.dst != Format::None {
        v.operand(&mut inst.dst, slot(v, Class::Sgpr, info.dst));
    }
    for index in 0..info.src_count.into() {
        match index {
            2 if info.accumulates => inst.src[2] = inst.dst,
            _ if info.literal == Some(index as u8) => plain_source(inst, index, Class::Literal, v),
            _ => plain_source(inst, index, Class::Scalar, v),
        }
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
    let mut halves = Halves::new(inst, modifiers.op_sel);
    if inst.encoding == Encoding::Vop3p {
        packed_modifiers(info, modifiers, v);
    } else if inst.encoding == Encoding::Vop3 {
        operand_select(info, *extension != Extension::None, modifiers, v);
        result_modifiers(modifiers, v);
        v.require(
            !(modifiers.clamp && info.carry_out && info.generation == Generation::Gfx7),
            "this opcode has no clamp",
        );
    }
    match extension {
        Extension::None => {}
        Extension::Sdwa(sdwa) => sub_dword(info, modifiers, sdwa, v),
        Extension::Dpp16(dpp) => dpp16(dpp, v),
        Extension::Dpp8(dpp) => {
            let present = v.named("dpp8", &mut List { items: &mut dpp.lanes, max: 7 }, true);
            v.require(present, "expected a DPP control, such as quad_perm:[0,1,2,3]");
            switch("fi", &mut dpp.fetch_inactive, v);
        }
    }
    results(inst, *extension, &mut halves, v);
    for index in 0..info.src_count.into() {
        if index == 2 && info.accumulates {
            inst.src[2] = inst.dst;
            continue;
        }
        if index == 2 && inst.encoding == Encoding::Vopd && info.literal.is_none() {
            inst.src[2] = Operand::VCC;
            continue;
        }
        let class = source_class(inst, *extension, index);
        let has_signs = match extension {
            _ if info.src[index] == Format::Mask => false,
            Extension::Sdwa(_) | Extension::Dpp16(_) if !inst.is_long() => true,
            _ => inst.encoding == Encoding::Vop3 || info.src[index] == Format::Mixed,
        };
        let half = halves.shown(index, inst.src[index]);
        let source = if has_signs {
            let sext = if let Extension::Sdwa(sdwa) = extension { sdwa.sext.get_mut(index) } else { None };
            signed_source(inst, index, Source { half, ..Source::default() }, class, modifiers, sext, v)
        } else {
            source(inst, index, class, Source { half, ..Source::default() }, v)
        };
        v.require(has_signs || !(source.neg || source.abs || source.sext), NO_MODIFIER);
        halves.note(index, source, v);
    }
    modifiers.op_sel |= halves.high;
    v.require(
        !info.carry_out || inst.encoding != Encoding::Vop3 || modifiers.abs == 0,
        "this opcode has no abs modifier",
    );
}

/// GFX12's `v1.l` and `v1.h`. By default LLVM has neither, and no way to say that an opcode with a short encoding uses
/// a high half. Just those instructions are printed as LLVM does with its `real-true16` feature.
struct Halves {
    info: &'static Info,
    are_shown: bool,
    is_short: bool,
    /// As `op_sel`.
    high: u8,
}

impl Halves {
    const RESULT: usize = 3;

    fn new(inst: &Inst, op_sel: u8) -> Self {
        let info = inst.info();
        let is_short = matches!(inst.encoding, Encoding::Vop1 | Encoding::Vop2 | Encoding::Vopc);
        let mut halves = Self { info, are_shown: false, is_short, high: op_sel };
        halves.are_shown = matches!(info.encoding, Encoding::Vop1 | Encoding::Vop2 | Encoding::Vopc)
            && (0..=Self::RESULT).any(|index| halves.has_one(index) && op_sel >> index & 1 != 0)
            || matches!(info.opcode, Opcode::VMovB16 | Opcode::VSwapB16);
        halves
    }

    fn has_one(&self, index: usize) -> bool {
        let info = self.info;
        let format = if index == Self::RESULT { info.dst } else { info.src[index] };
        info.generation == Generation::Gfx12 && !info.is_packed_math && format.bits() == 16
    }

    fn shown(&self, index: usize, operand: Operand) -> Option<Half> {
        let half = if self.high >> index & 1 != 0 { Half::High } else { Half::Low };
        (self.are_shown && self.has_one(index) && matches!(operand, Operand::Vgpr(_))).then_some(half)
    }

    fn note(&mut self, index: usize, source: Source, v: &mut impl Visitor) {
        v.require(source.half.is_none() || self.has_one(index), "this operand is not half a register");
        let is_far = matches!(source.operand, Operand::Vgpr(0x80..));
        v.require(!(self.is_short && self.has_one(index) && is_far), "a short encoding has halves only up to v127");
        self.high |= u8::from(source.half == Some(Half::High)) << index;
    }
}

fn results(inst: &mut Inst, extension: Extension, halves: &mut Halves, v: &mut impl Visitor) {
    let info = inst.info();
    let long = inst.encoding == Encoding::Vop3;
    let class = match info.dst {
        Format::None => return,
        Format::Mask if info.copies_exec() => {
            inst.dst = Operand::EXEC;
            return v.operand(&mut inst.sdst, slot(v, if long { Class::Sgpr } else { Class::Vcc }, Format::Mask));
        }
        Format::Mask if info.writes_exec => return inst.dst = Operand::EXEC,
        Format::Mask if long || matches!(extension, Extension::Sdwa(_)) => Class::ScalarResult,
        Format::Mask => Class::Vcc,
        _ if info.scalar_dst => Class::ScalarResult,
        _ => Class::Vgpr,
    };
    let operand = inst.named_dst();
    let mut dst = Source { operand, half: halves.shown(Halves::RESULT, operand), ..Source::default() };
    v.source(&mut dst, slot(v, class, info.dst));
    v.require(!(dst.neg || dst.abs || dst.sext), NO_MODIFIER);
    halves.note(Halves::RESULT, dst, v);
    inst.set_named_dst(dst.operand);
    if info.carry_out {
        v.operand(&mut inst.sdst, slot(v, if long { Class::Sgpr } else { Class::Vcc }, Format::Mask));
    }
}

fn source_class(inst: &Inst, extension: Extension, index: usize) -> Class {
    use Opcode::*;
    let info = inst.info();
    let long = inst.is_long();
    let has_literal = if long { info.generation != Generation::Gfx7 } else { index == 0 };
    let is_scalar = match inst.opcode {
        VReadlaneB32 | VPermlane16B32 | VPermlanex16B32 => index > 0,
        opcode => opcode == VWritelaneB32 || info.is_uniform,
    };
    match extension {
        _ if info.src[index] == Format::Mask && long => Class::InlineScalar,
        _ if info.src[index] == Format::Mask => Class::Vcc,
        _ if info.literal == Some(index as u8) => Class::Literal,
        _ if matches!(inst.opcode, VSwapB32 | VSwapB16 | VSwaprelB32) => Class::Vgpr,
        _ if is_scalar && has_literal => Class::Scalar,
        _ if is_scalar => Class::InlineScalar,
        Extension::Sdwa(_) => Class::NoLiteral,
        Extension::None if has_literal => Class::Any,
        _ if long && (index > 0 || extension == Extension::None) => Class::NoLiteral,
        _ => Class::Vgpr,
    }
}

/// A source with its sign modifiers. Outside SDWA, which has a bit for `sext`, LLVM writes the
/// `neg` bit of an integer that way.
fn signed_source(
    inst: &mut Inst,
    index: usize,
    bare: Source,
    class: Class,
    modifiers: &mut Modifiers,
    sext: Option<&mut bool>,
    v: &mut impl Visitor,
) -> Source {
    let (neg, abs) = (modifiers.neg >> index & 1 != 0, modifiers.abs >> index & 1 != 0);
    let is_integer =
        !inst.info().src[index].is_float() && !matches!(inst.opcode, Opcode::VCndmaskB32 | Opcode::VCndmaskB16);
    let signs = match &sext {
        Some(sext) => Source { neg, abs, sext: **sext, ..bare },
        None => Source { neg: neg && !is_integer, abs, sext: neg && is_integer, ..bare },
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
    source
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

fn operand_select(info: &Info, has_dpp: bool, modifiers: &mut Modifiers, v: &mut impl Visitor) {
    let bits: &[u8] = match (info.opcode, info.src_count) {
        _ if info.carry_out || info.generation == Generation::Gfx7 => return,
        (Opcode::VCvtF32Fp8 | Opcode::VCvtF32Bf8, _) => return byte_select(&mut modifiers.op_sel, [1, 0], v),
        (Opcode::VCvtSrFp8F32 | Opcode::VCvtSrBf8F32, _) => return byte_select(&mut modifiers.op_sel, [2, 3], v),
        _ if info.selects_lanes() => &[0, 1],
        // Only its plain compares list a bit for the result.
        (_, 2) if info.generation == Generation::Gfx12 && info.dst == Format::Mask && (has_dpp || info.writes_exec) => {
            &[0, 1]
        }
        (_, 0 | 1) => &[0, 3],
        (_, 2) => &[0, 1, 3],
        _ => &[0, 1, 2, 3],
    };
    bit_list("op_sel", &mut modifiers.op_sel, bits, 0, v);
}

/// The byte of an 8-bit float, whose number is in these bits of `op_sel`, the low one first.
fn byte_select(op_sel: &mut u8, [low, high]: [u8; 2], v: &mut impl Visitor) {
    let mut byte = *op_sel >> low & 1 | (*op_sel >> high & 1) << 1;
    v.number("byte_sel", &mut byte, Number::decimal(0..=3));
    *op_sel |= (byte & 1) << low | byte >> 1 << high;
}

fn packed_modifiers(info: &Info, modifiers: &mut Modifiers, v: &mut impl Visitor) {
    let bits = &[0, 1, 2][..info.src_count.into()];
    let is_packed = info.src[0] != Format::Mixed;
    if info.dst.is_tile() {
        v.number("index_key", &mut modifiers.op_sel, Number::decimal(0..=3));
    } else {
        bit_list("op_sel", &mut modifiers.op_sel, bits, 0, v);
        bit_list("op_sel_hi", &mut modifiers.op_sel_hi, bits, is_packed.into(), v);
    }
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
    if info.generation == Generation::Gfx12 {
        return interpolation_step(inst, modifiers, interp, v);
    }
    let long = inst.encoding == Encoding::Vop3;
    if info.encoding == Encoding::Vop3 {
        v.flag("high", &mut interp.high);
    }
    if long {
        result_modifiers(modifiers, v);
        operand_select(info, false, modifiers, v);
    }
    results(inst, Extension::None, &mut Halves::new(inst, 0), v);
    if info.src_count == 0 {
        let mut parameter = Choice { index: interp.parameter.into(), names: &["p10", "p20", "p0"] };
        v.piece(&mut parameter);
        interp.parameter = parameter.index as u8;
    } else if long {
        signed_source(inst, 0, Source::default(), Class::NoLiteral, modifiers, None, v);
    } else {
        plain_source(inst, 0, Class::Vgpr, v);
    }
    v.piece(&mut Attribute(interp));
    if info.src_count > 1 {
        signed_source(inst, 1, Source::default(), Class::NoLiteral, modifiers, None, v);
    }
}

/// GFX12 loads an attribute with one instruction, and interpolates it with others.
fn interpolation_step(inst: &mut Inst, modifiers: &mut Modifiers, interp: &mut Interp, v: &mut impl Visitor) {
    let info = inst.info();
    let always = |most| Number { always: true, ..Number::decimal(0..=most) };
    if inst.encoding == Encoding::Vdsdir {
        let mut skips = u8::from(interp.skips_source_wait);
        v.number("wait_va_vdst", &mut interp.wait, always(15));
        v.number("wait_vm_vsrc", &mut skips, always(1));
        interp.skips_source_wait = skips != 0;
    } else {
        v.flag("clamp", &mut modifiers.clamp);
        if info.sources().contains(&Format::F16) {
            operand_select(info, false, modifiers, v);
        }
        v.number("wait_exp", &mut interp.wait, always(7));
    }
    let mut halves = Halves::new(inst, 0);
    results(inst, Extension::None, &mut halves, v);
    for index in 0..info.src_count.into() {
        let source = signed_source(inst, index, Source::default(), Class::Vgpr, modifiers, None, v);
        v.require(!source.abs, "this opcode has no abs modifier");
        halves.note(index, source, v);
    }
    modifiers.op_sel |= halves.high;
    if inst.opcode == Opcode::DsParamLoad {
        v.piece(&mut Attribute(interp));
    }
}
