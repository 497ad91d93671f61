//! The state of the hull shader and the tessellator.

use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::{Generation, Target};

use super::{LDS_GRANULE, LegacyHull};
use crate::Registers;
use crate::graphics::Primitive;
use crate::reg::{self, VGT_HS_OFFCHIP_PARAM as OFF_CHIP, VGT_LS_HS_CONFIG as CONFIG, VGT_TF_PARAM as PARAM};
use crate::registers::Field;

const HIGHEST_LEVEL: f32 = 64.0;
const MOST_CONTROL_POINTS: u32 = 32;
/// A group's part of the off-chip ring at the coarsest granularity. Each next one halves it.
const LARGEST_OFF_CHIP_BYTES: u32 = 32 << 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tessellation {
    pub domain: Domain,
    pub spacing: Spacing,
    pub output: Primitive,
    /// With the domain's origin at the upper left, as is Vulkan's default.
    pub clockwise: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Domain {
    Isolines,
    Triangles,
    Quads,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Spacing {
    Equal,
    FractionalOdd,
    FractionalEven,
}

impl Domain {
    /// How many of a patch's factors are those of edges.
    pub fn edges(self) -> u32 {
        2 + self as u32
    }

    /// How many factors a patch has in the ring: those of the edges, then the inner ones.
    pub fn factors(self) -> u32 {
        2 + 2 * self as u32
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tessellator {
    pub mode: Tessellation,
    /// The bounds of a factor that does not drop its patch, as the bits of two f32.
    pub levels: [u32; 2],
    /// Whether each hull group's factors start with a control word, as on GFX7.
    pub has_control_word: bool,
}

impl Tessellator {
    pub(super) fn read(target: Target, registers: &Registers) -> Result<Self, Fault> {
        let wrong = |field: Field| Fault::invalid(format!("{field} cannot be {}", registers.field(field)));
        let domain = *[Domain::Isolines, Domain::Triangles, Domain::Quads]
            .get(registers.field(PARAM::TYPE) as usize)
            .ok_or_else(|| wrong(PARAM::TYPE))?;
        // With the second, the hull shader has rounded the factors to powers of two.
        let spacing = *[Spacing::Equal, Spacing::Equal, Spacing::FractionalOdd, Spacing::FractionalEven]
            .get(registers.field(PARAM::PARTITIONING) as usize)
            .ok_or_else(|| wrong(PARAM::PARTITIONING))?;
        let (output, clockwise) = match (registers.field(PARAM::TOPOLOGY), domain) {
            (0, _) => (Primitive::Point, false),
            (1, Domain::Isolines) => (Primitive::Line, false),
            (winding @ (2 | 3), Domain::Triangles | Domain::Quads) => (Primitive::Triangle, winding == 2),
            _ => return Err(wrong(PARAM::TOPOLOGY)),
        };
        let level = |register| {
            Some(f32::from_bits(registers.get(register))).filter(|level| (1.0..=HIGHEST_LEVEL).contains(level))
        };
        let levels = [
            level(reg::VGT_HOS_MIN_TESS_LEVEL).unwrap_or(1.0),
            level(reg::VGT_HOS_MAX_TESS_LEVEL).unwrap_or(HIGHEST_LEVEL),
        ];
        let has_control_word =
            target.generation() == Generation::Gfx7 && registers.flag(reg::VGT_SHADER_STAGES_EN::DYNAMIC_HS);
        Ok(Self {
            has_control_word,
            mode: Tessellation { domain, spacing, output, clockwise },
            levels: levels.map(f32::to_bits),
        })
    }

    /// The most primitives that one patch becomes.
    pub fn patch_primitives(&self) -> u32 {
        // Spacing, and an inner level of 1, round up by at most two.
        let n = (f32::from_bits(self.levels[1]).ceil() + 2.0).min(HIGHEST_LEVEL) as u32;
        match (self.mode.output, self.mode.domain) {
            (Primitive::Point, _) => (n + 1) * (n + 1),
            (Primitive::Line, _) => n * n,
            (Primitive::Triangle, Domain::Triangles) => 3 * n * n / 2,
            (Primitive::Triangle, _) => 2 * n * n,
        }
    }
}

/// The state of LS and HS.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct HullState {
    pub input_points: u32,
    pub output_points: u32,
    /// The most patches in a group.
    pub patches: u32,
    pub lds_bytes: u32,
    /// How many groups the off-chip ring has room for, and the bytes of each.
    pub off_chip_groups: u32,
    pub off_chip_bytes: u32,
    pub factor_address: u64,
    pub factor_ring_bytes: u32,
    pub domain: Domain,
    pub has_control_word: bool,
    pub legacy: Option<LegacyHull>,
}

impl HullState {
    pub(super) fn read(target: Target, registers: &Registers) -> Result<Self, Fault> {
        let points = |field| match registers.field(field) {
            count @ 1..=MOST_CONTROL_POINTS => Ok(count),
            count => {
                Err(Fault::invalid(format!("{field} is {count}, but a patch has 1 to {MOST_CONTROL_POINTS} points")))
            }
        };
        let (buffers, granularity) = match (target, registers.get(reg::VGT_HS_OFFCHIP_PARAM)) {
            // Before GFX10.3 the count had one bit less.
            (Target::Gfx700 | Target::Gfx1013 | Target::Rdna2, both) => (both & 0x1ff, both >> 9 & 3),
            (_, both) => (OFF_CHIP::OFFCHIP_BUFFERING.extract(both), OFF_CHIP::OFFCHIP_GRANULARITY.extract(both)),
        };
        let high = registers.field(reg::VGT_TF_MEMORY_BASE_HI::BASE_HI);
        let tessellator = Tessellator::read(target, registers)?;
        let is_gfx7 = target.generation() == Generation::Gfx7;
        let lds_size =
            if is_gfx7 { reg::SPI_SHADER_PGM_RSRC2_LS::LDS_SIZE } else { reg::SPI_SHADER_PGM_RSRC2_HS::LDS_SIZE };
        Ok(Self {
            legacy: is_gfx7.then(|| LegacyHull::read(registers)).transpose()?,
            input_points: points(CONFIG::HS_NUM_INPUT_CP)?,
            output_points: points(CONFIG::HS_NUM_OUTPUT_CP)?,
            patches: registers.field(CONFIG::NUM_PATCHES),
            lds_bytes: registers.field(lds_size) * LDS_GRANULE,
            off_chip_groups: buffers + 1,
            off_chip_bytes: LARGEST_OFF_CHIP_BYTES >> granularity,
            factor_address: u64::from(high) << 40 | u64::from(registers.get(reg::VGT_TF_MEMORY_BASE)) << 8,
            factor_ring_bytes: 4 * registers.field(reg::VGT_TF_RING_SIZE::SIZE),
            domain: tessellator.mode.domain,
            has_control_word: tessellator.has_control_word,
        })
    }
}
