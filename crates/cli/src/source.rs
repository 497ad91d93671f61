//! Reading `IN`: raw code, text, a container or a capture.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rdna_recomp::container::agc::Binary;
use rdna_recomp::container::{self, Program};
use rdna_recomp::{Compiled, Compiler, GuestMemory, Host, Input, Key, NoMemory, Resolved, Shader};
use rdna_recomp_replay::{Bindless, Capture};

use crate::flags::{Guest, KeyChoice};
use crate::format::Format;
use crate::output::is_standard;
use crate::{message, text};

pub const CAPTURE: &str = "capture.json";
/// Above any real code object, and low enough that a wrong file cannot exhaust memory.
const MAX_FILE_BYTES: u64 = 1 << 30;
/// How many names a message lists.
const MAX_LISTED: usize = 2000;

/// The shaders of one file.
pub struct Source {
    pub programs: Vec<Program>,
    capture: Option<Capture>,
}

/// The name of an input in messages.
pub fn name(path: &Path) -> String {
    if is_standard(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// Whether `folder` holds a capture.
pub fn is_capture(folder: &Path) -> bool {
    folder.join(CAPTURE).is_file()
}

/// The bytes of a file, or of standard input for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    read_at_most(path, MAX_FILE_BYTES)
}

pub fn read_at_most(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let reader: Box<dyn Read> = if is_standard(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    reader.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit, "larger than the limit of {limit} bytes");
    Ok(bytes)
}

/// The format that the flag names, or else the file's name.
fn format_of(path: &Path, flag: Option<Format>) -> Format {
    flag.filter(|_| !is_capture(path) && !path.ends_with(CAPTURE)).unwrap_or_else(|| Format::of_name(path))
}

/// Every file that loading `path` reads.
pub fn files(path: &Path, flag: Option<Format>) -> Vec<PathBuf> {
    if format_of(path, flag) == Format::Capture { Capture::files(path) } else { vec![path.to_owned()] }
}

/// The bytes that a file of code or a container stands for.
fn read_code(path: &Path, flag: Option<Format>) -> Result<Vec<u8>> {
    let bytes = read(path).with_context(|| format!("cannot read {}", name(path)))?;
    if format_of(path, flag) == Format::Binary {
        if flag.is_none() && text::decode(&bytes).is_ok_and(|text| text.is_ascii() && text.len() > 8) {
            message::note("note", format_args!("{} is read as binary; for text, add --format text", name(path)));
        }
        return Ok(bytes);
    }
    let why = if flag.is_none() { ", which its name says is text (see --format)" } else { "" };
    text::to_code(&bytes).with_context(|| name(path) + why)
}

impl Source {
    /// Reads the shaders that the flags pick, and applies the flags to them.
    pub fn load(path: &Path, guest: &Guest) -> Result<Source> {
        let mut source = Source::parse(path, guest.format)?;
        source.select(guest).with_context(|| name(path))?;
        Ok(source)
    }

    /// Reads every shader of a file.
    pub fn parse(path: &Path, flag: Option<Format>) -> Result<Source> {
        if format_of(path, flag) == Format::Capture {
            ensure!(!is_standard(path), "a capture names the files beside it, so it cannot come from standard input");
            return Source::of_capture(path);
        }
        let bytes = read_code(path, flag)?;
        let programs = container::read(&bytes).with_context(|| name(path))?;
        Ok(Source { programs, capture: None })
    }

    fn of_capture(path: &Path) -> Result<Source> {
        let capture = Capture::load(path)?;
        let programs =
            capture.shaders.iter().map(|shader| Ok(Program::new(shader.stage.name(), capture.input(shader)?)));
        Ok(Source { programs: programs.collect::<Result<_>>()?, capture: Some(capture) })
    }

    /// One shader from several files: a blob and its AGC header, a front half and its back, or all three.
    pub fn of_parts(path: &Path, header: Option<&Path>, back: Option<&Path>, flag: Option<Format>) -> Result<Source> {
        let front = read_code(path, flag)?;
        let back = back.map(|path| Ok::<_, anyhow::Error>((path, read_code(path, flag)?))).transpose()?;
        let binary = match header {
            Some(header) => Some(Binary::new(&read_code(header, flag)?, &front).with_context(|| name(header))?),
            None if container::is_agc(&front) => Some(Binary::parse(&front).with_context(|| name(path))?),
            None => None,
        };
        let input = match (binary, back) {
            (Some(front), Some((path, back))) => {
                front.fuse(&Binary::parse(&back).with_context(|| name(path))?)?.input()?
            }
            (Some(whole), None) => whole.input()?,
            (None, back) => {
                ensure!(!back.iter().any(|(_, back)| container::is_agc(back)), "only the back half has a header");
                let mut input = Input::new(&front);
                input.back = back.map(|(_, back)| (&back).into());
                input
            }
        };
        Ok(Source { programs: vec![Program::new("", input)], capture: None })
    }

    /// The profile that a capture was saved with.
    pub fn host(&self) -> Option<&Host> {
        self.capture.as_ref()?.host.as_ref()
    }

    /// Keeps the shaders that the flags pick, and applies the flags to them.
    pub fn select(&mut self, guest: &Guest) -> Result<()> {
        if let Some(stage) = guest.stage {
            let fits = |program: &Program| program.input.stage.is_none_or(|own| own == stage);
            if !self.programs.iter().any(fits) {
                let mut stages: Vec<_> = self.programs.iter().filter_map(|it| Some(it.input.stage?.name())).collect();
                stages.dedup();
                bail!("there is no {stage} shader here, only {}", stages.join(", "));
            }
            self.programs.retain(fits);
        }
        if let Some(wanted) = &guest.kernel {
            let wanted = wanted.strip_suffix(".kd").unwrap_or(wanted);
            let exact = self.programs.iter().any(|program| program.name == wanted);
            let fits = |program: &Program| if exact { program.name == wanted } else { program.name.contains(wanted) };
            ensure!(self.programs.iter().any(|program| !program.name.is_empty()), "--kernel needs a code object");
            ensure!(self.programs.iter().any(fits), "there is no kernel {wanted:?}; there are:{}", self.listing());
            self.programs.retain(fits);
        }
        self.programs.iter_mut().try_for_each(|program| guest.apply(&mut program.input))
    }

    /// The one shader, or an error that lists the choices.
    pub fn single(&self) -> Result<&Program> {
        match &self.programs[..] {
            [program] => Ok(program),
            all if all.iter().all(|program| program.input.stage == all[0].input.stage) => {
                bail!("there are {} kernels; pick one with --kernel, or give -o a folder:{}", all.len(), self.listing())
            }
            all => {
                bail!("there are {} shaders; pick one with --stage, or give -o a folder:{}", all.len(), self.listing())
            }
        }
    }

    fn listing(&self) -> String {
        let names = self.programs.iter().take(MAX_LISTED).map(|program| format!("\n  {}", program.name));
        names.chain((self.programs.len() > MAX_LISTED).then(|| "\n  ...".to_owned())).collect()
    }

    pub fn memory(&self) -> &dyn GuestMemory {
        match &self.capture {
            Some(capture) => capture,
            None => &NoMemory,
        }
    }

    pub fn key(&self, shader: &Shader, choice: KeyChoice) -> Key {
        let mut resolved = Resolved::default();
        if let Some(capture) = self.capture.as_ref().filter(|_| choice != KeyChoice::Default) {
            shader.resolve(&shader.input().stage_data(), capture, &mut resolved);
            Bindless::default().mirror(&mut resolved, capture);
        }
        match choice {
            KeyChoice::Generic => resolved.key.to_generic(),
            KeyChoice::Universal => resolved.key.to_universal(),
            _ => resolved.key,
        }
    }

    pub fn translate(
        &self,
        compiler: &mut Compiler,
        input: &Input,
        key: KeyChoice,
    ) -> rdna_recomp::Result<Translation> {
        let shader = compiler.analyse(input, self.memory())?;
        let compiled = compiler.compile(&shader, &self.key(&shader, key))?;
        Ok(Translation { shader, compiled })
    }
}

/// A shader and its modules.
pub struct Translation {
    pub shader: Shader,
    pub compiled: Compiled,
}
