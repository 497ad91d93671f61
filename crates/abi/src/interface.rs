//! What a graphics module exchanges with its neighbours and with the render targets.
//!
//! Parameter n is a `vec4` of floats at location n on both sides, whatever its bits mean. That is
//! what lets each stage compile alone.

use serde::{Deserialize, Serialize};

/// How many colour targets a pixel shader can write.
pub const COLOR_TARGETS: usize = 8;

/// The inputs and outputs of one module. All empty for a compute module.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Interface {
    /// Bit n is set if the module reads location n of the stage before it.
    pub inputs: u32,
    /// Bit n is set if the module writes location n for the stage after it.
    pub outputs: u32,
    /// What a module before the rasterizer writes beside the position.
    pub vertex: VertexOutputs,
    /// What a fragment module writes, and how it must run.
    pub pixel: PixelOutputs,
    /// How the pipeline must treat the positions of a `vs` or `gs` shader. Each of its modules has the same.
    pub clip_space: ClipSpace,
}

/// The pipeline state that positions need. With the default, the viewport is the guest's and depth goes from 0 to w.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ClipSpace {
    /// The guest has switched some of the viewport transform off, and the module does the rest. Each viewport must
    /// start at (0, 0), be [`Self::WINDOW_SIZE`] wide and high, and have depths from 0 to 1.
    pub window: bool,
    /// `depthClampEnable`. If the guest clips at the near or the far plane, the module does that.
    pub depth_clamp: bool,
    /// `negativeOneToOne` of `VK_EXT_depth_clip_control`. On a host without it, the module converts depth itself.
    pub negative_one_to_one: bool,
}

impl ClipSpace {
    /// The size of the viewport for [`Self::window`], which is that of the guest's largest target.
    pub const WINDOW_SIZE: u32 = 16384;
}

/// The built-in outputs of the last stage before the rasterizer.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct VertexOutputs {
    /// The length of `ClipDistance`.
    pub clip_distances: u8,
    /// The length of `CullDistance`.
    pub cull_distances: u8,
    /// Whether `PointSize` is written.
    pub point_size: bool,
    /// Whether `Layer` is written.
    pub layer: bool,
    /// Whether `ViewportIndex` is written.
    pub viewport: bool,
}

/// The outputs of a fragment module.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PixelOutputs {
    /// By colour attachment.
    pub colors: [ColorOutput; COLOR_TARGETS],
    /// Whether attachment 0 has a second source for blending.
    pub dual_source: bool,
    /// Whether `FragDepth` is written.
    pub depth: bool,
    /// Whether `FragStencilRefEXT` is written.
    pub stencil: bool,
    /// Whether `SampleMask` is written.
    pub sample_mask: bool,
    /// Whether some pixels may be discarded.
    pub discards: bool,
    /// Whether depth and stencil are tested before the module runs.
    pub early_tests: bool,
    /// Whether the module runs once for each sample.
    pub per_sample: bool,
}

/// What a fragment module writes to one colour attachment.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ColorOutput {
    /// The channels that the guest writes, red in bit 0. The pipeline's write mask must leave out
    /// the others. With none, the module has no such output.
    pub channels: u8,
    /// The output's type, which the attachment's format must share.
    pub kind: OutputKind,
    /// Which of the guest's channels each of the output's holds, red as 0. They are in order, unless `COMP_SWAP` asks
    /// for one that no Vulkan format has. The guest's write mask must then be moved in the same way.
    pub sources: [u8; 4],
}

/// The component type of an input or output.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OutputKind {
    /// For float, normalized and sRGB formats.
    #[default]
    Float,
    /// For unsigned integer formats.
    Uint,
    /// For signed integer formats.
    Sint,
}
