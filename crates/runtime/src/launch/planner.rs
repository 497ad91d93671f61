//! The steps of a draw whose shaders are not the host's own stages.
//!
//! A draw goes in batches, each as large as the guest's rings, the transient buffers and Vulkan's group counts allow.
//! An indirect draw gets the steps of the largest that it can be, each after one that cuts it to the real counts.

use super::assembly::Assembly;
use super::contract::{self, Constant, Groups, HELPER_LANES, Hull, Role, Shape, Template, Tessellated};
use super::{
    BufferSource, DrawCall, IndirectDraw, LAUNCH_CONSTANTS, Launch, LaunchBuffer, LaunchError, PassKind, Recipe, Step,
    StepKind, Topology,
};

/// What Vulkan guarantees along x, for compute and for mesh shaders.
const MOST_GROUPS: u32 = 65535;
/// What one transient buffer is kept to: half of the range that Vulkan guarantees for a storage buffer.
const TRANSIENT_BYTES: u64 = 64 << 20;
const MOST_STEPS: usize = 1 << 16;
const GUEST_ALIGNMENT: u64 = 256;

type Result<T = ()> = std::result::Result<T, LaunchError>;

/// A recipe, with its index among the draw's.
pub(super) type Shader<'a> = (u32, &'a Recipe);

pub(super) struct Planner<'a> {
    launch: &'a mut Launch,
    first: Shader<'a>,
    /// The pixel shader, if it draws the groups' outputs itself.
    pub drawer: Option<Shader<'a>>,
    constants: [u32; LAUNCH_CONSTANTS],
    /// For an indirect draw: [`Template::ARGUMENTS`] and [`Template::DRAW_COUNT`].
    indirect: Option<[u32; 2]>,
}

/// How large a step is, in the terms of [`Template`].
#[derive(Clone, Copy)]
struct Size {
    units: u32,
    factor: u32,
    divisor: u32,
    each: u32,
}

impl Size {
    /// A unit for each `divisor` of so many primitives or patches.
    fn of(primitives: u32, divisor: u32) -> Self {
        Self { units: primitives.div_ceil(divisor.max(1)), factor: 1, divisor, each: 1 }
    }
}

fn narrow(count: u64) -> Result<u32> {
    // Half the range, so that the shaders' sums cannot wrap either.
    i32::try_from(count).map(i32::cast_unsigned).map_err(|_| LaunchError::TooLarge("it has 2^31 primitives or more"))
}

/// Cuts `total` into (first, count) of at most `most`.
fn batches(total: u32, most: u32) -> impl Iterator<Item = (u32, u32)> {
    let most = most.max(1);
    (0..total).step_by(most as usize).map(move |first| (first, most.min(total - first)))
}

/// How many things of this size a transient buffer should hold at most.
fn fitting(bytes: u64) -> u32 {
    (TRANSIENT_BYTES / bytes.max(1)).clamp(1, MOST_GROUPS.into()) as u32
}

/// The index and the kind of a recipe's pass.
fn pass(recipe: &Recipe, role: Role) -> Result<(u32, PassKind)> {
    let found = (0..).zip(&recipe.passes).find(|(_, pass)| pass.role == role);
    found.map(|(index, pass)| (index, pass.kind)).ok_or(LaunchError::Mismatch("a recipe lacks one of its passes"))
}

impl<'a> Planner<'a> {
    pub fn new(launch: &'a mut Launch, first: Shader<'a>) -> Self {
        Self { launch, first, drawer: None, constants: [0; LAUNCH_CONSTANTS], indirect: None }
    }

    pub fn dispatch(&mut self, counts: [u32; 3], arguments: Option<u64>) -> Result {
        let offset = arguments.map(|address| self.bind_guest(contract::ARGUMENTS, address, 12, 4)).transpose()?;
        let Shape::Threads(lanes) = self.first.1.shape else {
            let kind = if offset.is_some() { StepKind::DispatchIndirect } else { StepKind::Dispatch };
            let arguments = (contract::ARGUMENTS, offset.unwrap_or(0));
            return self.push(Step { arguments, ..Step::new(kind, counts) });
        };
        let groups = std::array::from_fn(|axis| counts[axis].div_ceil(lanes[axis].max(1)));
        let mut step = Step::new(StepKind::Dispatch, groups);
        step.constants[contract::THREADS as usize..][..3].copy_from_slice(&counts);
        self.bind(contract::CONSTANTS, BufferSource::Constants);
        let Some(offset) = offset else { return self.push(step) };
        let mut template = step.constants;
        template[Template::ARGUMENTS as usize] = offset / 4;
        template[Template::LANES as usize..][..3].copy_from_slice(&lanes);
        self.push_indirect(step, template)
    }

    /// Sets up draw `number` of the call.
    pub fn start_draw(&mut self, draw: &DrawCall, indirect: Option<&IndirectDraw>, number: u32) -> Result {
        self.constants = [0; LAUNCH_CONSTANTS];
        self.set(Constant::Count, draw.count);
        self.set(Constant::Instances, draw.instances);
        self.set(Constant::FirstVertex, draw.first_vertex);
        self.set(Constant::FirstInstance, draw.first_instance);
        self.set(Constant::DrawIndex, number);
        self.set(Constant::Patches, u32::MAX);
        if let Some(indices) = draw.indices {
            let (bytes, count) = (indices.ty.bytes(), indirect.map_or(draw.count, |indirect| indirect.index_count));
            let offset =
                self.bind_guest(contract::INDICES, indices.address, u64::from(bytes) * u64::from(count), bytes)?;
            self.set(Constant::IndexBytes, bytes);
            self.set(Constant::IndexOffset, offset);
        }
        let Some(&IndirectDraw { arguments, stride, draws, draw_count, .. }) = indirect else {
            self.bind(contract::CONSTANTS, BufferSource::Constants);
            return Ok(());
        };
        if stride % 4 != 0 || draws as usize > MOST_STEPS {
            return Err(LaunchError::Mismatch("the stride must be a multiple of 4, and the draws at most 65,536"));
        }
        let bytes = u64::from(stride) * u64::from(draws - 1) + u64::from(IndirectDraw::new(*draw, 0).stride);
        let offset = self.bind_guest(contract::ARGUMENTS, arguments, bytes, 4)? + stride * number;
        let count = draw_count.map(|address| self.bind_guest(contract::DRAW_COUNT, address, 4, 4)).transpose()?;
        self.indirect = Some([offset / 4, count.map_or(Template::NO_COUNT, |offset| offset / 4)]);
        Ok(())
    }

    fn set(&mut self, constant: Constant, value: u32) {
        self.constants[constant as usize] = value;
    }

    fn bind(&mut self, buffer: LaunchBuffer, source: BufferSource) {
        self.launch.buffers[buffer.0 as usize] = source;
    }

    /// Makes a transient buffer at least this large.
    fn reserve(&mut self, buffer: LaunchBuffer, size: u64) {
        if !matches!(self.launch.buffer(buffer), BufferSource::Transient { size: old } if old >= size) {
            self.bind(buffer, BufferSource::Transient { size });
        }
    }

    fn push(&mut self, step: Step) -> Result {
        if self.launch.steps.len() == MOST_STEPS {
            return Err(LaunchError::TooLarge("it needs more than 65,536 steps"));
        }
        self.launch.steps.push(step);
        Ok(())
    }

    /// Adds `step` as an indirect one, after the step that plans it.
    fn push_indirect(&mut self, step: Step, template: [u32; LAUNCH_CONSTANTS]) -> Result {
        self.bind(contract::TEMPLATE, BufferSource::Constants);
        self.bind(contract::CONSTANTS, BufferSource::Transient { size: 4 * u64::from(contract::COMMANDS_END) });
        let (pass, _) = pass(self.first.1, Role::Plan)?;
        self.push(Step { pass, barrier: true, constants: template, ..Step::new(StepKind::Dispatch, [1; 3]) })?;
        let (kind, command) = match step.kind {
            StepKind::Dispatch => (StepKind::DispatchIndirect, contract::DISPATCH_COMMAND),
            StepKind::DrawMesh => (StepKind::DrawMeshIndirect, contract::DISPATCH_COMMAND),
            _ => (StepKind::DrawIndirect, contract::DRAW_COMMAND),
        };
        self.push(Step { kind, barrier: true, arguments: (contract::CONSTANTS, 4 * command), ..step })
    }

    fn step(&mut self, (shader, recipe): Shader, role: Role, size: Size, barrier: bool) -> Result {
        let (pass, kind) = pass(recipe, role)?;
        let kind = match (kind, role, recipe.shape) {
            (PassKind::Compute, ..) => StepKind::Dispatch,
            (_, Role::Guest, Shape::Groups(_)) => StepKind::DrawMesh,
            _ => StepKind::Draw,
        };
        let (mut constants, counts) = (self.constants, [size.units.saturating_mul(size.each), 1, 1]);
        let step = Step { barrier, shader, pass, constants, ..Step::new(kind, counts) };
        let Some([arguments, draw_count]) = self.indirect else { return self.push(step) };
        for (at, value) in [
            (Template::ARGUMENTS, arguments),
            (Template::DRAW_COUNT, draw_count),
            (Template::MOST_UNITS, size.units),
            (Template::FACTOR, size.factor),
            (Template::DIVISOR, size.divisor),
            (Template::EACH, size.each),
        ] {
            constants[at as usize] = value;
        }
        self.push_indirect(step, constants)
    }

    /// Binds guest memory that holds things of `unit` bytes, and gives the byte of the binding at which it starts.
    fn bind_guest(&mut self, buffer: LaunchBuffer, address: u64, bytes: u64, unit: u32) -> Result<u32> {
        let offset = address % GUEST_ALIGNMENT;
        if !offset.is_multiple_of(unit.into()) {
            return Err(LaunchError::Mismatch("the address of indices or arguments is not a multiple of their size"));
        }
        let size = (offset + bytes).next_multiple_of(4);
        narrow(size).map_err(|_| LaunchError::TooLarge("its indices or arguments take 2 GiB or more"))?;
        self.bind(buffer, BufferSource::Guest { address: address - offset, size });
        Ok(offset as u32)
    }

    /// An NGG program whose primitives are the draw's own.
    pub fn assembled(&mut self, draw: &DrawCall, groups: &Groups) -> Result {
        let assembly = Assembly::new(draw.topology, groups.invocations.is_some(), groups.provoking_last);
        let assembly = assembly.ok_or(LaunchError::Mismatch("a patch list needs an `hs` shader"))?;
        if groups.invocations.is_none() && assembly.corners != groups.output_corners {
            return Err(LaunchError::Mismatch(
                "the topology is not of the kind that VGT_PRIMITIVE_TYPE gave the shader",
            ));
        }
        let per_instance = assembly.primitives(draw.count);
        let primitives = narrow(u64::from(per_instance) * u64::from(draw.instances))?;
        let primitives = narrow(u64::from(primitives) * u64::from(groups.invocations.unwrap_or(1)))?;
        if primitives == 0 {
            return Ok(());
        }
        self.set(Constant::Span, assembly.span);
        self.set(Constant::Step, assembly.step);
        self.set(Constant::PerInstance, per_instance);
        self.constants[Constant::CornerTables as usize..][..assembly.tables.len()].copy_from_slice(&assembly.tables);

        let restart = draw.indices.and_then(|indices| indices.restart);
        if let Some(index) = restart {
            self.set(Constant::Restarts, 1);
            self.set(Constant::RestartIndex, index);
            self.reserve(contract::STRIPS, 8 * (1 + u64::from(per_instance)));
            self.step(self.first, Role::FindStrips, Size::of(1, 1), false)?;
        }
        let size = Size::of(primitives, self.fill_groups(groups, assembly.corners));
        self.run_groups(self.first, groups, Size { factor: groups.invocations.unwrap_or(1), ..size }, restart.is_some())
    }

    /// Chooses how many primitives a group takes.
    fn fill_groups(&mut self, groups: &Groups, corners: u32) -> u32 {
        let count = (groups.most_vertices / corners.max(1)).min(groups.most_primitives).max(1);
        self.set(Constant::Corners, corners);
        self.set(Constant::GroupPrimitives, count);
        self.set(Constant::GroupOutputs, count.saturating_mul(groups.amplification));
        count
    }

    /// `waits` says whether the groups read what an earlier step wrote.
    fn run_groups(&mut self, shader: Shader, groups: &Groups, all: Size, waits: bool) -> Result {
        let (lanes, vectors) = (u64::from(groups.lanes), groups.vertex_vectors.unwrap_or(0));
        let group_bytes = 16 * lanes * u64::from(vectors);
        let corners = if shader.1.rectangles { contract::RECTANGLE_VERTICES } else { groups.output_corners };
        let each = self.constants[Constant::GroupOutputs as usize].saturating_mul(corners);
        self.set(Constant::GroupLayout, groups.lanes | vectors << 16);
        for (first, units) in batches(all.units, fitting(group_bytes).min(groups.ring_groups.unwrap_or(u32::MAX))) {
            self.set(Constant::FirstGroup, first);
            if groups.vertex_vectors.is_none() {
                self.step(shader, Role::Guest, Size { units, ..all }, waits && first == 0)?;
                continue;
            }
            self.reserve(contract::VERTICES, u64::from(units) * group_bytes);
            self.reserve(contract::PRIMITIVES, u64::from(units) * lanes * 4);
            // A later batch overwrites what the last one's draw reads, and an earlier draw may still use the rings.
            self.step(shader, Role::Guest, Size { units, ..all }, waits || first != 0 || groups.ring_groups.is_some())?;
            self.step(self.drawer.unwrap_or(shader), Role::DrawOutputs, Size { units, each, ..all }, true)?;
        }
        self.set(Constant::FirstGroup, 0);
        Ok(())
    }

    /// A hull shader, and the shader that takes the tessellator's output.
    pub fn tessellated(&mut self, draw: &DrawCall, hull: &Hull, second: Shader) -> Result {
        if draw.topology != Topology::PatchList {
            return Err(LaunchError::Mismatch("an `hs` shader needs a patch list"));
        }
        if hull.factor_address == 0 {
            return Err(LaunchError::Mismatch("the `hs` shader was analysed without VGT_TF_MEMORY_BASE"));
        }
        let groups = match &second.1.shape {
            Shape::Domain => None,
            Shape::Groups(groups @ Groups { domain: Some(domain), .. }) => Some((groups, domain)),
            _ => return Err(LaunchError::Mismatch("the shader after `hs` was compiled without HS_EN")),
        };
        let per_instance = draw.count / hull.control_points.max(1);
        let patches = narrow(u64::from(per_instance) * u64::from(draw.instances))?;
        let ring_patches = hull.ring_groups.min(MOST_GROUPS).saturating_mul(hull.group_patches);
        let most = groups.map_or(ring_patches, |(_, domain)| ring_patches.min(fitting(domain.patch_bytes())));
        let padding = u64::from(patches.min(most).div_ceil(hull.group_patches.max(1))) * u64::from(hull.padding_bytes);
        let size = u64::from(patches.min(most)) * u64::from(hull.factor_bytes) + padding;
        self.bind(contract::FACTORS, BufferSource::Guest { address: hull.factor_address, size });
        self.set(Constant::PerInstance, per_instance);
        self.set(Constant::Span, hull.control_points);
        self.set(Constant::Step, hull.control_points);
        self.set(Constant::GroupPatches, hull.group_patches);
        self.set(Constant::OffChipBytes, hull.off_chip_bytes);
        for (first_patch, count) in batches(patches, most) {
            self.set(Constant::FirstPatch, first_patch);
            self.set(Constant::Patches, count);
            // The rings are the guest's, so an earlier draw may still be reading them.
            self.step(self.first, Role::Guest, Size::of(count, hull.group_patches), true)?;
            match groups {
                None => self.step(second, Role::Guest, Size::of(count, 1), true)?,
                Some((groups, domain)) => self.domain_groups(second, groups, domain, count)?,
            }
        }
        Ok(())
    }

    /// Only the GPU knows how many primitives each patch becomes, so each gets the groups for the most it could.
    fn domain_groups(&mut self, shader: Shader, groups: &Groups, domain: &Tessellated, patches: u32) -> Result {
        let primitives = narrow(u64::from(domain.patch_primitives) * u64::from(groups.invocations.unwrap_or(1)))?;
        let patch_groups = primitives.div_ceil(self.fill_groups(groups, domain.corners));
        self.set(Constant::PatchPrimitives, domain.patch_primitives);
        self.set(Constant::PatchGroups, patch_groups);
        self.reserve(contract::DOMAIN_COUNTS, 4 * u64::from(patches.next_multiple_of(HELPER_LANES)));
        self.reserve(contract::DOMAIN_POINTS, u64::from(patches) * domain.patch_bytes());
        self.step(shader, Role::ClearDomain, Size::of(patches, HELPER_LANES), false)?;
        self.step(shader, Role::CaptureDomain, Size::of(patches, 1), true)?;
        let size = Size::of(narrow(u64::from(patches) * u64::from(patch_groups))?, 1);
        self.run_groups(shader, groups, Size { factor: patch_groups, ..size }, true)
    }
}

impl Tessellated {
    /// The room for one patch in `DOMAIN_POINTS`.
    fn patch_bytes(&self) -> u64 {
        8 * u64::from(self.corners.min(3)) * u64::from(self.patch_primitives)
    }
}
