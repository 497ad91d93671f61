//! An analysed shader.

use std::fmt;
use std::sync::{Arc, OnceLock};

use rdna_recomp_abi::{AnalysisOptions, Fault, GuestMemory};
use rdna_recomp_host::Host;
use rdna_recomp_runtime::plan::Parameter;
use rdna_recomp_runtime::resources::{GuestRange, Key, Resolved, StageData};
use rdna_recomp_state::stages::{LateState, StageState};
use rdna_recomp_state::{Assumption, Registers, Stage};

use crate::digest::digest;
use crate::pipeline::Analysis;
use crate::{Input, Result};

/// A shader that has been analysed for one host. Any number of threads may resolve and compile it at once, and clones
/// share the analysis.
#[derive(Clone)]
pub struct Shader {
    pub(crate) input: Arc<Input>,
    pub(crate) host: Arc<Host>,
    /// As they were at analysis.
    pub(crate) options: AnalysisOptions,
    pub(crate) content_hash: OnceLock<u128>,
    pub(crate) analysis: Arc<Analysis>,
    /// Those given, and those inferred.
    pub(crate) registers: Arc<Registers>,
}

impl Shader {
    /// Finds what one draw or dispatch must bind, its parameter block and its key.
    ///
    /// It cannot fail: memory that cannot be read gives null descriptors. It does not allocate once `resolved` has
    /// grown to fit, so keep that between draws. If the shader calls code by pointer, look at
    /// [`Resolved::changed_callee`].
    #[inline]
    pub fn resolve(&self, data: &StageData<'_>, memory: &dyn GuestMemory, resolved: &mut Resolved) {
        let mut data = *data;
        data.registers.get_or_insert(&self.registers);
        self.analysis.resolve(&data, memory, &self.host, resolved);
    }

    /// The bytes of `resolved.buffers[index]` that a dispatch of `groups` can write: fewer than are bound, where the
    /// shader's addresses follow from its ids and its user data. For another stage, `groups` is not read.
    pub fn written(&self, resolved: &Resolved, index: usize, groups: [u32; 3]) -> GuestRange {
        let Some(bound) = resolved.buffers.get(index).filter(|range| range.usage.write) else {
            return GuestRange::default();
        };
        let groups = if self.stage() == Stage::Cs { groups } else { [u32::MAX; 3] };
        let reach = self.analysis.written(resolved, index as u32, groups).unwrap_or(0..bound.bytes);
        let [start, end] = [reach.start, reach.end].map(|offset| offset.min(bound.bytes));
        GuestRange { address: bound.address + start, bytes: end - start }
    }

    /// What each dword of [`Resolved::parameters`] holds. A module reads only a first part of them.
    pub fn parameter_layout(&self) -> Vec<Parameter> {
        self.analysis.planned(&Key::default()).plan.parameter_layout()
    }

    /// The state key that this code has when `registers` are laid over its own. It takes no analysis, and allocates
    /// only for an error.
    ///
    /// Equal keys give equal modules, for one descriptor [`Key`](crate::Key), host and options. Only the bits that
    /// this shader depends on count: the cull mode, an unused target or another stage's registers do not. So the
    /// shader serves every draw whose key equals `shader.state_key(shader.registers())`. Keys may change between
    /// versions.
    ///
    /// # Errors
    /// The registers contradict each other, or ask for what cannot be translated.
    pub fn state_key(&self, registers: &Registers) -> Result<u128> {
        let registers = self.overlaid(registers);
        Ok(self.key_of(&self.read_state(&registers)?, &self.read_late(&registers)))
    }

    /// This shader with `registers` laid over its own, if that takes no new analysis. That is so where the state key
    /// stays the same, and where only state for the last steps of a compile differs, such as the targets' formats.
    pub fn in_state(&self, registers: &Registers) -> Option<Shader> {
        let overlaid = self.overlaid(registers);
        (self.read_state(&overlaid).ok()? == self.analysis.state).then(|| {
            let mut input = Input::clone(&self.input);
            input.registers.merge(registers);
            Shader { input: input.into(), registers: overlaid.into(), content_hash: OnceLock::new(), ..self.clone() }
        })
    }

    /// Whether the state key stays the same with `registers`.
    #[cfg(feature = "cache")]
    pub(crate) fn fits(&self, registers: &Registers) -> bool {
        let registers = self.overlaid(registers);
        self.read_state(&registers).is_ok_and(|state| state == self.analysis.state)
            && self.read_late(&registers) == self.late()
    }

    pub(crate) fn late(&self) -> LateState {
        self.read_late(&self.registers)
    }

    fn overlaid(&self, registers: &Registers) -> Registers {
        let mut overlaid = Registers::clone(&self.registers);
        overlaid.merge(registers);
        if let Some(lanes) = self.input.wave_size {
            overlaid.set_field(self.stage().wave32_field(), (lanes == 32).into());
        }
        overlaid
    }

    fn read_state(&self, registers: &Registers) -> Result<StageState, Fault> {
        StageState::read(self.stage(), self.input.settled_target(), registers, &self.analysis.uses)
    }

    fn read_late(&self, registers: &Registers) -> LateState {
        LateState::read(self.stage(), registers, &self.analysis.uses)
    }

    fn key_of(&self, state: &StageState, late: &LateState) -> u128 {
        let Input { code, entry, back, .. } = self.input();
        digest((code, entry, back, self.input.settled_target(), state, late))
    }

    /// What it was made from.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// A hash of its code and state, to tell when a game has made the same shader again. It covers the routines that
    /// the shader calls, and holds no address. It may change between versions.
    pub fn content_hash(&self) -> u128 {
        *self
            .content_hash
            .get_or_init(|| digest((self.key_of(&self.analysis.state, &self.late()), self.analysis.callees())))
    }

    /// Its hardware stage, given or inferred.
    pub fn stage(&self) -> Stage {
        self.analysis.state.stage
    }

    /// The lanes of its waves, given or inferred.
    pub fn wave_size(&self) -> u32 {
        self.analysis.state.wave.lanes()
    }

    /// The registers that were given, and those that were inferred.
    pub fn registers(&self) -> &Registers {
        &self.registers
    }

    /// What was guessed because the input did not say. Empty for a shader with all its state.
    pub fn assumptions(&self) -> &[Assumption] {
        &self.analysis.assumptions
    }

    /// How many guest instructions can be reached.
    pub fn instruction_count(&self) -> u32 {
        self.analysis.instructions
    }
}

impl fmt::Debug for Shader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shader").field("stage", &self.stage()).field("code", &self.input.code).finish_non_exhaustive()
    }
}
