//! Moves between lanes and between registers: DPP, permutes, lane reads and relative addressing.

use rdna_recomp_decoder::{DppControl, Extension, Format, Generation, Inst, Opcode, Operand};

use crate::bits::{bit, ones, set_bits};
use crate::wave::{MAX_LANES, Wave};

const ROW: u32 = 16;

impl Wave {
    /// Runs the instructions that are not one operation in each active lane, and returns whether
    /// this was one. A relative move gets its real registers, and is then an ordinary move.
    pub(super) fn move_across(&mut self, inst: &mut Inst) -> bool {
        use Opcode::*;
        match inst.opcode {
            VReadfirstlaneB32 | VReadlaneB32 => {
                let lane = if inst.opcode == VReadlaneB32 {
                    self.named_lane(inst)
                } else {
                    self.active_lanes().next().unwrap_or(0)
                };
                self.write(inst.dst, Format::B32, self.fetch(inst, 0, lane));
            }
            VWritelaneB32 => {
                let lane = self.named_lane(inst);
                self.write_lanes(inst, 1 << lane, &[self.fetch(inst, 0, lane).into(); MAX_LANES]);
            }
            VSwapB32 => self.swap(inst),
            VSwapB16 => self.swap_halves(inst),
            VPermlane64B32 if self.lanes == 32 => {}
            VSwaprelB32 => {
                self.displace(inst, self.two_indices());
                self.swap(inst);
            }
            VMovreldB32 | VMovrelsB32 | VMovrelsdB32 | VMovrelsd2B32 => {
                let indices = match inst.opcode {
                    VMovreldB32 => (0, self.m0()),
                    VMovrelsB32 => (self.m0(), 0),
                    VMovrelsdB32 => (self.m0(), self.m0()),
                    _ => self.two_indices(),
                };
                self.displace(inst, indices);
                return false;
            }
            _ => return false,
        }
        true
    }

    fn named_lane(&self, inst: &Inst) -> u32 {
        self.read(inst, inst.src[1], Format::B32) as u32 % self.lanes
    }

    /// Out of range, a source is v0 and a destination is not written.
    fn displace(&self, inst: &mut Inst, (from, to): (u32, u32)) {
        let displaced = |operand, index: u32| match operand {
            Operand::Vgpr(first) if index != 0 => {
                let number = index.wrapping_add(first.into());
                (number < self.allocated_vgprs).then_some(Operand::Vgpr(number as u8))
            }
            _ => Some(operand),
        };
        inst.src[0] = displaced(inst.src[0], from).unwrap_or(Operand::Vgpr(0));
        inst.dst = displaced(inst.dst, to).unwrap_or_default();
    }

    fn swap(&mut self, inst: &Inst) {
        let (Operand::Vgpr(a), Operand::Vgpr(b)) = (inst.dst, inst.src[0]) else { return };
        for lane in self.active_lanes() {
            let values = [a, b].map(|number| self.vgpr(number.into(), lane));
            self.set_vgpr(a.into(), lane, values[1]);
            self.set_vgpr(b.into(), lane, values[0]);
        }
    }

    fn swap_halves(&mut self, inst: &Inst) {
        let (Operand::Vgpr(a), Operand::Vgpr(b)) = (inst.dst, inst.src[0]) else { return };
        let places =
            [(a, 3), (b, 0)].map(|(number, at)| (number.into(), 16 * u32::from(bit(inst.modifiers().op_sel, at))));
        for lane in self.active_lanes() {
            let halves = places.map(|(number, start)| self.vgpr(number, lane) >> start);
            for ((number, start), half) in places.into_iter().zip([halves[1], halves[0]]) {
                self.set_vgpr_field(number, lane, (start, 16), half);
            }
        }
    }

    /// The source that DPP moves. On GFX10, integer operations with reversed operands swap them before that.
    pub(super) fn moved_index(inst: &Inst) -> usize {
        use Opcode::*;
        let swaps = matches!(inst.opcode, VSubrevNcU32 | VSubrevCoCiU32 | VLshlrevB32 | VLshrrevB32 | VAshrrevI32);
        (swaps && inst.info().generation == Generation::Gfx10).into()
    }

    /// If a source comes from other lanes: the lanes that stay on, and what each reads.
    pub(super) fn moved_source(&self, inst: &Inst) -> Option<(u64, [u64; MAX_LANES])> {
        Some(match inst.extension() {
            Extension::Dpp16(dpp) => {
                let enabled = |&lane: &u32| bit(dpp.row_mask, lane / ROW) && bit(dpp.bank_mask, lane / 4 % 4);
                let lanes = (0..self.lanes).filter(enabled).map(|lane| 1 << lane).sum();
                let source = |lane| Some(lane / ROW * ROW + row_source(dpp.control, lane % ROW)?);
                self.gather(inst, lanes, dpp.fetch_inactive, dpp.bound_ctrl, source)
            }
            Extension::Dpp8(dpp) => {
                let source = |lane: u32| Some(lane & !7 | u32::from(dpp.lanes[lane as usize % 8]));
                self.gather(inst, ones(self.lanes), dpp.fetch_inactive, true, source)
            }
            _ if inst.opcode == Opcode::VPermlane64B32 => {
                self.gather(inst, u64::MAX, true, true, |lane| Some(lane ^ 32))
            }
            _ if inst.info().selects_lanes() => {
                let column = |lane: u32| match inst.info().src_count {
                    2 => self.fetch(inst, 1, lane),
                    _ => (self.fetch(inst, 2, lane) << 32 | self.fetch(inst, 1, lane)) >> (lane % ROW * 4),
                };
                let other_row = if inst.info().mnemonic.contains("x16") { ROW } else { 0 };
                let source = |lane| Some((lane / ROW * ROW) ^ other_row | column(lane) as u32 & 0xf);
                let op_sel = inst.modifiers().op_sel;
                self.gather(inst, ones(self.lanes), bit(op_sel, 0), bit(op_sel, 1), source)
            }
            _ => return None,
        })
    }

    fn gather(
        &self,
        inst: &Inst,
        enabled: u64,
        fetch_inactive: bool,
        zero_if_invalid: bool,
        source: impl Fn(u32) -> Option<u32>,
    ) -> (u64, [u64; MAX_LANES]) {
        let exec = self.exec();
        let (mut lanes, mut values) = (exec & enabled, [0; MAX_LANES]);
        for lane in set_bits(lanes) {
            match source(lane) {
                Some(from) if fetch_inactive || bit(exec, from) => {
                    values[lane as usize] = self.fetch(inst, Self::moved_index(inst), from);
                }
                _ if zero_if_invalid => {}
                _ => lanes &= !(1 << lane),
            }
        }
        (lanes, values)
    }
}

/// The place in its row that the lane at place `at` reads.
fn row_source(control: DppControl, at: u32) -> Option<u32> {
    let source = match control {
        DppControl::QuadPerm(selects) => at & !3 | u32::from(selects) >> (at % 4 * 2) & 3,
        DppControl::RowShl(count) => at + u32::from(count),
        DppControl::RowShr(count) => at.checked_sub(count.into())?,
        DppControl::RowRor(count) => at.wrapping_sub(count.into()) % ROW,
        DppControl::RowMirror => at ^ 15,
        DppControl::RowHalfMirror => at ^ 7,
        DppControl::RowShare(place) => place.into(),
        DppControl::RowXmask(mask) => at ^ u32::from(mask),
    };
    (source < ROW).then_some(source)
}
