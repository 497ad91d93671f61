//! `image_get_resinfo`, which is arithmetic on the T# and needs no binding.

use rdna_recomp_ir::image::Extents;
use rdna_recomp_ir::{Builder, Value};
use rdna_recomp_state::images::{ImageDescriptor as T, ImageDim};

/// The width, height, depth and number of levels. Layers follow the last axis, and what is absent is zero.
pub fn query(b: &mut Builder, words: &[Value; 8], level: Value) -> [Value; 4] {
    use ImageDim::*;
    let sliced = b.is_set(words, T::SLICED);
    let extents = Extents::of(b, words, sliced);
    let [width, height, depth] = extents.at(b, level);
    let choose = |b: &mut Builder, dims, value: Value, otherwise: Value| {
        let chosen = b.has_shape(words, dims);
        b.select(chosen, value, otherwise)
    };
    let y = choose(b, &[D1], Value::ZERO, height);
    let y = choose(b, &[D1Array], depth, y);
    let z = choose(b, &[D3, CubeArray, D2Array, D2MsaaArray], depth, Value::ZERO);

    let kind = b.get(words, T::TYPE);
    let (no_type, has_format) = (b.ult(kind, T::FIRST_TYPE), b.is_set(words, T::FORMAT));
    let bound = b.and_not(has_format, no_type);
    let levels = b.select(bound, extents.levels, 0);
    let has_level = b.ult(level, levels);
    let [x, y, z] = [width, y, z].map(|size| b.select(has_level, size, 0));
    [x, y, z, levels]
}
