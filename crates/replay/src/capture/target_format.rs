//! The formats of render targets. Vulkan's names spell out their layout, so the name is the table.

use std::sync::LazyLock;

use ash::vk;

use crate::Result;
use crate::json::look_up;

/// How a channel's bits are read. The number is the hardware's `NUMBER_TYPE`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Number {
    Unorm = 0,
    Snorm = 1,
    Uint = 4,
    Sint = 5,
    Srgb = 6,
    Float = 7,
}

/// Where a channel lies in a texel, counted from its lowest bit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Channel {
    /// One of `RGBAD`.
    pub name: char,
    pub offset: u32,
    pub bits: u32,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TargetFormat {
    pub vulkan: vk::Format,
    /// Without stencil, which is copied out apart.
    pub channels: Vec<Channel>,
    pub number: Number,
    pub has_stencil: bool,
}

/// The channel widths of each colour layout, lowest first, with its value of `CB_COLORn_INFO.FORMAT`.
const HARDWARE_LAYOUTS: [(&[u32], u32); 15] = [
    (&[8], 1),
    (&[16], 2),
    (&[8, 8], 3),
    (&[32], 4),
    (&[16, 16], 5),
    (&[11, 11, 10], 6),
    (&[10, 10, 10, 2], 9),
    (&[8, 8, 8, 8], 10),
    (&[32, 32], 11),
    (&[16, 16, 16, 16], 12),
    (&[32, 32, 32, 32], 14),
    (&[5, 6, 5], 16),
    (&[5, 5, 5, 1], 17),
    (&[1, 5, 5, 5], 18),
    (&[4, 4, 4, 4], 19),
];

static FORMATS: LazyLock<Vec<(String, TargetFormat)>> = LazyLock::new(|| {
    let uncompressed = (1..vk::Format::BC1_RGB_UNORM_BLOCK.as_raw()).map(vk::Format::from_raw);
    uncompressed.filter_map(|vulkan| Some((format!("{vulkan:?}"), TargetFormat::parse(vulkan)?))).collect()
});

impl TargetFormat {
    pub fn color(name: &str) -> Result<&'static TargetFormat> {
        Self::find("colour format", name, |format| format.hardware_layout().is_some() && !format.is_depth())
    }

    pub fn depth(name: &str) -> Result<&'static TargetFormat> {
        Self::find("depth format", name, TargetFormat::is_depth)
    }

    fn find(what: &str, name: &str, suits: fn(&TargetFormat) -> bool) -> Result<&'static TargetFormat> {
        let named = FORMATS.iter().map(|(name, format)| (name.as_str(), format));
        look_up(what, name, &named.filter(|(_, format)| suits(format)).collect::<Vec<_>>())
    }

    fn parse(vulkan: vk::Format) -> Option<TargetFormat> {
        let name = format!("{vulkan:?}");
        let mut parts = name.split('_');
        let layout = parts.next()?;
        let number = match parts.next()? {
            "UNORM" => Number::Unorm,
            "SNORM" => Number::Snorm,
            "UINT" => Number::Uint,
            "SINT" => Number::Sint,
            "SRGB" => Number::Srgb,
            "SFLOAT" | "UFLOAT" => Number::Float,
            _ => return None,
        };
        let names = layout.chars().filter(char::is_ascii_alphabetic);
        let widths = layout.split(char::is_alphabetic).filter_map(|digits| digits.parse::<u32>().ok());
        let mut channels: Vec<_> = names.zip(widths).map(|(name, bits)| Channel { name, offset: 0, bits }).collect();
        // A packed format is named from its highest bits down.
        if name.contains("PACK") {
            channels.reverse();
        }
        let mut offset = 0;
        for channel in &mut channels {
            channel.offset = offset;
            offset += channel.bits;
        }
        Some(TargetFormat { vulkan, channels, number, has_stencil: name.ends_with("_S8_UINT") })
    }

    /// The format with this one's bits whose channels lie as `COMP_SWAP` says, or as they come if a module swaps them.
    pub fn in_order(&self, swap: u32) -> Option<&'static TargetFormat> {
        let layout = self.hardware_layout()?;
        let is_in_module = rdna_recomp_state::graphics::TargetFormat::order(layout, swap) != [0, 1, 2, 3];
        let orders = if self.channels.len() == 4 { ["RGBA", "BGRA", "ABGR", "ARGB"] } else { ["RGB", "", "BGR", ""] };
        let names = || orders[if is_in_module { 0 } else { swap as usize }].chars();
        let fits = |other: &&TargetFormat| {
            (other.hardware_layout(), other.number) == (Some(layout), self.number)
                && other.channels.iter().zip(names()).all(|(channel, name)| channel.name == name)
        };
        FORMATS.iter().map(|(_, format)| format).find(fits)
    }

    pub fn is_depth(&self) -> bool {
        self.channels[0].name == 'D'
    }

    pub fn is_integer(&self) -> bool {
        matches!(self.number, Number::Uint | Number::Sint)
    }

    /// The size of a texel in a buffer.
    pub fn bytes(&self) -> u32 {
        self.channels.iter().map(|channel| channel.bits).sum::<u32>().next_power_of_two() / 8
    }

    /// The value of `CB_COLORn_INFO.FORMAT`.
    pub fn hardware_layout(&self) -> Option<u32> {
        let widths = self.channels.iter().map(|channel| &channel.bits);
        HARDWARE_LAYOUTS.iter().find(|(known, _)| widths.clone().eq(*known)).map(|&(_, layout)| layout)
    }
}
