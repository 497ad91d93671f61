//! The C library: `include/recomp.h`, over the public API of `rdna-recomp`.
//!
//! The header's opening comment states the contract that every `unsafe` function here shares: each pointer is null, or
//! valid for its type and count. The doc comments are the header's.

#![allow(unsafe_code, clippy::missing_safety_doc)]

// The header follows this order.
mod boundary;

mod error;

mod host;

mod input;

mod container;

mod compiler;

mod resolve;

mod reflection;

mod images;

mod launch;
mod mirror;

mod tables;

mod cache;

mod shaders;

mod capture;

/// The version of this header.
pub const RECOMP_VERSION_MAJOR: u32 = 0;
pub const RECOMP_VERSION_MINOR: u32 = 2;
pub const RECOMP_VERSION_PATCH: u32 = 0;

const _: () = {
    const fn is(text: &str, number: u32) -> bool {
        matches!(u32::from_str_radix(text, 10), Ok(parsed) if parsed == number)
    }
    assert!(is(env!("CARGO_PKG_VERSION_MAJOR"), RECOMP_VERSION_MAJOR));
    assert!(is(env!("CARGO_PKG_VERSION_MINOR"), RECOMP_VERSION_MINOR));
    assert!(is(env!("CARGO_PKG_VERSION_PATCH"), RECOMP_VERSION_PATCH));
};

/// The library's version: major * 1000000 + minor * 1000 + patch. It serves programs built with any header up to it.
#[unsafe(no_mangle)]
pub extern "C" fn recomp_version() -> u32 {
    RECOMP_VERSION_MAJOR * 1_000_000 + RECOMP_VERSION_MINOR * 1000 + RECOMP_VERSION_PATCH
}
