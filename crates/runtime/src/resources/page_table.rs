//! The table through which shaders turn guest addresses into device addresses, and their record of failures.
//!
//! `docs/resources.md` describes both layouts.

use std::ops::Range;

use rdna_recomp_abi::ADDRESS_MASK;

/// The version of the two layouts. A change makes stored modules invalid.
pub const LAYOUT_VERSION: u32 = 1;

/// The low bits of an address, which lie within a page.
pub const PAGE_BITS: u32 = 14;
/// The size of a guest page.
pub const PAGE_BYTES: u64 = 1 << PAGE_BITS;
/// The next bits, which choose an entry in a leaf.
pub const LEAF_BITS: u32 = 16;
/// The top bits, which choose a leaf.
pub const ROOT_BITS: u32 = 18;
/// Words in an entry: the page's device address (low, high), then how many bytes from there may be read and written.
pub const ENTRY_WORDS: usize = 4;
/// The bits of a page number that choose its slot in the fault record.
pub const FAULT_SLOT_BITS: u32 = 10;
/// The size of the fault record.
pub const FAULT_RECORD_BYTES: u32 = 4 << FAULT_SLOT_BITS;
/// Set in a slot that holds a fault.
pub const FAULT_PRESENT: u32 = 1;
/// Set in a slot if the access was a write.
pub const FAULT_WRITE: u32 = 2;
/// Where a slot holds the rest of the page number.
pub const FAULT_PAGE_SHIFT: u32 = 2;

/// The root is followed by a leaf that stays empty, so that a walk needs no branch.
const ROOT_WORDS: usize = 1 << ROOT_BITS;
const LEAF_WORDS: usize = ENTRY_WORDS << LEAF_BITS;
const EMPTY_LEAF: u32 = (ROOT_WORDS / ENTRY_WORDS) as u32;
const PAGES: u64 = 1 << (ROOT_BITS + LEAF_BITS);

/// A range that cannot be mapped.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// The range is not whole pages, or the device address is not a multiple of 16.
    #[error("the guest address and size must be multiples of {PAGE_BYTES}, and the device address of 16")]
    Misaligned,
    /// The range passes the end of the address space.
    #[error("the range passes the end of the address space")]
    OutOfRange,
    /// The table cannot grow further.
    #[error("the page table would pass 4 GiB")]
    Full,
}

/// Builds the page table on the CPU. It takes 2 MiB, and 1 MiB for each GiB of address space that it touches.
#[derive(Debug, Clone)]
pub struct PageTable {
    words: Vec<u32>,
    changed: Option<Range<usize>>,
}

#[derive(Clone, Copy, Default)]
struct Page {
    device_address: u64,
    readable: bool,
    writable: bool,
}

impl Default for PageTable {
    fn default() -> Self {
        let mut words = vec![0; ROOT_WORDS + LEAF_WORDS];
        words[..ROOT_WORDS].fill(EMPTY_LEAF);
        Self { changed: Some(0..words.len()), words }
    }
}

impl PageTable {
    /// A table that maps nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Maps whole pages to device memory (`vkGetBufferDeviceAddress`).
    ///
    /// An access may cross into the next page only if that follows in device memory too. Otherwise it is a fault.
    pub fn map(&mut self, address: u64, bytes: u64, device_address: u64, writable: bool) -> Result<(), MapError> {
        let pages = pages(address, bytes)?;
        if !device_address.is_multiple_of(16) {
            return Err(MapError::Misaligned);
        }
        device_address.checked_add(bytes).ok_or(MapError::OutOfRange)?;
        self.add_leaves(&pages)?;
        let first = pages.start;
        self.fill(pages, |page| Page {
            device_address: device_address + (page - first) * PAGE_BYTES,
            readable: true,
            writable,
        });
        Ok(())
    }

    /// Removes whole pages.
    pub fn unmap(&mut self, address: u64, bytes: u64) -> Result<(), MapError> {
        let pages = pages(address, bytes)?;
        for leaf in leaves(&pages) {
            if self.words[leaf as usize] != EMPTY_LEAF {
                let part = pages.start.max(leaf << LEAF_BITS)..pages.end.min((leaf + 1) << LEAF_BITS);
                self.fill(part, |_| Page::default());
            }
        }
        Ok(())
    }

    /// The contents of the [`BindingKind::PageTable`](super::BindingKind::PageTable) buffer. It only grows.
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// The part of [`Self::words`] that changed since the last call, if any did.
    pub fn take_changes(&mut self) -> Option<Range<usize>> {
        self.changed.take()
    }

    fn add_leaves(&mut self, pages: &Range<u64>) -> Result<(), MapError> {
        let missing = leaves(pages).filter(|&leaf| self.words[leaf as usize] == EMPTY_LEAF).count();
        if self.words.len() as u64 + missing as u64 * LEAF_WORDS as u64 > 1 << 30 {
            return Err(MapError::Full);
        }
        for leaf in leaves(pages).map(|leaf| leaf as usize) {
            if self.words[leaf] == EMPTY_LEAF {
                let start = self.words.len();
                self.words[leaf] = (start / ENTRY_WORDS) as u32;
                self.words.resize(start + LEAF_WORDS, 0);
                self.touch(leaf..self.words.len());
            }
        }
        Ok(())
    }

    /// Writes the entries of `pages`, last first, and then of the page before, as each depends on its successor.
    fn fill(&mut self, pages: Range<u64>, page_at: impl Fn(u64) -> Page) {
        for number in pages.clone().rev() {
            self.set_page(number, page_at(number));
        }
        if let Some(before) = pages.start.checked_sub(1).filter(|&before| self.page(before).readable) {
            self.set_page(before, self.page(before));
        }
    }

    fn entry_start(&self, number: u64) -> usize {
        let leaf = self.words[(number >> LEAF_BITS) as usize] as usize;
        (leaf + (number % (1 << LEAF_BITS)) as usize) * ENTRY_WORDS
    }

    fn page(&self, number: u64) -> Page {
        if number >= PAGES {
            return Page::default();
        }
        let entry = &self.words[self.entry_start(number)..];
        let device_address = u64::from(entry[0]) | u64::from(entry[1]) << 32;
        Page { device_address, readable: entry[2] != 0, writable: entry[3] != 0 }
    }

    fn set_page(&mut self, number: u64, page: Page) {
        let next = self.page(number + 1);
        let joined = next.device_address == page.device_address + PAGE_BYTES;
        let limit = |this: bool, next: bool| u32::from(this) << (PAGE_BITS + u32::from(joined && next));
        let start = self.entry_start(number);
        self.words[start..start + ENTRY_WORDS].copy_from_slice(&[
            page.device_address as u32,
            (page.device_address >> 32) as u32,
            limit(page.readable, next.readable),
            limit(page.writable, next.writable),
        ]);
        self.touch(start..start + ENTRY_WORDS);
    }

    fn touch(&mut self, words: Range<usize>) {
        let old = self.changed.take().unwrap_or(words.clone());
        self.changed = Some(old.start.min(words.start)..old.end.max(words.end));
    }
}

fn pages(address: u64, bytes: u64) -> Result<Range<u64>, MapError> {
    if !(address | bytes).is_multiple_of(PAGE_BYTES) {
        return Err(MapError::Misaligned);
    }
    let first = (address & ADDRESS_MASK) / PAGE_BYTES;
    let end = first + bytes / PAGE_BYTES;
    if end > PAGES { Err(MapError::OutOfRange) } else { Ok(first..end) }
}

fn leaves(pages: &Range<u64>) -> Range<u64> {
    if pages.is_empty() { 0..0 } else { pages.start >> LEAF_BITS..pages.end.div_ceil(1 << LEAF_BITS) }
}

/// An access that the page table did not allow. It read zeros, or wrote nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct PageFault {
    /// The guest address of the page in which the access started. If that is mapped, the access crossed its end.
    pub page_address: u64,
    /// Whether it was a store or an atomic.
    pub write: bool,
}

impl PageFault {
    /// The faults in the words of a fault record. Pages that share a slot are reported one at a time.
    pub fn in_record(record: &[u32]) -> impl Iterator<Item = Self> + '_ {
        (0..1u64 << FAULT_SLOT_BITS).zip(record).filter(|&(_, word)| word & FAULT_PRESENT != 0).map(|(slot, word)| {
            Self {
                page_address: (u64::from(word >> FAULT_PAGE_SHIFT) << FAULT_SLOT_BITS | slot) << PAGE_BITS
                    & ADDRESS_MASK,
                write: word & FAULT_WRITE != 0,
            }
        })
    }
}
