//! What a physical device has: the features to enable on it, and the [`Host`] profile that they make.

use std::ffi::CStr;

use ash::{ext, khr, vk};
use rdna_recomp_abi::feature::{Feature, Features};
use rdna_recomp_abi::host::{Host, Independence, Limits};

use super::instance::Instance;
use crate::Result;

/// Declares the feature structures to query and enable. An extension's line also has the Vulkan header that first had
/// it, because an older validation layer rejects it.
macro_rules! device_features {
    (core { $($core:ident: $core_type:ident,)* } extensions { $($field:ident: $type:ident, $name:expr, $header:literal;)* }) => {
        /// Every feature here that the device has is enabled.
        #[derive(Default)]
        pub(super) struct DeviceFeatures {
            pub extensions: Vec<&'static CStr>,
            base: vk::PhysicalDeviceFeatures,
            $($core: vk::$core_type<'static>,)*
            $($field: vk::$type<'static>,)*
        }

        const EXTENSIONS: &[(&CStr, u32)] = &[$(($name, $header),)* (ext::shader_stencil_export::NAME, 59)];

        impl DeviceFeatures {
            /// The structures of the core and of the present extensions, linked.
            pub fn chain(&mut self) -> vk::PhysicalDeviceFeatures2<'_> {
                let mut chain = vk::PhysicalDeviceFeatures2::default().features(self.base);
                $(
                    self.$core.p_next = std::ptr::null_mut();
                    chain = chain.push_next(&mut self.$core);
                )*
                $(if self.extensions.contains(&$name) {
                    self.$field.p_next = std::ptr::null_mut();
                    chain = chain.push_next(&mut self.$field);
                })*
                chain
            }
        }
    };
}

device_features! {
    core {
        v11: PhysicalDeviceVulkan11Features,
        v12: PhysicalDeviceVulkan12Features,
        v13: PhysicalDeviceVulkan13Features,
    }
    extensions {
        robustness: PhysicalDeviceRobustness2FeaturesEXT, ext::robustness2::NAME, 139;
        atomic_float: PhysicalDeviceShaderAtomicFloatFeaturesEXT, ext::shader_atomic_float::NAME, 148;
        atomic_float2: PhysicalDeviceShaderAtomicFloat2FeaturesEXT, ext::shader_atomic_float2::NAME, 185;
        image_int64: PhysicalDeviceShaderImageAtomicInt64FeaturesEXT, ext::shader_image_atomic_int64::NAME, 158;
        explicit_layout: PhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR,
            khr::workgroup_memory_explicit_layout::NAME, 168;
        reconvergence: PhysicalDeviceShaderMaximalReconvergenceFeaturesKHR,
            khr::shader_maximal_reconvergence::NAME, 276;
        clock: PhysicalDeviceShaderClockFeaturesKHR, khr::shader_clock::NAME, 124;
        barycentric: PhysicalDeviceFragmentShaderBarycentricFeaturesKHR, khr::fragment_shader_barycentric::NAME, 215;
        mesh: PhysicalDeviceMeshShaderFeaturesEXT, ext::mesh_shader::NAME, 226;
        min_lod: PhysicalDeviceImageViewMinLodFeaturesEXT, ext::image_view_min_lod::NAME, 199;
        cube_seams: PhysicalDeviceNonSeamlessCubeMapFeaturesEXT, ext::non_seamless_cube_map::NAME, 217;
        index_u8: PhysicalDeviceIndexTypeUint8FeaturesEXT, ext::index_type_uint8::NAME, 116;
        list_restart: PhysicalDevicePrimitiveTopologyListRestartFeaturesEXT,
            ext::primitive_topology_list_restart::NAME, 190;
    }
}

#[derive(Default)]
struct Properties {
    limits: vk::PhysicalDeviceLimits,
    v11: vk::PhysicalDeviceVulkan11Properties<'static>,
    v12: vk::PhysicalDeviceVulkan12Properties<'static>,
    v13: vk::PhysicalDeviceVulkan13Properties<'static>,
    robustness: vk::PhysicalDeviceRobustness2PropertiesEXT<'static>,
    mesh: vk::PhysicalDeviceMeshShaderPropertiesEXT<'static>,
    driver_version: u32,
}

impl DeviceFeatures {
    pub fn query(instance: &Instance, physical: vk::PhysicalDevice) -> Result<Self> {
        // SAFETY: plain queries, here and below.
        let offered = unsafe { instance.raw.enumerate_device_extension_properties(physical) }?;
        let usable = |&&(name, header): &&(&CStr, u32)| {
            instance.layer_header.is_none_or(|layer| layer >= header)
                && offered.iter().any(|extension| extension.extension_name_as_c_str() == Ok(name))
        };
        let extensions = EXTENSIONS.iter().filter(usable).map(|&(name, _)| name).collect();
        let mut features = Self { extensions, ..Self::default() };
        let mut chain = features.chain();
        unsafe { instance.raw.get_physical_device_features2(physical, &mut chain) };
        features.base = chain.features;
        // These would need features that nothing here uses.
        features.mesh.multiview_mesh_shader = vk::FALSE;
        features.mesh.primitive_fragment_shading_rate_mesh_shader = vk::FALSE;
        Ok(features)
    }

    pub fn host(&self, instance: &Instance, physical: vk::PhysicalDevice) -> Host {
        let properties = self.properties(instance, physical);
        let Properties { v11, v12, v13, .. } = &properties;
        let mut host = Host::minimal();
        host.features = self.features(&properties);
        host.subgroup_size = v11.subgroup_size;
        host.min_subgroup_size = v13.min_subgroup_size;
        host.max_subgroup_size = v13.max_subgroup_size;
        host.subgroup_stages = v11.subgroup_supported_stages.as_raw();
        host.subgroup_size_stages = v13.required_subgroup_size_stages.as_raw();
        host.fused_fma = fuses_fma(&properties);
        host.denorm_independence = independence(v12.denorm_behavior_independence);
        host.rounding_independence = independence(v12.rounding_mode_independence);
        fill_limits(&mut host.limits, &properties);
        host
    }

    fn properties(&self, instance: &Instance, physical: vk::PhysicalDevice) -> Properties {
        let mut all = Properties::default();
        let mut chain = vk::PhysicalDeviceProperties2::default();
        chain = chain.push_next(&mut all.v11).push_next(&mut all.v12).push_next(&mut all.v13);
        if self.extensions.contains(&ext::robustness2::NAME) {
            chain = chain.push_next(&mut all.robustness);
        }
        if self.extensions.contains(&ext::mesh_shader::NAME) {
            chain = chain.push_next(&mut all.mesh);
        }
        // SAFETY: a plain query.
        unsafe { instance.raw.get_physical_device_properties2(physical, &mut chain) };
        Properties { limits: chain.properties.limits, driver_version: chain.properties.driver_version, ..all }
    }

    fn features(&self, properties: &Properties) -> Features {
        use Feature::*;
        use vk::SubgroupFeatureFlags as Operations;
        let Self { base, v11, v12, v13, robustness, atomic_float, atomic_float2, .. } = self;
        let subgroup = |operations| properties.v11.subgroup_supported_operations.contains(operations).into();
        let float = &properties.v12;
        let rows = [
            (Int8, v12.shader_int8),
            (Int16, base.shader_int16),
            (Int64, base.shader_int64),
            (Float16, v12.shader_float16),
            (Float64, base.shader_float64),
            (IntegerDotProduct, v13.shader_integer_dot_product),
            (Storage8Bit, v12.storage_buffer8_bit_access),
            (Storage16Bit, v11.storage_buffer16_bit_access),
            (ScalarBlockLayout, v12.scalar_block_layout),
            (UniformBufferStandardLayout, v12.uniform_buffer_standard_layout),
            (RobustBufferAccess2, robustness.robust_buffer_access2),
            (RobustImageAccess2, robustness.robust_image_access2),
            (NullDescriptor, robustness.null_descriptor),
            (BufferDeviceAddress, v12.buffer_device_address),
            (RuntimeDescriptorArray, v12.runtime_descriptor_array),
            (SampledImageNonUniformIndexing, v12.shader_sampled_image_array_non_uniform_indexing),
            (StorageImageNonUniformIndexing, v12.shader_storage_image_array_non_uniform_indexing),
            (StorageBufferNonUniformIndexing, v12.shader_storage_buffer_array_non_uniform_indexing),
            (VertexStores, base.vertex_pipeline_stores_and_atomics),
            (FragmentStores, base.fragment_stores_and_atomics),
            (BufferInt64Atomics, v12.shader_buffer_int64_atomics),
            (SharedInt64Atomics, v12.shader_shared_int64_atomics),
            (ImageInt64Atomics, self.image_int64.shader_image_int64_atomics),
            (BufferFloat32AtomicAdd, atomic_float.shader_buffer_float32_atomic_add),
            (SharedFloat32AtomicAdd, atomic_float.shader_shared_float32_atomic_add),
            (BufferFloat32AtomicMinMax, atomic_float2.shader_buffer_float32_atomic_min_max),
            (BufferFloat64AtomicMinMax, atomic_float2.shader_buffer_float64_atomic_min_max),
            (SharedFloat32AtomicMinMax, atomic_float2.shader_shared_float32_atomic_min_max),
            (ImageFloat32AtomicMinMax, atomic_float2.shader_image_float32_atomic_min_max),
            (WorkgroupExplicitLayout, self.explicit_layout.workgroup_memory_explicit_layout),
            (ImageReadWithoutFormat, base.shader_storage_image_read_without_format),
            (ImageWriteWithoutFormat, base.shader_storage_image_write_without_format),
            (StorageImageMultisample, base.shader_storage_image_multisample),
            (ImageGatherExtended, base.shader_image_gather_extended),
            (ImageCubeArray, base.image_cube_array),
            (ResourceMinLod, base.shader_resource_min_lod),
            (ResourceResidency, base.shader_resource_residency),
            (SubgroupVote, subgroup(Operations::VOTE)),
            (SubgroupArithmetic, subgroup(Operations::ARITHMETIC)),
            (SubgroupBallot, subgroup(Operations::BALLOT)),
            (SubgroupShuffle, subgroup(Operations::SHUFFLE)),
            (SubgroupShuffleRelative, subgroup(Operations::SHUFFLE_RELATIVE)),
            (SubgroupClustered, subgroup(Operations::CLUSTERED)),
            (SubgroupQuad, subgroup(Operations::QUAD)),
            (SubgroupSizeControl, v13.subgroup_size_control),
            (FullSubgroups, v13.compute_full_subgroups),
            (MaximalReconvergence, self.reconvergence.shader_maximal_reconvergence),
            (SubgroupClock, self.clock.shader_subgroup_clock),
            (DeviceClock, self.clock.shader_device_clock),
            (SignedZeroInfNanPreserveF16, float.shader_signed_zero_inf_nan_preserve_float16),
            (SignedZeroInfNanPreserveF32, float.shader_signed_zero_inf_nan_preserve_float32),
            (SignedZeroInfNanPreserveF64, float.shader_signed_zero_inf_nan_preserve_float64),
            (DenormPreserveF16, float.shader_denorm_preserve_float16),
            (DenormPreserveF32, float.shader_denorm_preserve_float32),
            (DenormPreserveF64, float.shader_denorm_preserve_float64),
            (DenormFlushF16, float.shader_denorm_flush_to_zero_float16),
            (DenormFlushF32, float.shader_denorm_flush_to_zero_float32),
            (DenormFlushF64, float.shader_denorm_flush_to_zero_float64),
            (RoundToEvenF16, float.shader_rounding_mode_rte_float16),
            (RoundToEvenF32, float.shader_rounding_mode_rte_float32),
            (RoundToEvenF64, float.shader_rounding_mode_rte_float64),
            (RoundToZeroF16, float.shader_rounding_mode_rtz_float16),
            (RoundToZeroF32, float.shader_rounding_mode_rtz_float32),
            (RoundToZeroF64, float.shader_rounding_mode_rtz_float64),
            (Demote, v13.shader_demote_to_helper_invocation),
            (Barycentrics, self.barycentric.fragment_shader_barycentric),
            (SampleRateShading, base.sample_rate_shading),
            (DualSourceBlend, base.dual_src_blend),
            (StencilExport, self.extensions.contains(&ext::shader_stencil_export::NAME).into()),
            (ClipDistance, base.shader_clip_distance),
            (CullDistance, base.shader_cull_distance),
            (OutputLayer, v12.shader_output_layer),
            (OutputViewportIndex, v12.shader_output_viewport_index),
            (MultiViewport, base.multi_viewport),
            (DrawParameters, v11.shader_draw_parameters),
            (GeometryShader, base.geometry_shader),
            (TessellationShader, base.tessellation_shader),
            (TessellationAndGeometryPointSize, base.shader_tessellation_and_geometry_point_size),
            (MeshShader, self.mesh.mesh_shader),
        ];
        let mut features = Features::NONE;
        for (feature, present) in rows {
            features.set(feature, present == vk::TRUE);
        }
        features
    }
}

/// Vulkan does not say whether `Fma` rounds once. GPUs' do; lavapipe's does in Mesa 26 and not in Mesa 22, which
/// reports its version as 0.0.1.
fn fuses_fma(properties: &Properties) -> bool {
    match properties.v12.driver_id {
        vk::DriverId::MESA_LLVMPIPE => vk::api_version_major(properties.driver_version) >= 26,
        vk::DriverId::GOOGLE_SWIFTSHADER => false,
        _ => true,
    }
}

fn independence(value: vk::ShaderFloatControlsIndependence) -> Independence {
    match value {
        vk::ShaderFloatControlsIndependence::ALL => Independence::All,
        vk::ShaderFloatControlsIndependence::TYPE_32_ONLY => Independence::F32Only,
        _ => Independence::None,
    }
}

fn fill_limits(limits: &mut Limits, Properties { limits: device, v13, robustness, mesh, .. }: &Properties) {
    limits.shared_memory_bytes = device.max_compute_shared_memory_size;
    limits.workgroup_invocations = device.max_compute_work_group_invocations;
    limits.workgroup_size_z = device.max_compute_work_group_size[2];
    limits.workgroup_subgroups = v13.max_compute_workgroup_subgroups;
    limits.push_constant_bytes = device.max_push_constants_size;
    limits.storage_buffer_alignment = device.min_storage_buffer_offset_alignment as u32;
    limits.uniform_buffer_alignment = device.min_uniform_buffer_offset_alignment as u32;
    limits.texel_buffer_alignment = device.min_texel_buffer_offset_alignment as u32;
    limits.robust_storage_granularity = robustness.robust_storage_buffer_access_size_alignment.max(1) as u32;
    limits.storage_buffer_bytes = device.max_storage_buffer_range;
    limits.uniform_buffer_bytes = device.max_uniform_buffer_range;
    limits.storage_buffers = device.max_per_stage_descriptor_storage_buffers;
    limits.uniform_buffers = device.max_per_stage_descriptor_uniform_buffers;
    limits.sampled_images = device.max_per_stage_descriptor_sampled_images;
    limits.storage_images = device.max_per_stage_descriptor_storage_images;
    limits.samplers = device.max_per_stage_descriptor_samplers;
    limits.vertex_output_components = device.max_vertex_output_components;
    limits.fragment_input_components = device.max_fragment_input_components;
    limits.mesh_invocations = mesh.max_mesh_work_group_invocations.min(mesh.max_mesh_work_group_size[0]);
    limits.mesh_shared_memory_bytes = mesh.max_mesh_shared_memory_size;
    limits.mesh_output_vertices = mesh.max_mesh_output_vertices;
    limits.mesh_output_primitives = mesh.max_mesh_output_primitives;
    limits.mesh_output_components = mesh.max_mesh_output_components;
    limits.mesh_groups_x = mesh.max_mesh_work_group_count[0];
    limits.mesh_groups = mesh.max_mesh_work_group_total_count;
    limits.mesh_output_bytes = mesh.max_mesh_output_memory_size;
}
