//! Where two pictures of one target differ.

use std::fmt;

use rdna_recomp_replay::capture::{Channel, Draw, Number, TargetFormat};
use rdna_recomp_replay::{Capture, Outputs, Result};
use serde::Serialize;

use crate::words::{count, list};

/// Vulkan leaves the precision of interpolation and filtering to the host. Filter weights may have only 8 bits.
const ROUNDING: f64 = 2.0 / 255.0;

/// One output of a draw.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub name: &'a str,
    pub format: &'static TargetFormat,
    pub width: u32,
}

/// How two pictures differ. Layers lie one below the other.
#[derive(Debug, Clone, Serialize)]
pub struct Difference {
    pub target: String,
    /// Who made each picture.
    pub makers: [&'static str; 2],
    pub pixels: u64,
    /// The pixels that differ by no more than two right renderers may.
    pub rounded: u64,
    /// Those that differ by more.
    pub wrong: u64,
    /// The top left and the bottom right of the wrong ones.
    pub bounds: [[u32; 2]; 2],
    /// The pixel that differs most, and its value in each picture.
    pub worst: Option<([u32; 2], [String; 2])>,
    /// A PNG: the second picture in dark grey, with rounded pixels in blue and wrong ones in red.
    #[serde(skip)]
    pub map: Vec<u8>,
}

pub fn targets(draw: &Draw) -> Result<Vec<Target<'_>>> {
    Ok(draw.outputs()?.into_iter().map(|(name, format)| Target { name, format, width: draw.width }).collect())
}

/// How each target of `outputs` differs from the picture that the emulator saved with the draw.
pub fn against_emulator(capture: &Capture, outputs: &Outputs, maker: &'static str) -> Result<Vec<Difference>> {
    compare_targets(capture, outputs, ["the emulator", maker], |name| {
        capture.draw()?.pictures().find(|(known, ..)| *known == name)?.2.after.as_deref()
    })
}

/// How each target of a device's run differs from the interpreter's.
pub fn against_interpreter(capture: &Capture, device: &Outputs, reference: &Outputs) -> Result<Vec<Difference>> {
    compare_targets(capture, device, ["the interpreter", "the device"], |name| reference.get(name))
}

fn compare_targets<'a>(
    capture: &Capture,
    outputs: &Outputs,
    makers: [&'static str; 2],
    first: impl Fn(&str) -> Option<&'a [u8]>,
) -> Result<Vec<Difference>> {
    let targets = capture.draw().map(targets).transpose()?.unwrap_or_default();
    let pair = |target: Target| Some(target.compare(makers, [first(target.name)?, outputs.get(target.name)?]));
    targets.into_iter().filter_map(pair).collect()
}

impl Target<'_> {
    /// A pixel's channels, in the order of RGBA.
    pub fn describe(&self, texels: &[u8], [x, y]: [u32; 2]) -> Option<String> {
        let size = self.format.bytes() as usize;
        let texel = texels.chunks_exact(size).nth(y as usize * self.width as usize + x as usize)?;
        let channels = "RGBAD".chars().filter_map(|name| self.format.channels.iter().find(|it| it.name == name));
        let number = |channel| match (self.format.value(texel, channel), self.format.number) {
            (value, Number::Uint | Number::Sint) => value.to_string(),
            (value, _) if self.format.number == Number::Float || self.format.is_depth() => {
                format!("{:?}", value as f32)
            }
            (value, _) => format!("{value:.3}"),
        };
        Some(format!("({})", list(channels.map(number))))
    }

    /// How far apart two values of a channel are, where 1 is the most that rounding explains.
    fn distance(&self, channel: &Channel, [a, b]: [f64; 2]) -> f64 {
        let allowed = match self.format.number {
            _ if a == b || a.is_nan() && b.is_nan() => return 0.0,
            _ if !(a - b).is_finite() => return f64::INFINITY,
            Number::Uint | Number::Sint => 0.5,
            _ if self.format.is_depth() => 2.0 / 65535.0,
            // Floats of 10 and 11 bits have 5 and 6 bits of fraction.
            Number::Float => ROUNDING.max(0.5_f64.powi(channel.bits as i32 - 5)) * a.abs().max(b.abs()).max(1.0),
            _ => ROUNDING.max(1.0 / (0.5_f64.powi(-(channel.bits as i32)) - 1.0)),
        };
        (a - b).abs() / allowed
    }

    pub fn compare(&self, makers: [&'static str; 2], pictures: [&[u8]; 2]) -> Result<Difference> {
        /// A whole step of a channel must count as rounding, whichever way its division rounds.
        const MOST_ROUNDING: f64 = 1.001;
        let (format, size) = (self.format, self.format.bytes() as usize);
        let (mut rounded, mut wrong, mut worst, mut bounds) = (0, 0, (MOST_ROUNDING, None), [[u32::MAX; 2], [0; 2]]);
        let mut map = Vec::new();
        for (index, (a, b)) in (0..).zip(pictures[0].chunks_exact(size).zip(pictures[1].chunks_exact(size))) {
            let distance = |channel| self.distance(channel, [a, b].map(|texel| format.value(texel, channel)));
            let (distance, at) =
                (format.channels.iter().map(distance).fold(0.0, f64::max), [index % self.width, index / self.width]);
            if distance > worst.0 {
                worst = (distance, Some(at));
            }
            map.extend(if distance > MOST_ROUNDING {
                wrong += 1;
                bounds = [[0, 1].map(|n| bounds[0][n].min(at[n])), [0, 1].map(|n| bounds[1][n].max(at[n]))];
                [255, 48, 48, 255]
            } else {
                let grey = format.shades(b).into_iter().map(|shade| shade / 9).sum();
                rounded += u64::from(distance > 0.0);
                [grey, grey, if distance > 0.0 { grey + 70 } else { grey }, 255]
            });
        }
        let values = |at| (at, pictures.map(|texels| self.describe(texels, at).unwrap_or_default()));
        Ok(Difference {
            target: self.name.into(),
            makers,
            pixels: map.len() as u64 / 4,
            rounded,
            wrong,
            bounds: if wrong == 0 { [[0; 2]; 2] } else { bounds },
            worst: worst.1.map(values),
            map: TargetFormat::color("R8G8B8A8_UNORM")?.png(&map, self.width)?,
        })
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { target, makers: [first, second], pixels, rounded, wrong, .. } = self;
        let Some(([x, y], [a, b])) = &self.worst else {
            write!(f, "`{target}`: {second} draws what {first} does")?;
            return if *rounded == 0 {
                Ok(())
            } else {
                write!(f, ", apart from rounding in {}", count(*rounded, "pixel"))
            };
        };
        let [[left, top], [right, bottom]] = self.bounds;
        write!(
            f,
            "`{target}`: {second} differs from {first} in {wrong} of {pixels} pixels, between {left},{top} and \
             {right},{bottom}. The worst is {x},{y}, where {first} has {a} and {second} has {b}"
        )
    }
}
