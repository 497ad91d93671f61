//! RADV, AMD's open Vulkan driver, as a compiler that needs no GPU.
//!
//! It turns our SPIR-V for a 32- or 64-lane host into RDNA2 code again, which the interpreter can
//! run and whose length can be compared with the input's. The code and its registers are read from
//! the pipeline cache, whose layout is that of Mesa 22.3.

mod binary;
mod dispatch;

pub use dispatch::execute;

use anyhow::Result;
use ash::vk;
use rdna_recomp_replay::{GpuOptions, Runner};

const DEFAULT_ICD: &str = "/usr/share/vulkan/icd.d/radeon_icd.x86_64.json";

/// RADV's pipeline cache is laid out differently in each release.
#[derive(Debug, thiserror::Error)]
#[error("only Mesa 22.3's RADV can be read, and this is {0}.{1}")]
pub struct OtherMesa(u32, u32);

/// The variables that a process must start with for [`open`] to work. `RADV_ICD` names the driver's file.
pub fn environment() -> [(&'static str, String); 4] {
    let icd = std::env::var("RADV_ICD").unwrap_or_else(|_| DEFAULT_ICD.into());
    [
        ("VK_ICD_FILENAMES", icd.clone()),
        ("VK_DRIVER_FILES", icd),
        ("RADV_FORCE_FAMILY", "navi21".into()),
        ("MESA_SHADER_CACHE_DISABLE", "true".into()),
    ]
}

/// Opens the device that only compiles. Nothing can be submitted to it.
pub fn open() -> Result<Runner> {
    let runner = Runner::open(&GpuOptions::default())?;
    let version = runner.gpu().properties.driver_version;
    match (vk::api_version_major(version), vk::api_version_minor(version)) {
        (22, 3) => Ok(runner),
        (major, minor) => Err(OtherMesa(major, minor).into()),
    }
}
