//! What each command and flag gives.

use std::process::Command;

use crate::{Desk, Ran, text};

/// What `spirv-dis` prints for a file that `spirv-val` accepts.
fn validated(desk: &Desk, name: &str) -> String {
    Ran::of(Command::new("spirv-val").args(["--target-env", "vulkan1.2"]).arg(desk.path(name))).done();
    Ran::of(Command::new("spirv-dis").arg(desk.path(name))).done().text()
}

#[test]
fn bare_code_compiles_and_its_assumptions_can_be_overridden() {
    let desk = Desk::new();
    let ran = desk.recomp("saxpy.bin -o a.spv").done();
    assert!(ran.stderr.contains("assumed: workgroups of 64 by 1 by 1 (override: --reg COMPUTE_NUM_THREAD_X="));
    assert!(validated(&desk, "a.spv").contains("LocalSize 64 1 1"));
    let ran = desk.recomp("saxpy.bin -o a.spv --reg COMPUTE_NUM_THREAD_X=0x20 --reg compute_num_thread_y=2").done();
    assert!(!ran.stderr.contains("workgroups of 64"), "{}", ran.stderr);
    assert!(validated(&desk, "a.spv").contains("LocalSize 32 2 1"));
}

#[test]
fn a_capture_needs_no_assumptions_and_its_report_is_json() {
    let desk = Desk::new();
    let ran = desk.recomp("saxpy/capture.json -o a.spv --json --reflect a.json").done();
    let report = ran.json();
    assert_eq!((ran.stdout, &*ran.stderr), (desk.read("a.json"), ""));
    assert_eq!([&report["format"], &report["wave_size"], &report["instructions"]], [1, 64, 17]);
    assert_eq!([&report["stage"], &report["modules"][0]["file"]], ["cs", "a.spv"]);
    assert_eq!(report["assumptions"], serde_json::json!([]));
    assert_eq!(report["modules"][0]["spirv_words"], desk.read("a.spv").len() / 4);
    assert_eq!(desk.module("saxpy"), desk.read("a.spv"));
}

#[test]
fn the_stage_picks_among_a_draws_shaders() {
    let desk = Desk::new();
    desk.copy_capture("draw/triangle-colors", "draw");
    desk.recomp("draw -o a.spv").fails(1, "pick one with --stage");
    desk.recomp("draw --stage ps -o a.spv").done();
    assert!(validated(&desk, "a.spv").contains("OpEntryPoint Fragment"));
}

#[test]
fn debug_info_makes_the_disassembly_the_source() {
    let desk = Desk::new();
    desk.recomp("saxpy -o a.spv --debug-info").done();
    let text = validated(&desk, "a.spv");
    let line_of_store = text[..text.rfind("OpStore").unwrap()].lines().rfind(|line| line.contains("OpLine")).unwrap();
    // `buffer_store_dword` is the 16th instruction, at byte 0x50.
    assert!(line_of_store.ends_with(" 16 80"), "{text}");
    for part in ["/* 000050 */ buffer_store_dword v2, v0, s[12:15], 0 offen", "\"v2_at_4c\"", "\"buffer0\""] {
        assert!(text.contains(part), "{part}: {text}");
    }
    assert!(!desk.recomp("saxpy --emit spvasm").done().text().contains("OpLine"));
}

#[test]
fn each_stage_of_the_pipeline_can_be_shown() {
    let desk = Desk::new();
    for (what, sign) in [("ir", "; after lower"), ("cfg", "digraph"), ("spvasm", "OpEntryPoint GLCompute")] {
        assert!(desk.recomp(&format!("saxpy.bin --emit {what}")).done().text().contains(sign), "{what}");
    }
    assert!(desk.recomp("saxpy.bin --emit spvasm --host radv").done().text().contains("OpExecutionModeId"));
}

#[test]
fn both_listings_assemble_back() {
    let desk = Desk::new();
    for flag in ["", "--plain"] {
        desk.write("a.s", desk.recomp(&format!("disasm saxpy.bin {flag}")).done().stdout);
        assert_eq!(desk.recomp("asm a.s -o -").done().stdout, desk.read("saxpy.bin"));
    }
    let plain = text(desk.read("a.s"));
    assert!(plain.starts_with("v_lshl_add_u32 v0, s5, 6, v0\ns_mov_b64 s[0:1], exec\n"), "{plain}");
}

#[test]
fn the_wave_size_decides_how_a_mask_is_spelt() {
    let desk = Desk::new();
    desk.write("a.s", "v_cmp_eq_u32 vcc_lo, v0, v1");
    desk.recomp("asm a.s -o a.bin --wave 64").fails(1, "wave64");
    desk.recomp("asm a.s -o a.bin").done();
    assert_eq!(desk.recomp("disasm a.bin --plain --wave 32").done().text(), "v_cmp_eq_u32_e32 vcc_lo, v0, v1\n");
    assert_eq!(desk.recomp("disasm a.bin --plain").done().text(), "v_cmp_eq_u32_e32 vcc, v0, v1\n");
}

#[test]
fn a_run_writes_memory_as_it_is_afterwards() {
    let desk = Desk::new();
    desk.recomp("run saxpy -o cpu --reference").done();
    desk.recomp("run saxpy/capture.json -o gpu --device llvmpipe").done();
    assert_eq!(desk.list("gpu"), ["set0.bin", "x.bin", "y.bin"]);
    let floats = |name| desk.read(name).as_chunks().0.iter().copied().map(f32::from_le_bytes).collect::<Vec<_>>();
    let expected = floats("saxpy/expect-y.bin");
    for got in ["cpu/y.bin", "gpu/y.bin"].map(floats) {
        assert_eq!(got.len(), expected.len());
        assert!(got.iter().zip(&expected).all(|(got, want)| (got - want).abs() <= 1e-5 * (1.0 + want.abs())));
    }
    desk.recomp("run saxpy -o gpu --device nonesuch").fails(1, "llvmpipe");
}

#[test]
fn bench_reports_the_module_that_compiling_gives() {
    let desk = Desk::new();
    let report = desk.recomp("bench saxpy --iterations 2").done().json();
    assert_eq!([&report["instructions"], &report["spirv_words"]], [17, desk.module("saxpy").len() / 4]);
    assert!(report["min_ns"].as_u64() > Some(0));
}

#[test]
fn pass_timings_go_to_standard_error_on_request() {
    let desk = Desk::new();
    let asked = [desk.recomp("-v bench saxpy"), Ran::of(desk.command("saxpy -o a.spv").env("RUST_LOG", "info"))];
    for ran in asked.map(Ran::done) {
        assert!(["lift", "structurize", "time.busy"].iter().all(|word| ran.stderr.contains(word)), "{}", ran.stderr);
    }
}

#[test]
fn colour_is_for_those_who_want_it() {
    let desk = Desk::new();
    let is_coloured = |variables: &[&str]| {
        let mut command = desk.command("absent.bin -o a.spv");
        Ran::of(command.envs(variables.iter().map(|name| (name, "1")))).stderr.contains('\x1b')
    };
    assert_eq!([&[][..], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]].map(is_coloured), [false, true, false]);
}

#[test]
fn every_command_has_an_example_and_completions() {
    let desk = Desk::new();
    let script = desk.recomp("completions bash").done().text();
    for command in ["", "disasm", "asm", "check", "run", "bench", "completions"] {
        let help = desk.recomp(&format!("{command} --help")).done().text();
        assert!(help.contains("Example") && help.contains(&format!("\n  recomp {command}")), "{help}");
        assert!(script.contains(command));
    }
}

#[test]
fn a_run_prints_its_approximations() {
    let desk = Desk::new();
    let source = text(desk.read("saxpy/source.s"));
    desk.write("a.s", format!("s_nop 0\ns_memtime s[20:21]\nv_add_nc_u32 v0, s20, v0\n{source}"));
    desk.recomp("asm a.s -o saxpy/cs.bin").done();
    let ran = desk.recomp("run saxpy -o out").done();
    assert!(ran.stderr.contains("approximation: clock (cs, byte 0x4): A clock"), "{}", ran.stderr);
}

#[test]
fn a_run_that_does_not_end_is_stopped() {
    let desk = Desk::new();
    let mut json: serde_json::Value = serde_json::from_slice(&desk.read("saxpy/capture.json")).unwrap();
    json["dispatch"]["groups"] = serde_json::json!([65535, 65535, 1]);
    desk.write("saxpy/capture.json", json.to_string());
    desk.recomp("run saxpy -o out --timeout 1").fails(1, "time limit of 1 s");
    assert!(!desk.path("out").exists());
}
