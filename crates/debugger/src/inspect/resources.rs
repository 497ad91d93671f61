//! The descriptors that the CPU finds for a stage, each with the chain of loads that led to it.

use std::collections::BTreeMap;

use rdna_recomp::debugging::{LoadOutcome, Origin, Resource};
use rdna_recomp::images::{ImageDescriptor, SamplerDescriptor};
use rdna_recomp::resources::{BufferDescriptor, BufferRange};
use rdna_recomp::{GuestMemory, Resolved};
use rdna_recomp_replay::Capture;
use serde::Serialize;

use crate::code::Site;
use crate::descriptors;
use crate::words::{list, place};

#[derive(Debug, Clone, Serialize)]
pub struct Descriptor {
    /// `V#`, `pointer`, `T#`, `S#`, or `constants` for the values that are read ahead of the draw.
    pub kind: &'static str,
    /// Its place among the resolved buffers, images or samplers.
    pub index: u32,
    pub words: Vec<u32>,
    pub meaning: String,
    /// What the chain starts from, such as `user data 2, 3`.
    pub root: String,
    pub loads: Vec<Load>,
    /// Why every access through it gives zeros.
    pub problem: Option<String>,
    /// What it adds to the key.
    pub key: Option<String>,
    /// The first instruction that uses it.
    pub first_use: Option<Site>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Load {
    pub address: u64,
    pub bytes: u32,
    pub place: String,
    /// `read`, `unreadable` or `out of range`.
    pub outcome: &'static str,
}

const READ: &str = "read";

impl Descriptor {
    pub(super) fn new(capture: &Capture, origin: &Origin, resolved: &Resolved) -> Self {
        let (index, key) = (origin.index, &resolved.key);
        let range_problem = || is_unreadable(capture, resolved.buffers.get(index as usize)?);
        let (kind, meaning, problem, key) = match origin.resource {
            Resource::Buffer { is_scalar } => {
                let descriptor = BufferDescriptor(padded(&origin.words));
                let describe = if is_scalar { descriptors::scalar_buffer } else { descriptors::buffer };
                let problem = descriptors::buffer_problem(&descriptor, is_scalar).map(String::from);
                ("V#", describe(capture, &descriptor), problem.or_else(range_problem), buffer_key(resolved, index))
            }
            Resource::Pointer { address } => ("pointer", place(capture, address), range_problem(), None),
            Resource::Image => {
                let descriptor = ImageDescriptor(padded(&origin.words));
                let key = (key.image(index) != 0).then(|| "its type, format or shape needs a module of its own".into());
                ("T#", descriptors::image(capture, &descriptor), descriptors::image_problem(capture, &descriptor), key)
            }
            Resource::Sampler => {
                let key = (key.sampler(index) != 0).then(|| "the module does some of its work".into());
                ("S#", descriptors::sampler(&SamplerDescriptor(padded(&origin.words))), None, key)
            }
            Resource::Constants => {
                ("constants", list(origin.words.iter().map(|&word| crate::words::dword(word))), None, None)
            }
        };
        let loads = origin.loads.iter().map(|load| Load {
            address: load.address,
            bytes: load.bytes,
            place: place(capture, load.address),
            outcome: match load.outcome {
                LoadOutcome::Read => READ,
                LoadOutcome::Unreadable => "unreadable",
                LoadOutcome::OutOfRange => "out of range",
            },
        });
        let (words, root, loads) = (origin.words.clone(), root(origin), loads.collect());
        Self { kind, index, words, meaning, root, loads, problem, key, first_use: None }
    }

    pub fn name(&self) -> String {
        if self.kind == "constants" { self.kind.into() } else { format!("{} {}", self.kind, self.index) }
    }
}

impl Load {
    pub fn failed(&self) -> bool {
        self.outcome != READ
    }
}

fn padded<const N: usize>(words: &[u32]) -> [u32; N] {
    std::array::from_fn(|at| words.get(at).copied().unwrap_or(0))
}

fn root(origin: &Origin) -> String {
    let runs = origin.user_data.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, _, .., last] => format!("{first} to {last}"),
        _ => list(run),
    });
    let roots = [
        (!origin.user_data.is_empty(), format!("user data {}", list(runs))),
        (origin.uses_user_data_address, "the user data's address".into()),
        (origin.uses_code_address, "the code's address".into()),
    ];
    let roots: Vec<_> = roots.into_iter().filter(|root| root.0).map(|root| root.1).collect();
    if roots.is_empty() { "constants in the code".into() } else { roots.join(" and ") }
}

/// A binding may start before its buffer, by up to the host's alignment.
fn is_unreadable(capture: &Capture, range: &BufferRange) -> Option<String> {
    let mut starts = (0..range.bytes.min(260)).step_by(4).map(|offset| range.address + offset);
    let is_missing = range.bytes != 0 && !starts.any(|address| capture.read(address, &mut [0]));
    is_missing.then(|| format!("leads to {:#x}, which is unreadable", range.address))
}

fn buffer_key(resolved: &Resolved, index: u32) -> Option<String> {
    let key = resolved.key.buffer(index);
    let facts = [
        (key.displaced, "its base is not aligned for the host"),
        (key.granule != Default::default(), "it is accessed in smaller pieces"),
        (key.checked, "the module checks its range"),
        (key.swizzled, "the module swizzles its addresses"),
        (key.format.is_some(), "the module converts its format"),
    ];
    let known = list(facts.into_iter().filter(|fact| fact.0).map(|fact| fact.1));
    (key != Default::default()).then(|| if known.is_empty() { "it needs a module of its own".into() } else { known })
}

/// One for each table that could not be read, and one for each other descriptor that gives only zeros.
pub(super) fn warnings(stage: &str, descriptors: &[Descriptor]) -> Vec<String> {
    let (mut by_cause, mut others) = (BTreeMap::<_, (&Load, Vec<String>)>::new(), Vec::new());
    for descriptor in descriptors {
        let (name, root) = (descriptor.name(), &descriptor.root);
        match (descriptor.loads.iter().position(Load::failed), &descriptor.problem) {
            (Some(depth), _) => {
                let load = &descriptor.loads[depth];
                let source = descriptor.loads[..depth].last().map_or_else(|| root.clone(), |from| from.place.clone());
                let (first, names) = by_cause.entry((source, load.outcome)).or_insert((load, Vec::new()));
                *first = if load.address < first.address { load } else { first };
                names.push(name);
            }
            (None, Some(problem)) => {
                let source = descriptor.loads.last().map_or(root, |load| &load.place);
                others.push(format!("`{stage}`: {name}, from {source}, {problem}, so it reads as zeros"));
            }
            (None, None) => {}
        }
    }
    let tables = by_cause.into_iter().map(|((source, outcome), (load, names))| {
        let address = load.address;
        format!(
            "`{stage}`: the table at {address:#x}, found through {source}, is {outcome}. Zeros stand in for {}",
            list(names)
        )
    });
    tables.chain(others).collect()
}
