//! Files inside one folder. A capture comes from a stranger, so no name in it may lead outside.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Component, Path, PathBuf};

use crate::{Error, Result};

/// The folder that a capture's file names are relative to.
pub(crate) struct Folder(PathBuf);

impl Folder {
    /// The folder that holds `file`.
    pub fn of(file: &Path) -> Result<Self> {
        let parent = file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        parent.canonicalize().map(Self).map_err(|error| Error::file(parent, error))
    }

    /// Reads the file `name`, which must lie in this folder even when links are followed.
    pub fn read(&self, name: &str, limit: u64) -> Result<Vec<u8>> {
        let outside = || Error::Invalid(format!("the file {name:?} lies outside the capture's folder"));
        if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
            return Err(outside());
        }
        let path = self.0.join(name);
        let real = path.canonicalize().map_err(|error| Error::file(&path, error))?;
        if !real.starts_with(&self.0) {
            return Err(outside());
        }
        if !real.is_file() {
            return Err(Error::file(&path, "not a plain file"));
        }
        read(&real, limit)
    }
}

/// Reads a file of at most `limit` bytes.
pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let too_large = || Error::file(path, format!("larger than the limit of {limit} bytes"));
    let file = File::open(path).map_err(|error| Error::file(path, error))?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > limit) {
        return Err(too_large());
    }
    // A pipe has no length to ask for.
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes).map_err(|error| Error::file(path, error))?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// Replaces `folder/name` all at once, making the folder if need be. A link of that name is replaced, not followed.
pub(crate) fn write(folder: &Path, name: &str, bytes: &[u8]) -> Result<()> {
    check_name(name)?;
    fs::create_dir_all(folder).map_err(|error| Error::file(folder, error))?;
    let path = folder.join(name);
    let replace = || {
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.as_file_mut().write_all(bytes)?;
        file.persist(&path).map(drop).map_err(|error| error.error)
    };
    replace().map_err(|error| Error::file(&path, error))
}

/// Refuses a name that is not a plain file name on every system.
pub(crate) fn check_name(name: &str) -> Result<()> {
    let special = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    crate::error::ensure!(
        !name.is_empty() && !name.starts_with('.') && !name.contains(special),
        "{name:?} cannot name a file: a name is not empty, starts with no dot, and has none of / \\ : * ? \" < > |"
    );
    Ok(())
}
