//! Probes of LDS and GDS. Plain accesses fill a thread's two windows first, and read them back.

use rdna_recomp_decoder::{Access, Ds, Fields, Format, Generation, Inst, MemoryAction, Opcode, Operand, WaveSize};

use super::memory::{OFFSET, ROWS, element, exact_compares, misalign};
use super::values::Values;
use super::vector::SOME_LANES;
use super::{Dice, GROUP, Probe, Setup, Trial, outputs};
use crate::compare::Number;
use crate::form::Form;

/// From a thread's first window to its second: a multiple of every stride that a pair has.
const APART: u32 = 512;
/// M0 for GDS: each group has 2 KiB of its own.
const OWN_GDS: &str = "s_lshl_b32 s8, s99, 27\ns_or_b32 m0, s8, 0x800";

pub fn probe(form: &Form, dice: &mut Dice) -> Probe {
    let Fields::Ds(fields) = form.sample.fields else { unreachable!("not a DS instruction") };
    let mut setup = Setup::new(form, WaveSize::Wave32, ROWS);
    setup.registers.push(("COMPUTE_PGM_RSRC2.LDS_SIZE", 4));
    setup.input(Operand::Vgpr(1), Values::Random(1));
    setup.input(Operand::Vgpr(4), Values::Random(4));
    let Some(access) = form.sample.info().access() else { return across_lanes(form, fields, setup, dice) };
    let format = element(access);
    for (position, first) in (0..).zip([20, 8, 12]) {
        setup.input(Operand::Vgpr(first), Values::edges(format, position));
    }
    let trials = dice.few_trials(windows(form, fields, access, ""), |dice| {
        windows(form, Ds { gds: !access.add_lane && dice.one_in(3), ..fields }, access, SOME_LANES)
    });
    Probe { setup: exact_compares(setup, access), trials }
}

fn windows(form: &Form, mut fields: Ds, access: Access, partial: &str) -> Trial {
    let (format, bytes) = (if access.add_lane { Format::B32 } else { element(access) }, u32::from(access.bytes));
    let (number, dwords) = (Number::of(format), format.dwords(WaveSize::Wave32));
    let mut offset = OFFSET;
    if let Some(stride) = access.pair_stride {
        offset = u32::from(stride) * bytes;
        fields.offset = u16::from_le_bytes([1, 1 + (APART / offset) as u8]);
    } else if access.src2 {
        (offset, fields.offset) = (0, APART as u16 / 4);
    }
    let plain = |action: &str, first: u8, offset: u32| {
        let (data, gds) = (super::name(Operand::Vgpr(first), dwords), if fields.gds { " gds" } else { "" });
        let operands = if action == "read" { format!("{data}, v3") } else { format!("v3, {data}") };
        format!("ds_{action}_b{} {operands} offset:{offset}{gds}", format.bits())
    };

    // On GFX7 it is the size of LDS, which here ends within the last thread's second window.
    let m0 = if form.generation() == Generation::Gfx7 { 3 * APART - 16 } else { APART - OFFSET };
    let returned = outputs(Operand::Vgpr(4), form.sample.info().dst.dwords(WaveSize::Wave32), number);
    let mut trial = Trial::new(Inst { fields: Fields::Ds(fields), ..form.sample }, returned)
        .before(if fields.gds { OWN_GDS.into() } else { format!("s_movk_i32 m0, {m0}") })
        .before(format!("v_mad_u32_u24 v3, v0, {}, {APART}", if access.add_lane { 4 } else { 16 }))
        .before(format!("v_subrev_nc_u32 v2, {offset}, v3\n{}", misalign(access)))
        .after("s_mov_b32 exec_lo, -1");
    let second = if access.src2 { 8 } else { 12 };
    let filled = [(20, 0), (second, APART)];
    // The second window must not start with what a pair writes there.
    let filled = if access.pair_stride.is_some() { [(20, 0), (4, APART)] } else { filled };
    for (&(source, offset), result) in filled.iter().zip([24, 28]).take(1 + usize::from(has_two(access))) {
        trial = trial.before(plain("write", source, offset));
        if access.action != MemoryAction::Load {
            trial.outputs.extend(outputs(Operand::Vgpr(result), dwords, number));
            trial = trial.after(plain("read", result, offset));
        }
    }
    trial.before(partial)
}

fn has_two(access: Access) -> bool {
    access.src2 || access.pair_stride.is_some()
}

fn across_lanes(form: &Form, fields: Ds, mut setup: Setup, dice: &mut Dice) -> Probe {
    use Opcode::*;
    (setup.wave, setup.threads, setup.groups) = (WaveSize::Wave64, 64, 4);
    setup.input(Operand::Vgpr(2), Values::Random(1));
    setup.input(Operand::Vgpr(8), Values::Random(1));
    let trial = |fields| {
        Trial::new(Inst { fields: Fields::Ds(fields), ..form.sample }, outputs(Operand::Vgpr(4), 2, Number::Bits))
    };
    let trials = match form.sample.opcode {
        // Each of its four modes.
        DsSwizzleB32 => (0..4 * dice.variations as usize)
            .map(|at| [(0, 0x7fff), (0x8000, 0xff), (0xc000, 0x7ff), (0xe000, 0x1f)][at % 4])
            .map(|(mode, bits)| trial(Ds { offset: mode | dice.rng.u16(..) & bits, ..fields }).before(SOME_LANES))
            .collect(),
        DsPermuteB32 | DsBpermuteB32 | DsBpermuteFiB32 => {
            dice.trials(trial(fields), |_| trial(fields).before(SOME_LANES))
        }
        DsAppend | DsConsume => [false, form.generation() != Generation::Gfx12]
            .map(|gds| {
                let (limited, free) = if form.generation() == Generation::Gfx7 && !gds {
                    ("s_mov_b32 m0, 0\n", "s_mov_b32 m0, -1\n")
                } else {
                    ("", "")
                };
                let (m0, space) = if gds { (OWN_GDS, " gds") } else { ("s_mov_b32 m0, 0", "") };
                let start = format!(
                    "{m0}\n{free}v_mov_b32 v3, {OFFSET}\nv_mov_b32 v8, 50\nds_write_b32 v3, v8{space}\n{limited}"
                );
                trial(Ds { gds, ..fields })
                    .before(start)
                    .before(SOME_LANES)
                    .after(format!("{free}ds_read_b32 v5, v3{space}"))
            })
            .into(),
        // Each group has a counter of its own, since the host does not keep them in order.
        _ => {
            setup.alone = true;
            let count = trial(fields).before(format!("s_lshl_b32 m0, {GROUP}, 24")).before(SOME_LANES);
            vec![count.clone(), count]
        }
    };
    Probe { setup, trials }
}
