//! Guest memory: regions of bytes at addresses, and the layout of the images among them.

use std::rc::Rc;

use rdna_recomp_abi::ADDRESS_MASK;

use crate::journal::{Event, Journal};

/// Where one mip level of a linear image lies within its region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    pub offset: u64,
    pub row_pitch: u64,
    pub slice_pitch: u64,
}

#[derive(Clone, Debug)]
struct Region {
    address: u64,
    bytes: Vec<u8>,
    levels: Vec<Level>,
}

/// Everything that a dispatch can reach, its code included. Other addresses read zero and take no writes.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    /// In order of address.
    regions: Vec<Region>,
    pub(crate) journal: Rc<Journal>,
}

impl Memory {
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes runs on this memory write to `journal`.
    pub fn keep_journal(&mut self, journal: Rc<Journal>) {
        self.journal = journal;
    }

    /// Puts `bytes` at `address`. Regions must not overlap.
    pub fn map(&mut self, address: u64, bytes: Vec<u8>) {
        self.map_image(address, bytes, Vec::new());
    }

    /// Like [`Self::map`], for the image whose descriptor has this base address.
    pub fn map_image(&mut self, address: u64, bytes: Vec<u8>, levels: Vec<Level>) {
        let address = address & ADDRESS_MASK;
        let index = self.regions.partition_point(|region| region.address <= address);
        self.regions.insert(index, Region { address, bytes, levels });
    }

    /// The bytes from `address` to the end of the region that holds it.
    pub fn bytes(&self, address: u64) -> &[u8] {
        self.find(address).map_or(&[], |(index, offset)| &self.regions[index].bytes[offset..])
    }

    /// The region that holds `address`, and the offset in it.
    pub(crate) fn code(&self, address: u64) -> Option<(&[u8], u32)> {
        let (index, offset) = self.find(address & !3)?;
        Some((&self.regions[index].bytes, offset.try_into().ok()?))
    }

    pub(crate) fn levels(&self, address: u64) -> &[Level] {
        match self.find(address) {
            Some((index, 0)) => &self.regions[index].levels,
            _ => &[],
        }
    }

    /// Notes the first byte of an access at which there is no memory.
    fn check(&self, address: u64, size: u32) {
        let mut addresses = (self.bytes(address).len() as u64..size.into()).map(|index| address.wrapping_add(index));
        if let Some(address) = addresses.find(|&address| self.find(address).is_none()).map(|at| at & ADDRESS_MASK) {
            self.journal.unreadable.set(self.journal.unreadable.get().or(Some(address)));
            self.journal.note(Event::Unreadable { address });
        }
    }

    fn find(&self, address: u64) -> Option<(usize, usize)> {
        let address = address & ADDRESS_MASK;
        let index = self.regions.partition_point(|region| region.address <= address).checked_sub(1)?;
        let offset = usize::try_from(address - self.regions[index].address).ok()?;
        (offset < self.regions[index].bytes.len()).then_some((index, offset))
    }
}

/// Something addressed by the byte. Values are little-endian and up to 16 bytes long.
pub(crate) trait Bytes {
    fn byte(&self, address: u64) -> u8;

    fn byte_mut(&mut self, address: u64) -> Option<&mut u8>;

    /// Called after each access.
    fn accessed(&self, _address: u64, _size: u32, _value: u128, _is_store: bool) {}

    fn load(&self, address: u64, size: u32) -> u128 {
        let byte = |index: u32| u128::from(self.byte(address.wrapping_add(index.into())));
        let value = (0..size).rev().fold(0, |value, index| value << 8 | byte(index));
        self.accessed(address, size, value, false);
        value
    }

    fn store(&mut self, address: u64, size: u32, value: u128) {
        for (index, new) in (0..size).zip(value.to_le_bytes()) {
            if let Some(byte) = self.byte_mut(address.wrapping_add(index.into())) {
                *byte = new;
            }
        }
        self.accessed(address, size, value, true);
    }
}

impl Bytes for Memory {
    fn accessed(&self, address: u64, bytes: u32, value: u128, is_store: bool) {
        self.check(address, bytes);
        let (address, value) = (address & ADDRESS_MASK, value & u128::MAX >> (128 - 8 * bytes.max(1)));
        self.journal.note(if is_store {
            Event::Store { address, bytes, value }
        } else {
            Event::Load { address, bytes, value }
        });
    }

    fn byte(&self, address: u64) -> u8 {
        self.bytes(address).first().copied().unwrap_or(0)
    }

    fn byte_mut(&mut self, address: u64) -> Option<&mut u8> {
        self.find(address).map(|(index, offset)| &mut self.regions[index].bytes[offset])
    }
}
