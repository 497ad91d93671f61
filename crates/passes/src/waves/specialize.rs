//! Rewrites a function so that lanes take their own way, once the scopes of its votes are proven.
//!
//! ```text
//! before: m = exec & c;  branch any(m);  x = select(m, new, old);  store if m
//! after:                 branch c;       x = new;                  store
//! ```

use rdna_recomp_ir::op::{QUAD, WAVE};
use rdna_recomp_ir::{Cfg, Function, Op, Terminator, Ty, Value};

use super::facts::Point;
use super::scopes::Proven;
use super::{Scope, vote_of};
use crate::simplify::{Aliases, alias_trivial_phis, prune_branches, sweep};

pub fn specialize(f: &mut Function, cfg: &Cfg, proven: &Proven) -> Cfg {
    let Proven { scopes, facts, own } = proven;
    // The facts are about the function as it is, so nothing changes until all of them have been read.
    let mut replacements: Vec<(Value, usize, Value)> = Vec::with_capacity(64);
    let mut terminators = Vec::with_capacity(cfg.order.len());
    let mut aliases = Aliases::new(f);
    for &value in own {
        aliases.set(value, f.args(value)[0]);
    }
    for &block in cfg.order.iter().filter(|&&block| facts.reaches(Point::at(block))) {
        let known = |value: Value, point: Point| facts.literal(f, value, point).as_bool();
        for value in f.insts(block) {
            let (op, args) = (f.op(value), f.args(value));
            if op == Op::Select
                && let Some(taken) = known(args[0], Point::at(block))
            {
                aliases.set(value, args[if taken { 1 } else { 2 }]);
                continue;
            }
            if !op.is(QUAD | WAVE) {
                for (at, &arg) in args.iter().enumerate() {
                    if !matches!(f.op(arg), Op::Select | Op::Phi) || f.ty(arg) == Ty::Bool {
                        continue;
                    }
                    let point = point_of(f, value, at);
                    if point != Point::at(f.block_of(arg))
                        && facts.reaches(point)
                        && let Some(known) = unmerged(f, cfg, proven, arg, point)
                    {
                        replacements.push((value, at, known));
                    }
                }
            }
            // Only logic, selects and predicates take a `Bool`, and all have one first.
            if args.first().is_none_or(|&arg| f.ty(arg) != Ty::Bool) {
                continue;
            }
            for (at, &arg) in args.iter().enumerate() {
                let point = point_of(f, value, at);
                if let Some(bit) = facts.reaches(point).then(|| known(arg, point)).flatten() {
                    replacements.push((value, at, Value::from_bool(bit)));
                }
            }
        }
        if let Terminator::Branch(_, targets) = *f.terminator(block) {
            let [yes, no] = [0, 1].map(|successor| facts.reaches(Point::edge(block, successor)));
            match (vote_of(f, block), scopes.of[block]) {
                _ if !(yes && no) => terminators.push((block, targets, Value::from_bool(yes))),
                (Some(bit), Scope::Lane) => terminators.push((block, targets, bit)),
                _ => {}
            }
        }
    }

    for (value, at, known) in replacements {
        f.args_mut(value)[at] = known;
    }
    for (block, targets, condition) in terminators {
        f.set_terminator(block, Terminator::Branch(condition, targets));
    }
    let cfg = prune_branches(f).unwrap_or_else(|| cfg.clone());
    alias_trivial_phis(f, &mut aliases);
    sweep(f, &mut aliases);
    cfg
}

/// Where an instruction reads one of its arguments.
fn point_of(f: &Function, user: Value, at: usize) -> Point {
    let block = f.block_of(user);
    if f.op(user) == Op::Phi { Point::between(f, f.predecessors(block)[at], block) } else { Point::at(block) }
}

/// The argument that a select or phi has given every lane at `point`. An `else` so reads what was there before its `if`.
fn unmerged(f: &Function, cfg: &Cfg, proven: &Proven, merge: Value, point: Point) -> Option<Value> {
    let (args, join) = (f.args(merge), f.block_of(merge));
    let known = |bit: Value| proven.facts.literal(f, bit, point).as_bool();
    if f.op(merge) == Op::Select {
        return known(args[0]).map(|taken| args[if taken { 1 } else { 2 }]);
    }
    let fork = cfg.dominators.parent(join);
    let skip = f.predecessors(join).iter().take(2).position(|&from| from == fork)?;
    let bit =
        vote_of(f, fork).filter(|_| proven.scopes.of[fork] == Scope::Lane && cfg.loop_headed_by(join).is_none())?;
    (known(bit)? == (f.successors(fork)[0] == join)).then_some(args[skip])
}
