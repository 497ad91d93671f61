//! The rasteriser: which samples of which quads a primitive covers, and its weights at any place.
//!
//! Coverage is exact for corners snapped to 1/256 of a pixel, with the top-left rule. Weights come from the corners as
//! they were exported, in `f64`, so clipping does not disturb them.

use std::array::from_fn;
use std::rc::Rc;

use super::Pipeline;
use super::assembly::Shape;
use super::clip::{Position, Projected};
use super::vertices::Vertex;
use crate::Error;
use crate::interpolate::Attributes;

const SUBPIXELS: i64 = 256;

/// Vulkan's standard places for 1, 2, 4 and 8 samples, in sixteenths of a pixel.
const SAMPLE_PLACES: [&[[u8; 2]]; 4] = [
    &[[8, 8]],
    &[[12, 12], [4, 4]],
    &[[6, 2], [14, 6], [2, 10], [10, 14]],
    &[[9, 5], [7, 11], [13, 9], [5, 3], [3, 13], [1, 7], [11, 15], [15, 1]],
];

/// Where sample `sample` of `samples` lies in its pixel.
pub(super) fn sample_place(samples: u32, sample: u32) -> [f64; 2] {
    SAMPLE_PLACES[samples.ilog2() as usize][sample as usize].map(|sixteenths| f64::from(sixteenths) / 16.0)
}

/// What all the pixels of a primitive have in common.
pub(super) struct Primitive {
    pub attributes: Attributes,
    pub is_front: bool,
    pub layer: u32,
    /// The numbers of its vertices, where they are known.
    pub vertices: Vec<u32>,
    shape: Shape,
    corners: [Position; 3],
    /// For each corner, its weight divided by w is a·x + b·y + c.
    planes: [[f64; 3]; 3],
}

/// A primitive at one place on the screen.
pub(super) struct Interpolants {
    /// I and J.
    pub perspective: [f64; 2],
    pub linear: [f64; 2],
    pub z: f64,
    pub w: f64,
}

impl Primitive {
    pub fn at(&self, [x, y]: [f64; 2]) -> Interpolants {
        let over_w = self.planes.map(|[a, b, c]| a * x + b * y + c);
        let w = over_w.iter().sum::<f64>().recip();
        let j = if self.shape == Shape::Line { 0.0 } else { over_w[2] };
        Interpolants {
            perspective: [over_w[1] * w, j * w],
            linear: [over_w[1] * self.corners[1][3], j * self.corners[2][3]],
            z: (0..3).map(|n| over_w[n] * self.corners[n][2]).sum(),
            w,
        }
    }
}

/// Two by two pixels of a primitive, in rows.
#[derive(Clone)]
pub(super) struct Quad {
    pub primitive: Rc<Primitive>,
    pub top_left: [u32; 2],
    /// Each pixel's covered samples.
    pub coverage: [u32; 4],
}

impl Quad {
    pub fn pixel(&self, index: usize) -> [u32; 2] {
        [self.top_left[0] + index as u32 % 2, self.top_left[1] + index as u32 / 2]
    }
}

/// A convex polygon in subpixels, as a fan of clockwise triangles.
struct Outline(Vec<[[i64; 2]; 3]>);

fn cross([ax, ay]: [i64; 2], [bx, by]: [i64; 2], [x, y]: [i64; 2]) -> i64 {
    (bx - ax) * (y - ay) - (by - ay) * (x - ax)
}

impl Outline {
    fn new(corners: &[[f64; 2]]) -> Option<Self> {
        // Clipping has bounded all others.
        let is_sound = |v: &f64| v.abs() < f64::from(1 << 20);
        let snap = |at: &[f64; 2]| {
            at.iter().all(is_sound).then(|| at.map(|v| (v * SUBPIXELS as f64).round_ties_even() as i64))
        };
        let corners: Vec<_> = corners.iter().map(snap).collect::<Option<_>>()?;
        let triangle = |pair: &[[i64; 2]]| match cross(corners[0], pair[0], pair[1]) {
            0 => None,
            1.. => Some([corners[0], pair[0], pair[1]]),
            _ => Some([corners[0], pair[1], pair[0]]),
        };
        Some(Self(corners[1..].windows(2).filter_map(triangle).collect()))
    }

    fn covers(&self, at: [i64; 2]) -> bool {
        let is_inside = |from: [i64; 2], to: [i64; 2]| {
            let is_top_or_left = to[1] < from[1] || to[1] == from[1] && to[0] > from[0];
            cross(from, to, at) + i64::from(is_top_or_left) > 0
        };
        self.0.iter().any(|&[a, b, c]| is_inside(a, b) && is_inside(b, c) && is_inside(c, a))
    }

    /// The pixels along one axis that it may touch, from `start` and up to `size` of them.
    fn span(&self, axis: usize, start: u32, size: u32) -> std::ops::Range<u32> {
        let pixels = || self.0.iter().flatten().map(|corner| corner[axis].div_euclid(SUBPIXELS));
        let clamp = |pixel: i64| pixel.clamp(start.into(), (start + size).into()) as u32;
        clamp(pixels().min().unwrap_or(0))..clamp(pixels().max().map_or(0, |last| last + 1))
    }
}

impl Pipeline<'_> {
    pub(super) fn rasterize(&mut self, shape: Shape, vertices: &[Vertex]) -> Result<(), Error> {
        let Some(Projected { corners, outline, layer, viewport }) = self.project(shape, vertices) else {
            return Ok(());
        };
        let Some(outline) = Outline::new(&outline).filter(|_| layer < self.frame.layers) else { return Ok(()) };
        let [columns, rows] = [0, 1].map(|axis| outline.span(axis, viewport[axis], viewport[2 + axis]));
        let (planes, determinant) = invert(corners.map(|[x, y, _, w]| [x, y, w]));
        if columns.is_empty() || rows.is_empty() || determinant == 0.0 {
            return Ok(());
        }
        // With y down, a counter-clockwise triangle has a negative determinant.
        let is_front = shape.corners() < 3 || (determinant < 0.0) != self.frame.clockwise;
        if shape.corners() >= 3 && self.frame.culled[usize::from(is_front)] {
            return Ok(());
        }
        let attributes = self.attributes(shape, vertices);
        let vertices = vertices.iter().filter_map(|vertex| vertex.number).collect();
        let primitive = Rc::new(Primitive { attributes, vertices, is_front, layer, shape, corners, planes });
        let samples = self.frame.samples;
        let coverage = |pixel: [u32; 2]| {
            let covers = |&sample: &u32| {
                let place = sample_place(samples, sample);
                outline.covers(from_fn(|axis| ((f64::from(pixel[axis]) + place[axis]) * SUBPIXELS as f64) as i64))
            };
            let in_viewport = columns.contains(&pixel[0]) && rows.contains(&pixel[1]);
            (0..samples).filter(|_| in_viewport).filter(covers).map(|sample| 1 << sample).sum()
        };
        for top in (rows.start & !1..rows.end).step_by(2) {
            // Searching a row of quads costs about as much as an instruction, and must not go on for ever either.
            self.scheduler.report.steps += 1;
            for left in (columns.start & !1..columns.end).step_by(2) {
                let mut quad = Quad { primitive: primitive.clone(), top_left: [left, top], coverage: [0; 4] };
                quad.coverage = from_fn(|index| coverage(quad.pixel(index)));
                if quad.coverage != [0; 4] {
                    self.add_quad(quad)?;
                }
            }
        }
        Ok(())
    }
}

/// The rows of the inverse of the matrix with these columns, and its determinant.
fn invert(columns: [[f64; 3]; 3]) -> ([[f64; 3]; 3], f64) {
    let cofactors: [[f64; 3]; 3] = from_fn(|n| {
        let (a, b) = (columns[(n + 1) % 3], columns[(n + 2) % 3]);
        from_fn(|k| a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3])
    });
    let determinant: f64 = (0..3).map(|k| cofactors[0][k] * columns[0][k]).sum();
    (cofactors.map(|row| row.map(|cofactor| cofactor / determinant)), determinant)
}
