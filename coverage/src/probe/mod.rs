//! What is run for each form.
//!
//! A probe is a few trials that start from the same operands. A trial is one instruction of the form, the code round
//! it, and the registers to store. Operands come from memory, a row for each thread or group, so nothing folds away.

mod control;
mod memory;
mod scalar;
mod share;
pub mod values;
mod vector;

use fastrand::Rng;
use rdna_recomp_decoder::{Condition, Encoding, Format, Generation, Inst, Operand, Target, WaveSize, encode};
use rdna_recomp_tests::port;

pub use self::memory::OFFSET;
use self::values::{Kind, Values};
use crate::compare::{Number, Tolerance};
use crate::exhibit::Exhibit;
use crate::form::Form;

/// How a form's level is found.
pub enum Plan {
    /// All of these must agree with the interpreter.
    Probes(Vec<Probe>),
    /// It changes nothing that a shader can see. The probe shows that it translates and disturbs nothing.
    NoEffect(Probe),
    /// The probe is only compiled, for this reason.
    Uncheckable(Probe, &'static str),
    Exhibit(Exhibit),
}

pub struct Probe {
    pub setup: Setup,
    pub trials: Vec<Trial>,
}

/// What each trial starts from. Probes with equal setups share a shader.
#[derive(Clone, PartialEq)]
pub struct Setup {
    pub target: Target,
    pub wave: WaveSize,
    /// In each group.
    pub threads: u32,
    pub groups: u32,
    /// One of v1-v63 gets a row for each thread, and one of s0-s39 a row for each group.
    pub inputs: Vec<(Operand, Values)>,

    /// What the first dwords of each thread's [`CELL_BYTES`] hold. Each trial gets a copy, which is compared
    /// afterwards, with its V# in s[0:3] and its address in s[6:7].
    pub cells: Option<Values>,

    pub registers: Vec<(&'static str, u32)>,
    /// Its trials leave something behind, so no other probe may share its shader.
    pub alone: bool,
}

pub const CELL_BYTES: u32 = 32;

/// The thread's number in the dispatch. v0 has its number in the group.
pub const ROW: &str = "v253";
/// The group's number.
pub const GROUP: &str = "s99";
/// Dword 3 of a V# of raw bytes: x, y, z, w in order, 32-bit floats, and `OOB_SELECT` 3.
pub const RAW_BUFFER: u32 = 0x3101_6fac;

/// Its code may use v1-v63, s0-s39, VCC, M0 and EXEC. Each line is assembled alone, so branches go by distance.
#[derive(Clone)]
pub struct Trial {
    pub before: String,
    pub subject: Inst,
    pub after: String,
    pub outputs: Vec<Output>,
    pub tolerance: Tolerance,
    /// What the cells hold afterwards.
    pub memory: Number,
    /// The stride and dword 3 of the cells' V#.
    pub descriptor: (u32, u32),
}

/// What each thread stores, with EXEC as it was at the start.
#[derive(Clone, Copy)]
pub enum Output {
    /// A register, or a pair for [`Number::Double`].
    Value(Operand, Number),
    /// The thread's bit of a mask.
    LaneBit(Operand),
}

impl Setup {
    /// One wave in each group. On a target that has only 64 lanes, half of them stand for a wave32.
    pub fn new(form: &Form, wave: WaveSize, rows: u32) -> Self {
        let (inputs, cells, registers, alone) = Default::default();
        let (target, threads, groups) = (form.target, wave.lanes(), rows / wave.lanes());
        let wave = if form.generation() == Generation::Gfx7 { WaveSize::Wave64 } else { wave };
        Self { target, wave, threads, groups, inputs, cells, registers, alone }
    }

    /// One thread in each group.
    pub fn scalar(form: &Form, rows: u32) -> Self {
        Self { threads: 1, groups: rows, ..Self::new(form, WaveSize::Wave64, rows) }
    }

    /// Adds an input, unless the register has one or is a constant.
    pub fn input(&mut self, register: Operand, values: Values) {
        let is_input = matches!(register, Operand::Vgpr(_) | Operand::Sgpr(..40));
        if is_input && self.inputs.iter().all(|(known, _)| *known != register) {
            self.inputs.push((register, values));
        }
    }

    fn drop_denormals(&mut self) {
        self.inputs.iter_mut().map(|(_, values)| values).chain(&mut self.cells).for_each(Values::drop_denormals);
    }

    fn lacks_denormals(&self) -> bool {
        self.inputs
            .iter()
            .any(|(_, values)| matches!(values, Values::Edges(Kind::NormalSingle | Kind::NormalDouble, _)))
    }

    /// Gives `inst`'s sources their edge cases, and its destination something to overwrite.
    fn operands(&mut self, inst: &Inst) {
        let sources = inst.src.iter().zip(inst.info().sources());
        let registers = sources.filter(|(operand, format)| **operand != Operand::Literal && **format != Format::Mask);
        for (position, (&operand, &format)) in (0..).zip(registers) {
            self.input(operand, Values::edges(format, position));
        }
        if inst.info().dst != Format::Mask {
            self.input(inst.dst, Values::Random(inst.info().dst.dwords(self.wave)));
        }
    }
}

impl Probe {
    /// What its results leave open, for the report.
    pub fn limits(&self) -> String {
        let tolerance = self.trials.iter().filter_map(|trial| trial.tolerance.describe()).max();
        let operands = self.setup.lacks_denormals().then(|| "without denormal operands".into());
        tolerance.into_iter().chain(operands).collect::<Vec<_>>().join(", ")
    }
}

impl Trial {
    pub fn new(subject: Inst, outputs: Vec<Output>) -> Self {
        let (before, after, tolerance) = Default::default();
        Self { before, subject, after, outputs, tolerance, memory: Number::Bits, descriptor: (0, RAW_BUFFER) }
    }

    /// The subject's bytes, if its encoding can hold it.
    pub fn code(&self) -> Option<Vec<u8>> {
        encode(&port::with_fields_of_its_row(self.subject)?).ok()
    }

    pub fn before(mut self, code: impl AsRef<str>) -> Self {
        self.before.extend([code.as_ref(), "\n"]);
        self
    }

    pub fn after(mut self, code: impl AsRef<str>) -> Self {
        self.after.extend([code.as_ref(), "\n"]);
        self
    }
}

/// `dwords` registers from `first` on.
pub fn outputs(first: Operand, dwords: u8, number: Number) -> Vec<Output> {
    (0..dwords).step_by(number.dwords()).map(|at| Output::Value(nth(first, at), number)).collect()
}

pub fn nth(first: Operand, at: u8) -> Operand {
    match first {
        Operand::Vgpr(number) => Operand::Vgpr(number + at),
        Operand::Sgpr(number) => Operand::Sgpr(number + at),
        _ => first,
    }
}

/// Registers as the assembler names them.
pub fn name(first: Operand, dwords: u8) -> String {
    let range = |file, first: u8| match dwords {
        1 => format!("{file}{first}"),
        _ => format!("{file}[{first}:{}]", first + dwords - 1),
    };
    match first {
        Operand::VCC => if dwords == 1 { "vcc_lo" } else { "vcc" }.into(),
        Operand::EXEC => if dwords == 1 { "exec_lo" } else { "exec" }.into(),
        Operand::Vgpr(number) => range('v', number),
        Operand::Sgpr(number) => range('s', number),
        _ => "src_scc".into(),
    }
}

/// The choices that vary a form's trials.
pub struct Dice {
    pub rng: Rng,
    /// How many varied trials follow the sample's own.
    pub variations: u32,
}

impl Dice {
    pub fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    /// For what is slow to compile and mostly shared between forms: `first` takes the place of a varied trial, or
    /// is left out.
    pub fn few_trials(&mut self, first: Trial, vary: impl FnMut(&mut Self) -> Trial) -> Vec<Trial> {
        let mut trials = self.trials(first, vary);
        if trials.len() > 1 {
            trials.remove(usize::from(self.one_in(3)));
        }
        trials
    }

    /// `first`, then so many trials from `vary`.
    pub fn trials(&mut self, first: Trial, mut vary: impl FnMut(&mut Self) -> Trial) -> Vec<Trial> {
        std::iter::once(first).chain((0..self.variations).map(|_| vary(self))).collect()
    }
}

pub fn plan(form: &Form, dice: &mut Dice) -> Plan {
    use Encoding::*;
    let keeps_exec = form.sample.info().condition() == Some(Condition::Always);
    control::plan(form).unwrap_or_else(|| match form.sample.info().encoding {
        Mimg | Vimage | Vsample => Plan::Exhibit(Exhibit::Image),
        Sop1 | Sop2 | Sopc if form.sample.info().is_uniform => Plan::Probes(vec![scalar::on_floats(form, dice)]),
        Sop1 | Sop2 | Sopc | Sopk | Sopp => Plan::Probes(scalar::probes(form, dice)),
        Ds => Plan::Probes(vec![share::probe(form, dice)]),
        Smem | Mubuf | Mtbuf | Vbuffer | Flat | Global | Scratch => Plan::Probes(vec![memory::probe(form, dice)]),
        Vopc if form.sample.info().writes_exec && keeps_exec && !form.sample.info().copies_exec() => {
            Plan::NoEffect(vector::probes(form, dice).remove(0))
        }
        Vopd => Plan::Probes(vec![vector::dual(form)]),
        Vop1 | Vop2 | Vopc | Vop3 | Vop3p | Vintrp | Vinterp | Vdsdir | Exp => Plan::Probes(vector::probes(form, dice)),
    })
}
