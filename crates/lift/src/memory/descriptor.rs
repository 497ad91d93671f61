//! The V# of each generation, in the layout that `BufferDescriptor` names.
//!
//! This is ordinary arithmetic on the descriptor's words, so the plan does it on the CPU where it knows them.

use rdna_recomp_decoder::{Buffer, Generation};
use rdna_recomp_ir::{Builder, Value};
use rdna_recomp_state::buffers::{BufferDescriptor as V, Field, Format, RangeMode};
use rdna_recomp_state::layouts::GFX12_FORMATS;

use crate::cx::Cx;

/// The four SGPRs from `first`. Scalar instructions read only fields that all generations share.
pub fn words(cx: &mut Cx<'_>, first: u8) -> [Value; 4] {
    [0, 1, 2, 3].map(|at| cx.sgpr(first + at))
}

/// The V# of a vector instruction, and the index to use with it. `converts` says that its format counts.
pub fn of_vector(cx: &mut Cx<'_>, fields: &Buffer, converts: bool, index: Value) -> ([Value; 4], Value) {
    let words = words(cx, fields.resource);
    match cx.generation() {
        Generation::Gfx7 => (gfx7(&mut cx.b, words, fields, converts), index),
        Generation::Gfx10 => (words, index),
        Generation::Gfx12 => gfx12(&mut cx.b, words, converts, index),
    }
}

/// The bits of the last dword that all generations share.
const SHARED_BITS: u32 = V::SELECTORS.mask() | V::INDEX_STRIDE.mask() | V::ADDS_LANE.mask() | V::TYPE.mask();

fn with_fields<const N: usize>(b: &mut Builder, word: Value, fields: [(Field, Value); N]) -> Value {
    fields.into_iter().fold(word, |word, (field, value)| {
        let placed = b.shl(value, field.shift);
        b.or(word, placed)
    })
}

/// GFX7 has no field for the range check: the stride and the instruction choose it.
fn gfx7(b: &mut Builder, words: [Value; 4], fields: &Buffer, converts: bool) -> [Value; 4] {
    let [number, data, element] =
        [(12, 3), (15, 4), (19, 2)].map(|(shift, bits)| b.get(&words, Field::new(3, shift, bits)));
    let format = if converts { unified(b, data, number) } else { b.u32(Format::floats(1).0.into()) };
    let (has_stride, adds_lane) = (b.is_set(&words, V::STRIDE), b.is_set(&words, V::ADDS_LANE));
    let has_index = b.or(Value::from_bool(fields.idxen), adds_lane);
    let by_records = b.select(has_index, RangeMode::Structured as u32, RangeMode::IndexOnly as u32);
    let mode = match fields.addr64 {
        true => b.u32(RangeMode::Unchecked as u32),
        false => b.select(has_stride, by_records, RangeMode::Raw as u32),
    };
    // The sizes count from two bytes, which no dword access can use.
    let element = b.umax(element, 1);
    let element = b.sub(element, 1);
    let shared = b.and(words[3], SHARED_BITS);
    let last = with_fields(b, shared, [(V::FORMAT, format), (V::RANGE_MODE, mode), (V::ELEMENT_SIZE, element)]);
    let is_bound = b.ne(data, 0);
    [words[0], words[1], if fields.addr64 { b.u32(u32::MAX) } else { words[2] }, b.select(is_bound, last, 0)]
}

/// The formats of one data format are consecutive, so this is a look-up of its first and a sum.
fn unified(b: &mut Builder, data: Value, number: Value) -> Value {
    const FLOAT: u32 = 7;
    const SNORM_OGL: u32 = 6;
    let mut firsts = [0u8; 16];
    for (format, (data, number)) in (1..).map_while(|format| Some((format as u8, Format(format).split()?))) {
        firsts[data as usize] = format - number.min(SNORM_OGL) as u8;
    }
    let (quarter, shift) = (b.shr(data, 2), b.shl(data, 3));
    let four = (0u32..).zip(firsts.as_chunks::<4>().0).fold(Value::ZERO, |other, (at, &bytes)| {
        let is_here = b.eq(quarter, at);
        b.select(is_here, u32::from_le_bytes(bytes), other)
    });
    let first = b.shr(four, shift);
    let first = b.and(first, 0xff);
    let (is_float, is_old) = (b.eq(number, FLOAT), b.eq(number, SNORM_OGL));
    let step = b.select(is_float, SNORM_OGL, number);
    let (usual, old) = (b.add(first, step), b.add(data, Format::SNORM_OGL_BASE));
    b.select(is_old, old, usual)
}

fn gfx12(b: &mut Builder, words: [Value; 4], converts: bool, index: Value) -> ([Value; 4], Value) {
    let [swizzle, code, scale] =
        [(1, 30, 2), (3, 12, 6), (3, 18, 2)].map(|(word, shift, bits)| b.get(&words, Field::new(word, shift, bits)));
    let format = if converts {
        b.mapped(code, &GFX12_FORMATS[..5])
    } else {
        let (has_format, adds_lane) = (b.ne(code, 0), b.is_set(&words, V::ADDS_LANE));
        let is_bound = b.or(has_format, adds_lane);
        b.select(is_bound, u32::from(Format::floats(1).0), 0)
    };
    // The stride is multiplied by 1, 4, 8 or 32. Where the product does not fit its field, the index is.
    let (shifts, place, stride) = (b.u32(0x5320), b.shl(scale, 2), b.get(&words, V::STRIDE));
    let shift = b.shr(shifts, place);
    let shift = b.and(shift, 7);
    let scaled = b.shl(stride, shift);
    let fits = b.ult(scaled, 1 << V::STRIDE.bits);
    let (stride, shift, mode) =
        (b.select(fits, scaled, stride), b.select(fits, 0, shift), b.get(&words, V::RANGE_MODE));
    let by_index = b.umax(mode, RangeMode::IndexOnly as u32);
    let mode = b.select(fits, mode, by_index);

    let (high, is_swizzled, element) = (b.get(&words, V::BASE_HIGH), b.umin(swizzle, 1), b.and(swizzle, 2));
    let second = with_fields(b, high, [(V::STRIDE, stride), (V::SWIZZLED, is_swizzled)]);
    let shared = b.and(words[3], SHARED_BITS);
    let last = with_fields(b, shared, [(V::FORMAT, format), (V::RANGE_MODE, mode), (V::ELEMENT_SIZE, element)]);
    ([words[0], second, b.shl(words[2], shift), last], b.shl(index, shift))
}
