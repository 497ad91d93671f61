//! Which host stage runs a guest shader.

use rdna_recomp_abi::Fault;
use rdna_recomp_host::Host;
use rdna_recomp_lift::stage::{Compute, Pixel, Route, lift_geometry};
use rdna_recomp_lift::{Lifted, Source, lift};
use rdna_recomp_state::infer::{Code, infer};
use rdna_recomp_state::{Assumption, Registers, Stage};

use crate::Input;

/// The input's stage and registers, with what it lacks inferred from its code.
pub(super) fn state(input: &Input, budget: u32) -> (Stage, Registers, Vec<Assumption>) {
    let back = input.back.as_deref().unwrap_or_default();
    let code = Code { bytes: &input.code, entry: input.entry, back, target: input.settled_target(), budget };
    let mut registers = input.registers.clone();
    let (stage, assumptions) = infer(&code, input.stage, input.wave_size, &mut registers);
    (stage, registers, assumptions)
}

pub(super) fn lift_stage(source: &Source<'_>, host: &Host) -> Result<(Lifted, Option<Route>), Fault> {
    match source.stage {
        Stage::Cs => Ok((lift(source, &mut Compute::new(source)?)?, None)),
        Stage::Ps => Ok((lift(source, &mut Pixel::new(source)?)?, None)),
        Stage::Vs | Stage::Gs | Stage::Hs => lift_geometry(source, host),
    }
}
