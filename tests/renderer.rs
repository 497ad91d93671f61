//! What a running renderer relies on: state keys, and the table that takes a stage from registers to a module.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use rdna_recomp::{
    Cache, Compiled, Compiler, Input, Key, NoMemory, Prepared, RegisterFile, Registers, Resolved, Shader, ShaderTable,
    Stage,
};
use rdna_recomp_replay::Capture;
use rdna_recomp_tests::{capture_folders, root};

fn capture(name: &str) -> Capture {
    Capture::load(&root().join("captures").join(name).join("capture.json")).unwrap()
}

fn inputs(capture: &Capture) -> Vec<Input> {
    capture.shaders.iter().map(|code| capture.input(code).unwrap()).collect()
}

fn translate(input: &Input, capture: &Capture) -> rdna_recomp::Result<(Shader, Compiled)> {
    let (mut compiler, mut resolved) = (Compiler::default(), Resolved::default());
    let shader = compiler.analyse(input, capture)?;
    shader.resolve(&input.stage_data(), capture, &mut resolved);
    compiler.compile(&shader, &resolved.key).map(|compiled| (shader, compiled))
}

fn own_key(shader: &Shader) -> u128 {
    shader.state_key(shader.registers()).unwrap()
}

fn words(compiled: &Compiled) -> Vec<&[u32]> {
    compiled.modules.iter().map(|module| &module.words[..]).collect()
}

/// The register file as the game leaves it for this capture's draw.
fn file_for(inputs: &[Input]) -> RegisterFile {
    let mut file = RegisterFile::new();
    for input in inputs {
        let mut data = input.stage_data();
        data.code_address += u64::from(input.entry);
        file.write_all(&input.registers);
        file.write_stage_data(input.stage.unwrap(), &data);
    }
    file
}

fn change(file: &mut RegisterFile, fields: &[(&str, u32)]) {
    let mut registers = file.registers().clone();
    fields.iter().for_each(|(name, value)| registers.set_named(name, *value).unwrap());
    file.write_all(&registers);
}

fn drain(cache: &Cache) -> usize {
    std::iter::from_fn(|| cache.work(&mut Compiler::default(), Duration::ZERO)).map(Result::unwrap).count()
}

fn table_of(inputs: &[Input]) -> (Arc<Cache>, ShaderTable) {
    let cache = Arc::new(Cache::in_memory(64 << 20));
    let mut table = ShaderTable::new(cache.clone(), Compiler::default());
    inputs.iter().for_each(|input| table.insert(input.clone()));
    (cache, table)
}

fn prepare(table: &mut ShaderTable, stage: Stage, file: &RegisterFile, capture: &Capture) -> Prepared {
    table.prepare(stage, file, capture, &mut Resolved::default()).unwrap()
}

const IDLE_CHANGES: &[&[(&str, u32)]] = &[
    &[("PA_SU_SC_MODE_CNTL.CULL_BACK", 1)],
    &[("PA_SU_SC_MODE_CNTL.CULL_FRONT", 1), ("PA_SU_SC_MODE_CNTL.FACE", 1)],
    // Polygon offset.
    &[("PA_SU_SC_MODE_CNTL", 0x1800)],
    // Source alpha over.
    &[("CB_BLEND0_CONTROL", 0x4000_0504)],
    &[("CB_TARGET_MASK.TARGET0_ENABLE", 7)],
    &[("CB_COLOR5_INFO", 12 << 2 | 7 << 8)],
    &[("SPI_PS_INPUT_CNTL_20", 0x405)],
    // A strip.
    &[("VGT_PRIMITIVE_TYPE", 6)],
];

#[test]
fn idle_changes_leave_the_state_key() {
    let capture = capture("draw/pbr-shadows");
    for input in inputs(&capture) {
        let shader = Compiler::default().analyse(&input, &capture).unwrap();
        let other = if shader.stage() == Stage::Ps { "SPI_SHADER_PGM_RSRC1_GS" } else { "SPI_SHADER_PGM_RSRC1_PS" };
        let fast_clear = input.registers.get(rdna_recomp::Register::from_name("CB_COLOR0_INFO").unwrap()) | 1 << 13;
        for fields in IDLE_CHANGES.iter().copied().chain([&[(other, 0x3f_0011)][..], &[("CB_COLOR0_INFO", fast_clear)]])
        {
            let mut changed = input.clone();
            fields.iter().for_each(|(name, value)| changed.registers.set_named(name, *value).unwrap());
            assert_eq!(shader.state_key(&changed.registers), Ok(own_key(&shader)), "{}: {fields:?}", shader.stage());
            let analysed = Compiler::default().analyse(&changed, &capture).unwrap();
            assert_eq!(own_key(&analysed), own_key(&shader), "{}: {fields:?}", shader.stage());
        }
    }
}

/// Every register that recomp reads, whether or not a capture names it.
fn all_registers() -> Vec<rdna_recomp::Register> {
    use rdna_recomp::Space::{Context, Sh, UserConfig};
    let offsets = [Sh, Context, UserConfig].into_iter().flat_map(|space| (0..0x400).map(move |offset| (space, offset)));
    offsets.filter_map(|(space, offset)| rdna_recomp::Register::from_offset(space, offset)).collect()
}

/// Flips many bits, one at a time, and keeps each flip that `keep` accepts. One compile then tests them all.
fn drift(rng: &mut fastrand::Rng, start: &Registers, keep: impl Fn(&Registers) -> bool) -> Registers {
    let (all, mut registers) = (all_registers(), start.clone());
    let named: Vec<_> = start.iter().map(|(register, _)| register).collect();
    for _ in 0..400 {
        let pool = if rng.bool() { &all } else { &named };
        let register = *rng.choice(pool).unwrap();
        let mut changed = registers.clone();
        changed.set(register, registers.get(register) ^ 1 << rng.u32(0..32));
        if keep(&changed) {
            registers = changed;
        }
    }
    registers
}

#[test]
fn an_equal_state_key_means_equal_words() {
    let mut shaders = 0;
    for (seed, folder) in capture_folders().into_iter().enumerate() {
        let capture = Capture::load(&folder.join("capture.json")).unwrap();
        let mut rng = fastrand::Rng::with_seed(seed as u64);
        for mut input in inputs(&capture) {
            let name = format!("{:?} of {}", input.stage, folder.display());
            let (shader, compiled) = translate(&input, &capture).unwrap_or_else(|error| panic!("{name}: {error}"));
            let key = Ok(own_key(&shader));
            input.registers = drift(&mut rng, shader.registers(), |changed| shader.state_key(changed) == key);
            assert_ne!(&input.registers, shader.registers());
            let (again, recompiled) = translate(&input, &capture).unwrap_or_else(|error| panic!("{name}: {error}"));
            assert!(words(&recompiled) == words(&compiled), "{name}: {:?}", input.registers);
            assert_eq!((Ok(own_key(&again)), recompiled.modules[0].hash), (key, compiled.modules[0].hash), "{name}");
            shaders += 1;

            // Where only late state differs, the old analysis must give what a new one does.
            input.registers = drift(&mut rng, shader.registers(), |changed| shader.in_state(changed).is_some());
            let late = shader.in_state(&input.registers).unwrap();
            if own_key(&late) != own_key(&shader) {
                let fresh = Compiler::default().analyse(&input, &capture);
                let compile = |shader: &Shader| Compiler::default().compile(shader, &Key::default());
                assert!(compile(&late).ok() == fresh.and_then(|it| compile(&it)).ok(), "{name}: {:?}", input.registers);
            }
        }
    }
    assert!(shaders > 200);
}

#[test]
fn the_table_gives_what_the_three_calls_give() {
    let mut modules = HashMap::new();
    for folder in capture_folders().into_iter().filter(|folder| folder.parent().unwrap().ends_with("console")) {
        let capture = Capture::load(&folder.join("capture.json")).unwrap();
        let inputs = inputs(&capture);
        let (file, (_, mut table)) = (file_for(&inputs), table_of(&inputs));
        for input in &inputs {
            let (stage, mut got, mut expected) = (input.stage.unwrap(), Resolved::default(), Resolved::default());
            let prepared = table.prepare(stage, &file, &capture, &mut got).unwrap();
            let mut compiler = Compiler::default();
            compiler.options_mut().layout = table.layout(stage);
            let shader = compiler.analyse(input, &capture).unwrap();
            shader.resolve(&input.stage_data(), &capture, &mut expected);
            assert!(*prepared.compiled == compiler.compile(&shader, &expected.key).unwrap(), "{}", folder.display());
            assert_eq!((got.buffers, got.parameters), (expected.buffers, expected.parameters));
            for module in &prepared.compiled.modules {
                assert!(*modules.entry(module.hash).or_insert_with(|| module.words.clone()) == module.words);
            }
        }
    }
    assert!(modules.len() > 20);
}

#[test]
fn a_first_draw_takes_the_generic_module_and_a_later_one_its_own() {
    let capture = capture("draw/lit-torus");
    let inputs = inputs(&capture);
    let (file, (cache, mut table)) = (file_for(&inputs), table_of(&inputs));
    assert_eq!(drain(&cache), 2);
    let first = prepare(&mut table, Stage::Ps, &file, &capture);
    assert!(Arc::ptr_eq(&first.compiled, first.fallback.as_ref().unwrap()));
    assert_eq!((table.stats().analyses, table.stats().stalls, cache.stats().compiles), (0, 0, 2));

    assert_eq!(drain(&cache), 1);
    let later = prepare(&mut table, Stage::Ps, &file, &capture);
    assert!(later.compiled.modules[0].words.len() < first.compiled.modules[0].words.len());
    assert_eq!(later.fallback, first.fallback);
}

#[test]
fn draws_in_idle_states_neither_allocate_nor_compile() {
    let capture = capture("draw/pbr-shadows");
    let inputs = inputs(&capture);
    let (mut file, (cache, mut table)) = (file_for(&inputs), table_of(&inputs));
    let mut resolved = Resolved::default();
    let mut draw = |file: &RegisterFile| {
        for input in &inputs {
            table.prepare(input.stage.unwrap(), file, &capture, &mut resolved).unwrap();
        }
    };
    draw(&file);
    for fields in IDLE_CHANGES {
        change(&mut file, fields);
        assert_eq!(allocation_counter::measure(|| (0..2).for_each(|_| draw(&file))).count_total, 0, "{fields:?}");
    }
    assert_eq!((table.stats().analyses, table.stats().stalls, cache.stats().compiles), (2, 2, 2));
}

#[test]
fn a_state_that_matters_gets_its_own_module_once() {
    let capture = capture("draw/lit-torus");
    let inputs = inputs(&capture);
    let (mut file, (cache, mut table)) = (file_for(&inputs), table_of(&inputs));
    let hashes = [0, 1, 0, 1].map(|flat| {
        change(&mut file, &[("SPI_PS_INPUT_CNTL_0.FLAT_SHADE", flat)]);
        prepare(&mut table, Stage::Ps, &file, &capture).compiled.modules[0].hash
    });
    assert!(hashes[0] != hashes[1] && hashes[..2] == hashes[2..]);
    assert_eq!(cache.stats().compiles, 2);
}

#[test]
fn rewritten_code_is_not_served() {
    let (old, new) = (capture("compute/saxpy"), capture("compute/collatz"));
    let (old_inputs, new_inputs) = (inputs(&old), inputs(&new));
    let address = old_inputs[0].code_address;
    assert_eq!(address, new_inputs[0].code_address);
    let (file, (cache, mut table)) = (file_for(&new_inputs), table_of(&old_inputs));
    let stale = prepare(&mut table, Stage::Cs, &file, &new);
    table.insert(new_inputs[0].clone());
    let fresh = prepare(&mut table, Stage::Cs, &file, &new);
    assert!(fresh.compiled != stale.compiled && *fresh.compiled == translate(&new_inputs[0], &new).unwrap().1);

    table.remove(address - 4, 4);
    prepare(&mut table, Stage::Cs, &file, &new);
    table.remove(address + 8, 4);
    let error = table.prepare(Stage::Cs, &file, &NoMemory, &mut Resolved::default()).unwrap_err();
    assert!(error.message().contains(&format!("{address:#x}, where no shader was inserted")), "{error}");
    assert_eq!(drain(&cache), 0, "the jobs of shaders that are gone are dropped");
}

#[test]
fn a_switch_on_a_constant_serves_later_draws() {
    let [first, second] = ["draw1", "draw2"].map(|draw| capture(&format!("jumps/jump-baked-draws/{draw}")));
    let (mut compiler, mut resolved) = (Compiler::default(), Resolved::default());
    let shader = compiler.analyse(&inputs(&first)[0], &first).unwrap();
    let input = &inputs(&second)[0];
    shader.resolve(&input.stage_data(), &second, &mut resolved);
    assert_eq!(resolved.changed_callee(), None);
    // The suite runs the second draw's own module.
    assert_eq!(words(&compiler.compile(&shader, &resolved.key).unwrap()), words(&translate(input, &second).unwrap().1));
}

/// Routines at multiples of 0x1000, and a shader that calls the one in s[4:5] and stores v1.
struct Routines(Vec<u8>);

impl Routines {
    const CALL: u32 = 4;

    fn new(results: &[u32]) -> Self {
        let mut bytes = vec![0; 0x1000];
        for result in results {
            bytes.extend(Self::assemble(&format!("v_mov_b32 v1, {result}\ns_setpc_b64 s[30:31]")));
            bytes.resize(bytes.len().next_multiple_of(0x1000), 0);
        }
        Self(bytes)
    }

    fn assemble(text: &str) -> Vec<u8> {
        rdna_recomp_decoder::assemble(text, rdna_recomp::Target::Gfx1030, rdna_recomp_decoder::WaveSize::Wave64)
            .unwrap()
    }

    fn caller(routine: u32) -> Input {
        let text = "s_nop 0\ns_swappc_b64 s[30:31], s[4:5]\nbuffer_store_dword v1, off, s[0:3], 0\ns_endpgm";
        let mut input = Input::new(&Self::assemble(text));
        (input.stage, input.code_address) = (Some(Stage::Cs), 0x10_0000);
        input.registers.set_named("COMPUTE_PGM_RSRC2", 6 << 1).unwrap();
        input.user_data = vec![0x20_0000, 0, 4, 0x3101_4fac, routine, 0];
        input
    }
}

impl rdna_recomp::GuestMemory for Routines {
    fn read(&self, address: u64, bytes: &mut [u8]) -> bool {
        self.0.get(address as usize..address as usize + bytes.len()).map(|found| bytes.copy_from_slice(found)).is_some()
    }
}

#[test]
fn resolve_checks_that_a_callee_is_the_same_code() {
    let memory = Routines::new(&[7, 7, 9]);
    let (mut compiler, mut resolved) = (Compiler::default(), Resolved::default());
    let shader = compiler.analyse(&Routines::caller(0x1000), &memory).unwrap();

    let moved = Routines::caller(0x2000);
    shader.resolve(&moved.stage_data(), &memory, &mut resolved);
    assert_eq!(resolved.changed_callee(), None);
    assert_eq!(compiler.analyse(&moved, &memory).unwrap().content_hash(), shader.content_hash());

    let rewritten = Routines::new(&[8]);
    for (address, memory) in [(0x3000, &memory), (0, &memory), (0x9000, &memory), (0x1000, &rewritten)] {
        shader.resolve(&Routines::caller(address).stage_data(), memory, &mut resolved);
        assert_eq!(resolved.changed_callee(), Some(Routines::CALL), "{address:#x}");
        for key in [resolved.key.clone(), resolved.key.to_generic()] {
            assert_eq!(compiler.compile(&shader, &key).unwrap_err().offset(), Some(Routines::CALL));
        }
    }
    assert_ne!(compiler.analyse(&Routines::caller(0x3000), &memory).unwrap().content_hash(), shader.content_hash());
}

#[test]
fn the_table_keeps_a_variant_for_each_callee() {
    let memory = Routines::new(&[7, 7, 9]);
    let (_cache, mut table) = table_of(&[Routines::caller(0)]);
    let hashes = [0x1000, 0x3000, 0x2000, 0x3000].map(|address| {
        let file = file_for(&[Routines::caller(address)]);
        table.prepare(Stage::Cs, &file, &memory, &mut Resolved::default()).unwrap().compiled.modules[0].hash
    });
    assert!(hashes[0] != hashes[1] && hashes[..2] == hashes[2..], "{hashes:x?}");
    assert_eq!(table.stats().analyses, 2);
}

/// The suite runs each capture's generic and universal modules, so those are right for its draw.
#[test]
fn every_first_draw_is_served_by_a_module_from_before_it() {
    let mut stalled = Vec::new();
    for folder in capture_folders() {
        let capture = Capture::load(&folder).unwrap();
        let inputs = inputs(&capture);
        let (file, (cache, mut table)) = (file_for(&inputs), table_of(&inputs));
        // A background thread cannot read the routines that these call.
        for input in inputs.iter().filter(|input| Compiler::default().analyse(input, &NoMemory).is_err()) {
            table.insert_analysed(Compiler::default().analyse(input, &capture).unwrap());
        }
        drain(&cache);
        for stage in [Stage::Ps, Stage::Cs, Stage::Hs, Stage::Vs, Stage::Gs] {
            capture.shader(stage).map(|_| prepare(&mut table, stage, &file, &capture));
        }
        stalled.extend((table.stats().stalls != 0).then(|| folder.file_name().unwrap().to_owned()));
    }
    assert_eq!(stalled, [""; 0]);
}

#[test]
fn the_table_gives_a_pixel_shader_the_vertex_stage_that_it_needs() {
    let capture = capture("draw/interpolate-at");
    let (inputs, cache) = (inputs(&capture), Arc::new(Cache::in_memory(64 << 20)));
    let apple = Compiler::new(rdna_recomp::Host::preset("apple").unwrap(), Default::default());
    let (file, mut table) = (file_for(&inputs), ShaderTable::new(cache, apple));
    inputs.iter().for_each(|input| table.insert(input.clone()));
    let alone = prepare(&mut table, Stage::Gs, &file, &capture).compiled;
    let [pixel, front] = [Stage::Ps, Stage::Gs].map(|stage| prepare(&mut table, stage, &file, &capture).compiled);
    assert!(alone.recipe.is_plain() && !alone.recipe.can_precede(&pixel.recipe));
    assert!(front.recipe.can_precede(&pixel.recipe));
}

#[test]
fn the_parameter_layout_names_what_resolve_writes() {
    let capture = capture("compute/saxpy");
    let (input, mut resolved) = (&inputs(&capture)[0], Resolved::default());
    let shader = Compiler::default().analyse(input, &capture).unwrap();
    shader.resolve(&input.stage_data(), &capture, &mut resolved);
    let layout = shader.parameter_layout();
    let user_data: Vec<_> =
        layout.iter().zip(&resolved.parameters).filter(|(it, _)| it.source == "user_data").collect();
    assert!(user_data.len() == 2 && user_data.iter().all(|(it, word)| input.user_data[it.index as usize] == **word));
    assert_eq!(layout.iter().filter(|it| it.source == "stride").count(), resolved.buffers.len());
}
