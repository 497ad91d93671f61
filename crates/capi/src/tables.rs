//! The tables for what shaders choose on the GPU, and the records of what those lacked.

use std::ops::Range;
use std::ptr;

use rdna_recomp::images::descriptor_table::{self, layout::ENTRY_WORDS};
use rdna_recomp::images::{DescriptorTable, ImageDescriptor, Miss, SamplerDescriptor, SamplerUsage};
use rdna_recomp::resources::{PageFault, PageTable, ShaderFault, ShaderFaultKind, page_table};
use rdna_recomp::{BindingKind, vulkan};

use crate::boundary::{Result, Sized32, array, create, destroy, given, put, read_sized, report, status, write_sized};
use crate::error::{RecompError, RecompStatus};
use crate::images::image_usage;
use crate::resolve::scale_of;

/// The size of a guest page.
pub const RECOMP_PAGE_BYTES: u32 = 16384;
/// The first elements of each descriptor array stand in for what is missing. In the image arrays they are null
/// descriptors, or any image on a host without those. Sampler n is the state of an all-zero S# for usage n.
pub const RECOMP_RESERVED_ELEMENTS: u32 = 2;

const _: () = assert!(RECOMP_PAGE_BYTES as u64 == page_table::PAGE_BYTES);
const _: () = assert!(RECOMP_RESERVED_ELEMENTS == descriptor_table::RESERVED_ELEMENTS);

/// A table's contents, for its buffer. It only grows.
#[repr(C)]
pub struct RecompTableWords {
    pub size: u32,
    pub word_count: u32,
    pub words: *const u32,
    /// The words that changed since the last time they were taken.
    pub first_changed: u32,
    pub changed_count: u32,
}

unsafe impl Sized32 for RecompTableWords {}

/// Checks `out` before `take` forgets the changes.
pub(crate) unsafe fn hand_over<'a>(
    out: *mut RecompTableWords,
    take: impl FnOnce() -> (Option<Range<usize>>, &'a [u32]),
) -> Result<()> {
    let describe = |changed: Range<usize>, words: &[u32]| RecompTableWords {
        size: 0,
        word_count: words.len() as u32,
        words: words.as_ptr(),
        first_changed: changed.start as u32,
        changed_count: changed.len() as u32,
    };
    unsafe { write_sized(out, describe(0..0, &[])) }?;
    let (changed, words) = take();
    unsafe { write_sized(out, describe(changed.unwrap_or(0..0), words)) }
}

/// Maps guest addresses to device addresses.
pub struct RecompPageTable(PageTable);

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_page_table_create(table: *mut *mut RecompPageTable) -> RecompStatus {
    unsafe { create(table, ptr::null_mut(), || Ok(RecompPageTable(PageTable::new()))) }
}

/// Maps whole pages to memory from vkGetBufferDeviceAddress. An access may cross into the next page only if that
/// follows in device memory too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_page_table_map(
    table: Option<&mut RecompPageTable>,
    address: u64,
    bytes: u64,
    device_address: u64,
    writable: bool,
    error: *mut *mut RecompError,
) -> RecompStatus {
    let map = || given(table, "table")?.0.map(address, bytes, device_address, writable).map_err(RecompError::argument);
    unsafe { report(error, map) }
}

#[unsafe(no_mangle)]
pub extern "C" fn recomp_page_table_unmap(
    table: Option<&mut RecompPageTable>,
    address: u64,
    bytes: u64,
) -> RecompStatus {
    status(|| given(table, "table")?.0.unmap(address, bytes).map_err(RecompError::argument))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_page_table_take_words(
    table: Option<&mut RecompPageTable>,
    words: *mut RecompTableWords,
) -> RecompStatus {
    status(|| {
        let RecompPageTable(table) = given(table, "table")?;
        unsafe { hand_over(words, move || (table.take_changes(), PageTable::words(table))) }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_page_table_destroy(table: *mut RecompPageTable) {
    unsafe { destroy(table) }
}

/// An access that the page table did not allow. It read zeros, or wrote nothing.
#[repr(C)]
pub struct RecompFault {
    pub size: u32,
    /// 1 for a write.
    pub write: u32,
    pub page_address: u64,
}

unsafe impl Sized32 for RecompFault {}

/// The next fault in the words of a fault record, or RECOMP_NOT_FOUND. Start `cursor` at 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_next_fault(
    record: *const u32,
    word_count: usize,
    cursor: Option<&mut usize>,
    fault: *mut RecompFault,
) -> RecompStatus {
    status(|| unsafe {
        let cursor = given(cursor, "cursor")?;
        let found = PageFault::in_record(array(record, word_count, "record")?).nth(*cursor);
        let PageFault { page_address, write, .. } = found.ok_or_else(RecompError::not_found)?;
        *cursor += 1;
        write_sized(fault, RecompFault { size: 0, write: write.into(), page_address })
    })
}

/// An indirect jump went to code that was not compiled, and the wave ended there.
pub const RECOMP_SHADER_FAULT_JUMP: u32 = 0;
/// A wave halted or aborted, and ended there.
pub const RECOMP_SHADER_FAULT_HALT: u32 = 1;
/// An access to scratch memory had a format or an index.
pub const RECOMP_SHADER_FAULT_SCRATCH: u32 = 2;
/// An indirect draw was larger than its bound, and was cut short.
pub const RECOMP_SHADER_FAULT_BOUND: u32 = 3;

// C numbers the kinds as Rust does.
const _: () = {
    assert!(RECOMP_SHADER_FAULT_JUMP == ShaderFaultKind::Jump as u32);
    assert!(RECOMP_SHADER_FAULT_HALT == ShaderFaultKind::Halt as u32);
    assert!(RECOMP_SHADER_FAULT_SCRATCH == ShaderFaultKind::Scratch as u32);
    assert!(RECOMP_SHADER_FAULT_BOUND == ShaderFaultKind::Bound as u32);
};

/// Something that a shader met on the GPU, after which its results are not the hardware's.
#[repr(C)]
pub struct RecompShaderFault {
    pub size: u32,
    /// A RECOMP_SHADER_FAULT value. Later versions may add more.
    pub kind: u32,
    /// The byte offset of the guest instruction.
    pub offset: u32,
}

unsafe impl Sized32 for RecompShaderFault {}

/// The next shader fault in the words of a fault record, or RECOMP_NOT_FOUND. Start `cursor` at 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_next_shader_fault(
    record: *const u32,
    word_count: usize,
    cursor: Option<&mut usize>,
    fault: *mut RecompShaderFault,
) -> RecompStatus {
    status(|| unsafe {
        let cursor = given(cursor, "cursor")?;
        let found = ShaderFault::in_record(array(record, word_count, "record")?).nth(*cursor);
        let ShaderFault { kind, offset, .. } = found.ok_or_else(RecompError::not_found)?;
        *cursor += 1;
        write_sized(fault, RecompShaderFault { size: 0, kind: kind as u32, offset })
    })
}

/// Maps the T#s and S#s that shaders choose on the GPU to elements of the descriptor arrays.
pub struct RecompDescriptorTable(pub(crate) DescriptorTable);

/// A descriptor, with the use that a shader has for it.
#[repr(C)]
pub struct RecompDescriptorUse {
    pub size: u32,
    /// The VkDescriptorType of the array that it belongs in: sampler, sampled image or storage image.
    pub descriptor_type: u32,
    /// For recomp_image_view or recomp_sampler_state.
    pub usage: u32,
    /// A T#, or an S# and four zeros.
    pub words: [u32; 8],
}

unsafe impl Sized32 for RecompDescriptorUse {}

fn descriptor_type(kind: BindingKind) -> u32 {
    vulkan::descriptor_type(kind).as_raw() as u32
}

unsafe fn miss_of(what: *const RecompDescriptorUse) -> Result<Miss> {
    let RecompDescriptorUse { descriptor_type: given, usage, words: words @ [a, b, c, d, ..], .. } =
        unsafe { read_sized(what) }?;
    if given == descriptor_type(BindingKind::SamplerArray) {
        return Ok(Miss::Sampler(SamplerDescriptor([a, b, c, d]), SamplerUsage::from_bits(usage)));
    }
    Ok(Miss::Image(ImageDescriptor(words), image_usage(usage)?))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_descriptor_table_create(table: *mut *mut RecompDescriptorTable) -> RecompStatus {
    unsafe { create(table, ptr::null_mut(), || Ok(RecompDescriptorTable(DescriptorTable::new()))) }
}

/// Says which element of its array holds your view or sampler for `what`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_descriptor_table_insert(
    table: Option<&mut RecompDescriptorTable>,
    what: *const RecompDescriptorUse,
    element: u32,
) -> RecompStatus {
    unsafe { recomp_descriptor_table_insert_scaled(table, what, element, 1) }
}

/// The same for an image that is `scale` times as wide and high as the guest's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_descriptor_table_insert_scaled(
    table: Option<&mut RecompDescriptorTable>,
    what: *const RecompDescriptorUse,
    element: u32,
    scale: u32,
) -> RecompStatus {
    let full = |error| RecompError::new(RecompStatus::RecompErrorLimit, error);
    status(|| {
        given(table, "table")?.0.insert_scaled(&unsafe { miss_of(what) }?, element, scale_of(scale)?).map_err(full)
    })
}

/// Takes `what` out and gives its element, or RECOMP_NOT_FOUND. `element` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_descriptor_table_remove(
    table: Option<&mut RecompDescriptorTable>,
    what: *const RecompDescriptorUse,
    element: *mut u32,
) -> RecompStatus {
    status(|| unsafe {
        let removed = given(table, "table")?.0.remove(&miss_of(what)?).ok_or_else(RecompError::not_found)?;
        if element.is_null() { Ok(()) } else { put(element, removed) }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_descriptor_table_take_words(
    table: Option<&mut RecompDescriptorTable>,
    words: *mut RecompTableWords,
) -> RecompStatus {
    status(|| {
        let RecompDescriptorTable(table) = given(table, "table")?;
        unsafe { hand_over(words, move || (table.take_changes(), DescriptorTable::words(table))) }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_descriptor_table_destroy(table: *mut RecompDescriptorTable) {
    unsafe { destroy(table) }
}

/// The next descriptor in the words of a miss record, or RECOMP_NOT_FOUND. Start `cursor` at 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_next_miss(
    record: *const u32,
    word_count: usize,
    cursor: Option<&mut usize>,
    miss: *mut RecompDescriptorUse,
) -> RecompStatus {
    status(|| unsafe {
        let cursor = given(cursor, "cursor")?;
        let entries = array(record, word_count, "record")?.chunks_exact(ENTRY_WORDS as usize).enumerate();
        let found = entries.skip(*cursor).find_map(|(slot, entry)| Some((slot, Miss::in_record(entry).next()?)));
        let (slot, found) = found.ok_or_else(RecompError::not_found)?;
        *cursor = slot + 1;
        write_sized(miss, use_of(found)?)
    })
}

pub(crate) fn use_of(found: Miss) -> Result<RecompDescriptorUse> {
    let (kind, usage, words) = match found {
        Miss::Image(ImageDescriptor(words), usage) => (BindingKind::Image { index: 0, usage }, usage.bits(), words),
        Miss::Sampler(SamplerDescriptor([a, b, c, d]), usage) => {
            (BindingKind::SamplerArray, usage.bits(), [a, b, c, d, 0, 0, 0, 0])
        }
        other => return Err(RecompError::unnamed(other)),
    };
    Ok(RecompDescriptorUse {
        size: size_of::<RecompDescriptorUse>() as u32,
        descriptor_type: descriptor_type(kind),
        usage,
        words,
    })
}
