//! Fingerprints the compiler's sources for the cache, since the version does not change between commits.
//!
//! In a published package the sibling crates are not beside this one, and their pinned versions do the job.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io};

const SIBLINGS: [&str; 9] = ["abi", "decoder", "host", "ir", "lift", "passes", "runtime", "spirv-backend", "state"];

fn main() -> io::Result<()> {
    let siblings = SIBLINGS.iter().map(|name| Path::new("..").join(name).join("src"));
    let mut pending: Vec<PathBuf> = siblings.chain(["src".into()]).filter(|folder| folder.is_dir()).collect();
    pending.iter().for_each(|folder| println!("cargo::rerun-if-changed={}", folder.display()));
    let mut hasher = DefaultHasher::new();
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            let mut children = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
            children.sort();
            pending.extend(children);
        } else {
            fs::read(path)?.hash(&mut hasher);
        }
    }
    println!("cargo::rustc-env=RECOMP_SOURCES={:016x}", hasher.finish());
    Ok(())
}
