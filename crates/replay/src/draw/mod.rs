//! The fixed state of a draw on Vulkan: its targets, its graphics pipelines and its indices.
//!
//! Make [`Targets`], build each pipeline with [`Targets::pipeline`], record draws inside [`Targets::render`], and call
//! [`Targets::copy_out`] before the job is submitted and [`Targets::read`] after.
#![allow(unsafe_code)]

mod picture;
mod pipeline;
mod targets;

pub use pipeline::PipelineState;
pub use targets::Targets;

use ash::vk;
use rdna_recomp::launch::{DrawCall, IndexType};

use crate::vulkan::{GuestBuffer, Job};
use crate::{Error, Result};

/// Records the guest's own draw, with its indices if it has any.
///
/// # Safety
/// The job is inside [`Targets::render`], with a pipeline bound and all that it uses.
pub unsafe fn record_guest_draw(job: &Job, guest: &GuestBuffer, call: &DrawCall) -> Result<()> {
    let (device, commands) = (job.device(), job.commands);
    let Some(indices) = call.indices.filter(|_| call.count != 0) else {
        // SAFETY: the caller's promise.
        unsafe { device.cmd_draw(commands, call.count, call.instances, call.first_vertex, call.first_instance) };
        return Ok(());
    };
    let ty = match indices.ty {
        IndexType::U16 => vk::IndexType::UINT16,
        IndexType::U32 => vk::IndexType::UINT32,
        _ if job.gpu.has_extension(ash::ext::index_type_uint8::NAME) => vk::IndexType::UINT8_EXT,
        _ => return Err(Error::Device(format!("{} has no 8-bit indices", job.gpu.name()))),
    };
    let place = guest.locate(indices.address).ok_or_else(|| Error::invalid("the indices lie in no memory region"))?;
    // SAFETY: the caller's promise; checking the capture showed that the region holds all the indices.
    unsafe {
        device.cmd_bind_index_buffer(commands, guest.buffer.raw, place.start, ty);
        device.cmd_draw_indexed(commands, call.count, call.instances, 0, call.first_vertex as i32, call.first_instance);
    }
    Ok(())
}
