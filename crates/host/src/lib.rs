//! The device that modules are compiled for. It knows nothing of the guest.
//!
//! Internal to `rdna-recomp`: this crate is not offered to users and has no stable API.

mod driver;
mod feature;
mod profile;

pub use driver::Quirks;
pub use feature::{Feature, Features};
pub use profile::{Host, HostStage, Independence, Limits};
