//! Where each generation keeps the fields of its T# and S#.
//!
//! The rest of the recompiler reads one *common layout*, whose fields are the constants of [`ImageDescriptor`] and
//! [`SamplerDescriptor`]. It has GFX10's positions, so the usual case costs nothing. Another generation is a table of
//! [`Rule`]s that fill those fields from its own words. `resolve` applies the table on the CPU, and a module applies it
//! to the descriptors that the GPU chooses.
//!
//! What a V# means can depend on the instruction that uses it, so lifting translates those.

use rdna_recomp_decoder::Generation;

use crate::buffers::Field;
use crate::images::{ImageDescriptor as T, ImageDim, SamplerDescriptor as S};
#[cfg(doc)]
use crate::images::{ImageDescriptor, SamplerDescriptor};

/// How to fill one field, `to`, of the common layout. What no rule fills is zero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Rule {
    /// With a field of the generation's descriptor that is no wider.
    Copy { from: Field, to: Field },
    /// With the greatest value of `to`, where `when` is not zero.
    Saturate { when: Field, to: Field },
    /// With the first field if the T# is 3D, and else with the second.
    ByShape { from: [Field; 2], to: Field },
    /// With the value that some run gives to the number in `from`, or with 0.
    Map { from: Field, to: Field, runs: &'static [Run] },
}

/// Consecutive numbers that stand for consecutive values.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Run {
    pub first: u32,
    pub count: u32,
    pub value: u32,
}

const fn run(first: u32, count: u32, value: u32) -> Run {
    Run { first, count, value }
}

/// How one kind of descriptor of one generation becomes the common layout. `None` if it is that already.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Translation(pub Option<&'static [Rule]>);

/// The descriptors of one generation. The default is the common layout.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Layouts {
    pub image: Translation,
    pub sampler: Translation,
    /// An image instruction names no shape, so it is lifted once for each: see [`ImageDim::serves`].
    pub shapes_by_descriptor: bool,
    /// A swizzled V# may have elements that are not dwords.
    pub has_element_size: bool,
    /// A buffer load takes a two-bit alpha as unsigned, also in a signed format. Compilers extend its sign themselves.
    pub unsigned_alpha: bool,
    /// A V# may have [`NumericKind::SnormOgl`](crate::buffers::NumericKind::SnormOgl).
    pub has_snorm_ogl: bool,
    /// A gather from an integer image starts at the nearest texel, half a texel past the bilinear footprint. Compilers
    /// move the coordinates back.
    pub gathers_integers_from_nearest: bool,
}

impl Layouts {
    pub fn of(generation: Generation) -> Self {
        match generation {
            Generation::Gfx7 => Self {
                image: Translation(Some(GFX7_IMAGE)),
                sampler: Translation(None),
                shapes_by_descriptor: true,
                has_element_size: true,
                unsigned_alpha: true,
                has_snorm_ogl: true,
                gathers_integers_from_nearest: true,
            },
            Generation::Gfx10 => Self::default(),
            Generation::Gfx12 => Self {
                image: Translation(Some(GFX12_IMAGE)),
                sampler: Translation(Some(GFX12_SAMPLER)),
                has_element_size: true,
                ..Self::default()
            },
        }
    }
}

const fn copy(word: usize, shift: u32, bits: u32, to: Field) -> Rule {
    Rule::Copy { from: Field::new(word, shift, bits), to }
}

const fn same(field: Field) -> Rule {
    Rule::Copy { from: field, to: field }
}

const GFX7_IMAGE: &[Rule] = &[
    same(Field::new(0, 0, 32)),
    same(T::BASE_HIGH),
    same(T::MIN_LOD),
    Rule::Map { from: Field::new(1, 20, 10), to: T::FORMAT, runs: &GFX7_FORMATS },
    copy(2, 0, 2, T::WIDTH_LOW),
    copy(2, 2, 12, T::WIDTH_HIGH),
    same(T::HEIGHT),
    same(T::SELECTORS),
    same(T::BASE_LEVEL),
    same(T::LAST_LEVEL),
    same(T::TILING),
    same(T::TYPE),
    Rule::ByShape { from: [T::DEPTH, Field::new(5, 13, 13)], to: T::DEPTH },
    copy(5, 0, 13, T::BASE_LAYER),
    copy(4, 13, 14, T::GFX7_PITCH),
    copy(3, 25, 1, T::GFX7_PADDED),
];

/// GFX7 has a data format in six bits, and a number format above it. So a run is of data formats.
const GFX7_FORMATS: [Run; 114] = {
    const fn code(data: u32, number: u32) -> u32 {
        number << 6 | data
    }
    let [unorm, snorm, uint, snorm_ogl, float, srgb] = [0, 1, 4, 6, 7, 9];
    let images_only = [
        run(code(1, snorm_ogl), 12, crate::buffers::Format::SNORM_OGL_BASE + 1),
        run(code(1, srgb), 1, 128),
        run(code(3, srgb), 1, 129),
        run(code(10, srgb), 1, 130),
        run(code(34, float), 1, 132),
        run(code(16, unorm), 4, 133),
        run(code(57, unorm), 1, 137),
        run(code(59, unorm), 2, 138),
        run(code(20, unorm), 1, 141),
        run(code(20, uint), 1, 142),
        run(code(21, unorm), 1, 143),
        run(code(21, uint), 1, 144),
        run(code(22, uint), 1, 145),
        run(code(22, float), 1, 146),
        run(code(32, unorm), 1, 147),
        run(code(32, snorm), 1, 148),
        run(code(32, uint), 1, 149),
        run(code(32, srgb), 1, 150),
        run(code(33, unorm), 1, 151),
        run(code(33, snorm), 1, 152),
        run(code(33, uint), 1, 153),
        run(code(33, srgb), 1, 154),
        run(code(44, uint), 13, 156),
    ];
    let (mut runs, mut count) = ([run(0, 0, 0); 114], 0);
    while count < images_only.len() {
        runs[count] = images_only[count];
        count += 1;
    }
    let mut block = 0;
    while block < 7 {
        let second = if matches!(block, 3..6) { snorm } else { srgb };
        runs[count] = run(code(35 + block, unorm), 1, 169 + 2 * block);
        runs[count + 1] = run(code(35 + block, second), 1, 170 + 2 * block);
        (count, block) = (count + 2, block + 1);
    }
    let mut format = 1;
    while let Some((data, number)) = crate::buffers::Format(format).split() {
        runs[count] = run(code(data, number), 1, format as u32);
        (count, format) = (count + 1, format + 1);
    }
    runs
};

/// GFX12 numbers the formats that it keeps in the same order. Buffers have those of the first five runs.
pub const GFX12_FORMATS: [Run; 9] = [
    run(1, 29, 1),
    run(30, 1, 36),
    run(31, 1, 43),
    run(32, 2, 44),
    run(34, 30, 48),
    run(64, 3, 128),
    run(67, 23, 132),
    run(109, 14, 169),
    run(227, 1, 131),
];

/// Its sizes and levels have more bits than any image that Vulkan can be asked for here.
const GFX12_IMAGE: &[Rule] = &[
    same(Field::new(0, 0, 32)),
    same(T::BASE_HIGH),
    copy(1, 12, 4, T::MAX_LEVEL),
    Rule::Map { from: Field::new(1, 17, 8), to: T::FORMAT, runs: &GFX12_FORMATS },
    copy(1, 25, 4, T::BASE_LEVEL),
    same(T::WIDTH_LOW),
    same(T::WIDTH_HIGH),
    same(T::HEIGHT),
    same(T::SELECTORS),
    copy(3, 15, 4, T::LAST_LEVEL),
    same(T::TILING),
    same(T::BORDER_ORDER),
    same(T::TYPE),
    same(T::DEPTH),
    same(T::BASE_LAYER),
    copy(5, 4, 1, T::SLICED),
    copy(5, 26, 6, Field::new(1, 8, 6)),
    copy(6, 0, 6, Field::new(1, 14, 6)),
    Rule::Saturate { when: Field::new(6, 6, 1), to: T::MIN_LOD },
];

const GFX12_SAMPLER: &[Rule] = &[
    same(Field::new(0, 0, 32)),
    same(S::MIN_LOD),
    Rule::Saturate { when: Field::new(1, 12, 1), to: S::MIN_LOD },
    copy(1, 13, 12, S::MAX_LOD),
    Rule::Saturate { when: Field::new(1, 25, 1), to: S::MAX_LOD },
    same(Field::new(2, 0, 28)),
    copy(3, 18, 12, S::BORDER_INDEX),
    same(S::BORDER),
];

impl Translation {
    /// The `TYPE` that [`Rule::ByShape`] looks for.
    pub const TYPE_3D: u32 = T::FIRST_TYPE + ImageDim::D3 as u32;

    /// The descriptor in the common layout.
    #[inline]
    pub fn apply<const N: usize>(self, words: [u32; N]) -> [u32; N] {
        let Some(rules) = self.0 else { return words };
        let mut common = [0; N];
        for &rule in rules {
            let (to, value) = match rule {
                Rule::Copy { from, to } => (to, from.get(&words)),
                Rule::Saturate { when, to } => (to, when.get(&words) * ((1 << to.bits) - 1)),
                Rule::ByShape { from, to } => (to, from[usize::from(T::TYPE.get(&words) != Self::TYPE_3D)].get(&words)),
                Rule::Map { from, to, runs } => {
                    let number = from.get(&words);
                    let found = runs.iter().find(|run| number.wrapping_sub(run.first) < run.count);
                    (to, found.map_or(0, |run| run.value + number - run.first))
                }
            };
            common[to.word] |= value << to.shift;
        }
        common
    }
}
