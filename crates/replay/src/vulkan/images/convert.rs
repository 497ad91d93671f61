//! Texels of formats that Vulkan lacks, as 32-bit components.

use rdna_recomp::images::ImageDescriptor;
use rdna_recomp::resources::{ElementLayout, NumericKind};

use crate::{Error, Result};

/// How to fill the image of a view that is `converted`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Conversion {
    layout: ElementLayout,
}

impl Conversion {
    pub fn new(descriptor: &ImageDescriptor) -> Result<Self> {
        let format = descriptor.format();
        let layout = format
            .layout()
            .ok_or_else(|| Error::Device(format!("the runner cannot convert image format {}", format.0)))?;
        Ok(Self { layout })
    }

    pub fn texel_bytes(&self) -> u64 {
        16
    }

    pub fn apply(&self, row: &[u8]) -> Vec<u8> {
        let texels = row.chunks_exact(self.layout.bytes() as usize);
        let texels = texels.map(|bytes| bytes.iter().rfold(0, |texel: u128, &byte| texel << 8 | u128::from(byte)));
        texels.flat_map(|texel| (0..4).flat_map(move |at| self.component(texel, at).to_le_bytes())).collect()
    }

    /// The guest's bytes for a row of the image.
    pub fn undo(&self, row: &[u8]) -> Vec<u8> {
        let texel = |texel: &[u8]| {
            let fields = (0..4).zip(texel.as_chunks().0).filter(|&(at, _)| self.layout.bits[at] != 0);
            let fields = fields.map(|(at, &bytes)| {
                u128::from(self.field(u32::from_le_bytes(bytes), at)) << self.layout.bit_offset(at)
            });
            fields.sum::<u128>().to_le_bytes().into_iter().take(self.layout.bytes() as usize)
        };
        row.chunks_exact(self.texel_bytes() as usize).flat_map(texel).collect()
    }

    /// The inverse of [`Self::component`]. The module has made an integer fit already.
    fn field(&self, component: u32, at: usize) -> u32 {
        let (bits, float) = (u32::from(self.layout.bits[at]), f32::from_bits(component));
        let most = u32::MAX >> (32 - bits);
        let (unsigned, signed) = (most as f32, (most >> 1) as f32);
        most & match self.layout.kind {
            NumericKind::Unorm => (float.clamp(0.0, 1.0) * unsigned).round_ties_even() as u32,
            NumericKind::Snorm => (float.clamp(-1.0, 1.0) * signed).round_ties_even() as i32 as u32,
            NumericKind::SnormOgl => (float.clamp(-1.0, 1.0) * unsigned / 2.0).floor() as i32 as u32,
            NumericKind::Uscaled => float.clamp(0.0, unsigned) as u32,
            NumericKind::Sscaled => float.clamp(-signed - 1.0, signed) as i32 as u32,
            NumericKind::Float if bits < 16 && float < 0.0 => 0,
            NumericKind::Float if bits < 16 => u32::from(half::f16::from_f32(float).to_bits()) >> (15 - bits),
            _ => component,
        }
    }

    fn component(&self, texel: u128, at: usize) -> u32 {
        let (bits, kind) = (u32::from(self.layout.bits[at]), self.layout.kind);
        if bits == 0 {
            return if kind.is_integer() { u32::from(at == 3) } else { f32::from(at == 3).to_bits() };
        }
        let top = ((texel >> self.layout.bit_offset(at)) as u32) << (32 - bits);
        let (unsigned, signed, most) = (top >> (32 - bits), top as i32 >> (32 - bits), u32::MAX >> (32 - bits));
        let float = match kind {
            NumericKind::Unorm => unsigned as f32 / most as f32,
            NumericKind::Snorm => (signed as f32 / (most >> 1) as f32).max(-1.0),
            NumericKind::SnormOgl => (2 * signed + 1) as f32 / most as f32,
            NumericKind::Uscaled => unsigned as f32,
            NumericKind::Sscaled => signed as f32,
            NumericKind::Sint => return signed as u32,
            // Narrower floats are halves without a sign.
            NumericKind::Float if bits <= 16 => {
                half::f16::from_bits((top >> (16 + u32::from(bits < 16))) as u16).to_f32()
            }
            _ => return unsigned,
        };
        float.to_bits()
    }
}
