//! Keeps a command from writing over its own inputs, or over one of its outputs with another.
//!
//! Two paths can name one file through `..`, a link, a mount or a redirected standard stream. So a file that exists
//! is known by its identity in the file system, and one that is yet to be written by its path with links resolved.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use file_id::FileId;

use crate::message::Usage;
use crate::output::is_standard;

#[derive(Default)]
pub struct Guard {
    inputs: HashSet<FileId>,
    outputs: Mutex<HashSet<PathBuf>>,
}

impl Guard {
    /// A guard for a command that reads these files.
    pub fn new(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Guard {
        let inputs = inputs.into_iter().filter_map(|path| identity(or_stream(path.as_ref(), "/dev/stdin"))).collect();
        Guard { inputs, ..Guard::default() }
    }

    /// Takes `path` for one output. Reserve all that belong together before writing any.
    pub fn reserve(&self, path: &Path) -> Result<(), Usage> {
        let name = if is_standard(path) { "standard output".into() } else { path.display().to_string() };
        let real = resolve(or_stream(path, "/dev/stdout"));
        if identity(&real).is_some_and(|file| self.inputs.contains(&file)) {
            return Err(Usage(format!("{name} is both the input and an output")));
        }
        let is_discarded = real == Path::new("/dev/null");
        let ignores_case = cfg!(any(windows, target_vendor = "apple"));
        let real = if ignores_case { real.to_string_lossy().to_lowercase().into() } else { real };
        if !self.outputs.lock().unwrap_or_else(PoisonError::into_inner).insert(real) && !is_discarded {
            return Err(Usage(format!("two outputs would both go to {name}")));
        }
        Ok(())
    }
}

fn or_stream<'a>(path: &'a Path, stream: &'static str) -> &'a Path {
    if is_standard(path) { Path::new(stream) } else { path }
}

/// Only a plain file has contents to lose.
fn identity(path: &Path) -> Option<FileId> {
    file_id::get_file_id(path).ok().filter(|_| path.is_file())
}

/// Where `path` leads once its missing folders are made. A link is followed even if its target is yet to be written.
fn resolve(path: &Path) -> PathBuf {
    /// As in Linux. It ends a loop of links.
    const MAX_LINKS: usize = 40;
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    for _ in 0..MAX_LINKS {
        let mut real = PathBuf::new();
        for part in path.components() {
            match part {
                Component::ParentDir => _ = real.pop(),
                _ => real.push(part),
            }
            real = real.canonicalize().unwrap_or(real);
        }
        match real.read_link() {
            Ok(target) => path = real.with_file_name(target),
            Err(_) => return real,
        }
    }
    path
}
