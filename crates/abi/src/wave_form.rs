//! The ways in which a guest wave maps on to host invocations.

use serde::{Deserialize, Serialize};

/// How the host runs a guest wave. Later forms are more general and cost more.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum WaveForm {
    /// One invocation a lane, and nothing crosses lanes.
    Lane,
    /// One invocation a lane, and one subgroup a wave.
    Subgroup,
    /// Each invocation carries several lanes, so that a narrow subgroup holds a wave.
    Packed,
}

impl WaveForm {
    /// Every form.
    pub const ALL: &[WaveForm] = &[WaveForm::Lane, WaveForm::Subgroup, WaveForm::Packed];

    /// `lane`, `subgroup` or `packed`.
    pub const fn name(self) -> &'static str {
        match self {
            WaveForm::Lane => "lane",
            WaveForm::Subgroup => "subgroup",
            WaveForm::Packed => "packed",
        }
    }
}
