//! Cube coordinates. The hardware takes a face and a place on it from 1 to 2; Vulkan takes a direction.

use rdna_recomp_ir::image::{Operands, Parts};
use rdna_recomp_ir::{Function, Op, Ty, Value};
use rdna_recomp_state::images::ImageDim;

use crate::lower::Lowerer;

/// The face coordinate counts cubes in steps of this.
const CUBE_STEP: f64 = 8.0;
pub const FACES: u32 = 6;
/// Where the hardware has the middle of a face.
const CENTRE: f64 = 1.5;

/// The direction and layer that the current instruction's coordinates were made from, if the code shows them.
///
/// Compilers turn a direction into `v_cube*` results, which the host would only turn back.
pub fn source_direction(cx: &mut Lowerer<'_>, dim: ImageDim) -> Option<Parts> {
    let f = cx.old;
    let launched = |value| {
        f.matches(value, Op::Select).filter(|&[on, _, _]| f.op(on) == Op::Present).map_or(value, |[_, new, _]| new)
    };
    let [s, t, face] = Operands::of(f, cx.current, launched).coordinates[..].try_into().ok()?;
    let direction = projected(f, s, Op::CubeSc).filter(|&direction| Some(direction) == projected(f, t, Op::CubeTc))?;
    let is_face = |value| f.matches(value, Op::CubeId) == Some(direction);
    let layer = match f.matches_constant(face, Op::FAdd) {
        _ if is_face(face) => Value::ZERO,
        Some((id, steps)) if is_face(id) && f64::from(f32::from_bits(steps as u32)) % CUBE_STEP == 0.0 => {
            cx.b.f32(f32::from_bits(steps as u32) / CUBE_STEP as f32)
        }
        _ => {
            let is_layer = |&[layer, step, id]: &[Value; 3]| {
                is_face(id) && f.float_constant(step) == Some(CUBE_STEP) && is_whole(f, layer, 4)
            };
            cx.value(multiply_adds(f, face).find(is_layer)?[0])
        }
    };
    let mut coordinates: Parts = direction.into_iter().map(|value| cx.value(value)).collect();
    coordinates.extend(dim.is_array().then_some(layer));
    Some(coordinates)
}

/// The ways to read `value` as `x * y + z`.
fn multiply_adds(f: &Function, value: Value) -> impl Iterator<Item = [Value; 3]> {
    let with_product = |product, z| f.matches(product, Op::FMul).map(|[x, y]| [x, y, z]);
    let unfused = f.matches(value, Op::FAdd).map_or([None; 2], |[a, b]| [with_product(a, b), with_product(b, a)]);
    unfused.into_iter().chain([f.matches(value, Op::Fma)]).flatten().flat_map(|[x, y, z]| [[x, y, z], [y, x, z]])
}

/// The direction, if `value` is `axis(direction) / |major(direction)| + 1.5`.
fn projected(f: &Function, value: Value, axis: Op) -> Option<[Value; 3]> {
    multiply_adds(f, value).find_map(|[along, scale, centre]| {
        let direction = f.matches(along, axis).filter(|_| f.float_constant(centre) == Some(CENTRE))?;
        let [magnitude] = f.matches(scale, Op::FRcp)?;
        let [major] = f.matches(magnitude, Op::FAbs)?;
        (f.matches(major, Op::CubeMa) == Some(direction)).then_some(direction)
    })
}

/// Whether a float is sure to be a whole number, looking `depth` operations back.
fn is_whole(f: &Function, value: Value, depth: u32) -> bool {
    let all = |args: &[Value]| depth > 0 && args.iter().all(|&arg| is_whole(f, arg, depth - 1));
    match f.op(value) {
        Op::FRound | Op::FFloor | Op::FCeil | Op::FTrunc | Op::FFromU | Op::FFromS => true,
        Op::Const => f.float_constant(value).is_some_and(|number| number.fract() == 0.0),
        Op::FAdd | Op::FSub | Op::FMul | Op::FMin | Op::FMax | Op::FClamp | Op::FNeg | Op::FAbs => all(f.args(value)),
        Op::Select => all(&f.args(value)[1..]),
        _ => false,
    }
}

/// The cube's number and the face's, from the face coordinate.
pub fn split(cx: &mut Lowerer<'_>, coordinate: Value) -> (Value, Value) {
    let whole = cx.whole(Op::FRound, coordinate);
    let whole = cx.b.fclamp(whole, 0.0, f64::from(u16::MAX));
    let whole = cx.b.unary(Op::FToUInRange, whole);
    let face = cx.b.and(whole, CUBE_STEP as u32 - 1);
    (cx.b.shr(whole, 3), cx.b.umin(face, FACES - 1))
}

/// The direction of a place on a face, whose coordinates are `s` and `t` from its middle.
pub fn orient(cx: &mut Lowerer<'_>, face: Value, s: Value, t: Value, major: Value) -> [Value; 3] {
    let b = &mut cx.b;
    let (negative, on_x, on_x_or_y) = (b.test(face, 1), b.ult(face, 2), b.ult(face, 4));
    let [s_signed, t_signed, major] = [s, t, major].map(|x| {
        let negated = b.fneg(x);
        b.select(negative, negated, x)
    });
    let (down, back) = (b.fneg(t), b.fneg(s_signed));
    let faces = [[major, down, back], [s, major, t_signed], [s_signed, down, major]];
    [0, 1, 2].map(|axis| {
        let other = b.select(on_x_or_y, faces[1][axis], faces[2][axis]);
        b.select(on_x, faces[0][axis], other)
    })
}

/// From the guest's coordinates to a direction, whose major axis is 1/2 long.
pub fn to_direction(cx: &mut Lowerer<'_>, dim: ImageDim, operands: &mut Operands) {
    let (cube, face) = split(cx, operands.coordinates[2]);
    let ([s, t], half) = ([0, 1].map(|axis| cx.b.fsub(operands.coordinates[axis], CENTRE)), cx.b.f32(0.5));
    operands.coordinates = orient(cx, face, s, t, half)[..].into();
    operands.coordinates.extend(dim.is_array().then(|| cx.b.unary(Op::FFromU, cube)));
    for slopes in operands.gradients.iter_mut().flatten() {
        *slopes = orient(cx, face, slopes[0], slopes[1], Value::ZERO)[..].into();
    }
}

/// The texel of the next face that lies where a texel just past the edge of `face` would: its x, y and face.
pub fn across_edge(cx: &mut Lowerer<'_>, [x, y]: [Value; 2], face: Value, side: Value) -> [Value; 3] {
    let (length, last) = (cx.b.unary(Op::FFromU, side), cx.b.sub(side, 1));
    let half = cx.b.fmul(length, 0.5);
    let [s, t] = [x, y].map(|at| {
        let at = cx.b.unary(Op::FFromS, at);
        let centre = cx.b.fadd(at, 0.5);
        cx.b.fsub(centre, half)
    });
    let direction = orient(cx, face, s, t, half);
    let [s, t, major, face] =
        [Op::CubeSc, Op::CubeTc, Op::CubeMa, Op::CubeId].map(|op| cx.build(op, Ty::B32, &direction, 0));
    let major = cx.b.fabs(major);
    let [x, y] = [s, t].map(|along| {
        let part = cx.b.binary(Op::FDiv, along, major);
        let at = cx.b.fma(part, length, half);
        let at = cx.b.fmax(at, 0.0);
        let at = cx.b.unary(Op::FToUInRange, at);
        cx.b.umin(at, last)
    });
    [x, y, cx.b.unary(Op::FToUInRange, face)]
}
