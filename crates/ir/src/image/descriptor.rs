//! Reading a descriptor whose words are values of the shader.

use rdna_recomp_state::buffers::{Field, Format};
use rdna_recomp_state::images::{ImageDescriptor as T, ImageDim, ImageFormat};
use rdna_recomp_state::layouts::{Rule, Run, Translation};

use crate::{Builder, Value};

impl Builder {
    /// A field of a descriptor in the common layout, or of a key.
    pub fn get(&mut self, words: &[Value], field: Field) -> Value {
        let word = words[field.word];
        if word == Value::ZERO { word } else { self.field(word, field.shift, field.bits) }
    }

    /// Whether such a field is not zero.
    pub fn is_set(&mut self, words: &[Value], field: Field) -> Value {
        let (word, bits) = (words[field.word], ((1 << field.bits) - 1) << field.shift);
        if self.may_set(word) & bits == 0 { Value::FALSE } else { self.test(word, bits) }
    }

    /// What [`Translation::apply`] does on the CPU.
    pub fn in_common_layout<const N: usize>(&mut self, translation: Translation, words: [Value; N]) -> [Value; N] {
        let Some(rules) = translation.0 else { return words };
        let mut common = [Value::ZERO; N];
        for &rule in rules {
            let (to, value) = match rule {
                Rule::Copy { from, to } => (to, self.get(&words, from)),
                Rule::Saturate { when, to } => {
                    let is_full = self.is_set(&words, when);
                    (to, self.select(is_full, (1 << to.bits) - 1, 0))
                }
                Rule::ByShape { from, to } => {
                    let ([depth, layers], kind) =
                        (from.map(|field| self.get(&words, field)), self.get(&words, T::TYPE));
                    let is_3d = self.eq(kind, Translation::TYPE_3D);
                    (to, self.select(is_3d, depth, layers))
                }
                Rule::Map { from, to, runs } => {
                    let number = self.get(&words, from);
                    (to, self.mapped(number, runs))
                }
            };
            let placed = self.shl(value, to.shift);
            common[to.word] = self.or(common[to.word], placed);
        }
        common
    }

    /// The value that one of `runs` gives to `number`, or 0.
    pub fn mapped(&mut self, number: Value, runs: &[Run]) -> Value {
        runs.iter().fold(Value::ZERO, |other, run| {
            if run.count == 1 {
                let is_here = self.eq(number, run.first);
                return self.select(is_here, run.value, other);
            }
            let step = self.sub(number, run.first);
            let (is_inside, value) = (self.ult(step, run.count), self.add(step, run.value));
            self.select(is_inside, value, other)
        })
    }

    /// Whether `number`, which is below 32, is one of the bits of `set`.
    pub fn is_in(&mut self, number: Value, set: u32) -> Value {
        let set = self.u32(set);
        let shifted = self.shr(set, number);
        self.test(shifted, 1)
    }

    /// Whether a T#'s format is one that `member` accepts.
    pub fn has_format(&mut self, image: &[Value], member: impl Fn(Format) -> bool) -> Value {
        let number = self.get(image, T::FORMAT);
        let index = self.shr(number, 5);
        let word = (0..ImageFormat::END / 32).fold(Value::ZERO, |other, at| {
            let bits: u32 = (0..32).map(|bit| u32::from(member(Format(32 * at + bit))) << bit).sum();
            let chosen = self.eq(index, u32::from(at));
            self.select(chosen, bits, other)
        });
        let bit = self.and(number, 31);
        let shifted = self.shr(word, bit);
        self.test(shifted, 1)
    }

    /// Whether a T# has one of these shapes.
    pub fn has_shape(&mut self, image: &[Value], dims: &[ImageDim]) -> Value {
        let kind = self.get(image, T::TYPE);
        self.is_in(kind, dims.iter().map(|&dim| 1 << (T::FIRST_TYPE + dim as u32)).sum())
    }
}

/// How many texels and levels a T# reaches.
#[derive(Debug, Clone, Copy)]
pub struct Extents {
    /// Of the resource's level 0. The last is the depth or the number of layers, and an absent axis is 1.
    size: [Value; 3],
    /// Whether that last size shrinks from level to level.
    has_depth: Value,
    first_level: Value,
    pub levels: Value,
}

impl Extents {
    /// `sliced` says whether the T# names some slices of a 3D image, which then count as layers do.
    pub fn of(b: &mut Builder, image: &[Value], sliced: Value) -> Self {
        use ImageDim::*;
        let count = |b: &mut Builder, first: Value, last: Value| {
            let last = b.umax(first, last);
            let span = b.sub(last, first);
            b.add(span, 1)
        };
        // A multisampled image's last level holds its sample count.
        let multisampled = b.has_shape(image, &[D2Msaa, D2MsaaArray]);
        let [first_level, last_level] = [T::BASE_LEVEL, T::LAST_LEVEL].map(|field| {
            let level = b.get(image, field);
            b.select(multisampled, 0, level)
        });
        let [low, high, last_y, last_z, first_z] =
            [T::WIDTH_LOW, T::WIDTH_HIGH, T::HEIGHT, T::DEPTH, T::BASE_LAYER].map(|field| b.get(image, field));
        let high = b.shl(high, T::WIDTH_LOW.bits);
        let (last_x, is_row) = (b.or(high, low), b.has_shape(image, &[D1, D1Array]));
        let last_y = b.select(is_row, 0, last_y);
        let (is_3d, is_flat) = (b.has_shape(image, &[D3]), b.has_shape(image, &[D1, D2, D2Msaa]));
        let has_depth = b.and_not(is_3d, sliced);
        let (first_z, last_z) = (b.select(has_depth, 0, first_z), b.select(is_flat, 0, last_z));
        let size = [b.add(last_x, 1), b.add(last_y, 1), count(b, first_z, last_z)];
        Self { size, has_depth, first_level, levels: count(b, first_level, last_level) }
    }

    /// The size at a level, counted from the descriptor's first.
    pub fn at(&self, b: &mut Builder, level: Value) -> [Value; 3] {
        let shift = b.add(self.first_level, level);
        let shifts = [shift, shift, b.select(self.has_depth, shift, 0)];
        std::array::from_fn(|axis| {
            let size = b.shr(self.size[axis], shifts[axis]);
            b.umax(size, 1)
        })
    }

    /// The last level that the host's view has: a T# may name more than its size allows.
    pub fn last_level(&self, b: &mut Builder) -> Value {
        let [width, height, depth] = self.at(b, Value::ZERO);
        let (flat, depth) = (b.or(width, height), b.select(self.has_depth, depth, 1));
        let longest = b.or(flat, depth);
        let (possible, named) = (b.unary(crate::Op::FindUMsb, longest), b.sub(self.levels, 1));
        b.umin(possible, named)
    }
}
