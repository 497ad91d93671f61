//! The format of a typed buffer instruction: each generation's codes, and their names.

use super::{Dialect, Piece};
use crate::Generation;
use crate::asm::cursor::{Cursor, Parsed};

/// In the order of GFX7's codes, which have the data format in their low four bits and the number format above.
const DATA: [&str; 16] = [
    "INVALID",
    "8",
    "16",
    "8_8",
    "32",
    "16_16",
    "10_11_11",
    "11_11_10",
    "10_10_10_2",
    "2_10_10_10",
    "8_8_8_8",
    "32_32",
    "16_16_16_16",
    "32_32_32",
    "32_32_32_32",
    "RESERVED_15",
];
const NUMBER: [&str; 8] = ["UNORM", "SNORM", "USCALED", "SSCALED", "UINT", "SINT", "SNORM_OGL", "FLOAT"];

impl Generation {
    /// GFX7's code for each format, in the order of this generation's codes. Later ones number only the pairs that
    /// they have.
    fn buffer_formats(self) -> impl Iterator<Item = u8> + Clone {
        const UNSCALED: u8 = 0b1011_0000;
        const FIXED: u8 = 0b0011_1111;
        const FLOAT: u8 = 0b1000_0000;
        let numbers = move |data: u8| match (DATA[usize::from(data)], self) {
            ("INVALID", _) => 1,
            ("10_11_11" | "11_11_10", Self::Gfx12) => FLOAT,
            ("10_10_10_2", Self::Gfx12) => 0b0011_0011,
            (name, _) if name.starts_with("32") => UNSCALED,
            (name, _) if name.contains("16") || name.contains("11") => FIXED | FLOAT,
            _ => FIXED,
        };
        let pairs = (0..15)
            .flat_map(move |data| (0..8).filter(move |n| numbers(data) >> n & 1 != 0).map(move |n| n << 4 | data));
        let is_split = self == Self::Gfx7;
        (0..0x80).filter(move |_| is_split).chain(pairs.filter(move |_| !is_split))
    }

    /// GFX10's code for the format that has `code` on this generation, if GFX10 has it.
    pub fn buffer_format(self, code: u8) -> Option<u8> {
        if self == Self::Gfx10 {
            return Some(code);
        }
        let pair = self.buffer_formats().nth(code.into())?;
        Self::Gfx10.buffer_formats().position(|other| other == pair).map(|code| code as u8)
    }
}

fn names(pair: u8) -> (&'static str, &'static str) {
    (DATA[usize::from(pair & 0xf)], NUMBER[usize::from(pair >> 4)])
}

/// `[BUF_FMT_32_FLOAT]`, the older `[BUF_DATA_FORMAT_32, BUF_NUM_FORMAT_FLOAT]`, or a number.
pub(crate) struct BufferFormat<'a>(pub &'a mut u8);

impl BufferFormat<'_> {
    /// 8-bit UNORM, on every generation.
    pub const DEFAULT: u8 = 1;
}

impl Piece for BufferFormat<'_> {
    fn print(&self, dialect: Dialect) -> String {
        let Some(pair) = dialect.generation().buffer_formats().nth((*self.0).into()) else { return self.0.to_string() };
        match (dialect.generation(), names(pair)) {
            (Generation::Gfx7, (data, "UNORM")) => format!("[BUF_DATA_FORMAT_{data}]"),
            (Generation::Gfx7, ("8", number)) => format!("[BUF_NUM_FORMAT_{number}]"),
            (Generation::Gfx7, (data, number)) => format!("[BUF_DATA_FORMAT_{data},BUF_NUM_FORMAT_{number}]"),
            (_, ("INVALID", _)) => "[BUF_FMT_INVALID]".to_owned(),
            (_, (data, number)) => format!("[BUF_FMT_{data}_{number}]"),
        }
    }

    fn parse(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        if !cursor.eat("[") {
            *self.0 = cursor.integer_in(0, 0x7f)? as u8;
            return Ok(());
        }
        let unknown = cursor.expected("a buffer format, such as BUF_FMT_32_FLOAT");
        let mut wanted = names(Self::DEFAULT);
        loop {
            let word = cursor.advance();
            if let Some(name) = word.strip_prefix("BUF_FMT_") {
                wanted = name.rsplit_once('_').unwrap_or((name, NUMBER[0]));
            } else if let Some(data) = word.strip_prefix("BUF_DATA_FORMAT_") {
                wanted.0 = data;
            } else {
                wanted.1 = word.strip_prefix("BUF_NUM_FORMAT_").ok_or_else(|| unknown.clone())?;
            }
            if !cursor.eat(",") {
                break;
            }
        }
        let mut all = cursor.dialect.generation().buffer_formats();
        *self.0 = all.position(|pair| names(pair) == wanted).ok_or(unknown)? as u8;
        cursor.expect("]")
    }
}
