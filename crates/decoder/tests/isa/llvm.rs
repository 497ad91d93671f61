//! Runs LLVM's assembler and disassembler.

use std::collections::HashMap;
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

/// `s_nop 0x1234`, which follows each candidate so that every line of the output can be traced to its input.
const MARKER: [u8; 4] = 0xbf80_1234_u32.to_le_bytes();

/// Each candidate that LLVM reads as one instruction, with its text. LLVM crashes on a few encodings, which
/// halving finds and leaves out.
pub fn disassemble(
    candidates: &[Vec<u8>],
    features: &[&str],
    target: Target,
    wave: WaveSize,
) -> Vec<(String, Vec<u8>)> {
    let input = candidates.iter().map(|bytes| format!("{bytes:?}\n{MARKER:?}\n")).collect();
    let Some(output) = run(&[&["-disassemble"], features].concat(), input, target, wave) else {
        let halves = candidates.chunks(candidates.len().div_ceil(2)).filter(|_| candidates.len() > 1);
        return halves.flat_map(|half| disassemble(half, features, target, wave)).collect();
    };
    let output = String::from_utf8_lossy(&output).replace("\t.text\n", "");
    let texts = output.split("\ts_nop 0x1234\n").map(|text| text.lines().next().map(|line| line.trim().to_owned()));
    texts.zip(candidates).filter_map(|(text, bytes)| Some((text?, bytes.clone()))).collect()
}

/// The bytes of each line that LLVM assembles, by its own spelling of the line.
pub fn assemble<'a>(
    lines: impl Iterator<Item = &'a String>,
    features: &[&str],
    target: Target,
    wave: WaveSize,
) -> HashMap<String, Vec<u8>> {
    let text = lines.map(|text| format!("{text}\n")).collect();
    encodings(run(&[&["-show-encoding"], features].concat(), text, target, wave).expect("llvm-mc does not crash"))
        .into_iter()
        .collect()
}
