//! The state of a pixel shader.

use rdna_recomp_abi::Fault;

use super::Uses;
use crate::Registers;
use crate::graphics::{
    Attribute, DepthChannel, PARAMETERS, PixelInputs, Primitive, SamplePoint, SpriteChannel, Targets, VertexLayout,
};
use crate::reg::{
    self, DB_SHADER_CONTROL as DB, SPI_BARYC_CNTL as BARYC, SPI_PS_IN_CONTROL as IN, SPI_PS_INPUT_ENA as ENA,
    SPI_SHADER_PGM_RSRC2_PS as RSRC2,
};
use crate::registers::Field;

const LDS_GRANULE: u32 = 1024;
const POSITION: [Field; 4] = [ENA::POS_X_FLOAT_ENA, ENA::POS_Y_FLOAT_ENA, ENA::POS_Z_FLOAT_ENA, ENA::POS_W_FLOAT_ENA];

/// What an exported depth promises about the rasterized one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum DepthBound {
    Any,
    Less,
    Greater,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct PixelState {
    pub inputs: PixelInputs,
    /// Whether the shader runs once for each sample.
    pub per_sample: bool,
    /// Whether only enabled weights suggest that. The hardware needs some pair enabled, so they may well be unread.
    pub per_sample_if_read: bool,
    /// Where the perspective and the linear weights are evaluated, by the [`SamplePoint`] that names them.
    pub weights_at: [[SamplePoint; 3]; 2],
    pub position_at: SamplePoint,
    /// Whether x and y are those of the pixel's upper left corner.
    pub position_at_corner: bool,
    /// Whether the face is 1 or 0, and not 1.0 or -1.0.
    pub face_as_integer: bool,
    /// Whether a vertex chooses the layer.
    pub has_layer: bool,
    /// The optional SGPRs.
    pub collision_id: bool,
    pub provoking_mask: bool,
    pub lds_bytes: u32,

    pub primitive: Primitive,
    pub provoking_vertex: u32,
    pub attributes: [Attribute; PARAMETERS as usize],
    pub sprite: [Option<SpriteChannel>; 4],

    pub targets: Targets,
    /// Which of [`DepthChannel::ALL`] the depth block takes.
    pub depth_channels: [bool; 3],
    pub depth_bound: DepthBound,
    pub early_tests: bool,
    /// Whether the depth export's alpha decides the coverage.
    pub alpha_to_coverage: bool,
    /// Whether the perspective weights are linear too.
    pub is_affine: bool,
    /// Whether pixels that overlap run in the order of their primitives.
    pub ordered: bool,
}

impl PixelState {
    pub(super) fn read(registers: &Registers, uses: &Uses) -> Result<Self, Fault> {
        use SamplePoint::*;
        let flag = |field| registers.flag(field);
        let VertexLayout { primitive, provoking_vertex, .. } = primitive(registers, uses);
        let samples = registers.given(reg::PA_SC_AA_CONFIG).map(|_| flag(reg::PA_SC_AA_CONFIG::MSAA_NUM_SAMPLES));
        let position_at = match registers.field(BARYC::POS_FLOAT_LOCATION) {
            1 if samples != Some(false) && POSITION.into_iter().any(flag) => Centroid,
            2 => Sample,
            _ => Center,
        };
        let (is_certain, per_sample_if_read) = runs_per_sample(registers, position_at);
        let per_sample = is_certain || per_sample_if_read;
        let weights_at = |moves_center, moves_centroid| {
            [
                if per_sample { Sample } else { Center },
                if flag(moves_center) { Centroid } else { Center },
                if flag(moves_centroid) { Center } else { Centroid },
            ]
        };
        let refusals = [
            (
                BARYC::POS_FLOAT_LOCATION,
                position_at == Centroid && primitive != Primitive::Triangle,
                "the centroid of a multisampled point or line",
            ),
            (DB::PRE_SHADER_DEPTH_COVERAGE_ENABLE, flag(ENA::SAMPLE_COVERAGE_ENA), "the coverage after the depth test"),
            (ENA::LINE_STIPPLE_TEX_ENA, primitive == Primitive::Line, "the distance along a line"),
        ];
        super::refuse(registers, refusals)?;
        Ok(Self {
            attributes: attributes(registers, uses.attributes)?,
            inputs: PixelInputs::new(registers)?,
            per_sample,
            per_sample_if_read,
            weights_at: [
                weights_at(BARYC::PERSP_CENTER_CNTL, BARYC::PERSP_CENTROID_CNTL),
                weights_at(BARYC::LINEAR_CENTER_CNTL, BARYC::LINEAR_CENTROID_CNTL),
            ],
            position_at,
            position_at_corner: flag(BARYC::POS_FLOAT_ULC),
            face_as_integer: flag(ENA::FRONT_FACE_ENA) && flag(BARYC::FRONT_FACE_ALL_BITS),
            has_layer: flag(ENA::ANCILLARY_ENA) && flag(reg::PA_CL_VS_OUT_CNTL::USE_VTX_RENDER_TARGET_INDX),
            collision_id: flag(RSRC2::LOAD_COLLISION_WAVEID),
            provoking_mask: flag(reg::SPI_SHADER_PGM_RSRC1_PS::LOAD_PROVOKING_VTX),
            lds_bytes: registers.field(RSRC2::EXTRA_LDS_SIZE) * LDS_GRANULE,
            primitive,
            provoking_vertex,
            sprite: if primitive == Primitive::Point { SpriteChannel::all(registers) } else { [None; 4] },
            targets: Targets::new(registers, uses)?,
            depth_channels: DepthChannel::ALL.map(|channel| flag(channel.enable())),
            depth_bound: match (flag(DB::Z_EXPORT_ENABLE), registers.field(DB::CONSERVATIVE_Z_EXPORT)) {
                (true, 1) => DepthBound::Less,
                (true, 2) => DepthBound::Greater,
                _ => DepthBound::Any,
            },
            early_tests: flag(DB::DEPTH_BEFORE_SHADER),
            alpha_to_coverage: flag(DB::COVERAGE_TO_MASK_ENABLE) && !flag(DB::ALPHA_TO_MASK_DISABLE),
            is_affine: flag(reg::PA_SU_SC_MODE_CNTL::PERSP_CORR_DIS),
            ordered: flag(DB::PRIMITIVE_ORDERED_PIXEL_SHADER),
        })
    }
}

/// Of the stage before, only what the pixel's own code depends on.
pub(super) fn primitive(registers: &Registers, uses: &Uses) -> VertexLayout {
    let primitive = Primitive::new(registers);
    let provokes = uses.attributes != 0 || registers.flag(reg::SPI_SHADER_PGM_RSRC1_PS::LOAD_PROVOKING_VTX);
    let provoking_vertex = if provokes { primitive.provoking_vertex(registers) } else { 0 };
    VertexLayout { primitive, provoking_vertex, ..VertexLayout::default() }
}

fn attributes(registers: &Registers, used: u32) -> Result<[Attribute; PARAMETERS as usize], Fault> {
    let (field, count) = (IN::NUM_INTERP, registers.field(IN::NUM_INTERP));
    if count > PARAMETERS {
        return Err(Fault::invalid(format!("{field} is {count}, but a pixel has at most {PARAMETERS} attributes")));
    }
    let count = (count + registers.field(IN::NUM_PRIM_INTERP)).min(PARAMETERS - used.leading_zeros());
    let exported = registers.given(reg::SPI_VS_OUT_CONFIG).map_or(PARAMETERS, |_| VertexLayout::parameters(registers));
    let mut attributes = [Attribute::ABSENT; PARAMETERS as usize];
    for number in (0..count).filter(|number| used >> number & 1 != 0) {
        attributes[number as usize] = Attribute::new(registers, number, exported);
    }
    Ok(attributes)
}

/// Whether it does, and otherwise whether its weights suggest it. Without the register that decides, inputs must tell.
fn runs_per_sample(registers: &Registers, position_at: SamplePoint) -> (bool, bool) {
    let any = |fields: &[_]| fields.iter().any(|&field| registers.flag(field));
    if registers.is_set(reg::DB_EQAA) {
        return (registers.flag(reg::DB_EQAA::PS_ITER_SAMPLES), false);
    }
    let by_position = position_at == SamplePoint::Sample && any(&POSITION);
    (by_position, !by_position && any(&[ENA::PERSP_SAMPLE_ENA, ENA::LINEAR_SAMPLE_ENA]))
}
