//! Fills a [`Host`] from Vulkan's structures, as `ash` declares them.
//!
//! Start from [`Host::minimal`]. Pass the feature structures that the device was **created** with, the property
//! structures that it reports, and the names of its enabled extensions. The order does not matter.
//!
//! ```
//! use ash::vk;
//! use rdna_recomp::vulkan::Describe;
//! use rdna_recomp::{Feature, Host};
//!
//! let mut host = Host::minimal();
//! vk::PhysicalDeviceVulkan12Features::default().shader_float16(true).describe(&mut host);
//! vk::PhysicalDeviceVulkan11Properties::default().subgroup_size(64).describe(&mut host);
//! ash::ext::shader_stencil_export::NAME.describe(&mut host);
//! assert!(host.has(Feature::Float16) && host.has(Feature::StencilExport));
//! assert_eq!(host.subgroup_size, 64);
//! ```

use std::ffi::CStr;

use ash::vk;

use crate::{BindingKind, Feature, Host, HostStage, Independence};

/// A Vulkan structure or extension name that says something about a device.
pub trait Describe {
    /// Writes what it says into `host`.
    fn describe(&self, host: &mut Host);
}

/// Calls `$apply!` with every structure that can be chained and that implements [`Describe`].
#[doc(hidden)]
#[macro_export]
macro_rules! described_structures {
    ($apply:ident) => {
        $apply! {
            PhysicalDeviceFeatures2 PhysicalDeviceVulkan11Features PhysicalDeviceVulkan12Features
            PhysicalDeviceVulkan13Features PhysicalDevice16BitStorageFeatures PhysicalDevice8BitStorageFeatures
            PhysicalDeviceShaderDrawParametersFeatures PhysicalDeviceShaderFloat16Int8Features
            PhysicalDeviceShaderAtomicInt64Features PhysicalDeviceDescriptorIndexingFeatures
            PhysicalDeviceScalarBlockLayoutFeatures PhysicalDeviceUniformBufferStandardLayoutFeatures
            PhysicalDeviceBufferDeviceAddressFeatures PhysicalDeviceSubgroupSizeControlFeatures
            PhysicalDeviceShaderDemoteToHelperInvocationFeatures PhysicalDeviceShaderIntegerDotProductFeatures
            PhysicalDeviceRobustness2FeaturesEXT PhysicalDeviceShaderImageAtomicInt64FeaturesEXT
            PhysicalDeviceShaderAtomicFloatFeaturesEXT PhysicalDeviceShaderAtomicFloat2FeaturesEXT
            PhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR PhysicalDeviceShaderMaximalReconvergenceFeaturesKHR
            PhysicalDeviceShaderClockFeaturesKHR PhysicalDeviceFragmentShaderBarycentricFeaturesKHR
            PhysicalDeviceShaderSubgroupUniformControlFlowFeaturesKHR PhysicalDeviceShaderQuadControlFeaturesKHR
            PhysicalDeviceShaderFloatControls2FeaturesKHR PhysicalDeviceDepthClipControlFeaturesEXT
            PhysicalDeviceMeshShaderFeaturesEXT PhysicalDeviceProperties2 PhysicalDeviceVulkan11Properties
            PhysicalDeviceVulkan12Properties PhysicalDeviceVulkan13Properties PhysicalDeviceSubgroupProperties
            PhysicalDeviceFloatControlsProperties PhysicalDeviceDriverProperties
            PhysicalDeviceSubgroupSizeControlProperties PhysicalDeviceRobustness2PropertiesEXT
            PhysicalDeviceMeshShaderPropertiesEXT
        }
    };
}

/// Implements [`Describe`] for each structure, as the groups of members that it has.
macro_rules! structures {
    ($($structure:ident: $($group:ident),*;)*) => {
        $(impl Describe for vk::$structure<'_> {
            fn describe(&self, host: &mut Host) {
                $(members!($group self host);)*
            }
        })*
    };
}

macro_rules! flags {
    ($s:ident $host:ident $($member:ident $feature:ident),*) => {{
        $($host.features.set(Feature::$feature, $s.$member != vk::FALSE);)*
    }};
}

/// Groups of members that an extension's structure and the core's share.
macro_rules! members {
    (storage16 $s:ident $h:ident) => { flags!($s $h storage_buffer16_bit_access Storage16Bit) };
    (storage8 $s:ident $h:ident) => { flags!($s $h storage_buffer8_bit_access Storage8Bit) };
    (draw_parameters $s:ident $h:ident) => { flags!($s $h shader_draw_parameters DrawParameters) };
    (small_types $s:ident $h:ident) => { flags!($s $h shader_float16 Float16, shader_int8 Int8) };
    (atomics64 $s:ident $h:ident) => {
        flags!($s $h shader_buffer_int64_atomics BufferInt64Atomics, shader_shared_int64_atomics SharedInt64Atomics)
    };
    (indexing $s:ident $h:ident) => {
        flags!($s $h runtime_descriptor_array RuntimeDescriptorArray,
            shader_sampled_image_array_non_uniform_indexing SampledImageNonUniformIndexing,
            shader_storage_image_array_non_uniform_indexing StorageImageNonUniformIndexing,
            shader_storage_buffer_array_non_uniform_indexing StorageBufferNonUniformIndexing)
    };
    (scalar_layout $s:ident $h:ident) => { flags!($s $h scalar_block_layout ScalarBlockLayout) };
    (standard_layout $s:ident $h:ident) => { flags!($s $h uniform_buffer_standard_layout UniformBufferStandardLayout) };
    (addresses $s:ident $h:ident) => { flags!($s $h buffer_device_address BufferDeviceAddress) };
    (layers $s:ident $h:ident) => {
        flags!($s $h shader_output_layer OutputLayer, shader_output_viewport_index OutputViewportIndex)
    };
    (size_control $s:ident $h:ident) => {
        flags!($s $h subgroup_size_control SubgroupSizeControl, compute_full_subgroups FullSubgroups)
    };
    (demote $s:ident $h:ident) => { flags!($s $h shader_demote_to_helper_invocation Demote) };
    (dot $s:ident $h:ident) => { flags!($s $h shader_integer_dot_product IntegerDotProduct) };
    (robustness $s:ident $h:ident) => {
        flags!($s $h robust_buffer_access2 RobustBufferAccess2, robust_image_access2 RobustImageAccess2,
            null_descriptor NullDescriptor)
    };
    (image_atomics64 $s:ident $h:ident) => { flags!($s $h shader_image_int64_atomics ImageInt64Atomics) };
    (float_add $s:ident $h:ident) => {
        flags!($s $h shader_buffer_float32_atomic_add BufferFloat32AtomicAdd,
            shader_shared_float32_atomic_add SharedFloat32AtomicAdd)
    };
    (float_min_max $s:ident $h:ident) => {
        flags!($s $h shader_buffer_float32_atomic_min_max BufferFloat32AtomicMinMax,
            shader_buffer_float64_atomic_min_max BufferFloat64AtomicMinMax,
            shader_shared_float32_atomic_min_max SharedFloat32AtomicMinMax,
            shader_image_float32_atomic_min_max ImageFloat32AtomicMinMax)
    };
    (explicit_layout $s:ident $h:ident) => { flags!($s $h workgroup_memory_explicit_layout WorkgroupExplicitLayout) };
    (reconvergence $s:ident $h:ident) => { flags!($s $h shader_maximal_reconvergence MaximalReconvergence) };
    (uniform_flow $s:ident $h:ident) => { flags!($s $h shader_subgroup_uniform_control_flow UniformControlFlow) };
    (quad_control $s:ident $h:ident) => { flags!($s $h shader_quad_control QuadControl) };
    (float_controls2 $s:ident $h:ident) => { flags!($s $h shader_float_controls2 FloatControls2) };
    (depth_clip $s:ident $h:ident) => { flags!($s $h depth_clip_control DepthClipControl) };
    (clocks $s:ident $h:ident) => { flags!($s $h shader_subgroup_clock SubgroupClock, shader_device_clock DeviceClock) };
    (barycentrics $s:ident $h:ident) => { flags!($s $h fragment_shader_barycentric Barycentrics) };
    (mesh $s:ident $h:ident) => { flags!($s $h mesh_shader MeshShader) };
    (core_features $s:ident $h:ident) => { $s.features.describe($h) };
    (core_limits $s:ident $h:ident) => { $s.properties.limits.describe($h) };
    (subgroups $s:ident $h:ident) => { subgroups($h, $s.subgroup_size, $s.supported_stages, $s.supported_operations) };
    (core_subgroups $s:ident $h:ident) => {
        subgroups($h, $s.subgroup_size, $s.subgroup_supported_stages, $s.subgroup_supported_operations)
    };
    (driver $s:ident $h:ident) => { $h.set_driver($s.driver_id.as_raw() as u32) };
    (float_controls $s:ident $h:ident) => {{
        $h.denorm_independence = independence($s.denorm_behavior_independence);
        $h.rounding_independence = independence($s.rounding_mode_independence);
        flags!($s $h shader_signed_zero_inf_nan_preserve_float16 SignedZeroInfNanPreserveF16,
            shader_signed_zero_inf_nan_preserve_float32 SignedZeroInfNanPreserveF32,
            shader_signed_zero_inf_nan_preserve_float64 SignedZeroInfNanPreserveF64,
            shader_denorm_preserve_float16 DenormPreserveF16, shader_denorm_flush_to_zero_float16 DenormFlushF16,
            shader_denorm_preserve_float32 DenormPreserveF32, shader_denorm_flush_to_zero_float32 DenormFlushF32,
            shader_denorm_preserve_float64 DenormPreserveF64, shader_denorm_flush_to_zero_float64 DenormFlushF64,
            shader_rounding_mode_rte_float16 RoundToEvenF16, shader_rounding_mode_rtz_float16 RoundToZeroF16,
            shader_rounding_mode_rte_float32 RoundToEvenF32, shader_rounding_mode_rtz_float32 RoundToZeroF32,
            shader_rounding_mode_rte_float64 RoundToEvenF64, shader_rounding_mode_rtz_float64 RoundToZeroF64)
    }};
    (size_range $s:ident $h:ident) => {{
        $h.min_subgroup_size = $s.min_subgroup_size;
        $h.max_subgroup_size = $s.max_subgroup_size;
        $h.subgroup_size_stages = $s.required_subgroup_size_stages.as_raw() & HostStage::EVERY_BIT;
        $h.limits.workgroup_subgroups = $s.max_compute_workgroup_subgroups;
    }};
    (granularity $s:ident $h:ident) => {{
        $h.limits.robust_storage_granularity = narrow($s.robust_storage_buffer_access_size_alignment);
        $h.limits.robust_uniform_granularity = narrow($s.robust_uniform_buffer_access_size_alignment);
    }};
    (mesh_limits $s:ident $h:ident) => {{
        $h.limits.mesh_invocations = $s.max_mesh_work_group_invocations;
        $h.limits.mesh_shared_memory_bytes = $s.max_mesh_shared_memory_size;
        $h.limits.mesh_output_vertices = $s.max_mesh_output_vertices;
        $h.limits.mesh_output_primitives = $s.max_mesh_output_primitives;
        $h.limits.mesh_output_components = $s.max_mesh_output_components;
        $h.limits.mesh_output_bytes = $s.max_mesh_output_memory_size;
        $h.limits.mesh_groups_x = $s.max_mesh_work_group_count[0];
        $h.limits.mesh_groups = $s.max_mesh_work_group_total_count;
    }};
}

structures! {
    PhysicalDeviceFeatures2: core_features;
    PhysicalDeviceVulkan11Features: storage16, draw_parameters;
    PhysicalDeviceVulkan12Features:
        storage8, small_types, atomics64, indexing, scalar_layout, standard_layout, addresses, layers;
    PhysicalDeviceVulkan13Features: size_control, demote, dot;
    PhysicalDevice16BitStorageFeatures: storage16;
    PhysicalDevice8BitStorageFeatures: storage8;
    PhysicalDeviceShaderDrawParametersFeatures: draw_parameters;
    PhysicalDeviceShaderFloat16Int8Features: small_types;
    PhysicalDeviceShaderAtomicInt64Features: atomics64;
    PhysicalDeviceDescriptorIndexingFeatures: indexing;
    PhysicalDeviceScalarBlockLayoutFeatures: scalar_layout;
    PhysicalDeviceUniformBufferStandardLayoutFeatures: standard_layout;
    PhysicalDeviceBufferDeviceAddressFeatures: addresses;
    PhysicalDeviceSubgroupSizeControlFeatures: size_control;
    PhysicalDeviceShaderDemoteToHelperInvocationFeatures: demote;
    PhysicalDeviceShaderIntegerDotProductFeatures: dot;
    PhysicalDeviceRobustness2FeaturesEXT: robustness;
    PhysicalDeviceShaderImageAtomicInt64FeaturesEXT: image_atomics64;
    PhysicalDeviceShaderAtomicFloatFeaturesEXT: float_add;
    PhysicalDeviceShaderAtomicFloat2FeaturesEXT: float_min_max;
    PhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR: explicit_layout;
    PhysicalDeviceShaderMaximalReconvergenceFeaturesKHR: reconvergence;
    PhysicalDeviceShaderSubgroupUniformControlFlowFeaturesKHR: uniform_flow;
    PhysicalDeviceShaderQuadControlFeaturesKHR: quad_control;
    PhysicalDeviceShaderFloatControls2FeaturesKHR: float_controls2;
    PhysicalDeviceDepthClipControlFeaturesEXT: depth_clip;
    PhysicalDeviceShaderClockFeaturesKHR: clocks;
    PhysicalDeviceFragmentShaderBarycentricFeaturesKHR: barycentrics;
    PhysicalDeviceMeshShaderFeaturesEXT: mesh;

    PhysicalDeviceProperties2: core_limits;
    PhysicalDeviceVulkan11Properties: core_subgroups;
    PhysicalDeviceVulkan12Properties: driver, float_controls;
    PhysicalDeviceVulkan13Properties: size_range;
    PhysicalDeviceSubgroupProperties: subgroups;
    PhysicalDeviceFloatControlsProperties: float_controls;
    PhysicalDeviceDriverProperties: driver;
    PhysicalDeviceSubgroupSizeControlProperties: size_range;
    PhysicalDeviceRobustness2PropertiesEXT: granularity;
    PhysicalDeviceMeshShaderPropertiesEXT: mesh_limits;
}

impl Describe for vk::PhysicalDeviceFeatures {
    fn describe(&self, host: &mut Host) {
        flags!(self host shader_int16 Int16, shader_int64 Int64, shader_float64 Float64,
            vertex_pipeline_stores_and_atomics VertexStores, fragment_stores_and_atomics FragmentStores,
            shader_storage_image_read_without_format ImageReadWithoutFormat,
            shader_storage_image_write_without_format ImageWriteWithoutFormat,
            shader_storage_image_multisample StorageImageMultisample, shader_image_gather_extended ImageGatherExtended,
            image_cube_array ImageCubeArray, shader_resource_min_lod ResourceMinLod,
            shader_resource_residency ResourceResidency, sample_rate_shading SampleRateShading,
            dual_src_blend DualSourceBlend, shader_clip_distance ClipDistance, shader_cull_distance CullDistance,
            multi_viewport MultiViewport, geometry_shader GeometryShader, tessellation_shader TessellationShader,
            shader_tessellation_and_geometry_point_size TessellationAndGeometryPointSize, depth_clamp DepthClamp);
    }
}

impl Describe for vk::PhysicalDeviceLimits {
    fn describe(&self, host: &mut Host) {
        let limits = &mut host.limits;
        limits.shared_memory_bytes = self.max_compute_shared_memory_size;
        limits.workgroup_invocations = self.max_compute_work_group_invocations;
        limits.workgroup_size_z = self.max_compute_work_group_size[2];
        limits.push_constant_bytes = self.max_push_constants_size;
        limits.storage_buffer_alignment = narrow(self.min_storage_buffer_offset_alignment);
        limits.uniform_buffer_alignment = narrow(self.min_uniform_buffer_offset_alignment);
        limits.texel_buffer_alignment = narrow(self.min_texel_buffer_offset_alignment);
        limits.storage_buffer_bytes = self.max_storage_buffer_range;
        limits.uniform_buffer_bytes = self.max_uniform_buffer_range;
        limits.storage_buffers = self.max_per_stage_descriptor_storage_buffers;
        limits.uniform_buffers = self.max_per_stage_descriptor_uniform_buffers;
        limits.sampled_images = self.max_per_stage_descriptor_sampled_images;
        limits.storage_images = self.max_per_stage_descriptor_storage_images;
        limits.samplers = self.max_per_stage_descriptor_samplers;
        limits.vertex_output_components = self.max_vertex_output_components;
        limits.fragment_input_components = self.max_fragment_input_components;
    }
}

/// The name of an enabled extension. Some have no feature structure.
impl Describe for CStr {
    fn describe(&self, host: &mut Host) {
        if let Some(feature) = self.to_str().ok().filter(|name| name.starts_with("VK_")).and_then(Feature::from_name) {
            host.features.set(feature, true);
        }
    }
}

/// The type of a binding's descriptors.
pub fn descriptor_type(kind: BindingKind) -> vk::DescriptorType {
    match kind {
        BindingKind::Image { usage, .. } if usage.access.is_storage() => vk::DescriptorType::STORAGE_IMAGE,
        BindingKind::StorageImageArray => vk::DescriptorType::STORAGE_IMAGE,
        BindingKind::Image { .. } | BindingKind::SampledImageArray => vk::DescriptorType::SAMPLED_IMAGE,
        BindingKind::Sampler { .. } | BindingKind::SamplerArray => vk::DescriptorType::SAMPLER,
        BindingKind::Parameters | BindingKind::Constants { .. } | BindingKind::Window => {
            vk::DescriptorType::UNIFORM_BUFFER
        }
        _ => vk::DescriptorType::STORAGE_BUFFER,
    }
}

fn narrow(bytes: vk::DeviceSize) -> u32 {
    bytes.try_into().unwrap_or(u32::MAX)
}

fn subgroups(host: &mut Host, size: u32, stages: vk::ShaderStageFlags, operations: vk::SubgroupFeatureFlags) {
    use vk::SubgroupFeatureFlags as Flags;
    host.subgroup_size = size;
    host.subgroup_stages = stages.as_raw() & HostStage::EVERY_BIT;
    for (flag, feature) in [
        (Flags::VOTE, Feature::SubgroupVote),
        (Flags::ARITHMETIC, Feature::SubgroupArithmetic),
        (Flags::BALLOT, Feature::SubgroupBallot),
        (Flags::SHUFFLE, Feature::SubgroupShuffle),
        (Flags::SHUFFLE_RELATIVE, Feature::SubgroupShuffleRelative),
        (Flags::CLUSTERED, Feature::SubgroupClustered),
        (Flags::QUAD, Feature::SubgroupQuad),
    ] {
        host.features.set(feature, operations.contains(flag));
    }
}

fn independence(raw: vk::ShaderFloatControlsIndependence) -> Independence {
    match raw {
        vk::ShaderFloatControlsIndependence::ALL => Independence::All,
        vk::ShaderFloatControlsIndependence::TYPE_32_ONLY => Independence::F32Only,
        _ => Independence::None,
    }
}
