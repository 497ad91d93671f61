//! The register file, and the table that takes a stage from it to a module.

use std::ptr;

use rdna_recomp::{RegisterFile, ShaderTable, StageData};

use crate::boundary::{RecompMemory, Sized32, array, create, destroy, given, halves, put, report, status, write_sized};
use crate::cache::RecompCache;
use crate::compiler::{RecompCompiler, RecompShader};
use crate::error::{RecompError, RecompStatus};
use crate::input::{RecompInput, RecompStageData, space_of, stage_of};
use crate::reflection::RecompCompiled;
use crate::resolve::{RecompResolved, RecompResources, Shared};

/// The guest's registers for all stages. Keep one for each queue, and write every packet into it.
pub struct RecompRegisterFile(pub(crate) RegisterFile);

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_register_file_create(file: *mut *mut RecompRegisterFile) -> RecompStatus {
    unsafe { create(file, ptr::null_mut(), || Ok(RecompRegisterFile(RegisterFile::new()))) }
}

/// Writes `count` registers of a RECOMP_SPACE from a dword offset on, as a SET_SH_REG, SET_CONTEXT_REG or
/// SET_UCONFIG_REG packet does. Those that have no bearing on shaders are dropped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_register_file_write(
    file: Option<&mut RecompRegisterFile>,
    space: u32,
    offset: u32,
    values: *const u32,
    count: usize,
) -> RecompStatus {
    status(|| {
        given(file, "file")?.0.write(space_of(space)?, offset, unsafe { array(values, count, "values") }?);
        Ok(())
    })
}

/// The addresses and user data that `file` has for a RECOMP_STAGE. They point into it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_register_file_stage_data(
    file: Option<&RecompRegisterFile>,
    stage: u32,
    data: *mut RecompStageData,
) -> RecompStatus {
    status(|| {
        let file = given(file, "file")?;
        let StageData { user_data, code_address, back_code_address, user_data_address, .. } =
            file.0.stage_data(stage_of(stage)?);
        let (user_data_count, user_data) = (user_data.len() as u32, user_data.as_ptr());
        let value = RecompStageData {
            size: 0,
            user_data_count,
            user_data,
            code_address,
            back_code_address,
            user_data_address,
            registers: file,
        };
        unsafe { write_sized(data, value) }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_register_file_destroy(file: *mut RecompRegisterFile) {
    unsafe { destroy(file) }
}

/// Stores in key[0] and key[1] the state key that `shader`'s code has with the registers of `file`, or with its own if
/// that is null. It takes no analysis.
/// Equal state keys give equal modules, and only the bits that this shader depends on count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_shader_state_key(
    shader: Option<&RecompShader>,
    file: Option<&RecompRegisterFile>,
    key: *mut u64,
    error: *mut *mut RecompError,
) -> RecompStatus {
    unsafe {
        report(error, || {
            let RecompShader { shader, .. } = given(shader, "shader")?;
            put(key.cast(), halves(shader.state_key(file.map_or(shader.registers(), |file| file.0.registers()))?))
        })
    }
}

/// `shader` with the registers of `file`, or RECOMP_NOT_FOUND if that takes a new analysis. It does not where only
/// state for the last steps of a compile differs, such as the targets' formats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_shader_in_state(
    shader: Option<&RecompShader>,
    file: Option<&RecompRegisterFile>,
    restated: *mut *mut RecompShader,
) -> RecompStatus {
    let make = || {
        let found = given(shader, "shader")?.shader.in_state(given(file, "file")?.0.registers());
        Ok(found.ok_or_else(RecompError::not_found)?.into())
    };
    unsafe { create(restated, ptr::null_mut(), make) }
}

/// The shaders that a game has created, by address, with all that has been compiled from them. It belongs to the
/// thread that records draws. Other threads compile for it by calling recomp_cache_work.
pub struct RecompShaderTable(ShaderTable);

/// The modules for one stage of one draw. They last as long as the RecompResources that came with them;
/// recomp_compiled_clone keeps one for longer.
#[repr(C)]
pub struct RecompPrepared {
    pub size: u32,
    /// The descriptor set of the stage's own bindings.
    pub set: u32,
    /// What to draw with: the modules of the draw's own key, or the fallback until those are compiled.
    pub compiled: *const RecompCompiled,
    /// The modules of recomp_key_fallback, or null if they are not ready. They are right for this draw too, so draw with them while
    /// your driver builds a pipeline from `compiled`.
    pub fallback: *const RecompCompiled,
}

unsafe impl Sized32 for RecompPrepared {}

/// What recomp_prepare has had to do on the caller's thread.
#[repr(C)]
pub struct RecompTableStats {
    pub size: u32,
    pub reserved: u32,
    /// Draws that analysed a shader, since its state was new.
    pub analyses: u64,
    /// Draws that waited for a compile, since no module that fitted was ready.
    pub stalls: u64,
}

unsafe impl Sized32 for RecompTableStats {}

/// An empty table that compiles as `compiler` does, through `cache`. The pixel stage gets the descriptor set after
/// that of the compiler's options, and the second half of its push constants. A draw's other stages get the first half.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_shader_table_create(
    cache: Option<&RecompCache>,
    compiler: Option<&RecompCompiler>,
    table: *mut *mut RecompShaderTable,
) -> RecompStatus {
    let make = || {
        let (RecompCache(cache), RecompCompiler(compiler)) = (given(cache, "cache")?, given(compiler, "compiler")?);
        Ok(RecompShaderTable(ShaderTable::new(cache.clone(), compiler.clone())))
    };
    unsafe { create(table, ptr::null_mut(), make) }
}

/// Gives a RECOMP_STAGE the sets, first binding and push constants of `compiler`'s options instead. Call it before
/// inserting shaders: what was compiled with the old layout is dropped.
#[unsafe(no_mangle)]
pub extern "C" fn recomp_shader_table_set_layout(
    table: Option<&mut RecompShaderTable>,
    stage: u32,
    compiler: Option<&RecompCompiler>,
) -> RecompStatus {
    status(|| {
        given(table, "table")?.0.set_layout(stage_of(stage)?, given(compiler, "compiler")?.0.options().layout);
        Ok(())
    })
}

/// Adds a shader that the game has created, in place of any at its address, and requests its fallback modules. The
/// address is that of an AGC header's code, or the one given to recomp_input_set_stage_data.
#[unsafe(no_mangle)]
pub extern "C" fn recomp_shader_table_insert(
    table: Option<&mut RecompShaderTable>,
    input: Option<&RecompInput>,
) -> RecompStatus {
    status(|| {
        given(table, "table")?.0.insert(given(input, "input")?.0.clone());
        Ok(())
    })
}

/// The same for a shader that you have analysed with the table's host and options. That lets one which calls routines
/// in guest memory be compiled ahead too.
#[unsafe(no_mangle)]
pub extern "C" fn recomp_shader_table_insert_analysed(
    table: Option<&mut RecompShaderTable>,
    shader: Option<&RecompShader>,
) -> RecompStatus {
    status(|| {
        given(table, "table")?.0.insert_analysed(given(shader, "shader")?.shader.clone());
        Ok(())
    })
}

/// Drops every shader with code in these bytes of guest memory. Call it when the game frees or rewrites them.
#[unsafe(no_mangle)]
pub extern "C" fn recomp_shader_table_remove(
    table: Option<&mut RecompShaderTable>,
    address: u64,
    bytes: u64,
) -> RecompStatus {
    status(|| {
        given(table, "table")?.0.remove(address, bytes);
        Ok(())
    })
}

/// At every draw: finds the shader that `file` binds to a RECOMP_STAGE, resolves it as recomp_resolve does, and gives
/// the modules to draw with. Prepare the pixel stage first. For a draw like one that it has seen, it neither allocates nor locks. A new key is
/// compiled in the background if the fallback is ready, and otherwise here.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_prepare(
    table: Option<&mut RecompShaderTable>,
    stage: u32,
    file: Option<&RecompRegisterFile>,
    memory: Option<&RecompMemory>,
    resolved: Option<&mut RecompResolved>,
    resources: *mut RecompResources,
    prepared: *mut RecompPrepared,
    error: *mut *mut RecompError,
) -> RecompStatus {
    let (mut table, mut resolved) = (table, resolved);
    unsafe {
        match recomp_shader_table_resolve(
            table.as_deref_mut(),
            stage,
            file,
            memory,
            resolved.as_deref_mut(),
            resources,
            error,
        ) {
            RecompStatus::RecompOk => recomp_shader_table_modules(table, stage, resolved, prepared, error),
            failure => failure,
        }
    }
}

/// The first half of recomp_prepare. Between the two, you may call recomp_mirror_update and recomp_resolved_scale.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_shader_table_resolve(
    table: Option<&mut RecompShaderTable>,
    stage: u32,
    file: Option<&RecompRegisterFile>,
    memory: Option<&RecompMemory>,
    resolved: Option<&mut RecompResolved>,
    resources: *mut RecompResources,
    error: *mut *mut RecompError,
) -> RecompStatus {
    let resolve = || {
        let (RecompShaderTable(table), resolved) = (given(table, "table")?, given(resolved, "resolved")?);
        table.resolve(
            stage_of(stage)?,
            &given(file, "file")?.0,
            &Shared(memory, resolved.is_on_gpu),
            &mut resolved.resolved,
        )?;
        unsafe { write_sized(resources, resolved.resources()) }
    };
    unsafe { report(error, resolve) }
}

/// The second half of recomp_prepare.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_shader_table_modules(
    table: Option<&mut RecompShaderTable>,
    stage: u32,
    resolved: Option<&mut RecompResolved>,
    prepared: *mut RecompPrepared,
    error: *mut *mut RecompError,
) -> RecompStatus {
    let choose = || {
        let (RecompShaderTable(table), resolved) = (given(table, "table")?, given(resolved, "resolved")?);
        let stage = stage_of(stage)?;
        let found = table.modules(stage, &resolved.resolved.key)?;
        resolved.modules = [Some(found.compiled), found.fallback].map(|compiled| compiled.map(RecompCompiled::from));
        let [compiled, fallback] = resolved.modules.each_ref().map(|it| it.as_ref().map_or(ptr::null(), ptr::from_ref));
        unsafe { write_sized(prepared, RecompPrepared { size: 0, set: table.layout(stage).set, compiled, fallback }) }
    };
    unsafe { report(error, choose) }
}

/// A handle of your own to the shader that was last resolved for a RECOMP_STAGE, or RECOMP_NOT_FOUND.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_shader_table_shader(
    table: Option<&RecompShaderTable>,
    stage: u32,
    shader: *mut *mut RecompShader,
) -> RecompStatus {
    let make =
        || Ok(given(table, "table")?.0.shader(stage_of(stage)?).ok_or_else(RecompError::not_found)?.clone().into());
    unsafe { create(shader, ptr::null_mut(), make) }
}

/// Says whether you will mirror descriptor tables, and whether you will scale, so that the modules which
/// recomp_shader_table_insert requests are those that draws will need.
#[unsafe(no_mangle)]
pub extern "C" fn recomp_shader_table_expect(
    table: Option<&mut RecompShaderTable>,
    mirrored: bool,
    scaled: bool,
) -> RecompStatus {
    status(|| given(table, "table").map(|table| table.0.expect(mirrored, scaled)))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_shader_table_stats(
    table: Option<&RecompShaderTable>,
    stats: *mut RecompTableStats,
) -> RecompStatus {
    status(|| {
        let rdna_recomp::TableStats { analyses, stalls, .. } = given(table, "table")?.0.stats();
        unsafe { write_sized(stats, RecompTableStats { size: 0, reserved: 0, analyses, stalls }) }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_shader_table_destroy(table: *mut RecompShaderTable) {
    unsafe { destroy(table) }
}
