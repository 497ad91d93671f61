//! MIMG instructions: takes each lane's address apart, and packs what comes back.

mod bvh;
mod sampler;
mod texture;

use std::array::from_fn;

use rdna_recomp_decoder::{AtomicOp, Dim, Generation, Image, ImageAction, ImageOp, Inst};
use rdna_recomp_state::layouts::Layouts;

use self::sampler::{Request, Sampler};
use self::texture::{TexelAddress, Texture};
use crate::bits::{set_bits, signed};
use crate::format::{Format, Number, Texel};
use crate::guest::Bytes;
use crate::machine::{Machine, NO_MEANING, Outcome};
use crate::memory::Atomic;
use crate::number::{F16, F32};
use crate::wave::Wave;

/// Data that is passed on as it is.
const RAW: Format = Format { widths: &[32; 4], number: Number::Uint };

/// Reads the parts of one lane's address in order.
struct Address<'a> {
    wave: &'a Wave,
    fields: &'a Image,
    lane: u32,
    /// In units of 16 bits.
    position: usize,
}

impl Address<'_> {
    fn next(&mut self, narrow: bool) -> u32 {
        let dword = self.wave.vgpr(self.fields.address(self.position / 2).into(), self.lane);
        let part = if narrow { dword >> (self.position % 2 * 16) & 0xffff } else { dword };
        self.position += if narrow { 1 } else { 2 };
        part
    }

    fn float(&mut self, narrow: bool) -> f64 {
        if narrow { F16 } else { F32 }.value(self.next(narrow).into())
    }

    /// Each group of 16-bit parts starts a new register.
    fn end_group(&mut self) {
        self.position = self.position.next_multiple_of(2);
    }

    fn axes(&self) -> usize {
        self.fields.dim.gradients().into()
    }

    fn has_layer(&self) -> bool {
        matches!(self.fields.dim, Dim::Cube | Dim::D1Array | Dim::D2Array | Dim::D2MsaaArray)
    }

    fn place(mut self, op: ImageOp) -> TexelAddress {
        let (mut place, a16) = (TexelAddress::default(), self.fields.a16);
        for axis in (0..self.axes()).chain(self.has_layer().then_some(2)) {
            place.position[axis] = self.next(a16);
        }
        if matches!(self.fields.dim, Dim::D2Msaa | Dim::D2MsaaArray) {
            place.sample = self.next(a16);
        }
        if op.lod {
            place.level = self.next(a16);
        }
        place
    }

    fn request(mut self, op: ImageOp) -> Request {
        let (mut request, a16) = (Request::default(), self.fields.a16);
        if op.offset {
            let offsets = self.next(false) & u32::MAX >> (32 - 8 * self.axes());
            request.offsets = [0, 8, 16].map(|start| signed((offsets >> start).into(), 6));
        }
        if op.bias {
            request.bias = self.float(a16);
            self.end_group();
        }
        request.reference = op.compare.then(|| self.float(false));
        for gradient in request.gradients.iter_mut().filter(|_| op.gradients) {
            gradient[..self.axes()].fill_with(|| self.float(op.g16));
            self.end_group();
        }
        request.coordinates[..self.axes()].fill_with(|| self.float(a16));
        if self.has_layer() {
            request.coordinates[2] = self.float(a16);
        }
        request.lod = if op.lod_zero { Some(0.0) } else { op.lod.then(|| self.float(a16)) };
        request.min_lod = op.clamp.then(|| self.float(a16));
        request
    }

    fn ray(mut self, pointer_dwords: u8) -> (u64, bvh::Ray) {
        let pointer = (0..pointer_dwords).map(|index| u64::from(self.next(false)) << (32 * index)).sum();
        let (extent, a16) = (self.float(false) as f32, self.fields.a16);
        let [origin, direction, inverse_direction] =
            [false, a16, a16].map(|narrow| from_fn(|_| self.float(narrow) as f32));
        (pointer, bvh::Ray { extent, origin, direction, inverse_direction })
    }
}

impl Machine<'_> {
    pub fn image(&mut self, inst: &Inst, mut fields: Image) -> Outcome {
        let op = inst.info().image().ok_or(NO_MEANING)?;
        let mut words = [0; 8];
        words[..4].copy_from_slice(&self.wave.sgprs::<4>(fields.resource));
        if !fields.r128 && !matches!(op.action, ImageAction::IntersectRay(_)) {
            words = self.wave.sgprs(fields.resource);
        }
        match (self.wave.generation, op.action) {
            (Generation::Gfx12, ImageAction::IntersectRay(_)) => return Err("it traces rays"),
            (Generation::Gfx7, _) => fields.dim = shape(words[3] >> 28, fields.dim == Dim::D2Array, op),
            _ => {}
        }
        let words = Layouts::of(self.wave.generation).image.apply(words);
        // A result may replace an address that a neighbour's derivatives need, so all come last.
        let mut results = Vec::new();
        for lane in self.wave.active_lanes() {
            results.push((lane, self.image_lane(op, &fields, words, lane)?));
        }
        let status = u32::from(fields.tfe || fields.lwe);
        let mut dwords = u32::from(fields.data_dwords(op));
        match op.action {
            ImageAction::Store => return Ok(()),
            ImageAction::Atomic(_) if !fields.glc => return Ok(()),
            ImageAction::Atomic(atomic) => dwords = atomic_bytes(atomic, &fields) / 4 + status,
            ImageAction::IntersectRay(_) => dwords += status,
            _ => {}
        }
        for (lane, result) in results {
            self.wave.set_vector(fields.vdata, dwords - status, lane, result);
            // Every texel is resident.
            self.wave.set_vector(fields.vdata.saturating_add((dwords - status) as u8), status, lane, 0);
        }
        Ok(())
    }

    /// Returns what goes into the lane's data registers.
    fn image_lane(&mut self, op: ImageOp, fields: &Image, words: [u32; 8], lane: u32) -> Outcome<u128> {
        let mut address = Address { wave: self.wave, fields, lane, position: 0 };
        if let ImageAction::IntersectRay(pointer_dwords) = op.action {
            let (pointer, ray) = address.ray(pointer_dwords);
            return Ok(RAW.pack(&bvh::intersect(self.memory, from_fn(|index| words[index]), pointer, &ray), false));
        }
        let Some(texture) = Texture::decode(words).map_err(|_| "the image's format is not known")? else {
            return Ok(0);
        };
        let format = texture.format;
        let enabled = |format: Format, texel: Texel| {
            let channels: Vec<_> =
                set_bits(fields.dmask.max(1).into()).map(|channel| texel[channel as usize]).collect();
            format.pack(&channels, fields.d16)
        };
        let first_channel = set_bits(fields.dmask.into()).next().unwrap_or(0) as usize;
        let load = |place| texture.selectors.load(texture.fetch(self.memory, place), format.one());
        Ok(match op.action {
            ImageAction::GetResInfo => enabled(RAW, texture.info(address.next(fields.a16))),
            ImageAction::Load if op.texels > 1 => {
                let (first, bits) = (address.place(op), row_bits(op, &texture, op.texels)?);
                let count = u32::from(op.texels);
                let element = |place| match texture.address(self.memory, place) {
                    Some(at) if op.packed => self.memory.load(at, bits / 8),
                    _ if op.packed => 0,
                    _ => RAW.pack(&load(place)[..bits as usize / 32], false),
                };
                let steps = (0..count).filter(|_| texture.has_row(first, count));
                let row = steps.map(|step| element(first.in_group(count, step)) << (step * bits)).sum();
                enabled(if op.packed { RAW } else { format }, RAW.unpack(row, false))
            }
            ImageAction::GatherRow(count) if op.packed => {
                let (bits, words) = (row_bits(op, &texture, count)?, self.wave.sampler(fields));
                let cube = fields.dim == Dim::Cube;
                let sampler = Sampler::new(self.memory, texture.unconverted(), words, cube, fields.unorm);
                let request = self.wave.sample_request(op, fields, lane);
                let four = |offset| sampler.gather(&Request { offsets: [offset, 0, 0], ..request }, 0, true);
                let texels = if count == 8 { [four(-2), four(2)].concat() } else { four(0).into() };
                enabled(RAW, RAW.unpack(texels.iter().rfold(0, |row, &texel| row << bits | u128::from(texel)), false))
            }
            ImageAction::Load if op.packed => {
                let bytes = texture.element_bytes();
                let element =
                    texture.address(self.memory, address.place(op)).map_or(0, |at| self.memory.load(at, bytes));
                let extend = op.signed && bytes < 4;
                enabled(
                    RAW,
                    RAW.unpack(if extend { (signed(element as u64, 8 * bytes) as u32).into() } else { element }, false),
                )
            }
            ImageAction::Load => enabled(format, load(address.place(op))),
            ImageAction::LoadSamples => {
                let place = address.place(op);
                let samples: Texel = from_fn(|index| {
                    load(TexelAddress { sample: place.sample.saturating_add(index as u32), ..place })[first_channel]
                });
                format.pack(&samples, fields.d16)
            }
            ImageAction::Store | ImageAction::Atomic(_) => {
                let (first, mut old) = (address.place(op), 0);
                let bits = if op.texels > 1 { row_bits(op, &texture, op.texels)? } else { 0 };
                let count = u32::from(op.texels);
                for step in (0..count).filter(|_| texture.has_row(first, count)) {
                    if let Some(at) = texture.address(self.memory, first.in_group(count, step)) {
                        old = self.write_texel(op, fields, &texture, at, lane, step * bits);
                    }
                }
                old
            }
            _ => {
                let sampler = self.wave.sampler(fields);
                let sampler = Sampler::new(self.memory, texture, sampler, fields.dim == Dim::Cube, fields.unorm);
                let request = self.wave.sample_request(op, fields, lane);
                match op.action {
                    ImageAction::Sample => enabled(format, sampler.sample(&request)),
                    ImageAction::GetLod => {
                        let (clamped, raw) = sampler.lod(&request);
                        enabled(RAW, [sampler.level(clamped), raw, 0.0, 0.0].map(|lod| (lod as f32).to_bits()))
                    }
                    action => {
                        // Before GFX9 an integer format forces nearest filtering, even on a gather.
                        let from_nearest = self.wave.generation == Generation::Gfx7 && format.is_integer();
                        let request = Request { from_nearest, ..request };
                        format.pack(&sampler.gather(&request, first_channel, action != ImageAction::Gather), fields.d16)
                    }
                }
            }
        })
    }

    /// A store or an atomic. Returns the atomic's old value. In a row, the texel's data is `start` bits in.
    fn write_texel(
        &mut self,
        op: ImageOp,
        fields: &Image,
        texture: &Texture,
        address: u64,
        lane: u32,
        start: u32,
    ) -> u128 {
        let count = fields.dmask.count_ones();
        let data = self.wave.vector(fields.vdata, if fields.d16 { count.div_ceil(2) } else { count }, lane);
        if let ImageAction::Atomic(atomic) = op.action {
            let atomic = Atomic::new(atomic, atomic_bytes(atomic, fields), data);
            let old = self.memory.load(address, atomic.bytes);
            self.memory.store(address, atomic.bytes, atomic.apply(old as u64, self.wave.mode).into());
            return old;
        }
        let mut texel = [0; 4];
        for (channel, value) in set_bits(fields.dmask.into()).zip(texture.format.unpack(data, fields.d16)) {
            texel[channel as usize] = value;
        }
        let texel = RAW.unpack(RAW.pack(&texel, false) >> start, false);
        if op.packed {
            self.memory.store(address, texture.element_bytes(), RAW.pack(&texel, false));
        } else if !texture.is_compressed() {
            self.memory.store(address, texture.element_bytes(), texture.format.encode(texture.selectors.store(texel)));
        }
        0
    }
}

/// How GFX7 reads an address, given the T#'s type and whether the instruction says that it has a layer.
fn shape(kind: u32, has_layer: bool, op: ImageOp) -> Dim {
    let [plain, layered] = match Dim::ALL[kind as usize % 8] {
        Dim::D1 | Dim::D1Array => [Dim::D1, Dim::D1Array],
        Dim::D3 => [Dim::D3; 2],
        Dim::Cube if op.has_sampler() => [Dim::Cube; 2],
        Dim::D2Msaa | Dim::D2MsaaArray => [Dim::D2Msaa, Dim::D2MsaaArray],
        Dim::D2 | Dim::D2Array | Dim::Cube => [Dim::D2, Dim::D2Array],
    };
    if has_layer { layered } else { plain }
}

impl Wave {
    fn sampler(&self, fields: &Image) -> [u32; 4] {
        Layouts::of(self.generation).sampler.apply(self.sgprs(fields.sampler))
    }

    fn sample_request(&self, op: ImageOp, fields: &Image, lane: u32) -> Request {
        let of_lane = |lane| Address { wave: self, fields, lane, position: 0 }.request(op);
        let mut request = of_lane(lane);
        if request.lod.is_none() && !op.gradients {
            // Each four lanes are a square of pixels, whether or not they are on.
            let [corner, right, below] = [0, 1, 2].map(|index| of_lane(lane & !3 | index).coordinates);
            request.gradients = [right, below].map(|other| from_fn(|axis| other[axis] - corner[axis]));
        }
        request
    }
}

/// The bits that each of a row's texels takes in registers. They follow each other from the left.
fn row_bits(op: ImageOp, texture: &Texture, texels: u8) -> Outcome<u32> {
    let bits = if op.packed { 8 * texture.element_bytes() } else { 32 * texture.format.widths.len() as u32 };
    if bits * u32::from(texels) > u128::BITS { Err("a row of this format is illegal") } else { Ok(bits) }
}

/// DMASK counts the operand's dwords.
fn atomic_bytes(op: AtomicOp, fields: &Image) -> u32 {
    if fields.dmask.count_ones() > Atomic::operand_dwords(op, 4) { 8 } else { 4 }
}
