//! Ray tracing: one ray against one node of a bounding volume hierarchy.
//!
//! The guide gives the operands but not the nodes. Their layout and the tests on them are those of
//! the software path in AMD's ray tracing library, GPURT, so the last bits of a distance may differ
//! from the hardware's.

use std::array::from_fn;

use crate::bits::{bit, field, ones};
use crate::guest::{Bytes, Memory};
use crate::number::F16;

type Vector = [f32; 3];

const NODE_BYTES: u64 = 64;
const NO_CHILD: u32 = u32::MAX;
/// The vertices, of the five in a node, that make the triangle of each node type.
const TRIANGLES: [[u32; 3]; 4] = [[0, 1, 2], [1, 3, 2], [2, 3, 4], [2, 4, 0]];
const BOX16: u64 = 4;
const BOX32: u64 = 5;

pub(super) struct Ray {
    pub extent: f32,
    pub origin: Vector,
    pub direction: Vector,
    pub inverse_direction: Vector,
}

/// `pointer` is a node's number times 8, plus its type.
pub(super) fn intersect(memory: &Memory, descriptor: [u32; 4], pointer: u64, ray: &Ray) -> [u32; 4] {
    let base = (u64::from(descriptor[0]) | u64::from(field(descriptor[1], 0, 8)) << 32) << 8;
    let last_node = (u64::from(descriptor[2]) | u64::from(descriptor[3]) << 32) & ones(42);
    let (node, kind) = (pointer >> 3 & ones(42), pointer & 7);
    if node > last_node {
        return [NO_CHILD; 4];
    }
    let load = |offset: u32, size| memory.load(base + node * NODE_BYTES + u64::from(offset), size) as u32;
    let float = |index: u32| f32::from_bits(load(4 * index, 4));
    let half = |index: u32| F16.value(load(2 * index, 2).into()) as f32;
    let children = from_fn(|child| load(4 * child as u32, 4));
    match kind {
        BOX16 => boxes(descriptor, ray, children, |index| half(8 + index)),
        BOX32 => boxes(descriptor, ray, children, |index| float(4 + index)),
        0..BOX16 => {
            let corners = TRIANGLES[kind as usize].map(|vertex| from_fn(|axis| float(3 * vertex + axis as u32)));
            triangle(ray, corners, load(60, 4), kind as u32, bit(descriptor[3], 24))
        }
        _ => [NO_CHILD; 4],
    }
}

/// `bound` gives six numbers for each box: its lowest corner, then its highest.
fn boxes(descriptor: [u32; 4], ray: &Ray, children: [u32; 4], bound: impl Fn(u32) -> f32) -> [u32; 4] {
    let growth = 1.0 + field(descriptor[1], 23, 8) as f32 * (f32::EPSILON / 2.0);
    let mut hits: [(u32, f32); 4] = from_fn(|child| {
        let (mut enter, mut leave) = (f32::NAN, f32::NAN);
        for axis in 0..3 {
            let inverse = ray.inverse_direction[axis];
            let [low, high] = [0, 3].map(|side| (bound((6 * child + side + axis) as u32) - ray.origin[axis]) * inverse);
            let (near, far) = if inverse >= 0.0 { (low, high) } else { (high, low) };
            (enter, leave) = (enter.max(near), leave.min(far));
        }
        let hit = !enter.is_nan() && !leave.is_nan() && enter.max(0.0) <= leave.min(ray.extent) * growth;
        (if hit { children[child] } else { NO_CHILD }, enter.max(0.0))
    });
    if bit(descriptor[1], 31) {
        // The order of ties follows from this network.
        for (a, b) in [(0, 2), (1, 3), (0, 1), (2, 3), (1, 2)] {
            if hits[a].0 == NO_CHILD || hits[b].0 != NO_CHILD && hits[b].1 < hits[a].1 {
                hits.swap(a, b);
            }
        }
    }
    hits.map(|(child, _)| child)
}

/// Möller and Trumbore's test, with the divisions left to the shader.
fn triangle(ray: &Ray, [a, b, c]: [Vector; 3], id: u32, kind: u32, barycentrics: bool) -> [u32; 4] {
    let (edge1, edge2, offset) = (difference(b, a), difference(c, a), difference(ray.origin, a));
    let (p, q) = (cross(ray.direction, edge2), cross(offset, edge1));
    let (distance, denominator, i, j) = (dot(edge2, q), dot(p, edge1), dot(offset, p), dot(ray.direction, q));
    let (t, u, v) = (distance / denominator, i / denominator, j / denominator);
    let missed = t < 0.0 || u < 0.0 || v < 0.0 || u > 1.0 || u + v > 1.0;
    let (distance, denominator) = if missed { (f32::INFINITY, 1.0) } else { (distance, denominator) };
    let [third, fourth] = if barycentrics {
        // The id says how the builder rotated this triangle's vertices.
        let weights = [denominator - i - j, i, j, 0.0];
        [0, 2].map(|start| weights[field(id, 8 * kind + start, 2) as usize].to_bits())
    } else {
        [id.wrapping_add(kind), (!missed).into()]
    };
    [distance.to_bits(), denominator.to_bits(), third, fourth]
}

fn difference(a: Vector, b: Vector) -> Vector {
    from_fn(|axis| a[axis] - b[axis])
}

fn cross(a: Vector, b: Vector) -> Vector {
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i])
}

fn dot(a: Vector, b: Vector) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
