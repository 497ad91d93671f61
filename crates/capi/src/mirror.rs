//! The mirror of the guest's descriptor tables.

use std::ffi::c_void;
use std::ptr;

use rdna_recomp::images::{DescriptorMirror, Element, Miss};
use rdna_recomp::resources::Scale;

use crate::boundary::{RecompMemory, array, create, destroy, given, put, status, write_sized};
use crate::error::{RecompError, RecompStatus};
use crate::resolve::{RECOMP_ACCESS_READ, RecompRange, RecompResolved, RecompResources, Shared};
use crate::tables::{RecompDescriptorTable, RecompDescriptorUse, RecompTableWords, hand_over, use_of};

/// For each slot of the guest's tables of T#s and S#s, your element. With it, a shader that chooses one takes one load.
pub struct RecompMirror(DescriptorMirror);

/// Makes your view or sampler for `what`, and stores its element and, for a scaled image, its scale. It returns false
/// for what it takes to be no descriptor. It must not throw.
pub type RecompCreateElement = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        what: *const RecompDescriptorUse,
        element: *mut u32,
        scale: *mut u32,
    ) -> bool,
>;

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_mirror_create(mirror: *mut *mut RecompMirror) -> RecompStatus {
    unsafe { create(mirror, ptr::null_mut(), || Ok(RecompMirror(DescriptorMirror::new()))) }
}

/// After each resolve: reads the draw's tables if they are new, and updates `resources` to use them. `make` is called
/// for each descriptor that `known` lacks, and its answer is inserted there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_mirror_update(
    mirror: Option<&mut RecompMirror>,
    resolved: Option<&mut RecompResolved>,
    memory: Option<&RecompMemory>,
    known: Option<&mut RecompDescriptorTable>,
    make: RecompCreateElement,
    context: *mut c_void,
    resources: *mut RecompResources,
) -> RecompStatus {
    status(|| {
        let (resolved, make) = (given(resolved, "resolved")?, given(make, "make")?);
        let element = |what: &Miss| {
            let (mut index, mut scale) = (0, 1);
            unsafe { make(context, &use_of(*what).ok()?, &mut index, &mut scale) }.then_some(())?;
            Some(Element { index, scale: Scale::new(scale)? })
        };
        let memory = Shared(memory, resolved.is_on_gpu);
        given(mirror, "mirror")?.0.update(&mut resolved.resolved, &memory, &mut given(known, "known")?.0, element);
        unsafe { write_sized(resources, resolved.resources()) }
    })
}

/// Range `index` of the guest memory that the mirror was made from, or RECOMP_NOT_FOUND past the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_mirror_read(
    mirror: Option<&RecompMirror>,
    index: u32,
    range: *mut RecompRange,
) -> RecompStatus {
    status(|| {
        let read = given(mirror, "mirror")?.0.reads().nth(index as usize).ok_or_else(RecompError::not_found)?;
        unsafe {
            put(
                range,
                RecompRange { address: read.address, bytes: read.bytes, access: RECOMP_ACCESS_READ, reserved: 0 },
            )
        }
    })
}

/// Forgets the tables that have bytes in this range. Call it when the game writes there.
#[unsafe(no_mangle)]
pub extern "C" fn recomp_mirror_invalidate(
    mirror: Option<&mut RecompMirror>,
    address: u64,
    bytes: u64,
) -> RecompStatus {
    status(|| given(mirror, "mirror").map(|mirror| mirror.0.invalidate(address, bytes)))
}

/// Learns from a miss record which slots shaders chose and the mirror lacked. It gives RECOMP_NOT_FOUND if none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_mirror_learn(
    mirror: Option<&mut RecompMirror>,
    record: *const u32,
    word_count: usize,
) -> RecompStatus {
    status(|| {
        let found = given(mirror, "mirror")?.0.learn(unsafe { array(record, word_count, "record") }?);
        found.then_some(()).ok_or_else(RecompError::not_found)
    })
}

/// The contents of a RECOMP_BINDING_DESCRIPTOR_MIRROR.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_mirror_take_words(
    mirror: Option<&mut RecompMirror>,
    words: *mut RecompTableWords,
) -> RecompStatus {
    status(|| {
        let RecompMirror(mirror) = given(mirror, "mirror")?;
        unsafe { hand_over(words, move || (mirror.take_changes(), DescriptorMirror::words(mirror))) }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_mirror_destroy(mirror: *mut RecompMirror) {
    unsafe { destroy(mirror) }
}
