//! How a function is launched.

use rdna_recomp_host::HostStage;

use crate::Ty;
use crate::float::FloatModes;

/// The host stage that runs the function.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Model {
    #[default]
    Compute,
    Vertex,
    Fragment,
    Mesh,
    Geometry,
    TessellationControl,
    TessellationEvaluation,
}

impl Model {
    pub fn host_stage(self) -> HostStage {
        match self {
            Self::Compute => HostStage::Compute,
            Self::Vertex => HostStage::Vertex,
            Self::Fragment => HostStage::Fragment,
            Self::Mesh => HostStage::Mesh,
            Self::Geometry => HostStage::Geometry,
            Self::TessellationControl => HostStage::TessellationControl,
            Self::TessellationEvaluation => HostStage::TessellationEvaluation,
        }
    }

    /// Whether invocations come in workgroups, whose size we choose.
    pub fn has_workgroups(self) -> bool {
        matches!(self, Self::Compute | Self::Mesh)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Packing {
    /// How many invocations carry one wave.
    pub width: u32,
    /// How many a host subgroup has: a multiple of that.
    pub subgroup: u32,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    pub model: Model,
    /// Lanes in a guest wave: 32 or 64.
    pub wave: u32,
    /// Only lane 0 exists, so a vote is that lane's own bit.
    pub one_lane: bool,
    /// The guest's workgroup, in lanes.
    pub lanes: [u32; 3],
    /// The host's workgroup, in invocations. Packing makes it differ from `lanes`.
    pub invocations: [u32; 3],
    /// How a wave lies over invocations, outside the lane form.
    pub packing: Option<Packing>,
    pub modes: smallvec::SmallVec<[crate::graphics::Mode; 4]>,
    /// The workgroup's LDS, and each lane's scratch memory.
    pub lds_bytes: u32,
    pub scratch_bytes: u32,
    /// The workgroup memory that the recompiler's own code needs.
    pub own_shared_bytes: u32,
    pub floats: FloatModes,
}

impl Entry {
    pub fn new(model: Model, wave: u32, lanes: [u32; 3]) -> Self {
        Self {
            model,
            wave,
            one_lane: false,
            lanes,
            invocations: lanes,
            packing: None,
            modes: Default::default(),
            lds_bytes: 0,
            scratch_bytes: 0,
            own_shared_bytes: 0,
            floats: FloatModes::default(),
        }
    }

    /// The type of a lane mask.
    pub fn mask_ty(&self) -> Ty {
        if self.wave == 64 { Ty::B64 } else { Ty::B32 }
    }

    pub fn lane_count(&self) -> u32 {
        self.lanes.iter().product()
    }

    pub fn wave_count(&self) -> u32 {
        self.lane_count().div_ceil(self.wave)
    }
}

impl Default for Entry {
    fn default() -> Self {
        Self::new(Model::Compute, 64, [1; 3])
    }
}
