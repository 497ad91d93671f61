//! Input as people save it gives the module of the clean file. The unit tests of `text` have more layouts.

use std::process::Command;

use crate::{Desk, Ran, text};

fn as_windows_saves(text: &str) -> [Vec<u8>; 2] {
    let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [text.encode_utf16().flat_map(u16::to_le_bytes).collect(), text.into()]
}

#[test]
fn what_real_tools_print_is_read() {
    let desk = Desk::new();
    let expected = desk.module("saxpy.bin");
    let tool = |line: &str| {
        let mut words = line.split(' ');
        Ran::of(Command::new(words.next().unwrap()).args(words).current_dir(desk.path("."))).done().text()
    };
    let plain = desk.recomp("disasm saxpy.bin --plain").done().text();
    desk.write("a.s", &plain);
    let llvm = "llvm-mc-22 -triple=amdgcn -mcpu=gfx1030 -mattr=+wavefrontsize64 a.s";
    tool(&format!("{llvm} -filetype=obj -o a.o"));
    let texts = [
        tool("od -An -v -tx1 saxpy.bin"),
        tool("od -An -v -tx4 saxpy.bin").to_uppercase(),
        tool("od -Ax -tx1 saxpy.bin"),
        tool("od -x saxpy.bin"),
        tool(&format!("{llvm} -show-encoding")),
        tool("llvm-objdump-22 -d --mcpu=gfx1030 a.o"),
        desk.recomp("disasm saxpy.bin").done().text(),
        text(desk.read("saxpy/source.s")),
        plain,
    ];
    for text in texts {
        for file in as_windows_saves(&text).into_iter().chain([text.clone().into()]) {
            desk.write("saved.TXT", file);
            assert!(desk.module("saved.TXT") == expected, "{text}");
        }
    }
    desk.write("padded", [desk.read("saxpy.bin"), vec![0; 1001]].concat());
    assert_eq!(desk.module("padded"), expected);
}

#[test]
fn a_capture_is_read_however_it_was_saved() {
    let desk = Desk::new();
    let expected = desk.module("saxpy");
    desk.edit_capture("\"COMPUTE_NUM_THREAD_X\": 64", "\"compute_num_thread_x\": 64.0");
    desk.edit_capture("0x8a", " 0X8A");
    for file in as_windows_saves(&text(desk.read("saxpy/capture.json"))) {
        desk.write("saxpy/my copy.txt", file);
        assert_eq!(Ran::of(desk.command("--format capture -o -").arg("saxpy/my copy.txt")).done().stdout, expected);
    }
}

#[test]
fn the_name_or_the_flag_gives_the_format_and_the_content_never_does() {
    let desk = Desk::new();
    desk.write("a.bin", b"\x6a\x40\x0a\x7e");
    assert_eq!(desk.recomp("disasm a.bin --plain").done().text(), "v_fract_f32_e32 v5, vcc_lo\n");
    desk.write("hex.bin", "bf800000 bf810000\n");
    let ran = desk.recomp("hex.bin -o a.spv").fails(1, "hex.bin: byte");
    assert!(ran.stderr.contains("add --format text"), "{}", ran.stderr);
    assert_eq!(desk.recomp("disasm hex.bin --format text --plain").done().text(), "s_nop 0\ns_endpgm\n");
    desk.write("code.s", desk.read("saxpy.bin"));
    desk.recomp("code.s -o a.spv").fails(1, "--format");
    assert_eq!(desk.module("code.s --format binary"), desk.module("saxpy.bin"));
}
