//! Descriptors that the shader may rewrite and then load.
//!
//! The plan reads descriptors before the shader runs, so it would find the old ones. That matters only for a *late*
//! load, which may run after the wave has waited for a write. Compilers put ordinary descriptor loads there too, and
//! the GPU path is slow, so such a shader gets two plans. `resolve` takes the second, which leaves the late loads to
//! the GPU, only for a draw in which a written range holds bytes that the first has read.

use rdna_recomp_ir::memory::Fence;
use rdna_recomp_ir::{Cfg, Function, Op, Value};
use rdna_recomp_runtime::resources::Key;

use crate::accesses::{self, Resource};

/// The scalar loads that may see a write of this dispatch or draw.
pub fn late_loads(f: &Function, cfg: &Cfg) -> Vec<Value> {
    let writes = |value: Value| {
        accesses::of(f, value, &Key::default())
            .any(|(resource, effect)| matches!(resource, Resource::Buffer(_)) && effect.writes())
    };
    let waits = |value: Value| f.op(value) == Op::Fence || accesses::finishes_alone(f, value) && writes(value);
    if !f.values().any(waits) {
        return Vec::new();
    }
    let timeline = accesses::timeline(f, cfg);
    let all_writes = || timeline.iter().filter(|(value, _)| writes(*value));
    let Some(first_write) = all_writes().map(|(_, time)| time.start).min() else { return Vec::new() };
    let above_writes = cfg.dominators.common(all_writes().map(|(value, _)| f.block_of(*value)));
    let first_wait = timeline.iter().find(|&&(value, ref time)| {
        // A barrier also waits for the writes of waves that took another branch.
        let follows_write = time.end > first_write
            || above_writes.is_some_and(|above| !cfg.dominators.dominates(f.block_of(value), above));
        // To drop the scalar cache is to look for what other workgroups wrote.
        let drops_cache = f.op(value) == Op::Fence && Fence::from_number(f[value].imm()) == Fence::AcquireScalar;
        drops_cache || (follows_write && (waits(value) || f.op(value) == Op::Barrier))
    });
    let Some((_, wait)) = first_wait else { return Vec::new() };
    let late = timeline.iter().filter(|(value, time)| f.op(*value) == Op::ScalarLoad && time.end > wait.start);
    late.map(|&(value, _)| value).collect()
}
