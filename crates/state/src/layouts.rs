//! Where each generation keeps the fields of its descriptors.
//!
//! The rest of the recompiler reads one *common layout* of T#, S# and V#, whose fields are the constants of
//! [`ImageDescriptor`](crate::images::ImageDescriptor) and its like. It has GFX10's positions, so the usual case costs
//! nothing. Another generation is a table of [`Rule`]s that fill those fields from its own words. `resolve` applies
//! the table on the CPU, and a module applies it to the descriptors that the GPU chooses.

use rdna_recomp_decoder::Generation;

use crate::buffers::Field;

/// How to fill one field, `to`, of the common layout. What no rule fills is zero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Rule {
    /// With a field of the generation's descriptor that is no wider.
    Copy { from: Field, to: Field },
    /// With a constant.
    Set { to: Field, value: u32 },
    /// With the second number of the case whose first number is in `from`.
    Map { from: Field, to: Field, cases: &'static [(u32, u32)], otherwise: u32 },
}

/// How one kind of descriptor of one generation becomes the common layout. `None` if it is that already.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Translation(pub Option<&'static [Rule]>);

/// The descriptors of one generation. The default is the common layout.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Layouts {
    pub image: Translation,
    pub sampler: Translation,
    pub buffer: Translation,
}

impl Layouts {
    pub fn of(generation: Generation) -> Self {
        match generation {
            Generation::Gfx7 | Generation::Gfx10 | Generation::Gfx12 => Self::default(),
        }
    }
}

impl Translation {
    /// The descriptor in the common layout.
    #[inline]
    pub fn apply<const N: usize>(self, words: [u32; N]) -> [u32; N] {
        let Some(rules) = self.0 else { return words };
        let mut common = [0; N];
        for &rule in rules {
            let (to, value) = match rule {
                Rule::Copy { from, to } => (to, from.get(&words)),
                Rule::Set { to, value } => (to, value),
                Rule::Map { from, to, cases, otherwise } => {
                    (to, cases.iter().find(|case| case.0 == from.get(&words)).map_or(otherwise, |case| case.1))
                }
            };
            common[to.word] |= value << to.shift;
        }
        common
    }
}
