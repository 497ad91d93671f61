//! The part of a key that says how a module reaches its images as a whole.

use rdna_recomp_state::images::ImageKey;

use super::{BufferKey, Entry, IMAGE, INDEX_MASK, Key, OVERLAP, REWRITES};

/// The entry that holds the flags below.
const MODES: u32 = IMAGE | INDEX_MASK;
const UNIVERSAL: u64 = 1;
const MIRRORED: u64 = 1 << 1;
const SCALED: u64 = 1 << 2;
/// The entry of the first table. It holds every bit that the key of some descriptor in that table has.
const TABLES: u32 = IMAGE | 1 << 29;

impl Entry {
    /// Whether it is the state of an image, sampler or table that a universal module reads at run time.
    fn can_be_read_later(&self) -> bool {
        let is_pinned = self.slot < TABLES && ImageKey(self.state).get(ImageKey::PINNED) != 0;
        self.slot >= IMAGE && self.slot & INDEX_MASK < INDEX_MASK - u32::from(u8::MAX) && !is_pinned
    }
}

impl Key {
    /// The key whose module accepts any buffer, image and sampler descriptor. It is the largest and slowest.
    pub fn universal() -> Self {
        Self::generic().with_mode(UNIVERSAL)
    }

    /// The key of a module that is right wherever this key's is, and that can be compiled before the draw exists.
    ///
    /// That is [`Self::generic`] where the images and samplers are usual and [`Self::universal`] elsewhere, each
    /// [mirrored](Self::mirrored) and [scaled](Self::scaled) if this key is. It holds more only for a storage format
    /// that the host needs declared, and for an image that is read through one T# and written through another.
    #[must_use]
    pub fn fallback(&self) -> Self {
        if self.entries.iter().any(Entry::can_be_read_later) { self.to_universal() } else { self.to_generic() }
    }

    /// As [`Self::fallback`], but universal even if the images and samplers are usual.
    #[must_use]
    pub fn to_universal(&self) -> Self {
        let mut key = self.to_generic();
        key.entries.retain(|entry| !entry.can_be_read_later());
        key.with_mode(UNIVERSAL)
    }

    /// This key as [`DescriptorMirror::update`](crate::mirror::DescriptorMirror::update) leaves it for a shader with
    /// tables of usual descriptors. Use it to compile ahead.
    #[must_use]
    pub fn mirrored(self) -> Self {
        self.with_mode(MIRRORED)
    }

    /// This key as [`Resolved::scale`](crate::resources::Resolved::scale) leaves it. Use it to compile ahead.
    #[must_use]
    pub fn scaled(self) -> Self {
        self.with_mode(SCALED)
    }

    fn with_mode(mut self, mode: u64) -> Self {
        self.add_state(MODES, mode);
        self
    }

    fn add_state(&mut self, slot: u32, bits: u64) {
        match self.entries.iter_mut().find(|entry| entry.slot == slot) {
            Some(entry) => entry.state |= bits,
            None => self.set_state(slot, bits),
        }
    }
}

#[doc(hidden)]
impl Key {
    pub fn is_universal(&self) -> bool {
        self.state(MODES) & UNIVERSAL != 0
    }

    pub fn is_mirrored(&self) -> bool {
        self.state(MODES) & MIRRORED != 0
    }

    pub(crate) fn unmirrored(mut self) -> Self {
        self.entries.retain_mut(|entry| {
            entry.state &= if entry.slot == MODES { !MIRRORED } else { u64::MAX };
            entry.state != 0
        });
        self
    }

    /// All that is read before lowering: how lanes' accesses can meet, and which code is live. Keys that agree on it
    /// share their wave form.
    #[must_use]
    pub fn before_lowering(&self) -> Self {
        let layout = BufferKey { swizzled: true, records_overlap: true, scratch_differs: true, ..Default::default() };
        let mut shape = ImageKey::default();
        shape.add(ImageKey::DIM, (1u32 << ImageKey::DIM.bits) - 1);
        let kept = |entry: &Entry| {
            let bits = match entry.slot {
                OVERLAP | REWRITES => u64::MAX,
                MODES => UNIVERSAL | MIRRORED,
                ..IMAGE => layout.to_bits(),
                IMAGE..TABLES => shape.0,
                _ => 0,
            };
            (entry.state & bits != 0).then_some(Entry { state: entry.state & bits, ..*entry })
        };
        Self { generic: self.generic, entries: self.entries.iter().filter_map(kept).collect() }
    }

    pub fn is_scaled(&self) -> bool {
        self.state(MODES) & SCALED != 0
    }

    pub fn set_scaled(&mut self) {
        self.add_state(MODES, SCALED);
    }

    /// Records that the mirror serves a table, and the bits that its entries' keys may have.
    pub fn set_table(&mut self, index: u32, bits: ImageKey) {
        self.add_state(MODES, MIRRORED);
        self.add_state(TABLES | index, bits.0);
    }

    pub fn table(&self, index: u32) -> ImageKey {
        ImageKey(if self.is_universal() { u64::MAX } else { self.state(TABLES | index) })
    }
}
