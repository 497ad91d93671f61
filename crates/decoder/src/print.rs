//! [`Inst`] to text, exactly as LLVM 22 prints it.
//!
//! What the hardware has and LLVM lacks (DPP on compares, `op_sel` on most opcodes, the console's
//! image opcodes) is printed in the same style.

use crate::syntax::{self, Class, Dialect, Piece, Slot, Source, Visitor, names};
use crate::{Encoding, Extension, Fields, Format, ImageOp, Immediate, Inst, Opcode, Operand, Target, WaveSize, sgpr};

impl Inst {
    /// The instruction in LLVM's syntax. `target` decides only the names of a few immediates.
    pub fn text(&self, target: Target, wave: WaveSize) -> String {
        let info = self.info();
        let mut printer = Printer {
            dialect: Dialect { target, wave },
            literal_is_constant: info.immediate == Immediate::HwReg,
            is_vector: !matches!(self.fields, Fields::None | Fields::Immediate(_)),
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
            (Encoding::Vop1, _) if self.opcode == Opcode::VReadfirstlaneB32 => false,
            (_, Extension::None) => info.encoding != Encoding::Vop3 && info.vop3_number().is_some(),
            _ => true,
        }
    }
}

struct Printer {
    dialect: Dialect,
    /// `s_setreg_imm32_b32` shows its literal as an inline constant where one has that value.
    literal_is_constant: bool,
    is_vector: bool,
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

    fn literal(&self, literal: u32, slot: Slot) -> String {
        // LLVM compares an f16 as 16 bits, and never extends the sign of a 64-bit integer.
        let bits = match slot.format {
            Format::F16 | Format::Mixed if literal as i16 >= -16 => (literal as i16 as u32).into(),
            Format::F16 | Format::Mixed => (literal as u16).into(),
            Format::F64 => u64::from(literal) << 32,
            _ => literal.into(),
        };
        let inline = Operand::inline_constant(bits, slot.format);
        match inline {
            Some(constant) if self.literal_is_constant => operand_text(constant, slot.dwords),
            Some(_) if slot.class != Class::Literal => format!("lit({literal:#x})"),
            // It shows only the low half of a vector instruction's narrow operand.
            _ if slot.class != Class::Literal
                && self.is_vector
                && (slot.format.bits() == 16 || slot.format == Format::Mixed) =>
            {
                format!("{:#x}", literal as u16)
            }
            _ => format!("{literal:#x}"),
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

    fn source(&mut self, source: &mut Source, slot: Slot) {
        let mut text = match source.operand {
            Operand::Literal => self.literal(source.literal, slot),
            operand => operand_text(operand, slot.dwords),
        };
        // A minus sign would read as part of the number.
        let is_number = matches!(source.operand, Operand::Int(_) | Operand::Float(_) | Operand::Literal) && !source.abs;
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

fn operand_text(operand: Operand, dwords: u8) -> String {
    let named =
        names::NAMED_OPERANDS.iter().find(|&&(_, named, size)| named == operand && (size == 0 || size == dwords));
    if let Some((name, ..)) = named {
        return (*name).to_owned();
    }
    let (bank, number) = match operand {
        Operand::Int(value) => return value.to_string(),
        Operand::Float(value) => return names::float(value, dwords > 1).to_owned(),
        Operand::Vgpr(number) => (names::VGPRS, number),
        Operand::Sgpr(number @ sgpr::TTMP0..sgpr::M0) => (names::TTMPS, number),
        Operand::Sgpr(number) => (names::SGPRS, number),
        Operand::None | Operand::Literal | Operand::Special(_) => return "off".to_owned(),
    };
    let first = u32::from(number - bank.first);
    match dwords {
        ..=1 => format!("{}{first}", bank.prefix),
        _ => format!("{}[{first}:{}]", bank.prefix, first + u32::from(dwords) - 1),
    }
}
