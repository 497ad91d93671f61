//! V#s, T#s and S#s in words.

use ash::vk;
use rdna_recomp::GuestMemory;
use rdna_recomp::images::{BorderColor, ImageDescriptor, ImageDim, ImageFormat, SamplerDescriptor, SamplerUsage};
use rdna_recomp::resources::{BufferDescriptor, Format, RangeMode, Selector};
use rdna_recomp_replay::Capture;

use crate::words::{count, list, place};

/// Vulkan's name where it has the same layout, and the hardware's number.
pub fn format(format: Format) -> String {
    let same = ImageFormat::of(format).filter(|known| known.order == Selector::IDENTITY).and_then(|known| known.vulkan);
    let name = match (same.or(format.vulkan_buffer_format()), format.layout()) {
        (Some(number), _) => format!("{:?}", vk::Format::from_raw(number as i32)),
        (None, Some(layout)) => {
            let widths = layout.bits.iter().filter(|&&bits| bits != 0).map(|bits| format!("{bits}_"));
            widths.collect::<String>() + &format!("{:?}", layout.kind).to_uppercase()
        }
        (None, None) if ImageFormat::of(format).is_none() => "an invalid format".into(),
        (None, None) => "a format without a Vulkan name".into(),
    };
    format!("{name} ({})", format.0)
}

fn selectors(selectors: [Selector; 4]) -> String {
    selectors.iter().map(|&selector| char::from(b"01??xyzw"[selector as usize])).collect()
}

/// What scalar instructions see of a V#.
pub fn scalar_buffer(capture: &Capture, descriptor: &BufferDescriptor) -> String {
    format!("{} at {}", count(descriptor.scalar_bytes(), "byte"), place(capture, descriptor.base()))
}

pub fn buffer(capture: &Capture, descriptor: &BufferDescriptor) -> String {
    let (records, stride) = (descriptor.records(), descriptor.stride());
    let size = match descriptor.range_mode() {
        RangeMode::Raw if stride == 0 => count(records, "byte"),
        RangeMode::Raw => format!("{} with a stride of {stride}", count(records, "byte")),
        RangeMode::Unchecked if records != 0 => format!("unchecked records of {}", count(stride, "byte")),
        _ => format!("{} of {}", count(records, "record"), count(stride, "byte")),
    };
    let flags = [(descriptor.is_swizzled(), "swizzled"), (descriptor.adds_lane(), "adds the lane's number")];
    let parts = [
        format!("{size} at {}", place(capture, descriptor.base())),
        format!("{} {}", format(descriptor.format()), selectors(descriptor.selectors())),
    ];
    list(parts.into_iter().chain(flags.into_iter().filter(|flag| flag.0).map(|flag| flag.1.into())))
}

pub fn image(capture: &Capture, descriptor: &ImageDescriptor) -> String {
    let Some(dim) = descriptor.dim() else { return "no image: its type is invalid".into() };
    let shape = match dim {
        ImageDim::Cube | ImageDim::CubeArray => "cube".into(),
        _ => format!("{}D{}", dim.axes(), if dim.is_array() { " array" } else { "" }),
    };
    let size: Vec<_> = descriptor.extent()[..dim.axes()].iter().map(u32::to_string).collect();
    let mut parts = vec![
        format!("{shape} {} at {}", size.join("x"), place(capture, descriptor.base())),
        format!("{} {}", format(descriptor.format()), selectors(descriptor.selectors())),
    ];
    for (name, range) in [("levels", descriptor.levels()), ("layers", descriptor.layers())] {
        parts.extend((range != (0..1)).then(|| format!("{name} {} to {}", range.start, range.end - 1)));
    }
    parts.extend((descriptor.samples() > 1).then(|| count(descriptor.samples(), "sample")));
    parts.extend((descriptor.tiling() != 0).then(|| format!("tiling {}", descriptor.tiling())));
    parts.extend(descriptor.metadata().map(|address| format!("compressed, with metadata at {address:#x}")));
    list(parts)
}

pub fn sampler(descriptor: &SamplerDescriptor) -> String {
    let state = descriptor.state(SamplerUsage::new(true, false, false));
    let filter = |number: u32| if number == 0 { "nearest" } else { "linear" };
    let name = |vulkan: &dyn std::fmt::Debug| format!("{vulkan:?}").to_lowercase().replace('_', " ");
    let modes = state.address_modes.map(|mode| name(&vk::SamplerAddressMode::from_raw(mode as i32)));
    let mut parts = vec![
        format!(
            "mag {}, min {}, mip {}",
            filter(state.mag_filter),
            filter(state.min_filter),
            filter(state.mipmap_mode)
        ),
        if modes.iter().all(|mode| *mode == modes[0]) { modes[0].clone() } else { modes.join(" / ") },
        format!("LOD {} to {:.2}", state.min_lod, state.max_lod),
    ];
    parts.extend((state.lod_bias != 0.0).then(|| format!("bias {}", state.lod_bias)));
    parts.extend(state.max_anisotropy.map(|ratio| format!("{ratio}x anisotropy")));
    let comparison = state.compare_op.filter(|&op| op != 0).map(|op| name(&vk::CompareOp::from_raw(op as i32)));
    parts.extend(comparison.map(|name| format!("compares {name}")));
    parts.extend(descriptor.is_unnormalized().then(|| "unnormalized".into()));
    if modes.iter().any(|mode| mode.contains("border")) {
        parts.push(match state.border_color {
            BorderColor::Vulkan(color) => format!("border {}", name(&vk::BorderColor::from_raw(color as i32))),
            BorderColor::Table(index) => format!("border {index} of the table"),
        });
    }
    list(parts)
}

/// Why accesses through this V# give zeros, if they all do.
pub fn buffer_problem(descriptor: &BufferDescriptor, is_scalar: bool) -> Option<&'static str> {
    match descriptor.0 {
        [0, 0, 0, 0] => Some("is null"),
        _ if !is_scalar && descriptor.is_unbound() => Some("has an invalid type or format"),
        _ if descriptor.records() == 0 => Some("has no records"),
        _ => None,
    }
}

pub fn image_problem(capture: &Capture, descriptor: &ImageDescriptor) -> Option<String> {
    let base = descriptor.base();
    match descriptor.0 {
        [0, 0, 0, 0, ..] => Some("is null".into()),
        _ if descriptor.is_null() => Some("has an invalid type or format".into()),
        _ if capture.image_at(base).is_some() => None,
        _ if capture.read(base, &mut [0]) => Some(format!("names {}, which is no image's start", place(capture, base))),
        _ => Some(format!("names an image at {base:#x}, which is unreadable")),
    }
}
