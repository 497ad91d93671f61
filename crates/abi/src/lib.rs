//! Plain data shared by the recompiler and its hosts.
//!
//! Internal to `rdna-recomp`: this crate is not offered to users and has no stable API.

pub mod approximation;
pub mod assumption;
pub mod fault;
pub mod feature;
pub mod guest_memory;
pub mod host;
pub mod interface;
pub mod launch;
pub mod options;
pub mod registers;
pub mod stage;
pub mod wave_form;
pub mod resources;
