//! The pixel stage: its initial state, and the modes that it runs in.

use rdna_recomp_abi::{ApproximationKind, Fault};
use rdna_recomp_decoder::{Fields, Inst};
use rdna_recomp_ir::graphics::{Mode, Slot, derivative};
use rdna_recomp_ir::{Builder, Entry, Model, Op, Ty, Value};
use rdna_recomp_state::graphics::{Barycentric, LAYER_BITS, PixelInput, Primitive, SamplePoint};
use rdna_recomp_state::reg;
use rdna_recomp_state::stages::{DepthBound, PixelState, Uses};

use super::pixel_exports::PixelExports;
use super::{StageCode, foreign_instruction, interpolate, load_user_data, set_sgprs};
use crate::Source;
use crate::cx::Cx;
use crate::variables::Var;

pub struct Pixel<'a> {
    entry: Entry,
    state: &'a PixelState,
    exports: PixelExports<'a>,
    /// A bit for each that the code reads.
    attributes: u32,
}

impl<'a> Pixel<'a> {
    pub fn new(source: &Source<'_>, state: &'a PixelState) -> Self {
        let modes = [
            (if state.per_sample_if_read { Mode::PerSampleIfRead } else { Mode::PerSample }, state.per_sample),
            (Mode::EarlyTests, state.early_tests),
            (Mode::DepthLess, state.depth_bound == DepthBound::Less),
            (Mode::DepthGreater, state.depth_bound == DepthBound::Greater),
        ];
        let mut entry = Entry::new(Model::Fragment, source.wave.lanes(), [source.wave.lanes(), 1, 1]);
        entry.modes.extend(modes.into_iter().filter_map(|(mode, wanted)| wanted.then_some(mode)));
        entry.lds_bytes = state.lds_bytes;
        Self { entry, state, exports: PixelExports::new(state), attributes: 0 }
    }

    fn scalar_inputs(&self, cx: &mut Cx<'_>) {
        // Two bits for each quad.
        let provoking = cx.b.u32(self.state.provoking_vertex * 0x5555_5555);
        let inputs = [
            // The primitive mask. Its top bit would allow the centre to stand in for the centroid.
            (true, Value::ZERO),
            // No wave overlaps an earlier one.
            (self.state.collision_id, Value::ZERO),
            (self.state.provoking_mask, provoking),
            (cx.source.state.has_scratch, cx.b.input(Op::ScratchOffset, Ty::B32, 0)),
        ];
        let first = load_user_data(cx, 0);
        set_sgprs(cx, first, inputs);
    }

    fn vector_input(&self, cx: &mut Cx<'_>, input: PixelInput, part: u8) -> Value {
        let b = &mut cx.b;
        match input {
            PixelInput::Barycentric(_) if self.state.primitive == Primitive::Point => Value::ZERO,
            PixelInput::Barycentric(pair) => {
                let at = self.state.weights_at[usize::from(pair.linear)][pair.at as usize];
                weight(b, Barycentric { at, linear: pair.linear || self.state.is_affine }, part)
            }
            PixelInput::PullModel => {
                let inverse_w = fragment_coordinate(b, 3);
                let pair = Barycentric { linear: false, at: SamplePoint::Center };
                if part == 2 {
                    return inverse_w;
                }
                let weight = weight(b, pair, part);
                b.fmul(inverse_w, weight)
            }
            PixelInput::LineStipple => Value::ZERO,
            PixelInput::Position(axis) => {
                let value = self.position(b, axis);
                if self.state.position_at == SamplePoint::Centroid {
                    cx.approximate(ApproximationKind::Interpolation);
                }
                value
            }
            PixelInput::FrontFace => {
                let is_front = b.load_slot(Slot::FrontFacing);
                let [front, back] = if self.state.face_as_integer { [1, 0] } else { [1f32, -1.0].map(f32::to_bits) };
                b.select(is_front, front, back)
            }
            PixelInput::Ancillary => self.ancillary(b),
            PixelInput::Coverage => {
                // Vulkan leaves a helper's undefined.
                let (mask, is_helper) = (b.load_slot(Slot::SampleMask), b.input(Op::Helper, Ty::Bool, 0));
                b.select(is_helper, 0, mask)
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

    fn position(&self, b: &mut Builder, axis: u32) -> Value {
        let PixelState { position_at, per_sample, position_at_corner, .. } = *self.state;
        let mut value = fragment_coordinate(b, axis);
        if axis < 2 && position_at_corner {
            return b.floor(value);
        }
        // The host's position is at the sample if it shades samples, and otherwise at the centre.
        if per_sample && position_at != SamplePoint::Sample {
            let offset = center_offset(b);
            let (center, is_at_sample) = (moved(b, axis, value, offset), b.input(Op::PerSample, Ty::Bool, 0));
            value = b.select(is_at_sample, center, value);
        }
        if position_at == SamplePoint::Centroid {
            let offset = centroid_offset(b);
            value = moved(b, axis, value, offset);
        }
        if axis == 3 { b.unary(Op::FRcp, value) } else { value }
    }

    fn ancillary(&self, b: &mut Builder) -> Value {
        let mut field = |slot, bits: u32, shift: u32| {
            let value = b.load_slot(slot);
            b.f.limit_bits(value, (1 << bits) - 1);
            b.shl(value, shift)
        };
        let sample = if self.state.per_sample { field(Slot::SampleId, 4, 8) } else { Value::ZERO };
        let layer = if self.state.has_layer { field(Slot::Layer, LAYER_BITS, 16) } else { Value::ZERO };
        b.or(sample, layer)
    }
}

fn weight(b: &mut Builder, pair: Barycentric, which: u8) -> Value {
    b.input(Op::Barycentric, Ty::B32, 2 * pair.index() + u32::from(which))
}

/// One coordinate of the position, `offset` pixels away. Depth and 1/w are linear on the screen, as x and y are.
fn moved(b: &mut Builder, axis: u32, value: Value, offset: [Value; 2]) -> Value {
    if let Some(&offset) = offset.get(axis as usize) {
        return b.fadd(value, offset);
    }
    let own = fragment_coordinate(b, axis);
    [0, derivative::Y].into_iter().zip(offset).fold(value, |value, (along, offset)| {
        let slope = b.inst(Op::Derivative, Ty::B32, &[own], along);
        b.fma(slope, offset, value)
    })
}

/// From the host's position to the pixel's centre.
fn center_offset(b: &mut Builder) -> [Value; 2] {
    let all = b.load_slot(Slot::FragCoord);
    [0, 1].map(|axis| {
        let own = b.extract(all, axis);
        let corner = b.floor(own);
        let center = b.fadd(corner, 0.5);
        let offset = b.fsub(center, own);
        b.inst(Op::Rescale, Ty::B32, &[offset], 1)
    })
}

/// From the pixel's centre to its centroid. Vulkan gives only weights there, so this solves
/// `weights at the centroid = weights at the centre + slopes × offset` for the linear pair.
fn centroid_offset(b: &mut Builder) -> [Value; 2] {
    /// Samples lie on a grid of this many steps in a pixel.
    const GRID: f64 = 16.0;
    let [[i, i_x, i_y], [j, j_x, j_y]] = [0, 1].map(|part| {
        let [center, centroid] =
            [SamplePoint::Center, SamplePoint::Centroid].map(|at| weight(b, Barycentric { at, linear: true }, part));
        let [across, down] = [0, derivative::Y].map(|along| b.inst(Op::Derivative, Ty::B32, &[center], along));
        [b.fsub(centroid, center), across, down]
    });
    let [whole, x, y] = [[i_x, j_y, i_y, j_x], [i, j_y, i_y, j], [i_x, j, i, j_x]].map(|[p, q, r, s]| {
        let (first, second) = (b.fmul(p, q), b.fmul(r, s));
        b.fsub(first, second)
    });
    let inverse = b.unary(Op::FRcp, whole);
    let scale = b.fmul(inverse, GRID);
    [x, y].map(|determinant| {
        let steps = b.fmul(determinant, scale);
        let steps = b.unary(Op::FRound, steps);
        b.fmul(steps, GRID.recip())
    })
}

fn fragment_coordinate(b: &mut Builder, axis: u32) -> Value {
    let all = b.load_slot(Slot::FragCoord);
    let own = b.extract(all, axis as usize);
    if axis < 2 { b.inst(Op::Rescale, Ty::B32, &[own], 1) } else { own }
}

impl StageCode for Pixel<'_> {
    fn entry(&self) -> Entry {
        self.entry.clone()
    }

    fn prologue(&mut self, cx: &mut Cx<'_>) -> Result<(), Fault> {
        self.scalar_inputs(cx);
        for (input, first) in self.state.inputs.iter() {
            for part in 0..input.vgprs() {
                let value = self.vector_input(cx, input, part);
                cx.set(Var::vgpr(first + part), value);
            }
        }
        let covered = cx.b.covered();
        cx.set_exec(covered);
        Ok(())
    }

    fn instruction(&mut self, cx: &mut Cx<'_>, inst: &Inst) -> Result<(), Fault> {
        const MSG_ORDERED_PS_DONE: u16 = 7;
        match inst.fields {
            Fields::Interp(_, interp) => {
                self.attributes |= 1u32.checked_shl(interp.attribute.into()).unwrap_or(0);
                let attribute = self.state.attributes.get(usize::from(interp.attribute));
                if attribute.is_some_and(|attribute| attribute.wraps(interp.channel.into())) {
                    let field = reg::SPI_PS_INPUT_CNTL::CYL_WRAP.at(interp.attribute.into());
                    return Err(Fault::unsupported(format!("{field} asks for wrapping, which cannot be translated")));
                }
                interpolate::lift(cx, inst, self.state)
            }
            Fields::Export(export) => self.exports.export(cx, export),
            _ if inst.immediate() & 0xf == MSG_ORDERED_PS_DONE => Ok(()),
            _ => foreign_instruction(cx, inst),
        }
    }

    fn epilogue(&mut self, cx: &mut Cx<'_>) -> Result<(), Fault> {
        self.exports.store(cx)
    }

    fn uses(&self) -> Uses {
        Uses {
            attributes: self.attributes,
            colors: self.exports.colors,
            misfits: self.exports.misfits,
            ..Uses::default()
        }
    }
}
