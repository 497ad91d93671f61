//! Code that was saved as text: hexadecimal in its many layouts, listings, and assembly.

mod dump;
mod listing;
mod numbers;
#[cfg(test)]
mod tests;

use anyhow::{Result, bail, ensure};
use rdna_recomp_decoder::{Opcode, WaveSize, assemble, sweep};

/// Keeps a mistyped address or count from filling memory.
const MAX_CODE_BYTES: u64 = 64 << 20;
/// This many instructions in a row pass for a program, so that a long run of repeats is not decoded whole.
const LONG_RUN: usize = 1 << 20;

/// The bytes that a text file stands for.
pub fn to_code(bytes: &[u8]) -> Result<Vec<u8>> {
    let text = decode(bytes)?;
    let code = if let Some(code) = listing::read(&text)? {
        code
    } else if text.lines().any(is_assembly) {
        assemble_either_wave(&text, Default::default())?
    } else if let Some(code) = dump::read(&text)? {
        code
    } else {
        numbers::read(&text)?
    };
    ensure!(!code.is_empty(), "there is no code in this text");
    Ok(code)
}

/// The wave size changes only how a lane mask is spelt, so the text can be left to say which it is.
pub fn assemble_either_wave(text: &str, target: rdna_recomp::Target) -> Result<Vec<u8>> {
    let further =
        |a: rdna_recomp_decoder::AsmError, b: rdna_recomp_decoder::AsmError| if b.line > a.line { b } else { a };
    let wave32 = |first| assemble(text, target, WaveSize::Wave32).map_err(|second| further(first, second));
    Ok(assemble(text, target, WaveSize::Wave64).or_else(wave32)?)
}

/// A file's text, with plain spaces and line ends. It is UTF-8 unless it has a byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    // Buffers are padded with zeros, and DOS ended a file with control-Z.
    let text = text.trim_end_matches(['\0', '\x1a']);
    if let Some((at, c)) = text.char_indices().find(|&(_, c)| c.is_control() && !c.is_whitespace() && c != '\x1b') {
        bail!(
            "line {}: the control character {:#04x} is not text; save the file as UTF-8",
            text[..at].matches('\n').count() + 1,
            u32::from(c)
        );
    }
    let text = anstream::adapter::strip_str(text).to_string();
    let plain = |c| match c {
        '\r' | '\n' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{feff}' | '\u{200b}' => None,
        '\u{2212}' => Some('-'),
        _ if c.is_whitespace() => Some(' '),
        _ => Some(c),
    };
    let text: String = text.replace("\r\n", "\n").chars().filter_map(plain).collect();
    // What was pasted from a bug report may still have its Markdown fences.
    Ok(text.split('\n').map(|line| if line.starts_with("```") { "" } else { line }).collect::<Vec<_>>().join("\n"))
}

/// The opcode that a line of assembly starts with, after any label.
fn opcode(line: &str) -> Option<Opcode> {
    let word = statement(line)?.to_ascii_lowercase();
    Opcode::from_mnemonic(&word).or_else(|| Opcode::from_mnemonic(word.rsplit_once('_')?.0))
}

fn statement(line: &str) -> Option<&str> {
    let is_label = |word: &&str| word.ends_with(':') && !word.starts_with(|c: char| c.is_ascii_digit());
    line.split([';', '/', '#']).next()?.split_whitespace().find(|word| !is_label(word))
}

fn is_assembly(line: &str) -> bool {
    let is_directive = |word: &str| word.strip_prefix('.').is_some_and(|name| name.starts_with(char::is_alphabetic));
    opcode(line).is_some() || statement(line).is_some_and(is_directive)
}

fn is_hex(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn without_0x(word: &str) -> Option<&str> {
    word.strip_prefix("0x").or(word.strip_prefix("0X"))
}

/// The bytes of an even number of hexadecimal digits, in the order written.
fn written_bytes(digits: &str) -> impl DoubleEndedIterator<Item = u8> {
    let digit = |byte: u8| char::from(byte).to_digit(16).unwrap_or(0) as u8;
    digits.as_bytes().as_chunks().0.iter().map(move |&[high, low]| digit(high) << 4 | digit(low))
}

/// Digits with no `0x` may be numbers or bytes in memory order. This takes the usual reading, unless
/// only the other one is a program.
fn likelier(usual: Vec<u8>, other: Vec<u8>) -> Vec<u8> {
    let is_program = |code: &[u8]| {
        let mut opcodes = sweep(code, Default::default()).map_while(|line| Some(line.inst.ok()?.opcode)).zip(1..);
        opcodes.any(|(opcode, count)| count == LONG_RUN || matches!(opcode, Opcode::SEndpgm | Opcode::SSetpcB64))
            || rdna_recomp::container::is_agc(code)
            || code.starts_with(b"\x7fELF")
    };
    if !is_program(&usual) && is_program(&other) { other } else { usual }
}
