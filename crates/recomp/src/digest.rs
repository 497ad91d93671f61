//! A 128-bit hash of anything that derives `Hash`, so that a new field can never be left out of a cache key.

use std::hash::{Hash, Hasher};

use twox_hash::XxHash3_128;

const BLOCK_BYTES: usize = 1024;

/// Gathers bytes on the stack, since a state key is taken at draws. A full block is replaced by its hash.
struct Block {
    bytes: [u8; BLOCK_BYTES],
    length: usize,
}

impl Block {
    fn hash(&self) -> u128 {
        XxHash3_128::oneshot(&self.bytes[..self.length])
    }
}

impl Hasher for Block {
    fn write(&mut self, bytes: &[u8]) {
        for piece in bytes.chunks(BLOCK_BYTES / 2) {
            if self.length + piece.len() > BLOCK_BYTES {
                let hash = self.hash().to_le_bytes();
                self.bytes[..hash.len()].copy_from_slice(&hash);
                self.length = hash.len();
            }
            self.bytes[self.length..][..piece.len()].copy_from_slice(piece);
            self.length += piece.len();
        }
    }

    fn finish(&self) -> u64 {
        self.hash() as u64
    }
}

pub(crate) fn digest(value: impl Hash) -> u128 {
    let mut block = Block { bytes: [0; BLOCK_BYTES], length: 0 };
    value.hash(&mut block);
    block.hash()
}
