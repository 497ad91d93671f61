//! The few facts about descriptors that change a module. A key never holds an address, a size or a stride.

mod images;

use rdna_recomp_state::buffers::{Format, Selector};

/// Which module of a shader a draw needs.
///
/// [`Key::default`] assumes the common case and needs no descriptor. `resolve` gives a baked key, which lists the
/// resources that differ from it. [`Key::to_generic`] gives one whose module accepts any buffer descriptor.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Key {
    generic: bool,
    /// Sorted by slot. A state of 0 is the default and is left out, so that equal keys have equal entries.
    entries: Vec<Entry>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Entry {
    /// The resource's class and index.
    slot: u32,
    state: u64,
}

const BUFFER: u32 = 0;
const IMAGE: u32 = 1 << 30;
const SAMPLER: u32 = 2 << 30;
const INDEX_MASK: u32 = IMAGE - 1;
/// A fact about the buffers and images as a whole, so that addresses can at most double the number of keys.
const OVERLAP: u32 = BUFFER | INDEX_MASK;
/// The shader rewrites its own descriptors. Its bindings differ, so a generic key keeps this, as it keeps images.
const REWRITES: u32 = SAMPLER | INDEX_MASK;
/// No module fits, since the shader calls other code now. The state is 1 + the offset of the call.
const CHANGED_CALLEE: u32 = SAMPLER | (INDEX_MASK - 1);
/// Nor does one fit where the plan has read what the GPU owns. The state is 1 + the offset of a load.
const GPU_LOAD: u32 = SAMPLER | (INDEX_MASK - 2);

const VERSION: u8 = 1;
const ENTRY_BYTES: usize = 12;

/// Bytes that are not a stored key.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum KeyError {
    /// They are in the format of this other version.
    #[error("the key has format version {0}, but this library reads version {VERSION}")]
    Version(u8),
    /// They are cut short, or hold what no key does.
    #[error("the key is damaged")]
    Damaged,
}

impl Clone for Key {
    fn clone(&self) -> Self {
        Self { generic: self.generic, entries: self.entries.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.generic = source.generic;
        self.entries.clone_from(&source.entries);
    }
}

impl Key {
    /// The key that accepts any buffer descriptor, with images and samplers as in the default key.
    pub fn generic() -> Self {
        Self { generic: true, entries: Vec::new() }
    }

    /// The key that accepts any buffer descriptor, with images and samplers as in this one.
    pub fn to_generic(&self) -> Self {
        Self { generic: true, entries: self.entries.iter().filter(|entry| entry.slot >= IMAGE).copied().collect() }
    }

    /// Whether its module accepts any buffer descriptor.
    pub fn is_generic(&self) -> bool {
        self.generic
    }

    /// Whether it is [`Key::default`].
    pub fn is_default(&self) -> bool {
        !self.generic && self.entries.is_empty()
    }

    /// The stored form: a version byte, a generic byte, then 12 bytes for each resource that is not default.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![VERSION, self.generic.into()];
        for entry in &self.entries {
            bytes.extend(entry.slot.to_le_bytes());
            bytes.extend(entry.state.to_le_bytes());
        }
        bytes
    }

    /// Reads what [`Self::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, KeyError> {
        let (generic, body) = match *bytes {
            [VERSION, generic @ (0 | 1), ref body @ ..] => (generic == 1, body),
            [version, ..] if version != VERSION => return Err(KeyError::Version(version)),
            _ => return Err(KeyError::Damaged),
        };
        let (records, rest) = body.as_chunks::<ENTRY_BYTES>();
        let entry = |&[a, b, c, d, state @ ..]: &[u8; ENTRY_BYTES]| Entry {
            slot: u32::from_le_bytes([a, b, c, d]),
            state: u64::from_le_bytes(state),
        };
        let entries: Vec<Entry> = records.iter().map(entry).collect();
        let sound = rest.is_empty()
            && entries.is_sorted_by(|a, b| a.slot < b.slot)
            && entries.iter().all(|entry| entry.state != 0 && entry.slot <= SAMPLER | INDEX_MASK);
        if sound { Ok(Self { generic, entries }) } else { Err(KeyError::Damaged) }
    }
}

#[doc(hidden)]
impl Key {
    pub fn buffer(&self, index: u32) -> BufferKey {
        BufferKey::from_bits(self.state(BUFFER | index))
    }

    /// Whether the shader may write, through one descriptor, what it also reaches through another.
    pub fn has_overlap(&self) -> bool {
        self.generic || self.state(OVERLAP) != 0
    }

    #[inline]
    pub fn set_overlap(&mut self, overlaps: bool) {
        self.set_state(OVERLAP, overlaps.into());
    }

    /// Whether the shader may write bytes that its plan has read.
    pub fn rewrites_descriptors(&self) -> bool {
        self.state(REWRITES) != 0
    }

    pub fn set_rewrites_descriptors(&mut self) {
        self.set_state(REWRITES, 1);
    }

    #[inline]
    pub fn changed_callee(&self) -> Option<u32> {
        self.state(CHANGED_CALLEE).checked_sub(1).map(|offset| offset as u32)
    }

    pub(crate) fn set_changed_callee(&mut self, offset: u32) {
        self.set_state(CHANGED_CALLEE, u64::from(offset) + 1);
    }

    pub fn gpu_load(&self) -> Option<u32> {
        self.state(GPU_LOAD).checked_sub(1).map(|offset| offset as u32)
    }

    pub(crate) fn set_gpu_load(&mut self, offset: u32) {
        self.set_state(GPU_LOAD, u64::from(offset) + 1);
    }

    pub fn image(&self, index: u32) -> u64 {
        self.state(IMAGE | index)
    }

    pub fn sampler(&self, index: u32) -> u64 {
        self.state(SAMPLER | index)
    }

    #[inline]
    pub fn set_buffer(&mut self, index: u32, state: BufferKey) {
        self.set_state(BUFFER | index, state.to_bits());
    }

    /// Records an image's state, once for each index. 0 is the state that the default key assumes.
    #[inline]
    pub fn set_image(&mut self, index: u32, state: u64) {
        self.set_state(IMAGE | index, state);
    }

    /// Records a sampler's state, as [`Self::set_image`] does.
    #[inline]
    pub fn set_sampler(&mut self, index: u32, state: u64) {
        self.set_state(SAMPLER | index, state);
    }

    /// Makes this the default key, with room for the states of `resources` resources.
    #[inline]
    pub fn reset(&mut self, resources: usize) {
        self.generic = false;
        self.entries.clear();
        self.entries.reserve(resources + 4);
    }

    fn state(&self, slot: u32) -> u64 {
        self.entries.binary_search_by_key(&slot, |entry| entry.slot).map_or(0, |at| self.entries[at].state)
    }

    #[inline]
    fn set_state(&mut self, slot: u32, state: u64) {
        if state != 0 {
            let at = self.entries.partition_point(|entry| entry.slot < slot);
            self.entries.insert(at, Entry { slot, state });
        }
    }
}

/// What a buffer's base, stride and size are multiples of.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Granule {
    /// The widest vector that the shader reads or writes there.
    #[default]
    Natural = 0,
    Dword = 1,
    Short = 2,
    Byte = 3,
}

/// How one buffer differs from what the default key assumes.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct BufferKey {
    /// The binding starts before the base, because of the host's alignment.
    pub displaced: bool,
    pub granule: Granule,
    /// The host's bounds check is not the descriptor's range check.
    pub checked: bool,
    /// The buffer is swizzled, adds the lane to the index, or both.
    pub swizzled: bool,
    /// The buffer is written, and an access with one index may reach the bytes of another.
    pub records_overlap: bool,
    /// It is the scratch V# where the code suggested another, or the reverse.
    pub scratch_differs: bool,
    /// The plan took it for constants, but a uniform buffer would be too short or would miss its range check.
    pub needs_storage: bool,
    /// The format and selectors, unless they are plain 32-bit components in order.
    pub format: Option<(Format, [Selector; 4])>,
}

impl BufferKey {
    #[inline]
    fn to_bits(self) -> u64 {
        let format =
            self.format.map_or(0, |(format, selectors)| 1 | u32::from(format.0) << 1 | Selector::pack(selectors) << 8);
        let flags = u32::from(self.displaced) | u32::from(self.checked) << 1 | u32::from(self.swizzled) << 2;
        let later = u32::from(self.records_overlap) << 5
            | u32::from(self.scratch_differs) << 6
            | u32::from(self.needs_storage) << 7;
        u64::from(flags | (self.granule as u32) << 3 | later | format << 8)
    }

    fn from_bits(bits: u64) -> Self {
        let format = (bits >> 8) as u32;
        Self {
            displaced: bits & 1 != 0,
            checked: bits & 2 != 0,
            swizzled: bits & 4 != 0,
            records_overlap: bits & 32 != 0,
            scratch_differs: bits & 64 != 0,
            needs_storage: bits & 128 != 0,
            granule: [Granule::Natural, Granule::Dword, Granule::Short, Granule::Byte][(bits >> 3 & 3) as usize],
            format: (format & 1 != 0).then(|| (Format((format >> 1 & 0x7f) as u16), Selector::unpack(format >> 8))),
        }
    }
}
