//! The images and samplers of a plan, their keys, and their words in the parameter block.
//!
//! A module reads those words where it must do the sampler's work by itself, and a universal module finds its keys
//! there. They follow the buffers' words, so that a module which needs none of them has a short block.

use rdna_recomp_state::buffers::BufferDescriptor;
use rdna_recomp_state::images::{ImageDescriptor, ImageDim, ImageKey, ImageUses, SamplerDescriptor, SamplerKey};

use super::program::Values;
use super::{Plan, Register};
use crate::mirror::{TableContents, TableRange};
use crate::resources::{Key, Resolved};

/// An image has the two words of its key, and then these dwords of its T#.
pub const IMAGE_WORDS: std::ops::Range<usize> = 1..5;
pub(crate) const IMAGE_PARAMETERS: u32 = 6;
pub(super) const TABLE_PARAMETERS: u32 = 3;
/// A sampler has its key, and then its S#.
pub(super) const SAMPLER_PARAMETERS: u32 = 5;

/// One T# that the CPU knows.
#[derive(Debug, Clone)]
pub struct ImageSlot {
    pub uses: ImageUses,
    pub words: [Register; 8],
    /// A coherent load must see what the shader writes to images that only the GPU knows.
    pub sees_unplanned_writes: bool,
}

/// One S# that the CPU knows.
#[derive(Debug, Clone)]
pub struct SamplerSlot {
    pub words: [Register; 4],
    /// It samples an image that only the GPU knows.
    pub has_unknown_image: bool,
}

/// An image and a sampler, both known to the CPU, that one host instruction uses together.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pairing {
    pub image: u32,
    pub sampler: u32,
    pub dim: ImageDim,
    pub gathers: bool,
}

/// Descriptors at even steps from an address that the CPU knows, of which the GPU chooses one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct TableSlot {
    /// A V#, or the halves of an address.
    pub base: [Register; 4],
    pub is_buffer: bool,
    /// The first descriptor's offset is the sum of these two.
    pub start: (Register, u32),
    pub stride: u32,
    /// How many slots the code can reach, if it shows that.
    pub slots: Option<u32>,
    pub contents: TableContents,
    pub uses: ImageUses,
    /// Where the parameter block has the table's first entry in the mirror, its number of slots, and its start.
    pub parameters: u32,
}

#[derive(Debug, Clone, Default)]
pub struct Sampling {
    pub pairings: Vec<Pairing>,
    pub tables: Vec<TableSlot>,
    /// Where the block has the target's scale. The images follow, and then the samplers.
    pub first_parameter: u32,
}

impl Plan {
    pub fn image_parameters(&self, index: u32) -> u32 {
        self.sampling.first_parameter + 1 + index * IMAGE_PARAMETERS
    }

    pub fn sampler_parameters(&self, index: u32) -> u32 {
        self.image_parameters(self.images.len() as u32) + index * SAMPLER_PARAMETERS
    }

    /// A key to compile ahead, as this plan's draws can have it. `None` if they never need it.
    pub fn narrowed(&self, key: Key) -> Option<Key> {
        let has_tables = !self.sampling.tables.is_empty();
        let has_keys = has_tables || !self.images.is_empty() || !self.samplers.is_empty();
        (has_keys || !key.is_universal()).then(|| if has_tables { key } else { key.unmirrored() })
    }

    /// The length of the whole parameter block.
    pub(super) fn parameter_end(&self) -> u32 {
        self.sampler_parameters(self.samplers.len() as u32)
    }

    /// Fills the lists of images, samplers and tables, and their parts of the key and of the parameter block.
    #[inline]
    pub(super) fn resolve_images(&self, values: Values<'_>, resolved: &mut Resolved) {
        let Resolved { key, images, samplers, tables, parameters, .. } = resolved;
        images.clear();
        images
            .extend(self.images.iter().map(|slot| ImageDescriptor(self.layouts.image.apply(values.words(slot.words)))));
        samplers.clear();
        samplers.extend(
            self.samplers.iter().map(|slot| SamplerDescriptor(self.layouts.sampler.apply(values.words(slot.words)))),
        );
        tables.clear();
        tables.extend(self.sampling.tables.iter().map(|slot| self.table_range(slot, values, parameters)));

        let (image_words, sampler_words) = parameters.split_at_mut(self.sampler_parameters(0) as usize);
        let sampler_words = sampler_words.as_chunks_mut::<{ SAMPLER_PARAMETERS as usize }>().0;
        let mut has_obstacles = false;
        for (words, descriptor) in sampler_words.iter_mut().zip(&*samplers) {
            words[0] = SamplerKey::of(descriptor).0;
            words[1..].copy_from_slice(&descriptor.0);
            has_obstacles |= words[0] != 0;
        }
        let image_words =
            image_words[self.image_parameters(0) as usize..].as_chunks_mut::<{ IMAGE_PARAMETERS as usize }>().0;
        for (index, ((slot, descriptor), words)) in (0..).zip(self.images.iter().zip(&*images).zip(image_words)) {
            let mut state = ImageKey::of(descriptor, slot.uses);
            if has_obstacles {
                let shape = self.layouts.shapes_by_descriptor.then(|| state.shape());
                let runs = |pair: &Pairing| shape.is_none_or(|shape| pair.dim.serves(shape, true));
                for pair in self.sampling.pairings.iter().filter(|pair| pair.image == index && runs(pair)) {
                    let sampler = SamplerKey(sampler_words[pair.sampler as usize][0]);
                    state.add_sampler(descriptor, pair.dim, pair.gathers, sampler);
                }
            }
            if slot.uses.writes() {
                state.add(ImageKey::PINNED, slot.uses.declares_format() && state.0 != 0);
            } else if slot.uses.is(ImageUses::LOADS)
                && (slot.sees_unplanned_writes || self.is_written(descriptor, images))
            {
                state.add_alias(descriptor, slot.uses);
            }
            key.set_image(index, state.0);
            words[..2].copy_from_slice(&state.words());
            // With no selectors, a null T# gives zeros on every path.
            if !descriptor.is_null() {
                words[2..].copy_from_slice(&descriptor.0[IMAGE_WORDS]);
            }
        }
        if has_obstacles {
            for (index, (slot, words)) in (0..).zip(self.samplers.iter().zip(sampler_words)) {
                if !slot.has_unknown_image {
                    words[0] = SamplerKey(words[0]).settled().0;
                }
                key.set_sampler(index, words[0].into());
            }
        }
        resolved.scale_parameter = self.sampling.first_parameter;
    }

    /// Whether an image that is written shares a level with another.
    #[inline]
    pub(super) fn images_overlap(&self, images: &[ImageDescriptor]) -> bool {
        super::any_pair(images, |index| self.images[index].uses.writes(), ImageDescriptor::overlaps)
    }

    /// Whether one of the images that the shader writes shares a level with `descriptor`.
    fn is_written(&self, descriptor: &ImageDescriptor, images: &[ImageDescriptor]) -> bool {
        let mut written = self.images.iter().zip(images).filter(|(slot, _)| slot.uses.writes());
        written.any(|(_, other)| other.overlaps(descriptor))
    }

    fn table_range(&self, slot: &TableSlot, values: Values<'_>, parameters: &mut [u32]) -> TableRange {
        let [low, high, ..] = slot.base;
        let start = values.word(slot.start.0).wrapping_add(slot.start.1) & !3;
        parameters[slot.parameters as usize + 2] = start;
        let room = slot.is_buffer.then(|| {
            let buffer = BufferDescriptor(values.words(slot.base));
            buffer.scalar_bytes().saturating_sub(start.into())
        });
        TableRange {
            address: values.address([low, high], Register::ZERO) + u64::from(start),
            stride: slot.stride,
            slots: slot.slots,
            room,
            contents: slot.contents,
            uses: slot.uses,
            layouts: self.layouts,
            parameters: slot.parameters,
        }
    }
}
