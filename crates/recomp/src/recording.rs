//! Guest memory that remembers what was read from it.

use std::cell::RefCell;

use rdna_recomp_abi::GuestMemory;

/// One call of [`GuestMemory::read`].
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Read {
    pub address: u64,
    pub length: usize,
    /// What it gave, unless it was refused.
    pub bytes: Option<Vec<u8>>,
}

pub(crate) struct Recording<'a> {
    memory: &'a dyn GuestMemory,
    reads: RefCell<Vec<Read>>,
}

impl<'a> Recording<'a> {
    pub fn new(memory: &'a dyn GuestMemory) -> Recording<'a> {
        Recording { memory, reads: RefCell::default() }
    }

    pub fn into_reads(self) -> Vec<Read> {
        self.reads.into_inner()
    }

    /// The reads that were not refused, as (address, bytes).
    pub fn into_ranges(self) -> impl Iterator<Item = (u64, u64)> + use<> {
        let given = self.into_reads().into_iter().filter(|read| read.bytes.is_some());
        given.map(|read| (read.address, read.length as u64))
    }
}

impl GuestMemory for Recording<'_> {
    fn read(&self, address: u64, bytes: &mut [u8]) -> bool {
        // It counts as a read even if the callback panics.
        let mut reads = self.reads.borrow_mut();
        let index = reads.len();
        reads.push(Read { address, length: bytes.len(), bytes: None });
        let given = self.memory.read(address, bytes);
        reads[index].bytes = given.then(|| bytes.to_vec());
        given
    }
}
