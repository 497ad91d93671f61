//! Reads one instruction, by trying each of its opcode's forms from the shortest.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::cursor::{Cursor, Fault, Parsed};
use crate::syntax::pieces::BufferFormat;
use crate::syntax::{self, Dialect, Piece, Slot, Source, Visitor};
use crate::{
    Buffer, Dpp8, Dpp16, DppControl, Encoding, Extension, Fields, Flat, Format, Inst, Kind, Modifiers, Opcode, Operand,
    Sdwa, Select, Unused, encode,
};

impl Opcode {
    /// The opcode that has this mnemonic, in lower case and with no suffix.
    pub fn from_mnemonic(mnemonic: &str) -> Option<Self> {
        static BY_MNEMONIC: LazyLock<HashMap<&str, Opcode>> =
            LazyLock::new(|| Opcode::all().map(|opcode| (opcode.mnemonic(), opcode)).collect());
        BY_MNEMONIC.get(mnemonic).copied()
    }

    /// Each form, with no operands and with every modifier as it is when left out.
    fn forms(self) -> Vec<Inst> {
        let info = self.info();
        let form = |encoding, fields| Inst { encoding, fields, ..Inst::new(self) };
        let valu = |extension| Fields::Valu(Modifiers::default(), extension);
        let fields = match info.encoding {
            _ if info.kind == Kind::Interpolate => Fields::Interp(Default::default(), Default::default()),
            Encoding::Sop1 | Encoding::Sop2 | Encoding::Sopc => Fields::None,
            Encoding::Sopk | Encoding::Sopp => Fields::Immediate(0),
            Encoding::Vop3p if info.src[0] != Format::Mixed => {
                Fields::Valu(Modifiers { op_sel_hi: 0b111, ..Modifiers::default() }, Extension::None)
            }
            Encoding::Vop1 | Encoding::Vop2 | Encoding::Vopc | Encoding::Vop3 | Encoding::Vop3p | Encoding::Vintrp => {
                valu(Extension::None)
            }
            Encoding::Smem => Fields::Smem(Default::default()),
            Encoding::Ds => Fields::Ds(Default::default()),
            Encoding::Mubuf => Fields::Buffer(Default::default()),
            Encoding::Mtbuf => Fields::Buffer(Buffer { format: Some(BufferFormat::DEFAULT), ..Default::default() }),
            Encoding::Flat | Encoding::Global | Encoding::Scratch => {
                Fields::Flat(Flat { segment: info.encoding.segment(), ..Default::default() })
            }
            Encoding::Mimg => Fields::Image(Default::default()),
            Encoding::Exp => Fields::Export(Default::default()),
        };
        let mut forms = vec![form(info.encoding, fields)];
        if info.encoding != Encoding::Vop3 && info.vop3_number().is_some() {
            forms.push(form(Encoding::Vop3, fields));
        }
        if info.has_sdwa() {
            let whole = Select::Dword;
            let sdwa = Sdwa { dst_sel: whole, dst_unused: Unused::Preserve, src_sel: [whole; 2], sext: [false; 2] };
            forms.push(form(info.encoding, valu(Extension::Sdwa(sdwa))));
        }
        if info.has_dpp() {
            let control = DppControl::QuadPerm(0);
            let dpp16 = Dpp16 { control, row_mask: 0xf, bank_mask: 0xf, bound_ctrl: false, fetch_inactive: false };
            forms.push(form(info.encoding, valu(Extension::Dpp16(dpp16))));
            forms.push(form(info.encoding, valu(Extension::Dpp8(Dpp8 { lanes: [0; 8], fetch_inactive: false }))));
        }
        forms
    }
}

/// The bytes of the instruction that `cursor` is at.
pub(super) fn assemble(cursor: &mut Cursor) -> Parsed<Vec<u8>> {
    let word = cursor.advance().to_ascii_lowercase();
    let suffix = ["_e32", "_e64", "_sdwa", "_dpp"].into_iter().find(|suffix| word.ends_with(suffix));
    let mnemonic = &word[..word.len() - suffix.map_or(0, str::len)];
    let whole = cursor.error_at_previous("");
    let error = |message| Fault { message, ..whole };
    let opcode = Opcode::from_mnemonic(mnemonic).ok_or_else(|| error(format!("unknown instruction `{word}`")))?;
    let target = cursor.dialect.target;
    if !opcode.info().exists_on(target) {
        return Err(error(format!("{} has no {mnemonic}", target.name())));
    }

    let operands = cursor.tokens.split_off(cursor.next);
    // The form that understood the most has the most helpful complaint.
    let mut best = (None, error(format!("{mnemonic} has no {} form", suffix.unwrap_or_default())));
    for mut inst in opcode.forms() {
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
            None => {
                check_scalar_reads(&inst).map_err(error)?;
                return encode(&inst).map_err(|cause| error(cause.to_string()));
            }
        }
    }
    Err(best.1)
}

/// A vector instruction has two ports for SGPRs and literals; a 64-bit shift has one.
fn check_scalar_reads(inst: &Inst) -> Result<(), String> {
    use Opcode::*;
    let Fields::Valu(..) = inst.fields else { return Ok(()) };
    let implicit = matches!(inst.opcode, VDivFmasF32 | VDivFmasF64).then_some(Operand::VCC);
    let mut reads: Vec<_> = inst.src.into_iter().chain(implicit).collect();
    reads.retain(|&operand| matches!(operand, Operand::Sgpr(_) | Operand::Literal) && operand != Operand::NULL);
    reads.sort_by_key(|operand| operand.code());
    reads.dedup();
    let limit = if matches!(inst.opcode, VLshlrevB64 | VLshrrevB64 | VAshrrevI64) { 1 } else { 2 };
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

    fn source(&mut self, source: &mut Source, slot: Slot) {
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
