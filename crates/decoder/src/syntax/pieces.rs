//! Small values with a syntax of their own.

use super::{Dialect, Number, Piece, names};
use crate::asm::cursor::{Cursor, Parsed};
use crate::{Export, Generation, Interp};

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

fn export_target(target: u8, generation: Generation) -> String {
    let exists = match generation {
        Generation::Gfx7 => !matches!(target, 16 | Export::PRIM),
        Generation::Gfx10 => true,
        Generation::Gfx12 => target != Export::NULL && target < Export::PARAM0,
    };
    match target {
        _ if !exists => format!("invalid_target_{target}"),
        Export::DUAL_SOURCE0..=22 if generation == Generation::Gfx12 => {
            format!("dual_src_blend{}", target - Export::DUAL_SOURCE0)
        }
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
    fn print(&self, dialect: Dialect) -> String {
        export_target(*self.0, dialect.generation())
    }

    fn parse(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        let target = (0..64).find(|&target| export_target(target, cursor.dialect.generation()) == cursor.peek());
        *self.0 = target.ok_or_else(|| cursor.expected("an export target, such as mrt0, pos0 or param0"))?;
        cursor.advance();
        Ok(())
    }
}
