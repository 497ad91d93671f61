use rdna_recomp::container::agc::{Binary, Part};
use rdna_recomp::{Compiler, ErrorKind, Input, Key, NoMemory, Register, Stage, Target, container};

use crate::{code, compile, storing};

const CS: u8 = 0;
const PS: u8 = 1;
const GS: u8 = 2;
const GS_FRONT: u8 = 4;
const GS_BACK: u8 = 6;
const HS_BACK: u8 = 7;

/// The lists of an AGC header, in the order of their pointers from byte 0x18.
#[derive(Default, Clone, Copy)]
struct Lists<'a> {
    context: &'a [u32],
    sh: &'a [u32],
    specials: &'a [u32],
    inputs: &'a [u32],
    outputs: &'a [u32],
}

fn put(bytes: &mut [u8], at: usize, size: usize, value: usize) {
    bytes[at..at + size].copy_from_slice(&(value as u64).to_le_bytes()[..size]);
}

/// A header as a file holds it.
fn header(kind: u8, blob: &[u8], lists: Lists<'_>) -> Vec<u8> {
    let Lists { context, sh, specials, inputs, outputs } = lists;
    let mut bytes = b"1234\x18".to_vec();
    bytes.resize(0x60, 0);
    for (field, list) in (0x18..).step_by(8).zip([context, sh, specials, inputs, outputs]) {
        let distance = if list.is_empty() { 0 } else { bytes.len() - field };
        put(&mut bytes, field, 8, distance);
        bytes.extend(list.iter().flat_map(|word| word.to_le_bytes()));
    }
    for (at, size, value) in [
        (0x40, 4, bytes.len()),
        (0x44, 4, blob.len()),
        (0x50, 4, inputs.len()),
        (0x56, 2, outputs.len()),
        (0x58, 2, 4 * specials.len()),
        (0x5a, 1, kind.into()),
        (0x5b, 1, context.len() / 2),
        (0x5c, 1, sh.len() / 2),
    ] {
        put(&mut bytes, at, size, value);
    }
    bytes
}

fn pair(kind: u8, blob: &[u8], lists: Lists<'_>) -> Vec<u8> {
    [&header(kind, blob, lists), blob].concat()
}

fn with_trailer(code: &[u8]) -> Vec<u8> {
    let trailer = *b"barefoot\0\0\0\0\0\0\0\0\x01\0\0\0";
    let mut blob = code.to_vec();
    blob.resize(code.len().next_multiple_of(16) + 16, 0x55);
    [&blob, &trailer[..], &(code.len() as u32).to_le_bytes(), &[0; 24]].concat()
}

fn agc_elf(header: &[u8], blob: &[u8]) -> Vec<u8> {
    const NAMES: &[u8] = b"\0.shader_header\0.shader_text\0.shstrtab\0";
    let mut file = b"\x7fELF\x02\x01\x01".to_vec();
    file.resize(64 + 4 * 64, 0);
    for (at, size, value) in
        [(0x10, 2, 1), (0x14, 4, 1), (0x28, 8, 64), (0x34, 2, 64), (0x3a, 2, 64), (0x3c, 2, 4), (0x3e, 2, 3)]
    {
        put(&mut file, at, size, value);
    }
    for (section, (name, kind, bytes)) in (128..).step_by(64).zip([(1, 1, header), (16, 1, blob), (29, 3, NAMES)]) {
        for (at, size, value) in [(0, 4, name), (4, 4, kind), (0x18, 8, file.len()), (0x20, 8, bytes.len())] {
            put(&mut file, section + at, size, value);
        }
        file.extend(bytes);
    }
    file
}

/// The state of `storing`, and a checksum register that is named twice and bears on nothing.
const COMPUTE: Lists<'_> = Lists {
    sh: &[0x207, 64, 0x208, 1, 0x209, 1, 0x212, 0x2c_0000, 0x213, 4 << 1, 0x22a, 1, 0x22a, 2],
    context: &[],
    specials: &[],
    inputs: &[],
    outputs: &[],
};

fn register(input: &Input, name: &str) -> u32 {
    input.registers.get(Register::from_name(name).unwrap())
}

fn refusal(file: &[u8]) -> String {
    container::read(file).unwrap_err().to_string()
}

#[test]
fn each_container_gives_the_module_of_the_raw_input() {
    let raw = storing(9);
    let blob = with_trailer(&raw.code);
    for file in [pair(CS, &blob, COMPUTE), agc_elf(&header(CS, &blob, COMPUTE), &blob)] {
        let [program] = &container::read(&file).unwrap()[..] else { panic!("one program") };
        assert_eq!((program.input.stage, program.input.target), (Some(Stage::Cs), Some(Target::Gfx1013)));
        assert_eq!((&program.input.code[..], program.text.clone()), (&blob[..], 0..raw.code.len()));
        assert_eq!(compile(&program.input, &Key::default()).unwrap(), compile(&raw, &Key::default()).unwrap());
        assert_eq!(Binary::parse(&file).unwrap().input().unwrap(), program.input);
    }
}

#[test]
fn a_trailer_says_where_the_instructions_end() {
    let code = storing(9).code;
    let homebrew = [&code[..], b"barefoot", &[0; 40]].concat();
    let padded = [with_trailer(&code), vec![0; 200]].concat();
    for blob in [with_trailer(&code), homebrew, padded] {
        let program = container::read(&blob).unwrap().remove(0);
        assert_eq!((&program.input.code[..], program.text), (&blob[..], 0..code.len()));
    }
    assert!(refusal(&with_trailer(&code)[32..]).contains("trailer"));
}

#[test]
fn a_header_in_a_running_game_is_read_before_and_after_relocation() {
    // Headers may lie at any alignment.
    const BASE: usize = 0x4_0000_0000;
    const HEADER: usize = 0x203;
    let blob = storing(9).code;
    let in_file = header(CS, &blob, COMPUTE);
    let mut relocated = in_file.clone();
    put(&mut relocated, 0x10, 8, BASE);
    put(&mut relocated, 0x20, 8, BASE + HEADER + 0x60);
    let mut expected = Binary::new(&in_file, &blob).unwrap().input().unwrap();
    expected.code_address = BASE as u64;

    for (header, code_address) in [(&in_file, BASE), (&relocated, BASE), (&relocated, 0)] {
        let guest = [&blob[..], &vec![0; HEADER - blob.len()], header].concat();
        let memory = |address: u64, bytes: &mut [u8]| {
            let range = guest.get((address as usize).wrapping_sub(BASE)..).and_then(|rest| rest.get(..bytes.len()));
            range.map(|range| bytes.copy_from_slice(range)).is_some()
        };
        let binary = Binary::read((BASE + HEADER) as u64, code_address as u64, &memory).unwrap();
        assert_eq!(binary.input().unwrap(), expected);
    }
    assert!(Binary::new(&relocated, &blob).unwrap_err().message().contains("relocated"));
}

#[test]
fn fused_halves_need_what_either_needs() {
    let (front_code, back_code) = (code("s_setpc_b64 s[6:7]"), code("s_endpgm"));
    let stages = |value| [0, 0, 0x2d5, value];
    let front = pair(
        GS_FRONT,
        &front_code,
        Lists { sh: &[0x8a, 9, 0x8b, 6 << 1], specials: &stages(0x10), ..Lists::default() },
    );
    let back = pair(
        GS_BACK,
        &back_code,
        Lists { sh: &[0x8a, 3, 0x8b, 2 << 1], specials: &stages(0x2020), ..Lists::default() },
    );
    for file in [[&front[..], &back].concat(), [&back[..], &[0; 12], &front].concat()] {
        let input = container::read(&file).unwrap().remove(0).input;
        assert_eq!((&input.code[..], input.back.as_deref()), (&front_code[..], Some(&back_code[..])));
        let names = ["SPI_SHADER_PGM_RSRC1_GS", "SPI_SHADER_PGM_RSRC2_GS", "VGT_SHADER_STAGES_EN"];
        assert_eq!(names.map(|name| register(&input, name)), [9, 6 << 1, 0x2030]);
    }
    assert_eq!(Binary::parse(&front).unwrap().part(), Part::Front);
    assert!(refusal(&front).contains("front half"));
    assert!(refusal(&[front.clone(), pair(HS_BACK, &back_code, Lists::default())].concat()).contains("back hs"));
    let wave32 = pair(GS_BACK, &back_code, Lists { specials: &stages(1 << 22), ..Lists::default() });
    assert!(refusal(&[front, wave32].concat()).contains("GS_W32_EN"));
}

#[test]
fn linking_matches_semantics_by_id() {
    let blob = code("s_endpgm");
    let (flat, per_vertex, default_ones) = (1 << 22, 1 << 24, 3 << 28);
    let inputs = [7, 5 | flat, 9 | default_ones, 7 | per_vertex];
    let vertex =
        Binary::parse(&pair(GS, &blob, Lists { outputs: &[5 | 2 << 8, 7 | 1 << 8], ..Lists::default() })).unwrap();
    let mut pixel = Binary::parse(&pair(PS, &blob, Lists { inputs: &inputs, ..Lists::default() })).unwrap();
    let guesses_parameters = |pixel: &Binary| {
        let shader = Compiler::default().analyse(&pixel.input().unwrap(), &NoMemory).unwrap();
        shader.assumptions().iter().any(|it| it.text.contains("reads parameter n"))
    };
    assert!(guesses_parameters(&pixel));
    pixel.link(&vertex);
    assert!(!guesses_parameters(&pixel));
    let input = pixel.input().unwrap();
    assert_eq!([0, 1, 2, 3].map(|n| register(&input, &format!("SPI_PS_INPUT_CNTL_{n}"))), [1, 0x402, 0x320, 0x421]);
}

#[test]
fn a_ps4_blob_names_its_target() {
    // `s_mov_b32 vcc_hi, 1` puts the trailer 16 bytes on. Then come `s_load_dword s0, s[0:1], 0x0` and `s_endpgm`.
    let words = [0xbeeb_03ff_u32, 1, 0xc000_0100, 0xbf81_0000].map(u32::to_le_bytes);
    let blob = [words.as_flattened(), b"OrbShdr\x01", &[0; 20]].concat();
    for header in [&[][..], &[7; 24]] {
        let programs = container::read(&[header, &blob].concat()).unwrap();
        assert_eq!(programs[0].input.target, Some(rdna_recomp::Target::Gfx700));
        compile(&programs[0].input, &Key::default()).unwrap();
    }
    let error = compile(&Input::new(&blob), &Key::default()).unwrap_err();
    assert!(error.message().contains("gfx700"), "{error}");
}

#[test]
fn other_formats_are_refused_by_name() {
    for (file, name) in [(&b"\x03\x02\x23\x07\0\0\x01\0"[..], "SPIR-V"), (b"DXBC\0\0\0\0", "DXBC")] {
        assert!(refusal(file).contains(name), "{name}");
        let error = compile(&Input::new(file), &Key::default()).unwrap_err();
        assert!(error.kind() == ErrorKind::Unsupported && error.message().contains(name), "{error}");
    }
    // `s_load_dwordx2 s[0:1], s[4:5], 0x0` and `s_endpgm`, as LLVM encodes them for gfx900 and gfx1100.
    for (words, name) in
        [([0xc006_0002_u32, 0, 0xbf81_0000], "GCN"), ([0xf404_0002, 0xf800_0000, 0xbfb0_0000], "RDNA3")]
    {
        let error = compile(&Input::new(words.map(u32::to_le_bytes).as_flattened()), &Key::default()).unwrap_err();
        assert!(error.message().contains(name), "{error}");
    }
}

#[test]
fn a_damaged_container_is_an_error_and_never_a_panic() {
    let blob = with_trailer(&storing(9).code);
    let lists = Lists { context: &[0x1b3, 2], specials: &[0; 12], inputs: &[1], ..COMPUTE };
    for file in [pair(PS, &blob, lists), agc_elf(&header(PS, &blob, lists), &blob)] {
        for at in 4..file.len() {
            assert!(container::read(&file[..at]).is_err(), "cut to {at} bytes");
            for byte in [0x00, 0x7f, 0x80, 0xff] {
                let mut damaged = file.clone();
                damaged[at] = byte;
                let programs = container::read(&damaged).unwrap_or_default();
                assert!(programs.iter().all(|program| program.text.end <= program.input.code.len()), "byte {at}");
            }
        }
    }
}
