//! Reads what a module declares, and names the Vulkan features that this takes.
//!
//! The declarations are read back from the module's first words, so reflection cannot disagree with the module. The
//! table follows the Vulkan specification's appendix "Vulkan Environment for SPIR-V".

use rdna_recomp_abi::Fault;
use rdna_recomp_host::{Feature, Features, Host, HostStage};
use rdna_recomp_runtime::resources::{BindingKind, ParameterBlock};
use spirv::{Capability, ExecutionMode, Op};

use crate::{Module, Reflection};

const HEADER_WORDS: usize = 5;

/// Fills in what the words say, and refuses a module that `host` cannot run.
pub(crate) fn complete(module: &mut Module, host: &Host) -> Result<(), Fault> {
    let reflection = &mut module.reflection;
    read_declarations(&module.words, reflection);
    for &capability in &reflection.capabilities {
        let choices = Features::of(features_of(capability));
        // Which of several the module needs depends on what it accesses. It was made for this host, so the host's do.
        let held = choices.without(choices.without(host.features));
        reflection.features = reflection.features.union(if held == Features::NONE { choices } else { held });
    }
    add_pipeline_features(reflection, host);
    reflection.approximations.sort_unstable();
    reflection.approximations.dedup();
    check_limits(reflection, host)?;

    match reflection.features.without(host.features) {
        Features::NONE => Ok(()),
        lacking => {
            let names: Vec<_> = lacking.iter().map(Feature::name).collect();
            Err(Fault::host_lacks(format!("the shader needs {}, which the host lacks", names.join(", "))))
        }
    }
}

/// A pipeline past a device's limits is undefined behaviour, not an error, so the module is refused.
fn check_limits(reflection: &Reflection, host: &Host) -> Result<(), Fault> {
    let limits = &host.limits;
    let [mut buffers, mut sampled, mut storage, mut samplers] = [0; 4];
    for binding in &reflection.bindings {
        match binding.kind {
            BindingKind::Image { usage, .. } if usage.access.is_storage() => storage += 1,
            BindingKind::Image { .. } => sampled += 1,
            BindingKind::Sampler { .. } => samplers += 1,
            // The emulator chooses the length of each array.
            BindingKind::SampledImageArray | BindingKind::StorageImageArray | BindingKind::SamplerArray => {}
            BindingKind::Parameters | BindingKind::Constants { .. } | BindingKind::Window => {}
            _ => buffers += 1,
        }
    }
    let uniform_bytes = if let ParameterBlock::UniformBuffer { bytes } = reflection.parameters { bytes } else { 0 };
    let locations = u32::BITS - reflection.interface.outputs.leading_zeros();
    let vertex_components = if reflection.stage == HostStage::Vertex { 4 * locations } else { 0 };
    let locations = u32::BITS - reflection.interface.inputs.leading_zeros();
    let pixel_components = if reflection.stage == HostStage::Fragment { 4 * locations } else { 0 };
    for (needed, most, what, name) in [
        (pixel_components, limits.fragment_input_components, "input components", "maxFragmentInputComponents"),
        (vertex_components, limits.vertex_output_components, "output components", "maxVertexOutputComponents"),
        (buffers, limits.storage_buffers, "storage buffers", "maxPerStageDescriptorStorageBuffers"),
        (sampled, limits.sampled_images, "sampled images", "maxPerStageDescriptorSampledImages"),
        (storage, limits.storage_images, "storage images", "maxPerStageDescriptorStorageImages"),
        (samplers, limits.samplers, "samplers", "maxPerStageDescriptorSamplers"),
        (uniform_bytes, limits.uniform_buffer_bytes, "bytes of parameters", "maxUniformBufferRange"),
    ] {
        if needed > most {
            return Err(Fault::host_lacks(format!(
                "the shader needs {needed} {what}, and the host's {name} is {most}"
            )));
        }
    }
    let subgroups = Capability::GroupNonUniform as u32..=Capability::GroupNonUniformQuad as u32;
    if reflection.capabilities.iter().any(|number| subgroups.contains(number))
        && !host.has_subgroups_in(reflection.stage)
    {
        let stage = reflection.stage.name();
        return Err(Fault::host_lacks(format!("the host's subgroupSupportedStages lacks the {stage} stage")));
    }
    Ok(())
}

fn read_declarations(words: &[u32], reflection: &mut Reflection) {
    reflection.capabilities.clear();
    reflection.extensions.clear();
    let mut rest = words.get(HEADER_WORDS..).unwrap_or_default();
    while let Some(&first) = rest.first()
        && let Some(([_, operands @ ..], after)) = rest.split_at_checked((first >> 16) as usize)
    {
        rest = after;
        match (Op::from_u32(first & 0xffff), operands) {
            (Some(Op::Capability), &[capability]) => reflection.capabilities.push(capability),
            (Some(Op::Extension), name) => {
                let bytes = name.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0);
                reflection.extensions.push(bytes.map(char::from).collect());
            }
            (Some(Op::ExecutionMode), &[_, mode, ref arguments @ ..]) => read_mode(mode, arguments, reflection),
            (Some(Op::ExecutionModeId | Op::ExtInstImport | Op::MemoryModel | Op::EntryPoint), _) => {}
            _ => break,
        }
    }
}

fn read_mode(mode: u32, arguments: &[u32], reflection: &mut Reflection) {
    use Feature::*;
    let [f16, f32, f64] = match ExecutionMode::from_u32(mode) {
        Some(ExecutionMode::LocalSize) => return reflection.workgroup_size = arguments.try_into().ok(),
        Some(ExecutionMode::MaximallyReconvergesKHR) => return reflection.features.set(MaximalReconvergence, true),
        Some(ExecutionMode::SubgroupUniformControlFlowKHR) => return reflection.features.set(UniformControlFlow, true),
        Some(ExecutionMode::DenormPreserve) => [DenormPreserveF16, DenormPreserveF32, DenormPreserveF64],
        Some(ExecutionMode::DenormFlushToZero) => [DenormFlushF16, DenormFlushF32, DenormFlushF64],
        Some(ExecutionMode::RoundingModeRTE) => [RoundToEvenF16, RoundToEvenF32, RoundToEvenF64],
        Some(ExecutionMode::RoundingModeRTZ) => [RoundToZeroF16, RoundToZeroF32, RoundToZeroF64],
        Some(ExecutionMode::SignedZeroInfNanPreserve) => {
            [SignedZeroInfNanPreserveF16, SignedZeroInfNanPreserveF32, SignedZeroInfNanPreserveF64]
        }
        _ => return,
    };
    let feature = match arguments {
        [16] => f16,
        [64] => f64,
        _ => f32,
    };
    reflection.features.set(feature, true);
}

/// The features that allow a capability: any one does. Those of the float controls go by execution mode.
fn features_of(number: u32) -> &'static [Feature] {
    use {Capability as C, Feature as F};
    let Some(capability) = Capability::from_u32(number) else { return &[] };
    match capability {
        C::QuadControlKHR => &[F::QuadControl],
        C::FloatControls2 => &[F::FloatControls2],
        C::FMAKHR => &[F::FmaF16, F::FmaF32, F::FmaF64],
        C::Int8 => &[F::Int8],
        C::Int16 => &[F::Int16],
        C::Int64 => &[F::Int64],
        C::Float16 => &[F::Float16],
        C::Float64 => &[F::Float64],
        C::DotProduct | C::DotProductInputAll | C::DotProductInput4x8Bit | C::DotProductInput4x8BitPacked => {
            &[F::IntegerDotProduct]
        }
        C::StorageBuffer8BitAccess => &[F::Storage8Bit],
        C::StorageBuffer16BitAccess => &[F::Storage16Bit],
        C::PhysicalStorageBufferAddresses => &[F::BufferDeviceAddress],
        C::RuntimeDescriptorArray => &[F::RuntimeDescriptorArray],
        C::SampledImageArrayNonUniformIndexing => &[F::SampledImageNonUniformIndexing],
        C::StorageImageArrayNonUniformIndexing => &[F::StorageImageNonUniformIndexing],
        C::StorageBufferArrayNonUniformIndexing => &[F::StorageBufferNonUniformIndexing],
        C::Int64Atomics => &[F::BufferInt64Atomics, F::SharedInt64Atomics, F::ImageInt64Atomics],
        C::Int64ImageEXT => &[F::ImageInt64Atomics],
        C::AtomicFloat32AddEXT => &[F::BufferFloat32AtomicAdd, F::SharedFloat32AtomicAdd],
        C::AtomicFloat32MinMaxEXT => {
            &[F::BufferFloat32AtomicMinMax, F::SharedFloat32AtomicMinMax, F::ImageFloat32AtomicMinMax]
        }
        C::AtomicFloat64MinMaxEXT => &[F::BufferFloat64AtomicMinMax],
        C::WorkgroupMemoryExplicitLayoutKHR => &[F::WorkgroupExplicitLayout],
        C::StorageImageReadWithoutFormat => &[F::ImageReadWithoutFormat],
        C::StorageImageWriteWithoutFormat => &[F::ImageWriteWithoutFormat],
        C::StorageImageMultisample | C::ImageMSArray => &[F::StorageImageMultisample],
        C::ImageGatherExtended => &[F::ImageGatherExtended],
        C::ImageCubeArray | C::SampledCubeArray => &[F::ImageCubeArray],
        C::MinLod => &[F::ResourceMinLod],
        C::SparseResidency => &[F::ResourceResidency],
        C::GroupNonUniformVote => &[F::SubgroupVote],
        C::GroupNonUniformArithmetic => &[F::SubgroupArithmetic],
        C::GroupNonUniformBallot => &[F::SubgroupBallot],
        C::GroupNonUniformShuffle => &[F::SubgroupShuffle],
        C::GroupNonUniformShuffleRelative => &[F::SubgroupShuffleRelative],
        C::GroupNonUniformClustered => &[F::SubgroupClustered],
        C::GroupNonUniformQuad => &[F::SubgroupQuad],
        C::ShaderClockKHR => &[F::SubgroupClock, F::DeviceClock],
        C::DemoteToHelperInvocation => &[F::Demote],
        C::FragmentBarycentricKHR => &[F::Barycentrics],
        C::SampleRateShading | C::InterpolationFunction => &[F::SampleRateShading],
        C::StencilExportEXT => &[F::StencilExport],
        C::ClipDistance => &[F::ClipDistance],
        C::CullDistance => &[F::CullDistance],
        C::ShaderLayer => &[F::OutputLayer],
        C::ShaderViewportIndex => &[F::OutputViewportIndex],
        C::MultiViewport => &[F::MultiViewport],
        C::DrawParameters => &[F::DrawParameters],
        C::Geometry => &[F::GeometryShader],
        C::Tessellation => &[F::TessellationShader],
        C::GeometryPointSize | C::TessellationPointSize => &[F::TessellationAndGeometryPointSize],
        C::MeshShadingEXT => &[F::MeshShader],
        _ => &[],
    }
}

/// Adds the features that no capability stands for.
fn add_pipeline_features(reflection: &mut Reflection, host: &Host) {
    let binds = |wanted: fn(&BindingKind) -> bool| reflection.bindings.iter().any(|binding| wanted(&binding.kind));
    let buffers = binds(|kind| matches!(kind, BindingKind::Buffer { .. } | BindingKind::Constants { .. }));
    let images = binds(|kind| matches!(kind, BindingKind::Image { .. } | BindingKind::DescriptorTable));
    let writes = reflection.bindings.iter().any(|binding| binding.usage.write);
    let before_raster = !matches!(reflection.stage, HostStage::Compute | HostStage::Mesh | HostStage::Fragment);
    let needs = [
        (Feature::SubgroupSizeControl, reflection.required_subgroup_size.is_some()),
        (Feature::FullSubgroups, reflection.full_subgroups),
        (Feature::UniformBufferStandardLayout, binds(|kind| matches!(kind, BindingKind::Constants { .. }))),
        (Feature::DualSourceBlend, reflection.interface.pixel.dual_source),
        (Feature::FragmentStores, writes && reflection.stage == HostStage::Fragment),
        (Feature::VertexStores, writes && before_raster),
        (
            Feature::NullDescriptor,
            host.has(Feature::NullDescriptor)
                && binds(|kind| matches!(kind, BindingKind::SampledImageArray | BindingKind::StorageImageArray)),
        ),
        // A module leaves range checks to a host that says it makes them.
        (Feature::RobustBufferAccess2, buffers && host.has(Feature::RobustBufferAccess2)),
        (Feature::RobustImageAccess2, images && host.has(Feature::RobustImageAccess2)),
    ];
    for (feature, _) in needs.into_iter().filter(|&(_, needed)| needed) {
        reflection.features.set(feature, true);
    }
}
