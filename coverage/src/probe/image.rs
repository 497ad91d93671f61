//! The image forms take the test suite's probes, which make their own images and have a shader each.

use anyhow::Result;
use rdna_recomp_tests::images::Probe;

use super::{Dice, Plan};
use crate::form::Form;
use crate::measure::{Bench, Finding};
use crate::report::Level;

pub fn plan(form: &Form, _: &mut Dice) -> Plan {
    Plan::Image(Probe::of_form(form.sample.opcode).expect("every MIMG opcode is an image instruction"))
}

pub fn judge(bench: &Bench, probe: &Probe) -> Result<Finding> {
    let capture = probe.capture()?;
    let program = match bench.translate(&capture) {
        Ok(program) => program,
        Err(finding) => return Ok(finding),
    };
    let run = bench.runner.execute(&capture, &program).map_err(Into::into);
    Ok(match (run.and_then(|run| probe.check(&run.outputs)), probe.tolerance()?) {
        (Err(error), _) => Finding(Level::Translated, format!("{error:#}")),
        (Ok(()), 0.0) => Finding(Level::Verified, String::new()),
        (Ok(()), error) => Finding(Level::Verified, format!("within 1/{:.0}", error.recip())),
    })
}
