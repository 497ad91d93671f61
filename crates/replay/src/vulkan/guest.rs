//! Guest memory as one device buffer, so that bindings and pointers to the same address see the same bytes.

use std::ops::Range;

use crate::capture::ADDRESS_MASK;
use ash::vk;
use rdna_recomp::resources::page_table::PAGE_BYTES;
use rdna_recomp::resources::{PageTable, Window};

use super::{Buffer, Job};
use crate::capture::{Capture, Region};
use crate::error::ensure;
use crate::{Error, Result};

const LARGEST_WINDOW: u64 = 1 << 30;

/// The pages that a capture's regions and code touch. The rest of such a page is zeros.
pub struct GuestBuffer<'job> {
    pub buffer: Buffer<'job>,
    /// In order of address, with unmapped pages between them.
    spans: Vec<Span>,
}

/// Guest pages that follow each other, and so do in the buffer.
struct Span {
    addresses: Range<u64>,
    offset: u64,
}

impl<'job> GuestBuffer<'job> {
    /// With `in_one_piece`, the gaps between them are mapped too.
    pub fn upload(job: &'job Job, capture: &Capture, more: Option<&Region>, in_one_piece: bool) -> Result<Self> {
        let more = more.map(|region| (region.address, &region.bytes[..]));
        let mapped: Vec<_> = capture.mapped().chain(more).filter(|(_, bytes)| !bytes.is_empty()).collect();
        let mut spans = spans(&mapped);
        if let Some(end) = spans.last().map(|last| last.addresses.end).filter(|_| in_one_piece) {
            spans.truncate(1);
            spans[0].addresses.end = end;
            let bytes = end - spans[0].addresses.start;
            ensure!(
                bytes <= LARGEST_WINDOW,
                "the capture's memory spans {bytes} bytes, and a window here holds {LARGEST_WINDOW}"
            );
        }
        let size = spans.iter().map(|span| span.addresses.end - span.addresses.start).sum();
        let guest = Self { buffer: job.buffer(size)?, spans };
        // In reverse, so that where a region covers code the device sees what the CPU reads.
        for (address, bytes) in mapped.into_iter().rev() {
            guest.buffer.write(guest.locate(address).map_or(0, |range| range.start), bytes);
        }
        Ok(guest)
    }

    /// The part of the buffer from `address` up to the next unmapped page.
    pub fn locate(&self, address: u64) -> Option<Range<u64>> {
        let address = address & ADDRESS_MASK;
        let Span { addresses, offset } =
            self.spans.get(self.spans.partition_point(|span| span.addresses.end <= address))?;
        Some(offset + address.checked_sub(addresses.start)?..offset + (addresses.end - addresses.start))
    }

    /// As much of a guest range as is mapped from its start on, or `None` if that is nothing.
    pub fn descriptor(&self, address: u64, bytes: u64) -> Option<vk::DescriptorBufferInfo> {
        let mapped = self.locate(address).filter(|_| bytes != 0)?;
        let range = bytes.min(mapped.end - mapped.start);
        Some(vk::DescriptorBufferInfo { buffer: self.buffer.raw, offset: mapped.start, range })
    }

    /// The window of a buffer that is in one piece.
    pub fn window(&self, job: &Job) -> Window {
        let address = self.spans.first().map_or(0, |span| span.addresses.start);
        Window { address, bytes: self.buffer.size, device_address: job.address_of(self.buffer) }
    }

    /// A table that maps every page to its place in the buffer.
    pub fn page_table(&self, job: &Job) -> Result<PageTable> {
        let base = job.address_of(self.buffer);
        let mut table = PageTable::new();
        for Span { addresses, offset } in &self.spans {
            table.map(addresses.start, addresses.end - addresses.start, base + offset, true).map_err(Error::invalid)?;
        }
        Ok(table)
    }

    /// What `region` holds now.
    pub fn read_back(&self, region: &Region) -> Region {
        let read = |mapped: Range<u64>| self.buffer.read(mapped.start..mapped.start + region.bytes.len() as u64);
        Region::new(&region.name, region.address, self.locate(region.address).map(read).unwrap_or_default())
    }
}

fn spans(mapped: &[(u64, &[u8])]) -> Vec<Span> {
    let pages = |&(address, bytes): &(u64, &[u8])| {
        address / PAGE_BYTES * PAGE_BYTES..(address + bytes.len() as u64).next_multiple_of(PAGE_BYTES)
    };
    let mut ranges: Vec<_> = mapped.iter().map(pages).collect();
    ranges.sort_by_key(|range| range.start);
    let mut spans: Vec<Span> = Vec::new();
    for addresses in ranges {
        match spans.last_mut() {
            Some(last) if addresses.start <= last.addresses.end => {
                last.addresses.end = last.addresses.end.max(addresses.end)
            }
            last => {
                let offset = last.map_or(0, |last| last.offset + (last.addresses.end - last.addresses.start));
                spans.push(Span { addresses, offset });
            }
        }
    }
    spans
}
