//! Finds how much of its wave a shader can observe, and maps its waves on to the host's invocations.
//!
//! `docs/waves.md` explains the three forms and the proof.

mod facts;
mod literal;
mod proof;
mod scopes;
mod specialize;
mod uniform;
mod uses;
mod waterfall;

use rdna_recomp_abi::{Fault, Host, Options, WaveForm};
use rdna_recomp_ir::op::WAVE;
use rdna_recomp_ir::{Cfg, Function, Op, Terminator, Value};
use scopes::{Proven, Round, Scope, Scopes, prove, vote_of};

#[derive(Debug)]
pub struct Waves {}

pub struct Mapped {
    pub function: Option<(Function, Cfg)>,
    pub form: WaveForm,
    pub required_subgroup_size: Option<u32>,
    pub full_subgroups: bool,
}

fn first_crossing(f: &Function) -> Option<Value> {
    f.values().find(|&value| f.op(value).is(WAVE) && !matches!(f.op(value), Op::Barrier | Op::WaveSync))
}

pub fn analyse(f: &mut Function, cfg: &mut Cfg, _forced: Option<WaveForm>) -> Result<Waves, Fault> {
    if f.entry.one_lane {
        return Ok(Waves {});
    }
    for block in f.blocks() {
        while let Terminator::Branch(condition, [yes, no]) = *f.terminator(block)
            && let Some([inverse]) = f.matches(condition, Op::Not)
        {
            f.set_terminator(block, Terminator::Branch(inverse, [no, yes]));
        }
    }
    let Proven { scopes, facts, own } = prove(f, cfg, true);
    *cfg = specialize::specialize(f, cfg, &scopes, &facts, &own);
    match first_crossing(f) {
        Some(value) => Err(Fault::unsupported("this needs the subgroup or packed form").at(f.offset(value))),
        None => Ok(Waves {}),
    }
}

pub fn map(_f: &Function, _cfg: &Cfg, _waves: &Waves, _host: &Host, _options: &Options) -> Result<Mapped, Fault> {
    Ok(Mapped { function: None, form: WaveForm::Lane, required_subgroup_size: None, full_subgroups: false })
}
