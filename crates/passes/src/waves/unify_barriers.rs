//! Gives a workgroup one barrier that all its invocations reach, whichever barrier each is at and if it has ended.
//!
//! The hardware's barrier waits for the waves that are still alive, at any `s_barrier`. Vulkan's waits for all.
//!
//! ```text
//! before: if c return;  A;  barrier;  B
//! after:  k = 1;  do { if k == 1 { if c k = 0 else { A; k = 2 } } else if k == 2 { B; k = 0 }
//!                      if k != 0 tell the others;  barrier } while anyone told
//! ```
//!
//! Values that live across a barrier go through variables of the invocation.

use rdna_recomp_abi::Fault;
use rdna_recomp_ir::memory::{Array, Element, Storage};
use rdna_recomp_ir::op::PURE;
use rdna_recomp_ir::{Block, Cfg, Function, Global, Op, Table, Terminator, Ty, Value};

use crate::reducible::{make_reducible, switch};

/// Rounds take turns with two dwords, so that one is not written while it may still be read.
const FLAGS: u32 = 2;

pub fn unify(f: &mut Function, budget: u32) -> Result<Cfg, Fault> {
    // Where a path stops, with the number of the place at which it goes on. 0 is the end.
    let mut stops: Vec<(Block, usize)> = Vec::new();
    let mut blocks = Cfg::new(f).order;
    let (idle, start) = (f.add_block(), f.split(Block::ENTRY, super::preamble_end(f)));
    blocks[0] = start;
    let mut places = vec![idle, start];
    for mut block in blocks {
        for barrier in f.insts(block).filter(|&value| f.op(value) == Op::Barrier).collect::<Vec<_>>() {
            let rest = f.split(block, Some(barrier));
            f.retain(block, |value| value != barrier);
            stops.push((block, places.len()));
            places.push(rest);
            block = rest;
        }
        stops.extend((*f.terminator(block) == Terminator::Return).then_some((block, 0)));
    }
    stops.push((idle, 0));

    let numbers: Vec<Value> = (0..places.len()).map(|number| f.add_constant(Ty::B32, Some(number as u64))).collect();
    let (zero, one) = (numbers[0], numbers[1]);
    let flags = f.globals.push(Global::Array(Array { storage: Storage::Shared(FLAGS), element: Element::Dword })).0;
    f.entry.own_shared_bytes += 4 * FLAGS;
    for flag in [zero, one] {
        f.append(Block::ENTRY, Op::ArrayStore, Ty::Void, &[flag, zero], flags);
    }
    f.append(Block::ENTRY, Op::Barrier, Ty::Void, &[], 0);

    let [header, stopped, tell, wait, end] = [(); 5].map(|()| f.add_block());
    f.terminate(Block::ENTRY, Terminator::Jump(header));
    stops.iter().for_each(|&(block, _)| f.terminate(block, Terminator::Jump(stopped)));
    let next = f.add_phi(stopped, Ty::B32, &stops.iter().map(|&(_, place)| numbers[place]).collect::<Vec<_>>());
    let (place, round) = (f.add_phi(header, Ty::B32, &[one, next]), f.add_phi(header, Ty::B32, &[one, one]));
    switch(f, header, place, &numbers, &places);

    let flag = f.append(stopped, Op::And, Ty::B32, &[round, one], 0);
    let is_alive = f.append(stopped, Op::Ne, Ty::Bool, &[next, zero], 0);
    f.terminate(stopped, Terminator::Branch(is_alive, [tell, wait]));
    f.append(tell, Op::ArrayStore, Ty::Void, &[flag, round], flags);
    f.terminate(tell, Terminator::Jump(wait));
    f.append(wait, Op::Barrier, Ty::Void, &[], 0);
    let told = f.append(wait, Op::ArrayLoad, Ty::B32, &[flag], flags);
    let again = f.append(wait, Op::Eq, Ty::Bool, &[told, round], 0);
    f.args_mut(round)[1] = f.append(wait, Op::Add, Ty::B32, &[round, one], 0);
    f.terminate(wait, Terminator::Branch(again, [header, end]));

    let cfg = make_reducible(f, budget)?;
    carry_values(f, &cfg);
    Ok(cfg)
}

/// Restores SSA form where a definition no longer dominates its use.
fn carry_values(f: &mut Function, cfg: &Cfg) {
    let mut variables: Table<Value, Option<u32>> = Table::filled(f.value_count(), None);
    // A load serves all that it dominates: no path from it can pass the store without passing the load again.
    let mut copies = Table::filled(f.value_count(), Value::NONE);
    let mut fetch = |f: &mut Function, value: Value, block: Block, after: Option<Value>, is_in_order: bool| {
        let (inst, home) = (f[value], f.block_of(value));
        if let Some(near) = [value, copies[value]]
            .into_iter()
            .filter_map(Value::some)
            .find(|&it| cfg.dominators.dominates(f.block_of(it), block))
        {
            return near;
        }
        // Lowering must still see what an image slot is.
        let copy = if inst.op.is(PURE) && f.args(value).is_empty() {
            f.insert(block, after, inst.op, inst.ty, &[], inst.imm())
        } else {
            let variable = *variables[value].get_or_insert_with(|| {
                let variable = f.globals.push(Global::Local(inst.ty)).0;
                let defined = if inst.op == Op::Phi { f.phis(home).last() } else { Some(value) };
                f.insert(home, defined, Op::StoreLocal, Ty::Void, &[value], variable);
                variable
            });
            f.insert(block, after, Op::LoadLocal, inst.ty, &[], variable)
        };
        f.limit_bits(copy, f.may_set(value));
        if is_in_order {
            copies[value] = copy;
        }
        copy
    };
    for &block in &cfg.order {
        let mut previous = None;
        for user in f.insts(block).collect::<Vec<_>>() {
            for at in 0..f.args(user).len() {
                let (place, after) = match f.op(user) {
                    Op::Phi => (f.predecessors(block)[at], f.last(f.predecessors(block)[at])),
                    _ => (block, previous),
                };
                f.args_mut(user)[at] = fetch(f, f.args(user)[at], place, after, f.op(user) != Op::Phi);
            }
            previous = Some(user);
        }
        if let Terminator::Branch(condition, targets) = *f.terminator(block) {
            let condition = fetch(f, condition, block, f.last(block), true);
            f.set_terminator(block, Terminator::Branch(condition, targets));
        }
    }
}
