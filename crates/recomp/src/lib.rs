//! Recompiles AMD RDNA2 shader code to SPIR-V for Vulkan.
//!
//! There are three calls, at three rates:
//!
//! | call | when | gives |
//! | --- | --- | --- |
//! | [`Compiler::analyse`] | once for a shader | a [`Shader`] |
//! | [`Shader::resolve`] | at every draw | what to bind, the parameter block and a [`Key`] |
//! | [`Compiler::compile`] | once for a shader and key | SPIR-V, with [`Reflection`] |

#![warn(missing_docs)]

mod bytes;
mod cache;
mod compiled;
mod compiler;
pub mod container;
mod digest;
mod error;
mod input;
mod pipeline;
mod recording;
mod reproducer;
mod requirements;
mod shader;
mod stored_input;
#[cfg(feature = "ash")]
pub mod vulkan;

pub use cache::{Cache, CacheStats};
pub use compiled::{Compiled, Module, Reflection};
pub use compiler::Compiler;
#[doc(hidden)]
pub use compiler::Dump;
pub use error::{Error, Result};
pub use input::{Blob, Input};
#[doc(hidden)]
pub use rdna_recomp_abi::reg;
pub use rdna_recomp_abi::registers::RegisterError;
pub use rdna_recomp_abi::resources::{Binding, BindingKind, Key, ParameterBlock, Resolved, StageData};
pub use rdna_recomp_abi::{
    Approximation, ApproximationKind, Assumption, ErrorKind, Feature, Features, GuestMemory, Host, HostStage,
    Independence, Layout, Limits, NoMemory, Options, Register, Registers, Space, Stage, WaveForm, images, interface,
    launch, resources,
};
pub use rdna_recomp_decoder::Target;
pub use shader::Shader;

/// The version of this library.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
