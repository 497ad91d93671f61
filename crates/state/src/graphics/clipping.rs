//! What happens to a position between its export and the rasterizer, as far as a Vulkan pipeline cannot do it.

use rdna_recomp_abi::interface::ClipSpace;

use crate::registers::reg::{PA_CL_CLIP_CNTL as CLIP, PA_CL_VTE_CNTL as VTE};
use crate::registers::{Field, Registers};

/// How many user clip planes there are. In a set of planes, the near and the far plane follow them.
pub const USER_PLANES: u32 = 6;

/// The enables of `PA_CL_VPORT_XSCALE` and the five registers after it.
const VIEWPORT_ENABLES: [Field; 6] = [
    VTE::VPORT_X_SCALE_ENA,
    VTE::VPORT_X_OFFSET_ENA,
    VTE::VPORT_Y_SCALE_ENA,
    VTE::VPORT_Y_OFFSET_ENA,
    VTE::VPORT_Z_SCALE_ENA,
    VTE::VPORT_Z_OFFSET_ENA,
];

/// A field that is not given asks for nothing that the usual pipeline does not do.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Clipping {
    /// The export's last channel is 1 / w.
    pub inverts_w: bool,
    /// Whether x and y, and whether z, have been divided by w already.
    pub is_divided: [bool; 2],
    /// Which parts of the viewport transform apply, if not all do. The module then makes window coordinates.
    pub window: Option<[bool; 6]>,
    /// The near plane lies at z = -w.
    pub negative_depth: bool,
    /// The module maps that range of depth to Vulkan's own.
    pub converts_depth: bool,
    /// The host must clip at neither the near nor the far plane.
    pub clamps_depth: bool,
    /// The planes whose distances the module computes, to clip by and only to cull by.
    pub planes: [u8; 2],
}

impl Clipping {
    /// `exported` has a bit for each distance that the code exports. It takes the place of that user plane.
    pub fn new(registers: &Registers, exported: u8) -> Self {
        let is_on = |field| registers.field_or(field, 1) != 0;
        let clips = !registers.flag(CLIP::CLIP_DISABLE);
        let enables = VIEWPORT_ENABLES.map(is_on);
        let window = enables.contains(&false).then_some(enables);
        let [near, far] = [CLIP::ZCLIP_NEAR_DISABLE, CLIP::ZCLIP_FAR_DISABLE].map(|off| clips && !registers.flag(off));
        let clamps_depth = window.is_some() || !near || !far;
        let mut planes =
            [(u8::from(near) | u8::from(far) << 1) << USER_PLANES, 0].map(|set| set * u8::from(clamps_depth));
        planes[usize::from(registers.flag(CLIP::UCP_CULL_ONLY_ENA))] |=
            registers.field(CLIP::UCP_ENA) as u8 & !exported & 0u8.wrapping_sub(clips.into());
        Self {
            inverts_w: !is_on(VTE::VTX_W0_FMT),
            is_divided: [VTE::VTX_XY_FMT, VTE::VTX_Z_FMT].map(|field| registers.flag(field)),
            window,
            negative_depth: !is_on(CLIP::DX_CLIP_SPACE_DEF),
            converts_depth: false,
            clamps_depth,
            planes,
        }
    }

    /// This on a host that can, or cannot, clip depth from -w.
    pub fn on_host(self, has_depth_clip_control: bool) -> Self {
        Self { converts_depth: self.negative_depth && !has_depth_clip_control, ..self }
    }

    /// What is left for the pipeline.
    pub fn space(&self) -> ClipSpace {
        let mut space = ClipSpace::default();
        space.window = self.window.is_some();
        space.depth_clamp = self.clamps_depth;
        space.negative_one_to_one = self.negative_depth && !self.converts_depth && self.window.is_none();
        space
    }
}
