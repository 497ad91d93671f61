//! Checks what crosses from C, and keeps panics from crossing back.

use std::ffi::{CStr, CString, c_char, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{ptr, slice};

use rdna_recomp::GuestMemory;

use crate::error::{RecompError, RecompStatus};

pub(crate) type Result<T> = std::result::Result<T, RecompError>;

/// Far above any struct of any version, and low enough to catch a size that was never set.
const MAX_STRUCT_BYTES: usize = 4096;

/// Runs a function's body, and reports how it went.
pub(crate) unsafe fn report(error: *mut *mut RecompError, body: impl FnOnce() -> Result<()>) -> RecompStatus {
    let bug = |_| Err(RecompError::new(RecompStatus::RecompErrorInternal, "the library panicked"));
    let failure = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(bug).err();
    let status = failure.as_ref().map_or(RecompStatus::RecompOk, |failure| failure.status);
    if !error.is_null() {
        unsafe { error.write_unaligned(failure.map_or(ptr::null_mut(), |failure| Box::into_raw(Box::new(failure)))) };
    }
    status
}

/// [`report`] for a function whose status says all.
pub(crate) fn status(body: impl FnOnce() -> Result<()>) -> RecompStatus {
    unsafe { report(ptr::null_mut(), body) }
}

/// [`report`] for a function that makes a handle.
pub(crate) unsafe fn create<T>(
    out: *mut *mut T,
    error: *mut *mut RecompError,
    make: impl FnOnce() -> Result<T>,
) -> RecompStatus {
    unsafe {
        report(error, || {
            put(out, ptr::null_mut())?;
            put(out, Box::into_raw(Box::new(make()?)))
        })
    }
}

pub(crate) unsafe fn destroy<T>(handle: *mut T) {
    if !handle.is_null() {
        drop(unsafe { Box::from_raw(handle) });
    }
}

/// A pointer that must not be null.
pub(crate) fn given<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| RecompError::argument(format!("{name} is null")))
}

/// Item `index` of a list.
pub(crate) fn item<T>(list: &[T], index: usize) -> Result<&T> {
    list.get(index).ok_or_else(|| RecompError::argument(format!("index {index} is not below {}", list.len())))
}

/// Stores a result.
pub(crate) unsafe fn put<T>(out: *mut T, value: T) -> Result<()> {
    given((!out.is_null()).then(|| unsafe { out.write_unaligned(value) }), "the place for the result")
}

/// An array. It may be null if it is empty.
pub(crate) unsafe fn array<'a, T>(pointer: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    given((!pointer.is_null()).then_some(()), name)?;
    if !pointer.is_aligned() {
        return Err(RecompError::argument(format!("{name} is not aligned to {} bytes", align_of::<T>())));
    }
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(RecompError::argument(format!("{name} cannot be that long")));
    }
    Ok(unsafe { slice::from_raw_parts(pointer, count) })
}

pub(crate) unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str> {
    let text = given((!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }), name)?;
    text.to_str().map_err(|_| RecompError::argument(format!("{name} is not UTF-8")))
}

/// A hash as C holds it, low half first.
pub(crate) fn halves(hash: u128) -> [u64; 2] {
    [hash as u64, (hash >> 64) as u64]
}

pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

/// Copies `bytes` out if they fit, and says how many there are.
pub(crate) unsafe fn put_bytes(bytes: &[u8], buffer: *mut c_void, capacity: usize, size: *mut usize) -> Result<()> {
    unsafe { put(size, bytes.len()) }?;
    match buffer.is_null() {
        true => Ok(()),
        false if capacity < bytes.len() => Err(RecompError::argument("the buffer is too small")),
        false => {
            unsafe { buffer.cast::<u8>().copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
            Ok(())
        }
    }
}

/// A struct that starts with its size, as a `u32`.
///
/// # Safety
/// It is `repr(C)`, starts so, and any bits are a valid value of one that is read.
pub(crate) unsafe trait Sized32: Sized {
    /// Its size in the first version that had it. Give the old size here when a field is added.
    const FIRST_BYTES: usize = size_of::<Self>();
}

unsafe fn size_of_callers<T: Sized32>(pointer: *const T) -> Result<usize> {
    let name = || std::any::type_name::<T>().rsplit(':').next().unwrap_or_default();
    if pointer.is_null() {
        return Err(RecompError::argument(format!("the {} is null", name())));
    }
    let size = unsafe { pointer.cast::<u32>().read_unaligned() } as usize;
    if !(T::FIRST_BYTES..=MAX_STRUCT_BYTES).contains(&size) {
        return Err(RecompError::argument(format!("{}.size is {size}; set it to the struct's sizeof", name())));
    }
    Ok(size)
}

/// Reads a struct of any version. Fields that the caller's lacks are 0, and those that ours lacks must be.
pub(crate) unsafe fn read_sized<T: Sized32>(pointer: *const T) -> Result<T> {
    let size = unsafe { size_of_callers(pointer) }?;
    let known = size.min(size_of::<T>());
    if unsafe { slice::from_raw_parts(pointer.cast::<u8>().add(known), size - known) }.iter().any(|&byte| byte != 0) {
        return Err(RecompError::argument("a struct sets fields of a later version than this library"));
    }
    let mut value = std::mem::MaybeUninit::<T>::zeroed();
    unsafe {
        value.as_mut_ptr().cast::<u8>().copy_from_nonoverlapping(pointer.cast(), known);
        Ok(value.assume_init())
    }
}

/// Fills as much of a struct as both versions have. Its `size` stays.
pub(crate) unsafe fn write_sized<T: Sized32>(out: *mut T, value: T) -> Result<()> {
    let known = unsafe { size_of_callers(out) }?.min(size_of::<T>());
    let skip = size_of::<u32>();
    unsafe {
        out.cast::<u8>().add(skip).copy_from_nonoverlapping((&raw const value).cast::<u8>().add(skip), known - skip)
    };
    Ok(())
}

/// Guest memory. Where a function takes one, null refuses every read.
#[repr(C)]
pub struct RecompMemory {
    /// Fills `bytes` and returns true, or returns false if any of the range cannot be read. The address comes from
    /// the guest, so it may be anything. It must not throw.
    pub read: Option<unsafe extern "C" fn(context: *mut c_void, address: u64, bytes: *mut c_void, size: usize) -> bool>,
    pub context: *mut c_void,
}

impl GuestMemory for RecompMemory {
    fn read(&self, address: u64, bytes: &mut [u8]) -> bool {
        self.read.is_some_and(|read| unsafe { read(self.context, address, bytes.as_mut_ptr().cast(), bytes.len()) })
    }
}

pub(crate) fn guest(memory: Option<&RecompMemory>) -> &dyn GuestMemory {
    memory.map_or(&rdna_recomp::NoMemory, |memory| memory)
}
