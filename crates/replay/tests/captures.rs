//! Reading and writing captures, sound and damaged.

use std::fs;
use std::path::Path;

use rdna_recomp::GuestMemory;
use rdna_recomp_replay::Capture;

const JSON: &str = r#"{
  "format": 1,
  "target": "gfx1030",
  "shaders": { "cs": { "file": "cs.bin", "address": "0x1000", "user_data": [1, "0X2"] } },
  "registers": { "COMPUTE_NUM_THREAD_X": 64 },
  "memory": [
    { "name": "a", "address": "0xffff000000002000", "file": "cs.bin" },
    { "name": "b", "address": 8196, "size": 4 }
  ],
  "dispatch": { "groups": [1, 1, 1] }
}"#;

/// Loads `json` from a folder that has `cs.bin`, and whose parent has `secret.bin`.
fn load(json: &[u8]) -> Result<Capture, String> {
    let outer = tempfile::tempdir().unwrap();
    let folder = outer.path().join("capture");
    fs::create_dir(&folder).unwrap();
    fs::write(outer.path().join("secret.bin"), "text").unwrap();
    fs::write(folder.join("cs.bin"), [1, 2, 3, 4]).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("../secret.bin", folder.join("link.bin")).unwrap();
    fs::write(folder.join("capture.json"), json).unwrap();
    Capture::load(&folder).map_err(|error| error.to_string())
}

#[test]
fn every_encoding_gives_the_same_capture() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let marked = format!("\u{feff}{}", JSON.replace('\n', "\r\n"));
    let plain = format!("{:?}", load(JSON.as_bytes()).unwrap());
    for bytes in [marked.clone().into_bytes(), utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)] {
        assert_eq!(format!("{:?}", load(&bytes).unwrap()), plain);
    }
}

#[test]
fn a_damaged_capture_is_refused_with_its_cause() {
    for (from, to, cause) in [
        ("NUM_THREAD_X", "NUM_THRAED_X", "did you mean COMPUTE_NUM_THREAD_X?"),
        ("user_data", "userdata", "did you mean `user_data`?"),
        ("\"registers", "\"regsiters", "did you mean `registers`?"),
        ("gfx1030", "gfx1031", "unknown target `gfx1031`"),
        ("\"cs\":", "\"ps\":", "a dispatch has one shader, `cs`"),
        ("\"format\": 1", "\"format\": 2, \"new\": 0", "capture format 2"),
        (": 64", ": 64, \"compute_num_thread_x\": 1", "is given twice"),
        (": 64", ": \"0x100000000\"", "an unsigned 32-bit integer"),
        (": 64", ": -1", "an unsigned 32-bit integer"),
        ("\"size\": 4", "\"size\": \"0xffffffffffff\"", "pass the limit"),
        ("\"size\": 4", "\"size\": 4, \"file\": \"cs.bin\"", "exactly one of `file` and `size`"),
        ("8196", "8195", "`a` and `b` overlap"),
        ("8196", "\"0xfffffffffffe\"", "past the end"),
        ("\"b\"", "\"A\"", "two regions or targets are named"),
        ("\"b\"", "\"../b\"", "cannot name a file"),
        ("\"b\"", "\"c:b\"", "cannot name a file"),
        ("cs.bin", "../secret.bin", "outside the capture's folder"),
        ("cs.bin", "/secret.bin", "outside the capture's folder"),
        #[cfg(unix)]
        ("cs.bin", "link.bin", "outside the capture's folder"),
        ("cs.bin", ".", "not a plain file"),
        ("cs.bin", "missing.bin", "missing.bin"),
    ] {
        let error = load(JSON.replace(from, to).as_bytes()).unwrap_err();
        assert!(error.contains(cause), "{to}: {error}");
    }
}

#[test]
fn a_read_spans_regions_but_not_gaps() {
    let capture = load(JSON.as_bytes()).unwrap();
    let mut bytes = [9; 4];
    assert!(capture.read(0x2002, &mut bytes));
    assert_eq!(bytes, [3, 4, 0, 0]);
    assert!(capture.read(0xffff_0000_0000_1000, &mut bytes));
    assert_eq!(bytes, [1, 2, 3, 4]);
    assert!(!capture.read(0x2006, &mut bytes));
}

#[test]
fn a_saved_capture_loads_as_it_was() {
    let captures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/captures");
    for name in ["compute/image-sample", "draw/geometry-explode"] {
        let mut capture = Capture::load(&captures.join(name)).unwrap();
        (capture.shaders[0].entry, capture.shaders[0].back) = (4, Some((0x100, vec![5; 8])));
        let folder = tempfile::tempdir().unwrap();
        capture.save(folder.path()).unwrap();
        assert_eq!(format!("{:?}", Capture::load(folder.path()).unwrap()), format!("{capture:?}"));
    }
}
