//! RADV, AMD's open Vulkan driver, as a compiler that needs no GPU.
//!
//! It turns our SPIR-V for a 32- or 64-lane host into RDNA2 code again, which the interpreter can
//! run and whose length can be compared with the input's. The code and its registers are read from
//! the pipeline cache, whose layout is that of Mesa 22.3.
#![allow(unsafe_code)]

mod binary;
mod dispatch;

pub use binary::Binary;
pub use dispatch::execute;

use std::ffi::CStr;
use std::time::Instant;

use ash::vk;

use crate::vulkan::{Gpu, GpuOptions};
use crate::{Error, Result, Runner};

const DEFAULT_ICD: &str = "/usr/share/vulkan/icd.d/radeon_icd.x86_64.json";
const PUSH_CONSTANT_BYTES: u32 = 256;

/// One descriptor of a pipeline layout.
#[derive(Debug, Clone, Copy)]
pub struct LayoutBinding {
    pub set: u32,
    pub binding: u32,
    pub ty: vk::DescriptorType,
}

/// The variables that a process must start with for [`open`] to work. `RADV_ICD` names the driver's file.
pub fn environment() -> [(&'static str, String); 4] {
    let icd = std::env::var("RADV_ICD").unwrap_or_else(|_| DEFAULT_ICD.into());
    [
        ("VK_ICD_FILENAMES", icd.clone()),
        ("VK_DRIVER_FILES", icd),
        ("RADV_FORCE_FAMILY", "navi21".into()),
        ("MESA_SHADER_CACHE_DISABLE", "true".into()),
    ]
}

/// Opens the device that only compiles. Nothing can be submitted to it.
pub fn open() -> Result<Runner> {
    let runner = Runner::open(&GpuOptions::default())?;
    let version = runner.gpu().properties.driver_version;
    match (vk::api_version_major(version), vk::api_version_minor(version)) {
        (22, 3) => Ok(runner),
        (major, minor) => Err(Error::OtherMesa { major, minor }),
    }
}

/// Compiles a compute module's entry point `main` for waves of `lanes`.
///
/// # Safety
/// `words` must be valid SPIR-V for the device, and use only the descriptors in `slots`.
pub unsafe fn compile(gpu: &Gpu, words: &[u32], slots: &[LayoutBinding], lanes: u32) -> Result<Binary> {
    const ENTRY: &CStr = c"main";
    let job = crate::vulkan::Job::without_commands(gpu);
    let device = job.device();
    let compute = vk::ShaderStageFlags::COMPUTE;
    // SAFETY: the caller vouches for the module, and the job owns every object.
    unsafe {
        let mut set_layouts = Vec::new();
        for set in 0..slots.iter().map(|slot| slot.set + 1).max().unwrap_or(0) {
            let binding = vk::DescriptorSetLayoutBinding::default().descriptor_count(1).stage_flags(compute);
            let in_set = slots.iter().filter(|slot| slot.set == set);
            let bindings: Vec<_> = in_set.map(|slot| binding.binding(slot.binding).descriptor_type(slot.ty)).collect();
            let layout = device.create_descriptor_set_layout(
                &vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings),
                None,
            )?;
            set_layouts.push(job.own(layout, ash::Device::destroy_descriptor_set_layout));
        }
        let push = [vk::PushConstantRange { stage_flags: compute, offset: 0, size: PUSH_CONSTANT_BYTES }];
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&set_layouts).push_constant_ranges(&push);
        let layout = job.own(device.create_pipeline_layout(&info, None)?, ash::Device::destroy_pipeline_layout);
        let info = vk::ShaderModuleCreateInfo::default().code(words);
        let module = job.own(device.create_shader_module(&info, None)?, ash::Device::destroy_shader_module);
        let cache =
            job.own(device.create_pipeline_cache(&Default::default(), None)?, ash::Device::destroy_pipeline_cache);

        let mut size = vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo::default().required_subgroup_size(lanes);
        let stage = vk::PipelineShaderStageCreateInfo::default().stage(compute).module(module).name(ENTRY);
        let info = vk::ComputePipelineCreateInfo::default().stage(stage.push_next(&mut size)).layout(layout);
        let start = Instant::now();
        let pipelines = device.create_compute_pipelines(cache, &[info], None).map_err(|(_, error)| error)?;
        let time = start.elapsed();
        job.own(pipelines[0], ash::Device::destroy_pipeline);
        Binary::from_cache(&device.get_pipeline_cache_data(cache)?, lanes, time)
            .ok_or_else(|| Error::Device("the pipeline cache is not laid out as in Mesa 22.3".into()))
    }
}
