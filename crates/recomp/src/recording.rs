//! Guest memory that remembers what was read from it.

use std::cell::RefCell;

use rdna_recomp_abi::{ADDRESS_MASK, GuestMemory};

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

/// What the reads gave, as (address, bytes) ranges that neither overlap nor touch.
pub(crate) fn ranges(reads: &[Read]) -> Vec<(u64, Vec<u8>)> {
    let mut given: Vec<_> =
        reads.iter().filter_map(|read| Some((read.address & ADDRESS_MASK, read.bytes.as_ref()?))).collect();
    given.sort();
    let mut ranges: Vec<(u64, Vec<u8>)> = Vec::new();
    for (address, bytes) in given {
        match ranges.last_mut() {
            Some((start, held)) if address <= *start + held.len() as u64 => {
                let overlap = (*start + held.len() as u64 - address) as usize;
                held.extend(bytes.get(overlap..).unwrap_or_default());
            }
            _ => ranges.push((address, bytes.clone())),
        }
    }
    ranges
}
