//! The steps of a draw whose shaders are not the host's own stages.
//!
//! A draw goes in batches, each as large as the guest's rings, the transient buffers and Vulkan's group counts allow.

use super::assembly::Assembly;
use super::contract::{self, Constant, Groups, HELPER_LANES, Hull, Role, Shape, Tessellated};
use super::{
    BufferSource, DrawCall, LAUNCH_CONSTANTS, Launch, LaunchBuffer, LaunchError, Recipe, Step, StepKind, Topology,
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
    draw: &'a DrawCall,
    constants: [u32; LAUNCH_CONSTANTS],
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

impl<'a> Planner<'a> {
    pub fn new(launch: &'a mut Launch, draw: &'a DrawCall) -> Self {
        let mut planner = Self { launch, draw, constants: [0; LAUNCH_CONSTANTS] };
        planner.bind(contract::CONSTANTS, BufferSource::Constants);
        planner.set(Constant::Count, draw.count);
        planner.set(Constant::Instances, draw.instances);
        planner.set(Constant::FirstVertex, draw.first_vertex);
        planner.set(Constant::FirstInstance, draw.first_instance);
        planner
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

    fn step(&mut self, (shader, recipe): Shader, role: Role, kind: StepKind, count: u32, barrier: bool) -> Result {
        let pass = recipe.passes.iter().position(|pass| pass.role == role);
        let pass = pass.ok_or(LaunchError::Mismatch("a recipe lacks one of its passes"))? as u32;
        if self.launch.steps.len() == MOST_STEPS {
            return Err(LaunchError::TooLarge("it needs more than 65,536 steps"));
        }
        self.launch.steps.push(Step { kind, barrier, shader, pass, counts: [count, 1, 1], constants: self.constants });
        Ok(())
    }

    fn bind_indices(&mut self) -> Result {
        let Some(indices) = self.draw.indices else { return Ok(()) };
        let (bytes, offset) = (u64::from(indices.ty.bytes()), indices.address % GUEST_ALIGNMENT);
        if offset % bytes != 0 {
            return Err(LaunchError::Mismatch("the indices' address is not a multiple of their size"));
        }
        let size = (offset + bytes * u64::from(self.draw.count)).next_multiple_of(4);
        narrow(size).map_err(|_| LaunchError::TooLarge("its indices take 2 GiB or more"))?;
        self.bind(contract::INDICES, BufferSource::Guest { address: indices.address - offset, size });
        self.set(Constant::IndexBytes, bytes as u32);
        self.set(Constant::IndexOffset, offset as u32);
        Ok(())
    }

    /// An NGG program whose primitives are the draw's own.
    pub fn assembled(&mut self, shader: Shader, groups: &Groups) -> Result {
        let assembly = Assembly::new(self.draw.topology, groups.invocations.is_some(), groups.provoking_last);
        let assembly = assembly.ok_or(LaunchError::Mismatch("a patch list needs an `hs` shader"))?;
        if groups.invocations.is_none() && assembly.corners != groups.output_corners {
            return Err(LaunchError::Mismatch(
                "the topology is not of the kind that VGT_PRIMITIVE_TYPE gave the shader",
            ));
        }
        let per_instance = assembly.primitives(self.draw.count);
        let primitives = narrow(u64::from(per_instance) * u64::from(self.draw.instances))?;
        let primitives = narrow(u64::from(primitives) * u64::from(groups.invocations.unwrap_or(1)))?;
        if primitives == 0 {
            return Ok(());
        }
        self.bind_indices()?;
        self.set(Constant::Span, assembly.span);
        self.set(Constant::Step, assembly.step);
        self.set(Constant::PerInstance, per_instance);
        self.constants[Constant::CornerTables as usize..][..assembly.tables.len()].copy_from_slice(&assembly.tables);

        let restart = self.draw.indices.and_then(|indices| indices.restart);
        if let Some(index) = restart {
            self.set(Constant::Restarts, 1);
            self.set(Constant::RestartIndex, index);
            self.reserve(contract::STRIPS, 8 * (1 + u64::from(per_instance)));
            self.step(shader, Role::FindStrips, StepKind::Dispatch, 1, false)?;
        }
        let group_primitives = self.fill_groups(groups, assembly.corners);
        self.run_groups(shader, groups, primitives.div_ceil(group_primitives), restart.is_some())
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
    fn run_groups(&mut self, shader: Shader, groups: &Groups, total: u32, waits: bool) -> Result {
        let lanes = u64::from(groups.lanes);
        let group_bytes = 16 * lanes * u64::from(groups.vertex_vectors.unwrap_or(0));
        let group_vertices = self.constants[Constant::GroupOutputs as usize].saturating_mul(groups.output_corners);
        for (first, count) in batches(total, fitting(group_bytes)) {
            self.set(Constant::FirstGroup, first);
            if groups.vertex_vectors.is_none() {
                self.step(shader, Role::Guest, StepKind::DrawMesh, count, waits && first == 0)?;
                continue;
            }
            self.reserve(contract::VERTICES, u64::from(count) * group_bytes);
            self.reserve(contract::PRIMITIVES, u64::from(count) * lanes * 4);
            // A later batch overwrites what the last one's draw reads.
            self.step(shader, Role::Guest, StepKind::Dispatch, count, waits || first != 0)?;
            self.step(shader, Role::DrawOutputs, StepKind::Draw, count.saturating_mul(group_vertices), true)?;
        }
        Ok(())
    }

    /// A hull shader, and the shader that takes the tessellator's output.
    pub fn tessellated(&mut self, first: Shader, hull: &Hull, second: Shader) -> Result {
        if self.draw.topology != Topology::PatchList {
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
        let per_instance = self.draw.count / hull.control_points.max(1);
        let patches = narrow(u64::from(per_instance) * u64::from(self.draw.instances))?;
        let ring_patches = hull.ring_groups.min(MOST_GROUPS).saturating_mul(hull.group_patches);
        let most = groups.map_or(ring_patches, |(_, domain)| ring_patches.min(fitting(domain.patch_bytes())));
        let size = u64::from(patches.min(most)) * u64::from(hull.factor_bytes);
        self.bind(contract::FACTORS, BufferSource::Guest { address: hull.factor_address, size });
        self.bind_indices()?;
        self.set(Constant::PerInstance, per_instance);
        self.set(Constant::GroupPatches, hull.group_patches);
        self.set(Constant::OffChipBytes, hull.off_chip_bytes);
        for (first_patch, count) in batches(patches, most) {
            self.set(Constant::FirstPatch, first_patch);
            self.set(Constant::Patches, count);
            // The rings are the guest's, so an earlier draw may still be reading them.
            self.step(first, Role::Guest, StepKind::Dispatch, count.div_ceil(hull.group_patches.max(1)), true)?;
            match groups {
                None => self.step(second, Role::Guest, StepKind::Draw, count, true)?,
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
        self.step(shader, Role::ClearDomain, StepKind::Dispatch, patches.div_ceil(HELPER_LANES), false)?;
        self.step(shader, Role::CaptureDomain, StepKind::Draw, patches, true)?;
        self.run_groups(shader, groups, narrow(u64::from(patches) * u64::from(patch_groups))?, true)
    }
}

impl Tessellated {
    /// The room for one patch in `DOMAIN_POINTS`.
    fn patch_bytes(&self) -> u64 {
        8 * u64::from(self.corners.min(3)) * u64::from(self.patch_primitives)
    }
}
