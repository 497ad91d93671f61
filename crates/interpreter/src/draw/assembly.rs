//! Cuts a draw's vertex numbers into primitives, in the orders that Vulkan's chapter on drawing gives.

/// How vertices make primitives.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topology {
    Points,
    Lines,
    LineStrip,
    Triangles,
    TriangleStrip,
    TriangleFan,
    AdjacentLines,
    AdjacentLineStrip,
    AdjacentTriangles,
    AdjacentTriangleStrip,
    Rectangles,
    /// With so many control points each.
    Patches(u32),
}

/// What the rasteriser takes a primitive for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Point,
    Line,
    Triangle,
    Rectangle,
}

impl Shape {
    pub fn corners(self) -> usize {
        match self {
            Self::Point => 1,
            Self::Line => 2,
            Self::Triangle | Self::Rectangle => 3,
        }
    }

    /// Leaves out the neighbours of a primitive with adjacency.
    pub fn own_corners<T: Copy>(self, corners: &[T]) -> Vec<T> {
        match (self, corners) {
            (Self::Line, &[_, a, b, _]) => vec![a, b],
            (Self::Triangle, &[a, _, b, _, c, _]) => vec![a, b, c],
            _ => corners.to_vec(),
        }
    }
}

impl Topology {
    pub(super) fn shape(self) -> Shape {
        match self {
            Self::Points => Shape::Point,
            Self::Lines | Self::LineStrip | Self::AdjacentLines | Self::AdjacentLineStrip => Shape::Line,
            Self::Rectangles => Shape::Rectangle,
            _ => Shape::Triangle,
        }
    }

    /// The vertices that the first primitive takes, and each later one.
    fn consumption(self) -> (usize, usize) {
        match self {
            Self::Points => (1, 1),
            Self::Lines => (2, 2),
            Self::LineStrip => (2, 1),
            Self::Triangles | Self::Rectangles => (3, 3),
            Self::TriangleStrip | Self::TriangleFan => (3, 1),
            Self::AdjacentLines => (4, 4),
            Self::AdjacentLineStrip => (4, 1),
            Self::AdjacentTriangles => (6, 6),
            Self::AdjacentTriangleStrip => (6, 2),
            Self::Patches(points) => (points.max(1) as usize, points.max(1) as usize),
        }
    }

    /// Where the corners of primitive `n` of `count` stand in their strip. The provoking one is first, or last.
    fn positions(self, n: usize, count: usize, last_provokes: bool) -> Vec<usize> {
        let (size, step) = self.consumption();
        let (at, is_odd) = (n * step, n % 2 == 1);
        let (mut positions, turn) = match self {
            Self::TriangleStrip if is_odd => (vec![at, at + 2, at + 1], 1),
            Self::TriangleFan => (vec![at + 1, at + 2, 0], 1),
            Self::AdjacentTriangleStrip => {
                let before = if n == 0 { 1 } else { at - 2 };
                let after = if n + 1 == count { at + 5 } else { at + 6 };
                match is_odd {
                    true => (vec![at, at + 3, at + 4, after, at + 2, before], 2),
                    false => (vec![at, before, at + 2, after, at + 4, at + 3], 0),
                }
            }
            _ => ((at..at + size).collect(), 0),
        };
        positions.rotate_right(if last_provokes { turn } else { 0 });
        positions
    }
}

/// Each primitive's vertex numbers.
pub(super) fn primitives(topology: Topology, vertices: &[Option<u32>], last_provokes: bool) -> Vec<Vec<u32>> {
    let (size, step) = topology.consumption();
    let mut primitives = Vec::new();
    for strip in vertices.split(Option::is_none) {
        let count = strip.len().checked_sub(size).map_or(0, |rest| rest / step + 1);
        let numbers = |n| topology.positions(n, count, last_provokes).into_iter().filter_map(|at| strip[at]).collect();
        primitives.extend((0..count).map(numbers));
    }
    primitives
}
