//! The descriptor table and its arrays, for images and samplers that shaders choose on the GPU.

use ash::vk;
use rdna_recomp::images::descriptor_table::{MISS_RECORD_BYTES, RESERVED_ELEMENTS};
use rdna_recomp::images::{ImageAccess, ImageDescriptor, ImageDim, ImageUsage, Miss, SamplerDescriptor, SamplerUsage};

use super::Images;
use crate::run::Bindless;
use crate::vulkan::Buffer;
use crate::{Error, Result};

/// What to write to the six bindings.
pub struct ImageTable<'job> {
    pub table: Buffer<'job>,
    pub mirror: Buffer<'job>,
    pub miss_record: Buffer<'job>,
    pub sampled_images: Vec<vk::DescriptorImageInfo>,
    pub storage_images: Vec<vk::DescriptorImageInfo>,
    pub samplers: Vec<vk::DescriptorImageInfo>,
}

impl<'job> ImageTable<'job> {
    pub fn new(images: &mut Images<'job>, Bindless { table, mirror, arrays }: &Bindless) -> Result<Self> {
        let nothing = |access| {
            let usage = ImageUsage::new(ImageDim::D2, access, 0, Default::default());
            vec![Miss::Image(ImageDescriptor::default(), usage); RESERVED_ELEMENTS as usize]
        };
        let stand_in = |element| Miss::Sampler(SamplerDescriptor::default(), SamplerUsage::from_bits(element));
        let mut array = |reserved: Vec<Miss>, rest: &[Miss]| {
            let create = |what: &Miss| match what {
                Miss::Image(image, usage) => images.view(image, *usage),
                Miss::Sampler(sampler, usage) => images.sampler(sampler, *usage),
                _ => Err(Error::invalid("the miss record has an entry of an unknown kind")),
            };
            reserved.iter().chain(rest).map(create).collect::<Result<Vec<_>>>()
        };
        Ok(Self {
            sampled_images: array(nothing(ImageAccess::Sampled), &arrays.sampled_images)?,
            storage_images: array(nothing(ImageAccess::Storage), &arrays.storage_images)?,
            samplers: array((0..RESERVED_ELEMENTS).map(stand_in).collect(), &arrays.samplers)?,
            table: images.job.buffer_with(bytemuck::cast_slice(table.words()))?,
            mirror: images.job.buffer_with(bytemuck::cast_slice(mirror.words()))?,
            miss_record: images.job.buffer(MISS_RECORD_BYTES.into())?,
        })
    }
}
