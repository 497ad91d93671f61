//! The device that modules are compiled for.

use serde::{Deserialize, Serialize};

use crate::{Feature, Features, Quirks};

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

const ALL_STAGES: u32 = 0xff;
const COMPUTE_AND_MESH: u32 = HostStage::Compute as u32 | HostStage::Mesh as u32;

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
/// The default is a capable desktop GPU with 32 lanes.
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
    /// The driver's faults.
    pub quirks: Quirks,
    /// `denormBehaviorIndependence`.
    pub denorm_independence: Independence,
    /// `roundingModeIndependence`.
    pub rounding_independence: Independence,
    /// The device's limits.
    pub limits: Limits,
}

macro_rules! limits {
    ($($field:ident $name:literal $desktop:literal $minimum:literal;)*) => {
        /// The device limits that shape or refuse a module.
        #[derive(Debug, Clone, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub struct Limits {
            $(#[doc = concat!("`", $name, "`")] pub $field: u32,)*
        }

        impl Limits {
            const DESKTOP: Limits = Limits { $($field: $desktop,)* };
            const MINIMUM: Limits = Limits { $($field: $minimum,)* };

            /// The limit with this Vulkan name.
            pub fn by_name(&mut self, name: &str) -> Option<&mut u32> {
                match name {
                    $($name => Some(&mut self.$field),)*
                    _ => None,
                }
            }
        }
    };
}

limits! {
    // field, Vulkan's name, a desktop GPU's value, the value that Vulkan guarantees
    shared_memory_bytes "maxComputeSharedMemorySize" 49152 16384;
    workgroup_invocations "maxComputeWorkGroupInvocations" 1024 128;
    workgroup_size_z "maxComputeWorkGroupSize[2]" 64 64;
    workgroup_subgroups "maxComputeWorkgroupSubgroups" 1024 1024;
    push_constant_bytes "maxPushConstantsSize" 256 128;
    storage_buffer_alignment "minStorageBufferOffsetAlignment" 16 256;
    uniform_buffer_alignment "minUniformBufferOffsetAlignment" 64 256;
    texel_buffer_alignment "minTexelBufferOffsetAlignment" 16 256;
    robust_storage_granularity "robustStorageBufferAccessSizeAlignment" 4 4;
    storage_buffer_bytes "maxStorageBufferRange" 0xffff_ffff 0x800_0000;
    uniform_buffer_bytes "maxUniformBufferRange" 65536 16384;
    storage_buffers "maxPerStageDescriptorStorageBuffers" 0x10_0000 4;
    uniform_buffers "maxPerStageDescriptorUniformBuffers" 15 12;
    sampled_images "maxPerStageDescriptorSampledImages" 0x10_0000 16;
    storage_images "maxPerStageDescriptorStorageImages" 0x10_0000 4;
    samplers "maxPerStageDescriptorSamplers" 0x10_0000 16;
    vertex_output_components "maxVertexOutputComponents" 128 64;
    fragment_input_components "maxFragmentInputComponents" 128 64;
    mesh_invocations "maxMeshWorkGroupInvocations" 128 128;
    mesh_shared_memory_bytes "maxMeshSharedMemorySize" 28672 28672;
    mesh_output_vertices "maxMeshOutputVertices" 256 256;
    mesh_output_primitives "maxMeshOutputPrimitives" 256 256;
    mesh_output_components "maxMeshOutputComponents" 128 128;
    mesh_groups_x "maxMeshWorkGroupCount[0]" 65535 65535;
    mesh_groups "maxMeshWorkGroupTotalCount" 0x40_0000 0x40_0000;
    mesh_output_bytes "maxMeshOutputMemorySize" 32768 32768;
}

impl Default for Host {
    fn default() -> Host {
        Host {
            // The SPIR-V tools of many distributions do not know this extension yet.
            features: Features::of(Feature::ALL).without(Features::of(&[Feature::MaximalReconvergence])),
            subgroup_size: 32,
            min_subgroup_size: 32,
            max_subgroup_size: 32,
            subgroup_stages: ALL_STAGES,
            subgroup_size_stages: COMPUTE_AND_MESH,
            fused_fma: true,
            ordered_zeros: true,
            precise_transcendentals: true,
            quirks: Quirks::empty(),
            denorm_independence: Independence::All,
            rounding_independence: Independence::All,
            limits: Limits::DESKTOP,
        }
    }
}

impl Host {
    /// The names that [`Host::preset`] knows.
    pub const PRESETS: &[&str] = &["desktop", "amd", "nvidia", "intel", "minimal"];

    /// A typical host, for compiling without a device. With one, fill the profile from it.
    pub fn preset(name: &str) -> Option<Host> {
        use Feature::*;
        let without =
            |lacking| Host { features: Host::default().features.without(Features::of(lacking)), ..Host::default() };
        Some(match name {
            "desktop" => Host::default(),
            "amd" => Host {
                subgroup_size: 64,
                max_subgroup_size: 64,
                denorm_independence: Independence::F32Only,
                rounding_independence: Independence::F32Only,
                limits: Limits { shared_memory_bytes: 65536, storage_buffer_alignment: 4, ..Limits::DESKTOP },
                ..without(&[BufferFloat32AtomicAdd])
            },
            "nvidia" => Host {
                precise_transcendentals: false,
                ..without(&[
                    DenormPreserveF32,
                    DenormPreserveF64,
                    DenormFlushF16,
                    DenormFlushF32,
                    DenormFlushF64,
                    RoundToZeroF16,
                    BufferFloat32AtomicMinMax,
                    BufferFloat64AtomicMinMax,
                    SharedFloat32AtomicMinMax,
                    ImageFloat32AtomicMinMax,
                    StencilExport,
                ])
            },
            "intel" => Host {
                min_subgroup_size: 8,
                precise_transcendentals: false,
                rounding_independence: Independence::None,
                ..without(&[Float64, Barycentrics, SharedInt64Atomics, BufferFloat64AtomicMinMax, DenormFlushF16])
            },
            "minimal" => Host::minimal(),
            _ => return None,
        })
    }

    /// A Vulkan 1.2 device with no optional feature, and the limits that Vulkan guarantees.
    pub fn minimal() -> Host {
        Host {
            features: Features::NONE,
            subgroup_stages: HostStage::Compute as u32,
            subgroup_size_stages: 0,
            fused_fma: false,
            ordered_zeros: false,
            quirks: Quirks::UNKNOWN,
            precise_transcendentals: false,
            denorm_independence: Independence::None,
            rounding_independence: Independence::None,
            limits: Limits::MINIMUM,
            ..Host::default()
        }
    }

    /// The same host with subgroups of exactly `size` lanes.
    #[must_use]
    pub fn with_subgroup_size(self, size: u32) -> Host {
        Host { subgroup_size: size, min_subgroup_size: size, max_subgroup_size: size, ..self }
    }

    /// Whether `feature` is enabled.
    pub const fn has(&self, feature: Feature) -> bool {
        self.features.contains(feature)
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
