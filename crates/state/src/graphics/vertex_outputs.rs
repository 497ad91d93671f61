//! What the last stage before the rasterizer hands on.

use rdna_recomp_abi::Fault;

use super::Clipping;
use crate::registers::reg::{
    PA_CL_CLIP_CNTL, PA_CL_VS_OUT_CNTL as OUT, PA_SU_POINT_MINMAX as MINMAX, PA_SU_POINT_SIZE, PA_SU_SC_MODE_CNTL,
    SPI_VS_OUT_CONFIG, VGT_GS_OUT_PRIM_TYPE, VGT_PRIMITIVE_TYPE, VGT_SHADER_STAGES_EN,
};
use crate::registers::{Field, Registers};

/// How many parameters a vertex can have.
pub const PARAMETERS: u32 = 32;

/// The third channel of the miscellaneous vector has the layer in its low bits, and the viewport above.
pub const LAYER_BITS: u32 = 11;
pub const VIEWPORT_SHIFT: u32 = 16;
pub const VIEWPORT_BITS: u32 = 4;

/// What is rasterized. The number is its vertices.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Primitive {
    Point = 1,
    Line = 2,
    #[default]
    Triangle = 3,
}

impl Primitive {
    pub fn new(registers: &Registers) -> Primitive {
        match (drawn_type(registers), given(registers, VGT_GS_OUT_PRIM_TYPE::OUTPRIM_TYPE)) {
            (Some(1), _) | (None, Some(0)) => Primitive::Point,
            // Lists, strips, both with adjacency, and loops.
            (Some(2 | 3 | 10 | 11 | 18), _) | (None, Some(1)) => Primitive::Line,
            _ => Primitive::Triangle,
        }
    }

    /// The vertex that flat inputs come from.
    pub fn provoking_vertex(self, registers: &Registers) -> u32 {
        registers.field(PA_SU_SC_MODE_CNTL::PROVOKING_VTX_LAST) * (self as u32 - 1)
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

fn draws_rectangles(registers: &Registers) -> bool {
    match registers.flag(VGT_SHADER_STAGES_EN::GS_EN) || !registers.is_set(VGT_PRIMITIVE_TYPE) {
        true => matches!(registers.field(VGT_GS_OUT_PRIM_TYPE::OUTPRIM_TYPE), 3 | 4),
        false => matches!(registers.field(VGT_PRIMITIVE_TYPE::PRIM_TYPE), 7 | 17),
    }
}

/// Which position exports there are, and what they hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct VertexLayout {
    /// The position export that holds point size, layer, viewport and the kill flag.
    pub misc: Option<u32>,
    /// The position exports that hold distances 0 to 3 and 4 to 7.
    pub distances: [Option<u32>; 2],
    /// The distances that clip.
    pub clip: u8,
    /// The distances that only cull. One that clips culls too.
    pub cull: u8,
    pub clipping: Clipping,
    pub point_size: bool,
    pub layer: bool,
    pub viewport: bool,
    /// How many parameters a pixel shader may read.
    pub parameters: u32,
    pub primitive: Primitive,
    /// Whether each triangle stands for a rectangle.
    pub rectangles: bool,
    /// Whether the draw's primitives come with their neighbours' vertices.
    pub has_adjacency: bool,
    /// The vertex of a primitive that flat inputs come from.
    pub provoking_vertex: u32,
    /// The size in pixels of a point whose vertex gives none, in eighths.
    pub fixed_point_eighths: u32,
    /// The least and the greatest size of a point whose vertex gives one, in eighths.
    pub point_limits: Option<[u32; 2]>,
}

impl VertexLayout {
    pub fn new(registers: &Registers) -> VertexLayout {
        let flag = |field| registers.flag(field);
        let mut exports = 1..;
        let mut next_if = |field| if flag(field) { exports.next() } else { None };
        let [clip, cull] = [OUT::CLIP_DIST_ENA, OUT::CULL_DIST_ENA].map(|field| registers.field(field) as u8);
        let clipping = Clipping::new(registers, clip | cull);
        let clip = if flag(PA_CL_CLIP_CNTL::CLIP_DISABLE) { 0 } else { clip };
        let (primitive, point_size) = (Primitive::new(registers), flag(OUT::USE_VTX_POINT_SIZE));
        let has_fixed_size = primitive == Primitive::Point && !point_size;
        VertexLayout {
            misc: next_if(OUT::VS_OUT_MISC_VEC_ENA),
            distances: [next_if(OUT::VS_OUT_CCDIST0_VEC_ENA), next_if(OUT::VS_OUT_CCDIST1_VEC_ENA)],
            clip,
            cull: cull & !clip,
            clipping,
            point_size,
            layer: flag(OUT::USE_VTX_RENDER_TARGET_INDX),
            viewport: flag(OUT::USE_VTX_VIEWPORT_INDX),
            parameters: VertexLayout::parameters(registers),
            primitive,
            rectangles: draws_rectangles(registers),
            has_adjacency: matches!(drawn_type(registers), Some(10..=13)),
            provoking_vertex: primitive.provoking_vertex(registers),
            // The register holds half the size, in sixteenths.
            fixed_point_eighths: given(registers, PA_SU_POINT_SIZE::WIDTH).filter(|_| has_fixed_size).unwrap_or(8),
            point_limits: given(registers, MINMAX::MIN_SIZE)
                .zip(given(registers, MINMAX::MAX_SIZE))
                .map(|(least, most)| [least.min(most), most])
                .filter(|_| primitive == Primitive::Point && point_size),
        }
    }

    pub(crate) fn parameters(registers: &Registers) -> u32 {
        let count = registers.field(SPI_VS_OUT_CONFIG::VS_EXPORT_COUNT) + 1;
        if registers.flag(SPI_VS_OUT_CONFIG::NO_PC_EXPORT) { 0 } else { count }
    }

    /// Refuses a field whose value lies in a position export that is off.
    pub(crate) fn check(registers: &Registers) -> Result<(), Fault> {
        const NEEDS: [(Field, u32, Field); 8] = [
            (OUT::CLIP_DIST_ENA, 0x0f, OUT::VS_OUT_CCDIST0_VEC_ENA),
            (OUT::CLIP_DIST_ENA, 0xf0, OUT::VS_OUT_CCDIST1_VEC_ENA),
            (OUT::CULL_DIST_ENA, 0x0f, OUT::VS_OUT_CCDIST0_VEC_ENA),
            (OUT::CULL_DIST_ENA, 0xf0, OUT::VS_OUT_CCDIST1_VEC_ENA),
            (OUT::USE_VTX_POINT_SIZE, 1, OUT::VS_OUT_MISC_VEC_ENA),
            (OUT::USE_VTX_RENDER_TARGET_INDX, 1, OUT::VS_OUT_MISC_VEC_ENA),
            (OUT::USE_VTX_VIEWPORT_INDX, 1, OUT::VS_OUT_MISC_VEC_ENA),
            (OUT::USE_VTX_KILL_FLAG, 1, OUT::VS_OUT_MISC_VEC_ENA),
        ];
        match NEEDS.iter().find(|&&(user, bits, vector)| registers.field(user) & bits != 0 && !registers.flag(vector)) {
            Some((user, _, vector)) => {
                Err(Fault::invalid(format!("{user} uses a position export that {vector} leaves out")))
            }
            None => Ok(()),
        }
    }

    /// The lengths of `ClipDistance` and `CullDistance`: the exported distances, then those from planes.
    pub fn distance_counts(&self) -> [u32; 2] {
        let planes = self.clipping.planes;
        [self.clip.count_ones() + planes[0].count_ones(), self.cull.count_ones() + planes[1].count_ones()]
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
