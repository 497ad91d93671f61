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
    for name in [&b"-x"[..], b"a b.json", b"shader.s", b"run", "ш\n\"$(x)\".spv".as_bytes(), b"\xff\xfe"] {
        let name = std::ffi::OsStr::from_bytes(name);
        desk.write(name, desk.read("saxpy.bin"));
        assert_eq!(Ran::of(desk.command("-o - --").arg(name)).done().stdout, expected, "{name:?}");
    }
}
