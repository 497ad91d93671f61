//! The device's half of a replay: follow the launch's steps, knowing nothing of what they are for.
#![allow(unsafe_code)]

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

use ash::vk;
use rdna_recomp::launch::{Call, DrawCall, Pass, PassKind, Step, StepKind};
use rdna_recomp::resources::{PageFault, ShaderFault};
use rdna_recomp::{HostStage, Stage};

use super::descriptors::{Descriptor, Resources};
use super::pipeline::{Bindings, Part, Pipeline};
use super::{CompiledShader, Program, Run};
use crate::capture::Work;
use crate::draw::{PipelineState, Targets, record_guest_draw};
use crate::vulkan::{Gpu, GuestBuffer, Images, Job};
use crate::{Capture, Error, Outputs, Result};

/// Each attempt can find what the last one's images led to, so this bounds the depth of such chains.
const MAX_ATTEMPTS: u32 = 64;

/// An emulator would show one wrong frame after a descriptor miss. A replay starts again with what it has learnt.
pub(super) fn execute(gpu: &Gpu, capture: &Capture, program: &Program) -> Result<Run> {
    let mut program = Cow::Borrowed(program);
    for _ in 0..MAX_ATTEMPTS {
        let (run, miss_record) = attempt(gpu, capture, &program)?;
        let mut bindless = program.bindless.clone();
        if !bindless.learn(&miss_record)? {
            return Ok(run);
        }
        program = Cow::Owned(program.with(capture, bindless)?);
    }
    Err(Error::Invalid(format!("the shaders still choose new images or samplers after {MAX_ATTEMPTS} runs")))
}

fn attempt(gpu: &Gpu, capture: &Capture, program: &Program) -> Result<(Run, Vec<u32>)> {
    let work = host_work(capture, program)?;
    let job = Job::new(gpu)?;
    let guest =
        GuestBuffer::upload(&job, capture, program.arguments.as_ref(), program.options.compiler.pointer_window)?;
    let draw = match &work {
        Work::Dispatch(_) => None,
        Work::Draw(draw) => Some((Targets::new(&job, draw)?, draw.call(capture)?)),
    };
    let mut resources = Resources::new(&job, &guest, &program.launch, Images::new(&job, capture), &program.bindless);
    let steps = program.launch.steps();
    let bindings = steps.iter().map(|step| {
        let parts = parts(program, step.shader, pass(program, step));
        let bindings = Bindings::gather(&parts, |kind, resolved| resources.descriptor(kind, resolved, step))?;
        Ok((bindings, resources.arguments(step)?))
    });
    let bindings = bindings.collect::<Result<Vec<_>>>()?;
    // For the uploads and clears.
    job.barrier();

    let mut recorder = Recorder { job: &job, guest: &guest, draw: draw.as_ref(), pipelines: HashMap::new() };
    for (step, (bindings, arguments)) in steps.iter().zip(&bindings) {
        recorder.record(program, step, bindings, *arguments)?;
    }
    draw.iter().for_each(|(targets, _)| targets.copy_out());
    resources.images.record_downloads()?;
    job.submit()?;

    resources.images.write_back(&guest);
    let mut outputs = Outputs::of_memory(capture.memory.iter().map(|region| guest.read_back(region)));
    draw.iter().try_for_each(|(targets, _)| targets.read(&mut outputs))?;
    let record = resources.fault_record();
    let (faults, shader_faults) = (PageFault::in_record(&record).collect(), ShaderFault::in_record(&record).collect());
    let missing_images = program.bindless.missing_images(capture);
    Ok((Run { outputs, faults, shader_faults, missing_images }, resources.miss_record()))
}

pub(super) fn create_pipelines(gpu: &Gpu, capture: &Capture, program: &Program) -> Result<()> {
    let work = host_work(capture, program)?;
    let job = Job::without_commands(gpu);
    let draw = match &work {
        Work::Dispatch(_) => None,
        Work::Draw(draw) => Some((Targets::without_images(&job, draw), draw.call(capture)?)),
    };
    for (index, shader) in (0..).zip(&program.shaders) {
        // A pixel shader that draws the vertices itself fits no other pipeline.
        let is_drawn =
            |shader: &CompiledShader| shader.compiled.recipe.passes().iter().any(|pass| pass.kind == PassKind::Raster);
        let is_replaced = program.shaders[index as usize + 1..].iter().any(is_drawn);
        let is_used = |pass: &&Pass| pass.kind != PassKind::Pixel && !(pass.kind == PassKind::Raster && is_replaced);
        for pass in shader.compiled.recipe.passes().iter().filter(is_used) {
            let parts = parts(program, index, pass);
            let bindings = Bindings::gather(&parts, |kind, _| Ok(Descriptor::placeholder(kind)))?;
            pipeline(&job, draw.as_ref().filter(|_| pass.kind != PassKind::Compute), pass, &parts, &bindings)?;
        }
    }
    Ok(())
}

fn host_work(capture: &Capture, program: &Program) -> Result<Work> {
    let scale = program.options.scale.unwrap_or_default().get();
    Ok(match &capture.work {
        Work::Draw(draw) => Work::Draw(draw.with_swaps(&capture.registers, true)?.scaled(scale, capture)?),
        dispatch => dispatch.clone(),
    })
}

fn pass<'a>(program: &'a Program, step: &Step) -> &'a Pass {
    &program.shaders[step.shader as usize].compiled.recipe.passes()[step.pass as usize]
}

/// The modules of a pass's pipeline.
fn parts<'a>(program: &'a Program, shader: u32, pass: &Pass) -> Vec<Part<'a>> {
    let of = |shader: &'a CompiledShader, pass: &Pass| {
        let modules = &shader.compiled.modules[pass.modules.start as usize..pass.modules.end as usize];
        modules.iter().map(|module| (module, &shader.resolved))
    };
    let mut parts: Vec<Part> = of(&program.shaders[shader as usize], pass).collect();
    for pixel in program.shaders.iter().filter(|shader| shader.stage == Stage::Ps && pass.kind == PassKind::Raster) {
        let own = pixel.compiled.recipe.passes().iter().filter(|pass| pass.kind == PassKind::Pixel);
        own.for_each(|pass| parts.extend(of(pixel, pass)));
    }
    parts
}

type Draw<'job> = (Targets<'job>, DrawCall);

struct Recorder<'job> {
    job: &'job Job<'job>,
    guest: &'job GuestBuffer<'job>,
    draw: Option<&'job Draw<'job>>,
    /// By shader and pass.
    pipelines: HashMap<(u32, u32), Pipeline>,
}

impl Recorder<'_> {
    fn record(
        &mut self,
        program: &Program,
        step: &Step,
        bindings: &Bindings,
        arguments: vk::DescriptorBufferInfo,
    ) -> Result<()> {
        let (job, pass) = (self.job, pass(program, step));
        let draw = self.draw.filter(|_| pass.kind != PassKind::Compute);
        let pipeline = match self.pipelines.entry((step.shader, step.pass)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                entry.insert(pipeline(job, draw, pass, &parts(program, step.shader, pass), bindings)?)
            }
        };
        if step.barrier {
            job.barrier();
        }
        pipeline.bind(job, bindings)?;
        let command = || self.command(&program.call, step, arguments);
        match draw {
            None => command(),
            Some((targets, _)) if pass.kind == PassKind::Discard => {
                Targets::without_images(job, targets.draw).render(command)
            }
            Some((targets, _)) => targets.render(command),
        }
    }

    fn command(&self, call: &Call, step: &Step, arguments: vk::DescriptorBufferInfo) -> Result<()> {
        let (job, [x, y, z], vk::DescriptorBufferInfo { buffer, offset, .. }) = (self.job, step.counts, arguments);
        let (device, commands) = (job.device(), job.commands);
        // SAFETY: the step's pipeline is bound, in a render pass if it draws, and the planner keeps to the host's limits.
        unsafe {
            match (step.kind, &job.gpu.mesh) {
                (StepKind::Dispatch, _) => dispatch(job, step.counts)?,
                (StepKind::DispatchIndirect, _) => device.cmd_dispatch_indirect(commands, buffer, offset),
                (StepKind::GuestDraw, _) => record_guest_draw(job, self.guest, call)?,
                (StepKind::Draw, _) => device.cmd_draw(commands, x, y, 0, 0),
                (StepKind::DrawIndirect, _) => device.cmd_draw_indirect(commands, buffer, offset, 1, 0),
                (StepKind::DrawMesh, Some(mesh)) => mesh.cmd_draw_mesh_tasks(commands, x, y, z),
                (StepKind::DrawMeshIndirect, Some(mesh)) => {
                    mesh.cmd_draw_mesh_tasks_indirect(commands, buffer, offset, 1, 0)
                }
                (kind, _) => return Err(Error::Device(format!("the device cannot take the step {kind:?}"))),
            }
        }
        Ok(())
    }
}

fn pipeline(job: &Job, draw: Option<&Draw>, pass: &Pass, parts: &[Part], bindings: &Bindings) -> Result<Pipeline> {
    let Some((targets, call)) = draw else { return Pipeline::compute(job, parts, bindings) };
    let fragment =
        parts.iter().map(|(module, _)| &module.reflection).find(|module| module.stage == HostStage::Fragment);
    Pipeline::new(job, parts, bindings, vk::PipelineBindPoint::GRAPHICS, |stages, layout| {
        let state = PipelineState {
            stages,
            layout,
            topology: pass.topology.unwrap_or(call.topology),
            restart: pass.topology.is_none() && call.indices.is_some_and(|indices| indices.restart.is_some()),
            pixel: fragment.map(|module| module.interface.pixel).unwrap_or_default(),
            clip_space: parts[0].0.reflection.interface.clip_space,
            rasterizer_discard: pass.kind == PassKind::Discard,
        };
        // SAFETY: the layout was made for these stages.
        unsafe { targets.pipeline(&state) }
    })
}

fn dispatch(job: &Job, groups @ [x, y, z]: [u32; 3]) -> Result<()> {
    let limit = job.gpu.properties.limits.max_compute_work_group_count;
    if groups.iter().zip(limit).any(|(&count, limit)| count > limit) {
        return Err(Error::Device(format!("{groups:?} workgroups pass maxComputeWorkGroupCount, {limit:?}")));
    }
    // SAFETY: a compute pipeline is bound, and the counts are within the limit.
    unsafe { job.device().cmd_dispatch(job.commands, x, y, z) };
    Ok(())
}
