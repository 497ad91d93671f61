//! Writes a structured, lowered function as SPIR-V 1.5 for Vulkan 1.2.
//!
//! The same function always gives the same words, and a module declares only what it uses.
//!
//! Internal to `rdna-recomp`: this crate is not offered to users and has no stable API.

mod convergence;
mod debug;
mod float;
mod flow;
mod geometry;
mod graphics;
mod image;
mod integer;
mod invocations;
mod kind;
mod memory;
mod module;
mod routines;
mod values;
mod writer;

use rdna_recomp_abi::Fault;
use rdna_recomp_host::Host;
use rdna_recomp_ir::{Function, Structure};

pub use debug::{DebugInfo, Listing, ListingLine};

/// `routines` has the structure of each of the function's routines.
pub fn write(
    f: &Function,
    structure: &Structure,
    routines: &[Structure],
    host: &Host,
    debug_info: Option<&DebugInfo<'_>>,
) -> Result<Vec<u32>, Fault> {
    let _span = tracing::info_span!("spirv").entered();
    let mut writer = writer::Writer::new(f, host, debug_info);
    writer.routines(routines)?;
    writer.steps(&structure.steps)?;
    writer.finish()
}
