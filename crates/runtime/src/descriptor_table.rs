//! The table through which shaders find host descriptors for the T#s and S#s that they choose on the GPU, and their
//! record of those it lacks.
//!
//! `docs/images.md` describes both layouts.

use std::ops::Range;

use rdna_recomp_state::images::{
    ImageDescriptor, ImageKey, ImageUsage, ImageUses, SamplerDescriptor, SamplerKey, SamplerUsage,
};

use crate::resources::Scale;

/// The version of the two layouts. A change makes stored modules invalid.
pub const LAYOUT_VERSION: u32 = 1;
/// The size of the miss record.
pub const MISS_RECORD_BYTES: u32 = MISS_SLOTS * ENTRY_WORDS * 4;
/// The elements at the start of each descriptor array that stand in for what is missing.
///
/// In the image arrays they are null descriptors, or any dummy on a host without those. Sampler n is the state of an all-zero S# that compares if n is 1.
pub const RESERVED_ELEMENTS: u32 = 2;

/// What the generated code shares with the builder.
#[doc(hidden)]
pub mod layout {
    /// The header is the version, the number of entries less one, and two zeros.
    pub const HEADER_WORDS: u32 = 4;
    pub const MASK_WORD: u32 = 1;
    /// An entry is a descriptor padded to eight words, its tag, its array element, and the two words of its key.
    pub const ENTRY_WORDS: u32 = 12;
    pub const TAG_WORD: u32 = 8;
    pub const ELEMENT_WORD: u32 = 9;
    pub const KEY_WORD: u32 = 10;
    /// A tag is one of these with a usage in its low bits. An empty entry has the tag 0.
    pub const IMAGE_TAG: u32 = 1 << 31;
    pub const SAMPLER_TAG: u32 = 1 << 30;
    /// In the miss record only: a slot that the mirror lacks. The table's first entry and the slot follow the tag.
    pub const SLOT_TAG: u32 = 1 << 29;
    pub const MISS_SLOTS: u32 = 1024;
    /// The hash folds the first five words and the tag in with `(hash ^ word) * HASH_FACTOR`, then shifts right.
    pub const HASHED_WORDS: usize = 5;
    pub const HASH_FACTOR: u32 = 0x9e37_79b1;
    pub const HASH_SHIFT: u32 = 12;
}
use layout::*;

const FIRST_CAPACITY: u32 = 64;
const MAX_CAPACITY: u32 = 1 << (u32::BITS - HASH_SHIFT);

/// A descriptor with the use that a shader has for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Miss {
    /// Put [`ImageDescriptor::view`] in the array of sampled or storage images.
    Image(ImageDescriptor, ImageUsage),
    /// Put [`SamplerDescriptor::state`] in the array of samplers.
    Sampler(SamplerDescriptor, SamplerUsage),
}

/// The part of an entry that a look-up compares.
type Name = [u32; TAG_WORD as usize + 1];

impl Miss {
    /// The misses in the words of a miss record. Those that share a slot are reported one at a time.
    pub fn in_record(record: &[u32]) -> impl Iterator<Item = Self> + '_ {
        record.chunks_exact(ENTRY_WORDS as usize).filter_map(Self::from_entry)
    }

    fn from_entry(entry: &[u32]) -> Option<Self> {
        let tag = entry[TAG_WORD as usize];
        if tag & IMAGE_TAG != 0 {
            Some(Self::Image(ImageDescriptor(*entry.first_chunk()?), ImageUsage::from_bits(tag)?))
        } else {
            (tag & SAMPLER_TAG != 0)
                .then_some(Self::Sampler(SamplerDescriptor(*entry.first_chunk()?), SamplerUsage::from_bits(tag)))
        }
    }

    fn name(&self) -> Name {
        match *self {
            Self::Image(ImageDescriptor([a, b, c, d, e, f, g, h]), usage) => {
                [a, b, c, d, e, f, g, h, IMAGE_TAG | usage.bits()]
            }
            Self::Sampler(SamplerDescriptor([a, b, c, d]), usage) => {
                [a, b, c, d & SamplerDescriptor::IDENTIFYING_BITS, 0, 0, 0, 0, SAMPLER_TAG | usage.bits()]
            }
        }
    }

    /// The element and key of the entry. An image with no view is null, whatever element it is given.
    fn value(&self, element: u32, scale: Scale) -> [u32; 3] {
        match self {
            Self::Image(descriptor, usage) => {
                let mut key = ImageKey::of(descriptor, ImageUses::of_element(usage.dim, usage.access));
                key.add(ImageKey::SCALE, scale.get() - 1);
                match (descriptor.view(*usage), key.words()) {
                    (Some(_), [low, high]) => [element, low, high],
                    (None, [ImageKey::KIND_FMASK, _]) => [0, ImageKey::KIND_FMASK, 0],
                    (None, _) => [0, ImageKey::KIND_NULL, 0],
                }
            }
            Self::Sampler(descriptor, _) => [element, SamplerKey::of(descriptor).0, 0],
        }
    }
}

/// The table has no room for another entry.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the descriptor table is full: it holds {} entries", MAX_CAPACITY / 2)]
#[non_exhaustive]
pub struct TableFull;

/// Builds the descriptor table on the CPU: a hash table with linear probing that is at most half full.
#[derive(Debug, Clone)]
pub struct DescriptorTable {
    words: Vec<u32>,
    len: u32,
    changed: Option<Range<usize>>,
}

impl Default for DescriptorTable {
    fn default() -> Self {
        Self::with_capacity(FIRST_CAPACITY)
    }
}

impl DescriptorTable {
    /// A table with no entries.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says which element of its descriptor array holds the host's object for `what`.
    pub fn insert(&mut self, what: &Miss, element: u32) -> Result<(), TableFull> {
        self.insert_scaled(what, element, Scale::ONE)
    }

    /// As [`Self::insert`], for an image that is larger on the host than the guest knows.
    pub fn insert_scaled(&mut self, what: &Miss, element: u32, scale: Scale) -> Result<(), TableFull> {
        let name = what.name();
        if self.is_empty(self.find(&name)) {
            if self.len * 2 > self.mask() {
                self.grow()?;
            }
            self.len += 1;
        }
        let mut entry = [0; ENTRY_WORDS as usize];
        entry[..name.len()].copy_from_slice(&name);
        entry[ELEMENT_WORD as usize..].copy_from_slice(&what.value(element, scale));
        self.write(self.find(&name), &entry);
        Ok(())
    }

    /// The element that shaders use for `what`.
    pub fn get(&self, what: &Miss) -> Option<u32> {
        let at = self.find(&what.name());
        (!self.is_empty(at)).then(|| self.entry(at)[ELEMENT_WORD as usize])
    }

    /// The element and the key that shaders use for `what`.
    pub(crate) fn value(&self, what: &Miss) -> Option<(u32, ImageKey)> {
        let at = self.find(&what.name());
        let &[.., element, low, high] = self.entry(at) else { return None };
        (!self.is_empty(at)).then_some((element, ImageKey(u64::from(high) << 32 | u64::from(low))))
    }

    /// Takes `what` out, and returns its element.
    pub fn remove(&mut self, what: &Miss) -> Option<u32> {
        let element = self.get(what)?;
        let mut at = self.find(&what.name());
        self.take(at);
        self.len -= 1;
        // The entries that follow may have probed past this one.
        loop {
            at = (at + 1) & self.mask();
            if self.is_empty(at) {
                return Some(element);
            }
            let entry = self.take(at);
            self.write(self.find(&entry), &entry);
        }
    }

    /// The contents of the [`BindingKind::DescriptorTable`](crate::resources::BindingKind) buffer. It only grows.
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// The part of [`Self::words`] that changed since the last call, if any did.
    pub fn take_changes(&mut self) -> Option<Range<usize>> {
        self.changed.take()
    }

    fn with_capacity(capacity: u32) -> Self {
        let mut words = vec![0; span(capacity).start];
        words[0] = LAYOUT_VERSION;
        words[MASK_WORD as usize] = capacity - 1;
        Self { changed: Some(0..words.len()), words, len: 0 }
    }

    fn grow(&mut self) -> Result<(), TableFull> {
        let capacity = (self.mask() + 1) * 2;
        if capacity > MAX_CAPACITY {
            return Err(TableFull);
        }
        let mut grown = Self { len: self.len, ..Self::with_capacity(capacity) };
        for entry in (0..=self.mask()).filter(|&at| !self.is_empty(at)).map(|at| self.entry(at)) {
            grown.write(grown.find(entry), entry);
        }
        *self = grown;
        Ok(())
    }

    fn mask(&self) -> u32 {
        self.words[MASK_WORD as usize]
    }

    fn entry(&self, at: u32) -> &[u32] {
        &self.words[span(at)]
    }

    fn is_empty(&self, at: u32) -> bool {
        self.entry(at)[TAG_WORD as usize] == 0
    }

    /// The entry with the name that `entry` starts with, or the empty one where it belongs.
    fn find(&self, entry: &[u32]) -> u32 {
        let name = &entry[..=TAG_WORD as usize];
        let hashed = name[..HASHED_WORDS].iter().chain(name.last());
        let mut at =
            hashed.fold(0, |hash: u32, word| (hash ^ word).wrapping_mul(HASH_FACTOR)) >> HASH_SHIFT & self.mask();
        while !self.is_empty(at) && !self.entry(at).starts_with(name) {
            at = (at + 1) & self.mask();
        }
        at
    }

    fn take(&mut self, at: u32) -> [u32; ENTRY_WORDS as usize] {
        let entry = std::array::from_fn(|word| self.entry(at)[word]);
        self.write(at, &[0; ENTRY_WORDS as usize]);
        entry
    }

    fn write(&mut self, at: u32, entry: &[u32]) {
        let words = span(at);
        self.words[words.clone()].copy_from_slice(entry);
        let old = self.changed.take().unwrap_or(words.clone());
        self.changed = Some(old.start.min(words.start)..old.end.max(words.end));
    }
}

fn span(at: u32) -> Range<usize> {
    let start = (HEADER_WORDS + at * ENTRY_WORDS) as usize;
    start..start + ENTRY_WORDS as usize
}
