//! Takes a vote over the whole workgroup, so that a bounds check before a loop with barriers keeps them convergent.
//!
//! ```text
//! before: if any(c) { loop { A if c; barrier } }
//! after:  flag = 0; barrier; if c flag = 1; barrier; if flag { loop { A if c; barrier } }
//! ```
//!
//! A wave that would have skipped the loop now goes round it with its lanes off, which the proof has found harmless. It
//! also comes out again, provided that all invocations reach each barrier together: the loop then runs as often for it
//! as for the wave that wanted it.

use rdna_recomp_ir::memory::{Array, Element, Storage};
use rdna_recomp_ir::{Cfg, Function, Global, Op, Terminator, Ty, Value};

use super::{Scope, Scopes, vote_of};

/// Rewrites the votes that have [`Scope::Workgroup`], and gives the loads that all invocations agree on.
pub fn take(f: &mut Function, cfg: &Cfg, scopes: &Scopes) -> Vec<Value> {
    let mut outcomes = Vec::new();
    for &block in cfg.order.iter().filter(|&&block| scopes.of[block] == Scope::Workgroup) {
        let (Some(bit), Terminator::Branch(_, targets)) = (vote_of(f, block), *f.terminator(block)) else { continue };
        // Lanes that vote no store to a second dword, which saves a branch.
        let flag = f.globals.push(Global::Array(Array { storage: Storage::Shared(2), element: Element::Dword })).0;
        f.entry.own_shared_bytes += 8;
        let (zero, one) = (Value::ZERO, f.add_constant(Ty::B32, Some(1)));
        f.append(block, Op::ArrayStore, Ty::Void, &[zero, zero], flag);
        f.append(block, Op::Barrier, Ty::Void, &[], 0);
        let index = f.append(block, Op::Select, Ty::B32, &[bit, zero, one], 0);
        f.append(block, Op::ArrayStore, Ty::Void, &[index, one], flag);
        f.append(block, Op::Barrier, Ty::Void, &[], 0);
        let outcome = f.append(block, Op::ArrayLoad, Ty::B32, &[zero], flag);
        let is_wanted = f.append(block, Op::Ne, Ty::Bool, &[outcome, zero], 0);
        f.set_terminator(block, Terminator::Branch(is_wanted, targets));
        outcomes.push(outcome);
    }
    crate::simplify::simplify(f);
    outcomes
}
