//! The differential tester: seeded random programs, whose right answer is the interpreter's.

pub mod draws;
mod graphs;
mod judge;
mod memory;
mod mutate;
mod shares;
mod shrink;
mod waves;

pub use judge::{Judge, Verdict};
pub use shrink::shrink;

use std::fmt::Write;

use anyhow::{Context, Result};
use fastrand::Rng;
use rdna_recomp::Target;
use rdna_recomp_replay::{Capture, Outputs};

use crate::program::Program;

/// The region that a program writes: two dwords for all threads, then two for each.
const LOG: &str = "log";

/// A random program. It prints in the syntax of `tests/programs`.
#[derive(Debug, Clone, PartialEq)]
pub struct Sample {
    /// The other generation that its lines are ported to.
    pub port: Option<Target>,
    pub wave: u32,
    pub threads: u32,
    pub groups: u32,
    pub inputs: [u32; 2],
    pub lines: Vec<String>,
}

/// Makes the program of a seed.
pub type Generator = fn(u64) -> Sample;

/// Each kind of program, by name.
pub const GENERATORS: [(&str, Generator); 6] = [
    ("waves", Sample::waves),
    ("shares", Sample::shares),
    ("memory", Sample::memory),
    ("graphs", Sample::graph),
    ("gfx700", |seed| Sample::ported(seed, Target::Gfx700)),
    ("gfx1200", |seed| Sample::ported(seed, Target::Gfx1200)),
];

impl Sample {
    /// Nested masks, loops and votes, with mutations in two of five.
    pub fn waves(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let wave = if random.u32(..3) == 0 { 64 } else { 32 };
        let threads = [64, 64, 128, 128, wave, 96, random.u32(1..128)][random.usize(..7)];
        let [set_up, mut body, end] = waves::generate(&mut random);
        for _ in 0..[0, 0, 0, 1, random.u32(1..4)][random.usize(..5)] {
            mutate::mutate(&mut body, &mut random);
        }
        Self::new(&mut random, wave, threads, 2, &[set_up, body, end].concat())
    }

    /// LDS accesses of one wave that may or may not overlap.
    pub fn shares(seed: u64) -> Self {
        Self::one_wave(seed, shares::generate)
    }

    /// The same for buffers, pointers, images and scalar loads.
    pub fn memory(seed: u64) -> Self {
        Self::one_wave(seed, memory::generate)
    }

    fn one_wave(seed: u64, generate: fn(&mut Rng, u32) -> Vec<String>) -> Self {
        let mut random = Rng::with_seed(seed);
        let wave = if random.u32(..3) == 0 { 64 } else { 32 };
        let threads = [wave, wave, random.u32(9..wave)][random.usize(..3)];
        let lines = generate(&mut random, threads);
        Self::new(&mut random, wave, threads, 1, &lines)
    }

    /// A control-flow graph, run by waves that take different paths.
    pub fn graph(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let lines = graphs::generate(&mut random);
        Self::new(&mut random, 32, 2, 32, &lines)
    }

    /// The first of this seed's programs about waves and LDS that `target` has the instructions and the wave size for.
    fn ported(seed: u64, target: Target) -> Self {
        let mut random = Rng::with_seed(seed);
        let generate = [Self::waves, Self::waves, Self::shares][seed as usize % 3];
        loop {
            let sample = Self { port: Some(target), ..generate(random.u64(..)) };
            if (sample.wave == 64 || target != Target::Gfx700) && sample.capture().is_ok() {
                return sample;
            }
        }
    }

    fn new(random: &mut Rng, wave: u32, threads: u32, groups: u32, lines: &[String]) -> Self {
        let lines = lines.iter().map(|line| for_wave(line, wave)).collect();
        Self { port: None, wave, threads, groups, inputs: [random.u32(..), random.u32(..)], lines }
    }

    pub fn capture(&self) -> Result<Capture> {
        Program::parse_file(&format!("{};! expect {LOG} = 0", self.text()))?.first().context("no program")?.capture()
    }

    /// The program as a test whose answer is `outputs`, and which also runs in the packed form.
    pub fn as_test(&self, outputs: &Outputs) -> String {
        let mut text = self.text() + ";! force packed\n";
        for (name, bytes) in &outputs.data {
            let runs = bytes.as_chunks::<4>().0.chunk_by(|a, b| a == b);
            let runs = runs.map(|run| match (u32::from_le_bytes(run[0]), run.len()) {
                (value, 1) => format!("{value}"),
                (value, count) => format!("{value}*{count}"),
            });
            let lines: Vec<_> = runs.collect::<Vec<_>>().chunks(16).map(|line| line.join(" ")).collect();
            let _ = writeln!(text, ";! expect {name} = {}", lines.join(" \\\n;! "));
        }
        text
    }

    fn text(&self) -> String {
        let Self { wave, threads, groups, inputs: [first, second], .. } = self;
        let uses = |what: &str| self.lines.iter().any(|line| line.contains(what));
        let mut text = format!(";! wave {wave}\n;! threads {threads}\n;! groups {groups}\n");
        for (directive, needed) in [
            ("target gfx1013".into(), uses("s_buffer_atomic")),
            (format!("port {}", self.port.unwrap_or_default().name()), self.port.is_some()),
            ("lds 2048".into(), uses("ds_")),
            (format!("in s8 = {first:#x}"), uses("s8")),
            (format!("in s9 = {second:#x}"), uses("s9")),
            (format!("memory {LOG} = 0*{}", 2 + 2 * threads * groups), true),
            (format!("buffer s[4:7] = {LOG}"), true),
        ] {
            text.extend(needed.then(|| format!(";! {directive}\n")));
        }
        for line in &self.lines {
            let _ = writeln!(text, "{}{line}", if line.ends_with(':') || line.starts_with(";!") { "" } else { "    " });
        }
        text
    }
}

/// Spells out the masks of a line that fits both wave sizes.
fn for_wave(line: &str, wave: u32) -> String {
    let spell = |word: &str| match (word, word.strip_prefix('M').and_then(|number| number.parse::<u32>().ok())) {
        ("EXEC" | "VCC", _) => word.to_lowercase() + if wave == 32 { "_lo" } else { "" },
        (_, Some(mask)) if wave == 32 => format!("s{}", 20 + 2 * mask),
        (_, Some(mask)) => format!("s[{}:{}]", 20 + 2 * mask, 21 + 2 * mask),
        _ => word.replace(".m", &wave.to_string()),
    };
    let words =
        line.split(' ').map(|word| word.strip_suffix(',').map_or_else(|| spell(word), |word| spell(word) + ","));
    words.collect::<Vec<_>>().join(" ").trim_end().to_owned()
}
