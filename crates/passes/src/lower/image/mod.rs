//! Image instructions: finds each one's view and sampler, and makes up for what Vulkan's instructions lack.
//!
//! What a module must know of a descriptor is its key. That is a constant where the plan found the descriptor. It is
//! read from the mirror or the descriptor table where the GPU chooses it, and from the parameter block in a universal
//! module. The code here is written once for all of those, and folds to a single host instruction under the default
//! key.
//!
//! | module | job |
//! | --- | --- |
//! | `binding`, `table` | from a guest's descriptors to keys and the host's variables |
//! | `sample` | samples and gathers: the host's instruction where that is right, and otherwise `filter` |
//! | `filter`, `level` | the sampler's work, done in the shader on fetched texels |
//! | `transfer` | loads, stores and atomics |
//! | `cube`, `texel` | conversions of coordinates and of data |

mod binding;
mod cube;
mod filter;
mod level;
mod sample;
mod table;
mod texel;
mod transfer;

use rdna_recomp_ir::image::{Action, ImageInfo, LEADING, Operands, Parts};
use rdna_recomp_ir::{Op, Ty, Value};
use rdna_recomp_state::images::{ImageKey, TexelKind};

pub use self::binding::State;
use super::{Guest, Lowerer};

/// What a guest instruction names, as values of the new function.
#[derive(Clone, Copy)]
struct Request {
    info: ImageInfo,
    predicate: Value,
    image: [Value; 2],
    sampler: Value,
    /// The mirrored table that the T# comes from, and its offset. Then the same for the S#.
    tables: [Option<(u32, Value)>; 2],
}

pub fn lower(cx: &mut Lowerer<'_>, guest: Guest<'_>) -> Option<Value> {
    if !matches!(guest.op, Op::ImageRead | Op::ImageQuad | Op::ImageWrite) {
        return None;
    }
    let &[predicate, low, high, sampler] = guest.args.first_chunk::<LEADING>()?;
    let mut operands = Operands::of(cx.old, cx.current, |old| cx.value(old));
    let places = operands.tables.take().filter(|_| cx.context.key.is_mirrored());
    let tables = [0, 2].map(|at| {
        let [number, offset] = [at, at + 1].map(|at| places.map(|places| cx.b.extract(places, at)));
        (cx.b.constant(number?)? as u32).checked_sub(1).zip(offset)
    });
    let request = Request { info: ImageInfo::from_imm(guest.imm), predicate, image: [low, high], sampler, tables };
    let runs = binding::has_own_shape(cx, request);
    let nothing = match guest.ty {
        _ if runs == Value::TRUE => None,
        Ty::Void => None,
        Ty::Vec4 => Some(zeros(cx)),
        ty => Some(cx.b.constant_of(ty, 0)),
    };
    Some(cx.when(runs, guest.ty, nothing, |cx| match request.info.action {
        Action::Load => transfer::load(cx, request, operands),
        Action::Store => transfer::store(cx, request, operands),
        Action::Atomic => transfer::atomic(cx, request, operands, guest.ty),
        _ => sample::lower(cx, request, operands),
    }))
}

/// Builds `body` for each kind of texel that `key` may name. For any other key, the result is `otherwise`.
fn by_kind(
    cx: &mut Lowerer<'_>,
    key: &[Value],
    ty: Ty,
    otherwise: Option<Value>,
    mut body: impl FnMut(&mut Lowerer<'_>, TexelKind) -> Value,
) -> Value {
    let found = cx.b.get(key, ImageKey::KIND);
    let mut result = otherwise;
    for kind in TexelKind::ALL {
        let matches = cx.b.eq(found, kind as u32);
        result = Some(cx.when(matches, ty, result, |cx| body(cx, kind)));
    }
    result.unwrap_or(Value::UNDEF)
}

/// Builds `arm` for both values of `condition`, and joins the results.
fn either(cx: &mut Lowerer<'_>, condition: Value, mut arm: impl FnMut(&mut Lowerer<'_>, bool) -> Value) -> Value {
    if let Some(known) = condition.as_bool() {
        return arm(cx, known);
    }
    let mut open = cx.b.begin_if(condition);
    let if_true = arm(cx, true);
    cx.b.begin_else(&mut open);
    let if_false = arm(cx, false);
    cx.b.end_if(open);
    cx.b.joined(if_true, if_false)
}

/// Applies `change` to each component of a vector, given its number.
fn map(cx: &mut Lowerer<'_>, vector: Value, mut change: impl FnMut(&mut Lowerer<'_>, usize, Value) -> Value) -> Value {
    let parts: Parts = cx.b.components(vector).into_iter().enumerate().map(|(at, part)| change(cx, at, part)).collect();
    cx.b.vector(&parts)
}

fn zeros(cx: &mut Lowerer<'_>) -> Value {
    cx.b.vector(&[Value::ZERO; 4])
}

/// Whether any of `conditions` holds.
fn any(cx: &mut Lowerer<'_>, conditions: &[Value]) -> Value {
    conditions.iter().fold(Value::FALSE, |any, &condition| cx.b.or(any, condition))
}
