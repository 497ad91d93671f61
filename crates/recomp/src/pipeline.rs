//! The passes, in order.

#![allow(dead_code)]

use rdna_recomp_abi::resources::{Key, Resolved, StageData};
use rdna_recomp_abi::{Assumption, Fault, GuestMemory, Host, Options, Registers, Stage};

use crate::{Compiled, Dump, Input, Reflection};

/// The arenas and tables that are reused from one shader to the next.
#[derive(Default)]
pub(crate) struct Pipeline {}

/// What analysis keeps of a shader.
pub(crate) struct Analysis {
    pub stage: Stage,
    pub wave_size: u32,
    /// Those of the input, and those inferred.
    pub registers: Registers,
    pub assumptions: Vec<Assumption>,
    /// How many guest instructions can be reached.
    pub instructions: u32,
    /// Whether the input's user data or addresses were used to find code, so that the result depends on them.
    pub follows_pointers: bool,
}

impl Pipeline {
    pub fn analyse(
        &mut self,
        _input: &Input,
        _memory: &dyn GuestMemory,
        _options: &Options,
    ) -> Result<Analysis, Fault> {
        Err(Fault::unsupported("the pipeline is not connected"))
    }

    /// Leaves to the caller what a module's words declare: capabilities, extensions, features and workgroup size.
    pub fn compile(
        &mut self,
        _analysis: &Analysis,
        _key: &Key,
        _host: &Host,
        _options: &Options,
    ) -> Result<Compiled, Fault> {
        let _ = Reflection::new;
        Err(Fault::unsupported("the pipeline is not connected"))
    }

    pub fn dump(
        &mut self,
        _analysis: &Analysis,
        _key: &Key,
        _host: &Host,
        _options: &Options,
        _dump: Dump,
    ) -> Result<String, Fault> {
        Err(Fault::unsupported("the pipeline is not connected"))
    }
}

impl Analysis {
    pub fn resolve(&self, _data: &StageData<'_>, _memory: &dyn GuestMemory, _host: &Host, _resolved: &mut Resolved) {}
}
