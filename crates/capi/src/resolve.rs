//! The work of each draw, and keys.

use std::borrow::Cow;
use std::ffi::{c_char, c_void};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ptr;

use rdna_recomp::resources::{Scale, Usage};
use rdna_recomp::{GuestMemory, Key, Resolved};

use crate::boundary::{
    RecompMemory, Result, Sized32, array, create, destroy, given, guest, item, put, put_bytes, status, write_sized,
};
use crate::compiler::{RecompCompiler, RecompShader, flag};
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
    pub(crate) is_on_gpu: RecompIsOnGpu,
    key: RecompKey,
    buffers: Vec<RecompRange>,
    images: Vec<RecompImageDescriptor>,
    samplers: Vec<RecompSamplerDescriptor>,
    reads: Vec<RecompRange>,
}

/// Asked, with the context of the RecompMemory, after a read has failed: whether the GPU owns those bytes, because
/// earlier work writes them. It must not throw.
pub type RecompIsOnGpu = Option<unsafe extern "C" fn(context: *mut c_void, address: u64, size: u64) -> bool>;

/// Guest memory, of which the GPU may own a part.
pub(crate) struct Shared<'a>(pub Option<&'a RecompMemory>, pub RecompIsOnGpu);

impl GuestMemory for Shared<'_> {
    #[inline]
    fn read(&self, address: u64, bytes: &mut [u8]) -> bool {
        self.0.is_some_and(|memory| GuestMemory::read(memory, address, bytes))
    }

    fn is_on_gpu(&self, address: u64, bytes: u64) -> bool {
        self.0.zip(self.1).is_some_and(|(memory, ask)| unsafe { ask(memory.context, address, bytes) })
    }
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
        shader.resolve(&unsafe { stage_data(data) }?, &Shared(memory, resolved.is_on_gpu), &mut resolved.resolved);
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

/// Lets each later resolve into `resolved` ask whether the GPU owns memory that it could not read.
#[unsafe(no_mangle)]
pub extern "C" fn recomp_resolved_ask_owner(
    resolved: Option<&mut RecompResolved>,
    is_on_gpu: RecompIsOnGpu,
) -> RecompStatus {
    status(|| given(resolved, "resolved").map(|resolved| resolved.is_on_gpu = is_on_gpu))
}

/// Whether a descriptor lies in memory that the GPU owns. If so, no module fits the key: call recomp_reanalyse.
#[unsafe(no_mangle)]
pub extern "C" fn recomp_resolved_has_gpu_loads(resolved: Option<&RecompResolved>) -> bool {
    resolved.is_some_and(|it| !it.resolved.gpu_loads().is_empty())
}

/// Analyses `shader` again, so that it looks those descriptors up on the GPU, and only those.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_reanalyse(
    compiler: Option<&mut RecompCompiler>,
    shader: Option<&RecompShader>,
    resolved: Option<&RecompResolved>,
    memory: Option<&RecompMemory>,
    again: *mut *mut RecompShader,
    error: *mut *mut RecompError,
) -> RecompStatus {
    let make = || {
        let (shader, resolved) = (&given(shader, "shader")?.shader, &given(resolved, "resolved")?.resolved);
        Ok(given(compiler, "compiler")?.0.reanalyse(shader, resolved, guest(memory))?.into())
    };
    unsafe { create(again, error, make) }
}

pub(crate) fn scale_of(factor: u32) -> Result<Scale> {
    Scale::new(factor).ok_or_else(|| RecompError::argument(format!("a scale is from 1 to {}", Scale::MAX)))
}

/// After each resolve while scaling is on: says how many times as wide and high as the guest's the draw's targets are,
/// and each of its images. `image_scales` has `image_count` factors, or is null for all 1. It updates `resources`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_resolved_scale(
    resolved: Option<&mut RecompResolved>,
    target_scale: u32,
    image_scales: *const u32,
    resources: *mut RecompResources,
) -> RecompStatus {
    status(|| unsafe {
        let resolved = given(resolved, "resolved")?;
        let scales = array(
            image_scales,
            if image_scales.is_null() { 0 } else { resolved.resolved.images.len() },
            "image_scales",
        )?;
        scales.iter().try_for_each(|&factor| scale_of(factor).map(drop))?;
        let of_image =
            |index, _: &_| scales.get(index).and_then(|&factor: &u32| Scale::new(factor)).unwrap_or_default();
        resolved.resolved.scale(scale_of(target_scale)?, of_image);
        write_sized(resources, resolved.resources())
    })
}

/// The bytes of buffer `index` that a dispatch of `groups` (three counts) can write: fewer than are bound, where the
/// shader's addresses follow from its ids and its user data.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_shader_written(
    shader: Option<&RecompShader>,
    resolved: Option<&RecompResolved>,
    index: u32,
    groups: *const u32,
    range: *mut RecompRange,
) -> RecompStatus {
    status(|| unsafe {
        let (resolved, groups) =
            (&given(resolved, "resolved")?.resolved, array(groups.cast::<[u32; 3]>(), 1, "groups")?[0]);
        item(&resolved.buffers, index as usize)?;
        let written = given(shader, "shader")?.shader.written(resolved, index as usize, groups);
        put(
            range,
            RecompRange { address: written.address, bytes: written.bytes, access: RECOMP_ACCESS_WRITE, reserved: 0 },
        )
    })
}

/// What one dword of the parameter block holds.
#[repr(C)]
pub struct RecompParameter {
    pub size: u32,
    /// The number of the user data, the address of the register, or the index in the list of RecompResources.
    pub index: u32,
    /// Such as "user_data", "stride" or "image".
    pub source: [c_char; 16],
}

unsafe impl Sized32 for RecompParameter {}

/// Describes dword `index` of the parameter block, or gives RECOMP_NOT_FOUND past its end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_shader_parameter(
    shader: Option<&RecompShader>,
    index: u32,
    parameter: *mut RecompParameter,
) -> RecompStatus {
    status(|| {
        let layout = given(shader, "shader")?.shader.parameter_layout();
        let own = layout.get(index as usize).ok_or_else(RecompError::not_found)?;
        let source = std::array::from_fn(|at| own.source.as_bytes().get(at).map_or(0, |&byte| byte as c_char));
        unsafe { write_sized(parameter, RecompParameter { size: 0, index: own.index, source }) }
    })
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

/// The key of a module that is right wherever `key`'s is, and that can be compiled before the draw exists. With
/// `universal`, it accepts any image and sampler too, even if those of `key` are the usual ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_key_fallback(
    key: Option<&RecompKey>,
    universal: bool,
    fallback: *mut *mut RecompKey,
) -> RecompStatus {
    let key = key_or_default(key);
    unsafe {
        create(fallback, ptr::null_mut(), || Ok(RecompKey(if universal { key.to_universal() } else { key.fallback() })))
    }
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
