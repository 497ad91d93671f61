//! The forms that steer the wave, set its state, do nothing, or belong to a graphics stage.

use rdna_recomp_decoder::{Fields, Format, Generation, Immediate, Inst, Kind, Opcode, Operand, WaveSize};

use super::values::Values;
use super::vector::SOME_LANES;
use super::{Output, Plan, Probe, Setup, Trial, outputs};
use crate::compare::Number;
use crate::exhibit::Exhibit;
use crate::form::Form;

/// Skipped by a branch of one dword.
const MARK: &str = "s_mov_b32 s8, 1";
/// Leaves s[6:7] pointing past the next instruction and one more dword.
const AHEAD: &str = "s_getpc_b64 s[6:7]\ns_add_u32 s6, s6, 16\ns_addc_u32 s7, s7, 0";
/// Follows a call of two dwords: the rest of the caller, then a callee that returns through s[4:5].
const CALLEE: &str = "s_add_u32 s8, s8, s9\ns_branch 2\ns_mul_i32 s8, s8, 3\ns_setpc_b64 s[4:5]";

const fn hardware_register(id: u16, offset: u16, count: u16) -> u16 {
    id | offset << 6 | (count - 1) << 11
}

fn with_immediate(inst: Inst, immediate: u16) -> Inst {
    Inst { fields: Fields::Immediate(immediate), ..inst }
}

/// A wave's v4, s8 and s9 start as random bits, and are stored.
fn probe(form: &Form, inst: Inst, build: impl FnOnce(Trial) -> Trial) -> Probe {
    let mut setup = Setup::new(form, WaveSize::Wave64, 1024);
    setup.input(Operand::Vgpr(1), Values::Random(4));
    setup.input(Operand::Sgpr(4), Values::Random(6));
    // Few enough lanes for either half of a mask to be empty.
    setup.input(Operand::Sgpr(30), Values::Listed(1, vec![0, 1 << 26, 1 << 27, u32::MAX, 1 << 26]));
    let results = [outputs(Operand::Vgpr(4), 1, Number::Bits), outputs(Operand::Sgpr(8), 2, Number::Bits)].concat();
    Probe { setup, trials: vec![build(Trial::new(inst, results))] }
}

fn alone(mut probe: Probe) -> Probe {
    probe.setup.alone = true;
    probe
}

pub fn plan(form: &Form) -> Option<Plan> {
    use Opcode::*;
    let inst = form.sample;
    let plain = |inst| alone(probe(form, inst, |trial| trial));
    let ending = |inst| alone(probe(form, inst, |trial| trial.before("s_bitcmp1_b32 s9, 0\ns_cbranch_scc1 1")));
    let capture = |name| Plan::Exhibit(Exhibit::Capture(name));
    let one = |probe| Plan::Probes(vec![probe]);
    Some(match inst.opcode {
        // Many fences in one shader take lavapipe minutes to compile.
        SNop | SWakeup | SWaitcnt | SSleep | SSetprio | SIcacheInv | SIncperflevel | SDecperflevel | STtracedata
        | STtracedataImm | SInstPrefetch | SClause | SWaitIdle | SWaitcntDepctr | SVersion | SWaitcntVscnt
        | SWaitcntVmcnt | SWaitcntExpcnt | SWaitcntLgkmcnt | SGl1Inv | SDcacheInv | SDcacheWb | SAtcProbe
        | SAtcProbeBuffer | SDcacheDiscard | SDcacheDiscardX2 | BufferGl0Inv | BufferGl1Inv | DsNop | VNop
        | VPipeflush | VClrexcp | SDelayAlu | SWaitEvent | SSleepVar | SWaitLoadcnt | SWaitStorecnt
        | SWaitSamplecnt | SWaitBvhcnt | SWaitExpcnt | SWaitDscnt | SWaitKmcnt | SWaitLoadcntDscnt
        | SWaitStorecntDscnt | SPrefetchInst | SPrefetchInstPcRel | SPrefetchData | SPrefetchDataPcRel
        | SBufferPrefetchData | GlobalInv | GlobalWb | GlobalWbinv | SBarrierLeave | SBarrierSignal => {
            Plan::NoEffect(plain(inst))
        }
        // Without a debugger, they are never taken.
        SCbranchCdbgsys | SCbranchCdbguser | SCbranchCdbgsysOrUser | SCbranchCdbgsysAndUser => {
            Plan::NoEffect(probe(form, with_immediate(inst, 1), |trial| trial.after(MARK)))
        }

        Exp if form.generation() == Generation::Gfx7 => capture("gfx700/triangle-colors"),
        _ if form.generation() == Generation::Gfx7 && inst.info().kind == Kind::Interpolate => {
            capture("gfx700/interpolation-modes")
        }
        // The interrupt, which only a debugger or profiler hears.
        SSendmsg if form.generation() != Generation::Gfx10 => Plan::NoEffect(plain(with_immediate(inst, 1))),
        Exp => capture("draw/triangle-colors"),
        SSendmsg => capture("draw/ngg-culling"),
        VInterpP1llF16 | VInterpP1lvF16 | VInterpP2F16 => capture("graphics/half-inputs"),
        _ if inst.info().kind == Kind::Interpolate => capture("draw/interpolation-modes"),

        SMemtime | SMemrealtime | SSendmsgRtnB32 | SSendmsgRtnB64 => {
            let inst = if inst.info().immediate == Immediate::Message { with_immediate(inst, 0x83) } else { inst };
            let probe = probe(form, inst, |trial| trial.after("s_mov_b64 s[8:9], s[24:25]"));
            Plan::Uncheckable(probe, "the host's clock stands in for the guest's")
        }
        SSethalt | SSendmsghalt | STrap => {
            let inst = if inst.opcode == SSethalt { with_immediate(inst, 1) } else { inst };
            Plan::Uncheckable(ending(inst), "the hardware would wait for a debugger; the translation ends the wave")
        }
        SRfeB64
        | SCodeEnd
        | VIllegal
        | DsGwsSemaReleaseAll
        | DsGwsInit
        | DsGwsSemaV
        | DsGwsSemaBr
        | DsGwsSemaP
        | DsGwsBarrier
        | SCbranchIFork
        | SCbranchGFork
        | SCbranchJoin
        | SSetvskip
        | SAllocVgpr
        | SGetBarrierState
        | SBarrierSignalIsfirst
        | SBarrierInit
        | SBarrierJoin
        | DsBvhStackPush4Pop1RtnB32
        | DsBvhStackPush8Pop1RtnB32
        | DsBvhStackPush8Pop2RtnB64
        | GlobalLoadTrB64
        | GlobalLoadTrB128
        | GlobalAtomicOrderedAddB64 => Plan::Uncheckable(plain(inst), "the interpreter cannot run it"),

        SEndpgm | SEndpgmSaved | SEndpgmOrderedPsDone => one(ending(inst)),
        SSetkill => one(ending(with_immediate(inst, 1))),
        SGetpcB64 => one(probe(form, inst, |trial| trial.after("s_mov_b64 s[8:9], s[4:5]"))),
        SSetpcB64 => one(probe(form, inst, |trial| trial.before(AHEAD).after(MARK))),
        SSwappcB64 => one(probe(form, inst, |trial| trial.before(AHEAD.replace("16", "20")).after(CALLEE))),
        SCallB64 => one(probe(form, with_immediate(inst, 2), |trial| trial.after(CALLEE))),
        SSubvectorLoopBegin | SSubvectorLoopEnd => one(subvector_loop(form)),
        _ if inst.info().immediate == Immediate::Label => one(probe(form, with_immediate(inst, 1), |trial| {
            trial.before("v_cmp_gt_u32 vcc, s30, v1\nv_cmpx_gt_u32 s30, v2\ns_bitcmp1_b32 s9, 0").after(MARK)
        })),
        SBarrier | SBarrierWait => one(two_waves(probe(
            form,
            with_immediate(inst, if inst.opcode == SBarrier { 0 } else { u16::MAX }),
            |trial| {
                let trial = trial.before("v_lshlrev_b32 v2, 2, v0\nds_write_b32 v2, v1\ns_waitcnt 0");
                trial.after("v_xor_b32 v2, 0x100, v2\nds_read_b32 v4, v2")
            },
        ))),
        SGetWaveidInWorkgroup => one(two_waves(probe(form, inst, |trial| trial.after("s_mov_b32 s8, s24")))),
        SGetregB32 | SSetregB32 | SSetregImm32B32 | SRoundMode | SDenormMode => Plan::Probes(state(form)),
        _ => return None,
    })
}

fn two_waves(mut probe: Probe) -> Probe {
    (probe.setup.threads, probe.setup.groups) = (2 * probe.setup.threads, probe.setup.groups / 2);
    probe.setup.registers.push(("COMPUTE_PGM_RSRC2.LDS_SIZE", 1));
    probe
}

fn subvector_loop(form: &Form) -> Probe {
    const BODY: &str = "s_add_u32 s8, s8, 1\nv_add_nc_u32 v4, s8, v4";
    let begins = form.sample.opcode == Opcode::SSubvectorLoopBegin;
    probe(form, with_immediate(form.sample, if begins { 3 } else { -3_i16 as u16 }), |mut trial| {
        trial.outputs.push(Output::LaneBit(Operand::EXEC));
        let trial = trial.before("v_cmpx_gt_u32 s30, v1");
        match begins {
            true => trial.after(BODY).after("s_subvector_loop_end s4, -3"),
            false => trial.before("s_subvector_loop_begin s4, 3").before(BODY),
        }
    })
}

/// A mode shows in the arithmetic that follows.
fn state(form: &Form) -> Vec<Probe> {
    let (mode, status, flat_scratch) = (1, 2, 20);
    let inst = form.sample;
    let arithmetic = |inst: Inst, before: String| {
        let mut setup = Setup { alone: true, ..Setup::new(form, WaveSize::Wave32, 1024) };
        setup.input(Operand::Vgpr(1), Values::Random(1));
        for (first, format) in [(8, Format::F32), (10, Format::F16)] {
            (0..2).for_each(|at| setup.input(Operand::Vgpr(first + at), Values::edges(format, at)));
        }
        let results = [outputs(Operand::Vgpr(8), 1, Number::Single), outputs(Operand::Vgpr(10), 1, Number::Halves)];
        let trial = Trial::new(inst, results.concat()).before(before).before(SOME_LANES);
        Probe { setup, trials: vec![trial.after("v_add_f32 v8, v8, v9\nv_pk_mul_f16 v10, v10, v11")] }
    };
    let read = |register| {
        probe(form, with_immediate(inst, register), |trial| {
            trial.before("v_cmp_gt_u32 vcc, s30, v1\ns_bitcmp1_b32 s9, 0").after("s_mov_b32 s8, s4")
        })
    };
    let sets = |values: &[u16]| values.iter().map(|&to| arithmetic(with_immediate(inst, to), String::new())).collect();
    match inst.opcode {
        Opcode::SRoundMode => sets(&[0b0110, 0b1011, 0b1101]),
        Opcode::SDenormMode => sets(&[0b0000, 0b0100, 0b1000]),
        Opcode::SSetregImm32B32 => vec![arithmetic(Inst { literal: 0b0111, ..inst }, String::new())],
        Opcode::SSetregB32 if form.generation() != Generation::Gfx10 => {
            vec![arithmetic(inst, "s_mov_b32 s4, 0x39".into())]
        }
        Opcode::SSetregB32 => {
            let write = with_immediate(inst, hardware_register(flat_scratch, 4, 20));
            let read_back =
                probe(form, write, |trial| trial.after("s_getreg_b32 s8, hwreg(HW_REG_FLAT_SCR_LO, 8, 12)"));
            vec![arithmetic(inst, "s_mov_b32 s4, 0x39".into()), alone(read_back)]
        }
        _ => [hardware_register(mode, 4, 6), hardware_register(status, 0, 1), hardware_register(status, 9, 2)]
            .map(read)
            .into(),
    }
}
