//! The contract between a module and the emulator that feeds it: keys, bindings and table layouts.

mod binding;
mod key;
pub mod page_table;
mod resolved;
mod scale;
#[doc(hidden)]
pub mod shader_fault;
mod window;

pub use binding::{Binding, BindingKind, GDS_BYTES, GUEST_GDS_BYTES, ParameterBlock, Usage, shared_bindings};
pub use key::{BufferKey, Granule, Key, KeyError};
pub use page_table::{PageFault, PageTable};
pub use resolved::{BufferRange, GuestRange, Resolved, StageData};
pub use scale::Scale;
pub use shader_fault::{ShaderFault, ShaderFaultKind};
pub use window::Window;
