//! The Vulkan layer of the runner: one [`Gpu`] for many runs, and a [`Job`] that owns the objects of each.
#![allow(unsafe_code)]

mod features;
mod gpu;
mod guest;
mod images;
mod instance;
mod job;
mod pipeline_cache;

pub use gpu::{Gpu, GpuOptions};
pub use guest::GuestBuffer;
pub use images::{ImageTable, Images};
pub use job::{Buffer, Job};
pub use pipeline_cache::pipeline_cache;

/// Ends the process without running its exit handlers. A driver's would wait for a shader that never ends.
pub fn exit_without_driver(status: i32) -> ! {
    // SAFETY: this is the function's signature in POSIX and in Windows' C runtime.
    unsafe extern "C" {
        safe fn _exit(status: std::ffi::c_int) -> !;
    }
    _exit(status)
}
