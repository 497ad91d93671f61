//! Listings that show each instruction's encoding in a comment:
//!
//! ```text
//! s_endpgm   ; encoding: [0x00,0x00,0x81,0xbf]     llvm-mc
//! s_endpgm   // 000000001604: BF810000             llvm-objdump, recomp disasm
//! s_endpgm   ; bf810000                            RADV
//! ```

use anyhow::{Context, Result, bail, ensure};
use rdna_recomp::Target;
use rdna_recomp_decoder::decode;

use super::{MAX_CODE_BYTES, is_hex, opcode, without_0x, written_bytes};

/// The line after which RADV's dump has its listing.
const RADV_START: &str = "disasm:";
const S_CODE_END: u32 = 0xbf9f_0000;

struct Encoded {
    address: Option<u64>,
    bytes: Vec<u8>,
}

/// The code of a listing; `None` if this is none, as assembly with such comments on only some lines is not.
pub fn read(text: &str) -> Result<Option<Vec<u8>>> {
    let starts: Vec<_> =
        text.lines().enumerate().filter(|(_, line)| line.trim() == RADV_START).map(|(n, _)| n).collect();
    if let [_, second, ..] = starts[..] {
        bail!("line {}: a second shader starts here; save each listing in a file of its own", second + 1);
    }
    let lines = || text.lines().zip(1..).skip(starts.first().copied().unwrap_or(0));
    let mut instructions = lines().filter(|(line, _)| opcode(line).is_some()).peekable();
    if instructions.peek().is_none() || !instructions.all(|(line, _)| encoded(line).is_some()) {
        return Ok(None);
    }
    let mut reader = Reader::default();
    for (line, number) in lines() {
        reader.line(line.trim()).with_context(|| format!("line {number}"))?;
    }
    Ok(Some(reader.code))
}

#[derive(Default)]
struct Reader {
    code: Vec<u8>,
    last: Vec<u8>,
    first_address: Option<u64>,
    /// `llvm-objdump` has just left out a run of zeros.
    zeros_follow: bool,
    in_constants: bool,
}

impl Reader {
    fn line(&mut self, line: &str) -> Result<()> {
        let repeats =
            line.strip_prefix("(then repeated ").and_then(|rest| rest.strip_suffix(" times)")?.parse::<u32>().ok());
        if let Some(count) = repeats {
            ensure!(
                self.code.len() as u64 + u64::from(count) * self.last.len() as u64 <= MAX_CODE_BYTES,
                "too many repeats"
            );
            self.code.extend(self.last.repeat(count as usize));
        } else if line == "..." {
            self.zeros_follow = true;
        } else if line == "/* constant data */" {
            // RADV does not list the padding before its constants: three cache lines, and up to the next.
            let padded = (self.code.len() + 3 * 64).next_multiple_of(64);
            self.code.extend(S_CODE_END.to_le_bytes().repeat((padded - self.code.len()) / 4));
            self.in_constants = true;
        } else if self.in_constants && line.starts_with('[') {
            self.code.extend(line.split_once(']').and_then(|(_, rest)| words(rest)).context("expected words of data")?);
        } else if let Some(encoded) = encoded(line) {
            self.instruction(line, encoded)?;
        } else if line.starts_with('.') && !line.ends_with(':') {
            // `llvm-mc` shows no encoding for data. What only a linker needs assembles to nothing.
            let padding = format!(".zero {}\n", self.code.len() % 4096);
            let data =
                rdna_recomp_decoder::assemble(&(padding + line), Target::Rdna2, rdna_recomp_decoder::WaveSize::Wave64);
            let data = data.map_err(|error| anyhow::anyhow!(error.message))?;
            self.code.extend(&data[self.code.len() % 4096..]);
        }
        Ok(())
    }

    fn instruction(&mut self, line: &str, Encoded { address, bytes }: Encoded) -> Result<()> {
        if let Some(named) = opcode(line) {
            let decoded =
                [Target::Gfx1013, Target::Gfx1030].map(|target| decode(&bytes, 0, target).map(|inst| inst.opcode).ok());
            ensure!(
                decoded.contains(&Some(named)) || decoded == [None, None],
                "the encoding in the comment is not that of {}; to use the text, assemble it with `recomp asm`",
                named.mnemonic()
            );
        }
        if let Some(address) = address {
            let expected = self.first_address.get_or_insert(address).wrapping_add(self.code.len() as u64);
            let gap = address.wrapping_sub(expected);
            let allowed = if self.zeros_follow { MAX_CODE_BYTES.saturating_sub(self.code.len() as u64) } else { 0 };
            ensure!(gap <= allowed, "the address is {address:#x}, but the lines before end at {expected:#x}");
            self.code.resize(self.code.len() + gap as usize, 0);
        }
        self.code.extend(&bytes);
        (self.last, self.zeros_follow) = (bytes, false);
        Ok(())
    }
}

fn encoded(line: &str) -> Option<Encoded> {
    let (text, comment) = line.split_at(line.find([';', '/'])?);
    let comment = comment.strip_prefix(';').or(comment.strip_prefix("//"))?.trim();
    if text.trim().is_empty() {
        return None;
    }
    if let Some(list) = comment.strip_prefix("encoding: [") {
        let bytes =
            list.split(']').next()?.split(',').map(|byte| u8::from_str_radix(without_0x(byte.trim())?, 16).ok());
        return Some(Encoded { address: None, bytes: bytes.collect::<Option<_>>()? });
    }
    let comment = comment.split(['<', ';', '/', '#']).next()?;
    match comment.split_once(':') {
        Some((address, rest)) => {
            Some(Encoded { address: Some(u64::from_str_radix(address, 16).ok()?), bytes: words(rest)? })
        }
        None => Some(Encoded { address: None, bytes: words(comment).filter(|bytes| bytes.len() % 4 == 0)? }),
    }
}

fn words(text: &str) -> Option<Vec<u8>> {
    let words = text.split_whitespace();
    let all_hex = words.clone().all(|word| is_hex(word) && word.len() % 2 == 0 && word.len() <= 8);
    Some(words.flat_map(|word| written_bytes(word).rev()).collect())
        .filter(|bytes: &Vec<u8>| all_hex && !bytes.is_empty())
}
