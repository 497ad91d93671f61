//! A capture's `draw`: its counts and targets, as they stand in the JSON.

use rdna_recomp_abi::launch::{DrawCall, IndexType, Indices, Topology};
use serde::{Deserialize, Serialize};

use super::Capture;
use crate::Result;
use crate::error::ensure;
use crate::json::{look_up, number, optional_number};

/// The hardware's largest target.
const MAX_TARGET_SIDE: u32 = 16384;
const MAX_COLOR_TARGETS: usize = 8;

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
    #[serde(default)]
    pub color_targets: Vec<ColorTarget>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth_target: Option<DepthTarget>,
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
        colors.chain(self.depth_target.iter().map(|target| &*target.name))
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
        ensure!(self.color_targets.len() <= MAX_COLOR_TARGETS, "more than {MAX_COLOR_TARGETS} colour targets");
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
