//! Seeded random encodings against LLVM.

use std::collections::{BTreeMap, HashSet};

use fastrand::Rng;
use rdna_recomp_decoder::{
    DecodeError, Encoding, Extension, Problem, Registers, Target, WaveSize, assemble, decode, encode, listing, samples,
};

use crate::llvm;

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
        Encoding::Vopd => &[(0, 9), (32, 9)],
        Encoding::Vop3 | Encoding::Vop3p => &[(32, 9), (41, 9), (50, 9)],
        Encoding::Mubuf | Encoding::Mtbuf => &[(56, 8)],
        _ => &[],
    }
}

/// A sample with a few changes. Wholly random bits would nearly always set one that LLVM refuses.
fn mutate(sample: &[u8], encoding: Encoding, rng: &mut Rng) -> Vec<u8> {
    let mut padded = [0; 16];
    padded[..sample.len().min(12)].copy_from_slice(&sample[..sample.len().min(12)]);
    let mut words = u128::from_le_bytes(padded);
    let bits = 8 * sample.len().min(12) as u32;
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
        words = words & !mask | u128::from(value) << low & mask;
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
    for inst in samples(target) {
        let form = (inst.encoding, inst.extension() == Extension::None);
        groups.entry(form).or_default().push((encode(&inst).unwrap(), inst.encoding));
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

/// `is_stable`: LLVM assembles the text back to these bytes. Otherwise only the printing is compared, and only if
/// the instruction has a meaning.
fn disagreement(text: &str, bytes: &[u8], is_stable: bool, target: Target, wave: WaveSize) -> Option<String> {
    match decode(bytes, 0, target) {
        Err(error) => return is_stable.then(|| format!("is refused: {error}")),
        Ok(inst) if usize::from(inst.size) != bytes.len() => return Some(format!("has {} bytes", inst.size)),
        Ok(inst) => match inst.text(target, wave) {
            ours if !is_stable && shows_more(&ours, text) => {}
            ours if ours != text => return Some(format!("prints as {ours}")),
            _ => {}
        },
    }
    let assembled = assemble(text, target, wave);
    (is_stable && assembled.as_deref() != Ok(bytes)).then(|| format!("assembles to {assembled:02x?}"))
}

/// LLVM drops a modifier that it does not know for an opcode. The hardware may not, so we show it.
fn shows_more(ours: &str, llvms: &str) -> bool {
    let modifiers = ["op_sel", "sext", "|", "-v", "neg", "clamp", "mul:", "div:", "dpp8", "row_mask", "index_key"];
    modifiers.iter().any(|modifier| ours.matches(modifier).count() > llvms.matches(modifier).count())
}

/// Of the texts that LLVM does not assemble back, we match those of literals and of an atomic's data. The others
/// misstate the instruction: they have the sizes of the first image form that LLVM tried, or DPP lanes read as a constant.
fn is_worth_matching(llvms: &str) -> bool {
    let is_alu = llvms.starts_with("s_") || llvms.starts_with("v_");
    let has_plain_literal = llvms.contains("0x") && !["_dpp", "bf16", "wmma"].iter().any(|part| llvms.contains(part));
    (is_alu && has_plain_literal) || (llvms.starts_with("image_atomic") && !llvms.contains(", ["))
}

fn rng(target: Target, wave: WaveSize) -> Rng {
    let seed = std::env::var("SEED").map_or(0, |seed| seed.parse().expect("SEED is a number"));
    Rng::with_seed(16 * seed + 2 * target as u64 + wave as u64)
}

/// Compares each text that LLVM gave some bytes, and returns how many of them it assembles back.
fn compare(printed: HashSet<(String, Vec<u8>)>, features: &[&str], target: Target, wave: WaveSize) -> usize {
    let assembled = llvm::assemble(printed.iter().map(|(text, _)| text), features, target, wave);
    let (mut stable, mut failures) = (0, Vec::new());
    // LLVM marks what it finds invalid with a comment.
    for (text, bytes) in printed.iter().filter(|(text, _)| !text.contains("/*") && !text.contains(';')) {
        let is_stable = assembled.get(text) == Some(bytes);
        stable += usize::from(is_stable);
        if !is_stable && !is_worth_matching(text) {
            continue;
        }
        let how = disagreement(text, bytes, is_stable, target, wave);
        failures.extend(how.map(|how| format!("{is_stable} | {text} | {bytes:02x?} | {how}")));
    }
    failures.sort();
    assert!(failures.is_empty(), "{} disagree:\n{}", failures.len(), failures.join("\n"));
    stable
}

/// Checks at least 25,000 different instructions in both directions.
fn agrees_with_llvm(target: Target, wave: WaveSize) {
    let names_halves = |bytes: &Vec<u8>| {
        decode(bytes, 0, target)
            .is_ok_and(|inst| [".l", ".h"].iter().any(|half| inst.text(target, wave).contains(half)))
    };
    let (halves, others): (Vec<_>, _) =
        candidates(64_000, target, &mut rng(target, wave)).into_iter().partition(names_halves);
    let stable = [(others, &[][..]), (halves, &["-mattr=+real-true16"])].map(|(candidates, features)| {
        let printed = candidates.chunks(8000).flat_map(|chunk| llvm::disassemble(chunk, features, target, wave));
        compare(printed.collect(), features, target, wave)
    });
    assert!(stable[0] >= 25_000, "only {stable:?} instructions were checked");
}

/// LLVM cannot disassemble GFX7, so our text goes to its assembler.
#[test]
fn gfx700_agrees_with_llvm() {
    let (target, wave) = (Target::Gfx700, WaveSize::Wave64);
    let candidates = candidates(64_000, target, &mut rng(target, wave));
    let texts: HashSet<_> =
        candidates.iter().filter_map(|bytes| Some(decode(bytes, 0, target).ok()?.text(target, wave))).collect();
    // LLVM prints `lit()` without the comma after it here.
    let assembled = llvm::assemble(texts.iter().filter(|text| !text.contains("lit(")), &[], target, wave);
    let stable = compare(assembled.into_iter().collect(), &[], target, wave);
    assert!(stable >= 25_000, "only {stable} instructions were checked");
}

/// The forms that the hardware's encodings have room for, and that LLVM does not assemble.
fn forms_that_llvm_refuses(target: Target) -> Vec<String> {
    let wave = if target == Target::Gfx700 { WaveSize::Wave64 } else { WaveSize::Wave32 };
    let samples: Vec<_> = samples(target).iter().map(|inst| (inst.text(target, wave), encode(inst).unwrap())).collect();
    let mut assembled = llvm::assemble(samples.iter().map(|(text, _)| text), &[], target, wave);
    if target == Target::Gfx1200 {
        let halves = samples.iter().map(|(text, _)| text).filter(|text| text.contains(".l"));
        assembled.extend(llvm::assemble(halves, &["-mattr=+real-true16"], target, wave));
    }
    let refused = samples.into_iter().filter(|(text, bytes)| assembled.get(text) != Some(bytes));
    refused.map(|(text, _)| text).collect()
}

#[test]
fn every_form_of_the_other_generations_assembles_as_in_llvm() {
    for target in [Target::Gfx700, Target::Gfx1200] {
        let sampled: HashSet<_> =
            samples(target).iter().map(|inst| inst.operations().map_or(*inst, |[_, second]| second).info()).collect();
        assert_eq!(
            target.rows().filter(|info| !sampled.contains(info)).map(|info| info.mnemonic).collect::<Vec<_>>(),
            [""; 0]
        );
    }
    // LLVM has no text for the long or the DPP forms of these, takes only M0 or a constant as a barrier's number,
    // and echoes a version as a number.
    let known = [
        "v_readlane_b32_e64 ",
        "v_writelane_b32_e64 ",
        "v_readfirstlane_b32_e64 ",
        "v_nop",
        "v_clrexcp",
        "v_pipeflush",
        "v_pk_fmac_f16_dpp ",
        "s_barrier_",
        "s_get_barrier_state ",
        "s_version ",
    ];
    let mut refused = [Target::Gfx700, Target::Gfx1200].map(forms_that_llvm_refuses).concat();
    assert_eq!(refused.len(), 20, "{refused:#?}");
    refused.retain(|text| !known.iter().any(|start| text.starts_with(start)));
    assert_eq!(refused, [""; 0]);
}

#[test]
fn gfx1200_wave32_agrees_with_llvm() {
    agrees_with_llvm(Target::Gfx1200, WaveSize::Wave32);
}

#[test]
fn gfx1200_wave64_agrees_with_llvm() {
    agrees_with_llvm(Target::Gfx1200, WaveSize::Wave64);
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
    for (offset, target) in (0..code.len() as u32)
        .flat_map(|offset| [Target::Rdna2, Target::Gfx700, Target::Gfx1200].map(|target| (offset, target)))
    {
        let Ok(inst) = decode(&code, offset, target) else { continue };
        let again = decode(&encode(&inst).unwrap(), 0, target).unwrap();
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
