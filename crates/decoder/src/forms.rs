//! The forms that a row can take, and a sample of each.

use crate::layout::gfx12::vbuffer::FIRST_TYPED;
use crate::syntax::buffer_format::BufferFormat;
use crate::syntax::{self, Class, Dialect, OperandSlot, Piece, Source, Visitor};
use crate::{
    AtomicOp, Buffer, Dim, Dpp8, Dpp16, DppControl, Encoding, Extension, Fields, Flat, Format, Generation, ImageAction,
    Immediate, Info, Inst, Kind, Modifiers, Opcode, Operand, Sdwa, Select, Target, Unused, WaveSize, decode, encode,
};

impl Info {
    /// Each form, with no operands and with every modifier as it is when left out.
    pub(crate) fn forms(&'static self) -> Vec<Inst> {
        let form = |encoding, fields| Inst { encoding, fields, ..Inst::of(self) };
        let valu = |extension| Fields::Valu(Modifiers::default(), extension);
        let interp = Fields::Interp(Default::default(), Default::default());
        let fields = match self.encoding {
            _ if self.kind == Kind::Interpolate => interp,
            Encoding::Vintrp | Encoding::Vinterp | Encoding::Vdsdir => interp,
            Encoding::Sop1 if self.immediate == Immediate::Message => Fields::Immediate(0),
            Encoding::Sop1 | Encoding::Sop2 | Encoding::Sopc => Fields::None,
            Encoding::Sopk | Encoding::Sopp => Fields::Immediate(0),
            Encoding::Vop3p if self.src[0] != Format::Mixed => {
                Fields::Valu(Modifiers { op_sel_hi: 0b111, ..Modifiers::default() }, Extension::None)
            }
            Encoding::Vop1 | Encoding::Vop2 | Encoding::Vopc | Encoding::Vop3 | Encoding::Vop3p | Encoding::Vopd => {
                valu(Extension::None)
            }
            Encoding::Smem => Fields::Smem(Default::default()),
            Encoding::Ds => Fields::Ds(Default::default()),
            Encoding::Vbuffer if self.number < FIRST_TYPED => Fields::Buffer(Default::default()),
            Encoding::Mubuf => Fields::Buffer(Default::default()),
            Encoding::Mtbuf | Encoding::Vbuffer => {
                Fields::Buffer(Buffer { format: Some(BufferFormat::DEFAULT), ..Default::default() })
            }
            Encoding::Flat | Encoding::Global | Encoding::Scratch => {
                Fields::Flat(Flat { segment: self.encoding.segment(), ..Default::default() })
            }
            Encoding::Mimg | Encoding::Vimage | Encoding::Vsample => Fields::Image(Default::default()),
            Encoding::Exp => Fields::Export(Default::default()),
        };
        let mut forms = vec![form(self.encoding, fields)];
        if self.encoding != Encoding::Vop3 && self.vop3_number().is_some() {
            forms.push(form(Encoding::Vop3, fields));
        }
        if self.has_sdwa() {
            let whole = Select::Dword;
            let sdwa = Sdwa { dst_sel: whole, dst_unused: Unused::Preserve, src_sel: [whole; 2], sext: [false; 2] };
            forms.push(form(self.encoding, valu(Extension::Sdwa(sdwa))));
        }
        if self.has_dpp() {
            let control = DppControl::QuadPerm(0);
            let dpp16 = Dpp16 { control, row_mask: 0xf, bank_mask: 0xf, bound_ctrl: false, fetch_inactive: false };
            let dpp8 = Dpp8 { lanes: [0; 8], fetch_inactive: false };
            let bases = if self.generation == Generation::Gfx12 { forms.clone() } else { vec![forms[0]] };
            for base in bases {
                let fields =
                    [Extension::Dpp16(dpp16), Extension::Dpp8(dpp8)].map(|dpp| Fields::Valu(base.modifiers(), dpp));
                forms.extend(fields.map(|fields| Inst { fields, ..base }));
            }
        }
        forms
    }
}

/// One instruction of every form that `target` has, with operands that are valid in both wave sizes. A VOPD opcode
/// comes second, after a move.
pub fn samples(target: Target) -> Vec<Inst> {
    let dialect = Dialect { target, wave: WaveSize::Wave32 };
    let filled = |mut inst: Inst, vgpr| {
        choose_modifiers(&mut inst);
        syntax::walk(&mut inst, &mut Sampler { dialect, vgpr, sgpr: 8 });
        inst
    };
    let moves = target.rows().find(|info| (info.encoding, info.opcode) == (Encoding::Vopd, Opcode::VMovB32));
    let forms = target.rows().filter(|info| info.exists_on(target)).flat_map(Info::forms);
    let sample = |form: Inst| {
        let inst = match moves.filter(|_| form.encoding == Encoding::Vopd) {
            Some(moves) => Inst::dual([filled(moves.forms()[0], 21), filled(form, 4)]),
            None => filled(form, 4),
        };
        decode(&encode(&inst).ok()?, 0, target).ok()
    };
    forms.filter_map(sample).collect()
}

/// Sets the modifiers without which an instruction is not valid.
fn choose_modifiers(inst: &mut Inst) {
    let info = inst.info();
    match &mut inst.fields {
        Fields::Ds(ds) => ds.gds = info.mnemonic.starts_with("ds_gws") || info.opcode == Opcode::DsOrderedCount,
        Fields::Export(export) => export.enable = 0xf,
        Fields::Flat(flat) if info.is_atomic() => (flat.glc, flat.policy.hint) = (true, 1),
        Fields::Image(image) => {
            let action = info.image().map(|op| op.action);
            let compares = matches!(action, Some(ImageAction::Atomic(AtomicOp::CompareSwap | AtomicOp::FCompareSwap)));
            image.dmask = if compares { 3 } else { 1 };
            image.dim = if action == Some(ImageAction::LoadSamples) { Dim::D2Msaa } else { Dim::D2 };
            if matches!(action, Some(ImageAction::IntersectRay(_))) {
                image.dim = Dim::D1;
            }
        }
        _ => {}
    }
}

/// Gives each operand the next free registers.
struct Sampler {
    dialect: Dialect,
    vgpr: u8,
    sgpr: u8,
}

impl Visitor for Sampler {
    fn dialect(&self) -> Dialect {
        self.dialect
    }

    fn flag(&mut self, _: &'static str, _: &mut bool) {}

    fn named(&mut self, _: &'static str, _: &mut dyn Piece, present: bool) -> bool {
        present
    }

    fn source(&mut self, source: &mut Source, slot: OperandSlot) {
        let take = |next: &mut u8, count: u8| std::mem::replace(next, *next + count);
        source.operand = match slot.class {
            _ if slot.optional && source.operand == Operand::None => Operand::None,
            Class::Vcc => Operand::VCC,
            Class::Literal => Operand::Literal,
            // GFX7 can read only one SGPR in a vector instruction.
            Class::Scalar | Class::InlineScalar => Operand::Sgpr(4),
            Class::Sgpr | Class::ScalarResult => Operand::Sgpr(take(&mut self.sgpr, slot.dwords.next_multiple_of(4))),
            _ => Operand::Vgpr(take(&mut self.vgpr, slot.dwords)),
        };
        source.literal = 0x4900;
    }

    fn piece(&mut self, _: &mut dyn Piece) {}

    fn looks_like(&mut self, _: usize, _: fn(&str) -> bool, known: bool) -> bool {
        known && self.dialect.generation() != Generation::Gfx12
    }
}
