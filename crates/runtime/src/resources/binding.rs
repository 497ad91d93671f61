//! What a module's reflection says about its descriptor bindings.

use rdna_recomp_abi::LaunchBuffer;
use rdna_recomp_state::images::{ImageUsage, SamplerUsage};
use serde::{Deserialize, Serialize};

/// The size of the guest's global data share, which lies at the start of the [`BindingKind::Gds`] buffer.
pub const GUEST_GDS_BYTES: u32 = 64 << 10;
/// The size of that buffer. Its last words keep workgroups in order for `ds_ordered_count`.
pub const GDS_BYTES: u32 = GUEST_GDS_BYTES + 16;

/// The numbers of the bindings that all shaders share, in the layout's table set.
pub mod shared_bindings {
    /// The binding of [`PageTable`](super::BindingKind::PageTable).
    pub const PAGE_TABLE: u32 = 0;
    /// The binding of [`FaultRecord`](super::BindingKind::FaultRecord).
    pub const FAULT_RECORD: u32 = 1;
    /// The binding of [`Gds`](super::BindingKind::Gds).
    pub const GDS: u32 = 2;
    /// The binding of [`DescriptorTable`](super::BindingKind::DescriptorTable).
    pub const DESCRIPTOR_TABLE: u32 = 3;
    /// The binding of [`MissRecord`](super::BindingKind::MissRecord).
    pub const MISS_RECORD: u32 = 4;
    /// The binding of [`SamplerArray`](super::BindingKind::SamplerArray).
    pub const SAMPLERS: u32 = 5;
    /// The binding of [`StorageImageArray`](super::BindingKind::StorageImageArray).
    pub const STORAGE_IMAGES: u32 = 6;
    /// The binding of [`SampledImageArray`](super::BindingKind::SampledImageArray).
    pub const SAMPLED_IMAGES: u32 = 7;
    /// The binding of [`DescriptorMirror`](super::BindingKind::DescriptorMirror).
    pub const DESCRIPTOR_MIRROR: u32 = 8;
    /// The binding of [`Window`](super::BindingKind::Window).
    pub const WINDOW: u32 = 9;
}

/// What a shader does with a resource.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Usage {
    /// It may read it.
    pub read: bool,
    /// It may change it.
    pub write: bool,
}

impl Usage {
    /// Only reads.
    pub const READ: Self = Self { read: true, write: false };
    /// Only writes.
    pub const WRITE: Self = Self { read: false, write: true };
    /// Both.
    pub const READ_WRITE: Self = Self { read: true, write: true };
}

impl std::ops::BitOrAssign for Usage {
    fn bitor_assign(&mut self, other: Self) {
        self.read |= other.read;
        self.write |= other.write;
    }
}

/// One binding of a module.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Binding {
    /// The descriptor set.
    pub set: u32,
    /// Its number in that set.
    pub binding: u32,
    /// What to bind.
    pub kind: BindingKind,
    /// What the module does with it.
    pub usage: Usage,
}

impl Binding {
    #[doc(hidden)]
    pub fn new(set: u32, binding: u32, kind: BindingKind, usage: Usage) -> Self {
        Self { set, binding, kind, usage }
    }
}

/// What to bind. An `index` counts in the list of that name in [`Resolved`](super::Resolved).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BindingKind {
    /// A storage buffer: a range of guest memory.
    Buffer { index: u32 },
    /// A sampled or a storage image, as `usage.access` says: the descriptor's view for this usage.
    Image { index: u32, usage: ImageUsage },
    /// A sampler: the descriptor's state for this usage.
    Sampler { index: u32, usage: SamplerUsage },
    /// A uniform buffer that holds the parameter block, where that does not fit the push constants.
    Parameters,
    /// A storage buffer that holds [`PageTable::words`](super::PageTable::words).
    PageTable,
    /// A storage buffer of [`FAULT_RECORD_BYTES`](super::page_table::FAULT_RECORD_BYTES), zeroed at first.
    FaultRecord,
    /// A storage buffer that maps the T#s and S#s chosen on the GPU to host descriptors.
    DescriptorTable,
    /// A storage buffer for the T#s and S#s that the descriptor table lacked.
    MissRecord,
    /// The unsized array of sampled images that the descriptor table counts in.
    SampledImageArray,
    /// The unsized array of storage images that the descriptor table counts in.
    StorageImageArray,
    /// The unsized array of samplers that the descriptor table counts in.
    SamplerArray,
    /// A storage buffer of [`GDS_BYTES`], zeroed at first, which all shaders share and which outlives a draw.
    Gds,
    /// A storage buffer with this many bytes for each workgroup of the dispatch. Its contents do not matter.
    LdsSpill { bytes_per_group: u32 },
    /// A storage buffer that the launch recipe describes.
    Launch(LaunchBuffer),
    /// A storage buffer that holds a `DescriptorMirror`'s words. Only the modules of mirrored keys have it.
    DescriptorMirror,
    /// As [`Self::Buffer`], but a uniform buffer. Only `Options::uniform_constants` makes these.
    Constants { index: u32 },
    /// A uniform buffer that holds [`Window::words`](super::Window::words). Only `Options::pointer_window` makes this.
    Window,
}

/// Where a module reads [`Resolved::parameters`](super::Resolved::parameters). It reads only their first `bytes`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ParameterBlock {
    /// The module has no parameters.
    #[default]
    None,
    /// Push them at byte `offset`.
    PushConstants { offset: u32, bytes: u32 },
    /// Put them at the start of the [`BindingKind::Parameters`] buffer. `bytes` is a multiple of 16.
    UniformBuffer { bytes: u32 },
}
