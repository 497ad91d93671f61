//! Plain data shared by the recompiler and its hosts.
//!
//! Internal to `rdna-recomp`: this crate is not offered to users and has no stable API.

pub mod interface;
pub mod launch;
