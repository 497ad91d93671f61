//! How large an NGG group is on this host, and whether a mesh shader can run it.
//!
//! The guest's registers give the most that a group may hold. The hardware often launches less, so any smaller group
//! is as right.

use rdna_recomp_abi::Fault;
use rdna_recomp_host::{Feature, Host, HostStage};
use rdna_recomp_runtime::launch::contract::{Groups, Tessellated};
use rdna_recomp_state::graphics::VertexLayout;
use rdna_recomp_state::reg::{self, VGT_GS_INSTANCE_CNT as INSTANCES, VGT_GS_ONCHIP_CNTL as ONCHIP};
use rdna_recomp_state::registers::Field;

use crate::Source;

const MOST_LANES: u32 = 256;
/// A triangle with adjacency.
pub const MOST_CORNERS: u32 = 6;
pub const LDS_GRANULE: u32 = 512;
/// The coarsest steps in which Vulkan lets a host count a mesh shader's vertices and primitives.
const MESH_GRANULE: u32 = 32;
const VECTOR_BYTES: u32 = 16;

pub struct Sizes {
    /// With `lanes` left open.
    guest: Groups,
    wave: u32,
    /// The most vertices that an input primitive has.
    corners: u32,
    pub lds_bytes: u32,
}

impl Sizes {
    pub fn new(source: &Source<'_>, layout: &VertexLayout, domain: Option<Tessellated>) -> Result<Self, Fault> {
        let (registers, wave) = (source.registers, source.wave.lanes());
        let or = |field: Field, absent: u32| Some(registers.field(field)).filter(|&count| count != 0).unwrap_or(absent);
        let has_geometry = registers.flag(reg::VGT_SHADER_STAGES_EN::GS_EN);
        let field = if has_geometry {
            reg::VGT_GS_MAX_VERT_OUT::MAX_VERT_OUT
        } else {
            reg::GE_NGG_SUBGRP_CNTL::PRIM_AMP_FACTOR
        };
        let amplification = or(field, 1);
        if amplification > MOST_LANES {
            return Err(Fault::invalid(format!(
                "{field} is {amplification}, but a group has at most {MOST_LANES} lanes"
            )));
        }
        let invocations = if registers.flag(INSTANCES::ENABLE) { or(INSTANCES::CNT, 1) } else { 1 };
        let outputs = or(reg::GE_MAX_OUTPUT_PER_SUBGROUP::MAX_VERTS_PER_SUBGROUP, MOST_LANES);
        let primitives = or(ONCHIP::GS_PRIMS_PER_SUBGRP, wave);
        let vertices = or(ONCHIP::ES_VERTS_PER_SUBGRP, wave);
        let guest = Groups {
            lanes: 0,
            most_vertices: if has_geometry { vertices } else { vertices.min(outputs) },
            // Each invocation gets its own vertices here, so it counts as a primitive too.
            most_primitives: primitives
                .min(or(ONCHIP::GS_INST_PRIMS_IN_SUBGRP, primitives))
                .min(outputs / amplification),
            invocations: has_geometry.then_some(invocations),
            amplification,
            output_corners: layout.primitive as u32,
            provoking_last: registers.flag(reg::PA_SU_SC_MODE_CNTL::PROVOKING_VTX_LAST),
            domain,
            vertex_vectors: None,
        };
        let assembled = if has_geometry { MOST_CORNERS } else { guest.output_corners };
        Ok(Self {
            guest,
            wave,
            corners: domain.map_or(assembled, |domain| domain.corners),
            lds_bytes: registers.field(reg::SPI_SHADER_PGM_RSRC2_GS::LDS_SIZE) * LDS_GRANULE,
        })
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
    pub fn for_mesh(&self, host: &Host, layout: &VertexLayout) -> Option<Groups> {
        let limits = &host.limits;
        let distances = [layout.clip, layout.cull].map(|mask| mask.count_ones().div_ceil(4));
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
                let [vertices, primitives] = most_outputs(groups);
                let bytes = VECTOR_BYTES * vectors * vertices.max(primitives).next_multiple_of(MESH_GRANULE);
                vertices <= limits.mesh_output_vertices
                    && primitives <= limits.mesh_output_primitives
                    && bytes <= limits.mesh_output_bytes
            },
        )
    }

    /// Where even one primitive passes the host's limit, packing its waves may still make it fit.
    pub fn for_compute(&self, host: &Host) -> Groups {
        let least = self.guest.amplification.next_multiple_of(self.wave);
        self.group(host.limits.workgroup_invocations.min(MOST_LANES).max(least) / self.wave * self.wave)
    }
}

/// The most vertices and primitives that a group exports.
pub fn most_outputs(groups: &Groups) -> [u32; 2] {
    let primitives = groups.most_primitives * groups.amplification;
    [if groups.invocations.is_some() { primitives } else { primitives.max(groups.most_vertices) }, primitives]
}
