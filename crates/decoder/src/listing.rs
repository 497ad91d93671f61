//! Disassembly of whole programs.

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::{DecodeError, Inst, Target, WaveSize, decode};

/// An instruction, or up to four bytes that do not start one.
#[derive(Debug, Clone)]
pub struct Line<'a> {
    pub offset: u32,
    pub bytes: &'a [u8],
    pub inst: Result<Inst, DecodeError>,
}

/// Decodes all of `code` in order, whether or not it can be reached.
pub fn sweep(code: &[u8], target: Target) -> impl Iterator<Item = Line<'_>> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let rest = code.get(next..).filter(|rest| !rest.is_empty())?;
        let offset = u32::try_from(next).ok()?;
        let inst = decode(code, offset, target);
        let size = inst.map_or(4, |inst| usize::from(inst.size)).min(rest.len());
        next += size;
        Some(Line { offset, bytes: &rest[..size], inst })
    })
}

impl Line<'_> {
    /// The instruction as LLVM prints it, or else a directive that gives these bytes.
    pub fn text(&self, target: Target, wave: WaveSize) -> String {
        self.inst.map_or_else(|_| self.data(), |inst| inst.text(target, wave))
    }

    /// The bytes as hexadecimal words, such as `D5030000 00020501`.
    pub fn words(&self) -> String {
        let word = |bytes: &[u8]| bytes.iter().rev().map(|byte| format!("{byte:02X}")).collect::<String>();
        self.bytes.chunks(4).map(word).collect::<Vec<_>>().join(" ")
    }

    fn data(&self) -> String {
        if self.bytes.len() < 4 {
            let bytes: Vec<_> = self.bytes.iter().map(|byte| format!("{byte:#04x}")).collect();
            format!(".byte {}", bytes.join(", "))
        } else {
            format!(".long 0x{}", self.words().to_lowercase().replace(' ', ", 0x"))
        }
    }

    fn branch_target(&self) -> Option<u32> {
        self.inst.ok()?.branch_target(self.offset)?.try_into().ok()
    }
}

/// `code` with offsets, words and branch labels. It is valid input for the assembler.
pub fn listing(code: &[u8], target: Target, wave: WaveSize) -> String {
    let label = |offset: u32| format!("L_{offset:04x}");
    let targets: BTreeSet<u32> = sweep(code, target).filter_map(|line| line.branch_target()).collect();
    let labels: BTreeSet<u32> =
        sweep(code, target).map(|line| line.offset).filter(|offset| targets.contains(offset)).collect();
    let mut listing = String::new();
    for line in sweep(code, target) {
        let mut text = line.text(target, wave);
        if let Some(destination) = line.branch_target().filter(|offset| labels.contains(offset)) {
            text.truncate(text.trim_end_matches(|c: char| c.is_ascii_digit()).len());
            text += &label(destination);
        }
        if labels.contains(&line.offset) {
            let _ = writeln!(listing, "{}:", label(line.offset));
        }
        let _ = writeln!(listing, "    {text:<59} // {:06X}: {}", line.offset, line.words());
    }
    listing
}
