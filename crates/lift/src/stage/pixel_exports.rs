//! A pixel shader's exports. Each writes variables under EXEC, and the epilogue stores those or discards the pixel.

use rdna_recomp_abi::Fault;
use rdna_recomp_abi::interface::COLOR_TARGETS;
use rdna_recomp_decoder::Export;
use rdna_recomp_ir::graphics::{Port, Slot};
use rdna_recomp_ir::{Builder, Op, Ty, Value};
use rdna_recomp_state::graphics::{DepthChannel, ExportFormat};
use rdna_recomp_state::reg;
use rdna_recomp_state::stages::PixelState;

use crate::cx::Cx;
use crate::variables::Var;

/// The colour exports come first.
const DEPTH: usize = COLOR_TARGETS;
const ALPHA: u32 = 3;

pub struct PixelExports<'a> {
    state: &'a PixelState,
    /// A bit for each colour export that the code makes.
    pub colors: u8,
    /// Those of them that are dropped: their format does not suit the code, but their target is off.
    pub misfits: u8,
    /// By export, the target's channels that some instruction writes.
    written: [u8; DEPTH + 1],
}

/// Whether the last export with `vm` left the pixel out.
fn killed() -> Var {
    Var::flag(0)
}

fn variable(export: usize, channel: u32) -> Var {
    Var::output(4 * export + channel as usize)
}

impl<'a> PixelExports<'a> {
    pub fn new(state: &'a PixelState) -> Self {
        Self { state, colors: 0, misfits: 0, written: [0; DEPTH + 1] }
    }

    pub fn export(&mut self, cx: &mut Cx<'_>, export: Export) -> Result<(), Fault> {
        match export.target {
            Export::MRT0..=Export::MRTZ => self.channels(cx, export)?,
            Export::NULL => {}
            _ => return Err(Fault::invalid("a pixel shader cannot export to this target")),
        }
        if export.valid_mask {
            let exec = cx.exec();
            let keeps_all = if_covered(&mut cx.b, exec, MASK_DEPTH) == Value::TRUE;
            let dropped = if keeps_all { Value::FALSE } else { cx.b.not(exec) };
            cx.set(killed(), dropped);
        }
        Ok(())
    }

    fn channels(&mut self, cx: &mut Cx<'_>, export: Export) -> Result<(), Fault> {
        let number = usize::from(export.target);
        self.colors |= 1u8.checked_shl(number as u32).unwrap_or(0);
        let target = self.state.targets.colors.get(number);
        let format = target.map_or(self.state.targets.depth, |target| target.format);
        // Drivers turn a target off this way without changing the code.
        if format == ExportFormat::Zero || export.enable == 0 {
            return Ok(());
        }
        if format.is_compressed() != export.compressed || format == ExportFormat::Reserved {
            if target.is_some_and(|target| target.is_off) {
                self.misfits |= 1 << number;
                return Ok(());
            }
            let field = match target {
                Some(_) => ExportFormat::color_field(number),
                None => reg::SPI_SHADER_Z_FORMAT::Z_EXPORT_FORMAT.to_string(),
            };
            let export = if export.compressed { "compressed" } else { "not compressed" };
            return Err(Fault::invalid(format!("the export is {export}, but {field} is {format:?}")));
        }
        if number == DEPTH && self.state.alpha_to_coverage && !export.compressed && export.enable >> ALPHA != 0 {
            let field = reg::DB_SHADER_CONTROL::COVERAGE_TO_MASK_ENABLE;
            return Err(Fault::unsupported(format!(
                "{field} takes coverage from the depth export, which Vulkan cannot"
            )));
        }
        for exported in 0..4 {
            let enable = if export.compressed { 0b11 << (exported & 2) } else { 1 << exported };
            let Some(channel) = format.channel(exported).filter(|_| export.enable & enable != 0) else { continue };
            let word = cx.vgpr(export.src[exported as usize >> u8::from(export.compressed)]);
            let mut value = unpack(&mut cx.b, format, word, exported % 2);
            // How much of the truncation can be seen depends on the target, which only lowering knows.
            if let Some(([whole], target)) =
                cx.b.matches(value, Op::FTruncToHalf).zip(target).filter(|_| export.compressed)
            {
                value = cx.b.inst(Op::FTruncToHalf, Ty::B32, &[whole], 1 + target.location);
            }
            cx.merge(variable(number, channel), value);
            self.written[number] |= 1 << channel;
        }
        Ok(())
    }

    pub fn store(&self, cx: &mut Cx<'_>) -> Result<(), Fault> {
        let killed = cx.get(killed());
        if killed != Value::FALSE {
            cx.b.inst(Op::Discard, Ty::Void, &[killed], 0);
        }
        for (number, target) in
            self.state.targets.colors.iter().enumerate().filter(|&(number, _)| self.written[number] != 0)
        {
            let channels = self.written[number];
            let values = [0, 1, 2, 3].map(|channel| match channels >> channel & 1 {
                0 => Value::ZERO,
                _ => cx.get(variable(number, channel)),
            });
            let value = cx.b.vector(&values);
            let port = Port::output(Slot::Color { location: target.location, index: target.index, channels });
            cx.b.store_port(Port { kind: target.format.kind(), ..port }, &[], value);
        }
        for channel in DepthChannel::ALL.into_iter().filter(|&channel| self.state.depth_channels[channel as usize]) {
            if self.written[DEPTH] >> channel as u32 & 1 == 0 {
                return Err(Fault::invalid(format!(
                    "{} is set, but the code never exports that value",
                    channel.enable()
                )));
            }
            let value = cx.get(variable(DEPTH, channel as u32));
            let (slot, value) = match channel {
                DepthChannel::Depth => (Slot::FragDepth, value),
                // The next byte is a second reference, for stencil operations, which Vulkan does not have.
                DepthChannel::Stencil => (Slot::FragStencilRef, cx.b.and(value, 0xff)),
                DepthChannel::SampleMask => (Slot::SampleMask, value),
            };
            cx.b.store_slot(slot, value);
        }
        Ok(())
    }
}

/// What a target gets from a VGPR, or from one of its halves.
fn unpack(b: &mut Builder, format: ExportFormat, word: Value, half: u32) -> Value {
    match format {
        ExportFormat::Fp16 => {
            let half = b.half(word, half);
            b.convert(half, Ty::B32)
        }
        ExportFormat::Uint16 => b.field(word, 16 * half, 16),
        ExportFormat::Sint16 => b.signed_field(word, 16 * half, 16),
        ExportFormat::Unorm16 => {
            let whole = b.field(word, 16 * half, 16);
            let number = b.inst(Op::FFromU, Ty::B32, &[whole], 0);
            b.fmul(number, 1.0 / f64::from(u16::MAX))
        }
        ExportFormat::Snorm16 => {
            let whole = b.signed_field(word, 16 * half, 16);
            let number = b.inst(Op::FFromS, Ty::B32, &[whole], 0);
            let scaled = b.fmul(number, 1.0 / f64::from(i16::MAX));
            b.fmax(scaled, -1.0)
        }
        _ => word,
    }
}

/// How far into a mask's logic [`if_covered`] looks.
const MASK_DEPTH: u32 = 4;

/// A mask's bit for a covered pixel. Helpers have no outputs, so a shader that never kills needs no discard.
fn if_covered(b: &mut Builder, mask: Value, depth: u32) -> Value {
    match (b.op(mask), b.args(mask)) {
        (Op::Present, _) => Value::TRUE,
        (Op::Helper, _) => Value::FALSE,
        _ if depth == 0 => mask,
        (Op::Not, &[inner]) => {
            let inner = if_covered(b, inner, depth - 1);
            b.not(inner)
        }
        (op @ (Op::And | Op::Or | Op::Xor), &[x, y]) => {
            let [x, y] = [x, y].map(|term| if_covered(b, term, depth - 1));
            b.binary(op, x, y)
        }
        _ => mask,
    }
}
