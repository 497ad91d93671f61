//! The files that shaders come in.

use std::io::Write;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use rdna_recomp::container::{self, agc};
use rdna_recomp::{GuestMemory, Input, Space, Stage};

use crate::judge::refusal;
use crate::{Case, Verdict, dword_bytes, judge, translate};

/// What one of LLVM's tools makes of `source`.
fn made_by(command: &str, source: &str) -> Vec<u8> {
    let mut words = command.split(' ');
    let (program, output) = (words.next().unwrap_or_default(), tempfile::NamedTempFile::new().expect("a file"));
    let child = Command::new(program).args(words).args(["-", "-o"]).arg(output.path()).stdin(Stdio::piped()).spawn();
    let mut child = child.unwrap_or_else(|error| panic!("cannot start {program}: {error}"));
    child.stdin.take().expect("a pipe").write_all(source.as_bytes()).expect("a pipe");
    assert!(child.wait().expect("a child").success(), "{command} failed");
    std::fs::read(output.path()).expect("an output")
}

/// An HSA code object, linked and not, and a PAL pipeline.
pub fn amdgpu_seeds() -> Vec<Vec<u8>> {
    let clang = "clang-22 -x cl -target amdgcn-amd-amdhsa -mcpu=gfx1030 -nogpulib -O1";
    let kernels = include_str!("../seeds/kernels.cl");
    vec![
        made_by(clang, kernels),
        made_by(&format!("{clang} -c"), kernels),
        made_by("llc-22 -mtriple=amdgcn--amdpal -mcpu=gfx1030 -filetype=obj", include_str!("../seeds/pipeline.ll")),
    ]
}

/// Headers with their blobs, the same as ELF files, and a pair of halves.
pub fn agc_seeds() -> Vec<Vec<u8>> {
    let small = |stage| {
        let inputs = Case::captured().iter().map(|case| &case.input);
        inputs.filter(move |input| input.stage == Some(stage) && input.code.len() < 200).take(4)
    };
    let mut seeds = Vec::new();
    for (kind, stage) in [(0, Stage::Cs), (1, Stage::Ps), (2, Stage::Gs)] {
        let parts: Vec<_> = small(stage).map(|input| [agc_header(kind, input), input.code.to_vec()]).collect();
        seeds.extend(parts.iter().map(|parts| parts.concat()));
        let [header, code] = parts[0].each_ref().map(|part| format!("{part:?}").replace(['[', ']'], ""));
        let text = format!(".section .shader_header\n.byte {header}\n.section .shader_text\n.byte {code}\n");
        seeds.push(made_by("llvm-mc-22 -triple=amdgcn -mcpu=gfx1013 -filetype=obj", &text));
    }
    let halves = small(Stage::Gs).zip([4, 6]).map(|(input, kind)| [&agc_header(kind, input), &*input.code].concat());
    seeds.push(halves.flatten().collect());
    seeds
}

fn agc_header(kind: u8, input: &Input) -> Vec<u8> {
    let mut header = [&b"1234\x18"[..], &[0; 0x5b]].concat();
    for (space, pointer, count) in [(Space::Context, 0x18, 0x5b), (Space::Sh, 0x20, 0x5c)] {
        let registers = input.registers.iter().filter(|(register, _)| register.offset().0 == space);
        let table = dword_bytes(registers.flat_map(|(register, value)| [register.offset().1, value]));
        let distance = (header.len() - pointer) as u64;
        header[pointer..][..8].copy_from_slice(&distance.to_le_bytes());
        header[count] = (table.len() / 8) as u8;
        header.extend(table);
    }
    let sizes = dword_bytes([header.len() as u32, input.code.len() as u32]);
    header[0x40..0x48].copy_from_slice(&sizes);
    header[0x5a] = kind;
    header
}

/// Any file is refused, or gives shaders that are.
pub fn check(bytes: &[u8]) -> Result<Verdict> {
    if let Err(error) = agc::Binary::read(0, bytes.len() as u64 / 8 * 4, &Flat(bytes)) {
        refusal(&error)?;
    }
    let programs = match container::read(bytes) {
        Ok(programs) => programs,
        Err(error) => return refusal(&error),
    };
    ensure!(!programs.is_empty(), "there is neither a shader nor an error");
    for program in programs.into_iter().take(4) {
        ensure!(program.input.code.get(program.text.clone()).is_some(), "{:?} is outside the code", program.text);
        let case = Case { input: program.input, ..Case::of_code(&[]) };
        judge(&translate(&case), case.compiler().host())?;
    }
    Ok(Verdict::Accepted)
}

/// Guest memory that holds a file at address 0.
struct Flat<'a>(&'a [u8]);

impl GuestMemory for Flat<'_> {
    fn read(&self, address: u64, out: &mut [u8]) -> bool {
        let bytes = usize::try_from(address).ok().and_then(|at| self.0.get(at..)?.get(..out.len()));
        bytes.map(|bytes| out.copy_from_slice(bytes)).is_some()
    }
}
