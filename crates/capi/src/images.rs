//! Decoded T#s and S#s.

use rdna_recomp::images::{BorderColor, ImageDescriptor, ImageFormat, ImageUsage, SamplerDescriptor, SamplerUsage};

use crate::boundary::{Result, Sized32, given, status, write_sized};
use crate::error::{RecompError, RecompStatus};
use crate::resolve::{RecompImageDescriptor, RecompSamplerDescriptor};

/// The resource that a T# describes.
#[repr(C)]
pub struct RecompImage {
    pub size: u32,
    /// The guest's number for the format.
    pub guest_format: u32,
    /// The guest address of the texels, and of their compression metadata or 0.
    pub address: u64,
    pub metadata_address: u64,
    /// A VkImageViewType.
    pub view_type: u32,
    /// The VkFormat with the same bits, or 0 if there is none.
    pub format: u32,
    /// A block's width and height in texels, and its bytes.
    pub block_extent: [u32; 2],
    pub block_bytes: u32,
    /// Of level 0.
    pub extent: [u32; 3],
    /// At least so many: the last layer that the descriptor reaches, plus one.
    pub layers: u32,
    pub levels: u32,
    pub samples: u32,
    /// The SW_MODE field: 0 is linear.
    pub tiling: u32,
}

unsafe impl Sized32 for RecompImage {}

/// The contents of a VkImageViewCreateInfo.
#[repr(C)]
pub struct RecompImageView {
    pub size: u32,
    /// A VkImageViewType.
    pub view_type: u32,
    /// A VkFormat.
    pub format: u32,
    /// 1 if `format` has other bits than the guest's, so that the image must hold converted texels.
    pub converted: u32,
    /// VkComponentSwizzles.
    pub components: [u32; 4],
    pub first_level: u32,
    pub level_count: u32,
    pub first_layer: u32,
    pub layer_count: u32,
    /// For VK_EXT_image_view_min_lod, or 0.
    pub min_lod: f32,
}

unsafe impl Sized32 for RecompImageView {}

/// The contents of a VkSamplerCreateInfo, in Vulkan's numbers. unnormalizedCoordinates is always false.
#[repr(C)]
pub struct RecompSamplerState {
    pub size: u32,
    pub mag_filter: u32,
    pub min_filter: u32,
    pub mipmap_mode: u32,
    pub address_modes: [u32; 3],
    /// Clamp it to the device's maxSamplerLodBias.
    pub lod_bias: f32,
    /// 0 turns anisotropy off.
    pub max_anisotropy: f32,
    pub compare_enable: u32,
    pub compare_op: u32,
    pub min_lod: f32,
    pub max_lod: f32,
    /// A VkBorderColor; or, if `border_from_table` is 1, an entry of the guest's border colour table.
    pub border_color: u32,
    pub border_from_table: u32,
    /// A VkSamplerReductionMode.
    pub reduction_mode: u32,
    /// If 0, use VK_EXT_non_seamless_cube_map.
    pub seamless_cube: u32,
    /// 1 if an address mode stands in for one that Vulkan lacks.
    pub approximate: u32,
}

unsafe impl Sized32 for RecompSamplerState {}

pub(crate) fn image_usage(bits: u32) -> Result<ImageUsage> {
    ImageUsage::from_bits(bits).ok_or_else(|| RecompError::argument("this is no image binding's usage"))
}

/// Decodes a T#. RECOMP_NOT_FOUND means that it is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_image_decode(
    descriptor: Option<&RecompImageDescriptor>,
    image: *mut RecompImage,
) -> RecompStatus {
    status(|| {
        let own = ImageDescriptor(given(descriptor, "descriptor")?.words);
        let (dim, format) = own.dim().zip(ImageFormat::of(own.format())).ok_or_else(RecompError::not_found)?;
        let value = RecompImage {
            size: 0,
            guest_format: own.format().0.into(),
            address: own.base(),
            metadata_address: own.metadata().unwrap_or(0),
            view_type: dim.vulkan(),
            format: format.vulkan.unwrap_or(0),
            block_extent: format.block.map(u32::from),
            block_bytes: format.block_bytes.into(),
            extent: own.extent(),
            layers: own.layers().end,
            levels: own.resource_levels(),
            samples: own.samples(),
            tiling: own.tiling(),
        };
        unsafe { write_sized(image, value) }
    })
}

/// The view to bind for a binding's `usage`. For RECOMP_NOT_FOUND, bind a null descriptor. On a host without
/// those, bind the view that this then describes, of an image that is one texel of zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_image_view(
    descriptor: Option<&RecompImageDescriptor>,
    usage: u32,
    view: *mut RecompImageView,
) -> RecompStatus {
    status(|| {
        let usage = image_usage(usage)?;
        let found = ImageDescriptor(given(descriptor, "descriptor")?.words).view(usage);
        let (is_found, own) = (found.is_some(), found.unwrap_or_else(|| usage.dummy().1));
        let value = RecompImageView {
            size: 0,
            view_type: own.view_type,
            format: own.format,
            converted: own.converted.into(),
            components: own.components,
            first_level: own.levels.start,
            level_count: own.levels.len() as u32,
            first_layer: own.layers.start,
            layer_count: own.layers.len() as u32,
            min_lod: own.min_lod,
        };
        unsafe { write_sized(view, value) }?;
        is_found.then_some(()).ok_or_else(RecompError::not_found)
    })
}

/// The sampler to bind for a binding's `usage`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_sampler_state(
    descriptor: Option<&RecompSamplerDescriptor>,
    usage: u32,
    state: *mut RecompSamplerState,
) -> RecompStatus {
    status(|| {
        let own = SamplerDescriptor(given(descriptor, "descriptor")?.words).state(SamplerUsage::from_bits(usage));
        let (BorderColor::Vulkan(border_color) | BorderColor::Table(border_color)) = own.border_color;
        let value = RecompSamplerState {
            size: 0,
            mag_filter: own.mag_filter,
            min_filter: own.min_filter,
            mipmap_mode: own.mipmap_mode,
            address_modes: own.address_modes,
            lod_bias: own.lod_bias,
            max_anisotropy: own.max_anisotropy.unwrap_or(0.0),
            compare_enable: own.compare_op.is_some().into(),
            compare_op: own.compare_op.unwrap_or(0),
            min_lod: own.min_lod,
            max_lod: own.max_lod,
            border_color,
            border_from_table: matches!(own.border_color, BorderColor::Table(_)).into(),
            reduction_mode: own.reduction_mode,
            seamless_cube: own.seamless_cube.into(),
            approximate: own.approximate.into(),
        };
        unsafe { write_sized(state, value) }
    })
}
