//! Where a pixel shader's exports go, and how they are packed.

use rdna_recomp_abi::Fault;
use rdna_recomp_abi::interface::{COLOR_TARGETS, OutputKind};

use crate::registers::reg::{
    CB_BLEND0_CONTROL as BLEND, CB_COLOR0_INFO as INFO, CB_SHADER_MASK, CB_TARGET_MASK, DB_SHADER_CONTROL as DB,
    SPI_SHADER_COL_FORMAT, SPI_SHADER_Z_FORMAT,
};
use crate::registers::{Field, Registers};
use crate::stages::Uses;

/// A value of `SPI_SHADER_COL_FORMAT` or `SPI_SHADER_Z_FORMAT`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum ExportFormat {
    #[default]
    Zero,
    R32,
    Gr32,
    /// Red, and alpha in the second channel.
    Ar32,
    Fp16,
    Unorm16,
    Snorm16,
    Uint16,
    Sint16,
    Abgr32,
    /// A value that names no format.
    Reserved,
}

impl ExportFormat {
    fn decode(value: u32) -> ExportFormat {
        use ExportFormat::*;
        let formats = [Zero, R32, Gr32, Ar32, Fp16, Unorm16, Snorm16, Uint16, Sint16, Abgr32];
        formats.get(value as usize).copied().unwrap_or(Reserved)
    }

    /// The type of its channels, as far as the format says. A 32-bit export does not: only the target does.
    pub fn kind(self) -> OutputKind {
        match self {
            ExportFormat::Uint16 => OutputKind::Uint,
            ExportFormat::Sint16 => OutputKind::Sint,
            _ => OutputKind::Float,
        }
    }

    /// How errors name the field of colour export `export`.
    pub fn color_field(export: usize) -> String {
        format!("{SPI_SHADER_COL_FORMAT}.COL{export}_EXPORT_FORMAT")
    }

    /// Whether four channels come in two VGPRs.
    pub fn is_compressed(self) -> bool {
        use ExportFormat::*;
        matches!(self, Fp16 | Unorm16 | Snorm16 | Uint16 | Sint16)
    }

    /// The channel of the target that an exported channel goes to.
    pub fn channel(self, exported: u32) -> Option<u32> {
        use ExportFormat::*;
        match (self, exported) {
            (Zero, _) | (R32, 1..) | (Gr32 | Ar32, 2..) => None,
            (Ar32, 1) => Some(3),
            _ => Some(exported),
        }
    }
}

/// How much of an exported half a target keeps.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Precision {
    /// It clamps, and has fewer bits than a half.
    Coarse,
    /// It holds floats that are no wider than a half.
    Half,
    /// It may show the last bit or the range of a half, or the registers do not describe it.
    #[default]
    Fine,
}

/// What one colour export feeds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Target {
    pub format: ExportFormat,
    /// The colour attachment.
    pub location: u32,
    /// 1 for the second source of dual-source blending.
    pub index: u32,
    /// `CB_TARGET_MASK` switches it off. That is state only where the format does not suit the code.
    pub is_off: bool,
}

/// What the depth export carries.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum DepthChannel {
    Depth,
    Stencil,
    SampleMask,
}

impl DepthChannel {
    /// By channel.
    pub const ALL: [DepthChannel; 3] = [DepthChannel::Depth, DepthChannel::Stencil, DepthChannel::SampleMask];

    /// The flag that makes the depth block take this channel.
    pub const fn enable(self) -> Field {
        [DB::Z_EXPORT_ENABLE, DB::STENCIL_TEST_VAL_EXPORT_ENABLE, DB::MASK_EXPORT_ENABLE][self as usize]
    }
}

/// The colour and depth exports of a pixel shader.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Targets {
    /// By export.
    pub colors: [Target; COLOR_TARGETS],
    pub depth: ExportFormat,
}

impl Targets {
    pub fn new(registers: &Registers, uses: &Uses) -> Result<Targets, Fault> {
        Ok(Targets { colors: Targets::colors(registers, uses), depth: depth_format(registers)? })
    }

    fn colors(registers: &Registers, uses: &Uses) -> [Target; COLOR_TARGETS] {
        let mut colors = [Target::default(); COLOR_TARGETS];
        let (formats, written) = (registers.get(SPI_SHADER_COL_FORMAT), registers.get(CB_SHADER_MASK));
        let used = |mask: u32| (0..COLOR_TARGETS as u32).filter(move |n| mask >> (4 * n) & 0xf != 0);
        // Exports are numbered without gaps, and go to the targets that the mask names, in order.
        let is_dense = used(formats).eq(0..used(formats).count() as u32);
        let mut locations = used(written).filter(|_| is_dense && used(written).count() == used(formats).count());
        for export in used(formats) {
            let format = ExportFormat::decode(formats >> (4 * export) & 0xf);
            let location = locations.next().unwrap_or(export);
            let (location, index) = match export {
                0 | 1 if blends_two_sources(registers) => (0, export),
                _ => (location, 0),
            };
            if uses.colors >> export & 1 != 0 {
                let is_off = uses.misfits >> export & 1 != 0 && is_off(registers, location);
                colors[export as usize] = Target { format, location, index, is_off };
            }
        }
        colors
    }
}

fn is_off(registers: &Registers, location: u32) -> bool {
    registers.given(CB_TARGET_MASK).is_some_and(|mask| mask >> (4 * location) & 0xf == 0)
}

fn depth_format(registers: &Registers) -> Result<ExportFormat, Fault> {
    let field = SPI_SHADER_Z_FORMAT::Z_EXPORT_FORMAT;
    let format = ExportFormat::decode(registers.field(field));
    if !DepthChannel::ALL.into_iter().any(|channel| registers.flag(channel.enable())) {
        return Ok(ExportFormat::Zero);
    } else if format == ExportFormat::Reserved {
        return Err(Fault::invalid(format!("{field} has the reserved value {}", registers.field(field))));
    }
    for channel in DepthChannel::ALL.into_iter().filter(|channel| registers.flag(channel.enable())) {
        let carried = match format {
            ExportFormat::Uint16 => channel != DepthChannel::Depth,
            _ => !format.is_compressed() && format.channel(channel as u32) == Some(channel as u32),
        };
        if !carried {
            let enable = channel.enable();
            return Err(Fault::invalid(format!("{enable} is set, but {field} ({format:?}) does not carry that value")));
        }
    }
    Ok(format)
}

fn blends_two_sources(registers: &Registers) -> bool {
    const SECOND_SOURCE_FACTORS: std::ops::RangeInclusive<u32> = 15..=18;
    let factors = [BLEND::COLOR_SRCBLEND, BLEND::COLOR_DESTBLEND, BLEND::ALPHA_SRCBLEND, BLEND::ALPHA_DESTBLEND];
    let factors = &factors[..if registers.flag(BLEND::SEPARATE_ALPHA_BLEND) { 4 } else { 2 }];
    registers.flag(BLEND::ENABLE) && factors.iter().any(|&f| SECOND_SOURCE_FACTORS.contains(&registers.field(f)))
}

/// What `CB_COLORn_INFO` says of an attachment that the shader writes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct TargetFormat {
    /// Unless the register is not given.
    pub kind: Option<OutputKind>,
    pub precision: Precision,
    /// The export's channel that each of the output's takes.
    pub order: [u8; 4],
    pub misfit: Option<Misfit>,
}

/// Why an export cannot go to its target.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Misfit {
    /// Of this export, whose format is for another type.
    Type(u8, ExportFormat),
    BlendsMovedAlpha,
}

impl Misfit {
    pub fn describe(self, location: u32) -> String {
        match self {
            Self::Type(export, format) => {
                let (export, field) = (ExportFormat::color_field(export.into()), INFO::NUMBER_TYPE.at(location));
                format!("{export} is {format:?}, but {field} gives the target another type")
            }
            Self::BlendsMovedAlpha => {
                format!("{} moves alpha, and Vulkan cannot blend in that order", INFO::COMP_SWAP.at(location))
            }
        }
    }
}

impl Default for TargetFormat {
    fn default() -> Self {
        Self { kind: None, precision: Precision::Fine, order: [0, 1, 2, 3], misfit: None }
    }
}

impl TargetFormat {
    /// By attachment.
    pub fn all(registers: &Registers, uses: &Uses) -> [Self; COLOR_TARGETS] {
        let mut all = [Self::default(); COLOR_TARGETS];
        for (export, target) in (0..).zip(Targets::colors(registers, uses)) {
            if target.format != ExportFormat::Zero && target.index == 0 {
                all[target.location as usize] = Self::new(registers, export, target);
            }
        }
        all
    }

    fn new(registers: &Registers, export: u8, Target { format, location, .. }: Target) -> Self {
        const UINT: u32 = 4;
        const SINT: u32 = 5;
        const FLOAT: u32 = 7;
        const NORMALIZED: [u32; 3] = [0, 1, 6];
        /// Layouts with at most 10 bits a channel, and those that are no wider than 16.
        const NARROW: [u32; 9] = [1, 3, 8, 9, 10, 16, 17, 18, 19];
        const HALVES: [u32; 5] = [2, 5, 6, 7, 12];

        if registers.get(INFO.at(location)) == 0 {
            return Self::default();
        }
        let [layout, number, swap] =
            [INFO::FORMAT, INFO::NUMBER_TYPE, INFO::COMP_SWAP].map(|it| registers.field(it.at(location)));
        let kind = match number {
            UINT => OutputKind::Uint,
            SINT => OutputKind::Sint,
            _ => OutputKind::Float,
        };
        let order = Self::order(layout, swap);
        let misfit = match () {
            _ if format.is_compressed() && (kind == OutputKind::Float) != (format.kind() == OutputKind::Float) => {
                Some(Misfit::Type(export, format))
            }
            _ if order[3] != 3 && registers.flag(BLEND::ENABLE.at(location)) => Some(Misfit::BlendsMovedAlpha),
            _ => None,
        };
        let precision = match format {
            ExportFormat::Fp16 if NORMALIZED.contains(&number) && NARROW.contains(&layout) => Precision::Coarse,
            ExportFormat::Fp16 if number == FLOAT && HALVES.contains(&layout) => Precision::Half,
            _ => Precision::Fine,
        };
        Self { kind: Some(kind), precision, order, misfit: misfit.filter(|_| !is_off(registers, location)) }
    }

    /// The module's part of a `COMP_SWAP`. An order that some Vulkan format has is left to the attachment's format.
    pub fn order(layout: u32, swap: u32) -> [u8; 4] {
        const AS_IT_IS: [u8; 4] = [0, 1, 2, 3];
        let orders = match layout {
            // One channel, two, and three.
            1 | 2 | 4 => [AS_IT_IS, [1, 1, 2, 3], [2, 1, 2, 3], [3, 1, 2, 3]],
            3 | 5 | 11 => [AS_IT_IS, [0, 3, 2, 3], [1, 0, 2, 3], [3, 0, 2, 3]],
            6 | 7 => [AS_IT_IS, [0, 1, 3, 3], [2, 1, 0, 3], [3, 1, 2, 3]],
            16 => [AS_IT_IS, [0, 1, 3, 3], AS_IT_IS, [3, 1, 2, 3]],
            // Four channels, of which Vulkan has BGRA, or every order.
            9 | 10 => [AS_IT_IS, AS_IT_IS, [3, 2, 1, 0], [3, 0, 1, 2]],
            17..=19 => [AS_IT_IS; 4],
            _ => [AS_IT_IS, [2, 1, 0, 3], [3, 2, 1, 0], [3, 0, 1, 2]],
        };
        orders[swap as usize % 4]
    }
}
