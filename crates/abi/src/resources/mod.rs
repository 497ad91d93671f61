//! The contract between a module and the emulator that feeds it: descriptors, keys, bindings and table layouts.

mod binding;
mod buffer;
mod format;
mod key;
pub mod page_table;
mod resolved;

pub use binding::{Binding, BindingKind, GDS_BYTES, ParameterBlock, Usage, shared_bindings};
pub use buffer::{BufferDescriptor, Field, RangeMode, Selector};
pub use format::{ElementLayout, Format, NumericKind};
pub use key::{BufferKey, Granule, Key, KeyError};
pub use page_table::{PageFault, PageTable};
pub use resolved::{BufferRange, GuestRange, Resolved, StageData};
