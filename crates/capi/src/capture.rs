//! Saving a whole dispatch or draw.

use std::ffi::{c_char, c_void};
use std::path::Path;

use rdna_recomp::Input;
use rdna_recomp::capture::{Capture, ColorTarget, DepthTarget, ImageLevel, Pictures, Targets};
use rdna_recomp::images::ImageDescriptor;
use rdna_recomp::launch::Call;
use rdna_recomp::resources::GuestRange;

use crate::boundary::{RecompMemory, Result, Sized32, array, c_string, given, guest, read_sized, report, text};
use crate::compiler::{RecompCompiler, RecompShader};
use crate::error::{RecompError, RecompStatus};
use crate::input::{RecompStageData, stage_data};
use crate::launch::{RecompDraw, call_of};
use crate::resolve::{RecompImageDescriptor, RecompRange};

/// Bits of RecompCaptureInfo.flags. The first two are VkCullModeFlags.
pub const RECOMP_CAPTURE_CULL_FRONT: u32 = 1;
pub const RECOMP_CAPTURE_CULL_BACK: u32 = 2;
/// VK_FRONT_FACE_CLOCKWISE.
pub const RECOMP_CAPTURE_CLOCKWISE: u32 = 4;
/// The viewports have a negative height, so that y points up.
pub const RECOMP_CAPTURE_FLIP_Y: u32 = 8;
/// Depth is tested and not written.
pub const RECOMP_CAPTURE_READ_ONLY_DEPTH: u32 = 16;

/// One stage of a saved dispatch or draw.
#[repr(C)]
pub struct RecompCaptureStage {
    pub shader: *const RecompShader,
    pub data: *const RecompStageData,
}

/// One attachment of a saved draw.
#[repr(C)]
pub struct RecompCaptureTarget {
    pub size: u32,
    /// A VkFormat.
    pub format: u32,
    /// What it starts as, without `before`. Depth takes the first.
    pub clear: [f32; 4],
    /// For a colour target: 1 to add the products with these two VkBlendFactors.
    pub blend: u32,
    pub source_factor: u32,
    pub destination_factor: u32,
    /// For the depth target: a VkCompareOp.
    pub compare: u32,
    /// What your own renderer had there, or null: `picture_size` bytes as vkCmdCopyImageToBuffer packs them. A replay
    /// starts from `before`, and is compared with `after`.
    pub before: *const c_void,
    pub after: *const c_void,
    pub picture_size: usize,
}

unsafe impl Sized32 for RecompCaptureTarget {}

/// One mip level of an image. Give its texels in the guest's format, detiled and decompressed, with no padding:
/// `slices` slices of `rows` rows of `row_bytes` bytes. A block-compressed format has rows of blocks. Levels and layers
/// count from the resource's first, not from the T#'s.
#[repr(C)]
pub struct RecompImageLevel {
    pub descriptor: RecompImageDescriptor,
    pub level: u32,
    pub row_bytes: u32,
    pub rows: u32,
    pub slices: u32,
}

/// What recomp_save_capture saves. Whatever is 0 or null is left out.
#[repr(C)]
pub struct RecompCaptureInfo {
    pub size: u32,
    pub stage_count: u32,
    pub stages: *const RecompCaptureStage,
    /// Any text, such as the game and the frame.
    pub description: *const c_char,
    /// The draw, or null for a dispatch of `groups`.
    pub draw: *const RecompDraw,
    pub groups: [u32; 3],
    /// The size of the targets. For `layers` and `samples`, 0 means 1.
    pub width: u32,
    pub height: u32,
    pub layers: u32,
    pub samples: u32,
    /// RECOMP_CAPTURE bits.
    pub flags: u32,
    pub reserved: u32,
    /// Each viewport is x, y, width and height. With none, one covers the targets.
    pub viewport_count: u32,
    pub viewports: *const u16,
    /// The colour targets, up to the first null.
    pub colors: [*const RecompCaptureTarget; 8],
    pub depth: *const RecompCaptureTarget,
    /// Memory that the shaders reach through pointers of their own, and images that they choose on the GPU. The CPU
    /// cannot know these; all else is found.
    pub more_memory_count: u32,
    pub more_image_count: u32,
    pub more_memory: *const RecompRange,
    pub more_images: *const RecompImageDescriptor,
    /// The most bytes to save of one buffer, since some descriptors have no end. 0 means 64 MiB.
    pub buffer_limit: u64,
    /// Fills `bytes` and returns true, or returns false. It must not throw.
    pub read_texels: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            level: *const RecompImageLevel,
            bytes: *mut c_void,
            size: usize,
        ) -> bool,
    >,
    /// Gets a sentence for each thing that the capture lacks. It must not throw.
    pub report_gap: Option<unsafe extern "C" fn(context: *mut c_void, gap: *const c_char)>,
    pub context: *mut c_void,
}

unsafe impl Sized32 for RecompCaptureInfo {}

unsafe fn input(stage: &RecompCaptureStage) -> Result<Input> {
    let mut input = given(unsafe { stage.shader.as_ref() }, "a stage's shader")?.shader.input().clone();
    let data = unsafe { stage_data(stage.data) }?;
    (input.user_data, input.user_data_address) = (data.user_data.to_vec(), data.user_data_address);
    (input.code_address, input.back_code_address) = (data.code_address, data.back_code_address);
    data.registers.iter().for_each(|registers| input.registers.merge(registers));
    Ok(input)
}

unsafe fn target(pointer: *const RecompCaptureTarget) -> Result<(RecompCaptureTarget, Pictures)> {
    let target = unsafe { read_sized(pointer) }?;
    let picture = |texels: *const c_void| {
        let read = || unsafe { array(texels.cast::<u8>(), target.picture_size, "a picture") }.map(<[u8]>::to_vec);
        (!texels.is_null()).then(read).transpose()
    };
    let pictures = Pictures { before: picture(target.before)?, after: picture(target.after)? };
    Ok((target, pictures))
}

unsafe fn targets(info: &RecompCaptureInfo) -> Result<Targets> {
    if info.flags >= 2 * RECOMP_CAPTURE_READ_ONLY_DEPTH {
        return Err(RecompError::argument("an unknown capture flag is set"));
    }
    let (mut targets, has) = (Targets::default(), |flag: u32| info.flags & flag != 0);
    let rasterizer = &mut targets.rasterizer;
    (rasterizer.cull_front, rasterizer.cull_back) = (has(RECOMP_CAPTURE_CULL_FRONT), has(RECOMP_CAPTURE_CULL_BACK));
    (rasterizer.clockwise, rasterizer.flip_y) = (has(RECOMP_CAPTURE_CLOCKWISE), has(RECOMP_CAPTURE_FLIP_Y));
    (targets.size, targets.layers, targets.samples) =
        ([info.width, info.height], info.layers.max(1), info.samples.max(1));
    targets.viewports = unsafe { array(info.viewports.cast(), info.viewport_count as usize, "viewports") }?.to_vec();
    for pointer in info.colors.into_iter().take_while(|pointer| !pointer.is_null()) {
        let (given, pictures) = unsafe { target(pointer) }?;
        let mut color = ColorTarget::new(given.format);
        (color.clear, color.pictures) = (given.clear.map(f64::from), pictures);
        color.blend = (given.blend != 0).then_some([given.source_factor, given.destination_factor]);
        targets.colors.push(color);
    }
    if !info.depth.is_null() {
        let (given, pictures) = unsafe { target(info.depth) }?;
        let depth = targets.depth.insert(DepthTarget::new(given.format, given.compare));
        (depth.clear, depth.read_only, depth.pictures) =
            (given.clear[0], has(RECOMP_CAPTURE_READ_ONLY_DEPTH), pictures);
    }
    Ok(targets)
}

unsafe fn capture(info: &RecompCaptureInfo) -> Result<Capture> {
    unsafe {
        let call = if info.draw.is_null() {
            Call::Dispatch(info.groups)
        } else {
            Call::Draw(call_of(&read_sized(info.draw)?)?)
        };
        let stages = array(info.stages, info.stage_count as usize, "stages")?;
        let mut capture = Capture::new(call, stages.iter().map(|stage| input(stage)).collect::<Result<_>>()?);
        if !info.description.is_null() {
            capture.description = text(info.description, "description")?.into();
        }
        capture.targets = targets(info)?;
        let ranges = array(info.more_memory, info.more_memory_count as usize, "more_memory")?;
        capture.more_memory = ranges.iter().map(|it| GuestRange { address: it.address, bytes: it.bytes }).collect();
        let images = array(info.more_images, info.more_image_count as usize, "more_images")?;
        capture.more_images = images.iter().map(|image| ImageDescriptor(image.words)).collect();
        if info.buffer_limit != 0 {
            capture.buffer_limit = info.buffer_limit;
        }
        Ok(capture)
    }
}

/// Saves a whole dispatch or draw to `folder`: its shaders and registers, the compiler's host profile, and the tables,
/// buffers, indices and texels that it reaches. `recomp run folder -o out` replays it. `memory` and `read_texels` must
/// give what the GPU would see before the draw. It holds the game's code and data, which may not be yours to publish.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_save_capture(
    compiler: Option<&mut RecompCompiler>,
    info: *const RecompCaptureInfo,
    memory: Option<&RecompMemory>,
    folder: *const c_char,
    error: *mut *mut RecompError,
) -> RecompStatus {
    unsafe {
        report(error, || {
            let (info, folder) = (read_sized(info)?, Path::new(text(folder, "folder")?));
            let read_texels = |&ImageLevel { descriptor, level, row_bytes, rows, slices, .. }: &ImageLevel,
                               bytes: &mut [u8]| {
                let descriptor = RecompImageDescriptor { words: descriptor.0 };
                let level = RecompImageLevel { descriptor, level, row_bytes, rows, slices };
                info.read_texels.is_some_and(|read| read(info.context, &level, bytes.as_mut_ptr().cast(), bytes.len()))
            };
            let saved =
                given(compiler, "compiler")?.0.save_capture(&capture(&info)?, guest(memory), &read_texels, folder);
            let gaps = saved.map_err(|error| match error.kind() {
                std::io::ErrorKind::InvalidInput => RecompError::argument(error),
                _ => error.into(),
            })?;
            if let Some(report_gap) = info.report_gap {
                gaps.iter().for_each(|gap| report_gap(info.context, c_string(gap).as_ptr()));
            }
            Ok(())
        })
    }
}
