//! Plain data that every crate shares: refusals, options, and what a module's interface looks like.
//!
//! Internal to `rdna-recomp`: this crate is not offered to users and has no stable API.

mod approximation;
mod fault;
mod guest_memory;
pub mod interface;
mod launch_buffer;
mod options;
mod probe;
mod spelling;
mod wave_form;

pub use approximation::{Approximation, ApproximationKind};
pub use fault::{ErrorKind, Fault};
pub use guest_memory::{ADDRESS_MASK, GuestMemory, NoMemory};
pub use launch_buffer::LaunchBuffer;
pub use options::{AnalysisOptions, CompileOptions, Layout, Options, by_phase};
pub use probe::{Probe, ProbeSubject, Probed};
pub use spelling::nearest_name;
pub use wave_form::WaveForm;
