//! Forms that the interpreter cannot run are judged by a capture, whose right answer comes from its source.

use anyhow::{Result, anyhow, ensure};
use rdna_recomp_decoder::{Encoding, Inst, Opcode, Target, encode, sweep};
use rdna_recomp_replay::Capture;
use rdna_recomp_replay::expect::Expected;

use crate::form::Form;
use crate::measure::{Bench, Finding};
use crate::report::Level;
use crate::shader::S_NOP;

/// The form is verified if the capture gives its answer, and no longer does without the form.
pub fn judge(bench: &Bench, form: &Form, name: &str) -> Result<Finding> {
    let folder = rdna_recomp_tests::root().join("captures").join(name);
    let (mut capture, expected) = (Capture::load(&folder)?, Expected::load(&folder.join("expect.json"))?);
    let mut note = format!("by the capture {name}");
    if form.variant == "vop3" {
        lengthen(&mut capture, form)?;
        note += ", in this encoding";
    }
    let run = |capture: &Capture| {
        let program = bench.translate(capture)?;
        let outputs = bench.runner.execute(capture, &program).map_err(|error| error.to_string());
        outputs.and_then(|run| expected.check(&run.outputs)).map_err(|why| Finding(Level::Translated, why))
    };
    if let Err(Finding(level, why)) = run(&capture) {
        return Ok(Finding(level, format!("{name}: {why}")));
    }
    let mut count = 0;
    rewrite(&mut capture, |inst| {
        count += usize::from(form.includes(inst));
        Ok(form.includes(inst).then(|| S_NOP.repeat(usize::from(inst.size) / 4)))
    })?;
    ensure!(count > 0, "the capture {name} has no {}", form.name());
    Ok(match run(&capture) {
        Ok(()) => Finding(Level::Translated, format!("{name} gives the same results without it")),
        Err(_) => Finding(Level::Verified, note),
    })
}

/// Compilers use the short encoding wherever they can, so the long one is put in its place.
fn lengthen(capture: &mut Capture, form: &Form) -> Result<()> {
    let target = Some(capture.target);
    let has = |code: &[u8], test: &dyn Fn(&Inst) -> bool| {
        sweep(code, target).any(|line| line.inst.is_ok_and(|inst| test(&inst)))
    };
    for code in capture.shaders.iter().map(|shader| &shader.code) {
        let counts_bytes = has(code, &|inst| inst.branch_target(0).is_some() || inst.opcode == Opcode::SGetpcB64);
        ensure!(!counts_bytes || !has(code, &|inst| inst.opcode == form.sample.opcode), "its code cannot be moved");
    }
    rewrite(capture, |inst| {
        let long = (inst.opcode == form.sample.opcode).then(|| encode(&Inst { encoding: Encoding::Vop3, ..*inst }));
        long.transpose().map_err(|error| anyhow!(error))
    })
}

fn rewrite(capture: &mut Capture, mut replace: impl FnMut(&Inst) -> Result<Option<Vec<u8>>>) -> Result<()> {
    let target: Target = capture.target;
    for shader in &mut capture.shaders {
        let mut code = Vec::new();
        for line in sweep(&shader.code, Some(target)) {
            let replaced = line.inst.as_ref().ok().map(&mut replace).transpose()?.flatten();
            code.extend(replaced.as_deref().unwrap_or(line.bytes));
        }
        shader.code = code;
    }
    Ok(())
}
