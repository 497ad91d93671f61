//! Reads registers and constants.

use half::f16;

use super::cursor::{Cursor, Parsed};
use crate::syntax::{Class, OperandSlot, Source, names};
use crate::{Format, Operand, sgpr};

impl Cursor<'_> {
    /// An operand inside any of `sext(x)`, `-x` or `neg(x)`, and `|x|` or `abs(x)`.
    pub(super) fn source(&mut self, slot: OperandSlot) -> Parsed<Source> {
        let sext = self.open("sext");
        let after_minus = self.peek_second();
        let minus =
            (matches!(after_minus, "|" | "abs" | "lit") || names::starts_register(after_minus)) && self.eat("-");
        let neg = !minus && self.open("neg");
        let bars = self.eat("|");
        let abs = !bars && self.open("abs");
        let half = names::split_half(self.peek()).1.filter(|_| names::starts_register(self.peek()));
        let (operand, literal) = self.checked_operand(slot, bars)?;
        for (opened, closer) in [(bars, "|"), (abs, ")"), (neg, ")"), (sext, ")")] {
            if opened {
                self.expect(closer)?;
            }
        }
        Ok(Source { operand, literal, neg: minus || neg, abs: bars || abs, sext, half })
    }

    fn open(&mut self, function: &str) -> bool {
        self.peek_second() == "(" && self.eat(function) && self.eat("(")
    }

    /// An operand that suits `slot`, and its literal.
    pub fn operand(&mut self, slot: OperandSlot) -> Parsed<(Operand, u32)> {
        self.checked_operand(slot, false)
    }

    fn checked_operand(&mut self, slot: OperandSlot, in_bars: bool) -> Parsed<(Operand, u32)> {
        if slot.optional && self.eat("off") {
            return Ok((Operand::None, 0));
        }
        let start = self.next;
        let wrong = |cursor: &mut Self| {
            cursor.next = start;
            Err(cursor.expected(&describe(slot)))
        };
        let (operand, literal) = if names::starts_register(self.peek()) {
            let (operand, dwords) = self.registers()?;
            if dwords != 0 && dwords != slot.dwords && slot.class != Class::Vgprs {
                let message = format!("expected {}, but this is {} bits", describe(slot), 32 * u32::from(dwords));
                return Err(self.error_at(start, message));
            }
            (operand, 0)
        } else if matches!(slot.class, Class::Sgpr | Class::ScalarResult | Class::Vgpr | Class::Vgprs | Class::Vcc)
            || self.peek().is_empty()
        {
            return wrong(self);
        } else {
            self.constant(slot, in_bars)?
        };
        let suits = match slot.class {
            Class::Any => true,
            Class::Scalar => !matches!(operand, Operand::Vgpr(_)),
            Class::NoLiteral => operand != Operand::Literal,
            Class::InlineScalar => !matches!(operand, Operand::Vgpr(_) | Operand::Literal),
            Class::Sgpr => matches!(operand, Operand::Sgpr(_)),
            Class::ScalarResult => matches!(operand, Operand::Sgpr(_) | Operand::Special(_)),
            Class::Vgpr | Class::Vgprs => matches!(operand, Operand::Vgpr(_)),
            Class::Vcc => operand == Operand::VCC,
            Class::Literal => operand == Operand::Literal,
        };
        if suits { Ok((operand, literal)) } else { wrong(self) }
    }

    /// `v1`, `s[4:7]`, `vcc` or `[s4, s5]`, and its size in dwords; 0 if it has every size.
    fn registers(&mut self) -> Parsed<(Operand, u8)> {
        let start = self.next;
        let (first, dwords) = if self.eat("[") { self.register_list()? } else { self.register_range()? };
        match first {
            Operand::Sgpr(number @ ..sgpr::M0) if number % dwords.next_power_of_two().min(4) != 0 => {
                Err(self.error_at(start, "scalar registers start at a multiple of 2 for a pair, and of 4 for more"))
            }
            _ => Ok((first, dwords)),
        }
    }

    fn register_list(&mut self) -> Parsed<(Operand, u8)> {
        let (first, mut dwords) = self.register_range()?;
        while self.eat(",") {
            let (next, size) = self.register_range()?;
            if size != 1 || dwords >= MAX_DWORDS || next.code() != first.code() + u32::from(dwords) {
                return Err(self.error_at_previous("the registers of a list must be consecutive"));
            }
            dwords += 1;
        }
        self.expect("]").map(|()| (first, dwords))
    }

    fn register_range(&mut self) -> Parsed<(Operand, u8)> {
        if let Some(named) = names::named_operand(self.peek(), self.dialect.generation()) {
            self.advance();
            return Ok(named);
        }
        let (bank, digits) =
            names::bank(self.peek(), self.dialect.generation()).ok_or_else(|| self.expected("a register"))?;
        self.advance();
        let highest = i64::from(bank.count) - 1;
        let (first, last) = if digits.is_empty() {
            self.expect("[")?;
            let first = self.integer_in(0, highest)?;
            let limit = highest.min(first + i64::from(MAX_DWORDS) - 1);
            let last = if self.eat(":") { self.integer_in(first, limit)? } else { first };
            self.expect("]")?;
            (first, last)
        } else {
            let number = digits.parse().ok().filter(|&number| number <= highest);
            let message = || format!("the last register is {}{highest}", bank.prefix);
            let number = number.ok_or_else(|| self.error_at_previous(&message()))?;
            (number, number)
        };
        Ok(((bank.operand)(bank.first + first as u8), (last - first + 1) as u8))
    }

    /// A number, as an inline constant if one has its value, and else as a literal.
    fn constant(&mut self, slot: OperandSlot, in_bars: bool) -> Parsed<(Operand, u32)> {
        let forced = self.open("lit");
        let start = self.next;
        let (bits, literal, late) = match self.float() {
            Some(value) => {
                let (bits, literal) = float_bits(value, slot.format);
                (bits, literal, false)
            }
            None => {
                let value = if in_bars { self.term() } else { self.expression() }?;
                let (bits, literal) = integer_bits(if value.unknown { 0 } else { value.number }, slot.format);
                (bits, literal, value.late)
            }
        };
        if forced {
            self.expect(")")?;
        }
        match (bits.and_then(|bits| slot.inline_constant(bits, self.dialect)), literal) {
            (Some(inline), _) if !forced && !late && slot.class != Class::Literal => Ok((inline, 0)),
            (_, Some(literal)) => Ok((Operand::Literal, literal)),
            (_, None) => Err(self.error_at(start, "no literal for this operand has that value")),
        }
    }
}

const MAX_DWORDS: u8 = 32;

/// What an inline constant would have to read as, and the literal, if one can hold the value.
type Bits = (Option<u64>, Option<u32>);

fn float_bits(value: f64, format: Format) -> Bits {
    let dword = match format {
        Format::F64 => return (Some(value.to_bits()), Some((value.to_bits() >> 32) as u32)),
        _ if format.bits() >= 64 && !format.is_tile() => return (Some(value.to_bits()), None),
        Format::Bf16 | Format::Bf16x2 => Some((value as f32).to_bits() >> 16),
        Format::F16 | Format::F16x2 | Format::Mixed => {
            Some(f16::from_f64(value)).filter(|half| half.is_finite()).map(|half| half.to_bits().into())
        }
        _ => Some(value as f32).filter(|single| single.is_finite()).map(f32::to_bits),
    };
    (dword.map(u64::from), dword)
}

fn integer_bits(value: i64, format: Format) -> Bits {
    let fits = |bits: u32| (-(1 << (bits - 1))..1 << bits).contains(&value);
    let dword = fits(32).then_some(value as u32);
    match format {
        Format::F64 if dword.is_none() => (Some(value as u64), (value as u32 == 0).then_some((value >> 32) as u32)),
        _ if format.bits() >= 64 && !format.is_tile() => (Some(value as u64), dword),
        Format::F16 | Format::Bf16 | Format::Mixed if fits(16) => {
            let negative_inline = (-16..0).contains(&(value as i16));
            let bits = if negative_inline { value as i16 as u32 } else { (value as u16).into() };
            (Some(bits.into()), Some((value as u16).into()))
        }
        _ if format.bits() == 16 && fits(16) => (dword.map(u64::from), Some((value as u16).into())),
        _ => (dword.map(u64::from), dword),
    }
}

fn describe(slot: OperandSlot) -> String {
    let size = 32 * u32::from(slot.dwords);
    let what = match slot.class {
        Class::Vcc if slot.dwords == 1 => "vcc_lo".to_owned(),
        Class::Vcc => "vcc".to_owned(),
        Class::Literal => "a number".to_owned(),
        Class::Any => format!("a {size}-bit register or a constant"),
        Class::Scalar => format!("a {size}-bit scalar register or a constant"),
        Class::NoLiteral => format!("a {size}-bit register or an inline constant"),
        Class::InlineScalar => format!("a {size}-bit scalar register or an inline constant"),
        Class::Sgpr | Class::ScalarResult => format!("a {size}-bit scalar register"),
        Class::Vgprs => "vector registers".to_owned(),
        Class::Vgpr => format!("a {size}-bit vector register"),
    };
    match slot.format {
        Format::Mask => format!("{what} (a lane mask in wave{size})"),
        _ if slot.optional => format!("{what} or off"),
        _ => what,
    }
}
