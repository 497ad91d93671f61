//! A pixel shader's inputs and targets.

use rdna_recomp_abi::interface::COLOR_TARGETS;
use rdna_recomp_decoder::Export;

use super::scan::{Usage, UsageScan};
use super::{MOST_USER_SGPRS, State};
use crate::graphics::{Barycentric, DepthChannel, ExportFormat, PixelInput, SamplePoint, Targets};
use crate::registers::reg::{self, SPI_PS_INPUT_CNTL as CNTL};
use crate::stages::Uses;
use crate::{Assumption, Registers, Stage};

pub fn complete(state: &mut State) {
    // Without the primitive mask to show where user data ends, any SGPR may be user data. Those past its end read as
    // zero, which is also what the mask and the scratch offset are here.
    state.user_sgprs(Stage::Ps, state.scan.primitive_mask.map_or(MOST_USER_SGPRS, u32::from).min(MOST_USER_SGPRS));
    inputs(state);
    attributes(state);
    colors(state);
    depth(state);
    state.lds(reg::SPI_SHADER_PGM_RSRC2_PS::EXTRA_LDS_SIZE);
    if state.scan.attributes != 0 {
        state.triangles("--reg VGT_PRIMITIVE_TYPE=N (and PA_SU_SC_MODE_CNTL, SPI_INTERP_CONTROL_0)");
    }
}

fn inputs(state: &mut State) {
    let (allotted, enabled) = (reg::SPI_PS_INPUT_ADDR, reg::SPI_PS_INPUT_ENA);
    let whole = [allotted, enabled].into_iter().find(|&register| !state.lacks_part_of(register));
    let bits = whole.map(|register| state.given.get(register)).unwrap_or_else(|| {
        state.registers.complete(enabled, input_bits(state.scan));
        let bits = state.registers.get(enabled);
        // A shader that reads the coverage is likelier to shade whole pixels than to use weights at the sample.
        if reg::SPI_PS_INPUT_ENA::SAMPLE_COVERAGE_ENA.extract(bits) != 0 {
            state.fill(reg::DB_EQAA::PS_ITER_SAMPLES, false);
        }
        let names = enabled.fields().iter().filter(|field| field.extract(bits) != 0);
        let names: Vec<_> = names.map(|field| field.name().trim_end_matches("_ENA")).collect();
        let flag = format!("--reg {allotted}=N (and {}, {})", reg::SPI_BARYC_CNTL, reg::DB_EQAA);
        state.assume(format!("the VGPRs start with {}", names.join(", ")), flag);
        bits
    });
    [allotted, enabled].into_iter().for_each(|register| state.registers.complete(register, bits));
    state.fill(reg::SPI_BARYC_CNTL::FRONT_FACE_ALL_BITS, state.scan.usages.contains(&Usage::IntegerTest));
}

/// Inputs come in a fixed order, so each VGPR is the first input still possible that suits its use.
fn input_bits(scan: &UsageScan) -> u32 {
    let last_where = |wanted: fn(&Usage) -> bool| scan.usages.iter().rposition(wanted).map_or(0, |last| last + 1);
    let first_scalar = PixelInput::Position(0).bit();
    let live = last_where(|&usage| usage != Usage::Unread);
    // The hardware always gives at least one pair.
    let weights = last_where(|&usage| usage == Usage::Weight).max(live.saturating_sub(16 - first_scalar as usize));
    let pairs = weights.div_ceil(2).clamp(1, Barycentric::COUNT as usize);

    use SamplePoint::*;
    let second =
        if scan.chooses_weights { [(false, Centroid), (true, Center)] } else { [(true, Center), (false, Centroid)] };
    let likeliest = [(false, Center), second[0], second[1], (true, Centroid), (false, Sample), (true, Sample)];
    let pair_bit = |&(linear, at)| 1 << PixelInput::Barycentric(Barycentric { linear, at }).bit();
    let mut bits = likeliest[..pairs].iter().map(pair_bit).sum();

    let mut next = first_scalar;
    for vgpr in 2 * pairs..live {
        let wanted = match scan.usages[vgpr] {
            Usage::Inverted => PixelInput::Position(3),
            Usage::FloatTest | Usage::IntegerTest => PixelInput::FrontFace,
            Usage::Ancillary => PixelInput::Ancillary,
            Usage::Integer => PixelInput::Coverage,
            Usage::Halves => PixelInput::FixedPosition,
            _ => PixelInput::Position(0),
        };
        let latest = 16u32.saturating_sub((live - vgpr) as u32);
        next = wanted.bit().min(latest).max(next);
        bits |= 1u32.checked_shl(next).unwrap_or(0) & 0xffff;
        next += 1;
    }
    bits
}

fn attributes(state: &mut State) {
    let scan = state.scan;
    state.fill(reg::SPI_PS_IN_CONTROL::NUM_INTERP, u32::BITS - scan.attributes.leading_zeros());
    let mut guessed = false;
    for n in (0..u32::BITS).filter(|n| scan.attributes >> n & 1 != 0) {
        guessed |= state.lacks(CNTL::OFFSET.at(n));
        state.fill(CNTL::OFFSET.at(n), n);
        state.fill(CNTL::FLAT_SHADE.at(n), (scan.interpolated | scan.differenced) >> n & 1 == 0);
        state.fill(CNTL::FP16_INTERP_MODE.at(n), scan.packed >> n & 1);
    }
    if guessed {
        let text = "attribute n is the vertex's parameter n, flat if only its P0 is read";
        state.assume(text, "--reg SPI_PS_INPUT_CNTL_n=N");
    }
}

fn colors(state: &mut State) {
    let scan = state.scan;
    let format = |target: u8| match (scan.compressed[usize::from(target)], scan.exports(target) & 0xf) {
        (_, 0) => ExportFormat::Zero,
        (Some(format), _) => format,
        (None, 0b0001) => ExportFormat::R32,
        (None, 0b0010 | 0b0011) => ExportFormat::Gr32,
        (None, _) => ExportFormat::Abgr32,
    };
    let (register, targets) = (reg::SPI_SHADER_COL_FORMAT, 0..COLOR_TARGETS as u8);
    if !state.lacks_part_of(register) {
        return;
    }
    state.registers.set(register, targets.clone().map(|target| (format(target) as u32) << (4 * target)).sum());
    let used: Vec<_> = targets.filter(|&target| format(target) != ExportFormat::Zero).collect();
    // Two channels may be red and alpha, halves may be packed by hand, and a second export may be a second source.
    let is_plain = |target| format(target) == ExportFormat::Abgr32 || scan.packs_exports;
    if used.len() > 1 || used.iter().any(|&target| target != 0 || !is_plain(target)) {
        let feeds = used.iter().map(|&target| format!("target {target} ({:?})", format(target)));
        let text = format!("the colour exports go to {}", feeds.collect::<Vec<_>>().join(", "));
        state.assume(text, format!("--reg {register}=N (and {}, {})", reg::CB_SHADER_MASK, reg::CB_BLEND0_CONTROL));
    }
}

/// What is taken for granted of the targets that no register describes.
pub fn assumed_targets(registers: &Registers) -> impl Iterator<Item = Assumption> {
    let targets = Targets::new(registers, &Uses::ALL).unwrap_or_default().colors.into_iter();
    let is_described = |location| registers.get(reg::CB_COLOR0_INFO.at(location)) != 0;
    let is_open = |format: ExportFormat| format != ExportFormat::Zero && !format.is_compressed();
    targets.filter(move |target| is_open(target.format) && target.index == 0 && !is_described(target.location)).map(
        |target| {
            let flag = format!("--reg {}=N", reg::CB_COLOR0_INFO.at(target.location));
            Assumption::new(format!("colour target {} does not hold integers", target.location), flag)
        },
    )
}

fn depth(state: &mut State) {
    let is_compressed = state.scan.compressed[usize::from(Export::MRTZ)].is_some();
    let exported = state.scan.exports(Export::MRTZ) & 0xf;
    // A compressed export enables its channels in pairs, and has no depth.
    let channels = if is_compressed { exported & 0b0110 } else { exported };
    let format = match channels {
        0 => ExportFormat::Zero,
        _ if is_compressed => ExportFormat::Uint16,
        0b0001 => ExportFormat::R32,
        0b0010 | 0b0011 => ExportFormat::Gr32,
        _ => ExportFormat::Abgr32,
    };
    state.fill(reg::SPI_SHADER_Z_FORMAT::Z_EXPORT_FORMAT, format as u32);
    for channel in DepthChannel::ALL {
        state.fill(channel.enable(), channels >> channel as u8 & 1);
    }
    if state.scan.writes_memory {
        let text = || "depth and stencil are tested after the shader, so hidden pixels store too".into();
        state.guess(reg::DB_SHADER_CONTROL::DEPTH_BEFORE_SHADER, 0, text);
    }
}
