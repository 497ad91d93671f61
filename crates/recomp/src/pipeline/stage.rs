//! Which host stage runs a guest shader.

use rdna_recomp_abi::{Assumption, Fault, Registers, Stage};
use rdna_recomp_lift::infer::{Code, infer};
use rdna_recomp_lift::stage::{Compute, Pixel, lift_vertex};
use rdna_recomp_lift::{Lifted, Source, lift};

use crate::Input;

/// The input's stage and registers, with what it lacks inferred from its code.
pub(super) fn state(input: &Input) -> (Stage, Registers, Vec<Assumption>) {
    let back = input.back.as_deref().unwrap_or_default();
    let code = Code { bytes: &input.code, entry: input.entry, back, target: input.target };
    let mut registers = input.registers.clone();
    let (stage, assumptions) = infer(&code, input.stage, input.wave_size, &mut registers);
    (stage, registers, assumptions)
}

pub(super) fn lift_stage(source: &Source<'_>) -> Result<Lifted, Fault> {
    match source.stage {
        Stage::Cs => lift(source, &mut Compute::new(source)?),
        Stage::Ps => lift(source, &mut Pixel::new(source)?),
        Stage::Vs | Stage::Gs => lift_vertex(source)?.ok_or_else(|| Fault::unsupported("this needs its workgroup")),
        Stage::Hs => Err(Fault::unsupported("this stage has no lowering")),
    }
}
