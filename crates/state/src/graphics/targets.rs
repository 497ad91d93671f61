//! Where a pixel shader's exports go, and how they are packed.

use rdna_recomp_abi::Fault;
use rdna_recomp_abi::interface::{COLOR_TARGETS, OutputKind};

use crate::registers::reg::{
    CB_BLEND0_CONTROL as BLEND, CB_COLOR0_INFO as INFO, CB_SHADER_MASK, DB_SHADER_CONTROL as DB, SPI_SHADER_COL_FORMAT,
    SPI_SHADER_Z_FORMAT,
};
use crate::registers::{Field, Registers};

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
}

impl ExportFormat {
    fn decode(value: u32, field: impl FnOnce() -> String) -> Result<ExportFormat, Fault> {
        use ExportFormat::*;
        let formats = [Zero, R32, Gr32, Ar32, Fp16, Unorm16, Snorm16, Uint16, Sint16, Abgr32];
        let reserved = || Fault::invalid(format!("{} has the reserved value {value}", field()));
        formats.get(value as usize).copied().ok_or_else(reserved)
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
    /// The registers do not describe the target.
    #[default]
    Unknown,
    /// It clamps, and has fewer bits than a half.
    Coarse,
    /// It can show the last bit or the range of a half.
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
    pub kind: OutputKind,
    pub precision: Precision,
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
    pub fn new(registers: &Registers) -> Result<Targets, Fault> {
        let mut targets = Targets { depth: depth_format(registers)?, ..Targets::default() };
        let (formats, written) = (registers.get(SPI_SHADER_COL_FORMAT), registers.get(CB_SHADER_MASK));
        let used = |mask: u32| (0..COLOR_TARGETS as u32).filter(move |n| mask >> (4 * n) & 0xf != 0);
        // Exports are numbered without gaps, and go to the targets that the mask names, in order.
        let is_dense = used(formats).eq(0..used(formats).count() as u32);
        let mut locations = used(written).filter(|_| is_dense && used(written).count() == used(formats).count());
        for export in used(formats) {
            let format =
                ExportFormat::decode(formats >> (4 * export) & 0xf, || ExportFormat::color_field(export as usize))?;
            let location = locations.next().unwrap_or(export);
            let (location, index) = match export {
                0 | 1 if blends_two_sources(registers) => (0, export),
                _ => (location, 0),
            };
            let (kind, precision) = describe(registers, location, export, format)?;
            targets.colors[export as usize] = Target { format, location, index, kind, precision };
        }
        Ok(targets)
    }
}

fn depth_format(registers: &Registers) -> Result<ExportFormat, Fault> {
    let field = SPI_SHADER_Z_FORMAT::Z_EXPORT_FORMAT;
    let format = ExportFormat::decode(registers.field(field), || field.to_string())?;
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

/// The type of the output that feeds target `location`. A 32-bit export does not say: only the target does.
fn describe(
    registers: &Registers,
    location: u32,
    export: u32,
    format: ExportFormat,
) -> Result<(OutputKind, Precision), Fault> {
    const UINT: u32 = 4;
    const SINT: u32 = 5;
    const NORMALIZED: [u32; 3] = [0, 1, 6];
    /// Layouts with at most 10 bits a channel.
    const NARROW: [u32; 9] = [1, 3, 8, 9, 10, 16, 17, 18, 19];

    let exported = match format {
        ExportFormat::Uint16 => OutputKind::Uint,
        ExportFormat::Sint16 => OutputKind::Sint,
        _ => OutputKind::Float,
    };
    let (layout, field) = (registers.field(INFO::FORMAT.at(location)), INFO::NUMBER_TYPE.at(location));
    if registers.get(field.register) == 0 {
        return Ok((exported, Precision::Unknown));
    }
    let number = registers.field(field);
    let kind = match number {
        UINT => OutputKind::Uint,
        SINT => OutputKind::Sint,
        _ => OutputKind::Float,
    };
    if format.is_compressed() && (kind == OutputKind::Float) != (exported == OutputKind::Float) {
        let export = ExportFormat::color_field(export as usize);
        return Err(Fault::invalid(format!(
            "{export} is {format:?}, but {field} ({number}) makes the target {kind:?}"
        )));
    }
    let is_coarse = NORMALIZED.contains(&number) && NARROW.contains(&layout);
    Ok((kind, if is_coarse { Precision::Coarse } else { Precision::Fine }))
}
