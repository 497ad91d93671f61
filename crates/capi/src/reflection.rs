//! Modules, and what a pipeline needs to know about them.

use std::ffi::{CString, c_char};
use std::mem::offset_of;
use std::ptr;
use std::sync::{Arc, OnceLock};

use rdna_recomp::interface::OutputKind;
use rdna_recomp::{BindingKind, Compiled, Module, ParameterBlock};

use crate::boundary::{Result, Sized32, c_string, create, destroy, given, halves, item, status, write_sized};
use crate::compiler::{flag, form_number};
use crate::error::{RecompError, RecompStatus};
use crate::resolve::access;

/// The host shaders that stand for one guest shader, and how to launch them.
pub struct RecompCompiled {
    pub(crate) compiled: Arc<Compiled>,
    /// By module. They are made when first asked for, so that a draw can have a handle without allocating.
    names: OnceLock<Vec<Names>>,
}

struct Names {
    features: Vec<CString>,
    approximations: Vec<CString>,
}

impl From<Arc<Compiled>> for RecompCompiled {
    fn from(compiled: Arc<Compiled>) -> RecompCompiled {
        RecompCompiled { compiled, names: OnceLock::new() }
    }
}

impl RecompCompiled {
    fn names(&self) -> &[Names] {
        let names = |Module { reflection, .. }: &Module| Names {
            features: reflection.features.iter().map(|feature| c_string(feature.name())).collect(),
            approximations: reflection.approximations.iter().map(|it| c_string(it.kind.name())).collect(),
        };
        self.names.get_or_init(|| self.compiled.modules.iter().map(names).collect())
    }
}

fn module_of(compiled: Option<&RecompCompiled>, module: u32) -> Result<&Module> {
    item(&given(compiled, "compiled")?.compiled.modules, module as usize)
}

/// A module needs VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT.
pub const RECOMP_MODULE_FULL_SUBGROUPS: u32 = 1;
/// It reads the parameter block from its RECOMP_BINDING_PARAMETERS buffer, not from push constants.
pub const RECOMP_MODULE_PARAMETERS_IN_BUFFER: u32 = 2;

/// One SPIR-V module for Vulkan 1.2 or later. Its entry point is "main".
#[repr(C)]
pub struct RecompModule {
    pub size: u32,
    /// A VkShaderStageFlagBits.
    pub stage: u32,
    /// For VkShaderModuleCreateInfo.
    pub code: *const u32,
    /// In bytes.
    pub code_size: usize,
    /// RECOMP_MODULE bits.
    pub flags: u32,
    /// A RECOMP_FORM.
    pub wave_form: u32,
    /// For VkPipelineShaderStageRequiredSubgroupSizeCreateInfo, or 0 for none.
    pub required_subgroup_size: u32,
    /// Of a compute or mesh module. It need not be the guest's; the number of groups is.
    pub workgroup_size: [u32; 3],
    /// It reads the first `parameter_bytes` of the parameter block. Push them at `push_constant_offset`.
    pub parameter_bytes: u32,
    pub push_constant_offset: u32,
    pub binding_count: u32,
    pub approximation_count: u32,
    /// Modules with equal hashes can share a pipeline, whichever shaders and keys they came from.
    pub hash: [u64; 2],
}

unsafe impl Sized32 for RecompModule {
    const FIRST_BYTES: usize = offset_of!(RecompModule, hash);
}

/// A range of guest memory: `buffers[index]`.
pub const RECOMP_BINDING_BUFFER: u32 = 1;
/// The view that recomp_image_view gives for `images[index]` and `usage`.
pub const RECOMP_BINDING_IMAGE: u32 = 2;
/// The sampler that recomp_sampler_state gives for `samplers[index]` and `usage`.
pub const RECOMP_BINDING_SAMPLER: u32 = 3;
/// The parameter block.
pub const RECOMP_BINDING_PARAMETERS: u32 = 4;
/// The words of a RecompPageTable.
pub const RECOMP_BINDING_PAGE_TABLE: u32 = 5;
/// `bytes` that start as zeros, for recomp_next_fault.
pub const RECOMP_BINDING_FAULT_RECORD: u32 = 6;
/// The words of a RecompDescriptorTable.
pub const RECOMP_BINDING_DESCRIPTOR_TABLE: u32 = 7;
/// `bytes` that start as zeros, for recomp_next_miss.
pub const RECOMP_BINDING_MISS_RECORD: u32 = 8;
/// An unsized array of `descriptor_type` that the descriptor table counts in.
pub const RECOMP_BINDING_ARRAY: u32 = 9;
/// `bytes` that start as zeros, which all shaders share and which outlive a draw.
pub const RECOMP_BINDING_GDS: u32 = 10;
/// `bytes` for each workgroup of the dispatch. Their contents do not matter.
pub const RECOMP_BINDING_LDS_SPILL: u32 = 11;
/// What recomp_launch_buffer gives for `index`.
pub const RECOMP_BINDING_LAUNCH: u32 = 12;
/// The words of a RecompMirror. Only the modules of mirrored keys have it.
pub const RECOMP_BINDING_DESCRIPTOR_MIRROR: u32 = 13;
/// As RECOMP_BINDING_BUFFER, but a uniform buffer. Only RECOMP_OPTION_UNIFORM_CONSTANTS makes these.
pub const RECOMP_BINDING_CONSTANTS: u32 = 14;
/// A uniform buffer of 32 bytes: as uint64_t, the guest address of the window, its size and its device address. Both
/// addresses are multiples of 16. Only RECOMP_OPTION_POINTER_WINDOW makes this.
pub const RECOMP_BINDING_WINDOW: u32 = 15;

/// One descriptor of a module.
#[repr(C)]
pub struct RecompBinding {
    pub size: u32,
    pub set: u32,
    pub binding: u32,
    /// A VkDescriptorType.
    pub descriptor_type: u32,
    /// A RECOMP_BINDING, which says what the next three mean.
    pub kind: u32,
    pub index: u32,
    pub usage: u32,
    pub bytes: u32,
    /// RECOMP_ACCESS bits.
    pub access: u32,
}

unsafe impl Sized32 for RecompBinding {}

/// What a module before the rasterizer writes.
pub const RECOMP_WRITES_POINT_SIZE: u32 = 0x1;
pub const RECOMP_WRITES_LAYER: u32 = 0x2;
pub const RECOMP_WRITES_VIEWPORT: u32 = 0x4;
/// What a fragment module writes, and how it runs.
pub const RECOMP_WRITES_DUAL_SOURCE: u32 = 0x8;
pub const RECOMP_WRITES_DEPTH: u32 = 0x10;
pub const RECOMP_WRITES_STENCIL: u32 = 0x20;
pub const RECOMP_WRITES_SAMPLE_MASK: u32 = 0x40;
pub const RECOMP_PIXEL_DISCARDS: u32 = 0x80;
pub const RECOMP_PIXEL_EARLY_TESTS: u32 = 0x100;
pub const RECOMP_PIXEL_PER_SAMPLE: u32 = 0x200;
/// What the positions of a `vs` or `gs` need of the pipeline: viewports at (0, 0) of RECOMP_WINDOW_SIZE, with depths
/// from 0 to 1; depthClampEnable; and negativeOneToOne of VK_EXT_depth_clip_control.
pub const RECOMP_CLIP_WINDOW: u32 = 0x400;
pub const RECOMP_CLIP_DEPTH_CLAMP: u32 = 0x800;
pub const RECOMP_CLIP_NEGATIVE_ONE_TO_ONE: u32 = 0x1000;
pub const RECOMP_WINDOW_SIZE: u32 = 16384;
const _: () = assert!(RECOMP_WINDOW_SIZE == rdna_recomp::interface::ClipSpace::WINDOW_SIZE);

/// The type of a colour output, which the attachment's format must share.
pub const RECOMP_OUTPUT_FLOAT: u8 = 0;
pub const RECOMP_OUTPUT_UINT: u8 = 1;
pub const RECOMP_OUTPUT_SINT: u8 = 2;

/// The inputs and outputs of a module.
#[repr(C)]
pub struct RecompInterface {
    pub size: u32,
    /// Bit n is set if it reads or writes location n, a vec4 of floats.
    pub inputs: u32,
    pub outputs: u32,
    /// RECOMP_WRITES, RECOMP_PIXEL and RECOMP_CLIP bits.
    pub flags: u32,
    pub clip_distances: u32,
    pub cull_distances: u32,
    /// By attachment, the VkColorComponentFlags that it writes. The pipeline's write mask must leave out the others.
    pub color_channels: [u8; 8],
    /// By attachment, a RECOMP_OUTPUT.
    pub color_kinds: [u8; 8],
    /// By attachment, which of the guest's channels each of the output's holds. Move the guest's write mask so too.
    pub color_sources: [[u8; 4]; 8],
}

unsafe impl Sized32 for RecompInterface {
    const FIRST_BYTES: usize = offset_of!(RecompInterface, color_sources);
}

/// A place where a module may not give the hardware's exact result.
#[repr(C)]
pub struct RecompApproximation {
    pub size: u32,
    /// The byte offset of the guest instruction.
    pub offset: u32,
    /// What differs, such as "denormals".
    pub kind: *const c_char,
}

unsafe impl Sized32 for RecompApproximation {}

/// One, unless the guest's stage has no match on the host.
#[unsafe(no_mangle)]
pub extern "C" fn recomp_compiled_module_count(compiled: Option<&RecompCompiled>) -> u32 {
    compiled.map_or(0, |compiled| compiled.compiled.modules.len() as u32)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_compiled_module(
    compiled: Option<&RecompCompiled>,
    module: u32,
    info: *mut RecompModule,
) -> RecompStatus {
    status(|| {
        let Module { words, reflection, hash, .. } = module_of(compiled, module)?;
        let (push_constant_offset, parameter_bytes, in_buffer) = match reflection.parameters {
            ParameterBlock::PushConstants { offset, bytes } => (offset, bytes, false),
            ParameterBlock::UniformBuffer { bytes } => (0, bytes, true),
            _ => (0, 0, false),
        };
        let value = RecompModule {
            size: 0,
            stage: reflection.stage as u32,
            code: words.as_ptr(),
            code_size: size_of_val(&words[..]),
            flags: flag(reflection.full_subgroups, RECOMP_MODULE_FULL_SUBGROUPS)
                | flag(in_buffer, RECOMP_MODULE_PARAMETERS_IN_BUFFER),
            wave_form: form_number(Some(reflection.wave_form)),
            required_subgroup_size: reflection.required_subgroup_size.unwrap_or(0),
            workgroup_size: reflection.workgroup_size.unwrap_or_default(),
            parameter_bytes,
            push_constant_offset,
            binding_count: reflection.bindings.len() as u32,
            approximation_count: reflection.approximations.len() as u32,
            hash: halves(*hash),
        };
        unsafe { write_sized(info, value) }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_compiled_binding(
    compiled: Option<&RecompCompiled>,
    module: u32,
    index: u32,
    binding: *mut RecompBinding,
) -> RecompStatus {
    use rdna_recomp::images::descriptor_table::MISS_RECORD_BYTES;
    use rdna_recomp::resources::{GDS_BYTES, page_table::FAULT_RECORD_BYTES};
    status(|| {
        let own = item(&module_of(compiled, module)?.reflection.bindings, index as usize)?;
        let (kind, index, usage, bytes) = match own.kind {
            BindingKind::Constants { index } => (RECOMP_BINDING_CONSTANTS, index, 0, 0),
            BindingKind::Window => (RECOMP_BINDING_WINDOW, 0, 0, 0),
            BindingKind::Buffer { index } => (RECOMP_BINDING_BUFFER, index, 0, 0),
            BindingKind::Image { index, usage } => (RECOMP_BINDING_IMAGE, index, usage.bits(), 0),
            BindingKind::Sampler { index, usage } => (RECOMP_BINDING_SAMPLER, index, usage.bits(), 0),
            BindingKind::Parameters => (RECOMP_BINDING_PARAMETERS, 0, 0, 0),
            BindingKind::PageTable => (RECOMP_BINDING_PAGE_TABLE, 0, 0, 0),
            BindingKind::FaultRecord => (RECOMP_BINDING_FAULT_RECORD, 0, 0, FAULT_RECORD_BYTES),
            BindingKind::DescriptorTable => (RECOMP_BINDING_DESCRIPTOR_TABLE, 0, 0, 0),
            BindingKind::MissRecord => (RECOMP_BINDING_MISS_RECORD, 0, 0, MISS_RECORD_BYTES),
            BindingKind::SampledImageArray | BindingKind::StorageImageArray | BindingKind::SamplerArray => {
                (RECOMP_BINDING_ARRAY, 0, 0, 0)
            }
            BindingKind::DescriptorMirror => (RECOMP_BINDING_DESCRIPTOR_MIRROR, 0, 0, 0),
            BindingKind::Gds => (RECOMP_BINDING_GDS, 0, 0, GDS_BYTES),
            BindingKind::LdsSpill { bytes_per_group } => (RECOMP_BINDING_LDS_SPILL, 0, 0, bytes_per_group),
            BindingKind::Launch(buffer) => (RECOMP_BINDING_LAUNCH, buffer.0, 0, 0),
            other => return Err(RecompError::unnamed(other)),
        };
        let value = RecompBinding {
            size: 0,
            set: own.set,
            binding: own.binding,
            descriptor_type: rdna_recomp::vulkan::descriptor_type(own.kind).as_raw() as u32,
            kind,
            index,
            usage,
            bytes,
            access: access(own.usage),
        };
        unsafe { write_sized(binding, value) }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_compiled_interface(
    compiled: Option<&RecompCompiled>,
    module: u32,
    info: *mut RecompInterface,
) -> RecompStatus {
    status(|| {
        let own = &module_of(compiled, module)?.reflection.interface;
        let (vertex, pixel) = (&own.vertex, &own.pixel);
        let clip = own.clip_space;
        let value = RecompInterface {
            size: 0,
            inputs: own.inputs,
            outputs: own.outputs,
            flags: flag(vertex.point_size, RECOMP_WRITES_POINT_SIZE)
                | flag(vertex.layer, RECOMP_WRITES_LAYER)
                | flag(vertex.viewport, RECOMP_WRITES_VIEWPORT)
                | flag(pixel.dual_source, RECOMP_WRITES_DUAL_SOURCE)
                | flag(pixel.depth, RECOMP_WRITES_DEPTH)
                | flag(pixel.stencil, RECOMP_WRITES_STENCIL)
                | flag(pixel.sample_mask, RECOMP_WRITES_SAMPLE_MASK)
                | flag(pixel.discards, RECOMP_PIXEL_DISCARDS)
                | flag(pixel.early_tests, RECOMP_PIXEL_EARLY_TESTS)
                | flag(pixel.per_sample, RECOMP_PIXEL_PER_SAMPLE)
                | flag(clip.window, RECOMP_CLIP_WINDOW)
                | flag(clip.depth_clamp, RECOMP_CLIP_DEPTH_CLAMP)
                | flag(clip.negative_one_to_one, RECOMP_CLIP_NEGATIVE_ONE_TO_ONE),
            clip_distances: vertex.clip_distances.into(),
            cull_distances: vertex.cull_distances.into(),
            color_channels: pixel.colors.map(|color| color.channels),
            color_sources: pixel.colors.map(|color| color.sources),
            color_kinds: pixel.colors.map(|color| match color.kind {
                OutputKind::Float => RECOMP_OUTPUT_FLOAT,
                OutputKind::Uint => RECOMP_OUTPUT_UINT,
                OutputKind::Sint => RECOMP_OUTPUT_SINT,
            }),
        };
        unsafe { write_sized(info, value) }
    })
}

/// Vulkan's name for a feature that the module needs enabled, or null past the last. The host profile has them all.
#[unsafe(no_mangle)]
pub extern "C" fn recomp_compiled_feature(compiled: Option<&RecompCompiled>, module: u32, index: u32) -> *const c_char {
    let name = compiled.and_then(|compiled| compiled.names().get(module as usize)?.features.get(index as usize));
    name.map_or(ptr::null(), |name| name.as_ptr())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_compiled_approximation(
    compiled: Option<&RecompCompiled>,
    module: u32,
    index: u32,
    approximation: *mut RecompApproximation,
) -> RecompStatus {
    status(|| {
        let offset = item(&module_of(compiled, module)?.reflection.approximations, index as usize)?.offset;
        let kind = given(compiled, "compiled")?.names()[module as usize].approximations[index as usize].as_ptr();
        unsafe { write_sized(approximation, RecompApproximation { size: 0, offset, kind }) }
    })
}

/// Another handle to the same modules. It copies no SPIR-V.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_compiled_clone(
    compiled: Option<&RecompCompiled>,
    copy: *mut *mut RecompCompiled,
) -> RecompStatus {
    unsafe { create(copy, ptr::null_mut(), || Ok(given(compiled, "compiled")?.compiled.clone().into())) }
}

/// Not for those of a RecompPrepared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_compiled_destroy(compiled: *mut RecompCompiled) {
    unsafe { destroy(compiled) }
}
