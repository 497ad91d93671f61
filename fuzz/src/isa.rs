//! The decoder and the assembler.

use anyhow::{Result, ensure};
use rdna_recomp_decoder::{Target, WaveSize, assemble, decode, encode, listing, sweep};

use crate::{Case, Verdict, take_number};

const SEED_BYTES: usize = 96;

/// The first byte picks the instruction set and the wave size.
fn setting(bytes: &mut &[u8]) -> (Target, WaveSize) {
    let choice = take_number(bytes, 1) as usize;
    (
        Target::ALL.get(choice / 2 % (Target::ALL.len() + 1)).copied().unwrap_or_default(),
        [WaveSize::Wave64, WaveSize::Wave32][choice % 2],
    )
}

/// Pieces of captured code, each after the byte that picks its target.
fn pieces() -> impl Iterator<Item = (u8, &'static [u8])> {
    Case::captured().iter().flat_map(|case| {
        let number = Target::ALL.iter().position(|&target| Some(target) == case.input.target);
        let choice = 2 * number.unwrap_or(Target::ALL.len()) as u8;
        case.input.code.chunks(SEED_BYTES).take(3).map(move |code| (choice, code))
    })
}

pub fn code_seeds() -> Vec<Vec<u8>> {
    pieces().map(|(choice, code)| [&[choice], code].concat()).collect()
}

pub fn text_seeds() -> Vec<Vec<u8>> {
    let directives = ".set N, 2 * (1 << 3) - 1\na: .fill N, 4, -1\n.p2align 4\n.long b - a\n.float 1e-3\nb: s_branch a";
    let plain = |(choice, code): (u8, &[u8])| {
        let (target, wave) = setting(&mut &[choice][..]);
        (choice, sweep(code, target).map(|line| line.text(target, wave) + "\n").collect())
    };
    let texts = pieces().map(plain).chain([(0, directives.to_owned())]);
    texts.map(|(choice, text)| [&[choice], text.as_bytes()].concat()).collect()
}

/// Any bytes can be listed, and what decodes also encodes, to the same instruction.
pub fn decoder(mut bytes: &[u8]) -> Result<Verdict> {
    let (target, wave) = setting(&mut bytes);
    ensure!(listing(bytes, target, wave).lines().count() >= sweep(bytes, target).count(), "a line is missing");
    for inst in sweep(bytes, target).filter_map(|line| line.inst.ok()) {
        let [text, again] = [inst, decode(&encode(&inst)?, 0, target)?].map(|inst| inst.text(target, wave));
        ensure!(text == again, "{text} encodes as {again}");
    }
    Ok(Verdict::of(sweep(bytes, target).all(|line| line.inst.is_ok())))
}

/// Any text is refused at a place in it, or assembled. Without directives, it is then all instructions.
pub fn assembler(mut bytes: &[u8]) -> Result<Verdict> {
    let (target, wave) = setting(&mut bytes);
    let text = String::from_utf8_lossy(bytes);
    match assemble(&text, target, wave) {
        Ok(code) => {
            if !text.split(|c: char| !c.is_ascii_alphanumeric() && c != '.').any(|word| word.starts_with('.')) {
                sweep(&code, target).try_for_each(|line| line.inst.map(drop))?;
            }
            Ok(Verdict::Accepted)
        }
        Err(error) => {
            let line = text.lines().flat_map(|line| line.split('\r')).nth(error.line - 1);
            ensure!(line.is_some_and(|line| error.column <= line.len() + 1), "no such place: {error}");
            Ok(Verdict::Refused)
        }
    }
}
