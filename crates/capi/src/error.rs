//! Status codes and errors.

use std::ffi::{CString, c_char};
use std::ptr;

use rdna_recomp::ErrorKind;

use crate::boundary::{c_string, destroy};

/// How a call went. Later versions may add failures.
#[repr(i32)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(clippy::enum_variant_names)]
pub enum RecompStatus {
    RecompOk = 0,
    /// A null or misaligned pointer, a wrong size, an index out of range, or an unknown name or number.
    RecompErrorArgument = 1,
    /// The shader, its container or its state is damaged or contradicts itself.
    RecompErrorInvalid = 2,
    /// The input is valid, but cannot be translated.
    RecompErrorUnsupported = 3,
    /// The input is past a stated limit, or the work budget.
    RecompErrorLimit = 4,
    /// The shader needs something that the host profile does not have.
    RecompErrorHostLacks = 5,
    /// A bug in the library. Every handle is still good.
    RecompErrorInternal = 6,
    /// A file or folder could not be written.
    RecompErrorIo = 7,
    /// A look-up found nothing.
    RecompNotFound = 8,
}

/// Why a call failed.
pub struct RecompError {
    pub(crate) status: RecompStatus,
    offset: Option<u32>,
    message: CString,
    listing: CString,
}

impl RecompError {
    #[cold]
    pub(crate) fn new(status: RecompStatus, message: impl ToString) -> RecompError {
        RecompError { status, offset: None, message: c_string(&message.to_string()), listing: CString::default() }
    }

    pub(crate) fn argument(message: impl ToString) -> RecompError {
        RecompError::new(RecompStatus::RecompErrorArgument, message)
    }

    pub(crate) fn invalid(message: impl ToString) -> RecompError {
        RecompError::new(RecompStatus::RecompErrorInvalid, message)
    }

    /// The Rust API has grown a case that this library was not taught.
    pub(crate) fn unnamed(what: impl std::fmt::Debug) -> RecompError {
        RecompError::new(RecompStatus::RecompErrorInternal, format!("{what:?} has no name in C"))
    }

    pub(crate) fn not_found() -> RecompError {
        RecompError::new(RecompStatus::RecompNotFound, "not found")
    }
}

impl From<rdna_recomp::Error> for RecompError {
    fn from(error: rdna_recomp::Error) -> RecompError {
        let status = match error.kind() {
            ErrorKind::Invalid => RecompStatus::RecompErrorInvalid,
            ErrorKind::Unsupported => RecompStatus::RecompErrorUnsupported,
            ErrorKind::Limit => RecompStatus::RecompErrorLimit,
            ErrorKind::HostLacks => RecompStatus::RecompErrorHostLacks,
            _ => RecompStatus::RecompErrorInternal,
        };
        let listing = c_string(error.listing().unwrap_or_default());
        RecompError { offset: error.offset(), listing, ..RecompError::new(status, error) }
    }
}

impl From<std::io::Error> for RecompError {
    fn from(error: std::io::Error) -> RecompError {
        RecompError::new(RecompStatus::RecompErrorIo, error)
    }
}

/// A few words for a RecompStatus. The string is static.
#[unsafe(no_mangle)]
pub extern "C" fn recomp_status_message(status: i32) -> *const c_char {
    let messages = [
        c"no error",
        c"a bad argument",
        c"the input is invalid",
        c"the input cannot be translated",
        c"the input is past a limit",
        c"the host lacks a feature",
        c"a bug in the library",
        c"a file could not be written",
        c"not found",
    ];
    messages.get(status as usize).unwrap_or(&c"an unknown status").as_ptr()
}

/// One line that names the cause, with the byte offset and the instruction if there is one.
#[unsafe(no_mangle)]
pub extern "C" fn recomp_error_message(error: Option<&RecompError>) -> *const c_char {
    error.map_or(ptr::null(), |error| error.message.as_ptr())
}

/// The disassembly round the fault, or an empty string.
#[unsafe(no_mangle)]
pub extern "C" fn recomp_error_listing(error: Option<&RecompError>) -> *const c_char {
    error.map_or(ptr::null(), |error| error.listing.as_ptr())
}

/// The byte offset of the instruction at fault, or -1, as for null.
#[unsafe(no_mangle)]
pub extern "C" fn recomp_error_offset(error: Option<&RecompError>) -> i64 {
    error.and_then(|error| error.offset).map_or(-1, i64::from)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_error_destroy(error: *mut RecompError) {
    unsafe { destroy(error) }
}
