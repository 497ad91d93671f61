//! Links each read of a story to the write that it saw, and works out the type of each value.
//!
//! Registers have no types, and nor do loads and moves. A value takes the type of the instruction that made it, or else
//! of the first that uses it.

use std::collections::HashMap;

use half::f16;
use rdna_recomp_decoder::{Extension, Fields, Format, Inst, Opcode, Operand, sgpr};
use rdna_recomp_interpreter::journal::{Event, Register, Step, Story};
use rdna_recomp_replay::Capture;

use crate::code::Code;
use crate::words;

/// One dword that a register held.
#[derive(Debug, Clone, Copy)]
pub struct Value {
    pub register: Register,
    pub bits: u32,
    /// The step that wrote it. With none, the invocation started with it.
    pub step: Option<usize>,
    pub format: Option<Format>,
}

pub struct Dataflow<'a> {
    pub capture: &'a Capture,
    pub code: Code<'a>,
    pub story: &'a Story,
    /// The inputs, and then what each step wrote.
    pub values: Vec<Value>,
    /// For each step, the indices in `values` of what it read, and of what it wrote.
    pub reads: Vec<Vec<usize>>,
    pub writes: Vec<std::ops::Range<usize>>,
}

/// How an ALU instruction names a register.
#[derive(Clone, Copy)]
pub struct Role {
    pub format: Format,
    /// Which dword of the operand it is.
    pub part: u8,
}

pub fn is_exec(register: Register) -> bool {
    matches!(register, Register::Sgpr(sgpr::EXEC_LO | sgpr::EXEC_HI))
}

pub fn is_vector_alu(inst: &Inst) -> bool {
    matches!(inst.fields, Fields::Valu(..) | Fields::Interp(..))
}

impl<'a> Dataflow<'a> {
    pub fn new(capture: &'a Capture, code: Code<'a>, story: &'a Story) -> Self {
        let inputs = story.inputs.iter().map(|&(register, bits)| Value { register, bits, step: None, format: None });
        let mut flow = Self { capture, code, story, values: inputs.collect(), reads: Vec::new(), writes: Vec::new() };
        let mut latest: HashMap<_, _> =
            flow.values.iter().enumerate().map(|(index, it)| (it.register, index)).collect();
        for (number, Step { inst, events, .. }) in story.steps.iter().enumerate() {
            let (mut reads, first) = (Vec::new(), flow.values.len());
            for event in events {
                match *event {
                    // A step may read its own result, and nothing notes the first value of EXEC.
                    Event::Read(register, Some(bits)) => {
                        reads.extend(latest.get(&register).copied().filter(|&index| flow.values[index].bits == bits));
                    }
                    Event::Write(register, bits) => {
                        let format = flow.role(inst, register, true).and_then(|role| meaningful(inst, role.format));
                        flow.values.push(Value { register, bits, step: Some(number), format });
                    }
                    _ => {}
                }
            }
            for &index in &reads {
                let role = flow.role(inst, flow.values[index].register, false);
                flow.values[index].format =
                    flow.values[index].format.or(role.and_then(|role| meaningful(inst, role.format)));
            }
            latest.extend((first..flow.values.len()).map(|index| (flow.values[index].register, index)));
            flow.reads.push(reads);
            flow.writes.push(first..flow.values.len());
        }
        flow
    }

    pub fn role(&self, inst: &Inst, register: Register, is_written: bool) -> Option<Role> {
        let sources = (0..inst.info().sources().len().min(3)).map(|n| (inst.src[n], inst.source_format(n)));
        let results = [(inst.dst, inst.info().dst), (inst.sdst, Format::Mask)];
        let mut operands = sources.filter(|_| !is_written).chain(results.into_iter().filter(|_| is_written));
        operands.find_map(|(operand, format)| {
            let part = match (operand, register) {
                (Operand::Sgpr(first), Register::Sgpr(number)) | (Operand::Vgpr(first), Register::Vgpr(number)) => {
                    number.checked_sub(first)?
                }
                _ => return None,
            };
            (part < format.dwords(self.code.wave)).then_some(Role { format, part })
        })
    }

    /// This invocation's bit of a mask, if this dword of the mask has it.
    pub fn own_bit(&self, role: Role, bits: u32) -> Option<bool> {
        (u32::from(role.part) == self.story.lane / 32).then_some(bits >> (self.story.lane % 32) & 1 != 0)
    }

    /// Follows a value back through the instructions that only copied it.
    pub fn first_copy(&self, mut index: usize) -> usize {
        while let Some(step) = self.values[index].step.filter(|&step| is_copy(&self.story.steps[step].inst))
            && let Some(&source) =
                self.reads[step].iter().find(|&&read| self.values[read].bits == self.values[index].bits)
        {
            index = source;
        }
        index
    }

    /// Where a value came from, to follow a register's name.
    pub fn provenance(&self, index: usize) -> String {
        let Value { register, bits, step, .. } = self.values[self.first_copy(index)];
        let Some(step) = step else {
            let user_data = self.code.shader.user_data.iter().position(|&word| word == bits);
            return match (register, user_data) {
                (Register::Sgpr(_), Some(index)) => format!("is user data {index}"),
                _ => format!("is what the invocation started with in {}", name(register, 1)),
            };
        };
        let loads = self.story.steps[step].events.iter().filter_map(|event| match *event {
            Event::Load { address, bytes, value } => Some((address, bytes, value)),
            _ => None,
        });
        let exact = loads.clone().find_map(|(address, bytes, value)| {
            (0..bytes / 4)
                .find(|dword| (value >> (32 * dword)) as u32 == bits)
                .map(|dword| address + 4 * u64::from(dword))
        });
        match exact.or(loads.clone().next().map(|load| load.0)) {
            Some(address) => format!("was loaded from {} by {}", words::place(self.capture, address), self.site(step)),
            None => format!("was written by {}", self.site(step)),
        }
    }

    /// The offset of a step, or its address if it lies outside the shader's own code.
    pub fn position(&self, step: usize) -> String {
        let address = self.story.steps[step].address;
        self.code.offset(address).map_or_else(|| format!("{address:#x}"), |offset| format!("{offset:#06x}"))
    }

    pub fn site(&self, step: usize) -> String {
        format!("{} `{}`", self.position(step), self.code.text(&self.story.steps[step].inst))
    }

    /// The descriptor or address that a step read from the SGPRs that start at `first`.
    pub fn words<const N: usize>(&self, step: usize, first: u8) -> [u32; N] {
        std::array::from_fn(|at| {
            let mut reads = self.reads[step].iter().map(|&index| self.values[index]);
            reads
                .find(|value| value.register == Register::Sgpr(first.wrapping_add(at as u8)))
                .map_or(0, |value| value.bits)
        })
    }
}

fn is_copy(inst: &Inst) -> bool {
    use Opcode::*;
    matches!(inst.opcode, VMovB32 | SMovB32 | SMovB64 | SCselectB32 | VCndmaskB32 | VReadfirstlaneB32 | VReadlaneB32)
}

/// The format, if it says how to read the whole dword.
pub fn meaningful(inst: &Inst, format: Format) -> Option<Format> {
    let picks_a_part = matches!(inst.extension(), Extension::Sdwa(_)) || inst.modifiers().op_sel != 0;
    match format {
        _ if is_copy(inst) || inst.opcode == Opcode::VInterpMovF32 => None,
        Format::F32 | Format::F16 if picks_a_part && (format == Format::F16 || !inst.info().dst.is_float()) => None,
        Format::F32 | Format::F16 | Format::F16x2 | Format::F64 | Format::I32 | Format::U32 => Some(format),
        _ => None,
    }
}

/// The floats that a dword of this format holds: none for an integer, or for half of an f64.
pub fn floats(format: Format, bits: u32) -> Vec<f64> {
    let half = |bits: u32| f16::from_bits(bits as u16).to_f64();
    match format {
        Format::F32 => vec![f32::from_bits(bits).into()],
        Format::F16 => vec![half(bits)],
        Format::F16x2 => vec![half(bits), half(bits >> 16)],
        _ => Vec::new(),
    }
}

pub fn show(format: Option<Format>, bits: u32) -> String {
    match format.map(|format| (format, floats(format, bits))) {
        Some((Format::I32 | Format::U32, _)) => words::integer(bits),
        Some((Format::F32, _)) => format!("{:?}", f32::from_bits(bits)),
        Some((_, halves)) if !halves.is_empty() => {
            halves.iter().map(|&half| format!("{}h", (half * 1e4).round() / 1e4)).collect::<Vec<_>>().join("|")
        }
        _ => words::dword(bits),
    }
}

/// `count` registers from `first`, as the disassembly names them.
pub fn name(first: Register, count: usize) -> String {
    let range = |file: char, first: u8| match count {
        1 => format!("{file}{first}"),
        _ => format!("{file}[{first}:{}]", usize::from(first) + count - 1),
    };
    match (first, count) {
        (Register::Scc, _) => "scc".into(),
        (Register::Vgpr(number), _) => range('v', number),
        (Register::Sgpr(sgpr::VCC_LO), 2) => "vcc".into(),
        (Register::Sgpr(sgpr::EXEC_LO), 2) => "exec".into(),
        (Register::Sgpr(sgpr::VCC_LO), 1) => "vcc_lo".into(),
        (Register::Sgpr(sgpr::VCC_HI), 1) => "vcc_hi".into(),
        (Register::Sgpr(sgpr::EXEC_LO), 1) => "exec_lo".into(),
        (Register::Sgpr(sgpr::EXEC_HI), 1) => "exec_hi".into(),
        (Register::Sgpr(sgpr::M0), 1) => "m0".into(),
        (Register::Sgpr(number), _) => range('s', number),
    }
}

/// Which lanes' vector registers an instruction reads.
#[derive(PartialEq, Eq)]
pub(super) enum Reach {
    Lane,
    Quad,
    Wave,
}

pub(super) fn reach(inst: &Inst) -> Reach {
    use rdna_recomp_decoder::Opcode::*;
    use rdna_recomp_decoder::{DppControl, Extension};
    match (inst.extension(), inst.opcode) {
        (Extension::Dpp16(dpp), _) if matches!(dpp.control, DppControl::QuadPerm(_)) => Reach::Quad,
        (Extension::Dpp16(_) | Extension::Dpp8(_), _) => Reach::Wave,
        (_, VReadlaneB32 | VPermlane16B32 | VPermlanex16B32 | DsSwizzleB32 | DsPermuteB32 | DsBpermuteB32) => {
            Reach::Wave
        }
        _ => Reach::Lane,
    }
}
