//! The memories that are not guest memory: the data shares and scratch.

use std::cell::Cell;

use crate::guest::Bytes;

/// Where flat addresses reach LDS and scratch. The driver chooses these, so a shader asks for them.
pub(crate) const SHARED_BASE: u64 = 0x1000 << 48;
pub(crate) const PRIVATE_BASE: u64 = 0x2000 << 48;
pub(crate) const APERTURE_BYTES: u64 = 1 << 32;

/// LDS or GDS. Past its end, reads give zero and writes are dropped.
pub(crate) struct Share {
    bytes: Vec<Option<u8>>,
    /// Set by a read of a byte that nothing has written.
    pub read_undefined: Cell<bool>,
}

impl Share {
    pub fn zeroed(size: usize) -> Self {
        Self { bytes: vec![Some(0); size], read_undefined: Cell::new(false) }
    }

    pub fn size(&self) -> u64 {
        self.bytes.len() as u64
    }

    pub fn undefined(size: usize) -> Self {
        Self { bytes: vec![None; size], read_undefined: Cell::new(false) }
    }
}

impl Bytes for Share {
    fn byte(&self, address: u64) -> u8 {
        let byte = usize::try_from(address).ok().and_then(|index| self.bytes.get(index));
        if byte == Some(&None) {
            self.read_undefined.set(true);
        }
        byte.copied().flatten().unwrap_or(0)
    }

    fn byte_mut(&mut self, address: u64) -> Option<&mut u8> {
        Some(self.bytes.get_mut(usize::try_from(address).ok()?)?.insert(0))
    }
}

/// One wave's scratch. Addresses wrap around it, so the ring's base, which only the shader knows, does not matter.
pub(crate) struct Scratch {
    bytes: Vec<u8>,
}

impl Scratch {
    pub fn new(size: u32) -> Self {
        Self { bytes: vec![0; size as usize] }
    }

    pub fn size(&self) -> u64 {
        self.bytes.len() as u64
    }

    fn index(&self, address: u64) -> Option<usize> {
        (address & rdna_recomp_abi::ADDRESS_MASK).checked_rem(self.size()).map(|index| index as usize)
    }
}

impl Bytes for Scratch {
    fn byte(&self, address: u64) -> u8 {
        self.index(address).map_or(0, |index| self.bytes[index])
    }

    fn byte_mut(&mut self, address: u64) -> Option<&mut u8> {
        self.index(address).map(|index| &mut self.bytes[index])
    }
}
