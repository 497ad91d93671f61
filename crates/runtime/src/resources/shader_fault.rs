//! What a shader reports when it cannot go on as the hardware would.
//!
//! These share the fault record with page faults. `docs/resources.md` describes the layout.

use std::fmt;

use super::page_table::{FAULT_PAGE_SHIFT, FAULT_PRESENT, FAULT_SLOT_BITS};

/// Where a word of the record holds the kind. Below lie the bits of the offset that do not choose the word.
pub const KIND_SHIFT: u32 = 26;

macro_rules! kinds {
    ($($variant:ident $description:literal;)*) => {
        /// What a [`ShaderFault`] reports.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum ShaderFaultKind {
            $(#[doc = $description] $variant,)*
        }

        impl ShaderFaultKind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// One sentence for people.
            pub const fn description(self) -> &'static str {
                match self { $(Self::$variant => $description,)* }
            }
        }
    };
}

// New kinds go at the end: the record and the C API number them in this order.
kinds! {
    Jump "An indirect jump went to code that was not compiled, and the wave ended there.";
    Halt "A wave halted or aborted, and ended there.";
    Scratch "An access to scratch memory had a format or an index, which a lane's private array cannot serve.";
    Bound "An indirect draw was larger than the bound that it was planned with, and was cut short.";
}

/// Something that a shader met on the GPU, after which its results are not the hardware's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ShaderFault {
    /// What happened.
    pub kind: ShaderFaultKind,
    /// The byte offset of the guest instruction.
    pub offset: u32,
}

impl ShaderFault {
    /// The faults in the words of a fault record. Those that share a word are reported one at a time.
    pub fn in_record(record: &[u32]) -> impl Iterator<Item = Self> + '_ {
        (0..1 << FAULT_SLOT_BITS).zip(record).filter(|&(_, word)| word & FAULT_PRESENT == 0).filter_map(
            |(slot, word)| {
                let kind = *ShaderFaultKind::ALL.get(((word >> KIND_SHIFT) as usize).checked_sub(1)?)?;
                Some(Self {
                    kind,
                    offset: ((word % (1 << KIND_SHIFT)) >> FAULT_PAGE_SHIFT << FAULT_SLOT_BITS | slot) << 2,
                })
            },
        )
    }
}

impl fmt::Display for ShaderFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "byte {:#x}: {}", self.offset, self.kind.description())
    }
}
