//! The device that modules are compiled for.

use serde::{Deserialize, Serialize};

use crate::{Feature, Features, Limits, Quirks};

/// A Vulkan shader stage. `as u32` gives its `VkShaderStageFlagBits`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HostStage {
    /// A vertex shader.
    Vertex = 0x1,
    /// A tessellation control shader.
    TessellationControl = 0x2,
    /// A tessellation evaluation shader.
    TessellationEvaluation = 0x4,
    /// A geometry shader.
    Geometry = 0x8,
    /// A fragment shader.
    Fragment = 0x10,
    /// A compute shader.
    Compute = 0x20,
    /// A mesh shader of `VK_EXT_mesh_shader`.
    Mesh = 0x80,
}

impl HostStage {
    /// Every stage, in pipeline order after compute.
    pub const ALL: &[HostStage] = {
        use HostStage::*;
        &[Compute, Vertex, TessellationControl, TessellationEvaluation, Geometry, Mesh, Fragment]
    };

    /// The bits of all these stages. A device reports others too, which mean nothing here.
    #[doc(hidden)]
    pub const EVERY_BIT: u32 = 0xbf;

    /// The usual file extension of the stage's shaders, such as `frag`.
    pub const fn name(self) -> &'static str {
        match self {
            HostStage::Vertex => "vert",
            HostStage::TessellationControl => "tesc",
            HostStage::TessellationEvaluation => "tese",
            HostStage::Geometry => "geom",
            HostStage::Fragment => "frag",
            HostStage::Compute => "comp",
            HostStage::Mesh => "mesh",
        }
    }
}

/// Which float widths may have modes of their own: `VkShaderFloatControlsIndependence`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Independence {
    /// f32 has its own mode; f16 and f64 share one.
    F32Only = 0,
    /// Each width has its own mode.
    All = 1,
    /// All widths share one mode.
    None = 2,
}

/// What the device can do. List only features that are enabled on it.
///
/// The default is a capable desktop GPU with 32 lanes. Its serialised form is the JSON that `recomp host` writes.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Host {
    /// The enabled features.
    pub features: Features,
    /// `subgroupSize`: a power of two from 4 to 128.
    pub subgroup_size: u32,
    /// `minSubgroupSize`. Without [`Feature::SubgroupSizeControl`] it is not used.
    pub min_subgroup_size: u32,
    /// `maxSubgroupSize`. Without [`Feature::SubgroupSizeControl`] it is not used.
    pub max_subgroup_size: u32,
    /// `subgroupSupportedStages`, as `VkShaderStageFlags`.
    pub subgroup_stages: u32,
    /// `requiredSubgroupSizeStages`, as `VkShaderStageFlags`.
    pub subgroup_size_stages: u32,
    /// Whether the driver's `Fma` rounds once. Vulkan does not say, so this goes by driver.
    pub fused_fma: bool,
    /// Whether the driver's `NMin` and `NMax` put -0 below +0. If not, the module sees to it.
    pub ordered_zeros: bool,
    /// Whether the driver's `Sin`, `Cos` and `Log2` are as precise as the guest's. If not, the module has its own.
    pub precise_transcendentals: bool,
    /// Whether a module with no denormal control is sure to flush f32 denormals, and to keep those of f16 and f64.
    pub flushes_only_f32: bool,
    /// The driver's faults.
    pub quirks: Quirks,
    /// `denormBehaviorIndependence`.
    pub denorm_independence: Independence,
    /// `roundingModeIndependence`.
    pub rounding_independence: Independence,
    /// The device's limits.
    pub limits: Limits,
}

impl Host {
    /// The same host with subgroups of exactly `size` lanes.
    #[must_use]
    pub fn with_subgroup_size(self, size: u32) -> Host {
        Host { subgroup_size: size, min_subgroup_size: size, max_subgroup_size: size, ..self }
    }

    /// Whether `feature` is enabled, and the driver can do what modules ask of it.
    #[inline]
    pub const fn has(&self, feature: Feature) -> bool {
        let is_hollow =
            matches!(feature, Feature::Barycentrics) && self.quirks.contains(Quirks::LACKS_PER_VERTEX_INPUTS);
        self.features.contains(feature) && !is_hollow
    }

    /// Whether `stage` has subgroup operations.
    pub const fn has_subgroups_in(&self, stage: HostStage) -> bool {
        self.subgroup_stages & stage as u32 != 0
    }

    /// Whether a pipeline may choose the subgroup size of `stage`.
    pub const fn controls_subgroup_size_in(&self, stage: HostStage) -> bool {
        self.has(Feature::SubgroupSizeControl) && self.subgroup_size_stages & stage as u32 != 0
    }

    /// The subgroup size nearest to `wave_size` that `stage` can run with.
    pub fn subgroup_size_for(&self, stage: HostStage, wave_size: u32) -> u32 {
        if self.controls_subgroup_size_in(stage) {
            wave_size.max(self.min_subgroup_size).min(self.max_subgroup_size)
        } else {
            self.subgroup_size
        }
    }
}
