//! Translates every shader under some paths, on all cores, and goes on past failures.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use rdna_recomp::Compiler;
use rdna_recomp::container::Program;
use serde::Serialize;
use walkdir::WalkDir;

use crate::compile::ErrorReport;
use crate::flags::{Guest, KeyChoice};
use crate::source::{self, CAPTURE, Source, Translation};

/// What lies beside shaders in folders of dumps, and what this tool writes there.
const SKIPPED_EXTENSIONS: [&str; 6] = ["json", "spv", "png", "md", "tsv", "log"];
/// Leaves room, in the usual 255 bytes of a file name, for a counter and extensions.
const MAX_STEM_BYTES: usize = 200;

/// What became of one shader, or of a file that could not be read.
#[derive(Serialize)]
pub struct Outcome {
    pub file: String,
    /// The kernel or stage, in a file that may hold several.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub instructions: u32,
    pub spirv_words: usize,
    pub assumptions: usize,
    pub error: Option<ErrorReport>,
}

impl Outcome {
    fn new(path: &Path, name: &str, result: Result<Translation>) -> Outcome {
        let (file, name) = (source::name(path), name.to_owned());
        let mut outcome = Outcome { file, name, instructions: 0, spirv_words: 0, assumptions: 0, error: None };
        match result {
            Ok(Translation { shader, compiled }) => {
                outcome.instructions = shader.instruction_count();
                outcome.spirv_words = compiled.modules.iter().map(|module| module.words.len()).sum();
                outcome.assumptions = shader.assumptions().len();
            }
            Err(error) => outcome.error = Some(ErrorReport::of(&error)),
        }
        outcome
    }

    /// The file, and the shader in it.
    pub fn label(&self) -> String {
        if self.name.is_empty() { self.file.clone() } else { format!("{} ({})", self.file, self.name) }
    }

    /// One line on why it failed, if it did.
    pub fn failure(&self) -> Option<String> {
        let error = self.error.as_ref()?;
        if error.kind == "file" {
            return Some(error.message.clone());
        }
        let place = error.offset.map(|offset| format!("byte {offset:#x}: ")).unwrap_or_default();
        let instruction = error.instruction.as_ref().map(|text| format!(" ({text})")).unwrap_or_default();
        Some(format!("{}: {place}{}{instruction}", self.label(), error.message))
    }
}

/// How to translate, and what to do with each result.
pub struct Survey<'a> {
    pub guest: &'a Guest,
    pub key: KeyChoice,
    pub compiler: Compiler,
    /// Takes each translation, with a relative path that no other has and that lacks only an extension.
    pub keep: &'a (dyn Fn(&Path, &Translation) -> Result<()> + Sync),
}

/// A file to read, and the relative path that its results take.
pub struct Entry {
    path: Result<PathBuf, (PathBuf, String)>,
    stem: PathBuf,
}

impl Entry {
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref().ok()
    }
}

impl Survey<'_> {
    /// The outcomes, in the order of `entries`.
    pub fn run(&self, entries: &[Entry]) -> Result<Vec<Outcome>> {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} shaders, {elapsed}")?;
        let progress = ProgressBar::new(entries.len() as u64).with_style(style);
        let compilers: Vec<_> = (0..rayon::current_num_threads()).map(|_| Mutex::new(self.compiler.clone())).collect();
        let outcomes: Vec<_> =
            entries.par_iter().flat_map_iter(|entry| self.file(entry, &compilers, &progress)).collect();
        progress.finish_and_clear();
        ensure!(!outcomes.is_empty(), "found no shaders");
        Ok(outcomes)
    }

    fn file(&self, entry: &Entry, compilers: &[Mutex<Compiler>], progress: &ProgressBar) -> Vec<Outcome> {
        let (path, source) = match &entry.path {
            Ok(path) => (path, Source::parse(path, self.guest.format)),
            Err((path, problem)) => (path, Err(anyhow!("{problem}"))),
        };
        let mut source = match source {
            Ok(source) => source,
            Err(error) => {
                progress.inc(1);
                return vec![Outcome::new(path, "", Err(error))];
            }
        };
        // Among many files, `--stage` and `--kernel` are filters.
        if source.select(self.guest).is_err() {
            progress.inc(1);
            return Vec::new();
        }
        progress.inc_length(source.programs.len() as u64 - 1);
        let mut taken = Names::default();
        let stem_of = |program: &Program| match &*program.name {
            "" => entry.stem.clone(),
            name => entry.stem.join(taken.claim(file_name(name).into())),
        };
        let stems: Vec<_> = source.programs.iter().map(stem_of).collect();
        let translate = |(program, stem): (&Program, PathBuf)| {
            let compiler = &compilers[rayon::current_thread_index().unwrap_or(0)];
            let mut compiler = compiler.lock().unwrap_or_else(PoisonError::into_inner);
            let result = source.translate(&mut compiler, &program.input, self.key).map_err(anyhow::Error::from);
            let result = result.and_then(|translation| (self.keep)(&stem, &translation).map(|()| translation));
            progress.inc(1);
            Outcome::new(path, &program.name, result)
        };
        source.programs.par_iter().zip(stems).map(translate).collect()
    }
}

/// The files under `paths`, in that order and by name in each folder. A folder with a `capture.json` is that capture alone.
pub fn find(paths: &[PathBuf]) -> Vec<Entry> {
    let mut taken = Names::default();
    let mut entries = Vec::new();
    for root in paths {
        if !root.is_dir() {
            entries.push(Entry { path: Ok(root.clone()), stem: taken.claim(own_stem(root)) });
            continue;
        }
        let mut walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        while let Some(next) = walk.next() {
            let found = match next {
                Ok(found) => found,
                Err(error) => {
                    let path = error.path().unwrap_or(root).to_owned();
                    entries.push(Entry { path: Err((path, error.to_string())), stem: PathBuf::new() });
                    continue;
                }
            };
            let (path, is_folder) = (found.path(), found.file_type().is_dir());
            let relative = path.strip_prefix(root).unwrap_or(path);
            let hidden = found.depth() > 0 && found.file_name().as_encoded_bytes().starts_with(b".");
            let is_capture = is_folder && source::is_capture(path);
            if is_folder && (hidden || is_capture) {
                walk.skip_current_dir();
            }
            let skipped = path.extension().is_some_and(|it| SKIPPED_EXTENSIONS.iter().any(|&skip| it == skip));
            if is_capture && !hidden {
                let stem = if found.depth() == 0 { own_stem(path) } else { relative.to_owned() };
                entries.push(Entry { path: Ok(path.join(CAPTURE)), stem: taken.claim(stem) });
            } else if found.file_type().is_file() && !hidden && !skipped {
                entries.push(Entry { path: Ok(path.to_owned()), stem: taken.claim(relative.with_extension("")) });
            }
        }
    }
    entries
}

/// The stem of a path given by itself. A capture goes by its folder's name.
fn own_stem(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let named = if path.ends_with(CAPTURE) { path.parent().unwrap_or(&path) } else { &path };
    named.file_stem().unwrap_or("shader".as_ref()).into()
}

/// A kernel's name as a file name that is harmless on every system.
fn file_name(name: &str) -> String {
    let safe = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
    name.chars().take(MAX_STEM_BYTES).map(safe).collect()
}

/// Hands out paths that differ even where case is ignored.
#[derive(Default)]
struct Names {
    taken: HashSet<String>,
    counter: u32,
}

impl Names {
    fn claim(&mut self, wanted: PathBuf) -> PathBuf {
        let mut path = wanted.clone();
        while !self.taken.insert(path.to_string_lossy().to_lowercase()) {
            self.counter += 1;
            path.clone_from(&wanted);
            path.as_mut_os_string().push(format!("-{}", self.counter + 1));
        }
        path
    }
}
