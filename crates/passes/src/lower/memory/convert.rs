//! Converts between an element in memory and the components in registers.
//!
//! A format may be known or be a value of the shader. The code is the same: where it is known, the selects on
//! widths and selectors fold away, and only its own numeric kind is built.

use rdna_recomp_ir::{Builder, Op, Ty, Value};
use rdna_recomp_state::buffers::{BufferDescriptor, ElementLayout, Format, NumericKind, Selector};
use rdna_recomp_state::layouts::Layouts;

use super::pick;
use super::region::Dwords;

/// In the order of their numbers within a family of formats.
const KINDS: [NumericKind; 8] = {
    use NumericKind::*;
    [Unorm, Snorm, Uscaled, Sscaled, Uint, Sint, Float, SnormOgl]
};
/// The widths of the components that can be normalised.
const NORMALISED_WIDTHS: [u32; 5] = [2, 8, 10, 11, 16];
const ONE: u32 = 1f32.to_bits();
const FRACTION_BITS: u32 = 23;
const EXPONENT_BIAS: u32 = 127;
const SMALL_EXPONENT_BITS: u32 = 5;
const SMALL_EXPONENT_BIAS: u32 = 15;

#[derive(Clone, Copy)]
pub struct Codec {
    /// The element's size: 0 for a format that buffers cannot have.
    pub bytes: Value,
    /// The width of each component, one to a byte.
    widths: Value,
    /// An index in [`KINDS`].
    kind: Value,
    /// How many of those it may be.
    kinds: usize,
    /// As in a V#.
    selectors: Value,
    /// Registers hold 16 bits of each component.
    half: bool,
    /// See `Layouts::unsigned_alpha`.
    pub unsigned_alpha: bool,
}

fn kind_number(layout: ElementLayout) -> u32 {
    KINDS.iter().position(|&kind| kind == layout.kind).unwrap_or(0) as u32
}

impl Codec {
    pub fn known(b: &mut Builder, format: Format, selectors: [Selector; 4], half: bool) -> Self {
        let [bytes, widths, kind] = format
            .layout()
            .map_or([0; 3], |layout| [layout.bytes(), u32::from_le_bytes(layout.bits), kind_number(layout)])
            .map(|bits| b.u32(bits));
        Self {
            bytes,
            widths,
            kind,
            kinds: KINDS.len(),
            selectors: b.u32(if bytes == Value::ZERO { 0 } else { Selector::pack(selectors) }),
            half,
            unsigned_alpha: false,
        }
    }

    /// For the format and the selectors in a V#'s last dword.
    pub fn of_descriptor(b: &mut Builder, word: Value, half: bool, layouts: &Layouts) -> Self {
        let format = b.field(word, BufferDescriptor::FORMAT.shift, BufferDescriptor::FORMAT.bits);
        let (mut widths, mut first) = (Value::ZERO, Value::ZERO);
        let mut family = None;
        let (end, kinds) = if layouts.has_snorm_ogl { (127, 8) } else { (Format::LAST_BUFFER_FORMAT.0 + 1, 7) };
        for number in 1..=end {
            let layout = Format(number).layout();
            if std::mem::replace(&mut family, layout.map(|layout| layout.bits)) != family {
                let earlier = b.ult(format, u32::from(number));
                widths = b.select(earlier, widths, u32::from_le_bytes(family.unwrap_or([0; 4])));
                first = b.select(earlier, first, u32::from(number) - layout.map_or(0, kind_number));
            }
        }
        // The product's top byte is the sum of the four widths.
        let sum = b.mul(widths, 0x0101_0101);
        let bytes = b.shr(sum, 27);
        let valid = b.ne(bytes, 0);
        let (kind, selectors) = (b.sub(format, first), b.select(valid, word, 0));
        Self { bytes, widths, kind, kinds, selectors, half, unsigned_alpha: false }
    }

    /// The first `count` components. `in_range` is called only if they depend on it.
    pub fn decode(
        self,
        b: &mut Builder,
        element: &[Value],
        count: usize,
        in_range: impl FnOnce(&mut Builder) -> Value,
    ) -> Dwords {
        let integer = self.is_integer(b);
        let one = b.select(integer, 1, ONE);
        let selectors: Dwords = (0..count).map(|register| self.selector(b, register)).collect();
        let mut in_range = Some(in_range);
        let mut choices = [Value::ZERO; 8];
        choices[Selector::One as usize] = one;
        for (component, selector) in Selector::IDENTITY.into_iter().enumerate() {
            if selectors.iter().all(|&other| b.constant(other).is_some_and(|other| other != selector as u64)) {
                continue;
            }
            let (dword, offset, width) = self.position(b, component);
            let dword = pick(b, element, dword);
            let mut value = self.by_kind(b, |b, kind| decode(b, kind, dword, offset, width));
            if self.unsigned_alpha && selector == Selector::W {
                // In `KINDS`, each signed kind but the last follows its unsigned twin.
                let (before, is_last) = (b.and(self.kind, !1), b.eq(self.kind, KINDS.len() as u32 - 1));
                let (twin, is_narrow) = (Self { kind: b.select(is_last, 0, before), ..self }, b.eq(width, 2));
                let unsigned = twin.by_kind(b, |b, kind| decode(b, kind, dword, offset, width));
                value = b.select(is_narrow, unsigned, value);
            }
            let absent = b.eq(width, 0);
            if absent != Value::FALSE {
                let default = match in_range.take_if(|_| selector == Selector::W) {
                    Some(in_range) => {
                        let in_range = in_range(b);
                        b.select(in_range, one, 0)
                    }
                    None => Value::ZERO,
                };
                value = b.select(absent, default, value);
            }
            choices[selector as usize] = value;
        }
        selectors
            .into_iter()
            .map(|selector| {
                let value = pick(b, &choices, selector);
                if self.half { self.by_kind(b, |b, kind| narrow(b, kind, value)) } else { value }
            })
            .collect()
    }

    /// The element's dwords. A component gets the first register whose selector names it, or else zero.
    pub fn encode(self, b: &mut Builder, registers: &[Value]) -> Dwords {
        let mut element = [Value::ZERO; 4];
        for (component, selector) in Selector::IDENTITY.into_iter().enumerate() {
            let (dword, offset, width) = self.position(b, component);
            if width == Value::ZERO {
                break;
            }
            let value = registers.iter().enumerate().rev().fold(Value::ZERO, |value, (register, &data)| {
                let named = self.selector(b, register);
                let named = b.eq(named, selector as u32);
                b.select(named, data, value)
            });
            let raw = self.by_kind(b, |b, kind| {
                let value = if self.half { widen(b, kind, value) } else { value };
                encode(b, kind, value, width)
            });
            let raw = b.ternary(Op::UField, raw, 0, width);
            let placed = b.shl(raw, offset);
            for (number, word) in (0u32..).zip(&mut element) {
                let here = b.eq(dword, number);
                let part = b.select(here, placed, 0);
                *word = b.or(*word, part);
            }
        }
        element[..].into()
    }

    fn selector(self, b: &mut Builder, register: usize) -> Value {
        b.field(self.selectors, 3 * register as u32, 3)
    }

    /// The dword that holds a component, its offset there, and its width.
    fn position(self, b: &mut Builder, component: usize) -> (Value, Value, Value) {
        let starts = b.mul(self.widths, 0x0101_0100);
        let start = b.field(starts, 8 * component as u32, 8);
        (b.shr(start, 5), b.and(start, 31), b.field(self.widths, 8 * component as u32, 8))
    }

    fn is_integer(self, b: &mut Builder) -> Value {
        self.by_kind(b, |_, kind| Value::from_bool(kind.is_integer()))
    }

    fn by_kind(self, b: &mut Builder, mut build: impl FnMut(&mut Builder, NumericKind) -> Value) -> Value {
        if let Some(known) = b.constant(self.kind) {
            return build(b, KINDS[known as usize]);
        }
        let values: smallvec::SmallVec<[Value; 8]> = KINDS[..self.kinds].iter().map(|&kind| build(b, kind)).collect();
        pick(b, &values, self.kind)
    }
}

/// 2 to the power of `exponent`, which may be negative.
fn power_of_two(b: &mut Builder, exponent: Value) -> Value {
    let biased = b.add(exponent, EXPONENT_BIAS);
    b.shl(biased, FRACTION_BITS)
}

fn decode(b: &mut Builder, kind: NumericKind, dword: Value, offset: Value, width: Value) -> Value {
    let raw = b.ternary(if kind.is_signed() { Op::SField } else { Op::UField }, dword, offset, width);
    match kind {
        NumericKind::Uint | NumericKind::Sint => raw,
        NumericKind::Uscaled | NumericKind::Sscaled => b.inst(Op::FFromS, Ty::B32, &[raw], 0),
        NumericKind::Unorm => normalised(b, raw, width, 0),
        NumericKind::Snorm => {
            let value = normalised(b, raw, width, 1);
            b.fmax(value, -1.0)
        }
        NumericKind::SnormOgl => {
            let twice = b.shl(raw, 1);
            let odd = b.or(twice, 1);
            normalised(b, odd, width, 0)
        }
        _ => {
            let whole = b.eq(width, 32);
            if whole == Value::TRUE {
                return raw;
            }
            // The unsigned floats are f16 without its sign and its last fraction bits.
            let (fifteen, short) = (b.u32(15), b.umin(width, 15));
            let padding = b.sub(fifteen, short);
            let half = b.shl(raw, padding);
            let value = b.inst(Op::FUnpackHalf, Ty::B32, &[half], 0);
            b.select(whole, raw, value)
        }
    }
}

/// `raw / (2^n - 1)`, correctly rounded, as `raw / 2^n` plus a small term. The host's division is not that exact.
fn normalised(b: &mut Builder, raw: Value, width: Value, sign_bits: u32) -> Value {
    let (mut large, mut small) = (Value::ZERO, Value::ZERO);
    for candidate in NORMALISED_WIDTHS {
        let scale = f64::from(1u32 << (candidate - sign_bits));
        let matches = b.eq(width, candidate);
        large = b.select(matches, ((1.0 / scale) as f32).to_bits(), large);
        small = b.select(matches, ((1.0 / scale / (scale - 1.0)) as f32).to_bits(), small);
    }
    let value = b.inst(Op::FFromS, Ty::B32, &[raw], 0);
    let rest = b.fmul(value, small);
    b.fma(value, large, rest)
}

/// What a D16 load gives for a component.
fn narrow(b: &mut Builder, kind: NumericKind, value: Value) -> Value {
    let sixteen = b.u32(16);
    let rounding = match kind {
        NumericKind::Uint => return b.umin(value, 0xffff),
        NumericKind::Sint => {
            let saturated = encode(b, kind, value, sixteen);
            return b.and(saturated, 0xffff);
        }
        NumericKind::Unorm | NumericKind::Snorm => Rounding::NearestTiesDown,
        NumericKind::Uscaled | NumericKind::Sscaled => Rounding::NearestEven,
        _ => Rounding::TowardZero,
    };
    to_small_float(b, value, sixteen, rounding)
}

/// What a D16 store's half stands for.
fn widen(b: &mut Builder, kind: NumericKind, half: Value) -> Value {
    match kind {
        NumericKind::Uint => b.and(half, 0xffff),
        NumericKind::Sint => b.signed_field(half, 0, 16),
        _ => b.inst(Op::FUnpackHalf, Ty::B32, &[half], 0),
    }
}

/// The component's bits, with anything above them.
fn encode(b: &mut Builder, kind: NumericKind, value: Value, width: Value) -> Value {
    if b.constant(width) == Some(32) {
        return value;
    }
    let bits = b.sub(width, u32::from(kind.is_signed()));
    let (ones, bits) = (b.u32(u32::MAX), b.umin(bits, 32));
    let highest = b.ternary(Op::UField, ones, 0, bits);
    match kind {
        NumericKind::Uint => b.umin(value, highest),
        NumericKind::Sint => {
            let (lowest, below) = (b.not(highest), b.smin(value, highest));
            b.smax(below, lowest)
        }
        // The hardware stores scaled formats as it does normalized ones.
        NumericKind::Unorm | NumericKind::Snorm | NumericKind::Uscaled | NumericKind::Sscaled => {
            let (value, bits) = (bounded(b, kind, value), b.umin(bits, 16));
            scaled_and_rounded(b, value, bits)
        }
        // The nearest of the odd numbers is the floor of half the scaled value.
        NumericKind::SnormOgl => {
            let (value, most) = (bounded(b, kind, value), b.ternary(Op::UField, ones, 0, width));
            let most = b.inst(Op::FFromU, Ty::B32, &[most], 0);
            let scaled = b.fmul(value, most);
            let half = b.fmul(scaled, 0.5);
            let below = b.floor(half);
            b.inst(Op::FToSInRange, Ty::B32, &[below], 0)
        }
        _ => {
            let (whole, width) = (b.eq(width, 32), b.umin(width, 16));
            let small = to_small_float(b, value, width, Rounding::TowardZero);
            b.select(whole, value, small)
        }
    }
}

/// A float clamped to 1, and to -1 or zero. NaN gives zero.
fn bounded(b: &mut Builder, kind: NumericKind, value: Value) -> Value {
    let (size, clamped) =
        (b.and(value, u32::MAX >> 1), b.fclamp(value, if kind.is_signed() { -1.0 } else { 0.0 }, 1.0));
    let number = b.ule(size, f32::INFINITY.to_bits());
    b.select(number, clamped, 0)
}

/// The integer nearest to `value * (2^bits - 1)`. That product is rounded too, which the last step corrects.
///
/// Only a half makes a tie, and it goes away from zero. That is the even integer, unless there is just one bit.
pub fn scaled_and_rounded(b: &mut Builder, value: Value, bits: Value) -> Value {
    let (size, has_one_bit) = (b.and(value, u32::MAX >> 1), b.eq(bits, 1));
    let (is_tie, nudged) = (b.eq(size, 0.5f32.to_bits()), b.or(value, 1));
    let is_tie = b.and(is_tie, has_one_bit);
    let value = b.select(is_tie, nudged, value);
    let scale = power_of_two(b, bits);
    let exact = b.fmul(value, scale);
    let product = b.fsub(exact, value);
    let nearest = b.round(product);
    let distance = b.fsub(exact, nearest);
    let (least, most) = (b.fsub(distance, 0.5), b.fadd(distance, 0.5));
    let (up, down) = (b.flt(value, least), b.flt(most, value));
    let correction = b.select(down, u32::MAX, 0);
    let correction = b.select(up, 1, correction);
    let integer = b.inst(Op::FToSInRange, Ty::B32, &[nearest], 0);
    b.add(integer, correction)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Rounding {
    NearestEven,
    /// Rounds a quotient of integers once: where its f32 lies halfway between two f16, it was rounded up.
    NearestTiesDown,
    TowardZero,
}

/// An f32 as an f16, or as an unsigned float of 10 or 11 bits.
fn to_small_float(b: &mut Builder, value: Value, width: Value, rounding: Rounding) -> Value {
    const SMALLEST_NORMAL: u32 = (EXPONENT_BIAS - SMALL_EXPONENT_BIAS + 1) << FRACTION_BITS;
    let unsigned_width = b.umin(width, 15);
    let fraction_bits = b.sub(unsigned_width, SMALL_EXPONENT_BITS);
    let [all_fraction_bits, one, top_exponent] =
        [FRACTION_BITS, 1, (1 << SMALL_EXPONENT_BITS) - 1].map(|bits| b.u32(bits));
    let (dropped, infinity) = (b.sub(all_fraction_bits, fraction_bits), b.shl(top_exponent, fraction_bits));
    let size = b.and(value, u32::MAX >> 1);

    let rebiased = b.sub(size, (EXPONENT_BIAS - SMALL_EXPONENT_BIAS) << FRACTION_BITS);
    let (rounded, largest) = if rounding != Rounding::TowardZero {
        let (unit, odd) = (b.shl(one, dropped), b.shr(rebiased, dropped));
        let (half_unit, odd) = (b.shr(unit, 1), b.and(odd, u32::from(rounding == Rounding::NearestEven)));
        let (almost_half, nudged) = (b.sub(half_unit, 1), b.add(rebiased, odd));
        (b.add(nudged, almost_half), infinity)
    } else {
        let (is_finite, finite) = (b.ult(size, f32::INFINITY.to_bits()), b.sub(infinity, 1));
        (rebiased, b.select(is_finite, finite, infinity))
    };
    let normal = b.shr(rounded, dropped);
    let normal = b.umin(normal, largest);

    let exponent = b.add(fraction_bits, SMALL_EXPONENT_BIAS - 1);
    let (tiny, scale) = (b.umin(size, SMALLEST_NORMAL), power_of_two(b, exponent));
    let units = b.fmul(tiny, scale);
    let denormal = if rounding == Rounding::TowardZero {
        b.inst(Op::FToSInRange, Ty::B32, &[units], 0)
    } else {
        // A sum of 2^23 or more has no fraction, so its low bits are the nearest integer.
        let sum = b.fadd(units, 8_388_608.0);
        b.and(sum, 0x7f_ffff)
    };

    let is_denormal = b.ult(size, SMALLEST_NORMAL);
    let number = b.select(is_denormal, denormal, normal);
    let (negative, has_sign) = (b.slt(value, 0), b.eq(width, 16));
    let signed = b.or(number, 0x8000);
    let negated = b.select(has_sign, signed, 0);
    let number = b.select(negative, negated, number);
    let (is_number, quiet_bit) = (b.ule(size, f32::INFINITY.to_bits()), b.shr(infinity, 1));
    let nan = b.or(infinity, quiet_bit);
    b.select(is_number, number, nan)
}
