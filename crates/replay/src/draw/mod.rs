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
use rdna_recomp::launch::{Call, DrawCall, IndexType, IndirectDraw};

use crate::vulkan::{GuestBuffer, Job};
use crate::{Error, Result};

/// Records the guest's own draw, with its indices if it has any. An indirect one has a count of draws.
///
/// # Safety
/// The job is inside [`Targets::render`], with a pipeline bound and all that it uses.
pub unsafe fn record_guest_draw(job: &Job, guest: &GuestBuffer, call: &Call) -> Result<()> {
    let (device, commands, buffer) = (job.device(), job.commands, guest.buffer.raw);
    let place = |address| {
        guest.locate(address).map(|it| it.start).ok_or_else(|| Error::invalid("a draw reads no memory region"))
    };
    let (Call::Draw(draw) | Call::IndirectDraw(IndirectDraw { most: draw, .. })) = call else {
        return Err(Error::invalid("a dispatch is no draw"));
    };
    let indices = draw.indices.filter(|_| draw.count != 0);
    if let Some(indices) = indices {
        let ty = match indices.ty {
            IndexType::U16 => vk::IndexType::UINT16,
            IndexType::U32 => vk::IndexType::UINT32,
            _ if job.gpu.has_extension(ash::ext::index_type_uint8::NAME) => vk::IndexType::UINT8_EXT,
            _ => return Err(Error::Device(format!("{} has no 8-bit indices", job.gpu.name()))),
        };
        // SAFETY: checking the capture showed that the region holds all the indices.
        unsafe { device.cmd_bind_index_buffer(commands, buffer, place(indices.address)?, ty) };
    }
    let DrawCall { count, instances, first_vertex, first_instance, .. } = *draw;
    // SAFETY: the caller's promise.
    unsafe {
        match (call, indices) {
            (&Call::IndirectDraw(IndirectDraw { arguments, stride, draws, draw_count: Some(counted), .. }), _) => {
                let record = if indices.is_some() {
                    ash::Device::cmd_draw_indexed_indirect_count
                } else {
                    ash::Device::cmd_draw_indirect_count
                };
                record(device, commands, buffer, place(arguments)?, buffer, place(counted)?, draws, stride);
            }
            (_, Some(_)) => device.cmd_draw_indexed(commands, count, instances, 0, first_vertex as i32, first_instance),
            (_, None) => device.cmd_draw(commands, count, instances, first_vertex, first_instance),
        }
    }
    Ok(())
}
