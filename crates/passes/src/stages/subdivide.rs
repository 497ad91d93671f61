//! A tessellator as a compute shader, for hosts that have no geometry shader to record their own one's primitives.
//!
//! It follows Direct3D 11's rules, as the guest's does. A triangle or a quad becomes concentric rings of points. The
//! outer ring is spaced by the edges' factors and the others by the inner factors. Each side of a ring is joined to the
//! same side of the next by a strip of triangles:
//!
//! ```text
//! +---+---+---+---+     the edge, with a factor of 4
//!  \ / \ / \ / \ /
//!   +---+---+---+       the first inner ring, with a factor of 5
//! ```
//!
//! A workgroup takes a patch, and each invocation a strip or an isoline.

use rdna_recomp_ir::graphics::{Domain, Spacing};
use rdna_recomp_ir::{Arg, Builder, BuiltIn, Function, Model, Op, Ty, Value};
use rdna_recomp_runtime::launch::contract;
use rdna_recomp_runtime::launch::emit::{divide, first_factor, mul_add, read};
use rdna_recomp_state::graphics::Primitive;
use rdna_recomp_state::stages::Tessellator;

use super::tessellator::append;
use super::{generated, when};

/// Factors and places have 16 bits of fraction.
const ONE: u32 = 1 << 16;
/// A strip at the edge has a slot for each segment that either row may have, and two for their middle ones.
const EDGE_SLOTS: u32 = 130;

fn to_fixed(b: &mut Builder, x: Value) -> Value {
    let scaled = b.fma(x, f64::from(ONE), 0.5);
    b.inst(Op::FToUInRange, Ty::B32, &[scaled], 0)
}

fn ratio(b: &mut Builder, x: Value, y: impl Arg) -> Value {
    let y = y.value(b, Ty::B32);
    let [x, y] = [x, y].map(|whole| b.inst(Op::FFromU, Ty::B32, &[whole], 0));
    b.binary(Op::FDiv, x, y)
}

fn rounded(b: &mut Builder, x: Value) -> Value {
    let fixed = to_fixed(b, x);
    let float = b.inst(Op::FFromU, Ty::B32, &[fixed], 0);
    b.fmul(float, 1.0 / f64::from(ONE))
}

fn complement(b: &mut Builder, x: Value) -> Value {
    let one = b.f32(1.0);
    b.fsub(one, x)
}

fn pick(b: &mut Builder, number: Value, choices: &[[Value; 2]]) -> [Value; 2] {
    (1u32..).zip(&choices[1..]).fold(choices[0], |chosen, (at, choice)| {
        let is_here = b.eq(number, at);
        [0, 1].map(|axis| b.select(is_here, choice[axis], chosen[axis]))
    })
}

/// Runs `body` with each number below `count`.
fn repeat(b: &mut Builder, count: Value, body: impl FnOnce(&mut Builder, Value)) {
    let has_any = b.ne(count, 0);
    when(b, has_any, |b| {
        let open = b.begin_loop([Value::ZERO]);
        body(b, open.values[0]);
        let next = b.add(open.values[0], 1);
        let again = b.ult(next, count);
        b.end_loop(open, [next], again);
    });
}

/// The points from 0 to 1 that a factor gives. A fractional factor blends two even spacings. In the coarser, the
/// point after `split` coincides with it.
#[derive(Clone, Copy)]
struct Line {
    segments: Value,
    coarse: Value,
    split: Value,
    blend: Value,
}

impl Line {
    fn new(b: &mut Builder, factor: Value, spacing: Spacing) -> Self {
        let (factor, odd) = match spacing {
            Spacing::Equal => {
                let raised = b.add(factor, ONE - 1);
                (b.and(raised, !(ONE - 1)), b.field(raised, 16, 1))
            }
            Spacing::FractionalOdd => (b.umin(factor, 63 * ONE), b.u32(1)),
            Spacing::FractionalEven => (b.umax(factor, 2 * ONE), Value::ZERO),
        };
        let even = mul_add(b, odd, ONE, factor);
        let raised = b.add(even, 2 * ONE - 1);
        let halves = [even, raised].map(|whole| b.shr(whole, 17));
        let [coarse, segments] = halves.map(|half| {
            let whole = b.shl(half, 1);
            b.sub(whole, odd)
        });
        let (pairs, one) = (b.sub(halves[0], odd), b.u32(1));
        let top = b.unary(Op::FindUMsb, pairs);
        let top = b.shl(one, top);
        let rest = b.sub(pairs, top);
        let (split, has_pairs, is_whole) = (mul_add(b, rest, 2, 1), b.ne(pairs, 0), b.eq(coarse, segments));
        let (split, fraction) = (b.select(has_pairs, split, 0), b.and(even, 2 * ONE - 1));
        Self { segments, coarse, split: b.select(is_whole, u32::MAX, split), blend: ratio(b, fraction, 2 * ONE) }
    }

    /// The second half mirrors the first exactly, so that neighbouring patches meet.
    fn place(self, b: &mut Builder, point: Value) -> Value {
        let mirrored = b.sub(self.segments, point);
        let near = b.umin(point, mirrored);
        let is_past = b.ult(self.split, near);
        let skipped = b.select(is_past, 1, 0);
        let on_coarse = b.sub(near, skipped);
        let (on_coarse, on_fine) = (ratio(b, on_coarse, self.coarse), ratio(b, near, self.segments));
        let gap = b.fsub(on_fine, on_coarse);
        let blended = b.fma(gap, self.blend, on_coarse);
        let first_half = rounded(b, blended);
        let (second_half, is_far, is_middle) =
            (complement(b, first_half), b.ult(mirrored, point), b.eq(mirrored, point));
        let place = b.select(is_far, second_half, first_half);
        b.select(is_middle, 0.5, place)
    }
}

/// One side of one ring, in clockwise order. Side 0 lies at u = 0.
#[derive(Clone, Copy)]
struct Row {
    line: Line,
    ring: Value,
    side: Value,
    segments: Value,
    /// How far inside the domain it lies.
    depth: Value,
}

struct Patch<'a> {
    tessellator: &'a Tessellator,
    number: Value,
    /// The inner factors along u and along v.
    inner: [Value; 2],
}

impl Patch<'_> {
    fn raw_factor(&self, b: &mut Builder, which: impl Arg) -> Value {
        let first = first_factor(b, self.tessellator, self.number);
        let index = b.add(first, which);
        read(b, contract::FACTORS, index)
    }

    fn factor(&self, b: &mut Builder, which: impl Arg) -> Value {
        let (factor, [least, most]) = (self.raw_factor(b, which), self.tessellator.levels.map(|level| b.u32(level)));
        let (is_enough, is_high) = (b.flt(least, factor), b.flt(most, factor));
        let factor = b.select(is_enough, factor, least);
        let factor = b.select(is_high, most, factor);
        to_fixed(b, factor)
    }

    fn line(&self, b: &mut Builder, factor: Value) -> Line {
        Line::new(b, factor, self.tessellator.mode.spacing)
    }

    fn row(&self, b: &mut Builder, ring: Value, side: Value) -> Row {
        let (is_across, is_edge, edge) = (b.test(side, 1), b.eq(ring, 0), self.factor(b, side));
        let [along, other] = [0, 1].map(|axis| b.select(is_across, self.inner[axis], self.inner[1 - axis]));
        let along = b.select(is_edge, edge, along);
        let (line, other, inset) = (self.line(b, along), self.line(b, other), b.shl(ring, 1));
        Row { line, ring, side, segments: b.sub(line.segments, inset), depth: other.place(b, ring) }
    }

    fn point(&self, b: &mut Builder, Row { line, ring, side, depth, .. }: Row, number: Value) -> [Value; 2] {
        let number = b.add(ring, number);
        let along = line.place(b, number);
        let back = complement(b, along);
        if self.tessellator.mode.domain == Domain::Quads {
            let far = complement(b, depth);
            return pick(b, side, &[[depth, back], [along, depth], [far, along], [back, far]]);
        }
        let third = b.fmul(depth, 1.0 / 3.0);
        let parts = [b.fsub(along, third), b.fsub(back, third), b.fadd(third, third)];
        let [rising, falling, depth] = parts.map(|part| rounded(b, part));
        pick(b, side, &[[depth, falling], [rising, depth], [falling, rising]])
    }

    /// `corners` are clockwise, with v pointing down.
    fn triangle(&self, b: &mut Builder, [p, q, r]: [[Value; 2]; 3]) {
        append(b, self.number, &if self.tessellator.mode.clockwise { [p, q, r] } else { [p, r, q] });
    }

    fn isoline(&self, b: &mut Builder, number: Value) {
        let [along, across] = [0, 1].map(|which| self.factor(b, which));
        let (along, across) = (self.line(b, along), Line::new(b, across, Spacing::Equal));
        let (corners, exists) = (self.tessellator.mode.output as u32, b.ult(number, across.segments));
        let count = b.add(along.segments, 2 - corners);
        let (count, v) = (b.select(exists, count, 0), across.place(b, number));
        repeat(b, count, |b, first| {
            let end = |corner: u32| {
                let point = b.add(first, corner);
                [along.place(b, point), v]
            };
            let ends: Vec<_> = (0..corners).map(end).collect();
            append(b, self.number, &ends);
        });
    }

    fn points(&self, b: &mut Builder, row: Row, count: Value) {
        repeat(b, count, |b, number| {
            let point = self.point(b, row, number);
            append(b, self.number, &[point]);
        });
    }

    /// Joins two rows. `step` says of each slot whether it makes a triangle, and whether on the outer row's segment.
    fn strip(
        &self,
        b: &mut Builder,
        [outside, inside]: [Row; 2],
        is_reversed: Value,
        slots: Value,
        step: impl FnOnce(&mut Builder, Value) -> [Value; 2],
    ) {
        let open = b.begin_loop([Value::ZERO; 3]);
        let [slot, outer, inner] = open.values;
        let [is_used, is_outer] = step(b, slot);
        let [next_outer, next_inner] = [outer, inner].map(|number| b.add(number, 1));
        when(b, is_used, |b| {
            let [here, ahead] = [outer, next_outer].map(|number| self.point(b, outside, number));
            let [below, beyond] = [inner, next_inner].map(|number| {
                let from_end = b.sub(inside.segments, number);
                let number = b.select(is_reversed, from_end, number);
                self.point(b, inside, number)
            });
            let pairs = [[here, below], [ahead, here], [below, beyond]];
            let corners = pairs.map(|[x, y]| [0, 1].map(|axis| b.select(is_outer, x[axis], y[axis])));
            self.triangle(b, corners);
        });
        let (moves_outer, moves_inner) = (b.and(is_used, is_outer), b.and_not(is_used, is_outer));
        let next = [b.add(slot, 1), b.select(moves_outer, next_outer, outer), b.select(moves_inner, next_inner, inner)];
        let again = b.ult(next[0], slots);
        b.end_loop(open, next, again);
    }

    fn rings(&self, b: &mut Builder, lane: Value) {
        let sides = self.tessellator.mode.domain.edges();
        let [across, down] = self.inner.map(|factor| self.line(b, factor).segments);
        let (least, is_wide) = (b.umin(across, down), b.ult(down, across));
        let (rings, is_odd, longer_side) = (b.shr(least, 1), b.test(least, 1), b.select(is_wide, 1, 0));
        let [ring, side] = divide(b, lane, sides);
        let (is_ring, next) = (b.ult(ring, rings), b.add(ring, 1));
        let rows = [ring, next].map(|ring| self.row(b, ring, side));
        if self.tessellator.mode.output == Primitive::Point {
            let count = b.select(is_ring, rows[0].segments, 0);
            self.points(b, rows[0], count);
            // With an even count, the innermost ring has collapsed to a line or a point.
            let (last, is_longer, is_first) = (self.row(b, rings, side), b.eq(side, longer_side), b.eq(ring, 0));
            let whole = b.add(last.segments, 1);
            let collapsed = b.select(is_longer, whole, 0);
            let count = b.select(is_odd, last.segments, collapsed);
            let count = b.select(is_first, count, 0);
            return self.points(b, last, count);
        }
        let (is_edge, points) = (b.eq(ring, 0), b.add(rows[1].segments, 1));
        let slots = b.shl(points, 1);
        let slots = b.select(is_edge, EDGE_SLOTS, slots);
        when(b, is_ring, |b| {
            self.strip(b, rows, Value::FALSE, slots, |b, slot| {
                let ([is_used, at_edge], within) = (edge_step(b, slot, rows), inner_step(b, slot, points));
                [b.select(is_edge, is_used, Value::TRUE), b.select(is_edge, at_edge, within)]
            })
        });
        // An odd count leaves a triangle, or a row of quads, in the middle.
        let first_idle = b.mul(rings, sides);
        let is_next = b.eq(lane, first_idle);
        let fills_middle = b.and(is_next, is_odd);
        when(b, fills_middle, |b| {
            if sides == 3 {
                let corners = [0, 1, 2].map(|side| {
                    let side = b.u32(side);
                    let row = self.row(b, rings, side);
                    self.point(b, row, Value::ZERO)
                });
                return self.triangle(b, corners);
            }
            let rows = [longer_side, b.add(longer_side, 2)].map(|side| self.row(b, rings, side));
            let slots = b.shl(rows[0].segments, 1);
            self.strip(b, rows, Value::TRUE, slots, |b, slot| {
                let (second, is_second) = (b.or(slot, 1), b.test(slot, 1));
                let is_middle = b.eq(second, rows[0].segments);
                let is_turned = b.and_not(is_middle, is_wide);
                let is_inner = b.xor(is_second, is_turned);
                [Value::TRUE, b.not(is_inner)]
            });
        });
    }
}

/// As a factor grows, each half of a row gains its segments in the order of the marks on a ruler: the middle, the
/// quarters, the eighths. The slots walk the finest ruler and back, and a row steps at each mark that it has gained.
fn edge_step(b: &mut Builder, slot: Value, [outside, inside]: [Row; 2]) -> [Value; 2] {
    let (last, is_outward) = (b.u32(EDGE_SLOTS - 1), b.ule(slot, EDGE_SLOTS / 2));
    let mirrored = b.sub(last, slot);
    let slot = b.select(is_outward, slot, mirrored);
    let (is_outer, mark, uncut) = (b.test(slot, 1), b.shr(slot, 1), b.add(inside.segments, 2));
    let (segments, level, sixteen) =
        (b.select(is_outer, outside.segments, uncut), b.unary(Op::FindLsb, mark), b.u32(16));
    let (coarser, odd_mark) = (b.shr(sixteen, level), b.shr(mark, level));
    let (earlier, gained) = (b.shr(odd_mark, 1), b.shr(segments, 1));
    let rank = b.add(coarser, earlier);
    let (has_mark, has_middle, is_middle) = (b.ult(rank, gained), b.test(segments, 1), b.eq(mark, 32));
    // The inner row lacks the segment at the corner.
    let is_gone = b.eq(slot, 0);
    let has_mark = b.and_not(has_mark, is_gone);
    [b.select(is_middle, has_middle, has_mark), is_outer]
}

/// Between inner rings, a strip starts and ends on the outer row, and its diagonals lean toward the middle.
fn inner_step(b: &mut Builder, slot: Value, inner_points: Value) -> Value {
    let (before, half, last) = (b.sub(slot, 1), b.shr(inner_points, 1), b.sub(inner_points, 1));
    let (quad, is_second) = (b.shr(before, 1), b.test(before, 1));
    let (is_late, is_end) = (b.ule(half, quad), b.ule(last, quad));
    let is_outer = b.xor(is_late, is_second);
    b.or(is_outer, is_end)
}

pub fn subdivide(tessellator: &Tessellator) -> Function {
    let mut builder = generated(Model::Compute);
    let b = &mut builder;
    let (group, lane) = (b.built_in(BuiltIn::WorkgroupId), b.built_in(BuiltIn::LocalInvocationIndex));
    let mut patch = Patch { tessellator, number: b.extract(group, 0), inner: [Value::ZERO; 2] };
    let domain = tessellator.mode.domain;
    let is_kept = (0..domain.edges()).fold(Value::TRUE, |all, edge| {
        let factor = patch.raw_factor(b, edge);
        let is_positive = b.fgt(factor, 0.0);
        b.and(all, is_positive)
    });
    when(b, is_kept, |b| {
        if domain == Domain::Isolines {
            return patch.isoline(b, lane);
        }
        // There is something inside the outer ring, unless every factor is 1.
        let factors: Vec<_> = (0..domain.factors()).map(|which| patch.factor(b, which)).collect();
        let most = factors[1..].iter().fold(factors[0], |most, &factor| b.umax(most, factor));
        let least = b.umin(most, ONE + 2);
        patch.inner = [domain.edges(), domain.factors() - 1].map(|which| b.umax(factors[which as usize], least));
        patch.rings(b, lane);
    });
    builder.finish()
}
