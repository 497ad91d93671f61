//! The moments of a story that most often explain a wrong result. Each kind is pointed out once, where it first happens.

use rdna_recomp::images::ImageDescriptor;
use rdna_recomp::resources::{BufferDescriptor, Format as DataFormat};
use rdna_recomp_decoder::{Fields, Format, ImageAction, Opcode};
use rdna_recomp_interpreter::journal::{Event, Fate, Register};
use serde::Serialize;

use super::dataflow::{Dataflow, floats, is_exec, is_vector_alu, meaningful, name, show};
use super::lines::{Resource, is_scalar, operands};
use crate::descriptors;
use crate::words::list;

#[derive(Debug, Clone, Serialize)]
pub struct Finding {
    /// `unreadable`, `descriptor`, `out of range`, `format`, `NaN`, `undefined`, `kill` or `parting`.
    pub kind: &'static str,
    /// The index of its line.
    pub line: usize,
    pub text: String,
}

type Check = fn(&Dataflow, usize) -> Option<String>;

pub(super) fn find(flow: &Dataflow) -> Vec<Finding> {
    let checks: [(&str, Check); 6] = [
        ("unreadable", unreadable),
        ("descriptor", bad_descriptor),
        ("out of range", out_of_range),
        ("format", wrong_format),
        ("NaN", nan),
        ("undefined", undefined),
    ];
    let concerns = |&line: &usize| flow.story.steps[line].active[0] || is_scalar(&flow.story.steps[line].inst);
    let first = |(kind, check): (&'static str, Check)| {
        let mut lines = (0..flow.story.steps.len()).filter(concerns);
        lines.find_map(|line| Some(Finding { kind, line, text: check(flow, line)? }))
    };
    let mut findings: Vec<_> = checks.into_iter().filter_map(first).chain(kill(flow)).collect();
    findings.sort_by_key(|finding| finding.line);
    findings
}

/// "v3 = 70 was written by ...".
fn account(flow: &Dataflow, index: usize) -> String {
    let value = flow.values[index];
    format!("{} = {} {}", name(value.register, 1), show(value.format, value.bits), flow.provenance(index))
}

fn read_of(flow: &Dataflow, line: usize, register: Register) -> Option<usize> {
    flow.reads[line].iter().copied().find(|&index| flow.values[index].register == register)
}

/// Where the descriptor or the pointer of a memory instruction came from.
fn base_account(flow: &Dataflow, line: usize) -> String {
    let inst = &flow.story.steps[line].inst;
    let (what, register) = match (Resource::of(inst), inst.fields) {
        (Some(resource), _) => ("descriptor", Some(Register::Sgpr(resource.first()))),
        (_, Fields::Smem(fields)) => ("pointer", Some(Register::Sgpr(fields.base))),
        (_, Fields::Flat(fields)) => ("pointer", fields.saddr.map(Register::Sgpr).or(fields.vaddr.map(Register::Vgpr))),
        _ => ("", None),
    };
    let index = register.and_then(|register| read_of(flow, line, register));
    index.map(|index| format!(" The {what}'s first dword {}.", flow.provenance(index))).unwrap_or_default()
}

fn unreadable(flow: &Dataflow, line: usize) -> Option<String> {
    flow.story.steps[line].events.iter().find_map(|event| match event {
        Event::Unreadable { address } => Some(format!(
            "{address:#x} is unreadable, so it reads as zeros and takes no writes.{}",
            base_account(flow, line)
        )),
        _ => None,
    })
}

fn bad_descriptor(flow: &Dataflow, line: usize) -> Option<String> {
    let resource = Resource::of(&flow.story.steps[line].inst)?;
    let buffer = BufferDescriptor(flow.words(line, resource.first()));
    let (kind, problem) = match resource {
        Resource::Image { image, .. } => {
            ("T#", descriptors::image_problem(flow.capture, &ImageDescriptor(flow.words(line, image)))?)
        }
        _ => ("V#", descriptors::buffer_problem(&buffer, matches!(resource, Resource::ScalarBuffer(_)))?.into()),
    };
    Some(format!("The {kind} {problem}, so it reads as zeros.{}", base_account(flow, line)))
}

fn out_of_range(flow: &Dataflow, line: usize) -> Option<String> {
    let step = &flow.story.steps[line];
    let what = step.events.iter().find_map(|event| match *event {
        Event::OutsideBuffer { index, offset } if matches!(step.inst.fields, Fields::Buffer(fields) if fields.idxen) => {
            Some(format!("Index {index}, at offset {offset},"))
        }
        Event::OutsideBuffer { offset, .. } => Some(format!("Offset {offset}")),
        Event::OutsideLds { address, size } => Some(format!("Address {address}, in {size} bytes of LDS,")),
        Event::Texel { position: [x, y, z], level, channels: None } => {
            Some(format!("Texel {},{},{} of level {level}", x as i32, y as i32, z as i32))
        }
        _ => None,
    });
    let resource = Resource::of(&step.inst);
    let what = what.filter(|_| bad_descriptor(flow, line).is_none())?;
    let descriptor =
        resource.map(|resource| format!(" for the {}", resource.describe(flow, line).0)).unwrap_or_default();
    let address = match step.inst.fields {
        Fields::Buffer(fields) if fields.idxen || fields.offen => Some(Register::Vgpr(fields.vaddr)),
        Fields::Smem(fields) => Some(Register::Sgpr(fields.soffset)),
        Fields::Ds(fields) => Some(Register::Vgpr(fields.addr)),
        Fields::Image(fields) => Some(Register::Vgpr(fields.address(0))),
        _ => None,
    };
    let address = address.and_then(|register| read_of(flow, line, register));
    let cause = address.map(|index| format!(" {}.", account(flow, index))).unwrap_or_default();
    Some(format!("{what} is out of range{descriptor}. It reads as zeros and takes no writes.{cause}"))
}

/// The format that a step converted its results from, and which descriptor gave it.
fn loaded_format(flow: &Dataflow, step: usize) -> Option<(DataFormat, &'static str)> {
    let inst = &flow.story.steps[step].inst;
    match (Resource::of(inst)?, inst.fields) {
        (Resource::Buffer(first), Fields::Buffer(fields))
            if inst.info().access()?.formatted && fields.format.is_none() =>
        {
            Some((BufferDescriptor(flow.words(step, first)).format(), "V#"))
        }
        (Resource::Image { image, .. }, _) => {
            let op = inst.info().image()?;
            (matches!(op.action, ImageAction::Load | ImageAction::Sample | ImageAction::Gather) && !op.packed)
                .then(|| (ImageDescriptor(flow.words(step, image)).format(), "T#"))
        }
        _ => None,
    }
}

/// Code may keep a float's bits in a 32-bit integer, or work on the bits of a float. It has no reason to use a narrow
/// integer as a float, or to convert a float's bits to a float.
fn wrong_format(flow: &Dataflow, line: usize) -> Option<String> {
    let inst = &flow.story.steps[line].inst;
    flow.reads[line].iter().find_map(|&index| {
        let value = flow.values[index];
        let is_position =
            matches!(inst.fields, Fields::Export(fields) if fields.target == rdna_recomp_decoder::Export::POS0);
        let role = flow.role(inst, value.register, false).and_then(|role| meaningful(inst, role.format));
        let used_as = role.or(is_position.then_some(Format::F32))?;
        let load = flow.values[flow.first_copy(index)].step?;
        let (format, descriptor) = loaded_format(flow, load)?;
        let layout = format.layout()?;
        let (used, given) = match layout.kind.is_integer() {
            true if used_as == Format::F32 && layout.bits[0] < 32 => ("a float", "integers"),
            false if matches!(inst.opcode, Opcode::VCvtF32U32 | Opcode::VCvtF32I32) => ("an integer", "floats"),
            _ => return None,
        };
        Some(format!(
            "{} is used as {used}, but {} loaded it through a {descriptor} with the format {}, which gives {given}.{}",
            name(value.register, 1),
            flow.site(load),
            descriptors::format(format),
            base_account(flow, load)
        ))
    })
}

fn nan(flow: &Dataflow, line: usize) -> Option<String> {
    let inst = &flow.story.steps[line].inst;
    let is_nan = |index: usize, is_written: bool| {
        let value = flow.values[index];
        let Some(role) = flow.role(inst, value.register, is_written).filter(|_| is_vector_alu(inst)) else {
            return false;
        };
        match meaningful(inst, role.format) {
            Some(Format::F64) => role.part == 1 && value.bits & 0x7fff_ffff > 0x7ff0_0000,
            format => format.is_some_and(|format| floats(format, value.bits).iter().any(|float| float.is_nan())),
        }
    };
    if let Some(&index) = flow.reads[line].iter().find(|&&index| is_nan(index, false)) {
        return Some(format!("The first NaN: {} {}.", name(flow.values[index].register, 1), flow.provenance(index)));
    }
    flow.writes[line].clone().find(|&index| is_nan(index, true))?;
    if matches!(inst.fields, Fields::Interp(..)) {
        return Some(
            "The first NaN is this attribute, so a vertex exported it: explain the primitive's vertices.".into(),
        );
    }
    let reads = operands(flow, line, false).into_iter().map(|operand| format!("{} = {}", operand.name, operand.value));
    let sources = flow.reads[line].iter().filter(|&&index| !is_exec(flow.values[index].register));
    let sources: String = sources
        .map(|&index| format!(" {} {}.", name(flow.values[index].register, 1), flow.provenance(index)))
        .collect();
    Some(format!("The first NaN is made here, from {}.{sources}", list(reads)))
}

fn undefined(flow: &Dataflow, line: usize) -> Option<String> {
    flow.story.steps[line].events.iter().find_map(|event| match *event {
        Event::Read(register, None) => Some(format!(
            "Nothing has written {}. If its value matters, the registers give the shader too few inputs.",
            name(register, 1)
        )),
        _ => None,
    })
}

/// The step that switched the lane off for good, and the compare that decided it.
fn kill(flow: &Dataflow) -> Option<Finding> {
    let steps = flow.story.steps.get(..).filter(|_| flow.story.fate == Some(Fate::Killed))?;
    let export =
        steps.iter().rposition(|step| matches!(step.inst.fields, Fields::Export(fields) if fields.valid_mask))?;
    let line = steps[..export].iter().rposition(|step| step.active == [true, false])?;
    // Masks pass through scalar instructions only, and the latest compare among their sources has the last word.
    let mut pending = std::collections::BTreeSet::from([line]);
    while let Some(step) = pending.pop_last() {
        if is_vector_alu(&steps[step].inst) && steps[step].inst.info().condition().is_some() && steps[step].active[0] {
            let reads = operands(flow, step, false).into_iter().map(|it| format!("{} = {}", it.name, it.value));
            let text = format!("The pixel is killed. {} decided it, with {}.", flow.site(step), list(reads));
            return Some(Finding { kind: "kill", line, text });
        }
        let masks = flow.reads[step]
            .iter()
            .map(|&index| flow.values[index])
            .filter(|it| !matches!(it.register, Register::Vgpr(_)));
        pending.extend(masks.filter_map(|value| value.step));
    }
    Some(Finding { kind: "kill", line, text: "The pixel is killed: its lane stays off until the last export.".into() })
}
