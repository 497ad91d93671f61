//! The pixel stage: its initial state, and the modes that it runs in.

use rdna_recomp_abi::{ApproximationKind, Fault};
use rdna_recomp_decoder::{Fields, Inst};
use rdna_recomp_ir::graphics::{Mode, Slot};
use rdna_recomp_ir::{Builder, Entry, Model, Op, Ty, Value};
use rdna_recomp_state::Registers;
use rdna_recomp_state::graphics::{
    Barycentric, LAYER_BITS, PARAMETERS, PixelInput, Primitive, SamplePoint, VertexLayout, pixel_inputs,
};
use rdna_recomp_state::reg::{
    self, DB_SHADER_CONTROL as DB, SPI_BARYC_CNTL as BARYC, SPI_SHADER_PGM_RSRC2_PS as RSRC2,
};

use super::pixel_exports::PixelExports;
use super::{StageCode, foreign_instruction, interpolate, load_user_data};
use crate::Source;
use crate::cx::Cx;
use crate::variables::Var;

const LDS_GRANULE: u32 = 1024;
/// Values of `POS_FLOAT_LOCATION`.
const AT_CENTROID: u32 = 1;
const AT_SAMPLE: u32 = 2;

pub struct Pixel {
    entry: Entry,
    layout: VertexLayout,
    exports: PixelExports,
    /// Whether the shader runs once for each sample.
    per_sample: bool,
}

impl Pixel {
    pub fn new(source: &Source<'_>) -> Result<Self, Fault> {
        let registers = source.registers;
        let field = reg::SPI_PS_IN_CONTROL::NUM_INTERP;
        let count = registers.field(field);
        if count > PARAMETERS {
            return Err(Fault::invalid(format!("{field} is {count}, but a pixel has at most {PARAMETERS} attributes")));
        }
        let per_sample = runs_per_sample(registers)?;
        let writes_depth = registers.flag(DB::Z_EXPORT_ENABLE);
        let modes = [
            (Mode::PerSample, per_sample),
            (Mode::EarlyTests, registers.flag(DB::DEPTH_BEFORE_SHADER)),
            (Mode::DepthLess, writes_depth && registers.field(DB::CONSERVATIVE_Z_EXPORT) == 1),
            (Mode::DepthGreater, writes_depth && registers.field(DB::CONSERVATIVE_Z_EXPORT) == 2),
        ];
        let mut entry = Entry::new(Model::Fragment, source.wave.lanes(), [source.wave.lanes(), 1, 1]);
        entry.modes.extend(modes.into_iter().filter_map(|(mode, wanted)| wanted.then_some(mode)));
        entry.lds_bytes = registers.field(RSRC2::EXTRA_LDS_SIZE) * LDS_GRANULE;
        let layout = *entry.upstream.insert(VertexLayout::new(registers)?);
        Ok(Self { entry, layout, exports: PixelExports::new(registers)?, per_sample })
    }

    fn scalar_inputs(&self, cx: &mut Cx<'_>) {
        let registers = cx.source.registers;
        // Two bits for each quad.
        let provoking = cx.b.u32(self.layout.provoking_vertex * 0x5555_5555);
        let inputs = [
            // The primitive mask. Its top bit would allow the centre to stand in for the centroid.
            (true, Value::ZERO),
            // No wave overlaps an earlier one.
            (registers.flag(RSRC2::LOAD_COLLISION_WAVEID), Value::ZERO),
            (registers.flag(reg::SPI_SHADER_PGM_RSRC1_PS::LOAD_PROVOKING_VTX), provoking),
            (registers.flag(RSRC2::SCRATCH_EN), cx.b.input(Op::ScratchOffset, Ty::B32, 0)),
        ];
        let first = load_user_data(cx, 0);
        for (number, (_, value)) in (first..).zip(inputs.into_iter().filter(|&(enabled, _)| enabled)) {
            cx.set_sgpr(number, value);
        }
    }

    fn vector_input(&self, cx: &mut Cx<'_>, input: PixelInput, part: u8) -> Value {
        let (registers, b) = (cx.source.registers, &mut cx.b);
        match input {
            PixelInput::Barycentric(_) if self.layout.primitive == Primitive::Point => Value::ZERO,
            PixelInput::Barycentric(pair) => weight(b, self.evaluated_at(registers, pair), part),
            PixelInput::PullModel => {
                let inverse_w = fragment_coordinate(b, 3);
                let pair = Barycentric { linear: false, at: SamplePoint::Center };
                if part == 2 {
                    return inverse_w;
                }
                let weight = weight(b, pair, part);
                b.fmul(inverse_w, weight)
            }
            PixelInput::LineStipple => {
                cx.approximate(ApproximationKind::Interpolation);
                Value::ZERO
            }
            PixelInput::Position(axis) => self.position(cx, axis),
            PixelInput::FrontFace => {
                let is_front = b.load_slot(Slot::FrontFacing);
                let [front, back] =
                    if registers.flag(BARYC::FRONT_FACE_ALL_BITS) { [1, 0] } else { [1f32, -1.0].map(f32::to_bits) };
                b.select(is_front, front, back)
            }
            PixelInput::Ancillary => self.ancillary(b),
            PixelInput::Coverage => {
                let mask = b.load_slot(Slot::SampleMask);
                // Vulkan then gives only this sample's bit.
                if self.per_sample {
                    cx.approximate(ApproximationKind::Interpolation);
                }
                mask
            }
            PixelInput::FixedPosition => {
                let [x, y] = [0, 1].map(|axis| {
                    let coordinate = fragment_coordinate(b, axis);
                    let whole = b.inst(Op::FToUInRange, Ty::B32, &[coordinate], 0);
                    b.f.limit_bits(whole, 0xffff);
                    whole
                });
                let y = b.shl(y, 16);
                b.or(x, y)
            }
        }
    }

    /// The registers can swap the centre and the centroid.
    fn evaluated_at(&self, registers: &Registers, pair: Barycentric) -> Barycentric {
        use SamplePoint::*;
        let [center, centroid] = match pair.linear {
            false => [BARYC::PERSP_CENTER_CNTL, BARYC::PERSP_CENTROID_CNTL],
            true => [BARYC::LINEAR_CENTER_CNTL, BARYC::LINEAR_CENTROID_CNTL],
        };
        let at = match pair.at {
            Sample if !self.per_sample => Center,
            Center if registers.flag(center) => Centroid,
            Centroid if registers.flag(centroid) => Center,
            at => at,
        };
        Barycentric { at, ..pair }
    }

    fn position(&self, cx: &mut Cx<'_>, axis: u32) -> Value {
        let registers = cx.source.registers;
        let location = registers.field(BARYC::POS_FLOAT_LOCATION);
        // The host's position is at the sample if it shades samples, and otherwise at the centre.
        let is_moved = self.per_sample && location != AT_SAMPLE;
        if location == AT_CENTROID || (is_moved && axis >= 2) {
            cx.approximate(ApproximationKind::Interpolation);
        }
        let b = &mut cx.b;
        let value = fragment_coordinate(b, axis);
        match (axis, registers.flag(BARYC::POS_FLOAT_ULC)) {
            (3, _) => b.unary(Op::FRcp, value),
            (2, _) => value,
            (_, true) => b.floor(value),
            (_, false) if is_moved => {
                let corner = b.floor(value);
                b.fadd(corner, 0.5)
            }
            _ => value,
        }
    }

    fn ancillary(&self, b: &mut Builder) -> Value {
        let mut field = |slot, bits: u32, shift: u32| {
            let value = b.load_slot(slot);
            b.f.limit_bits(value, (1 << bits) - 1);
            b.shl(value, shift)
        };
        let sample = if self.per_sample { field(Slot::SampleId, 4, 8) } else { Value::ZERO };
        let layer = if self.layout.layer { field(Slot::Layer, LAYER_BITS, 16) } else { Value::ZERO };
        b.or(sample, layer)
    }
}

/// Where the register that decides this is not given, inputs at the sample show it.
fn runs_per_sample(registers: &Registers) -> Result<bool, Fault> {
    if registers.is_set(reg::DB_EQAA) {
        return Ok(registers.flag(reg::DB_EQAA::PS_ITER_SAMPLES));
    }
    Ok(pixel_inputs(registers)?.any(|(input, _)| match input {
        PixelInput::Barycentric(pair) => pair.at == SamplePoint::Sample,
        PixelInput::Position(_) => registers.field(BARYC::POS_FLOAT_LOCATION) == AT_SAMPLE,
        _ => false,
    }))
}

fn weight(b: &mut Builder, pair: Barycentric, which: u8) -> Value {
    b.input(Op::Barycentric, Ty::B32, 2 * pair.index() + u32::from(which))
}

fn fragment_coordinate(b: &mut Builder, axis: u32) -> Value {
    let all = b.load_slot(Slot::FragCoord);
    b.extract(all, axis as usize)
}

impl StageCode for Pixel {
    fn entry(&self) -> Entry {
        self.entry.clone()
    }

    fn prologue(&mut self, cx: &mut Cx<'_>) -> Result<(), Fault> {
        let registers = cx.source.registers;
        self.scalar_inputs(cx);
        for (input, first) in pixel_inputs(registers)? {
            for part in 0..input.vgprs() {
                let value = self.vector_input(cx, input, part);
                cx.set(Var::vgpr(first + part), value);
            }
        }
        if registers.flag(DB::PRIMITIVE_ORDERED_PIXEL_SHADER) {
            cx.approximate(ApproximationKind::Ordering);
        }
        if registers.flag(DB::PRE_SHADER_DEPTH_COVERAGE_ENABLE) {
            cx.approximate(ApproximationKind::Interpolation);
        }
        let covered = cx.b.covered();
        cx.set_exec(covered);
        Ok(())
    }

    fn instruction(&mut self, cx: &mut Cx<'_>, inst: &Inst) -> Result<(), Fault> {
        const MSG_ORDERED_PS_DONE: u16 = 7;
        match inst.fields {
            Fields::Interp(..) => interpolate::lift(cx, inst, &self.layout),
            Fields::Export(export) => self.exports.export(cx, export),
            _ if inst.immediate() & 0xf == MSG_ORDERED_PS_DONE => Ok(()),
            _ => foreign_instruction(cx, inst),
        }
    }

    fn epilogue(&mut self, cx: &mut Cx<'_>) -> Result<(), Fault> {
        self.exports.store(cx)
    }
}
