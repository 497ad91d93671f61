//! The commands that carry out one guest dispatch or draw.

use super::contract::{BUFFERS, CONSTANTS, Constant, Groups, Shape};
use super::planner::Planner;
use super::{Call, DrawCall, LaunchBuffer, PassKind, Recipe, Topology};

/// The dwords of [`Step::constants`].
pub const LAUNCH_CONSTANTS: usize = 32;

/// What to bind for a [`LaunchBuffer`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BufferSource {
    /// Its contents do not matter in this launch: a null descriptor, or any buffer of 8 bytes or more, will do.
    #[default]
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
    /// Whether a memory barrier comes first, from the shader reads and writes of all earlier commands to this one's.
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
    /// The draw passes a limit, which the message names.
    #[error("the draw is too large: {0}")]
    TooLarge(&'static str),
}

/// The steps and buffers of one guest dispatch or draw. Reuse it: planning then does not allocate.
#[derive(Debug, Clone, Default)]
pub struct Launch {
    pub(super) steps: Vec<Step>,
    pub(super) buffers: [BufferSource; BUFFERS],
}

impl Launch {
    /// Plans `call`. `recipes` are those of its shaders in the guest pipeline's order: `cs` alone, or `hs` if there is
    /// one and then `vs` or `gs`. The pixel shader's may follow.
    pub fn plan(&mut self, recipes: &[&Recipe], call: &Call) -> Result<(), LaunchError> {
        self.steps.clear();
        self.buffers = Default::default();
        let planned = match (call, recipes) {
            (Call::Dispatch(groups), [only]) if only.is_plain() && only.has(PassKind::Compute) => {
                self.plain(StepKind::Dispatch, *groups)
            }
            (Call::Dispatch(threads), [Recipe { shape: Shape::Threads(lanes), .. }]) => self.threads(*threads, *lanes),
            (Call::Dispatch(_), _) => Err(LaunchError::Mismatch("a dispatch needs a compute shader, and no other")),
            (Call::Draw(draw), [front @ .., pixel]) if pixel.has(PassKind::Pixel) => {
                check_link(front, pixel).and_then(|()| self.draw(front, draw))
            }
            (Call::Draw(draw), front) => self.draw(front, draw),
        };
        planned.inspect_err(|_| self.steps.clear())
    }

    fn plain(&mut self, kind: StepKind, counts: [u32; 3]) -> Result<(), LaunchError> {
        self.steps.push(Step { kind, barrier: false, shader: 0, pass: 0, counts, constants: [0; LAUNCH_CONSTANTS] });
        Ok(())
    }

    fn threads(&mut self, threads: [u32; 3], lanes: [u32; 3]) -> Result<(), LaunchError> {
        self.plain(StepKind::Dispatch, std::array::from_fn(|axis| threads[axis].div_ceil(lanes[axis].max(1))))?;
        self.steps[0].constants[Constant::ThreadsX as usize..][..3].copy_from_slice(&threads);
        self.buffers[CONSTANTS.0 as usize] = BufferSource::Constants;
        Ok(())
    }

    fn draw(&mut self, front: &[&Recipe], draw: &DrawCall) -> Result<(), LaunchError> {
        let mismatch = |why| Err(LaunchError::Mismatch(why));
        let Some((first, last)) = front.first().zip(front.last()).filter(|(_, last)| last.has(PassKind::Raster)) else {
            return mismatch("a draw needs a `vs` or `gs` shader");
        };
        let runs_geometry_shader = matches!(last.shape, Shape::Groups(Groups { invocations: Some(_), .. }));
        if (draw.topology == Topology::RectangleList) != last.rectangles && !runs_geometry_shader {
            return mismatch(
                "a rectangle list, and nothing else, needs a shader compiled with that VGT_PRIMITIVE_TYPE",
            );
        }
        match (&first.shape, front.len()) {
            (Shape::Hull(hull), 2) => Planner::new(self, draw).tessellated((0, first), hull, (1, last)),
            (Shape::Groups(groups @ Groups { domain: None, .. }), 1) => {
                Planner::new(self, draw).assembled((0, first), groups)
            }
            (Shape::Plain, 1) if draw.topology != Topology::PatchList => {
                self.plain(StepKind::GuestDraw, [draw.count, draw.instances, 1])
            }
            (_, 1) => mismatch("a patch list, or a shader that was compiled with HS_EN, needs an `hs` shader"),
            _ => mismatch("only an `hs` shader can come before a draw's `vs` or `gs`"),
        }
    }

    /// What to record, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// What to bind where a module's reflection names `buffer`.
    pub fn buffer(&self, buffer: LaunchBuffer) -> BufferSource {
        self.buffers.get(buffer.0 as usize).copied().unwrap_or_default()
    }
}

/// On a host without barycentrics, a pixel shader may bring a geometry module.
fn check_link(front: &[&Recipe], pixel: &Recipe) -> Result<(), LaunchError> {
    let brings_geometry = pixel.passes.iter().any(|pass| pass.modules.len() > 1);
    let why = match front.last().filter(|_| brings_geometry) {
        Some(Recipe { shape: Shape::Groups(Groups { vertex_vectors: None, .. }), .. }) => {
            "the pixel shader's geometry module cannot follow a mesh shader: analyse the `gs` for a host without meshShader"
        }
        Some(Recipe { rectangles: true, .. }) => {
            "on a rectangle list, this pixel shader needs fragmentShaderBarycentric"
        }
        _ => return Ok(()),
    };
    Err(LaunchError::Mismatch(why))
}
