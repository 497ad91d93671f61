use super::to_code;

/// `v_mov_b32 v0, 0x61626364`, `v_add_f32 v0, v0, v0`, `s_endpgm`.
const WORDS: [u32; 4] = [0x7e00_02ff, 0x6162_6364, 0x0600_0100, 0xbf81_0000];

const LAYOUTS: &[&str] = &[
    "7e0002ff 61626364 06000100 bf810000",
    "7E0002FF\n61626364\n\n6000100\nBF810000\n",
    "0x7e0002ff, 0X61626364,\t0x6000100, 0xbf810000,",
    "7e0002ff;61626364;06000100;bf810000",
    "# é\n7e0002ff 61626364 ; deadbeef\n06000100 // add\n/* 12\n34 */ bf810000",
    "ff 02 00 7e 64 63 62 61 00 01 00 06 00 00 81 bf",
    "ff02007e 64636261 00010006 000081bf",
    "ff02007e6463626100\n010006000081bf\n",
    r#""\xff\x02\x00\x7e\x64\x63\x62\x61\x00\x01\x00\x06\x00\x00\x81\xbf""#,
    "[255, 2, 0, 126, 100, 99, 98, 97, 0, 1, 0, 6, 0, 0, 129, 191]",
    "#include <stdint.h>\nstatic const uint32_t code[4] = {\n0x7e0002ffu, 1633837924, 0x06000100U, 0xbf810000 };",
    "const CODE: [u32; 4] = [0x7e00_02ff, 0x6162_6364, 0x0600_0100, 0xbf81_0000];",
    "unsigned char a[] = {\n0xff, 0x02, 0, 0x7e, 0x64, 0x63, 0x62, 0x61, 0, 1, 0, 6, 0, 0, 0x81, 0xbf\n};\nunsigned int a_len = 16;",
    "00000000: ff02 007e 6463 6261 0001 0006 0000 81bf  ...~dcba........",
    "00000000: ff02 007e  ...~\n00000004: 6463 6261  dcba\n00000008: 0001 0006  ....\n0000000c: 0000 81bf  ....",
    "00000000: 7e0002ff 61626364 06000100 bf810000  ...~dcba........",
    "00000000  ff 02 00 7e 64 63 62 61  00 01 00 06 00 00 81 bf  |...~dcba........|\n00000010",
    "0000000 02ff 7e00 6364 6162 0100 0600 0000 bf81\n0000020",
    "0x1000 <main>:\t0x7e0002ff\t0x61626364\n0x1008 <main+8>:\t0x06000100\t0xbf810000",
    "0000: 7e0002ff 61626364  v_mov_b32 v0, 0x61626364\n0008: 06000100  v_add_f32\n000c: bf810000  s_endpgm",
    "\t.text\n\tv_mov_b32_e32 v0, 0x61626364 ; encoding: [0xff,0x02,0x00,0x7e,0x64,0x63,0x62,0x61]\n\
     \t.long 0x06000100\n\ts_endpgm ; encoding: [0x00,0x00,0x81,0xbf]",
    "a.o:\tfile format elf64-amdgpu\n\n0000000000001600 <main>:\n\tv_mov_b32_e32 v0, 0x61626364 // 000000001600: 7E0002FF 61626364\n\
     \tv_add_f32_e32 v0, v0, v0 // 000000001608: 06000100\n\ts_endpgm // 00000000160C: BF810000",
    "After RA:\n\ts_endpgm\ndisasm:\nBB0:\n\tv_mov_b32_e32 v0, 0x61626364 ; 7e0002ff 61626364\n\
     \tv_add_f32_e32 v0, v0, v0 ; 06000100\n\t\x1b[1ms_endpgm\x1b[0m ; bf810000",
    "v_mov_b32 v0, 0x61626364 ; 3f800000\nv_add_f32 v0, v0, v0\nend: s_endpgm",
];

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// `text` as various editors and shells save it.
fn saved(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    let windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
    vec![
        text.into(),
        windows.clone().into(),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        text.chars().map(|c| c as u8).collect(),
        text.replace('\n', "\r").into(),
        text.replace(' ', "\u{a0}").into(),
        format!("```text\n{text}\n```\n").into(),
        format!("\n\n{text}  \n\0\0\0").into(),
    ]
}

#[test]
fn every_layout_however_saved_gives_the_same_code() {
    for text in LAYOUTS {
        for (way, file) in saved(text).into_iter().enumerate() {
            assert_eq!(to_code(&file).map_err(|error| format!("{error:#}")), Ok(bytes(&WORDS)), "way {way} of {text}");
        }
    }
}

#[test]
fn what_a_tool_left_out_is_put_back() {
    const NOP: u32 = 0xbf80_0000;
    let radv = [&[NOP; 3][..], &[0xbf9f_0000; 61], &[1, 2]].concat();
    let cases: [(&str, &[u32]); 3] = [
        ("0000000 bf800000\n*\n0000014 bf810000\n0000018", &[NOP, NOP, NOP, NOP, NOP, 0xbf81_0000]),
        ("s_nop 0 // 00: BF800000\n...\ns_nop 0 // 0C: BF800000", &[NOP, 0, 0, NOP]),
        ("s_nop 0 ; bf800000\n(then repeated 2 times)\n/* constant data */\n[000000] 00000001 00000002", &radv),
    ];
    for (text, words) in cases {
        assert_eq!(to_code(text.as_bytes()).unwrap(), bytes(words), "{text}");
    }
}

#[test]
fn a_long_run_of_instructions_shows_the_byte_order() {
    // Bytes in memory order, with no end. Read as a number, the first group is no instruction.
    let code = to_code(b"0000000 ff0080bf\n*\n0400000 ff0080bf").unwrap();
    assert!(code == bytes(&vec![0xbf80_00ff; 0x10_0001]));
}

#[test]
fn what_is_ambiguous_or_damaged_is_refused_with_its_cause() {
    let cases = [
        ("7e0002ff\n6162636g", "line 2: this is text, but `6162636g`"),
        ("7e0002ff 00 01", "`00` has 2 digits, and others have 8"),
        ("7e0002ff0 bf810000", "odd number of digits"),
        ("uint8_t a[] = {1, 0x100};", "`0x100` is wider than the array's elements"),
        ("int a[] = {1};\nint b[] = {2};", "line 2: a second array"),
        ("int a[] = {1,", "never closed"),
        ("00000000: 0000 80bf\n00000008: 0000 81bf", "line 2: the address is 0x8, but the rows before end at 0x4"),
        ("0000000 bf800000\n*\ne001488 bf810000", "line 3: the repeats before it go past the limit of 64 MiB"),
        ("s_nop 0 // 00: BF800000\ns_nop 0 // 08: BF800000", "line 2: the address is 0x8"),
        ("s_barrier ; bf810000", "not that of s_barrier"),
        ("disasm:\ns_endpgm ; bf810000\ndisasm:", "line 3: a second shader"),
        ("s_nop 0\nv_mov_b32 v0", "line 2, column 13"),
        ("7e0002ff 61626364\n0600\x000100 bf810000", "line 2: the control character 0x00 is not text"),
        ("// nothing", "no code"),
    ];
    for (text, cause) in cases {
        let message = format!("{:#}", to_code(text.as_bytes()).expect_err(text));
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn damaged_text_is_read_or_refused_with_a_short_message() {
    let mut rng = fastrand::Rng::with_seed(1);
    let spare: Vec<char> = "[]{}(),:;=*./#<>\"\\ \n019afx_é".chars().collect();
    for _ in 0..10_000 {
        let mut text: Vec<char> = LAYOUTS[rng.usize(..LAYOUTS.len())].chars().collect();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..=text.len());
            text.splice(at..text.len().min(at + rng.usize(..4)), rng.bool().then(|| spare[rng.usize(..spare.len())]));
        }
        let text = String::from_iter(text);
        match to_code(text.as_bytes()) {
            Ok(code) => assert!(!code.is_empty(), "{text}"),
            Err(error) => assert!(format!("{error:#}").len() < 300, "{text}: {error:#}"),
        }
    }
}
