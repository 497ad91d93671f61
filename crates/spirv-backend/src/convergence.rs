//! Asks the driver to keep together the invocations that the code counts on.
//!
//! Plain Vulkan promises little once a branch has gone two ways in a draw or workgroup. A derivative is undefined
//! until the whole primitive has met again, and a subgroup need not meet again at all. The passes only keep a quad
//! or a subgroup together, so a module declares the strongest promise that its host has:
//!
//! | mode | promise |
//! | --- | --- |
//! | `QuadDerivativesKHR` | a derivative is defined wherever its own quad is together |
//! | `MaximallyReconvergesKHR` | invocations that entered a construct together leave it together |
//! | `SubgroupUniformControlFlowKHR` | the same, if the whole subgroup entered it |

use rdna_recomp_host::Feature;
use rdna_recomp_ir::{Block, Function, Model, Op as Ir};
use spirv::{Capability, ExecutionMode};

use crate::writer::Writer;

pub fn declare_modes(w: &mut Writer<'_>) {
    let has_derivatives = has_derivatives_after_branch(w.f);
    if !has_derivatives && !w.flow.needs_convergence {
        return;
    }
    let (host, module) = (w.host, &mut w.module);
    if host.has(Feature::MaximalReconvergence) {
        module.extension("SPV_KHR_maximal_reconvergence");
        module.mode(ExecutionMode::MaximallyReconvergesKHR, &[]);
        // Vulkan offers quad control only beside maximal reconvergence.
        if has_derivatives && host.has(Feature::QuadControl) {
            module.extension("SPV_KHR_quad_control");
            module.capability(Capability::QuadControlKHR);
            module.mode(ExecutionMode::QuadDerivativesKHR, &[]);
        }
    } else if w.f.block_count() > 1
        && host.has(Feature::UniformControlFlow)
        && host.has_subgroups_in(w.f.entry.model.host_stage())
    {
        module.extension("SPV_KHR_subgroup_uniform_control_flow");
        module.mode(ExecutionMode::SubgroupUniformControlFlowKHR, &[]);
    }
}

fn has_derivatives_after_branch(f: &Function) -> bool {
    let mut later = f.blocks().filter(|&block| block != Block::ENTRY).flat_map(|block| f.insts(block));
    f.entry.model == Model::Fragment && later.any(|value| matches!(f.op(value), Ir::Derivative | Ir::TextureQuad))
}
