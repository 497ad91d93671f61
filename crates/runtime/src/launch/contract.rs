//! What the planner and the generated code agree on: the launch buffers, the constants, and each shader's shape.

use serde::{Deserialize, Serialize};

use super::LaunchBuffer;

/// The step's [`Constant`]s.
pub const CONSTANTS: LaunchBuffer = LaunchBuffer(0);
/// The guest's indices.
pub const INDICES: LaunchBuffer = LaunchBuffer(1);
/// With primitive restart, pairs of dwords. The first holds the number of primitives. Each later one holds where a
/// primitive's strip starts among the indices, then twice its number in the strip, plus 1 if it is the last.
pub const STRIPS: LaunchBuffer = LaunchBuffer(2);
/// On the compute route, the vectors that each lane exports as its vertex.
pub const VERTICES: LaunchBuffer = LaunchBuffer(3);
/// On the compute route, the dword that each lane exports as its primitive.
pub const PRIMITIVES: LaunchBuffer = LaunchBuffer(4);
/// The guest's ring of tessellation factors.
pub const FACTORS: LaunchBuffer = LaunchBuffer(5);
/// How many primitives the tessellator made of each patch.
pub const DOMAIN_COUNTS: LaunchBuffer = LaunchBuffer(6);
/// The (u, v) of each corner of those primitives.
pub const DOMAIN_POINTS: LaunchBuffer = LaunchBuffer(7);
/// In an indirect launch, the CPU's constants for the step: see [`Template`]. [`CONSTANTS`] is then made on the GPU.
pub const TEMPLATE: LaunchBuffer = LaunchBuffer(8);
/// The guest's indirect arguments, and its count of draws.
pub const ARGUMENTS: LaunchBuffer = LaunchBuffer(9);
pub const DRAW_COUNT: LaunchBuffer = LaunchBuffer(10);
pub(super) const BUFFERS: usize = 11;
/// Stands for the fault record, and never reaches reflection.
pub const FAULTS: LaunchBuffer = LaunchBuffer(BUFFERS as u32);

/// The dword of [`CONSTANTS`] from which a dispatch that counts threads finds them.
pub const THREADS: u32 = 0;
/// Where an indirect step's command follows its constants, and where the last command ends.
pub const DISPATCH_COMMAND: u32 = super::LAUNCH_CONSTANTS as u32;
pub const DRAW_COMMAND: u32 = DISPATCH_COMMAND + 4;
pub(super) const COMMANDS_END: u32 = DRAW_COMMAND + 4;

/// A rectangle is drawn as two triangles.
pub const RECTANGLE_VERTICES: u32 = 6;

/// The dwords of [`TEMPLATE`] that are not those of [`CONSTANTS`]. `Count` and `Instances` are the bounds.
///
/// With p primitives or patches in its batch, a step has `ceil(p * FACTOR / DIVISOR)` units, of which it takes at most
/// `MOST_UNITS` from `FirstGroup` on. Each unit is `EACH` workgroups or vertices.
pub struct Template;

impl Template {
    /// The draw's first dword in [`ARGUMENTS`], and the count's in [`DRAW_COUNT`].
    pub const ARGUMENTS: u32 = Constant::FirstVertex as u32;
    pub const DRAW_COUNT: u32 = Constant::FirstInstance as u32;
    pub const NO_COUNT: u32 = u32::MAX;
    pub const MOST_UNITS: u32 = Constant::PerInstance as u32;
    pub const FACTOR: u32 = Constant::CornerTables as u32 + 6;
    pub const DIVISOR: u32 = Self::FACTOR + 1;
    pub const EACH: u32 = Self::FACTOR + 2;
    /// For a dispatch: a workgroup's size along each axis.
    pub const LANES: u32 = Self::FACTOR;
}

/// The workgroup of a generated compute shader: the largest that Vulkan guarantees.
pub const HELPER_LANES: u32 = 128;

/// The dwords of a step's constants.
#[derive(Debug, Clone, Copy)]
pub enum Constant {
    /// Vertices or indices in one instance.
    Count,
    Instances,
    FirstVertex,
    FirstInstance,
    /// 0 without indices.
    IndexBytes,
    /// The byte of [`INDICES`] at which they start.
    IndexOffset,
    /// 1 if [`STRIPS`] is in use.
    Restarts,
    RestartIndex,
    /// The vertices that a strip's first primitive takes, and how many more each next one does.
    Span,
    Step,
    /// Primitives or patches in one instance. With restart, the most that there can be.
    PerInstance,
    /// The vertices of a primitive that the shader is given.
    Corners,
    /// The primitives in a full group, counting each instance of a geometry shader.
    GroupPrimitives,
    /// How many of a group's lanes may export a primitive.
    GroupOutputs,
    /// The number of the step's first group.
    FirstGroup,
    /// The number of the step's first patch in the draw, and how many follow.
    FirstPatch,
    Patches,
    /// The patches in a full hull group, and the bytes of the off-chip ring that each group has.
    GroupPatches,
    OffChipBytes,
    /// The room that each patch has in [`DOMAIN_POINTS`], in primitives, and how many groups that takes.
    PatchPrimitives,
    PatchGroups,
    /// The draw's number in a multi-draw.
    DrawIndex,
    /// On the compute route: a group's lanes, and from bit 16 the vectors of a vertex.
    GroupLayout,
    /// Six tables of where a primitive's corners lie: for a strip's even, odd and first primitive, and the same for its
    /// last. Each corner has four bits: its distance from the primitive's start plus [`CORNER_BIAS`], or [`FAN_CENTRE`].
    CornerTables,
}

/// A triangle with adjacency.
pub const MOST_CORNERS: u32 = 6;
pub const CORNER_BITS: u32 = 4;
pub const CORNER_BIAS: u32 = 2;
/// Stands for the strip's first vertex.
pub const FAN_CENTRE: u32 = 15;

/// What a pass is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Runs the guest's code.
    Guest,
    /// Fills [`STRIPS`].
    FindStrips,
    /// Zeroes [`DOMAIN_COUNTS`].
    ClearDomain,
    /// Runs the tessellator into [`DOMAIN_COUNTS`] and [`DOMAIN_POINTS`].
    CaptureDomain,
    /// Draws [`VERTICES`] and [`PRIMITIVES`].
    DrawOutputs,
    /// Makes [`CONSTANTS`] for the next step of an indirect launch.
    Plan,
}

/// How the host runs a guest shader.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// As the guest launches it.
    Plain,
    /// A dispatch that counts threads, in groups of this size.
    Threads([u32; 3]),
    /// LS and HS, as compute.
    Hull(Hull),
    /// A domain shader, as the host's evaluation shader.
    Domain,
    /// An NGG program that needs its workgroup.
    Groups(Groups),
    /// A pixel shader that draws the groups' outputs itself, to see every vertex of a primitive.
    DrawingPixels,
}

/// What a pixel shader asks of the shader before it, from least to most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Demand {
    None,
    /// It brings a geometry module.
    NoMesh,
    VerticesInMemory,
}

impl Shape {
    pub fn meets(self, demand: Demand) -> bool {
        match self {
            Self::Groups(groups) => groups.vertex_vectors.is_some() || demand == Demand::None,
            Self::Plain | Self::Domain => demand != Demand::VerticesInMemory,
            _ => true,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Hull {
    pub control_points: u32,
    pub group_patches: u32,
    /// How many groups the rings have room for.
    pub ring_groups: u32,
    pub off_chip_bytes: u32,
    pub factor_address: u64,
    /// The bytes of one patch's factors.
    pub factor_bytes: u32,
    /// The bytes that go before each group's factors.
    pub padding_bytes: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Groups {
    pub lanes: u32,
    /// The most input vertices and primitives that a group may have. One primitive always fits.
    pub most_vertices: u32,
    pub most_primitives: u32,
    /// How often a geometry shader runs for each primitive. `None` without one.
    pub invocations: Option<u32>,
    /// The most primitives that one input primitive becomes.
    pub amplification: u32,
    pub output_corners: u32,
    pub provoking_last: bool,
    /// Set if the input primitives come from the tessellator.
    pub domain: Option<Tessellated>,
    /// On the compute route, the vectors of one vertex in [`VERTICES`]. `None` for a mesh shader.
    pub vertex_vectors: Option<u32>,
    /// For a legacy geometry shader, how many groups the guest's rings have room for.
    pub ring_groups: Option<u32>,
}

impl Groups {
    /// The most vertices and primitives that a group exports.
    pub fn most_outputs(&self) -> [u32; 2] {
        let primitives = self.most_primitives * self.amplification;
        [if self.invocations.is_some() { primitives } else { primitives.max(self.most_vertices) }, primitives]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tessellated {
    pub corners: u32,
    /// The most primitives that one patch becomes.
    pub patch_primitives: u32,
}
