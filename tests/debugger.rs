//! The debugging tools name the cause of each planted fault, and a saved capture replays to the same result.

use rdna_recomp::capture::{self, ImageLevel};
use rdna_recomp::{Compiler, Host, HostStage, Options, Stage};
use rdna_recomp_debugger::{Explanation, Watch, explain, inspect, pictures};
use rdna_recomp_replay::capture::TargetFormat;
use rdna_recomp_replay::{Capture, RunOptions, reference};
use rdna_recomp_tests::random::draws;
use rdna_recomp_tests::{open_runner, root};

const ON_THE_TORUS: Watch = Watch::Pixel([20, 30]);

fn load(name: &str) -> Capture {
    Capture::load(&root().join("captures").join(name)).unwrap()
}

fn region<'a>(capture: &'a mut Capture, name: &str) -> &'a mut [u8] {
    &mut capture.memory.iter_mut().find(|region| region.name == name).unwrap().bytes
}

/// Each finding of the first invocation: its kind, its instruction and its text.
fn findings(story: &Explanation) -> Vec<String> {
    let first = &story.invocations[0];
    first.findings.iter().map(|it| format!("{}: {}: {}", it.kind, first.lines[it.line].text, it.text)).collect()
}

#[track_caller]
fn assert_first(sentences: &[String], parts: &[&str]) {
    assert!(sentences.first().is_some_and(|first| parts.iter().all(|part| first.contains(part))), "{sentences:#?}");
}

#[test]
fn a_sound_draw_has_no_findings() {
    let capture = load("draw/lit-torus");
    assert_eq!(inspect(&capture, &Host::default(), &Options::default()).unwrap().warnings, [""; 0]);
    assert_eq!(findings(&explain(&capture, ON_THE_TORUS).unwrap()), [""; 0]);
}

#[test]
fn a_bad_table_pointer_is_named() {
    let mut capture = load("draw/lit-torus");
    capture.shaders.iter_mut().find(|shader| shader.stage == Stage::Ps).unwrap().user_data[2] = 0x99_0000;
    let warnings = inspect(&capture, &Host::default(), &Options::default()).unwrap().warnings;
    assert_first(&warnings, &["`ps`", "unreadable", "0x800000990010", "user data 2"]);
    assert_first(&findings(&explain(&capture, ON_THE_TORUS).unwrap()), &["unreadable: s_load_dwordx4", "user data 2"]);
}

#[test]
fn a_wrong_format_is_named() {
    let mut capture = load("draw/discard-cutout");
    // The table's T# says 8_8_8_8_UNORM (56) in bits 20 to 28 of its second dword. UINT is 60.
    let dwords = region(&mut capture, "set0").as_chunks_mut::<4>().0.iter_mut().skip(1).step_by(4);
    let dword = dwords.into_iter().find(|dword| u32::from_le_bytes(**dword) >> 20 & 0x1ff == 56).unwrap();
    *dword = (u32::from_le_bytes(*dword) + (4 << 20)).to_le_bytes();
    let mut stories = (0..32).map(|x| explain(&capture, Watch::Pixel([x, 14])).unwrap());
    let story = stories.find(|story| story.invocations.iter().any(|it| it.summary.ends_with("written"))).unwrap();
    assert_first(&findings(&story), &["format: ", "T#", "UINT", "used as a float", "image_sample"]);
}

#[test]
fn a_nan_constant_is_named() {
    let mut capture = load("draw/lit-torus");
    region(&mut capture, "buffer0_1")[0x14..0x18].copy_from_slice(&f32::NAN.to_le_bytes());
    let story = explain(&capture, ON_THE_TORUS).unwrap();
    assert_first(&findings(&story), &["NaN: v_fma_f32 v2, s9", "s_buffer_load_dwordx4", "`buffer0_1`+0x14"]);
}

#[test]
fn an_index_out_of_range_is_named() {
    let mut capture = load("draw/lit-torus");
    region(&mut capture, "ib")[..2].copy_from_slice(&500_u16.to_le_bytes());
    let story = explain(&capture, Watch::Vertex(500)).unwrap();
    assert_first(&findings(&story), &["out of range: buffer_load", "Index 500", "187 records"]);
}

#[test]
fn a_kill_is_named() {
    let capture = load("draw/discard-cutout");
    let stories = (0..32).map(|x| explain(&capture, Watch::Pixel([x, 14])).unwrap());
    let mut killed = stories.filter(|story| story.invocations.iter().any(|it| it.summary.ends_with("killed")));
    assert_first(&findings(&killed.next().unwrap()), &["kill: ", "v_cmp"]);
}

#[test]
fn a_broken_lowering_is_named() {
    const OP_F_ADD: u32 = 5 << 16 | 129;
    const OP_F_MUL: u32 = 5 << 16 | 133;
    let (capture, runner) = (load("draw/lit-torus"), open_runner().unwrap());
    let mut story = explain(&capture, ON_THE_TORUS).unwrap();
    let mut instrumented = story.instrument(&capture, &runner, &RunOptions::default()).unwrap();
    let mut sound = story.clone();
    sound.compare_with(&capture, &runner, &instrumented).unwrap();
    assert_eq!(sound.parts, Some(false));

    let mut modules = instrumented.program.shaders.iter_mut().flat_map(|shader| &mut shader.compiled.modules);
    let module = modules.find(|module| module.reflection.stage == HostStage::Fragment).unwrap();
    *module.words.iter_mut().find(|word| **word == OP_F_MUL).unwrap() = OP_F_ADD;
    story.compare_with(&capture, &runner, &instrumented).unwrap();
    assert_eq!(story.parts, Some(true));
    assert_first(&findings(&story), &["parting: v_mul_f32_e32 v3, v2, v2"]);
}

#[test]
fn what_other_lanes_gave_is_no_parting() {
    let runner = open_runner().unwrap();
    for name in ["draw/derivatives", "draw/scalarised-lights"] {
        let capture = load(name);
        let mut story = explain(&capture, Watch::Pixel([17, 14])).unwrap();
        story.compare(&capture, &runner, &RunOptions::default()).unwrap();
        assert_eq!(story.parts, Some(false), "{name}: {:#?}", findings(&story));
    }
}

/// Saves `original` as an emulator would, with the picture that it drew.
fn save(original: &Capture, picture: Option<&[u8]>) -> Capture {
    let inputs = original.shaders.iter().map(|shader| original.input(shader).unwrap()).collect();
    let mut saved = capture::Capture::new(original.call().unwrap(), inputs);
    if let Some(draw) = original.draw() {
        saved.targets.size = [draw.width, draw.height];
        for given in &draw.color_targets {
            let format = TargetFormat::color(&given.format).unwrap().vulkan.as_raw();
            saved.targets.colors.push(capture::ColorTarget::new(format as u32));
            saved.targets.colors.last_mut().unwrap().clear = given.clear;
        }
        saved.targets.colors[0].pictures.after = picture.map(<[u8]>::to_vec);
        saved.targets.depth = draw.depth_target.as_ref().map(|_| capture::DepthTarget::new(126, 1));
    }
    let read_texels = |level: &ImageLevel, bytes: &mut [u8]| {
        let (image, region) = original.image_at(level.descriptor.base()).unwrap();
        let layout = image.levels[level.level as usize];
        for (n, row) in (0..).zip(bytes.chunks_mut(level.row_bytes as usize)) {
            let rows = u64::from(level.rows);
            let start = layout.offset + n / rows * layout.slice_pitch + n % rows * layout.row_pitch;
            row.copy_from_slice(&region.bytes[start as usize..][..row.len()]);
        }
        true
    };
    let folder = tempfile::tempdir().unwrap();
    let gaps = Compiler::default().save_capture(&saved, original, &read_texels, folder.path()).unwrap();
    assert_eq!(gaps, [""; 0]);
    Capture::load(folder.path()).unwrap()
}

#[test]
fn a_saved_draw_replays_to_the_same_picture() {
    let runner = open_runner().unwrap();
    for name in ["lit-torus", "cube-map", "array-and-volume", "lod-gradient-offset", "tessellated-quads"] {
        let original = load(&format!("draw/{name}"));
        let picture = runner.run(&original, &RunOptions::default()).unwrap().outputs.get("color0").unwrap().to_vec();
        let saved = save(&original, Some(&picture));
        assert!(saved.host.is_some());
        assert!(runner.run(&saved, &RunOptions::default()).unwrap().outputs.get("color0") == Some(&picture), "{name}");
    }
}

#[test]
fn a_replay_shows_where_the_emulators_picture_differs() {
    let original = load("draw/lit-torus");
    let mut picture = reference::run(&original).unwrap().get("color0").unwrap().to_vec();
    picture[4 * (64 * 30 + 20)] ^= 0x80;
    let saved = save(&original, Some(&picture));
    let differences = pictures::against_emulator(&saved, &reference::run(&saved).unwrap(), "the interpreter").unwrap();
    assert_eq!((differences[0].wrong, differences[0].bounds), (1, [[20, 30]; 2]));
}

#[test]
fn a_saved_dispatch_writes_the_same_memory() {
    let original = load("compute/saxpy");
    let saved = save(&original, None);
    let (want, got) = (reference::run(&original).unwrap(), reference::run(&saved).unwrap());
    let written: Vec<_> = original.memory.iter().filter(|it| want.get(&it.name) != Some(&it.bytes)).collect();
    let copy = saved.memory.iter().find(|it| it.address == written[0].address).unwrap();
    assert!(want.get(&written[0].name).unwrap().starts_with(got.get(&copy.name).unwrap()) && copy.bytes.len() > 256);
}

#[test]
fn random_draws_agree_with_the_interpreter() {
    let runner = open_runner().unwrap();
    for seed in 0..40 {
        draws::judge(&runner, &draws::capture(seed).unwrap()).unwrap_or_else(|why| panic!("seed {seed}: {why:#}"));
    }
}
