//! Makes one dispatch of probes that have the same setup, and reads their results back.
//!
//! A prologue loads the inputs into spare registers. Each trial starts from a copy of them and ends with its stores.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use rdna_recomp::Stage;
use rdna_recomp_decoder::{Operand, Target, WaveSize, decode};
use rdna_recomp_replay::capture::{Region, ShaderCode, Work};
use rdna_recomp_replay::{Capture, Outputs};
use rdna_recomp_tests::{assemble, port};

use crate::compare::{Number, Tolerance, both_tiny};
use crate::form::Form;
use crate::probe::{CELL_BYTES, GROUP, Output, Probe, RAW_BUFFER, ROW, Setup, Trial, name, nth};

const CODE_ADDRESS: u64 = 0x1_0000_0000;
const TABLE_ADDRESS: u64 = 0x2_0000_0000;
const INPUTS_ADDRESS: u64 = 0x2_1000_0000;
const OUTPUTS_ADDRESS: u64 = 0x2_2000_0000;
/// The first trial's cells lie across a 4 GiB boundary.
const CELLS_ADDRESS: u64 = 0x2_ffff_f000;
const CELLS_STEP: u64 = 0x10_0000;
/// Before the first cell, and after the last: room for the samples' offset and for the widest load.
const CELL_PADDING: (usize, usize) = (4, 28);
const OUTPUTS: &str = "outputs";
/// From an input's register to the one that keeps it.
const SPARE_VGPRS: u8 = 64;
const SPARE_SGPRS: u8 = 40;
/// All VGPRs, and the console's modes: f32 denormals flushed, others kept, and `DX10_CLAMP`.
const RSRC1: u32 = 0x2c_003f;
pub const S_NOP: [u8; 4] = 0xbf80_0000_u32.to_le_bytes();

/// What may differ from the report's own run.
#[derive(Clone, Default)]
pub struct Conditions {
    pub seed: u64,
    /// Registers, as captures name them.
    pub registers: Vec<(String, u32)>,
    /// Each input of a trial may be a constant: one of its rows.
    pub constants: bool,
}

pub struct Shader<'a> {
    pub capture: Capture,
    setup: &'a Setup,
    /// For each probe, its trials.
    placed: Vec<Vec<Placed<'a>>>,
    inputs: Vec<Vec<u32>>,
    subjects: Vec<Range<usize>>,
}

struct Placed<'a> {
    trial: &'a Trial,
    text: String,
    /// For each input that is a constant, its row.
    constants: Vec<Option<usize>>,
    results: Vec<Results>,
}

/// Dwords that a trial leaves.
struct Results {
    label: String,
    region: String,
    /// In dwords.
    range: Range<usize>,
    number: Number,
    /// From the low dword of a double to its high one.
    high: usize,
    dwords_per_row: usize,
}

struct Builder<'a> {
    shader: Shader<'a>,
    code: Vec<u8>,
    /// What the user data points to.
    table: Vec<u32>,
    rows: usize,
    columns: usize,
    cells: Vec<u8>,
    rng: Rng,
}

fn bytes(dwords: &[u32]) -> Vec<u8> {
    dwords.iter().flat_map(|dword| dword.to_le_bytes()).collect()
}

impl<'a> Builder<'a> {
    /// Most lines come again and again, so each is assembled once.
    fn emit(&mut self, text: impl AsRef<str>) -> Result<()> {
        type Lines = HashMap<(Target, WaveSize, String), Vec<u8>>;
        thread_local!(static KNOWN: RefCell<Lines> = RefCell::default());
        let Setup { target, wave, .. } = *self.shader.setup;
        KNOWN.with_borrow_mut(|known| {
            for line in text.as_ref().lines().filter(|line| !line.is_empty()) {
                let code = known.entry((target, wave, line.into())).or_default();
                if code.is_empty() {
                    // A line that was written for 32 lanes is the same instruction on a target that has only 64.
                    let ported = |lanes| port::assemble(line, target, lanes);
                    *code = ported(wave.lanes())
                        .or_else(|_| ported(32))
                        .or_else(|_| assemble(line, target, wave.lanes()))?;
                }
                self.code.extend_from_slice(code);
            }
            Ok(())
        })
    }

    fn load_constants(&mut self, first: u8, dwords: &[u32]) -> Result<()> {
        let width = if dwords.len() == 1 { String::new() } else { format!("x{}", dwords.len()) };
        let (place, offset) = (name(Operand::Sgpr(first), dwords.len() as u8), self.table.len() * 4);
        self.table.extend(dwords);
        self.emit(format!("s_load_dword{width} {place}, s[104:105], {offset}"))
    }

    fn load_buffer(&mut self, first: u8, address: u64, bytes: usize, (stride, word3): (u32, u32)) -> Result<()> {
        let (records, word3) = (bytes as u32 / stride.max(1), port::buffer_word(word3, self.shader.setup.target)?);
        self.load_constants(first, &[address as u32, (address >> 32) as u32 | stride << 16, records, word3])
    }

    fn prologue(&mut self) -> Result<()> {
        let setup = self.shader.setup;
        self.emit(port::prologue(setup.target))?;
        self.emit(format!("s_mov_b64 s[104:105], s[0:1]\ns_mov_b64 s[96:97], exec\ns_mov_b32 {GROUP}, s2"))?;
        self.emit(format!("v_mad_u32_u24 {ROW}, s2, {}, v0\nv_lshlrev_b32 v254, 2, {ROW}", setup.threads))?;
        self.emit(format!("s_lshl_b32 s93, {GROUP}, 2"))?;
        let (mut columns, mut loads) = (Vec::new(), String::new());
        for (first, values) in &setup.inputs {
            let (is_vector, dwords) = (matches!(first, Operand::Vgpr(_)), values.dwords());
            let table = values.table(if is_vector { self.rows as u32 } else { setup.groups }, &mut self.rng);
            for part in 0..dwords {
                let (register, offset) = (name(spare(nth(*first, part)), 1), columns.len() * 4);
                loads += &match is_vector {
                    true => {
                        format!("s_mov_b32 s98, {offset}\nbuffer_load_dword {register}, v254, s[100:103], s98 offen\n")
                    }
                    false => format!("s_buffer_load_dword {register}, s[100:103], s93 offset:{offset}\n"),
                };
                columns.extend(table.iter().skip(part.into()).step_by(dwords.into()));
            }
            self.shader.inputs.push(table);
        }
        self.load_buffer(100, INPUTS_ADDRESS, columns.len() * 4, (0, RAW_BUFFER))?;
        self.emit(loads)?;
        self.shader.capture.memory.push(Region::new("inputs", INPUTS_ADDRESS, bytes(&columns)));

        if let Some(values) = &setup.cells {
            let mut cells = vec![0x5a5a_5a5a; CELL_PADDING.0];
            for row in values.table(self.rows as u32, &mut self.rng).chunks(values.dwords().into()) {
                cells.extend((0..CELL_BYTES as usize / 4).map(|at| row.get(at).copied().unwrap_or(self.rng.u32(..))));
            }
            cells.resize(cells.len() + CELL_PADDING.1, 0x5a5a_5a5a);
            self.cells = bytes(&cells);
        }
        Ok(())
    }

    fn copy_inputs(&mut self, constants: bool) -> Result<Vec<Option<usize>>> {
        let mut rows = Vec::new();
        let setup = self.shader.setup;
        for (index, (first, values)) in setup.inputs.iter().enumerate() {
            let dwords = usize::from(values.dwords());
            let row =
                (constants && self.rng.bool()).then(|| self.rng.usize(..self.shader.inputs[index].len() / dwords));
            rows.push(row);
            for part in 0..dwords {
                let register = nth(*first, part as u8);
                let constant = row.map(|row| format!("{:#x}", self.shader.inputs[index][row * dwords + part]));
                let (to, from) = (name(register, 1), constant.unwrap_or_else(|| name(spare(register), 1)));
                self.emit(format!("{}_mov_b32 {to}, {from}", &to[..1]))?;
            }
        }

        Ok(rows)
    }

    fn trial(&mut self, form: &Form, trial: &'a Trial, constants: bool) -> Result<Placed<'a>> {
        let setup = self.shader.setup;
        let mut results = Vec::new();
        let constants = self.copy_inputs(constants)?;
        if setup.cells.is_some() {
            let number = self.shader.subjects.len();
            let region =
                Region::new(format!("cells{number}"), CELLS_ADDRESS + number as u64 * CELLS_STEP, self.cells.clone());
            self.load_buffer(0, region.address, region.bytes.len(), trial.descriptor)?;
            self.load_constants(6, &[region.address as u32, (region.address >> 32) as u32])?;
            results.push(Results {
                label: "memory".into(),
                region: region.name.clone(),
                range: 0..region.bytes.len() / 4,
                number: trial.memory,
                high: 1,
                dwords_per_row: CELL_BYTES as usize / 4,
            });
            self.shader.capture.memory.push(region);
        }

        self.emit(&trial.before)?;
        let code = trial.code().context("its operands do not suit the form")?;
        let subject = decode(&code, 0, setup.target)?;
        let text = subject.text(setup.target, setup.wave);
        ensure!(form.includes(&subject), "`{text}` is of another form");
        self.shader.subjects.push(self.code.len()..self.code.len() + code.len());
        self.code.extend(code);
        self.emit(&trial.after)?;
        self.emit("s_mov_b64 s[94:95], exec\ns_mov_b64 exec, s[96:97]")?;
        for &output in &trial.outputs {
            results.push(self.store(output)?);
        }
        Ok(Placed { trial, text, constants, results })
    }

    fn store(&mut self, output: Output) -> Result<Results> {
        let (first, number) = match output {
            Output::Value(first, number) => (first, number),
            Output::LaneBit(mask) => (mask, Number::Bits),
        };
        let range = self.columns * self.rows..(self.columns + 1) * self.rows;
        let kept = if first == Operand::EXEC || first == nth(Operand::EXEC, 1) { 94 - 126 } else { 0 };
        let source =
            if let Operand::Sgpr(number) = first { Operand::Sgpr(number.wrapping_add_signed(kept)) } else { first };
        for part in 0..number.dwords() as u8 {
            self.emit(match output {
                Output::Value(..) => format!("v_mov_b32 v255, {}", name(nth(source, part), 1)),
                _ => format!("v_cndmask_b32_e64 v255, 0, 1, {}", name(source, self.shader.setup.wave.mask_dwords())),
            })?;
            self.emit(format!("s_mov_b32 s98, {}", self.columns * self.rows * 4))?;
            self.emit("buffer_store_dword v255, v254, s[100:103], s98 offen")?;
            self.columns += 1;
        }
        let label = name(first, number.dwords() as u8);
        Ok(Results { label, region: OUTPUTS.into(), range, number, high: self.rows, dwords_per_row: 1 })
    }
}

fn spare(register: Operand) -> Operand {
    nth(register, if matches!(register, Operand::Vgpr(_)) { SPARE_VGPRS } else { SPARE_SGPRS })
}

fn stored_dwords(trial: &Trial) -> usize {
    trial.outputs.iter().map(|output| if let Output::Value(_, number) = output { number.dwords() } else { 1 }).sum()
}

impl<'a> Shader<'a> {
    pub fn build(probes: &[(&Form, &'a Probe)], conditions: &Conditions) -> Result<Self> {
        let setup = &probes[0].1.setup;
        let capture = Capture::new(setup.target, Work::Dispatch([setup.groups, 1, 1]));

        let shader = Shader { capture, setup, placed: Vec::new(), inputs: Vec::new(), subjects: Vec::new() };
        let (rows, rng) = ((setup.threads * setup.groups) as usize, Rng::with_seed(conditions.seed));
        let mut builder =
            Builder { shader, code: Vec::new(), table: Vec::new(), rows, columns: 0, cells: Vec::new(), rng };

        builder.prologue()?;
        let columns: usize = probes.iter().flat_map(|(_, probe)| &probe.trials).map(stored_dwords).sum();
        builder.load_buffer(100, OUTPUTS_ADDRESS, columns * rows * 4, (0, RAW_BUFFER))?;
        let start = builder.rng.clone();
        for (form, probe) in probes {
            // A probe is the same alone as among others.
            builder.rng = start.clone();
            let trials = probe.trials.iter().enumerate().filter(|(at, trial)| *at == 0 || trial.code().is_some());
            // A varied trial may have operands that only GFX10 allows.
            let trials = trials.map(|(_, trial)| builder.trial(form, trial, conditions.constants));
            let trials = trials.collect::<Result<_>>().with_context(|| format!("the probe of {}", form.name()))?;
            builder.shader.placed.push(trials);
        }
        builder.emit("s_endpgm")?;

        let Builder { mut shader, code, table, .. } = builder;
        let capture = &mut shader.capture;
        let user_data = vec![TABLE_ADDRESS as u32, (TABLE_ADDRESS >> 32) as u32];
        capture.shaders.push(ShaderCode { user_data, ..ShaderCode::new(Stage::Cs, CODE_ADDRESS, code) });
        capture.memory.push(Region::new("table", TABLE_ADDRESS, bytes(&table)));
        capture.memory.push(Region::new(OUTPUTS, OUTPUTS_ADDRESS, vec![0xcd; columns * rows * 4]));
        let registers = [
            ("COMPUTE_PGM_RSRC1", RSRC1),
            ("COMPUTE_PGM_RSRC2.USER_SGPR", 2),
            ("COMPUTE_PGM_RSRC2.TGID_X_EN", 1),
            ("COMPUTE_NUM_THREAD_X", setup.threads),
            ("COMPUTE_NUM_THREAD_Y", 1),
            ("COMPUTE_NUM_THREAD_Z", 1),
            ("COMPUTE_DISPATCH_INITIATOR.COMPUTE_SHADER_EN", 1),
            ("COMPUTE_DISPATCH_INITIATOR.CS_W32_EN", (setup.wave == WaveSize::Wave32).into()),
        ];
        let asked = conditions.registers.iter().map(|(name, value)| (&**name, *value));
        for (name, value) in registers.into_iter().chain(setup.registers.iter().copied()).chain(asked) {
            capture.registers.set_named(name, value)?;
        }
        Ok(shader)
    }

    /// The same dispatch, with `s_nop` in place of every instruction under test.
    pub fn without_subjects(&self) -> Capture {
        let mut capture = self.capture.clone();
        for subject in &self.subjects {
            capture.shaders[0].code[subject.clone()].as_chunks_mut().0.fill(S_NOP);
        }
        capture
    }

    /// The first result of a probe that `got` has wrong, with its operands. With `host_denormals`, a denormal is zero.
    pub fn difference(&self, probe: usize, got: &Outputs, want: &Outputs, host_denormals: bool) -> Option<String> {
        self.placed[probe].iter().find_map(|Placed { trial, text, constants, results }| {
            results.iter().find_map(|results| {
                let wrong = results.wrong(got, want, trial.tolerance);
                let mut wrong = wrong.filter(|&(_, got, want)| !both_tiny(results.number, got, want, host_denormals));
                let (at, got, want) = wrong.next()?;
                let (label, more) = (&results.label, wrong.count());
                let padding = if results.dwords_per_row > 1 { CELL_PADDING.0 } else { 0 };
                let operands = self.operands(at.saturating_sub(padding) / results.dwords_per_row, constants);
                Some(format!("`{text}`: {label}[{at}] is {got:#x}, not {want:#x}, and {more} more differ;{operands}"))
            })
        })
    }

    fn operands(&self, row: usize, constants: &[Option<usize>]) -> String {
        let inputs =
            self.setup.inputs.iter().zip(&self.inputs).zip(constants).map(|(((first, values), table), constant)| {
                let row = if matches!(first, Operand::Vgpr(_)) { row } else { row / self.setup.threads as usize };
                let dwords = table.chunks(values.dwords().into()).nth(constant.unwrap_or(row)).unwrap_or_default();
                let digits: String = dwords.iter().rev().map(|dword| format!("{dword:08x}")).collect();
                format!(" {}{}{digits}", name(*first, 1), if constant.is_some() { ":=" } else { "=" })
            });
        inputs.collect()
    }
}

impl Results {
    /// The place of each wrong number, what it is, and what it should be.
    fn wrong<'a>(
        &'a self,
        got: &'a Outputs,
        want: &'a Outputs,
        tolerance: Tolerance,
    ) -> impl Iterator<Item = (usize, u64, u64)> {
        let is_double = self.number == Number::Double;
        let end = self.range.end + if is_double && self.high > 1 { self.high } else { 0 };
        let [got, want] = [got, want].map(|outputs| {
            outputs.get(&self.region).expect("a run keeps its regions")[4 * self.range.start..4 * end]
                .as_chunks::<4>()
                .0
        });
        let read = move |dwords: &[[u8; 4]], at: usize| {
            let high = if is_double { u32::from_le_bytes(dwords[at + self.high]) } else { 0 };
            u64::from(u32::from_le_bytes(dwords[at])) | u64::from(high) << 32
        };
        let places =
            (0..if got == want { 0 } else { self.range.len() }).step_by(1 + usize::from(is_double && self.high == 1));
        let numbers = places.map(move |at| (at, read(got, at), read(want, at)));
        numbers.filter(move |&(_, got, want)| got != want && !self.number.accepts(got, want, tolerance))
    }
}
