//! Loads, stores and atomics: the accesses that name one texel.

use rdna_recomp_host::Feature;
use rdna_recomp_ir::graphics::Slot;
use rdna_recomp_ir::image::{Action, Extents, Operands, flag};
use rdna_recomp_ir::memory::Update;
use rdna_recomp_ir::{Model, Op, Ty, Value};
use rdna_recomp_state::images::{
    Gamma, ImageAccess, ImageDescriptor, ImageDim, ImageKey, ImageUsage, ImageUses, TexelKind,
};

use super::binding::{self, Image, View};
use super::{Request, by_kind, either, texel, zeros};
use crate::lower::Lowerer;
use crate::lower::memory::atomic::by_swapping;

/// No image reaches this coordinate, and it can be scaled without wrapping.
const OUTSIDE: u32 = 1 << 24;

pub fn load(cx: &mut Lowerer<'_>, request: Request, operands: Operands) -> Value {
    let packed = request.info.has(flag::PACKED);
    let [sampled, storage] = if packed {
        [ImageAccess::SampledBits, ImageAccess::StorageBits]
    } else {
        [ImageAccess::Sampled, ImageAccess::Storage]
    };
    // A sampled view does not see the shader's own stores.
    let from_storage = match binding::slot(cx, request.image[0]) {
        Some(slot) => {
            let is_aliased = ImageKey(cx.context.key.image(slot)).get(ImageKey::ALIASED) != 0;
            is_aliased || cx.context.plan.images[slot as usize].uses.writes()
        }
        None => request.info.access().is_storage(),
    };
    let nothing = Some(zeros(cx));
    at_level(
        cx,
        request,
        if from_storage { storage } else { sampled },
        &operands,
        Ty::Vec4,
        nothing,
        |cx, image, own| {
            if !(from_storage && image.is_dynamic()) {
                return read(cx, request, image, own);
            }
            // A compressed image has no storage view. Nothing can have written it either.
            image.check_format(cx, Feature::ImageReadWithoutFormat);
            let kind = cx.b.get(&image.key, ImageKey::KIND);
            let has_no_view = cx.b.eq(kind, ImageKey::KIND_NULL);
            either(cx, has_no_view, |cx, has_no_view| match has_no_view {
                false => read(cx, request, image, own),
                true => {
                    let hashed = Request { tables: [None; 2], ..request };
                    at_level(cx, hashed, sampled, &operands, Ty::Vec4, nothing, |cx, image, own| {
                        read(cx, hashed, image, own)
                    })
                }
            })
        },
    )
}

/// What the guest's load gives.
fn read(cx: &mut Lowerer<'_>, request: Request, image: Image, operands: &Operands) -> Value {
    let (info, is_storage) = (request.info, image.usage.access.is_storage());
    let (nothing, own_check) = (zeros(cx), cx.b.is_set(&image.key, ImageKey::MISSING_ALPHA));
    let within = if is_storage { [Value::ZERO; 2] } else { within_texel(cx, image) };
    let fetch = |cx: &mut Lowerer<'_>, view: View| {
        let (operands, exists) = address(cx, image, info.dim, view, operands, within);
        let inside = is_inside(cx, view, &operands, own_check);
        (operands, cx.b.and(inside, exists))
    };
    if info.has(flag::PACKED) {
        let (bytes, bound) = (texel_bytes(cx, image), exists(cx, image));
        let bits = cx.when(bound, Ty::Vec4, Some(nothing), |cx| {
            image.by_view(cx, Ty::Vec4, Some(nothing), |cx, view| {
                let (operands, inside) = fetch(cx, view);
                cx.when(inside, Ty::Vec4, Some(nothing), |cx| view.emit(&mut cx.b, Action::Load, 0, Ty::Vec4, operands))
            })
        });
        return texel::keep_bytes(cx, bits, bytes, info.has(flag::SIGNED));
    }
    let absent = texel::absent(cx, &image.key);
    let texel = image.by_view(cx, Ty::Vec4, Some(absent), |cx, view| {
        let (operands, inside) = fetch(cx, view);
        either(cx, inside, |cx, inside| {
            if !inside {
                let (words, one) = (image.words(cx), texel::one(cx, view.kind));
                let selectors = texel::selectors(cx, &words);
                return texel::select(cx, selectors, nothing, one);
            }
            let texel = view.emit(&mut cx.b, Action::Load, 0, Ty::Vec4, operands.clone());
            if is_storage { texel::decode(cx, &image.key, view.kind, texel) } else { texel }
        })
    });
    let undecoded = if is_storage { Value::FALSE } else { cx.b.is_set(&image.key, ImageKey::UNDECODED) };
    let texel = cx.when(undecoded, Ty::Vec4, Some(texel), |cx| {
        let words = image.words(cx);
        texel::map_colours(cx, Value::TRUE, &words, texel, texel::to_linear)
    });
    match info.has(flag::D16) {
        true if image.uses.is(ImageUses::LOADS_HALVES) && cx.b.is_set(&image.key, ImageKey::WIDE) == Value::FALSE => {
            by_kind(cx, &image.key, Ty::Vec4, Some(texel), |cx, kind| texel::narrow_by_mask(cx, texel, kind))
        }
        true => by_kind(cx, &image.key, Ty::Vec4, Some(texel), |cx, kind| texel::narrow(cx, texel, kind)),
        false => texel,
    }
}

/// Reads one texel of a sampled view for a filter, by operands of the shape `from`.
pub fn fetch_inside(cx: &mut Lowerer<'_>, image: Image, from: ImageDim, operands: Operands) -> Value {
    let nothing = zeros(cx);
    image.by_view(cx, Ty::Vec4, Some(nothing), |cx, view| {
        let (operands, _) = address(cx, image, from, view, &operands, [Value::ZERO; 2]);
        let inside = is_inside(cx, view, &operands, Value::FALSE);
        cx.when(inside, Ty::Vec4, Some(nothing), |cx| view.emit(&mut cx.b, Action::Load, 0, Ty::Vec4, operands))
    })
}

pub fn store(cx: &mut Lowerer<'_>, request: Request, operands: Operands) -> Value {
    let info = request.info;
    at_level(cx, request, info.access(), &operands, Ty::Void, None, |cx, image, operands| {
        image.check_format(cx, Feature::ImageWriteWithoutFormat);
        let (data, bound) = (cx.b.vector(&operands.data), exists(cx, image));
        cx.when(bound, Ty::Void, None, |cx| {
            image.by_view(cx, Ty::Void, None, |cx, view| {
                let texel = if info.has(flag::PACKED) {
                    let bytes = texel_bytes(cx, image);
                    texel::keep_bytes(cx, data, bytes, false)
                } else {
                    let data = if info.has(flag::D16) { texel::widen(cx, data, view.kind) } else { data };
                    texel::encode(cx, &image.key, view.kind, data)
                };
                let operands = Operands { data: cx.b.components(texel), ..operands.clone() };
                write(cx, image, info.dim, view, &operands, Ty::Void, |cx, operands| {
                    view.emit(&mut cx.b, Action::Store, 0, Ty::Void, operands)
                })
            })
        })
    })
}

pub fn atomic(cx: &mut Lowerer<'_>, request: Request, operands: Operands, ty: Ty) -> Value {
    let (info, update, zero) = (request.info, request.info.update(), cx.b.constant_of(ty, 0));
    at_level(cx, request, info.access(), &operands, ty, Some(zero), |cx, image, operands| {
        let bytes = texel_bytes(cx, image);
        let fits = cx.b.eq(bytes, ty.bits() / 8);
        cx.when(fits, ty, Some(zero), |cx| {
            image.by_view(cx, ty, Some(zero), |cx, view| {
                write(cx, image, info.dim, view, operands, ty, |cx, operands| {
                    if update.is_native() {
                        return view.emit(&mut cx.b, Action::Atomic, update as u8, ty, operands);
                    }
                    by_swapping(&mut cx.b, update, zero, &operands.data, |b, new, expected| {
                        let operands = Operands { data: [new, expected][..].into(), ..operands.clone() };
                        view.emit(b, Action::Atomic, Update::CompareSwap as u8, ty, operands)
                    })
                })
            })
        })
    })
}

/// Builds `change` for each of the host's texels that stand for the guest's, and gives the result for the first.
fn write(
    cx: &mut Lowerer<'_>,
    image: Image,
    from: ImageDim,
    view: View,
    operands: &Operands,
    ty: Ty,
    change: impl FnOnce(&mut Lowerer<'_>, Operands) -> Value,
) -> Value {
    let at = |cx: &mut Lowerer<'_>, within| {
        let (operands, exists) = address(cx, image, from, view, operands, within);
        let (inside, zero) =
            (is_inside(cx, view, &operands, Value::FALSE), (ty != Ty::Void).then(|| cx.b.constant_of(ty, 0)));
        let inside = cx.b.and(inside, exists);
        cx.when(inside, ty, zero, |cx| change(cx, operands))
    };
    let scale = image.scale(cx);
    if cx.b.constant(scale) == Some(1) {
        return at(cx, [Value::ZERO; 2]);
    }
    let count = if view.dim.axes() > 1 { cx.b.mul(scale, scale) } else { scale };
    let open = cx.b.begin_loop([count]);
    let number = cx.b.sub(open.values[0], 1);
    let within = [Op::URem, Op::UDiv].map(|op| cx.b.binary(op, number, scale));
    let (result, again) = (at(cx, within), cx.b.ne(number, 0));
    cx.b.end_loop(open, [number], again);
    result
}

/// Which of the host's texels a load takes, of those that stand for the guest's. A pixel of a scaled target takes the
/// one at its own place within the guest's pixel, so that a copy keeps the detail.
fn within_texel(cx: &mut Lowerer<'_>, image: Image) -> [Value; 2] {
    if cx.b.entry.model != Model::Fragment || !cx.context.key.is_scaled() {
        return [Value::ZERO; 2];
    }
    let less_one = cx.memory.parameter(&mut cx.b, cx.context.plan.sampling.first_parameter);
    let (target, scale, position) = (cx.b.add(less_one, 1), image.scale(cx), cx.b.load_slot(Slot::FragCoord));
    [0, 1].map(|axis| {
        let coordinate = cx.b.extract(position, axis);
        let pixel = cx.b.unary(Op::FToUInRange, coordinate);
        let part = cx.b.binary(Op::URem, pixel, target);
        let stretched = cx.b.mul(part, scale);
        cx.b.binary(Op::UDiv, stretched, target)
    })
}

/// Builds `body` for the image, with the level taken out of the operands if it belongs to the view.
///
/// A storage view has one level. So where the level varies, each is a binding of its own.
fn at_level(
    cx: &mut Lowerer<'_>,
    request: Request,
    access: ImageAccess,
    operands: &Operands,
    ty: Ty,
    otherwise: Option<Value>,
    mut body: impl FnMut(&mut Lowerer<'_>, Image, &Operands) -> Value,
) -> Value {
    let mut operands = operands.clone();
    let level = operands.lod.take_if(|_| access.is_storage()).unwrap_or(Value::ZERO);
    let mut with_level = |cx: &mut Lowerer<'_>, level| {
        let image = Image::find(cx, request, ImageUsage::new(request.info.dim, access, 0, Gamma::OfFormat), level);
        let exists = has_level(cx, image, level);
        cx.when(exists, ty, otherwise, |cx| body(cx, image, &operands))
    };
    if level == Value::ZERO || binding::slot(cx, request.image[0]).is_none() {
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

/// Whether a storage level may be accessed. One that the image lacks has a null descriptor, or else a dummy.
fn has_level(cx: &mut Lowerer<'_>, image: Image, level: Value) -> Value {
    if level == Value::ZERO || image.is_dynamic() || cx.context.host.has(Feature::NullDescriptor) {
        return Value::TRUE;
    }
    let (words, sliced) = (image.words(cx), cx.b.is_set(&image.key, ImageKey::SLICED));
    let last = Extents::of(&mut cx.b, &words, sliced).last_level(&mut cx.b);
    cx.b.ule(level, last)
}

/// Fits the operands of an access of shape `from` to a view. Also gives whether such a view can have that texel.
///
/// What the access lacks is zero. A 1D image ignores y, and the hardware has one third coordinate, which is the depth
/// or the layer as the descriptor says.
fn address(
    cx: &mut Lowerer<'_>,
    image: Image,
    from: ImageDim,
    view: View,
    given: &Operands,
    within: [Value; 2],
) -> (Operands, Value) {
    let (mut operands, to) = (given.clone(), view.dim);
    let mut third = given.coordinates.get(2).or(given.coordinates.get(from.axes())).copied().unwrap_or(Value::ZERO);
    operands.coordinates.truncate(from.axes().min(2));
    operands.coordinates.resize(to.axes().min(2), Value::ZERO);
    let scale = image.scale(cx);
    if cx.b.constant(scale) != Some(1) {
        for (at, within) in operands.coordinates.iter_mut().zip(within) {
            let near = cx.b.umin(*at, OUTSIDE);
            let first = cx.b.mul(near, scale);
            *at = cx.b.add(first, within);
        }
    }
    if to == ImageDim::D3 {
        let sliced = cx.b.is_set(&image.key, ImageKey::SLICED);
        third = cx.when(sliced, Ty::B32, Some(third), |cx| slice(cx, image, third));
    }
    operands.coordinates.extend((to.is_array() || to == ImageDim::D3).then_some(third));

    let (sample, level) = (operands.sample.take().unwrap_or(Value::ZERO), operands.lod.take().unwrap_or(Value::ZERO));
    operands.sample = to.is_msaa().then_some(sample);
    operands.lod = (!to.is_msaa() && !view.is_storage).then_some(level);
    (operands, cx.b.eq(if to.is_msaa() { level } else { sample }, 0))
}

/// The slice of the whole level that z names in a T# of some slices. A Vulkan view has every slice.
fn slice(cx: &mut Lowerer<'_>, image: Image, z: Value) -> Value {
    let words = image.words(cx);
    let [first, last] = [ImageDescriptor::BASE_LAYER, ImageDescriptor::DEPTH].map(|field| cx.b.get(&words, field));
    let near = cx.b.umin(z, OUTSIDE);
    let moved = cx.b.add(near, first);
    let inside = cx.b.ule(moved, last);
    cx.b.select(inside, moved, OUTSIDE)
}

/// The size of a texel, or zero if there is no image or it has blocks.
fn texel_bytes(cx: &mut Lowerer<'_>, image: Image) -> Value {
    let [kind, difference] = [ImageKey::KIND, ImageKey::TEXEL_BYTES].map(|field| cx.b.get(&image.key, field));
    let usual = ImageKey::usual_texel_bytes(image.uses);
    let (bound, bytes) = (cx.b.ult(kind, ImageKey::KIND_NULL), cx.b.xor(difference, usual));
    cx.b.select(bound, bytes, 0)
}

/// Whether the key names an image that has a view for this access.
pub fn exists(cx: &mut Lowerer<'_>, image: Image) -> Value {
    if image.usage.access.converts() {
        let kind = cx.b.get(&image.key, ImageKey::KIND);
        return cx.b.ult(kind, TexelKind::ALL.len() as u32);
    }
    let bytes = texel_bytes(cx, image);
    cx.b.ne(bytes, 0)
}

/// Whether the view has the texel. A robust host checks that by itself, so this holds there unless `own_check` does.
fn is_inside(cx: &mut Lowerer<'_>, view: View, operands: &Operands, own_check: Value) -> Value {
    let checks = if cx.context.host.has(Feature::RobustImageAccess2) { own_check } else { Value::TRUE };
    cx.when(checks, Ty::Bool, Some(Value::TRUE), |cx| {
        let (mut inside, mut level) = (Value::TRUE, operands.lod.unwrap_or(Value::ZERO));
        if level != Value::ZERO {
            let levels = view.count(cx, Action::QueryLevels);
            inside = cx.b.ult(level, levels);
            level = cx.b.select(inside, level, 0);
        }
        let size = view.size(cx, level);
        let samples = operands.sample.map(|sample| (sample, view.count(cx, Action::QuerySamples)));
        let limits = operands.coordinates.iter().copied().zip(cx.b.components(size)).chain(samples);
        limits.fold(inside, |inside, (at, size)| {
            let below = cx.b.ult(at, size);
            cx.b.and(inside, below)
        })
    })
}
