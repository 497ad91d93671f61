//! Host profiles: presets, and the files that `recomp host` writes.

use rdna_recomp::Host;

use crate::{Desk, text};

#[test]
fn a_saved_preset_is_that_preset() {
    let desk = Desk::new();
    for name in Host::PRESETS {
        desk.recomp(&format!("host --preset {name} -o saved.json")).done();
        assert_eq!(serde_json::from_slice::<Host>(&desk.read("saved.json")).ok(), Host::preset(name), "{name}");
        assert_eq!(desk.module("saxpy --host saved.json"), desk.module(&format!("saxpy --host {name}")), "{name}");
    }
    assert_ne!(desk.module("saxpy --host minimal"), desk.module("saxpy"));
}

#[test]
fn a_devices_profile_holds_its_own_answers() {
    let desk = Desk::new();
    let mut command = desk.command("host --device llvmpipe --without shaderInt8,shaderInt16");
    let profile = crate::Ran::of(command.env("LP_NATIVE_VECTOR_WIDTH", "128")).done().json();
    assert_eq!(profile["subgroupSize"], 4);
    let has = |list: &str, name: &str| profile[list].as_array().unwrap().contains(&name.into());
    assert!(has("features", "shaderInt64") && !has("features", "shaderInt8") && !has("features", "shaderInt16"));
    assert!(has("quirks", "WIDENS_SUBGROUP_BARRIERS"));
    desk.recomp("host --device no-such-card").fails(1, "no Vulkan device matches");
}

#[test]
fn a_profile_may_be_written_by_hand() {
    let read = |json: &str| serde_json::from_str::<Host>(json).unwrap();
    assert_eq!(read(r#"{"format": 1}"#), Host::minimal());
    let host = read(r#"{"format": 1, "minSubgroupSize": 8, "fusedFma": false, "subgroupSize": "0x10", "driverID": 4}"#);
    assert_eq!([host.min_subgroup_size, host.subgroup_size, host.max_subgroup_size], [8, 16, 16]);
    assert!(!host.fused_fma && host.ordered_zeros);
    assert_eq!(host.quirks, Host::preset("nvidia").unwrap().quirks);
}

#[test]
fn a_profile_as_windows_saves_it_is_the_same() {
    let desk = Desk::new();
    let json = desk.recomp("host --preset minimal").done().text().replace('\n', "\r\n");
    let json = format!("\u{feff}{json}");
    desk.write("utf8.json", &json);
    desk.write("utf16.json", json.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    for file in ["utf8.json", "utf16.json"] {
        assert_eq!(desk.module(&format!("saxpy --host {file}")), desk.module("saxpy --host minimal"));
    }
}

#[test]
fn a_bad_profile_is_refused_with_its_cause() {
    let desk = Desk::new();
    for (json, cause) in [
        ("", "is empty"),
        ("[]", "a host profile, as `recomp host` writes it"),
        ("{}", "missing field `format`"),
        (r#"{"format": 2}"#, "profile format 2"),
        (r#"{"format": 1, "subgroupsize": 8}"#, r#"did you mean "subgroupSize""#),
        (r#"{"format": 1, "features": ["shaderFlaot16"]}"#, r#"did you mean "shaderFloat16""#),
        (r#"{"format": 1, "quirks": ["misrounds_f64"]}"#, r#"did you mean "MISROUNDS_F64""#),
        (r#"{"format": 1, "subgroupSize": 8, "subgroupSize": 16}"#, "given twice"),
        (r#"{"format": 1, "subgroupSize": -1}"#, "a whole number"),
        (r#"{"format": 1, "subgroupSize": 12}"#, "lanes, not 12"),
        (r#"{"format": 1, "roundingModeIndependence": 3}"#, "cannot be 3"),
    ] {
        desk.write("bad.json", json);
        desk.recomp("saxpy --host bad.json -o a.spv").fails(1, cause);
    }
    desk.write("huge.json", vec![b' '; 2 << 20]);
    desk.recomp("saxpy --host huge.json -o a.spv").fails(1, "larger than the limit");
    desk.recomp("saxpy --host nvida -o a.spv").fails(2, "did you mean `nvidia`");
    desk.recomp("saxpy --host missing.json -o a.spv").fails(1, "missing.json");
}

#[test]
fn a_profile_is_an_input_that_is_not_written_over() {
    let desk = Desk::new();
    desk.recomp("host --preset amd -o mine.json").done();
    desk.recomp("saxpy --host mine.json -o a.spv --reflect mine.json").fails(2, "both the input and an output");
    assert!(text(desk.read("mine.json")).contains("the preset amd"));
}

#[test]
fn what_the_host_lacks_comes_with_a_remedy() {
    let desk = Desk::new();
    desk.write("few.json", r#"{"format": 1, "maxPerStageDescriptorStorageBuffers": 1}"#);
    let ran = desk.recomp("saxpy --host few.json -o a.spv").fails(1, "maxPerStageDescriptorStorageBuffers is 1");
    ran.fails(1, "`recomp host` prints all that a device has");
}
