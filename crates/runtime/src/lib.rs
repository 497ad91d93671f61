//! All that runs for each draw: resolve, keys, tables and launches. It knows nothing of lifting or lowering.
//!
//! Internal to `rdna-recomp`: this crate is not offered to users and has no stable API.

pub mod descriptor_table;
pub mod launch;
pub mod mirror;
pub mod plan;
mod register_file;
pub mod resources;

pub use register_file::RegisterFile;
