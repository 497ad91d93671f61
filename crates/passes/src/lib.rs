//! Analyses and rewrites between lifting and SPIR-V.
//!
//! Internal to `rdna-recomp`: this crate is not offered to users and has no stable API.

mod lanes;
pub mod lower;
pub mod plan;
mod rebuild;
pub mod reducible;
pub mod simplify;
pub mod structurize;
pub mod waves;

use rdna_recomp_abi::Fault;

#[cold]
fn over_budget(budget: u32) -> Fault {
    Fault::limit(format!("the shader passes the work budget of {budget}"))
}
