//! The guest's hardware stages.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A hardware shader stage of the guest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// Compute.
    Cs,
    /// Pixel.
    Ps,
    /// Legacy vertex.
    Vs,
    /// NGG, or ES and GS. Every vertex shader of the PS5 is one.
    Gs,
    /// LS and HS.
    Hs,
}

impl Stage {
    /// Every stage.
    pub const ALL: [Stage; 5] = [Stage::Cs, Stage::Ps, Stage::Vs, Stage::Gs, Stage::Hs];

    /// The short name that captures and the command line use: `cs`, `ps`, `vs`, `gs` or `hs`.
    pub const fn name(self) -> &'static str {
        match self {
            Stage::Cs => "cs",
            Stage::Ps => "ps",
            Stage::Vs => "vs",
            Stage::Gs => "gs",
            Stage::Hs => "hs",
        }
    }

    /// The stage with this short name, in any case.
    pub fn from_name(name: &str) -> Option<Stage> {
        Stage::ALL.into_iter().find(|stage| stage.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
