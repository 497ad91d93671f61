//! Checks that a function is well formed. Debug builds run this between passes.

use petgraph::algo::dominators::simple_fast;

use crate::op::{PREDICATED, TEST};
use crate::{Block, Cfg, DomTree, Function, Op, Table, Terminator, Ty, Value};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum VerifyError {
    #[error("{0:?} and its neighbours disagree about its edges")]
    Edges(Block),
    #[error("{0:?} does not branch on a Bool to two targets")]
    Branch(Block),
    #[error("{0:?} is a phi after other instructions, or lacks an argument for each predecessor")]
    Phi(Value),
    #[error("{0:?} is not defined on every path to its use in {1:?}")]
    Undefined(Value, Block),
    #[error("{0:?} has arguments of the wrong number or type")]
    Types(Value),
}

fn dominators(f: &Function, cfg: &Cfg) -> DomTree {
    if cfg.reducible {
        return cfg.dominators.clone();
    }
    let (exact, mut tree) = (simple_fast(f, Block::ENTRY), DomTree::default());
    for &block in &cfg.order[1..] {
        tree.attach(block, exact.immediate_dominator(block).unwrap_or(Block::ENTRY));
    }
    tree
}

fn is_well_typed(f: &Function, value: Value) -> bool {
    use Op::*;
    let (op, ty) = (f.op(value), f.ty(value));
    let args: Vec<Ty> = f.args(value).iter().map(|&arg| f.ty(arg)).collect();
    match op {
        Phi => args.iter().all(|&arg| arg == ty),
        Select => args == [Ty::Bool, ty, ty],
        Pack => ty == Ty::B64 && args == [Ty::B32; 2],
        Low | High => ty == Ty::B32 && args == [Ty::B64],
        Vector => args == vec![Ty::B32; ty.components()],
        Extract => args.len() == 1 && args[0].components() > (f[value].imm() as usize).max(1),
        And | Or | Xor | Add | Sub | Mul => args == [ty, ty],
        Shl | Shr | Sar | Shuffle | ReadLane => args == [ty, Ty::B32],
        Eq | Ne | ULt | ULe | SLt | SLe => {
            ty == Ty::Bool && args.len() == 2 && args[0] == args[1] && args[0] != Ty::Bool
        }
        UMulHigh | SMulHigh | UDiv | URem | UMin | UMax | SMin | SMax | SAbs | UField | SField | BitCount
        | BitReverse | FindLsb | FindUMsb | FindSMsb => ty == Ty::B32 && args.iter().all(|&arg| arg == ty),
        LaneBit => args == [f.entry.mask_ty()],
        Ballot => ty == f.entry.mask_ty() && args == [Ty::Bool],
        Any | QuadAny => ty == Ty::Bool && args == [Ty::Bool],
        _ if op.is(PREDICATED) => args.first() == Some(&Ty::Bool),
        _ => (!op.is(TEST) || ty == Ty::Bool) && !args.contains(&Ty::Void),
    }
}

pub fn verify(f: &Function) -> Result<(), VerifyError> {
    let cfg = Cfg::new(f);
    let dominators = dominators(f, &cfg);
    let mut rank = Table::filled(f.value_count(), usize::MAX);
    let mut edges_in = Table::filled(f.block_count(), 0);
    for &block in &cfg.order {
        f.insts(block).enumerate().for_each(|(at, value)| rank[value] = at);
        f.successors(block).iter().for_each(|&target| edges_in[target] += 1);
    }
    let defined = |value: Value, block: Block, before: usize| {
        let reaches = value.some().is_some()
            && (matches!(f.op(value), Op::Const | Op::Undef)
                || rank[value] < if f.block_of(value) == block { before } else { usize::MAX }
                    && dominators.dominates(f.block_of(value), block));
        if reaches { Ok(()) } else { Err(VerifyError::Undefined(value, block)) }
    };

    for &block in &cfg.order {
        let predecessors = f.predecessors(block);
        if predecessors.len() != edges_in[block]
            || predecessors.iter().any(|&from| !f.successors(from).contains(&block))
        {
            return Err(VerifyError::Edges(block));
        }
        let phis = f.phis(block).count();
        for (at, value) in f.insts(block).enumerate() {
            let args = f.args(value);
            if f.op(value) != Op::Phi {
                args.iter().try_for_each(|&arg| defined(arg, block, at))?;
            } else if at < phis && args.len() == predecessors.len() {
                args.iter().zip(predecessors).try_for_each(|(&arg, &from)| defined(arg, from, usize::MAX))?;
            } else {
                return Err(VerifyError::Phi(value));
            }
            if !is_well_typed(f, value) {
                return Err(VerifyError::Types(value));
            }
        }
        if let Terminator::Branch(condition, [yes, no]) = *f.terminator(block) {
            defined(condition, block, usize::MAX)?;
            if f.ty(condition) != Ty::Bool || yes == no {
                return Err(VerifyError::Branch(block));
            }
        }
    }
    Ok(())
}
