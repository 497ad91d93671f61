//! Replays 10,000 draws over 50 shaders with changing state, as an emulator's frames would. Run it under callgrind to
//! count the instructions of `draw` in the last frame, in which every draw has been seen before.

use std::collections::HashSet;
use std::hint::black_box;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use rdna_recomp::{Cache, Compiler, GuestMemory, Input, RegisterFile, Resolved, ShaderTable, Space, Stage, Target};
use rdna_recomp_tests::assemble;

const PIPELINES: u32 = 25;
const FRAMES: u32 = 10;
const DRAWS_A_FRAME: u32 = 1000;
/// Each object has its own two tables, of 256 bytes each.
const OBJECTS: u32 = 200;
const TABLES: u32 = 0x10_0000;

struct Memory(Vec<u8>);

impl GuestMemory for Memory {
    fn read(&self, address: u64, bytes: &mut [u8]) -> bool {
        let found = self.0.get(address.wrapping_sub(TABLES.into()) as usize..).and_then(|rest| rest.get(..bytes.len()));
        found.map(|found| bytes.copy_from_slice(found)).is_some()
    }
}

/// Five V#s for the vertex stage; two V#s, two T#s and an S# for the pixel stage.
fn tables(object: u32) -> Vec<u8> {
    let buffer = |n: u32| [0x100_0000 + object * 0x1_0000 + n * 0x1000, 16 << 16, 64 + object, 0x1104_dfac];
    let image =
        |n: u32| [0x20_0000 + object * 0x100 + n * 0x10, 56 << 20 | 3 << 30, 3 | 7 << 14, 9 << 28 | 0xfac, 0, 0, 0, 0];
    let mut words: Vec<u32> = (0..5).flat_map(buffer).collect();
    words.resize(64, 0);
    words.extend((5..7).flat_map(buffer).chain((0..2).flat_map(image)).chain([0, 0xfff << 12, 1 << 20 | 1 << 22, 0]));
    words.resize(128, 0);
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

fn code_address(pipeline: u32, stage: Stage) -> u32 {
    0x1_0000 + pipeline * 0x2000 + u32::from(stage == Stage::Ps) * 0x1000
}

fn shader(pipeline: u32, stage: Stage) -> Result<Input> {
    let text = if stage == Stage::Vs {
        format!(
            "s_load_dwordx16 s[4:19], s[0:1], 0\ns_load_dwordx4 s[20:23], s[0:1], 0x40
            buffer_load_format_xyzw v[4:7], v0, s[4:7], 0 idxen\nbuffer_load_format_xy v[8:9], v0, s[8:11], 0 idxen
            buffer_load_format_xy v[10:11], v0, s[12:15], 0 idxen
            s_buffer_load_dword s2, s[16:19], 0\ns_buffer_load_dword s3, s[20:23], {}
            v_mul_f32 v4, s2, v4\nv_mul_f32 v5, s3, v5\nexp pos0 v4, v5, v6, v7 done\nexp param0 v8, v9, v10, v11\ns_endpgm",
            4 * pipeline
        )
    } else {
        format!(
            "s_mov_b32 m0, s2\ns_load_dwordx8 s[4:11], s[0:1], 0\ns_load_dwordx16 s[12:27], s[0:1], 0x20
            s_load_dwordx4 s[28:31], s[0:1], 0x60
            v_interp_p1_f32 v2, v0, attr0.x\nv_interp_p2_f32 v2, v1, attr0.x\nv_interp_p1_f32 v3, v0, attr0.y\nv_interp_p2_f32 v3, v1, attr0.y
            image_sample v[4:7], v[2:3], s[12:19], s[28:31] dmask:0xf dim:SQ_RSRC_IMG_2D
            image_sample v8, v[2:3], s[20:27], s[28:31] dmask:0x1 dim:SQ_RSRC_IMG_2D
            s_buffer_load_dword s2, s[4:7], 0\ns_buffer_load_dword s3, s[8:11], {}
            v_fma_f32 v4, v4, s2, v8\nv_mul_f32 v5, s3, v5\nexp mrt0 v4, v5, v6, v7 done vm\ns_endpgm",
            4 * pipeline
        )
    };
    let mut input = Input::new(&assemble(&text, Target::Gfx1030, 64)?);
    (input.stage, input.code_address) = (Some(stage), code_address(pipeline, stage).into());
    // As a header gives them.
    let mut file = RegisterFile::new();
    write_state(&mut file, &mut fastrand::Rng::with_seed(0));
    input.registers = file.registers().clone();
    Ok(input)
}

/// What the command buffer writes before a draw. Of the state, only flat shading changes a module.
fn write_state(file: &mut RegisterFile, rng: &mut fastrand::Rng) {
    let (pipeline, tables) = (rng.u32(0..PIPELINES), TABLES + 512 * rng.u32(0..OBJECTS));
    for (stage, first, table) in [(Stage::Vs, 0x048, tables), (Stage::Ps, 0x008, tables + 256)] {
        file.write(Space::Sh, first, &[code_address(pipeline, stage) >> 8, 0, 0x2c_0007, 2 << 1, table, 0]);
    }
    file.write(Space::Context, 0x1b3, &[2, 2]); // SPI_PS_INPUT_ENA and _ADDR
    file.write(Space::Context, 0x191, &[u32::from(rng.u8(0..8) == 0) << 10]); // SPI_PS_INPUT_CNTL_0
    file.write(Space::Context, 0x205, &[rng.u32(0..3) | (rng.u32(0..2) * 0x1800)]); // culling and polygon offset
    file.write(Space::Context, 0x1e0, &[rng.u32(0..2) * 0x4000_0504]); // blending
    file.write(Space::UserConfig, 0x242, &[4 + 2 * rng.u32(0..2)]); // a list or a strip
}

struct Renderer {
    table: ShaderTable,
    resolved: [Resolved; 2],
    memory: Memory,
}

impl Renderer {
    #[inline(never)]
    fn draw(&mut self, file: &RegisterFile) -> Result<[u128; 2]> {
        let mut hashes = [0; 2];
        for ((stage, resolved), hash) in [Stage::Ps, Stage::Vs].into_iter().zip(&mut self.resolved).zip(&mut hashes) {
            *hash = self.table.prepare(stage, file, &self.memory, resolved)?.compiled.modules[0].hash;
        }
        Ok(hashes)
    }
}

#[inline(never)]
fn begin_frame(frame: u32) -> fastrand::Rng {
    black_box(frame);
    fastrand::Rng::with_seed(1)
}

fn main() -> Result<()> {
    let cache = Arc::new(Cache::in_memory(64 << 20));
    let (table, memory) =
        (ShaderTable::new(cache.clone(), Compiler::default()), Memory((0..OBJECTS).flat_map(tables).collect()));
    let (mut renderer, mut file) = (Renderer { table, resolved: Default::default(), memory }, RegisterFile::new());
    for (pipeline, stage) in (0..PIPELINES).flat_map(|pipeline| [(pipeline, Stage::Vs), (pipeline, Stage::Ps)]) {
        renderer.table.insert(shader(pipeline, stage)?);
    }
    let (mut modules, mut compiled_in_background) = (HashSet::new(), Vec::new());
    for frame in 0..FRAMES {
        let mut rng = begin_frame(frame);
        for _ in 0..DRAWS_A_FRAME {
            write_state(&mut file, &mut rng);
            modules.extend(renderer.draw(&file)?);
        }
        while let Some(compiled) = cache.work(&mut Compiler::default(), Duration::ZERO) {
            compiled_in_background.push(compiled?.modules[0].hash);
        }
    }
    let descriptors = |it: &Resolved| it.buffers.len() + it.images.len() + it.samplers.len();
    ensure!(renderer.resolved.iter().all(|it| descriptors(it) == 5), "a stage has not five descriptors");
    let drawn = modules.len();
    modules.extend(compiled_in_background);
    let (compiles, distinct) = (cache.stats().compiles, modules.len());
    println!(
        "{} draws, {DRAWS_A_FRAME} a frame, used {drawn} modules; {compiles} compiles made {distinct}",
        FRAMES * DRAWS_A_FRAME
    );
    ensure!(compiles == distinct as u64, "a module was compiled twice");
    Ok(())
}
