//! Copies to and from multisampled images, with the shader in `samples.comp`.

use ash::vk;
use rdna_recomp::Feature;

use super::texture::Shape;
use crate::vulkan::{Buffer, Job};
use crate::{Error, Result};

const NEEDS: [Feature; 3] =
    [Feature::StorageImageMultisample, Feature::ImageReadWithoutFormat, Feature::ImageWriteWithoutFormat];
const TYPES: [vk::DescriptorType; 2] = [vk::DescriptorType::STORAGE_IMAGE, vk::DescriptorType::STORAGE_BUFFER];

#[derive(Clone, Copy)]
pub enum Direction {
    Upload,
    Download,
}

pub fn record_copy(job: &Job, image: vk::Image, shape: &Shape, staging: Buffer, direction: Direction) -> Result<()> {
    if let Some(feature) = NEEDS.into_iter().find(|&feature| !job.gpu.host.has(feature)) {
        return Err(Error::Device(format!("the runner needs {} to fill a multisampled image", feature.name())));
    }
    let (device, stage, point) = (job.device(), vk::ShaderStageFlags::COMPUTE, vk::PipelineBindPoint::COMPUTE);
    let constants = [direction as u32, shape.samples, shape.block_bytes as u32];
    let code: Vec<u32> = include_bytes!("samples.spv").chunks_exact(4).map(bytemuck::pod_read_unaligned).collect();
    // SAFETY: the layout is the shader's, the image is a storage image of an unsigned format, and the job owns all.
    unsafe {
        let (set_layout, set) = descriptor_set(job, image, shape, staging)?;
        let (set_layouts, ranges) =
            ([set_layout], [vk::PushConstantRange::default().stage_flags(stage).size(size_of_val(&constants) as u32)]);
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&set_layouts).push_constant_ranges(&ranges);
        let layout = job.own(device.create_pipeline_layout(&info, None)?, ash::Device::destroy_pipeline_layout);
        let info = vk::ShaderModuleCreateInfo::default().code(&code);
        let module = job.own(device.create_shader_module(&info, None)?, ash::Device::destroy_shader_module);
        let shader = vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module).name(c"main");
        let infos = [vk::ComputePipelineCreateInfo::default().stage(shader).layout(layout)];
        let pipelines =
            device.create_compute_pipelines(vk::PipelineCache::null(), &infos, None).map_err(|(_, error)| error)?;
        device.cmd_bind_pipeline(job.commands, point, job.own(pipelines[0], ash::Device::destroy_pipeline));
        device.cmd_bind_descriptor_sets(job.commands, point, layout, 0, &[set], &[]);
        device.cmd_push_constants(job.commands, layout, stage, 0, bytemuck::cast_slice(&constants));
        device.cmd_dispatch(job.commands, shape.extent[0], shape.extent[1], shape.layers);
    }
    Ok(())
}

/// # Safety
/// `image` has `shape`, and is a storage image.
unsafe fn descriptor_set(
    job: &Job,
    image: vk::Image,
    shape: &Shape,
    staging: Buffer,
) -> Result<(vk::DescriptorSetLayout, vk::DescriptorSet)> {
    let device = job.device();
    let whole =
        vk::ImageSubresourceRange::default().aspect_mask(shape.aspect()).level_count(1).layer_count(shape.layers);
    let view = vk::ImageViewCreateInfo::default().image(image).format(shape.format).subresource_range(whole);
    let bindings = [0, 1].map(|at| {
        let binding = vk::DescriptorSetLayoutBinding::default().binding(at).descriptor_type(TYPES[at as usize]);
        binding.descriptor_count(1).stage_flags(vk::ShaderStageFlags::COMPUTE)
    });
    let sizes = TYPES.map(|ty| vk::DescriptorPoolSize { ty, descriptor_count: 1 });
    // SAFETY: the caller's promise, and the job owns what is made.
    unsafe {
        let view = device.create_image_view(&view.view_type(vk::ImageViewType::TYPE_2D_ARRAY), None)?;
        let view = job.own(view, ash::Device::destroy_image_view);
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        let layouts =
            [job.own(device.create_descriptor_set_layout(&info, None)?, ash::Device::destroy_descriptor_set_layout)];
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
        let pool = job.own(device.create_descriptor_pool(&info, None)?, ash::Device::destroy_descriptor_pool);
        let set = device.allocate_descriptor_sets(
            &vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts),
        )?[0];
        let images = [vk::DescriptorImageInfo::default().image_view(view).image_layout(vk::ImageLayout::GENERAL)];
        let buffers = [staging.whole()];
        let write = |at: u32| {
            vk::WriteDescriptorSet::default().dst_set(set).dst_binding(at).descriptor_type(TYPES[at as usize])
        };
        device.update_descriptor_sets(&[write(0).image_info(&images), write(1).buffer_info(&buffers)], &[]);
        Ok((layouts[0], set))
    }
}
