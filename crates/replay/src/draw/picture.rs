//! A target's texels as numbers, and as a PNG for people to look at.

use half::f16;

use crate::capture::{Channel, Number, TargetFormat};
use crate::{Error, Result};

impl TargetFormat {
    /// Alpha is left out, since a target that holds data there would look empty. Layers lie one below the other.
    pub fn png(&self, texels: &[u8], width: u32) -> Result<Vec<u8>> {
        let pixels: Vec<u8> = texels.chunks_exact(self.bytes() as usize).flat_map(|texel| self.shades(texel)).collect();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, (pixels.len() / 3) as u32 / width);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels)).map_err(Error::invalid)?;
        Ok(file)
    }

    /// Red, green and blue. Integers show their low byte, and depth is grey.
    pub fn shades(&self, texel: &[u8]) -> [u8; 3] {
        let shade = |channel: &Channel| match (self.number, self.value(texel, channel)) {
            (Number::Uint | Number::Sint, value) => value as i64 as u8,
            (Number::Snorm, value) => ((value + 1.0) * 127.5).round() as u8,
            (_, value) => (value * 255.0).round() as u8,
        };
        let channel = |name| self.channels.iter().find(|channel| [name, 'D'].contains(&channel.name));
        ['R', 'G', 'B'].map(|name| channel(name).map_or(0, shade))
    }

    /// One channel of a texel. sRGB is not decoded.
    pub fn value(&self, texel: &[u8], channel: &Channel) -> f64 {
        let all = texel.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte));
        let (most, spare) = (u32::MAX >> (32 - channel.bits), 32 - channel.bits);
        let bits = (all >> channel.offset) as u32 & most;
        let signed = f64::from((bits << spare) as i32 >> spare);
        match (self.number, channel.bits) {
            (Number::Uint, _) => bits.into(),
            (Number::Sint, _) => signed,
            (Number::Unorm | Number::Srgb, _) => f64::from(bits) / f64::from(most),
            (Number::Snorm, _) => (signed / f64::from(most / 2)).max(-1.0),
            (Number::Float, 32) => f32::from_bits(bits).into(),
            // The narrower floats are halves without their sign and last bits.
            (Number::Float, width) => f16::from_bits((bits << 15u32.saturating_sub(width)) as u16).into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_format_shows_its_colour() {
        let cases: [(&str, &[u8], [u8; 3]); 6] = [
            ("B8G8R8A8_UNORM", &[1, 2, 3, 0], [3, 2, 1]),
            ("R5G6B5_UNORM_PACK16", &0xf81fu16.to_le_bytes(), [255, 0, 255]),
            ("B10G11R11_UFLOAT_PACK32", &(0x380u32 | 0x1e0 << 22).to_le_bytes(), [128, 0, 255]),
            ("R16G16_SFLOAT", &[0, 0xbc, 0, 0x44], [0, 255, 0]),
            ("R8G8_SNORM", &[0x80, 0x7f], [0, 255, 0]),
            ("R32_UINT", &[7, 1, 0, 0], [7, 0, 0]),
        ];
        for (name, texel, colour) in cases {
            let file = TargetFormat::color(name).unwrap().png(texel, 1).unwrap();
            let mut pixel = [0; 3];
            png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap().next_frame(&mut pixel).unwrap();
            assert_eq!(pixel, colour, "{name}");
        }
    }
}
