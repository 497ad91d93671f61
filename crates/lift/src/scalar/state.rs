//! The hardware registers of `s_getreg` and `s_setreg`.

use rdna_recomp_abi::{ApproximationKind, Fault};
use rdna_recomp_decoder::{Generation, Inst, Opcode, sgpr};
use rdna_recomp_ir::memory::aperture;
use rdna_recomp_ir::{Op, Ty, Value};
use rdna_recomp_state::stages::StageState;

use crate::cx::Cx;
use crate::variables::Var;

const MODE: u32 = 1;
const STATUS: u32 = 2;
const TRAP_STATUS: u32 = 3;
const MEMORY_BASES: u32 = 15;
const FLAT_SCRATCH_LOW: u32 = 20;
const FLAT_SCRATCH_HIGH: u32 = 21;
const SHADER_CYCLES: u32 = 29;
const SHADER_CYCLES_HIGH: u32 = 30;
/// Stands for a register that a generation lacks, or that means something else there.
const OTHER: u32 = 0;

fn field_mask(offset: u32, count: u32) -> u32 {
    u32::MAX >> (32 - count) << offset
}

/// The bits of [`Cx::mode`] that are the register's own. GFX12 has none for clamps and signalling NaNs.
fn mode_bits(cx: &Cx<'_>) -> u32 {
    !(StageState::ALWAYS_SCALES | if cx.generation() == Generation::Gfx12 { 0x300 } else { 0 })
}

pub fn set_mode(cx: &mut Cx<'_>, offset: u32, count: u32, bits: u32) {
    let mask = field_mask(offset, count) & mode_bits(cx);
    cx.mode = cx.mode & !mask | bits << offset & mask;
}

fn read(cx: &mut Cx<'_>, register: u32, wanted: u32) -> Value {
    const SCC: u32 = 1;
    const EXECZ: u32 = 1 << 9;
    const VCCZ: u32 = 1 << 10;
    match register {
        MODE => cx.b.u32(cx.mode & mode_bits(cx)),
        MEMORY_BASES => cx.b.u32(aperture::SHARED | aperture::PRIVATE >> 16),
        FLAT_SCRATCH_LOW | FLAT_SCRATCH_HIGH => cx.get(Var::FLAT_SCRATCH[(register - FLAT_SCRATCH_LOW) as usize]),
        SHADER_CYCLES | SHADER_CYCLES_HIGH => {
            let clock = cx.b.inst(Op::Clock, Ty::B64, &[], 0);
            let word = if register == SHADER_CYCLES { cx.b.low(clock) } else { cx.b.high(clock) };
            cx.approximate(ApproximationKind::Clock);
            if cx.generation() == Generation::Gfx12 { word } else { cx.b.field(word, 0, 20) }
        }
        STATUS => {
            let has_scc = cx.generation() != Generation::Gfx12;
            if wanted & !(SCC | EXECZ | VCCZ) != 0 {
                cx.approximate(ApproximationKind::HardwareState);
            }
            let flags = [
                (cx.scc(), SCC * u32::from(has_scc)),
                (cx.is_empty(sgpr::EXEC_LO), EXECZ),
                (cx.is_empty(sgpr::VCC_LO), VCCZ),
            ];
            flags.into_iter().fold(Value::ZERO, |status, (is_set, bit)| {
                let bit = cx.b.select(is_set, bit & wanted, 0);
                cx.b.or(status, bit)
            })
        }
        _ => {
            cx.approximate(ApproximationKind::HardwareState);
            Value::ZERO
        }
    }
}

/// The register that an instruction names, and the offset and count of its bits.
fn named_field(inst: &Inst) -> (u32, u32, u32) {
    let word = u32::from(inst.immediate());
    let offset = word >> 6 & 0x1f;
    let register = match (inst.info().generation, word & 0x3f) {
        (Generation::Gfx7, MEMORY_BASES..)
        | (Generation::Gfx10, SHADER_CYCLES_HIGH)
        | (Generation::Gfx12, TRAP_STATUS..SHADER_CYCLES) => OTHER,
        (_, register) => register,
    };
    (register, offset, ((word >> 11) + 1).min(32 - offset))
}

/// The bits of MODE that an `s_setreg` may set.
pub fn mode_bits_written(inst: &Inst) -> u32 {
    let (register, offset, count) = named_field(inst);
    let bits = if inst.opcode == Opcode::SSetregImm32B32 { inst.literal } else { u32::MAX };
    if register == MODE { bits << offset & field_mask(offset, count) } else { 0 }
}

pub fn hardware_register(cx: &mut Cx<'_>, inst: &Inst) -> Result<(), Fault> {
    let (register, offset, count) = named_field(inst);
    let mask = field_mask(offset, count);
    if inst.opcode == Opcode::SGetregB32 {
        let whole = read(cx, register, mask);
        let field = cx.b.field(whole, offset, count);
        cx.write(inst.dst, field);
        return Ok(());
    }
    let value = cx.src(inst, 0);
    match register {
        MODE => {
            let bits =
                cx.b.constant(value).ok_or_else(|| Fault::unsupported("the float mode is not a constant here"))?;
            set_mode(cx, offset, count, bits as u32);
        }
        FLAT_SCRATCH_LOW | FLAT_SCRATCH_HIGH => {
            let (old, placed) = (read(cx, register, mask), cx.b.shl(value, offset));
            let (kept, new) = (cx.b.and(old, !mask), cx.b.and(placed, mask));
            let whole = cx.b.or(kept, new);
            cx.set(Var::FLAT_SCRATCH[(register - FLAT_SCRATCH_LOW) as usize], whole);
        }
        TRAP_STATUS => cx.approximate(ApproximationKind::HardwareState),
        _ => return Err(Fault::unsupported("writing this hardware register has no match in Vulkan")),
    }
    Ok(())
}
