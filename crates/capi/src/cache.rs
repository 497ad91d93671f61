//! The cache.

use std::ffi::c_char;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use rdna_recomp::{Cache, Priority};

use crate::boundary::{RecompMemory, Sized32, create, destroy, given, guest, status, text, write_sized};
use crate::compiler::{RecompCompiler, RecompShader};
use crate::error::{RecompError, RecompStatus};
use crate::input::{RecompInput, meaning};
use crate::reflection::RecompCompiled;
use crate::resolve::{RecompKey, key_or_default};

/// Remembers modules, and refusals too, by shader content, key, host, options and library version. Any number of
/// threads may share one, and any number of processes a folder.
pub struct RecompCache(pub(crate) Arc<Cache>);

/// How soon a module is needed: perhaps some day, as when the game has only created the shader; surely, as when the last
/// run used it; or by draws now.
pub const RECOMP_PRIORITY_LOW: u32 = 0;
pub const RECOMP_PRIORITY_NORMAL: u32 = 1;
pub const RECOMP_PRIORITY_HIGH: u32 = 2;

const PRIORITIES: [(u32, Priority); 3] = [
    (RECOMP_PRIORITY_LOW, Priority::Low),
    (RECOMP_PRIORITY_NORMAL, Priority::Normal),
    (RECOMP_PRIORITY_HIGH, Priority::High),
];

/// What a cache has done since it was made.
#[repr(C)]
pub struct RecompCacheStats {
    pub size: u32,
    pub reserved: u32,
    pub hits: u64,
    pub compiles: u64,
    pub failed_writes: u64,
}

unsafe impl Sized32 for RecompCacheStats {}

/// A cache of about `memory_bytes`. Unless `folder` is null, it also keeps up to `disk_bytes` there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_cache_create(
    folder: *const c_char,
    memory_bytes: usize,
    disk_bytes: u64,
    cache: *mut *mut RecompCache,
    error: *mut *mut RecompError,
) -> RecompStatus {
    unsafe {
        create(cache, error, || {
            if folder.is_null() {
                return Ok(RecompCache(Cache::in_memory(memory_bytes).into()));
            }
            Ok(RecompCache(Cache::open(Path::new(text(folder, "folder")?), memory_bytes, disk_bytes)?.into()))
        })
    }
}

/// recomp_analyse, but a shader that was refused before is refused at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_cache_analyse(
    cache: Option<&RecompCache>,
    compiler: Option<&mut RecompCompiler>,
    input: Option<&RecompInput>,
    memory: Option<&RecompMemory>,
    shader: *mut *mut RecompShader,
    error: *mut *mut RecompError,
) -> RecompStatus {
    let analyse = || {
        let (RecompCache(cache), RecompCompiler(compiler)) = (given(cache, "cache")?, given(compiler, "compiler")?);
        Ok(cache.analyse(compiler, &given(input, "input")?.0, guest(memory))?.into())
    };
    unsafe { create(shader, error, analyse) }
}

/// recomp_compile, unless the answer is known. Threads that ask for the same module share one compile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_cache_compile(
    cache: Option<&RecompCache>,
    compiler: Option<&mut RecompCompiler>,
    shader: Option<&RecompShader>,
    key: Option<&RecompKey>,
    compiled: *mut *mut RecompCompiled,
    error: *mut *mut RecompError,
) -> RecompStatus {
    let compile = || {
        let (RecompCache(cache), RecompCompiler(compiler)) = (given(cache, "cache")?, given(compiler, "compiler")?);
        Ok(cache.compile(compiler, &given(shader, "shader")?.shader, &key_or_default(key))?.into())
    };
    unsafe { create(compiled, error, compile) }
}

/// What recomp_cache_compile would give, or RECOMP_NOT_FOUND. It never compiles, nor waits for a thread that does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_cache_get(
    cache: Option<&RecompCache>,
    compiler: Option<&RecompCompiler>,
    shader: Option<&RecompShader>,
    key: Option<&RecompKey>,
    compiled: *mut *mut RecompCompiled,
    error: *mut *mut RecompError,
) -> RecompStatus {
    let get = || {
        let (RecompCache(cache), RecompCompiler(compiler)) = (given(cache, "cache")?, given(compiler, "compiler")?);
        let known = cache.get(compiler, &given(shader, "shader")?.shader, &key_or_default(key));
        Ok(known.ok_or_else(RecompError::not_found)??.into())
    };
    unsafe { create(compiled, error, get) }
}

/// Asks for a module in the background with a RECOMP_PRIORITY, and returns at once. recomp_cache_get has it once some
/// thread has called recomp_cache_work often enough. Asking again does nothing, unless it is with a higher priority.
#[unsafe(no_mangle)]
pub extern "C" fn recomp_cache_request(
    cache: Option<&RecompCache>,
    compiler: Option<&RecompCompiler>,
    shader: Option<&RecompShader>,
    key: Option<&RecompKey>,
    priority: u32,
) -> RecompStatus {
    status(|| {
        let (RecompCache(cache), RecompCompiler(compiler)) = (given(cache, "cache")?, given(compiler, "compiler")?);
        let priority = meaning(&PRIORITIES, priority, "priority")?;
        cache.request(compiler, &given(shader, "shader")?.shader, &key_or_default(key), priority);
        Ok(())
    })
}

/// Compiles the most urgent module that has been requested, on this thread, and gives it so that you can build its
/// pipeline here too. It returns RECOMP_NOT_FOUND if no request came within `wait_ms`. The host and options are those
/// of the request: `compiler` only lends its working memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_cache_work(
    cache: Option<&RecompCache>,
    compiler: Option<&mut RecompCompiler>,
    wait_ms: u32,
    compiled: *mut *mut RecompCompiled,
    error: *mut *mut RecompError,
) -> RecompStatus {
    let work = || {
        let (RecompCache(cache), RecompCompiler(compiler)) = (given(cache, "cache")?, given(compiler, "compiler")?);
        let done = cache.work(compiler, Duration::from_millis(wait_ms.into()));
        Ok(done.ok_or_else(RecompError::not_found)??.into())
    };
    unsafe { create(compiled, error, work) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_cache_stats(cache: Option<&RecompCache>, stats: *mut RecompCacheStats) -> RecompStatus {
    status(|| {
        let rdna_recomp::CacheStats { hits, compiles, failed_writes, .. } = given(cache, "cache")?.0.stats();
        unsafe { write_sized(stats, RecompCacheStats { size: 0, reserved: 0, hits, compiles, failed_writes }) }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_cache_destroy(cache: *mut RecompCache) {
    unsafe { destroy(cache) }
}
