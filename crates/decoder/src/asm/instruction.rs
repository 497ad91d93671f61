//! Reads one instruction, by trying each of its opcode's forms from the shortest.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::cursor::{Cursor, Fault, Parsed};
use crate::syntax::{self, Dialect, OperandSlot, Piece, Source, Visitor};
use crate::{Encoding, Fields, Generation, Info, Inst, Opcode, Operand, Target, encode};

impl Opcode {
    /// The opcode that has this mnemonic on GFX10, in lower case and with no suffix.
    pub fn from_mnemonic(mnemonic: &str) -> Option<Self> {
        row(mnemonic, Target::Rdna2).map(|info| info.opcode)
    }
}

/// The row of the target's generation that has this mnemonic. As in LLVM, GFX10's name for an opcode will also do.
fn row(mnemonic: &str, target: Target) -> Option<&'static Info> {
    type Index = OnceLock<HashMap<&'static str, &'static Info>>;
    static BY_GENERATION: [Index; 3] = [const { OnceLock::new() }; 3];
    let index = BY_GENERATION[target.generation() as usize].get_or_init(|| {
        let is_renamed = |info: &&Info| !info.is_uniform && info.encoding != Encoding::Vopd && !info.swaps_data();
        let older = target.rows().filter(is_renamed).map(|info| (info.opcode.mnemonic(), info));
        // Of two rows with one opcode, the first keeps its name.
        older.collect::<Vec<_>>().into_iter().rev().chain(target.rows().map(|info| (info.mnemonic, info))).collect()
    });
    index.get(mnemonic).copied()
}

/// The bytes of the instruction that `cursor` is at.
pub(super) fn assemble(cursor: &mut Cursor) -> Parsed<Vec<u8>> {
    let whole = cursor.error_at(cursor.next, "");
    let error = |message: &str| Fault { message: message.to_owned(), ..whole };
    let joint = cursor.tokens.windows(2).position(|pair| pair.iter().all(|token| token.text == ":"));
    let second = joint.map(|joint| cursor.tokens.drain(joint..).skip(2).collect());
    let mut inst = operation(cursor)?;
    if let Some(tokens) = second {
        (cursor.tokens, cursor.next) = (tokens, 0);
        let operations = [inst, operation(cursor)?];
        check_pair(operations).map_err(error)?;
        inst = Inst::dual(operations);
    } else if inst.encoding == Encoding::Vopd {
        return Err(cursor.expected("`::` and a second operation"));
    }
    encode(&inst).map_err(|cause| error(&cause.to_string()))
}

fn operation(cursor: &mut Cursor) -> Parsed<Inst> {
    let word = cursor.advance().to_ascii_lowercase();
    let suffix = ["_e32", "_e64", "_sdwa", "_e64_dpp", "_dpp"].into_iter().find(|suffix| word.ends_with(suffix));
    let mnemonic = &word[..word.len() - suffix.map_or(0, str::len)];
    let whole = cursor.error_at_previous("");
    let error = |message| Fault { message, ..whole };
    let target = cursor.dialect.target;
    let Some(info) = row(mnemonic, target).filter(|info| target == Target::Rdna2 || info.exists_on(target)) else {
        let has_it = |other: &Target| row(mnemonic, *other).is_some_and(|info| info.exists_on(*other));
        return Err(error(match Target::ALL.into_iter().find(has_it) {
            Some(other) => format!("{} has no {mnemonic}; --target {} has", target.name(), other.name()),
            None => format!("unknown instruction `{word}`"),
        }));
    };

    let operands = cursor.tokens.split_off(cursor.next);
    // The form that understood the most has the most helpful complaint.
    let mut best = (None, error(format!("{mnemonic} has no {} form", suffix.unwrap_or_default())));
    for mut inst in info.forms() {
        if suffix.is_some_and(|suffix| suffix != syntax::suffix(&inst)) {
            continue;
        }
        (cursor.tokens, cursor.next) = (operands.clone(), 0);
        let mut reader = Reader { cursor, fault: None, last: whole.start, understood: 0 };
        syntax::walk(&mut inst, &mut reader);
        let understood = Some(reader.understood);
        match reader.fault.or(cursor.expect_end().err()) {
            Some(fault) if understood > best.0 => best = (understood, fault),
            Some(_) => {}
            None => return check_scalar_reads(&inst).map(|()| inst).map_err(error),
        }
    }
    Err(best.1)
}

fn check_pair([first, second]: [Inst; 2]) -> Result<(), &'static str> {
    let has_literal = |inst: &Inst| inst.src.contains(&Operand::Literal);
    if first.encoding != Encoding::Vopd || second.encoding != Encoding::Vopd {
        Err("`::` joins two v_dual instructions")
    } else if has_literal(&first) && has_literal(&second) && first.literal != second.literal {
        Err("an instruction has room for only one literal")
    } else if (first.dst.code() ^ second.dst.code()) & 1 == 0 {
        Err("one destination must be even and the other odd")
    } else {
        Ok(())
    }
}

/// A vector instruction has two ports for SGPRs and literals; a 64-bit shift has one, as all do on GFX7.
fn check_scalar_reads(inst: &Inst) -> Result<(), String> {
    use Opcode::*;
    let Fields::Valu(..) = inst.fields else { return Ok(()) };
    let implicit = matches!(inst.opcode, VDivFmasF32 | VDivFmasF64).then_some(Operand::VCC);
    let mut reads: Vec<_> = inst.src.into_iter().chain(implicit).collect();
    reads.retain(|&operand| matches!(operand, Operand::Sgpr(_) | Operand::Literal) && operand != Operand::NULL);
    reads.sort_by_key(|operand| operand.code());
    reads.dedup();
    let limit = match inst.opcode {
        VWritelaneB32 => 2,
        VLshlrevB64 | VLshrrevB64 | VAshrrevI64 => 1,
        _ => 1 + usize::from(inst.info().generation != Generation::Gfx7),
    };
    if reads.len() <= limit { Ok(()) } else { Err(format!("at most {limit} of the sources may be SGPRs or a literal")) }
}

/// Fills in an instruction from a line. Modifiers are found by name and taken out of the line,
/// which leaves the operands in order. After the first fault it does nothing more.
struct Reader<'c, 'a> {
    cursor: &'c mut Cursor<'a>,
    fault: Option<Fault>,
    /// Where in the line the last operand starts, or else the mnemonic.
    last: usize,
    /// How many modifiers and operands were recognised.
    understood: usize,
}

/// A modifier says more about which form is meant than all the operands do.
const MODIFIER_WEIGHT: usize = 8;

impl<'a> Reader<'_, 'a> {
    fn read(&mut self, parse: impl FnOnce(&mut Cursor<'a>) -> Parsed<()>) {
        if self.fault.is_none() {
            self.fault = parse(self.cursor).err();
        }
    }

    fn read_operand(&mut self, parse: impl FnOnce(&mut Cursor<'a>) -> Parsed<()>) {
        if self.cursor.next > 0 {
            self.cursor.eat(",");
        }
        self.last = self.cursor.error_at(self.cursor.next, "").start;
        self.read(parse);
        self.understood += usize::from(self.fault.is_none());
    }

    fn read_modifier(&mut self, name: &str, parse: impl FnOnce(&mut Cursor<'a>) -> Parsed<()>) -> bool {
        let position = self.cursor.tokens.iter().position(|token| token.text == name);
        let Some(start) = position.filter(|_| self.fault.is_none()) else { return false };
        self.understood += MODIFIER_WEIGHT;
        self.cursor.next = start + 1;
        self.read(parse);
        let comma = start > 0 && self.cursor.tokens[start - 1].text == ",";
        self.cursor.tokens.drain(start - usize::from(comma)..self.cursor.next);
        self.cursor.next = 0;
        true
    }
}

impl Visitor for Reader<'_, '_> {
    fn dialect(&self) -> Dialect {
        self.cursor.dialect
    }

    fn flag(&mut self, name: &'static str, value: &mut bool) {
        *value = self.read_modifier(name, |_| Ok(()));
    }

    fn named(&mut self, name: &'static str, piece: &mut dyn Piece, _: bool) -> bool {
        self.read_modifier(name, |cursor| cursor.expect(":").and_then(|()| piece.parse(cursor)))
    }

    fn source(&mut self, source: &mut Source, slot: OperandSlot) {
        self.read_operand(|cursor| cursor.source(slot).map(|parsed| *source = parsed));
    }

    fn piece(&mut self, piece: &mut dyn Piece) {
        self.read_operand(|cursor| piece.parse(cursor));
    }

    fn looks_like(&mut self, ahead: usize, test: fn(&str) -> bool, _: bool) -> bool {
        let mut depth = 0;
        let operands = self.cursor.tokens[self.cursor.next..].split(|token| {
            depth += i32::from(token.text == "[") - i32::from(token.text == "]");
            depth == 0 && token.text == ","
        });
        operands.filter_map(|tokens| tokens.first()).nth(ahead).is_some_and(|token| test(token.text))
    }

    fn require(&mut self, holds: bool, message: &str) {
        if !holds && self.fault.is_none() {
            self.fault = Some(Fault { start: self.last, message: message.to_owned() });
        }
    }
}
