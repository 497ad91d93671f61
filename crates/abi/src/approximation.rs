//! Where a module is known to differ from the hardware.

use serde::{Deserialize, Serialize};

/// A place where the module may not give the hardware's exact result.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Approximation {
    /// The byte offset of the guest instruction.
    pub offset: u32,
    /// What differs.
    pub kind: ApproximationKind,
}

impl Approximation {
    #[doc(hidden)]
    pub const fn new(offset: u32, kind: ApproximationKind) -> Approximation {
        Approximation { offset, kind }
    }
}

macro_rules! kinds {
    ($($variant:ident $name:literal $description:literal;)*) => {
        /// What an [`Approximation`] gives up.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum ApproximationKind {
            $(#[doc = $description] #[serde(rename = $name)] $variant,)*
        }

        impl ApproximationKind {
            /// Every kind.
            pub const ALL: &[ApproximationKind] = &[$(ApproximationKind::$variant),*];

            /// A short name for reports, such as `denormals`.
            pub const fn name(self) -> &'static str {
                match self { $(ApproximationKind::$variant => $name,)* }
            }

            /// One sentence for people.
            pub const fn description(self) -> &'static str {
                match self { $(ApproximationKind::$variant => $description,)* }
            }
        }
    };
}

// New kinds go at the end: the C API numbers them in this order.
kinds! {
    Transcendental "transcendental" "The host's precision applies to a reciprocal, root, logarithm, exponential or sine.";
    Denormals "denormals" "Denormals follow the host, since fast floats were asked for.";
    Rounding "rounding" "The host's rounding is used in place of the guest's mode.";
    UnfusedFma "unfused_fma" "A fused multiply-add may round twice, since fast floats were asked for.";
    Clock "clock" "A clock read does not count the guest's cycles.";
    HardwareState "hardware_state" "A read of hardware state gives a fixed value.";
    Ordering "ordering" "Work that the hardware orders between waves runs in any order.";
    Sampling "sampling" "A sampling option has no exact match in Vulkan.";
    Interpolation "interpolation" "The host chooses the centroid of a pixel that is partly covered.";
    Residency "residency" "Every texel is reported as resident, with no level-of-detail warning.";
    RayIntersection "ray_intersection" "A ray is tested in software, so a distance's last bits and a hit on an edge may differ.";
    Return "return" "No module lists this: a return to code that was not compiled reports a shader fault.";
    Halt "halt" "No module lists this: a wave that halts reports a shader fault.";
    PartialGroup "partial_group" "The lanes of a partial workgroup keep their places in a whole one.";
    SpecialValues "special_values" "The host does not promise to keep signed zeros, infinities and NaN.";
    PrivateLds "private-lds" "Each pixel has its own LDS, and does not see what the others of its wave write.";
    ColorExport "color_export" "A colour is not truncated to f16 on its way to a target of fewer bits, so it may be one step higher.";
    AlphaToCoverage "alpha_to_coverage" "The alpha in the depth export is dropped: coverage follows the first colour's alpha.";
    ImageCoherence "image_coherence" "A load may not see this shader's own stores to the image.";
    TexelOrder "texel_order" "AMD does not say how several texels lie in registers. They are taken to follow each other from the left.";
    JumpTable "jump_table" "No module lists this: a jump to code that was not compiled reports a shader fault.";
}
