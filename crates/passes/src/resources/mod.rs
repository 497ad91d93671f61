//! Finds the descriptors that the CPU can know, and makes the flat program that computes them for each draw.
//!
//! ```text
//! before: d = scalar_load(user_data[2], user_data[3]);  x = load(d, offset);  y = x * user_data[4]
//! after:  x = load(slot 0, offset);  y = x * parameter[0]
//! plan:   r0 = user data 2;  r1 = user data 3;  r2..r5 = read(r0, r1);  r6 = user data 4
//! ```
//!
//! The program is a slice of the IR, run by the IR's own constant evaluator. A descriptor that it cannot reach
//! stays a value of the shader, and lowering decodes it on the GPU. Code that only made descriptors is removed.

mod assign;
mod effects;
pub mod extent;
mod offsets;
mod rewritten;
mod shapes;
mod slice;
mod tables;

use rdna_recomp_ir::{Function, Op};
use rdna_recomp_runtime::plan::Plan;

pub use assign::Planning;
pub use effects::MemoryEffects;
pub use offsets::{bounds, split};
pub use shapes::settle_shapes;
pub use tables::forget_descriptors;

/// A function that refers to its plan's slots and parameters.
pub struct Planned {
    pub function: Function,
    pub plan: Plan,
    pub effects: MemoryEffects,
}

/// Plans a function. A second plan is for the draws in which it rewrites its own descriptors: see [`rewritten`].
pub fn plan(mut function: Function, planning: Planning<'_>) -> (Planned, Option<Box<Planned>>) {
    let _span = tracing::info_span!("plan").entered();
    // No plan reads a coherent load.
    for offset in &planning.options.gpu_loads {
        let is_named = |&value: &_| function.op(value) == Op::ScalarLoad && function.offset(value) == *offset;
        let loads: Vec<_> = function.values().filter(is_named).collect();
        loads.into_iter().for_each(|load| crate::accesses::make_coherent(&mut function, load));
    }
    let late = rewritten::late_loads(&function, planning.cfg);
    let original = (!late.is_empty()).then(|| function.clone());
    let (first, read_early) = assign::slots(function, &late, planning);
    let Some(mut function) = original.filter(|_| !read_early.is_empty()) else { return (first, None) };

    read_early.into_iter().for_each(|load| crate::accesses::make_coherent(&mut function, load));
    let (second, _) = assign::slots(function, &late, planning);
    // `resolve` cannot tell where a write through a pointer goes.
    if first.effects.has_unplanned_writes { (second, None) } else { (first, Some(Box::new(second))) }
}
