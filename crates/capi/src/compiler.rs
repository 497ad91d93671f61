//! Analysing and compiling.

use std::ffi::{CString, c_char};
use std::path::Path;
use std::ptr;
use std::sync::Arc;

use rdna_recomp::{Compiler, Options, Shader, WaveForm};

use crate::boundary::{
    RecompMemory, Sized32, c_string, create, destroy, given, guest, halves, read_sized, report, status, text,
    write_sized,
};
use crate::error::{RecompError, RecompStatus};
use crate::host::RecompHost;
use crate::input::{RecompInput, meaning, stage_number};
use crate::reflection::RecompCompiled;
use crate::resolve::{RecompKey, key_or_default};

/// How the host runs a guest wave: an invocation a lane with nothing across lanes; a subgroup a wave; or several lanes
/// an invocation.
pub const RECOMP_FORM_ANY: u32 = 0;
pub const RECOMP_FORM_LANE: u32 = 1;
pub const RECOMP_FORM_SUBGROUP: u32 = 2;
pub const RECOMP_FORM_PACKED: u32 = 3;

/// Give up exactness where the host would have to emulate it: in denormals, and in fused multiply-adds.
pub const RECOMP_OPTION_FAST_FLOATS: u32 = 8;
/// Read no descriptor from guest memory in recomp_resolve: for tables that the GPU writes. It applies to analysis.
pub const RECOMP_OPTION_DESCRIPTORS_ON_GPU: u32 = 2;
/// Put the guest's disassembly in the module as its source, and name values and bindings, for RenderDoc.
pub const RECOMP_OPTION_DEBUG_INFO: u32 = 4;
/// Run a vs or gs as compute, and draw its vertices from memory: see recomp_compiled_can_precede. It applies to analysis.
pub const RECOMP_OPTION_VERTICES_IN_MEMORY: u32 = 16;
/// Bind constants as uniform buffers where that gives the same values: see RECOMP_BINDING_CONSTANTS. It applies to analysis.
pub const RECOMP_OPTION_UNIFORM_CONSTANTS: u32 = 32;
/// Guest memory lies in one piece of device memory, so pointers need no page table: see RECOMP_BINDING_WINDOW.
pub const RECOMP_OPTION_POINTER_WINDOW: u32 = 64;

/// Each option bit with its field.
fn flags(options: &mut Options) -> [(u32, &mut bool); 6] {
    [
        (RECOMP_OPTION_FAST_FLOATS, &mut options.fast_floats),
        (RECOMP_OPTION_DESCRIPTORS_ON_GPU, &mut options.descriptors_on_gpu),
        (RECOMP_OPTION_DEBUG_INFO, &mut options.debug_info),
        (RECOMP_OPTION_VERTICES_IN_MEMORY, &mut options.vertices_in_memory),
        (RECOMP_OPTION_UNIFORM_CONSTANTS, &mut options.uniform_constants),
        (RECOMP_OPTION_POINTER_WINDOW, &mut options.pointer_window),
    ]
}

const FORMS: [(u32, Option<WaveForm>); 4] = [
    (RECOMP_FORM_ANY, None),
    (RECOMP_FORM_LANE, Some(WaveForm::Lane)),
    (RECOMP_FORM_SUBGROUP, Some(WaveForm::Subgroup)),
    (RECOMP_FORM_PACKED, Some(WaveForm::Packed)),
];

pub(crate) fn form_number(form: Option<WaveForm>) -> u32 {
    FORMS.iter().find(|row| row.1 == form).map_or(RECOMP_FORM_ANY, |row| row.0)
}

/// `bit` if `set`, else 0.
pub(crate) fn flag(set: bool, bit: u32) -> u32 {
    if set { bit } else { 0 }
}

/// Analyses and compiles for one host. Give each thread its own.
pub struct RecompCompiler(pub(crate) Compiler);

/// A compiler's options. Get them, change some, and set them.
#[repr(C)]
pub struct RecompOptions {
    pub size: u32,
    /// RECOMP_OPTION bits.
    pub flags: u32,
    /// A RECOMP_FORM to use even where a cheaper one would do.
    pub force_form: u32,
    /// Refuse a shader that grows past this many IR instructions.
    pub work_budget: u32,
    /// The descriptor set of the shader's own bindings, and the number of the first. The stages of one pipeline need
    /// bindings and push constants that do not overlap.
    pub set: u32,
    pub first_binding: u32,
    /// The descriptor set of the tables that all shaders share.
    pub table_set: u32,
    /// The push constants that the shader may use. A larger parameter block goes in a buffer.
    pub push_constant_offset: u32,
    pub push_constant_bytes: u32,
}

unsafe impl Sized32 for RecompOptions {}

/// A compiler with the default options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_compiler_create(
    host: Option<&RecompHost>,
    compiler: *mut *mut RecompCompiler,
) -> RecompStatus {
    let make = || Ok(RecompCompiler(Compiler::new(given(host, "host")?.0.clone(), Options::default())));
    unsafe { create(compiler, ptr::null_mut(), make) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_compiler_get_options(
    compiler: Option<&RecompCompiler>,
    options: *mut RecompOptions,
) -> RecompStatus {
    status(|| {
        let own = given(compiler, "compiler")?.0.options();
        let value = RecompOptions {
            size: 0,
            flags: flags(&mut own.clone()).into_iter().map(|(bit, set)| flag(*set, bit)).sum(),
            force_form: form_number(own.force_form),
            work_budget: own.work_budget,
            set: own.layout.set,
            first_binding: own.layout.first_binding,
            table_set: own.layout.table_set,
            push_constant_offset: own.layout.push_constant_offset,
            push_constant_bytes: own.layout.push_constant_bytes,
        };
        unsafe { write_sized(options, value) }
    })
}

/// Changes the options of later calls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_compiler_set_options(
    compiler: Option<&mut RecompCompiler>,
    options: *const RecompOptions,
) -> RecompStatus {
    status(|| {
        let (own, new) = (given(compiler, "compiler")?.0.options_mut(), unsafe { read_sized(options) }?);
        if flags(own).iter().fold(new.flags, |rest, (bit, _)| rest & !bit) != 0 {
            return Err(RecompError::argument("an unknown option flag is set"));
        }
        own.force_form = meaning(&FORMS, new.force_form, "wave form")?;
        flags(own).into_iter().for_each(|(bit, set)| *set = new.flags & bit != 0);
        own.work_budget = new.work_budget;
        own.layout.set = new.set;
        own.layout.first_binding = new.first_binding;
        own.layout.table_set = new.table_set;
        own.layout.push_constant_offset = new.push_constant_offset;
        own.layout.push_constant_bytes = new.push_constant_bytes;
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_compiler_destroy(compiler: *mut RecompCompiler) {
    unsafe { destroy(compiler) }
}

/// An analysed shader.
pub struct RecompShader {
    pub(crate) shader: Shader,
    assumptions: Vec<CString>,
}

impl From<Shader> for RecompShader {
    fn from(shader: Shader) -> RecompShader {
        RecompShader { assumptions: shader.assumptions().iter().map(|it| c_string(&it.text)).collect(), shader }
    }
}

/// What analysis found.
#[repr(C)]
pub struct RecompShaderInfo {
    pub size: u32,
    /// A RECOMP_STAGE, given or inferred.
    pub stage: u32,
    pub wave_size: u32,
    /// How many guest instructions can be reached.
    pub instruction_count: u32,
    /// A hash of its code and state, to tell when a game has made the same shader again. It may change between versions.
    pub content_hash: [u64; 2],
}

unsafe impl Sized32 for RecompShaderInfo {}

/// Once for a shader: works out what it does and how to find its descriptors. No descriptor need exist yet. `memory`
/// is read only for code that it calls outside its blob.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_analyse(
    compiler: Option<&mut RecompCompiler>,
    input: Option<&RecompInput>,
    memory: Option<&RecompMemory>,
    shader: *mut *mut RecompShader,
    error: *mut *mut RecompError,
) -> RecompStatus {
    let analyse = || Ok(given(compiler, "compiler")?.0.analyse(&given(input, "input")?.0, guest(memory))?.into());
    unsafe { create(shader, error, analyse) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_shader_info(
    shader: Option<&RecompShader>,
    info: *mut RecompShaderInfo,
) -> RecompStatus {
    status(|| {
        let shader = &given(shader, "shader")?.shader;
        let value = RecompShaderInfo {
            size: 0,
            stage: stage_number(shader.stage()),
            wave_size: shader.wave_size(),
            instruction_count: shader.instruction_count(),
            content_hash: halves(shader.content_hash()),
        };
        unsafe { write_sized(info, value) }
    })
}

/// What was guessed because the input did not say, or null past the last guess.
#[unsafe(no_mangle)]
pub extern "C" fn recomp_shader_assumption(shader: Option<&RecompShader>, index: usize) -> *const c_char {
    shader.and_then(|shader| shader.assumptions.get(index)).map_or(ptr::null(), |text| text.as_ptr())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_shader_destroy(shader: *mut RecompShader) {
    unsafe { destroy(shader) }
}

/// Once for a shader and key: makes the SPIR-V. A null `key` is the default key, which needs no descriptor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_compile(
    compiler: Option<&mut RecompCompiler>,
    shader: Option<&RecompShader>,
    key: Option<&RecompKey>,
    compiled: *mut *mut RecompCompiled,
    error: *mut *mut RecompError,
) -> RecompStatus {
    let compile = || {
        let compiled =
            given(compiler, "compiler")?.0.compile(&given(shader, "shader")?.shader, &key_or_default(key))?;
        Ok(Arc::new(compiled).into())
    };
    unsafe { create(compiled, error, compile) }
}

/// Saves `input` to `folder` as a capture, with the guest memory that analysing and resolving it read, so that the
/// recomp tool meets the same fault. It holds the game's code, which may not be yours to publish.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_save_reproducer(
    compiler: Option<&mut RecompCompiler>,
    input: Option<&RecompInput>,
    memory: Option<&RecompMemory>,
    folder: *const c_char,
    error: *mut *mut RecompError,
) -> RecompStatus {
    unsafe {
        report(error, || {
            let folder = Path::new(text(folder, "folder")?);
            Ok(given(compiler, "compiler")?.0.save_reproducer(&given(input, "input")?.0, guest(memory), folder)?)
        })
    }
}
