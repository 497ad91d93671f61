//! The descriptor table and its arrays, for images and samplers that shaders choose on the GPU.

use ash::vk;
use rdna_recomp::images::descriptor_table::{MISS_RECORD_BYTES, RESERVED_ELEMENTS};
use rdna_recomp::images::{DescriptorTable, Miss, SamplerDescriptor, SamplerUsage};

use super::Images;
use crate::vulkan::Buffer;
use crate::{Error, Result};

/// What to write to the five bindings. A run starts with no entries, and is repeated while it has misses.
pub struct ImageTable<'job> {
    pub table: Buffer<'job>,
    pub miss_record: Buffer<'job>,
    pub sampled_images: Vec<vk::DescriptorImageInfo>,
    pub storage_images: Vec<vk::DescriptorImageInfo>,
    pub samplers: Vec<vk::DescriptorImageInfo>,
}

impl<'job> ImageTable<'job> {
    /// A table that holds `entries`.
    pub fn new(images: &mut Images<'job>, entries: &[Miss]) -> Result<Self> {
        let null = vk::DescriptorImageInfo::default().image_layout(vk::ImageLayout::GENERAL);
        let mut sampled_images = vec![null; RESERVED_ELEMENTS as usize];
        let mut storage_images = sampled_images.clone();
        let stand_in = |element| images.sampler(&SamplerDescriptor::default(), SamplerUsage::from_bits(element));
        let mut samplers = (0..RESERVED_ELEMENTS).map(stand_in).collect::<Result<Vec<_>>>()?;

        let mut table = DescriptorTable::new();
        for entry in entries {
            let (array, info) = match entry {
                Miss::Image(image, usage) if usage.access.is_storage() => {
                    (&mut storage_images, images.view(image, *usage)?)
                }
                Miss::Image(image, usage) => (&mut sampled_images, images.view(image, *usage)?),
                Miss::Sampler(sampler, usage) => (&mut samplers, images.sampler(sampler, *usage)?),
                _ => return Err(Error::invalid("the miss record has an entry of an unknown kind")),
            };
            table.insert(entry, array.len() as u32).map_err(Error::invalid)?;
            array.push(info);
        }
        Ok(Self {
            table: images.job.buffer_with(bytemuck::cast_slice(table.words()))?,
            miss_record: images.job.buffer(MISS_RECORD_BYTES.into())?,
            sampled_images,
            storage_images,
            samplers,
        })
    }

    /// After the job has run, what its shaders looked for and did not find.
    pub fn misses(&self) -> Vec<Miss> {
        let bytes = self.miss_record.read(0..self.miss_record.size);
        let words: Vec<u32> = bytes.chunks_exact(4).map(bytemuck::pod_read_unaligned).collect();
        Miss::in_record(&words).collect()
    }
}
