//! One Vulkan image, and the copies between it and a capture's linear texels.

use std::ops::Range;

use ash::vk;
use rdna_recomp::images::{ImageAccess, ImageDescriptor, ImageFormat, ImageUsage, ImageView};
use rdna_recomp::resources::Format;

use super::convert::Conversion;
use super::samples::{self, Direction};
use crate::capture::{Capture, LevelLayout, Region};
use crate::error::ensure;
use crate::vulkan::{Buffer, GuestBuffer, Job};
use crate::{Error, Result};

/// Where a capture has an image's texels.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    region: &'a Region,
    levels: &'a [LevelLayout],
}

/// The capture's image at a T#'s base address.
pub fn find(capture: &Capture, base: u64) -> Option<Source<'_>> {
    capture.image_at(base).map(|(image, region)| Source { region, levels: &image.levels })
}

/// What makes two descriptors name the same Vulkan image.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Shape {
    base: u64,
    axes: usize,
    pub extent: [u32; 3],
    pub samples: u32,
    levels: u32,
    pub layers: u32,
    block: [u32; 2],
    /// The size of a block in guest memory.
    pub block_bytes: u64,
    /// Colour images have the unsigned format of their size, and views choose another.
    pub format: vk::Format,
    conversion: Option<Conversion>,
}

/// A row of blocks: where it lies in the region, and in the staging buffer.
struct Row {
    guest: Range<u64>,
    staged: u64,
}

impl Shape {
    pub fn new(descriptor: &ImageDescriptor, view: &ImageView, source: Option<Source>) -> Result<Self> {
        let unknown = || Error::invalid(format!("{descriptor:x?} is no image"));
        let (dim, guest) = descriptor.dim().zip(ImageFormat::of(descriptor.format())).ok_or_else(unknown)?;
        let bits = ImageUsage::new(dim, ImageAccess::SampledBits, 0, Default::default());
        let raw = |view: &ImageView| vk::Format::from_raw(view.format as i32);
        let own_format = view.converted || is_depth(raw(view));
        let mut shape = Self {
            base: descriptor.base(),
            axes: dim.axes(),
            extent: descriptor.extent(),
            samples: descriptor.samples(),
            levels: view.levels.end,
            layers: view.layers.end,
            block: guest.block.map(u32::from),
            block_bytes: guest.block_bytes.into(),
            format: raw(descriptor.view(bits).as_ref().filter(|_| !own_format).unwrap_or(view)),
            conversion: view.converted.then(|| Conversion::new(descriptor)).transpose()?,
        };
        if let Some(source) = source {
            shape.take_all_of(source, descriptor.format())?;
        }
        Ok(shape)
    }

    /// Grows to every level and layer that the source has, and checks that it has those that are needed.
    fn take_all_of(&mut self, source: Source, format: Format) -> Result<()> {
        let (name, size) = (&source.region.name, source.region.bytes.len() as u64);
        let possible = self.extent.into_iter().fold(1, u32::max).ilog2() + 1;
        let levels = if self.samples > 1 { 1 } else { possible.min(source.levels.len() as u32) };
        ensure!(levels >= self.levels, "a T# needs {} levels of `{name}`, which has {levels}", self.levels);
        self.levels = levels;
        let mut layers = u64::from(u16::MAX);
        for (level, layout) in (0..levels).zip(source.levels) {
            let [_, rows, slices] = self.blocks(level).map(u64::from);
            let row_bytes = self.row_bytes(level);
            let slice_bytes = layout.row_pitch.saturating_mul(rows - 1).saturating_add(row_bytes);
            let overlaps = rows > 1 && layout.row_pitch < row_bytes;
            let spare = size.checked_sub(layout.offset.saturating_add(slice_bytes)).filter(|_| !overlaps);
            let fit = spare
                .map_or(0, |spare| if layout.slice_pitch < slice_bytes { 1 } else { spare / layout.slice_pitch + 1 });
            ensure!(
                fit >= slices * u64::from(self.layers),
                "level {level} of an image of {:?} texels, {} layers and format {} does not fit in `{name}`",
                self.extent,
                self.layers,
                format.0
            );
            layers = layers.min(fit);
        }
        if self.axes < 3 {
            self.layers = self.layers.max((layers as u32).min(GUARANTEED_LAYERS));
        }
        Ok(())
    }

    pub fn aspect(&self) -> vk::ImageAspectFlags {
        if is_depth(self.format) { vk::ImageAspectFlags::DEPTH } else { vk::ImageAspectFlags::COLOR }
    }

    fn level_extent(&self, level: u32) -> [u32; 3] {
        self.extent.map(|size| (size >> level).max(1))
    }

    fn blocks(&self, level: u32) -> [u32; 3] {
        let [width, height, depth] = self.level_extent(level);
        [width.div_ceil(self.block[0]), height.div_ceil(self.block[1]), depth]
    }

    /// A texel's samples lie together.
    fn row_bytes(&self, level: u32) -> u64 {
        u64::from(self.blocks(level)[0] * self.samples) * self.block_bytes
    }

    fn staged_row_bytes(&self, level: u32) -> u64 {
        let blocks = self.row_bytes(level) / self.block_bytes;
        blocks * self.conversion.as_ref().map_or(self.block_bytes, Conversion::texel_bytes)
    }

    /// Where a level starts in the staging buffer, whose rows have no gaps.
    fn staged_offset(&self, level: u32) -> u64 {
        /// A multiple of every texel size.
        const ALIGNMENT: u64 = 48;
        let bytes = |level| {
            let [_, rows, slices] = self.blocks(level).map(u64::from);
            (self.staged_row_bytes(level) * rows * slices * u64::from(self.layers)).next_multiple_of(ALIGNMENT)
        };
        (0..level).map(bytes).sum()
    }

    fn rows<'a>(&'a self, source: Source<'a>) -> impl Iterator<Item = Row> + 'a {
        (0..self.levels).zip(source.levels).flat_map(move |(level, layout)| {
            let [_, rows, slices] = self.blocks(level).map(u64::from);
            let first = self.staged_offset(level);
            (0..rows * slices * u64::from(self.layers)).map(move |row| {
                let start = layout.offset + row / rows * layout.slice_pitch + row % rows * layout.row_pitch;
                Row { guest: start..start + self.row_bytes(level), staged: first + row * self.staged_row_bytes(level) }
            })
        })
    }

    fn copies(&self) -> Vec<vk::BufferImageCopy> {
        let copy = |level| {
            let [width, height, depth] = self.level_extent(level);
            let layers = vk::ImageSubresourceLayers::default().aspect_mask(self.aspect()).layer_count(self.layers);
            vk::BufferImageCopy::default()
                .buffer_offset(self.staged_offset(level))
                .image_subresource(layers.mip_level(level))
                .image_extent(vk::Extent3D { width, height, depth })
        };
        (0..self.levels).map(copy).collect()
    }

    /// The image to create, if the device can.
    fn create_info(&self, job: &Job) -> Result<vk::ImageCreateInfo<'static>> {
        use vk::{ImageCreateFlags as Flags, ImageUsageFlags as Usage};
        let [width, height, depth] = self.extent;
        let stores = job.gpu.format_features(self.format).contains(vk::FormatFeatureFlags::STORAGE_IMAGE);
        let is_cube = self.axes == 2 && width == height && self.layers >= 6 && self.samples == 1;
        let mut usage = Usage::SAMPLED | Usage::TRANSFER_SRC | Usage::TRANSFER_DST;
        usage |= if stores && !is_depth(self.format) { Usage::STORAGE } else { Usage::empty() };
        let flags = Flags::MUTABLE_FORMAT | if is_cube { Flags::CUBE_COMPATIBLE } else { Flags::empty() };
        let kind = vk::ImageType::from_raw(self.axes as i32 - 1);
        let tiling = vk::ImageTiling::OPTIMAL;
        // SAFETY: a plain query.
        let limits = unsafe {
            job.gpu.instance().get_physical_device_image_format_properties(
                job.gpu.physical,
                self.format,
                kind,
                tiling,
                usage,
                flags,
            )
        };
        let fits = limits.is_ok_and(|limits| {
            let most = limits.max_extent;
            (width <= most.width && height <= most.height && depth <= most.depth)
                && (self.levels <= limits.max_mip_levels && self.layers <= limits.max_array_layers)
                && limits.sample_counts.as_raw() & self.samples != 0
        });
        if !fits || (self.samples > 1 && !usage.contains(Usage::STORAGE)) {
            return Err(Error::Device(format!("the device cannot make the image {self:?}")));
        }
        Ok(vk::ImageCreateInfo::default()
            .flags(flags)
            .image_type(kind)
            .format(self.format)
            .extent(vk::Extent3D { width, height, depth })
            .mip_levels(self.levels)
            .array_layers(self.layers)
            .samples(vk::SampleCountFlags::from_raw(self.samples))
            .usage(usage))
    }
}

/// `maxImageArrayLayers` is at least this.
const GUARANTEED_LAYERS: u32 = 256;

fn is_depth(format: vk::Format) -> bool {
    matches!(format, vk::Format::D16_UNORM | vk::Format::X8_D24_UNORM_PACK32 | vk::Format::D32_SFLOAT)
}

/// An image with its texels.
pub struct Texture<'job> {
    pub image: vk::Image,
    pub shape: Shape,
    /// Whether it has a storage view.
    pub written: bool,
    source: Option<Source<'job>>,
    staging: Buffer<'job>,
}

impl<'job> Texture<'job> {
    /// Makes the image and records its upload. Without a source it holds zeros.
    pub fn upload(job: &'job Job, shape: Shape, source: Option<Source<'job>>) -> Result<Self> {
        // SAFETY: `create_info` has asked the device.
        let image = unsafe { job.image(&shape.create_info(job)?, shape.aspect()) }?;
        let staging = job.buffer(shape.staged_offset(shape.levels))?;
        if let Some(source) = source {
            for Row { guest, staged } in shape.rows(source) {
                let bytes = &source.region.bytes[guest.start as usize..guest.end as usize];
                match &shape.conversion {
                    Some(conversion) => staging.write(staged, &conversion.apply(bytes)),
                    None => staging.write(staged, bytes),
                }
            }
        }
        if shape.samples > 1 {
            samples::record_copy(job, image, &shape, staging, Direction::Upload)?;
        } else {
            let layout = vk::ImageLayout::GENERAL;
            // SAFETY: the copies are the image's own levels, and the buffer has their size.
            unsafe { job.device().cmd_copy_buffer_to_image(job.commands, staging.raw, image, layout, &shape.copies()) };
        }
        job.barrier();
        Ok(Self { image, shape, written: false, source, staging })
    }

    pub fn record_download(&self, job: &Job) -> Result<()> {
        if self.shape.samples > 1 {
            return samples::record_copy(job, self.image, &self.shape, self.staging, Direction::Download);
        }
        let (layout, copies) = (vk::ImageLayout::GENERAL, self.shape.copies());
        // SAFETY: as in `upload`.
        unsafe { job.device().cmd_copy_image_to_buffer(job.commands, self.image, layout, self.staging.raw, &copies) };
        Ok(())
    }

    /// Writes the texels that changed, so that what the shader stored there through a buffer stays.
    pub fn write_back(&self, memory: &GuestBuffer) {
        let Some((source, mapped)) = self.source.zip(memory.locate(self.shape.base)) else { return };
        let (conversion, step) = (self.shape.conversion.as_ref(), self.shape.block_bytes as usize);
        let staged_step = conversion.map_or(step, |conversion| conversion.texel_bytes() as usize);
        for Row { guest, staged } in self.shape.rows(source) {
            let before = &source.region.bytes[guest.start as usize..guest.end as usize];
            let before = conversion.map_or_else(|| before.to_vec(), |conversion| conversion.apply(before));
            let after = self.staging.read(staged..staged + before.len() as u64);
            let texels = guest.step_by(step).zip(before.chunks(staged_step).zip(after.chunks(staged_step)));
            for (at, (_, texel)) in texels.filter(|(_, (before, after))| before != after) {
                let texel = conversion.map_or_else(|| texel.to_vec(), |conversion| conversion.undo(texel));
                memory.buffer.write(mapped.start + at, &texel);
            }
        }
    }
}
