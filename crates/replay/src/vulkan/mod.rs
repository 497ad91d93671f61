//! The Vulkan layer of the runner: one [`Gpu`] for many runs, and a [`Job`] that owns the objects of each.
#![allow(unsafe_code)]

mod features;
mod gpu;
mod guest;
mod images;
mod instance;
mod job;

pub use gpu::{Gpu, GpuOptions};
pub use guest::GuestBuffer;
pub use images::{ImageTable, Images};
pub use job::{Buffer, Job};
