//! Recompiles AMD RDNA2 shader code to SPIR-V for Vulkan.
//!
//! There are three calls, at three rates:
//!
//! | call | when | gives |
//! | --- | --- | --- |
//! | [`Compiler::analyse`] | once for a shader | a [`Shader`] |
//! | [`Shader::resolve`] | at every draw | what to bind, the parameter block and a [`Key`] |
//! | [`Compiler::compile`] | once for a shader and key | SPIR-V, with [`Reflection`] |
//!
//! ```
//! use rdna_recomp::{BindingKind, Compiler, Host, Input, NoMemory, Options, Resolved, Space, Stage, StageData};
//!
//! // v_lshlrev_b32 v1, 2, v0; buffer_store_dword v0, v1, s[0:3], 0 offen; s_endpgm
//! let code = [0x3402_0082_u32, 0xe070_1000, 0x8000_0001, 0xbf81_0000].map(u32::to_le_bytes);
//! let mut input = Input::new(code.as_flattened());
//! input.stage = Some(Stage::Cs);
//! input.registers.set_offset(Space::Sh, 0x207, 64);
//! input.registers.set_named("COMPUTE_PGM_RSRC2.USER_SGPR", 4)?;
//!
//! let mut compiler = Compiler::new(Host::default(), Options::default());
//! let shader = compiler.analyse(&input, &NoMemory)?;
//!
//! // The user data is a V# of 256 bytes.
//! let mut resolved = Resolved::default();
//! shader.resolve(&StageData::new(&[0x1_0000, 0, 256, 0x3101_6fac], 0), &NoMemory, &mut resolved);
//! assert_eq!((resolved.buffers[0].address, resolved.buffers[0].bytes), (0x1_0000, 256));
//!
//! let module = &compiler.compile(&shader, &resolved.key)?.modules[0];
//! assert_eq!(module.words[0], 0x0723_0203);
//! assert_eq!(module.reflection.bindings[0].kind, BindingKind::Buffer { index: 0 });
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! There is no global state. These Cargo features add to the core:
//!
//! | feature | default | adds |
//! | --- | --- | --- |
//! | `cache` | yes | `Cache`, which keeps modules between runs, and `ShaderTable`, which makes the three calls for a renderer |
//! | `containers` | yes | `container`, which reads shaders from files and AGC headers |
//! | `ash` | no | `vulkan`, which fills a [`Host`] from a device |

#![warn(missing_docs)]

mod bytes;
#[cfg(feature = "cache")]
mod cache;
pub mod capture;
mod compiled;
mod compiler;
#[cfg(feature = "containers")]
pub mod container;
#[doc(hidden)]
pub mod debugging;
mod digest;
mod error;
mod foreign;
mod input;
mod pipeline;
mod recording;
mod requirements;
mod shader;
mod stored_input;
#[cfg(feature = "ash")]
pub mod vulkan;

#[cfg(feature = "cache")]
pub use cache::{Cache, CacheStats, Prepared, Priority, ShaderTable, TableStats};
pub use compiled::{Compiled, Module, Reflection};
pub use compiler::Compiler;
pub use error::{Error, Result};
pub use input::{Blob, Input};
pub use rdna_recomp_abi::{
    Approximation, ApproximationKind, ErrorKind, GuestMemory, Layout, NoMemory, Options, WaveForm, interface,
};
pub use rdna_recomp_decoder::Target;
pub use rdna_recomp_host::{FactError, Feature, Features, Host, HostStage, Independence, Limits, Quirks};
pub use rdna_recomp_runtime::plan::Parameter;
pub use rdna_recomp_runtime::resources::{Binding, BindingKind, Key, ParameterBlock, Resolved, StageData};
pub use rdna_recomp_runtime::{RegisterFile, launch};
#[doc(hidden)]
pub use rdna_recomp_state::reg;
pub use rdna_recomp_state::registers::{RegisterError, legacy_user_data};
pub use rdna_recomp_state::{Assumption, Register, Registers, Space, Stage};
pub use shader::Shader;

/// Images and samplers: their descriptors, and the Vulkan objects that stand for them.
pub mod images {
    pub use rdna_recomp_runtime::descriptor_table::{self, DescriptorTable, Miss};
    pub use rdna_recomp_runtime::mirror::{DescriptorMirror, Element, TableContents, TableRange};
    pub use rdna_recomp_state::images::{
        BorderColor, Gamma, ImageAccess, ImageDescriptor, ImageDim, ImageFormat, ImageUsage, ImageView,
        SamplerDescriptor, SamplerState, SamplerUsage, TexelKind,
    };
}

/// The contract between a module and the emulator that feeds it: descriptors, keys, bindings and table layouts.
pub mod resources {
    pub use rdna_recomp_runtime::resources::*;
    pub use rdna_recomp_state::buffers::*;
}

/// The version of this library.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
