//! A dispatch or draw as the guest asks for it.

use serde::{Deserialize, Serialize};

/// How vertices form primitives. Vulkan's topologies have `VkPrimitiveTopology`'s numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[repr(u32)]
pub enum Topology {
    /// Separate points.
    PointList = 0,
    /// Separate lines.
    LineList = 1,
    /// Joined lines.
    LineStrip = 2,
    /// Separate triangles.
    TriangleList = 3,
    /// Triangles that each share an edge with the one before.
    TriangleStrip = 4,
    /// Triangles round the first vertex.
    TriangleFan = 5,
    /// Separate lines, each between two more vertices.
    LineListWithAdjacency = 6,
    /// Joined lines, with one more vertex at each end.
    LineStripWithAdjacency = 7,
    /// Separate triangles, with one more vertex beyond each edge.
    TriangleListWithAdjacency = 8,
    /// A triangle strip, with one more vertex beyond each outer edge.
    TriangleStripWithAdjacency = 9,
    /// Control points for tessellation.
    PatchList = 10,
    /// Three corners of each axis-aligned rectangle. Vulkan has no such topology, and no pass asks for it.
    RectangleList = 256,
}

impl Topology {
    /// Every topology, with Vulkan's name for it in lower case.
    pub const NAMES: &[(&str, Self)] = &[
        ("point_list", Self::PointList),
        ("line_list", Self::LineList),
        ("line_strip", Self::LineStrip),
        ("triangle_list", Self::TriangleList),
        ("triangle_strip", Self::TriangleStrip),
        ("triangle_fan", Self::TriangleFan),
        ("line_list_with_adjacency", Self::LineListWithAdjacency),
        ("line_strip_with_adjacency", Self::LineStripWithAdjacency),
        ("triangle_list_with_adjacency", Self::TriangleListWithAdjacency),
        ("triangle_strip_with_adjacency", Self::TriangleStripWithAdjacency),
        ("patch_list", Self::PatchList),
        ("rectangle_list", Self::RectangleList),
    ];
}

/// The size of an index. The number is its bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[repr(u32)]
pub enum IndexType {
    /// 8 bits.
    U8 = 1,
    /// 16 bits.
    U16 = 2,
    /// 32 bits.
    U32 = 4,
}

impl IndexType {
    /// The bytes of one index.
    pub fn bytes(self) -> u32 {
        self as u32
    }
}

/// Where a draw's indices lie.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Indices {
    /// The guest address of the draw's first index.
    pub address: u64,
    /// The size of each.
    pub ty: IndexType,
    /// The index that ends a strip or fan, if primitive restart is on.
    pub restart: Option<u32>,
}

impl Indices {
    /// Indices without primitive restart.
    pub fn new(address: u64, ty: IndexType) -> Self {
        Self { address, ty, restart: None }
    }
}

/// The counts of one guest draw.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct DrawCall {
    /// How the vertices form primitives.
    pub topology: Topology,
    /// Vertices, or indices if there are any, in one instance.
    pub count: u32,
    /// How many times they are drawn.
    pub instances: u32,
    /// Added to each index, wrapping; without indices, the first vertex.
    pub first_vertex: u32,
    /// The number of the first instance.
    pub first_instance: u32,
    /// `None` counts vertices up from `first_vertex`.
    pub indices: Option<Indices>,
}

impl DrawCall {
    /// One instance of `count` vertices from 0, without indices.
    pub fn new(topology: Topology, count: u32) -> Self {
        Self { topology, count, instances: 1, first_vertex: 0, first_instance: 0, indices: None }
    }
}

/// What the guest asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Call {
    /// The packet's counts in x, y and z: workgroups, or threads if `USE_THREAD_DIMENSIONS` is set.
    Dispatch([u32; 3]),
    /// A draw.
    Draw(DrawCall),
    /// A dispatch whose counts only the GPU knows.
    IndirectDispatch {
        /// The guest address of the three counts.
        arguments: u64,
        /// The most that each can be. Only the size of a `BindingKind::LdsSpill` buffer follows from it.
        most: [u32; 3],
    },
    /// Draws whose counts only the GPU knows.
    IndirectDraw(IndirectDraw),
}

/// One draw or several, with their arguments in guest memory. The guest lays those out as Vulkan does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct IndirectDraw {
    /// The topology, the start of the index buffer, and the most vertices and instances that one draw can have. Steps
    /// and transient memory are those of that draw. A larger one is cut short, and reported in the fault record.
    pub most: DrawCall,
    /// How many indices the index buffer holds.
    pub index_count: u32,
    /// The guest address of the first draw's arguments.
    pub arguments: u64,
    /// The bytes from one draw's arguments to the next.
    pub stride: u32,
    /// How many draws there are, or with `draw_count` the most that there can be.
    pub draws: u32,
    /// The guest address of the count of draws.
    pub draw_count: Option<u64>,
}

impl IndirectDraw {
    /// One draw, whose index buffer holds as many indices as it may have.
    pub fn new(most: DrawCall, arguments: u64) -> Self {
        let stride = if most.indices.is_some() { 20 } else { 16 };
        Self { most, index_count: most.count, arguments, stride, draws: 1, draw_count: None }
    }
}
