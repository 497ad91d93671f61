//! What to put in each binding that reflection names.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use ash::vk::{self, DescriptorType as Type};
use rdna_recomp::launch::{BufferSource, Launch, LaunchBuffer, Step, StepKind};
use rdna_recomp::resources::GDS_BYTES;
use rdna_recomp::resources::page_table::FAULT_RECORD_BYTES;
use rdna_recomp::{BindingKind, Feature, Resolved};

use super::Bindless;
use crate::vulkan::{Buffer, GuestBuffer, ImageTable, Images, Job};
use crate::{Error, Result};

/// The contents of one binding.
#[derive(Debug, Clone)]
pub(super) enum Descriptor {
    Buffer(Type, vk::DescriptorBufferInfo),
    /// One image or sampler, or an array of them.
    Images(Type, Vec<vk::DescriptorImageInfo>),
}

impl Descriptor {
    pub fn storage(info: vk::DescriptorBufferInfo) -> Self {
        Self::Buffer(Type::STORAGE_BUFFER, info)
    }

    /// Enough for a layout, and not to be bound.
    pub fn placeholder(kind: BindingKind) -> Self {
        /// Any length will do for an array.
        const ELEMENTS: usize = 16;
        let is_array =
            matches!(kind, BindingKind::SampledImageArray | BindingKind::StorageImageArray | BindingKind::SamplerArray);
        let infos = vec![vk::DescriptorImageInfo::default(); if is_array { ELEMENTS } else { 1 }];
        Self::Images(rdna_recomp::vulkan::descriptor_type(kind), infos)
    }

    pub fn type_and_count(&self) -> (Type, u32) {
        match self {
            Self::Buffer(ty, _) => (*ty, 1),
            Self::Images(ty, infos) => (*ty, infos.len() as u32),
        }
    }
}

/// Makes descriptors, and on first use the buffers behind them.
pub(super) struct Resources<'job> {
    job: &'job Job<'job>,
    guest: &'job GuestBuffer<'job>,
    launch: &'job Launch,
    pub images: Images<'job>,
    /// The descriptors that shaders may choose, and their objects once a module asks for them.
    bindless: &'job Bindless,
    table: Option<ImageTable<'job>>,
    /// Buffers that all steps and shaders of the run share.
    shared: HashMap<BindingKind, Buffer<'job>>,
}

impl<'job> Resources<'job> {
    pub fn new(
        job: &'job Job,
        guest: &'job GuestBuffer,
        launch: &'job Launch,
        images: Images<'job>,
        bindless: &'job Bindless,
    ) -> Self {
        Self { job, guest, launch, images, bindless, table: None, shared: HashMap::new() }
    }

    pub fn descriptor(&mut self, kind: BindingKind, resolved: &Resolved, step: &Step) -> Result<Descriptor> {
        let (job, guest) = (self.job, self.guest);
        match kind {
            BindingKind::Buffer { index } | BindingKind::Constants { index } => {
                let range = resolved.buffers[index as usize];
                Ok(Descriptor::Buffer(
                    rdna_recomp::vulkan::descriptor_type(kind),
                    self.guest_range(range.address, range.bytes)?,
                ))
            }
            BindingKind::Window => {
                let buffer = job.buffer_with(bytemuck::bytes_of(&guest.window(job).words()))?;
                Ok(Descriptor::Buffer(Type::UNIFORM_BUFFER, buffer.whole()))
            }
            BindingKind::Parameters => {
                // The block is read in whole vectors.
                let buffer = job.buffer(size_of_val(&*resolved.parameters).next_multiple_of(16) as u64)?;
                buffer.write(0, bytemuck::cast_slice(&resolved.parameters));
                Ok(Descriptor::Buffer(Type::UNIFORM_BUFFER, buffer.whole()))
            }
            BindingKind::PageTable => {
                self.shared(kind, || job.buffer_with(bytemuck::cast_slice(guest.page_table(job)?.words())))
            }
            BindingKind::FaultRecord => self.shared(kind, || job.buffer(FAULT_RECORD_BYTES.into())),
            BindingKind::Gds => self.shared(kind, || job.buffer(GDS_BYTES.into())),
            BindingKind::LdsSpill { bytes_per_group } => {
                let size =
                    step.counts.iter().fold(u64::from(bytes_per_group), |size, &n| size.saturating_mul(n.into()));
                Ok(Descriptor::storage(transient(job, size)?.whole()))
            }
            BindingKind::Launch(buffer) => self.launch_buffer(buffer, step),
            BindingKind::Image { index, usage } => {
                let ty = if usage.access.is_storage() { Type::STORAGE_IMAGE } else { Type::SAMPLED_IMAGE };
                Ok(Descriptor::Images(ty, vec![self.images.view(&resolved.images[index as usize], usage)?]))
            }
            BindingKind::Sampler { index, usage } => Ok(Descriptor::Images(
                Type::SAMPLER,
                vec![self.images.sampler(&resolved.samplers[index as usize], usage)?],
            )),
            BindingKind::DescriptorTable => Ok(Descriptor::storage(self.table()?.table.whole())),
            BindingKind::DescriptorMirror => Ok(Descriptor::storage(self.table()?.mirror.whole())),
            BindingKind::MissRecord => Ok(Descriptor::storage(self.table()?.miss_record.whole())),
            BindingKind::SampledImageArray => {
                Ok(Descriptor::Images(Type::SAMPLED_IMAGE, self.table()?.sampled_images.clone()))
            }
            BindingKind::StorageImageArray => {
                Ok(Descriptor::Images(Type::STORAGE_IMAGE, self.table()?.storage_images.clone()))
            }
            BindingKind::SamplerArray => Ok(Descriptor::Images(Type::SAMPLER, self.table()?.samplers.clone())),
            _ => Err(Error::Invalid(format!("the runner cannot bind {kind:?}"))),
        }
    }

    /// Where an indirect step finds its arguments.
    pub fn arguments(&mut self, step: &Step) -> Result<vk::DescriptorBufferInfo> {
        let is_indirect =
            matches!(step.kind, StepKind::DispatchIndirect | StepKind::DrawIndirect | StepKind::DrawMeshIndirect);
        Ok(match is_indirect.then(|| self.launch_buffer(step.arguments.0, step)).transpose()? {
            Some(Descriptor::Buffer(_, info)) => info.offset(info.offset + u64::from(step.arguments.1)),
            _ => Default::default(),
        })
    }

    fn table(&mut self) -> Result<&ImageTable<'job>> {
        let table = self.table.take().map_or_else(|| ImageTable::new(&mut self.images, self.bindless), Ok)?;
        Ok(self.table.insert(table))
    }

    fn launch_buffer(&mut self, buffer: LaunchBuffer, step: &Step) -> Result<Descriptor> {
        let job = self.job;
        match self.launch.buffer(buffer) {
            BufferSource::Constants => {
                Ok(Descriptor::storage(job.buffer_with(bytemuck::bytes_of(&step.constants))?.whole()))
            }
            BufferSource::Guest { address, size } => self.guest_range(address, size).map(Descriptor::storage),
            BufferSource::Transient { size } => self.shared(BindingKind::Launch(buffer), || transient(job, size)),
            _ => self.guest_range(0, 0).map(Descriptor::storage),
        }
    }

    fn guest_range(&self, address: u64, bytes: u64) -> Result<vk::DescriptorBufferInfo> {
        let host = &self.job.gpu.host;
        Ok(match self.guest.descriptor(address, bytes.min(host.limits.storage_buffer_bytes.into())) {
            Some(info) => info,
            None if host.has(Feature::NullDescriptor) => vk::DescriptorBufferInfo::default().range(vk::WHOLE_SIZE),
            None => self.job.buffer(0)?.whole(),
        })
    }

    fn shared(&mut self, kind: BindingKind, make: impl FnOnce() -> Result<Buffer<'job>>) -> Result<Descriptor> {
        let buffer = match self.shared.entry(kind) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => *entry.insert(make()?),
        };
        Ok(Descriptor::storage(buffer.whole()))
    }

    /// What the miss record holds, once the job has run.
    pub fn miss_record(&self) -> Vec<u32> {
        self.table.as_ref().map(|table| words(&table.miss_record)).unwrap_or_default()
    }

    /// What the fault record holds, once the job has run.
    pub fn fault_record(&self) -> Vec<u32> {
        self.shared.get(&BindingKind::FaultRecord).map(words).unwrap_or_default()
    }
}

fn words(buffer: &Buffer) -> Vec<u32> {
    buffer.read(0..buffer.size).as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

/// A buffer whose contents must not matter. It starts as a pattern, so that a module that relies on zeros fails here
/// as it would in an emulator that reuses memory.
fn transient<'job>(job: &'job Job, size: u64) -> Result<Buffer<'job>> {
    let limit = job.gpu.host.limits.storage_buffer_bytes;
    if size > limit.into() {
        return Err(Error::Device(format!("a buffer of {size} bytes passes maxStorageBufferRange, {limit}")));
    }
    let buffer = job.buffer(size)?;
    buffer.fill(0xcd);
    Ok(buffer)
}
