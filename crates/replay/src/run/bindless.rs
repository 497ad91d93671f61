//! The descriptors that shaders choose on the GPU: the hash table, the mirror, and the elements that they name.

use rdna_recomp::Resolved;
use rdna_recomp::images::descriptor_table::RESERVED_ELEMENTS;
use rdna_recomp::images::{DescriptorMirror, DescriptorTable, Element, ImageDescriptor, Miss};
use rdna_recomp::resources::Scale;

use crate::{Capture, Error, Result};

#[derive(Debug, Clone, Default)]
pub struct Bindless {
    pub table: DescriptorTable,
    pub mirror: DescriptorMirror,
    pub arrays: Arrays,
}

/// What each descriptor array holds after its reserved elements.
#[derive(Debug, Clone, Default)]
pub struct Arrays {
    pub sampled_images: Vec<Miss>,
    pub storage_images: Vec<Miss>,
    pub samplers: Vec<Miss>,
}

impl Arrays {
    fn push(&mut self, what: &Miss) -> u32 {
        let array = match what {
            Miss::Image(_, usage) if usage.access.is_storage() => &mut self.storage_images,
            Miss::Image(..) => &mut self.sampled_images,
            _ => &mut self.samplers,
        };
        array.push(*what);
        RESERVED_ELEMENTS + array.len() as u32 - 1
    }
}

impl Bindless {
    /// Reads the tables of one stage, and changes its key to use them.
    pub fn mirror(&mut self, resolved: &mut Resolved, capture: &Capture) {
        let has_texels = |image: &ImageDescriptor| capture.image_at(image.base()).is_some();
        self.mirror.update(resolved, capture, &mut self.table, |what| match what {
            // If a shader does choose it, the miss record says so.
            Miss::Image(image, _) if !has_texels(image) => None,
            _ => Some(Element { index: self.arrays.push(what), scale: Scale::ONE }),
        });
    }

    pub fn missing_images(&self, capture: &Capture) -> Vec<u64> {
        let base = |what: &Miss| match what {
            Miss::Image(image, _) if !image.is_null() && capture.image_at(image.base()).is_none() => Some(image.base()),
            _ => None,
        };
        let mut bases: Vec<_> =
            self.arrays.sampled_images.iter().chain(&self.arrays.storage_images).filter_map(base).collect();
        bases.sort_unstable();
        bases.dedup();
        bases
    }

    /// Takes in a miss record. Gives whether the run must be repeated.
    pub fn learn(&mut self, record: &[u32]) -> Result<bool> {
        let mut has_missed = self.mirror.learn(record);
        for miss in Miss::in_record(record) {
            self.table.insert(&miss, self.arrays.push(&miss)).map_err(Error::invalid)?;
            has_missed = true;
        }
        Ok(has_missed)
    }
}
