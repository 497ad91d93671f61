//! Many shaders at once.

use crate::{Desk, S_ENDPGM, S_NOP, code};

fn dumps() -> Desk {
    let desk = Desk::new();
    desk.write("dumps/good.bin", desk.read("saxpy.bin"));
    desk.write("dumps/good.txt", "bf810000");
    desk.write("dumps/more/short.bin", code(&[S_NOP]));
    desk.write("dumps/more/shorter.bin", code(&[S_NOP, S_NOP]));
    desk.write("dumps/unknown.bin", code(&[0xbfff_0000, S_ENDPGM]));
    desk.write("dumps/notes.md", "no shader");
    desk.write("dumps/.hidden", "no shader");
    desk.copy_capture("compute/saxpy", "dumps/captured");
    desk
}

#[test]
fn a_folder_is_compiled_past_its_failures() {
    let desk = dumps();
    let ran = desk.recomp("dumps -o out").fails(1, "3 shaders failed");
    assert!(ran.stderr.contains("short.bin: byte 0x0: the code runs off its end"), "{}", ran.stderr);
    assert_eq!(desk.list("out"), ["captured", "good-2.spv", "good.spv"]);
    assert_eq!(desk.read("out/good.spv"), desk.module("saxpy.bin"));
    assert_eq!(desk.read("out/good-2.spv"), desk.module("dumps/good.txt"));
    assert_eq!(desk.read("out/captured/cs.spv"), desk.module("saxpy"));
}

#[test]
fn check_ranks_what_stops_shaders() {
    let desk = dumps();
    let report = desk.recomp("check dumps --json").fails(1, "3 shaders did not translate").json();
    assert_eq!([&report["total"], &report["translated"]], [6, 3]);
    let blockers = report["blockers"].as_array().unwrap();
    assert_eq!(blockers.iter().map(|blocker| blocker["shaders"].clone()).collect::<Vec<_>>(), [2, 1]);
    assert_eq!(blockers[0]["message"], "the code runs off its end");
    assert!(desk.recomp("check saxpy saxpy.bin").done().text().contains("2 of 2 shaders translated"));
    desk.recomp("check saxpy --stage ps").fails(1, "found no shaders");
}
