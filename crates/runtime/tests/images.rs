//! Image and sampler descriptors against values from AMD's field layouts and Vulkan's enumerations.

use std::collections::HashMap;

use rdna_recomp_runtime::descriptor_table::{DescriptorTable, Miss};
use rdna_recomp_state::images::*;

const IDENTITY: u32 = 0xfac;
const BGRA: u32 = 0xf2e;
const RED_ONLY: u32 = 0x204;
const RGBA8: u32 = 56;

/// A 100 x 60 image of type `ty` with levels 1 to 3 and layers 2 to 15.
fn image(format: u32, selectors: u32, ty: u32) -> ImageDescriptor {
    ImageDescriptor([
        0x1234,
        7 | format << 20 | 3 << 30,
        24 | 59 << 14,
        selectors | 1 << 12 | 3 << 16 | ty << 28,
        15 | 2 << 16,
        4 << 4,
        0,
        0,
    ])
}

fn usage(dim: ImageDim, access: ImageAccess) -> ImageUsage {
    ImageUsage::new(dim, access, 0, Gamma::OfFormat)
}

#[test]
fn fields_decode() {
    let array = image(RGBA8, IDENTITY, 13);
    assert_eq!((array.base(), array.extent(), array.dim()), (0x700_0012_3400, [100, 60, 1], Some(ImageDim::D2Array)));
    assert_eq!((array.levels(), array.resource_levels(), array.layers()), (1..4, 5, 2..16));
    let volume = image(RGBA8, IDENTITY, 10);
    assert_eq!((volume.extent(), volume.layers()), ([100, 60, 16], 0..1));
    let msaa = image(RGBA8, IDENTITY, 14);
    assert_eq!((msaa.samples(), msaa.levels(), msaa.layers()), (8, 0..1, 2..3));
    assert!(ImageDescriptor::default().is_null());
}

#[test]
fn views_have_the_format_and_swizzle() {
    use ImageAccess::*;
    let [zero, one, r, g, b, a] = [1, 2, 3, 4, 5, 6];
    let cases = [
        (RGBA8, BGRA, Sampled, Some((37, false, [b, g, r, a]))),
        (RGBA8, BGRA, Storage, Some((37, false, [r, g, b, a]))),
        (RGBA8, BGRA, Atomic32, Some((98, false, [r, g, b, a]))),
        (RGBA8, BGRA, Atomic64, None),
        (130, IDENTITY, Sampled, Some((43, false, [r, g, b, a]))),
        (130, IDENTITY, Storage, Some((37, false, [r, g, b, a]))),
        (134, IDENTITY, Sampled, Some((8, false, [b, g, r, a]))),
        (7, RED_ONLY, Compared, Some((124, false, [r, zero, zero, one]))),
        (22, RED_ONLY, Compared, Some((126, false, [r, zero, zero, one]))),
        (1, RED_ONLY, Compared, Some((9, false, [r, zero, zero, one]))),
        (48, IDENTITY, Sampled, Some((107, true, [r, g, b, a]))),
        (71, BGRA, SampledBits, Some((101, false, [r, g, b, a]))),
        (169, IDENTITY, Sampled, Some((133, false, [r, g, b, a]))),
        (182, IDENTITY, Sampled, Some((146, false, [r, g, b, a]))),
        (182, IDENTITY, Storage, None),
        (0, IDENTITY, Sampled, None),
    ];
    for (format, selectors, access, expected) in cases {
        let view = image(format, selectors, 9).view(usage(ImageDim::D2, access));
        assert_eq!(view.map(|view| (view.format, view.converted, view.components)), expected, "{format} {access:?}");
    }
}

#[test]
fn views_have_the_shape_of_the_access() {
    let shape = |descriptor: ImageDescriptor, usage| descriptor.view(usage).map(|v| (v.view_type, v.levels, v.layers));
    let array = image(RGBA8, IDENTITY, 13);
    assert_eq!(shape(array, usage(ImageDim::D2, ImageAccess::Sampled)), Some((1, 1..4, 2..3)));
    assert_eq!(shape(array, usage(ImageDim::D3, ImageAccess::Sampled)), Some((5, 1..4, 2..16)));
    let storage = |level| ImageUsage::new(ImageDim::D2Array, ImageAccess::Storage, level, Gamma::OfFormat);
    assert_eq!(shape(array, storage(2)), Some((5, 3..4, 2..16)));
    assert_eq!(shape(array, storage(3)), None);
    let mut cubes = image(RGBA8, IDENTITY, 11);
    assert_eq!(cubes.dim(), Some(ImageDim::D2Array), "its faces are not square");
    cubes.0[2] = 24 | 99 << 14;
    assert_eq!(shape(cubes, usage(ImageDim::Cube, ImageAccess::Sampled)), Some((3, 1..4, 2..8)));
    assert_eq!(shape(cubes, usage(ImageDim::CubeArray, ImageAccess::Sampled)), Some((6, 1..4, 2..14)));
}

#[test]
fn usual_images_have_the_default_key() {
    use ImageAccess::*;
    let is_default = |descriptor, access| ImageKey::of(&descriptor, ImageUses::new(ImageDim::D2, access)).0 == 0;
    assert!(is_default(image(RGBA8, BGRA, 13), Sampled));
    assert!(is_default(image(169, IDENTITY, 9), Sampled));
    assert!(is_default(ImageDescriptor::default(), Sampled));
    assert!(is_default(image(22, RED_ONLY, 9), Storage));
    assert!(is_default(image(21, RED_ONLY, 9), Atomic32));
    assert!(!is_default(image(RGBA8, BGRA, 9), Storage));
    assert!(!is_default(image(60, IDENTITY, 9), Sampled));
    assert!(!is_default(image(RGBA8, IDENTITY, 10), Sampled));
}

#[test]
fn samplers_decode() {
    // Mirror, border and mirror once; 8x; less or equal; LOD 0.5 to 3, bias -1.25; anisotropic linear; white.
    let descriptor = SamplerDescriptor([
        1 | 6 << 3 | 3 << 6 | 3 << 9 | 3 << 12,
        0x80 | 0x300 << 12,
        0x3ec0 | 3 << 20 | 3 << 22 | 2 << 26,
        2 << 30,
    ]);
    let state = descriptor.state(SamplerUsage::new(true, false, false));
    assert_eq!((state.mag_filter, state.min_filter, state.mipmap_mode, state.address_modes), (1, 1, 1, [1, 3, 4]));
    assert_eq!((state.min_lod, state.max_lod, state.lod_bias), (0.5, 3.0, -1.25));
    assert_eq!((state.max_anisotropy, state.compare_op), (Some(8.0), Some(3)));
    assert_eq!((state.border_color, state.approximate), (BorderColor::Vulkan(4), false));
    let state = descriptor.state(SamplerUsage::new(false, true, false));
    assert_eq!((state.mag_filter, state.mipmap_mode, state.max_anisotropy, state.compare_op), (0, 0, None, None));
    assert_eq!(state.border_color, BorderColor::Vulkan(5));
}

#[test]
fn any_bits_give_a_view_that_fits_its_image() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..50_000 {
        let mut descriptor = ImageDescriptor(std::array::from_fn(|_| random.u32(..) >> random.u32(0..2)));
        descriptor.0[1] &= !(1 << 28);
        let Some(usage) = ImageUsage::from_bits(random.u32(..) & 0x317f) else { continue };
        ImageKey::of(&descriptor, ImageUses::new(usage.dim, usage.access));
        if let Some(view) = descriptor.view(usage) {
            assert!(!view.levels.is_empty() && view.levels.end <= descriptor.resource_levels(), "{descriptor:x?}");
            assert!(!view.layers.is_empty() && view.layers.end <= descriptor.layers().end, "{descriptor:x?}");
        }
        let state = SamplerDescriptor(std::array::from_fn(|_| random.u32(..))).state(SamplerUsage::default());
        assert!(state.min_lod <= state.max_lod);
    }
}

#[test]
fn the_table_acts_as_a_map() {
    let mut random = fastrand::Rng::with_seed(2);
    let (mut table, mut model) = (DescriptorTable::new(), HashMap::new());
    let mut uploaded = Vec::new();
    for element in 2..5000 {
        let what = Miss::Sampler(SamplerDescriptor([random.u32(..700), 0, 0, 0]), SamplerUsage::default());
        if random.u32(..3) == 0 {
            assert_eq!(table.remove(&what), model.remove(&what));
        } else {
            table.insert(&what, element).unwrap();
            model.insert(what, element);
        }
        uploaded.resize(table.words().len(), 0);
        if let Some(changed) = table.take_changes() {
            uploaded[changed.clone()].copy_from_slice(&table.words()[changed]);
        }
    }
    assert!(model.iter().all(|(what, &element)| table.get(what) == Some(element)));
    assert_eq!(uploaded, table.words());
}

/// The layout is promised: these words are worked out from the documentation.
#[test]
fn the_table_has_layout_version_1() {
    let what = Miss::Sampler(SamplerDescriptor([1, 2, 3, 0x0123_4567]), SamplerUsage::new(true, false, false));
    let mut table = DescriptorTable::new();
    table.insert(&what, 9).unwrap();
    let entry = [1, 2, 3, 0x567, 0, 0, 0, 0, 0x4000_0001, 9, 0, 0];
    let start = 4 + 12 * 53;
    assert_eq!(table.words()[..4], [1, 63, 0, 0]);
    assert_eq!(table.words()[start..start + 12], entry);
    let missed = Miss::Sampler(SamplerDescriptor([1, 2, 3, 0x567]), SamplerUsage::new(true, false, false));
    assert_eq!(Miss::in_record(&[[0; 12], entry].concat()).collect::<Vec<_>>(), [missed]);
}
