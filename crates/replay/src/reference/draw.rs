//! Hands a capture's draw to the interpreter, and takes its targets back.

use rdna_recomp::GuestMemory;
use rdna_recomp::launch::{DrawCall, Topology};
use rdna_recomp_interpreter::{self as interpreter, ColorTarget, DepthTarget, Frame, Memory, Program, Report};

use super::Schedule;
use crate::capture::{Draw, Rasterizer, ShaderCode, TargetFormat};
use crate::error::ensure;
use crate::{Capture, Error, Outputs, Result};

/// The vertices of one instance are assembled at once.
const MAX_VERTICES: u32 = 1 << 24;

/// Returns the targets.
pub(super) fn run(
    capture: &Capture,
    draw: &Draw,
    schedule: Schedule,
    memory: &mut Memory,
) -> Result<(Outputs, Report)> {
    let mut call = draw.call(capture)?;
    let user_data: Vec<_> = capture.shaders.iter().map(|shader| user_data(capture, shader, &mut call)).collect();
    let programs = capture.shaders.iter().zip(&user_data).map(|(shader, user_data)| Program {
        stage: shader.stage,
        entry: shader.address + u64::from(shader.entry),
        user_data,
        user_data_address: shader.user_data_address,
        back: shader.back.as_ref().map_or(0, |&(address, _)| address),
    });
    let mut frame = frame(&draw.with_swaps(&capture.registers, false)?)?;
    let work = interpreter::Draw {
        target: capture.target,
        registers: &capture.registers,
        programs: &programs.collect::<Vec<_>>(),
        topology: topology(&call, draw)?,
        vertices: &vertex_numbers(&call, capture)?,
        instances: call.first_instance..call.first_instance.saturating_add(call.instances),
        step_budget: schedule.step_budget,
        reverse_waves: schedule.reverse_waves,
    };
    let report = work.run(memory, &mut frame).map_err(Error::invalid)?;

    let mut outputs = Outputs::default();
    let planes = frame.colors().chain(frame.depth_and_stencil().into_iter().flatten());
    for ((name, format), texels) in draw.outputs()?.into_iter().zip(planes) {
        outputs.pictures.push((name.to_owned(), format.png(&texels, draw.width)?));
        outputs.data.push((name.to_owned(), texels));
    }
    Ok((outputs, report))
}

/// A base that the draw puts in user data is not added to the VGPRs, so it moves there from `call`.
fn user_data(capture: &Capture, shader: &ShaderCode, call: &mut DrawCall) -> Vec<u32> {
    let (mut words, sources) = (shader.user_data.clone(), [&mut call.first_vertex, &mut call.first_instance, &mut 0]);
    for (index, source) in capture.registers.draw_user_data(shader.stage).into_iter().zip(sources) {
        let Some(index) = index.map(usize::from) else { continue };
        words.resize(words.len().max(index + 1), 0);
        words[index] = std::mem::take(source);
    }
    words
}

impl Draw {
    /// The name and format of each output that the targets become: colours, depth, stencil.
    pub fn outputs(&self) -> Result<Vec<(&str, &'static TargetFormat)>> {
        let colors = self.color_targets.iter().map(|target| (&target.name, TargetFormat::color(&target.format)));
        let depth = self.depth_target.iter().map(|target| (&target.name, TargetFormat::depth(&target.format)));
        let stencil = self.depth_target.iter().flat_map(|target| &target.stencil);
        let all = colors.chain(depth).chain(stencil.map(|name| (name, TargetFormat::color("R8_UINT"))));
        all.map(|(name, format)| Ok((name.as_str(), format?))).collect()
    }
}

fn topology(call: &DrawCall, draw: &Draw) -> Result<interpreter::Topology> {
    use interpreter::Topology::*;
    Ok(match call.topology {
        Topology::PointList => Points,
        Topology::LineList => Lines,
        Topology::LineStrip => LineStrip,
        Topology::TriangleList => Triangles,
        Topology::TriangleStrip => TriangleStrip,
        Topology::TriangleFan => TriangleFan,
        Topology::LineListWithAdjacency => AdjacentLines,
        Topology::LineStripWithAdjacency => AdjacentLineStrip,
        Topology::TriangleListWithAdjacency => AdjacentTriangles,
        Topology::TriangleStripWithAdjacency => AdjacentTriangleStrip,
        Topology::RectangleList => Rectangles,
        Topology::PatchList => Patches(draw.patch_control_points.unwrap_or(1)),
        _ => return Err(Error::Invalid(format!("the interpreter cannot draw a `{}`", draw.topology))),
    })
}

fn vertex_numbers(call: &DrawCall, capture: &Capture) -> Result<Vec<Option<u32>>> {
    ensure!(call.count <= MAX_VERTICES, "the draw has {} vertices; the interpreter takes {MAX_VERTICES}", call.count);
    let Some(indices) = call.indices else {
        return Ok((0..call.count).map(|n| Some(n.wrapping_add(call.first_vertex))).collect());
    };
    let size = indices.ty.bytes() as usize;
    let mut bytes = vec![0; call.count as usize * size];
    ensure!(capture.read(indices.address, &mut bytes), "the indices are unreadable");
    let numbers = bytes.chunks(size).map(|index| index.iter().rfold(0, |index, &byte| index << 8 | u32::from(byte)));
    Ok(numbers.map(|index| (Some(index) != indices.restart).then(|| index.wrapping_add(call.first_vertex))).collect())
}

fn frame(draw: &Draw) -> Result<Frame> {
    let mut colors = Vec::new();
    for target in &draw.color_targets {
        let format = TargetFormat::color(&target.format)?;
        let channels: Vec<_> =
            format.channels.iter().map(|channel| ("RGBA".find(channel.name).unwrap_or(0), channel.bits)).collect();
        let blend = target.blend_factors()?.map(|factors| factors.map(|(_, number)| number));
        let color = ColorTarget::new(&channels, format.number as u32, target.clear, blend);
        colors.push(color.ok_or_else(|| Error::Invalid(format!("the interpreter cannot draw to {}", target.format)))?);
    }
    let depth = draw.depth_target.as_ref().map(|target| -> Result<_> {
        let bits = TargetFormat::depth(&target.format)?.channels[0].bits;
        let compare = target.compare_op()?.as_raw() as u32;
        Ok(DepthTarget { bits, clear: target.clear, compare, read_only: target.read_only })
    });
    let viewports = draw.viewports.iter().map(|sides| sides.map(u32::from)).collect();
    let counts = [draw.layers, draw.samples].map(|count| count.unwrap_or(1));
    let mut frame = Frame::new([draw.width, draw.height], counts, viewports, colors, depth.transpose()?);
    let Rasterizer { cull_front, cull_back, clockwise, flip_y, .. } = draw.rasterizer;
    (frame.culled, frame.clockwise, frame.flip_y) = ([cull_back, cull_front], clockwise, flip_y);
    for (target, (.., pictures)) in draw.pictures().enumerate() {
        pictures.before.iter().for_each(|texels| frame.fill(target, texels));
    }
    Ok(frame)
}
