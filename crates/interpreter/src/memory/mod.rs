//! Memory instructions. Each encoding works out its addresses; moving the data is shared.

mod atomic;
mod buffer;
mod flat;
mod scalar;
mod share;
mod spaces;

pub(crate) use atomic::Atomic;
pub(crate) use spaces::{APERTURE_BYTES, PRIVATE_BASE, SHARED_BASE, Scratch, Share};

use rdna_recomp_decoder::{Access, Half, MemoryAction};

use crate::bits::{field, signed};
use crate::guest::Bytes;
use crate::journal::Event;
use crate::machine::Machine;
use crate::wave::Wave;

#[derive(Debug, Clone, Copy)]
enum Space {
    Global,
    Scratch,
    Lds,
    Gds,
}

/// Where a byte lies, or `None` if it is out of range.
type Location = Option<(Space, u64)>;

/// Where a lane's loaded or returned data goes.
#[derive(Debug, Clone, Copy)]
enum Destination {
    Nowhere,
    Vgpr(u8),
    /// The address of lane 0's dword.
    Lds(u32),
}

impl Machine<'_> {
    /// The memory for an access at `address`.
    fn space(&mut self, space: Space, address: u64) -> &mut dyn Bytes {
        if matches!(space, Space::Lds) && address >= self.lds.size() {
            self.memory.journal.note(Event::OutsideLds { address, size: self.lds.size() });
        }
        match space {
            Space::Global => self.memory,
            Space::Scratch => &mut self.wave.scratch,
            Space::Lds => self.lds,
            Space::Gds => self.gds,
        }
    }

    /// Scratch has no region: it is what lies at an unmapped address that is used as scratch.
    fn global_or_scratch(&self, address: u64) -> Space {
        if self.memory.bytes(address).is_empty() { Space::Scratch } else { Space::Global }
    }

    /// `locate` maps an offset in the access and a size to a place; it is asked for each dword.
    fn load(&mut self, bytes: u32, locate: &dyn Fn(u32, u32) -> Location) -> u128 {
        let run = |(space, address, offset, size)| self.space(space, address).load(address, size) << (8 * offset);
        runs(bytes, locate).map(run).sum()
    }

    fn store(&mut self, bytes: u32, value: u128, locate: &dyn Fn(u32, u32) -> Location) {
        for (space, address, offset, size) in runs(bytes, locate) {
            self.space(space, address).store(address, size, value >> (8 * offset));
        }
    }

    /// An atomic is in range as a whole or not at all. Returns the old value.
    fn atomic(&mut self, atomic: Atomic, locate: &dyn Fn(u32, u32) -> Location) -> u128 {
        if dwords(atomic.bytes).any(|(offset, size)| locate(offset, size).is_none()) {
            return 0;
        }
        let old = self.load(atomic.bytes, locate);
        self.store(atomic.bytes, atomic.apply(old as u64, self.wave.mode).into(), locate);
        old
    }

    /// One lane's part in an unformatted MUBUF, FLAT, GLOBAL or SCRATCH instruction.
    fn transfer(
        &mut self,
        access: Access,
        lane: u32,
        data: u8,
        to: Destination,
        locate: &dyn Fn(u32, u32) -> Location,
    ) {
        let bytes = access.bytes.into();
        let value = match access.action {
            MemoryAction::Load => self.load(bytes, locate),
            MemoryAction::Store => return self.store(bytes, self.wave.stored_data(access, data, lane), locate),
            MemoryAction::Atomic(op) => {
                let operands = self.wave.vector(data, Atomic::operand_dwords(op, bytes), lane);
                self.atomic(Atomic::new(op, bytes, operands), locate)
            }
        };
        self.deliver(access, lane, to, value);
    }

    fn deliver(&mut self, access: Access, lane: u32, to: Destination, mut value: u128) {
        let bytes = u32::from(access.bytes);
        if access.signed {
            value = signed(value as u64, 8 * bytes) as u128;
        }
        match to {
            Destination::Nowhere => {}
            Destination::Lds(base) => self.lds.store((base + 4 * lane).into(), 4, value),
            Destination::Vgpr(first) => {
                self.wave.set_vector(first, bytes / 4, lane, value);
                let (last, rest) =
                    (u32::from(first) + bytes / 4, value.checked_shr(bytes / 4 * 32).unwrap_or(0) as u32);
                match access.d16 {
                    _ if bytes % 4 == 0 => {}
                    None => self.wave.set_vgpr(last, lane, rest),
                    Some(Half::Low) => self.wave.set_vgpr_field(last, lane, (0, 16), rest),
                    Some(Half::High) => self.wave.set_vgpr_field(last, lane, (16, 16), rest),
                }
            }
        }
    }
}

impl Wave {
    fn stored_data(&self, access: Access, first: u8, lane: u32) -> u128 {
        let value = self.vector(first, u32::from(access.bytes).div_ceil(4), lane);
        if access.d16 == Some(Half::High) { value >> 16 } else { value }
    }

    /// The destination of a vector memory instruction. A load to LDS adds its offset there too.
    fn destination(&self, access: Access, vgpr: u8, glc: bool, lds_offset: Option<u32>) -> Destination {
        match (access.action, lds_offset) {
            (MemoryAction::Load, Some(offset)) => {
                Destination::Lds(field(field(self.m0(), 0, 16).wrapping_add(offset), 0, 17) & !3)
            }
            (MemoryAction::Load, None) => Destination::Vgpr(vgpr),
            (MemoryAction::Atomic(_), _) if glc => Destination::Vgpr(vgpr),
            _ => Destination::Nowhere,
        }
    }
}

/// The offset and size of each dword, or smaller piece, of an access.
fn dwords(bytes: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..bytes).step_by(4).map(move |offset| (offset, (bytes - offset).min(4)))
}

/// The parts of an access that are in range: the place, offset and size of each. Scratch interleaves its lanes'
/// dwords, so a misaligned dword lies in two places there.
fn runs(bytes: u32, locate: &dyn Fn(u32, u32) -> Location) -> impl Iterator<Item = (Space, u64, u32, u32)> {
    let split = move |(offset, size): (u32, u32)| {
        let (space, address) = locate(offset, size)?;
        let first = if matches!(space, Space::Scratch) { size.min(4 - address as u32 % 4) } else { size };
        let rest = (first < size).then(|| locate(offset + first, size - first)).flatten();
        let rest = rest.map(|(space, address)| (space, address, offset + first, size - first));
        Some(std::iter::once((space, address, offset, first)).chain(rest))
    };
    dwords(bytes).filter_map(split).flatten()
}

/// Interleaves `group` consecutive records of `stride` bytes, `element` bytes at a time.
fn swizzle(index: u64, offset: u64, stride: u64, (group, element): (u64, u64)) -> u64 {
    (index / group * stride + offset / element * element) * group + index % group * element + offset % element
}
