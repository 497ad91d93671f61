//! Checks that a whole workgroup comes to each barrier together, as Vulkan demands.
//!
//! A branch on a value that invocations may disagree about opens a region, which closes at the first block that all
//! its paths share. What a region defines or merges may differ in turn. One sweep in block order finds the regions,
//! and is repeated while it finds something new about a loop.

use rdna_recomp_ir::op::{EFFECT, VARIES};
use rdna_recomp_ir::{Cfg, Function, Op, Table, Terminator, Value};
use rdna_recomp_runtime::resources::Key;

use super::uniform::is_shared_by_lanes;

const MOST_ROUNDS: usize = 24;

/// The first barrier, or order within a wave, that some invocations may reach without the others.
/// They are known to agree on the values in `agreed`.
pub fn first_divergent(f: &Function, cfg: &Cfg, key: &Key, agreed: &[Value]) -> Option<Value> {
    search(f, cfg, key, agreed, |op| matches!(op, Op::Barrier | Op::WaveSync))
}

pub fn first_divergent_barrier(f: &Function, cfg: &Cfg, key: &Key) -> Option<Value> {
    search(f, cfg, key, &[], |op| op == Op::Barrier)
}

fn search(f: &Function, cfg: &Cfg, key: &Key, agreed: &[Value], waits: impl Fn(Op) -> bool) -> Option<Value> {
    let first = f.values().find(|&value| waits(f.op(value)))?;
    let mut differs = Table::filled(f.value_count(), false);
    // The blocks of loops that invocations go round a different number of times.
    let mut is_ragged = Table::filled(f.block_count(), false);
    for _ in 0..MOST_ROUNDS {
        // The edges out of open regions: how many there are, and how many lead to each block.
        let (mut open, mut arriving) = (0u32, Table::filled(f.block_count(), 0));
        let mut has_changed = false;
        for &block in &cfg.order {
            let merges = arriving[block] > 0 || is_ragged[block];
            open -= arriving[block];
            let is_apart = is_ragged[block] || (arriving[block] > 0 && open > 0);
            for value in f.insts(block) {
                if is_apart && waits(f.op(value)) {
                    return Some(value);
                }
                let is_source = is_apart
                    || (merges && f.op(value) == Op::Phi)
                    || (is_source(f, value, key) && !agreed.contains(&value));
                if !differs[value] && (is_source || f.args(value).iter().any(|&arg| differs[arg])) {
                    (differs[value], has_changed) = (true, true);
                }
            }
            let terminator = f.terminator(block);
            if is_apart || terminator.condition().is_some_and(|condition| differs[condition]) {
                // A path that returns never meets the others.
                open += u32::from(*terminator == Terminator::Return);
                for &to in terminator.successors() {
                    match cfg.loop_headed_by(to).filter(|_| cfg.goes_back(block, to)) {
                        Some(_) if is_ragged[to] => {}
                        Some(id) => {
                            cfg.blocks_of(id).iter().for_each(|&inner| is_ragged[inner] = true);
                            has_changed = true;
                        }
                        None => (arriving[to], open) = (arriving[to] + 1, open + 1),
                    }
                }
            }
        }
        if !has_changed || cfg.loops.is_empty() {
            return None;
        }
    }
    Some(first)
}

/// Whether invocations may get different results from equal arguments.
fn is_source(f: &Function, value: Value, key: &Key) -> bool {
    match f.op(value) {
        Op::Load => !is_shared_by_lanes(f, value, key),
        Op::WaveIndex | Op::Clock => true,
        op => op.is(VARIES | EFFECT),
    }
}
