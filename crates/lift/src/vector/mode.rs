//! What the MODE register's bits mean to arithmetic.

use rdna_recomp_decoder::{Inst, Opcode};
use rdna_recomp_ir::Ty;
use rdna_recomp_ir::float::Rounding;
use rdna_recomp_ir::memory::Update;
use rdna_recomp_state::stages::StageState;

#[derive(Debug, Clone, Copy)]
pub(super) struct Mode(pub u32);

const ROUNDING: u32 = 0;
const DENORMALS: u32 = 4;
const KEEPS_INPUT: u32 = 1;
const KEEPS_OUTPUT: u32 = 2;

impl Mode {
    /// f32 has a field's low two bits; f16 and f64 share the next two.
    #[inline]
    fn field(self, start: u32, ty: Ty) -> u32 {
        self.0 >> (start + if ty == Ty::B32 { 0 } else { 2 }) & 3
    }

    #[inline]
    pub fn rounding(self, ty: Ty) -> Rounding {
        [Rounding::Nearest, Rounding::Up, Rounding::Down, Rounding::Zero][self.field(ROUNDING, ty) as usize]
    }

    pub fn rounding_to_nearest(self) -> Self {
        Self(self.0 & !(0xf << ROUNDING))
    }

    #[inline]
    pub fn flushes_input(self, ty: Ty) -> bool {
        self.field(DENORMALS, ty) & KEEPS_INPUT == 0
    }

    #[inline]
    pub fn flushes_output(self, ty: Ty) -> bool {
        self.field(DENORMALS, ty) & KEEPS_OUTPUT == 0
    }

    /// DX10_CLAMP: clamping makes NaN zero.
    pub fn clamps_nan(self) -> bool {
        self.0 >> 8 & 1 != 0
    }

    pub fn ieee(self) -> bool {
        self.0 >> 9 & 1 != 0
    }

    /// Whether `omod` applies to a result of `ty`.
    pub fn scales(self, ty: Ty) -> bool {
        self.0 & StageState::ALWAYS_SCALES != 0 || (!self.ieee() && self.flushes_output(ty))
    }

    /// FP16_OVFL: an f16 result that overflows becomes the largest finite one.
    #[inline]
    pub fn saturates_f16(self) -> bool {
        self.0 >> 23 & 1 != 0
    }
}

/// The form of a float atomic on `bytes` that treats denormals as the mode says. Other atomics stay as they are.
pub fn float_update(update: Update, mode: u32, bytes: u32) -> Update {
    let (mode, ty) = (Mode(mode), if bytes == 8 { Ty::B64 } else { Ty::B32 });
    match (update, mode.flushes_input(ty), mode.flushes_output(ty)) {
        (Update::FCompareSwap, true, _) => Update::FCompareSwapFlushing,
        (Update::FMin, true, _) => Update::FMinFlushing,
        (Update::FMax, true, _) => Update::FMaxFlushing,
        (Update::FAdd, true, true) => Update::FAddFlushing,
        (Update::FAdd, true, false) => Update::FAddFlushingOperands,
        (Update::FAdd, false, true) => Update::FAddFlushingResult,
        _ => update,
    }
}

/// Whether f32 denormals are flushed at every instruction, so that the host can be left to do it. Otherwise
/// the host keeps them, and instructions that flush say so themselves.
pub fn always_flushes_f32<'a>(initial_mode: u32, code: impl IntoIterator<Item = &'a Inst>) -> bool {
    let keeps = |mode: u32| Mode(mode).field(DENORMALS, Ty::B32) != 0;
    let may_keep = |inst: &Inst| match inst.opcode {
        Opcode::SDenormMode => inst.immediate() & 3 != 0,
        Opcode::SSetregB32 | Opcode::SSetregImm32B32 => keeps(crate::scalar::mode_bits_written(inst)),
        _ => false,
    };
    !keeps(initial_mode) && !code.into_iter().any(may_keep)
}
