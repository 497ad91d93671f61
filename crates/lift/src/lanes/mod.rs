//! Vector instructions that read other lanes, or registers that M0 chooses.

mod dpp;
mod permute;
mod relative;

pub use permute::{is_permute, permute};
use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::{Extension, Fields, Inst, Opcode, Operand, sgpr};
use rdna_recomp_ir::{Function, Op, Ty, Value};
pub use relative::relative;
use rustc_hash::FxHashMap;

use crate::Source;
use crate::cx::Cx;
use crate::program::Site;
use crate::ssa::Arguments;
use crate::variables::Var;

#[derive(Debug, Default)]
pub struct Lanes {
    /// While an instruction with DPP is lifted: which source is routed and its value, and the lanes that it writes.
    pub routed: Option<(usize, Value)>,
    pub written: Option<Value>,
    /// How many VGPRs the wave has, shared ones included.
    pub vgprs: u16,
    /// VGPRs from here up are the same in both halves of a wave64.
    pub first_shared: u16,
    /// Whether some instruction takes an LDS address from a VGPR.
    pub addresses_lds: bool,
    /// The VGPRs that `v_writelane_b32` writes at a constant lane.
    spill_registers: Vec<u8>,
    spills: FxHashMap<(Value, u8), Value>,
}

impl Lanes {
    pub fn new(source: &Source<'_>) -> Self {
        Self { vgprs: source.state.vgprs, first_shared: source.state.first_shared_vgpr, ..Self::default() }
    }

    pub fn find_spills(&mut self, sites: &[Site]) {
        self.addresses_lds = sites.iter().any(|Site { inst, .. }| {
            matches!(inst.fields, Fields::Ds(ds) if !ds.gds)
                && inst.info().has_address
                && inst.info().access().is_some()
        });
        for inst in sites.iter().map(|site| &site.inst).filter(|inst| inst.opcode == Opcode::VWritelaneB32) {
            if let (Operand::Vgpr(number), Operand::Int(_)) = (inst.dst, inst.src[1])
                && !self.spill_registers.contains(&number)
            {
                self.spill_registers.push(number);
            }
        }
    }
}

pub fn reads_other_lanes(f: &Function) -> bool {
    f.values().any(|value| matches!(f.op(value), Op::ReadLane | Op::Shuffle | Op::QuadPerm))
}

/// Lifts a vector ALU instruction: here if it crosses lanes, else with `alu`, after any DPP routing.
#[inline]
pub fn routed(cx: &mut Cx<'_>, inst: &Inst, alu: fn(&mut Cx<'_>, &Inst) -> Result<(), Fault>) -> Result<(), Fault> {
    use Opcode::*;
    if matches!(inst.opcode, VMovreldB32 | VMovrelsB32 | VMovrelsdB32 | VMovrelsd2B32 | VSwaprelB32) {
        relative(cx, inst);
        return Ok(());
    }
    if matches!(inst.extension(), Extension::Dpp16(_) | Extension::Dpp8(_)) {
        let source = cx.whole_source(inst, dpp::routed_source(inst));
        return dpp::with_routing(cx, inst, source, |cx| after_routing(cx, inst, alu));
    }
    after_routing(cx, inst, alu)
}

#[inline]
fn after_routing(cx: &mut Cx<'_>, inst: &Inst, alu: fn(&mut Cx<'_>, &Inst) -> Result<(), Fault>) -> Result<(), Fault> {
    use Opcode::*;
    match inst.opcode {
        VReadfirstlaneB32 => cx.read_first(inst),
        VReadlaneB32 => cx.read_lane(inst),
        VWritelaneB32 => cx.write_lane(inst),
        VMbcntLoU32B32 | VMbcntHiU32B32 => cx.count_below(inst),
        VPermlane16B32 | VPermlanex16B32 | VPermlane16VarB32 | VPermlanex16VarB32 => dpp::permlane(cx, inst),
        VPermlane64B32 => cx.swap_wave_halves(inst),
        _ => return alu(cx, inst),
    }
    Ok(())
}

impl Cx<'_> {
    /// A source in every lane, active or not.
    fn whole_source(&mut self, inst: &Inst, index: usize) -> Value {
        match inst.src[index] {
            Operand::Vgpr(number) => self.whole_vgpr(number),
            _ => self.src(inst, index),
        }
    }

    fn lane_operand(&mut self, inst: &Inst) -> Value {
        let lane = self.src(inst, 1);
        self.b.and(lane, self.b.entry.wave - 1)
    }

    /// It does nothing in a wave32.
    fn swap_wave_halves(&mut self, inst: &Inst) {
        if self.is_wave64() {
            let (whole, lane) = (self.whole_source(inst, 0), self.b.lane_id());
            let other = self.b.xor(lane, 32);
            let theirs = self.b.binary(Op::Shuffle, whole, other);
            self.write(inst.dst, theirs);
        }
    }

    fn read_first(&mut self, inst: &Inst) {
        let (whole, exec) = (self.whole_source(inst, 0), self.exec());
        let first = self.b.binary(Op::ReadFirst, whole, exec);
        self.write(inst.dst, first);
    }

    fn read_lane(&mut self, inst: &Inst) {
        let (whole, lane) = (self.whole_source(inst, 0), self.lane_operand(inst));
        let value = match (inst.src[0], self.b.constant(lane)) {
            (Operand::Vgpr(number), Some(lane)) if self.lanes.spill_registers.contains(&number) => {
                self.spilled(whole, lane as u8)
            }
            _ => self.b.binary(Op::ReadLane, whole, lane),
        };
        self.write(inst.dst, value);
    }

    /// One lane of a register that holds spilled scalars: the scalar itself, where that can be traced.
    pub fn spilled(&mut self, register: Value, lane: u8) -> Value {
        let mut at = register;
        let scalar = loop {
            if let Some(&known) = self.lanes.spills.get(&(at, lane)) {
                break known;
            }
            let write =
                self.b.matches(at, Op::WriteLane).and_then(|[old, new, to]| Some((old, new, self.b.constant(to)?)));
            match write {
                Some((_, new, to)) if to == u64::from(lane) => break new,
                Some((old, ..)) => at = old,
                None if self.b.op(at) == Op::Phi => {
                    let phi = self.unfilled_phi(self.b.block_of(at), Ty::B32, Arguments::LaneOf(at, lane));
                    self.b.f.set_uniform(phi, true);
                    break phi;
                }
                None => break self.b.after(at, |b| b.binary(Op::ReadLane, at, u32::from(lane))),
            }
        };
        self.lanes.spills.extend([((at, lane), scalar), ((register, lane), scalar)]);
        scalar
    }

    fn write_lane(&mut self, inst: &Inst) {
        if let Operand::Vgpr(number) = inst.dst {
            let args = [self.whole_vgpr(number), self.src(inst, 0), self.lane_operand(inst)];
            let value = self.b.inst(Op::WriteLane, Ty::B32, &args, 0);
            self.set(Var::vgpr(number), value);
        }
    }

    fn count_below(&mut self, inst: &Inst) {
        let [bits, base] = [0, 1].map(|index| crate::vector::read_source(self, inst, index));
        let b = &mut self.b;
        let is_high = inst.opcode == Opcode::VMbcntHiU32B32;
        let count = b.inst(Op::CountBelow, Ty::B32, &[bits], is_high.into());
        let counts_all = |count: Value, half: u32| {
            b.matches(count, Op::CountBelow).is_some_and(|[bits]| b.constant(bits) == Some(u32::MAX.into()))
                && b[count].imm() == half
        };
        // This is how compilers get the lane's number.
        let sum = match b.entry.wave {
            32 if counts_all(count, 0) => {
                let lane = b.lane_id();
                b.add(lane, base)
            }
            64 if counts_all(count, 1) && counts_all(base, 0) => b.lane_id(),
            _ => b.add(count, base),
        };
        self.write(inst.dst, sum);
    }

    /// Lanes n and n + 32 share a register. The high half writes last.
    pub fn set_shared_vgpr(&mut self, number: u8, value: Value) {
        let (active, old) = (self.active(), self.whole_vgpr(number));
        let lane = self.b.lane_id();
        let other = self.b.xor(lane, 32);
        let (theirs, they_write) = (self.b.binary(Op::Shuffle, value, other), self.bit_of_lane(active, other));
        let b = &mut self.b;
        let is_low = b.ult(lane, 32);
        let overwritten = b.and(is_low, they_write);
        let (keeps_own, otherwise) = (b.and_not(active, overwritten), b.select(they_write, theirs, old));
        let shared = b.select(keeps_own, value, otherwise);
        self.set(Var::vgpr(number), shared);
    }

    /// Another lane's `Bool`.
    fn bit_of_lane(&mut self, bit: Value, lane: Value) -> Value {
        if self.b[bit].uniform {
            return bit;
        }
        let mask = if bit == self.exec() { self.mask(sgpr::EXEC_LO) } else { self.b.ballot(bit) };
        let shifted = self.b.shr(mask, lane);
        let low = if self.is_wave64() { self.b.low(shifted) } else { shifted };
        self.b.test(low, 1)
    }
}
