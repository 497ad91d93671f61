//! Rules of SPIR-V and Vulkan that `spirv-val` does not check and that lavapipe forgives, read off the modules' text.

use rdna_recomp::{
    Compiler, ErrorKind, Feature, Features, Host, Input, Key, Module, NoMemory, Options, Reflection, Stage, Target,
};
use rdna_recomp_tests::{assemble, spirv_text};

const GROUP_NON_UNIFORM: u32 = 61;
const LOAD_TEXEL: &str = "image_load v1, v0, s[4:11] dmask:1 dim:SQ_RSRC_IMG_1D unorm";
const STORE_TEXEL: &str = "image_store v1, v0, s[4:11] dmask:1 dim:SQ_RSRC_IMG_1D unorm";
const LOAD: &str = "buffer_load_dword v1, v0, s[0:3], 0 offen";
const STORE: &str = "buffer_store_dword v1, v0, s[0:3], 0 offen";

fn compile(host: Host, stage: Stage, lines: &[&str]) -> rdna_recomp::Result<Module> {
    compile_target(Target::Gfx1030, host, stage, lines)
}

/// The state of the stage is inferred, but for a compute shader's 16 user SGPRs, two waves and LDS.
fn compile_target(target: Target, host: Host, stage: Stage, lines: &[&str]) -> rdna_recomp::Result<Module> {
    let mut input = Input::new(&assemble(&(lines.join("\n") + "\ns_endpgm"), target, 64).unwrap());
    (input.stage, input.target) = (Some(stage), Some(target));
    let registers = [
        ("COMPUTE_DISPATCH_INITIATOR", 1),
        ("COMPUTE_NUM_THREAD_X", 128),
        ("COMPUTE_NUM_THREAD_Y", 1),
        ("COMPUTE_NUM_THREAD_Z", 1),
        ("COMPUTE_PGM_RSRC1", 0x2c_0001),
        ("COMPUTE_PGM_RSRC2.USER_SGPR", 16),
        ("COMPUTE_PGM_RSRC2.LDS_SIZE", 1),
    ];
    for (name, value) in registers.into_iter().filter(|_| stage == Stage::Cs) {
        input.registers.set_named(name, value).unwrap();
    }
    let mut options = Options::default();
    options.layout.push_constant_bytes = options.layout.push_constant_bytes.min(host.limits.push_constant_bytes);
    let mut compiler = Compiler::new(host, options);
    let shader = compiler.analyse(&input, &NoMemory)?;
    Ok(compiler.compile(&shader, &Key::default())?.modules.pop().unwrap())
}

fn text(stage: Stage, lines: &[&str]) -> String {
    module_text(&compile(Host::preset("amd").unwrap(), stage, lines).unwrap())
}

fn module_text(module: &Module) -> String {
    spirv_text(module).unwrap()
}

/// The operands of each instruction with this opcode.
fn operands<'a>(text: &'a str, opcode: &str) -> Vec<Vec<&'a str>> {
    let after = |line: &'a str| Some(line.split_once(&format!("{opcode} "))?.1.split(' ').collect());
    text.lines().filter_map(after).collect()
}

/// What defines an id.
fn definition<'a>(text: &'a str, id: &str) -> &'a str {
    text.lines().find_map(|line| line.trim().strip_prefix(&format!("{id} = "))).unwrap()
}

#[test]
fn a_store_is_coherent_if_a_load_is() {
    let text = text(Stage::Cs, &[STORE_TEXEL, &format!("{LOAD_TEXEL} glc"), STORE]);
    for (opcode, at) in [("OpImageWrite", 0), ("OpImageRead", 1)] {
        let variable = definition(&text, operands(&text, opcode)[0][at]).rsplit(' ').next().unwrap();
        for decoration in ["Coherent", "Volatile"] {
            assert!(text.contains(&format!("OpDecorate {variable} {decoration}")), "{opcode}: {text}");
        }
    }
}

#[test]
fn what_passes_through_a_barrier_is_coherent() {
    for [store, load] in [[STORE, LOAD], [STORE_TEXEL, LOAD_TEXEL]] {
        let is_coherent = |wait, distance: u32| {
            let moved = format!("v_add_nc_u32 v0, {}, v0", 4 * distance);
            text(Stage::Cs, &["v_lshlrev_b32 v0, 2, v0", store, wait, &moved, load, store]).contains("Coherent")
        };
        assert!(is_coherent("s_barrier", 64), "{store}");
        assert!(!is_coherent("s_nop 0", 64), "{store}");
        // Within a wave, the guest needs no barrier.
        assert!(is_coherent("s_nop 0", 1), "{store}");
    }
}

#[test]
fn a_fence_orders_lds() {
    const WORKGROUP_MEMORY: u32 = 0x100;
    let text =
        text(Stage::Cs, &["ds_write_b32 v0, v0", "s_waitcnt_vscnt null, 0", "buffer_atomic_add v0, off, s[0:3], 0"]);
    let semantics = definition(&text, operands(&text, "OpMemoryBarrier")[0][1]).rsplit(' ').next().unwrap();
    assert_ne!(semantics.parse::<u32>().unwrap() & WORKGROUP_MEMORY, 0);
}

#[test]
fn a_wait_releases_a_store_by_either_way_into_an_irreducible_loop() {
    const WAIT: &str = "s_waitcnt vmcnt(0)";
    const COUNT: &str = "buffer_atomic_add v0, off, s[0:3], 0";
    let fences = |in_loop| {
        let entries = [STORE, "s_cmp_eq_u32 s8, 0", "s_cbranch_scc1 second", WAIT];
        let cycle = ["first:", in_loop, "second:", "s_sub_u32 s9, s9, 1", "s_cbranch_scc0 first", COUNT];
        let lines = [&entries[..], &cycle].concat();
        let module = compile_target(Target::Gfx700, Host::preset("amd").unwrap(), Stage::Cs, &lines).unwrap();
        operands(&module_text(&module), "OpMemoryBarrier").len()
    };
    assert_eq!(fences(WAIT), fences("s_nop 0") + 1);
}

#[test]
fn a_scalar_load_stays_above_a_store_through_its_pointer() {
    let text = text(
        Stage::Cs,
        &[
            "s_load_dword s4, s[0:1], 0",
            "global_store_dword v0, v0, s[0:1]",
            "v_mov_b32 v1, s4",
            "global_store_dword v0, v1, s[2:3]",
        ],
    );
    assert!(text.contains("Aliased"), "{text}");
}

#[test]
fn an_array_index_is_in_range_when_its_address_wraps() {
    let text = text(Stage::Cs, &[LOAD, "v_add_nc_u32 v1, 0x80000000, v1", "ds_read_b32 v1, v1", STORE]);
    assert!(!text.contains("OpShiftRightArithmetic"), "{text}");
}

#[test]
fn a_helper_leaves_a_loop_of_compare_and_swap() {
    for atomic in
        ["buffer_atomic_inc v1, off, s[0:3], 0", "image_atomic_fmax v1, v1, s[0:7] dmask:1 dim:SQ_RSRC_IMG_1D unorm"]
    {
        let text =
            text(Stage::Ps, &["s_mov_b64 exec, -1", "v_mov_b32 v1, 1", atomic, "exp null off, off, off, off done vm"]);
        assert!(text.contains("OpAtomicCompareExchange") && text.contains("HelperInvocation"), "{text}");
    }
}

#[test]
fn parameters_past_the_uniform_buffer_limit_are_refused() {
    let with = |most| {
        let mut host = Host::default();
        (host.limits.push_constant_bytes, host.limits.uniform_buffer_bytes) = (0, most);
        compile(host, Stage::Cs, &["v_mov_b32 v1, s9", STORE])
    };
    with(256).unwrap();
    let error = with(0).unwrap_err();
    assert!(error.kind() == ErrorKind::HostLacks && error.to_string().contains("maxUniformBufferRange"), "{error}");
}

#[test]
fn a_stage_without_subgroups_gets_no_subgroup_operations() {
    let with = |stages| {
        let mut host = Host::default();
        host.subgroup_stages = stages;
        with_a_lane_read(host).capabilities.contains(&GROUP_NON_UNIFORM)
    };
    assert!(with(u32::MAX) && !with(0));
}

/// A shader of two waves of 64 lanes that reads another lane.
fn with_a_lane_read(host: Host) -> Reflection {
    compile(host, Stage::Cs, &["v_readlane_b32 s9, v0, 5", "v_mov_b32 v1, s9", STORE]).unwrap().reflection
}

#[test]
fn subgroups_are_used_only_where_they_can_be_asked_to_be_full() {
    let mut host = Host::default();
    assert!(with_a_lane_read(host.clone()).full_subgroups);
    host.features.set(Feature::FullSubgroups, false);
    let reflection = with_a_lane_read(host);
    assert!(!reflection.full_subgroups && !reflection.capabilities.contains(&GROUP_NON_UNIFORM));
}

#[test]
fn a_workgroup_keeps_to_the_limit_on_subgroups() {
    let mut host = Host::default().with_subgroup_size(32);
    assert_eq!(with_a_lane_read(host.clone()).workgroup_size, Some([64, 1, 1]));
    host.limits.workgroup_subgroups = 1;
    assert_eq!(with_a_lane_read(host).workgroup_size, Some([32, 1, 1]));
}

#[test]
fn an_ordered_count_is_refused_where_it_could_hang() {
    let count = ["s_mov_b32 m0, 0", "ds_ordered_count v1, v0 offset:0x300 gds", STORE];
    compile(Host::default().with_subgroup_size(64), Stage::Cs, &count).unwrap();
    let error = compile(Host::default().with_subgroup_size(128), Stage::Cs, &count).unwrap_err();
    assert!(error.kind() == ErrorKind::HostLacks && error.to_string().contains("share a host subgroup"), "{error}");
    assert_eq!(compile(Host::default(), Stage::Ps, &count).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn a_module_past_a_limit_is_refused() {
    let sample = "image_sample_lz v1, v0, s[4:11], s[12:15] dmask:1 dim:SQ_RSRC_IMG_1D";
    for (limit, lines) in [
        ("maxPerStageDescriptorStorageBuffers", &[STORE][..]),
        ("maxPerStageDescriptorStorageImages", &[STORE_TEXEL]),
        ("maxPerStageDescriptorSampledImages", &[LOAD_TEXEL, STORE]),
        ("maxPerStageDescriptorSamplers", &[sample, STORE]),
    ] {
        let with = |most| {
            let mut host = Host::default();
            *host.limits.by_name(limit).unwrap() = most;
            compile(host, Stage::Cs, lines)
        };
        with(1).unwrap();
        let error = with(0).unwrap_err();
        assert!(error.kind() == ErrorKind::HostLacks && error.to_string().contains(limit), "{error}");
    }
}

#[test]
fn a_derivative_in_a_branch_asks_for_the_strongest_promise_that_the_host_has() {
    const MODES: [&str; 3] = ["QuadDerivativesKHR", "MaximallyReconvergesKHR", "SubgroupUniformControlFlowKHR"];
    let sample = "image_sample v[4:7], v[0:1], s[4:11], s[12:15] dmask:15 dim:SQ_RSRC_IMG_2D";
    let difference = "v_mov_b32_dpp v5, v0 quad_perm:[0,0,2,2]\n v_sub_f32_dpp v4, v0, v5 quad_perm:[1,1,3,3]";
    let modes = |without: &[Feature], branch: &str, derivative: &str| {
        let mut host = Host::preset("radv").unwrap();
        host.features = host.features.without(Features::of(without));
        let test = "s_wqm_b64 exec, exec\n v_mov_b32 v4, 0\n v_cmp_lt_f32 vcc, 0.5, v0";
        let lines = [test, branch, derivative, "skip:", "exp mrt0 v4, v4, v4, v4 done vm"];
        let module = compile(host, Stage::Ps, &lines).unwrap();
        let text = module_text(&module);
        let modes = MODES.map(|mode| text.contains(mode));
        let needs = [Feature::QuadControl, Feature::MaximalReconvergence, Feature::UniformControlFlow];
        assert_eq!(needs.map(|feature| module.reflection.features.contains(feature)), modes);
        modes
    };
    for derivative in [sample, difference] {
        let branch = "s_cbranch_vccz skip";
        assert_eq!(modes(&[], branch, derivative), [true, true, false]);
        assert_eq!(modes(&[Feature::QuadControl], branch, derivative), [false, true, false]);
        assert_eq!(modes(&[Feature::MaximalReconvergence], branch, derivative), [false, false, true]);
        assert_eq!(
            modes(&[Feature::MaximalReconvergence, Feature::UniformControlFlow], branch, derivative),
            [false; 3]
        );
        assert_eq!(modes(&[], "", derivative), [false; 3]);
    }
}

#[test]
fn subgroup_operations_after_a_branch_ask_for_reconvergence() {
    let lines = ["v_cmpx_gt_u32 5, v0\n s_cbranch_execz skip", STORE, "skip: s_mov_b64 exec, -1"];
    let lines = [&lines[..], &["v_readlane_b32 s9, v0, 5", "v_mov_b32 v1, s9", STORE]].concat();
    for (preset, mode) in [("radv", "MaximallyReconvergesKHR"), ("intel", "SubgroupUniformControlFlowKHR")] {
        let text = module_text(&compile(Host::preset(preset).unwrap(), Stage::Cs, &lines).unwrap());
        assert!(text.contains(mode), "{text}");
    }
}
