//! Checks that a function is well formed. Debug builds run this between passes.

use petgraph::algo::dominators::simple_fast;

use crate::{Block, Cfg, DomTree, Function, Op, Phase, Table, Terminator, Ty, Value};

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
    #[error("{0:?} does not fit the signature of {1:?}")]
    Types(Value, Op),
    #[error("{0:?} is a {1:?}, which belongs to another phase")]
    Phase(Value, Op),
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
    let (inst, args): (_, Vec<Ty>) = (f[value], f.args(value).iter().map(|&arg| f.ty(arg)).collect());
    inst.op.signature().accepts(&args, inst.ty, f.entry.mask_ty())
        && (inst.op != Op::Vector || args.len() == inst.ty.components())
        && (inst.op != Op::Extract || (inst.imm() as usize) < args[0].components())
}

/// Checks a function that is in `phase`.
pub fn verify(f: &Function, phase: Phase) -> Result<(), VerifyError> {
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
                return Err(VerifyError::Types(value, f.op(value)));
            }
            if !phase.admits(f.op(value).phase()) {
                return Err(VerifyError::Phase(value, f.op(value)));
            }
        }
        if let Terminator::Branch(condition, [yes, no]) = *f.terminator(block) {
            defined(condition, block, usize::MAX)?;
            if f.ty(condition) != Ty::Bool || yes == no {
                return Err(VerifyError::Branch(block));
            }
        }
    }
    f.routines.iter().try_for_each(|routine| verify(routine, phase))
}
