//! What a saved draw draws to. Callers give Vulkan's numbers, and the file holds Vulkan's names.

use std::io;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::save::invalid;

/// The attachments of a draw.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Targets {
    /// Width and height.
    pub size: [u32; 2],
    /// 1 by default.
    pub layers: u32,
    /// 1, 2, 4 or 8.
    pub samples: u32,
    /// Each as x, y, width and height. With none, one covers the targets.
    pub viewports: Vec<[u16; 4]>,
    /// Culling, winding and the direction of y.
    pub rasterizer: Rasterizer,
    /// They are saved as `color0`, `color1` and so on.
    pub colors: Vec<ColorTarget>,
    /// It is saved as `depth`.
    pub depth: Option<DepthTarget>,
}

/// The pipeline's state that decides where a primitive lands, and whether it is drawn. All is off by default.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rasterizer {
    /// `VK_CULL_MODE_FRONT_BIT`
    pub cull_front: bool,
    /// `VK_CULL_MODE_BACK_BIT`
    pub cull_back: bool,
    /// `VK_FRONT_FACE_CLOCKWISE`
    pub clockwise: bool,
    /// The viewports have a negative height, so that y points up.
    pub flip_y: bool,
}

/// One colour attachment.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct ColorTarget {
    /// A `VkFormat`.
    pub format: u32,
    /// What it starts as, without a picture from before the draw.
    pub clear: [f64; 4],
    /// The `VkBlendFactor`s of source and destination, whose products are added.
    pub blend: Option<[u32; 2]>,
    /// What your own renderer had there.
    pub pictures: Pictures,
}

/// The depth attachment.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct DepthTarget {
    /// A `VkFormat`.
    pub format: u32,
    /// What it starts as, without a picture from before the draw.
    pub clear: f32,
    /// A `VkCompareOp`.
    pub compare: u32,
    /// Whether a pixel that passes leaves the depth as it is.
    pub read_only: bool,
    /// What your own renderer had there.
    pub pictures: Pictures,
}

/// A target's texels as `vkCmdCopyImageToBuffer` packs them: no padding, the top row first, layer after layer.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Pictures {
    /// A replay starts from this. Only for targets of one sample.
    pub before: Option<Vec<u8>>,
    /// A replay is compared with this.
    pub after: Option<Vec<u8>>,
}

impl Default for Targets {
    fn default() -> Self {
        let (viewports, rasterizer, colors, depth) = Default::default();
        Self { size: [1; 2], layers: 1, samples: 1, viewports, rasterizer, colors, depth }
    }
}

impl ColorTarget {
    /// A target that starts as zeros and is not blended.
    pub fn new(format: u32) -> Self {
        Self { format, clear: [0.0; 4], blend: None, pictures: Pictures::default() }
    }
}

impl DepthTarget {
    /// A target that starts as 1.
    pub fn new(format: u32, compare: u32) -> Self {
        Self { format, clear: 1.0, compare, read_only: false, pictures: Pictures::default() }
    }
}

const COLOR_NAMES: [&str; 8] = ["color0", "color1", "color2", "color3", "color4", "color5", "color6", "color7"];
const DEPTH_NAME: &str = "depth";
const COMPARISONS: [&str; 8] =
    ["never", "less", "equal", "less_or_equal", "greater", "not_equal", "greater_or_equal", "always"];

impl Targets {
    /// The fields of a capture's `draw` that describe them.
    pub(super) fn json(&self) -> io::Result<Value> {
        if self.colors.len() > COLOR_NAMES.len() {
            return Err(invalid(format!("a draw has at most {} colour targets", COLOR_NAMES.len())));
        }
        if self.samples != 1 && self.pictures().iter().any(|(_, pictures)| pictures.before.is_some()) {
            return Err(invalid("only a target of one sample can start from a picture"));
        }
        let colors = self.colors.iter().zip(COLOR_NAMES).map(|(target, name)| {
            let mut json =
                json!({ "name": name, "format": format_name(target.format)?, "clear": finite(target.clear)? });
            if let Some([source, destination]) = target.blend {
                json["blend"] = json!([factor_name(source)?, factor_name(destination)?]);
            }
            Ok(json)
        });
        let mut json = json!({
            "width": self.size[0],
            "height": self.size[1],
            "layers": self.layers,
            "samples": self.samples,
            "viewports": self.viewports,
            "rasterizer": self.rasterizer,
            "color_targets": colors.collect::<io::Result<Value>>()?,
        });
        if let Some(&DepthTarget { format, clear, compare, read_only, .. }) = self.depth.as_ref() {
            let name = COMPARISONS.get(compare as usize).ok_or_else(|| unknown("VkCompareOp", compare))?;
            let [clear] = finite([clear.into()])?;
            json["depth_target"] =
                json!({ "name": DEPTH_NAME, "format": format_name(format)?, "clear": clear, "compare": name });
            json["depth_target"]["read_only"] = read_only.into();
        }
        Ok(json)
    }

    /// Those that were given, by their target's name.
    pub(super) fn pictures(&self) -> Vec<(&'static str, &Pictures)> {
        let colors = COLOR_NAMES.into_iter().zip(self.colors.iter().map(|target| &target.pictures));
        let all = colors.chain(self.depth.iter().map(|target| (DEPTH_NAME, &target.pictures)));
        all.filter(|(_, pictures)| pictures.before.is_some() || pictures.after.is_some()).collect()
    }
}

/// JSON has no other numbers.
fn finite<const N: usize>(values: [f64; N]) -> io::Result<[f64; N]> {
    values.iter().all(|value| value.is_finite()).then_some(values).ok_or_else(|| invalid("a clear value is not finite"))
}

fn unknown(what: &str, number: u32) -> io::Error {
    invalid(format!("a capture's target cannot have the {what} {number}"))
}

fn factor_name(factor: u32) -> io::Result<String> {
    // Each is followed by one minus itself.
    let pairs = [
        (2, "src_color"),
        (4, "dst_color"),
        (6, "src_alpha"),
        (8, "dst_alpha"),
        (15, "src1_color"),
        (17, "src1_alpha"),
    ];
    let named = pairs.into_iter().flat_map(|(at, name)| [(at, name.into()), (at + 1, format!("one_minus_{name}"))]);
    let mut all = named.chain([(0, "zero".into()), (1, "one".into())]);
    all.find(|(number, _)| *number == factor).map(|(_, name)| name).ok_or_else(|| unknown("VkBlendFactor", factor))
}

fn format_name(format: u32) -> io::Result<String> {
    const BYTES: &[&str] = &["UNORM", "SNORM", "", "", "UINT", "SINT", "SRGB"];
    const SHORTS: &[&str] = &["UNORM", "SNORM", "", "", "UINT", "SINT", "SFLOAT"];
    const DWORDS: &[&str] = &["UINT", "SINT", "SFLOAT"];
    // The first number of a run of formats, and their name with `*` for the part that differs.
    let runs: [(u32, &str, &[&str]); 18] = [
        (2, "*_UNORM_PACK16", &["R4G4B4A4", "B4G4R4A4", "R5G6B5", "B5G6R5", "R5G5B5A1", "B5G5R5A1", "A1R5G5B5"]),
        (9, "R8_*", BYTES),
        (16, "R8G8_*", BYTES),
        (37, "R8G8B8A8_*", BYTES),
        (44, "B8G8R8A8_*", BYTES),
        (51, "A8B8G8R8_*_PACK32", BYTES),
        (58, "A2R10G10B10_*_PACK32", &BYTES[..6]),
        (64, "A2B10G10R10_*_PACK32", &BYTES[..6]),
        (70, "R16_*", SHORTS),
        (77, "R16G16_*", SHORTS),
        (91, "R16G16B16A16_*", SHORTS),
        (98, "R32_*", DWORDS),
        (101, "R32G32_*", DWORDS),
        (107, "R32G32B32A32_*", DWORDS),
        (122, "B10G11R11_*_PACK32", &["UFLOAT"]),
        (124, "D16_*", &["UNORM"]),
        (126, "D32_*", &["SFLOAT"]),
        (128, "*_S8_UINT", &["D16_UNORM", "D24_UNORM", "D32_SFLOAT"]),
    ];
    let name = runs.into_iter().find_map(|(first, pattern, parts)| {
        let part = parts.get(format.checked_sub(first)? as usize).filter(|part| !part.is_empty())?;
        Some(pattern.replace('*', part))
    });
    name.ok_or_else(|| unknown("VkFormat", format))
}
