//! The pipeline of one pass, and its bindings, built from reflection alone.
#![allow(unsafe_code)]

use std::collections::BTreeMap;

use ash::vk;
use rdna_recomp::{BindingKind, Module, ParameterBlock, Resolved};

use super::descriptors::Descriptor;
use crate::Result;
use crate::vulkan::Job;

/// A module of a pipeline, with what `resolve` gave for its shader.
pub(super) type Part<'a> = (&'a Module, &'a Resolved);

/// All that one step binds.
pub(super) struct Bindings {
    /// By set, then by binding, with the stages that use each.
    sets: Vec<BTreeMap<u32, (Descriptor, vk::ShaderStageFlags)>>,
    push_constants: Vec<(vk::PushConstantRange, Vec<u32>)>,
}

/// A pipeline and its layout. They last as long as their job.
pub(super) struct Pipeline {
    raw: vk::Pipeline,
    bind_point: vk::PipelineBindPoint,
    layout: vk::PipelineLayout,
    set_layouts: Vec<vk::DescriptorSetLayout>,
}

fn stage_flags(module: &Module) -> vk::ShaderStageFlags {
    vk::ShaderStageFlags::from_raw(module.reflection.stage as u32)
}

impl Bindings {
    pub fn gather(
        parts: &[Part],
        mut descriptor: impl FnMut(BindingKind, &Resolved) -> Result<Descriptor>,
    ) -> Result<Self> {
        let mut all = Self { sets: Vec::new(), push_constants: Vec::new() };
        for &(module, resolved) in parts {
            let stage = stage_flags(module);
            for binding in &module.reflection.bindings {
                all.sets.resize_with(all.sets.len().max(binding.set as usize + 1), BTreeMap::new);
                let set = &mut all.sets[binding.set as usize];
                if let Some((_, stages)) = set.get_mut(&binding.binding) {
                    *stages |= stage;
                } else {
                    set.insert(binding.binding, (descriptor(binding.kind, resolved)?, stage));
                }
            }
            if let ParameterBlock::PushConstants { offset, bytes } = module.reflection.parameters {
                all.add_push_constants(stage, offset, &resolved.parameters[..bytes as usize / 4]);
            }
        }
        Ok(all)
    }

    /// Modules of one shader read the same block, and Vulkan wants it pushed to all their stages at once.
    fn add_push_constants(&mut self, stage: vk::ShaderStageFlags, offset: u32, words: &[u32]) {
        let mut range = vk::PushConstantRange { stage_flags: stage, offset, size: size_of_val(words) as u32 };
        match self.push_constants.iter_mut().find(|(known, _)| known.offset == offset) {
            None => self.push_constants.push((range, words.to_vec())),
            Some((known, _)) if known.size >= range.size => known.stage_flags |= stage,
            Some(shorter) => {
                range.stage_flags |= shorter.0.stage_flags;
                *shorter = (range, words.to_vec());
            }
        }
    }
}

impl Pipeline {
    pub fn compute(job: &Job, parts: &[Part], bindings: &Bindings) -> Result<Self> {
        Self::new(job, parts, bindings, vk::PipelineBindPoint::COMPUTE, |stages, layout| {
            let info = vk::ComputePipelineCreateInfo::default().stage(stages[0]).layout(layout);
            // SAFETY: the stage and layout are this device's.
            unsafe {
                let made = job.device().create_compute_pipelines(vk::PipelineCache::null(), &[info], None);
                Ok(job.own(made.map_err(|(_, error)| error)?[0], ash::Device::destroy_pipeline))
            }
        })
    }

    /// `create` makes the pipeline from its stages and layout, and gives it to the job.
    pub fn new(
        job: &Job,
        parts: &[Part],
        bindings: &Bindings,
        bind_point: vk::PipelineBindPoint,
        create: impl FnOnce(&[vk::PipelineShaderStageCreateInfo], vk::PipelineLayout) -> Result<vk::Pipeline>,
    ) -> Result<Self> {
        let set_layouts = bindings.sets.iter().map(|set| set_layout(job, set)).collect::<Result<Vec<_>>>()?;
        let ranges: Vec<_> = bindings.push_constants.iter().map(|(range, _)| *range).collect();
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&set_layouts).push_constant_ranges(&ranges);
        // SAFETY: the set layouts are this device's.
        let layout =
            unsafe { job.own(job.device().create_pipeline_layout(&info, None)?, ash::Device::destroy_pipeline_layout) };

        let mut sizes = vec![vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo::default(); parts.len()];
        let stages = parts.iter().zip(&mut sizes).map(|((module, _), size)| stage(job, module, size));
        let stages = stages.collect::<Result<Vec<_>>>()?;
        // A driver may crash on a module that the layer has objected to.
        job.gpu.check_validation()?;
        Ok(Self { raw: create(&stages, layout)?, bind_point, layout, set_layouts })
    }

    /// Records the binding of this pipeline with `bindings`, which differ from those it was made with only in contents.
    pub fn bind(&self, job: &Job, bindings: &Bindings) -> Result<()> {
        let device = job.device();
        let sets = self.descriptor_sets(job, bindings)?;
        // SAFETY: the job is recording, and the sets and ranges are those of the layout.
        unsafe {
            device.cmd_bind_pipeline(job.commands, self.bind_point, self.raw);
            if !sets.is_empty() {
                device.cmd_bind_descriptor_sets(job.commands, self.bind_point, self.layout, 0, &sets, &[]);
            }
            for (range, words) in &bindings.push_constants {
                let bytes = bytemuck::cast_slice(words);
                device.cmd_push_constants(job.commands, self.layout, range.stage_flags, range.offset, bytes);
            }
        }
        Ok(())
    }

    fn descriptor_sets(&self, job: &Job, bindings: &Bindings) -> Result<Vec<vk::DescriptorSet>> {
        if bindings.sets.is_empty() {
            return Ok(Vec::new());
        }
        let device = job.device();
        let descriptors =
            bindings.sets.iter().flat_map(BTreeMap::values).map(|(descriptor, _)| descriptor.type_and_count());
        let sizes: Vec<_> =
            descriptors.map(|(ty, descriptor_count)| vk::DescriptorPoolSize { ty, descriptor_count }).collect();
        let info = vk::DescriptorPoolCreateInfo::default().max_sets(bindings.sets.len() as u32).pool_sizes(&sizes);
        // SAFETY: the pool has room for these sets, which nothing uses yet, and the job owns all that they name.
        unsafe {
            let pool = job.own(device.create_descriptor_pool(&info, None)?, ash::Device::destroy_descriptor_pool);
            let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&self.set_layouts);
            let sets = device.allocate_descriptor_sets(&info)?;
            for (&set, contents) in sets.iter().zip(&bindings.sets) {
                for (&binding, (descriptor, _)) in contents {
                    let write = vk::WriteDescriptorSet::default().dst_set(set).dst_binding(binding);
                    let write = match descriptor {
                        Descriptor::Buffer(ty, info) => {
                            write.descriptor_type(*ty).buffer_info(std::slice::from_ref(info))
                        }
                        Descriptor::Images(ty, infos) => write.descriptor_type(*ty).image_info(infos),
                    };
                    device.update_descriptor_sets(&[write], &[]);
                }
            }
            Ok(sets)
        }
    }
}

fn set_layout(job: &Job, set: &BTreeMap<u32, (Descriptor, vk::ShaderStageFlags)>) -> Result<vk::DescriptorSetLayout> {
    let binding = |(&number, (descriptor, stages)): (&u32, &(Descriptor, _))| {
        let (ty, count) = descriptor.type_and_count();
        let binding = vk::DescriptorSetLayoutBinding::default().binding(number).stage_flags(*stages);
        binding.descriptor_type(ty).descriptor_count(count)
    };
    let bindings: Vec<_> = set.iter().map(binding).collect();
    let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
    // SAFETY: the binding numbers differ.
    Ok(unsafe {
        job.own(job.device().create_descriptor_set_layout(&info, None)?, ash::Device::destroy_descriptor_set_layout)
    })
}

fn stage<'a>(
    job: &Job,
    module: &Module,
    size: &'a mut vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo,
) -> Result<vk::PipelineShaderStageCreateInfo<'a>> {
    let info = vk::ShaderModuleCreateInfo::default().code(&module.words);
    // SAFETY: the recompiler promises valid SPIR-V for this device.
    let raw = unsafe { job.own(job.device().create_shader_module(&info, None)?, ash::Device::destroy_shader_module) };
    let mut stage = vk::PipelineShaderStageCreateInfo::default().stage(stage_flags(module)).module(raw).name(c"main");
    if module.reflection.full_subgroups {
        stage = stage.flags(vk::PipelineShaderStageCreateFlags::REQUIRE_FULL_SUBGROUPS);
    }
    if let Some(lanes) = module.reflection.required_subgroup_size {
        size.required_subgroup_size = lanes;
        stage = stage.push_next(size);
    }
    Ok(stage)
}
