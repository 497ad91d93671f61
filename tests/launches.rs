//! Work that the GPU drives: indirect draws, tables that a dispatch wrote, write extents, and scaled targets.

use rdna_recomp::resources::{Scale, ShaderFaultKind};
use rdna_recomp::{BindingKind, Compiler, Feature, Features, GuestMemory, Resolved, Stage};
use rdna_recomp_replay::capture::{Number, Work};
use rdna_recomp_replay::{Capture, RunOptions, reference};
use rdna_recomp_tests::expect::Expected;
use rdna_recomp_tests::program::Program;
use rdna_recomp_tests::random::draws;
use rdna_recomp_tests::{assemble, capture_folders, open_runner, root};

fn load(name: &str) -> Capture {
    Capture::load(&root().join("captures").join(name)).unwrap()
}

fn program(text: &str) -> Capture {
    Program::parse_file(text).unwrap()[0].capture().unwrap()
}

fn indirect(without: &[Feature]) -> RunOptions {
    RunOptions { indirect: true, without: Features::of(without), ..RunOptions::default() }
}

fn set_words(bytes: &mut [u8], first: usize, words: &[u32]) {
    words.iter().zip(&mut bytes.as_chunks_mut().0[first..]).for_each(|(word, place)| *place = word.to_le_bytes());
}

#[test]
fn two_indirect_draws_of_half_the_indices_make_the_whole_picture() {
    let runner = open_runner().unwrap();
    for (name, without) in [("ngg-culling", &[][..]), ("ngg-culling", &[Feature::MeshShader]), ("lit-torus", &[])] {
        let capture = load(&format!("draw/{name}"));
        let whole = runner.run(&capture, &RunOptions::default()).unwrap().outputs;
        let mut program = runner.compile(&capture, &indirect(without)).unwrap();
        let count = capture.draw().unwrap().vertex_count;
        let half = count / 6 * 3;
        for (draws, is_whole) in [(2, true), (1, false)] {
            let words = [draws, half, 1, 0, 0, 0, count - half, 1, half, 0, 0];
            set_words(&mut program.arguments.as_mut().unwrap().bytes, 0, &words);
            let run = runner.execute(&capture, &program).unwrap();
            assert_eq!(
                (run.outputs.get("color0") == whole.get("color0"), run.shader_faults.len()),
                (is_whole, 0),
                "{name}"
            );
        }
    }
}

#[test]
fn an_indirect_draw_past_its_bound_is_reported() {
    let (runner, capture) = (open_runner().unwrap(), load("draw/ngg-culling"));
    let mut program = runner.compile(&capture, &indirect(&[])).unwrap();
    set_words(&mut program.arguments.as_mut().unwrap().bytes, 2, &[1000]);
    assert_eq!(runner.execute(&capture, &program).unwrap().shader_faults[0].kind, ShaderFaultKind::Bound);
}

#[test]
fn the_draw_fills_user_data_with_its_bases_and_its_number() {
    // Each vertex stores its number and instance as VGPRs have them, and the three SGPRs.
    let text = "v_mul_u32_u24 v1, 32, v0\nv_mov_b32 v4, v0\nv_mov_b32 v5, v3\nv_mov_b32 v6, s4\nv_mov_b32 v7, s5
        v_mov_b32 v8, s6\nbuffer_store_dwordx4 v[4:7], v1, s[0:3], 0 offen
        buffer_store_dword v8, v1, s[0:3], 0 offen offset:16\nv_mov_b32 v9, 2.0\nexp pos0 v9, v9, v9, v9 done\ns_endpgm";
    let mut capture =
        (0..).map(|seed| draws::capture(seed).unwrap()).find(|it| it.shader(Stage::Vs).is_some()).unwrap();
    capture.shaders[0].code = assemble(text, capture.target, capture.registers.wave_size(Stage::Vs)).unwrap();
    capture.shaders[0].user_data.splice(4.., [99; 3]);
    capture.memory[0].bytes.fill(0xff);
    let registers = [
        ("SPI_SHADER_PGM_RSRC2_VS.USER_SGPR", 7),
        ("DRAW_BASE_VTX_LOC", 0x50),
        ("DRAW_START_INST_LOC", 0x51),
        ("DRAW_INDEX_LOC", 0x52),
    ];
    registers.into_iter().for_each(|(name, value)| capture.registers.set_named(name, value).unwrap());
    let Work::Draw(draw) = &mut capture.work else { panic!() };
    (draw.vertex_count, draw.first_vertex, draw.first_instance) = (3, 40, 7);

    let runner = open_runner().unwrap();
    let record = |outputs: &rdna_recomp_replay::Outputs| {
        outputs.get("vertices").unwrap().as_chunks().0[16..21]
            .iter()
            .copied()
            .map(u32::from_le_bytes)
            .collect::<Vec<_>>()
    };
    assert_eq!(record(&reference::run(&capture).unwrap()), [2, 0, 40, 7, 0]);
    for in_memory in [false, true] {
        let mut options = indirect(&[]);
        options.compiler.vertices_in_memory = in_memory;
        let mut program = runner.compile(&capture, &options).unwrap();
        set_words(&mut program.arguments.as_mut().unwrap().bytes, 0, &[2, 0, 0, 0, 0]);
        assert_eq!(record(&runner.execute(&capture, &program).unwrap().outputs), [2, 0, 40, 7, 1]);
    }
}

/// A capture of which the GPU owns the region `written`.
struct Owned<'a>(&'a Capture);

impl GuestMemory for Owned<'_> {
    fn read(&self, address: u64, bytes: &mut [u8]) -> bool {
        !self.is_on_gpu(address, 0) && self.0.read(address, bytes)
    }

    fn is_on_gpu(&self, address: u64, _: u64) -> bool {
        let region = self.0.region("written").unwrap();
        (region.address..region.end()).contains(&address)
    }
}

#[test]
fn a_table_that_an_earlier_dispatch_wrote_is_read_on_the_gpu() {
    let regions = ";! threads 4\n;! memory source = 5 6 7 8\n;! memory written = 0*4\n;! memory fixed = 0*4\n;! memory out = 0*4\n";
    let runner = open_runner().unwrap();
    let writer = program(&format!(
        "{regions};! buffer s[0:3] = source\n;! buffer s[4:7] = written\nv_mov_b32 v0, s0\nv_mov_b32 v1, s1\nv_mov_b32 v2, s2
        v_mov_b32 v3, s3\nbuffer_store_dwordx4 v[0:3], off, s[4:7], 0\n;! expect out = 0*4"
    ));
    let table = runner.run(&writer, &RunOptions::default()).unwrap().outputs.get("written").unwrap().to_vec();

    let mut reader = program(&format!(
        "{regions};! pointer s[0:1] = written\n;! pointer s[2:3] = fixed\ns_load_dwordx4 s[8:11], s[0:1], 0
        s_load_dwordx4 s[12:15], s[2:3], 0\ns_waitcnt lgkmcnt(0)\nv_lshlrev_b32 v1, 2, v0
        buffer_load_dword v2, v1, s[8:11], 0 offen\ns_waitcnt vmcnt(0)\nbuffer_store_dword v2, v1, s[12:15], 0 offen
        ;! expect out = 5 6 7 8"
    ));
    let out = reader.region("out").unwrap().address;
    for region in &mut reader.memory {
        match &*region.name {
            "written" => region.bytes.clone_from(&table),
            "fixed" => set_words(&mut region.bytes, 0, &[out as u32, (out >> 32) as u32, 16, 0x3101_6fac]),
            _ => {}
        }
    }
    let (input, memory) = (reader.input(&reader.shaders[0]).unwrap(), Owned(&reader));
    let (mut compiler, mut resolved) =
        (Compiler::new(runner.gpu().host.clone(), Default::default()), Resolved::default());
    compiler.options_mut().layout.table_set = 1;
    let shader = compiler.analyse(&input, &memory).unwrap();
    shader.resolve(&input.stage_data(), &memory, &mut resolved);
    assert_eq!(resolved.gpu_loads().len(), 1);
    assert!(compiler.compile(&shader, &resolved.key).unwrap_err().message().contains("what the GPU owns"));

    let shader = compiler.reanalyse(&shader, &resolved, &memory).unwrap();
    shader.resolve(&input.stage_data(), &memory, &mut resolved);
    assert!(resolved.buffers.iter().any(|range| range.address == out), "the other table is still read on the CPU");
    let compiled = compiler.compile(&shader, &resolved.key).unwrap();
    assert!(compiled.modules[0].reflection.bindings.iter().any(|binding| binding.kind == BindingKind::PageTable));
    let mut program = runner.compile(&reader, &RunOptions::default()).unwrap();
    (program.shaders[0].compiled, program.shaders[0].resolved) = (compiled, resolved);
    let outputs = runner.execute(&reader, &program).unwrap().outputs;
    assert_eq!(outputs.get("out"), outputs.get("source"));
}

fn written(capture: &Capture) -> Vec<(rdna_recomp::resources::GuestRange, u64)> {
    let Work::Dispatch(groups) = capture.work else { return Vec::new() };
    let (input, mut resolved) = (capture.input(&capture.shaders[0]).unwrap(), Resolved::default());
    let shader = Compiler::default().analyse(&input, capture).unwrap();
    shader.resolve(&input.stage_data(), capture, &mut resolved);
    let ranges = resolved.buffers.iter().enumerate().filter(|(_, range)| range.usage.write);
    ranges.map(|(index, range)| (shader.written(&resolved, index, groups), range.bytes)).collect()
}

#[test]
fn a_buffer_with_no_end_has_a_bounded_write_extent() {
    let mut capture = load("compute/saxpy");
    let table = capture.memory.iter_mut().find(|region| region.name == "set0").unwrap();
    set_words(&mut table.bytes, 6, &[u32::MAX]);
    let (Work::Dispatch([groups, ..]), [(range, bound)]) = (&capture.work, &written(&capture)[..]) else { panic!() };
    assert!(*bound > 1 << 31);
    assert_eq!(range.bytes, u64::from(4 * 64 * groups));
}

#[test]
fn a_write_extent_holds_every_byte_that_changes() {
    let mut narrowed = 0;
    for folder in capture_folders()
        .into_iter()
        .filter(|it| ["console", "order"].iter().any(|kind| it.parent().unwrap().ends_with(kind)))
    {
        let capture = Capture::load(&folder).unwrap();
        let ranges = written(&capture);
        let modules =
            rdna_recomp_replay::Program::compile(&capture, &Default::default(), &RunOptions::default()).unwrap();
        let writes_elsewhere = |kind| matches!(kind, BindingKind::PageTable | BindingKind::Image { .. });
        if ranges.is_empty()
            || modules.modules().flat_map(|it| &it.reflection.bindings).any(|it| writes_elsewhere(it.kind))
        {
            continue;
        }
        let after = reference::run(&capture).unwrap();
        for region in &capture.memory {
            let bytes = (region.address..).zip(region.bytes.iter().zip(after.get(&region.name).unwrap()));
            for (address, _) in bytes.filter(|(_, (old, new))| old != new) {
                assert!(
                    ranges.iter().any(|(it, _)| (it.address..it.address + it.bytes).contains(&address)),
                    "{folder:?} {address:#x}"
                );
            }
        }
        narrowed += ranges.iter().filter(|(range, bound)| range.bytes < *bound).count();
    }
    assert!(narrowed > 0);
}

#[test]
fn scaled_draws_average_down_to_their_pictures() {
    /// These are all detail: a pattern of single pixels, a mip level as a colour, or triangles of a few pixels.
    const SHOW_THE_SCALE: [&str; 3] = ["demote-then-sample", "mip-floor", "legacy-primitive-ids"];
    let (runner, mut far) = (open_runner().unwrap(), Vec::new());
    for folder in capture_folders().into_iter().filter(|folder| folder.parent().unwrap().ends_with("draw")) {
        let capture = Capture::load(&folder).unwrap();
        let draw = capture.draw().unwrap();
        let (name, format) = draw.outputs().unwrap()[0];
        let [plain, scaled] = [None, Scale::new(2)]
            .map(|scale| runner.run(&capture, &RunOptions { scale, ..RunOptions::default() }).unwrap().outputs);
        let (size, width) = (format.bytes() as usize, draw.width as usize);
        let (plain, scaled) = (plain.get(name).unwrap(), scaled.get(name).unwrap());
        assert_eq!(scaled.len(), 4 * plain.len());
        let is_near = |&(at, texel): &(usize, &[u8])| {
            let quad = [0, 1, 2 * width, 2 * width + 1]
                .map(|step| &scaled[(at / width * 4 * width + at % width * 2 + step) * size..][..size]);
            format.channels.iter().all(|channel| {
                let (want, got) = (format.value(texel, channel), quad.map(|texel| format.value(texel, channel)));
                let mean = got.iter().sum::<f64>() / 4.0;
                (format.number == Number::Uint && got.contains(&want))
                    || (mean - want).abs() <= 0.1 * want.abs().max(1.0)
            })
        };
        let share = plain.chunks(size).enumerate().filter(is_near).count() as f64 / (plain.len() / size) as f64;
        let name = folder.file_name().unwrap().to_str().unwrap().to_owned();
        far.extend((share < 0.8 && !SHOW_THE_SCALE.contains(&&*name)).then_some((name, share)));
    }
    assert_eq!(far, []);
}

#[test]
fn a_window_serves_pointers_and_reports_what_lies_outside() {
    let (runner, mut options, mut capture) = (open_runner().unwrap(), RunOptions::default(), load("compute/cl-pixels"));
    options.compiler.pointer_window = true;
    // The code and the kernel's arguments move next to the buffers.
    let shader = &mut capture.shaders[0];
    let high = shader.user_data.iter().position(|&word| word == 3).unwrap();
    shader.user_data[high - 1..=high].copy_from_slice(&[0x1_0000, 2]);
    (shader.address, capture.memory[0].address) = (0x2_0000_0000, 0x2_0001_0000);

    let program = runner.compile(&capture, &options).unwrap();
    let kinds: Vec<_> = program.modules().flat_map(|module| &module.reflection.bindings).map(|it| it.kind).collect();
    assert!(kinds.contains(&BindingKind::Window) && !kinds.contains(&BindingKind::PageTable));
    let run = runner.execute(&capture, &program).unwrap();
    Expected::load(&root().join("captures/compute/cl-pixels/expect.json")).unwrap().check(&run.outputs).unwrap();
    assert_eq!(run.faults, []);

    let last = capture.memory.pop().unwrap().address;
    assert_eq!(runner.run(&capture, &options).unwrap().faults.iter().map(|it| it.page_address).min(), Some(last));
}

#[test]
fn constants_are_a_uniform_buffer_unless_its_end_could_be_missed() {
    let text = "s_buffer_load_dwordx4 s[8:11], s[0:3], 0x20\nv_mov_b32 v1, s11\nbuffer_store_dword v1, off, s[4:7], 0\ns_endpgm";
    let mut input = rdna_recomp::Input::new(&assemble(text, rdna_recomp::Target::Gfx1030, 64).unwrap());
    input.stage = Some(Stage::Cs);
    let (mut compiler, mut resolved) = (Compiler::default(), Resolved::default());
    compiler.options_mut().uniform_constants = true;
    let shader = compiler.analyse(&input, &rdna_recomp::NoMemory).unwrap();
    // The bytes of the constants, and where the shader writes.
    for (bytes, target, is_uniform) in
        [(48, 0x9000, true), (4096, 0x9000, true), (44, 0x9000, false), (48, 0x1020, false)]
    {
        input.user_data = vec![0x1000, 0, bytes, 0x3101_6fac, target, 0, 4, 0x3101_6fac];
        shader.resolve(&input.stage_data(), &rdna_recomp::NoMemory, &mut resolved);
        let bindings = compiler.compile(&shader, &resolved.key).unwrap().modules.remove(0).reflection.bindings;
        assert_eq!(
            bindings.iter().any(|it| matches!(it.kind, BindingKind::Constants { .. })),
            is_uniform,
            "{bytes} {target:#x}"
        );
    }
}
