//! The data formats that buffers and images share, and the selectors that arrange their channels.

use crate::bits::{field, ones, signed};
use crate::number::{F16, F32, Float, Rounding, power_of_two};

/// Four channels as a shader sees them: `f32` bits, or integers.
pub(crate) type Texel = [u32; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Number {
    Unorm,
    Snorm,
    /// GFX7's, which has no zero.
    SnormOgl,
    Uscaled,
    Sscaled,
    Uint,
    Sint,
    Float,
    Srgb,
    /// Three fractions, then the exponent that they share.
    SharedExponent,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Format {
    /// The width of each channel, from the lowest bits.
    pub widths: &'static [u32],
    pub number: Number,
}

impl Format {
    pub fn from_code(code: u32) -> Option<Self> {
        use Number::*;
        const NARROW: &[Number] = &[Unorm, Snorm, Uscaled, Sscaled, Uint, Sint];
        const ALL: &[Number] = &[Unorm, Snorm, Uscaled, Sscaled, Uint, Sint, Float];
        const WIDE: &[Number] = &[Uint, Sint, Float];
        /// The first code of a layout, and the kinds of number that follow from there.
        const LAYOUTS: &[(u32, &[u32], &[Number])] = &[
            (1, &[8], NARROW),
            (7, &[16], ALL),
            (14, &[8, 8], NARROW),
            (20, &[32], WIDE),
            (23, &[16, 16], ALL),
            (30, &[11, 11, 10], ALL),
            (37, &[10, 11, 11], ALL),
            (44, &[2, 10, 10, 10], NARROW),
            (50, &[10, 10, 10, 2], NARROW),
            (56, &[8, 8, 8, 8], NARROW),
            (62, &[32, 32], WIDE),
            (65, &[16, 16, 16, 16], ALL),
            (72, &[32, 32, 32], WIDE),
            (75, &[32, 32, 32, 32], WIDE),
            (128, &[8], &[Srgb]),
            (129, &[8, 8], &[Srgb]),
            (130, &[8, 8, 8, 8], &[Srgb]),
            (132, &[9, 9, 9, 5], &[SharedExponent]),
            (133, &[5, 6, 5], &[Unorm]),
            (134, &[5, 5, 5, 1], &[Unorm]),
            (135, &[1, 5, 5, 5], &[Unorm]),
            (136, &[4, 4, 4, 4], &[Unorm]),
            (137, &[4, 4], &[Unorm]),
        ];
        if let Some(data @ 1..=12) = code.checked_sub(rdna_recomp_state::buffers::Format::SNORM_OGL_BASE) {
            let (_, widths, numbers) = LAYOUTS[data as usize - 1];
            return numbers.contains(&Snorm).then_some(Self { widths, number: SnormOgl });
        }
        let &(first, widths, numbers) = LAYOUTS.iter().rfind(|layout| layout.0 <= code)?;
        Some(Self { widths, number: *numbers.get((code - first) as usize)? })
    }

    pub fn bytes(self) -> u32 {
        self.widths.iter().sum::<u32>() / 8
    }

    pub fn is_integer(self) -> bool {
        matches!(self.number, Number::Uint | Number::Sint)
    }

    pub fn one(self) -> u32 {
        if self.is_integer() { 1 } else { 1f32.to_bits() }
    }

    /// As a buffer load before GFX9, which takes a two-bit alpha as unsigned.
    pub fn decode_with_unsigned_alpha(self, element: u128) -> Texel {
        let number = match self.number {
            _ if self.widths.get(3) != Some(&2) => self.number,
            Number::Snorm | Number::SnormOgl => Number::Unorm,
            Number::Sscaled => Number::Uscaled,
            Number::Sint => Number::Uint,
            unsigned => unsigned,
        };
        let ([red, green, blue, _], [.., alpha]) = (self.decode(element), Self { number, ..self }.decode(element));
        [red, green, blue, alpha]
    }

    /// Channels that are not stored read as 0, and alpha as 1.
    pub fn decode(self, mut element: u128) -> Texel {
        let mut texel = [0, 0, 0, self.one()];
        let shared_exponent = field(element as u32, 27, 5) as i32;
        for (channel, &width) in self.widths.iter().enumerate() {
            let raw = element as u64 & ones(width);
            element >>= width;
            let float = |value: f64| (value as f32).to_bits();
            texel[channel] = match self.number {
                Number::Uint => raw as u32,
                Number::Sint => signed(raw, width) as u32,
                Number::Float if width == 32 => raw as u32,
                Number::Float => float(small_float(width).value(raw)),
                Number::Srgb if channel < 3 => float(srgb_to_linear(raw as f64 / ones(width) as f64)),
                Number::Unorm | Number::Srgb => float(raw as f64 / ones(width) as f64),
                Number::Snorm => float((signed(raw, width) as f64 / ones(width - 1) as f64).max(-1.0)),
                Number::SnormOgl => float((2 * signed(raw, width) + 1) as f64 / ones(width) as f64),
                Number::Uscaled => float(raw as f64),
                Number::Sscaled => float(signed(raw, width) as f64),
                Number::SharedExponent if channel < 3 => float(raw as f64 * power_of_two(shared_exponent - 24)),
                Number::SharedExponent => float(1.0),
            };
        }
        texel
    }

    pub fn encode(self, texel: Texel) -> u128 {
        let values = texel.map(|bits| f64::from(f32::from_bits(bits)));
        if self.number == Number::SharedExponent {
            return encode_shared_exponent(values).into();
        }
        self.widths.iter().enumerate().rev().fold(0, |element, (channel, &width)| {
            let (bits, value) = (texel[channel], values[channel]);
            let (largest, half) = (ones(width) as i64, ones(width - 1) as i64);
            let raw = match self.number {
                Number::Uint => i64::from(bits).min(largest),
                Number::Sint => i64::from(bits as i32).clamp(-half - 1, half),
                Number::Float if width == 32 => bits.into(),
                Number::Float if width == 16 => F16.encode(value, Rounding::TowardZero) as i64,
                Number::Float if value < 0.0 => 0,
                Number::Float => small_float(width).encode(value, Rounding::TowardZero) as i64,
                Number::Srgb if channel < 3 => to_unorm(linear_to_srgb(value), width),
                Number::Unorm | Number::Uscaled | Number::Srgb | Number::SharedExponent => to_unorm(value, width),
                Number::Snorm | Number::Sscaled => to_snorm(value, width),
                Number::SnormOgl => (((value as f32).clamp(-1.0, 1.0) * largest as f32) / 2.0).floor() as i64,
            };
            element << width | (raw & largest) as u128
        })
    }

    /// Lays channels out as they go into registers: one to each, or with `d16` two.
    pub fn pack(self, channels: &[u32], d16: bool) -> u128 {
        channels.iter().rev().fold(0, |registers, &channel| match d16 {
            false => registers << 32 | u128::from(channel),
            true => registers << 16 | u128::from(self.narrow(channel)),
        })
    }

    /// A channel in 16 bits.
    fn narrow(self, channel: u32) -> u16 {
        let float = |bits: u32, rounding| F16.encode(F32.value(bits.into()), rounding) as u16;
        match self.number {
            Number::Uint => channel.min(u16::MAX.into()) as u16,
            Number::Sint => (channel as i32).clamp(i16::MIN.into(), i16::MAX.into()) as u16,
            Number::Float | Number::SharedExponent => float(channel, Rounding::TowardZero),
            // The hardware rounds the quotient once. Where its f32 lies halfway between two f16, it was rounded up.
            Number::Unorm | Number::Snorm if channel & 0x1fff == 0x1000 => float(channel, Rounding::TowardZero),
            _ => float(channel, Rounding::NearestEven),
        }
    }

    /// The inverse of [`Self::pack`].
    pub fn unpack(self, registers: u128, d16: bool) -> Texel {
        std::array::from_fn(|index| {
            let half = (registers >> (16 * index)) as u16;
            match self.number {
                _ if !d16 => (registers >> (32 * index)) as u32,
                Number::Uint => half.into(),
                Number::Sint => half as i16 as u32,
                _ => (F16.value(half.into()) as f32).to_bits(),
            }
        })
    }
}

pub(crate) fn to_unorm(value: f64, width: u32) -> i64 {
    (value.clamp(0.0, 1.0) * ones(width) as f64).round() as i64
}

pub(crate) fn to_snorm(value: f64, width: u32) -> i64 {
    (value.clamp(-1.0, 1.0) * ones(width - 1) as f64).round() as i64
}

/// The 10- and 11-bit floats are `f16` with a shorter fraction, and their sign is not stored.
fn small_float(width: u32) -> Float {
    if width == 16 { F16 } else { Float { fraction_bits: width - F16.exponent_bits, ..F16 } }
}

fn srgb_to_linear(value: f64) -> f64 {
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

fn linear_to_srgb(value: f64) -> f64 {
    if value <= 0.003_130_8 { value * 12.92 } else { 1.055 * value.powf(1.0 / 2.4) - 0.055 }
}

fn encode_shared_exponent([r, g, b, _]: [f64; 4]) -> u32 {
    const LARGEST: f64 = 65408.0;
    let fractions =
        |exponent: i32| [r, g, b].map(|v| (v.clamp(0.0, LARGEST) * power_of_two(24 - exponent)).round() as u32);
    let exponent = (0..31).find(|&exponent| fractions(exponent).iter().all(|&v| v < 512)).unwrap_or(31);
    let [r, g, b] = fractions(exponent);
    r | g << 9 | b << 18 | (exponent as u32) << 27
}

/// The `DST_SEL` fields of a descriptor: 0 and 1 are constants, and 4 to 7 are the stored channels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Selectors(pub [u32; 4]);

impl Selectors {
    /// The channels of `format` in order, then zeros.
    pub fn identity(format: Format) -> Self {
        Self(std::array::from_fn(|index| if index < format.widths.len() { 4 + index as u32 } else { 0 }))
    }

    pub fn from_word(word: u32) -> Self {
        Self(std::array::from_fn(|index| field(word, 3 * index as u32, 3)))
    }

    pub fn load(self, stored: Texel, one: u32) -> Texel {
        self.0.map(|selector| match selector {
            4.. => stored[selector as usize - 4],
            1 => one,
            _ => 0,
        })
    }

    /// The inverse of [`Self::load`]. A channel that nothing selects is stored as 0.
    pub fn store(self, data: Texel) -> Texel {
        [4, 5, 6, 7]
            .map(|channel| self.0.iter().position(|&selector| selector == channel).map_or(0, |index| data[index]))
    }
}
