//! Tests written as a few lines of assembly with their inputs and right answers. `docs/testing.md` has the syntax.

mod build;
pub mod image;
mod value;

use anyhow::{Context, Result, bail, ensure};
use rdna_recomp::{Feature, Features, Target, WaveForm};
use rdna_recomp_replay::Outputs;
use rdna_recomp_replay::capture::ImageLayout;

use self::value::{Dword, dword, parse_list};
use crate::port;

const DIRECTIVE: &str = ";!";

/// One test of a file.
#[derive(Debug, Clone, Default)]
pub struct Program {
    /// Empty in a file without `test` lines.
    pub name: String,
    /// The host subgroup sizes to run at. Empty for the default.
    pub sizes: Vec<u32>,
    /// Whether to run with the generic key too.
    pub generic: bool,
    /// Whether to run with `Options::descriptors_on_gpu` too.
    pub gpu_descriptors: bool,
    /// Whether a T# or an S# starts in VGPRs, so that it is looked up on the GPU.
    pub uses_descriptor_table: bool,
    /// Sets of features to run without, too.
    pub without: Vec<Features>,
    /// Forms to run in, too.
    pub forced: Vec<WaveForm>,
    /// The form that it must take on a host whose subgroup holds its wave.
    pub form: Option<WaveForm>,
    /// Part of the error that compiling must give.
    pub refusal: Option<String>,
    /// Part of the shader fault that running must report.
    pub fault: Option<String>,
    target: Option<Target>,
    /// The body is written for gfx1030, whatever the target is.
    is_ported: bool,
    wave: Option<u32>,
    threads: Option<u32>,
    groups: Option<u32>,
    lds_bytes: u32,
    registers: Vec<(String, u32)>,
    inputs: Vec<(Place, Vec<Dword>)>,
    regions: Vec<(String, Vec<Dword>)>,
    images: Vec<ImageLayout>,
    /// The first SGPR of a V# or a pointer, and the region that it names.
    buffers: Vec<(u32, String)>,
    pointers: Vec<(u32, String)>,
    outputs: Vec<(Place, Answer)>,
    expected: Vec<(String, Answer)>,
    /// The assembly between the prologue and the epilogue.
    pub body: String,
}

/// Registers that follow each other.
#[derive(Debug, Clone)]
struct Place {
    text: String,
    /// Each as the assembler names it.
    registers: Vec<String>,
}

#[derive(Debug, Clone)]
struct Answer {
    dwords: Vec<Dword>,
    slack: u32,
}

impl Place {
    fn parse(text: &str) -> Result<Self> {
        let registers = match text.strip_suffix(']').and_then(|text| text.split_once('[')) {
            Some((file, range)) => {
                let (first, last) = range.split_once(':').context("a range of registers is like v[2:3]")?;
                (first.parse::<u32>()?..=last.parse()?).map(|number| format!("{file}{number}")).collect()
            }
            None if matches!(text, "vcc" | "exec") => vec![format!("{text}_lo"), format!("{text}_hi")],
            None => vec![text.to_owned()],
        };
        ensure!(!registers.is_empty(), "`{text}` names no register");
        Ok(Self { text: text.into(), registers })
    }

    fn is_vector(&self) -> bool {
        self.text.starts_with('v') && !self.text.starts_with("vcc")
    }

    fn first_sgpr(&self, count: usize) -> Result<u32> {
        ensure!(self.registers.len() == count, "`{}` should be {count} SGPRs", self.text);
        Ok(self.registers[0].strip_prefix('s').context("not an SGPR")?.parse()?)
    }

    /// How many lanes or waves `dwords` has values for.
    fn rows(&self, dwords: &[Dword]) -> Result<usize> {
        ensure!(dwords.len().is_multiple_of(self.registers.len()), "the values do not fill `{}` evenly", self.text);
        Ok(dwords.len() / self.registers.len())
    }
}

impl Program {
    /// The tests of a file. What stands before the first `test` line is part of each.
    pub fn parse_file(text: &str) -> Result<Vec<Self>> {
        let mut common = Self::default();
        let mut tests: Vec<Self> = Vec::new();
        for (number, line) in (1..).zip(text.replace("\r\n", "\n").replace("\\\n;!", " ").lines()) {
            let directive = line.trim().strip_prefix(DIRECTIVE).map(|rest| rest.split(';').next().unwrap_or("").trim());
            if let Some(name) = directive.and_then(|directive| directive.strip_prefix("test ")) {
                ensure!(tests.iter().all(|test| test.name != name), "line {number}: two tests are named `{name}`");
                tests.push(Self { name: name.into(), ..common.clone() });
                continue;
            }
            let test = tests.last_mut().unwrap_or(&mut common);
            match directive {
                Some(directive) => test.apply(directive).with_context(|| format!("line {number}: {line}"))?,
                None => test.body.extend([line, "\n"]),
            }
        }
        if tests.is_empty() {
            tests.push(common);
        }
        for test in &tests {
            let checks =
                !test.outputs.is_empty() || !test.expected.is_empty() || test.refusal.is_some() || test.fault.is_some();
            ensure!(checks, "the test `{}` checks nothing", test.name);
        }
        Ok(tests)
    }

    fn apply(&mut self, directive: &str) -> Result<()> {
        let (keyword, rest) = directive.split_once(' ').map_or((directive, ""), |(word, rest)| (word, rest.trim()));
        let number = |word: &str| dword(word).with_context(|| format!("`{word}` is not a number"));
        let form = || WaveForm::ALL.iter().copied().find(|form| form.name() == rest).context("no such form");
        let feature = |name| Feature::from_name(name).with_context(|| format!("no feature is named `{name}`"));
        match keyword {
            "target" | "port" => {
                self.is_ported = keyword == "port";
                self.target = Some(Target::ALL.into_iter().find(|t| t.name() == rest).context("no such target")?)
            }
            "wave" => self.wave = Some(number(rest)?),
            "threads" => self.threads = Some(number(rest)?),
            "groups" => self.groups = Some(number(rest)?),
            "lds" => self.lds_bytes = number(rest)?,
            "sizes" => self.sizes = rest.split_whitespace().map(number).collect::<Result<_>>()?,
            "generic" => self.generic = true,
            "gpu-descriptors" => self.gpu_descriptors = true,
            "without" => {
                self.without.push(Features::of(&rest.split_whitespace().map(feature).collect::<Result<Vec<_>>>()?))
            }
            "force" => self.forced.push(form()?),
            "form" => self.form = Some(form()?),
            "fault" => self.fault = Some(rest.into()),
            "refuse" => self.refusal = Some(rest.into()),
            _ => {
                let (left, right) = rest.split_once('=').context("an unknown directive, or one without its `=`")?;
                self.assign(keyword, left.trim(), right.trim())?;
            }
        }
        Ok(())
    }

    fn assign(&mut self, keyword: &str, left: &str, right: &str) -> Result<()> {
        let (left, slack) = left.split_once('~').map_or((left, "0"), |(left, slack)| (left.trim(), slack.trim()));
        let answer = || anyhow::Ok(Answer { dwords: parse_list(right)?, slack: slack.parse()? });
        match keyword {
            "reg" => self.registers.push((left.into(), dword(right).context("not a number")?)),
            "in" => self.inputs.push((Place::parse(left)?, parse_list(right)?)),
            "out" => self.outputs.push((Place::parse(left)?, answer()?)),
            "memory" => self.regions.push((left.into(), parse_list(right)?)),
            "expect" => self.expected.push((left.into(), answer()?)),
            "buffer" => self.buffers.push((Place::parse(left)?.first_sgpr(4)?, right.into())),
            "pointer" => self.pointers.push((Place::parse(left)?.first_sgpr(2)?, right.into())),
            "image" => {
                let (name, words) = right.split_once(' ').unwrap_or((right, ""));
                let texture = image::Texture::parse(words)?;
                if self.images.iter().all(|image| image.memory != name) {
                    self.images.push(ImageLayout { memory: name.into(), levels: texture.layout().0 });
                }
                self.add_row(left, &port::image_words(texture.words(self.region(name)?.0), self.target())?)?;
            }
            "sampler" => self.add_row(left, &port::sampler_words(image::sampler(right)?, self.target()))?,
            _ => bail!("an unknown directive"),
        }
        Ok(())
    }

    /// Gives `place` its input, or for VGPRs that of one more thread.
    fn add_row(&mut self, place: &str, words: &[u32]) -> Result<()> {
        let (place, row) = (Place::parse(place)?, words.iter().copied().map(Dword::Exact));
        self.uses_descriptor_table |= place.is_vector();
        match self.inputs.iter_mut().find(|(known, _)| place.is_vector() && known.text == place.text) {
            Some((_, rows)) => rows.extend(row),
            None => self.inputs.push((place, row.collect())),
        }
        Ok(())
    }

    pub fn wave_size(&self) -> u32 {
        self.wave.unwrap_or(if self.target() == Target::Gfx700 { 64 } else { 32 })
    }

    fn target(&self) -> Target {
        self.target.unwrap_or(Target::Gfx1030)
    }

    /// The threads of a group: by default, as many as the longest list of a VGPR has values.
    fn threads(&self) -> Result<u32> {
        let inputs = self.inputs.iter().map(|(place, dwords)| (place, dwords));
        let lists = inputs.chain(self.outputs.iter().map(|(place, answer)| (place, &answer.dwords)));
        let mut longest = 1;
        for (place, dwords) in lists {
            let rows = place.rows(dwords)?;
            longest = longest.max(if place.is_vector() { rows as u32 } else { 1 });
        }
        Ok(self.threads.unwrap_or(longest.div_ceil(self.groups())))
    }

    fn groups(&self) -> u32 {
        self.groups.unwrap_or(1)
    }

    /// Fails with the first value that is wrong.
    pub fn check(&self, outputs: &Outputs) -> Result<()> {
        let dwords = |name: &str| {
            let bytes = outputs.get(name).with_context(|| format!("there is no region `{name}`"))?;
            anyhow::Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect::<Vec<_>>())
        };
        let (threads, wave) = (self.threads()? as usize, self.wave_size() as usize);
        let all_threads = threads * self.groups() as usize;
        let stored = dwords(build::OUTPUTS)?;
        let mut columns = stored.chunks(all_threads);
        for (place, answer) in &self.outputs {
            let rows = place.rows(&answer.dwords)?;
            let most = if place.is_vector() { all_threads } else { threads.div_ceil(wave) * self.groups() as usize };
            ensure!(rows <= most, "`{}` has {rows} answers, but only {most} can be checked", place.text);
            for ((part, register), column) in place.registers.iter().enumerate().zip(&mut columns) {
                for (thread, &got) in column.iter().enumerate() {
                    let wave = thread / threads * threads.div_ceil(wave) + thread % threads / wave;
                    let row = if place.is_vector() { thread } else { wave } % rows;
                    answer
                        .check(row * place.registers.len() + part, got)
                        .with_context(|| format!("{register} in thread {thread}"))?;
                }
            }
        }
        for (name, answer) in &self.expected {
            let got = dwords(name)?;
            ensure!(got.len() == answer.dwords.len(), "`{name}` has {} dwords, not {}", got.len(), answer.dwords.len());
            for (index, &got) in got.iter().enumerate() {
                answer.check(index, got).with_context(|| format!("dword {index} of `{name}`"))?;
            }
        }
        Ok(())
    }
}

impl Answer {
    fn check(&self, index: usize, got: u32) -> Result<()> {
        let show = |bits: u32| format!("{bits:#x} ({}, {:?})", bits as i32, f32::from_bits(bits));
        let want = self.dwords[index];
        ensure!(want.accepts(got, self.slack), "got {}, expected {}", show(got), show(want.bits()));
        Ok(())
    }
}
