//! One sample of every form, with the text that LLVM 22 prints for it.

use rdna_recomp_decoder::{Encoding, Opcode, Target, WaveSize, assemble, decode, encode};

pub struct Sample {
    pub name: String,
    pub target: Target,
    pub form: &'static str,
    pub bytes: Vec<u8>,
    /// In wave64 and wave32; `-` where LLVM lacks the form.
    texts: [&'static str; 2],
}

pub fn samples() -> Vec<Sample> {
    let rows = include_str!("../form-samples.tsv").lines().filter(|line| !line.starts_with('#')).skip(1);
    rows.map(|row| {
        let columns: Vec<_> = row.split('\t').collect();
        let [set, name, _, form, _, hex, wave64, wave32] = columns[..] else { panic!("bad row: {row}") };
        Sample {
            name: name.to_lowercase(),
            target: if set == "gfx1013" { Target::Gfx1013 } else { Target::Gfx1030 },
            form,
            bytes: (0..hex.len()).step_by(2).map(|i| u8::from_str_radix(&hex[i..i + 2], 16).unwrap()).collect(),
            texts: [wave64, wave32],
        }
    })
    .collect()
}

#[test]
fn every_form_decodes_prints_and_assembles_back() {
    let samples = samples();
    assert_eq!(samples.len(), 2004);
    for Sample { name, target, form, bytes, texts } in samples {
        let inst = decode(&bytes, 0, target).unwrap_or_else(|error| panic!("{name} {form}: {error}"));
        assert_eq!((inst.opcode.mnemonic(), usize::from(inst.size)), (name.as_str(), bytes.len()));
        assert_eq!(encode(&inst).as_ref(), Ok(&bytes), "{name} {form}");
        if !inst.opcode.is_ambiguous() {
            assert_eq!(decode(&bytes, 0, Target::Rdna2), Ok(inst));
        }
        for (expected, wave) in texts.into_iter().zip([WaveSize::Wave64, WaveSize::Wave32]) {
            let mut text = inst.text(target, wave);
            assert!(text == expected || expected == "-", "printed {text}, not {expected}");
            // Without operands, LLVM prints the same for every size.
            if text == name && (inst.encoding == Encoding::Vop3 || form == "sdwa") {
                text += if form == "sdwa" { "_sdwa" } else { "_e64" };
            }
            assert_eq!(assemble(&text, target, wave).as_ref(), Ok(&bytes), "{text}");
        }
        for cut in 0..bytes.len() {
            assert!(decode(&bytes[..cut], 0, target).is_err(), "{name} {form} decodes from {cut} bytes");
        }
    }
}

#[test]
fn the_table_has_no_other_rows_than_the_samples_and_those_that_llvm_lacks() {
    let sampled: std::collections::HashSet<_> = samples().into_iter().map(|sample| sample.name).collect();
    for opcode in Opcode::all() {
        let adjusts = opcode.info().image().is_some_and(|op| op.adjust);
        let is_measured = matches!(opcode, Opcode::VMinLegacyF32 | Opcode::VMaxLegacyF32);
        assert_ne!(sampled.contains(opcode.mnemonic()), adjusts || is_measured, "{opcode:?}");
    }
}

#[test]
fn the_consoles_adjusting_samples_are_their_base_opcode_plus_0x80() {
    let wave = WaveSize::Wave64;
    let operands = "v[4:7], v[8:9], s[8:15], s[16:19] dmask:0xf dim:SQ_RSRC_IMG_2D";
    let mut bytes = assemble(&format!("image_sample {operands}"), Target::Rdna2, wave).unwrap();
    bytes[0] |= 1;
    assert_eq!(
        decode(&bytes, 0, Target::Rdna2).unwrap().text(Target::Rdna2, wave),
        format!("image_sample_a {operands}")
    );
    let error = decode(&bytes, 0, Target::Gfx1030).unwrap_err();
    assert_eq!(error.to_string(), "byte 0x0: gfx1030 has no MIMG opcode 0xa0");
}

#[test]
fn without_a_target_shared_numbers_mean_what_they_do_on_the_console() {
    let ambiguous: Vec<_> = Opcode::all().filter(|opcode| opcode.is_ambiguous()).map(Opcode::mnemonic).collect();
    let pairs = [
        ["v_fmac_legacy_f32", "v_mac_legacy_f32"],
        ["v_dot4c_i32_i8", "v_min_legacy_f32"],
        ["v_fma_legacy_f32", "v_mad_legacy_f32"],
    ];
    assert_eq!(ambiguous, pairs.concat());
    // Except for the one that compilers emit.
    assert_eq!(decode(&0x1a08_1908_u32.to_le_bytes(), 0, Target::Rdna2).unwrap().opcode, Opcode::VDot4cI32I8);
    assert_eq!(decode(&0x0c08_1908_u32.to_le_bytes(), 0, Target::Rdna2).unwrap().opcode, Opcode::VMacLegacyF32);
}

/// LLVM's assembler does not give these bytes back, so the random test leaves them out. The texts are `llvm-mc`'s.
#[test]
fn bits_that_llvm_hides_are_hidden() {
    let image = "image_atomic_cmpswap v[5:6], v1, s[8:15] dmask:0x1 dim:SQ_RSRC_IMG_1D unorm";
    for (words, text) in [
        (&[0xd70b_0005_u32, 0x0001_ff01, 0x1234_abcd][..], "v_min_u16 v5, v1, 0xabcd"),
        (&[0xd70b_0005, 0x0001_ff01, 0x1234_0001], "v_min_u16 v5, v1, 0x1"),
        (&[0x640a_02ff, 0x1234_abcd], "v_add_f16_e32 v5, 0xabcd, v1"),
        (&[0x640a_02ff, 0x1234_3c00], "v_add_f16_e32 v5, lit(0x12343c00), v1"),
        (&[0xf040_1100, 0x0002_0501], image),
    ] {
        let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        assert_eq!(decode(&bytes, 0, Target::Gfx1030).unwrap().text(Target::Gfx1030, WaveSize::Wave64), text);
    }
}
