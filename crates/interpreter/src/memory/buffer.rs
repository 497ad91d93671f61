//! The buffer descriptor (V#), and MUBUF and MTBUF instructions.

use std::array::from_fn;

use rdna_recomp_decoder::{Access, Buffer, Format as OperandFormat, Generation, Inst, MemoryAction};

use super::{Destination, Location, Space, dwords, swizzle};
use crate::bits::{bit, field};
use crate::format::{Format, Selectors};
use crate::journal::Event;
use crate::machine::Machine;

pub(super) struct Descriptor {
    pub base: u64,
    pub stride: u64,
    pub records: u64,
    selectors: Selectors,
    format: u32,
    /// How many records are interleaved, if any are, and how many bytes of each at a time.
    swizzle_group: Option<(u64, u64)>,
    add_lane: bool,
    range_mode: u32,
    bound: bool,
}

impl Descriptor {
    pub fn decode(words: [u32; 4]) -> Self {
        let format = field(words[3], 12, 7);
        Self {
            base: u64::from(words[0]) | u64::from(field(words[1], 0, 16)) << 32,
            stride: field(words[1], 16, 14).into(),
            records: words[2].into(),
            selectors: Selectors::from_word(words[3]),
            format,
            swizzle_group: bit(words[1], 31).then(|| (8 << field(words[3], 21, 2), 4)),
            add_lane: bit(words[3], 23),
            range_mode: field(words[3], 28, 2),
            bound: format != 0 && field(words[3], 30, 2) == 0,
        }
    }

    /// The descriptor as a vector instruction of `generation` sees it.
    fn of_vector(generation: Generation, words: [u32; 4], fields: &Buffer) -> Self {
        let (gfx10, group) = (Self::decode(words), 8 << field(words[3], 21, 2));
        let format = |code: u32| generation.buffer_format(code as u8).map_or(0, u32::from);
        let is_buffer = field(words[3], 30, 2) == 0;
        match generation {
            Generation::Gfx7 => {
                let (data, number) = (field(words[3], 15, 4), field(words[3], 12, 3));
                Self {
                    format: if number == 6 {
                        rdna_recomp_state::buffers::Format::SNORM_OGL_BASE + data
                    } else {
                        format(number << 4 | data)
                    },
                    swizzle_group: bit(words[1], 31).then(|| (group, (2 << field(words[3], 19, 2)).max(4))),
                    range_mode: if gfx10.stride == 0 { 3 } else { u32::from(!(fields.idxen || gfx10.add_lane)) },
                    bound: is_buffer && data != 0,
                    ..gfx10
                }
            }
            Generation::Gfx10 => gfx10,
            Generation::Gfx12 => Self {
                stride: gfx10.stride * [1, 4, 8, 32][field(words[3], 18, 2) as usize],
                format: format(field(words[3], 12, 6)),
                swizzle_group: [None, Some(4), Some(16), Some(16)][words[1] as usize >> 30].map(|size| (group, size)),
                bound: is_buffer && (field(words[3], 12, 6) != 0 || gfx10.add_lane),
                ..gfx10
            },
        }
    }

    /// Drivers describe the scratch ring as interleaved lanes, with no stride or no end.
    fn is_scratch(&self) -> bool {
        self.add_lane && self.swizzle_group.is_some() && (self.stride == 0 || self.records == u32::MAX.into())
    }

    /// The address of `size` bytes, if they are in range.
    fn address(&self, index: u64, offset: u64, scalar_offset: u64, size: u64) -> Option<u64> {
        let structured = index < self.records && offset + size <= self.stride;
        let in_range = match self.range_mode {
            0 => structured,
            1 => index < self.records,
            2 => self.records != 0,
            _ if self.swizzle_group.is_some() && self.stride != 0 => structured,
            _ => scalar_offset + offset + size <= self.records,
        };
        let within = match self.swizzle_group {
            Some(group) => swizzle(index, offset, self.stride, group),
            None => index * self.stride + offset,
        };
        (self.bound && in_range).then_some(self.base + scalar_offset + within)
    }
}

impl Machine<'_> {
    pub fn buffer(&mut self, inst: &Inst, fields: Buffer) {
        // The others only invalidate caches.
        let Some(access) = inst.info().access() else { return };
        let descriptor = Descriptor::of_vector(self.wave.generation, self.wave.sgprs(fields.resource), &fields);
        let own_format = fields.format.map(|code| self.wave.generation.buffer_format(code).map_or(0, u32::from));
        let scalar_offset = self.wave.read(inst, fields.soffset, OperandFormat::B32);
        let space =
            if self.wave.scratch.size() != 0 && descriptor.is_scratch() { Space::Scratch } else { Space::Global };
        let to = self.wave.destination(access, fields.vdata, fields.glc, fields.lds.then_some(fields.offset));
        let journal = self.memory.journal.clone();
        for lane in self.wave.active_lanes() {
            let address_vgpr = |used: bool, skip: bool| {
                if used { self.wave.vgpr(u32::from(fields.vaddr) + u32::from(skip), lane) } else { 0 }
            };
            let index = address_vgpr(fields.idxen, false).wrapping_add(if descriptor.add_lane { lane } else { 0 });
            let offset = address_vgpr(fields.offen, fields.idxen).wrapping_add(fields.offset);
            let pointer = fields.addr64.then(|| self.wave.vector(fields.vaddr, 2, lane) as u64);
            let locate = |part: u32, size: u32| {
                if let Some(pointer) = pointer {
                    let start = descriptor.base + scalar_offset + u64::from(fields.offset + part);
                    return Some((Space::Global, start.wrapping_add(pointer)));
                }
                let offset = u64::from(offset) + u64::from(part);
                let address = descriptor.address(index.into(), offset, scalar_offset, size.into());
                if address.is_none() {
                    journal.note(Event::OutsideBuffer { index, offset: offset + scalar_offset });
                }
                address.map(|address| (space, address))
            };
            if !access.formatted {
                self.transfer(access, lane, fields.vdata, to, &locate);
            } else if let Some(format) = Format::from_code(own_format.unwrap_or(descriptor.format)) {
                let selectors =
                    if fields.format.is_some() { Selectors::identity(format) } else { descriptor.selectors };
                self.formatted(access, (format, selectors), lane, fields.vdata, to, &locate);
            } else {
                self.deliver(access, lane, to, 0);
            }
            if fields.tfe && access.action == MemoryAction::Load {
                self.wave.set_vgpr(u32::from(fields.vdata) + u32::from(access.bytes).div_ceil(4), lane, 0);
            }
        }
    }

    /// A formatted access is in range as a whole or not at all.
    fn formatted(
        &mut self,
        access: Access,
        (format, selectors): (Format, Selectors),
        lane: u32,
        data: u8,
        to: Destination,
        locate: &dyn Fn(u32, u32) -> Location,
    ) {
        let in_range = dwords(format.bytes()).all(|(offset, size)| locate(offset, size).is_some());
        let d16 = access.d16.is_some();
        if access.action == MemoryAction::Load {
            let stored = match (in_range, self.wave.generation) {
                (false, _) => [0; 4],
                (true, Generation::Gfx7) => format.decode_with_unsigned_alpha(self.load(format.bytes(), locate)),
                (true, _) => format.decode(self.load(format.bytes(), locate)),
            };
            self.deliver(access, lane, to, format.pack(&selectors.load(stored, format.one()), d16));
        } else if in_range {
            let given = format.unpack(self.wave.stored_data(access, data, lane), d16);
            let texel = from_fn(|channel| if channel < access.components().into() { given[channel] } else { 0 });
            self.store(format.bytes(), format.encode(selectors.store(texel)), locate);
        }
    }
}
