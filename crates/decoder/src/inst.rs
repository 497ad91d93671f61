//! A decoded instruction.

use crate::{Dual, Encoding, Format, Generation, ImageAction, ImageOp, Immediate, Info, Opcode, Operand, Special};

/// One instruction, in a form that hides how it was encoded.
///
/// ALU operands are in `dst`, `sdst` and `src`, with the formats of the opcode's row. What an
/// encoding leaves implicit is filled in:
///
/// - A vector compare's `dst` is its mask: VCC or the named SGPR, and EXEC for every `v_cmpx`.
/// - The mask that `v_cndmask_b32` or a carry-in reads is `src[2]`; a carry-out is `sdst`.
/// - `v_fmac_f32` and its kin have `dst` as `src[2]`; `v_fmamk_f32` and its kin have their literal
///   in its place in `a * b + c`.
/// - SOPK has its register as `dst`, `src[0]` or both, and a constant immediate, already
///   extended, as a literal in its last source.
///
/// - Operand codes are GFX10's, so `null` and `m0` have one number each on every generation.
/// - The half of a VGPR that a 16-bit operand names is in `op_sel`, in every encoding.
///
/// Not listed: SCC, M0, the VCC that `v_div_fmas_*` reads, and the old value of a destination that
/// is only partly written. Memory, image and export operands are in `fields`.
///
/// No operand runs past the end of its register file, except an image's data and address, and a
/// lane mask in `exec_hi`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Inst {
    pub opcode: Opcode,
    /// The row of another generation than GFX10. Read it through [`Self::info`].
    pub row: Option<&'static Info>,
    /// The row's encoding, or VOP3 for an e64 form. It decides the bytes and the text, never the meaning.
    pub encoding: Encoding,
    /// In bytes, with the literal.
    pub size: u8,
    pub dst: Operand,
    pub sdst: Operand,
    /// The read-only source that a scalar result was aimed at. The write goes nowhere: `dst` is `null`.
    pub read_only_dst: Option<Special>,
    pub src: [Operand; 3],
    pub literal: u32,
    pub fields: Fields,
}

const _: () = assert!(size_of::<Inst>() <= 64);

impl Inst {
    /// `opcode` in its shortest encoding, with no operands yet.
    #[inline]
    pub fn new(opcode: Opcode) -> Self {
        Self::of(opcode.info())
    }

    /// As [`Self::new`], for a row of any generation.
    #[inline]
    pub fn of(info: &'static Info) -> Self {
        Self {
            opcode: info.opcode,
            row: (info.generation != Generation::Gfx10).then_some(info),
            encoding: info.encoding,
            size: 4,
            dst: Operand::None,
            sdst: Operand::None,
            read_only_dst: None,
            src: [Operand::None; 3],
            literal: 0,
            fields: Fields::None,
        }
    }

    #[inline]
    pub fn info(&self) -> &'static Info {
        self.row.unwrap_or_else(|| self.opcode.info())
    }

    /// Whether the scalar unit runs it, without reaching memory.
    #[inline]
    pub fn is_scalar(&self) -> bool {
        matches!(self.fields, Fields::None | Fields::Immediate(_))
    }

    /// Whether it has one of the 64-bit vector encodings, in which every source may be any operand.
    pub(crate) fn is_long(&self) -> bool {
        matches!(self.encoding, Encoding::Vop3 | Encoding::Vop3p)
    }

    /// `dst` as the encoding names it.
    pub(crate) fn named_dst(&self) -> Operand {
        self.read_only_dst.map_or(self.dst, Operand::Special)
    }

    #[inline]
    pub(crate) fn set_named_dst(&mut self, named: Operand) {
        (self.dst, self.read_only_dst) = match named {
            Operand::Special(special) => (Operand::NULL, Some(special)),
            _ => (named, None),
        };
    }

    /// The format of `src[index]`, with [`Format::Mixed`] decided.
    #[inline]
    pub fn source_format(&self, index: usize) -> Format {
        match self.info().src[index] {
            Format::Mixed if self.modifiers().op_sel_hi >> index & 1 != 0 => Format::F16,
            Format::Mixed => Format::F32,
            format => format,
        }
    }

    /// See [`Operand::constant_bits`].
    #[inline]
    pub fn constant_bits(&self, operand: Operand, format: Format) -> Option<u64> {
        operand.constant_bits(format, self.literal)
    }

    /// All off, if the instruction has none.
    #[inline]
    pub fn modifiers(&self) -> Modifiers {
        match self.fields {
            Fields::Valu(modifiers, _) | Fields::Interp(modifiers, _) => modifiers,
            _ => Modifiers::default(),
        }
    }

    #[inline]
    pub fn extension(&self) -> Extension {
        if let Fields::Valu(_, extension) = self.fields { extension } else { Extension::None }
    }

    /// The immediate of SOPK or SOPP; 0 for other encodings.
    #[inline]
    pub fn immediate(&self) -> u16 {
        if let Fields::Immediate(value) = self.fields { value } else { 0 }
    }

    /// Where a direct branch or call at byte `offset` goes. That may be outside the code.
    #[inline]
    pub fn branch_target(&self, offset: u32) -> Option<i64> {
        (self.info().immediate == Immediate::Label)
            .then(|| i64::from(offset) + 4 + 4 * i64::from(self.immediate() as i16))
    }
}

/// What only some encodings have. Register fields hold register numbers, already scaled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fields {
    /// SOP1, SOP2 and SOPC.
    None,
    /// SOPK and SOPP.
    Immediate(u16),
    /// Every vector ALU encoding.
    Valu(Modifiers, Extension),
    /// VOPD. The other fields hold its first operation: see [`Inst::operations`].
    Dual(Dual),
    /// `src[0]` is I or J, and `src[1]` is the further source of two of the f16 opcodes.
    Interp(Modifiers, Interp),
    Smem(Smem),
    Ds(Ds),
    /// MUBUF and MTBUF.
    Buffer(Buffer),
    /// FLAT, GLOBAL and SCRATCH.
    Flat(Flat),
    Image(Image),
    Export(Export),
}

/// Modifiers, from VOP3, VOP3P, SDWA or DPP alike. In the masks, bit n is for `src[n]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Modifiers {
    pub abs: u8,
    /// For packed sources, of the low half.
    pub neg: u8,
    /// VOP3P. `v_fma_mix*` uses these bits as `abs`, and has them there.
    pub neg_hi: u8,
    /// Takes a 16-bit source from the high half. In VOP3, bit 3 puts the result there.
    /// `v_permlane*` uses bit 0 as `fi` and bit 1 as `bound_ctrl`.
    pub op_sel: u8,
    /// VOP3P: `op_sel` for the high half of the result.
    pub op_sel_hi: u8,
    pub clamp: bool,
    pub omod: OutputModifier,
}

impl Modifiers {
    /// The bit of `op_sel` that is for the result.
    pub const OP_SEL_DST: u8 = 1 << 3;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum OutputModifier {
    #[default]
    None,
    Mul2,
    Mul4,
    Div2,
}

impl OutputModifier {
    pub const ALL: [Self; 4] = [Self::None, Self::Mul2, Self::Mul4, Self::Div2];
}

/// The word that may follow VOP1, VOP2 or VOPC, and on GFX12 also VOP3 and VOP3P.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Extension {
    None,
    Sdwa(Sdwa),
    Dpp16(Dpp16),
    Dpp8(Dpp8),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sdwa {
    /// `Dword` for compares.
    pub dst_sel: Select,
    pub dst_unused: Unused,
    pub src_sel: [Select; 2],
    pub sext: [bool; 2],
}

/// A part of a register.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Select {
    Byte0,
    Byte1,
    Byte2,
    Byte3,
    Word0,
    Word1,
    Dword,
}

impl Select {
    pub const ALL: [Self; 7] =
        [Self::Byte0, Self::Byte1, Self::Byte2, Self::Byte3, Self::Word0, Self::Word1, Self::Dword];

    /// The lowest bit, and the number of bits.
    pub const fn offset_and_width(self) -> (u32, u32) {
        [(0, 8), (8, 8), (16, 8), (24, 8), (0, 16), (16, 16), (0, 32)][self as usize]
    }
}

/// What becomes of the destination's bits outside `dst_sel`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Unused {
    Pad,
    /// The sign above, zeros below.
    SignExtend,
    Preserve,
}

impl Unused {
    pub const ALL: [Self; 3] = [Self::Pad, Self::SignExtend, Self::Preserve];
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Dpp16 {
    pub control: DppControl,
    pub row_mask: u8,
    pub bank_mask: u8,
    /// A lane with no source reads 0, where otherwise it would not be written.
    pub bound_ctrl: bool,
    pub fetch_inactive: bool,
}

/// Which lane of its row of 16 a lane reads.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum DppControl {
    /// Two bits for each lane of a quad.
    QuadPerm(u8),
    RowShl(u8),
    RowShr(u8),
    RowRor(u8),
    RowMirror,
    RowHalfMirror,
    RowShare(u8),
    RowXmask(u8),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Dpp8 {
    /// The lane of its group of eight that each lane reads.
    pub lanes: [u8; 8],
    pub fetch_inactive: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Interp {
    pub attribute: u8,
    pub channel: u8,
    /// The f16 opcodes: the attribute's high half.
    pub high: bool,
    /// `v_interp_mov_f32`: 0 is P10, 1 is P20 and 2 is P0.
    pub parameter: u8,
    /// GFX12: how many exports, or for a load how many vector operations, may still be under way.
    pub wait: u8,
    /// GFX12: `wait_vm_vsrc`.
    pub skips_source_wait: bool,
}

/// GFX12's cache policy. The decoder also says what it means with `glc` and `dlc`, as GFX10 would.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Policy {
    /// `th`. Bit 0 makes an atomic return the old value.
    pub hint: u8,
    /// See the constants of this type.
    pub scope: u8,
    /// `nv` and `scale_offset`, which LLVM knows from a later processor. Their bits are reserved on gfx1200.
    pub reserved: [bool; 2],
}

impl Policy {
    pub const COMPUTE_UNIT: u8 = 0;
    pub const DEVICE: u8 = 2;
    pub const SYSTEM: u8 = 3;

    /// `glc` and `dlc`.
    pub(crate) fn coherence(self, info: &Info) -> (bool, bool) {
        match info.is_atomic() {
            true => (self.hint & 1 != 0, false),
            false => (self.scope != Self::COMPUTE_UNIT, self.scope >= Self::DEVICE),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Smem {
    /// The first SGPR loaded or stored.
    pub data: u8,
    /// The first SGPR of the address or V#.
    pub base: u8,
    /// An SGPR; `null` for none.
    pub soffset: u8,
    /// In bytes, on every generation.
    pub offset: i32,
    /// GFX7: the offset is [`Inst::literal`] dwords. `offset` has the low 32 bits of that many bytes.
    pub has_literal: bool,
    pub policy: Policy,
    pub glc: bool,
    pub dlc: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Ds {
    pub vdst: u8,
    pub addr: u8,
    pub data0: u8,
    pub data1: u8,
    /// In bytes, unless the access is to a pair: see [`Self::pair_offsets`].
    pub offset: u16,
    pub gds: bool,
}

impl Ds {
    /// `offset0` and `offset1`.
    pub const fn pair_offsets(self) -> [u8; 2] {
        self.offset.to_le_bytes()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Buffer {
    pub vdata: u8,
    /// The index if `idxen`, and then the offset if `offen`.
    pub vaddr: u8,
    /// The first SGPR of the V#.
    pub resource: u8,
    pub soffset: Operand,
    pub offset: u32,
    /// MTBUF's format, which overrides the V#'s. See [`Generation::buffer_format`].
    pub format: Option<u8>,
    /// GFX7: `vaddr` is a 64-bit offset, and there is no range check.
    pub addr64: bool,
    pub policy: Policy,
    pub offen: bool,
    pub idxen: bool,
    pub glc: bool,
    pub slc: bool,
    pub dlc: bool,
    /// Loads into LDS instead of `vdata`.
    pub lds: bool,
    /// A status dword follows the loaded data.
    pub tfe: bool,
}

impl Buffer {
    /// The size of `vaddr`.
    #[inline]
    pub fn address_dwords(&self) -> u8 {
        if self.addr64 { 2 } else { u8::from(self.idxen) + u8::from(self.offen) }
    }
}

/// The memory that a flat address is in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Segment {
    /// Any, as the address says.
    #[default]
    Flat,
    Scratch,
    Global,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Flat {
    pub segment: Segment,
    pub vdst: u8,
    pub data: u8,
    /// A 64-bit address; but a 32-bit offset in SCRATCH, and in GLOBAL with `saddr`.
    pub vaddr: Option<u8>,
    /// GLOBAL: a 64-bit base. SCRATCH: a 32-bit offset, which only GFX12 can have beside `vaddr`.
    pub saddr: Option<u8>,
    pub offset: i32,
    /// GFX10's FLAT segment ignores the top bit of the offset field, which is not in `offset`.
    pub ignored_offset_bit: bool,
    pub policy: Policy,
    pub glc: bool,
    pub slc: bool,
    pub dlc: bool,
    /// Loads into LDS instead of `vdst`.
    pub lds: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Dim {
    #[default]
    D1,
    D2,
    D3,
    Cube,
    D1Array,
    D2Array,
    D2Msaa,
    D2MsaaArray,
}

impl Dim {
    pub const ALL: [Self; 8] =
        [Self::D1, Self::D2, Self::D3, Self::Cube, Self::D1Array, Self::D2Array, Self::D2Msaa, Self::D2MsaaArray];

    /// How many coordinates an address has, with the slice, face and sample.
    pub const fn coordinates(self) -> u8 {
        [1, 2, 3, 3, 2, 3, 3, 4][self as usize]
    }

    /// How many derivatives an address has for each of the two screen directions.
    pub const fn gradients(self) -> u8 {
        [1, 2, 3, 2, 1, 2, 2, 2][self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Image {
    pub vdata: u8,
    /// Read these through [`Self::address`].
    pub vaddr: [u8; 13],
    /// How many extra words list address registers; 0 if they are consecutive.
    pub nsa_dwords: u8,
    /// The first SGPR of the T#.
    pub resource: u8,
    /// The first SGPR of the S#.
    pub sampler: u8,
    pub dmask: u8,
    /// GFX7 takes the dimension from the T#. There this is `D2`, or `D2Array` if the instruction has `da`.
    pub dim: Dim,
    pub policy: Policy,
    pub unorm: bool,
    pub glc: bool,
    pub slc: bool,
    pub dlc: bool,
    /// The T# has four dwords.
    pub r128: bool,
    pub a16: bool,
    pub d16: bool,
    pub tfe: bool,
    pub lwe: bool,
}

impl Image {
    /// The VGPR that holds dword `index` of the address. Past the registers that the instruction
    /// lists, they are consecutive.
    #[inline]
    pub fn address(&self, index: usize) -> u8 {
        let listed = index.min(4 * usize::from(self.nsa_dwords)).min(self.vaddr.len() - 1);
        self.vaddr[listed].wrapping_add((index - listed) as u8)
    }

    pub fn address_dwords(&self, op: ImageOp) -> u8 {
        let halved = |count: u8, halve: bool| if halve { count.div_ceil(2) } else { count };
        match op.action {
            // The extent and the origin, then the direction and its inverse.
            ImageAction::IntersectRay(pointer) => pointer + 4 + halved(6, self.a16),
            ImageAction::GetResInfo => 1,
            _ => {
                let leading = u8::from(op.offset) + u8::from(op.bias) + u8::from(op.compare);
                let gradients = if op.gradients { 2 * halved(self.dim.gradients(), op.g16) } else { 0 };
                leading + gradients + halved(self.dim.coordinates() + u8::from(op.lod || op.clamp), self.a16)
            }
        }
    }

    /// The size of `vdata`, with the status dword of `tfe` or `lwe`.
    pub fn data_dwords(&self, op: ImageOp) -> u8 {
        let components = match op.action {
            ImageAction::IntersectRay(_) => return if op.texels > 1 { 10 } else { 4 },
            ImageAction::LoadSamples if op.texels == 4 => 4,
            ImageAction::Gather | ImageAction::GatherRow(_) if !op.packed => 4,
            _ => self.dmask.count_ones().max(1) as u8,
        };
        let data = if self.d16 { components.div_ceil(2) } else { components };
        data + u8::from(self.tfe || self.lwe)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Export {
    /// See the constants of this type.
    pub target: u8,
    /// One bit a component. With `compressed`, bits 0 and 1 are for `src[0]`, and 2 and 3 for `src[1]`.
    pub enable: u8,
    pub src: [u8; 4],
    pub compressed: bool,
    pub done: bool,
    /// `vm`
    pub valid_mask: bool,
    /// GFX12: `row_en`.
    pub by_row: bool,
}

impl Export {
    /// The first of 8.
    pub const MRT0: u8 = 0;
    pub const MRTZ: u8 = 8;
    pub const NULL: u8 = 9;
    /// The first of 5.
    pub const POS0: u8 = 12;
    pub const PRIM: u8 = 20;
    /// GFX12: the first of 2.
    pub const DUAL_SOURCE0: u8 = 21;
    /// The first of 32.
    pub const PARAM0: u8 = 32;
}
