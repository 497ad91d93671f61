//! Seeded random encodings against LLVM.

use std::collections::{BTreeMap, HashSet};

use fastrand::Rng;
use rdna_recomp_decoder::{
    DecodeError, Encoding, Problem, Registers, Target, WaveSize, assemble, decode, encode, listing,
};

use crate::llvm;
use crate::samples::samples;

/// Literals at which the spelling or the encoding changes.
const LITERALS: [u32; 14] = [
    0,
    1,
    64,
    65,
    0x3800,
    0x3118,
    0xfff0,
    0xffff,
    0x3c00_3c00,
    0x3e22_f983,
    0x3f80_0000,
    0x3ff0_0000,
    0xffff_ffef,
    0xffff_fff0,
];

/// The bit ranges of an encoding that hold an operand code.
fn source_fields(encoding: Encoding) -> &'static [(u32, u32)] {
    match encoding {
        Encoding::Sop1 => &[(0, 8)],
        Encoding::Sop2 | Encoding::Sopc => &[(0, 8), (8, 8)],
        Encoding::Vop1 | Encoding::Vop2 | Encoding::Vopc => &[(0, 9)],
        Encoding::Vop3 | Encoding::Vop3p => &[(32, 9), (41, 9), (50, 9)],
        Encoding::Mubuf | Encoding::Mtbuf => &[(56, 8)],
        _ => &[],
    }
}

/// A sample with a few changes. Wholly random bits would nearly always set one that LLVM refuses.
fn mutate(sample: &[u8], encoding: Encoding, rng: &mut Rng) -> Vec<u8> {
    let mut padded = [0; 8];
    padded[..sample.len().min(8)].copy_from_slice(&sample[..sample.len().min(8)]);
    let mut words = u64::from_le_bytes(padded);
    let bits = 8 * sample.len().min(8) as u32;
    for _ in 0..rng.u32(1..=5) {
        let (low, width, value) = match rng.choice(source_fields(encoding)) {
            Some(&(low, width)) if rng.u32(..3) == 0 => {
                (low, width, [rng.u64(..512), rng.u64(100..132), rng.u64(232..256), 255][rng.usize(..4)])
            }
            _ if rng.u32(..4) == 0 => (8 * rng.u32(..bits / 8), 8, rng.u64(..)),
            _ => (rng.u32(..bits), 1, rng.u64(..)),
        };
        // The top of the first word picks the encoding, and mostly the opcode.
        let mask = ((1 << width) - 1) << low & !0xfe00_0000;
        words = words & !mask | value << low & mask;
    }
    let mut bytes = words.to_le_bytes()[..bits as usize / 8].to_vec();
    for _ in 0..3 {
        let literal = [rng.u32(..), rng.u32(..0x1_0000), LITERALS[rng.usize(..LITERALS.len())]][rng.usize(..3)];
        bytes.extend(literal.to_le_bytes());
    }
    bytes
}

fn candidates(count: usize, target: Target, rng: &mut Rng) -> Vec<Vec<u8>> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for sample in samples() {
        if let Ok(inst) = decode(&sample.bytes, 0, target) {
            groups.entry((inst.encoding, sample.form)).or_default().push((sample.bytes, inst.encoding));
        }
    }
    let groups: Vec<_> = groups.into_values().collect();
    let all: Vec<_> = groups.concat();
    let candidate = |_| {
        // Half by encoding, so that those with few opcodes and many fields get their share.
        let group = if rng.bool() { &all } else { &groups[rng.usize(..groups.len())] };
        let (sample, encoding) = &group[rng.usize(..group.len())];
        let mut bytes = mutate(sample, *encoding, rng);
        match decode(&bytes, 0, target) {
            Ok(inst) => bytes.truncate(inst.size.into()),
            // LLVM crashes on all of these.
            Err(DecodeError::Invalid { problem: Problem::ReservedSelector, .. }) => return None,
            // What we refuse goes to LLVM too, in case it is we who are wrong. A missing literal
            // would crash it, so an `s_nop` follows.
            Err(_) => drop(bytes.splice(sample.len().., 0xbf80_0000_u32.to_le_bytes())),
        }
        Some(bytes)
    };
    (0..count).filter_map(candidate).collect()
}

fn disagreement(text: &str, bytes: &[u8], target: Target, wave: WaveSize) -> Option<String> {
    match decode(bytes, 0, target) {
        Err(error) => return Some(format!("is refused: {error}")),
        Ok(inst) if usize::from(inst.size) != bytes.len() => return Some(format!("has {} bytes", inst.size)),
        Ok(inst) => match inst.text(target, wave) {
            ours if ours != text => return Some(format!("prints as {ours}")),
            _ => {}
        },
    }
    let assembled = assemble(text, target, wave);
    (assembled.as_deref() != Ok(bytes)).then(|| format!("assembles to {assembled:02x?}"))
}

/// Checks at least 25,000 different instructions.
fn agrees_with_llvm(target: Target, wave: WaveSize) {
    let seed = std::env::var("SEED").map_or(0, |seed| seed.parse().expect("SEED is a number"));
    let mut rng = Rng::with_seed(4 * seed + 2 * target as u64 + wave as u64);
    let stable: HashSet<_> =
        llvm::stable_disassembly(&candidates(64_000, target, &mut rng), target, wave).into_iter().collect();
    println!("{} instructions", stable.len());
    let mut failures: Vec<_> = stable
        .iter()
        .filter_map(|(text, bytes)| Some(format!("{text} {bytes:02x?} {}", disagreement(text, bytes, target, wave)?)))
        .collect();
    failures.sort();
    assert!(failures.is_empty(), "{} disagree:\n{}", failures.len(), failures.join("\n"));
    assert!(stable.len() >= 25_000, "only {} instructions were checked", stable.len());
}

#[test]
fn gfx1013_wave32_agrees_with_llvm() {
    agrees_with_llvm(Target::Gfx1013, WaveSize::Wave32);
}

#[test]
fn gfx1013_wave64_agrees_with_llvm() {
    agrees_with_llvm(Target::Gfx1013, WaveSize::Wave64);
}

#[test]
fn gfx1030_wave32_agrees_with_llvm() {
    agrees_with_llvm(Target::Gfx1030, WaveSize::Wave32);
}

#[test]
fn gfx1030_wave64_agrees_with_llvm() {
    agrees_with_llvm(Target::Gfx1030, WaveSize::Wave64);
}

#[test]
fn any_bytes_are_an_error_or_an_instruction_that_encodes_again() {
    let mut rng = Rng::with_seed(1);
    let code: Vec<u8> = (0..200_000).map(|_| rng.u8(..)).collect();
    for offset in 0..code.len() as u32 {
        let Ok(inst) = decode(&code, offset, Target::Rdna2) else { continue };
        let again = decode(&encode(&inst).unwrap(), 0, Target::Rdna2).unwrap();
        assert_eq!(
            (again.src, again.literal, again.modifiers()),
            (inst.src, inst.literal, inst.modifiers()),
            "{inst:?}"
        );
        inst.for_each_written(WaveSize::Wave64, |registers| match registers {
            Registers::Sgprs(range) => assert!(range.end <= 128),
            Registers::Vgprs(range) => assert!(range.end <= 256),
        });
    }
    assert!(listing(&code[..80_003], Target::Rdna2, WaveSize::Wave64).contains(".byte"));
}
