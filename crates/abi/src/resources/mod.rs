//! The contract between a module and the emulator that feeds it: descriptors, keys, bindings and table layouts.

mod binding;
mod buffer;
mod format;
mod key;
mod memory;
pub mod page_table;
mod resolved;

pub use binding::{Binding, BindingKind, GDS_BUFFER_BYTES, GDS_BYTES, ParameterBlock, Usage};
pub use buffer::{BufferDescriptor, Field, RangeMode, Selector};
pub use format::{ElementLayout, Format, NumericKind};
pub use key::{BufferKey, Granule, Key, KeyError};
pub use memory::{ADDRESS_MASK, GuestMemory, NoMemory};
pub use page_table::{Fault, PageTable};
pub use resolved::{BufferRange, GuestRange, Resolved, StageData};
