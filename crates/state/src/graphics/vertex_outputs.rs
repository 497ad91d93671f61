//! What the last stage before the rasterizer hands on.

use rdna_recomp_abi::Fault;

use crate::registers::reg::{
    PA_CL_VS_OUT_CNTL as OUT, PA_SU_POINT_SIZE, PA_SU_SC_MODE_CNTL, SPI_VS_OUT_CONFIG, VGT_GS_OUT_PRIM_TYPE,
    VGT_PRIMITIVE_TYPE, VGT_SHADER_STAGES_EN,
};
use crate::registers::{Field, Registers};

/// How many parameters a vertex can have.
pub const PARAMETERS: u32 = 32;

/// The third channel of the miscellaneous vector has the layer in its low bits, and the viewport above.
pub const LAYER_BITS: u32 = 11;
pub const VIEWPORT_SHIFT: u32 = 16;
pub const VIEWPORT_BITS: u32 = 4;

/// What is rasterized. The number is its vertices.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Primitive {
    Point = 1,
    Line = 2,
    Triangle = 3,
}

impl Primitive {
    fn new(registers: &Registers) -> Primitive {
        match (drawn_type(registers), given(registers, VGT_GS_OUT_PRIM_TYPE::OUTPRIM_TYPE)) {
            (Some(1), _) | (None, Some(0)) => Primitive::Point,
            // Lists, strips, both with adjacency, and loops.
            (Some(2 | 3 | 10 | 11 | 18), _) | (None, Some(1)) => Primitive::Line,
            _ => Primitive::Triangle,
        }
    }
}

fn given(registers: &Registers, field: Field) -> Option<u32> {
    registers.given(field.register).map(|value| field.extract(value))
}

/// The draw's primitive type, unless a shader makes other primitives from those.
fn drawn_type(registers: &Registers) -> Option<u32> {
    let is_generated = registers.flag(VGT_SHADER_STAGES_EN::GS_EN) || registers.flag(VGT_SHADER_STAGES_EN::HS_EN);
    given(registers, VGT_PRIMITIVE_TYPE::PRIM_TYPE).filter(|_| !is_generated)
}

/// Which position exports there are, and what they hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct VertexLayout {
    /// The position export that holds point size, layer, viewport and the kill flag.
    pub misc: Option<u32>,
    /// The position exports that hold distances 0 to 3 and 4 to 7.
    pub distances: [Option<u32>; 2],
    /// The distances that clip.
    pub clip: u8,
    /// The distances that only cull. One that clips culls too.
    pub cull: u8,
    pub point_size: bool,
    pub layer: bool,
    pub viewport: bool,
    pub kill_flag: bool,
    /// How many parameters a pixel shader may read.
    pub parameters: u32,
    pub primitive: Primitive,
    /// Whether the draw's primitives come with their neighbours' vertices.
    pub has_adjacency: bool,
    /// The vertex of a primitive that flat inputs come from.
    pub provoking_vertex: u32,
    /// The size in pixels of a point whose vertex gives none, in eighths.
    pub fixed_point_eighths: u32,
}

impl VertexLayout {
    pub fn new(registers: &Registers) -> Result<VertexLayout, Fault> {
        let flag = |field| registers.flag(field);
        let needs = |user: Field, used: bool, vector: Field| match used && !flag(vector) {
            true => Err(Fault::invalid(format!("{user} uses a position export that {vector} leaves out"))),
            false => Ok(used),
        };
        let in_misc = |field| needs(field, flag(field), OUT::VS_OUT_MISC_VEC_ENA);
        for field in [OUT::CLIP_DIST_ENA, OUT::CULL_DIST_ENA] {
            needs(field, registers.field(field) & 0x0f != 0, OUT::VS_OUT_CCDIST0_VEC_ENA)?;
            needs(field, registers.field(field) & 0xf0 != 0, OUT::VS_OUT_CCDIST1_VEC_ENA)?;
        }
        let mut exports = 1..;
        let mut next_if = |field| if flag(field) { exports.next() } else { None };
        let clip = registers.field(OUT::CLIP_DIST_ENA) as u8;
        let primitive = Primitive::new(registers);
        let parameters = registers.field(SPI_VS_OUT_CONFIG::VS_EXPORT_COUNT) + 1;
        Ok(VertexLayout {
            misc: next_if(OUT::VS_OUT_MISC_VEC_ENA),
            distances: [next_if(OUT::VS_OUT_CCDIST0_VEC_ENA), next_if(OUT::VS_OUT_CCDIST1_VEC_ENA)],
            clip,
            cull: registers.field(OUT::CULL_DIST_ENA) as u8 & !clip,
            point_size: in_misc(OUT::USE_VTX_POINT_SIZE)?,
            layer: in_misc(OUT::USE_VTX_RENDER_TARGET_INDX)?,
            viewport: in_misc(OUT::USE_VTX_VIEWPORT_INDX)?,
            kill_flag: in_misc(OUT::USE_VTX_KILL_FLAG)?,
            parameters: if flag(SPI_VS_OUT_CONFIG::NO_PC_EXPORT) { 0 } else { parameters },
            primitive,
            has_adjacency: matches!(drawn_type(registers), Some(10..=13)),
            provoking_vertex: if flag(PA_SU_SC_MODE_CNTL::PROVOKING_VTX_LAST) { primitive as u32 - 1 } else { 0 },
            // The register holds half the size, in sixteenths.
            fixed_point_eighths: given(registers, PA_SU_POINT_SIZE::WIDTH).unwrap_or(8),
        })
    }

    /// How many position exports the rasterizer takes.
    pub fn positions(&self) -> u32 {
        1 + [self.misc, self.distances[0], self.distances[1]].iter().flatten().count() as u32
    }

    /// The location after the parameters, which repeats layer and viewport: a geometry shader cannot read those built-ins.
    pub fn routing_location(&self) -> Option<u32> {
        ((self.layer || self.viewport) && self.parameters < PARAMETERS).then_some(self.parameters)
    }
}
