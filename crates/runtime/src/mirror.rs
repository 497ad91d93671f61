//! The mirror of the guest's descriptor tables: for each slot, the host's element and what a module must know of it.
//!
//! A bindless shader loads a descriptor from `base + index * stride`. The CPU knows the base, so it reads the table
//! once, and the shader's look-up becomes one load at that index. `docs/images.md` describes the contract.

use std::collections::HashMap;
use std::ops::Range;

use rdna_recomp_abi::GuestMemory;
use rdna_recomp_state::images::{
    ImageDescriptor, ImageDim, ImageKey, ImageUsage, ImageUses, SamplerDescriptor, SamplerKey, SamplerUsage,
};
use rdna_recomp_state::layouts::Layouts;

use crate::descriptor_table::layout::{ENTRY_WORDS, SLOT_TAG, TAG_WORD};
use crate::descriptor_table::{DescriptorTable, Miss};
use crate::plan::IMAGE_WORDS;
use crate::resources::{GuestRange, Resolved, Scale};

/// An entry is the element, the two words of the key, a second element, and four dwords of the descriptor.
///
/// The second element of a cube is its view as a 2D array. That of a sampler is two of 16 bits, for reading its
/// border colour as floats and as integers. One more entry follows a table's last, and stands for all later slots.
type Entry = [u32; 8];

/// How far to read a table whose end the code does not show, until a shader asks for more.
const FIRST_IMAGES: u32 = 1 << 16;
/// Any bits are an S#, so reading past the end makes samplers, of which Vulkan promises only 4,000.
const FIRST_SAMPLERS: u32 = 1 << 11;
/// A longer table is left to the hash table.
const MOST_SLOTS: u32 = 1 << 20;

/// What a shader does with the descriptors of a table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TableContents {
    /// They are T#s.
    Images(ImageUsage),
    /// They are S#s.
    Samplers(SamplerUsage),
}

/// A table in guest memory from which a shader chooses descriptors.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TableRange {
    /// Where the first descriptor lies.
    pub address: u64,
    /// The bytes from one to the next.
    pub stride: u32,
    /// How many slots the code can reach, if it shows that.
    pub slots: Option<u32>,
    /// The bytes from `address` to the end of the buffer, if the table is read through a V#.
    pub room: Option<u64>,
    /// What the slots hold.
    pub contents: TableContents,
    pub(crate) uses: ImageUses,
    pub(crate) layouts: Layouts,
    pub(crate) parameters: u32,
}

/// The host's object for a descriptor.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Element {
    /// Its place in the descriptor array. 0 makes an image read as null.
    pub index: u32,
    /// How much larger than the guest's an image is.
    pub scale: Scale,
}

impl From<u32> for Element {
    fn from(index: u32) -> Self {
        Self { index, scale: Scale::ONE }
    }
}

/// One table's place in the mirror.
#[derive(Debug, Clone)]
struct Mirrored {
    /// The entries that it owns, of which the first `slots + 1` are in use.
    entries: Range<u32>,
    slots: u32,
    /// Every bit that the key of some entry has.
    bits: ImageKey,
    state: State,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum State {
    Current,
    /// A shader asked for a slot past the end, so read at least this many.
    Short(u32),
    /// A shader asked for a slot that the mirror cannot hold.
    Hashed,
}

/// Builds the mirror on the CPU. It reads a table when a draw first needs it, and again after [`Self::invalidate`].
#[derive(Debug, Clone, Default)]
pub struct DescriptorMirror {
    entries: Vec<Entry>,
    tables: HashMap<TableRange, Mirrored>,
    /// Runs of entries that no table owns. Each has a length that is a power of two.
    free: Vec<Range<u32>>,
    changed: Option<Range<usize>>,
}

impl DescriptorMirror {
    /// A mirror of no tables.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the mirror serve [`Resolved::tables`], and changes the draw's key and parameters to use it.
    ///
    /// `create` is called for each descriptor that `known` lacks, and its answer is inserted there. It may give `None`
    /// for what it takes to be no descriptor: if a shader does choose that slot, the miss record says so. Where a table
    /// cannot be mirrored, `resolved` stays as it was, and the draw uses the hash table.
    pub fn update(
        &mut self,
        resolved: &mut Resolved,
        memory: &dyn GuestMemory,
        known: &mut DescriptorTable,
        mut create: impl FnMut(&Miss) -> Option<Element>,
    ) {
        for range in &resolved.tables {
            let range = TableRange { parameters: 0, ..*range };
            let least = match self.tables.get(&range).map(|table| table.state) {
                Some(State::Current) => continue,
                Some(State::Hashed) => return,
                Some(State::Short(least)) => least,
                None => 0,
            };
            let Some(entries) = (Reader { range, memory, known, create: &mut create }).read(least) else { return };
            self.store(range, &entries);
        }
        for (index, range) in (0..).zip(&resolved.tables) {
            let Some(table) = self.tables.get(&TableRange { parameters: 0, ..*range }) else { continue };
            resolved.key.set_table(index, table.bits);
            if let Some(words) = resolved.parameters.get_mut(range.parameters as usize..range.parameters as usize + 2) {
                words.copy_from_slice(&[table.entries.start, table.slots]);
            }
        }
    }

    /// The guest memory that the mirror was made from. Call [`Self::invalidate`] when any of it changes.
    pub fn reads(&self) -> impl Iterator<Item = GuestRange> + '_ {
        self.tables.iter().map(|(range, table)| range.span(table.slots))
    }

    /// Forgets the tables that have bytes in this range of guest memory.
    ///
    /// After taking an entry out of the [`DescriptorTable`], or giving it another element, invalidate all memory.
    pub fn invalidate(&mut self, address: u64, bytes: u64) {
        self.tables.retain(|range, table| {
            let span = range.span(table.slots);
            let is_hit = span.address < address.saturating_add(bytes) && address < span.address + span.bytes;
            self.free.extend(is_hit.then(|| table.entries.clone()));
            !is_hit
        });
    }

    /// Learns from the words of a miss record which slots shaders chose and the mirror lacked. Gives whether there were
    /// any. The next [`Self::update`] reads further, or leaves the table to the hash table.
    pub fn learn(&mut self, record: &[u32]) -> bool {
        let mut found = false;
        for entry in record.chunks_exact(ENTRY_WORDS as usize) {
            let [SLOT_TAG, first, slot, ..] = entry[TAG_WORD as usize..] else { continue };
            found = true;
            if let Some((range, table)) = self.tables.iter_mut().find(|(_, table)| table.entries.start == first) {
                let can_grow = range.room.is_none() && (table.slots..MOST_SLOTS).contains(&slot);
                table.state = match table.state {
                    State::Current if can_grow => State::Short(slot + 1),
                    State::Short(least) if can_grow => State::Short(least.max(slot + 1)),
                    _ => State::Hashed,
                };
            }
        }
        found
    }

    /// The contents of the [`BindingKind::DescriptorMirror`](crate::resources::BindingKind) buffer. It only grows.
    pub fn words(&self) -> &[u32] {
        self.entries.as_flattened()
    }

    /// The part of [`Self::words`] that changed since the last call, if any did.
    pub fn take_changes(&mut self) -> Option<Range<usize>> {
        self.changed.take()
    }

    fn store(&mut self, range: TableRange, entries: &[Entry]) {
        self.free.extend(self.tables.remove(&range).map(|old| old.entries));
        let length = entries.len().next_power_of_two();
        let place = match self.free.iter().position(|run| run.len() == length) {
            Some(at) => self.free.swap_remove(at),
            None => self.entries.len() as u32..(self.entries.len() + length) as u32,
        };
        self.entries.resize(self.entries.len().max(place.end as usize), Entry::default());
        let (first, words) = (place.start as usize, size_of::<Entry>() / 4);
        self.entries[first..][..entries.len()].copy_from_slice(entries);
        let new = first * words..(first + entries.len()) * words;
        self.changed =
            Some(self.changed.take().map_or(new.clone(), |old| old.start.min(new.start)..old.end.max(new.end)));

        let all = entries.iter().fold(0, |all, entry| all | u64::from(entry[1]) | u64::from(entry[2]) << 32);
        // Modules read the scale if they are scaled, and check for the end if the code shows none.
        let mut implied = ImageKey::default();
        implied.add(ImageKey::SCALE, Scale::MAX - 1);
        implied.add(ImageKey::MISSING, range.slots.is_none());
        let slots = entries.len() as u32 - 1;
        self.tables
            .insert(range, Mirrored { entries: place, slots, bits: ImageKey(all & !implied.0), state: State::Current });
    }
}

impl TableRange {
    /// The memory of `slots` slots, and of the next, whose absence may have ended the table.
    fn span(&self, slots: u32) -> GuestRange {
        GuestRange { address: self.address, bytes: (u64::from(slots) + 1) * u64::from(self.stride) }
    }
}

/// Reads one table.
struct Reader<'a> {
    range: TableRange,
    memory: &'a dyn GuestMemory,
    known: &'a mut DescriptorTable,
    create: &'a mut dyn FnMut(&Miss) -> Option<Element>,
}

/// The entry of a slot for which there is no answer.
const MISSING: Entry = [0, 0, 1 << ImageKey::MISSING.shift, 0, 0, 0, 0, 0];

impl Reader<'_> {
    /// The table's entries, for at least `least` slots, and the one that follows them. `None` if it is too long, or if
    /// the GPU owns part of it.
    fn read(&mut self, least: u32) -> Option<Vec<Entry>> {
        let TableRange { slots, room, stride, contents, .. } = self.range;
        let in_buffer = room.map(|room| room.div_ceil(stride.into()));
        let end = slots.map(u64::from).into_iter().chain(in_buffer).min();
        let guess = if let TableContents::Samplers(_) = contents { FIRST_SAMPLERS } else { FIRST_IMAGES };
        let count = end.unwrap_or(guess.max(least.next_power_of_two()).into());
        let count = u32::try_from(count).ok().filter(|&count| count <= MOST_SLOTS)?;
        let mut entries = Vec::new();
        for slot in 0..count {
            match self.words(slot) {
                Some(words) => entries.push(self.entry(words).unwrap_or(MISSING)),
                None if self
                    .memory
                    .is_on_gpu(self.range.address + u64::from(slot) * u64::from(stride), stride.into()) =>
                {
                    return None;
                }
                None if end.is_none() && slot >= least => break,
                None => entries.push(MISSING),
            }
        }
        entries.push(if slots.is_some() { Entry::default() } else { MISSING });
        Some(entries)
    }

    /// What the shader's loads would give for a slot.
    fn words(&self, slot: u32) -> Option<[u32; 8]> {
        let offset = u64::from(slot) * u64::from(self.range.stride);
        let size = if let TableContents::Samplers(_) = self.range.contents { 16 } else { 32 };
        let size = self.range.room.map_or(size, |room| room.saturating_sub(offset).min(size));
        let mut bytes = [[0; 4]; 8];
        let is_read = self.memory.read(self.range.address + offset, &mut bytes.as_flattened_mut()[..size as usize]);
        is_read.then(|| bytes.map(u32::from_le_bytes))
    }

    fn entry(&mut self, words: [u32; 8]) -> Option<Entry> {
        let layouts = self.range.layouts;
        match self.range.contents {
            TableContents::Images(usage) => self.image(ImageDescriptor(layouts.image.apply(words)), usage),
            TableContents::Samplers(usage) => {
                self.sampler(SamplerDescriptor(layouts.sampler.apply(*words.first_chunk()?)), usage)
            }
        }
    }

    fn image(&mut self, descriptor: ImageDescriptor, usage: ImageUsage) -> Option<Entry> {
        let mut key = ImageKey::of(&descriptor, self.range.uses);
        if descriptor.view(usage).is_none() {
            // The null element needs no key. FMASK does, and so do the loads of a format that cannot be stored.
            let matters = key.get(ImageKey::KIND) == ImageKey::KIND_FMASK || !descriptor.is_null();
            return Some([0, if matters { key.words()[0] } else { 0 }, 0, 0, 0, 0, 0, 0]);
        }
        let (element, known) = self.element(Miss::Image(descriptor, usage))?;
        if element == 0 {
            return Some(Entry::default());
        }
        let mut faces = usage;
        faces.dim = ImageDim::D2Array;
        let second = if usage.dim.is_cube() { self.element(Miss::Image(descriptor, faces))?.0 } else { 0 };
        key.add(ImageKey::SCALE, known.get(ImageKey::SCALE));
        let ([low, high], &[a, b, c, d]) = (key.words(), descriptor.0[IMAGE_WORDS].first_chunk()?);
        Some([element, low, high, second, a, b, c, d])
    }

    fn sampler(&mut self, descriptor: SamplerDescriptor, usage: SamplerUsage) -> Option<Entry> {
        let (key, [a, b, c, d]) = (SamplerKey::of(&descriptor).0, descriptor.0);
        let mut borders = 0;
        if SamplerKey::BORDER_FROM_TABLE.get(&[key]) != 0 {
            for integer in [true, false] {
                let (element, _) = self.element(Miss::Sampler(descriptor, SamplerUsage::new(false, integer, true)))?;
                borders = borders << 16 | u32::from(u16::try_from(element).ok()?);
            }
        }
        Some([self.element(Miss::Sampler(descriptor, usage))?.0, key, 0, borders, a, b, c, d])
    }

    fn element(&mut self, what: Miss) -> Option<(u32, ImageKey)> {
        self.known.value(&what).or_else(|| {
            let Element { index, scale } = (self.create)(&what)?;
            self.known.insert_scaled(&what, index, scale).ok()?;
            self.known.value(&what)
        })
    }
}
