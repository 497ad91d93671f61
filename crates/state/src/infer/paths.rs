//! A quick walk over the code, for questions that are asked before it is lifted.

use rdna_recomp_decoder::{Inst, Opcode, Operand, decode};

use super::Code;
use super::MOST_INSTRUCTIONS;

/// Visits each instruction once, with the state of the first path that reaches it. That path enters each `if`. Bad code
/// ends a path: lifting reports it.
pub fn walk<S: Copy>(code: &Code, mut state: S, mut visit: impl FnMut(&Inst, &mut S)) {
    let mut left = MOST_INSTRUCTIONS.min(code.budget as usize);
    for (bytes, entry) in [(code.bytes, code.entry), (code.back, 0)] {
        let mut visited = vec![false; bytes.len() / 4];
        let mut pending = vec![(entry, state)];
        // Where a jump is computed, its targets lie somewhere after the jumps and ends that follow it.
        let mut sweeps = false;
        while let Some((mut offset, start)) = pending.pop() {
            let mut now = start;
            while let Some(seen @ false) = visited.get_mut(offset as usize / 4) {
                let Some(fewer) = left.checked_sub(1) else { return };
                (*seen, left) = (true, fewer);
                let Ok(inst) = decode(bytes, offset, code.target) else { break };
                match inst.operations() {
                    Some(both) => both.iter().for_each(|operation| visit(operation, &mut now)),
                    None => visit(&inst, &mut now),
                }
                let target = inst.branch_target(offset).and_then(|target| u32::try_from(target).ok());
                offset += u32::from(inst.size);
                if leaves_for_back_half(&inst) && !code.back.is_empty() {
                    state = now;
                    break;
                }
                sweeps |= matches!(inst.opcode, Opcode::SSetpcB64 | Opcode::SSwappcB64);
                let ends = match inst.opcode {
                    Opcode::SCodeEnd | Opcode::VIllegal => break,
                    Opcode::SBranch | Opcode::SEndpgm | Opcode::SEndpgmOrderedPsDone => true,
                    _ => is_jump(&inst),
                };
                pending.extend((ends && sweeps).then_some((offset, now)));
                pending.extend(target.map(|target| (target, now)));
                if ends {
                    break;
                }
            }
        }
    }
}

fn is_jump(inst: &Inst) -> bool {
    inst.opcode == Opcode::SSetpcB64 || (inst.opcode == Opcode::SSwappcB64 && inst.dst == Operand::NULL)
}

/// Whether this is how the front half of a fused shader ends.
pub fn leaves_for_back_half(inst: &Inst) -> bool {
    is_jump(inst) && inst.src[0] == Operand::Sgpr(6)
}
