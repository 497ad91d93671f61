//! What an emulator relies on, shown on every capture: small threads, stored inputs and keys, and reproducers.

use std::sync::{Barrier, LazyLock};
use std::thread;

use rdna_recomp::{Compiled, Compiler, Error, GuestMemory, Input, Key, NoMemory, Resolved, Stage, Target};
use rdna_recomp_replay::{Capture, RunOptions};
use rdna_recomp_tests::expect::Expected;
use rdna_recomp_tests::{assemble, capture_folders, open_runner, root, run_checked};

/// One shader of a capture, and what one thread with a new compiler makes of it.
struct Case {
    name: String,
    capture: Capture,
    input: Input,
    resolved: Resolved,
    compiled: Compiled,
}

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let mut cases = Vec::new();
    for folder in capture_folders() {
        let capture = Capture::load(&folder.join("capture.json")).unwrap();
        for code in &capture.shaders {
            let (name, input) = (format!("{} of {}", code.stage, folder.display()), capture.input(code).unwrap());
            let (resolved, compiled) =
                translate(&mut Compiler::default(), &input, &capture).unwrap_or_else(|error| panic!("{name}: {error}"));
            cases.push(Case { name, capture: capture.clone(), input, resolved, compiled });
        }
    }
    assert!(cases.len() > 100);
    cases
});

fn translate(compiler: &mut Compiler, input: &Input, memory: &dyn GuestMemory) -> Result<(Resolved, Compiled), Error> {
    let (shader, mut resolved) = (compiler.analyse(input, memory)?, Resolved::default());
    shader.resolve(&input.stage_data(), memory, &mut resolved);
    let compiled = compiler.compile(&shader, &resolved.key)?;
    Ok((resolved, compiled))
}

fn capture(name: &str) -> Capture {
    Capture::load(&root().join("captures").join(name).join("capture.json")).unwrap()
}

/// Saves a reproducer, and reads it back as the `recomp` tool does.
fn reproduced(input: &Input, memory: &dyn GuestMemory) -> (Input, Capture) {
    let folder = tempfile::tempdir().unwrap();
    Compiler::default().save_reproducer(input, memory, folder.path()).unwrap();
    let capture = Capture::load(&folder.path().join("capture.json")).unwrap();
    (capture.input(&capture.shaders[0]).unwrap(), capture)
}

#[test]
fn eight_small_threads_get_the_bytes_of_one() {
    const THREADS: usize = 8;
    let (cases, start) = (&*CASES, &Barrier::new(THREADS));
    thread::scope(|scope| {
        for thread in 0..THREADS {
            let work = move || {
                // Each keeps one compiler and meets the shaders in its own order, so what one leaves behind would show.
                let (mut compiler, mut order) = (Compiler::default(), Vec::from_iter(cases));
                fastrand::Rng::with_seed(thread as u64).shuffle(&mut order);
                start.wait();
                for case in order {
                    // As at a later start-up: from the stored input and key.
                    let input = Input::from_bytes(&case.input.to_bytes()).unwrap();
                    let key = Key::from_bytes(&case.resolved.key.to_bytes()).unwrap();
                    let shader = compiler.analyse(&input, &case.capture).unwrap();
                    assert!(compiler.compile(&shader, &key).unwrap() == case.compiled, "{}", case.name);
                }
            };
            thread::Builder::new().stack_size(256 << 10).spawn_scoped(scope, work).unwrap();
        }
    });
}

#[test]
fn a_reproducer_holds_all_that_was_read() {
    let mut with_reads = 0;
    for case in CASES.iter().filter(|case| case.name.contains("console") || case.input.stage != Some(Stage::Cs)) {
        let (input, capture) = reproduced(&case.input, &case.capture);
        let (resolved, compiled) = translate(&mut Compiler::default(), &input, &capture).unwrap();
        assert!(compiled == case.compiled, "{}", case.name);
        let found = |it: &Resolved| (it.buffers.clone(), it.images.clone(), it.samplers.clone(), it.parameters.clone());
        assert_eq!(found(&resolved), found(&case.resolved), "{}", case.name);
        with_reads += usize::from(!capture.memory.is_empty());
    }
    assert!(with_reads > 10);
}

#[test]
fn a_reproducer_meets_the_same_fault() {
    let bare = |text| Input::new(&assemble(text, Target::Gfx1013, 64).unwrap());
    let mut damaged_callee = capture("console/call-by-pointer");
    let caller = damaged_callee.input(&damaged_callee.shaders[0]).unwrap();
    damaged_callee.memory.iter_mut().for_each(|region| region.bytes.fill(0xff));
    let cases: [(Input, &dyn GuestMemory); 4] = [
        (bare("s_nop 0\n .long 0xffffffff"), &NoMemory),
        (bare("v_mac_f32 v0, v1, v2\n s_branch 100"), &NoMemory),
        (bare("v_interp_mov_f32 v2, p0, attr0.x\n exp mrt0 v2, v2, v2, v2 done vm"), &NoMemory),
        (caller, &damaged_callee),
    ];
    for (input, memory) in cases {
        let error = translate(&mut Compiler::default(), &input, memory).unwrap_err();
        let (input, capture) = reproduced(&input, memory);
        assert_eq!(translate(&mut Compiler::default(), &input, &capture).unwrap_err(), error);
        assert!(capture.description.contains(error.message()));
    }
}

#[test]
fn fused_halves_draw_what_the_whole_does() {
    const NAME: &str = "console/ngg-vertex-fetch";
    let mut capture = capture(NAME);
    let shader = capture.shaders.iter_mut().find(|shader| shader.stage == Stage::Gs).unwrap();
    // The front hands a register on, to show that they stay live.
    let front = assemble("v_mov_b32 v20, v5\n v_mov_b32 v5, 0\n s_setpc_b64 s[6:7]", Target::Gfx1013, 64).unwrap();
    let back =
        [assemble("v_mov_b32 v5, v20", Target::Gfx1013, 64).unwrap(), std::mem::replace(&mut shader.code, front)];
    shader.back = Some((0x7_0000_0000, back.concat()));
    let outputs = run_checked(&open_runner().unwrap(), &capture, &RunOptions::default()).unwrap();
    Expected::load(&root().join("captures").join(NAME).join("expect.json")).unwrap().check(&outputs).unwrap();
}

#[test]
fn a_module_does_not_depend_on_the_keys_before_it() {
    use rdna_recomp::{Compiler, Input, Key, NoMemory, Resolved, Stage, StageData, Target};
    let code = "v_lshlrev_b32 v1, 2, v0\n buffer_store_dword v0, v1, s[0:3], 0 offen\n v_xor_b32 v2, 4, v1\n\
        buffer_load_dword v2, v2, s[4:7], 0 offen\n buffer_store_dword v2, v1, s[8:11], 0 offen\n s_endpgm";
    let mut input = Input::new(&rdna_recomp_tests::assemble(code, Target::Gfx1030, 64).unwrap());
    input.stage = Some(Stage::Cs);
    input.registers.set_named("COMPUTE_NUM_THREAD_X", 64).unwrap();
    input.registers.set_named("COMPUTE_PGM_RSRC2.USER_SGPR", 12).unwrap();
    let analysed = || Compiler::default().analyse(&input, &NoMemory).unwrap();
    let shader = analysed();
    // The second buffer is apart from the first, then displaced, then the same.
    let resolved_keys = [0x2_0000, 0x2_0004, 0x1_0000].map(|second| {
        let user_data = [0x1_0000, second, 0x3_0000].map(|address| [address, 0, 256, 0x3101_6fac]);
        let mut resolved = Resolved::default();
        shader.resolve(&StageData::new(user_data.as_flattened(), 0), &NoMemory, &mut resolved);
        resolved.key
    });
    let mut seen = Vec::new();
    for key in resolved_keys.iter().chain([&Key::generic()]) {
        let words = |shader| Compiler::default().compile(shader, key).unwrap().modules.remove(0).words;
        let (fresh, reused) = (analysed(), words(&shader));
        assert!(reused == words(&fresh) && !seen.contains(&reused), "{key:?}");
        seen.push(reused);
    }
}
