//! Forms that are judged in a shader made elsewhere, which comes with its own right answer.

use anyhow::{Result, anyhow, ensure};
use rdna_recomp_decoder::{Encoding, Inst, Opcode, Target, WaveSize, encode, sweep};
use rdna_recomp_replay::{Capture, Outputs};
use rdna_recomp_tests::expect::Expected;
use rdna_recomp_tests::images;

use crate::form::Form;
use crate::measure::{Bench, Finding};
use crate::probe::{Probe, Setup, Trial};
use crate::report::Level;
use crate::shader::{S_NOP, Shader};

pub enum Exhibit {
    /// A folder of `tests/captures`, for what the interpreter cannot run.
    Capture(&'static str),
    /// The test suite's probe, which makes its own images.
    Image,
}

impl Exhibit {
    pub fn judge(&self, bench: &Bench, form: &Form) -> Result<Finding> {
        let Self::Capture(name) = self else {
            let mut probe = images::Probe::of_form(form.sample.opcode).ok_or_else(|| anyhow!("not an image form"))?;
            probe.target = form.target;
            if probe.capture().is_err() {
                return without_probe(bench, form);
            }
            let error = probe.tolerance()?;
            let note = if error == 0.0 { String::new() } else { format!("within 1/{:.0}", error.recip()) };
            return judge(bench, form, probe.capture()?, |outputs| probe.check(outputs), note);
        };
        let folder = rdna_recomp_tests::root().join("captures").join(name);
        let (mut capture, expected) = (Capture::load(&folder)?, Expected::load(&folder.join("expect.json"))?);
        let mut note = format!("by the capture {name}");
        if form.variant == "vop3" {
            lengthen(&mut capture, form)?;
            note += ", in this encoding";
        }
        judge(bench, form, capture, |outputs| expected.check(outputs).map_err(|why| anyhow!("{name}: {why}")), note)
    }
}

/// An image instruction that gfx1030 lacks has no probe to port, so it is only compiled.
fn without_probe(bench: &Bench, form: &Form) -> Result<Finding> {
    let probe =
        Probe { setup: Setup::new(form, WaveSize::Wave64, 64), trials: vec![Trial::new(form.sample, Vec::new())] };
    let shader = Shader::build(&[(form, &probe)], &bench.conditions)?;
    Ok(bench.translate(&shader.capture).err().unwrap_or_else(|| Finding(Level::Translated, "it has no probe".into())))
}

/// The form is verified if the capture passes `check`, and without the form still runs but fails it.
fn judge(
    bench: &Bench,
    form: &Form,
    mut capture: Capture,
    check: impl Fn(&Outputs) -> Result<()>,
    note: String,
) -> Result<Finding> {
    let run = |capture: &Capture| {
        let program = bench.translate(capture)?;
        let run = bench.runner.execute(capture, &program);
        run.map(|run| check(&run.outputs)).map_err(|why| Finding(Level::Translated, format!("{why:#}")))
    };
    let wrong = |why| Finding(Level::Translated, format!("{why:#}"));
    if let Err(finding) = run(&capture).and_then(|checked| checked.map_err(wrong)) {
        return bench.keep(form, &capture).map(|()| finding);
    }
    let mut count = 0;
    rewrite(&mut capture, |inst| {
        count += usize::from(form.includes(inst));
        Ok(form.includes(inst).then(|| S_NOP.repeat(usize::from(inst.size) / 4)))
    })?;
    ensure!(count > 0, "the shader that is to show {} lacks it", form.name());
    Ok(match run(&capture) {
        Ok(Ok(())) => Finding(Level::Translated, "its shader gives the same results without it".into()),
        Ok(Err(_)) => Finding(Level::Verified, note),
        Err(Finding(_, why)) => Finding(Level::Translated, format!("its shader does not run without it: {why}")),
    })
}

/// Compilers use the short encoding wherever they can, so the long one is put in its place.
fn lengthen(capture: &mut Capture, form: &Form) -> Result<()> {
    let target = capture.target;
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
        for line in sweep(&shader.code, target) {
            let replaced = line.inst.as_ref().ok().map(&mut replace).transpose()?.flatten();
            code.extend(replaced.as_deref().unwrap_or(line.bytes));
        }
        shader.code = code;
    }
    Ok(())
}
