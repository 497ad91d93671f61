//! From code and state to IR that no longer depends on either, with the plan for its descriptors.

use std::ops::Range;
use std::sync::OnceLock;

use rdna_recomp_abi::interface::ClipSpace;
use rdna_recomp_abi::{AnalysisOptions, Approximation, Fault, GuestMemory};
use rdna_recomp_host::Host;
use rdna_recomp_ir::{Cfg, Value};
use rdna_recomp_lift::{Pointers, Source};
use rdna_recomp_passes::lower::{may_need_bridge, only_records};
use rdna_recomp_passes::reducible::make_reducible;
use rdna_recomp_passes::resources::{self, Planned, Planning, extent};
use rdna_recomp_passes::simplify::simplify;
use rdna_recomp_passes::stages::Route;
use rdna_recomp_passes::waves;
use rdna_recomp_runtime::plan::{BufferParameter, Callees, overwrites_reads};
use rdna_recomp_runtime::resources::{Key, Resolved, StageData};
use rdna_recomp_state::layouts::Layouts;
use rdna_recomp_state::stages::{LateState, StageKind, StageState, Uses};
use rdna_recomp_state::{Assumption, Registers, Stage, reg};

use super::form::LatestForm;
use super::{Pipeline, stage};
use crate::Input;

/// What analysis keeps of a shader.
pub(crate) struct Analysis {
    /// Read with `uses`, so that it can be compared with a draw's.
    pub state: StageState,
    pub uses: Uses,
    pub assumptions: Vec<Assumption>,
    /// How many guest instructions can be reached.
    pub instructions: u32,
    pub(super) cfg: Cfg,
    usual: Planned,
    /// For the draws in which the shader rewrites its own descriptors.
    rewriting: Option<Box<Planned>>,
    /// The writes of `usual` to each binding, once they have been asked for.
    writes: OnceLock<Vec<(u32, Value)>>,
    pub(super) form: LatestForm,
    pub(super) clip_space: ClipSpace,
    pub(super) route: Option<Route>,
    pub(super) approximations: Vec<Approximation>,
}

impl Pipeline {
    /// It also gives the input's registers, with those inferred.
    pub fn analyse(
        &mut self,
        input: &Input,
        memory: &dyn GuestMemory,
        host: &Host,
        options: &AnalysisOptions,
    ) -> Result<(Analysis, Registers), Fault> {
        let (stage, registers, assumptions) = stage::state(input, options.work_budget);
        let state = StageState::read(stage, input.settled_target(), &registers, &Uses::ALL)?;
        let source = Source {
            code: &input.code,
            back: input.back.as_deref().unwrap_or_default(),
            entry: input.entry,
            target: input.settled_target(),
            wave: state.wave,
            state: &state,
            pointers: Pointers {
                user_data: &input.user_data,
                code_addresses: [input.code_address, input.back_code_address],
                user_data_address: input.user_data_address,
                memory,
            },
            budget: options.work_budget,
            probe: options.probe.as_deref().filter(|probe| probe.code_address == input.code_address),
        };
        let (lifted, route) = stage::lift_stage(&source, host, options)?;
        let mut function = lifted.function;
        self.checkpoint("lift", &function)?;

        simplify(&mut function);
        let cfg = make_reducible(&mut function, options.work_budget)?;
        waves::prepare(&mut function, &cfg);
        self.checkpoint("simplify", &function)?;

        let planning = Planning { cfg: &cfg, layouts: Layouts::of(source.target.generation()), host, options };
        let (mut usual, mut rewriting) = resources::plan(function, planning);
        usual.plan.callees = lifted.callees.map(Into::into);
        if let Some(rewriting) = &mut rewriting {
            rewriting.plan.callees.clone_from(&usual.plan.callees);
        }
        self.checkpoint("plan", &usual.function)?;

        if matches!(state.kind, StageKind::Pixel(pixel) if pixel.ordered) && usual.effects.has_writes {
            let field = reg::DB_SHADER_CONTROL::PRIMITIVE_ORDERED_PIXEL_SHADER;
            return Err(Fault::unsupported(format!(
                "{field} orders the writes of overlapping pixels, which is not translated"
            )));
        }

        let mut uses = lifted.uses;
        uses.bridge = stage == Stage::Ps
            && may_need_bridge(&usual.function, &cfg, LateState::read(stage, &registers, &uses).upstream, host);
        uses.early_tests = stage == Stage::Ps && only_records(&usual.function, &usual.effects);
        let analysis = Analysis {
            state: StageState::read(stage, source.target, &registers, &uses)?,
            uses,
            assumptions,
            instructions: lifted.instructions,
            cfg,
            usual,
            rewriting,
            writes: OnceLock::new(),
            form: LatestForm::default(),
            clip_space: lifted.clip_space,
            route,
            approximations: lifted.approximations,
        };
        Ok((analysis, registers))
    }
}

impl Analysis {
    /// The code that was found through the input's user data or addresses.
    pub fn callees(&self) -> Option<&Callees> {
        self.usual.plan.callees.as_deref()
    }

    pub fn planned(&self, key: &Key) -> &Planned {
        self.rewriting.as_deref().filter(|_| key.rewrites_descriptors()).unwrap_or(&self.usual)
    }

    /// The offsets in a binding that its writes can reach, if they can be bounded.
    pub fn written(&self, resolved: &Resolved, slot: u32, groups: [u32; 3]) -> Option<Range<u64>> {
        let (key, parameters) = (&resolved.key, &resolved.parameters[..]);
        if key.rewrites_descriptors() || key.buffer(slot).swizzled {
            return None;
        }
        let (f, places) = (&self.usual.function, self.usual.plan.buffers.get(slot as usize)?.parameters);
        let parameter = |which: BufferParameter| parameters.get(places[which as usize] as usize).copied();
        let (stride, start) =
            (parameter(BufferParameter::Stride)?, u64::from(parameter(BufferParameter::Displacement)?));
        let writes = self.writes.get_or_init(|| extent::buffer_writes(f)).iter().filter(|write| write.0 == slot);
        let reaches = writes.map(|write| extent::Dispatch { f, parameters, groups }.reach(write.1, stride));
        let all = reaches.reduce(|x, y| x.zip(y).map(|(x, y)| x.start.min(y.start)..x.end.max(y.end)))??;
        Some(start + all.start..start + all.end)
    }

    /// A key to compile ahead, as this shader's draws can have it. `None` if they never need it.
    #[cfg(feature = "cache")]
    pub fn narrowed(&self, key: Key) -> Option<Key> {
        let is_possible = self.rewriting.is_some() || !key.rewrites_descriptors();
        self.planned(&key).plan.narrowed(key).filter(|_| is_possible)
    }

    /// How the host runs it.
    #[cfg(feature = "cache")]
    pub fn shape(&self) -> rdna_recomp_runtime::launch::contract::Shape {
        self.route.as_ref().map_or(rdna_recomp_runtime::launch::contract::Shape::Plain, |route| route.shape)
    }

    pub fn resolve(&self, data: &StageData<'_>, memory: &dyn GuestMemory, host: &Host, resolved: &mut Resolved) {
        self.usual.plan.resolve(data, memory, host, resolved);
        if let Some(rewriting) = self.rewriting.as_ref().filter(|_| overwrites_reads(resolved)) {
            rewriting.plan.resolve(data, memory, host, resolved);
            resolved.key.set_rewrites_descriptors();
        }
    }
}
