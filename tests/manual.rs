//! The Rust samples of the README and `docs`. `tools/test-docs` checks that each stands here word for word.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use rdna_recomp::launch::{Call, DrawCall, Launch, StepKind, Topology};
use rdna_recomp::resources::PageTable;
use rdna_recomp::{Cache, Compiled, Compiler, Host, Options, RegisterFile, Resolved, ShaderTable, Space, Stage};
use rdna_recomp_replay::{Capture, Program, RunOptions};
use rdna_recomp_tests::root;

fn load(name: &str) -> Result<Capture> {
    Ok(Capture::load(&root().join("captures").join(name))?)
}

#[test]
fn the_frame_loop_serves_a_first_dispatch_without_waiting() -> Result<()> {
    let (capture, temporary) = (load("compute/saxpy")?, tempfile::tempdir()?);
    let (host, folder, input) = (Host::default(), temporary.path(), capture.input(&capture.shaders[0])?);
    let memory = |address: u64, bytes: &mut [u8]| rdna_recomp::GuestMemory::read(&capture, address, bytes);

    let mut options = Options::default();
    options.uniform_constants = true;
    let compiler = Compiler::new(host, options);
    let cache = Arc::new(Cache::open(folder, 64 << 20, 1 << 30)?); // bytes in memory, and on disk
    let mut table = ShaderTable::new(cache.clone(), compiler.clone());
    let (mut file, mut resolved) = (RegisterFile::new(), Resolved::default());

    // `COMPUTE_PGM_LO`, and `COMPUTE_USER_DATA_0`.
    let packets = [(0x20c, vec![(input.code_address >> 8) as u32]), (0x240, input.user_data.clone())];
    table.insert(input);

    let (mut worker, wait, mut pipelines) = (compiler.clone(), Duration::ZERO, Vec::new());
    let mut build_pipeline = |compiled: Arc<Compiled>| pipelines.push(compiled.modules[0].hash);
    while let Some(compiled) = cache.work(&mut worker, wait) {
        build_pipeline(compiled?);
    }

    let (space, stage) = (Space::Sh, Stage::Cs);
    for (offset, values) in packets {
        file.write(space, offset, &values);
    }
    let prepared = table.prepare(stage, &file, &memory, &mut resolved)?;
    let module = &prepared.compiled.modules[0];

    assert!(pipelines.contains(&module.hash) && table.stats().stalls == 0);
    let is_region = |address| capture.memory.iter().any(|region| region.address == address);
    assert!(!resolved.buffers.is_empty() && resolved.buffers.iter().all(|buffer| is_region(buffer.address)));
    Ok(())
}

#[test]
fn a_plain_draw_is_one_step() -> Result<()> {
    let program = Program::compile(&load("draw/lit-torus")?, &Host::default(), &RunOptions::default())?;
    let recipes: Vec<_> = program.shaders.iter().map(|shader| &shader.compiled.recipe).collect();
    let (mut launch, draw, mut kinds) = (Launch::default(), DrawCall::new(Topology::TriangleList, 3), Vec::new());
    let mut record = |_: bool, _: u32, _: u32, kind: StepKind, _: [u32; 3]| kinds.push(kind);

    launch.plan(&recipes, &Call::Draw(draw))?;
    for step in launch.steps() {
        record(step.barrier, step.shader, step.pass, step.kind, step.counts);
    }
    assert_eq!(kinds, [StepKind::GuestDraw]);
    Ok(())
}

#[test]
fn a_mapped_page_is_uploaded() -> Result<()> {
    let (guest_address, bytes, device_address, writable) = (0x2_0000_0000, 16 << 10, 0x1234_0000, true);
    let mut uploaded = Vec::new();
    let mut upload = |words: &[u32]| uploaded.extend_from_slice(words);

    let mut table = PageTable::new();
    table.map(guest_address, bytes, device_address, writable)?; // whole pages of 16 KiB
    if let Some(changed) = table.take_changes() {
        upload(&table.words()[changed]);
    }
    assert!(uploaded.windows(4).any(|entry| entry == [0x1234_0000, 0, 16 << 10, 16 << 10]));
    Ok(())
}
