//! Code objects that clang makes are run with nothing but the state that the file gives.

use std::process::Command;

use rdna_recomp::container::{self, Program};
use rdna_recomp::{Compiler, ErrorKind, Host, NoMemory, Options, Stage};
use rdna_recomp_replay::capture::{Region, ShaderCode, Work};
use rdna_recomp_replay::{Capture, RunOptions, Runner};
use rdna_recomp_tests::{open_runner, root, run_checked};

const CODE: u64 = 0x1_0000_0000;
const ARGUMENTS: u32 = 0x10_0000;
const DATA: u32 = 0x20_0000;
const THREADS: u32 = 128;

fn build(source: &str, flags: &str) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let mut command = Command::new("clang-22");
    command.arg(root().join("memory").join(source)).args(["-O2", "-nogpulib", "-o"]).arg(&file).args(flags.split(' '));
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    std::fs::read(file).unwrap()
}

fn kernels(flags: &str) -> Vec<u8> {
    build("kernels.cl", &format!("--target=amdgcn-amd-amdhsa -cl-no-stdinc {flags}"))
}

fn input(thread: u32) -> u32 {
    thread * 37 + 5
}

fn check(runner: &Runner, program: &Program, user_data: &[u32], answer: impl Fn(u32) -> u32) {
    let words = |word: &dyn Fn(u32) -> u32| (0..THREADS).flat_map(|at| word(at).to_le_bytes()).collect::<Vec<_>>();
    let mut capture = Capture::new(program.input.target.unwrap(), Work::Dispatch([THREADS / 64, 1, 1]));
    let mut shader = ShaderCode::new(Stage::Cs, CODE, program.input.code.to_vec());
    (shader.entry, shader.user_data) = (program.input.entry, user_data.into());
    capture.shaders.push(shader);
    capture.registers = program.input.registers.clone();
    capture.memory = vec![
        Region::new("arguments", ARGUMENTS.into(), u64::from(DATA).to_le_bytes().into()),
        Region::new("data", DATA.into(), words(&input)),
    ];
    let outputs = run_checked(runner, &capture, &RunOptions::default()).unwrap();
    assert_eq!(outputs.get("data").unwrap(), words(&answer), "{}", program.name);
}

/// The user SGPRs that the kernel's descriptor asks the runtime for. Only the arguments' address matters here.
fn hsa_user_data(elf: &[u8], name: &str) -> Vec<u32> {
    use object::{Object, ObjectSection, ObjectSymbol};
    let file = object::File::parse(elf).unwrap();
    let symbol = file.symbol_by_name(&format!("{name}.kd")).unwrap();
    let section = file.section_by_index(symbol.section_index().unwrap()).unwrap();
    let properties = section.data_range(symbol.address() + 56, 1).unwrap().unwrap()[0];
    let parts: [&[u32]; 6] = [&[0; 4], &[0; 2], &[0; 2], &[ARGUMENTS, 0], &[0; 2], &[0; 2]];
    (0..).zip(parts).filter(|(bit, _)| properties >> bit & 1 != 0).flat_map(|(_, words)| words).copied().collect()
}

#[test]
fn hsa_kernels_run_linked_or_not() {
    let runner = open_runner().unwrap();
    for flags in ["-mcpu=gfx1030", "-mcpu=gfx1030 -O0", "-mcpu=gfx1013 -mwavefrontsize64 -c"] {
        let elf = kernels(flags);
        let programs = container::read(&elf).unwrap();
        let run = |name: &str, answer: &dyn Fn(u32) -> u32| {
            let program = programs.iter().find(|program| program.name == name).unwrap();
            check(&runner, program, &hsa_user_data(&elf, name), answer);
        };
        assert_eq!(programs.len(), 2);
        run("reverse", &|thread| input(thread ^ 63) * [2, 3, 5, 7, 11, 13, 17, 19][input(thread ^ 63) as usize % 8]);
        run("stack", &|thread| input(thread) % 40 * input(thread));
    }
}

#[test]
fn a_pal_shader_runs() {
    let programs = container::read(&build("pipeline.ll", "--target=amdgcn--amdpal -mcpu=gfx1030 -c")).unwrap();
    let user_data = [0, DATA, 0, 4 * THREADS, 0x3101_6fac];
    check(&open_runner().unwrap(), &programs[0], &user_data, |thread| input(thread) + thread);
}

#[test]
fn another_gpu_is_named() {
    let error = container::read(&kernels("-mcpu=gfx1100 -c")).unwrap_err();
    assert!(error.message().contains("RDNA3"), "{error}");
}

#[test]
fn a_damaged_file_is_an_error_or_other_code() {
    let (elf, mut random) = (kernels("-mcpu=gfx1030"), fastrand::Rng::with_seed(1));
    for length in (4..elf.len()).step_by(61) {
        let error = container::read(&elf[..length]).unwrap_err();
        assert!(error.message().contains("the ELF file is damaged"), "{length} bytes: {error}");
    }
    let mut compiler = Compiler::new(Host::default(), Options::default());
    for round in 0..2000 {
        let mut damaged = elf.clone();
        (0..4).for_each(|_| damaged[random.usize(4..elf.len())] = [0, 0xff, random.u8(..)][random.usize(..3)]);
        let outcome = container::read(&damaged).and_then(|programs| {
            let mut some = programs.iter().filter(|_| round % 20 == 0);
            some.try_for_each(|program| compiler.analyse(&program.input, &NoMemory).map(drop))
        });
        assert!(outcome.as_ref().err().is_none_or(|error| error.kind() != ErrorKind::Internal), "{outcome:?}");
    }
}
