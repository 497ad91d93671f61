//! The runner's texture cache: the Vulkan views and samplers that a module's image bindings ask for.

mod convert;
mod samples;
mod table;
mod texture;

use std::collections::HashMap;

use ash::{ext, vk};
use rdna_recomp::Feature;
use rdna_recomp::images::{BorderColor, ImageDescriptor, ImageUsage, ImageView, SamplerDescriptor, SamplerUsage};

pub use self::table::ImageTable;
use self::texture::{Shape, Texture};
use super::{GuestBuffer, Job};
use crate::capture::Capture;
use crate::{Error, Result};

/// The images and samplers of one job. Descriptors of the same texels share an image, so they see each other's writes.
pub struct Images<'job> {
    job: &'job Job<'job>,
    capture: &'job Capture,
    textures: Vec<Texture<'job>>,
    samplers: HashMap<(SamplerDescriptor, SamplerUsage), vk::Sampler>,
}

impl<'job> Images<'job> {
    pub fn new(job: &'job Job<'job>, capture: &'job Capture) -> Self {
        Self { job, capture, textures: Vec::new(), samplers: HashMap::new() }
    }

    /// What to write to an image binding. This may record an upload, so call it outside a render pass.
    ///
    /// A descriptor that names none of the capture's images reads zero.
    pub fn view(&mut self, descriptor: &ImageDescriptor, usage: ImageUsage) -> Result<vk::DescriptorImageInfo> {
        let image_view = match descriptor.view(usage).zip(texture::find(self.capture, descriptor.base())) {
            Some((view, source)) => self.create_view(descriptor, usage, &view, Some(source))?,
            None if self.job.gpu.host.has(Feature::NullDescriptor) => vk::ImageView::null(),
            None => {
                let (blank, view) = usage.dummy();
                self.create_view(&blank, usage, &view, None)?
            }
        };
        Ok(vk::DescriptorImageInfo { image_view, image_layout: vk::ImageLayout::GENERAL, ..Default::default() })
    }

    /// What to write to a sampler binding.
    pub fn sampler(&mut self, descriptor: &SamplerDescriptor, usage: SamplerUsage) -> Result<vk::DescriptorImageInfo> {
        let sampler = match self.samplers.get(&(*descriptor, usage)) {
            Some(&sampler) => sampler,
            None => self.create_sampler(descriptor, usage)?,
        };
        self.samplers.insert((*descriptor, usage), sampler);
        Ok(vk::DescriptorImageInfo { sampler, ..Default::default() })
    }

    /// Records copies of the images that shaders may have written. Call it last before [`Job::submit`].
    pub fn record_downloads(&self) -> Result<()> {
        self.job.barrier();
        self.written().try_for_each(|texture| texture.record_download(self.job))
    }

    /// After [`Job::submit`], puts those images' texels in guest memory.
    pub fn write_back(&self, guest: &GuestBuffer) {
        self.written().for_each(|texture| texture.write_back(guest));
    }

    fn written(&self) -> impl Iterator<Item = &Texture<'job>> {
        self.textures.iter().filter(|texture| texture.written)
    }

    fn create_view(
        &mut self,
        descriptor: &ImageDescriptor,
        usage: ImageUsage,
        view: &ImageView,
        source: Option<texture::Source<'job>>,
    ) -> Result<vk::ImageView> {
        let (gpu, storage) = (self.job.gpu, usage.access.is_storage());
        let format = vk::Format::from_raw(view.format as i32);
        let (needed, image_usage) = match storage {
            true => (vk::FormatFeatureFlags::STORAGE_IMAGE, vk::ImageUsageFlags::STORAGE),
            false => (vk::FormatFeatureFlags::SAMPLED_IMAGE, vk::ImageUsageFlags::SAMPLED),
        };
        if !gpu.format_features(format).contains(needed) {
            let number = descriptor.format().0;
            return Err(Error::Device(format!(
                "the runner cannot use image format {number} ({format:?}) as a {needed:?}"
            )));
        }
        let shape = Shape::new(descriptor, view, source)?;
        let at = match self.textures.iter().position(|texture| texture.shape == shape) {
            Some(at) => at,
            None => {
                self.textures.push(Texture::upload(self.job, shape, source)?);
                self.textures.len() - 1
            }
        };
        let texture = &mut self.textures[at];
        texture.written |= storage;

        let [r, g, b, a] = view.components.map(|swizzle| vk::ComponentSwizzle::from_raw(swizzle as i32));
        let mut usage_info = vk::ImageViewUsageCreateInfo::default().usage(image_usage);
        let mut min_lod = vk::ImageViewMinLodCreateInfoEXT::default().min_lod(view.min_lod);
        let mut info = vk::ImageViewCreateInfo::default()
            .image(texture.image)
            .view_type(vk::ImageViewType::from_raw(view.view_type as i32))
            .format(format)
            .components(vk::ComponentMapping { r, g, b, a })
            .subresource_range(vk::ImageSubresourceRange {
                aspect_mask: texture.shape.aspect(),
                base_mip_level: view.levels.start,
                level_count: view.levels.end - view.levels.start,
                base_array_layer: view.layers.start,
                layer_count: view.layers.end - view.layers.start,
            })
            .push_next(&mut usage_info);
        if view.min_lod != 0.0 {
            self.require(ext::image_view_min_lod::NAME)?;
            info = info.push_next(&mut min_lod);
        }
        // SAFETY: the shape holds the view's levels and layers, and its format is in the view's class.
        Ok(unsafe { self.job.own(gpu.device.create_image_view(&info, None)?, ash::Device::destroy_image_view) })
    }

    fn create_sampler(&self, descriptor: &SamplerDescriptor, usage: SamplerUsage) -> Result<vk::Sampler> {
        let (state, limits) = (descriptor.state(usage), &self.job.gpu.properties.limits);
        let [u, v, w] = state.address_modes.map(|mode| vk::SamplerAddressMode::from_raw(mode as i32));
        let border = match state.border_color {
            BorderColor::Vulkan(color) => color,
            // Captures have no border colour table, so it holds zeros.
            BorderColor::Table(_) => u32::from(usage.integer),
        };
        let mut reduction = vk::SamplerReductionModeCreateInfo::default()
            .reduction_mode(vk::SamplerReductionMode::from_raw(state.reduction_mode as i32));
        let mut info = vk::SamplerCreateInfo::default()
            .mag_filter(vk::Filter::from_raw(state.mag_filter as i32))
            .min_filter(vk::Filter::from_raw(state.min_filter as i32))
            .mipmap_mode(vk::SamplerMipmapMode::from_raw(state.mipmap_mode as i32))
            .address_mode_u(u)
            .address_mode_v(v)
            .address_mode_w(w)
            .mip_lod_bias(state.lod_bias.clamp(-limits.max_sampler_lod_bias, limits.max_sampler_lod_bias))
            .anisotropy_enable(state.max_anisotropy.is_some() && limits.max_sampler_anisotropy > 1.0)
            .max_anisotropy(state.max_anisotropy.unwrap_or(1.0).min(limits.max_sampler_anisotropy))
            .compare_enable(state.compare_op.is_some())
            .compare_op(vk::CompareOp::from_raw(state.compare_op.unwrap_or(0) as i32))
            .min_lod(state.min_lod)
            .max_lod(state.max_lod)
            .border_color(vk::BorderColor::from_raw(border as i32));
        if state.reduction_mode != 0 {
            info = info.push_next(&mut reduction);
        }
        if !state.seamless_cube && self.job.gpu.has_extension(ext::non_seamless_cube_map::NAME) {
            info = info.flags(vk::SamplerCreateFlags::NON_SEAMLESS_CUBE_MAP_EXT);
        }
        // SAFETY: every state is valid once it is within the device's limits.
        Ok(unsafe { self.job.own(self.job.device().create_sampler(&info, None)?, ash::Device::destroy_sampler) })
    }

    fn require(&self, extension: &std::ffi::CStr) -> Result<()> {
        let missing =
            || Error::Device(format!("an image needs {}, which the device lacks", extension.to_string_lossy()));
        self.job.gpu.has_extension(extension).then_some(()).ok_or_else(missing)
    }
}
