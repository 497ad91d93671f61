//! Whatever the code and the registers hold, a dispatch ends, with a report or an error.

#[expect(dead_code, reason = "this test has no answers to read")]
mod common;

use std::collections::BTreeSet;

use rdna_recomp_decoder::{Kind, Opcode, Target, WaveSize, assemble, decode};
use rdna_recomp_interpreter::{Dispatch, Error, Level, Memory};
use rdna_recomp_state::registers::{Registers, reg};

const CODE: u64 = 0x1000;
const DATA: u32 = 0x10_0000;

fn registers(threads: u32) -> Registers {
    let mut registers = Registers::new();
    registers.set(reg::COMPUTE_NUM_THREAD_X, threads);
    registers.set(reg::COMPUTE_NUM_THREAD_Y, 1);
    registers.set(reg::COMPUTE_NUM_THREAD_Z, 1);
    registers
}

fn run(code: Vec<u8>, registers: &Registers, step_budget: u64) -> Result<u64, Error> {
    let mut memory = Memory::new();
    memory.map(CODE, code);
    let dispatch = Dispatch { step_budget, ..Dispatch::new(Default::default(), CODE, registers, &[], [1; 3]) };
    dispatch.run(&mut memory).map(|report| report.steps)
}

#[test]
fn faults_are_errors() {
    let code = |text| assemble(text, Target::Rdna2, WaveSize::Wave64).unwrap();
    assert_eq!(run(code("s_nop 0\ns_endpgm"), &registers(128), 4), Ok(4));
    assert_eq!(run(code("again: s_branch again"), &registers(1), 1000), Err(Error::OutOfSteps(1000)));
    assert_eq!(run(code("s_nop 0"), &registers(1), 9), Err(Error::NoCode(CODE + 4)));
    assert_eq!(run(code("s_endpgm"), &registers(1025), 9), Err(Error::WorkgroupSize(1025)));
}

/// Loads awkward values, and descriptors that point at real memory, and then runs one random instruction.
#[test]
fn random_instructions_on_random_state() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut prologue = String::from("v_lshlrev_b32 v0, 6, v0\n");
    prologue.extend(
        (0..256)
            .step_by(4)
            .rev()
            .map(|n| format!("global_load_dwordx4 v[{n}:{}], v0, s[0:1] offset:{}\n", n + 3, 4 * n)),
    );
    prologue += "s_load_dwordx2 vcc, s[0:1], 0x200\ns_mov_b32 m0, vcc_lo\n";
    prologue
        .extend((0..96).step_by(16).rev().map(|n| format!("s_load_dwordx16 s[{n}:{}], s[0:1], {}\n", n + 15, 4 * n)));
    let prologue = assemble(&prologue, Target::Rdna2, WaveSize::Wave64).unwrap();

    let (mut ran, mut refused) = (BTreeSet::new(), BTreeSet::new());
    let mut tries = vec![0; Opcode::COUNT];
    for _ in 0..2_000_000 {
        let code = common::bytes(&[(); 5].map(|()| random.u32(..)));
        let target = Target::ALL[random.usize(..Target::ALL.len())];
        let Ok(inst) = decode(&code, 0, target) else { continue };
        tries[inst.opcode as usize] += 1;
        if tries[inst.opcode as usize] > if matches!(inst.info().kind, Kind::Image(_)) { 60 } else { 12 } {
            continue;
        }
        let mut data: Vec<_> = (0..1024).map(|_| common::awkward_word(&mut random)).collect();
        for descriptor in data[..96].chunks_mut(4).filter(|_| random.bool()) {
            descriptor[0] = if matches!(inst.info().kind, Kind::Image(_)) { DATA >> 8 } else { DATA };
            descriptor[1] &= 0xefff_0000;
        }
        let mut registers = registers(5);
        registers.set(reg::COMPUTE_PGM_RSRC1, random.u32(..));
        registers.set(reg::COMPUTE_PGM_RSRC2, 2 << 1 | 4 << 15);
        registers.set(reg::COMPUTE_PGM_RSRC3, random.u32(..2));
        registers.set(reg::COMPUTE_TMPRING_SIZE, random.u32(..3) << 12);
        registers.set(reg::COMPUTE_DISPATCH_INITIATOR, random.u32(..));
        let mut memory = Memory::new();
        memory.map(CODE, [&prologue, &code[..inst.size.into()]].concat());
        memory.map_image(
            DATA.into(),
            common::bytes(&data),
            vec![Level { offset: 0, row_pitch: 64, slice_pitch: 256 }; 16],
        );
        match (Dispatch { step_budget: 200, ..Dispatch::new(target, CODE, &registers, &[DATA, 0], [1; 3]) })
            .run(&mut memory)
        {
            Err(Error::Unsupported { opcode, .. }) if opcode == inst.opcode => refused.insert(opcode),
            _ => ran.insert(inst.opcode),
        };
    }

    let undescribed =
        |opcode: Opcode| opcode.info().image().is_some_and(|op| op.texels > 1 || op.packed && op.has_sampler());
    let beyond_a_dispatch = ["v_interp", "exp", "ds_gws", "s_rfe", "s_sendmsghalt", "s_code_end", "v_illegal"];
    let unexpected: Vec<_> = (refused.difference(&ran))
        .filter(|opcode| {
            !undescribed(**opcode) && !beyond_a_dispatch.iter().any(|name| opcode.mnemonic().starts_with(name))
        })
        .collect();
    assert!(unexpected.is_empty(), "never ran: {unexpected:?}");
    assert!(ran.len() > Opcode::COUNT * 9 / 10, "only {} opcodes ran", ran.len());
}
