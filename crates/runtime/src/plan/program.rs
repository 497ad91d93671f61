//! The flat program that finds a draw's descriptors, and its interpreter.

use rdna_recomp_abi::{ADDRESS_MASK, GuestMemory};
use rdna_recomp_ir::{Op, Ty, evaluate};
use rdna_recomp_state::buffers::BufferDescriptor;
use rdna_recomp_state::{Register as GuestRegister, Space};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::resources::{GuestRange, StageData};

/// One of the program's values. A read fills four consecutive ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Register(pub u32);

impl Register {
    pub const ZERO: Self = Self(0);

    pub fn plus(self, count: usize) -> Self {
        Self(self.0 + count as u32)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Step {
    Constant(u64),
    UserData(u32),
    /// By its address.
    Register(u32),
    /// With the immediate of [`Op::CodeAddress`].
    CodeAddress(u32),
    /// The low or the high dword.
    UserDataAddress(u32),
    Evaluate {
        op: Op,
        result: Ty,
        operand: Ty,
        args: [Register; 3],
    },
    Read {
        address: [Register; 2],
        offset: Register,
        dwords: u8,
    },
    BufferRead {
        descriptor: [Register; 4],
        offset: Register,
        dwords: u8,
    },
}

impl Step {
    pub fn results(&self) -> usize {
        match *self {
            Self::Read { dwords, .. } | Self::BufferRead { dwords, .. } => dwords.into(),
            _ => 1,
        }
    }

    pub fn inputs(&self) -> impl Iterator<Item = Register> {
        let (registers, offset): (&[Register], _) = match self {
            Self::Evaluate { args, .. } => (args, None),
            Self::Read { address, offset, .. } => (address, Some(*offset)),
            Self::BufferRead { descriptor, offset, .. } => (descriptor, Some(*offset)),
            _ => (&[], None),
        };
        registers.iter().copied().chain(offset)
    }
}

#[derive(Debug, Clone, Default, Hash)]
pub struct Program {
    /// Every register's value at the start: constants, and zeros.
    pub initial: Vec<u64>,
    /// Each step with its first result, after the steps that it depends on.
    pub steps: Vec<(Register, Step)>,
}

#[derive(Clone, Copy)]
struct Node {
    /// The first result of the step that fills this register.
    first: Register,
    step: Step,
    used: bool,
}

/// Makes a [`Program`], in which equal steps are one.
#[derive(Default)]
pub struct ProgramBuilder {
    nodes: Vec<Node>,
    numbering: FxHashMap<Step, Register>,
}

impl ProgramBuilder {
    /// The step's first result. It is computed only once it is [kept](Self::keep).
    pub fn intern(&mut self, step: Step) -> Register {
        if self.nodes.is_empty() {
            self.nodes.reserve(64);
            self.numbering.reserve(28);
            self.add(Step::Constant(0));
        }
        self.add(step)
    }

    fn add(&mut self, step: Step) -> Register {
        *self.numbering.entry(step).or_insert_with(|| {
            let first = Register(self.nodes.len() as u32);
            self.nodes.extend(std::iter::repeat_n(Node { first, step, used: false }, step.results()));
            first
        })
    }

    /// Makes the program compute `registers`.
    pub fn keep(&mut self, registers: &[Register]) {
        let (mut pending, mut given) = (SmallVec::<[Register; 16]>::new(), registers.iter().copied());
        while let Some(register) = pending.pop().or_else(|| given.next()) {
            let first = self.nodes[register.0 as usize].first;
            let node = &mut self.nodes[first.0 as usize];
            if !std::mem::replace(&mut node.used, true) {
                node.step.inputs().for_each(|input| pending.push(input));
            }
        }
    }

    pub fn is_kept(&self, register: Register) -> bool {
        self.nodes[self.nodes[register.0 as usize].first.0 as usize].used
    }

    pub fn finish(self) -> Program {
        let mut program = Program { initial: vec![0; self.nodes.len()], steps: Vec::with_capacity(self.nodes.len()) };
        for node in self.nodes.iter().filter(|node| node.used) {
            match node.step {
                Step::Constant(bits) => program.initial[node.first.0 as usize] = bits,
                step => program.steps.push((node.first, step)),
            }
        }
        program
    }
}

/// The registers of a program that has run.
#[derive(Clone, Copy)]
pub struct Values<'a>(pub(super) &'a [u64]);

impl Values<'_> {
    #[inline]
    pub fn wide(self, register: Register) -> u64 {
        self.0[register.0 as usize]
    }

    #[inline]
    pub fn word(self, register: Register) -> u32 {
        self.0[register.0 as usize] as u32
    }

    #[inline]
    pub fn words<const N: usize>(self, registers: [Register; N]) -> [u32; N] {
        std::array::from_fn(|at| self.word(registers[at]))
    }

    /// Where a scalar access lands, which ignores the low bits of each term.
    #[inline]
    pub fn address(self, address: [Register; 2], offset: Register) -> u64 {
        let [low, high] = self.words(address).map(u64::from);
        (high << 32 | low & !3).wrapping_add(u64::from(self.word(offset) & !3)) & ADDRESS_MASK
    }

    /// Where a step reads, and how many of its dwords are in range.
    #[inline(always)]
    pub(super) fn span(self, step: &Step) -> Option<(u64, usize)> {
        match *step {
            Step::Read { address, offset, dwords } => Some((self.address(address, offset), dwords.into())),
            Step::BufferRead { descriptor: words @ [low, high, ..], offset, dwords } => {
                let size = BufferDescriptor(self.words(words)).scalar_bytes();
                let in_range = (size.saturating_sub((self.word(offset) & !3).into()) / 4).min(dwords.into());
                Some((self.address([low, high], offset), in_range as usize))
            }
            _ => None,
        }
    }
}

impl Program {
    /// Reads that fail give zeros: the branch that would use them may never run. `blobs` has the code's addresses.
    /// `on_gpu` hears of each read of what the GPU owns.
    #[inline]
    pub fn run<'a>(
        &self,
        data: &StageData<'_>,
        blobs: &[u64],
        memory: &dyn GuestMemory,
        registers: &'a mut Vec<u64>,
        reads: &mut Vec<GuestRange>,
        mut on_gpu: impl FnMut(Register),
    ) -> Values<'a> {
        registers.clone_from(&self.initial);
        reads.reserve(self.steps.len());
        let half = |address: u64, which: u32| u64::from((address >> (32 * (which & 1))) as u32);
        for &(Register(result), ref step) in &self.steps {
            let (result, values) = (result as usize, Values(registers));
            registers[result] = match *step {
                Step::Constant(bits) => bits,
                Step::UserData(index) => data.user_data.get(index as usize).map_or(0, |&word| word.into()),
                Step::Register(address) => {
                    let register =
                        Space::of_address(address).and_then(|(space, at)| GuestRegister::from_offset(space, at));
                    data.registers.zip(register).map_or(0, |(all, register)| all.get(register).into())
                }
                Step::CodeAddress(imm) => half(blobs[imm as usize / 2], imm),
                Step::UserDataAddress(imm) => half(data.user_data_address, imm),
                Step::Evaluate { op, result, operand, args } => {
                    evaluate(op, result, operand, args.map(|arg| registers[arg.0 as usize])).unwrap_or(0)
                }
                Step::Read { .. } | Step::BufferRead { .. } => {
                    let (address, dwords) = values.span(step).unwrap_or_default();
                    if !read(memory, address, &mut registers[result..][..dwords], reads)
                        && memory.is_on_gpu(address, 4 * dwords as u64)
                    {
                        on_gpu(Register(result as u32));
                    }
                    continue;
                }
            };
        }
        Values(registers)
    }
}

/// Fills up to four registers, which hold zeros, and gives whether it could.
#[inline]
fn read(memory: &dyn GuestMemory, address: u64, registers: &mut [u64], reads: &mut Vec<GuestRange>) -> bool {
    let mut buffer = [[0; 4]; 4];
    let bytes = 4 * registers.len() as u64;
    if bytes == 0 {
        return true;
    }
    note_read(reads, address, bytes);
    let is_read = memory.read(address, buffer[..registers.len()].as_flattened_mut());
    if is_read {
        for (register, word) in registers.iter_mut().zip(buffer) {
            *register = u32::from_le_bytes(word).into();
        }
    }
    is_read
}

#[inline]
pub(super) fn note_read(reads: &mut Vec<GuestRange>, address: u64, bytes: u64) {
    match reads.last_mut() {
        Some(last) if last.address + last.bytes == address => last.bytes += bytes,
        _ => reads.push(GuestRange { address, bytes }),
    }
}
