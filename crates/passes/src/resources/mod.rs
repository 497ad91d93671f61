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
mod offsets;
mod slice;

use rdna_recomp_abi::Options;
use rdna_recomp_host::Host;
use rdna_recomp_ir::Function;
use rdna_recomp_runtime::plan::Plan;

pub use effects::MemoryEffects;
pub use offsets::{bounds, split};

/// Plans `f`, and makes it refer to the plan's slots and parameters.
pub fn plan(f: &mut Function, host: &Host, options: &Options) -> (Plan, MemoryEffects) {
    let _span = tracing::info_span!("plan").entered();
    let (mut plan, effects) = assign::slots(f, host, options);
    plan.place_parameters(host);
    (plan, effects)
}
