//! A target's texels as a PNG, for people to look at.

use half::f16;

use crate::capture::{Channel, Number, TargetFormat};
use crate::{Error, Result};

/// Alpha is left out, since a target that holds data there would look empty. Integers show their low byte, and depth is
/// grey. Layers lie one below the other.
pub(crate) fn encode(texels: &[u8], format: &TargetFormat, width: u32) -> Result<Vec<u8>> {
    let channels =
        ['R', 'G', 'B'].map(|name| format.channels.iter().find(|channel| [name, 'D'].contains(&channel.name)));
    let shades = |texel: &[u8]| {
        let bits = texel.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte));
        channels.map(|channel| channel.map_or(0, |channel| shade(bits, channel, format.number)))
    };
    let pixels: Vec<u8> = texels.chunks_exact(format.bytes() as usize).flat_map(shades).collect();

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, (pixels.len() / 3) as u32 / width);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels)).map_err(Error::invalid)?;
    Ok(file)
}

fn shade(texel: u128, channel: &Channel, number: Number) -> u8 {
    let most = u32::MAX >> (32 - channel.bits);
    let bits = (texel >> channel.offset) as u32 & most;
    let value = match (number, channel.bits) {
        (Number::Uint | Number::Sint, _) => return bits as u8,
        (Number::Unorm | Number::Srgb, _) => bits as f32 / most as f32,
        (Number::Snorm, _) => (bits ^ (most / 2 + 1)) as f32 / most as f32,
        (Number::Float, 32) => f32::from_bits(bits),
        // The narrower floats are halves without their sign and last bits.
        (Number::Float, width) => f16::from_bits((bits << 15u32.saturating_sub(width)) as u16).to_f32(),
    };
    (value * 255.0).round() as u8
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
            let file = encode(texel, TargetFormat::color(name).unwrap(), 1).unwrap();
            let mut pixel = [0; 3];
            png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap().next_frame(&mut pixel).unwrap();
            assert_eq!(pixel, colour, "{name}");
        }
    }
}
