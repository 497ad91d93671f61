//! `image_bvh_intersect_ray`: one ray against one node of a bounding volume hierarchy, in software.
//!
//! AMD's guide gives the operands but not the nodes. Their layout and the tests on them are those that AMD's ray
//! tracing library, GPURT, uses where there is no such instruction. Lanes meet nodes of all kinds at once, so both
//! tests run and a select takes the result.

use std::array::from_fn;

use rdna_recomp_abi::ApproximationKind;
use rdna_recomp_decoder::Image;
use rdna_recomp_ir::image::Parts;
use rdna_recomp_ir::memory::{Access, Space, Transfer};
use rdna_recomp_ir::{Builder, Op, Ty, Value};
use rdna_recomp_state::buffers::Field;
use rdna_recomp_state::images::ImageDescriptor;

use super::address::Address;
use crate::cx::Cx;

type Vector = [Value; 3];

const GROWTH: Field = Field::new(1, 23, 8);
const SORTS: Field = Field::new(1, 31, 1);
const LAST_NODE_HIGH: Field = Field::new(3, 0, 10);
const RETURNS_BARYCENTRICS: Field = Field::new(3, 24, 1);

/// A pointer is a node's number, above three bits for its kind.
const KIND_BITS: u32 = 3;
const NODE_NUMBER_MASK: u64 = (1 << 42) - 1;
const NODE_SHIFT: u32 = 6;
/// For the first four kinds: which of the node's five vertices make the triangle.
const TRIANGLES: [[usize; 3]; 4] = [[0, 1, 2], [1, 3, 2], [2, 3, 4], [2, 4, 0]];
const TRIANGLE_ID_WORD: usize = 15;
const BOXES_F16: u32 = 4;
const BOXES_F32: u32 = 5;
/// Four children, then six bounds for each. Only boxes of f32 have more than 16 words.
const NODE_WORDS: usize = 28;
const NO_CHILD: u32 = u32::MAX;

struct Test {
    descriptor: [Value; 4],
    kind: Value,
    node: [Value; NODE_WORDS],
    extent: Value,
    origin: Vector,
    direction: Vector,
    inverse_direction: Vector,
}

pub fn intersect(cx: &mut Cx<'_>, fields: &Image, pointer_dwords: u8) -> Parts {
    cx.approximate(ApproximationKind::RayIntersection);
    let descriptor: [Value; 4] = super::sgprs(cx, fields.resource);
    let mut address = Address::new(fields);
    let pointer: [Value; 2] = from_fn(|at| if at < pointer_dwords.into() { address.dword(cx) } else { Value::ZERO });
    let extent = address.dword(cx);
    let [origin, direction, inverse_direction] =
        [false, fields.a16, fields.a16].map(|narrow| from_fn(|_| address.float(cx, narrow)));

    let exec = cx.exec();
    let b = &mut cx.b;
    let kind = b.field(pointer[0], 0, KIND_BITS);
    let (valid, node) = fetch(b, exec, descriptor, pointer, kind);
    let test = Test { descriptor, kind, node, extent, origin, direction, inverse_direction };
    let (children, triangle, is_triangle) = (test.boxes(b), test.triangle(b), b.ult(kind, BOXES_F16));
    let result = |at: usize| {
        let result = b.select(is_triangle, triangle[at], children[at]);
        b.select(valid, result, NO_CHILD)
    };
    (0..4).map(result).collect()
}

fn get(b: &mut Builder, descriptor: [Value; 4], field: Field) -> Value {
    b.field(descriptor[field.word], field.shift, field.bits)
}

/// Whether the pointer names a node that the hardware tests, and that node's words.
fn fetch(
    b: &mut Builder,
    exec: Value,
    descriptor: [Value; 4],
    pointer: [Value; 2],
    kind: Value,
) -> (Value, [Value; NODE_WORDS]) {
    let [base, last] = [(0, ImageDescriptor::BASE_HIGH), (2, LAST_NODE_HIGH)].map(|(low, high)| {
        let high = get(b, descriptor, high);
        b.pack(descriptor[low], high)
    });
    let (pointer, mask) = (b.pack(pointer[0], pointer[1]), b.u64(NODE_NUMBER_MASK));
    let number = b.shr(pointer, KIND_BITS);
    let number = b.and(number, mask);
    let (base, offset) = (b.shl(base, 8), b.shl(number, NODE_SHIFT));
    let start = b.add(base, offset);
    let [low, high] = b.halves(start);

    let (in_range, known, is_long) = (b.ule(number, last), b.ule(kind, BOXES_F32), b.eq(kind, BOXES_F32));
    let valid = b.and(in_range, known);
    let short = b.and(exec, valid);
    let long = b.and(short, is_long);
    let access = Access { alignment: 16, ..Access::new(Space::Global, Transfer::Raw, 16) };
    let rows: [Value; NODE_WORDS / 4] = from_fn(|row| {
        let args = [if row < 4 { short } else { long }, b.u32(16 * row as u32), low, high];
        b.inst(Op::Load, Ty::Vec4, &args, access.to_imm())
    });
    (valid, from_fn(|word| b.extract(rows[word / 4], word % 4)))
}

impl Test {
    /// The children whose boxes the ray meets.
    fn boxes(&self, b: &mut Builder) -> [Value; 4] {
        let ulps = get(b, self.descriptor, GROWTH);
        let ulps = b.unary(Op::FFromU, ulps);
        let growth = b.fma(ulps, f64::from(f32::EPSILON / 2.0), 1.0);
        let mut hits: [[Value; 2]; 4] = from_fn(|child| {
            let (enter, leave) = self.interval(b, child);
            // A box of NaNs is an absent child.
            let ordered = [enter, leave].map(|time| b.feq(time, time));
            let (enter, leave) = (b.fmax(enter, 0.0), b.fmin(leave, self.extent));
            let leave = b.fmul(leave, growth);
            let meets = b.fle(enter, leave);
            let hit = ordered.into_iter().fold(meets, |hit, ordered| b.and(hit, ordered));
            [b.select(hit, self.node[child], NO_CHILD), enter]
        });

        // The order of ties follows from this network.
        let sorts = get(b, self.descriptor, SORTS);
        let sorts = b.ne(sorts, 0);
        for (i, j) in [(0, 2), (1, 3), (0, 1), (2, 3), (1, 2)] {
            let (first, second) = (hits[i], hits[j]);
            let (absent, present, nearer) =
                (b.eq(first[0], NO_CHILD), b.ne(second[0], NO_CHILD), b.flt(second[1], first[1]));
            let overtakes = b.and(present, nearer);
            let swap = b.or(absent, overtakes);
            let swap = b.and(sorts, swap);
            hits[i] = from_fn(|at| b.select(swap, second[at], first[at]));
            hits[j] = from_fn(|at| b.select(swap, first[at], second[at]));
        }
        hits.map(|[child, _]| child)
    }

    /// When the ray has entered all three slabs of a box, and when it first leaves one.
    fn interval(&self, b: &mut Builder, child: usize) -> (Value, Value) {
        let narrow = b.eq(self.kind, BOXES_F16);
        let [x, y, z] = from_fn(|axis| {
            let inverse = self.inverse_direction[axis];
            let [low, high] = [0, 3].map(|corner| {
                let at = 6 * child + corner + axis;
                let half = b.half(self.node[4 + at / 2], at as u32 % 2);
                let half = b.convert(half, Ty::B32);
                let bound = b.select(narrow, half, self.node[4 + at]);
                let distance = b.fsub(bound, self.origin[axis]);
                b.fmul(distance, inverse)
            });
            let forward = b.fge(inverse, 0.0);
            (b.select(forward, low, high), b.select(forward, high, low))
        });
        [y, z].into_iter().fold(x, |(enter, leave), (near, far)| (b.fmax(enter, near), b.fmin(leave, far)))
    }

    /// Möller and Trumbore's test. The shader divides by the second result.
    fn triangle(&self, b: &mut Builder) -> [Value; 4] {
        let [first, second, third]: [Vector; 3] = from_fn(|corner| {
            from_fn(|axis| pick(b, self.kind, TRIANGLES.map(|vertices| self.node[3 * vertices[corner] + axis])))
        });
        let [edge1, edge2, offset] =
            [second, third, self.origin].map(|to| from_fn(|axis| b.fsub(to[axis], first[axis])));
        let (p, q) = (cross(b, self.direction, edge2), cross(b, offset, edge1));
        let [distance, denominator, i, j] =
            [(edge2, q), (p, edge1), (offset, p), (self.direction, q)].map(|(x, y)| dot(b, x, y));

        // With the denominator's sign moved to the numerators, no division is needed.
        let sign = b.sign_of(denominator);
        let [t, whole, u, v] = [distance, denominator, i, j].map(|x| b.xor(x, sign));
        let sum = b.fadd(u, v);
        let misses = [b.flt(t, 0.0), b.flt(u, 0.0), b.flt(v, 0.0), b.fgt(sum, whole)];
        let missed = misses.into_iter().fold(Value::FALSE, |any, miss| b.or(any, miss));
        let distance = b.select(missed, f32::INFINITY.to_bits(), distance);
        let denominator = b.select(missed, 1f32.to_bits(), denominator);

        // Each triangle has a byte of the id, which says how the builder rotated its vertices.
        let id = self.node[TRIANGLE_ID_WORD];
        let start = b.shl(self.kind, 3);
        let rotation = b.shr(id, start);
        let rest = b.fsub(denominator, i);
        let weights = [b.fsub(rest, j), i, j, Value::ZERO];
        let barycentrics = get(b, self.descriptor, RETURNS_BARYCENTRICS);
        let barycentrics = b.ne(barycentrics, 0);
        let [third, fourth] = [(0, b.add(id, self.kind)), (2, b.select(missed, 0, 1))].map(|(shift, otherwise)| {
            let source = b.shr(rotation, shift);
            let weight = pick(b, source, weights);
            b.select(barycentrics, weight, otherwise)
        });
        [distance, denominator, third, fourth]
    }
}

/// The choice that the low two bits of `index` name.
fn pick(b: &mut Builder, index: Value, choices: [Value; 4]) -> Value {
    let (odd, upper) = (b.test(index, 1), b.test(index, 2));
    let [low, high] = [0, 2].map(|at| b.select(odd, choices[at + 1], choices[at]));
    b.select(upper, high, low)
}

fn cross(b: &mut Builder, x: Vector, y: Vector) -> Vector {
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| {
        let (plus, minus) = (b.fmul(x[i], y[j]), b.fmul(x[j], y[i]));
        b.fsub(plus, minus)
    })
}

fn dot(b: &mut Builder, x: Vector, y: Vector) -> Value {
    let [first, second, third] = from_fn(|axis| b.fmul(x[axis], y[axis]));
    let sum = b.fadd(first, second);
    b.fadd(sum, third)
}
