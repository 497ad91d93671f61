//! Runs one guest dispatch on Vulkan, from the raw register writes of a command buffer, and checks the result.

mod gpu;

use std::error::Error;

use rdna_recomp::{Compiler, Input, Options, Resolved, Space, Stage, StageData};

use crate::gpu::Gpu;

/// `data[i] = data[i] * factor + i`. s[0:1] points at the V# of `data`, and s2 is the factor.
#[rustfmt::skip]
const CODE: &[u32] = &[
    0xf4080100, 0xfa000000, // s_load_dwordx4 s[4:7], s[0:1], 0x0
    0xd7460000, 0x04010c03, // v_lshl_add_u32 v0, s3, 6, v0
    0x34020082,             // v_lshlrev_b32_e32 v1, 2, v0
    0xbf8cc07f,             // s_waitcnt lgkmcnt(0)
    0xe0301000, 0x80010201, // buffer_load_dword v2, v1, s[4:7], 0 offen
    0xbf8c3f70,             // s_waitcnt vmcnt(0)
    0xd5430002, 0x04000502, // v_mad_u32_u24 v2, v2, s2, v0
    0xe0701000, 0x80010201, // buffer_store_dword v2, v1, s[4:7], 0 offen
    0xbf810000,             // s_endpgm
];

/// What the game wrote to SH registers, by dword offset.
const REGISTER_WRITES: [(u32, u32); 6] = [
    (0x200, 1),               // COMPUTE_DISPATCH_INITIATOR: wave64
    (0x207, 64),              // COMPUTE_NUM_THREAD_X
    (0x208, 1),               // COMPUTE_NUM_THREAD_Y
    (0x209, 1),               // COMPUTE_NUM_THREAD_Z
    (0x212, 0x2c_0000),       // COMPUTE_PGM_RSRC1: the usual float mode
    (0x213, 3 << 1 | 1 << 7), // COMPUTE_PGM_RSRC2: three user SGPRs, then the group's number
];

/// Guest memory is one Vulkan buffer: the V#, and 256 bytes further on the data.
const BASE: u64 = 0x2_0000_0000;
const DATA_WORD: usize = 64;
const COUNT: u32 = 256;
const FACTOR: u32 = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let mut words = vec![BASE as u32 + 4 * DATA_WORD as u32, (BASE >> 32) as u32, 4 * COUNT, 0x3101_6fac];
    words.resize(DATA_WORD, 0);
    words.extend((0..COUNT).map(|i| i * i));
    let guest = to_bytes(&words);
    let memory = |address: u64, bytes: &mut [u8]| {
        let range = usize::try_from(address.wrapping_sub(BASE)).ok().and_then(|at| guest.get(at..)?.get(..bytes.len()));
        range.map(|range| bytes.copy_from_slice(range)).is_some()
    };

    // At start-up.
    let gpu = Gpu::open()?;
    let mut compiler = Compiler::new(gpu.host.clone(), Options::default());

    // When the game creates the shader.
    let mut input = Input::new(&to_bytes(CODE));
    input.stage = Some(Stage::Cs);
    for (offset, value) in REGISTER_WRITES {
        input.registers.set_offset(Space::Sh, offset, value);
    }
    let shader = compiler.analyse(&input, &memory)?;

    // At each dispatch. An emulator keeps `resolved`, and a pipeline for each key.
    let mut resolved = Resolved::default();
    shader.resolve(&StageData::new(&[BASE as u32, (BASE >> 32) as u32, FACTOR], 0), &memory, &mut resolved);
    let compiled = compiler.compile(&shader, &resolved.key)?;
    let after = gpu.dispatch(&compiled.modules[0], &resolved, (BASE, &guest), COUNT / 64)?;

    let expected: Vec<u32> = (0..COUNT).map(|i| i * i * FACTOR + i).collect();
    if after[4 * DATA_WORD..] != to_bytes(&expected) {
        return Err("the result is wrong".into());
    }
    println!("{COUNT} right results from {} words of SPIR-V", compiled.modules[0].words.len());
    Ok(())
}

fn to_bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}
