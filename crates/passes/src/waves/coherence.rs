//! Marks as coherent the accesses through which invocations may hand data across a barrier.
//!
//! Vulkan passes a write to another invocation only if both accesses are coherent, even with a barrier between them.
//! So a write is marked if a barrier and then an access to the same memory may follow it, and so is that access. The
//! two may use different descriptors, or a pointer and a descriptor.

use std::borrow::Cow;

use rdna_recomp_ir::op::ordered;
use rdna_recomp_ir::{Cfg, Function, Op, Value};
use rdna_recomp_runtime::resources::Key;

use crate::accesses::{self, Resources};

pub fn mark(f: &mut Cow<'_, Function>, cfg: &Cfg, key: &Key) {
    for value in exchanged(f, cfg, key) {
        accesses::make_coherent(f.to_mut(), value);
    }
}

fn exchanged(f: &Function, cfg: &Cfg, key: &Key) -> Vec<Value> {
    let orders_device_memory = |value: Value| match f.op(value) {
        Op::Barrier => true,
        Op::WaveSync | Op::GroupBarrier | Op::SubgroupBarrier => f[value].imm() & !ordered::SHARED != 0,
        _ => false,
    };
    if !f.entry.model.has_workgroups() || !f.values().any(orders_device_memory) {
        return Vec::new();
    }
    let timeline = accesses::timeline(f, cfg);
    let barriers = || timeline.iter().filter(|(value, _)| orders_device_memory(*value)).map(|(_, time)| time);
    let (first, last) = (barriers().map(|time| time.start).min(), barriers().map(|time| time.end).max());

    let (mut earlier, mut later) = (Vec::new(), Vec::new());
    let (mut written_earlier, mut touched_later) = (Resources::default(), Resources::default());
    for (value, time) in &timeline {
        for (resource, effect) in accesses::of(f, *value, key).filter(|found| found.0.class() != ordered::SHARED) {
            if effect.writes() && Some(time.start) < last {
                earlier.push((*value, resource));
                written_earlier.insert(resource);
            }
            if Some(time.end) > first {
                later.push((*value, resource));
                touched_later.insert(resource);
            }
        }
    }
    earlier.retain(|&(_, resource)| touched_later.may_alias(resource, key));
    later.retain(|&(_, resource)| written_earlier.may_alias(resource, key));
    earlier.into_iter().chain(later).map(|(value, _)| value).collect()
}
