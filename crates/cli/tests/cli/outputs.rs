//! Where results go, and what happens when they cannot.

use std::fs::File;

use crate::{Desk, Ran};

#[test]
fn a_dash_is_standard_input_and_output() {
    let desk = Desk::new();
    let ran = Ran::of(desk.command("- -o -").stdin(File::open(desk.path("saxpy.bin")).unwrap())).done();
    desk.recomp("saxpy.bin -o a.spv").done();
    assert_eq!(ran.stdout, desk.read("a.spv"));
}

#[test]
fn a_file_is_replaced_whole_and_never_written_in_place() {
    let desk = Desk::new();
    desk.write("out/a.spv", "old");
    std::fs::hard_link(desk.path("out/a.spv"), desk.path("reader")).unwrap();
    desk.recomp("saxpy -o out/a.spv --reflect absent/a.json").fails(1, "cannot write absent/a.json");
    assert_eq!(desk.read("out/a.spv"), b"old");
    desk.recomp("saxpy -o out/a.spv").done();
    assert_eq!((desk.read("out/a.spv"), desk.read("reader")), (desk.module("saxpy"), b"old".into()));
    assert_eq!(desk.list("out"), ["a.spv"]);
}

#[test]
fn a_closed_pipe_gets_a_plain_message() {
    let desk = Desk::new();
    for arguments in ["saxpy -o -", "disasm saxpy", "check saxpy", "completions zsh"] {
        // A process that another test is starting may hold the read end for a moment.
        let (_, mut pipe) = std::io::pipe().unwrap();
        while std::io::Write::write_all(&mut pipe, b"?").is_ok() {}
        Ran::of(desk.command(arguments).stdout(pipe)).fails(1, "cannot write to standard output");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_gets_a_plain_message() {
    let desk = Desk::new();
    let full = File::options().write(true).open("/dev/full").unwrap();
    Ran::of(desk.command("saxpy -o -").stdout(full)).fails(1, "No space left on device");
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_half_way_leaves_the_old_file() {
    let desk = Desk::new();
    desk.write("out/a.spv", "old");
    let mut command = std::process::Command::new("sh");
    command.args(["-c", r#"trap "" XFSZ; ulimit -f 1; exec "$0" saxpy -o out/a.spv"#, env!("CARGO_BIN_EXE_recomp")]);
    Ran::of(command.current_dir(desk.path("."))).fails(1, "cannot write out/a.spv: File too large");
    assert_eq!((desk.list("out"), desk.read("out/a.spv")), (vec!["a.spv".into()], b"old".into()));
}

#[test]
#[cfg(unix)]
fn any_file_name_will_do() {
    use std::os::unix::ffi::OsStrExt;
    let desk = Desk::new();
    let expected = desk.module("saxpy.bin");
    for name in [&b"-x"[..], b"a b.bin", b"run", "ш\n\"$(x)\".spv".as_bytes(), b"\xff\xfe"] {
        let name = std::ffi::OsStr::from_bytes(name);
        desk.write(name, desk.read("saxpy.bin"));
        assert_eq!(Ran::of(desk.command("-o - --").arg(name)).done().stdout, expected, "{name:?}");
    }
}

#[test]
#[cfg(unix)]
fn no_input_is_written_over_and_no_output_by_another() {
    use std::os::unix::fs::symlink;
    let desk = Desk::new();
    desk.copy_capture("geometry/many-groups", "draw");
    desk.write("a.s", "s_endpgm");
    desk.write("bad/cs.bin", crate::code(&[crate::S_NOP]));
    desk.write("saxpy.spv", desk.read("saxpy.bin"));
    symlink("saxpy", desk.path("alias")).unwrap();
    symlink("new", desk.path("dangling")).unwrap();
    std::fs::hard_link(desk.path("saxpy/x.bin"), desk.path("hard")).unwrap();
    let contents = || {
        let entries = walkdir::WalkDir::new(desk.path(".")).sort_by_file_name().into_iter().map(Result::unwrap);
        entries.map(|entry| (std::fs::read(entry.path()).ok(), entry.into_path())).collect::<Vec<_>>()
    };
    let before = contents();
    for arguments in [
        "saxpy -o saxpy/capture.json",
        "saxpy/capture.json -o alias/cs.bin",
        "saxpy -o hard",
        "saxpy -o a.spv --reflect saxpy/y.bin",
        "saxpy --emit ir -o saxpy/cs.bin",
        "saxpy.bin --back bad/cs.bin --stage cs -o bad/../bad/cs.bin",
        "bad/cs.bin -o a.spv --reproducer bad",
        "draw --stage gs --without meshShader -o draw/capture.spv",
        "run saxpy --reference -o saxpy",
        "run saxpy -o alias/absent/..",
        "asm a.s -o ./a.s",
    ] {
        desk.recomp(arguments).fails(2, "both the input and an output");
    }
    Ran::of(desk.command("- -o saxpy.bin").stdin(File::open(desk.path("saxpy.bin")).unwrap())).fails(2, "both the");
    for arguments in [
        "saxpy -o x --reflect x",
        "saxpy -o alias/x --reflect saxpy/x",
        "saxpy -o dangling --reflect new",
        "saxpy -o - --reflect -",
        "draw --stage gs --without meshShader -o x.json",
    ] {
        desk.recomp(arguments).fails(2, "two outputs");
    }
    let ran = desk.recomp("saxpy.spv -o ./").fails(1, "1 shader failed");
    assert!(ran.stderr.contains("both the input and an output"), "{}", ran.stderr);
    assert!(contents() == before);
    desk.recomp("saxpy -o /dev/null --reflect /dev/null").done();
}
