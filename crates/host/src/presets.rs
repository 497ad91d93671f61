//! Profiles of real drivers, for compiling without a device.
//!
//! Each preset is a column of the tables in `feature.rs` and `limits.rs`, and claims only what its source shows. Where
//! it has two sources, it has what both have. A "report" is a device's record at vulkan.gpuinfo.org, as Khronos keeps
//! it under `profiles/LunarG` in its Vulkan-Profiles repository. Those leave out the extensions of 2024 and later.
//!
//! | preset | source |
//! | --- | --- |
//! | `minimal` | the required limits in the Vulkan 1.2 specification |
//! | `desktop` | no one device: every feature of `amd` or `nvidia` that SPIR-V tools of 2023 know, and `nvidia`'s main limits |
//! | `amd` | reports: Radeon RX 6800 XT with AMD's Windows driver 23.9.2, and RX 6600 with RADV 23.3 |
//! | `radv` | RADV 26.1's own answers for a Radeon RX 6800 |
//! | `nvidia` | reports: GeForce RTX 2070 and RTX 5080 with NVIDIA's driver 610. The Roadmap 2024 extensions are from the release notes of 535.43.23 |
//! | `intel` | reports: Arc A770 with Intel's Windows driver 101.8801, and with ANV 26.1. Both have Vulkan 1.4, which requires `shaderFloatControls2` |
//! | `apple` | report: Apple M1 with MoltenVK 1.4.1. The later extensions are from MoltenVK's `MVKExtensions.def` |
//! | `adreno` | Turnip 26.1's own answers for an Adreno 740 |

use crate::driver::id;
use crate::{Feature, Features, Host, HostStage, Independence, Limits, Quirks};

// Bit n stands for `Host::PRESETS[n]`. `minimal` has no feature.
pub(crate) const DESKTOP: u8 = 1 << 1;
pub(crate) const AMD: u8 = 1 << 2;
pub(crate) const RADV: u8 = 1 << 3;
pub(crate) const NVIDIA: u8 = 1 << 4;
pub(crate) const INTEL: u8 = 1 << 5;
pub(crate) const APPLE: u8 = 1 << 6;
pub(crate) const ADRENO: u8 = 1 << 7;
pub(crate) const ALL: u8 = !1;

const COMPUTE: u32 = HostStage::Compute as u32;
const FRAGMENT: u32 = HostStage::Fragment as u32;
const MESH: u32 = HostStage::Mesh as u32;
const CONTROL: u32 = HostStage::TessellationControl as u32;
const EVERY: u32 = HostStage::EVERY_BIT;

impl Host {
    /// The names that [`Host::preset`] knows.
    pub const PRESETS: &[&str] = &["minimal", "desktop", "amd", "radv", "nvidia", "intel", "apple", "adreno"];

    /// A typical host, for compiling without a device. With one, fill the profile from it.
    pub fn preset(name: &str) -> Option<Host> {
        use Independence::{All, F32Only};
        let column = Host::PRESETS.iter().position(|&known| known == name)?;
        // The driver; the usual, least and greatest subgroup; the stages with subgroups, and with a choice of size;
        // which widths have their own denormal mode, and their own rounding mode.
        let (driver, sizes, stages, independence) = match name {
            "desktop" => return Some(Host::default()),
            "amd" => (id::AMD_PROPRIETARY, [64, 32, 64], [EVERY, COMPUTE], [F32Only; 2]),
            "radv" => (id::RADV, [64, 32, 64], [EVERY, FRAGMENT | COMPUTE | MESH], [F32Only; 2]),
            "nvidia" => (id::NVIDIA, [32; 3], [EVERY; 2], [All; 2]),
            "intel" => (id::INTEL_WINDOWS, [32, 8, 32], [EVERY, COMPUTE | MESH], [All, Independence::None]),
            "apple" => (id::MOLTENVK, [32, 4, 32], [CONTROL | FRAGMENT | COMPUTE, 0], [Independence::None; 2]),
            "adreno" => (id::TURNIP, [128, 64, 128], [EVERY & !MESH, EVERY & !MESH], [All; 2]),
            _ => return Some(Host::minimal()),
        };
        let mut host = Host::of_column(column);
        [host.subgroup_size, host.min_subgroup_size, host.max_subgroup_size] = sizes;
        [host.subgroup_stages, host.subgroup_size_stages] = stages;
        [host.denorm_independence, host.rounding_independence] = independence;
        host.set_driver(driver);
        Some(host)
    }

    /// A Vulkan 1.2 device with no optional feature, and the limits that Vulkan guarantees.
    pub fn minimal() -> Host {
        Host::of_column(0)
    }

    /// The features and limits of one preset. All else is what can be said of any device.
    fn of_column(column: usize) -> Host {
        let mut features = Features::NONE;
        Feature::ALL.iter().for_each(|&feature| features.set(feature, feature.presets() >> column & 1 != 0));
        Host {
            features,
            subgroup_size: 32,
            min_subgroup_size: 32,
            max_subgroup_size: 32,
            subgroup_stages: COMPUTE,
            subgroup_size_stages: 0,
            fused_fma: false,
            ordered_zeros: false,
            precise_transcendentals: false,
            flushes_only_f32: false,
            quirks: Quirks::UNKNOWN,
            denorm_independence: Independence::None,
            rounding_independence: Independence::None,
            limits: Limits::of_preset(column),
        }
    }
}

impl Default for Host {
    fn default() -> Host {
        Host {
            subgroup_stages: EVERY,
            subgroup_size_stages: COMPUTE | MESH,
            fused_fma: true,
            ordered_zeros: true,
            precise_transcendentals: true,
            quirks: Quirks::OF_OTHER_MAKERS,
            denorm_independence: Independence::All,
            rounding_independence: Independence::All,
            ..Host::of_column(DESKTOP.trailing_zeros() as usize)
        }
    }
}
