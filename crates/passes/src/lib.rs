//! Analyses and rewrites between lifting and SPIR-V.
//!
//! Internal to `rdna-recomp`: this crate is not offered to users and has no stable API.

mod accesses;
mod lanes;
pub mod lower;
mod rebuild;
pub mod reducible;
pub mod resources;
pub mod simplify;
pub mod stages;
pub mod structurize;
pub mod waves;
