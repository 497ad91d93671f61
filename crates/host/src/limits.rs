//! A device's limits, and each preset's value for them.

use crate::Host;

const MAX: u32 = u32::MAX;

macro_rules! limits {
    ($($field:ident $name:literal $presets:expr;)*) => {
        /// The device limits that shape or refuse a module.
        #[derive(Debug, Clone, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub struct Limits {
            $(#[doc = concat!("`", $name, "`")] pub $field: u32,)*
        }

        impl Limits {
            pub(crate) const NAMES: &[&str] = &[$($name),*];

            /// Those of the preset in this column of the table.
            pub(crate) const fn of_preset(column: usize) -> Limits {
                Limits { $($field: { let row: [u32; Host::PRESETS.len()] = $presets; row[column] },)* }
            }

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
    // field, Vulkan's name, [minimal, desktop, amd, radv, nvidia, intel, apple, adreno]
    // A preset without mesh shaders has the mesh limits of `minimal`.
    shared_memory_bytes "maxComputeSharedMemorySize"
        [16384, 49152, 32768, 65536, 49152, 49152, 32768, 32768];
    workgroup_invocations "maxComputeWorkGroupInvocations"
        [128, 1024, 1024, 1024, 1024, 1024, 1024, 2048];
    workgroup_size_z "maxComputeWorkGroupSize[2]"
        [64, 64, 1024, 1024, 64, 64, 1024, 1024];
    workgroup_subgroups "maxComputeWorkgroupSubgroups"
        [1024, 1024, MAX, MAX, 32, 64, 256, 16];
    push_constant_bytes "maxPushConstantsSize"
        [128, 256, 128, 256, 256, 256, 4096, 256];
    storage_buffer_alignment "minStorageBufferOffsetAlignment"
        [256, 16, 4, 4, 16, 64, 16, 4];
    uniform_buffer_alignment "minUniformBufferOffsetAlignment"
        [256, 64, 16, 4, 64, 64, 16, 64];
    texel_buffer_alignment "minTexelBufferOffsetAlignment"
        [256, 16, 4, 4, 16, 64, 16, 64];
    robust_storage_granularity "robustStorageBufferAccessSizeAlignment"
        [4, 4, 4, 4, 1, 4, 1, 4];
    // The reports lack this one, so it is what Mesa says for the same GPU, or else the most that Vulkan allows.
    robust_uniform_granularity "robustUniformBufferAccessSizeAlignment"
        [256, 64, 4, 4, 64, 256, 256, 16];
    storage_buffer_bytes "maxStorageBufferRange"
        [0x800_0000, MAX, MAX, MAX, MAX, 0x3fff_fffc, MAX, 0x800_0000];
    uniform_buffer_bytes "maxUniformBufferRange"
        [16384, 65536, MAX, MAX, 65536, 0x7ff_fffc, MAX, 65536];
    storage_buffers "maxPerStageDescriptorStorageBuffers"
        [4, 0x10_0000, 0x7f_fffe, 0x7f_fffe, 0x10_0000, 0x200_0000, 31, 0x100_0000];
    uniform_buffers "maxPerStageDescriptorUniformBuffers"
        [12, 15, 0x7f_fffe, 0x7f_fffe, 0x10_0000, 0x200_0000, 31, 0x100_0000];
    sampled_images "maxPerStageDescriptorSampledImages"
        [16, 0x10_0000, 0x7f_fffe, 0x7f_fffe, 0x10_0000, 0x200_0000, 256, 0x100_0000];
    storage_images "maxPerStageDescriptorStorageImages"
        [4, 0x10_0000, 0x7f_fffe, 0x7f_fffe, 0x10_0000, 0x200_0000, 256, 0x100_0000];
    samplers "maxPerStageDescriptorSamplers"
        [16, 0x10_0000, 0x7f_fffe, 0x7f_fffe, 0x10_0000, 0x200_0000, 16, 0x100_0000];
    vertex_output_components "maxVertexOutputComponents"
        [64, 128, 128, 128, 128, 128, 124, 128];
    fragment_input_components "maxFragmentInputComponents"
        [64, 128, 128, 128, 128, 116, 124, 128];
    mesh_invocations "maxMeshWorkGroupInvocations"
        [128, 128, 256, 256, 128, 1024, 128, 128];
    mesh_shared_memory_bytes "maxMeshSharedMemorySize"
        [28672, 28672, 28672, 28672, 28672, 65536, 28672, 28672];
    mesh_output_vertices "maxMeshOutputVertices"
        [256, 256, 256, 256, 256, 256, 256, 256];
    mesh_output_primitives "maxMeshOutputPrimitives"
        [256, 256, 256, 256, 256, 256, 256, 256];
    mesh_output_components "maxMeshOutputComponents"
        [128, 128, 127, 128, 128, 128, 128, 128];
    mesh_groups_x "maxMeshWorkGroupCount[0]"
        [65535, 65535, 65535, 65535, 0x40_0000, 65535, 65535, 65535];
    mesh_groups "maxMeshWorkGroupTotalCount"
        [0x40_0000, 0x40_0000, 0x40_0000, 0x40_0000, 0x40_0000, 0x40_0000, 0x40_0000, 0x40_0000];
    mesh_output_bytes "maxMeshOutputMemorySize"
        [32768, 32768, 32768, 32768, 32768, 32768, 32768, 32768];
}
