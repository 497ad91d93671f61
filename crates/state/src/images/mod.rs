//! Images and samplers: their descriptors, the Vulkan objects that stand for them, and what modules know of them.
//!
//! `docs/images.md` describes the contract.

mod descriptor;
mod format;
mod key;
mod sampler;
mod uses;
mod view;

pub use descriptor::{ImageDescriptor, ImageDim};
pub use format::{ImageFormat, TexelKind};
pub use key::{ImageKey, SamplerKey};
pub use sampler::{BorderColor, SamplerDescriptor, SamplerState, SamplerUsage};
pub use uses::ImageUses;
pub use view::{Gamma, ImageAccess, ImageUsage, ImageView};
