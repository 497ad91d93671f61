//! The immediate and arguments of image instructions, which the guest's and the host's share.
//!
//! Four arguments say what is accessed, and the [`Operands`] follow.
//!
//! | | 0 | 1 | 2 | 3 |
//! | --- | --- | --- | --- | --- |
//! | guest | predicate | T# dwords 0-3, or its slot | T# dwords 4-7 | S#, or its slot |
//! | host | the image's `GlobalId` | its array element | the sampler's `GlobalId` | its array element |
//!
//! The ids are constants, not handles, because SPIR-V cannot pass an image through a phi.

mod descriptor;

use rdna_recomp_state::images::{ImageAccess, ImageDim, ImageUses, TexelKind};
use smallvec::SmallVec;

pub use self::descriptor::Extents;
use crate::memory::Update;
use crate::{Builder, Function, Op, Ty, Value};

/// How many arguments come before the operands.
pub const LEADING: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// Gives a `Vec4`, as do `Sample` and the gathers.
    Load,
    Store,
    /// Gives the old value.
    Atomic,
    Sample,
    Gather,
    /// Guest only: gathers four texels of one row.
    GatherRow,
    /// Gives the level that a sample would read and the unclamped level of detail.
    QueryLod,
    /// Host only: gives the size of each axis, then the number of layers.
    QuerySize,
    /// Host only.
    QueryLevels,
    /// Host only.
    QuerySamples,
}

/// Bits of [`ImageInfo::flags`].
pub mod flag {
    /// A load sees what other workgroups wrote.
    pub const COHERENT: u8 = 1;
    /// An atomic works on a `B64`.
    pub const WIDE: u8 = 1 << 1;
    /// Guest only, as are the rest: coordinates count texels.
    pub const UNNORMALIZED: u8 = 1 << 2;
    /// Each component of the data is 16 bits.
    pub const D16: u8 = 1 << 3;
    /// The data is the texel's bits.
    pub const PACKED: u8 = 1 << 4;
    /// Packed texels of less than a dword are sign-extended.
    pub const SIGNED: u8 = 1 << 5;
}

/// What an image instruction does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ImageInfo {
    pub action: Action,
    pub dim: ImageDim,
    pub flags: u8,
    /// A gather's component, an atomic's operation, or [`FROM_STORAGE`].
    pub variant: u8,
    /// Which [`Operands`] the instruction has.
    present: u16,
}

/// The variant of a guest's load from an image that the GPU chooses, and that the shader may have written.
pub const FROM_STORAGE: u8 = 1;

const REFERENCE_BIT: u16 = 1 << 3;
const GRADIENTS_BIT: u16 = 1 << 7;
const COMPARAND_BIT: u16 = 1 << 8;

impl ImageInfo {
    pub fn new(action: Action, dim: ImageDim) -> Self {
        Self { action, dim, flags: 0, variant: 0, present: 0 }
    }

    pub fn from_imm(imm: u32) -> Self {
        use Action::*;
        let actions = [Load, Store, Atomic, Sample, Gather, GatherRow, QueryLod, QuerySize, QueryLevels, QuerySamples];
        Self {
            action: actions[(imm & 15) as usize],
            dim: ImageDim::from_index(imm >> 4 & 15).unwrap_or(ImageDim::D2),
            flags: (imm >> 8 & 63) as u8,
            variant: (imm >> 14) as u8,
            present: (imm >> 22) as u16,
        }
    }

    pub fn imm(self) -> u32 {
        let Self { action, dim, flags, variant, present } = self;
        action as u32 | (dim as u32) << 4 | u32::from(flags) << 8 | u32::from(variant) << 14 | u32::from(present) << 22
    }

    pub fn has(self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    /// An atomic's operation.
    pub fn update(self) -> Update {
        Update::from_number(self.variant.into())
    }

    pub fn has_sampler(self) -> bool {
        matches!(self.action, Action::Sample | Action::Gather | Action::GatherRow | Action::QueryLod)
    }

    pub fn writes(self) -> bool {
        matches!(self.action, Action::Store | Action::Atomic)
    }

    /// The access that a guest instruction needs. A load becomes a storage access if the shader writes its image.
    pub fn access(self) -> ImageAccess {
        match self.action {
            Action::Atomic if self.has(flag::WIDE) => ImageAccess::Atomic64,
            Action::Atomic => ImageAccess::Atomic32,
            Action::Store if self.has(flag::PACKED) => ImageAccess::StorageBits,
            Action::Store => ImageAccess::Storage,
            Action::Load if self.variant == FROM_STORAGE => Self { action: Action::Store, ..self }.access(),
            _ if self.has(flag::PACKED) => ImageAccess::SampledBits,
            _ if self.present & REFERENCE_BIT != 0 => ImageAccess::Compared,
            _ => ImageAccess::Sampled,
        }
    }

    pub fn uses(self) -> ImageUses {
        let flags = match self.action {
            Action::Load if self.has(flag::D16) => ImageUses::LOADS | ImageUses::LOADS_HALVES,
            Action::Load => ImageUses::LOADS,
            Action::Store | Action::Atomic => 0,
            _ => ImageUses::SAMPLES,
        };
        ImageUses::new(self.dim, self.access()).with(flags)
    }
}

/// Up to four scalars.
pub type Parts = SmallVec<[Value; 4]>;

/// An image instruction's arguments after the first four. Those of samples and gathers are floats, but for `offset`.
#[derive(Debug, Clone, Default)]
pub struct Operands {
    /// One for each axis, then the layer. For a cube, the guest has s, t and the face plus 8 times the layer, and the
    /// host a direction and the layer.
    pub coordinates: Parts,
    pub lod: Option<Value>,
    pub bias: Option<Value>,
    pub min_lod: Option<Value>,
    pub reference: Option<Value>,
    /// Signed texel offsets of six bits, one in each byte. On the host it is a constant.
    pub offset: Option<Value>,
    /// The sample of a multisampled texel.
    pub sample: Option<Value>,
    /// Guest only, from the plan: the tables that the T# and the S# are loaded from. For each, the table's number plus
    /// one, or zero, and then the byte offset of the load.
    pub tables: Option<Value>,
    /// The derivatives of each coordinate but the layer, along x and along y.
    pub gradients: Option<[Parts; 2]>,
    /// The four components of a store; or an atomic's value, and what it compares with.
    pub data: Parts,
}

impl Operands {
    fn singles(&mut self) -> [&mut Option<Value>; 7] {
        let Self { lod, bias, min_lod, reference, offset, sample, tables, .. } = self;
        [lod, bias, min_lod, reference, offset, sample, tables]
    }

    /// The operands of the image instruction `inst`, each passed through `map`.
    pub fn of(f: &Function, inst: Value, mut map: impl FnMut(Value) -> Value) -> Self {
        let info = ImageInfo::from_imm(f[inst].imm());
        let is_host = matches!(f.op(inst), Op::Texture | Op::TextureQuad | Op::TextureWrite);
        let mut args = f.args(inst)[LEADING..].iter().map(|&arg| map(arg));
        let mut operands = Self::default();
        for (bit, single) in operands.singles().into_iter().enumerate() {
            *single = if info.present >> bit & 1 != 0 { args.next() } else { None };
        }
        if info.present & GRADIENTS_BIT != 0 {
            let count = info.dim.axes() + usize::from(is_host && info.dim.is_cube());
            operands.gradients = Some([(); 2].map(|()| args.by_ref().take(count).collect()));
        }

        let data = if info.action == Action::Store { 4 } else { usize::from(info.action == Action::Atomic) };
        operands.data = args.by_ref().take(data + usize::from(info.present & COMPARAND_BIT != 0)).collect();
        operands.coordinates = args.collect();
        operands
    }
}

impl Operands {
    /// The arguments and the immediate of an instruction with these operands.
    pub fn encode(mut self, mut info: ImageInfo, leading: [Value; LEADING]) -> (SmallVec<[Value; 20]>, u32) {
        let mut args = SmallVec::from_slice(&leading);
        info.present = 0;
        for (bit, single) in self.singles().into_iter().enumerate() {
            info.present |= u16::from(single.is_some()) << bit;
            args.extend(*single);
        }
        if let Some(gradients) = &self.gradients {
            info.present |= GRADIENTS_BIT;
            args.extend(gradients.iter().flatten().copied());
        }
        if info.action == Action::Atomic && self.data.len() > 1 {
            info.present |= COMPARAND_BIT;
        }
        args.extend_from_slice(&self.data);
        args.extend_from_slice(&self.coordinates);
        (args, info.imm())
    }

    /// Whether the level of detail comes from the quad.
    pub fn is_implicit(&self) -> bool {
        self.lod.is_none() && self.gradients.is_none()
    }

    /// Whether the host takes the offset, if there is one, as an operand.
    pub fn has_plain_offset(&self, f: &Function, dim: ImageDim) -> bool {
        let fits = |offset| f.constant(offset).is_some_and(|bits| host_takes_offsets(bits as u32));
        self.offset.is_none_or(|offset| !dim.is_cube() && fits(offset))
    }

    /// Whether one host instruction does this sample, gather or query, given usual descriptors.
    ///
    /// Vulkan has no run-time or wide offset, no offset on a cube, and no gather but at the first level.
    pub fn suit_host(&self, f: &Function, info: ImageInfo, has_min_lod: bool) -> bool {
        let dim = info.dim;
        let cannot_compare = self.reference.is_some() && dim == ImageDim::D3;
        let suits = match info.action {
            Action::Sample => self.has_plain_offset(f, dim) && (has_min_lod || self.min_lod.is_none()),
            Action::Gather => {
                let is_first_level = self.lod.and_then(|lod| f.constant(lod)) == Some(0);
                is_first_level && dim.axes() == 2 && !(dim.is_cube() && self.offset.is_some())
            }
            Action::QueryLod => self.is_implicit(),
            _ => false,
        };
        suits && !cannot_compare && !dim.is_msaa()
    }
}

impl Builder {
    /// Makes the image instruction `op`.
    pub fn image(&mut self, op: Op, ty: Ty, info: ImageInfo, leading: [Value; LEADING], operands: Operands) -> Value {
        let (args, imm) = operands.encode(info, leading);
        self.unfolded(op, ty, &args, imm)
    }
}

/// The offset along one axis, from the constant of [`Operands::offset`].
pub fn texel_offset(offsets: u32, axis: usize) -> i32 {
    ((offsets << (26 - 8 * axis)) as i32) >> 26
}

/// Whether every Vulkan device takes these offsets as an operand.
fn host_takes_offsets(offsets: u32) -> bool {
    (0..3).all(|axis| (-8..=7).contains(&texel_offset(offsets, axis)))
}

/// Where a descriptor is bound.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct DescriptorPlace {
    pub set: u32,
    pub binding: u32,
    /// The binding is an unsized array, whose element may differ between invocations.
    pub array: bool,
}

/// An image variable of the host.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct HostImage {
    pub place: DescriptorPlace,
    pub dim: ImageDim,
    pub access: ImageAccess,
    pub kind: TexelKind,
    pub coherent: bool,
    /// The `VkFormat` to declare a storage image with, or 0.
    pub format: u32,
}
