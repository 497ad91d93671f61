//! Replays a capture through the recompiler's public API, as an emulator would.

mod bindless;
mod descriptors;
mod execute;
mod indirect;
mod pipeline;
mod program;

pub use bindless::Bindless;
pub use program::{CompiledShader, KeyChoice, Program, RunOptions};

use rdna_recomp::resources::{PageFault, ShaderFault};

use crate::vulkan::{Gpu, GpuOptions};
use crate::{Capture, Outputs, Result};

/// A device to run captures on. Opening one is slow, so keep it; threads may share it unless it validates.
pub struct Runner {
    gpu: Gpu,
}

/// What running a capture gave.
#[derive(Debug, Clone)]
pub struct Run {
    pub outputs: Outputs,
    /// Accesses through pointers that found no memory. They read zeros or wrote nothing.
    pub faults: Vec<PageFault>,
    /// What the shaders could not do as the hardware would. With any of these, the outputs are not the hardware's.
    pub shader_faults: Vec<ShaderFault>,
    /// The base addresses of images that shaders chose on the GPU, and that the capture lacks. They read zeros.
    pub missing_images: Vec<u64>,
}

impl Runner {
    pub fn open(options: &GpuOptions) -> Result<Self> {
        Gpu::open(options).map(|gpu| Self { gpu })
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// [`Runner::compile`], then [`Runner::execute`].
    pub fn run(&self, capture: &Capture, options: &RunOptions) -> Result<Run> {
        self.execute(capture, &self.compile(capture, options)?)
    }

    /// Analyses, resolves and compiles the capture's shaders for this device.
    pub fn compile(&self, capture: &Capture, options: &RunOptions) -> Result<Program> {
        Program::compile(capture, &self.gpu.host, options)
    }

    /// Runs a program that was compiled from this capture for this device.
    pub fn execute(&self, capture: &Capture, program: &Program) -> Result<Run> {
        let run = execute::execute(&self.gpu, capture, program);
        // What the layer says explains a failure best, and must not be left for the next run.
        self.gpu.check_validation().and(run)
    }

    /// Has the driver compile every pipeline of the program's recipes. It makes no image and submits nothing, so a
    /// device that only compiles will do.
    pub fn create_pipelines(&self, capture: &Capture, program: &Program) -> Result<()> {
        let created = execute::create_pipelines(&self.gpu, capture, program);
        self.gpu.check_validation().and(created)
    }
}
