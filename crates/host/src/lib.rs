//! The device that modules are compiled for. It knows nothing of the guest.
//!
//! Internal to `rdna-recomp`: this crate is not offered to users and has no stable API.

mod driver;
mod facts;
mod feature;
mod limits;
mod presets;
mod profile;

pub use driver::Quirks;
pub use facts::FactError;
pub use feature::{Feature, Features};
pub use limits::Limits;
pub use profile::{Host, HostStage, Independence};
