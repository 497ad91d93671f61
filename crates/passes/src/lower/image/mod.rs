//! Image instructions: finds each one's view and sampler, and makes up for what Vulkan's instructions lack.
//!
//! What a module must know of a descriptor is a word, its key. That is a constant where the plan found the descriptor,
//! and comes from the descriptor table where it did not. The code here is written once for both, and folds to a single
//! host instruction under the default key.

mod binding;
mod cube;
mod level;
mod sample;
mod table;
mod texel;
mod transfer;

use rdna_recomp_ir::image::{Action, ImageInfo, LEADING, Operands, Parts};
use rdna_recomp_ir::{Op, Ty, Value};
use rdna_recomp_state::buffers::Field;
use rdna_recomp_state::images::{ImageDim, ImageKey, TexelKind};

pub use self::binding::State;
use super::{Guest, Lowerer};

/// What a guest instruction names, as values of the new function.
#[derive(Clone, Copy)]
struct Request {
    info: ImageInfo,
    predicate: Value,
    image: [Value; 2],
    sampler: Value,
}

pub fn lower(cx: &mut Lowerer<'_>, guest: Guest<'_>) -> Option<Value> {
    if !matches!(guest.op, Op::ImageRead | Op::ImageQuad | Op::ImageWrite) {
        return None;
    }
    let &[predicate, low, high, sampler] = guest.args.first_chunk::<LEADING>()?;
    let request = Request { info: ImageInfo::from_imm(guest.imm), predicate, image: [low, high], sampler };
    let operands = Operands::of(cx.old, cx.current, |old| cx.value(old));
    Some(match request.info.action {
        Action::Load => transfer::load(cx, request, operands),
        Action::Store => transfer::store(cx, request, operands),
        Action::Atomic => transfer::atomic(cx, request, operands, guest.ty),
        _ => sample::lower(cx, request, operands),
    })
}

/// A field of a key, or of one word of a descriptor.
fn get(cx: &mut Lowerer<'_>, word: Value, field: Field) -> Value {
    if word == Value::ZERO { word } else { cx.b.field(word, field.shift, field.bits) }
}

fn is_set(cx: &mut Lowerer<'_>, word: Value, field: Field) -> Value {
    if word == Value::ZERO { Value::FALSE } else { cx.b.test(word, ((1 << field.bits) - 1) << field.shift) }
}

/// Builds `body` for each kind of texel that `key` may name, or gives what `otherwise` builds.
fn by_kind(
    cx: &mut Lowerer<'_>,
    key: Value,
    kinds: &[TexelKind],
    ty: Ty,
    otherwise: Option<Value>,
    mut body: impl FnMut(&mut Lowerer<'_>, TexelKind) -> Value,
) -> Value {
    let found = get(cx, key, ImageKey::KIND);
    let mut result = otherwise;
    for &kind in kinds {
        let matches = cx.b.eq(found, kind as u32);
        result = Some(cx.when(matches, ty, result, |cx| body(cx, kind)));
    }
    result.unwrap_or(Value::UNDEF)
}

const ALL_KINDS: [TexelKind; 3] = [TexelKind::Float, TexelKind::Uint, TexelKind::Sint];

/// Applies `change` to each component of a vector, given its number.
fn map(cx: &mut Lowerer<'_>, vector: Value, mut change: impl FnMut(&mut Lowerer<'_>, usize, Value) -> Value) -> Value {
    let parts: Parts = cx.b.components(vector).into_iter().enumerate().map(|(at, part)| change(cx, at, part)).collect();
    cx.b.vector(&parts)
}

/// Fits the operands of an access of shape `from` to a view of shape `to`. What the access lacks is zero.
fn reshape(operands: &mut Operands, from: ImageDim, to: ImageDim) {
    if from == to {
        return;
    }
    let layer = operands.coordinates.get(from.axes()).copied().unwrap_or(Value::ZERO);
    // The hardware has one third coordinate, which is the depth or the layer as the descriptor says.
    let third = operands.coordinates.get(2).copied().unwrap_or(layer);
    operands.coordinates.truncate(from.axes().min(2));
    operands.coordinates.resize(to.axes().min(2), Value::ZERO);
    operands.coordinates.extend((to.is_array() || to == ImageDim::D3).then_some(third));
    operands.gradients.iter_mut().flatten().for_each(|slopes| slopes.resize(to.axes(), Value::ZERO));
    operands.sample = to.is_msaa().then(|| operands.sample.unwrap_or(Value::ZERO));
}
