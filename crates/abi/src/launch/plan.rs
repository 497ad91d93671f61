//! The commands that carry out one guest dispatch or draw.

use serde::{Deserialize, Serialize};

use super::{Call, PassKind, Recipe};

/// The dwords of [`Step::constants`].
pub const LAUNCH_CONSTANTS: usize = 16;

/// A storage buffer that a recipe's modules use beside the guest's resources. [`Launch::buffer`] says what to bind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LaunchBuffer(pub u32);

/// What to bind for a [`LaunchBuffer`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum BufferSource {
    /// Nothing is read or written in this launch: any valid buffer will do.
    Unused,
    /// A copy of the current step's [`Step::constants`]. Only read.
    Constants,
    /// Guest memory, only read.
    Guest {
        /// A multiple of 256.
        address: u64,
        /// Bytes, a multiple of 4.
        size: u64,
    },
    /// Device memory that is needed from the launch's first step to its last. It may hold anything at the start.
    Transient {
        /// Bytes, a multiple of 4.
        size: u64,
    },
}

/// Which command a [`Step`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u32)]
pub enum StepKind {
    /// `vkCmdDispatch` with the three counts.
    Dispatch,
    /// The guest's own `vkCmdDraw` or `vkCmdDrawIndexed`.
    GuestDraw,
    /// `vkCmdDraw` of `counts[0]` vertices and `counts[1]` instances, both from 0.
    Draw,
    /// `vkCmdDrawMeshTasksEXT` with the three counts.
    DrawMesh,
}

/// One dispatch or draw to record.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The command.
    pub kind: StepKind,
    /// Whether a memory barrier comes first, from the shader reads and writes of earlier steps to this one's.
    pub barrier: bool,
    /// The shader whose pipeline and resources to bind, as an index into the recipes given to [`Launch::plan`].
    pub shader: u32,
    /// The index of that pipeline in the shader's [`Recipe::passes`].
    pub pass: u32,
    /// The command's arguments.
    pub counts: [u32; 3],
    /// What [`BufferSource::Constants`] holds during this step.
    pub constants: [u32; LAUNCH_CONSTANTS],
}

/// Why a call cannot be launched.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LaunchError {
    /// The shaders do not suit the call or each other.
    #[error("{0}")]
    Mismatch(&'static str),
}

/// The steps and buffers of one guest dispatch or draw. Reuse it: planning then does not allocate.
#[derive(Debug, Clone, Default)]
pub struct Launch {
    steps: Vec<Step>,
    buffers: Vec<BufferSource>,
}

impl Launch {
    /// Plans `call`. `recipes` are those of its shaders in the guest pipeline's order: `cs` alone, or `hs` if there is
    /// one and then `vs` or `gs`. The pixel shader's may follow.
    pub fn plan(&mut self, recipes: &[&Recipe], call: &Call) -> Result<(), LaunchError> {
        self.steps.clear();
        self.buffers.clear();
        let first = recipes.first().and_then(|recipe| recipe.passes.first()).map(|pass| pass.kind);
        let (kind, counts) = match (call, first) {
            (Call::Dispatch(groups), Some(PassKind::Compute)) => (StepKind::Dispatch, *groups),
            (Call::Draw(draw), Some(PassKind::Raster)) => (StepKind::GuestDraw, [draw.count, draw.instances, 1]),
            (Call::Dispatch(_), _) => return Err(LaunchError::Mismatch("a dispatch needs a compute shader")),
            (Call::Draw(_), _) => return Err(LaunchError::Mismatch("a draw needs a `vs` or `gs` shader")),
        };
        self.steps.push(Step { kind, barrier: false, shader: 0, pass: 0, counts, constants: [0; LAUNCH_CONSTANTS] });
        Ok(())
    }

    /// What to record, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// What to bind where a module's reflection names `buffer`.
    pub fn buffer(&self, buffer: LaunchBuffer) -> BufferSource {
        self.buffers.get(buffer.0 as usize).copied().unwrap_or(BufferSource::Unused)
    }
}
