//! Packs quads into pixel waves, runs them, and takes their exports to the frame.
//!
//! A wave fills with quads in the order of their primitives, so it may hold several primitives, and the same pixel twice.

use std::array::from_fn;
use std::rc::Rc;

use rdna_recomp_decoder::Export;
use rdna_recomp_state::Stage;
use rdna_recomp_state::registers::reg::{self, DB_SHADER_CONTROL as CONTROL, SPI_BARYC_CNTL as BARYCENTRICS};

use super::frame::Sample;
use super::raster::{Quad, sample_place};
use super::{Pipeline, Program};
use crate::Error;
use crate::bits::{bit, field, ones, set_bits, signed};
use crate::export::{Exported, Exports};
use crate::journal::{Fate, Watch, Watched};
use crate::number::F16;
use crate::wave::Wave;

/// How many VGPRs each bit of `SPI_PS_INPUT_ADDR` takes.
const INPUT_SIZES: [u32; 16] = [2, 2, 2, 3, 2, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1];
const CENTRE: [f64; 2] = [0.5; 2];
/// The first and the last value of `SPI_SHADER_COL_FORMAT` that packs 16-bit channels.
const PACKED_FORMATS: std::ops::RangeInclusive<u32> = 4..=8;

/// The quads of the next wave, each with its sample if samples are shaded one by one.
pub(super) type PendingQuads = Vec<(Quad, Option<u32>)>;

/// One lane of a pixel wave.
struct Pixel<'a> {
    quad: &'a Quad,
    at: [u32; 2],
    coverage: u32,
    sample: Option<u32>,
}

impl Pixel<'_> {
    /// The samples that take its result. A helper has none.
    fn own_samples(&self) -> u32 {
        self.sample.map_or(self.coverage, |sample| self.coverage & 1 << sample)
    }
}

fn lanes_of(quads: &PendingQuads) -> impl Iterator<Item = (u32, Pixel<'_>)> {
    let pixels = quads.iter().flat_map(|&(ref quad, sample)| {
        (0..4).map(move |index| Pixel { quad, at: quad.pixel(index), coverage: quad.coverage[index], sample })
    });
    (0..).zip(pixels)
}

impl Pipeline<'_> {
    pub(super) fn add_quad(&mut self, mut quad: Quad) -> Result<(), Error> {
        self.scheduler.report.covered_pixels += quad.coverage.iter().filter(|&&samples| samples != 0).count() as u64;
        if self.tests_early() {
            for index in 0..4 {
                for number in set_bits(quad.coverage[index].into()) {
                    let (sample, depth) = self.sample(&quad, quad.pixel(index), number);
                    quad.coverage[index] &= !(u32::from(!self.frame.test_depth(sample, depth, 0)) << number);
                    if quad.coverage[index] == 0 && self.is_watched(quad.pixel(index)) {
                        self.scheduler.memory.journal.open(Stage::Ps, [0, 0], |story| {
                            (story.vertices, story.fate) = (quad.primitive.vertices.clone(), Some(Fate::Hidden(depth)));
                        });
                    }
                }
            }
        }
        let covered = quad.coverage.iter().fold(0, |all, samples| all | samples);
        let samples: Vec<_> = match self.shades_each_sample() {
            true => set_bits(covered.into()).map(Some).collect(),
            false => (covered != 0).then_some(None).into_iter().collect(),
        };
        for sample in samples {
            self.pending.push((quad.clone(), sample));
            if 4 * self.pending.len() as u32 == self.registers.wave_size(Stage::Ps) {
                self.shade_pixels()?;
            }
        }
        Ok(())
    }

    fn is_watched(&self, pixel: [u32; 2]) -> bool {
        self.scheduler.memory.journal.watch == Some(Watch::Pixel(pixel))
    }

    fn tests_early(&self) -> bool {
        self.registers.flag(CONTROL::DEPTH_BEFORE_SHADER)
    }

    fn shades_each_sample(&self) -> bool {
        use reg::SPI_PS_INPUT_ENA::{LINEAR_SAMPLE_ENA, PERSP_SAMPLE_ENA, POS_X_FLOAT_ENA, POS_Y_FLOAT_ENA};
        let any = |inputs: [_; 2]| inputs.into_iter().any(|input| self.registers.flag(input));
        match self.registers.is_set(reg::DB_EQAA) {
            true => self.registers.field(reg::DB_EQAA::PS_ITER_SAMPLES) != 0,
            false => {
                any([PERSP_SAMPLE_ENA, LINEAR_SAMPLE_ENA])
                    || self.registers.field(BARYCENTRICS::POS_FLOAT_LOCATION) == 2
                        && any([POS_X_FLOAT_ENA, POS_Y_FLOAT_ENA])
            }
        }
    }

    /// One sample of a pixel, and the primitive's depth there.
    fn sample(&self, quad: &Quad, at: [u32; 2], number: u32) -> (Sample, f32) {
        let depth = quad.primitive.at(within(at, sample_place(self.frame.samples, number))).z;
        (Sample { at, layer: quad.primitive.layer, number }, depth as f32)
    }

    /// Runs the quads that are waiting.
    pub(super) fn shade_pixels(&mut self) -> Result<(), Error> {
        let quads = std::mem::take(&mut self.pending);
        let (mut exports, mut watched) = (Exports::default(), Watched::default());
        if let Some(program) = self.program(Stage::Ps).filter(|_| !quads.is_empty()) {
            let mut waves = [self.launch_pixels(program, &quads)];
            self.scheduler.run_group(&mut waves, self.registers.field(reg::SPI_SHADER_PGM_RSRC2_PS::EXTRA_LDS_SIZE))?;
            [Wave { exports, watched, .. }] = waves;
        }
        for (lane, pixel) in lanes_of(&quads).filter(|(_, pixel)| pixel.own_samples() != 0) {
            let fate = match bit(exports.killed, lane) {
                true => Fate::Killed,
                false => self.write_pixel(&pixel, |target| exports.get(target, lane)),
            };
            watched.edit(lane, |story| story.fate = Some(fate));
        }
        Ok(())
    }

    fn launch_pixels(&self, program: &Program, quads: &PendingQuads) -> Wave {
        use reg::SPI_SHADER_PGM_RSRC2_PS::{LOAD_COLLISION_WAVEID, SCRATCH_EN};
        let is_new = |n: usize| n == 0 || !Rc::ptr_eq(&quads[n - 1].0.primitive, &quads[n].0.primitive);
        let primitive_mask = (1..quads.len()).filter(|&n| is_new(n)).map(|n| 1 << (15 + n)).sum();
        let covered = lanes_of(quads).filter(|(_, pixel)| pixel.own_samples() != 0).map(|(lane, _)| 1 << lane).sum();
        let further = self.registers.field(LOAD_COLLISION_WAVEID) + self.registers.field(SCRATCH_EN);
        let mut wave = self.launch(program, 0, covered, &[primitive_mask, 0, 0][..=further as usize]);
        wave.attributes = (0..quads.len()).filter(|&n| is_new(n)).map(|n| quads[n].0.primitive.attributes).collect();

        let [allotted, enabled] =
            [reg::SPI_PS_INPUT_ADDR, reg::SPI_PS_INPUT_ENA].map(|inputs| self.registers.get(inputs));
        for (lane, pixel) in lanes_of(quads) {
            let (inputs, mut next) = (self.pixel_inputs(&pixel), 0);
            for input in set_bits(field(allotted, 0, 16).into()) {
                let size = INPUT_SIZES[input as usize];
                for (number, value) in (next..next + size).zip(inputs[input as usize]).filter(|_| bit(enabled, input)) {
                    wave.set_vgpr(number, lane, value);
                }
                next += size;
            }
            if pixel.own_samples() != 0 && self.is_watched(pixel.at) {
                wave.watch(lane, &self.scheduler.memory.journal);
                wave.watched.edit(lane, |story| story.vertices.clone_from(&pixel.quad.primitive.vertices));
            }
        }
        wave
    }

    /// The values for each bit of `SPI_PS_INPUT_ENA`.
    fn pixel_inputs(&self, pixel: &Pixel) -> [[u32; 3]; 16] {
        let (primitive, samples) = (&pixel.quad.primitive, self.frame.samples);
        let centroid = match pixel.coverage {
            partial @ 1.. if u64::from(partial) != ones(samples) => sample_place(samples, partial.trailing_zeros()),
            _ => CENTRE,
        };
        let own = pixel.sample.map_or(CENTRE, |sample| sample_place(samples, sample));
        let [at_sample, at_centre, at_centroid] =
            [own, CENTRE, centroid].map(|place| primitive.at(within(pixel.at, place)));
        let place = match self.registers.field(BARYCENTRICS::POS_FLOAT_LOCATION) {
            1 => centroid,
            2 => own,
            _ => CENTRE,
        };
        let position = primitive.at(within(pixel.at, place));
        let [x, y] = within(pixel.at, if self.registers.flag(BARYCENTRICS::POS_FLOAT_ULC) { [0.0; 2] } else { place });

        let floats = |values: &[f64]| from_fn(|n| values.get(n).map_or(0, |&value| (value as f32).to_bits()));
        let ([i, j], w) = (at_centre.perspective, at_centre.w);
        let face = match self.registers.flag(BARYCENTRICS::FRONT_FACE_ALL_BITS) {
            true => [primitive.is_front.into(), 0, 0],
            false => floats(&[if primitive.is_front { 1.0 } else { -1.0 }]),
        };
        [
            floats(&at_sample.perspective),
            floats(&at_centre.perspective),
            floats(&at_centroid.perspective),
            floats(&[i / w, j / w, w.recip()]),
            floats(&at_sample.linear),
            floats(&at_centre.linear),
            floats(&at_centroid.linear),
            // Lines are not stippled.
            [0; 3],
            floats(&[x]),
            floats(&[y]),
            floats(&[position.z]),
            floats(&[position.w]),
            face,
            [pixel.sample.unwrap_or(0) << 8 | primitive.layer << 16, 0, 0],
            [pixel.coverage, 0, 0],
            [pixel.at[0] | pixel.at[1] << 16, 0, 0],
        ]
    }

    fn write_pixel(&mut self, pixel: &Pixel, exported: impl Fn(u8) -> Exported) -> Fate {
        let registers = self.registers;
        let [depth, stencil, mask, _] = match exported(Export::MRTZ) {
            [first, second, ..] if PACKED_FORMATS.contains(&registers.get(reg::SPI_SHADER_Z_FORMAT)) => {
                [None, first.map(|pair| pair >> 16), second, None]
            }
            dwords => dwords,
        };
        let depth = depth.filter(|_| registers.flag(CONTROL::Z_EXPORT_ENABLE)).map(f32::from_bits);
        let stencil = stencil.filter(|_| registers.flag(CONTROL::STENCIL_TEST_VAL_EXPORT_ENABLE)).unwrap_or(0) as u8;
        let mask = mask.filter(|_| registers.flag(CONTROL::MASK_EXPORT_ENABLE)).unwrap_or(u32::MAX);

        let formats = registers.get(reg::SPI_SHADER_COL_FORMAT);
        let color = |export: u32| unpack_color(field(formats, 4 * export, 4), exported(Export::MRT0 + export as u8));
        let [produced, writable] =
            [reg::CB_SHADER_MASK, reg::CB_TARGET_MASK].map(|mask| registers.given(mask).unwrap_or(u32::MAX));
        let mut fate = Fate::Masked;
        for number in set_bits((pixel.own_samples() & mask).into()) {
            let (sample, interpolated) = self.sample(pixel.quad, pixel.at, number);
            let depth = depth.unwrap_or(interpolated);
            if !self.tests_early() && !self.frame.test_depth(sample, depth, stencil) {
                fate = if fate == Fate::Written { fate } else { Fate::Hidden(depth) };
                continue;
            }
            fate = Fate::Written;
            // Exports go to the targets that the shader produces, in order.
            for (export, target) in (0..).zip((0..8).filter(|target| field(produced, 4 * target, 4) != 0)) {
                let channels = field(produced & writable, 4 * target, 4);
                let swap = field(registers.get(reg::CB_COLOR0_INFO.at(target)), 11, 2);
                self.frame.write_color(target as usize, sample, [color(export), color(1)], channels, swap);
            }
        }
        fate
    }
}

fn within(pixel: [u32; 2], place: [f64; 2]) -> [f64; 2] {
    from_fn(|axis| f64::from(pixel[axis]) + place[axis])
}

/// The four channels of an export in one of the formats of `SPI_SHADER_COL_FORMAT`, as `f32` bits or integers.
fn unpack_color(format: u32, [x, y, z, w]: Exported) -> Exported {
    let float = |value: f64| (value as f32).to_bits();
    let widen = |half: u32| match format {
        4 => float(F16.value(half.into())),
        5 => float(f64::from(half) / 65535.0),
        6 => float((f64::from(half as i16) / 32767.0).max(-1.0)),
        7 => half,
        _ => signed(half.into(), 16) as u32,
    };
    match format {
        1 => [x, None, None, None],
        2 => [x, y, None, None],
        3 => [x, None, None, y],
        9 => [x, y, z, w],
        _ if PACKED_FORMATS.contains(&format) => {
            from_fn(|n| [x, y][n / 2].map(|pair| widen(field(pair, 16 * (n as u32 % 2), 16))))
        }
        _ => [None; 4],
    }
}
