//! Finds how much of a wave a shader can observe, and maps its waves on to the host's invocations.

use rdna_recomp_abi::{Fault, Host, Options, WaveForm};
use rdna_recomp_ir::{Cfg, Function, Op};

#[derive(Debug)]
pub struct Waves {}

pub struct Mapped {
    pub function: Option<(Function, Cfg)>,
    pub form: WaveForm,
    pub required_subgroup_size: Option<u32>,
    pub full_subgroups: bool,
}

pub fn analyse(f: &mut Function, _cfg: &mut Cfg, _forced: Option<WaveForm>) -> Result<Waves, Fault> {
    let crosses = |op: Op| op.is(rdna_recomp_ir::op::WAVE) && op != Op::Barrier && !f.entry.one_lane;
    match f.values().find(|&value| crosses(f.op(value))) {
        Some(value) => Err(Fault::unsupported("this needs the subgroup or packed form").at(f.offset(value))),
        None => Ok(Waves {}),
    }
}

pub fn map(_f: &Function, _cfg: &Cfg, _waves: &Waves, _host: &Host, _options: &Options) -> Result<Mapped, Fault> {
    Ok(Mapped { function: None, form: WaveForm::Lane, required_subgroup_size: None, full_subgroups: false })
}
