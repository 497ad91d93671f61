//! What a Vulkan device may have, and a module may need.

use std::fmt;

use serde::{Deserialize, Serialize};

macro_rules! features {
    ($($variant:ident $name:literal;)*) => {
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
        }
    };
}

features! {
    Int8 "shaderInt8";
    Int16 "shaderInt16";
    Int64 "shaderInt64";
    Float16 "shaderFloat16";
    Float64 "shaderFloat64";
    IntegerDotProduct "shaderIntegerDotProduct";

    Storage8Bit "storageBuffer8BitAccess";
    Storage16Bit "storageBuffer16BitAccess";
    ScalarBlockLayout "scalarBlockLayout";
    UniformBufferStandardLayout "uniformBufferStandardLayout";
    RobustBufferAccess2 "robustBufferAccess2";
    RobustImageAccess2 "robustImageAccess2";
    NullDescriptor "nullDescriptor";
    BufferDeviceAddress "bufferDeviceAddress";
    RuntimeDescriptorArray "runtimeDescriptorArray";
    SampledImageNonUniformIndexing "shaderSampledImageArrayNonUniformIndexing";
    StorageImageNonUniformIndexing "shaderStorageImageArrayNonUniformIndexing";
    StorageBufferNonUniformIndexing "shaderStorageBufferArrayNonUniformIndexing";
    VertexStores "vertexPipelineStoresAndAtomics";
    FragmentStores "fragmentStoresAndAtomics";

    BufferInt64Atomics "shaderBufferInt64Atomics";
    SharedInt64Atomics "shaderSharedInt64Atomics";
    ImageInt64Atomics "shaderImageInt64Atomics";
    BufferFloat32AtomicAdd "shaderBufferFloat32AtomicAdd";
    SharedFloat32AtomicAdd "shaderSharedFloat32AtomicAdd";
    BufferFloat32AtomicMinMax "shaderBufferFloat32AtomicMinMax";
    BufferFloat64AtomicMinMax "shaderBufferFloat64AtomicMinMax";
    SharedFloat32AtomicMinMax "shaderSharedFloat32AtomicMinMax";
    ImageFloat32AtomicMinMax "shaderImageFloat32AtomicMinMax";
    WorkgroupExplicitLayout "workgroupMemoryExplicitLayout";

    ImageReadWithoutFormat "shaderStorageImageReadWithoutFormat";
    ImageWriteWithoutFormat "shaderStorageImageWriteWithoutFormat";
    StorageImageMultisample "shaderStorageImageMultisample";
    ImageGatherExtended "shaderImageGatherExtended";
    ImageCubeArray "imageCubeArray";
    ResourceMinLod "shaderResourceMinLod";
    ResourceResidency "shaderResourceResidency";

    SubgroupVote "VK_SUBGROUP_FEATURE_VOTE_BIT";
    SubgroupArithmetic "VK_SUBGROUP_FEATURE_ARITHMETIC_BIT";
    SubgroupBallot "VK_SUBGROUP_FEATURE_BALLOT_BIT";
    SubgroupShuffle "VK_SUBGROUP_FEATURE_SHUFFLE_BIT";
    SubgroupShuffleRelative "VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT";
    SubgroupClustered "VK_SUBGROUP_FEATURE_CLUSTERED_BIT";
    SubgroupQuad "VK_SUBGROUP_FEATURE_QUAD_BIT";
    SubgroupSizeControl "subgroupSizeControl";
    FullSubgroups "computeFullSubgroups";
    MaximalReconvergence "shaderMaximalReconvergence";
    SubgroupClock "shaderSubgroupClock";
    DeviceClock "shaderDeviceClock";

    SignedZeroInfNanPreserveF16 "shaderSignedZeroInfNanPreserveFloat16";
    SignedZeroInfNanPreserveF32 "shaderSignedZeroInfNanPreserveFloat32";
    SignedZeroInfNanPreserveF64 "shaderSignedZeroInfNanPreserveFloat64";
    DenormPreserveF16 "shaderDenormPreserveFloat16";
    DenormPreserveF32 "shaderDenormPreserveFloat32";
    DenormPreserveF64 "shaderDenormPreserveFloat64";
    DenormFlushF16 "shaderDenormFlushToZeroFloat16";
    DenormFlushF32 "shaderDenormFlushToZeroFloat32";
    DenormFlushF64 "shaderDenormFlushToZeroFloat64";
    RoundToEvenF16 "shaderRoundingModeRTEFloat16";
    RoundToEvenF32 "shaderRoundingModeRTEFloat32";
    RoundToEvenF64 "shaderRoundingModeRTEFloat64";
    RoundToZeroF16 "shaderRoundingModeRTZFloat16";
    RoundToZeroF32 "shaderRoundingModeRTZFloat32";
    RoundToZeroF64 "shaderRoundingModeRTZFloat64";

    Demote "shaderDemoteToHelperInvocation";
    Barycentrics "fragmentShaderBarycentric";
    SampleRateShading "sampleRateShading";
    DualSourceBlend "dualSrcBlend";
    StencilExport "VK_EXT_shader_stencil_export";
    ClipDistance "shaderClipDistance";
    CullDistance "shaderCullDistance";
    OutputLayer "shaderOutputLayer";
    OutputViewportIndex "shaderOutputViewportIndex";
    MultiViewport "multiViewport";
    DrawParameters "shaderDrawParameters";
    GeometryShader "geometryShader";
    TessellationShader "tessellationShader";
    TessellationAndGeometryPointSize "shaderTessellationAndGeometryPointSize";
    MeshShader "meshShader";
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
        Vec::deserialize(deserializer).map(|features| Features::of(&features))
    }
}

impl fmt::Debug for Features {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
