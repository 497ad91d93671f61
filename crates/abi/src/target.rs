//! The instruction sets that a caller can name.

use serde::{Deserialize, Serialize};

/// A guest instruction set.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Target {
    /// The console's: RDNA1 with ray intersection.
    Gfx1013,
    /// Desktop RDNA2.
    Gfx1030,
}

impl Target {
    /// Every target.
    pub const ALL: &[Target] = &[Target::Gfx1013, Target::Gfx1030];

    /// LLVM's name for it.
    pub const fn name(self) -> &'static str {
        match self {
            Target::Gfx1013 => "gfx1013",
            Target::Gfx1030 => "gfx1030",
        }
    }

    /// The target with this name, in any case.
    pub fn from_name(name: &str) -> Option<Target> {
        Target::ALL.iter().copied().find(|target| target.name().eq_ignore_ascii_case(name))
    }
}
