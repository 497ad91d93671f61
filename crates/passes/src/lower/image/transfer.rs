//! Loads, stores and atomics: the accesses that name one texel.

use rdna_recomp_abi::ApproximationKind;
use rdna_recomp_host::Feature;
use rdna_recomp_ir::image::{Action, Operands, flag};
use rdna_recomp_ir::memory::Update;
use rdna_recomp_ir::{Ty, Value};
use rdna_recomp_state::images::{ImageAccess, ImageDescriptor, ImageKey, TexelKind};

use super::binding::{self, Image, View};
use super::{ALL_KINDS, Request, by_kind, get, reshape, texel};
use crate::lower::Lowerer;
use crate::lower::memory::atomic::by_swapping;

pub fn load(cx: &mut Lowerer<'_>, request: Request, operands: Operands) -> Value {
    let (info, packed) = (request.info, request.info.has(flag::PACKED));
    let mut from_storage = binding::is_written(cx, request);
    if from_storage && !cx.context.host.has(Feature::ImageReadWithoutFormat) {
        cx.approximate(ApproximationKind::ImageCoherence);
        from_storage = false;
    }
    // Another descriptor may name the same texels, and a sampled view does not see stores to them.
    if !from_storage && info.has(flag::COHERENT) && cx.context.plan.images.iter().any(|image| image.uses.writes()) {
        cx.approximate(ApproximationKind::ImageCoherence);
    }
    let access = match (from_storage, packed) {
        (false, _) => info.access(),
        (true, false) => ImageAccess::Storage,
        (true, true) => ImageAccess::StorageBits,
    };
    let zeros = cx.b.vector(&[Value::ZERO; 4]);
    at_level(cx, request, access, operands, Ty::Vec4, Some(zeros), |cx, image, operands| {
        let read = |cx: &mut Lowerer<'_>, kind| {
            let view = image.view(cx, kind, None);
            fetch(cx, view, operands.clone())
        };
        if packed {
            let bytes = texel_bytes(cx, image);
            let bound = cx.b.ne(bytes, 0);
            let bits = cx.when(bound, Ty::Vec4, Some(zeros), |cx| read(cx, TexelKind::Uint));
            return texel::keep_bytes(cx, bits, bytes, info.has(flag::SIGNED));
        }
        let absent = texel::absent(cx, image.key);
        by_kind(cx, image.key, &ALL_KINDS, Ty::Vec4, Some(absent), |cx, kind| {
            let texel = read(cx, kind);
            let texel = if from_storage { texel::decode(cx, image.key, kind, texel) } else { texel };
            if info.has(flag::D16) { texel::narrow(cx, texel, kind) } else { texel }
        })
    })
}

/// Reads one texel, or zeros where the view has none.
pub fn fetch(cx: &mut Lowerer<'_>, view: View, mut operands: Operands) -> Value {
    if !view.is_storage && !view.dim.is_msaa() {
        operands.lod.get_or_insert(Value::ZERO);
    }
    let (inside, zeros) = (is_inside(cx, view, &operands), cx.b.vector(&[Value::ZERO; 4]));
    cx.when(inside, Ty::Vec4, Some(zeros), |cx| view.emit(&mut cx.b, Action::Load, 0, Ty::Vec4, operands))
}

pub fn store(cx: &mut Lowerer<'_>, request: Request, operands: Operands) -> Value {
    let info = request.info;
    at_level(cx, request, info.access(), operands, Ty::Void, None, |cx, image, operands| {
        let data = cx.b.vector(&operands.data);
        let write = |cx: &mut Lowerer<'_>, kind, texel| {
            let view = image.view(cx, kind, None);
            let (inside, data) = (is_inside(cx, view, operands), cx.b.components(texel));
            cx.when(inside, Ty::Void, None, |cx| {
                view.emit(&mut cx.b, Action::Store, 0, Ty::Void, Operands { data, ..operands.clone() })
            })
        };
        if info.has(flag::PACKED) {
            let bytes = texel_bytes(cx, image);
            let (bound, bits) = (cx.b.ne(bytes, 0), texel::keep_bytes(cx, data, bytes, false));
            return cx.when(bound, Ty::Void, None, |cx| write(cx, TexelKind::Uint, bits));
        }
        by_kind(cx, image.key, &ALL_KINDS, Ty::Void, None, |cx, kind| {
            let data = if info.has(flag::D16) { texel::widen(cx, data, kind) } else { data };
            let texel = texel::encode(cx, image.key, kind, data);
            write(cx, kind, texel)
        })
    })
}

pub fn atomic(cx: &mut Lowerer<'_>, request: Request, operands: Operands, ty: Ty) -> Value {
    let (update, zero) = (request.info.update(), cx.b.constant_of(ty, 0));
    at_level(cx, request, request.info.access(), operands, ty, Some(zero), |cx, image, operands| {
        let bytes = texel_bytes(cx, image);
        let fits = cx.b.eq(bytes, ty.bits() / 8);
        cx.when(fits, ty, Some(zero), |cx| {
            let view = image.view(cx, TexelKind::Uint, None);
            let inside = is_inside(cx, view, operands);
            if update.is_native() {
                return cx.when(inside, ty, Some(zero), |cx| {
                    view.emit(&mut cx.b, Action::Atomic, update as u8, ty, operands.clone())
                });
            }
            cx.when(inside, ty, Some(zero), |cx| {
                by_swapping(&mut cx.b, update, zero, &operands.data, |b, new, expected| {
                    let operands = Operands { data: [new, expected][..].into(), ..operands.clone() };
                    view.emit(b, Action::Atomic, Update::CompareSwap as u8, ty, operands)
                })
            })
        })
    })
}

/// Builds `body` for the image, with operands that fit its view.
///
/// A storage view has one level. So where the level varies, each is a binding of its own.
fn at_level(
    cx: &mut Lowerer<'_>,
    request: Request,
    access: ImageAccess,
    mut operands: Operands,
    ty: Ty,
    otherwise: Option<Value>,
    mut body: impl FnMut(&mut Lowerer<'_>, Image, &Operands) -> Value,
) -> Value {
    let level = operands.lod.take_if(|_| access.is_storage()).unwrap_or(Value::ZERO);
    let mut with_level = |cx: &mut Lowerer<'_>, level| {
        let (image, mut operands) = (Image::find(cx, request, access, level, Value::ZERO), operands.clone());
        reshape(&mut operands, request.info.dim, image.usage.dim);
        let level = operands.lod.take_if(|_| image.usage.dim.is_msaa()).unwrap_or(Value::ZERO);
        let exists = cx.b.eq(level, 0);
        cx.when(exists, ty, otherwise, |cx| body(cx, image, &operands))
    };
    if level == Value::ZERO || binding::is_dynamic(cx, request) {
        let level = cx.b.umin(level, ImageDescriptor::MAX_LEVELS);
        return with_level(cx, level);
    }
    let result = (0..ImageDescriptor::MAX_LEVELS).fold(otherwise, |result, candidate| {
        let candidate = cx.b.u32(candidate);
        let chosen = cx.b.eq(level, candidate);
        Some(cx.when(chosen, ty, result, |cx| with_level(cx, candidate)))
    });
    result.unwrap_or(Value::UNDEF)
}

/// The size of a texel, or zero if there is no image or it has blocks.
pub fn texel_bytes(cx: &mut Lowerer<'_>, image: Image) -> Value {
    let (kind, difference) = (get(cx, image.key, ImageKey::KIND), get(cx, image.key, ImageKey::TEXEL_BYTES));
    let usual = ImageKey::usual_texel_bytes(binding::uses(cx, image));
    let (bound, bytes) = (cx.b.ult(kind, ImageKey::KIND_NULL), cx.b.xor(difference, usual));
    cx.b.select(bound, bytes, 0)
}

/// Whether the view has the texel, unless the host checks that by itself.
fn is_inside(cx: &mut Lowerer<'_>, view: View, operands: &Operands) -> Value {
    if cx.context.host.has(Feature::RobustImageAccess2) {
        return Value::TRUE;
    }
    let (mut inside, mut level) = (Value::TRUE, operands.lod.unwrap_or(Value::ZERO));
    if level != Value::ZERO {
        let levels = view.count(cx, Action::QueryLevels);
        inside = cx.b.ult(level, levels);
        level = cx.b.select(inside, level, 0);
    }
    let size = view.size(cx, level);
    let samples = operands.sample.map(|sample| (sample, view.count(cx, Action::QuerySamples)));
    operands.coordinates.iter().copied().zip(cx.b.components(size)).chain(samples).fold(inside, |inside, (at, size)| {
        let below = cx.b.ult(at, size);
        cx.b.and(inside, below)
    })
}
