//! Random addresses. They keep clear of texel edges and of the middle between levels, where hosts may round either way.

use fastrand::Rng;
use rdna_recomp_decoder::{Dim, ImageAction};

use super::{Probe, floats, pairs};
use crate::program::image::Texture;

impl Probe {
    /// The address registers of four lanes. `taken` keeps lanes from writing the same texel.
    pub(super) fn addresses(&self, rng: &mut Rng, texture: &Texture, taken: &mut Vec<Vec<u32>>) -> Vec<u32> {
        match self.op.action {
            ImageAction::GetResInfo => (0..4).map(|_| rng.u32(0..texture.levels)).collect(),
            _ if self.op.has_sampler() => self.sampled_quad(rng, texture),
            _ => (0..4).flat_map(|_| self.free_texel(rng, texture, taken)).collect(),
        }
    }

    fn axes(&self) -> usize {
        self.dim.gradients().into()
    }

    fn has_layer(&self) -> bool {
        matches!(self.dim, Dim::Cube | Dim::D1Array | Dim::D2Array | Dim::D2MsaaArray)
    }

    fn free_texel(&self, rng: &mut Rng, texture: &Texture, taken: &mut Vec<Vec<u32>>) -> Vec<u32> {
        let mut candidates = std::iter::repeat_with(|| self.texel(rng, texture));
        let parts = candidates.find(|parts| !taken.contains(parts)).unwrap_or_default();
        taken.push(parts.clone());
        if self.has("a16") { pairs(parts) } else { parts }
    }

    fn texel(&self, rng: &mut Rng, texture: &Texture) -> Vec<u32> {
        // Outside an image, Vulkan gives 1 for an alpha that the format lacks.
        let strays = self.op.action != ImageAction::Load || self.op.packed || texture.format == super::RGBA32_FLOAT;
        let mut below = |end: u32| if strays && rng.u8(..8) == 0 { end + rng.u32(0..2) } else { rng.u32(0..end) };
        let level = if self.op.lod { below(texture.levels) } else { 0 };
        let extent = texture.extent(level);
        let axes = (0..self.axes()).chain(self.has_layer().then_some(2));
        let mut parts: Vec<_> = axes.map(|axis| below(extent[axis])).collect();
        parts[0] -= parts[0] % u32::from(self.op.texels);
        if matches!(self.dim, Dim::D2Msaa | Dim::D2MsaaArray) {
            parts.push(if self.op.action == ImageAction::LoadSamples { 0 } else { below(texture.samples) });
        }
        parts.extend(self.op.lod.then_some(level));
        parts
    }

    /// The lanes lie a power of two texels apart, for which every host finds the same level of detail.
    fn sampled_quad(&self, rng: &mut Rng, texture: &Texture) -> Vec<u32> {
        let (op, axes, a16, cube) = (self.op, self.axes(), self.has("a16"), self.dim == Dim::Cube);
        let counts_texels = self.has("unorm") || self.sampler.contains("unnormalized");
        let texel = |axis: usize| if counts_texels { 1.0 } else { 1.0 / texture.size[axis] as f32 };
        let step = [1.0, 2.0, 4.0][rng.usize(..3)];
        let place = |axis: usize| {
            let size = texture.size[axis] as i32;
            let whole = match (cube, axis) {
                (false, _) => rng.i32(-size / 2..size + size / 4),
                // Past a cube's corner, a host may make up any texel.
                (true, 1) => size + rng.i32(size / 4..size / 2),
                (true, _) => size + rng.i32(op.offset.into()..size - 5),
            };
            (whole as f32 + [0.25, 0.75][rng.usize(..2)]) * texel(axis)
        };
        let corner: Vec<f32> = (0..axes).map(place).collect();
        let along = if cube { [0, 1] } else { [rng.usize(..axes), rng.usize(..axes)] };
        let slopes = along.map(|along| Vec::from_iter((0..axes).map(|a| f32::from(a == along) * step * texel(a))));
        let face = (8 * rng.u32(0..texture.size[2].div_ceil(6)) + rng.u32(0..6)) as f32;
        let lod =
            |rng: &mut Rng| if counts_texels { 0.0 } else { rng.i32(-1..3) as f32 + [0.25, 0.75][rng.usize(..2)] };
        let (bias, level, clamp) = (lod(rng) - 1.0, lod(rng), lod(rng));

        let lane = |lane: usize| {
            let mut address = Vec::new();
            if op.offset {
                let reach = if cube { 1 } else { 31 };
                address.push((0..3).map(|axis| (rng.i32(-reach..=reach) as u32 & 0x3f) << (8 * axis)).sum());
            }
            address.extend(floats(op.bias.then_some(bias).as_slice(), a16));
            address.extend(op.compare.then(|| ((2 * rng.u32(0..128) + 1) as f32 / 256.0).to_bits()));
            address.extend(slopes.iter().filter(|_| op.gradients).flat_map(|slopes| floats(slopes, op.g16)));
            let moved = |axis: usize| [0.0, slopes[0][axis], slopes[1][axis], slopes[0][axis] + slopes[1][axis]][lane];
            let mut body: Vec<_> = (0..axes).map(|axis| corner[axis] + moved(axis)).collect();
            let layer = if cube { face } else { rng.i32(-1..4) as f32 + [0.25, 0.75][rng.usize(..2)] };
            body.extend(self.has_layer().then_some(layer));
            body.extend(op.lod.then_some(level).or(op.clamp.then_some(clamp)));
            address.extend(floats(&body, a16));
            address
        };
        (0..4).flat_map(lane).collect()
    }
}
