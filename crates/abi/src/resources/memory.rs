//! The library's view of guest memory.

/// The bits of a guest address that count.
pub const ADDRESS_MASK: u64 = (1 << 48) - 1;

/// Guest memory, as far as the CPU can read it.
///
/// A closure `Fn(u64, &mut [u8]) -> bool` is one too.
pub trait GuestMemory {
    /// Fills `bytes` from `address`, which is below 2^48. Returns false if any of them cannot be read.
    fn read(&self, address: u64, bytes: &mut [u8]) -> bool;
}

impl<F: Fn(u64, &mut [u8]) -> bool> GuestMemory for F {
    fn read(&self, address: u64, bytes: &mut [u8]) -> bool {
        self(address, bytes)
    }
}

/// Guest memory that refuses every read.
#[derive(Debug, Clone, Copy, Default)]
pub struct NoMemory;

impl GuestMemory for NoMemory {
    fn read(&self, _: u64, _: &mut [u8]) -> bool {
        false
    }
}
