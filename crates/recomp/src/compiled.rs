//! What a compile returns.

use rdna_recomp_abi::interface::Interface;
use rdna_recomp_abi::{Approximation, WaveForm};
use rdna_recomp_host::{Features, HostStage};
use rdna_recomp_runtime::launch::Recipe;
use rdna_recomp_runtime::resources::{Binding, ParameterBlock};
use serde::{Deserialize, Serialize};

use crate::digest::digest;

/// The host shaders that stand for one guest shader, and how to launch them.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Compiled {
    /// One module, unless the guest's stage has no match on the host.
    pub modules: Vec<Module>,
    /// The pipelines that the modules go in.
    pub recipe: Recipe,
}

/// One SPIR-V module for Vulkan 1.2 or later. Its entry point is `main`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Module {
    /// The words, for `VkShaderModuleCreateInfo::pCode`.
    pub words: Vec<u32>,
    /// All that a pipeline needs to know about them.
    pub reflection: Reflection,
    /// A hash of the words and of the subgroup settings to create them with. Modules with equal hashes can share a
    /// pipeline, whichever shaders and keys they came from.
    pub hash: u128,
}

impl Module {
    pub(crate) fn set_hash(&mut self) {
        let Reflection { required_subgroup_size, full_subgroups, .. } = self.reflection;
        self.hash = digest((&self.words, required_subgroup_size, full_subgroups));
    }

    /// The module as a `.spv` file holds it.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.words.iter().flat_map(|word| word.to_le_bytes()).collect()
    }
}

/// What it takes to build a pipeline from a [`Module`] without parsing it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reflection {
    /// The stage to create it in.
    pub stage: HostStage,
    /// How it runs a guest wave.
    pub wave_form: WaveForm,
    /// The workgroup's size, in a compute or mesh module. It need not be the guest's; the number of groups is.
    pub workgroup_size: Option<[u32; 3]>,
    /// The size to pass in `VkPipelineShaderStageRequiredSubgroupSizeCreateInfo`, if one must be.
    pub required_subgroup_size: Option<u32>,
    /// Whether to set `VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT`.
    pub full_subgroups: bool,
    /// Its descriptors.
    pub bindings: Vec<Binding>,
    /// Where it reads the parameter block.
    pub parameters: ParameterBlock,
    /// Its inputs and outputs.
    pub interface: Interface,
    /// The device features that must be enabled. The host profile has them all.
    pub features: Features,
    /// The SPIR-V capabilities that it declares, by number.
    pub capabilities: Vec<u32>,
    /// The SPIR-V extensions that it declares.
    pub extensions: Vec<String>,
    /// Where it may differ from the hardware.
    pub approximations: Vec<Approximation>,
}

impl Reflection {
    /// A module in the lane form that binds and needs nothing.
    pub(crate) fn new(stage: HostStage) -> Reflection {
        Reflection {
            stage,
            wave_form: WaveForm::Lane,
            workgroup_size: None,
            required_subgroup_size: None,
            full_subgroups: false,
            bindings: Vec::new(),
            parameters: ParameterBlock::None,
            interface: Interface::default(),
            features: Features::NONE,
            capabilities: Vec::new(),
            extensions: Vec::new(),
            approximations: Vec::new(),
        }
    }
}
