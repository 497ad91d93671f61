//! The state of the last stage before the rasterizer: a legacy vertex shader or an NGG program.

use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::{Generation, Target};

use super::{LDS_GRANULE, LegacyGeometry, Tessellator, Uses};
use crate::graphics::{Primitive, VertexLayout};
use crate::reg::{
    self, PA_CL_VS_OUT_CNTL as OUT, PA_SU_POINT_SIZE as POINT, SPI_SHADER_PGM_RSRC2_VS as RSRC2_VS,
    VGT_GS_INSTANCE_CNT as INSTANCES, VGT_GS_ONCHIP_CNTL as ONCHIP, VGT_SHADER_STAGES_EN as STAGES,
};
use crate::registers::Field;
use crate::{Registers, Stage};

/// What Vulkan guarantees of `maxCombinedClipAndCullDistances`.
const MOST_DISTANCES: u32 = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct VertexState {
    pub layout: VertexLayout,
    /// Whether the layout's count of parameters was given. If not, the code may export more.
    pub counts_parameters: bool,
    /// Whether some parameters belong to the primitive.
    pub primitive_parameters: bool,
    /// Whether the registers alone show that a host vertex shader will not do.
    pub needs_groups: bool,
    /// Whether a legacy vertex shader finds its primitive's number in v2.
    pub numbers_primitives: bool,
    pub legacy: Option<LegacyGeometry>,
    pub stream_out: Option<StreamOut>,
    /// How far apart an NGG program finds its vertices' numbers. `None` if its primitive comes packed for export.
    pub item_size: Option<u32>,
    /// Whether a legacy shader has the SGPRs of a domain shader.
    pub off_chip: bool,
    /// Which of `GE_USER_VGPR1` and `GE_USER_VGPR2` a vertex gets.
    pub user_vgprs: [bool; 2],
    pub tessellator: Option<Tessellator>,
    pub groups: GroupLimits,
}

/// A legacy vertex shader that also stores its vertices.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct StreamOut {
    /// Which buffers it has an offset for.
    pub buffers: [bool; 4],
    pub is_on: bool,
}

/// The most that an NGG group may hold.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct GroupLimits {
    /// Of the input.
    pub vertices: u32,
    pub primitives: u32,
    /// How often a geometry shader runs for each primitive. `None` without one.
    pub invocations: Option<u32>,
    /// The most primitives that one input primitive becomes.
    pub amplification: u32,
    /// The most vertices that a geometry shader makes of it. 0 without one.
    pub vertices_out: u32,
    pub provoking_last: bool,
    pub lds_bytes: u32,
}

impl VertexState {
    pub(super) fn read(stage: Stage, target: Target, registers: &Registers, uses: &Uses) -> Result<Self, Fault> {
        let (is_ngg, flag) = (stage == Stage::Gs, |field| registers.flag(field));
        let tessellator = flag(STAGES::HS_EN).then(|| Tessellator::read(target, registers)).transpose()?;
        let layout = VertexLayout::new(registers);
        let is_gfx7 = target.generation() == Generation::Gfx7;
        let has_rings = is_ngg && (is_gfx7 || registers.is_legacy(stage));
        let legacy = has_rings.then(|| LegacyGeometry::read(target, registers)).transpose()?;
        let off_chip = if is_ngg { reg::SPI_SHADER_PGM_RSRC2_ES::OC_LDS_EN } else { RSRC2_VS::OC_LDS_EN };
        let stream_out = (!is_ngg && flag(RSRC2_VS::SO_EN)).then(|| StreamOut {
            buffers: [RSRC2_VS::SO_BASE0_EN, RSRC2_VS::SO_BASE1_EN, RSRC2_VS::SO_BASE2_EN, RSRC2_VS::SO_BASE3_EN]
                .map(flag),
            is_on: registers.given_field(reg::VGT_STRMOUT_CONFIG::STREAMOUT_0_EN) != Some(0),
        });
        let refusals = [
            (STAGES::GS_EN, !is_ngg, "a copy shader alone, without the `gs` that it belongs to"),
            (RSRC2_VS::SO_EN, !is_ngg && tessellator.is_some(), "stream output after the tessellator"),
            (STAGES::VS_EN, !is_ngg && tessellator.is_none(), "a legacy vertex stage that follows another"),
            (STAGES::HS_EN, is_gfx7 && !registers.flag(off_chip), "a domain shader that finds its patches in LDS"),
            (STAGES::GS_FAST_LAUNCH, is_ngg, "groups without primitives, as of a mesh shader"),
            (OUT::USE_VTX_KILL_FLAG, true, "a kill flag for vertices"),
            (OUT::USE_VTX_LINE_WIDTH, layout.primitive == Primitive::Line, "a width for each line"),
            (OUT::USE_VTX_EDGE_FLAG, flag(reg::PA_SU_SC_MODE_CNTL::POLY_MODE), "outlines with hidden edges"),
            (OUT::USE_VTX_VRS_RATE, !flag(OUT::BYPASS_VTX_RATE_COMBINER), "a shading rate for each vertex"),
            (
                reg::GE_USER_VGPR_EN::EN_USER_VGPR3,
                tessellator.is_none(),
                "a constant in place of the instance's number",
            ),
        ];
        VertexLayout::check(registers)?;
        super::refuse(registers, refusals)?;
        let [width, height] = [POINT::WIDTH, POINT::HEIGHT].map(|field| registers.given_field(field));
        if layout.primitive == Primitive::Point && !layout.point_size && width.zip(height).is_some_and(|(w, h)| w != h)
        {
            return Err(Fault::unsupported(format!(
                "{} is not the width, and Vulkan's points are square",
                POINT::HEIGHT
            )));
        }
        if layout.distance_counts().into_iter().sum::<u32>() > MOST_DISTANCES {
            let register = reg::PA_CL_CLIP_CNTL;
            return Err(Fault::unsupported(format!(
                "with the planes of {register}, there are over {MOST_DISTANCES} distances"
            )));
        }
        let provoking_vertex = if layout.rectangles { layout.provoking_vertex } else { 0 };
        // A host vertex may serve several primitives, so it cannot know their number.
        let numbers_primitives = !is_ngg && tessellator.is_none() && flag(reg::VGT_PRIMITIVEID_EN::PRIMITIVEID_EN);
        let has_offsets = is_ngg && !flag(STAGES::PRIMGEN_PASSTHRU_EN);
        Ok(Self {
            layout: VertexLayout { has_adjacency: false, provoking_vertex, ..layout },
            counts_parameters: registers.is_set(reg::SPI_VS_OUT_CONFIG),
            primitive_parameters: flag(reg::SPI_VS_OUT_CONFIG::PRIM_EXPORT_COUNT),
            needs_groups: flag(STAGES::GS_EN) || numbers_primitives || stream_out.is_some_and(|it| it.is_on),
            numbers_primitives,
            legacy,
            stream_out,
            item_size: has_offsets.then(|| registers.field(reg::VGT_ESGS_RING_ITEMSIZE::ITEMSIZE)),
            off_chip: !is_ngg && flag(RSRC2_VS::OC_LDS_EN),
            user_vgprs: user_vgprs(registers).map(|is_on| is_on && tessellator.is_none()),
            tessellator,
            groups: if uses.groups {
                GroupLimits::read(stage, registers, legacy.as_ref())
            } else {
                GroupLimits::default()
            },
        })
    }
}

fn user_vgprs(registers: &Registers) -> [bool; 2] {
    [reg::GE_USER_VGPR_EN::EN_USER_VGPR1, reg::GE_USER_VGPR_EN::EN_USER_VGPR2].map(|field| registers.flag(field))
}

impl GroupLimits {
    pub const MOST_LANES: u32 = 256;

    /// The field that [`GroupLimits::amplification`] comes from.
    pub fn amplification_field(counts_vertices: bool) -> Field {
        if counts_vertices { reg::VGT_GS_MAX_VERT_OUT::MAX_VERT_OUT } else { reg::GE_NGG_SUBGRP_CNTL::PRIM_AMP_FACTOR }
    }

    fn read(stage: Stage, registers: &Registers, legacy: Option<&LegacyGeometry>) -> Self {
        let or = |field: Field, absent: u32| Some(registers.field(field)).filter(|&count| count != 0).unwrap_or(absent);
        let (wave, has_geometry) = (registers.wave_size(stage), registers.flag(STAGES::GS_EN));
        let vertices_out = if has_geometry { or(Self::amplification_field(true), 1) } else { 0 };
        let amplification =
            if legacy.is_some() { 1 } else { or(Self::amplification_field(false), 1) }.max(vertices_out);
        let outputs_each = if has_geometry { vertices_out } else { amplification };
        let invocations = if registers.flag(INSTANCES::ENABLE) { or(INSTANCES::CNT, 1) } else { 1 };
        let mut outputs = or(reg::GE_MAX_OUTPUT_PER_SUBGROUP::MAX_VERTS_PER_SUBGROUP, Self::MOST_LANES);
        let mut inputs = [ONCHIP::ES_VERTS_PER_SUBGRP, ONCHIP::GS_PRIMS_PER_SUBGRP, ONCHIP::GS_INST_PRIMS_IN_SUBGRP]
            .map(|field| or(field, 0));
        if let Some(legacy) = legacy {
            // One wave runs ES and GS. Only a merged pair shares LDS, whose size limits it.
            outputs = wave.max(vertices_out);
            inputs = inputs.map(|most| if legacy.export.is_some() { wave } else { most.min(wave) });
        }
        let [vertices, primitives] = [0, 1].map(|at| if inputs[at] == 0 { wave } else { inputs[at] });
        let instanced = if inputs[2] == 0 { primitives } else { inputs[2] };
        Self {
            vertices: if has_geometry { vertices } else { vertices.min(outputs) },
            // Each invocation gets its own vertices here, so it counts as a primitive too.
            primitives: primitives.min(instanced).min(outputs / outputs_each),
            invocations: has_geometry.then_some(invocations),
            amplification,
            vertices_out,
            provoking_last: registers.flag(reg::PA_SU_SC_MODE_CNTL::PROVOKING_VTX_LAST),
            lds_bytes: registers.field(reg::SPI_SHADER_PGM_RSRC2_GS::LDS_SIZE) * LDS_GRANULE,
        }
    }
}
