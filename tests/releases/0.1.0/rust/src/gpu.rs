//! The Vulkan side: a host profile from the device, and a pipeline from reflection.
//!
//! It runs once, so it leaves its objects for the end of the process to free.

use std::error::Error;

use ash::vk;
use rdna_recomp::vulkan::{Describe, descriptor_type};
use rdna_recomp::{BindingKind, Host, Module, ParameterBlock, Resolved};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub struct Gpu {
    pub host: Host,
    device: ash::Device,
    memory_types: vk::PhysicalDeviceMemoryProperties,
    _loader: ash::Entry,
}

impl Gpu {
    /// Opens the first device, with every feature of Vulkan 1.2 that it has.
    pub fn open() -> Result<Gpu> {
        unsafe {
            let loader = ash::Entry::load()?;
            let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_2);
            let instance =
                loader.create_instance(&vk::InstanceCreateInfo::default().application_info(&application), None)?;
            let physical = *instance.enumerate_physical_devices()?.first().ok_or("there is no Vulkan device")?;
            let mut host = Host::minimal();

            let mut properties11 = vk::PhysicalDeviceVulkan11Properties::default();
            let mut properties12 = vk::PhysicalDeviceVulkan12Properties::default();
            let mut properties =
                vk::PhysicalDeviceProperties2::default().push_next(&mut properties11).push_next(&mut properties12);
            instance.get_physical_device_properties2(physical, &mut properties);
            properties.describe(&mut host);
            properties11.describe(&mut host);
            properties12.describe(&mut host);

            let mut features11 = vk::PhysicalDeviceVulkan11Features::default();
            let mut features12 = vk::PhysicalDeviceVulkan12Features::default();
            let mut features =
                vk::PhysicalDeviceFeatures2::default().push_next(&mut features11).push_next(&mut features12);
            instance.get_physical_device_features2(physical, &mut features);
            let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
            let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).push_next(&mut features);
            let device = instance.create_device(physical, &info, None)?;
            features.describe(&mut host);
            features11.describe(&mut host);
            features12.describe(&mut host);

            Ok(Gpu {
                host,
                device,
                memory_types: instance.get_physical_device_memory_properties(physical),
                _loader: loader,
            })
        }
    }

    /// Runs `groups` workgroups on a copy of the guest memory at `base`, and gives it back as it is afterwards.
    pub fn dispatch(
        &self,
        module: &Module,
        resolved: &Resolved,
        (base, guest): (u64, &[u8]),
        groups: u32,
    ) -> Result<Vec<u8>> {
        let (device, reflection, stage) = (&self.device, &module.reflection, vk::ShaderStageFlags::COMPUTE);
        let (memory, mapped) = self.buffer(guest)?;
        let parameters = crate::to_bytes(&resolved.parameters);

        let mut bindings = Vec::new();
        let mut buffers = Vec::new();
        for binding in &reflection.bindings {
            let (binding, kind, ty) = (binding.binding, binding.kind, descriptor_type(binding.kind));
            bindings.push(vk::DescriptorSetLayoutBinding {
                binding,
                descriptor_type: ty,
                descriptor_count: 1,
                stage_flags: stage,
                ..Default::default()
            });
            buffers.push(match kind {
                BindingKind::Buffer { index } => {
                    let range = resolved.buffers[index as usize];
                    let offset = range.address - base;
                    vk::DescriptorBufferInfo {
                        buffer: memory,
                        offset,
                        range: range.bytes.min(guest.len() as u64 - offset),
                    }
                }
                BindingKind::Parameters => {
                    vk::DescriptorBufferInfo::default().buffer(self.buffer(&parameters)?.0).range(vk::WHOLE_SIZE)
                }
                other => return Err(format!("the example does not bind {other:?}").into()),
            });
        }
        let pushed = match reflection.parameters {
            ParameterBlock::PushConstants { offset, bytes } => {
                vec![vk::PushConstantRange { stage_flags: stage, offset, size: bytes }]
            }
            _ => Vec::new(),
        };

        unsafe {
            let (set_layout, set) = self.descriptor_set(&bindings, &buffers)?;
            let set_layouts = [set_layout];
            let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&set_layouts).push_constant_ranges(&pushed);
            let layout = device.create_pipeline_layout(&info, None)?;
            let shader =
                device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(&module.words), None)?;
            let shader = vk::PipelineShaderStageCreateInfo::default().stage(stage).module(shader).name(c"main");
            let info = vk::ComputePipelineCreateInfo::default().stage(shader).layout(layout);
            let pipeline = device
                .create_compute_pipelines(vk::PipelineCache::null(), &[info], None)
                .map_err(|(_, error)| error)?[0];
            self.submit(|commands| {
                device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::COMPUTE, pipeline);
                device.cmd_bind_descriptor_sets(commands, vk::PipelineBindPoint::COMPUTE, layout, 0, &[set], &[]);
                for range in &pushed {
                    device.cmd_push_constants(
                        commands,
                        layout,
                        stage,
                        range.offset,
                        &parameters[..range.size as usize],
                    );
                }
                device.cmd_dispatch(commands, groups, 1, 1);
            })?;
            Ok(std::slice::from_raw_parts(mapped, guest.len()).to_vec())
        }
    }

    /// A buffer that starts as `bytes`, and where the CPU sees it.
    fn buffer(&self, bytes: &[u8]) -> Result<(vk::Buffer, *const u8)> {
        let usage = vk::BufferUsageFlags::STORAGE_BUFFER | vk::BufferUsageFlags::UNIFORM_BUFFER;
        let wanted = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        unsafe {
            let buffer = self
                .device
                .create_buffer(&vk::BufferCreateInfo::default().size(bytes.len() as u64).usage(usage), None)?;
            let needs = self.device.get_buffer_memory_requirements(buffer);
            let fits = |&index: &u32| {
                needs.memory_type_bits >> index & 1 != 0
                    && self.memory_types.memory_types[index as usize].property_flags.contains(wanted)
            };
            let index = (0..self.memory_types.memory_type_count).find(fits).ok_or("no memory type fits")?;
            let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(index);
            let memory = self.device.allocate_memory(&info, None)?;
            self.device.bind_buffer_memory(buffer, memory, 0)?;
            let mapped = self.device.map_memory(memory, 0, vk::WHOLE_SIZE, vk::MemoryMapFlags::empty())?.cast::<u8>();
            mapped.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
            Ok((buffer, mapped))
        }
    }

    fn descriptor_set(
        &self,
        bindings: &[vk::DescriptorSetLayoutBinding],
        buffers: &[vk::DescriptorBufferInfo],
    ) -> Result<(vk::DescriptorSetLayout, vk::DescriptorSet)> {
        let sizes: Vec<_> =
            bindings.iter().map(|it| vk::DescriptorPoolSize { ty: it.descriptor_type, descriptor_count: 1 }).collect();
        unsafe {
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(bindings);
            let layouts = [self.device.create_descriptor_set_layout(&info, None)?];
            let pool = self.device.create_descriptor_pool(
                &vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes),
                None,
            )?;
            let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts);
            let set = self.device.allocate_descriptor_sets(&info)?[0];
            for (binding, buffer) in bindings.iter().zip(buffers) {
                let write = vk::WriteDescriptorSet::default().dst_set(set).dst_binding(binding.binding);
                let write = write.descriptor_type(binding.descriptor_type).buffer_info(std::slice::from_ref(buffer));
                self.device.update_descriptor_sets(&[write], &[]);
            }
            Ok((layouts[0], set))
        }
    }

    /// Records commands, runs them, and waits until the CPU can see what they wrote.
    fn submit(&self, record: impl FnOnce(vk::CommandBuffer)) -> Result<()> {
        let device = &self.device;
        let written = [vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::SHADER_WRITE)
            .dst_access_mask(vk::AccessFlags::HOST_READ)];
        let (from, to) = (vk::PipelineStageFlags::COMPUTE_SHADER, vk::PipelineStageFlags::HOST);
        unsafe {
            let pool = device.create_command_pool(&vk::CommandPoolCreateInfo::default(), None)?;
            let info = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            let commands = device.allocate_command_buffers(&info)?;
            device.begin_command_buffer(commands[0], &vk::CommandBufferBeginInfo::default())?;
            record(commands[0]);
            device.cmd_pipeline_barrier(commands[0], from, to, vk::DependencyFlags::empty(), &written, &[], &[]);
            device.end_command_buffer(commands[0])?;
            let queue = device.get_device_queue(0, 0);
            device.queue_submit(queue, &[vk::SubmitInfo::default().command_buffers(&commands)], vk::Fence::null())?;
            Ok(device.queue_wait_idle(queue)?)
        }
    }
}
