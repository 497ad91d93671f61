//! [`Inst`] to text, exactly as LLVM 22 prints it.
//!
//! What the hardware has and LLVM lacks (DPP on compares, `op_sel` on most opcodes, the console's
//! image opcodes) is printed in the same style.

use crate::syntax::{self, Class, Dialect, OperandSlot, Piece, Source, Visitor, names};
use crate::{
    Encoding, Extension, Fields, Format, Generation, ImageOp, Immediate, Inst, Opcode, Operand, Target, WaveSize, sgpr,
};

impl Inst {
    /// The instruction in LLVM's syntax. `target` decides only the names of a few immediates.
    pub fn text(&self, target: Target, wave: WaveSize) -> String {
        if let Some(operations) = self.operations() {
            return operations.map(|operation| operation.text(target, wave)).join(" :: ");
        }
        let info = self.info();
        let mut printer = Printer {
            dialect: Dialect { target, wave },
            literal_is_constant: info.immediate == Immediate::HwReg,
            text: info.mnemonic.to_owned(),
            separator: " ",
            modifiers: String::new(),
        };
        if self.shows_suffix() {
            printer.text += syntax::suffix(self);
        }
        // LLVM's pattern for these has a stray space.
        if matches!(self.fields, Fields::Image(image) if image.nsa_dwords > 0)
            && info.image().is_some_and(ImageOp::has_sampler)
            && info.generation == Generation::Gfx10
        {
            printer.separator = "  ";
        }
        syntax::walk(&mut { *self }, &mut printer);
        printer.text + &printer.modifiers
    }

    /// LLVM leaves the suffix off where it knows only one size, and where there are no operands.
    fn shows_suffix(&self) -> bool {
        let info = self.info();
        match (self.encoding, self.extension()) {
            _ if info.dst == Format::None => false,
            (Encoding::Vop1 | Encoding::Vop2, _) if info.scalar_dst || self.opcode == Opcode::VWritelaneB32 => false,
            (Encoding::Vopc, Extension::Dpp16(_) | Extension::Dpp8(_)) if info.generation == Generation::Gfx12 => false,
            (Encoding::Vop3, Extension::None) if info.is_uniform => false,
            (_, Extension::None) => info.encoding != Encoding::Vop3 && info.vop3_number().is_some(),
            _ => true,
        }
    }
}

struct Printer {
    dialect: Dialect,
    /// `s_setreg_imm32_b32` shows its literal as an inline constant where one has that value.
    literal_is_constant: bool,
    text: String,
    /// What goes before the next operand.
    separator: &'static str,
    modifiers: String,
}

impl Printer {
    fn push_operand(&mut self, text: &str) {
        self.text += std::mem::replace(&mut self.separator, ", ");
        self.text += text;
    }

    fn literal(&self, literal: u32, slot: OperandSlot) -> String {
        // LLVM compares an f16 as 16 bits, and never extends the sign of a 64-bit integer.
        let is_half = matches!(slot.format, Format::F16 | Format::Bf16 | Format::Mixed);
        let bits = match slot.format {
            _ if is_half && (-16..0).contains(&(literal as i16)) => (literal as i16 as u32).into(),
            _ if is_half => (literal as u16).into(),
            Format::F64 => u64::from(literal) << 32,
            _ => literal.into(),
        };
        match slot
            .inline_constant(bits, self.dialect)
            .filter(|_| slot.class != Class::Literal || self.literal_is_constant)
        {
            Some(constant) if self.literal_is_constant || slot.format == Format::F64 => self.constant(constant, slot),
            Some(_) => format!("lit({literal:#x})"),
            // A 16-bit operand reads only the low half.
            None if is_half || slot.format.bits() == 16 => format!("{:#x}", literal as u16),
            None => format!("{literal:#x}"),
        }
    }

    fn constant(&self, constant: Operand, slot: OperandSlot) -> String {
        match constant {
            Operand::Float(value) if slot.format.bits() == 16 && !slot.format.is_float() => {
                format!("{:#x}", value.f16_bits())
            }
            _ => operand_text(constant, if slot.format.is_tile() { 1 } else { slot.dwords }, self.dialect),
        }
    }
}

impl Visitor for Printer {
    fn dialect(&self) -> Dialect {
        self.dialect
    }

    fn flag(&mut self, name: &'static str, value: &mut bool) {
        if *value {
            self.modifiers.extend([" ", name]);
        }
    }

    fn named(&mut self, name: &'static str, piece: &mut dyn Piece, present: bool) -> bool {
        if present {
            self.modifiers.extend([" ", name, ":", &piece.print(self.dialect)]);
        }
        present
    }

    fn source(&mut self, source: &mut Source, slot: OperandSlot) {
        let mut text = match source.operand {
            Operand::Literal => self.literal(source.literal, slot),
            constant @ Operand::Float(_) => self.constant(constant, slot),
            operand => operand_text(operand, slot.dwords, self.dialect),
        };
        text.extend(names::HALVES.iter().filter(|(_, half)| Some(*half) == source.half).map(|(suffix, _)| *suffix));
        // A minus sign would read as part of the number.
        let is_number = matches!(source.operand, Operand::Int(_) | Operand::Float(_) | Operand::Literal)
            && !source.abs
            && !text.starts_with("lit");
        if source.abs {
            text = format!("|{text}|");
        }
        if source.neg {
            text = if is_number { format!("neg({text})") } else { format!("-{text}") };
        }
        if source.sext {
            text = format!("sext({text})");
        }
        self.push_operand(&text);
    }

    fn piece(&mut self, piece: &mut dyn Piece) {
        self.push_operand(&piece.print(self.dialect));
    }

    fn looks_like(&mut self, _: usize, _: fn(&str) -> bool, known: bool) -> bool {
        known
    }

    fn no_comma(&mut self) {
        self.separator = " ";
    }
}

pub(crate) fn operand_text(operand: Operand, dwords: u8, dialect: Dialect) -> String {
    // LLVM shows a range of SGPRs that is not aligned as the aligned one below it.
    let operand = match operand {
        Operand::Sgpr(number @ (..sgpr::VCC_LO | sgpr::TTMP0..sgpr::M0)) => {
            Operand::Sgpr(number & !(dwords.next_power_of_two().min(4) - 1))
        }
        _ => operand,
    };
    let mut all = names::named_operands(dialect.generation());
    if let Some((name, ..)) = all.find(|&&(_, named, size)| named == operand && (size == 0 || size == dwords)) {
        return (*name).to_owned();
    }
    let [vgprs, sgprs, ttmps] = names::banks(dialect.generation());
    let (bank, number) = match operand {
        Operand::Int(value) => return value.to_string(),
        Operand::Float(value) => return names::float(value, dwords > 1).to_owned(),
        Operand::Vgpr(number) => (vgprs, number),
        Operand::Sgpr(number) if (ttmps.first..sgpr::M0).contains(&number) => (ttmps, number),
        Operand::Sgpr(number) => (sgprs, number),
        Operand::None | Operand::Literal | Operand::Special(_) => return "off".to_owned(),
    };
    let first = u32::from(number - bank.first);
    match dwords {
        ..=1 => format!("{}{first}", bank.prefix),
        _ => format!("{}[{first}:{}]", bank.prefix, first + u32::from(dwords) - 1),
    }
}
