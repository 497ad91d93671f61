//! The library from a caller's side. What needs captures or Vulkan is in the workspace's `tests/embedding.rs`.

mod cache;
mod containers;
mod settings;
mod stored;

use rdna_recomp::{Compiled, Compiler, Input, Key, NoMemory, Stage, Target};
use rdna_recomp_decoder::{WaveSize, assemble};

fn code(text: &str) -> Vec<u8> {
    assemble(text, Target::Gfx1013, WaveSize::Wave64).unwrap()
}

/// A compute shader of 64 threads with four user SGPRs.
fn compute(text: &str) -> Input {
    let mut input = Input::new(&code(text));
    (input.stage, input.target) = (Some(Stage::Cs), Some(Target::Gfx1013));
    for (name, value) in [
        ("COMPUTE_DISPATCH_INITIATOR", 1),
        ("COMPUTE_NUM_THREAD_X", 64),
        ("COMPUTE_NUM_THREAD_Y", 1),
        ("COMPUTE_NUM_THREAD_Z", 1),
        ("COMPUTE_PGM_RSRC1", 0x2c_0000),
        ("COMPUTE_PGM_RSRC2", 4 << 1),
    ] {
        input.registers.set_named(name, value).unwrap();
    }
    input
}

/// A shader that stores `value` through the V# in its user data.
fn storing(value: u32) -> Input {
    compute(&format!(
        "v_mov_b32 v1, {value}\n v_lshlrev_b32 v0, 2, v0\n buffer_store_dword v1, v0, s[0:3], 0 offen\n s_endpgm"
    ))
}

fn compile(input: &Input, key: &Key) -> rdna_recomp::Result<Compiled> {
    let mut compiler = Compiler::default();
    let shader = compiler.analyse(input, &NoMemory)?;
    compiler.compile(&shader, key)
}
