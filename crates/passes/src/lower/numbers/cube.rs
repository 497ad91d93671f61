//! The cube-map instructions, where no sample took the direction itself.

use rdna_recomp_ir::{Builder, Op, Ty, Value};

use super::Numbers;

/// The major axis is the longest; z wins a tie, then y.
pub fn expand(numbers: &mut Numbers<'_>, b: &mut Builder, op: Op, direction: [Value; 3]) -> Value {
    let [x, _, z] = direction;
    let mut build = |b: &mut Builder, op: Op, ty: Ty, args: &[Value]| numbers.build(b, op, ty, args, 0);
    let [long_x, long_y, long_z] = direction.map(|part| build(b, Op::FAbs, Ty::B32, &[part]));
    let [z_over_x, z_over_y, is_y] =
        [[long_x, long_z], [long_y, long_z], [long_x, long_y]].map(|pair| build(b, Op::FLe, Ty::Bool, &pair));
    let is_z = b.and(z_over_x, z_over_y);
    let by_axis = |b: &mut Builder, [for_x, for_y, for_z]: [Value; 3]| {
        let other = b.select(is_y, for_y, for_x);
        b.select(is_z, for_z, other)
    };
    let major = by_axis(b, direction);
    let negative = build(b, Op::FLt, Ty::Bool, &[major, Value::ZERO]);
    let [minus_x, minus_y, minus_z] = direction.map(|part| build(b, Op::FNeg, Ty::B32, &[part]));
    let choices = match op {
        Op::CubeMa => return build(b, Op::FAdd, Ty::B32, &[major, major]),
        Op::CubeSc => [b.select(negative, z, minus_z), x, b.select(negative, minus_x, x)],
        Op::CubeTc => [minus_y, b.select(negative, minus_z, z), minus_y],
        _ => [0.0, 2.0, 4.0].map(|face| b.select(negative, face + 1.0, face)),
    };
    by_axis(b, choices)
}
