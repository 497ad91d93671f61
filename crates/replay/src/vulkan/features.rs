//! What a physical device has: the features to enable on it, and the [`Host`] profile that they make.

use std::ffi::CStr;

use ash::{ext, khr, vk};
use rdna_recomp::vulkan::Describe;
use rdna_recomp::{Feature, Host};

use super::instance::Instance;
use crate::Result;

const FMA: &CStr = c"VK_KHR_shader_fma";
const FMA_FEATURES: vk::StructureType = vk::StructureType::from_raw(1_000_579_000);

/// `VkPhysicalDeviceShaderFmaFeaturesKHR`, which is newer than `ash`.
#[derive(Default)]
#[repr(C)]
struct FmaFeatures {
    head: vk::BaseOutStructure<'static>,
    widths: [vk::Bool32; 3],
}

// SAFETY: it has the layout of Vulkan's structure.
unsafe impl vk::ExtendsPhysicalDeviceFeatures2 for FmaFeatures {}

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
            fma: FmaFeatures,
        }

        const EXTENSIONS: &[(&CStr, u32)] = &[$(($name, $header),)* (ext::shader_stencil_export::NAME, 59), (FMA, 329)];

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
                if self.extensions.contains(&FMA) {
                    (self.fma.head.s_type, self.fma.head.p_next) = (FMA_FEATURES, std::ptr::null_mut());
                    chain = chain.push_next(&mut self.fma);
                }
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
        uniform_flow: PhysicalDeviceShaderSubgroupUniformControlFlowFeaturesKHR,
            khr::shader_subgroup_uniform_control_flow::NAME, 181;
        quad_control: PhysicalDeviceShaderQuadControlFeaturesKHR, khr::shader_quad_control::NAME, 276;
        float_controls2: PhysicalDeviceShaderFloatControls2FeaturesKHR, khr::shader_float_controls2::NAME, 276;
        depth_clip: PhysicalDeviceDepthClipControlFeaturesEXT, ext::depth_clip_control::NAME, 200;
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
        // Not every device can have these beside `robustBufferAccess`.
        features.v12.descriptor_binding_uniform_buffer_update_after_bind = vk::FALSE;
        features.v12.descriptor_binding_storage_buffer_update_after_bind = vk::FALSE;
        features.v12.descriptor_binding_uniform_texel_buffer_update_after_bind = vk::FALSE;
        features.v12.descriptor_binding_storage_texel_buffer_update_after_bind = vk::FALSE;
        Ok(features)
    }

    pub fn host(&self, instance: &Instance, physical: vk::PhysicalDevice) -> Host {
        let mut host = Host::minimal();
        self.extensions.iter().for_each(|name| name.describe(&mut host));
        let features: &[&dyn Describe] = &[
            &self.base,
            &self.v11,
            &self.v12,
            &self.v13,
            &self.robustness,
            &self.atomic_float,
            &self.atomic_float2,
            &self.image_int64,
            &self.explicit_layout,
            &self.reconvergence,
            &self.uniform_flow,
            &self.quad_control,
            &self.float_controls2,
            &self.depth_clip,
            &self.clock,
            &self.barycentric,
            &self.mesh,
        ];
        features.iter().for_each(|features| features.describe(&mut host));

        for (feature, is_on) in [Feature::FmaF16, Feature::FmaF32, Feature::FmaF64].into_iter().zip(self.fma.widths) {
            host.features.set(feature, is_on != vk::FALSE);
        }

        let device = PhysicalDevice { instance: &instance.raw, physical };
        device.describe::<vk::PhysicalDeviceVulkan11Properties>(&mut host);
        device.describe::<vk::PhysicalDeviceVulkan13Properties>(&mut host);
        if self.extensions.contains(&ext::robustness2::NAME) {
            device.describe::<vk::PhysicalDeviceRobustness2PropertiesEXT>(&mut host);
        }
        if self.extensions.contains(&ext::mesh_shader::NAME) {
            device.describe::<vk::PhysicalDeviceMeshShaderPropertiesEXT>(&mut host);
        }
        let (core, v12) = device.query::<vk::PhysicalDeviceVulkan12Properties>();
        v12.describe(&mut host);
        core.limits.describe(&mut host);
        if v12.driver_id == vk::DriverId::MESA_LLVMPIPE {
            host.fused_fma = vk::api_version_major(core.driver_version) >= FIRST_FUSING_LAVAPIPE;
        }
        host
    }
}

/// Mesa 26's lavapipe rounds `Fma` once, and Mesa 22's twice. Those between are taken not to, which is always safe.
const FIRST_FUSING_LAVAPIPE: u32 = 26;

struct PhysicalDevice<'a> {
    instance: &'a ash::Instance,
    physical: vk::PhysicalDevice,
}

impl PhysicalDevice<'_> {
    fn describe<T: Default + Describe + vk::ExtendsPhysicalDeviceProperties2>(&self, host: &mut Host) {
        self.query::<T>().1.describe(host);
    }

    /// The core properties and one more structure, which the device must know.
    fn query<T: Default + vk::ExtendsPhysicalDeviceProperties2>(&self) -> (vk::PhysicalDeviceProperties, T) {
        let mut properties = T::default();
        let mut chain = vk::PhysicalDeviceProperties2::default().push_next(&mut properties);
        // SAFETY: a plain query.
        unsafe { self.instance.get_physical_device_properties2(self.physical, &mut chain) };
        (chain.properties, properties)
    }
}
