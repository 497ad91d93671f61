//! Buffer descriptors (V#) and their formats.

mod descriptor;
mod format;

pub use descriptor::{BufferDescriptor, Field, RangeMode, Selector};
pub use format::{ElementLayout, Format, NumericKind};
