//! How to launch what a compile returns.
//!
//! Guest and host stages do not always pair up, so one guest shader may become several pipelines. A [`Recipe`] lists
//! them as [`Pass`]es, once for a compiled shader. [`Launch::plan`] turns the recipes of a draw's shaders and the
//! draw's counts into [`Step`]s, which an emulator records in order without knowing what they are for.

mod assembly;
mod call;
#[doc(hidden)]
pub mod contract;
#[doc(hidden)]
pub mod emit;
mod plan;
mod planner;

pub use call::{Call, DrawCall, IndexType, Indices, IndirectDraw, Topology};
pub use plan::{BufferSource, LAUNCH_CONSTANTS, Launch, LaunchError, Step, StepKind};
pub use rdna_recomp_abi::LaunchBuffer;

use std::ops::Range;

use serde::{Deserialize, Serialize};

use contract::{Demand, Role, Shape};

/// What kind of pipeline a [`Pass`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[repr(u32)]
pub enum PassKind {
    /// A compute pipeline.
    Compute,
    /// A graphics pipeline: these modules, those of the pixel shader's [`PassKind::Pixel`] pass, and the draw's targets and fixed state.
    Raster,
    /// A graphics pipeline of these modules alone, with rasterizer discard on.
    Discard,
    /// No pipeline of its own: a pixel shader's modules, which join each [`PassKind::Raster`] pipeline.
    Pixel,
}

/// One pipeline's worth of a compiled shader's modules.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pass {
    /// What to build.
    pub kind: PassKind,
    /// Which of the compiled shader's modules go in.
    pub modules: Range<u32>,
    /// The pipeline's topology, without primitive restart. `None` keeps the guest draw's topology and restart.
    /// [`Topology::PatchList`] here has one control point a patch.
    pub topology: Option<Topology>,
    role: Role,
}

impl Pass {
    #[doc(hidden)]
    pub fn new(role: Role, kind: PassKind, modules: Range<u32>, topology: Option<Topology>) -> Self {
        Self { kind, modules, topology, role }
    }
}

/// The pipelines of one compiled shader, and what [`Launch::plan`] needs to know about them.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Recipe {
    passes: Vec<Pass>,
    shape: Shape,
    /// Whether the pass that rasterizes turns each triangle into a rectangle.
    rectangles: bool,
}

impl Recipe {
    /// The trivial recipe: all `modules` form one pass, launched as the guest launches it.
    #[doc(hidden)]
    pub fn plain(kind: PassKind, modules: u32) -> Self {
        Self::new(Shape::Plain, false, vec![Pass::new(Role::Guest, kind, 0..modules, None)])
    }

    #[doc(hidden)]
    pub fn new(shape: Shape, rectangles: bool, passes: Vec<Pass>) -> Self {
        Self { passes, shape, rectangles }
    }

    /// The pipelines that a [`Step`] may name, by index. Some are named only by some draws.
    pub fn passes(&self) -> &[Pass] {
        &self.passes
    }

    /// Whether the guest's own dispatch or draw is all there is to record, so that [`Launch::plan`] may be skipped.
    pub fn is_plain(&self) -> bool {
        self.shape == Shape::Plain
    }

    /// Whether this, the recipe of a `vs` or `gs`, can go before a pixel shader with the recipe `pixel`.
    ///
    /// On a host without barycentrics, a pixel shader that reads its weights must see whole primitives. If this is
    /// false, analyse the earlier shader again with `Options::vertices_in_memory`.
    pub fn can_precede(&self, pixel: &Recipe) -> bool {
        self.shape.meets(pixel.demand())
    }

    /// What a pixel shader with this recipe asks of the shader before it.
    #[doc(hidden)]
    #[inline]
    pub fn demand(&self) -> Demand {
        match self.shape {
            Shape::DrawingPixels => Demand::VerticesInMemory,
            _ if self.passes.iter().any(|pass| pass.modules.len() > 1) => Demand::NoMesh,
            _ => Demand::None,
        }
    }

    fn has(&self, kind: PassKind) -> bool {
        self.passes.iter().any(|pass| pass.kind == kind)
    }
}
