//! A capture's `draw`: its counts and targets, as they stand in the JSON.

use ash::vk;
use rdna_recomp::interface::COLOR_TARGETS;
use rdna_recomp::launch::{DrawCall, IndexType, Indices, Topology};
use rdna_recomp::{Registers, reg};
use serde::{Deserialize, Serialize};

use super::target_format::Channel;
use super::{Capture, MAX_MEMORY_BYTES, Pictures, Rasterizer, TargetFormat};
use crate::Result;
use crate::error::ensure;
use crate::json::{look_up, number, optional_number};

/// The hardware's largest target.
const MAX_TARGET_SIDE: u32 = 16384;
const MAX_LAYERS: u32 = 2048;
const MAX_VIEWPORTS: usize = 16;

/// One draw.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Draw {
    /// One of [`Topology::NAMES`].
    pub topology: String,
    /// With `indices`, the number of indices.
    #[serde(deserialize_with = "number")]
    pub vertex_count: u32,
    #[serde(deserialize_with = "number")]
    pub instance_count: u32,
    #[serde(default, deserialize_with = "number")]
    pub first_vertex: u32,
    #[serde(default, deserialize_with = "number")]
    pub first_instance: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub indices: Option<IndexBuffer>,
    #[serde(default, deserialize_with = "optional_number", skip_serializing_if = "Option::is_none")]
    pub patch_control_points: Option<u32>,
    #[serde(deserialize_with = "number")]
    pub width: u32,
    #[serde(deserialize_with = "number")]
    pub height: u32,
    /// One if left out. A target's output holds its layers one after another.
    #[serde(default, deserialize_with = "optional_number", skip_serializing_if = "Option::is_none")]
    pub layers: Option<u32>,
    /// One if left out. A target's output is the mean of the samples; for integers and depth, sample 0.
    #[serde(default, deserialize_with = "optional_number", skip_serializing_if = "Option::is_none")]
    pub samples: Option<u32>,
    /// Each as x, y, width and height. With none, one covers the targets.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub viewports: Vec<[u16; 4]>,
    #[serde(default)]
    pub rasterizer: Rasterizer,
    #[serde(default)]
    pub color_targets: Vec<ColorTarget>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth_target: Option<DepthTarget>,
    /// Scaling widens lines, which are otherwise one pixel wide.
    #[serde(skip)]
    pub line_width: Option<u32>,
}

/// Indices that start at a memory region's first byte.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct IndexBuffer {
    pub memory: String,
    /// `u8`, `u16` or `u32`.
    #[serde(rename = "type")]
    pub ty: String,
    /// Whether an index of all ones ends a strip or fan.
    #[serde(default)]
    pub restart: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ColorTarget {
    pub name: String,
    /// A `VkFormat` without its prefix.
    pub format: String,
    #[serde(default)]
    pub clear: [f64; 4],
    /// The `VkBlendFactor`s of source and destination, without their prefix. The products are added.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blend: Option<[String; 2]>,
    #[serde(skip)]
    pub pictures: Pictures,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DepthTarget {
    pub name: String,
    /// A `VkFormat` without its prefix.
    pub format: String,
    pub clear: f32,
    /// A `VkCompareOp` without its prefix.
    pub compare: String,
    /// The name of the stencil output. Stencil starts as 0, and each pixel that passes writes its reference.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stencil: Option<String>,
    /// Whether a pixel that passes leaves the depth as it is.
    #[serde(default)]
    pub read_only: bool,
    #[serde(skip)]
    pub pictures: Pictures,
}

/// A blend factor, with the hardware's number for it.
type BlendFactor = (vk::BlendFactor, u32);

impl ColorTarget {
    pub(crate) fn blend_factors(&self) -> Result<Option<[BlendFactor; 2]>> {
        use vk::BlendFactor as F;
        const FACTORS: &[(&str, BlendFactor)] = &[
            ("zero", (F::ZERO, 0)),
            ("one", (F::ONE, 1)),
            ("src_color", (F::SRC_COLOR, 2)),
            ("one_minus_src_color", (F::ONE_MINUS_SRC_COLOR, 3)),
            ("src_alpha", (F::SRC_ALPHA, 4)),
            ("one_minus_src_alpha", (F::ONE_MINUS_SRC_ALPHA, 5)),
            ("dst_alpha", (F::DST_ALPHA, 6)),
            ("one_minus_dst_alpha", (F::ONE_MINUS_DST_ALPHA, 7)),
            ("dst_color", (F::DST_COLOR, 8)),
            ("one_minus_dst_color", (F::ONE_MINUS_DST_COLOR, 9)),
            ("src1_color", (F::SRC1_COLOR, 15)),
            ("one_minus_src1_color", (F::ONE_MINUS_SRC1_COLOR, 16)),
            ("src1_alpha", (F::SRC1_ALPHA, 17)),
            ("one_minus_src1_alpha", (F::ONE_MINUS_SRC1_ALPHA, 18)),
        ];
        let Some([source, destination]) = &self.blend else { return Ok(None) };
        Ok(Some([look_up("blend factor", source, FACTORS)?, look_up("blend factor", destination, FACTORS)?]))
    }
}

impl DepthTarget {
    pub(crate) fn compare_op(&self) -> Result<vk::CompareOp> {
        let names = ["never", "less", "equal", "less_or_equal", "greater", "not_equal", "greater_or_equal", "always"];
        let ops: Vec<_> = names.into_iter().zip((0..).map(vk::CompareOp::from_raw)).collect();
        look_up("depth comparison", &self.compare, &ops)
    }
}

impl Draw {
    /// The counts, with the indices at their guest address in `capture`.
    pub fn call(&self, capture: &Capture) -> Result<DrawCall> {
        let mut call = DrawCall::new(look_up("topology", &self.topology, Topology::NAMES)?, self.vertex_count);
        call.instances = self.instance_count;
        call.first_vertex = self.first_vertex;
        call.first_instance = self.first_instance;
        call.indices = self.indices.as_ref().map(|indices| indices.locate(capture, self.vertex_count)).transpose()?;
        Ok(call)
    }

    /// The names of the outputs that the targets become.
    pub(super) fn target_names(&self) -> impl Iterator<Item = &str> {
        let colors = self.color_targets.iter().map(|target| &*target.name);
        let depth = self.depth_target.iter().flat_map(|target| [Some(&*target.name), target.stencil.as_deref()]);
        colors.chain(depth.flatten())
    }

    /// Each colour and depth target's name and format, and what the emulator that saved the draw had there.
    pub fn pictures(&self) -> impl Iterator<Item = (&str, Result<&'static TargetFormat>, &Pictures)> {
        let colors = self.color_targets.iter().map(|it| (&*it.name, TargetFormat::color(&it.format), &it.pictures));
        colors.chain(self.depth_target.iter().map(|it| (&*it.name, TargetFormat::depth(&it.format), &it.pictures)))
    }

    pub fn pictures_mut(&mut self, name: &str) -> Option<&mut Pictures> {
        let colors = self.color_targets.iter_mut().map(|target| (&target.name, &mut target.pictures));
        let mut all = colors.chain(self.depth_target.iter_mut().map(|target| (&target.name, &mut target.pictures)));
        all.find(|(known, _)| *known == name).map(|(_, pictures)| pictures)
    }

    /// Adds the registers that a guest would set for these targets, where they are not given.
    pub fn describe_targets(&self, registers: &mut Registers) -> Result<()> {
        let mut derived = Registers::new();
        for (n, target) in (0..COLOR_TARGETS as u32).zip(&self.color_targets) {
            let format = TargetFormat::color(&target.format)?;
            derived.set_field(reg::CB_COLOR0_INFO::FORMAT.at(n), format.hardware_layout().unwrap_or(0));
            derived.set_field(reg::CB_COLOR0_INFO::NUMBER_TYPE.at(n), format.number as u32);
            if let (0, Some([(_, source), (_, destination)])) = (n, target.blend_factors()?) {
                derived.set_field(reg::CB_BLEND0_CONTROL::ENABLE, 1);
                derived.set_field(reg::CB_BLEND0_CONTROL::COLOR_SRCBLEND, source);
                derived.set_field(reg::CB_BLEND0_CONTROL::COLOR_DESTBLEND, destination);
            }
        }
        // A module reads the viewport if it must do some of the transform itself.
        let [x, y, width, height] =
            self.viewports.first().map_or([0, 0, self.width, self.height], |it| it.map(u32::from)).map(|it| it as f32);
        let (y, height) = if self.rasterizer.flip_y { (y + height, -height) } else { (y, height) };
        let depth =
            if registers.field_or(reg::PA_CL_CLIP_CNTL::DX_CLIP_SPACE_DEF, 1) == 0 { [0.5; 2] } else { [1.0, 0.0] };
        let transform = [[width / 2.0, x + width / 2.0], [height / 2.0, y + height / 2.0], depth];
        if registers.is_set(reg::PA_CL_VTE_CNTL) {
            (0..)
                .zip(transform.as_flattened())
                .for_each(|(n, it)| derived.set(reg::PA_CL_VPORT_XSCALE.at(n), it.to_bits()));
        }
        derived.merge(registers);
        *registers = derived;
        Ok(())
    }

    /// This draw with the formats that its attachments need. Where `CB_COLORn_INFO` is given, its `COMP_SWAP` decides
    /// the order in memory. With `in_part`, a module does what no Vulkan format can, and otherwise the caller does all.
    pub fn with_swaps(&self, registers: &Registers, in_part: bool) -> Result<Draw> {
        let mut draw = self.clone();
        for (n, target) in (0..COLOR_TARGETS as u32).zip(&mut draw.color_targets) {
            let Some(swap) = registers.given_field(reg::CB_COLOR0_INFO::COMP_SWAP.at(n)) else { continue };
            let named = TargetFormat::color(&target.format)?;
            let wanted = named.in_order(if in_part { swap } else { 0 });
            let Some(format) = wanted.filter(|format| *format != named) else { continue };
            let (index, clear) = (|channel: &Channel| "RGBA".find(channel.name).unwrap_or(0), target.clear);
            format
                .channels
                .iter()
                .zip(&named.channels)
                .for_each(|(new, old)| target.clear[index(new)] = clear[index(old)]);
            target.format = format!("{:?}", format.vulkan);
        }
        Ok(draw)
    }

    /// This draw with targets `scale` times as wide and high, which start from enlarged pictures.
    pub fn scaled(mut self, scale: u32, capture: &Capture) -> Result<Draw> {
        let (width, names) =
            (self.width as usize, self.pictures().map(|(name, format, _)| Ok((name.to_owned(), format?.bytes()))));
        for (name, bytes) in names.collect::<Result<Vec<_>>>()? {
            let enlarged = |row: &[u8]| {
                row.chunks(bytes as usize)
                    .flat_map(|texel| texel.repeat(scale as usize))
                    .collect::<Vec<_>>()
                    .repeat(scale as usize)
            };
            let Some(pictures) = self.pictures_mut(&name) else { continue };
            let before =
                pictures.before.take().map(|texels| texels.chunks(width * bytes as usize).flat_map(enlarged).collect());
            *pictures = Pictures { before, after: None };
        }
        (self.width, self.height, self.line_width) = (self.width * scale, self.height * scale, Some(scale));
        self.viewports.iter_mut().flatten().for_each(|length| *length = length.saturating_mul(scale as u16));
        self.check(capture).map(|()| self)
    }

    pub(super) fn check(&self, capture: &Capture) -> Result<()> {
        let patches = self.call(capture)?.topology == Topology::PatchList;
        ensure!(
            patches == self.patch_control_points.is_some(),
            "`patch_control_points` goes with the topology `patch_list`, and only with it"
        );
        ensure!(
            [self.width, self.height].iter().all(|side| (1..=MAX_TARGET_SIDE).contains(side)),
            "the draw is {} by {} pixels; each side must be from 1 to {MAX_TARGET_SIDE}",
            self.width,
            self.height
        );
        ensure!(self.color_targets.len() <= COLOR_TARGETS, "more than {COLOR_TARGETS} colour targets");
        self.check_targets()?;
        self.check_pictures()
    }

    fn check_pictures(&self) -> Result<()> {
        for (name, format, Pictures { before, after }) in self.pictures() {
            let sides = [self.width, self.height, self.layers.unwrap_or(1), format?.bytes()];
            let size: usize = sides.into_iter().map(|side| side as usize).product();
            for given in [before, after].into_iter().flatten().map(Vec::len) {
                ensure!(given == size, "a picture of `{name}` has {given} bytes, but the target has {size}");
            }
            let has_one_sample = self.samples.unwrap_or(1) == 1;
            ensure!(
                before.is_none() || has_one_sample,
                "`{name}` has several samples, so it cannot start from a picture"
            );
        }
        Ok(())
    }

    fn check_targets(&self) -> Result<()> {
        let (layers, samples) = (self.layers.unwrap_or(1), self.samples.unwrap_or(1));
        ensure!((1..=MAX_LAYERS).contains(&layers), "`layers` is {layers}; it must be from 1 to {MAX_LAYERS}");
        ensure!(matches!(samples, 1 | 2 | 4 | 8), "`samples` is {samples}; it must be 1, 2, 4 or 8");
        ensure!(self.viewports.len() <= MAX_VIEWPORTS, "more than {MAX_VIEWPORTS} viewports");
        for &[x, y, width, height] in &self.viewports {
            let fits = |start: u16, size: u16, side| size > 0 && u32::from(start) + u32::from(size) <= side;
            ensure!(
                fits(x, width, self.width) && fits(y, height, self.height),
                "a viewport is empty or leaves the targets"
            );
        }
        let mut texel_bytes = 0;
        for (n, target) in self.color_targets.iter().enumerate() {
            let (name, format) = (&target.name, TargetFormat::color(&target.format)?);
            texel_bytes += format.bytes();
            let Some(factors) = target.blend_factors()? else { continue };
            ensure!(!format.is_integer(), "`{name}` holds integers, which cannot be blended");
            let second_source = factors.iter().any(|(factor, _)| *factor >= vk::BlendFactor::SRC1_COLOR);
            ensure!(
                !second_source || (n, self.color_targets.len()) == (0, 1),
                "a second source needs `{name}` to be the only colour target"
            );
        }
        if let Some(target) = &self.depth_target {
            let (name, format) = (&target.name, TargetFormat::depth(&target.format)?);
            texel_bytes += format.bytes();
            target.compare_op()?;
            ensure!((0.0..=1.0).contains(&target.clear), "`{name}` is cleared to a depth outside 0 to 1");
            ensure!(target.stencil.is_none() || format.has_stencil, "the format of `{name}` has no stencil");
        }
        let bytes: u64 = [self.width, self.height, layers, samples, texel_bytes].map(u64::from).iter().product();
        ensure!(bytes <= MAX_MEMORY_BYTES, "the targets take {bytes} bytes; the most is {MAX_MEMORY_BYTES}");
        Ok(())
    }
}

impl IndexBuffer {
    fn locate(&self, capture: &Capture, count: u32) -> Result<Indices> {
        let types = [("u8", IndexType::U8), ("u16", IndexType::U16), ("u32", IndexType::U32)];
        let ty = look_up("index type", &self.ty, &types)?;
        let region = capture.region(&self.memory)?;
        let held = region.bytes.len() / ty.bytes() as usize;
        ensure!(held >= count as usize, "the draw has {count} indices, but `{}` holds {held}", self.memory);
        ensure!(region.address % u64::from(ty.bytes()) == 0, "the indices in `{}` are not aligned", self.memory);
        let mut indices = Indices::new(region.address, ty);
        indices.restart = self.restart.then(|| u32::MAX >> (32 - 8 * ty.bytes()));
        Ok(indices)
    }
}
