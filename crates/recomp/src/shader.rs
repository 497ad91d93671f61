//! An analysed shader.

use std::fmt;
use std::sync::Arc;

use rdna_recomp_abi::resources::{Resolved, StageData};
use rdna_recomp_abi::{Assumption, GuestMemory, Host, Registers, Stage};

use crate::Input;
use crate::pipeline::Analysis;

/// A shader that has been analysed for one host. Any number of threads may resolve and compile it at once.
pub struct Shader {
    pub(crate) input: Input,
    pub(crate) host: Arc<Host>,
    pub(crate) analysis: Analysis,
}

impl Shader {
    /// Finds what one draw or dispatch must bind, its parameter block and its key.
    ///
    /// It cannot fail: memory that cannot be read gives null descriptors. It does not allocate once `resolved` has
    /// grown to fit, so keep that between draws.
    #[inline]
    pub fn resolve(&self, data: &StageData<'_>, memory: &dyn GuestMemory, resolved: &mut Resolved) {
        self.analysis.resolve(data, memory, &self.host, resolved);
    }

    /// What it was made from.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// Its hardware stage, given or inferred.
    pub fn stage(&self) -> Stage {
        self.analysis.stage
    }

    /// The lanes of its waves, given or inferred.
    pub fn wave_size(&self) -> u32 {
        self.analysis.wave_size
    }

    /// The registers that were given, and those that were inferred.
    pub fn registers(&self) -> &Registers {
        &self.analysis.registers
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
