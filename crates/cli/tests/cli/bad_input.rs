//! One clear error, the right exit status, and nothing changed.

use crate::{Desk, Ran, S_ENDPGM, S_NOP, code};

#[test]
fn bad_code_gets_one_error_with_its_offset_and_leaves_the_output() {
    let cases: [(&[u32], &str); 7] = [
        (&[], "byte 0x0: the code is empty"),
        (&[S_NOP, 0xd746_0000], "byte 0x4: the instruction needs 8 bytes, but 4 remain"),
        (&[S_NOP, S_NOP, 0xbfff_0000, S_ENDPGM], "byte 0x8: RDNA2 has no SOPP opcode 0x7f"),
        (&[S_NOP, 0xbf82_0064, S_ENDPGM], "byte 0x4: the branch leaves the code"),
        (&[0xbf82_fff0, S_ENDPGM], "byte 0x0: the branch leaves the code"),
        (&[S_NOP, S_NOP], "byte 0x4: the code runs off its end"),
        (&[0x0723_0203, 0x0001_0500], "already SPIR-V"),
    ];
    let desk = Desk::new();
    desk.write("out/a.spv", "old");
    for (words, cause) in cases {
        desk.write("bad.bin", code(words));
        let ran = desk.recomp("bad.bin -o out/a.spv --reflect out/a.json").fails(1, cause);
        assert!(ran.stderr.starts_with("error: bad.bin: ") && ran.stdout.is_empty(), "{}", ran.stderr);
        assert_eq!((desk.list("out"), desk.read("out/a.spv")), (vec!["a.spv".into()], b"old".into()));
    }
}

#[test]
fn an_error_shows_the_words_and_disassembly_round_the_fault() {
    let desk = Desk::new();
    desk.write("bad.bin", code(&[S_NOP, 0xbf82_0064, S_ENDPGM]));
    let ran = desk.recomp("bad.bin -o a.spv --json").fails(1, "leaves the code");
    let lines: Vec<_> = ran.stderr.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(lines[1..], ["000000 BF800000 s_nop 0", "> 000004 BF820064 s_branch 100", "000008 BF810000 s_endpgm"]);
    let error = serde_json::json!({
        "kind": "invalid", "offset": 4, "instruction": "s_branch 100", "message": "the branch leaves the code",
    });
    assert_eq!(ran.json(), serde_json::json!({ "format": 1, "error": error }));
}

#[test]
fn wrong_usage_has_status_2() {
    let desk = Desk::new();
    for (arguments, cause) in [
        ("saxpy.bin", "--output"),
        ("disams saxpy.bin", "did you mean `disasm`?"),
        ("saxpy.bin -o a.spv --wave 16", "32, 64"),
        ("saxpy.bin -o a.spv --reg COMPUTE_NUM_THRED_X=1", "COMPUTE_NUM_THREAD_X"),
        ("saxpy.bin -o a.spv --reg COMPUTE_NUM_THREAD_X=many", "not a 32-bit number"),
        ("saxpy.bin -o - --json", "standard output"),
        ("saxpy.bin saxpy -o a.spv", "for one shader"),
        ("saxpy.bin -o ./saxpy.bin", "both the input and an output"),
        ("bench saxpy.bin --iterations 0", "--iterations"),
    ] {
        desk.recomp(arguments).fails(2, cause);
    }
    assert_eq!((desk.list("."), desk.read("saxpy.bin")), (Desk::new().list("."), desk.read("saxpy/cs.bin")));
}

#[test]
fn what_is_not_there_is_named() {
    let desk = Desk::new();
    desk.recomp("absent.bin -o a.spv").fails(1, "cannot read absent.bin");
    desk.recomp("saxpy -o a.spv --stage ps").fails(1, "no ps shader here, only cs");
    desk.recomp("saxpy.bin -o a.spv --kernel main").fails(1, "--kernel needs a code object");
    desk.recomp("saxpy.bin -o a.spv --work-budget 5").fails(1, "work budget of 5");
    desk.write("bad.s", "s_nop 0\n  v_mov_b32 v0\n");
    desk.recomp("asm bad.s -o a.bin").fails(1, "bad.s: line 2, column 15");
}

#[test]
fn a_mistake_in_a_capture_is_never_read_as_zero() {
    for (from, to, cause) in [
        ("COMPUTE_NUM_THREAD_X", "COMPUTE_NUM_THRED_X", "COMPUTE_NUM_THREAD_X"),
        ("user_data", "userdata", "did you mean `user_data`?"),
        ("gfx1030", "gfx1031", "did you mean `gfx10"),
        ("COMPUTE_NUM_THREAD_Z", "compute_num_thread_y", "given twice"),
        ("\"0x8a\"", "\"8a\"", "\"8a\""),
        ("64,", "64.5,", "64.5"),
        ("\"format\": 1", "\"format\": 2", "capture format 2"),
        ("{", "// mine\n{", "line 1 column 1, at `// mine`"),
    ] {
        let desk = Desk::new();
        desk.edit_capture(from, to);
        desk.recomp("saxpy/capture.json -o a.spv").fails(1, cause);
    }
}

#[test]
fn a_capture_stays_inside_its_folder_and_the_output_folder() {
    let refused = |from: &str, to: &dyn Fn(&Desk) -> String, cause: &str| {
        let desk = Desk::new();
        desk.edit_capture(from, &to(&desk));
        desk.recomp("run saxpy --reference -o out").fails(1, cause);
        assert_eq!(desk.list("."), ["saxpy", "saxpy.bin"]);
    };
    refused("cs.bin", &|_| "../saxpy.bin".into(), "outside the capture's folder");
    refused("\"cs.bin\"", &|desk| format!("{:?}", desk.path("saxpy.bin")), "outside the capture's folder");
    refused("\"name\": \"y\"", &|_| "\"name\": \"../y\"".into(), "cannot name a file");
    #[cfg(unix)]
    refused(
        "cs.bin",
        &|desk| {
            std::os::unix::fs::symlink("../saxpy.bin", desk.path("saxpy/link.bin")).unwrap();
            "link.bin".into()
        },
        "outside the capture's folder",
    );
}

#[test]
fn no_vulkan_driver_gets_a_plain_message() {
    let desk = Desk::new();
    let mut command = desk.command("run saxpy -o out");
    let absent = desk.path("absent.json");
    Ran::of(command.env("VK_ICD_FILENAMES", &absent).env("VK_DRIVER_FILES", &absent)).fails(1, "no Vulkan driver");
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    let desk = Desk::new();
    let ran = Ran::of(desk.command("-o a.spv").arg("\x1b[2Jabsent").env("CLICOLOR_FORCE", "1"));
    assert!(ran.stderr.contains("\\u{1b}[2Jabsent") && !ran.stderr.contains("\x1b[2J"), "{:?}", ran.stderr);
}
