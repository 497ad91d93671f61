//! How large a guest's group is on this host, and whether a mesh shader can run it.
//!
//! The guest's registers give the most that a group may hold. The hardware often launches less, so any smaller group
//! is as right.

use rdna_recomp_abi::Fault;
use rdna_recomp_host::{Feature, Host, HostStage};
use rdna_recomp_ir::Model;
use rdna_recomp_runtime::launch::contract::{Groups, Hull, MOST_CORNERS, Tessellated};
use rdna_recomp_state::graphics::VertexLayout;
use rdna_recomp_state::stages::{GroupLimits, HullState, VertexState};

const MOST_LANES: u32 = GroupLimits::MOST_LANES;
/// The coarsest steps in which Vulkan lets a host count a mesh shader's vertices and primitives.
const MESH_GRANULE: u32 = 32;
const VECTOR_BYTES: u32 = 16;

pub fn hull_shape(state: &HullState, wave: u32, host: &Host) -> Hull {
    // With one wave, LS and HS both have work for each wave of the group.
    let most_lanes = if state.legacy.is_some() { wave } else { MOST_LANES };
    let room = host.limits.workgroup_invocations.clamp(wave, most_lanes) / wave * wave;
    // The code has NUM_PATCHES in its strides, and works as well for a group that is not full.
    let group_patches = state.patches.clamp(1, room / state.input_points.max(state.output_points));
    let factor_bytes = 4 * state.domain.factors();
    let padding_bytes = 4 * u32::from(state.has_control_word);
    Hull {
        padding_bytes,
        control_points: state.input_points,
        group_patches,
        ring_groups: (state.factor_ring_bytes / (group_patches * factor_bytes + padding_bytes))
            .clamp(1, state.off_chip_groups),
        off_chip_bytes: state.off_chip_bytes,
        factor_address: state.factor_address,
        factor_bytes,
    }
}

/// The host stage that runs an NGG program's groups, and their size.
pub fn place_groups(state: &VertexState, wave: u32, host: &Host, in_memory: bool) -> Result<(Model, Groups), Fault> {
    let sizes = Sizes::new(state, wave)?;
    // A mesh shader has no room for the fourth corners of rectangles, and no barrier parts the draws that share a ring.
    let needs_compute = in_memory || state.layout.rectangles || state.legacy.is_some();
    Ok(match sizes.for_mesh(host, &state.layout).filter(|_| !needs_compute) {
        Some(groups) => (Model::Mesh, groups),
        None => (Model::Compute, sizes.for_compute(host)),
    })
}

struct Sizes {
    /// With `lanes` left open.
    guest: Groups,
    wave: u32,
    /// The most vertices that an input primitive has.
    corners: u32,
    lds_bytes: u32,
}

impl Sizes {
    fn new(state: &VertexState, wave: u32) -> Result<Self, Fault> {
        let GroupLimits { vertices, primitives, invocations, amplification, provoking_last, lds_bytes, .. } =
            state.groups;
        if amplification > MOST_LANES {
            let field = GroupLimits::amplification_field(state.groups.vertices_out == amplification);
            let fault = if state.legacy.is_some() { Fault::unsupported } else { Fault::invalid };
            return Err(fault(format!("{field} is {amplification}, but a group has at most {MOST_LANES} lanes")));
        }
        let domain = state.tessellator.map(|tessellator| Tessellated {
            corners: tessellator.mode.output as u32,
            patch_primitives: tessellator.patch_primitives(),
        });
        let guest = Groups {
            lanes: 0,
            most_vertices: vertices,
            most_primitives: primitives,
            invocations,
            amplification,
            output_corners: state.layout.primitive as u32,
            provoking_last,
            domain,
            vertex_vectors: None,
            ring_groups: state.legacy.map(|legacy| legacy.ring_waves),
        };
        let assembled = if invocations.is_some() { MOST_CORNERS } else { guest.output_corners };
        Ok(Self { guest, wave, corners: domain.map_or(assembled, |domain| domain.corners), lds_bytes })
    }

    /// The fullest group that fits in `room` lanes: whole waves, and enough for one primitive.
    fn group(&self, room: u32) -> Groups {
        let Groups { most_vertices, most_primitives, amplification, invocations, domain, .. } = self.guest;
        let vertices = most_vertices.clamp(self.corners, room);
        let least_corners = if invocations.is_some() && domain.is_none() { 1 } else { self.corners };
        let most_primitives = most_primitives.min(room / amplification).min(vertices / least_corners).max(1);
        let most_vertices = vertices.min(most_primitives * self.corners);
        let lanes = most_vertices.max(most_primitives * amplification).next_multiple_of(self.wave);
        Groups { lanes, most_vertices, most_primitives, ..self.guest }
    }

    /// The largest group that a mesh shader can run.
    fn for_mesh(&self, host: &Host, layout: &VertexLayout) -> Option<Groups> {
        let limits = &host.limits;
        let distances = layout.distance_counts().map(|count| count.div_ceil(4));
        // The position, the point size and the flag that culls a primitive.
        let vectors = layout.parameters + distances[0] + distances[1] + 3;
        // A mesh shader's layer and viewport belong to the primitive, and the guest's to a vertex in another lane.
        let is_possible = host.has(Feature::MeshShader)
            && host.has_subgroups_in(HostStage::Mesh)
            && !(layout.layer || layout.viewport)
            && self.lds_bytes <= limits.mesh_shared_memory_bytes
            && 4 * vectors <= limits.mesh_output_components;
        let rooms = (1..=limits.mesh_invocations.min(MOST_LANES) / self.wave).rev().map(|waves| waves * self.wave);
        rooms.filter(|&room| is_possible && room >= self.guest.amplification).map(|room| self.group(room)).find(
            |groups| {
                let [vertices, primitives] = groups.most_outputs();
                let bytes = VECTOR_BYTES * vectors * vertices.max(primitives).next_multiple_of(MESH_GRANULE);
                vertices <= limits.mesh_output_vertices
                    && primitives <= limits.mesh_output_primitives
                    && bytes <= limits.mesh_output_bytes
            },
        )
    }

    /// Where even one primitive passes the host's limit, packing its waves may still make it fit.
    fn for_compute(&self, host: &Host) -> Groups {
        let least = self.guest.amplification.next_multiple_of(self.wave);
        self.group(host.limits.workgroup_invocations.min(MOST_LANES).max(least) / self.wave * self.wave)
    }
}
