//! What goes into `resolve` at each draw, and what comes out.

use rdna_recomp_state::Registers;
use rdna_recomp_state::images::{ImageDescriptor, SamplerDescriptor};

use crate::mirror::TableRange;
use crate::resources::{Key, Usage};

/// The values that a stage's registers hold for one draw.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct StageData<'a> {
    /// The `*_USER_DATA_n` registers from n = 0. Those past the end are 0.
    pub user_data: &'a [u32],
    /// Where the code blob lies in guest memory.
    pub code_address: u64,
    /// Where the back half of a fused shader lies.
    pub back_code_address: u64,
    /// What s[0:1] start with in a merged stage.
    pub user_data_address: u64,
    /// The draw's registers, for those that modules read as data: `COMPUTE_START_*`, `PA_CL_VPORT_*`, `PA_CL_UCP_*` and
    /// `GE_USER_VGPR*`. With none, they are those that the shader was analysed with.
    pub registers: Option<&'a Registers>,
}

impl<'a> StageData<'a> {
    /// The data of a stage that is neither fused nor merged.
    pub fn new(user_data: &'a [u32], code_address: u64) -> Self {
        Self { user_data, code_address, ..Self::default() }
    }
}

/// Bytes of guest memory.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct GuestRange {
    /// The first byte.
    pub address: u64,
    /// The size.
    pub bytes: u64,
}

/// The guest memory to bind as one storage buffer.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BufferRange {
    /// The first byte: a multiple of the host's storage buffer alignment.
    pub address: u64,
    /// The size, below 4 GiB. Where guest memory ends sooner, bind what there is: some descriptors have no end.
    /// For 0, bind a null descriptor if the host has them, and otherwise any buffer.
    pub bytes: u64,
    /// What the shader does with it.
    pub usage: Usage,
}

impl BufferRange {
    #[doc(hidden)]
    #[inline]
    pub fn new(address: u64, bytes: u64, usage: Usage) -> Self {
        Self { address, bytes, usage }
    }
}

/// What one draw needs for one shader. Keep it between draws: once it has grown, `resolve` does not allocate.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Resolved {
    /// The key of the module to draw with. Its [generic](Key::to_generic) module is right too.
    pub key: Key,
    /// The ranges that buffer bindings name.
    pub buffers: Vec<BufferRange>,
    /// The T#s that image bindings name.
    pub images: Vec<ImageDescriptor>,
    /// The S#s that sampler bindings name.
    pub samplers: Vec<SamplerDescriptor>,
    /// The tables from which the shader chooses T#s and S#s. A `DescriptorMirror` makes that cheap.
    pub tables: Vec<TableRange>,
    /// The parameter block, long enough for the module of any key.
    pub parameters: Vec<u32>,
    /// What `resolve` read or tried to. The result holds while these bytes and the [`StageData`] stay the same.
    pub reads: Vec<GuestRange>,
    /// The plan's working values.
    pub(crate) registers: Vec<u64>,
    /// Where `parameters` has the scale of the targets.
    pub(crate) scale_parameter: u32,
    /// Where the code, its back half and each routine lie.
    pub(crate) blobs: Vec<u64>,
    pub(crate) gpu_loads: Vec<u32>,
}

impl Resolved {
    /// The byte offset of a jump or call that leads to other code than when the shader was analysed.
    ///
    /// The shader cannot serve this draw, and compiling [`Self::key`] is an error. Analyse it again with this draw's
    /// user data. A routine that has only moved is the same code.
    pub fn changed_callee(&self) -> Option<u32> {
        self.key.changed_callee()
    }

    /// The byte offsets of the loads that lead to descriptors through memory that the GPU owns.
    ///
    /// If there are any, the shader cannot serve this draw, and compiling [`Self::key`] is an error.
    /// `Compiler::reanalyse` gives one that makes those loads on the GPU.
    pub fn gpu_loads(&self) -> &[u32] {
        &self.gpu_loads
    }
}
