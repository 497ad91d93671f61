//! Gives every loop a single entry, through a dispatch variable that is local to the loop.
//!
//! ```text
//! before: if c goto A else B;  A: goto B;  B: if d goto A
//! after:  k = c ? 0 : 1;  loop { if k == 0 { A; k = 1 } else { B; if !d break; k = 0 } }
//! ```
//!
//! No code is copied, and SSA form is kept: the entries' phis move to the new header. Costs the size of the
//! graph times the depth of its loops, but runs only on the rare graph that is irreducible.

use std::collections::BTreeMap;

use rdna_recomp_abi::Fault;
use rdna_recomp_ir::{Block, Cfg, Function, Op, Terminator, Ty, Value};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::GraphMap;

/// So many entries keep their own phis, which later passes understand better than shared ones.
const FEW_ENTRIES: usize = 4;

/// All blocks but empty ones must be reachable.
pub fn make_reducible(f: &mut Function, budget: u32) -> Result<Cfg, Fault> {
    let cfg = Cfg::new(f);
    if cfg.reducible {
        return cfg.check_depth().map(|()| cfg);
    }
    let _span = tracing::info_span!("reducible").entered();
    let (mut regions, mut work) = (vec![(cfg.order, 0)], 0);
    while let Some((region, depth)) = regions.pop() {
        Cfg::allow_depth(depth)?;
        work += region.len();
        for mut cycle in cycles(f, &region) {
            let members: FxHashSet<Block> = cycle.iter().copied().collect();
            let is_entry = |&block: &Block| f.predecessors(block).iter().any(|from| !members.contains(from));
            let entries: Vec<Block> = cycle.iter().copied().filter(is_entry).collect();
            let edges: usize = entries.iter().map(|&entry| f.predecessors(entry).len()).sum();
            work += edges * entries.iter().map(|&entry| f.phis(entry).count()).max().unwrap_or(0);
            if work > budget as usize {
                return Err(Fault::over_budget(budget));
            }
            if entries.len() > 1 {
                dispatch(f, &entries);
            }
            // The entries are on no cycle that avoids the header.
            let entries: FxHashSet<Block> = entries.into_iter().collect();
            cycle.retain(|block| !entries.contains(block));
            regions.push((cycle, depth + 1));
        }
    }
    Ok(Cfg::new(f))
}

/// The strongly connected parts of `region` that have more than one block.
fn cycles(f: &Function, region: &[Block]) -> impl Iterator<Item = Vec<Block>> + use<> {
    let mut graph = GraphMap::<Block, (), petgraph::Directed, FxBuildHasher>::default();
    region.iter().for_each(|&block| _ = graph.add_node(block));
    for &block in region {
        for &to in f.successors(block) {
            if graph.contains_node(to) {
                graph.add_edge(block, to, ());
            }
        }
    }
    kosaraju_scc(&graph).into_iter().filter(|cycle| cycle.len() > 1)
}

/// Sends every edge into `entries` through one new header.
fn dispatch(f: &mut Function, entries: &[Block]) {
    let header = f.add_block();
    let numbers: Vec<Value> = (0..entries.len()).map(|number| f.add_constant(Ty::B32, Some(number as u64))).collect();
    let (mut choices, mut first_edges) = (Vec::new(), Vec::new());
    for (&entry, &number) in entries.iter().zip(&numbers) {
        first_edges.push(choices.len());
        for from in f.predecessors(entry).to_vec() {
            // A block of its own, since both edges of a branch may lead here.
            let edge = f.add_block();
            f.set_terminator(from, f.terminator(from).redirected(entry, edge));
            f.set_predecessors(edge, &[from]);
            f.terminate(edge, Terminator::Jump(header));
            choices.push(number);
        }
        f.set_predecessors(entry, &[]);
    }

    // An edge goes to one entry, so the n-th phis of all entries can be one phi of the header.
    let mut shared: FxHashMap<_, Value> = FxHashMap::default();
    let mut moved: BTreeMap<Value, Vec<Value>> = BTreeMap::new();
    for (index, (&entry, &first)) in entries.iter().zip(&first_edges).enumerate() {
        let (owner, mut counts) = (if entries.len() <= FEW_ENTRIES { index } else { 0 }, FxHashMap::default());
        for phi in f.phis(entry).collect::<Vec<_>>() {
            let kind @ (ty, is_uniform) = (f.ty(phi), f[phi].uniform);
            let nth = *counts.entry(kind).and_modify(|count| *count += 1).or_insert(0);
            let slot = *shared.entry((owner, kind, nth)).or_insert_with(|| f.add_phi(header, ty, &[]));
            f.set_uniform(slot, is_uniform);
            let args = moved.entry(slot).or_insert_with(|| vec![f.add_constant(ty, None); choices.len()]);
            args[first..][..f.args(phi).len()].copy_from_slice(f.args(phi));
            f.replace(phi, Op::Phi, &[slot], 0);
        }
    }
    moved.into_iter().for_each(|(slot, args)| f.replace(slot, Op::Phi, &args, 0));
    let choice = f.add_phi(header, Ty::B32, &choices);
    f.set_uniform(choice, true);
    switch(f, header, choice, &numbers, entries);
}

/// Ends `block` with tests that go to the target whose number `choice` is.
pub fn switch(f: &mut Function, mut block: Block, choice: Value, numbers: &[Value], targets: &[Block]) {
    let Some((&last, tested)) = targets.split_last() else { return };
    for (&target, &number) in tested.iter().zip(numbers) {
        let (is_it, rest) = (f.append(block, Op::Eq, Ty::Bool, &[choice, number], 0), f.add_block());
        f.set_uniform(is_it, true);
        f.terminate(block, Terminator::Branch(is_it, [target, rest]));
        block = rest;
    }
    f.terminate(block, Terminator::Jump(last));
}
