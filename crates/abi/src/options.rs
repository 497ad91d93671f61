//! The embedder's choices.

use std::sync::Arc;

use crate::{Probe, WaveForm};

/// Choices that do not come from the device. Start from `Options::default()` and set fields.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Options {
    /// Use this form even where a cheaper one would do: for tests and bug hunts. A form that
    /// would be wrong for the shader is an error.
    pub force_form: Option<WaveForm>,
    /// Give up exactness where the host would have to emulate it: denormals follow the host, and a fused multiply-add
    /// may round twice. Reflection lists each such place.
    pub fast_floats: bool,
    /// Read no descriptor from guest memory in `resolve`: for tables that the GPU writes. It applies to `analyse`.
    pub descriptors_on_gpu: bool,
    /// Run a `vs` or `gs` as compute, and draw its vertices from memory. It applies to `analyse`, and is for the pixel
    /// shaders that `Recipe::can_precede` names.
    pub vertices_in_memory: bool,
    /// Bind constants as uniform buffers, which most GPUs read faster, wherever that gives the same values. Modules then
    /// have bindings of the kind `Constants`. It applies to `analyse`.
    pub uniform_constants: bool,
    /// Guest memory lies in one piece of device memory, so a pointer needs no page table. Modules then have a binding of
    /// the kind `Window` in its place.
    pub pointer_window: bool,
    /// Put the guest's disassembly in the module as its source, and name values and bindings, for RenderDoc.
    pub debug_info: bool,
    /// Refuse a shader that grows past this many IR instructions. Time and memory are close to
    /// proportional to that number.
    pub work_budget: u32,
    /// Where the shader's descriptors and parameters go.
    pub layout: Layout,
    #[doc(hidden)]
    pub probe: Option<Arc<Probe>>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            force_form: None,
            fast_floats: false,
            descriptors_on_gpu: false,
            vertices_in_memory: false,
            uniform_constants: false,
            pointer_window: false,
            debug_info: false,
            work_budget: 1 << 24,
            layout: Layout::default(),
            probe: None,
        }
    }
}

/// The options that analysis reads. A shader keeps them.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct AnalysisOptions {
    pub descriptors_on_gpu: bool,
    pub vertices_in_memory: bool,
    pub uniform_constants: bool,
    pub work_budget: u32,
    /// The byte offsets of the scalar loads that read what the GPU owns, in order.
    pub gpu_loads: Vec<u32>,
    pub probe: Option<Arc<Probe>>,
}

/// The options that a compile reads.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct CompileOptions {
    pub force_form: Option<WaveForm>,
    pub fast_floats: bool,
    pub pointer_window: bool,
    pub debug_info: bool,
    pub work_budget: u32,
    pub layout: Layout,
}

/// Parts the options by phase. It names every field, so a new option does not compile until it has a phase.
pub fn by_phase(options: &Options) -> (AnalysisOptions, CompileOptions) {
    let Options {
        force_form,
        fast_floats,
        descriptors_on_gpu,
        vertices_in_memory,
        uniform_constants,
        pointer_window,
        debug_info,
        work_budget,
        layout,
        ref probe,
    } = *options;
    let (gpu_loads, probe) = (Vec::new(), probe.clone());
    (
        AnalysisOptions { descriptors_on_gpu, vertices_in_memory, uniform_constants, work_budget, gpu_loads, probe },
        CompileOptions { force_form, fast_floats, pointer_window, debug_info, work_budget, layout },
    )
}

/// The part of a pipeline layout that a shader may use. The stages of one pipeline need layouts
/// that do not overlap.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Layout {
    /// The descriptor set of the shader's own bindings.
    pub set: u32,
    /// The number of its first binding. The others follow without gaps.
    pub first_binding: u32,
    /// The descriptor set of the tables that all shaders share, for resources chosen on the GPU.
    pub table_set: u32,
    /// The byte offset of the shader's push constants: a multiple of 4.
    pub push_constant_offset: u32,
    /// How many bytes of push constants it may use. A larger parameter block goes in a buffer.
    pub push_constant_bytes: u32,
}

impl Default for Layout {
    fn default() -> Layout {
        Layout { set: 0, first_binding: 0, table_set: 3, push_constant_offset: 0, push_constant_bytes: 128 }
    }
}
