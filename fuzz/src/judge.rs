//! Every shader ends in valid SPIR-V or in a refusal that is not our own bug.

use std::collections::HashSet;
use std::sync::{LazyLock, Mutex};

use anyhow::{Result, ensure};
use rdna_recomp::{Compiled, Error, ErrorKind, Host, Module, Resolved};
use twox_hash::XxHash3_128;

use crate::Case;

/// The two good ends of an input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    Refused,
}

impl Verdict {
    pub(crate) fn of(accepted: bool) -> Verdict {
        if accepted { Verdict::Accepted } else { Verdict::Refused }
    }
}

/// An emulator's three calls.
pub fn translate(case: &Case) -> rdna_recomp::Result<Compiled> {
    let (mut compiler, memory, mut resolved) = (case.compiler(), case.memory(), Resolved::default());
    let shader = compiler.analyse(&case.input, &memory)?;
    shader.resolve(&case.input.stage_data(), &memory, &mut resolved);
    compiler.compile(&shader, &if case.wants_generic_key() { resolved.key.to_generic() } else { resolved.key })
}

pub fn judge(outcome: &rdna_recomp::Result<Compiled>, host: &Host) -> Result<Verdict> {
    match outcome {
        Ok(compiled) => {
            compiled.modules.iter().try_for_each(|module| fits(module, host).and_then(|()| validate(module)))?;
            Ok(Verdict::Accepted)
        }
        Err(error) => refusal(error),
    }
}

pub(crate) fn refusal(error: &Error) -> Result<Verdict> {
    ensure!(error.kind() != ErrorKind::Internal && !error.message().is_empty(), "{error}");
    Ok(Verdict::Refused)
}

/// What `spirv-val` cannot know.
fn fits(module: &Module, host: &Host) -> Result<()> {
    let (reflection, limits) = (&module.reflection, &host.limits);
    if let Some(size @ [x, y, z]) = reflection.workgroup_size {
        let fits = (1..=limits.workgroup_invocations).contains(&(x * y * z)) && z <= limits.workgroup_size_z;
        ensure!(fits, "the host cannot launch a workgroup of {size:?}");
    }
    if let Some(size) = reflection.required_subgroup_size {
        ensure!(
            (host.min_subgroup_size..=host.max_subgroup_size).contains(&size),
            "the host has no subgroups of {size}"
        );
    }
    Ok(())
}

/// Much damage leaves the module as it was, and `spirv-val` takes longer than compiling.
fn validate(module: &Module) -> Result<()> {
    static VALID: LazyLock<Mutex<HashSet<u128>>> = LazyLock::new(Mutex::default);
    let (valid, hash) = (|| VALID.lock().expect("no panic"), XxHash3_128::oneshot(&module.to_bytes()));
    if !valid().contains(&hash) {
        rdna_recomp_tests::spirv_val(module)?;
        valid().insert(hash);
    }
    Ok(())
}
