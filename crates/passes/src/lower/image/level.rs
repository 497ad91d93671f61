//! The choice of a mip level, done in the shader for the accesses that Vulkan cannot make at a level of its own choice.

use rdna_recomp_ir::image::{Action, Operands, Parts};
use rdna_recomp_ir::{Op, Value};
use rdna_recomp_state::images::{SamplerDescriptor as S, TexelKind};

use super::binding::View;
use super::get;
use crate::lower::Lowerer;

/// Levels of detail, as floats.
pub struct Level {
    /// The level that is read, with a fraction where two are blended.
    pub read: Value,
    /// With every bias, and no clamp.
    pub raw: Value,
    /// The explicit level of detail that makes the guest's own sampler choose `read`.
    pub for_host: Value,
    /// What to add to a whole level so that a sampler of one level takes the right one of its two filters.
    pub filter_choice: Value,
}

impl Level {
    /// Without the sampler's state, this is the first level.
    pub fn choose(cx: &mut Lowerer<'_>, view: View, operands: &Operands) -> Self {
        let Some(state) = operands.level_state else {
            return Self { read: Value::ZERO, raw: Value::ZERO, for_host: Value::ZERO, filter_choice: Value::ZERO };
        };
        let [clamps, filters] = [0, 1].map(|at| cx.b.extract(state, at));
        let bias = cx.b.signed_field(filters, S::LOD_BIAS.shift, S::LOD_BIAS.bits);
        let [sampler_bias, least, most] =
            [bias, get(cx, clamps, S::MIN_LOD), get(cx, clamps, S::MAX_LOD)].map(|fixed| {
                let whole = cx.b.unary(Op::FFromS, fixed);
                cx.b.fmul(whole, f64::from(S::LOD_UNIT))
            });

        let lod = operands.lod.unwrap_or_else(|| from_gradients(cx, view, operands));
        let raw = cx.b.fadd(lod, sampler_bias);
        let clamped = operands.min_lod.map_or(raw, |min_lod| cx.b.fmax(raw, min_lod));
        let for_host = cx.b.fsub(clamped, sampler_bias);

        let levels = view.count(cx, Action::QueryLevels);
        let levels = cx.b.umax(levels, 1);
        let last = cx.b.sub(levels, 1);
        let last = cx.b.unary(Op::FFromU, last);
        let level = cx.b.fmax(clamped, least);
        let level = cx.b.fmin(level, most);
        let (minifies, level) = (cx.b.fgt(level, 0.0), cx.b.fmin(level, last));
        let filter_choice = cx.b.select(minifies, 0.25f32.to_bits(), 0);
        let (filter, nearest) = (get(cx, filters, S::MIP_FILTER), nearest(cx, level));
        let blends = if view.kind == TexelKind::Float { cx.b.test(filter, 2) } else { Value::FALSE };
        let (level, has_levels) = (cx.b.select(blends, level, nearest), cx.b.ne(filter, 0));
        Self { read: cx.b.select(has_levels, level, 0), raw, for_host, filter_choice }
    }
}

pub fn nearest(cx: &mut Lowerer<'_>, level: Value) -> Value {
    let above = cx.b.fadd(level, 0.5);
    cx.b.floor(above)
}

/// The size of each axis, as floats, at a level that is a whole float.
pub fn extent(cx: &mut Lowerer<'_>, view: View, level: Value) -> Parts {
    let level = cx.b.unary(Op::FToUInRange, level);
    let size = view.size(cx, level);
    cx.b.components(size)[..view.dim.axes()].iter().map(|&texels| cx.b.unary(Op::FFromU, texels)).collect()
}

/// The logarithm of the longer gradient's length in texels.
fn from_gradients(cx: &mut Lowerer<'_>, view: View, operands: &Operands) -> Value {
    let extent = extent(cx, view, Value::ZERO);
    let smallest = cx.b.f32(f32::MIN_POSITIVE);
    let longest = operands.gradients.iter().flatten().fold(smallest, |longest, slopes| {
        let square = slopes.iter().zip(&extent).fold(Value::ZERO, |sum, (&slope, &size)| {
            let texels = cx.b.fmul(slope, size);
            cx.b.fma(texels, texels, sum)
        });
        cx.b.fmax(longest, square)
    });
    let logarithm = cx.b.unary(Op::FLog2, longest);
    cx.b.fmul(logarithm, 0.5)
}
