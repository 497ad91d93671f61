//! One run's command buffer and objects. All are destroyed together, however the run ends.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::ops::Range;
use std::ptr::NonNull;
use std::sync::PoisonError;

use ash::vk;
use rdna_recomp::Feature;

use super::Gpu;
use crate::{Error, Result};

type Cleanup = Box<dyn FnOnce(&ash::Device)>;

/// Records into [`Job::commands`] from its start, and owns what the commands use.
pub struct Job<'gpu> {
    pub gpu: &'gpu Gpu,
    pub commands: vk::CommandBuffer,
    cleanups: RefCell<Vec<Cleanup>>,
}

/// A buffer of every usage, which the CPU can read and write. It lasts as long as its job.
#[derive(Debug, Clone, Copy)]
pub struct Buffer<'job> {
    pub raw: vk::Buffer,
    pub size: u64,
    mapped: NonNull<u8>,
    job: PhantomData<&'job ()>,
}

impl<'gpu> Job<'gpu> {
    /// Owns objects and records nothing. A device that only compiles crashes when a command buffer begins.
    pub(crate) fn without_commands(gpu: &'gpu Gpu) -> Self {
        Self { gpu, commands: vk::CommandBuffer::null(), cleanups: RefCell::default() }
    }

    pub fn new(gpu: &'gpu Gpu) -> Result<Self> {
        let mut job = Self::without_commands(gpu);
        let info = vk::CommandPoolCreateInfo::default().queue_family_index(gpu.queue_family);
        // SAFETY: the pool is this job's alone.
        unsafe {
            let pool = job.own(gpu.device.create_command_pool(&info, None)?, ash::Device::destroy_command_pool);
            let info = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            job.commands = gpu.device.allocate_command_buffers(&info)?[0];
            gpu.device.begin_command_buffer(job.commands, &vk::CommandBufferBeginInfo::default())?;
        }
        Ok(job)
    }

    pub fn device(&self) -> &'gpu ash::Device {
        &self.gpu.device
    }

    /// Returns `object`, and calls `destroy` on it when the job ends, latest object first.
    ///
    /// # Safety
    /// `object` is of this job's device, and nothing else destroys it.
    pub unsafe fn own<T: Copy + 'static>(
        &self,
        object: T,
        destroy: unsafe fn(&ash::Device, T, Option<&vk::AllocationCallbacks>),
    ) -> T {
        // SAFETY: the caller's promise, and `submit` waits for the device to finish with it.
        self.cleanups.borrow_mut().push(Box::new(move |device| unsafe { destroy(device, object, None) }));
        object
    }

    /// A buffer of zeros. Vulkan has no empty buffers, so it has at least 16 bytes.
    pub fn buffer(&self, size: u64) -> Result<Buffer<'_>> {
        use vk::{BufferUsageFlags as Usage, MemoryPropertyFlags as Memory};
        let size = size.max(16);
        let addressable = self.gpu.host.has(Feature::BufferDeviceAddress);
        let usage = Usage::STORAGE_BUFFER
            | Usage::UNIFORM_BUFFER
            | Usage::INDEX_BUFFER
            | Usage::INDIRECT_BUFFER
            | Usage::TRANSFER_SRC
            | Usage::TRANSFER_DST
            | if addressable { Usage::SHADER_DEVICE_ADDRESS } else { Usage::empty() };
        let device = self.device();
        // SAFETY: the memory is new, suits the buffer, and is mapped for all of `size`.
        unsafe {
            let raw = device.create_buffer(&vk::BufferCreateInfo::default().size(size).usage(usage), None)?;
            self.own(raw, ash::Device::destroy_buffer);
            let needs = device.get_buffer_memory_requirements(raw);
            let memory = self.allocate(needs, Memory::HOST_VISIBLE | Memory::HOST_COHERENT, addressable)?;
            device.bind_buffer_memory(raw, memory, 0)?;
            let mapped = device.map_memory(memory, 0, vk::WHOLE_SIZE, vk::MemoryMapFlags::empty())?;
            let mapped = NonNull::new(mapped.cast::<u8>()).ok_or(vk::Result::ERROR_MEMORY_MAP_FAILED)?;
            mapped.write_bytes(0, size as usize);
            Ok(Buffer { raw, size, mapped, job: PhantomData })
        }
    }

    /// A buffer that starts with `bytes`.
    pub fn buffer_with(&self, bytes: &[u8]) -> Result<Buffer<'_>> {
        let buffer = self.buffer(bytes.len() as u64)?;
        buffer.write(0, bytes);
        Ok(buffer)
    }

    /// The address by which shaders reach `buffer`. The host must have [`Feature::BufferDeviceAddress`].
    pub fn address_of(&self, buffer: Buffer) -> u64 {
        assert!(self.gpu.host.has(Feature::BufferDeviceAddress));
        // SAFETY: with that feature, every buffer is made with the usage.
        unsafe { self.device().get_buffer_device_address(&vk::BufferDeviceAddressInfo::default().buffer(buffer.raw)) }
    }

    /// An image with memory of its own, moved to the `GENERAL` layout, in which the runner keeps every image.
    ///
    /// # Safety
    /// `info` is valid for the device, and `aspect` has every aspect of its format.
    pub unsafe fn image(&self, info: &vk::ImageCreateInfo, aspect: vk::ImageAspectFlags) -> Result<vk::Image> {
        let device = self.device();
        // SAFETY: the caller's promise; the memory is new and suits the image.
        unsafe {
            let image = self.own(device.create_image(info, None)?, ash::Device::destroy_image);
            let needs = device.get_image_memory_requirements(image);
            device.bind_image_memory(image, self.allocate(needs, vk::MemoryPropertyFlags::empty(), false)?, 0)?;
            let whole = vk::ImageSubresourceRange::default().aspect_mask(aspect);
            let barriers = [vk::ImageMemoryBarrier2::default()
                .dst_stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS)
                .dst_access_mask(vk::AccessFlags2::MEMORY_READ | vk::AccessFlags2::MEMORY_WRITE)
                .new_layout(vk::ImageLayout::GENERAL)
                .image(image)
                .subresource_range(whole.level_count(info.mip_levels).layer_count(info.array_layers))];
            device
                .cmd_pipeline_barrier2(self.commands, &vk::DependencyInfo::default().image_memory_barriers(&barriers));
            Ok(image)
        }
    }

    /// Takes memory on the device where that has room and the `required` properties, and otherwise anywhere that has.
    fn allocate(
        &self,
        needs: vk::MemoryRequirements,
        required: vk::MemoryPropertyFlags,
        addressable: bool,
    ) -> Result<vk::DeviceMemory> {
        let types = self.gpu.memory.memory_types_as_slice();
        let suits =
            |&index: &usize| needs.memory_type_bits >> index & 1 != 0 && types[index].property_flags.contains(required);
        let mut candidates: Vec<usize> = (0..types.len()).filter(suits).collect();
        candidates.sort_by_key(|&index| !types[index].property_flags.contains(vk::MemoryPropertyFlags::DEVICE_LOCAL));

        let flags = if addressable { vk::MemoryAllocateFlags::DEVICE_ADDRESS } else { Default::default() };
        let mut flags = vk::MemoryAllocateFlagsInfo::default().flags(flags);
        let info = vk::MemoryAllocateInfo::default().allocation_size(needs.size).push_next(&mut flags);
        let heaps = self.gpu.memory.memory_heaps_as_slice();
        candidates.retain(|&index| needs.size <= heaps[types[index].heap_index as usize].size);
        // SAFETY: each index is one of the device's types, and the memory is this job's alone.
        let memory = candidates.into_iter().find_map(|index| unsafe {
            let memory = self.device().allocate_memory(&info.memory_type_index(index as u32), None).ok()?;
            Some(self.own(memory, ash::Device::free_memory))
        });
        memory.ok_or_else(|| Error::Device(format!("the device has no room for {} more bytes", needs.size)))
    }

    /// Makes all earlier commands finish, and their writes show, before any later command or the CPU reads them.
    pub fn barrier(&self) {
        use vk::{AccessFlags2 as Access, PipelineStageFlags2 as Stages};
        let barriers = [vk::MemoryBarrier2::default()
            .src_stage_mask(Stages::ALL_COMMANDS)
            .src_access_mask(Access::MEMORY_WRITE)
            .dst_stage_mask(Stages::ALL_COMMANDS | Stages::HOST)
            .dst_access_mask(Access::MEMORY_READ | Access::MEMORY_WRITE | Access::HOST_READ)];
        let info = vk::DependencyInfo::default().memory_barriers(&barriers);
        // SAFETY: the command buffer is recording.
        unsafe { self.device().cmd_pipeline_barrier2(self.commands, &info) };
    }

    /// Runs the commands and waits for them. Buffers then hold the results. Nothing more may be recorded.
    pub fn submit(&self) -> Result<()> {
        self.barrier();
        let device = self.device();
        // SAFETY: the queue is locked, and the commands are done or the device is lost when this returns.
        unsafe {
            device.end_command_buffer(self.commands)?;
            // A driver may crash on what the layer has objected to.
            self.gpu.check_validation()?;
            let queue = self.gpu.queue.lock().unwrap_or_else(PoisonError::into_inner);
            let commands = [self.commands];
            device.queue_submit(*queue, &[vk::SubmitInfo::default().command_buffers(&commands)], vk::Fence::null())?;
            device.queue_wait_idle(*queue)?;
        }
        self.gpu.check_validation()
    }
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        for cleanup in self.cleanups.take().into_iter().rev() {
            cleanup(&self.gpu.device);
        }
    }
}

impl Buffer<'_> {
    /// Copies `bytes` in at `offset`.
    pub fn write(&self, offset: u64, bytes: &[u8]) {
        assert!(offset <= self.size && bytes.len() as u64 <= self.size - offset);
        // SAFETY: in range, mapped while the job lives, and the device uses it only during `Job::submit`.
        unsafe { self.mapped.add(offset as usize).as_ptr().copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
    }

    /// Sets every byte.
    pub fn fill(&self, byte: u8) {
        // SAFETY: as in `write`.
        unsafe { self.mapped.write_bytes(byte, self.size as usize) };
    }

    /// Copies a range out.
    pub fn read(&self, range: Range<u64>) -> Vec<u8> {
        assert!(range.start <= range.end && range.end <= self.size);
        let (start, length) = (range.start as usize, (range.end - range.start) as usize);
        // SAFETY: as in `write`.
        unsafe { std::slice::from_raw_parts(self.mapped.add(start).as_ptr(), length) }.to_vec()
    }

    /// The whole buffer, for a descriptor.
    pub fn whole(&self) -> vk::DescriptorBufferInfo {
        vk::DescriptorBufferInfo { buffer: self.raw, offset: 0, range: self.size }
    }
}
