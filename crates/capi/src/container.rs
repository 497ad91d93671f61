//! AGC binaries, and files of any kind.

use std::ffi::{CString, c_char, c_void};
use std::ptr;

use rdna_recomp::Input;
use rdna_recomp::container::{self, agc::Binary};

use crate::boundary::{RecompMemory, array, c_string, create, destroy, given, guest, item, status};
use crate::error::{RecompError, RecompStatus};
use crate::input::{self, RecompInput};

/// A console shader: an AGC header with its code blob.
pub struct RecompAgc(Binary);

/// From a header as a file holds it, at any alignment, and its blob, whose address and size are multiples of 4.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_agc_create(
    header: *const c_void,
    header_size: usize,
    code: *const c_void,
    code_size: usize,
    agc: *mut *mut RecompAgc,
    error: *mut *mut RecompError,
) -> RecompStatus {
    unsafe {
        create(agc, error, || {
            Ok(RecompAgc(Binary::new(
                array(header.cast(), header_size, "header")?,
                input::code(code, code_size, "code")?,
            )?))
        })
    }
}

/// From a running game, before or after the system has relocated the header. A `code_address` of 0 takes the one that
/// relocation put in the header.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_agc_read(
    header_address: u64,
    code_address: u64,
    memory: Option<&RecompMemory>,
    agc: *mut *mut RecompAgc,
    error: *mut *mut RecompError,
) -> RecompStatus {
    unsafe { create(agc, error, || Ok(RecompAgc(Binary::read(header_address, code_address, guest(memory))?))) }
}

/// Joins a front half to its back half.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_agc_fuse(
    front: Option<&RecompAgc>,
    back: Option<&RecompAgc>,
    fused: *mut *mut RecompAgc,
    error: *mut *mut RecompError,
) -> RecompStatus {
    unsafe { create(fused, error, || Ok(RecompAgc(given(front, "front")?.0.fuse(&given(back, "back")?.0)?))) }
}

/// Sets a pixel shader's SPI_PS_INPUT_CNTL registers as the system does when it pairs it with `vertex`. Without this
/// or those registers, input n is assumed to read parameter n.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_agc_link(pixel: *mut RecompAgc, vertex: *const RecompAgc) -> RecompStatus {
    status(|| {
        if ptr::eq(pixel, vertex) {
            return Err(RecompError::argument("pixel and vertex are the same"));
        }
        given(unsafe { pixel.as_mut() }, "pixel")?.0.link(&given(unsafe { vertex.as_ref() }, "vertex")?.0);
        Ok(())
    })
}

/// What to analyse. Add the registers that the game sets elsewhere. A half must be fused first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_agc_input(
    agc: Option<&RecompAgc>,
    input: *mut *mut RecompInput,
    error: *mut *mut RecompError,
) -> RecompStatus {
    unsafe { create(input, error, || Ok(RecompInput(given(agc, "agc")?.0.input()?))) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_agc_destroy(agc: *mut RecompAgc) {
    unsafe { destroy(agc) }
}

/// The shaders of a file.
pub struct RecompContainer(Vec<(CString, Input)>);

/// Reads an AGC ELF, a header with its blob, an AMDGPU ELF or raw code, told apart by content.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_container_read(
    bytes: *const c_void,
    size: usize,
    container: *mut *mut RecompContainer,
    error: *mut *mut RecompError,
) -> RecompStatus {
    unsafe {
        create(container, error, || {
            let programs = container::read(array(bytes.cast(), size, "bytes")?)?;
            Ok(RecompContainer(programs.into_iter().map(|program| (c_string(&program.name), program.input)).collect()))
        })
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn recomp_container_count(container: Option<&RecompContainer>) -> usize {
    container.map_or(0, |container| container.0.len())
}

/// A kernel's or entry point's name: empty where the format has none, and null past the last.
#[unsafe(no_mangle)]
pub extern "C" fn recomp_container_name(container: Option<&RecompContainer>, index: usize) -> *const c_char {
    container.and_then(|container| container.0.get(index)).map_or(ptr::null(), |(name, _)| name.as_ptr())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_container_input(
    container: Option<&RecompContainer>,
    index: usize,
    input: *mut *mut RecompInput,
) -> RecompStatus {
    unsafe {
        create(input, ptr::null_mut(), || Ok(RecompInput(item(&given(container, "container")?.0, index)?.1.clone())))
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_container_destroy(container: *mut RecompContainer) {
    unsafe { destroy(container) }
}
