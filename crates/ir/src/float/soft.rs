//! f32 and f64 arithmetic made of integer operations, which are the same on every host.
//!
//! It serves where the host's floats cannot: f64 on a host without it, denormals on a host that flushes them,
//! a multiply-add that must round once, and the rounding modes that Vulkan lacks. Denormals are always kept.
//!
//! Each operation unpacks its operands into an [`Unpacked`], computes exactly or with a sticky last bit, and rounds
//! once. Nothing branches: infinities and NaN go through the arithmetic as if they were large numbers, and their
//! result is selected at the end.

use super::digits::Digits;
use super::{Layout, Rounding};
use crate::{Builder, Op, Ty, Value};

const SIGN: u32 = 1 << 31;
/// Below the exponent of any product, so that adding a zero pushes no digits off the end.
const ZERO_EXPONENT: u32 = (-1i32 << 12) as u32;

/// A number whose value is `digits * 2^exponent`, with the binary point just after the top bit of `digits`.
/// That bit need not be set.
struct Unpacked {
    negative: Value,
    exponent: Value,
    digits: Digits,
    /// Where either holds, the exponent and the digits mean nothing. NaN has the last word.
    infinite: Value,
    nan: Value,
}

impl Unpacked {
    fn of(b: &mut Builder, x: Value) -> Self {
        let layout = Layout::of(b.ty(x));
        let (biased, count) = (b.biased_exponent(x), b.u32(layout.exponent_bits));
        let mut digits = Digits::of(b, x).shl(b, count);
        let (fraction, leading) = (b.and(*digits.top(), !SIGN), b.umin(biased, 1));
        let leading = b.shl(leading, 31);
        *digits.top() = b.or(fraction, leading);
        let biased = b.umax(biased, 1);
        let (exponent, [infinite, nan]) = (b.sub(biased, layout.bias() as u32), specials(b, x));
        Self { negative: is_negative(b, x), exponent, digits, infinite, nan }
    }

    fn times(self, b: &mut Builder, other: Self) -> Self {
        let [x_zero, y_zero] = [&self, &other].map(|factor| factor.digits.is_zero(b));
        let (infinite, zero) = (b.or(self.infinite, other.infinite), b.or(x_zero, y_zero));
        let (invalid, nan) = (b.and(infinite, zero), b.or(self.nan, other.nan));
        let sum = b.add(self.exponent, other.exponent);
        let exponent = b.add(sum, 1);
        Self {
            negative: b.xor(self.negative, other.negative),
            exponent: b.select(zero, ZERO_EXPONENT, exponent),
            digits: self.digits.product(b, &other.digits),
            infinite,
            nan: b.or(nan, invalid),
        }
    }

    /// Both have several zeros at the end of their digits. `rounding` only decides the sign of a sum that is zero.
    fn plus(self, b: &mut Builder, other: Self, rounding: Rounding) -> Self {
        /// One bit for a carry, and one for the sign of a difference.
        const HEADROOM: u32 = 2;
        let other_digits = other.digits.resized(b, self.digits.0.len());
        let swapped = b.slt(self.exponent, other.exponent);
        let large = Digits::select(b, swapped, &other_digits, &self.digits);
        let small = Digits::select(b, swapped, &self.digits, &other_digits);
        let (highest, lowest) = (b.smax(self.exponent, other.exponent), b.smin(self.exponent, other.exponent));
        let (exponent, headroom) = (b.add(highest, HEADROOM), b.u32(HEADROOM));
        let distance = b.sub(exponent, lowest);
        let subtracts = b.xor(self.negative, other.negative);
        let small = small.shr_sticky(b, distance).inverted_if(b, subtracts);
        let mut sum = large.shr(b, headroom).0.add(b, &small, subtracts);
        let flipped = b.slt(*sum.top(), 0);
        let digits = sum.inverted_if(b, flipped).add(b, &Digits(smallvec::smallvec![]), flipped);

        let (negative, zero) = (b.select(swapped, other.negative, self.negative), sum.is_zero(b));
        let (negative, cancels) = (b.xor(negative, flipped), b.and(zero, subtracts));
        let negative = b.select(cancels, Value::from_bool(rounding == Rounding::Down), negative);
        let negative = b.select(other.infinite, other.negative, negative);
        let (both_infinite, nan) = (b.and(self.infinite, other.infinite), b.or(self.nan, other.nan));
        let invalid = b.and(both_infinite, subtracts);
        Self {
            negative: b.select(self.infinite, self.negative, negative),
            exponent,
            digits,
            infinite: b.or(self.infinite, other.infinite),
            nan: b.or(nan, invalid),
        }
    }

    /// Sets the top bit of the digits, unless they are zero.
    fn normalized(self, b: &mut Builder) -> Self {
        let zeros = self.digits.leading_zeros(b);
        Self { exponent: b.sub(self.exponent, zeros), digits: self.digits.shl(b, zeros), ..self }
    }

    fn scaled(self, b: &mut Builder, exponent: Value) -> Self {
        Self { exponent: b.add(self.exponent, exponent), ..self }
    }

    fn rounded(self, b: &mut Builder, ty: Ty, rounding: Rounding) -> Value {
        let layout = Layout::of(ty);
        let Self { negative, exponent, digits, infinite, nan } = self.normalized(b);
        let mut digits = digits.resized(b, ty.bits() as usize / 32);
        let (is_zero, lowest) = (b.eq(*digits.top(), 0), b.u32((1 - layout.bias()) as u32));
        let kept_exponent = b.smax(exponent, lowest);
        let underflow = b.sub(kept_exponent, exponent);
        let (digits, count) = (digits.shr_sticky(b, underflow), b.u32(layout.exponent_bits));
        let (mut significand, _) = digits.shr(b, count);
        let rest = b.field(digits.0[0], 0, layout.exponent_bits);

        let outward = match rounding {
            Rounding::Up => b.not(negative),
            Rounding::Down => negative,
            _ => Value::from_bool(rounding == Rounding::Nearest),
        };
        let increments = if rounding == Rounding::Nearest {
            let (odd, half) = (b.and(significand.0[0], 1), b.u32(1 << (layout.exponent_bits - 1)));
            let nudged = b.add(rest, odd);
            b.ult(half, nudged)
        } else {
            let inexact = b.ne(rest, 0);
            b.and(inexact, outward)
        };
        // The leading digit adds the missing 1 to the exponent field, and a carry out of it another.
        let field = b.sub(kept_exponent, lowest);
        let field = b.select(is_zero, 0, field);
        let placed = b.shl(field, layout.fraction_bits % 32);
        *significand.top() = b.add(*significand.top(), placed);
        let magnitude = significand.add(b, &Digits(smallvec::smallvec![]), increments).value(b);

        let [largest, infinity, quiet_nan] =
            [layout.infinity() - 1, layout.infinity(), layout.encode(f64::NAN)].map(|bits| b.constant_of(ty, bits));
        let (fits, limit) = (b.ult(field, 2 * layout.bias() as u32), b.select(outward, infinity, largest));
        let magnitude = b.select(fits, magnitude, limit);
        let magnitude = b.select(infinite, infinity, magnitude);
        let magnitude = b.select(nan, quiet_nan, magnitude);
        let sign = b.select(negative, SIGN, 0);
        b.map_top_word(magnitude, |b, top| b.or(top, sign))
    }
}

/// The bits of a float without its sign.
pub fn magnitude(b: &mut Builder, x: Value) -> Value {
    let sign = 1 << ((b.ty(x).bits() - 1) % 32);
    b.map_top_word(x, |b, top| b.and(top, sign - 1))
}

pub fn negated(b: &mut Builder, x: Value) -> Value {
    let sign = 1 << ((b.ty(x).bits() - 1) % 32);
    b.map_top_word(x, |b, top| b.xor(top, sign))
}

fn is_negative(b: &mut Builder, x: Value) -> Value {
    let top = b.top_word(x);
    b.slt(top, 0)
}

/// The top word of the magnitude, with bit 0 set if any bit below it is. It orders magnitudes against powers of two.
pub fn leading_magnitude(b: &mut Builder, x: Value) -> Value {
    let size = magnitude(b, x);
    Digits::of(b, size).resized(b, 1).0[0]
}

/// Whether `x` is infinite, and whether it is NaN.
fn specials(b: &mut Builder, x: Value) -> [Value; 2] {
    let ty = b.ty(x);
    let (size, infinity) = (leading_magnitude(b, x), b.u32((Layout::of(ty).infinity() >> (ty.bits() - 32)) as u32));
    [b.eq(size, infinity), b.ult(infinity, size)]
}

pub fn is_nan(b: &mut Builder, x: Value) -> Value {
    specials(b, x)[1]
}

pub fn sum(b: &mut Builder, x: Value, y: Value, rounding: Rounding) -> Value {
    let ([p, q], ty) = ([x, y].map(|term| Unpacked::of(b, term)), b.ty(x));
    p.plus(b, q, rounding).rounded(b, ty, rounding)
}

pub fn product(b: &mut Builder, x: Value, y: Value, rounding: Rounding) -> Value {
    let ([p, q], ty) = ([x, y].map(|factor| Unpacked::of(b, factor)), b.ty(x));
    p.times(b, q).rounded(b, ty, rounding)
}

/// `(x * y + z) * 2^scale`, rounded once.
pub fn fused(b: &mut Builder, operands: [Value; 3], scale: Value, rounding: Rounding) -> Value {
    let ([x, y, z], ty) = (operands.map(|operand| Unpacked::of(b, operand)), b.ty(operands[0]));
    // Scaling up brings back digits that lie below a denormal addend's.
    let z = if scale == Value::ZERO { z } else { z.normalized_or_lowest(b) };
    x.times(b, y).plus(b, z, rounding).scaled(b, scale).rounded(b, ty, rounding)
}

impl Unpacked {
    /// As [`Self::normalized`], for a zero too.
    fn normalized_or_lowest(self, b: &mut Builder) -> Self {
        let (zero, normal) = (self.digits.is_zero(b), self.normalized(b));
        Self { exponent: b.select(zero, ZERO_EXPONENT, normal.exponent), ..normal }
    }
}

/// `x * 2^scale`, as an f32 or an f64.
pub fn converted(b: &mut Builder, x: Value, scale: Value, to: Ty, rounding: Rounding) -> Value {
    Unpacked::of(b, x).scaled(b, scale).rounded(b, to, rounding)
}

pub fn from_integer(b: &mut Builder, x: Value, signed: bool, to: Ty, rounding: Rounding) -> Value {
    let (negative, size) = if signed { (b.slt(x, 0), b.unary(Op::SAbs, x)) } else { (Value::FALSE, x) };
    let (exponent, digits) = (b.u32(31), Digits::of(b, size));
    Unpacked { negative, exponent, digits, infinite: Value::FALSE, nan: Value::FALSE }.rounded(b, to, rounding)
}

/// As [`Op::FToU`] and [`Op::FToS`].
pub fn to_integer(b: &mut Builder, x: Value, signed: bool) -> Value {
    let Unpacked { negative, exponent, mut digits, nan, .. } = Unpacked::of(b, x);
    let (count, fits, below_one) = (b.not(exponent), b.slt(exponent, 32), b.slt(exponent, 0));
    let size = b.shr(*digits.top(), count);
    let (size, mut is_zero) = (b.select(fits, size, u32::MAX), b.or(below_one, nan));
    let integer = if signed {
        let limit = b.select(negative, SIGN, SIGN - 1);
        let size = b.umin(size, limit);
        let opposite = b.sub(Value::ZERO, size);
        b.select(negative, opposite, size)
    } else {
        is_zero = b.or(is_zero, negative);
        size
    };
    b.select(is_zero, 0, integer)
}

/// `FRcp`, `FRsq` or `FSqrt` of an f64. `estimate` computes the same of a number near 1 whose type is `through`.
/// The hardware's results are only as precise as an f32.
pub fn root(
    b: &mut Builder,
    op: Op,
    x: Value,
    through: Ty,
    estimate: impl FnOnce(&mut Builder, Value) -> Value,
) -> Value {
    let number = Unpacked::of(b, x).normalized(b);
    let kept = b.and(number.exponent, u32::from(op != Op::FRcp));
    let removed = b.sub(number.exponent, kept);
    let near_one = Unpacked { exponent: kept, ..number }.rounded(b, through, Rounding::Nearest);
    let (result, scale) = (estimate(b, near_one), b.sar(removed, u32::from(op != Op::FRcp)));
    let scale = if op == Op::FSqrt { scale } else { b.sub(Value::ZERO, scale) };
    converted(b, result, scale, Ty::B64, Rounding::Nearest)
}

/// `FFloor`, `FCeil`, `FTrunc` or `FRound`.
pub fn to_whole(b: &mut Builder, op: Op, x: Value) -> Value {
    let ty = b.ty(x);
    let layout = Layout::of(ty);
    let [zero, last_place, half, one] =
        [0, 1, layout.encode(0.5), layout.encode(1.0)].map(|bits| b.constant_of(ty, bits));
    let (biased, no_fraction) = (b.biased_exponent(x), b.u32(layout.bias() as u32 + layout.fraction_bits));
    let limited = b.umin(biased, no_fraction);
    let fraction_bits = b.sub(no_fraction, limited);
    let (unit, size, negative) = (b.shl(last_place, fraction_bits), magnitude(b, x), is_negative(b, x));
    let fraction = b.sub(unit, last_place);
    // What is added before the fraction is dropped, and whether a magnitude below 1 becomes 1.
    let (addend, rises) = if op == Op::FRound {
        let (is_odd, almost_half) = (b.test(size, unit), b.shr(fraction, 1));
        let half_unit = b.shr(unit, 1);
        (b.select(is_odd, half_unit, almost_half), b.ult(half, size))
    } else {
        let outward = match op {
            Op::FFloor => negative,
            Op::FCeil => b.not(negative),
            _ => Value::FALSE,
        };
        let is_nonzero = b.ne(size, zero);
        (b.select(outward, fraction, zero), b.and(outward, is_nonzero))
    };
    let (raised, below_one) = (b.add(size, addend), b.ult(biased, layout.bias() as u32));
    let (large, small) = (b.and_not(raised, fraction), b.select(rises, one, zero));
    let whole = b.select(below_one, small, large);
    b.with_sign_of(whole, x)
}

/// `FEq`, `FNe`, `FLt` or `FLe`.
pub fn compare(b: &mut Builder, op: Op, x: Value, y: Value) -> Value {
    let [p, q] = [x, y].map(|operand| {
        let (size, negative, zero) = (magnitude(b, operand), is_negative(b, operand), b.constant_of(b.ty(x), 0));
        let opposite = b.sub(zero, size);
        b.select(negative, opposite, size)
    });
    let on_integers = match op {
        Op::FEq => Op::Eq,
        Op::FNe => Op::Ne,
        Op::FLt => Op::SLt,
        _ => Op::SLe,
    };
    let (holds, x_is_nan, y_is_nan) = (b.binary(on_integers, p, q), is_nan(b, x), is_nan(b, y));
    let unordered = b.or(x_is_nan, y_is_nan);
    b.and_not(holds, unordered)
}

/// Whether `FMin` or `FMax` gives `x` and not `y`. Of two equal operands it gives `y`.
pub fn wins(b: &mut Builder, op: Op, x: Value, y: Value) -> Value {
    let [low, high] = if op == Op::FMin { [x, y] } else { [y, x] }.map(|operand| {
        let sign = b.sar(operand, b.ty(operand).bits() - 1);
        let flip = b.shr(sign, 1);
        b.xor(operand, flip)
    });
    let (ascends, x_is_nan, y_is_nan) = (b.slt(low, high), is_nan(b, x), is_nan(b, y));
    let better = b.or(ascends, y_is_nan);
    b.and_not(better, x_is_nan)
}

/// A zero of the same sign in place of a denormal.
pub fn flushed(b: &mut Builder, x: Value) -> Value {
    let (biased, sign) = (b.biased_exponent(x), b.sign_of(x));
    let (is_tiny, zero) = (b.eq(biased, 0), b.with_top_word(b.ty(x), sign, 0));
    b.select(is_tiny, zero, x)
}

/// Whether `x` is so small, without being zero, that a sum, product or multiply-add with it might meet a denormal.
///
/// The last digit of any other f32 is worth at least 2^-63, and that of a product of two at least 2^-126. So
/// every exact result is zero or a normal number, and a host that flushes denormals computes it rightly.
pub fn is_near_denormal(b: &mut Builder, x: Value) -> Value {
    let ty = b.ty(x);
    let layout = Layout::of(ty);
    let limit = super::power_of_two((1 - layout.bias()) / 2 + layout.fraction_bits as i32);
    if b.float_range(x).excludes_below(limit) {
        return Value::FALSE;
    }
    let size = leading_magnitude(b, x);
    let above_zero = b.sub(size, 1);
    b.ult(above_zero, (layout.encode(limit) >> (ty.bits() - 32)) as u32 - 1)
}
