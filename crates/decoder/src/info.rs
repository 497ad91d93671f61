//! What a row of the table says about an opcode.

use crate::{Generation, Opcode, Target, WaveSize};

/// The bit layouts, under AMD's names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Encoding {
    Sop2,
    Sopk,
    Sop1,
    Sopc,
    Sopp,
    /// SMRD on GFX7.
    Smem,
    Vop2,
    Vop1,
    Vopc,
    Vop3,
    Vop3p,
    Vintrp,
    Ds,
    Mubuf,
    Mtbuf,
    Mimg,
    Flat,
    Global,
    Scratch,
    Vopd,
    Vinterp,
    Vdsdir,
    Vbuffer,
    Vimage,
    Vsample,
    Exp,
}

impl std::fmt::Display for Encoding {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&format!("{self:?}").to_uppercase())
    }
}

/// The type and size of an operand.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Format {
    None,
    B16,
    I16,
    U16,
    F16,
    B32,
    I32,
    U32,
    F32,
    I16x2,
    U16x2,
    F16x2,
    Bf16,
    Bf16x2,
    /// A source of `v_fma_mix*`: an f16 if its `op_sel_hi` bit is set, else an f32.
    Mixed,
    /// One bit a lane.
    Mask,
    B64,
    I64,
    U64,
    F64,
    B96,
    B128,
    B256,
    B512,
    B1024,
    /// A lane's share of a matrix: so many bits in wave32, and half as many in wave64.
    Tile64,
    Tile128,
    Tile256,
}

impl Format {
    /// The size; a mask counts as in wave64, and a tile as in wave32.
    #[inline]
    pub const fn bits(self) -> u32 {
        use Format::*;
        match self {
            None => 0,
            B16 | I16 | U16 | F16 | Bf16 => 16,
            B32 | I32 | U32 | F32 | I16x2 | U16x2 | F16x2 | Bf16x2 | Mixed => 32,
            Mask | B64 | I64 | U64 | F64 | Tile64 => 64,
            B96 => 96,
            B128 | Tile128 => 128,
            B256 | Tile256 => 256,
            B512 => 512,
            B1024 => 1024,
        }
    }

    /// How many registers hold it.
    #[inline]
    pub const fn dwords(self, wave: WaveSize) -> u8 {
        match self {
            Self::Mask => wave.mask_dwords(),
            Self::Tile64 | Self::Tile128 | Self::Tile256 => (self.bits() / wave.lanes()) as u8,
            _ => self.bits().div_ceil(32) as u8,
        }
    }

    pub const fn is_float(self) -> bool {
        matches!(self, Self::F16 | Self::F32 | Self::F64 | Self::F16x2 | Self::Bf16 | Self::Bf16x2 | Self::Mixed)
    }

    pub const fn is_tile(self) -> bool {
        matches!(self, Self::Tile64 | Self::Tile128 | Self::Tile256)
    }

    pub const fn is_signed(self) -> bool {
        matches!(self, Self::I16 | Self::I32 | Self::I64 | Self::I16x2)
    }
}

/// What a compare tests, on its sources' format. For floats, `Lt` to `Ge` (`Ne` is `lg`) are false
/// if either is NaN, and their `Not` forms true.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Condition {
    Never,
    Lt,
    Eq,
    Le,
    Gt,
    Ne,
    Ge,
    Ordered,
    Unordered,
    NotGe,
    NotNe,
    NotGt,
    NotLe,
    NotEq,
    NotLt,
    Always,
    /// The first source is in one of the classes that the second lists.
    Class,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum AtomicOp {
    Swap,
    /// DS has the value to compare in `data0` and the new one in `data1`; all others have the new
    /// value first.
    CompareSwap,
    Add,
    Sub,
    /// `data - memory`.
    ReverseSub,
    /// Subtracts, stopping at 0.
    ClampedSub,
    SMin,
    UMin,
    SMax,
    UMax,
    And,
    Or,
    Xor,
    /// `memory >= data ? 0 : memory + 1`.
    Inc,
    /// `memory == 0 || memory > data ? data : memory - 1`.
    Dec,
    FCompareSwap,
    FMin,
    FMax,
    FAdd,
    /// `memory & !data0 | data1`.
    MaskOr,
    /// `memory >= data0 ? memory - data0 : memory + data1`.
    Wrap,
    /// `ds_condxchg32_rtn_b64`.
    ConditionalSwap,
    /// `memory >= data ? memory - data : memory`.
    ConditionalSub,
    PackedAddF16,
    PackedAddBf16,
    /// `global_atomic_ordered_add_b64`.
    OrderedAdd,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum MemoryAction {
    Load,
    Store,
    /// A DS atomic returns the old value if its row has a destination; the others, if `glc` is set.
    Atomic(AtomicOp),
}

/// The half of a VGPR that a D16 access uses. A load keeps the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Half {
    Low,
    High,
}

/// A load, store or atomic of any encoding but MIMG. The row's destination is what it returns, and
/// the row's sources are its data.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Access {
    pub action: MemoryAction,
    /// Bytes at each address. For a formatted access, bytes of registers: see [`Self::components`].
    pub bytes: u8,
    /// A narrow load extends the sign.
    pub signed: bool,
    /// For a formatted access, `Low` means that components are 16 bits, two to a register.
    pub d16: Option<Half>,
    /// Converts by the format of the V# or of the instruction.
    pub formatted: bool,
    /// A DS access to two addresses, whose offsets count in this many elements (1 or 64).
    pub pair_stride: Option<u8>,
    /// `_addtid`: four times the lane number stands in for the address register.
    pub add_lane: bool,
    /// `ds_*_src2_*`: the data comes from a second LDS address.
    pub src2: bool,
}

impl Access {
    /// How many components a formatted access has.
    pub const fn components(self) -> u8 {
        self.bytes / if self.d16.is_some() { 2 } else { 4 }
    }
}

/// What the base registers of a scalar memory instruction hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ScalarBase {
    Address,
    /// A V#.
    Resource,
    /// An address, for `s_scratch_*`.
    Scratch,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ImageAction {
    Load,
    /// `image_msaa_load`: one component of four samples.
    LoadSamples,
    Store,
    Atomic(AtomicOp),
    Sample,
    Gather,
    /// Gathers this many texels of one row.
    GatherRow(u8),
    GetLod,
    GetResInfo,
    /// With a node pointer of this many dwords.
    IntersectRay(u8),
}

/// An image opcode, spelt out. The address is: offset, bias, compare, gradients, coordinates, and
/// then LOD or clamp.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ImageOp {
    pub action: ImageAction,
    /// `_o`
    pub offset: bool,
    /// `_b`
    pub bias: bool,
    /// `_c`
    pub compare: bool,
    /// `_d` and `_cd`
    pub gradients: bool,
    /// `_cd`
    pub coarse: bool,
    /// `_g16`
    pub g16: bool,
    /// `_l` and `_mip`
    pub lod: bool,
    /// `_lz`
    pub lod_zero: bool,
    /// `_cl`
    pub clamp: bool,
    /// `_a`, on the console.
    pub adjust: bool,
    /// `_pck`: no format conversion.
    pub packed: bool,
    /// `_sgn`
    pub signed: bool,
    /// 2 or 4 for `_by2`, `_pck4` and the like, for the nodes of a wide ray test and for four samples; else 1.
    pub texels: u8,
}

impl ImageOp {
    pub const fn has_sampler(self) -> bool {
        use ImageAction::*;
        matches!(self.action, Sample | Gather | GatherRow(_) | GetLod)
    }
}

/// The regular families, whose members need not be listed one by one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Other,
    /// Steers the wave, waits or hints, and has no operand but an immediate.
    Control,
    /// Scalar or vector.
    Compare(Condition),
    Memory(Access),
    Image(ImageOp),
    Interpolate,
}

/// What the 16-bit immediate of SOPK or SOPP means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Immediate {
    None,
    /// The last source, sign-extended.
    Signed,
    /// The last source, zero-extended.
    Unsigned,
    /// A branch distance in dwords.
    Label,
    HwReg,
    Message,
    WaitCounts,
    Dependencies,
    /// `s_delay_alu`'s.
    Delay,
    Version,
    /// A number, always printed in hexadecimal.
    Hex,
    /// A number, printed in decimal when small.
    Number,
    /// A number, printed unless it is 0.
    Optional,
}

/// A row of the table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Info {
    pub opcode: Opcode,
    pub mnemonic: &'static str,
    pub generation: Generation,
    /// The shortest encoding that has this opcode, and its number there.
    pub encoding: Encoding,
    pub number: u16,
    pub dst: Format,
    /// Padded with [`Format::None`].
    pub src: [Format; 3],
    pub src_count: u8,
    pub kind: Kind,
    pub immediate: Immediate,
    /// `v_cmpx_*`, `s_*_saveexec_*`, `s_*_wrexec_*` and `s_subvector_loop_*`.
    pub writes_exec: bool,
    /// Writes a lane mask to [`Inst::sdst`](crate::Inst::sdst).
    pub carry_out: bool,
    /// The third source is the destination, as in `v_fmac_f32`.
    pub accumulates: bool,
    /// A vector opcode whose destination is one SGPR.
    pub scalar_dst: bool,
    /// `op_sel` picks the halves of 16-bit operands. The 64-bit forms of shorter opcodes ignore it.
    pub has_op_sel: bool,
    /// Has `op_sel_hi` and `neg_hi`, and `op_sel` has no bit for the result.
    pub is_packed_math: bool,
    /// A vector operation that runs once on scalar operands, whatever EXEC holds, as `s_add_f32` does.
    pub is_uniform: bool,
    /// A 16-bit result clears the rest of its register.
    pub clears_high: bool,
    /// The source that is always a literal, as in `v_fmamk_f32`.
    pub literal: Option<u8>,
    /// Whether a memory opcode uses its address register (for SMEM, its base).
    pub has_address: bool,
    pub base: ScalarBase,
    /// Some operand needs more than one register.
    pub(crate) wide: bool,
    pub(crate) targets: u8,
}

impl Info {
    pub fn sources(&self) -> &[Format] {
        &self.src[..self.src_count.into()]
    }

    pub const fn exists_on(&self, target: Target) -> bool {
        self.targets >> target as u8 & 1 != 0
    }

    pub const fn condition(&self) -> Option<Condition> {
        if let Kind::Compare(condition) = self.kind { Some(condition) } else { None }
    }

    pub const fn access(&self) -> Option<Access> {
        if let Kind::Memory(access) = self.kind { Some(access) } else { None }
    }

    pub const fn image(&self) -> Option<ImageOp> {
        if let Kind::Image(op) = self.kind { Some(op) } else { None }
    }

    /// A store or an atomic, of any encoding.
    pub const fn writes_memory(&self) -> bool {
        match self.kind {
            Kind::Memory(access) => !matches!(access.action, MemoryAction::Load),
            Kind::Image(op) => matches!(op.action, ImageAction::Store | ImageAction::Atomic(_)),
            _ => false,
        }
    }

    /// The target that knows this row by its number.
    pub(crate) fn target(&self) -> Target {
        Target::ALL.into_iter().find(|&target| self.exists_on(target)).unwrap_or_default()
    }

    /// A `v_cmpx` of GFX7, which writes its mask to [`Inst::sdst`](crate::Inst::sdst) as well as to EXEC.
    #[inline]
    pub const fn copies_exec(&self) -> bool {
        self.writes_exec && matches!((self.generation, self.dst), (Generation::Gfx7, Format::Mask))
    }

    /// The opcode's number in VOP3, if it has that encoding.
    pub const fn vop3_number(&self) -> Option<u16> {
        use Opcode::*;
        let is_short = self.literal.is_some()
            || matches!(self.opcode, VIllegal | VSwapB32 | VSwapB16 | VSwaprelB32 | VPermlane64B32)
            || matches!(self.opcode, VPkFmacF16 | VDot2cF32F16 | VDot4cI32I8);
        match self.encoding {
            _ if is_short => None,
            Encoding::Vopc | Encoding::Vop3 => Some(self.number),
            Encoding::Vop2 => Some(self.number + 0x100),
            Encoding::Vop1 => Some(self.number + 0x180),
            Encoding::Vintrp if matches!(self.generation, Generation::Gfx10) => Some(self.number + 0x200),
            _ => None,
        }
    }

    /// Whether the hardware takes a DPP word after this opcode. On GFX10, LLVM knows fewer: none for compares.
    pub fn has_dpp(&self) -> bool {
        use Opcode::*;
        let has_place = match (self.generation, self.encoding) {
            (Generation::Gfx7, _) => false,
            (_, Encoding::Vop1 | Encoding::Vop2 | Encoding::Vopc) => true,
            (Generation::Gfx12, Encoding::Vop3) => !matches!(
                self.opcode,
                VMulLoU32 | VMulHiU32 | VMulHiI32 | VDivScaleF32 | VDivFmasF32 | VDivFixupF32 | VFmaLegacyF32
            ),
            (Generation::Gfx12, Encoding::Vop3p) => self.dst == Format::F32 || self.src[0] == Format::Mixed,
            _ => false,
        };
        has_place
            && self.literal.is_none()
            && !(self.wide || self.scalar_dst || self.names_lanes())
            && !matches!(self.opcode, VIllegal | VSwapB32 | VSwapB16 | VSwaprelB32 | VPipeflush | VClrexcp)
    }

    fn names_lanes(&self) -> bool {
        self.selects_lanes() || matches!(self.opcode, Opcode::VWritelaneB32 | Opcode::VPermlane64B32)
    }

    /// `v_permlane16_b32` and its kin.
    pub fn selects_lanes(&self) -> bool {
        use Opcode::*;
        matches!(self.opcode, VPermlane16B32 | VPermlanex16B32 | VPermlane16VarB32 | VPermlanex16VarB32)
    }

    pub fn has_sdwa(&self) -> bool {
        self.generation == Generation::Gfx10 && self.has_dpp() && !self.accumulates
    }
}
