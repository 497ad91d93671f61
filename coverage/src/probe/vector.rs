//! Probes of the vector ALU: the sample with all lanes on, then other modifiers and operands under a partial EXEC.

use rdna_recomp_decoder::{
    Condition, Dpp8, Dpp16, DppControl, Encoding, Extension, Fields, Format, Generation, Half, InlineFloat, Inst,
    Modifiers, Opcode, Operand, OutputModifier, Sdwa, Select, Unused, WaveSize,
};

use super::values::Values;
use super::{Dice, Output, Probe, Setup, Trial, name, outputs};
use crate::compare::{Number, Tolerance};
use crate::form::Form;

const ROWS: u32 = 1024;
/// Turns off a quarter of the lanes, by v1.
pub const SOME_LANES: &str = "v_cmpx_le_u32 0x40000000, v1";
/// The scalar that a varied trial may read.
const SCALAR: Operand = Operand::Sgpr(30);

pub fn probes(form: &Form, dice: &mut Dice) -> Vec<Probe> {
    use Opcode::*;

    // GFX7 has no wave32, and a lane read there may name any of the 64.
    let needs_all = form.generation() == Generation::Gfx7 && form.sample.opcode == VReadlaneB32;
    let is_narrow = !needs_all && (moves_lanes(form) || form.sample.encoding == Encoding::Vop3);
    let wave = if is_narrow { WaveSize::Wave32 } else { WaveSize::Wave64 };
    // It does nothing in a wave32.
    let mut probes: Vec<_> = (form.sample.opcode != VPermlane64B32 || wave == WaveSize::Wave64)
        .then(|| probe(form, wave, dice))
        .into_iter()
        .collect();
    let routes = matches!(
        form.sample.opcode,
        VReadlaneB32 | VWritelaneB32 | VPermlane16B32 | VPermlanex16B32 | VMbcntLoU32B32 | VMbcntHiU32B32
    );
    // All opcodes share DPP's routing, so one of them also runs in the other wave size.
    let routes = routes || form.sample.opcode == VPermlane64B32 || form.sample.info().dst.is_tile();
    if routes || (moves_lanes(form) && form.sample.opcode == VMovB32) {
        let variations = dice.variations * if form.variant == "dpp16" { 12 } else { 2 };
        probes.push(probe(form, WaveSize::Wave64, &mut Dice { rng: dice.rng.fork(), variations }));
    }
    probes
}

fn probe(form: &Form, wave: WaveSize, dice: &mut Dice) -> Probe {
    let mut sample = form.sample;
    let mut setup = Setup::new(form, wave, ROWS);
    let wave = setup.wave;
    setup.input(Operand::Vgpr(1), Values::Random(1));
    if sample.info().dst.is_tile() {
        return matrix(sample, setup, dice);
    } else if sample.info().is_uniform {
        setup = Setup::scalar(form, ROWS);
        setup.operands(&sample);
        return Probe { setup, trials: vec![trial(sample, wave, false)] };
    } else if is_relative(sample.opcode) {
        setup.input(Operand::Vgpr(4), Values::Random(8));
        setup.inputs.push((Operand::Sgpr(20), Values::Random(1)));
    } else if matches!(sample.opcode, Opcode::VDivScaleF32 | Opcode::VDivScaleF64) {
        // It scales either its denominator or its numerator.
        sample.src = [sample.src[0], sample.src[0], sample.src[1]];
        (0..2).for_each(|at| setup.input(sample.src[1 + at], Values::edges(sample.info().dst, at as u8)));
        setup.operands(&sample);
    } else {
        setup.operands(&sample);
    }
    setup.input(SCALAR, Values::edges(sample.info().src[0], 2));
    // No option emulates f64 denormals, and lavapipe flushes them. `v_div_fmas` keeps them in every mode.
    let computes_f64 = sample.info().src[0] == Format::F64 && sample.info().condition() != Some(Condition::Class);
    if computes_f64 || sample.opcode == Opcode::VDivFmasF32 {
        setup.drop_denormals();
    }
    let (first, varied) = (trial(sample, wave, false), |dice: &mut Dice| trial(vary(sample, dice), wave, true));
    let trials = if moves_lanes(form) { dice.few_trials(first, varied) } else { dice.trials(first, varied) };
    Probe { setup, trials }
}

/// VOPD, whose second operation reads the register that its first one writes.
pub fn dual(form: &Form) -> Probe {
    let (operation, mut setup) = (form.operation(), Setup::new(form, WaveSize::Wave32, ROWS));
    setup.input(Operand::Vgpr(1), Values::Random(2));
    setup.operands(&operation);
    let trials = [false, true].map(|partial| {
        let mut trial = Trial { subject: form.sample, ..trial(operation, WaveSize::Wave32, partial) };
        trial.outputs.extend(outputs(form.sample.dst, 1, Number::Bits));
        trial
    });
    Probe { setup, trials: trials.into() }
}

/// Each byte of the operands has its two highest exponent bits clear, so that no format has a NaN or an overflow.
fn matrix(sample: Inst, mut setup: Setup, dice: &mut Dice) -> Probe {
    let (info, wave) = (sample.info(), setup.wave);
    let is_integer = info.mnemonic.contains("_i32_");
    let kept = if is_integer { u32::MAX } else { 0xbfbf_bfbf };
    for (&operand, format) in sample.src.iter().zip(info.src) {
        let dwords = format.dwords(wave);
        setup.input(
            operand,
            Values::Listed(
                dwords,
                (0..256 * u32::from(dwords)).map(|_| dice.rng.u32(..) & kept | 0x2020_2020).collect(),
            ),
        );
    }
    (setup.groups, setup.alone) = (2, true);
    let modifiers = Modifiers { neg: dice.rng.u8(..4), clamp: is_integer, ..sample.modifiers() };
    let subject = Inst { fields: Fields::Valu(modifiers, Extension::None), ..sample };
    Probe { setup, trials: vec![Trial::new(subject, outputs(sample.dst, info.dst.dwords(wave), Number::Bits))] }
}

fn moves_lanes(form: &Form) -> bool {
    form.variant.contains("dpp")
}

fn is_relative(opcode: Opcode) -> bool {
    use Opcode::*;
    matches!(opcode, VMovreldB32 | VMovrelsB32 | VMovrelsdB32 | VMovrelsd2B32 | VSwaprelB32)
}

fn trial(inst: Inst, wave: WaveSize, partial: bool) -> Trial {
    use Opcode::*;
    let info = inst.info();
    let mut results = match inst.opcode {
        VSwapB32 | VSwapB16 | VSwaprelB32 => outputs(inst.dst, 8, Number::Bits),
        opcode if is_relative(opcode) => outputs(inst.dst, 4, Number::Bits),
        _ if info.dst == Format::Mask => vec![Output::LaneBit(inst.dst)],
        _ => outputs(inst.dst, info.dst.dwords(wave), number(&inst)),
    };
    results.extend((info.carry_out || info.copies_exec()).then_some(Output::LaneBit(inst.sdst)));
    if matches!(inst.opcode, VCvtPkF32Fp8 | VCvtPkF32Bf8) {
        results = outputs(inst.dst, 2, Number::Single);
    }
    let mut trial = Trial { tolerance: tolerance(&inst), ..Trial::new(inst, results) };

    let read_mask = (info.src[2] == Format::Mask).then_some(inst.src[2]);
    let read_vcc = matches!(inst.opcode, VDivFmasF32 | VDivFmasF64).then_some(Operand::VCC);
    let written_mask = (info.dst == Format::Mask && !info.writes_exec).then_some(inst.dst);
    let second_mask = (info.carry_out || info.copies_exec()).then_some(inst.sdst);
    for mask in [read_mask, read_vcc, written_mask, second_mask].into_iter().flatten() {
        trial =
            trial.before(format!("v_and_b32 v3, 1, v1\nv_cmp_ne_u32_e64 {}, 0, v3", name(mask, wave.mask_dwords())));
    }
    if is_relative(inst.opcode) {
        let has_two = matches!(inst.opcode, VMovrelsd2B32 | VSwaprelB32);
        trial = trial.before(if has_two { "s_and_b32 m0, s20, 0x30003" } else { "s_and_b32 m0, s20, 3" });
    }
    if partial { trial.before(SOME_LANES) } else { trial }
}

fn number(inst: &Inst) -> Number {
    let high = match inst.extension() {
        Extension::Sdwa(sdwa) => sdwa.dst_sel == Select::Word1,
        _ => inst.opcode == Opcode::VFmaMixhiF16 || inst.modifiers().op_sel & Modifiers::OP_SEL_DST != 0,
    };
    match inst.info().dst {
        _ if inst.opcode == Opcode::VPackB32F16 => Number::Halves,
        // A bfloat16 that is NaN is one as an f16 too.
        Format::F16 | Format::Bf16 => Number::Half(if high { Half::High } else { Half::Low }),
        format => Number::of(format),
    }
}

/// The hardware's own results are only within an ULP, and Vulkan allows a host a few.
fn tolerance(inst: &Inst) -> Tolerance {
    let operation = inst.opcode.mnemonic().split('_').nth(1).unwrap_or_default();
    let is_transcendental = matches!(operation, "rcp" | "rsq" | "sqrt" | "exp" | "log" | "sin" | "cos");
    let ulps = match inst.info().dst {
        _ if !is_transcendental => 0,
        Format::F16 => 1,
        _ => 4,
    };
    Tolerance { ulps, absolute: 0.0 }
}

fn vary(mut inst: Inst, dice: &mut Dice) -> Inst {
    let (mut modifiers, mut extension) = (inst.modifiers(), inst.extension());
    match &mut extension {
        Extension::Sdwa(sdwa) => *sdwa = selects(&inst, dice),
        Extension::Dpp16(dpp) => *dpp = dpp16(dice),
        Extension::Dpp8(dpp) => {
            *dpp = Dpp8 { lanes: [(); 8].map(|()| dice.rng.u8(..8)), fetch_inactive: dice.rng.bool() }
        }
        Extension::None => {}
    }
    let is_long = matches!(inst.encoding, Encoding::Vop3 | Encoding::Vop3p);
    let is_sdwa = matches!(extension, Extension::Sdwa(_));
    if is_long || is_sdwa || matches!(extension, Extension::Dpp16(_)) {
        signs(&inst, &mut modifiers, dice);
    }
    if is_long || is_sdwa {
        result_modifiers(&inst, &mut modifiers, dice);
    }
    if is_long || inst.info().has_op_sel {
        halves(&inst, &mut modifiers, dice);
    }
    inst.fields = Fields::Valu(modifiers, extension);
    other_operands(&mut inst, dice);
    inst
}

/// A bit for each source whose format passes `test`.
fn sources(inst: &Inst, test: impl Fn(Format) -> bool) -> u8 {
    let named = inst.info().sources().iter().take(if inst.info().accumulates { 2 } else { 3 });
    named.enumerate().map(|(index, &format)| u8::from(test(format)) << index).sum()
}

fn signs(inst: &Inst, modifiers: &mut Modifiers, dice: &mut Dice) {
    let is_select = inst.opcode == Opcode::VCndmaskB32;
    let floats = sources(inst, |format| format.is_float() || (is_select && format == Format::B32));
    // There `neg` says which factors are signed.
    let floats = if matches!(inst.opcode, Opcode::VDot4I32Iu8 | Opcode::VDot8I32Iu4) { 0b11 } else { floats };
    let [neg, other] = [(); 2].map(|()| dice.rng.u8(..) & floats);
    match inst.info().src[0] {
        // Its sources must stay equal, and it has no field for `abs`.
        _ if inst.info().carry_out => modifiers.neg = if dice.rng.bool() { floats } else { 0 },
        first if inst.encoding == Encoding::Vop3p && first != Format::Mixed => {
            (modifiers.neg, modifiers.neg_hi) =
                (neg, other & sources(inst, |format| format == first && first.is_float()));
        }
        _ => (modifiers.neg, modifiers.abs) = (neg, other & dice.rng.u8(..)),
    }
}

fn result_modifiers(inst: &Inst, modifiers: &mut Modifiers, dice: &mut Dice) {
    let info = inst.info();
    let saturates = ["_add_", "_sub", "_mad_", "sad_", "_dot", "mul_i32_i24", "mul_u32_u24"];
    let is_shift = info.mnemonic.contains("lshl");
    if info.dst.is_float() {
        modifiers.clamp = dice.one_in(3);
        if inst.encoding != Encoding::Vop3p && dice.one_in(2) {
            modifiers.omod = dice.pick(&OutputModifier::ALL[1..]);
        }
    } else if !is_shift && saturates.iter().any(|part| info.mnemonic.contains(part)) {
        modifiers.clamp = !dice.one_in(4);
    }
}

/// `op_sel` and `op_sel_hi`.
fn halves(inst: &Inst, modifiers: &mut Modifiers, dice: &mut Dice) {
    use Format::*;
    let info = inst.info();
    if inst.encoding == Encoding::Vop3p {
        let packed = sources(inst, |format| matches!(format, I16x2 | U16x2 | F16x2 | Mixed));
        modifiers.op_sel_hi = modifiers.op_sel_hi & !packed | dice.rng.u8(..) & packed;
        modifiers.op_sel = dice.rng.u8(..) & if info.src[0] == Mixed { modifiers.op_sel_hi } else { packed };
    } else if info.selects_lanes() || matches!(inst.opcode, Opcode::VCvtF32Fp8 | Opcode::VCvtF32Bf8) {
        modifiers.op_sel = if inst.encoding == Encoding::Vop3 { dice.rng.u8(..4) } else { 0 };
    } else if info.has_op_sel {
        let result = if info.dst.bits() == 16 { Modifiers::OP_SEL_DST } else { 0 };
        modifiers.op_sel = dice.rng.u8(..) & (sources(inst, |format| format.bits() == 16) | result);
    }
}

/// Floats keep whole: a part of a NaN, or of an approximate result, could not be compared.
fn selects(inst: &Inst, dice: &mut Dice) -> Sdwa {
    let info = inst.info();
    let mut select = |format| match format {
        Format::F16 => dice.pick(&Select::ALL[4..]),
        Format::F32 | Format::F16x2 | Format::Mask | Format::None => Select::Dword,
        _ => dice.pick(&Select::ALL),
    };
    let (dst_sel, src_sel) = (select(info.dst), [info.src[0], info.src[1]].map(select));
    let sext = [0, 1].map(|at| at < info.sources().len() && !info.src[at].is_float() && dice.rng.bool());
    let dst_unused = match info.dst {
        Format::Mask => Unused::Pad,
        format if format.is_float() => dice.pick(&[Unused::Pad, Unused::Preserve]),
        _ => dice.pick(&Unused::ALL),
    };
    Sdwa { dst_sel, dst_unused, src_sel, sext }
}

fn dpp16(dice: &mut Dice) -> Dpp16 {
    use DppControl::*;
    // Without `bound_ctrl`, a long shift may leave no lane to write.
    let bound_ctrl = dice.rng.bool();
    let (count, quad) = (dice.rng.u8(1..if bound_ctrl { 16 } else { 4 }), QuadPerm(dice.rng.u8(..)));
    let controls = [RowShl, RowShr, RowRor, RowShare, RowXmask].map(|control| control(count));
    let control = dice.pick(&[&controls[..], &[quad, RowMirror, RowHalfMirror]].concat());
    let [row_mask, bank_mask] = [(); 2].map(|()| dice.rng.u8(..16) | 1 << dice.rng.u8(..2));
    Dpp16 { control, row_mask, bank_mask, bound_ctrl, fetch_inactive: dice.rng.bool() }
}

/// Makes a source a constant or a scalar, where the encoding can.
fn other_operands(inst: &mut Inst, dice: &mut Dice) {
    use Opcode::*;
    let info = inst.info();
    let literal = |format: Format, dice: &mut Dice| {
        let mut values = Values::edges(format, 0);
        values.drop_denormals();
        let table = values.table(1024, &mut dice.rng);
        table[dice.rng.usize(..table.len()) | usize::from(format == Format::F64)]
    };
    if let Some(index) = info.literal {
        inst.literal = literal(info.src[usize::from(index)], dice);
        return;
    }
    let is_long = matches!(inst.encoding, Encoding::Vop3 | Encoding::Vop3p);
    let index = if is_long { dice.rng.usize(..info.sources().len()) } else { 0 };
    let needs_vgpr = info.scalar_dst || is_relative(inst.opcode);
    let format = info.src[index];
    match inst.opcode {
        VDivScaleF32 | VDivScaleF64 => inst.src[0] = inst.src[2],
        VSwapB32 | VSwapB16 | VPermlane64B32 => {}
        _ if info.selects_lanes() && (index == 0 || info.src_count == 2) => {}
        _ if matches!(inst.extension(), Extension::Dpp16(_) | Extension::Dpp8(_)) => {}
        _ if (needs_vgpr && index == 0) || (info.accumulates && index == 2) => {}
        _ if matches!(format, Format::Mask | Format::B128) || (is_long && dice.rng.bool()) => {}
        _ => {
            inst.src[index] = match dice.rng.u8(..4) {
                0 if inst.extension() == Extension::None => {
                    inst.literal = literal(format, dice);
                    Operand::Literal
                }
                1 if format.bits() <= info.src[0].bits().max(32) => SCALAR,
                _ if format.is_float() => Operand::Float(dice.pick(&InlineFloat::ALL)),
                _ => Operand::Int(dice.pick(&[0, 1, -1, 2, 4, 8, 16, 24, 31, 32, 64, -16])),
            };
        }
    }
}
