//! What each atomic does to the value in memory.

use std::cmp::Ordering;

use rdna_recomp_decoder::AtomicOp;

use crate::bits::{bit, ones, signed};
use crate::number::{Arithmetic, BF16, F16, F32, F64, Rounding};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Atomic {
    op: AtomicOp,
    pub bytes: u32,
    data: u64,
    /// What a compare and swap compares with.
    second: u64,
}

impl Atomic {
    pub fn is_compare_swap(op: AtomicOp) -> bool {
        matches!(op, AtomicOp::CompareSwap | AtomicOp::FCompareSwap)
    }

    pub fn operand_dwords(op: AtomicOp, bytes: u32) -> u32 {
        bytes / 4 * if Self::is_compare_swap(op) { 2 } else { 1 }
    }

    /// `operands` is the data, and above it any second operand.
    pub fn new(op: AtomicOp, bytes: u32, operands: u128) -> Self {
        let [data, second] = [0, 8 * bytes].map(|start| (operands >> start) as u64 & ones(8 * bytes));
        Self { op, bytes, data, second }
    }

    pub fn apply(self, old: u64, mode: u32) -> u64 {
        use AtomicOp::*;
        let Self { data, second, .. } = self;
        let math = Arithmetic::new(if self.bytes == 8 { F64 } else { F32 }, mode).rounding(Rounding::NearestEven);
        // A minimum or maximum compares flushed numbers, and stores the one that wins as it is.
        let choose = |wanted: Ordering| match [old, data].into_iter().find(|&bits| math.float.is_signalling(bits)) {
            Some(nan) => nan | math.float.quiet_bit(),
            None if math.float.is_nan(data) => old,
            None if math.float.is_nan(old) || math.read(data).total_cmp(&math.read(old)) == wanted => data,
            None => old,
        };
        let signed = |&value: &u64| signed(value, 8 * self.bytes);
        match self.op {
            Swap => data,
            CompareSwap if old == second => data,
            FCompareSwap if math.read(old) == math.read(second) => math.operand(data),
            CompareSwap => old,
            FCompareSwap => math.operand(old),
            Add => old.wrapping_add(data),
            Sub => old.wrapping_sub(data),
            ReverseSub => data.wrapping_sub(old),
            ClampedSub => old.saturating_sub(data),
            SMin => std::cmp::min_by_key(old, data, signed),
            SMax => std::cmp::max_by_key(old, data, signed),
            UMin => old.min(data),
            UMax => old.max(data),
            And => old & data,
            Or => old | data,
            Xor => old ^ data,
            Inc if old >= data => 0,
            Inc => old + 1,
            Dec if old == 0 || old > data => data,
            Dec => old - 1,
            FMin => choose(Ordering::Less),
            FMax => choose(Ordering::Greater),
            FAdd => math.add(old, data),
            MaskOr => old & !data | second,
            Wrap => old.checked_sub(data).unwrap_or(old.wrapping_add(second)),
            ConditionalSub => old.checked_sub(data).unwrap_or(old),
            PackedAddF16 | PackedAddBf16 => {
                // They keep denormals in every mode.
                let math = Arithmetic::new(if self.op == PackedAddF16 { F16 } else { BF16 }, 0xf0);
                math.add(old & 0xffff, data & 0xffff) | math.add(old >> 16, data >> 16) << 16
            }
            // `Machine::flat` refuses it.
            OrderedAdd => old,
            ConditionalSwap => {
                let dword =
                    |start: u32| if bit(data, start + 31) { data & ones(31) << start } else { old & ones(32) << start };
                dword(0) | dword(32)
            }
        }
    }
}
