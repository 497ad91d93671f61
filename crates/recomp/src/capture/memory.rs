//! Reads the guest memory that a capture needs into regions that do not overlap.

use std::ops::Range;

use rdna_recomp_abi::{ADDRESS_MASK, GuestMemory};

use super::folder::{MAX_BYTES, MAX_REGIONS, Region};
use crate::Input;

/// A binding starts at most this far before its buffer, because of the host's alignment.
const MOST_LEAD: u64 = 256;
const CHUNK_BYTES: u64 = 1 << 16;
const TOO_LARGE: &str = "passes the capture's limit on size";

#[derive(Default)]
pub(super) struct Gathered {
    pub regions: Vec<Region>,
    /// What had to be left out, in words.
    pub gaps: Vec<String>,
    /// The code, and the regions that must stay whole. Other regions go round these.
    reserved: Vec<Range<u64>>,
    spent: u64,
}

impl Gathered {
    pub fn around_code<'a>(shaders: impl Iterator<Item = &'a Input>) -> Self {
        let mut gathered = Self::default();
        for input in shaders {
            let back = input.back.as_ref().map(|back| (input.back_code_address, back));
            for (address, code) in [(input.code_address, &input.code)].into_iter().chain(back) {
                let start = address & ADDRESS_MASK;
                gathered.reserved.push(start..start + code.len() as u64);
                gathered.spend(code.len() as u64);
            }
        }
        gathered
    }

    /// Counts bytes towards the capture's limit.
    pub fn spend(&mut self, bytes: u64) {
        self.spent += bytes;
    }

    /// Makes room for a region that must stay whole, or says why there is none.
    pub fn reserve(&mut self, range: Range<u64>) -> Result<(), &'static str> {
        if !self.has_room(range.end - range.start) || range.end > ADDRESS_MASK + 1 {
            return Err(TOO_LARGE);
        }
        if self.reserved.iter().any(|other| other.start < range.end && range.start < other.end) {
            return Err("overlaps code or an image");
        }
        self.spend(range.end - range.start);
        self.reserved.push(range);
        Ok(())
    }

    fn has_room(&self, bytes: u64) -> bool {
        self.spent.saturating_add(bytes) <= MAX_BYTES && self.regions.len() < MAX_REGIONS
    }

    /// Adds each range, as (address, bytes), up to its first byte that cannot be read.
    pub fn add_ranges(&mut self, ranges: impl Iterator<Item = (u64, u64)>, memory: &dyn GuestMemory) {
        let clipped = |(address, bytes): (u64, u64)| {
            let start = address & ADDRESS_MASK;
            start..start.saturating_add(bytes).min(ADDRESS_MASK + 1)
        };
        let mut ranges: Vec<_> = ranges.map(clipped).collect();
        ranges.sort_by_key(|range| range.start);
        let (first, mut done) = (self.regions.len(), 0);
        for range in ranges {
            let mut leads = (range.start..range.end.min(range.start + MOST_LEAD)).step_by(4);
            let start = leads.find(|&address| memory.read(address, &mut [0])).unwrap_or(range.end);
            let (mut at, mut chunk) = (start.max(done), CHUNK_BYTES);
            while at < range.end && chunk != 0 {
                if let Some(inside) = self.reserved.iter().find(|reserved| reserved.contains(&at)) {
                    at = inside.end;
                    continue;
                }
                let ends = self.reserved.iter().map(|reserved| reserved.start).filter(|&start| start > at);
                let mut bytes = vec![0; (ends.fold(range.end.min(at + chunk), u64::min) - at) as usize];
                if !self.has_room(bytes.len() as u64) {
                    return self.gaps.push(format!("the memory from {at:#x} on {TOO_LARGE}"));
                }
                if !memory.read(at, &mut bytes) {
                    chunk = bytes.len() as u64 / 2;
                    continue;
                }
                self.spend(bytes.len() as u64);
                done = at + bytes.len() as u64;
                match self.regions[first..].last_mut().filter(|last| last.end() == at) {
                    Some(last) => last.bytes.append(&mut bytes),
                    None => self.regions.push(Region::new(format!("at_{at:x}"), at, bytes)),
                }
                at = done;
            }
        }
    }
}
