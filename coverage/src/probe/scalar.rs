//! Probes of the scalar ALU. The recompiler sees a register as a number and as a lane mask, so both are run.

use rdna_recomp_decoder::{Encoding, Fields, Format, Immediate, Inst, Opcode, Operand, Special, WaveSize};

use super::values::Values;
use super::{Dice, Output, Probe, Setup, Trial, name, outputs};
use crate::compare::Number;
use crate::form::Form;

const ROWS: u32 = 512;
const MASK_ROWS: u32 = 512;
pub const SCC: Output = Output::Value(Operand::Special(Special::Scc), Number::Bits);

pub fn probes(form: &Form, dice: &mut Dice) -> Vec<Probe> {
    let info = form.sample.info();
    let logic =
        ["s_and", "s_or", "s_xor", "s_nand", "s_nor", "s_xnor", "s_not", "s_wqm", "s_cselect", "s_mov_", "s_cmov_"];
    let mut probes = vec![on_numbers(form, dice)];
    probes.extend(logic.iter().any(|start| info.mnemonic.starts_with(start)).then(|| on_masks(form)));
    probes
}

fn on_numbers(form: &Form, dice: &mut Dice) -> Probe {
    use Opcode::*;
    let (sample, info) = (form.sample, form.sample.info());
    let is_relative = matches!(sample.opcode, SMovrelsB32 | SMovrelsB64 | SMovreldB32 | SMovreldB64 | SMovrelsd2B32);
    let mut setup = Setup::scalar(form, ROWS);
    setup.input(Operand::Sgpr(30), Values::Random(1));
    if is_relative {
        setup.input(Operand::Sgpr(4), Values::Random(8));
    } else {
        setup.operands(&sample);
    }
    if info.writes_exec {
        setup.input(Operand::Sgpr(20), Values::edges(Format::B64, 1));
    }
    let trial = |inst: Inst| {
        let mut results = outputs(inst.dst, if is_relative { 6 } else { info.dst.dwords(setup.wave) }, Number::Bits);
        results.push(SCC);
        results.extend(outputs(Operand::EXEC, if info.writes_exec { 2 } else { 0 }, Number::Bits));
        let before = match inst.opcode {
            SMovrelsd2B32 => "s_and_b32 m0, s30, 0x30003",
            SMovrelsB64 | SMovreldB64 => "s_and_b32 m0, s30, 2",
            _ if is_relative => "s_and_b32 m0, s30, 3",
            _ if info.writes_exec => "s_mov_b64 exec, s[20:21]",
            _ => "",
        };
        Trial::new(inst, results).before(before).before("s_bitcmp1_b32 s30, 8")
    };
    let trials = dice.trials(trial(sample), |dice| trial(if is_relative { sample } else { vary(sample, dice) }));
    Probe { setup, trials }
}

/// GFX12's scalar floats.
pub fn on_floats(form: &Form, dice: &mut Dice) -> Probe {
    let mut probe = on_numbers(form, dice);
    let number = Number::of(form.sample.info().dst);
    for output in probe.trials.iter_mut().filter_map(|trial| trial.outputs.first_mut()) {
        if let Output::Value(Operand::Sgpr(_), kind) = output {
            *kind = number;
        }
    }
    probe
}

fn vary(mut inst: Inst, dice: &mut Dice) -> Inst {
    let info = inst.info();
    if matches!(info.immediate, Immediate::Signed | Immediate::Unsigned) {
        inst.fields = Fields::Immediate(dice.pick(&[0xffff, 0x8000, 0xfffe]));
    } else if inst.encoding != Encoding::Sopk {
        let table = Values::edges(Format::B32, 0).table(1024, &mut dice.rng);
        let small = Operand::Int(dice.rng.i8(-16..=64));
        inst.literal = dice.pick(&table);
        inst.src[dice.rng.usize(..info.sources().len())] = dice.pick(&[Operand::Literal, small]);
    }
    inst
}

/// The sources come from compares, and are empty in some waves.
fn on_masks(form: &Form) -> Probe {
    let (inst, info) = (form.sample, form.sample.info());
    let wave = if info.dst.bits() == 64 { WaveSize::Wave64 } else { WaveSize::Wave32 };
    let mut setup = Setup::new(form, wave, MASK_ROWS);
    setup.input(Operand::Vgpr(1), Values::Random(3));
    setup.input(Operand::Sgpr(30), Values::Listed(1, vec![1 << 31, 0, 1 << 29, u32::MAX, 1 << 30]));
    let wave = setup.wave;
    let mut results = vec![Output::LaneBit(inst.dst), SCC];
    results.extend(info.writes_exec.then_some(Output::LaneBit(Operand::EXEC)));
    let mut trial = Trial::new(inst, results);
    let masks = [inst.dst, inst.src[0], if info.writes_exec { Operand::EXEC } else { inst.src[1] }];
    for (source, mask) in (1..).zip(masks).filter(|(_, mask)| *mask != Operand::None) {
        trial = trial.before(match mask {
            Operand::EXEC => format!("v_cmpx_le_u32 0x40000000, v{source}"),
            _ => format!("v_cmp_gt_u32_e64 {}, s30, v{source}", name(mask, wave.mask_dwords())),
        });
    }
    Probe { setup, trials: vec![trial.before("s_bitcmp0_b32 s30, 30")] }
}
