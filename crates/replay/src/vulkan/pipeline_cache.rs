//! What a driver makes of a module, for a device that can compile but not run.

use std::ffi::CStr;

use ash::vk;
use rdna_recomp::Module;

use super::{Gpu, Job};
use crate::Result;

/// The driver's pipeline cache after it has compiled a compute `module`, made for `gpu`, for subgroups of `lanes`.
/// `types` has the descriptor type of each of the module's bindings.
pub fn pipeline_cache(gpu: &Gpu, module: &Module, types: &[vk::DescriptorType], lanes: u32) -> Result<Vec<u8>> {
    assert_eq!(types.len(), module.reflection.bindings.len());
    const ENTRY: &CStr = c"main";
    let job = Job::without_commands(gpu);
    let device = job.device();
    let compute = vk::ShaderStageFlags::COMPUTE;
    // SAFETY: the recompiler promises valid SPIR-V for the device, and the job owns every object.
    unsafe {
        let (slots, mut set_layouts) = (module.reflection.bindings.iter().zip(types), Vec::new());
        for set in 0..slots.clone().map(|(slot, _)| slot.set + 1).max().unwrap_or(0) {
            let binding = vk::DescriptorSetLayoutBinding::default().descriptor_count(1).stage_flags(compute);
            let in_set = slots.clone().filter(|(slot, _)| slot.set == set);
            let bindings: Vec<_> =
                in_set.map(|(slot, &ty)| binding.binding(slot.binding).descriptor_type(ty)).collect();
            let layout = device.create_descriptor_set_layout(
                &vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings),
                None,
            )?;
            set_layouts.push(job.own(layout, ash::Device::destroy_descriptor_set_layout));
        }
        let push = [vk::PushConstantRange {
            stage_flags: compute,
            offset: 0,
            size: gpu.properties.limits.max_push_constants_size,
        }];
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&set_layouts).push_constant_ranges(&push);
        let layout = job.own(device.create_pipeline_layout(&info, None)?, ash::Device::destroy_pipeline_layout);
        let info = vk::ShaderModuleCreateInfo::default().code(&module.words);
        let module = job.own(device.create_shader_module(&info, None)?, ash::Device::destroy_shader_module);
        let cache =
            job.own(device.create_pipeline_cache(&Default::default(), None)?, ash::Device::destroy_pipeline_cache);

        let mut size = vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo::default().required_subgroup_size(lanes);
        let stage = vk::PipelineShaderStageCreateInfo::default().stage(compute).module(module).name(ENTRY);
        let info = vk::ComputePipelineCreateInfo::default().stage(stage.push_next(&mut size)).layout(layout);
        let pipelines = device.create_compute_pipelines(cache, &[info], None).map_err(|(_, error)| error)?;
        job.own(pipelines[0], ash::Device::destroy_pipeline);
        Ok(device.get_pipeline_cache_data(cache)?)
    }
}
