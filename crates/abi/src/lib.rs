//! Plain data shared by the recompiler and its hosts.
//!
//! Internal to `rdna-recomp`: this crate is not offered to users and has no stable API.

pub mod approximation;
pub mod assumption;
pub mod fault;
pub mod feature;
pub mod graphics;
pub mod guest_memory;
pub mod host;
pub mod images;
pub mod interface;
pub mod launch;
pub mod options;
pub mod registers;
pub mod resources;
pub mod stage;
pub mod wave_form;

pub use approximation::{Approximation, ApproximationKind};
pub use assumption::Assumption;
pub use fault::{ErrorKind, Fault};
pub use feature::{Feature, Features};
pub use guest_memory::{ADDRESS_MASK, GuestMemory, NoMemory};
pub use host::{Host, HostStage, Independence, Limits};
pub use options::{Layout, Options};
pub use registers::{Register, Registers, Space, reg};
pub use stage::Stage;
pub use wave_form::WaveForm;
