//! The device's half of a replay: follow the launch's steps, knowing nothing of what they are for.
#![allow(unsafe_code)]

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

use ash::vk;
use rdna_recomp::launch::{DrawCall, Pass, PassKind, Step, StepKind};
use rdna_recomp::resources::{PageFault, ShaderFault};
use rdna_recomp::{HostStage, Stage};

use super::descriptors::{Descriptor, Resources};
use super::pipeline::{Bindings, Part, Pipeline};
use super::{Program, Run};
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
    let work = host_work(capture)?;
    let job = Job::new(gpu)?;
    let guest = GuestBuffer::upload(&job, capture)?;
    let draw = match &work {
        Work::Dispatch(_) => None,
        Work::Draw(draw) => Some((Targets::new(&job, draw)?, draw.call(capture)?)),
    };
    let mut resources = Resources::new(&job, &guest, &program.launch, Images::new(&job, capture), &program.bindless);
    let steps = program.launch.steps();
    let bindings = steps.iter().map(|step| {
        let parts = parts(program, step.shader, pass(program, step));
        Bindings::gather(&parts, |kind, resolved| resources.descriptor(kind, resolved, step))
    });
    let bindings = bindings.collect::<Result<Vec<_>>>()?;
    // For the uploads and clears.
    job.barrier();

    let mut recorder = Recorder { job: &job, guest: &guest, draw: draw.as_ref(), pipelines: HashMap::new() };
    for (step, bindings) in steps.iter().zip(&bindings) {
        recorder.record(program, step, bindings)?;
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
    let work = host_work(capture)?;
    let job = Job::without_commands(gpu);
    let draw = match &work {
        Work::Dispatch(_) => None,
        Work::Draw(draw) => Some((Targets::without_images(&job, draw), draw.call(capture)?)),
    };
    for (index, shader) in (0..).zip(&program.shaders) {
        for pass in shader.compiled.recipe.passes().iter().filter(|pass| pass.kind != PassKind::Pixel) {
            let parts = parts(program, index, pass);
            let bindings = Bindings::gather(&parts, |kind, _| Ok(Descriptor::placeholder(kind)))?;
            pipeline(&job, draw.as_ref().filter(|_| pass.kind != PassKind::Compute), pass, &parts, &bindings)?;
        }
    }
    Ok(())
}

fn host_work(capture: &Capture) -> Result<Work> {
    Ok(match &capture.work {
        Work::Draw(draw) => Work::Draw(draw.with_swaps(&capture.registers, true)?),
        dispatch => dispatch.clone(),
    })
}

fn pass<'a>(program: &'a Program, step: &Step) -> &'a Pass {
    &program.shaders[step.shader as usize].compiled.recipe.passes()[step.pass as usize]
}

/// The modules of a pass's pipeline.
fn parts<'a>(program: &'a Program, shader: u32, pass: &Pass) -> Vec<Part<'a>> {
    let shader = &program.shaders[shader as usize];
    let own = &shader.compiled.modules[pass.modules.start as usize..pass.modules.end as usize];
    let mut parts: Vec<Part> = own.iter().map(|module| (module, &shader.resolved)).collect();
    for pixel in program.shaders.iter().filter(|shader| shader.stage == Stage::Ps && pass.kind == PassKind::Raster) {
        parts.extend(pixel.compiled.modules.iter().map(|module| (module, &pixel.resolved)));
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
    fn record(&mut self, program: &Program, step: &Step, bindings: &Bindings) -> Result<()> {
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
        match draw {
            None => dispatch(job, step.counts),
            Some((targets, call)) if pass.kind == PassKind::Discard => {
                Targets::without_images(job, targets.draw).render(|| self.draw(call, step))
            }
            Some((targets, call)) => targets.render(|| self.draw(call, step)),
        }
    }

    fn draw(&self, call: &DrawCall, step: &Step) -> Result<()> {
        let (job, [x, y, z]) = (self.job, step.counts);
        match (step.kind, &job.gpu.mesh) {
            // SAFETY: a graphics pipeline is bound inside a render pass, and the planner keeps to the host's limits.
            (StepKind::GuestDraw, _) => unsafe { record_guest_draw(job, self.guest, call)? },
            (StepKind::Draw, _) => unsafe { job.device().cmd_draw(job.commands, x, y, 0, 0) },
            (StepKind::DrawMesh, Some(mesh)) => unsafe { mesh.cmd_draw_mesh_tasks(job.commands, x, y, z) },
            (kind, _) => return Err(Error::Device(format!("the device cannot take the step {kind:?}"))),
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
