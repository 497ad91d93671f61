//! What is arithmetic on the T# and needs no binding: `image_get_resinfo`, and the slices of a 3D image.

use rdna_recomp_ir::{Builder, Value};
use rdna_recomp_state::buffers::Field;
use rdna_recomp_state::images::{ImageDescriptor as T, ImageDim};

/// The width, height, depth and number of levels. Layers follow the last axis, and what is absent is zero.
pub fn query(b: &mut Builder, words: [Value; 8], level: Value) -> [Value; 4] {
    use ImageDim::*;
    let get = |b: &mut Builder, field: Field| get(b, words, field);
    let count = |b: &mut Builder, first: Value, last: Value| {
        let last = b.umax(first, last);
        let span = b.sub(last, first);
        b.add(span, 1)
    };
    let kind = get(b, T::TYPE);
    let is = |b: &mut Builder, dims: &[ImageDim]| {
        let set = b.u32(dims.iter().map(|&dim| 1 << (T::FIRST_TYPE + dim as u32)).sum());
        let shifted = b.shr(set, kind);
        b.test(shifted, 1)
    };

    // A multisampled image's last level holds its sample count.
    let multisampled = is(b, &[D2Msaa, D2MsaaArray]);
    let [first, last] = [T::BASE_LEVEL, T::LAST_LEVEL].map(|field| {
        let level = get(b, field);
        b.select(multisampled, 0, level)
    });
    let levels = count(b, first, last);
    let shift = b.add(first, level);
    let shrink = |b: &mut Builder, last: Value| {
        let size = b.add(last, 1);
        let size = b.shr(size, shift);
        b.umax(size, 1)
    };
    let [low, high, last_y, last_z, first_layer, format] =
        [T::WIDTH_LOW, T::WIDTH_HIGH, T::HEIGHT, T::DEPTH, T::BASE_LAYER, T::FORMAT].map(|field| get(b, field));
    let high = b.shl(high, T::WIDTH_LOW.bits);
    let last_x = b.or(high, low);
    let [width, height, depth] = [last_x, last_y, last_z].map(|last| shrink(b, last));
    let layers = count(b, first_layer, last_z);

    let choose = |b: &mut Builder, dims, value: Value, otherwise: Value| {
        let chosen = is(b, dims);
        b.select(chosen, value, otherwise)
    };
    let y = choose(b, &[D1], Value::ZERO, height);
    let y = choose(b, &[D1Array], layers, y);
    let sliced = is_sliced(b, words);
    let depth = b.select(sliced, layers, depth);
    let z = choose(b, &[D3], depth, Value::ZERO);
    let z = choose(b, &[CubeArray, D2Array, D2MsaaArray], layers, z);

    let (no_type, has_format) = (b.ult(kind, T::FIRST_TYPE), b.ne(format, 0));
    let bound = b.and_not(has_format, no_type);
    let levels = b.select(bound, levels, 0);
    let has_level = b.ult(level, levels);
    let [x, y, z] = [width, y, z].map(|size| b.select(has_level, size, 0));
    [x, y, z, levels]
}

/// The slice of the whole level that a texel's z names, or one that no image has. A Vulkan view has every slice.
pub fn slice(b: &mut Builder, words: [Value; 8], z: Value) -> Value {
    let [first, last] = [T::BASE_LAYER, T::DEPTH].map(|field| get(b, words, field));
    let near = b.umin(z, 1 << T::DEPTH.bits);
    let moved = b.add(near, first);
    let inside = b.ule(moved, last);
    let (moved, sliced) = (b.select(inside, moved, i32::MAX as u32), is_sliced(b, words));
    b.select(sliced, moved, z)
}

fn is_sliced(b: &mut Builder, words: [Value; 8]) -> Value {
    let [kind, sliced] = [T::TYPE, T::SLICED].map(|field| get(b, words, field));
    let (is_3d, sliced) = (b.eq(kind, T::FIRST_TYPE + ImageDim::D3 as u32), b.ne(sliced, 0));
    b.and(is_3d, sliced)
}

fn get(b: &mut Builder, words: [Value; 8], field: Field) -> Value {
    b.field(words[field.word], field.shift, field.bits)
}
