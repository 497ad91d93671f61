//! One C file, compiled by clang for this machine and for the GPU, must give the same words.

mod common;

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use object::{Object, ObjectSection};
use rdna_recomp_decoder::Target;
use rdna_recomp_interpreter::{Dispatch, Memory};
use rdna_recomp_state::registers::{Registers, reg};

const INPUTS: usize = 6;
const OUTPUTS: usize = 192;
const THREADS: usize = 4096;
const CODE: u64 = 0x1_0000;
const ARGUMENTS: u64 = 0x10_0000;
const INPUT: u64 = 0x20_0000;
const OUTPUT: u64 = 0x100_0000;

fn run(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn compile(flags: &[&str], to: &Path) {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/c/arithmetic.c");
    let sizes = [format!("-DINPUTS={INPUTS}"), format!("-DOUTPUTS={OUTPUTS}")];
    run(Command::new("clang-22").args(["-O2", "-ffp-contract=off", source, "-o"]).arg(to).args(sizes).args(flags));
}

/// Sets a dispatch up from the kernel descriptor, as the HSA runtime would.
fn interpret(elf: &[u8], target: Target, threads_per_group: u32, input: &[u32]) -> Vec<u32> {
    let elf = object::File::parse(elf).unwrap();
    let section = |name| elf.section_by_name(name).unwrap().data().unwrap();
    let descriptor = common::words(section(".rodata"));
    let (rsrc1, rsrc2, properties) = (descriptor[12], descriptor[13], descriptor[14]);
    let mut registers = Registers::new();
    registers.set(reg::COMPUTE_PGM_RSRC1, rsrc1);
    registers.set(reg::COMPUTE_PGM_RSRC2, rsrc2);
    registers.set(reg::COMPUTE_DISPATCH_INITIATOR, (properties >> 10 & 1) << 15);
    registers.set(reg::COMPUTE_NUM_THREAD_X, threads_per_group);
    registers.set(reg::COMPUTE_NUM_THREAD_Y, 1);
    registers.set(reg::COMPUTE_NUM_THREAD_Z, 1);
    assert_eq!(properties & 0x7f, 0b1001, "the user SGPRs should be a scratch descriptor and the argument pointer");
    let user_data = [0, 0, 0, 0, ARGUMENTS as u32, 0];

    let mut memory = Memory::new();
    memory.map(CODE, section(".text").to_vec());
    memory.map(ARGUMENTS, [INPUT, OUTPUT].map(u64::to_le_bytes).concat());
    memory.map(INPUT, common::bytes(input));
    memory.map(OUTPUT, vec![0; 4 * OUTPUTS * THREADS]);
    let groups = [THREADS as u32 / threads_per_group, 1, 1];
    Dispatch::new(target, CODE, &registers, &user_data, groups).run(&mut memory).unwrap();
    common::words(memory.bytes(OUTPUT))
}

#[test]
fn the_gpu_build_gives_what_the_native_build_gives() {
    let folder = tempfile::tempdir().unwrap();
    let [native, kernel, input_file] = ["native", "kernel.o", "input"].map(|name| folder.path().join(name));
    let mut random = fastrand::Rng::with_seed(1);
    let input: Vec<_> = (0..INPUTS * THREADS).map(|_| common::awkward_word(&mut random)).collect();
    fs::write(&input_file, common::bytes(&input)).unwrap();
    compile(&["-lm"], &native);
    let expected = common::words(&run(Command::new(&native).stdin(File::open(&input_file).unwrap())));
    assert_eq!(expected.len(), OUTPUTS * THREADS);

    for (target, wave, uniform) in [
        (Target::Gfx1030, "-mno-wavefrontsize64", false),
        (Target::Gfx1013, "-mwavefrontsize64", false),
        (Target::Gfx1030, "-mno-wavefrontsize64", true),
    ] {
        let (cpu, define) = (format!("-mcpu={}", target.name()), format!("-DUNIFORM={}", u8::from(uniform)));
        compile(&["-c", "--target=amdgcn-amd-amdhsa", "-nogpulib", &cpu, wave, &define], &kernel);
        let got = interpret(&fs::read(&kernel).unwrap(), target, if uniform { 1 } else { 64 }, &input);
        if let Some(at) = (0..got.len()).find(|&at| got[at] != expected[at]) {
            let inputs = &input[at / OUTPUTS * INPUTS..][..INPUTS];
            let (output, got, expected) = (at % OUTPUTS, got[at], expected[at]);
            panic!("{cpu} {define}: output {output} of {inputs:08x?} is {got:08x}, not {expected:08x}");
        }
    }
}
