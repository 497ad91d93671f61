//! Captures of one dispatch or draw (`docs/captures.md`), and a Vulkan runner that replays them as an emulator would.
//!
//! Internal to the `recomp` tool and its tests: this crate has no stable API.

pub mod capture;
mod draw;
mod error;
mod files;
mod json;
mod outputs;
pub mod reference;
mod run;
pub mod vulkan;

pub use capture::Capture;
pub use error::{Error, Result};
pub use outputs::Outputs;
pub use run::{Bindless, CompiledShader, KeyChoice, Program, Run, RunOptions, Runner};
pub use vulkan::GpuOptions;
