//! Trigonometry and cube maps.

use std::f64::consts::TAU;

use super::{Arithmetic, Exact, Rounding};

/// The first 1,201 bits after the point of 2/π.
#[rustfmt::skip]
const TWO_OVER_PI: [u64; 19] = [
    0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,
    0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4,
    0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
    0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b0000,
];

impl Arithmetic {
    /// The 53 bits of 2/π that matter, as segment number `segment`, when `angle` is reduced.
    pub fn trig_preop(&self, angle: u64, segment: u32) -> u64 {
        const DIGITS: u32 = f64::MANTISSA_DIGITS;
        let exponent = self.float.exponent(angle);
        let shift = (segment & 31) * DIGITS + (exponent - 1077).max(0) as u32;
        let word = |index: u32| u128::from(TWO_OVER_PI.get(index as usize).copied().unwrap_or(0));
        let window = (word(shift / 64) << 64 | word(shift / 64 + 1)) << (shift % 64);
        let digits = (window >> (u128::BITS - DIGITS)) as f64;
        let scale = if exponent >= 1968 { 128 } else { 0 } - (DIGITS + shift) as i32;
        self.rounding(Rounding::TowardZero).round(Exact::from(digits).scale(scale))
    }
}

/// The sine of an angle in turns. Reducing in turns is exact, so the zeros are too.
pub(crate) fn sin_turns(angle: f64) -> f64 {
    if angle == 0.0 {
        return angle;
    }
    let reduced = angle - angle.round_ties_even();
    let folded = if reduced.abs() > 0.25 { 0.5f64.copysign(reduced) - reduced } else { reduced };
    (folded * TAU).sin()
}

pub(crate) fn cos_turns(angle: f64) -> f64 {
    sin_turns(0.25 - (angle - angle.round_ties_even()).abs())
}

/// Where a direction meets a cube.
pub(crate) struct Cube {
    pub face: u32,
    pub s: f64,
    pub t: f64,
    /// The component along the face's axis.
    pub major: f64,
}

impl Cube {
    pub fn project([x, y, z]: [f64; 3]) -> Self {
        let (face, s, t, major) = if z.abs() >= x.abs() && z.abs() >= y.abs() {
            if z < 0.0 { (5, -x, -y, z) } else { (4, x, -y, z) }
        } else if y.abs() >= x.abs() {
            if y < 0.0 { (3, x, -z, y) } else { (2, x, z, y) }
        } else if x < 0.0 {
            (1, z, -y, x)
        } else {
            (0, -z, -y, x)
        };
        Self { face, s, t, major }
    }

    /// The direction of the point (`s`, `t`) of a face that spans -1 to 1.
    pub fn direction(face: u32, s: f64, t: f64) -> [f64; 3] {
        match face {
            0 => [1.0, -t, -s],
            1 => [-1.0, -t, s],
            2 => [s, 1.0, t],
            3 => [s, -1.0, -t],
            4 => [s, -t, 1.0],
            _ => [-s, -t, -1.0],
        }
    }
}
