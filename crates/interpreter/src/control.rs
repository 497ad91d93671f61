//! Scalar instructions that steer the wave: branches, calls, barriers and hardware registers.

use rdna_recomp_decoder::{Format, Generation, Inst, Kind, Opcode, sgpr};

use crate::bits::{bit, field, insert};
use crate::machine::{Flow, NO_MEANING, Outcome};
use crate::memory::{PRIVATE_BASE, SHARED_BASE};
use crate::wave::Wave;

const MODE: u32 = 1;
const STATUS: u32 = 2;
const SH_MEM_BASES: u32 = 15;
const FLAT_SCRATCH_LO: u32 = 20;
const FLAT_SCRATCH_HI: u32 = 21;
const SHADER_CYCLES: u32 = 29;

impl Wave {
    pub fn scalar_instruction(&mut self, inst: &Inst) -> Outcome<Flow> {
        use Opcode::*;
        let immediate = u32::from(inst.immediate());
        match inst.opcode {
            SEndpgm | SEndpgmSaved | SEndpgmOrderedPsDone => return Ok(Flow::End),
            SSetkill if bit(immediate, 0) => return Ok(Flow::End),
            SBarrier => return Ok(Flow::Barrier),
            SBarrierWait if immediate == 0xffff => return Ok(Flow::Barrier),
            SSendmsgRtnB32 | SSendmsgRtnB64 if immediate == 0x83 => self.write(inst.dst, inst.info().dst, self.clock),
            SCodeEnd => return Err("it is padding"),
            SRfeB64 => return Err("there is no trap handler"),
            SSendmsg => self.messages.push((immediate, self.exec())),
            SSendmsghalt => return Err(NO_MEANING),
            SSethalt if bit(immediate, 0) => return Err(NO_MEANING),

            SBranch => self.branch(inst, true),
            SCbranchScc0 => self.branch(inst, !self.scc),
            SCbranchScc1 => self.branch(inst, self.scc),
            SCbranchVccz => self.branch(inst, self.vcc() == 0),
            SCbranchVccnz => self.branch(inst, self.vcc() != 0),
            SCbranchExecz => self.branch(inst, self.exec() == 0),
            SCbranchExecnz => self.branch(inst, self.exec() != 0),
            SGetpcB64 | SSetpcB64 | SSwappcB64 | SCallB64 => {
                let target =
                    if inst.info().src_count > 0 { self.read(inst, inst.src[0], Format::B64) } else { self.pc };
                self.write(inst.dst, Format::B64, self.pc);
                self.pc = target;
                self.branch(inst, inst.opcode == SCallB64);
            }
            SSubvectorLoopBegin => self.begin_subvector_loop(inst),
            SSubvectorLoopEnd => self.end_subvector_loop(inst),

            SRoundMode => self.mode = insert(self.mode, 0, 4, immediate),
            SDenormMode => self.mode = insert(self.mode, 4, 4, immediate),
            SGetregB32 | SSetregB32 | SSetregImm32B32 => self.access_hardware_register(inst),

            // Waits, hints, messages, and traps and debug branches with nothing attached.
            SVersion | SWaitcntVscnt | SWaitcntVmcnt | SWaitcntExpcnt | SWaitcntLgkmcnt => {}
            SSleepVar | SBarrierSignal => {}
            _ if inst.info().kind == Kind::Control => {}
            _ => self.scalar_alu(inst)?,
        }
        Ok(Flow::Next)
    }

    fn branch(&mut self, inst: &Inst, taken: bool) {
        if taken {
            self.pc = self.pc.wrapping_add_signed(4 * i64::from(inst.immediate() as i16));
        }
    }

    fn begin_subvector_loop(&mut self, inst: &Inst) {
        match self.sgprs(sgpr::EXEC_LO) {
            [0, 0] => self.branch(inst, true),
            [0, _] => self.write(inst.dst, Format::B32, 0),
            [low, high] => {
                self.write(inst.dst, Format::B32, high.into());
                self.set_scalar(sgpr::EXEC_LO, 2, low.into());
            }
        }
    }

    fn end_subvector_loop(&mut self, inst: &Inst) {
        let saved = self.read(inst, inst.dst, Format::B32);
        let [low, high] = self.sgprs(sgpr::EXEC_LO);
        if high != 0 {
            self.set_scalar(sgpr::EXEC_LO, 1, saved);
        } else if saved != 0 {
            self.set_scalar(sgpr::EXEC_LO, 2, saved << 32);
            self.write(inst.dst, Format::B32, low.into());
            self.branch(inst, true);
        }
    }

    /// Registers that say where the wave runs read as 0, and only MODE and FLAT_SCRATCH take writes.
    fn access_hardware_register(&mut self, inst: &Inst) {
        let immediate = inst.immediate().into();
        let (id, start, width) = (field(immediate, 0, 6), field(immediate, 6, 5), field(immediate, 11, 5) + 1);
        let is_gfx12 = self.generation == Generation::Gfx12;
        let is_known = id <= STATUS || self.generation == Generation::Gfx10 || (is_gfx12 && id == SHADER_CYCLES);
        let (id, fixed) = (if is_known { id } else { 0 }, if is_gfx12 { 0x300 } else { 0 });
        let old = match id {
            MODE => self.mode & !fixed,
            STATUS => {
                u32::from(self.scc && !is_gfx12) | u32::from(self.exec() == 0) << 9 | u32::from(self.vcc() == 0) << 10
            }
            SH_MEM_BASES => (PRIVATE_BASE >> 48 | SHARED_BASE >> 32) as u32,
            FLAT_SCRATCH_LO => self.flat_scratch as u32,
            FLAT_SCRATCH_HI => (self.flat_scratch >> 32) as u32,
            SHADER_CYCLES => field(self.clock as u32, 0, 20),
            _ => 0,
        };
        if inst.opcode == Opcode::SGetregB32 {
            return self.write(inst.dst, Format::B32, field(old, start, width).into());
        }
        let new = insert(old, start, width, self.read(inst, inst.src[0], Format::B32) as u32);
        match id {
            MODE => self.mode = new & !fixed | self.mode & fixed,
            FLAT_SCRATCH_LO => self.flat_scratch ^= u64::from(old ^ new),
            FLAT_SCRATCH_HI => self.flat_scratch ^= u64::from(old ^ new) << 32,
            _ => {}
        }
    }
}
