//! The work of each draw, and keys.

use std::borrow::Cow;
use std::ffi::c_void;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ptr;

use rdna_recomp::resources::Usage;
use rdna_recomp::{Key, Resolved};

use crate::boundary::{RecompMemory, Sized32, array, create, destroy, given, guest, put_bytes, status, write_sized};
use crate::compiler::{RecompShader, flag};
use crate::error::{RecompError, RecompStatus};
use crate::input::{RecompStageData, stage_data};
use crate::reflection::RecompCompiled;

/// What a shader does with a resource.
pub const RECOMP_ACCESS_READ: u32 = 1;
pub const RECOMP_ACCESS_WRITE: u32 = 2;

pub(crate) fn access(usage: Usage) -> u32 {
    flag(usage.read, RECOMP_ACCESS_READ) | flag(usage.write, RECOMP_ACCESS_WRITE)
}

/// Which module of a shader a draw needs. It holds no address. Where a function takes one, null is the default key.
#[derive(Default)]
pub struct RecompKey(Key);

pub(crate) fn key_or_default(key: Option<&RecompKey>) -> Cow<'_, Key> {
    key.map_or_else(Cow::default, |key| Cow::Borrowed(&key.0))
}

/// What one draw needs for one shader. Keep it between draws: once it has grown, recomp_resolve does not allocate.
#[derive(Default)]
pub struct RecompResolved {
    pub(crate) resolved: Resolved,
    /// Those of a RecompPrepared.
    pub(crate) modules: [Option<RecompCompiled>; 2],
    key: RecompKey,
    buffers: Vec<RecompRange>,
    images: Vec<RecompImageDescriptor>,
    samplers: Vec<RecompSamplerDescriptor>,
    reads: Vec<RecompRange>,
}

/// Bytes of guest memory.
#[repr(C)]
pub struct RecompRange {
    pub address: u64,
    pub bytes: u64,
    /// RECOMP_ACCESS bits.
    pub access: u32,
    pub reserved: u32,
}

/// A T#.
#[repr(C)]
#[derive(Default)]
pub struct RecompImageDescriptor {
    pub words: [u32; 8],
}

/// An S#.
#[repr(C)]
#[derive(Default)]
pub struct RecompSamplerDescriptor {
    pub words: [u32; 4],
}

/// The lists of a RecompResolved. A binding's `index` counts in them.
#[repr(C)]
pub struct RecompResources {
    pub size: u32,
    pub buffer_count: u32,
    pub image_count: u32,
    pub sampler_count: u32,
    pub parameter_count: u32,
    pub read_count: u32,
    /// The key of the module to draw with.
    pub key: *const RecompKey,
    /// What to bind as storage buffers. Where guest memory ends sooner, bind what there is. For 0 bytes, bind a null
    /// descriptor if the host has them, and otherwise any buffer.
    pub buffers: *const RecompRange,
    pub images: *const RecompImageDescriptor,
    pub samplers: *const RecompSamplerDescriptor,
    /// The parameter block, long enough for the module of any key.
    pub parameters: *const u32,
    /// What was read or tried. The result holds while these bytes and the stage data stay the same.
    pub reads: *const RecompRange,
}

unsafe impl Sized32 for RecompResources {}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_resolved_create(resolved: *mut *mut RecompResolved) -> RecompStatus {
    unsafe { create(resolved, ptr::null_mut(), || Ok(RecompResolved::default())) }
}

/// At every draw: finds what to bind, the parameter block and the key. Memory that cannot be read gives null
/// descriptors, not an error. `resources` points into `resolved`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_resolve(
    shader: Option<&RecompShader>,
    data: *const RecompStageData,
    memory: Option<&RecompMemory>,
    resolved: Option<&mut RecompResolved>,
    resources: *mut RecompResources,
) -> RecompStatus {
    status(|| {
        let (RecompShader { shader, .. }, resolved) = (given(shader, "shader")?, given(resolved, "resolved")?);
        shader.resolve(&unsafe { stage_data(data) }?, guest(memory), &mut resolved.resolved);
        unsafe { write_sized(resources, resolved.resources()) }
    })
}

/// Whether a jump or call of the shader leads to other code than when it was analysed. If so, no module fits the key:
/// analyse again with this draw's user data. `offset`, unless null, gets the byte offset of the jump.
#[unsafe(no_mangle)]
pub extern "C" fn recomp_resolved_changed_callee(resolved: Option<&RecompResolved>, offset: Option<&mut u32>) -> bool {
    let found = resolved.and_then(|it| it.resolved.changed_callee());
    if let Some((offset, found)) = offset.zip(found) {
        *offset = found;
    }
    found.is_some()
}

impl RecompResolved {
    /// Lays the result out for C.
    pub(crate) fn resources(&mut self) -> RecompResources {
        fn refill<T>(list: &mut Vec<T>, items: impl Iterator<Item = T>) -> *const T {
            list.clear();
            list.extend(items);
            list.as_ptr()
        }
        let RecompResolved { resolved, key, buffers, images, samplers, reads, .. } = self;
        key.0.clone_from(&resolved.key);
        let range = |address, bytes, usage| RecompRange { address, bytes, access: access(usage), reserved: 0 };
        RecompResources {
            size: 0,
            buffer_count: resolved.buffers.len() as u32,
            image_count: resolved.images.len() as u32,
            sampler_count: resolved.samplers.len() as u32,
            parameter_count: resolved.parameters.len() as u32,
            read_count: resolved.reads.len() as u32,
            key,
            buffers: refill(buffers, resolved.buffers.iter().map(|it| range(it.address, it.bytes, it.usage))),
            images: refill(images, resolved.images.iter().map(|it| RecompImageDescriptor { words: it.0 })),
            samplers: refill(samplers, resolved.samplers.iter().map(|it| RecompSamplerDescriptor { words: it.0 })),
            parameters: resolved.parameters.as_ptr(),
            reads: refill(reads, resolved.reads.iter().map(|it| range(it.address, it.bytes, Usage::READ))),
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_resolved_destroy(resolved: *mut RecompResolved) {
    unsafe { destroy(resolved) }
}

/// A copy to keep.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_key_clone(key: Option<&RecompKey>, copy: *mut *mut RecompKey) -> RecompStatus {
    unsafe { create(copy, ptr::null_mut(), || Ok(RecompKey(key_or_default(key).into_owned()))) }
}

/// The key that accepts any buffer descriptor, with images and samplers as in `key`. Draw with its module while the
/// better one compiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_key_generic(key: Option<&RecompKey>, generic: *mut *mut RecompKey) -> RecompStatus {
    unsafe { create(generic, ptr::null_mut(), || Ok(RecompKey(key_or_default(key).to_generic()))) }
}

#[unsafe(no_mangle)]
pub extern "C" fn recomp_key_equal(a: Option<&RecompKey>, b: Option<&RecompKey>) -> bool {
    key_or_default(a) == key_or_default(b)
}

/// A hash for your own tables. Do not store it.
#[unsafe(no_mangle)]
pub extern "C" fn recomp_key_hash(key: Option<&RecompKey>) -> u64 {
    let mut hasher = DefaultHasher::new();
    key_or_default(key).hash(&mut hasher);
    hasher.finish()
}

/// The stored form, which later versions go on reading. With a null `buffer`, only `size` is set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_key_save(
    key: Option<&RecompKey>,
    buffer: *mut c_void,
    capacity: usize,
    size: *mut usize,
) -> RecompStatus {
    status(|| unsafe { put_bytes(&key_or_default(key).to_bytes(), buffer, capacity, size) })
}

/// Reads what recomp_key_save wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_key_load(
    bytes: *const c_void,
    size: usize,
    key: *mut *mut RecompKey,
    error: *mut *mut RecompError,
) -> RecompStatus {
    unsafe {
        create(key, error, || {
            Key::from_bytes(array(bytes.cast(), size, "bytes")?).map(RecompKey).map_err(RecompError::invalid)
        })
    }
}

/// Only for keys that you made, not for that of a RecompResources.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_key_destroy(key: *mut RecompKey) {
    unsafe { destroy(key) }
}
