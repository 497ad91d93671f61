//! The commands that carry out one guest dispatch or draw.

use super::contract::{BUFFERS, Groups, Shape};
use super::planner::Planner;
use super::{Call, DrawCall, IndirectDraw, LaunchBuffer, PassKind, Recipe, Topology};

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
    /// The guest's own `vkCmdDraw` or `vkCmdDrawIndexed`, or for an indirect call its own indirect command.
    GuestDraw,
    /// `vkCmdDraw` of `counts[0]` vertices and `counts[1]` instances, both from 0.
    Draw,
    /// `vkCmdDrawMeshTasksEXT` with the three counts.
    DrawMesh,
    /// `vkCmdDispatchIndirect` from [`Step::arguments`].
    DispatchIndirect,
    /// `vkCmdDrawIndirect` of one draw from there.
    DrawIndirect,
    /// `vkCmdDrawMeshTasksIndirectEXT` of one draw from there.
    DrawMeshIndirect,
}

/// One dispatch or draw to record.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The command.
    pub kind: StepKind,
    /// Whether a memory barrier comes first, from the shader reads and writes of all earlier commands to this one's.
    /// That includes its reads of indirect arguments.
    pub barrier: bool,
    /// The shader whose pipeline and resources to bind, as an index into the recipes given to [`Launch::plan`].
    pub shader: u32,
    /// The index of that pipeline in the shader's [`Recipe::passes`].
    pub pass: u32,
    /// The command's arguments. For an indirect one, the most that they can be.
    pub counts: [u32; 3],
    /// For an indirect command: the buffer that holds its arguments, and their byte offset there.
    pub arguments: (LaunchBuffer, u32),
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
    /// Every [`LaunchBuffer`] has a number below this.
    pub const BUFFER_COUNT: u32 = BUFFERS as u32;

    /// Plans `call`. `recipes` are those of its shaders in the guest pipeline's order: `cs` alone, or `hs` if there is
    /// one and then `vs` or `gs`. The pixel shader's may follow.
    pub fn plan(&mut self, recipes: &[&Recipe], call: &Call) -> Result<(), LaunchError> {
        self.steps.clear();
        self.buffers = Default::default();
        let planned = match call {
            Call::Dispatch(counts) => self.dispatch(recipes, *counts, None),
            Call::IndirectDispatch { arguments, most } => self.dispatch(recipes, *most, Some(*arguments)),
            Call::Draw(draw) => self.draw(recipes, draw, None),
            Call::IndirectDraw(indirect) => self.draw(recipes, &indirect.most, Some(indirect)),
        };
        planned.inspect_err(|_| self.steps.clear())
    }

    fn dispatch(&mut self, recipes: &[&Recipe], counts: [u32; 3], arguments: Option<u64>) -> Result<(), LaunchError> {
        match recipes {
            [only] if only.has(PassKind::Compute) && matches!(only.shape, Shape::Plain | Shape::Threads(_)) => {
                Planner::new(self, (0, only)).dispatch(counts, arguments)
            }
            _ => Err(LaunchError::Mismatch("a dispatch needs a compute shader, and no other")),
        }
    }

    fn draw(
        &mut self,
        recipes: &[&Recipe],
        draw: &DrawCall,
        indirect: Option<&IndirectDraw>,
    ) -> Result<(), LaunchError> {
        let mismatch = |why| Err(LaunchError::Mismatch(why));
        let (front, pixel) = match recipes {
            [front @ .., pixel] if pixel.has(PassKind::Pixel) => (front, Some((front.len() as u32, *pixel))),
            front => (front, None),
        };
        let Some((first, last)) = front.first().zip(front.last()).filter(|(_, last)| last.has(PassKind::Raster)) else {
            return mismatch("a draw needs a `vs` or `gs` shader");
        };
        if pixel.is_some_and(|(_, pixel)| !last.can_precede(pixel)) {
            return mismatch(
                "the pixel shader must see whole primitives: analyse the `vs` or `gs` with the option vertices_in_memory",
            );
        }
        let runs_geometry_shader = matches!(last.shape, Shape::Groups(Groups { invocations: Some(_), .. }));
        if (draw.topology == Topology::RectangleList) != last.rectangles && !runs_geometry_shader {
            return mismatch(
                "a rectangle list, and nothing else, needs a shader compiled with that VGT_PRIMITIVE_TYPE",
            );
        }
        if let (Shape::Plain, 1, false) = (first.shape, front.len(), draw.topology == Topology::PatchList) {
            self.steps.push(Step::new(StepKind::GuestDraw, [draw.count, draw.instances, 1]));
            return Ok(());
        }
        let mut planner = Planner::new(self, (0, first));
        planner.drawer = pixel.filter(|(_, pixel)| pixel.shape == Shape::DrawingPixels);
        for number in 0..indirect.map_or(1, |indirect| indirect.draws) {
            planner.start_draw(draw, indirect, number)?;
            match (&first.shape, front.len()) {
                (Shape::Hull(hull), 2) => planner.tessellated(draw, hull, (1, last)),
                (Shape::Groups(groups @ Groups { domain: None, .. }), 1) => planner.assembled(draw, groups),
                (_, 1) => mismatch("a patch list, or a shader that was compiled with HS_EN, needs an `hs` shader"),
                _ => mismatch("only an `hs` shader can come before a draw's `vs` or `gs`"),
            }?;
        }
        Ok(())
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

impl Step {
    pub(super) fn new(kind: StepKind, counts: [u32; 3]) -> Self {
        let (arguments, constants) = ((LaunchBuffer(0), 0), [0; LAUNCH_CONSTANTS]);
        Self { kind, barrier: false, shader: 0, pass: 0, counts, arguments, constants }
    }
}
