//! Small values with a syntax of their own.

use super::{Class, Dialect, Number, Piece, Slot, names};
use crate::asm::cursor::{Cursor, Parsed};
use crate::{Export, Image, Interp, Operand};

pub(crate) struct Ranged {
    pub value: i32,
    pub style: Number,
}

impl Piece for Ranged {
    fn print(&self, _: Dialect) -> String {
        match self.value {
            value if !self.style.hex => value.to_string(),
            value @ ..0 => format!("-{:#x}", value.unsigned_abs()),
            value => format!("{value:#x}"),
        }
    }

    fn parse(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        self.value = cursor.integer_in((*self.style.range.start()).into(), (*self.style.range.end()).into())? as i32;
        Ok(())
    }
}

/// One of a few words.
pub(crate) struct Choice {
    pub index: usize,
    pub names: &'static [&'static str],
}

impl Piece for Choice {
    fn print(&self, _: Dialect) -> String {
        self.names.get(self.index).copied().unwrap_or("?").to_owned()
    }

    fn parse(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        let word = cursor.peek();
        let index =
            self.names.iter().position(|name| *name == word || name.strip_prefix(names::DIM_PREFIX) == Some(word));
        self.index = index.ok_or_else(|| cursor.expected(&format!("one of {}", self.names.join(", "))))?;
        cursor.advance();
        Ok(())
    }
}

/// `[0,1,0]`. Items left off the end are 0.
pub(crate) struct List<'a> {
    pub items: &'a mut [u8],
    pub max: u8,
}

impl Piece for List<'_> {
    fn print(&self, _: Dialect) -> String {
        format!("{:?}", self.items).replace(' ', "")
    }

    fn parse(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        self.items.fill(0);
        cursor.expect("[")?;
        for (i, item) in self.items.iter_mut().enumerate() {
            // Only lists of bits may be short.
            if i > 0 && self.max == 1 && cursor.peek() == "]" {
                break;
            } else if i > 0 {
                cursor.expect(",")?;
            }
            *item = cursor.integer_in(0, self.max.into())? as u8;
        }
        cursor.expect("]")
    }
}

/// `attr3.y`
pub(crate) struct Attribute<'a>(pub &'a mut Interp);

const CHANNELS: [&str; 4] = ["x", "y", "z", "w"];

impl Piece for Attribute<'_> {
    fn print(&self, _: Dialect) -> String {
        format!("attr{}.{}", self.0.attribute, CHANNELS[usize::from(self.0.channel) % CHANNELS.len()])
    }

    fn parse(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        let parsed = cursor.peek().strip_prefix("attr").and_then(|rest| {
            let (number, channel) = rest.split_once('.')?;
            Some((number.parse().ok().filter(|&n| n < 64)?, CHANNELS.iter().position(|&name| name == channel)? as u8))
        });
        (self.0.attribute, self.0.channel) = parsed.ok_or_else(|| cursor.expected("an attribute, such as attr0.x"))?;
        cursor.advance();
        Ok(())
    }
}

/// `mrt0`, `pos0`, `param0` and so on.
pub(crate) struct ExportTarget<'a>(pub &'a mut u8);

fn export_target(target: u8) -> String {
    match target {
        Export::MRT0..Export::MRTZ => format!("mrt{}", target - Export::MRT0),
        Export::MRTZ => "mrtz".to_owned(),
        Export::NULL => "null".to_owned(),
        Export::POS0..=16 => format!("pos{}", target - Export::POS0),
        Export::PRIM => "prim".to_owned(),
        Export::PARAM0.. => format!("param{}", target - Export::PARAM0),
        _ => format!("invalid_target_{target}"),
    }
}

impl Piece for ExportTarget<'_> {
    fn print(&self, _: Dialect) -> String {
        export_target(*self.0)
    }

    fn parse(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        let target = (0..64).find(|&target| export_target(target) == cursor.peek());
        *self.0 = target.ok_or_else(|| cursor.expected("an export target, such as mrt0, pos0 or param0"))?;
        cursor.advance();
        Ok(())
    }
}

/// `[BUF_FMT_32_FLOAT]`, the older `[BUF_DATA_FORMAT_32, BUF_NUM_FORMAT_FLOAT]`, or a number.
pub(crate) struct BufferFormat<'a>(pub &'a mut u8);

impl BufferFormat<'_> {
    /// `BUF_FMT_8_UNORM`
    pub const DEFAULT: u8 = 1;
}

impl Piece for BufferFormat<'_> {
    fn print(&self, _: Dialect) -> String {
        match self.0.checked_sub(1).map(|index| names::buffer_formats().nth(index.into())) {
            None => "[BUF_FMT_INVALID]".to_owned(),
            Some(Some((data, number))) => format!("[BUF_FMT_{data}_{number}]"),
            Some(None) => self.0.to_string(),
        }
    }

    fn parse(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        if !cursor.eat("[") {
            *self.0 = cursor.integer_in(0, 0x7f)? as u8;
            return Ok(());
        }
        let unknown = cursor.expected("a buffer format, such as BUF_FMT_32_FLOAT");
        let mut wanted = ("8", "UNORM");
        loop {
            let word = cursor.advance();
            if let Some(name) = word.strip_prefix("BUF_FMT_") {
                wanted = name.rsplit_once('_').unwrap_or((name, ""));
            } else if let Some(data) = word.strip_prefix("BUF_DATA_FORMAT_") {
                wanted.0 = data;
            } else {
                wanted.1 = word.strip_prefix("BUF_NUM_FORMAT_").ok_or_else(|| unknown.clone())?;
            }
            if !cursor.eat(",") {
                break;
            }
        }
        let mut all = std::iter::once(("INVALID", "")).chain(names::buffer_formats());
        *self.0 = all.position(|format| format == wanted).ok_or(unknown)? as u8;
        cursor.expect("]")
    }
}

/// The `count` address registers of an image instruction, one by one: `[v4, v9, v2]`.
pub(crate) struct AddressList<'a> {
    pub image: &'a mut Image,
    pub count: u8,
}

impl Piece for AddressList<'_> {
    fn print(&self, _: Dialect) -> String {
        let registers: Vec<_> = (0..self.count.into()).map(|i| format!("v{}", self.image.address(i))).collect();
        format!("[{}]", registers.join(", "))
    }

    fn parse(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        cursor.expect("[")?;
        for (i, register) in self.image.vaddr.iter_mut().enumerate().take(self.count.into()) {
            if i > 0 && !cursor.eat(",") {
                return Err(cursor.expected(&format!("{} address registers", self.count)));
            }
            if let Operand::Vgpr(number) = cursor.operand(Slot::registers(Class::Vgpr, 1))?.0 {
                *register = number;
            }
        }
        self.image.nsa_dwords = (self.count - 1).div_ceil(4);
        if cursor.eat("]") { Ok(()) } else { Err(cursor.expected(&format!("only {} address registers", self.count))) }
    }
}
