//! Asks the emulator for the texels of a draw's images. They are saved as linear images, at their T#'s base address.

use rdna_recomp_state::images::{ImageDescriptor, ImageFormat};
use serde_json::{Value, json};

use super::folder::Region;
use super::memory::Gathered;

/// One mip level of an image, whose texels a capture needs.
///
/// Give them in the guest's format, detiled and decompressed, with no padding: `slices` slices of `rows` rows of
/// `row_bytes` bytes. A block-compressed format has rows of blocks, and a texel's samples lie together.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImageLevel {
    /// A T# of the image.
    pub descriptor: ImageDescriptor,
    /// It counts from the resource's level 0, not from the T#'s first.
    pub level: u32,
    /// The bytes of a row.
    pub row_bytes: u32,
    /// The rows of a slice.
    pub rows: u32,
    /// The depth of a 3D image at this level; for others, the layers from the resource's layer 0.
    pub slices: u32,
}

impl ImageLevel {
    fn slice_bytes(&self) -> u64 {
        u64::from(self.row_bytes) * u64::from(self.rows)
    }

    fn bytes(&self) -> u64 {
        self.slice_bytes() * u64::from(self.slices)
    }
}

/// The levels that serve all of `views`, which have one base address. Their shape is that of the largest.
fn levels(views: &[ImageDescriptor]) -> Vec<ImageLevel> {
    let layers = views.iter().map(|view| view.layers().end).max().unwrap_or(1);
    let level = |descriptor: ImageDescriptor, level: u32| {
        let format = ImageFormat::of(descriptor.format())?;
        let [width, height, depth] = descriptor.extent().map(|size| (size >> level).max(1));
        let block_bytes = u32::from(format.block_bytes).saturating_mul(descriptor.samples());
        Some(ImageLevel {
            descriptor,
            level,
            row_bytes: width.div_ceil(format.block[0].into()).saturating_mul(block_bytes),
            rows: height.div_ceil(format.block[1].into()),
            slices: depth.max(layers),
        })
    };
    let largest = views.iter().filter_map(|&view| level(view, 0)).max_by_key(ImageLevel::bytes);
    let count = views.iter().map(|view| view.levels().end).max().unwrap_or(0);
    (0..count).filter_map(|number| level(largest?.descriptor, number)).collect()
}

impl Gathered {
    /// Adds a region for each image, and returns their entries of `images`. Call it before adding buffers.
    pub fn add_images(
        &mut self,
        mut descriptors: Vec<ImageDescriptor>,
        read: &dyn Fn(&ImageLevel, &mut [u8]) -> bool,
    ) -> Vec<Value> {
        descriptors.retain(|descriptor| !descriptor.is_null());
        descriptors.sort_by_key(|descriptor| (descriptor.base(), descriptor.0));
        let images = descriptors.chunk_by(|a, b| a.base() == b.base());
        images.filter_map(|views| self.add_image(views[0].base(), &levels(views), read)).collect()
    }

    fn add_image(
        &mut self,
        base: u64,
        levels: &[ImageLevel],
        read: &dyn Fn(&ImageLevel, &mut [u8]) -> bool,
    ) -> Option<Value> {
        let size: u64 = levels.iter().map(ImageLevel::bytes).sum();
        if let Err(why) = self.reserve(base..base + size) {
            self.gaps.push(format!("the image at {base:#x} {why}"));
            return None;
        }
        let (mut bytes, mut layouts) = (Vec::new(), Vec::new());
        for level in levels {
            let offset = bytes.len();
            bytes.resize(offset + level.bytes() as usize, 0);
            if !read(level, &mut bytes[offset..]) {
                bytes[offset..].fill(0);
                self.gaps.push(format!("level {} of the image at {base:#x} was not given", level.level));
            }
            layouts.push(json!({ "offset": offset, "row_pitch": level.row_bytes, "slice_pitch": level.slice_bytes() }));
        }
        let name = format!("image_{base:x}");
        let entry = json!({ "memory": name, "levels": layouts });
        self.regions.push(Region::new(name, base, bytes));
        Some(entry)
    }
}
