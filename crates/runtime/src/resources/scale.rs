//! Resolution scaling: targets and images that are larger on the host than the guest knows.

use rdna_recomp_state::images::{ImageDescriptor, ImageKey};

use super::Resolved;
use crate::plan::IMAGE_PARAMETERS;

/// How many times as wide and high as the guest's a target or an image is on the host.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Scale(u32);

impl Scale {
    /// The guest's own size.
    pub const ONE: Self = Self(1);
    /// The largest factor.
    pub const MAX: u32 = 1 << ImageKey::SCALE.bits;

    /// `None` unless `factor` is from 1 to [`Self::MAX`].
    pub fn new(factor: u32) -> Option<Self> {
        (1..=Self::MAX).contains(&factor).then_some(Self(factor))
    }

    /// The factor.
    pub fn get(self) -> u32 {
        self.0
    }
}

impl Default for Scale {
    fn default() -> Self {
        Self::ONE
    }
}

impl Resolved {
    /// Says how much larger than the guest's the draw's targets are, and each of [`Self::images`] by its index.
    ///
    /// Call it after each `resolve` while scaling is on. The key becomes a [scaled](super::Key::scaled) one, whatever
    /// the factors: they go in the parameter block.
    pub fn scale(&mut self, target: Scale, mut image: impl FnMut(usize, &ImageDescriptor) -> Scale) {
        let Some((first, rest)) =
            self.parameters.get_mut(self.scale_parameter as usize..).and_then(<[u32]>::split_first_mut)
        else {
            return;
        };
        self.key.set_scaled();
        *first = target.0 - 1;
        let field = ImageKey::SCALE;
        for (index, (descriptor, words)) in
            self.images.iter().zip(rest.chunks_mut(IMAGE_PARAMETERS as usize)).enumerate()
        {
            words[field.word] ^= (field.get(words) ^ (image(index, descriptor).0 - 1)) << field.shift;
        }
    }
}
