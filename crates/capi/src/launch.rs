//! Launch recipes.

use std::ptr;

use rdna_recomp::launch::{
    BufferSource, Call, DrawCall, IndexType, Indices, IndirectDraw, Launch, LaunchBuffer, PassKind, StepKind, Topology,
};

use crate::boundary::{Result, Sized32, array, create, destroy, given, item, read_sized, report, status, write_sized};
use crate::error::{RecompError, RecompStatus};
use crate::input::meaning;
use crate::reflection::RecompCompiled;

/// A compute pipeline.
pub const RECOMP_PASS_COMPUTE: u32 = 1;
/// A graphics pipeline: these modules, those of the pixel shader's RECOMP_PASS_PIXEL, and the draw's targets and fixed state.
pub const RECOMP_PASS_RASTER: u32 = 2;
/// A graphics pipeline of these modules alone, with rasterizer discard on.
pub const RECOMP_PASS_DISCARD: u32 = 3;
/// No pipeline of its own: a pixel shader's modules, which join each raster pipeline.
pub const RECOMP_PASS_PIXEL: u32 = 4;

/// Topologies are VkPrimitiveTopology's numbers, and these: three corners of each rectangle; and, in a pass, the guest
/// draw's own topology and primitive restart.
pub const RECOMP_TOPOLOGY_RECTANGLE_LIST: u32 = 256;
pub const RECOMP_TOPOLOGY_OF_DRAW: u32 = 257;

const _: () = assert!(RECOMP_TOPOLOGY_RECTANGLE_LIST == Topology::RectangleList as u32);

/// vkCmdDispatch with the three counts.
pub const RECOMP_STEP_DISPATCH: u32 = 1;
/// The guest's own vkCmdDraw or vkCmdDrawIndexed, or for an indirect draw its own indirect command.
pub const RECOMP_STEP_GUEST_DRAW: u32 = 2;
/// vkCmdDraw of counts[0] vertices and counts[1] instances, both from 0.
pub const RECOMP_STEP_DRAW: u32 = 3;
/// vkCmdDrawMeshTasksEXT with the three counts.
pub const RECOMP_STEP_DRAW_MESH: u32 = 4;
/// vkCmdDispatchIndirect, and vkCmdDrawIndirect and vkCmdDrawMeshTasksIndirectEXT of one draw. The counts are bounds.
pub const RECOMP_STEP_DISPATCH_INDIRECT: u32 = 5;
pub const RECOMP_STEP_DRAW_INDIRECT: u32 = 6;
pub const RECOMP_STEP_DRAW_MESH_INDIRECT: u32 = 7;

/// The index of every RECOMP_BINDING_LAUNCH is below this.
pub const RECOMP_LAUNCH_BUFFER_COUNT: u32 = 11;

const _: () = assert!(RECOMP_LAUNCH_BUFFER_COUNT == Launch::BUFFER_COUNT);

/// Any valid buffer will do.
pub const RECOMP_SOURCE_UNUSED: u32 = 1;
/// A copy of the current step's constants.
pub const RECOMP_SOURCE_CONSTANTS: u32 = 2;
/// `bytes` of guest memory at `address`, only read.
pub const RECOMP_SOURCE_GUEST: u32 = 3;
/// `bytes` of device memory, needed from the first step to the last. They may hold anything at the start.
pub const RECOMP_SOURCE_TRANSIENT: u32 = 4;

/// One pipeline's worth of a compiled shader's modules.
#[repr(C)]
pub struct RecompPass {
    pub size: u32,
    /// A RECOMP_PASS.
    pub kind: u32,
    pub first_module: u32,
    pub module_count: u32,
    /// The pipeline's topology. A patch list here has one control point a patch.
    pub topology: u32,
}

unsafe impl Sized32 for RecompPass {}

/// The counts of one guest draw.
#[repr(C)]
pub struct RecompDraw {
    pub size: u32,
    pub topology: u32,
    /// Vertices, or indices if there are any, in one instance.
    pub count: u32,
    pub instances: u32,
    /// Added to each index; without indices, the first vertex.
    pub first_vertex: u32,
    pub first_instance: u32,
    /// The guest address of the first index.
    pub index_address: u64,
    /// 1, 2 or 4; or 0 for no indices.
    pub index_bytes: u32,
    /// 1 if `restart_index` ends a strip or fan.
    pub restart: u32,
    pub restart_index: u32,
    pub reserved: u32,
}

unsafe impl Sized32 for RecompDraw {}

/// One dispatch or draw to record.
#[repr(C)]
pub struct RecompStep {
    pub size: u32,
    /// A RECOMP_STEP.
    pub kind: u32,
    /// 1 if a memory barrier comes first, from the shader reads and writes of earlier steps to this one's.
    pub barrier: u32,
    /// Whose pipeline and resources to bind: an index into the shaders that were planned, and one of its passes.
    pub shader: u32,
    pub pass: u32,
    pub counts: [u32; 3],
    pub constant_count: usize,
    pub constants: *const u32,
    /// For an indirect command: the launch buffer that holds its arguments, and their byte offset there.
    pub argument_buffer: u32,
    pub argument_offset: u32,
}

unsafe impl Sized32 for RecompStep {
    const FIRST_BYTES: usize = std::mem::offset_of!(Self, argument_buffer);
}

/// Where the arguments of one indirect draw or several lie in guest memory.
#[repr(C)]
pub struct RecompIndirect {
    pub size: u32,
    /// How many indices the index buffer holds.
    pub index_count: u32,
    pub arguments: u64,
    /// The bytes from one draw's arguments to the next.
    pub stride: u32,
    /// How many draws there are, or with `draw_count` the most that there can be.
    pub draws: u32,
    /// The address of the count of draws, or 0.
    pub draw_count: u64,
}

unsafe impl Sized32 for RecompIndirect {}

/// What to bind for a RECOMP_BINDING_LAUNCH.
#[repr(C)]
pub struct RecompLaunchBuffer {
    pub size: u32,
    /// A RECOMP_SOURCE.
    pub source: u32,
    pub address: u64,
    pub bytes: u64,
}

unsafe impl Sized32 for RecompLaunchBuffer {}

/// The steps and buffers of one guest dispatch or draw. Reuse it: planning then does not allocate.
pub struct RecompLaunch(Launch);

#[unsafe(no_mangle)]
pub extern "C" fn recomp_compiled_pass_count(compiled: Option<&RecompCompiled>) -> u32 {
    compiled.map_or(0, |compiled| compiled.compiled.recipe.passes().len() as u32)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_compiled_pass(
    compiled: Option<&RecompCompiled>,
    index: u32,
    pass: *mut RecompPass,
) -> RecompStatus {
    status(|| {
        let own = item(given(compiled, "compiled")?.compiled.recipe.passes(), index as usize)?;
        let value = RecompPass {
            size: 0,
            kind: match own.kind {
                PassKind::Compute => RECOMP_PASS_COMPUTE,
                PassKind::Raster => RECOMP_PASS_RASTER,
                PassKind::Discard => RECOMP_PASS_DISCARD,
                PassKind::Pixel => RECOMP_PASS_PIXEL,
                other => return Err(RecompError::unnamed(other)),
            },
            first_module: own.modules.start,
            module_count: own.modules.len() as u32,
            topology: own.topology.map_or(RECOMP_TOPOLOGY_OF_DRAW, |topology| topology as u32),
        };
        unsafe { write_sized(pass, value) }
    })
}

/// Whether the guest's own dispatch or draw is all there is to record, so that planning may be skipped.
#[unsafe(no_mangle)]
pub extern "C" fn recomp_compiled_is_plain(compiled: Option<&RecompCompiled>) -> bool {
    compiled.is_some_and(|compiled| compiled.compiled.recipe.is_plain())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_launch_create(launch: *mut *mut RecompLaunch) -> RecompStatus {
    unsafe { create(launch, ptr::null_mut(), || Ok(RecompLaunch(Launch::default()))) }
}

pub(crate) fn call_of(draw: &RecompDraw) -> Result<DrawCall> {
    let topology = Topology::NAMES.iter().map(|row| row.1).find(|&topology| topology as u32 == draw.topology);
    let unknown = || RecompError::argument(format!("{} is no topology", draw.topology));
    let mut call = DrawCall::new(topology.ok_or_else(unknown)?, draw.count);
    (call.instances, call.first_vertex, call.first_instance) = (draw.instances, draw.first_vertex, draw.first_instance);
    let types = [(0, None), (1, Some(IndexType::U8)), (2, Some(IndexType::U16)), (4, Some(IndexType::U32))];
    call.indices = meaning(&types, draw.index_bytes, "index size")?.map(|ty| {
        let mut indices = Indices::new(draw.index_address, ty);
        indices.restart = (draw.restart != 0).then_some(draw.restart_index);
        indices
    });
    Ok(call)
}

/// Plans a draw. `shaders` are in the guest pipeline's order: hs if there is one, then vs or gs, then ps if there is one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_launch_plan(
    launch: Option<&mut RecompLaunch>,
    shaders: *const *const RecompCompiled,
    shader_count: usize,
    draw: *const RecompDraw,
    error: *mut *mut RecompError,
) -> RecompStatus {
    unsafe { report(error, || plan(launch, shaders, shader_count, Call::Draw(call_of(&read_sized(draw)?)?))) }
}

/// The same for draws whose counts only the GPU knows. `most` has the topology, the start of the index buffer, and the
/// most vertices and instances that one draw can have. A larger draw is cut short, and reported in the fault record.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_launch_plan_indirect(
    launch: Option<&mut RecompLaunch>,
    shaders: *const *const RecompCompiled,
    shader_count: usize,
    most: *const RecompDraw,
    indirect: *const RecompIndirect,
    error: *mut *mut RecompError,
) -> RecompStatus {
    unsafe {
        report(error, || {
            let given = read_sized(indirect)?;
            let mut call = IndirectDraw::new(call_of(&read_sized(most)?)?, given.arguments);
            (call.index_count, call.stride, call.draws) = (given.index_count, given.stride, given.draws);
            call.draw_count = (given.draw_count != 0).then_some(given.draw_count);
            plan(launch, shaders, shader_count, Call::IndirectDraw(call))
        })
    }
}

/// Plans a dispatch with the packet's three counts: workgroups, or threads if USE_THREAD_DIMENSIONS is set. Unless
/// `arguments` is 0, the counts lie at that guest address, and `counts` has the most that they can be.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_launch_plan_dispatch(
    launch: Option<&mut RecompLaunch>,
    shader: *const RecompCompiled,
    counts: *const u32,
    arguments: u64,
    error: *mut *mut RecompError,
) -> RecompStatus {
    unsafe {
        report(error, || {
            let most = array(counts.cast::<[u32; 3]>(), 1, "counts")?[0];
            plan(
                launch,
                &shader,
                1,
                if arguments == 0 { Call::Dispatch(most) } else { Call::IndirectDispatch { arguments, most } },
            )
        })
    }
}

unsafe fn plan(
    launch: Option<&mut RecompLaunch>,
    shaders: *const *const RecompCompiled,
    count: usize,
    call: Call,
) -> Result<()> {
    const MAX_SHADERS: usize = 3;
    if !(1..=MAX_SHADERS).contains(&count) {
        return Err(RecompError::argument(format!("a draw has 1 to {MAX_SHADERS} shaders")));
    }
    let shaders = unsafe { array(shaders, count, "shaders") }?;
    let recipe = |index: usize| given(unsafe { shaders[index].as_ref() }, "a shader").map(|it| &it.compiled.recipe);
    let mut recipes = [recipe(0)?; MAX_SHADERS];
    for (index, place) in recipes.iter_mut().enumerate().take(count) {
        *place = recipe(index)?;
    }
    given(launch, "launch")?.0.plan(&recipes[..count], &call).map_err(RecompError::invalid)
}

/// Whether a vs or gs can go before this pixel shader. On a host without barycentrics, one that reads its weights must
/// see whole primitives. If this is false, analyse the earlier shader again with RECOMP_OPTION_VERTICES_IN_MEMORY.
#[unsafe(no_mangle)]
pub extern "C" fn recomp_compiled_can_precede(
    compiled: Option<&RecompCompiled>,
    pixel: Option<&RecompCompiled>,
) -> bool {
    compiled.zip(pixel).is_some_and(|(own, pixel)| own.compiled.recipe.can_precede(&pixel.compiled.recipe))
}

#[unsafe(no_mangle)]
pub extern "C" fn recomp_launch_step_count(launch: Option<&RecompLaunch>) -> u32 {
    launch.map_or(0, |launch| launch.0.steps().len() as u32)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_launch_step(
    launch: Option<&RecompLaunch>,
    index: u32,
    step: *mut RecompStep,
) -> RecompStatus {
    status(|| {
        let own = item(given(launch, "launch")?.0.steps(), index as usize)?;
        let value = RecompStep {
            size: 0,
            kind: match own.kind {
                StepKind::Dispatch => RECOMP_STEP_DISPATCH,
                StepKind::GuestDraw => RECOMP_STEP_GUEST_DRAW,
                StepKind::Draw => RECOMP_STEP_DRAW,
                StepKind::DrawMesh => RECOMP_STEP_DRAW_MESH,
                StepKind::DispatchIndirect => RECOMP_STEP_DISPATCH_INDIRECT,
                StepKind::DrawIndirect => RECOMP_STEP_DRAW_INDIRECT,
                StepKind::DrawMeshIndirect => RECOMP_STEP_DRAW_MESH_INDIRECT,
                other => return Err(RecompError::unnamed(other)),
            },
            barrier: own.barrier.into(),
            shader: own.shader,
            pass: own.pass,
            counts: own.counts,
            constant_count: own.constants.len(),
            constants: own.constants.as_ptr(),
            argument_buffer: own.arguments.0.0,
            argument_offset: own.arguments.1,
        };
        unsafe { write_sized(step, value) }
    })
}

/// What to bind for the RECOMP_BINDING_LAUNCH with this `index`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_launch_buffer(
    launch: Option<&RecompLaunch>,
    index: u32,
    buffer: *mut RecompLaunchBuffer,
) -> RecompStatus {
    status(|| {
        item(&[(); RECOMP_LAUNCH_BUFFER_COUNT as usize], index as usize)?;
        let (source, address, bytes) = match given(launch, "launch")?.0.buffer(LaunchBuffer(index)) {
            BufferSource::Unused => (RECOMP_SOURCE_UNUSED, 0, 0),
            BufferSource::Constants => (RECOMP_SOURCE_CONSTANTS, 0, 0),
            BufferSource::Guest { address, size } => (RECOMP_SOURCE_GUEST, address, size),
            BufferSource::Transient { size } => (RECOMP_SOURCE_TRANSIENT, 0, size),
            other => return Err(RecompError::unnamed(other)),
        };
        unsafe { write_sized(buffer, RecompLaunchBuffer { size: 0, source, address, bytes }) }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_launch_destroy(launch: *mut RecompLaunch) {
    unsafe { destroy(launch) }
}
