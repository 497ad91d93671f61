//! When a device's result counts as the interpreter's.

use half::f16;
use rdna_recomp_decoder::{Format, Half};

/// What a register or a piece of memory holds. Floats are equal if both are NaN, since payloads are not promised.
#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    Bits,
    /// An f16, with plain bits in the other half.
    Half(Half),
    Halves,
    Single,
    Double,
}

/// How far a finite float may be off: by either measure.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Tolerance {
    pub ulps: u32,
    pub absolute: f64,
}

impl Number {
    pub fn of(format: Format) -> Self {
        match format {
            Format::F16 => Self::Half(Half::Low),
            Format::F16x2 => Self::Halves,
            Format::F32 => Self::Single,
            Format::F64 => Self::Double,
            _ => Self::Bits,
        }
    }

    pub fn dwords(self) -> usize {
        1 + usize::from(self == Self::Double)
    }

    pub fn accepts(self, got: u64, want: u64, tolerance: Tolerance) -> bool {
        let half = |shift: u32| tolerance.accepts(16, got >> shift & 0xffff, want >> shift & 0xffff);
        match self {
            Self::Bits => got == want,
            Self::Half(Half::Low) => half(0) && got >> 16 == want >> 16,
            Self::Half(Half::High) => half(16) && got as u16 == want as u16,
            Self::Halves => half(0) && half(16),
            Self::Single => tolerance.accepts(32, got, want),
            Self::Double => tolerance.accepts(64, got, want),
        }
    }
}

/// Whether two f32 or f64 have the same sign, and neither is above the least normal number. Without `loosely`, one
/// must be that number: a host may flush a result that rounds up to it.
pub fn both_tiny(number: Number, got: u64, want: u64, loosely: bool) -> bool {
    let (sign, least_normal) = match number {
        Number::Single => (1 << 31, 1 << 23),
        Number::Double => (1 << 63, 1 << 52),
        _ => return false,
    };
    let larger = (got & !sign).max(want & !sign);
    (got ^ want) & sign == 0 && (larger == least_normal || (loosely && larger < least_normal))
}

impl Tolerance {
    fn accepts(self, width: u32, got: u64, want: u64) -> bool {
        let [x, y] = [got, want].map(|bits| match width {
            16 => f16::from_bits(bits as u16).to_f64(),
            32 => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        });
        let is_near = got.abs_diff(want) <= self.ulps.into() || (self.absolute > 0.0 && (x - y).abs() <= self.absolute);
        got == want || (x.is_nan() && y.is_nan()) || (x.is_finite() && y.is_finite() && is_near)
    }

    /// For the report; nothing if results must be equal.
    pub fn describe(self) -> Option<String> {
        match (self.ulps, self.absolute) {
            (0, 0.0) => None,
            (ulps, 0.0) => Some(format!("within {ulps} ULP")),
            (_, absolute) => Some(format!("within {absolute:.1e}")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EXACT: Tolerance = Tolerance { ulps: 0, absolute: 0.0 };
    const NEAR: Tolerance = Tolerance { ulps: 2, absolute: 0.0 };

    #[test]
    fn only_a_nans_payload_is_free() {
        assert!(Number::Single.accepts(0x7fc0_0000, 0xffc0_0001, EXACT));
        assert!(!Number::Bits.accepts(0x7fc0_0000, 0xffc0_0001, EXACT));
        assert!(!Number::Single.accepts(0, 0x8000_0000, NEAR));
        assert!(!Number::Single.accepts(0x7f80_0001, 0x7f80_0000, NEAR));
        assert!(!Number::Half(Half::Low).accepts(0x7e00_3c00, 0x7e01_3c00, NEAR));
    }

    #[test]
    fn a_tolerance_stops_short_of_infinity() {
        assert!(Number::Single.accepts(0x3f80_0001, 0x3f7f_ffff, NEAR));
        assert!(!Number::Single.accepts(0x3f80_0002, 0x3f7f_ffff, NEAR));
        assert!(!Number::Single.accepts(0x7f7f_ffff, 0x7f80_0000, NEAR));
    }
}
