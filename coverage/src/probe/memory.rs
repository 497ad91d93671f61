//! Probes of buffer, global, flat, scratch and scalar memory. Each thread keeps to its own cell, so nothing races.

use rdna_recomp::resources::{Format as BufferFormat, NumericKind};
use rdna_recomp_decoder::{
    Access, AtomicOp, Buffer, Encoding, Fields, Flat, Format, Generation, Inst, MemoryAction, Operand, Smem, WaveSize,
};
use rdna_recomp_tests::port;

use super::values::Values;
use super::vector::SOME_LANES;
use super::{CELL_BYTES, Dice, GROUP, Probe, RAW_BUFFER, ROW, Setup, Trial, nth, outputs};
use crate::compare::{Number, Tolerance};
use crate::form::Form;

pub const ROWS: u32 = 256;
/// What every sample adds to its address.
pub const OFFSET: u32 = 16;
const FORMAT_SHIFT: u32 = 12;
const BUFFER_FORMATS: std::ops::Range<u16> = 1..78;

pub fn probe(form: &Form, dice: &mut Dice) -> Probe {
    let access = form.sample.info().access().expect("the other forms have no effect");
    match form.sample.fields {
        Fields::Smem(fields) => scalar(form, fields, access, dice),
        Fields::Buffer(fields) if access.formatted => formatted(form, fields, access, dice),
        Fields::Buffer(fields) => buffer(form, fields, access, dice),
        Fields::Flat(fields) if form.sample.encoding == Encoding::Scratch => scratch(form, fields, access, dice),
        Fields::Flat(fields) => flat(form, fields, access, dice),
        _ => unreachable!("not a memory encoding"),
    }
}

/// What an access's memory and data hold: edge cases for an atomic, else random bits.
pub fn element(access: Access) -> Format {
    use AtomicOp::*;
    match (access.action, access.bytes) {
        (MemoryAction::Atomic(FCompareSwap | FMin | FMax | FAdd), 4) => Format::F32,
        (MemoryAction::Atomic(FCompareSwap | FMin | FMax | FAdd), _) => Format::F64,
        (MemoryAction::Atomic(PackedAddF16 | PackedAddBf16), _) => Format::F16x2,
        (MemoryAction::Atomic(_), 4) => Format::B32,
        (MemoryAction::Atomic(_), _) => Format::B64,
        _ => Format::B128,
    }
}

/// Moves v2 to each place in a dword that a narrow access can have.
pub fn misalign(access: Access) -> String {
    format!("v_and_or_b32 v2, v1, {}, v2", 3 & !(u32::from(access.bytes) - 1))
}

/// Fills the data registers from `first` on: one operand, and the second that some atomics have.
fn with_data(mut setup: Setup, access: Access, first: Operand) -> Setup {
    let format = element(access);
    setup.cells = Some(Values::edges(format, 0));
    setup.input(first, Values::edges(format, 1));
    if format != Format::B128 {
        setup.input(nth(first, format.dwords(setup.wave)), Values::edges(format, 2));
    }
    exact_compares(setup, access)
}

/// A float compare and swap lists `denormals` where it should flush them.
pub fn exact_compares(mut setup: Setup, access: Access) -> Setup {
    if access.action == MemoryAction::Atomic(AtomicOp::FCompareSwap) && access.bytes == 4 {
        setup.drop_denormals();
    }
    setup
}

fn vector_setup(form: &Form, access: Access, data: u8) -> Setup {
    let mut setup = Setup::new(form, WaveSize::Wave32, ROWS);
    setup.input(Operand::Vgpr(1), Values::Random(1));
    let mut setup = with_data(setup, access, Operand::Vgpr(data));
    setup.input(Operand::Vgpr(4), Values::Random(4));
    setup
}

fn trial(form: &Form, fields: Fields, access: Access, destination: Operand) -> Trial {
    let number = Number::of(element(access));
    let dwords = form.sample.info().dst.dwords(WaveSize::Wave32);
    let results = outputs(destination, if is_block(access) { dwords.min(4) } else { dwords }, number);
    Trial { memory: number, ..Trial::new(Inst { fields, ..form.sample }, results) }
}

/// Leaves the offset of the thread's cell in v2. The first cell lies [`OFFSET`] bytes into its region.
fn cell_offset(access: Access) -> String {
    format!("v_mul_u32_u24 v2, {CELL_BYTES}, {ROW}\n{}", misalign(access))
}

/// M0 says which of its 32 dwords it moves.
fn is_block(access: Access) -> bool {
    access.bytes == 128
}

fn is_atomic(access: Access) -> bool {
    matches!(access.action, MemoryAction::Atomic(_))
}

fn buffer(form: &Form, fields: Buffer, access: Access, dice: &mut Dice) -> Probe {
    let trial = |fields| trial(form, Fields::Buffer(fields), access, Operand::Vgpr(4));
    let mut trials = dice.trials(trial(fields).before(cell_offset(access)), |dice| {
        let (glc, soffset) = (dice.rng.bool(), Operand::Sgpr(8));
        let trial =
            trial(Buffer { offen: false, idxen: true, offset: 4, soffset, glc, ..fields }).before("s_mov_b32 s8, 12");
        Trial { descriptor: (CELL_BYTES, RAW_BUFFER), ..trial }
            .before(format!("v_mov_b32 v2, {ROW}"))
            .before(SOME_LANES)
    });
    if form.generation() == Generation::Gfx7 {
        let far = trial(Buffer { offen: false, addr64: true, ..fields });
        trials.push(far.before(cell_offset(access)).before("v_mov_b32 v3, 0"));
    }
    Probe { setup: vector_setup(form, access, fields.vdata), trials }
}

/// Each trial has another format. A store's has as many components as the instruction.
fn formatted(form: &Form, fields: Buffer, access: Access, dice: &mut Dice) -> Probe {
    let stores = access.action == MemoryAction::Store;
    let layouts = BUFFER_FORMATS.filter_map(|format| Some((format, BufferFormat(format).layout()?)));
    let layouts = layouts.filter(|(_, layout)| !stores || layout.components() == usize::from(access.components()));
    let code = |format: u16| port::buffer_format(format as u8, form.target);
    let layouts: Vec<_> = layouts.filter(|&(format, _)| code(format).is_some()).collect();
    let mut setup = Setup::new(form, WaveSize::Wave32, ROWS);
    setup.cells = Some(Values::Random(4));
    setup.input(Operand::Vgpr(1), Values::Random(1));
    let data = if access.d16.is_some() { Format::F16x2 } else { Format::F32 };
    (0..4).for_each(|at| setup.input(Operand::Vgpr(fields.vdata + at), Values::edges(data, at)));

    let trials = (0..2 + dice.variations).map(|_| {
        let (format, layout) = dice.pick(&layouts);
        let fields = Buffer { offen: false, idxen: true, format: fields.format.and(code(format)), ..fields };
        let mut trial = trial(form, Fields::Buffer(fields), access, Operand::Vgpr(fields.vdata));
        let own = if fields.format.is_some() { BUFFER_FORMATS.end - 1 } else { format };
        trial.descriptor = (CELL_BYTES, RAW_BUFFER & !(0x7f << FORMAT_SHIFT) | u32::from(own) << FORMAT_SHIFT);
        if !layout.kind.is_integer() {
            trial.outputs = outputs(Operand::Vgpr(fields.vdata), trial.outputs.len() as u8, Number::of(data));
        }
        match layout.kind {
            // Vulkan's own conversions are a division, or a product with a reciprocal.
            NumericKind::Unorm | NumericKind::Snorm if !stores => {
                trial.tolerance = Tolerance { ulps: 1, absolute: 0.0 }
            }
            NumericKind::Float if layout.bits[0] == 16 => trial.memory = Number::Halves,
            NumericKind::Float if layout.bits[0] == 32 => trial.memory = Number::Single,
            _ => {}
        }
        trial.before(format!("v_mov_b32 v2, {ROW}")).before(SOME_LANES)
    });
    Probe { setup, trials: trials.collect() }
}

fn flat(form: &Form, fields: Flat, access: Access, dice: &mut Dice) -> Probe {
    const POINTER: &str = "v_add_co_u32 v2, vcc_lo, s6, v2\nv_add_co_ci_u32_e64 v3, vcc_lo, s7, 0, vcc_lo";
    let trial = |fields| trial(form, Fields::Flat(fields), access, Operand::Vgpr(4)).before(cell_offset(access));
    let trial = |fields| if is_block(access) { trial(fields).before("s_mov_b32 m0, 0xb") } else { trial(fields) };
    let first = match access.add_lane {
        true => trial(fields).before(format!("s_lshl_b32 s8, {GROUP}, 7\ns_add_u32 s6, s6, s8\ns_addc_u32 s7, s7, 0")),
        false => trial(fields).before(format!("v_add_nc_u32 v2, {}, v2\n{POINTER}", OFFSET - fields.offset as u32)),
    };
    let trials = dice.few_trials(first.clone(), |dice| {
        let glc = dice.rng.bool() && !is_atomic(access);
        let trial = match form.sample.encoding {
            _ if access.add_lane => first.clone(),
            Encoding::Global => {
                trial(Flat { saddr: Some(6), offset: -48, glc, ..fields }).before("v_add_nc_u32 v2, 64, v2")
            }
            _ => trial(Flat { offset: 0, glc, ..fields }).before(format!("v_add_nc_u32 v2, {OFFSET}, v2\n{POINTER}")),
        };
        trial.before(SOME_LANES)
    });
    Probe { setup: vector_setup(form, access, 8), trials }
}

/// Plain accesses fill a place in scratch first, and read it back.
fn scratch(form: &Form, fields: Flat, access: Access, dice: &mut Dice) -> Probe {
    let mut setup = Setup { cells: None, ..vector_setup(form, access, 8) };
    setup.input(Operand::Vgpr(12), Values::Random(4));
    setup.registers = vec![("COMPUTE_PGM_RSRC2.SCRATCH_EN", 1), ("COMPUTE_TMPRING_SIZE.WAVESIZE", 8)];
    let trial = |fields, partial| {
        let mut trial = trial(form, Fields::Flat(fields), access, Operand::Vgpr(4))
            .before(format!("s_mov_b32 m0, 0xb\ns_mov_b32 s8, 16\nv_and_b32 v2, 16, v1\nv_add_nc_u32 v3, {OFFSET}, v2"))
            .before(if fields.saddr.is_some() { "v_mov_b32 v3, 32" } else { "" })
            .before(format!("scratch_store_dwordx4 v3, v[12:15], off\n{}\n{partial}", misalign(access)));
        if access.action == MemoryAction::Store {
            trial.outputs = outputs(Operand::Vgpr(12), 4, Number::Bits);
            trial = trial.after("s_mov_b32 exec_lo, -1\nscratch_load_dwordx4 v[12:15], v3, off");
        }
        trial
    };
    let trials = dice.trials(trial(fields, ""), |_| trial(Flat { vaddr: None, saddr: Some(8), ..fields }, SOME_LANES));
    Probe { setup, trials }
}

/// The group's cell is reached through the register offset, or through the base.
fn scalar(form: &Form, fields: Smem, access: Access, dice: &mut Dice) -> Probe {
    let data = Operand::Sgpr(fields.data);
    let setup = with_data(Setup::scalar(form, ROWS), access, data);
    let scales_offset = form.sample.info().base == rdna_recomp_decoder::ScalarBase::Scratch;
    let trial = |fields: Smem| {
        // GFX7 has room for one offset only.
        let moved = if form.generation() == Generation::Gfx7 { fields.offset } else { 0 };
        let trial =
            trial(form, Fields::Smem(Smem { soffset: 22, offset: fields.offset - moved, ..fields }), access, data);
        match scales_offset {
            true => trial
                .before(format!("s_lshr_b32 s22, {GROUP}, 1\ns_and_b32 s8, {GROUP}, 1\ns_lshl_b32 s8, s8, 5"))
                .before("s_add_u32 s6, s6, s8\ns_addc_u32 s7, s7, 0"),
            false => trial.before(format!(
                "s_mul_i32 s22, {GROUP}, {CELL_BYTES}\ns_add_u32 s22, s22, {}",
                moved as u32 + 4 - access.bytes.min(4) as u32
            )),
        }
    };
    let mut trials = dice.trials(trial(fields), |_| trial(Smem { glc: !fields.glc, ..fields }));
    if access.action == MemoryAction::Load {
        // With a constant offset, `resolve` may read the data itself.
        trials.push(self::trial(form, Fields::Smem(fields), access, data));
    }
    Probe { setup, trials }
}
