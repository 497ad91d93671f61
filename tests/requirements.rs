//! A module asks only for what its final code needs, and says what the specifications want it to say.

use rdna_recomp::{Compiled, Compiler, Feature, Features, Host, HostStage, Input, Key, NoMemory, Stage, Target};
use rdna_recomp_replay::{Capture, Program, RunOptions};
use rdna_recomp_tests::random::draws;
use rdna_recomp_tests::{assemble, capture_folders, open_runner, root, spirv_val};

fn try_compile(text: &str, stage: Stage, host: &Host, registers: &[(&str, u32)]) -> rdna_recomp::Result<Compiled> {
    let mut input = Input::new(&assemble(&format!("{text}\ns_endpgm"), Target::Gfx1030, 64).unwrap());
    input.stage = Some(stage);
    registers.iter().for_each(|(name, value)| input.registers.set_named(name, *value).unwrap());
    let mut compiler = Compiler::new(host.clone(), Default::default());
    let shader = compiler.analyse(&input, &NoMemory)?;
    compiler.compile(&shader, &Key::default())
}

fn compile(text: &str, stage: Stage, host: &str, registers: &[(&str, u32)]) -> Compiled {
    let compiled = try_compile(text, stage, &Host::preset(host).unwrap(), registers).unwrap();
    compiled.modules.iter().for_each(|module| spirv_val(module).unwrap());
    compiled
}

fn has_opcode(compiled: &Compiled, opcode: u32) -> bool {
    let words = &compiled.modules[0].words;
    let starts =
        std::iter::successors(Some(5), |&at| Some(at + (words[at] >> 16) as usize).filter(|&next| next < words.len()));
    starts.into_iter().any(|at| words[at] & 0xffff == opcode)
}

const EXPORT: &str = "exp mrt0 v1, v1, v1, v1 done vm";
const WEIGHTS_AND_X: [(&str, u32); 2] = [("SPI_PS_INPUT_ENA", 0x102), ("SPI_PS_INPUT_ADDR", 0x102)];
const IF_EVEN: &str = "v_cvt_u32_f32 v2, v2\nv_and_b32 v2, 1, v2\ns_mov_b64 s[4:5], exec\nv_cmpx_eq_u32 0, v2
    s_cbranch_execz else\nv_mov_b32 v1, 1.0\nelse:";

#[test]
fn a_weight_is_needed_only_if_some_pixel_keeps_it() {
    let otherwise = "s_andn2_b64 exec, s[4:5], exec\ns_cbranch_execz join\nv_mov_b32 v1, 0.5\njoin:";
    for (arm, modules) in [(otherwise, 1), ("", 2)] {
        let text = format!("{IF_EVEN}\n{arm}\ns_mov_b64 exec, s[4:5]\n{EXPORT}");
        assert_eq!(compile(&text, Stage::Ps, "intel", &WEIGHTS_AND_X).modules.len(), modules);
    }
}

#[test]
fn glsl_that_reads_no_weights_is_one_module() {
    let (intel, mut seen) = (Host::preset("intel").unwrap(), 0);
    for folder in capture_folders() {
        let Ok(source) = std::fs::read_to_string(folder.join("source.frag")) else { continue };
        let program = Program::compile(&Capture::load(&folder).unwrap(), &intel, &RunOptions::default()).unwrap();
        let modules = &program.shaders.last().unwrap().compiled.modules;
        let says = |words: &[&str]| words.iter().any(|word| source.contains(word));
        let may_read = says(&["interpolateAt", "BaryCoord", "pervertex"]);
        assert!(modules.len() == 1 || may_read, "{folder:?}");
        seen += 1;
    }
    assert!(seen > 40);
}

#[test]
fn a_mask_that_comes_back_whole_is_no_discard() {
    let split = "s_mov_b64 s[4:5], exec\nv_cmp_lt_f32 vcc, 4.0, v2\ns_and_b64 s[6:7], s[4:5], vcc";
    for (rest, discards) in [("s_andn2_b64 s[8:9], s[4:5], vcc", false), ("s_mov_b64 s[8:9], 0", true)] {
        let text = format!("v_mov_b32 v1, v2\n{split}\n{rest}\ns_or_b64 exec, s[6:7], s[8:9]\n{EXPORT}");
        let compiled = compile(&text, Stage::Ps, "nvidia", &WEIGHTS_AND_X);
        assert_eq!(compiled.modules[0].reflection.interface.pixel.discards, discards);
    }
}

#[test]
fn sample_weights_shade_each_sample_only_if_they_are_read() {
    let registers = [("SPI_PS_INPUT_ENA", 0x101), ("SPI_PS_INPUT_ADDR", 0x101)];
    for (code, per_sample) in [
        ("v_mov_b32 v1, v2", false),
        ("v_interp_p1_f32 v3, v0, attr0.x\nv_interp_p2_f32 v3, v1, attr0.x\nv_mov_b32 v1, v3", true),
    ] {
        let compiled = compile(&format!("{code}\n{EXPORT}"), Stage::Ps, "nvidia", &registers);
        assert_eq!(compiled.modules[0].reflection.interface.pixel.per_sample, per_sample);
    }
}

#[test]
fn a_shader_that_only_reads_through_a_pointer_keeps_early_tests() {
    let load = "v_cvt_u32_f32 v2, v2\nv_lshlrev_b32 v2, 2, v2\nglobal_load_dword v1, v2, s[0:1]\ns_waitcnt vmcnt(0)";
    for (more, by_alpha, is_early) in [
        ("", 0, true),
        ("", 1, false),
        ("v_cmpx_lt_f32 0, v1", 0, false),
        ("global_store_dword v2, v2, s[0:1]", 0, false),
    ] {
        let registers = [&WEIGHTS_AND_X[..], &[("DB_ALPHA_TO_MASK", by_alpha)]].concat();
        let compiled = compile(&format!("{load}\n{more}\n{EXPORT}"), Stage::Ps, "nvidia", &registers);
        assert_eq!(compiled.modules[0].reflection.interface.pixel.early_tests, is_early, "{more}");
    }
}

#[test]
fn a_coherent_load_is_atomic_where_volatile_is_dropped() {
    const OP_ATOMIC_LOAD: u32 = 227;
    let text =
        "v_mov_b32 v1, 0\nglobal_store_dword v1, v0, s[0:1] offset:4\nagain:\nglobal_load_dword v2, v1, s[0:1] glc dlc
        s_waitcnt vmcnt(0)\nv_cmp_eq_u32 vcc, 0, v2\ns_cbranch_vccnz again";
    assert!(has_opcode(&compile(text, Stage::Cs, "apple", &[]), OP_ATOMIC_LOAD));
    assert!(!has_opcode(&compile(text, Stage::Cs, "nvidia", &[]), OP_ATOMIC_LOAD));
}

const FMA: &str = "buffer_load_dwordx3 v[1:3], v0, s[0:3], 0 idxen\nv_fma_f32 v1, v1, v2, v3 clamp\nbuffer_store_dword v1, v0, s[0:3], 0 idxen";

#[test]
fn the_newer_float_controls_are_used_where_there_are_any() {
    let uses =
        |host| compile(FMA, Stage::Cs, host, &[]).modules[0].reflection.features.contains(Feature::FloatControls2);
    assert_eq!(["nvidia", "radv", "amd"].map(uses), [true, true, false]);
}

#[test]
fn fma_is_left_to_the_host_only_where_it_fuses() {
    const OP_FMA_KHR: u32 = 4427;
    let mut host = Host::preset("radv").unwrap();
    let words = |host: &Host| try_compile(FMA, Stage::Cs, host, &[]).unwrap().modules[0].words.len();
    let native = words(&host);
    // As before RDNA2.
    host.features.set(Feature::Barycentrics, false);
    assert!(words(&host) > native + 50);
    host.features.set(Feature::FmaF32, true);
    let compiled = try_compile(FMA, Stage::Cs, &host, &[]).unwrap();
    spirv_val(&compiled.modules[0]).unwrap();
    assert!(has_opcode(&compiled, OP_FMA_KHR) && words(&host) < native + 10);
}

#[test]
fn inputs_past_the_hosts_limit_are_refused() {
    let text = format!("v_interp_mov_f32 v1, p0, attr30.x\n{EXPORT}");
    let error = try_compile(&text, Stage::Ps, &Host::preset("intel").unwrap(), &[]).unwrap_err();
    assert!(error.message().contains("maxFragmentInputComponents"), "{error}");
}

#[test]
fn a_position_of_all_zeros_drops_its_primitive() {
    let runner = open_runner().unwrap();
    for seed in 0..8 {
        let mut capture = draws::capture(seed).unwrap();
        capture.memory[0].bytes[48 * (seed as usize % 3)..][..16].fill(0);
        draws::judge(&runner, &capture).unwrap_or_else(|why| panic!("seed {seed}: {why:#}"));
    }
}

#[test]
fn a_host_without_geometry_shaders_gets_none() {
    let mut host = Host::preset("apple").unwrap();
    host.features = host.features.union(Features::of(&[Feature::BufferInt64Atomics]));
    for name in ["draw/interpolate-at", "draw/clip-distances", "geometry/tessellate-then-cull"] {
        let capture = Capture::load(&root().join("captures").join(name)).unwrap();
        let program = Program::compile(&capture, &host, &RunOptions::default()).unwrap();
        assert!(program.modules().all(|module| module.reflection.stage != HostStage::Geometry), "{name}");
    }
}
