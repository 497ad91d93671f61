//! Our own stored forms: captures, cache files and inputs.
//!
//! A checksum would stop nearly all damage at the door, so an odd first byte has it made right again.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rdna_recomp::{Cache, Compiled, Compiler, Input, Key, NoMemory, Shader};
use rdna_recomp_replay::Capture;
use tempfile::TempDir;
use twox_hash::XxHash3_128;

use crate::case::capture_folders;
use crate::judge::refusal;
use crate::{Case, Verdict, take_number};

const CHECKSUM_BYTES: usize = 16;
const CACHE_MAGIC_BYTES: usize = 8;

fn both_ways(bytes: &[u8]) -> [Vec<u8>; 2] {
    [0, 1].map(|reseal| [&[reseal], bytes].concat())
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    XxHash3_128::oneshot(bytes).to_le_bytes()
}

pub fn capture_seeds() -> Vec<Vec<u8>> {
    capture_folders().iter().map(|folder| fs::read(folder.join("capture.json")).expect("a capture")).collect()
}

/// A folder with a small file of every name that the captures use.
fn capture_folder() -> TempDir {
    let folder = tempfile::tempdir().expect("a folder");
    for entry in capture_folders().iter().flat_map(fs::read_dir).flatten().flatten() {
        fs::write(folder.path().join(entry.file_name()), [1; 256]).expect("a file");
    }
    folder
}

/// Any `capture.json` is refused with its cause, or gives inputs.
pub fn capture(bytes: &[u8]) -> Result<Verdict> {
    thread_local!(static FOLDER: TempDir = capture_folder());
    let path = FOLDER.with(|folder| folder.path().join("capture.json"));
    fs::write(&path, bytes)?;
    let outcome = Capture::load(&path).and_then(|capture| {
        capture.shaders.iter().try_for_each(|shader| capture.input(shader).map(drop))?;
        capture.call()
    });
    ensure!(outcome.as_ref().err().is_none_or(|error| !error.to_string().is_empty()), "the error is blank");
    Ok(Verdict::of(outcome.is_ok()))
}

/// A cache with one entry.
struct Filled {
    folder: TempDir,
    entry: PathBuf,
    shader: Shader,
    compiled: Compiled,
}

fn open(folder: &Path) -> Result<Cache> {
    Ok(Cache::open(folder, 1 << 20, 1 << 24)?)
}

fn fill() -> Result<Filled> {
    let capture = Capture::load(&rdna_recomp_tests::root().join("captures/compute/saxpy"))?;
    let (folder, mut compiler) = (tempfile::tempdir()?, Compiler::default());
    let shader = compiler.analyse(&capture.input(&capture.shaders[0])?, &NoMemory)?;
    let compiled = Compiled::clone(&*open(folder.path())?.compile(&mut compiler, &shader, &Key::default())?);
    let entry = fs::read_dir(folder.path())?.next().context("no entry")??.path();
    Ok(Filled { folder, entry, shader, compiled })
}

pub fn cache_seeds() -> Vec<Vec<u8>> {
    let filled = fill().expect("a cache");
    both_ways(&fs::read(&filled.entry).expect("an entry")).into()
}

/// A damaged entry costs a recompile and changes nothing. A forged one is trusted, but causes no panic.
pub fn cache(mut bytes: &[u8]) -> Result<Verdict> {
    thread_local!(static FILLED: Filled = fill().expect("a cache"));
    let reseal = take_number(&mut bytes, 1) % 2 == 1;
    let mut bytes = bytes.to_vec();
    if reseal && let Some((sum, body)) = bytes.get_mut(CACHE_MAGIC_BYTES..).and_then(<[u8]>::split_first_chunk_mut) {
        *sum = checksum(body);
    }
    FILLED.with(|Filled { folder, entry, shader, compiled }| {
        fs::write(entry, bytes)?;
        let cache = open(folder.path())?;
        let outcome = cache.compile(&mut Compiler::default(), shader, &Key::default());
        ensure!(reseal || outcome.as_deref() == Ok(compiled), "a damaged entry was believed");
        Ok(Verdict::of(cache.stats().compiles == 0))
    })
}

pub fn input_seeds() -> Vec<Vec<u8>> {
    let small = Case::captured().iter().filter(|case| case.input.code.len() < 100);
    small.flat_map(|case| both_ways(&case.input.to_bytes())).collect()
}

/// Any bytes are refused, or give an input that is stored and read again unchanged.
pub fn input(mut bytes: &[u8]) -> Result<Verdict> {
    let reseal = take_number(&mut bytes, 1) % 2 == 1;
    let mut bytes = bytes.to_vec();
    if reseal && let Some((body, sum)) = bytes.split_last_chunk_mut() {
        *sum = checksum(body);
    }
    match Input::from_bytes(&bytes) {
        Ok(input) => {
            ensure!(Input::from_bytes(&input.to_bytes()).as_ref() == Ok(&input), "{input:?} does not survive storing");
            Ok(Verdict::Accepted)
        }
        Err(error) => refusal(&error),
    }
}
