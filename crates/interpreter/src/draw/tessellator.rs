//! The fixed tessellator, by the rules of Direct3D 11, which AMD's hardware and lavapipe both implement.
//!
//! A triangle or quad becomes concentric rings of points. The outer ring is spaced by the edges' factors and the others
//! by the inner factors, and each side of a ring is joined to the same side of the next by a strip of triangles.

use rdna_recomp_state::registers::{Registers, reg};

use super::assembly::Shape;
use crate::Error;

/// Points and factors have 16 bits of fraction.
const UNIT: f64 = 65536.0;
const MAX_FACTOR: f64 = 64.0;

type Point = [f64; 2];
type Triangle = [Point; 3];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Domain {
    Isolines,
    Triangle,
    Quad,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spacing {
    Integer,
    Odd,
    Even,
}

pub(super) struct Tessellator {
    pub shape: Shape,
    domain: Domain,
    spacing: Spacing,
    counter_clockwise: bool,
    factor_range: [f64; 2],
}

/// The places of the points on a line from 0 to 1.
struct Line(Vec<f64>);

impl Line {
    /// A fractional factor blends two even spacings. In the coarser, two neighbours in each half coincide.
    fn new(factor: f64, spacing: Spacing) -> Self {
        let factor = match spacing {
            Spacing::Integer => factor.clamp(1.0, MAX_FACTOR).ceil(),
            Spacing::Odd => factor.clamp(1.0, MAX_FACTOR - 1.0),
            Spacing::Even => factor.clamp(2.0, MAX_FACTOR),
        };
        let odd = u32::from(spacing == Spacing::Odd || spacing == Spacing::Integer && factor % 2.0 == 1.0);
        let half = (factor + f64::from(odd)) / 2.0;
        let [coarse, fine] = [half.floor(), half.ceil()].map(|half| 2 * half as u32 - odd);
        let split = match half as u32 - odd {
            _ if coarse == fine => u32::MAX,
            0 => 0,
            pairs => 2 * (pairs - (1 << pairs.ilog2())) + 1,
        };
        let in_first_half = |n: u32| {
            let on_coarse = f64::from(n - u32::from(n > split)) / f64::from(coarse);
            let on_fine = f64::from(n) / f64::from(fine);
            ((on_coarse + (on_fine - on_coarse) * half.fract()) * UNIT).round() / UNIT
        };
        let place = |n: u32| match (2 * n).cmp(&fine) {
            std::cmp::Ordering::Less => in_first_half(n),
            std::cmp::Ordering::Equal => 0.5,
            std::cmp::Ordering::Greater => 1.0 - in_first_half(fine - n),
        };
        Self((0..=fine).map(place).collect())
    }

    fn segments(&self) -> usize {
        self.0.len() - 1
    }

    /// The places that ring `ring` uses.
    fn inset(&self, ring: usize) -> &[f64] {
        &self.0[ring..self.0.len() - ring]
    }
}

impl Tessellator {
    pub fn new(registers: &Registers) -> Result<Self, Error> {
        use reg::VGT_TF_PARAM::{PARTITIONING, TOPOLOGY, TYPE};
        const RESERVED: Error = Error::State("VGT_TF_PARAM has a reserved value");
        let [domain, spacing, topology] = [TYPE, PARTITIONING, TOPOLOGY].map(|field| registers.field(field) as usize);
        let domain = *[Domain::Isolines, Domain::Triangle, Domain::Quad].get(domain).ok_or(RESERVED)?;
        let level = |register, default| registers.given(register).map_or(default, |bits| f32::from_bits(bits).into());
        Ok(Self {
            shape: match (topology, domain) {
                (0, _) => Shape::Point,
                (_, Domain::Isolines) => Shape::Line,
                _ => Shape::Triangle,
            },
            domain,
            // For powers of two, the hull shader has rounded.
            spacing: *[Spacing::Integer, Spacing::Integer, Spacing::Odd, Spacing::Even].get(spacing).ok_or(RESERVED)?,
            counter_clockwise: topology == 3,
            factor_range: [level(reg::VGT_HOS_MIN_TESS_LEVEL, 0.0), level(reg::VGT_HOS_MAX_TESS_LEVEL, MAX_FACTOR)],
        })
    }

    /// How many factors a patch has in the ring: those of the edges, then the inner ones.
    pub fn factor_count(&self) -> usize {
        2 + 2 * self.domain as usize
    }

    /// Each primitive's corners in the domain. An edge whose factor is not positive drops the patch.
    pub fn primitives(&self, factors: &[f32]) -> Vec<Vec<[f32; 2]>> {
        let edges = 2 + self.domain as usize;
        if !factors[..edges].iter().all(|&factor| factor > 0.0) {
            return Vec::new();
        }
        let [least, most] = self.factor_range;
        let clamp = |&factor: &f32| (f64::from(factor).max(least).min(most).max(1.0) * UNIT).round() / UNIT;
        let factors: Vec<_> = factors.iter().map(clamp).collect();
        let mut primitives: Vec<Vec<Point>> = match self.domain {
            Domain::Isolines => self.isolines(factors[0], factors[1]),
            _ => {
                let wind = |[a, b, c]: Triangle| if self.counter_clockwise { vec![a, c, b] } else { vec![a, b, c] };
                self.triangles(&factors[..edges], &factors[edges..]).into_iter().map(wind).collect()
            }
        };
        if self.shape == Shape::Point {
            let mut seen = std::collections::HashSet::new();
            let points = primitives.into_iter().flatten().filter(|at| seen.insert(at.map(|v| (v as f32).to_bits())));
            primitives = points.map(|point| vec![point]).collect();
        }
        primitives.into_iter().map(|corners| corners.into_iter().map(|at| at.map(|v| v as f32)).collect()).collect()
    }

    fn isolines(&self, segments: f64, lines: f64) -> Vec<Vec<Point>> {
        let (along, across) = (Line::new(segments, self.spacing), Line::new(lines, Spacing::Integer));
        let line = |&v| along.0.windows(2).map(move |ends| vec![[ends[0], v], [ends[1], v]]);
        across.0[..across.segments()].iter().flat_map(line).collect()
    }

    /// Clockwise, with v pointing down.
    fn triangles(&self, outer: &[f64], inner: &[f64]) -> Vec<Triangle> {
        if self.spacing != Spacing::Even && outer.iter().chain(inner).all(|&factor| factor == 1.0) {
            return match self.domain {
                Domain::Quad => vec![[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]], [[1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]],
                _ => vec![[[0.0, 1.0], [0.0, 0.0], [1.0, 0.0]]],
            };
        }
        // There is always something inside the outer ring.
        let inner: Vec<_> = inner.iter().map(|factor| Line::new(factor.max(1.0 + 2.0 / UNIT), self.spacing)).collect();
        let (across, down) = (&inner[0], &inner[inner.len() - 1]);
        let inner_side = |ring: usize, side: usize| {
            let (along, other) = if side.is_multiple_of(2) { (down, across) } else { (across, down) };
            self.side(side, along.inset(ring), other.0[ring])
        };
        let rings = across.segments().min(down.segments()) / 2;
        let mut triangles = Vec::new();
        for ring in 1..=rings {
            for (side, &factor) in outer.iter().enumerate() {
                let inside = inner_side(ring, side);
                let outside = match ring {
                    1 => self.side(side, &Line::new(factor, self.spacing).0, 0.0),
                    _ => inner_side(ring - 1, side),
                };
                let steps = if ring == 1 { transition(outside.len(), inside.len()) } else { mirrored(inside.len()) };
                triangles.extend(strip(&outside, &inside, steps));
            }
        }
        // An odd count leaves a triangle, or a row of quads, in the middle.
        if across.segments().min(down.segments()) % 2 == 1 {
            if self.domain == Domain::Triangle {
                triangles.push([0, 1, 2].map(|side| inner_side(rings, side)[0]));
            } else {
                let first = usize::from(across.segments() > down.segments());
                let (outside, mut inside) = (inner_side(rings, first), inner_side(rings, first + 2));
                inside.reverse();
                let quads = outside.len() - 1;
                let is_turned = |quad: usize| first == 0 && 2 * quad + 1 == quads;
                let steps = (0..quads).flat_map(|quad| [!is_turned(quad), is_turned(quad)]);
                triangles.extend(strip(&outside, &inside, steps.collect()));
            }
        }
        triangles
    }

    /// The points of one side of a ring that lies `depth` inside the domain, in clockwise order from the side at u = 0.
    fn side(&self, side: usize, places: &[f64], depth: f64) -> Vec<Point> {
        let point = |&along: &f64| match (self.domain, side) {
            (Domain::Quad, 0) => [depth, 1.0 - along],
            (Domain::Quad, 1) => [along, depth],
            (Domain::Quad, 2) => [1.0 - depth, along],
            (Domain::Quad, _) => [1.0 - along, 1.0 - depth],
            _ => {
                let (rising, falling, depth) = (along - depth / 3.0, 1.0 - along - depth / 3.0, depth * 2.0 / 3.0);
                [[depth, falling], [rising, depth], [falling, rising]][side].map(|v| (v * UNIT).round() / UNIT)
            }
        };
        places.iter().map(point).collect()
    }
}

/// Joins two rows of points. Each step makes a triangle on the next segment of the outer row, if true, or of the inner.
fn strip(outside: &[Point], inside: &[Point], steps: Vec<bool>) -> Vec<Triangle> {
    let (mut outer, mut inner) = (0, 0);
    let step = |is_outer| {
        let triangle = match is_outer {
            true => [outside[outer], outside[outer + 1], inside[inner]],
            false => [inside[inner], outside[outer], inside[inner + 1]],
        };
        *if is_outer { &mut outer } else { &mut inner } += 1;
        triangle
    };
    steps.into_iter().map(step).collect()
}

/// The steps between two inner rings, whose diagonals lean toward the middle of the side.
fn mirrored(inner_points: usize) -> Vec<bool> {
    let quads = (0..inner_points - 1).flat_map(|quad| [quad >= inner_points / 2, quad < inner_points / 2]);
    [true].into_iter().chain(quads).chain([true]).collect()
}

/// The steps between an edge and the first inner ring, which have any numbers of points.
///
/// As a factor grows, each half of a line gains its segments in the order of the marks on a ruler: the middle, the
/// quarters, the eighths. Walking the finest ruler, a row takes a step at each mark that it has gained so far. That
/// keeps the triangles in place while a factor changes.
fn transition(outer_points: usize, inner_points: usize) -> Vec<bool> {
    let (outer, inner) = (outer_points - 1, inner_points + 1);
    let rank = |mark: usize| (16 >> mark.trailing_zeros()) + (mark >> (mark.trailing_zeros() + 1));
    // The inner row lacks the segment at the corner, which is the first to be gained.
    let mut half = vec![true; usize::from(outer >= 2)];
    for rank in (1..32).map(rank) {
        half.extend((rank < inner / 2).then_some(false));
        half.extend((rank < outer / 2).then_some(true));
    }
    let middle = (inner % 2 == 1).then_some(false).into_iter().chain((outer % 2 == 1).then_some(true));
    half.iter().copied().chain(middle).chain(half.iter().rev().copied()).collect()
}
