//! Little-endian reads that cannot pass the end of their bytes.

/// The `N` bytes at `offset`, if they are all there.
pub(crate) fn array<const N: usize>(bytes: &[u8], offset: usize) -> Option<[u8; N]> {
    bytes.get(offset..)?.first_chunk().copied()
}

pub(crate) fn dword(bytes: &[u8], offset: usize) -> Option<u32> {
    array(bytes, offset).map(u32::from_le_bytes)
}

pub(crate) fn dwords(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes)
}

/// Pairs of dwords, as register lists hold them.
pub(crate) fn pairs(bytes: &[u8]) -> impl Iterator<Item = (u32, u32)> {
    dwords(bytes).step_by(2).zip(dwords(bytes).skip(1).step_by(2))
}

/// The bytes that are still to be read.
pub(crate) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn bytes(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        array(self.bytes(N)?, 0)
    }

    /// A 32-bit count, and so many items of `size` bytes.
    pub fn counted(&mut self, size: usize) -> Option<&'a [u8]> {
        let count = u32::from_le_bytes(self.array()?);
        self.bytes(size.checked_mul(count as usize)?)
    }
}
