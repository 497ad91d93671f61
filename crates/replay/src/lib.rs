//! Captures of one dispatch or draw (`docs/captures.md`), and a Vulkan runner that replays them as an emulator would.
//!
//! Internal to the `recomp` tool and its tests: this crate has no stable API.

pub mod capture;
pub mod draw;
mod error;
pub mod expect;
mod files;
mod json;
mod outputs;
pub mod vulkan;

pub use capture::Capture;
pub use error::{Error, Result};
pub use outputs::Outputs;
