//! LLVM's assembly syntax, described once for both directions.
//!
//! [`walk`] takes a [`Visitor`] through an instruction's modifiers and operands, handing it a
//! mutable reference to each. The printer reads them and the assembler fills them in. Modifiers
//! are visited first, though they are written last, because they decide the size of some operands.

mod alu;
pub(crate) mod buffer_format;
mod image;
pub(crate) mod immediates;
mod memory;
pub(crate) mod names;
pub(crate) mod pieces;
mod policy;

use std::ops::RangeInclusive;

use crate::asm::cursor::{Cursor, Parsed};
use crate::{Encoding, Extension, Fields, Format, Generation, Half, Inst, Operand, Target, WaveSize};

/// What the spelling of an instruction depends on, besides its bits.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Dialect {
    pub target: Target,
    pub wave: WaveSize,
}

impl Dialect {
    pub fn generation(self) -> Generation {
        self.target.generation()
    }
}

/// Which operands may stand in a place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Any,
    /// Anything but a VGPR.
    Scalar,
    NoLiteral,
    /// Neither a VGPR nor a literal.
    InlineScalar,
    Sgpr,
    /// See [`Inst::read_only_dst`].
    ScalarResult,
    Vgpr,
    /// Any number of them: GFX7 does not say how many an image's address has.
    Vgprs,
    /// VCC, where the encoding implies it.
    Vcc,
    /// A literal, even if an inline constant has its value.
    Literal,
}

/// A place for an operand.
#[derive(Clone, Copy)]
pub(crate) struct OperandSlot {
    pub class: Class,
    pub format: Format,
    pub dwords: u8,
    /// May be `off`, which is [`Operand::None`].
    pub optional: bool,
    /// An inline float fills both halves.
    pub repeats_constant: bool,
}

impl OperandSlot {
    pub fn registers(class: Class, dwords: u8) -> Self {
        Self { class, format: Format::B32, dwords, optional: false, repeats_constant: false }
    }

    /// The inline constant that reads as `bits` here.
    pub fn inline_constant(self, bits: u64, dialect: Dialect) -> Option<Operand> {
        let repeated = self.repeats_constant && bits >> 16 == bits & 0xffff;
        let constant = Operand::inline_constant(if repeated { bits >> 16 } else { bits }, self.format)?;
        let fits = !self.repeats_constant || bits == 0 || repeated == matches!(constant, Operand::Float(_));
        constant.on(dialect.generation()).filter(|_| fits)
    }
}

/// An operand with the modifiers that are written round it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Source {
    pub operand: Operand,
    pub literal: u32,
    pub neg: bool,
    pub abs: bool,
    pub sext: bool,
    /// `v1.l` or `v1.h`.
    pub half: Option<Half>,
}

/// How a `name:number` modifier is written.
pub(crate) struct Number {
    pub range: RangeInclusive<i32>,
    pub hex: bool,
    /// Its value when it is left out.
    pub default: i32,
    /// Printed even at its default.
    pub always: bool,
}

impl Number {
    pub fn decimal(range: RangeInclusive<i32>) -> Self {
        Self { range, hex: false, default: 0, always: false }
    }

    pub fn hex(range: RangeInclusive<i32>) -> Self {
        Self { hex: true, ..Self::decimal(range) }
    }
}

/// A value with a syntax of its own, such as `hwreg(HW_REG_MODE, 0, 4)`.
pub(crate) trait Piece {
    fn print(&self, dialect: Dialect) -> String;
    fn parse(&mut self, cursor: &mut Cursor) -> Parsed<()>;
}

pub(crate) trait Visitor {
    fn dialect(&self) -> Dialect;

    /// A modifier that is one word.
    fn flag(&mut self, name: &'static str, value: &mut bool);
    /// The modifier `name:piece`, which the printer shows if `present`. Returns whether it is there.
    fn named(&mut self, name: &'static str, piece: &mut dyn Piece, present: bool) -> bool;

    fn source(&mut self, source: &mut Source, slot: OperandSlot);
    /// An operand that is no register or constant.
    fn piece(&mut self, piece: &mut dyn Piece);
    /// Whether the operand `ahead` places on is written in a way that `test` accepts. The printer
    /// answers `known`.
    fn looks_like(&mut self, ahead: usize, test: fn(&str) -> bool, known: bool) -> bool;
    /// Says that no comma follows the last operand.
    fn no_comma(&mut self) {}
    /// A rule that the assembler holds its input to.
    fn require(&mut self, _holds: bool, _message: &str) {}

    fn number<T: Copy + Into<i32> + TryFrom<i32>>(&mut self, name: &'static str, value: &mut T, style: Number) {
        let present = style.always || (*value).into() != style.default;
        let mut piece = pieces::Ranged { value: (*value).into(), style };
        let number = if self.named(name, &mut piece, present) { piece.value } else { piece.style.default };
        *value = T::try_from(number).unwrap_or(*value);
    }

    /// A modifier that picks one of `all` by name, and is always printed.
    fn choice<T: Copy + PartialEq>(
        &mut self,
        name: &'static str,
        value: &mut T,
        all: &[T],
        names: &'static [&str],
    ) -> bool {
        let mut piece = pieces::Choice { index: all.iter().position(|item| item == value).unwrap_or(0), names };
        let present = self.named(name, &mut piece, true);
        *value = all[piece.index];
        present
    }

    fn operand(&mut self, operand: &mut Operand, slot: OperandSlot) {
        let mut source = Source { operand: *operand, ..Source::default() };
        self.source(&mut source, slot);
        self.require(
            !(source.neg || source.abs || source.sext || source.half.is_some()),
            "this operand takes no modifier",
        );
        *operand = source.operand;
    }

    /// The registers from `first`, or `off` if that is `None`.
    fn optional_registers(&mut self, first: &mut Option<u8>, slot: OperandSlot) {
        let mut operand = first.map_or(
            Operand::None,
            if matches!(slot.class, Class::Vgpr | Class::Vgprs) { Operand::Vgpr } else { Operand::Sgpr },
        );
        self.operand(&mut operand, slot);
        *first = if let Operand::Sgpr(n) | Operand::Vgpr(n) = operand { Some(n) } else { None };
    }

    /// Nothing at all if `dwords` is 0.
    fn registers(&mut self, class: Class, first: &mut u8, dwords: u8) {
        if dwords > 0 {
            let mut register = Some(*first);
            self.optional_registers(&mut register, OperandSlot::registers(class, dwords));
            *first = register.unwrap_or(0);
        }
    }
}

pub(crate) fn walk(inst: &mut Inst, visitor: &mut impl Visitor) {
    let (info, mut fields) = (inst.info(), inst.fields);
    match &mut fields {
        Fields::None => alu::scalar(inst, visitor),
        // Each of its operations is walked on its own.
        Fields::Dual(_) => {}
        Fields::Immediate(immediate) => alu::scalar_immediate(inst, immediate, visitor),
        Fields::Valu(modifiers, extension) => alu::vector(inst, modifiers, extension, visitor),
        Fields::Interp(modifiers, interp) => alu::interpolation(inst, modifiers, interp, visitor),
        Fields::Smem(smem) => memory::scalar(info, smem, &mut inst.literal, visitor),
        Fields::Ds(ds) => memory::data_share(info, ds, visitor),
        Fields::Buffer(buffer) => memory::buffer(info, buffer, visitor),
        Fields::Flat(flat) => memory::flat(info, flat, visitor),
        Fields::Image(image) => image::image(info, image, visitor),
        Fields::Export(export) => memory::export(export, visitor),
    }
    inst.fields = fields;
}

/// What may follow the mnemonic to pick this instruction's form.
pub(crate) fn suffix(inst: &Inst) -> &'static str {
    use Encoding::*;
    match (inst.encoding, inst.extension()) {
        (_, Extension::Sdwa(_)) => "_sdwa",
        (Vop3 | Vop3p, Extension::Dpp16(_) | Extension::Dpp8(_)) => "_e64_dpp",
        (_, Extension::Dpp16(_) | Extension::Dpp8(_)) => "_dpp",
        (Vop1 | Vop2 | Vopc | Vintrp, _) => "_e32",
        (Vop3 | Vop3p | Vinterp, _) => "_e64",
        _ => "",
    }
}
