//! An f32 multiply-add that rounds once, on a host that has neither that nor f64.
//!
//! This is Boldo and Melquiond's (2008): the product's error is found exactly, and added to the sum's error with
//! rounding to odd, so that the last addition rounds as the whole would.

use rdna_recomp_ir::float::{Rounding, power_of_two};
use rdna_recomp_ir::{Builder, Op, Value};

pub fn in_f32(b: &mut Builder, [x, y, z]: [Value; 3]) -> Value {
    // Scaling keeps a large product from overflowing, and a small one's error from underflowing.
    let plain_product = b.fmul(x, y);
    let (size, addend_size) = (b.fabs(plain_product), b.fabs(z));
    let (is_large, is_small) = (b.fgt(size, power_of_two(100)), b.flt(size, power_of_two(-80)));
    let (has_room, x_size) = (b.flt(addend_size, power_of_two(40)), b.fabs(x));
    let x_has_room = b.flt(x_size, power_of_two(60));
    let is_small = [has_room, x_has_room].into_iter().fold(is_small, |all, test| b.and(all, test));
    let [scale, unscale] = [1, -1].map(|sign| {
        let up = b.select(is_small, power_of_two(sign * 64), 1.0);
        b.select(is_large, power_of_two(sign * -4), up)
    });
    // Beside a large product, only the sign of a small addend matters, and scaling it down could lose that.
    let is_slight = b.flt(addend_size, 1.0);
    let (stays, scaled_z) = (b.and(is_large, is_slight), b.fmul(z, scale));
    let (scaled_x, scaled_z) = (b.fmul(x, scale), b.select(stays, z, scaled_z));

    let product = b.fmul(scaled_x, y);
    let negated = b.fneg(product);
    let error = plus_product(b, negated, scaled_x, y);
    let (sum, sum_error) = b.two_sum(scaled_z, product);
    let rest = b.rounded_sum(sum_error, error, Rounding::Odd);
    let corrected = b.fadd(sum, rest);
    // The errors are NaN beside an infinity, and would lose the sign of a zero.
    let is_ordinary = b.binary(Op::FNe, rest, 0.0);
    let result = b.select(is_ordinary, corrected, sum);
    b.fmul(result, unscale)
}

/// `start + x * y`, where the two nearly cancel, from products of 12 digits each. Every step is exact.
pub fn plus_product(b: &mut Builder, start: Value, x: Value, y: Value) -> Value {
    let [[x_high, x_low], [y_high, y_low]] = [x, y].map(|factor| {
        let high = b.and(factor, u32::MAX << 12);
        [high, b.fsub(factor, high)]
    });
    let terms = [(x_high, y_high), (x_high, y_low), (x_low, y_high), (x_low, y_low)];
    terms.into_iter().fold(start, |sum, (x, y)| b.fma(x, y, sum))
}
