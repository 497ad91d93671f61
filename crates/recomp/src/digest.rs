//! A 128-bit hash of anything that derives `Hash`, so that a new field can never be left out of a cache key.

use std::hash::{Hash, Hasher};

use twox_hash::XxHash3_128;

struct Bytes(Vec<u8>);

impl Hasher for Bytes {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        XxHash3_128::oneshot(&self.0) as u64
    }
}

pub(crate) fn digest(value: impl Hash) -> u128 {
    let mut bytes = Bytes(Vec::with_capacity(1024));
    value.hash(&mut bytes);
    XxHash3_128::oneshot(&bytes.0)
}
