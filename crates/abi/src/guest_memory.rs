//! The callback through which the recompiler sees guest memory.

/// Guest memory, as the emulator maps it. A closure `Fn(u64, &mut [u8]) -> bool` is one.
pub trait GuestMemory {
    /// Fills `bytes` from `address` and returns true, or returns false if any of the range is
    /// not readable. Addresses come from the guest, so they may be anything.
    fn read(&self, address: u64, bytes: &mut [u8]) -> bool;

    /// Asked after a read has failed: whether the GPU owns those bytes, because earlier work writes them. The
    /// descriptors that they lead to are then looked up on the GPU. See `Resolved::gpu_loads`.
    fn is_on_gpu(&self, _address: u64, _bytes: u64) -> bool {
        false
    }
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
    fn read(&self, _address: u64, _bytes: &mut [u8]) -> bool {
        false
    }
}

/// The bits of a guest address that count.
pub const ADDRESS_MASK: u64 = (1 << 48) - 1;
