//! One step of a story: its operands with their values, and what it did beyond its registers.

use rdna_recomp::images::{ImageDescriptor, SamplerDescriptor};
use rdna_recomp::resources::BufferDescriptor;
use rdna_recomp_decoder::{Export, Fields, Format, Inst, Opcode, ScalarBase, sgpr};
use rdna_recomp_interpreter::journal::{Event, Register, Step};
use serde::Serialize;

use super::dataflow::{Dataflow, Value, is_exec, is_vector_alu, meaningful, name, show};
use crate::descriptors;
use crate::words::{self, count, list, place};

/// A filter reads at most 16 texels, but an anisotropic or ray instruction may read many more places.
const MOST_ACCESSES: usize = 16;

#[derive(Debug, Clone, Serialize)]
pub struct Operand {
    pub name: String,
    pub value: String,
}

#[derive(Debug, Clone, Serialize)]
pub struct Line {
    /// `None` in code that the shader calls by pointer.
    pub offset: Option<u32>,
    /// The offset as text, or else the address.
    pub position: String,
    pub text: String,
    /// Whether it is a vector instruction that ran while this lane was off.
    pub is_skipped: bool,
    pub reads: Vec<Operand>,
    pub writes: Vec<Operand>,
    /// Descriptors, memory, texels, exports and branches.
    pub notes: Vec<String>,
}

/// The descriptor that an instruction names, by its first SGPR.
#[derive(Clone, Copy)]
pub enum Resource {
    Buffer(u8),
    ScalarBuffer(u8),
    Image { image: u8, sampler: Option<u8> },
}

impl Resource {
    pub fn of(inst: &Inst) -> Option<Self> {
        let info = inst.info();
        match inst.fields {
            Fields::Buffer(fields) if info.access().is_some() => Some(Self::Buffer(fields.resource)),
            Fields::Smem(fields) if info.base == ScalarBase::Resource => Some(Self::ScalarBuffer(fields.base)),
            Fields::Image(fields)
                if !matches!(info.image()?.action, rdna_recomp_decoder::ImageAction::IntersectRay(_)) =>
            {
                Some(Self::Image {
                    image: fields.resource,
                    sampler: info.image()?.has_sampler().then_some(fields.sampler),
                })
            }
            _ => None,
        }
    }

    pub fn first(self) -> u8 {
        let (Self::Buffer(first) | Self::ScalarBuffer(first) | Self::Image { image: first, .. }) = self;
        first
    }

    pub fn holds(self, register: Register) -> bool {
        let within =
            |first: u8, count: u8| matches!(register, Register::Sgpr(number) if number.wrapping_sub(first) < count);
        match self {
            Self::Image { image, sampler } => within(image, 8) || sampler.is_some_and(|first| within(first, 4)),
            _ => within(self.first(), 4),
        }
    }

    /// The V# or T#, and any S#.
    pub fn describe(self, flow: &Dataflow, step: usize) -> (String, Option<String>) {
        let (capture, buffer) = (flow.capture, BufferDescriptor(flow.words(step, self.first())));
        match self {
            Self::Buffer(_) => (format!("V#: {}", descriptors::buffer(capture, &buffer)), None),
            Self::ScalarBuffer(_) => (format!("V#: {}", descriptors::scalar_buffer(capture, &buffer)), None),
            Self::Image { image, sampler } => (
                format!("T#: {}", descriptors::image(capture, &ImageDescriptor(flow.words(step, image)))),
                sampler
                    .map(|first| format!("S#: {}", descriptors::sampler(&SamplerDescriptor(flow.words(step, first))))),
            ),
        }
    }
}

pub fn is_scalar(inst: &Inst) -> bool {
    matches!(inst.fields, Fields::None | Fields::Immediate(_) | Fields::Smem(_))
}

pub(super) fn inputs(flow: &Dataflow) -> Vec<Operand> {
    flow.values[..flow.story.inputs.len()].iter().map(|value| operand(&[*value], false)).collect()
}

/// Consecutive registers as one operand.
fn operand(run: &[Value], as_hex: bool) -> Operand {
    let each =
        run.iter().map(|value| if as_hex { format!("{:#x}", value.bits) } else { show(value.format, value.bits) });
    Operand {
        name: name(run[0].register, run.len()),
        value: if run.len() == 1 { list(each) } else { format!("({})", list(each)) },
    }
}

fn follows(a: &Value, b: &Value) -> bool {
    match (a.register, b.register) {
        (Register::Sgpr(a), Register::Sgpr(b)) | (Register::Vgpr(a), Register::Vgpr(b)) => a.checked_add(1) == Some(b),
        _ => false,
    }
}

/// What a step read or wrote, grouped as its operands are.
pub fn operands(flow: &Dataflow, step: usize, is_written: bool) -> Vec<Operand> {
    let inst = &flow.story.steps[step].inst;
    let indices = if is_written { flow.writes[step].clone().collect() } else { flow.reads[step].clone() };
    let role = |value: &Value| flow.role(inst, value.register, is_written);
    let is_implicit = |value: &Value| {
        let is_interpolations = matches!(inst.fields, Fields::Interp(..)) && value.register == Register::Sgpr(sgpr::M0);
        let is_described = Resource::of(inst).is_some_and(|resource| resource.holds(value.register));
        !is_written && (is_exec(value.register) && role(value).is_none() || is_interpolations || is_described)
    };
    let mut values: Vec<_> =
        indices.into_iter().map(|index| flow.values[index]).filter(|it| !is_implicit(it)).collect();
    let is_alu = is_vector_alu(inst) || matches!(inst.fields, Fields::None | Fields::Immediate(_));
    // The interpreter reads the dwords of one operand in any order.
    let order: Vec<_> = values.iter().map(|value| value.register).collect();
    let start = |value: &Value| {
        let part = role(value).map_or(0, |role| role.part);
        let first = match value.register {
            Register::Sgpr(number) => Register::Sgpr(number - part),
            Register::Vgpr(number) => Register::Vgpr(number - part),
            Register::Scc => Register::Scc,
        };
        order
            .iter()
            .position(|&register| register == first)
            .filter(|_| is_alu || matches!(inst.fields, Fields::Export(_)))
    };
    values.sort_by_key(|value| (start(value), value.register));
    let is_same_operand = |a: &Value, b: &Value| {
        let is_upper_half = role(b).map_or(b.register == Register::Sgpr(sgpr::EXEC_HI), |role| role.part != 0);
        follows(a, b) && (!is_alu || is_upper_half)
    };
    let describe = |run: &[Value]| {
        let wide = run.iter().rev().fold(0, |wide: u64, value| wide << 32 | u64::from(value.bits));
        let value = match (role(&run[0]).map(|role| role.format), run) {
            (Some(Format::Mask), _) if is_vector_alu(inst) => (wide >> flow.story.lane & 1 != 0).to_string(),
            (Some(Format::F64), [_, _]) => format!("{:?}", f64::from_bits(wide)),
            (_, [_, _]) if is_alu || !is_written && matches!(inst.fields, Fields::Smem(_)) => format!("{wide:#x}"),
            (Some(format), [value]) => show(meaningful(inst, format).or(value.format), value.bits),
            _ => return operand(run, is_scalar(inst) && run.len() >= 4 && run.iter().all(|it| it.format.is_none())),
        };
        Operand { name: name(run[0].register, run.len()), value }
    };
    values.chunk_by(is_same_operand).map(describe).collect()
}

impl Line {
    pub(super) fn new(flow: &Dataflow, step: usize) -> Self {
        let Step { address, inst, active, .. } = &flow.story.steps[step];
        let ignores_exec = inst.info().scalar_dst || inst.opcode == Opcode::VWritelaneB32;
        let is_skipped = !active[0] && !is_scalar(inst) && !ignores_exec;
        let [reads, writes] =
            [false, true].map(|is_written| if is_skipped { Vec::new() } else { operands(flow, step, is_written) });
        Self {
            offset: flow.code.offset(*address),
            position: flow.position(step),
            text: flow.code.text(inst),
            is_skipped,
            reads,
            writes,
            notes: if is_skipped { Vec::new() } else { notes(flow, step) },
        }
    }
}

fn notes(flow: &Dataflow, step: usize) -> Vec<String> {
    let Step { address, inst, active, events } = &flow.story.steps[step];
    let described = Resource::of(inst).map(|resource| resource.describe(flow, step));
    let mut notes: Vec<_> = described.into_iter().flat_map(|(first, second)| [Some(first), second]).flatten().collect();
    let mut accesses = accesses(flow, events);
    if accesses.len() > MOST_ACCESSES {
        let more = accesses.split_off(MOST_ACCESSES - 1).len();
        accesses.push(format!("and {more} more"));
    }
    notes.append(&mut accesses);
    if let Fields::Export(fields) = inst.fields {
        notes.push(export(flow, step, fields));
    }
    let next = flow.story.steps.get(step + 1).map(|next| next.address);
    if next.is_some_and(|next| next != address.wrapping_add(inst.size.into())) {
        notes.push(format!("jumps to {}", flow.position(step + 1)));
    }
    notes
        .extend((active[0] != active[1]).then(|| format!("this lane is now {}", if active[1] { "on" } else { "off" })));
    notes
}

fn accesses(flow: &Dataflow, events: &[Event]) -> Vec<String> {
    let has_texels = events.iter().any(|event| matches!(event, Event::Texel { .. }));
    let (mut notes, mut spans) = (Vec::new(), Vec::<(&str, u64, u64)>::new());
    for event in events {
        match *event {
            Event::Load { .. } if has_texels => {}
            Event::Load { address, bytes, .. } | Event::Store { address, bytes, .. } => {
                let verb = if matches!(event, Event::Load { .. }) { "reads" } else { "writes" };
                match spans.last_mut().filter(|span| span.0 == verb && span.1 + span.2 == address) {
                    Some(span) => span.2 += u64::from(bytes),
                    None => spans.push((verb, address, bytes.into())),
                }
            }
            Event::Texel { position: [x, y, z], level, channels } => {
                let value =
                    channels.map_or("outside the image".into(), |it| format!("({})", list(it.map(words::dword))));
                notes.push(format!("texel {x},{y},{z} of level {level}: {value}"));
            }
            Event::OutsideBuffer { .. } | Event::OutsideLds { .. } => notes.push("out of range".into()),
            Event::Unreadable { .. } => notes.push("unreadable".into()),
            Event::Read(register, None) => notes.push(format!("nothing has written {}", name(register, 1))),
            Event::Read(..) | Event::Write(..) => {}
        }
    }
    notes.dedup();
    let spans = spans
        .iter()
        .map(|&(verb, address, bytes)| format!("{verb} {} at {}", count(bytes, "byte"), place(flow.capture, address)));
    spans.chain(notes).collect()
}

fn export(flow: &Dataflow, step: usize, fields: Export) -> String {
    let text = flow.code.text(&flow.story.steps[step].inst);
    let target = text.split_whitespace().nth(1).unwrap_or_default();
    let read = |number: u8| {
        flow.reads[step].iter().map(|&index| flow.values[index]).find(|it| it.register == Register::Vgpr(number))
    };
    let dwords = if fields.compressed { 2 } else { 4 };
    let is_enabled = |dword: usize| fields.enable >> (dword * 4 / dwords) & if fields.compressed { 3 } else { 1 } != 0;
    let channel = |dword: usize| match read(fields.src[dword]).filter(|_| is_enabled(dword)) {
        Some(value) if fields.compressed && value.format == Some(Format::F16x2) => {
            show(value.format, value.bits).replace('|', ", ")
        }
        Some(value) if fields.compressed => format!("{:#x}, {:#x}", value.bits & 0xffff, value.bits >> 16),
        Some(value) => show(value.format, value.bits),
        None => "-".into(),
    };
    format!("{target} = ({})", list((0..dwords).map(channel)))
}
