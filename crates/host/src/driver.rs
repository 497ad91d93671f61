//! What Vulkan has no query for: a driver's faults and its arithmetic, by its id.

use serde::{Deserialize, Serialize};

use crate::{Feature, Host};

bitflags::bitflags! {
    /// Faults of a driver that modules work round. [`Host::set_driver`] fills them in.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[serde(transparent)]
    pub struct Quirks: u32 {
        /// Rounding an f64 to a whole number may give 1 for 1.5, or 5 for 4.5. Modules add 2^52 instead.
        const MISROUNDS_F64 = 1 << 0;
        /// The same for f32, where a subgroup fills a 512-bit vector.
        const MISROUNDS_F32 = 1 << 1;
        /// A bit cast from two dwords to 64 bits overruns the driver's stack, where a subgroup fills a 512-bit vector.
        /// Modules join the halves with a shift.
        const CRASHES_ON_WIDE_BITCAST = 1 << 2;
        /// `Fma` rounds each step in f16, and the product of two constants in any width, even where it otherwise fuses.
        const SPLITS_SOME_FMAS = 1 << 3;
        /// A subgroup's control barrier acts as the workgroup's, and loses work if another subgroup has ended. Such a
        /// driver runs a subgroup as one vector, whose lanes cannot be apart, so modules order only its memory.
        const WIDENS_SUBGROUP_BARRIERS = 1 << 4;
        /// A loop ends when the covered pixels have left it, though a helper has not. Modules keep a quad together in
        /// each loop that a derivative may depend on.
        const ENDS_LOOPS_WITHOUT_HELPERS = 1 << 5;
        /// A coarse derivative may be a fine one, as Vulkan allows. Modules hand the first pixel's to its quad.
        const REFINES_DERIVATIVES = 1 << 6;
        /// A colour reaches a narrow target unchanged. AMD's drivers truncate it to f16, as the guest does.
        const ROUNDS_COLORS = 1 << 7;
        /// The logarithm of a negative number is not NaN, nor is the exponential of NaN. Vulkan leaves both undefined.
        const EXTENDS_LOGARITHMS = 1 << 8;
        /// `PackHalf2x16` makes a NaN of what should be infinite.
        const PACKS_INFINITY_AS_NAN = 1 << 9;
        /// A store that a later one overwrites is dropped, though an atomic between them reads it. Modules mark the
        /// later one `Volatile`.
        const DROPS_STORES_BEFORE_ATOMICS = 1 << 10;
        /// It has barycentrics, but no `PerVertexKHR` inputs, and only one kind of weights in a shader. Modules do
        /// without the feature.
        const LACKS_PER_VERTEX_INPUTS = 1 << 16;
        /// Its only subgroup scans are sums. Modules keep the guest's shuffles for the others.
        const SCANS_ONLY_SUMS = 1 << 17;
        /// A `Volatile` load is an ordinary one, which a loop need not repeat. Modules use atomic loads.
        const DROPS_VOLATILE = 1 << 18;
        /// Its tessellator makes no lines or points. Modules tessellate those in compute.
        const TESSELLATES_ONLY_TRIANGLES = 1 << 19;
        /// `Fma` is split on the chips before RDNA2. Those have no barycentrics, which tells them from the others.
        const SPLITS_FMA_BEFORE_RDNA2 = 1 << 20;
        /// `FragCoord.w` is that of the pixel's centre even where each sample is shaded. Modules move it to the sample.
        const KEEPS_W_AT_CENTER = 1 << 21;
    }
}

impl Quirks {
    /// For a driver that we do not know: the workarounds that are right on any driver, for faults that many may have.
    pub(crate) const UNKNOWN: Self = Self::all().difference(
        Self::OF_LAVAPIPE.union(Self::OF_METAL).union(Self::OF_SWIFTSHADER).union(Self::SPLITS_FMA_BEFORE_RDNA2),
    );
    /// No other driver that we know has these.
    const OF_SWIFTSHADER: Self = Self::EXTENDS_LOGARITHMS.union(Self::PACKS_INFINITY_AS_NAN);
    /// Where any hardware but the guest's own may differ from it.
    pub(crate) const OF_OTHER_MAKERS: Self = Self::REFINES_DERIVATIVES.union(Self::ROUNDS_COLORS);
    /// No other driver that we know has these.
    const OF_LAVAPIPE: Self =
        Self::WIDENS_SUBGROUP_BARRIERS.union(Self::ENDS_LOOPS_WITHOUT_HELPERS).union(Self::KEEPS_W_AT_CENTER);
    /// What Metal's shading language cannot say, or SPIRV-Cross cannot put into it.
    const OF_METAL: Self = Self::LACKS_PER_VERTEX_INPUTS
        .union(Self::SCANS_ONLY_SUMS)
        .union(Self::DROPS_VOLATILE)
        .union(Self::TESSELLATES_ONLY_TRIANGLES);
    /// These show only with the 16 lanes of a 512-bit vector.
    const OF_WIDEST_VECTORS: Self = Self::MISROUNDS_F32.union(Self::CRASHES_ON_WIDE_BITCAST);
}

/// Values of `VkDriverId`.
pub(crate) mod id {
    pub const AMD_PROPRIETARY: u32 = 1;
    pub const AMD_OPEN_SOURCE: u32 = 2;
    pub const RADV: u32 = 3;
    pub const NVIDIA: u32 = 4;
    pub const INTEL_WINDOWS: u32 = 5;
    pub const ANV: u32 = 6;
    pub const SWIFTSHADER: u32 = 10;
    pub const LAVAPIPE: u32 = 13;
    pub const MOLTENVK: u32 = 14;
    pub const TURNIP: u32 = 18;
    pub const NVK: u32 = 24;
    pub const HONEYKRISP: u32 = 26;
}

impl Host {
    /// Sets the quirks and the facts about arithmetic for this `VkDriverId`. The arithmetic is that of the
    /// instructions that the driver's hardware has. Set the fields afterwards if you know better.
    pub fn set_driver(&mut self, driver_id: u32) {
        let is_amd = matches!(driver_id, id::AMD_PROPRIETARY | id::AMD_OPEN_SOURCE | id::RADV);
        let is_desktop = is_amd || matches!(driver_id, id::NVIDIA | id::NVK | id::INTEL_WINDOWS | id::ANV);
        let is_apple = matches!(driver_id, id::MOLTENVK | id::HONEYKRISP);
        (self.fused_fma, self.ordered_zeros) = (is_desktop || is_apple, is_desktop);
        (self.precise_transcendentals, self.flushes_only_f32) = (is_amd, is_apple || driver_id == id::NVIDIA);
        self.quirks = match driver_id {
            id::LAVAPIPE => Quirks::UNKNOWN | Quirks::OF_LAVAPIPE,
            id::SWIFTSHADER => Quirks::UNKNOWN | Quirks::OF_SWIFTSHADER,
            id::MOLTENVK => Quirks::UNKNOWN | Quirks::OF_METAL,
            // Mesa's drivers share the pass that drops stores.
            id::RADV => Quirks::SPLITS_FMA_BEFORE_RDNA2 | Quirks::DROPS_STORES_BEFORE_ATOMICS,
            id::NVK | id::ANV => Quirks::OF_OTHER_MAKERS | Quirks::DROPS_STORES_BEFORE_ATOMICS,
            _ if is_amd => Quirks::empty(),
            _ if is_desktop => Quirks::OF_OTHER_MAKERS,
            _ => Quirks::UNKNOWN,
        };
    }

    /// Whether `VK_KHR_shader_fma` has a multiply-add of this width.
    #[doc(hidden)]
    #[inline]
    pub fn has_fma(&self, bits: u32) -> bool {
        self.has([Feature::FmaF16, Feature::FmaF32, Feature::FmaF64][bits as usize / 32])
    }

    /// Whether a multiply-add of this width rounds once.
    #[doc(hidden)]
    #[inline]
    pub fn fuses(&self, bits: u32) -> bool {
        let is_split = self.has_quirk(Quirks::SPLITS_FMA_BEFORE_RDNA2) && !self.has(Feature::Barycentrics);
        self.has_fma(bits) || (self.fused_fma && !is_split)
    }

    /// Whether a module can ask that every float instruction keep NaN, infinity and -0. The older control covers
    /// only a few. Vulkan allows this for the widths that have that one too.
    #[doc(hidden)]
    #[inline]
    pub fn forbids_fast_math(&self) -> bool {
        use Feature::*;
        self.has(FloatControls2)
            && self.has(SignedZeroInfNanPreserveF32)
            && (self.has(SignedZeroInfNanPreserveF16) || !self.has(Float16))
            && (self.has(SignedZeroInfNanPreserveF64) || !self.has(Float64))
    }

    /// Whether the driver shows `quirk` at this host's subgroup size.
    #[inline]
    pub fn has_quirk(&self, quirk: Quirks) -> bool {
        self.quirks.contains(quirk) && (self.subgroup_size == 16 || !Quirks::OF_WIDEST_VECTORS.contains(quirk))
    }
}
