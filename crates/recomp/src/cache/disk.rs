//! The cache's folder: one file an entry, named by its id.
//!
//! There are no locks between processes. An entry appears by a rename, so it is whole or absent, and removing one is
//! always harmless. Nothing is synced: after a power cut, the checksum rejects what did not reach the disk.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

const SUFFIX: &str = ".recomp";
/// What a file takes on disk is a multiple of about this.
const BLOCK_BYTES: u64 = 4096;

#[derive(Debug)]
pub(super) struct Disk {
    folder: PathBuf,
    max_bytes: u64,
    /// How much may be written before the folder is measured again.
    allowance: Mutex<u64>,
}

impl Disk {
    pub fn open(folder: &Path, max_bytes: u64) -> io::Result<Disk> {
        fs::create_dir_all(folder)?;
        Ok(Disk { folder: std::path::absolute(folder)?, max_bytes, allowance: Mutex::new(0) })
    }

    fn path(&self, id: u128) -> PathBuf {
        self.folder.join(format!("{id:032x}{SUFFIX}"))
    }

    /// The most that is written between two measurements, and so the largest entry.
    fn step(&self) -> u64 {
        self.max_bytes / 4
    }

    pub fn read(&self, id: u128) -> Option<Vec<u8>> {
        let path = self.path(id);
        fs::metadata(&path).ok().filter(|metadata| metadata.is_file() && metadata.len() <= self.step())?;
        let file = File::options().read(true).write(true).open(&path).or_else(|_| File::open(&path)).ok()?;
        // The time says when it was last used. A folder that cannot be written still serves.
        let _ = file.set_modified(SystemTime::now());
        let mut bytes = Vec::new();
        file.take(self.step()).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }

    pub fn write(&self, id: u128, bytes: &[u8]) -> io::Result<()> {
        // Users clear caches while the emulator runs.
        fs::create_dir_all(&self.folder)?;
        self.make_room((bytes.len() as u64).next_multiple_of(BLOCK_BYTES))?;
        // With the same suffix, what a killed writer leaves is counted and ages out like any entry.
        let mut file = tempfile::Builder::new().suffix(SUFFIX).make_in(&self.folder, |path| File::create_new(path))?;
        file.as_file_mut().write_all(bytes)?;
        file.persist(self.path(id)).map(drop).map_err(|error| error.error)
    }

    fn make_room(&self, bytes: u64) -> io::Result<()> {
        if bytes > self.step() {
            return Err(io::Error::other("the entry is larger than a quarter of the cache"));
        }
        let mut allowance = self.allowance.lock().unwrap_or_else(PoisonError::into_inner);
        if bytes > *allowance {
            self.trim(self.max_bytes - self.step())?;
            *allowance = self.step();
        }
        *allowance -= bytes;
        Ok(())
    }

    /// Removes the entries that were used least lately, until the rest fit `bytes`.
    fn trim(&self, bytes: u64) -> io::Result<()> {
        let is_ours = |entry: &fs::DirEntry| entry.file_name().to_str().is_some_and(|name| name.ends_with(SUFFIX));
        // Another process may remove any of them meanwhile.
        let describe = |entry: fs::DirEntry| {
            let metadata = entry.metadata().ok()?;
            Some((metadata.modified().ok()?, metadata.len().max(1).next_multiple_of(BLOCK_BYTES), entry.path()))
        };
        let mut entries: Vec<_> = fs::read_dir(&self.folder)?.flatten().filter(is_ours).filter_map(describe).collect();
        entries.sort_unstable();
        let mut total: u64 = entries.iter().map(|(_, size, _)| size).sum();
        for (_, size, path) in entries {
            if total <= bytes {
                break;
            }
            let _ = fs::remove_file(path);
            total -= size;
        }
        Ok(())
    }
}
