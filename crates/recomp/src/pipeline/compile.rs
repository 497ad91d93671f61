//! From an analysed shader to modules, for one key and host.

use rdna_recomp_abi::{CompileOptions, Fault};
use rdna_recomp_host::{Feature, Host, HostStage};
use rdna_recomp_ir::{Function, Model};
use rdna_recomp_passes::lower::{LoweringContext, bind_launch_buffers, lower};
use rdna_recomp_passes::resources::Planned;
use rdna_recomp_passes::simplify::simplify;
use rdna_recomp_passes::stages::Route;
use rdna_recomp_passes::structurize::structurize;
use rdna_recomp_runtime::launch::{PassKind, Recipe};
use rdna_recomp_runtime::resources::{Binding, Key};
use rdna_recomp_spirv_backend::{DebugInfo, Listing};

use super::{Analysis, Pipeline, listing};
use crate::{Compiled, Module, Reflection, Shader};

/// A module, after the shader that a pixel shader may need before it.
type Bridged = (Option<Function>, Module);

impl Pipeline {
    /// Leaves to the caller what a module's words declare: capabilities, extensions, features and workgroup size.
    /// So for the hash.
    pub fn compile(
        &mut self,
        shader: &Shader,
        key: &Key,
        host: &Host,
        options: &CompileOptions,
    ) -> Result<Compiled, Fault> {
        let (analysis, late) = (&*shader.analysis, &shader.late());
        let Planned { function, plan, effects } = analysis.planned(key);
        let context =
            LoweringContext { plan, effects, key, late, host, options, probe: shader.options.probe.as_deref() };
        let listing = options.debug_info.then(|| listing::of(shader, function));
        let (bridge, module) = self.guest_module(analysis, context, listing.as_ref())?;
        let (mut compiled, clip_space) = match (&analysis.route, bridge) {
            (Some(route), _) => (self.routed(module, route, context)?, analysis.clip_space),
            (None, Some(bridge)) if bridge.entry.model == Model::Vertex => {
                let clipping = late.upstream.clipping.on_host(host.has(Feature::DepthClipControl));
                (self.routed(module, &Route::of_pixels(&late.upstream, bridge), context)?, clipping.space())
            }
            (None, bridge) => {
                let bridge = bridge.map(|bridge| self.write(bridge, &mut Vec::new(), context, None)).transpose()?;
                (plain(bridge, module), analysis.clip_space)
            }
        };
        compiled.modules.iter_mut().for_each(|module| module.reflection.interface.clip_space = clip_space);
        Ok(compiled)
    }

    /// The module that runs the guest's code.
    fn guest_module(
        &mut self,
        analysis: &Analysis,
        context: LoweringContext<'_>,
        listing: Option<&Listing>,
    ) -> Result<Bridged, Fault> {
        let mapped = analysis.in_form(context.key, context.host, context.options)?;
        self.checkpoint("waves", &mapped.function)?;
        let mut lowered = lower(&mapped.function, &mapped.cfg, context)?;
        let mut module = self.write(lowered.function, &mut lowered.bindings, context, listing)?;
        let reflection = &mut module.reflection;
        (reflection.bindings, reflection.parameters) = (lowered.bindings, lowered.parameters);
        reflection.wave_form = mapped.form;
        (reflection.required_subgroup_size, reflection.full_subgroups) =
            (mapped.required_subgroup_size, mapped.full_subgroups);
        reflection.approximations = lowered.approximations;
        reflection.approximations.extend(&analysis.approximations);
        for (color, target) in reflection.interface.pixel.colors.iter_mut().zip(&context.late.targets) {
            color.sources = if color.channels == 0 { Default::default() } else { target.order };
        }
        Ok((lowered.bridge, module))
    }

    /// The module for a function that has only the host's operations. Its launch buffers are added to `taken`.
    pub(super) fn write(
        &mut self,
        mut function: Function,
        taken: &mut Vec<Binding>,
        context: LoweringContext<'_>,
        listing: Option<&Listing>,
    ) -> Result<Module, Fault> {
        simplify(&mut function);
        function.routines.iter_mut().for_each(simplify);
        let bindings = bind_launch_buffers(&mut function, taken, context.options.layout);
        self.checkpoint("lower", &function)?;

        let (structure, routines): (_, Vec<_>) =
            (structurize(&function), function.routines.iter().map(structurize).collect());
        let debug_info =
            listing.map(|listing| DebugInfo { listing, bindings: taken.iter().map(listing::name).collect() });
        let words =
            rdna_recomp_spirv_backend::write(&function, &structure, &routines, context.host, debug_info.as_ref())?;
        let mut reflection = Reflection::new(function.entry.model.host_stage());
        (reflection.bindings, reflection.interface) = (bindings, function.interface());
        Ok(Module { words, reflection, hash: 0 })
    }
}

/// The recipe of a shader that is one of the host's own stages.
fn plain(bridge: Option<Module>, module: Module) -> Compiled {
    let kind = match module.reflection.stage {
        HostStage::Compute => PassKind::Compute,
        HostStage::Fragment => PassKind::Pixel,
        _ => PassKind::Raster,
    };
    let modules: Vec<_> = bridge.into_iter().chain([module]).collect();
    Compiled { recipe: Recipe::plain(kind, modules.len() as u32), modules }
}
