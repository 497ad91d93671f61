//! Branch conditions, and the instructions that control the wave itself.

use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::{Generation, Inst, Opcode, Operand, sgpr};
use rdna_recomp_ir::memory::Fence;
use rdna_recomp_ir::{Op, Ty, Value};
use rdna_recomp_runtime::resources::ShaderFaultKind;
use rdna_recomp_state::stages::StageKind;

use super::state;
use crate::cx::Cx;
use crate::memory::fence;
use crate::variables::Var;

/// The trap with which AMD's compilers abort. No code need follow it.
const TRAP_ABORT: u16 = 2;
/// GFX12's number for the barrier of the workgroup. The others are for trap handlers, or do nothing.
const GROUP_BARRIER: u16 = u16::MAX;
/// The bits of GFX7's `s_waitcnt` that say how many vector accesses may still be under way.
const VECTOR_MEMORY_COUNT: u16 = 0xf;

/// Whether the wave stops until a debugger or the driver steps in.
fn halts(inst: &Inst) -> bool {
    match inst.opcode {
        Opcode::SSethalt | Opcode::SSetkill => inst.immediate() & 1 != 0,
        Opcode::STrap => inst.immediate() & 0xff == TRAP_ABORT,
        opcode => opcode == Opcode::SSendmsghalt,
    }
}

#[inline]
pub fn ends_wave(inst: &Inst) -> bool {
    matches!(inst.opcode, Opcode::SEndpgm | Opcode::SEndpgmSaved | Opcode::SEndpgmOrderedPsDone) || halts(inst)
}

#[inline]
pub fn is_fork(inst: &Inst) -> bool {
    matches!(inst.opcode, Opcode::SCbranchIFork | Opcode::SCbranchGFork | Opcode::SCbranchJoin)
}

/// Writes the address of the next instruction.
pub fn save_pc(cx: &mut Cx<'_>, inst: &Inst) {
    if let Operand::Sgpr(number) = inst.dst
        && number != sgpr::NULL
    {
        let offset = cx.b.offset;
        let [low, high] = cx.code.address(&mut cx.b, offset, inst.size.into());
        cx.set_sgpr(number, low);
        cx.set_sgpr(number + 1, high);
    }
}

/// The condition under which an instruction with a label goes there, if it has one.
pub fn branch(cx: &mut Cx<'_>, inst: &Inst) -> Option<Value> {
    use Opcode::*;
    let test = match inst.opcode {
        SCbranchScc0 | SCbranchScc1 => cx.scc(),
        SCbranchVccz | SCbranchVccnz => cx.is_empty(sgpr::VCC_LO),
        SCbranchExecz | SCbranchExecnz => cx.is_empty(sgpr::EXEC_LO),
        SSubvectorLoopBegin | SSubvectorLoopEnd => subvector_loop(cx, inst),
        opcode => {
            if opcode == SCallB64 {
                save_pc(cx, inst);
            }
            return None;
        }
    };
    Some(if matches!(inst.opcode, SCbranchScc0 | SCbranchVccnz | SCbranchExecnz) { cx.b.not(test) } else { test })
}

/// Runs a body once for each half of EXEC that is not empty. The register holds the other half meanwhile.
fn subvector_loop(cx: &mut Cx<'_>, inst: &Inst) -> Value {
    let (saved, low, high) = (cx.src(inst, 0), cx.sgpr(sgpr::EXEC_LO), cx.sgpr(sgpr::EXEC_HI));
    let b = &mut cx.b;
    let (has_low, has_high) = (b.ne(low, 0), b.ne(high, 0));
    let (taken, saved, low, high) = if inst.opcode == Opcode::SSubvectorLoopBegin {
        let has_any = b.or(has_low, has_high);
        let other = b.select(has_low, high, 0);
        (b.not(has_any), b.select(has_any, other, saved), low, b.select(has_low, 0, high))
    } else {
        let has_more = b.ne(saved, 0);
        let again = b.and_not(has_more, has_high);
        let kept = b.select(again, 0, low);
        (again, b.select(again, low, saved), b.select(has_high, saved, kept), b.select(again, saved, high))
    };
    cx.write(inst.dst, saved);
    cx.set_sgpr(sgpr::EXEC_LO, low);
    cx.set_sgpr(sgpr::EXEC_HI, high);
    taken
}

/// SOPP, but for branches and messages.
pub fn program(cx: &mut Cx<'_>, inst: &Inst) -> Result<(), Fault> {
    let source = cx.source;
    match inst.opcode {
        // A wave outside a workgroup has no other to wait for.
        Opcode::SBarrier if cx.b.entry.model.has_workgroups() => _ = cx.b.inst(Op::Barrier, Ty::Void, &[], 0),
        // Each wave has signalled by the time that it waits, so one barrier here stands for both halves.
        Opcode::SBarrierWait if inst.immediate() == GROUP_BARRIER => _ = cx.b.inst(Op::Barrier, Ty::Void, &[], 0),
        Opcode::SWaitStorecnt | Opcode::SWaitStorecntDscnt => fence(cx, Fence::Release),
        Opcode::SWaitcnt
            if cx.generation() == Generation::Gfx7
                && inst.immediate() & VECTOR_MEMORY_COUNT == 0
                && cx.get(Var::HAS_STORED) != Value::UNDEF =>
        {
            fence(cx, Fence::Release);
            cx.set(Var::HAS_STORED, Value::UNDEF);
        }
        Opcode::SWaitcnt if cx.generation() == Generation::Gfx12 => fence(cx, Fence::Release),
        Opcode::SRoundMode => state::set_mode(cx, 0, 4, inst.immediate().into()),
        Opcode::SDenormMode => state::set_mode(cx, 4, 4, inst.immediate().into()),
        _ if halts(inst) => cx.report(ShaderFaultKind::Halt),
        // Without a handler, the hardware skips a trap.
        Opcode::STrap if matches!(source.state.kind, StageKind::Compute(state) if state.trap_handler) => {
            return Err(Fault::unsupported("Vulkan has no trap handlers"));
        }
        // The rest wait, end the wave, or are hints and tracing.
        _ => {}
    }
    Ok(())
}
