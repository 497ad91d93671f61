//! What must hold for any input. `tests` checks it on seeded damage, and `engine` under libFuzzer.

mod case;
mod containers;
mod damage;
mod isa;
mod judge;
mod pipeline;
mod renderer;
mod shapes;
mod stored;

pub use case::Case;
pub use damage::{damaged, damaged_shader};
pub use judge::{Verdict, judge, translate};
pub use shapes::{SHAPES, Shape};

/// A property of all byte strings.
pub struct Target {
    pub name: &'static str,
    /// Sound inputs to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// An error is a fault of ours. A refusal of the input is not.
    pub check: fn(&[u8]) -> anyhow::Result<Verdict>,
}

pub const TARGETS: &[Target] = &[
    Target { name: "decoder", seeds: isa::code_seeds, check: isa::decoder },
    Target { name: "assembler", seeds: isa::text_seeds, check: isa::assembler },
    Target { name: "amdgpu", seeds: containers::amdgpu_seeds, check: containers::check },
    Target { name: "agc", seeds: containers::agc_seeds, check: containers::check },
    Target { name: "capture", seeds: stored::capture_seeds, check: stored::capture },
    Target { name: "cache", seeds: stored::cache_seeds, check: stored::cache },
    Target { name: "stored-input", seeds: stored::input_seeds, check: stored::input },
    Target { name: "key", seeds: pipeline::key_seeds, check: pipeline::key },
    Target { name: "resolve", seeds: pipeline::draw_seeds, check: pipeline::resolve },
    Target { name: "pipeline", seeds: pipeline::case_seeds, check: pipeline::whole },
    Target { name: "host", seeds: renderer::host_seeds, check: renderer::host },
    Target { name: "register-file", seeds: renderer::packet_seeds, check: renderer::register_file },
];

impl Target {
    pub fn named(name: &str) -> Option<&'static Target> {
        TARGETS.iter().find(|target| target.name == name)
    }
}

/// Cuts `count` bytes, or as many as there are, off the front.
fn take<'a>(bytes: &mut &'a [u8], count: usize) -> &'a [u8] {
    bytes.split_off(..count.min(bytes.len())).unwrap_or_default()
}

/// Cuts a little-endian number of `size` bytes off the front. Missing bytes are 0.
fn take_number(bytes: &mut &[u8], size: usize) -> u64 {
    take(bytes, size).iter().rfold(0, |number, &byte| number << 8 | u64::from(byte))
}

fn dwords(bytes: &[u8]) -> impl DoubleEndedIterator<Item = u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes)
}

fn dword_bytes(dwords: impl IntoIterator<Item = u32>) -> Vec<u8> {
    dwords.into_iter().flat_map(u32::to_le_bytes).collect()
}
