//! What a Vulkan device may have, and a module may need.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::facts::unknown;
use crate::presets::{ADRENO, ALL, AMD, APPLE, DESKTOP, INTEL, NVIDIA, RADV};

macro_rules! features {
    ($($variant:ident $name:literal $presets:expr;)*) => {
        /// A Vulkan feature, or a property that acts as one.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Feature {
            $(#[doc = concat!("`", $name, "`")] #[serde(rename = $name)] $variant,)*
        }

        impl Feature {
            /// Every feature.
            pub const ALL: &[Feature] = &[$(Feature::$variant),*];

            /// Vulkan's name for the structure member, flag or extension.
            pub const fn name(self) -> &'static str {
                match self { $(Feature::$variant => $name,)* }
            }

            /// The presets that have it, as a set of bits.
            pub(crate) const fn presets(self) -> u8 {
                match self { $(Feature::$variant => $presets,)* }
            }
        }
    };
}

features! {
    // variant, Vulkan's name, the presets whose sources show it (0 for none)
    Int8 "shaderInt8" ALL;
    Int16 "shaderInt16" ALL;
    Int64 "shaderInt64" ALL;
    Float16 "shaderFloat16" ALL;
    Float64 "shaderFloat64" DESKTOP | AMD | RADV | NVIDIA;
    IntegerDotProduct "shaderIntegerDotProduct" ALL;

    Storage8Bit "storageBuffer8BitAccess" ALL;
    Storage16Bit "storageBuffer16BitAccess" ALL;
    ScalarBlockLayout "scalarBlockLayout" ALL;
    UniformBufferStandardLayout "uniformBufferStandardLayout" ALL;
    RobustBufferAccess2 "robustBufferAccess2" ALL & !APPLE;
    RobustImageAccess2 "robustImageAccess2" ALL;
    NullDescriptor "nullDescriptor" ALL & !APPLE;
    BufferDeviceAddress "bufferDeviceAddress" ALL;
    RuntimeDescriptorArray "runtimeDescriptorArray" ALL;
    SampledImageNonUniformIndexing "shaderSampledImageArrayNonUniformIndexing" ALL;
    StorageImageNonUniformIndexing "shaderStorageImageArrayNonUniformIndexing" ALL;
    StorageBufferNonUniformIndexing "shaderStorageBufferArrayNonUniformIndexing" ALL;
    VertexStores "vertexPipelineStoresAndAtomics" ALL;
    FragmentStores "fragmentStoresAndAtomics" ALL;

    BufferInt64Atomics "shaderBufferInt64Atomics" ALL & !APPLE;
    SharedInt64Atomics "shaderSharedInt64Atomics" DESKTOP | AMD | RADV | NVIDIA;
    ImageInt64Atomics "shaderImageInt64Atomics" ALL & !(INTEL | APPLE);
    BufferFloat32AtomicAdd "shaderBufferFloat32AtomicAdd" DESKTOP | NVIDIA | INTEL | APPLE;
    SharedFloat32AtomicAdd "shaderSharedFloat32AtomicAdd" DESKTOP | RADV | NVIDIA | APPLE;
    BufferFloat32AtomicMinMax "shaderBufferFloat32AtomicMinMax" DESKTOP | AMD | RADV | INTEL;
    BufferFloat64AtomicMinMax "shaderBufferFloat64AtomicMinMax" DESKTOP | AMD | RADV;
    SharedFloat32AtomicMinMax "shaderSharedFloat32AtomicMinMax" DESKTOP | AMD | RADV | INTEL;
    ImageFloat32AtomicMinMax "shaderImageFloat32AtomicMinMax" DESKTOP | AMD | RADV;
    WorkgroupExplicitLayout "workgroupMemoryExplicitLayout" ALL & !APPLE;

    ImageReadWithoutFormat "shaderStorageImageReadWithoutFormat" ALL;
    ImageWriteWithoutFormat "shaderStorageImageWriteWithoutFormat" ALL;
    StorageImageMultisample "shaderStorageImageMultisample" DESKTOP | AMD | RADV | NVIDIA;
    ImageGatherExtended "shaderImageGatherExtended" ALL;
    ImageCubeArray "imageCubeArray" ALL;
    ResourceMinLod "shaderResourceMinLod" ALL & !INTEL;
    ResourceResidency "shaderResourceResidency" ALL & !(APPLE | ADRENO);

    SubgroupVote "VK_SUBGROUP_FEATURE_VOTE_BIT" ALL;
    SubgroupArithmetic "VK_SUBGROUP_FEATURE_ARITHMETIC_BIT" ALL;
    SubgroupBallot "VK_SUBGROUP_FEATURE_BALLOT_BIT" ALL;
    SubgroupShuffle "VK_SUBGROUP_FEATURE_SHUFFLE_BIT" ALL;
    SubgroupShuffleRelative "VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT" ALL;
    SubgroupClustered "VK_SUBGROUP_FEATURE_CLUSTERED_BIT" ALL;
    SubgroupQuad "VK_SUBGROUP_FEATURE_QUAD_BIT" ALL;
    SubgroupSizeControl "subgroupSizeControl" ALL;
    FullSubgroups "computeFullSubgroups" ALL;
    UniformControlFlow "shaderSubgroupUniformControlFlow" ALL;
    MaximalReconvergence "shaderMaximalReconvergence" RADV | NVIDIA | APPLE;
    QuadControl "shaderQuadControl" RADV | NVIDIA | APPLE;
    SubgroupClock "shaderSubgroupClock" ALL & !APPLE;
    DeviceClock "shaderDeviceClock" ALL & !(INTEL | APPLE);

    SignedZeroInfNanPreserveF16 "shaderSignedZeroInfNanPreserveFloat16" ALL;
    SignedZeroInfNanPreserveF32 "shaderSignedZeroInfNanPreserveFloat32" ALL;
    SignedZeroInfNanPreserveF64 "shaderSignedZeroInfNanPreserveFloat64" ALL & !ADRENO;
    DenormPreserveF16 "shaderDenormPreserveFloat16" ALL & !(APPLE | ADRENO);
    DenormPreserveF32 "shaderDenormPreserveFloat32" DESKTOP | AMD | RADV | INTEL;
    DenormPreserveF64 "shaderDenormPreserveFloat64" DESKTOP | AMD | RADV | INTEL;
    DenormFlushF16 "shaderDenormFlushToZeroFloat16" DESKTOP | AMD | RADV | ADRENO;
    DenormFlushF32 "shaderDenormFlushToZeroFloat32" ALL & !(NVIDIA | APPLE);
    DenormFlushF64 "shaderDenormFlushToZeroFloat64" DESKTOP | AMD | RADV | INTEL;
    RoundToEvenF16 "shaderRoundingModeRTEFloat16" ALL;
    RoundToEvenF32 "shaderRoundingModeRTEFloat32" ALL;
    RoundToEvenF64 "shaderRoundingModeRTEFloat64" ALL & !ADRENO;
    RoundToZeroF16 "shaderRoundingModeRTZFloat16" DESKTOP | AMD | RADV | INTEL;
    RoundToZeroF32 "shaderRoundingModeRTZFloat32" ALL & !(APPLE | ADRENO);
    RoundToZeroF64 "shaderRoundingModeRTZFloat64" ALL & !(APPLE | ADRENO);
    FloatControls2 "shaderFloatControls2" ALL & !(DESKTOP | AMD);

    Demote "shaderDemoteToHelperInvocation" ALL;
    Barycentrics "fragmentShaderBarycentric" ALL & !(INTEL | ADRENO);
    SampleRateShading "sampleRateShading" ALL;
    DualSourceBlend "dualSrcBlend" ALL;
    StencilExport "VK_EXT_shader_stencil_export" ALL & !NVIDIA;
    ClipDistance "shaderClipDistance" ALL;
    CullDistance "shaderCullDistance" ALL & !APPLE;
    OutputLayer "shaderOutputLayer" ALL;
    OutputViewportIndex "shaderOutputViewportIndex" ALL;
    MultiViewport "multiViewport" ALL;
    DrawParameters "shaderDrawParameters" ALL;
    GeometryShader "geometryShader" ALL & !APPLE;
    TessellationShader "tessellationShader" ALL;
    TessellationAndGeometryPointSize "shaderTessellationAndGeometryPointSize" ALL;
    MeshShader "meshShader" ALL & !(APPLE | ADRENO);
    DepthClamp "depthClamp" ALL;
    DepthClipControl "depthClipControl" ALL;

    FmaF16 "shaderFmaFloat16" 0;
    FmaF32 "shaderFmaFloat32" 0;
    FmaF64 "shaderFmaFloat64" 0;
}

const _: () = assert!(Feature::ALL.len() <= u128::BITS as usize);

impl Feature {
    /// The feature with this Vulkan name.
    pub fn from_name(name: &str) -> Option<Feature> {
        Feature::ALL.iter().copied().find(|feature| feature.name() == name)
    }
}

/// A set of [`Feature`]s.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Features(u128);

impl Features {
    /// The empty set.
    pub const NONE: Features = Features(0);

    /// The set of these features.
    pub const fn of(mut features: &[Feature]) -> Features {
        let mut bits = 0;
        while let [first, rest @ ..] = features {
            bits |= 1 << *first as u32;
            features = rest;
        }
        Features(bits)
    }

    /// Whether the set holds `feature`.
    pub const fn contains(self, feature: Feature) -> bool {
        self.0 >> feature as u32 & 1 != 0
    }

    /// Adds or removes `feature`.
    pub fn set(&mut self, feature: Feature, present: bool) {
        self.0 = self.0 & !(1 << feature as u32) | u128::from(present) << feature as u32;
    }

    /// The features of either set.
    #[must_use]
    pub const fn union(self, other: Features) -> Features {
        Features(self.0 | other.0)
    }

    /// The features that `other` does not have.
    #[must_use]
    pub const fn without(self, other: Features) -> Features {
        Features(self.0 & !other.0)
    }

    /// The features in the set.
    pub fn iter(self) -> impl Iterator<Item = Feature> {
        Feature::ALL.iter().copied().filter(move |&feature| self.contains(feature))
    }
}

impl Serialize for Features {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for Features {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Features, D::Error> {
        let known = || Feature::ALL.iter().map(|feature| feature.name());
        Vec::<String>::deserialize(deserializer)?.iter().try_fold(Features::NONE, |all, name| {
            let feature = Feature::from_name(name).ok_or_else(|| unknown("feature ", name, known()));
            Ok(all.union(Features::of(&[feature.map_err(serde::de::Error::custom)?])))
        })
    }
}

impl fmt::Debug for Features {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
