//! Conversions of a texel that a Vulkan view cannot do: 16-bit data, and all that storage images lack.

use rdna_recomp_ir::{Op, Ty, Value};
use rdna_recomp_state::buffers::Selector;
use rdna_recomp_state::images::{ImageDescriptor, ImageKey, TexelKind};

use super::map;
use crate::lower::Lowerer;
use crate::lower::memory::convert::scaled_and_rounded;
use crate::lower::numbers::HALF_DIGITS;

const ALPHA: usize = 3;
/// Each sample's number in its own four bits: no sample shares another's colour.
const IDENTITY_FMASK: [u32; 2] = [0x7654_3210, 0xfedc_ba98];

/// What a load gives from an image that the host does not have.
pub fn absent(cx: &mut Lowerer<'_>, key: &[Value]) -> Value {
    let kind = cx.b.get(key, ImageKey::KIND);
    let is_fmask = cx.b.eq(kind, ImageKey::KIND_FMASK);
    let [x, y] = IDENTITY_FMASK.map(|bits| cx.b.select(is_fmask, bits, 0));
    cx.b.vector(&[x, y, Value::ZERO, Value::ZERO])
}

/// Puts each component in the low half of its dword.
pub fn narrow(cx: &mut Lowerer<'_>, texel: Value, kind: TexelKind) -> Value {
    if kind != TexelKind::Float {
        return texel;
    }
    map(cx, texel, |cx, _, part| {
        let truncated = cx.build(Op::FTruncToHalf, Ty::B32, &[part], 0);
        let bits = cx.b.matches(truncated, Op::FUnpackHalf).map(|[bits]| bits);
        bits.unwrap_or_else(|| cx.build(Op::FPackHalves, Ty::B32, &[truncated, Value::ZERO], 0))
    })
}

/// The same for an image without [`ImageKey::WIDE`].
pub fn narrow_by_mask(cx: &mut Lowerer<'_>, texel: Value, kind: TexelKind) -> Value {
    if kind != TexelKind::Float {
        return texel;
    }
    map(cx, texel, |cx, _, part| {
        let truncated = cx.b.and(part, HALF_DIGITS);
        cx.build(Op::FPackHalves, Ty::B32, &[truncated, Value::ZERO], 0)
    })
}

pub fn widen(cx: &mut Lowerer<'_>, texel: Value, kind: TexelKind) -> Value {
    map(cx, texel, |cx, _, half| match kind {
        TexelKind::Float => cx.build(Op::FUnpackHalf, Ty::B32, &[half], 0),
        TexelKind::Uint => half,
        TexelKind::Sint => cx.b.signed_field(half, 0, 16),
    })
}

/// From what a storage image holds to what the guest's load gives.
pub fn decode(cx: &mut Lowerer<'_>, key: &[Value], kind: TexelKind, stored: Value) -> Value {
    let (texel, one) = (transfer_gamma(cx, key, kind, stored, to_linear), one(cx, kind));
    swizzle(cx, key, texel, |cx, selectors| select(cx, selectors, texel, one))
}

/// The number 1 in a texel of this kind.
pub fn one(cx: &mut Lowerer<'_>, kind: TexelKind) -> Value {
    cx.b.u32(if kind == TexelKind::Float { 1f32.to_bits() } else { 1 })
}

/// The four selectors of a T#.
pub fn selectors(cx: &mut Lowerer<'_>, image: &[Value]) -> [Value; 4] {
    let packed = cx.b.get(image, ImageDescriptor::SELECTORS);
    unpack(cx, packed)
}

fn unpack(cx: &mut Lowerer<'_>, selectors: Value) -> [Value; 4] {
    [0, 3, 6, 9].map(|shift| cx.b.field(selectors, shift, 3))
}

/// What the selectors make of a stored texel.
pub fn select(cx: &mut Lowerer<'_>, selectors: [Value; 4], stored: Value, one: Value) -> Value {
    let parts = cx.b.components(stored);
    let selected = selectors.map(|selector| {
        let is_one = cx.b.eq(selector, Selector::One as u32);
        let constant = cx.b.select(is_one, one, 0);
        Selector::IDENTITY.iter().zip(&parts).fold(constant, |other, (&name, &part)| {
            let chosen = cx.b.eq(selector, name as u32);
            cx.b.select(chosen, part, other)
        })
    });
    cx.b.vector(&selected)
}

/// The inverse of [`select`]. A component that nothing selects is 0.
pub fn unselect(cx: &mut Lowerer<'_>, selectors: [Value; 4], selected: Value) -> Value {
    let parts = cx.b.components(selected);
    map(cx, selected, |cx, at, _| {
        selectors.iter().zip(&parts).rfold(Value::ZERO, |other, (&selector, &part)| {
            let chosen = cx.b.eq(selector, Selector::IDENTITY[at] as u32);
            cx.b.select(chosen, part, other)
        })
    })
}

/// If `condition` holds, applies `curve` to those components of a sampled texel that its T# takes from a colour.
pub fn map_colours(cx: &mut Lowerer<'_>, condition: Value, image: &[Value], texel: Value, curve: Curve) -> Value {
    cx.when(condition, Ty::Vec4, Some(texel), |cx| {
        let selectors = selectors(cx, image);
        map(cx, texel, |cx, at, part| {
            let is_colour = cx.b.is_in(selectors[at], 0b111 << Selector::X as u32);
            let changed = curve(cx, part);
            cx.b.select(is_colour, changed, part)
        })
    })
}

/// From the data of the guest's store to what the storage image is given.
pub fn encode(cx: &mut Lowerer<'_>, key: &[Value], kind: TexelKind, data: Value) -> Value {
    let texel = swizzle(cx, key, data, |cx, selectors| unselect(cx, selectors, data));
    let narrow = if kind == TexelKind::Float { Value::FALSE } else { cx.b.is_set(key, ImageKey::SATURATION) };
    let texel = cx.when(narrow, Ty::Vec4, Some(texel), |cx| saturate(cx, key, kind, texel));
    let is_scaled = if kind == TexelKind::Float { cx.b.is_set(key, ImageKey::SCALED) } else { Value::FALSE };
    let texel = cx.when(is_scaled, Ty::Vec4, Some(texel), |cx| as_normalized(cx, key, texel));
    transfer_gamma(cx, key, kind, texel, to_srgb)
}

/// Gives `texel` if a storage image's selectors are the identity, and otherwise what `apply` makes with them.
fn swizzle(
    cx: &mut Lowerer<'_>,
    key: &[Value],
    texel: Value,
    apply: impl FnOnce(&mut Lowerer<'_>, [Value; 4]) -> Value,
) -> Value {
    let swizzled = cx.b.is_set(key, ImageKey::SELECTORS);
    cx.when(swizzled, Ty::Vec4, Some(texel), |cx| {
        let difference = cx.b.get(key, ImageKey::SELECTORS);
        let packed = cx.b.xor(difference, Selector::pack(Selector::IDENTITY));
        let selectors = unpack(cx, packed);
        apply(cx, selectors)
    })
}

/// Vulkan does not say what becomes of an integer that its format cannot hold.
fn saturate(cx: &mut Lowerer<'_>, key: &[Value], kind: TexelKind, texel: Value) -> Value {
    map(cx, texel, |cx, at, part| {
        let most = by_stored_bits(cx, key, at, |bits| u32::MAX >> (32 - bits));
        if kind == TexelKind::Uint {
            return cx.b.umin(part, most);
        }
        let most = cx.b.shr(most, 1);
        let (least, part) = (cx.b.not(most), cx.b.smin(part, most));
        cx.b.smax(part, least)
    })
}

/// The hardware stores a scaled format as it does a normalized one. The host's image holds that integer as a float.
fn as_normalized(cx: &mut Lowerer<'_>, key: &[Value], texel: Value) -> Value {
    let (sign_bits, is_signed) = (cx.b.get(key, ImageKey::SIGNED), cx.b.is_set(key, ImageKey::SIGNED));
    map(cx, texel, |cx, at, part| {
        let bits = by_stored_bits(cx, key, at, |bits| bits.min(16));
        let b = &mut cx.b;
        let (is_nan, signed, unsigned) = (b.is_nan(part), b.fclamp(part, -1.0, 1.0), b.fclamp(part, 0.0, 1.0));
        let (signed, bits) = (b.select(is_nan, 0, signed), b.sub(bits, sign_bits));
        let clamped = b.select(is_signed, signed, unsigned);
        let integer = scaled_and_rounded(b, clamped, bits);
        b.unary(Op::FFromS, integer)
    })
}

/// What `of` gives for the width of a stored component.
fn by_stored_bits(cx: &mut Lowerer<'_>, key: &[Value], at: usize, of: impl Fn(u32) -> u32) -> Value {
    let layout = cx.b.get(key, ImageKey::SATURATION);
    (0..).zip(ImageKey::STORED_BITS).skip(1).fold(cx.b.u32(of(32)), |other, (index, bits): (u32, _)| {
        let chosen = cx.b.eq(layout, index);
        cx.b.select(chosen, of(bits[at].into()), other)
    })
}

type Curve = fn(&mut Lowerer<'_>, Value) -> Value;

fn transfer_gamma(cx: &mut Lowerer<'_>, key: &[Value], kind: TexelKind, texel: Value, curve: Curve) -> Value {
    let is_srgb = if kind == TexelKind::Float { cx.b.is_set(key, ImageKey::SRGB) } else { Value::FALSE };
    cx.when(is_srgb, Ty::Vec4, Some(texel), |cx| {
        map(cx, texel, |cx, at, part| if at == ALPHA { part } else { curve(cx, part) })
    })
}

/// The sRGB curve is a line of this slope up to the knee, and a power above it.
const SLOPE: f64 = 12.92;
const LINEAR_KNEE: f64 = 0.003_130_8;
const EXPONENT: f64 = 2.4;
const LIFT: f64 = 0.055;

fn power(cx: &mut Lowerer<'_>, x: Value, exponent: f64) -> Value {
    let logarithm = cx.b.unary(Op::FLog2, x);
    let scaled = cx.b.fmul(logarithm, exponent);
    cx.b.unary(Op::FExp2, scaled)
}

pub fn to_linear(cx: &mut Lowerer<'_>, encoded: Value) -> Value {
    let base = cx.b.fma(encoded, 1.0 / (1.0 + LIFT), LIFT / (1.0 + LIFT));
    let (curve, line) = (power(cx, base, EXPONENT), cx.b.fmul(encoded, 1.0 / SLOPE));
    let dark = cx.b.fle(line, LINEAR_KNEE);
    cx.b.select(dark, line, curve)
}

pub fn to_srgb(cx: &mut Lowerer<'_>, linear: Value) -> Value {
    let linear = cx.b.fclamp(linear, 0.0, 1.0);
    let bright = cx.b.fmax(linear, LINEAR_KNEE);
    let curve = power(cx, bright, 1.0 / EXPONENT);
    let (curve, line) = (cx.b.fma(curve, 1.0 + LIFT, -LIFT), cx.b.fmul(linear, SLOPE));
    let dark = cx.b.fle(linear, LINEAR_KNEE);
    cx.b.select(dark, line, curve)
}

/// Keeps the first `bytes` of a texel's dwords. What is left of a narrower first dword gets zeros, or its sign.
pub fn keep_bytes(cx: &mut Lowerer<'_>, texel: Value, bytes: Value, signed: bool) -> Value {
    map(cx, texel, |cx, at, mut dword| {
        if at == 0 {
            let within = cx.b.umin(bytes, 4);
            let (bits, whole) = (cx.b.shl(within, 3), cx.b.u32(32));
            let unused = cx.b.sub(whole, bits);
            let top = cx.b.shl(dword, unused);
            dword = if signed { cx.b.sar(top, unused) } else { cx.b.shr(top, unused) };
        }
        let absent = cx.b.ule(bytes, 4 * at as u32);
        cx.b.select(absent, 0, dword)
    })
}
