//! An analysed shader.

use std::fmt;
use std::sync::{Arc, OnceLock};

use rdna_recomp_abi::{GuestMemory, Options};
use rdna_recomp_host::Host;
use rdna_recomp_runtime::resources::{Resolved, StageData};
use rdna_recomp_state::{Assumption, Registers, Stage};

use crate::Input;
use crate::digest::digest;
use crate::pipeline::Analysis;
use crate::recording::Read;

/// A shader that has been analysed for one host. Any number of threads may resolve and compile it at once.
pub struct Shader {
    pub(crate) input: Box<Input>,
    pub(crate) host: Arc<Host>,
    /// As they were at analysis.
    pub(crate) options: Options,
    /// The guest memory that analysis saw.
    pub(crate) reads: Vec<Read>,
    pub(crate) content_hash: OnceLock<u128>,
    pub(crate) analysis: Box<Analysis>,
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

    /// A hash of its code and state, to tell when a game has made the same shader again. It holds no address, unless
    /// the shader calls code by pointer. It may change between versions.
    pub fn content_hash(&self) -> u128 {
        *self.content_hash.get_or_init(|| {
            let Input { user_data, code_address, back_code_address, user_data_address, .. } = self.input();
            let pointers = (user_data, code_address, back_code_address, user_data_address, &self.reads);
            let follows_pointers = self.analysis.follows_pointers || !self.reads.is_empty();
            digest((self.input.content(), follows_pointers.then_some(pointers)))
        })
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
