//! The choice of a mip level, by Vulkan's equations, for the accesses that the module filters by itself.

use rdna_recomp_ir::image::Operands;
use rdna_recomp_ir::{Op, Value};
use rdna_recomp_state::buffers::Field;
use rdna_recomp_state::images::{ImageDescriptor as T, SamplerDescriptor as S};

use super::filter::Texture;
use crate::lower::Lowerer;

/// Levels of detail, as floats.
pub struct Level {
    /// The level that is read, with a fraction where two are blended.
    pub read: Value,
    /// With every bias, and no clamp.
    pub raw: Value,
    /// Whether the filter is the one for minifying.
    pub minifies: Value,
    /// How many samples an anisotropic filter takes: a whole float.
    pub probes: Value,
    /// The longer gradient, along which they lie.
    pub major: [Value; 3],
}

impl Level {
    /// `may_probe` allows anisotropy.
    pub fn choose(cx: &mut Lowerer<'_>, texture: &Texture, operands: &Operands, may_probe: Value) -> Self {
        let Texture { image, sampler, .. } = texture;
        let fixed = |cx: &mut Lowerer<'_>, bits: Value| {
            let whole = cx.b.unary(Op::FFromS, bits);
            cx.b.fmul(whole, f64::from(S::LOD_UNIT))
        };
        let field = |cx: &mut Lowerer<'_>, words: &[Value], field: Field| {
            let bits = cx.b.get(words, field);
            fixed(cx, bits)
        };
        let (lod, probes, major) = match (operands.lod, &operands.gradients) {
            (None, Some(gradients)) => {
                let slopes = [0, 1]
                    .map(|at| std::array::from_fn(|axis| gradients[at].get(axis).copied().unwrap_or(Value::ZERO)));
                from_gradients(cx, texture, slopes, may_probe)
            }
            (lod, _) => (lod.unwrap_or(Value::ZERO), cx.b.f32(1.0), [Value::ZERO; 3]),
        };
        let bias = cx.b.signed_field(sampler[S::LOD_BIAS.word], S::LOD_BIAS.shift, S::LOD_BIAS.bits);
        let bias = fixed(cx, bias);
        let raw = cx.b.fadd(lod, bias);
        let (least, most) = (field(cx, sampler, S::MIN_LOD), field(cx, sampler, S::MAX_LOD));
        let clamped = operands.min_lod.into_iter().chain([least]).fold(raw, |lod, least| cx.b.fmax(lod, least));
        let clamped = cx.b.fmin(clamped, most);

        let filter = cx.b.get(sampler, S::MIP_FILTER);
        let (has_levels, blends) = (cx.b.ne(filter, 0), cx.b.test(filter, 2));
        let level = cx.b.select(has_levels, clamped, 0);
        let (finest, first) = (field(cx, image, T::MIN_LOD), cx.b.get(image, T::BASE_LEVEL));
        let (first, last) = (cx.b.unary(Op::FFromU, first), texture.extents.last_level(&mut cx.b));
        let (finest, last) = (cx.b.fsub(finest, first), cx.b.unary(Op::FFromU, last));
        let level = cx.b.fmax(level, finest);
        let level = cx.b.fmin(level, last);
        let whole = nearest(cx, level);
        Self { read: cx.b.select(blends, level, whole), raw, minifies: cx.b.fgt(clamped, 0.0), probes, major }
    }
}

pub fn nearest(cx: &mut Lowerer<'_>, level: Value) -> Value {
    let above = cx.b.fadd(level, 0.5);
    cx.whole(Op::FFloor, above)
}

/// The level of detail, the number of probes, and the longer gradient.
fn from_gradients(
    cx: &mut Lowerer<'_>,
    texture: &Texture,
    slopes: [[Value; 3]; 2],
    may_probe: Value,
) -> (Value, Value, [Value; 3]) {
    let size = texture.extents.at(&mut cx.b, Value::ZERO);
    let units = [0, 1, 2].map(|axis| {
        let unit = texture.texels_per_unit(cx, size[axis]);
        cx.b.select(texture.has_axis[axis], unit, 0)
    });
    let [along_x, along_y] = slopes.map(|slopes| {
        let square = slopes.into_iter().zip(units).filter(|&(slope, _)| slope != Value::ZERO).fold(
            Value::ZERO,
            |sum, (slope, unit)| {
                let texels = cx.b.fmul(slope, unit);
                cx.b.fma(texels, texels, sum)
            },
        );
        cx.b.fmax(square, f64::from(f32::MIN_POSITIVE))
    });
    let (longer, shorter, is_y) =
        (cx.b.fmax(along_x, along_y), cx.b.fmin(along_x, along_y), cx.b.flt(along_x, along_y));

    // A filter's high bit says anisotropic.
    let [mag, min, limit] =
        [S::MAG_FILTER, S::MIN_FILTER, S::ANISOTROPY].map(|field| cx.b.get(&texture.sampler, field));
    let (filters, limit, one) = (cx.b.or(mag, min), cx.b.umin(limit, 4), cx.b.u32(1));
    let (anisotropic, limit) = (cx.b.test(filters, 2), cx.b.shl(one, limit));
    let anisotropic = cx.b.and(anisotropic, may_probe);
    let limit = cx.b.select(anisotropic, limit, 1);
    let (ratio, limit) = (cx.b.binary(Op::FDiv, longer, shorter), cx.b.unary(Op::FFromU, limit));
    let ratio = cx.b.unary(Op::FSqrt, ratio);
    let ratio = cx.b.fmin(ratio, limit);
    let ratio = cx.b.fmax(ratio, 1.0);

    let [longest, shortening] = [longer, ratio].map(|x| cx.b.unary(Op::FLog2, x));
    let lod = cx.b.fmul(longest, 0.5);
    let major = [0, 1, 2].map(|axis| cx.b.select(is_y, slopes[1][axis], slopes[0][axis]));
    (cx.b.fsub(lod, shortening), cx.whole(Op::FCeil, ratio), major)
}
