//! Every version of a stored format has a file in `tests/stored`. Those files never change: a new version adds one.

use rdna_recomp::{Compiler, ErrorKind, Input, Key, NoMemory, Resolved, Stage, StageData, Target};

use crate::{code, compile, compute, storing};

const INPUT_1: &[u8] = include_bytes!("../stored/input-1.bin");
const KEY_1: &[u8] = include_bytes!("../stored/key-1.bin");

/// What `input-1.bin` holds: every field has a value, and one register is given only in part.
fn full_input() -> Input {
    let mut input = Input::new(&code("s_nop 0\n s_setpc_b64 s[6:7]"));
    input.back = Some((&code("s_endpgm")).into());
    (input.entry, input.stage, input.target, input.wave_size) = (4, Some(Stage::Gs), Some(Target::Gfx1013), Some(32));
    (input.code_address, input.back_code_address, input.user_data_address) = (0x1_0000_0100, 0x2_0000_0200, 0x300);
    input.user_data = vec![1, 2, 0xffff_ffff];
    for (name, value) in
        [("SPI_SHADER_PGM_RSRC2_GS.USER_SGPR", 3), ("VGT_SHADER_STAGES_EN", 0x2010), ("GE_CNTL", 0x4040)]
    {
        input.registers.set_named(name, value).unwrap();
    }
    input
}

/// What `key-1.bin` holds: the key for a displaced, swizzled buffer of bytes, a 3D integer image, and a sampler of
/// unnormalized coordinates.
fn full_key() -> (Input, Key) {
    let mut input = compute(
        "buffer_load_format_xyzw v[4:7], v0, s[0:3], 0 idxen
         image_sample_lz v[4:7], v[4:6], s[4:11], s[12:15] dmask:0xf dim:SQ_RSRC_IMG_3D
         buffer_store_format_xyzw v[4:7], v0, s[0:3], 0 idxen
         s_endpgm",
    );
    input.registers.set_named("COMPUTE_PGM_RSRC2.USER_SGPR", 16).unwrap();
    let buffer = [0x1004, 1 << 31 | 4 << 16, 64, 0x1103_8fac];
    let image = [0x200, 60 << 20, 0, 10 << 28 | 0xfac, 0, 0, 0, 0];
    let user_data = [&buffer[..], &image, &[1 << 15, 0, 0, 0]].concat();
    let (shader, mut resolved) = (Compiler::default().analyse(&input, &NoMemory).unwrap(), Resolved::default());
    shader.resolve(&StageData::new(&user_data, 0), &NoMemory, &mut resolved);
    (input, resolved.key)
}

#[test]
fn version_1_of_an_input_is_read() {
    assert_eq!(Input::from_bytes(INPUT_1), Ok(full_input()));
    assert_eq!(full_input().to_bytes(), INPUT_1);
}

#[test]
fn version_1_of_a_key_means_what_it_did() {
    let (input, key) = full_key();
    assert_eq!(Key::from_bytes(KEY_1).as_ref(), Ok(&key));
    assert_ne!(compile(&input, &key).unwrap(), compile(&input, &Key::default()).unwrap());
}

#[test]
fn a_later_version_is_named() {
    let mut later = INPUT_1.to_vec();
    later[4] = 200;
    let error = Input::from_bytes(&later).unwrap_err();
    assert!(error.kind() == ErrorKind::Unsupported && error.message().contains("200"));
    assert!(Key::from_bytes(&[200, 0]).unwrap_err().to_string().contains("200"));
}

#[test]
fn any_damage_to_an_input_is_found() {
    for at in 0..INPUT_1.len() {
        let mut flipped = INPUT_1.to_vec();
        flipped[at] ^= 1 << (at % 8);
        assert!(Input::from_bytes(&flipped).is_err() && Input::from_bytes(&INPUT_1[..at]).is_err(), "byte {at}");
    }
}

#[test]
fn a_damaged_key_or_that_of_another_shader_meets_no_bug() {
    let mut compiler = Compiler::default();
    let shader = compiler.analyse(&full_key().0, &NoMemory).unwrap();
    for bit in 0..8 * KEY_1.len() {
        let mut flipped = KEY_1.to_vec();
        flipped[bit / 8] ^= 1 << (bit % 8);
        let error = Key::from_bytes(&flipped).ok().and_then(|key| compiler.compile(&shader, &key).err());
        assert!(error.as_ref().is_none_or(|error| error.kind() != ErrorKind::Internal), "bit {bit}: {error:?}");
    }
    assert!(compile(&storing(1), &full_key().1).is_ok());
}
