//! Input assembly as numbers, so that one module serves every topology.
//!
//! The orders are those of the Vulkan specification's chapter "Drawing Commands".

use super::Topology;
use super::contract::{CORNER_BIAS, CORNER_BITS, FAN_CENTRE};

/// A corner's distance from the start of its primitive.
type Corner = i8;
const CENTRE: Corner = (FAN_CENTRE - CORNER_BIAS) as Corner;

pub(super) struct Assembly {
    /// The vertices that a strip's first primitive takes, and how many more each next one does.
    pub span: u32,
    pub step: u32,
    pub corners: u32,
    /// As `Constant::CornerTables` describes.
    pub tables: [u32; 6],
}

impl Assembly {
    /// `None` for patches. Only a geometry shader is given the adjacent vertices.
    pub fn new(topology: Topology, with_adjacency: bool, provoking_last: bool) -> Option<Self> {
        use Topology::*;
        let (span, step, orders): (u32, u32, &[&[Corner]]) = match topology {
            PointList => (1, 1, &[&[0]]),
            LineList => (2, 2, &[&[0, 1]]),
            LineStrip => (2, 1, &[&[0, 1]]),
            TriangleList | RectangleList => (3, 3, &[&[0, 1, 2]]),
            TriangleStrip => (3, 1, &[&[0, 1, 2], &[0, 2, 1], &[0, 1, 2]]),
            TriangleFan => (3, 1, &[&[1, 2, CENTRE]]),
            LineListWithAdjacency => (4, 4, &[&[0, 1, 2, 3]]),
            LineStripWithAdjacency => (4, 1, &[&[0, 1, 2, 3]]),
            TriangleListWithAdjacency => (6, 6, &[&[0, 1, 2, 3, 4, 5]]),
            TriangleStripWithAdjacency => (6, 2, ADJACENT_STRIP),
            PatchList => return None,
        };
        let (first, stride, corners) = match span {
            4 if !with_adjacency => (1, 1, 2),
            6 if !with_adjacency => (0, 2, 3),
            _ => (0, 1, span),
        };
        let tables = std::array::from_fn(|case| {
            // These have their newest vertex second, and it must come last to provoke.
            let is_odd = case % 3 == 1;
            let turns =
                topology == TriangleFan || (is_odd && matches!(topology, TriangleStrip | TriangleStripWithAdjacency));
            let turn = if provoking_last && turns { span / 3 } else { 0 };
            let order = orders[case % orders.len()];
            (0..corners).fold(0, |table, corner| {
                let distance = order[((first + corner * stride + span - turn) % span) as usize];
                table | CORNER_BIAS.wrapping_add_signed(distance.into()) << (CORNER_BITS * corner)
            })
        });
        Some(Self { span, step, corners, tables })
    }

    /// The primitives of `count` vertices without a restart. Restarts only make them fewer.
    pub fn primitives(&self, count: u32) -> u32 {
        count.checked_sub(self.span).map_or(0, |rest| rest / self.step + 1)
    }
}

const ADJACENT_STRIP: &[&[Corner]] = &[
    &[0, -2, 2, 6, 4, 3],
    &[0, 3, 4, 6, 2, -2],
    &[0, 1, 2, 6, 4, 3],
    &[0, -2, 2, 5, 4, 3],
    &[0, 3, 4, 5, 2, -2],
    &[0, 1, 2, 5, 4, 3],
];

#[cfg(test)]
mod tests {
    use super::*;

    /// No capture can ask for this mode. The orders are those of `VK_EXT_provoking_vertex`.
    #[test]
    fn the_newest_vertex_comes_last_to_provoke() {
        for (topology, even, odd) in [
            (Topology::TriangleList, [0, 1, 2], [0, 1, 2]),
            (Topology::TriangleStrip, [0, 1, 2], [1, 0, 2]),
            (Topology::TriangleFan, [CENTRE, 1, 2], [CENTRE, 1, 2]),
            (Topology::TriangleStripWithAdjacency, [0, 2, 4], [2, 0, 4]),
        ] {
            let tables = Assembly::new(topology, false, true).unwrap().tables;
            let corners =
                |table: u32| [0, 1, 2].map(|n| (table >> (CORNER_BITS * n) & 15) as Corner - CORNER_BIAS as Corner);
            assert_eq!([corners(tables[0]), corners(tables[1])], [even, odd], "{topology:?}");
        }
    }
}
