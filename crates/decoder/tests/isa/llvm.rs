//! Runs LLVM's assembler and disassembler.

use std::collections::{BTreeSet, HashMap};
use std::io::Write;
use std::process::{Command, Stdio};

use rdna_recomp_decoder::{Target, WaveSize};

fn program() -> String {
    let exists = |name: &&str| Command::new(name).arg("--version").output().is_ok();
    let found =
        std::env::var("LLVM_MC").ok().or_else(|| ["llvm-mc-22", "llvm-mc"].into_iter().find(exists).map(Into::into));
    found.expect("this test needs LLVM 22's llvm-mc: install it, or name it in LLVM_MC")
}

/// What `llvm-mc` prints, or `None` if it crashes.
pub fn run(arguments: &[&str], input: String, target: Target, wave: WaveSize) -> Option<Vec<u8>> {
    let mut child = Command::new(program())
        .args([
            "-triple=amdgcn",
            &format!("-mcpu={}", target.name()),
            &format!("-mattr=+wavefrontsize{}", wave.lanes()),
        ])
        .args(arguments)
        .env("LLVM_DISABLE_SYMBOLIZATION", "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .expect("llvm-mc starts");
    let mut stdin = child.stdin.take().unwrap();
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    output.status.code().map(|_| output.stdout)
}

/// The text and bytes of each instruction in `-show-encoding` output.
fn encodings(output: Vec<u8>) -> Vec<(String, Vec<u8>)> {
    let parse = |line: &str| {
        let (text, bytes) = line.split_once("; encoding: [")?;
        let bytes = bytes.trim_end_matches(']').split(',').map(|byte| u8::from_str_radix(byte.get(2..)?, 16).ok());
        Some((text.trim().to_owned(), bytes.collect::<Option<_>>()?))
    };
    String::from_utf8_lossy(&output).lines().filter_map(parse).collect()
}

/// LLVM crashes on a few encodings, which halving finds and leaves out.
fn disassemble(candidates: &[Vec<u8>], target: Target, wave: WaveSize) -> Vec<(String, Vec<u8>)> {
    let input = candidates.iter().map(|bytes| format!("{bytes:?}\n")).collect();
    match run(&["-disassemble", "-show-encoding"], input, target, wave) {
        Some(output) => encodings(output),
        None if candidates.len() == 1 => Vec::new(),
        None => {
            candidates.chunks(candidates.len().div_ceil(2)).flat_map(|half| disassemble(half, target, wave)).collect()
        }
    }
}

/// The text of each candidate that LLVM prints and then assembles back unchanged.
pub fn stable_disassembly(candidates: &[Vec<u8>], target: Target, wave: WaveSize) -> Vec<(String, Vec<u8>)> {
    let mut decoded: Vec<_> = candidates.chunks(8000).flat_map(|chunk| disassemble(chunk, target, wave)).collect();
    let text = decoded.iter().map(|(text, _)| format!("{text}\n")).collect();
    let output = run(&["-show-encoding"], text, target, wave).expect("llvm-mc assembles its own output");
    let assembled: HashMap<_, _> = encodings(output).into_iter().collect();
    let sorted: BTreeSet<_> = candidates.iter().cloned().collect();
    let is_candidate =
        |bytes: &[u8]| sorted.range(bytes.to_vec()..).next().is_some_and(|whole| whole.starts_with(bytes));
    decoded.retain(|(text, bytes)| assembled.get(text) == Some(bytes) && is_candidate(bytes));
    decoded
}
