//! Directives: data, padding and symbols.

use super::cursor::{Cursor, Parsed, Value, is_symbol};

pub(super) enum Effect {
    Emit(Vec<u8>),
    /// Gives a value to the symbol that is the line's `token`th.
    Define {
        token: usize,
        value: Value,
    },
}

/// Keeps a mistyped count from filling memory.
const MAX_CODE_BYTES: i64 = 64 << 20;
/// `s_nop 0`, which pads code unless the directive says otherwise.
const PADDING: i64 = 0xbf80_0000;

pub(super) fn read(cursor: &mut Cursor) -> Parsed<Effect> {
    if cursor.peek_second() == "=" {
        return definition(cursor, "=");
    }
    let name = cursor.advance().to_ascii_lowercase();
    let bytes = match name.as_str() {
        ".set" | ".equ" => return definition(cursor, ","),
        ".byte" => list(cursor, |cursor| datum(cursor, 1))?,
        ".short" | ".2byte" => list(cursor, |cursor| datum(cursor, 2))?,
        ".long" | ".int" | ".4byte" => list(cursor, |cursor| datum(cursor, 4))?,
        ".quad" | ".8byte" => list(cursor, |cursor| datum(cursor, 8))?,
        ".float" => list(cursor, |cursor| Ok((real(cursor)? as f32).to_le_bytes().into()))?,
        ".double" => list(cursor, |cursor| Ok(real(cursor)?.to_le_bytes().into()))?,
        ".ascii" => list(cursor, string)?,
        ".asciz" | ".string" => list(cursor, |cursor| Ok([string(cursor)?, vec![0]].concat()))?,
        ".fill" => {
            let count = size(cursor, MAX_CODE_BYTES)?;
            let width = if cursor.eat(",") { size(cursor, 8)? } else { 1 };
            let pattern = pattern(cursor, width)?.unwrap_or(vec![0; width]);
            repeat(cursor, &pattern, count * width)?
        }
        ".zero" | ".space" | ".skip" => {
            let count = size(cursor, MAX_CODE_BYTES)?;
            let pattern = pattern(cursor, 1)?.unwrap_or(vec![0]);
            repeat(cursor, &pattern, count)?
        }
        ".p2align" | ".p2alignl" | ".align" | ".balign" | ".balignl" => {
            let boundary = if name.starts_with(".p2") { 1 << size(cursor, 24)? } else { size(cursor, 1 << 24)?.max(1) };
            let count = (cursor.offset as usize).next_multiple_of(boundary) - cursor.offset as usize;
            match pattern(cursor, if name.ends_with('l') { 4 } else { 1 })? {
                Some(pattern) => repeat(cursor, &pattern, count)?,
                None => [vec![0; count % 4], repeat(cursor, &PADDING.to_le_bytes()[..4], count / 4 * 4)?].concat(),
            }
        }
        // These are for a linker, and the output is bare code.
        ".text"
        | ".globl"
        | ".global"
        | ".protected"
        | ".hidden"
        | ".weak"
        | ".type"
        | ".size"
        | ".file"
        | ".ident"
        | ".amdgcn_target"
        | ".amdhsa_code_object_version" => {
            cursor.next = cursor.tokens.len();
            Vec::new()
        }
        _ => return Err(cursor.error_at_previous(&format!("unknown directive `{name}`"))),
    };
    Ok(Effect::Emit(bytes))
}

fn definition(cursor: &mut Cursor, separator: &str) -> Parsed<Effect> {
    if !is_symbol(cursor.peek()) {
        return Err(cursor.expected("a name"));
    }
    let token = cursor.next;
    cursor.advance();
    cursor.expect(separator)?;
    Ok(Effect::Define { token, value: cursor.expression()? })
}

fn list(cursor: &mut Cursor, item: impl Fn(&mut Cursor) -> Parsed<Vec<u8>>) -> Parsed<Vec<u8>> {
    let mut bytes = item(cursor)?;
    while cursor.eat(",") {
        bytes.extend(item(cursor)?);
    }
    Ok(bytes)
}

/// A signed or unsigned integer of `width` bytes.
fn datum(cursor: &mut Cursor, width: usize) -> Parsed<Vec<u8>> {
    let (least, most) = match width {
        1..8 => (-(1 << (8 * width - 1)), (1 << (8 * width)) - 1),
        _ => (i64::MIN, i64::MAX),
    };
    Ok(cursor.integer_in(least, most)?.to_le_bytes()[..width].to_vec())
}

fn real(cursor: &mut Cursor) -> Parsed<f64> {
    cursor.float().map_or_else(|| Ok(cursor.expression()?.number as f64), Ok)
}

fn string(cursor: &mut Cursor) -> Parsed<Vec<u8>> {
    let text = cursor.peek().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let text = text.filter(|text| !text.contains('\\')).ok_or_else(|| cursor.expected("a string without escapes"))?;
    cursor.advance();
    Ok(text.into())
}

/// A number that decides where later labels are, and so cannot depend on one of them.
fn size(cursor: &mut Cursor, most: i64) -> Parsed<usize> {
    let start = cursor.next;
    if cursor.expression()?.unknown {
        return Err(cursor.error_at(start, "a size can use only what is defined above it"));
    }
    cursor.next = start;
    Ok(cursor.integer_in(0, most)? as usize)
}

fn pattern(cursor: &mut Cursor, width: usize) -> Parsed<Option<Vec<u8>>> {
    cursor.eat(",").then(|| datum(cursor, width)).transpose()
}

fn repeat(cursor: &Cursor, pattern: &[u8], bytes: usize) -> Parsed<Vec<u8>> {
    if cursor.offset + bytes as i64 > MAX_CODE_BYTES {
        return Err(cursor.error_at(0, format!("the code would be larger than {} MiB", MAX_CODE_BYTES >> 20)));
    }
    Ok(pattern.iter().copied().cycle().take(bytes).collect())
}
