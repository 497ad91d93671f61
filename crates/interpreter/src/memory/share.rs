//! DS instructions: LDS, GDS, and the permutes that use their hardware.

use rdna_recomp_decoder::{Access, AtomicOp, Ds, Fields, Format, Generation, Inst, MemoryAction, Opcode, sgpr};

use super::{Atomic, Destination, Location, Space};
use crate::bits::{bit, field, signed};
use crate::machine::{Machine, Outcome};
use crate::wave::{MAX_LANES, Wave};

/// Swizzles stay within each half of a wave64, as permutes do before GFX12.
const HALF: u32 = 32;

/// The part of a data share that an instruction may reach.
#[derive(Clone, Copy)]
struct Window {
    space: Space,
    base: u64,
    size: u64,
}

impl Window {
    fn at(self, address: u32) -> impl Fn(u32, u32) -> Location {
        move |part, size| {
            let offset = u64::from(address.wrapping_add(part));
            (offset + u64::from(size) <= self.size).then_some((self.space, self.base + offset))
        }
    }
}

impl Machine<'_> {
    pub fn data_share(&mut self, inst: &Inst, fields: Ds) -> Outcome {
        use Opcode::*;
        let window = if fields.gds {
            Window { space: Space::Gds, base: (self.wave.m0() >> 16).into(), size: field(self.wave.m0(), 0, 16).into() }
        } else {
            Window { space: Space::Lds, base: 0, size: u64::MAX }
        };
        if let Some(access) = inst.info().access() {
            let m0 = self.wave.peek_sgpr(sgpr::M0.into());
            let limit = m0.filter(|_| self.wave.generation == Generation::Gfx7 && !fields.gds);
            let window = limit.map_or(window, |m0| Window { size: field(m0, 0, 17).into(), ..window });
            self.wave.active_lanes().for_each(|lane| self.share_lane(inst, access, fields, window, lane));
            return Ok(());
        }
        let offset = u32::from(fields.offset);
        match inst.opcode {
            DsNop => {}
            DsSwizzleB32 | DsPermuteB32 | DsBpermuteB32 | DsBpermuteFiB32 => self.wave.permute(inst.opcode, fields),
            DsAppend | DsConsume => {
                let address = if fields.gds { offset } else { field(self.wave.m0(), 0, 16) + offset };
                let op = if inst.opcode == DsAppend { AtomicOp::Add } else { AtomicOp::Sub };
                self.count(fields, Atomic::new(op, 4, self.wave.exec().count_ones().into()), &window.at(address));
            }
            DsOrderedCount => self.ordered_count(fields, window),
            DsBvhStackPush4Pop1RtnB32 | DsBvhStackPush8Pop1RtnB32 | DsBvhStackPush8Pop2RtnB64 => {
                return Err("it traces rays");
            }
            _ => return Err("workgroups run one after another, so they cannot wait for each other"),
        }
        Ok(())
    }

    /// Waves get here in the order of their launch. M0 has the wave's number in place of a size.
    fn ordered_count(&mut self, fields: Ds, window: Window) {
        let (offset, window) = (u32::from(fields.offset), Window { base: window.base & !3, size: u64::MAX, ..window });
        let (op, extra_dwords) = (if bit(offset, 12) { AtomicOp::Swap } else { AtomicOp::Add }, field(offset, 14, 2));
        let atomic = |wave: &Wave, lane: u32| Atomic::new(op, 4, wave.vector(fields.addr, 1, lane));
        if extra_dwords != 0 {
            for lane in self.wave.active_lanes().filter(|&lane| lane <= extra_dwords) {
                let old = self.atomic(atomic(self.wave, lane), &window.at((offset & 0xfc) + 4 * lane));
                self.wave.set_vector(fields.vdst, 1, lane, old);
            }
        } else if let Some(lane) = self.wave.active_lanes().next() {
            self.count(fields, atomic(self.wave, lane), &window.at(offset & 0xfc));
        }
        let (releases, is_done) = (bit(offset, 8), bit(offset, 9));
        self.wave.released |= if is_done { u64::MAX } else { u64::from(releases) << field(offset, 2, 6) };
    }

    /// One atomic for the wave, whose result every active lane gets.
    fn count(&mut self, fields: Ds, atomic: Atomic, locate: &dyn Fn(u32, u32) -> Location) {
        let old = self.atomic(atomic, locate);
        self.wave.active_lanes().for_each(|lane| self.wave.set_vector(fields.vdst, 1, lane, old));
    }

    fn share_lane(&mut self, inst: &Inst, access: Access, fields: Ds, window: Window, lane: u32) {
        let info = inst.info();
        let bytes = u32::from(access.bytes);
        let base = if access.add_lane {
            field(self.wave.m0(), 0, 16) + 4 * lane
        } else {
            self.wave.vgpr(fields.addr.into(), lane)
        };
        let mut data = [0; 2];
        for (data, first) in data.iter_mut().zip([fields.data0, fields.data1]).take(info.src_count.into()) {
            *data = self.wave.stored_data(access, first, lane);
        }
        let mut address = base.wrapping_add(fields.offset.into());
        if access.src2 {
            let distance = if bit(fields.offset, 15) { base >> 17 } else { fields.offset.into() };
            address = if bit(fields.offset, 15) { field(base, 0, 17) } else { base };
            data[0] = self.load(bytes, &window.at(address.wrapping_add((4 * signed(distance.into(), 15)) as u32)));
        }
        let mut run = |address: u32, first: u128, second: u128| match access.action {
            MemoryAction::Load => self.load(bytes, &window.at(address)),
            MemoryAction::Store => {
                self.store(bytes, first, &window.at(address));
                0
            }
            MemoryAction::Atomic(op) => {
                let (first, second) = if Atomic::is_compare_swap(op) { (second, first) } else { (first, second) };
                let address = if op == AtomicOp::ConditionalSwap { address & 0xfff8 } else { address };
                self.atomic(Atomic::new(op, bytes, first | second << (8 * bytes)), &window.at(address))
            }
        };
        let (result, returned) = match access.pair_stride {
            None => (run(address, data[0], data[1]), access),
            Some(stride) => {
                let [first, second] = fields
                    .pair_offsets()
                    .map(|offset| base.wrapping_add(u32::from(offset) * u32::from(stride) * bytes));
                // Equal offsets make one store, with the first data.
                let low = run(first, data[0], 0);
                let high =
                    if first == second && access.action == MemoryAction::Store { low } else { run(second, data[1], 0) };
                (low | high << (8 * bytes), Access { bytes: 2 * access.bytes, ..access })
            }
        };
        let to = if info.dst == Format::None { Destination::Nowhere } else { Destination::Vgpr(fields.vdst) };
        self.deliver(returned, lane, to, result);
    }
}

impl Wave {
    /// Whether this is an ordered count whose turn has not come.
    pub fn must_wait_for(&self, inst: &Inst) -> bool {
        inst.opcode == Opcode::DsOrderedCount
            && matches!(inst.fields, Fields::Ds(fields) if bit(self.awaited, field(fields.offset.into(), 2, 6)))
    }

    /// A lane that is off sends nothing, and a lane that gets nothing reads 0.
    fn permute(&mut self, opcode: Opcode, fields: Ds) {
        let (exec, offset) = (self.exec(), u32::from(fields.offset));
        let mut received = [0; MAX_LANES];
        let span =
            if self.generation == Generation::Gfx12 && opcode != Opcode::DsSwizzleB32 { self.lanes } else { HALF };
        for lane in self.active_lanes() {
            let in_half = |other: u32| lane / span * span + other % span;
            let named = || in_half(self.vgpr(fields.addr.into(), lane).wrapping_add(offset) / 4);
            let (from, to, data) = match opcode {
                Opcode::DsSwizzleB32 => (in_half(swizzle_source(offset, lane % HALF)), lane, fields.addr),
                Opcode::DsPermuteB32 => (lane, named(), fields.data0),
                _ => (named(), lane, fields.data0),
            };
            if bit(exec, from) || opcode == Opcode::DsBpermuteFiB32 {
                received[to as usize] = self.vgpr(data.into(), from);
            }
        }
        self.active_lanes().for_each(|lane| self.set_vgpr(fields.vdst.into(), lane, received[lane as usize]));
    }
}

fn swizzle_source(pattern: u32, lane: u32) -> u32 {
    let [low, middle, high] = [0, 5, 10].map(|start| field(pattern, start, 5));
    match pattern {
        0xe000.. => (lane.reverse_bits() >> 27 >> low.count_ones()) | lane & low,
        0xc000.. => lane & low | (if bit(pattern, 10) { lane.wrapping_sub(middle) } else { lane + middle }) & !low,
        0x8000.. => lane & !3 | field(pattern, lane % 4 * 2, 2),
        _ => (lane & low | middle) ^ high,
    }
}
