//! The alternative to the page table, for emulators that keep guest memory in one piece.

/// Guest addresses that lie in order in device memory, all of them readable and writable. An access outside them is a
/// page fault.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Window {
    /// The guest address of the first byte: a multiple of 16.
    pub address: u64,
    /// The size.
    pub bytes: u64,
    /// What `vkGetBufferDeviceAddress` gives for the first byte: a multiple of 16.
    pub device_address: u64,
}

impl Window {
    /// The contents of the [`BindingKind::Window`](super::BindingKind::Window) buffer.
    pub fn words(self) -> [u32; 8] {
        let fields = [self.address, self.bytes, self.device_address, 0];
        std::array::from_fn(|at| (fields[at / 2] >> (at % 2 * 32)) as u32)
    }
}
