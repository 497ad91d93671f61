//! Each capture's shaders as bare files. The capture's own registers and picture are the answer.

use anyhow::{Context, Result, ensure};
use rdna_recomp::{Compiler, Input, Key, NoMemory, Register, Registers, Shader, Stage};
use rdna_recomp_replay::capture::ShaderCode;
use rdna_recomp_replay::{Capture, GpuOptions, RunOptions, Runner};
use rdna_recomp_tests::expect::Expected;
use rdna_recomp_tests::{device_name, root, spirv_val};

/// Those that need a workgroup, or code that is not in their file.
const OTHER_TAGS: [&str; 5] = ["geometry", "tessellation", "ngg-cull", "fused", "call"];

fn draws() -> Result<Vec<(String, Capture, Expected)>> {
    let mut draws = Vec::new();
    for group in ["draw", "console", "graphics"] {
        for entry in std::fs::read_dir(root().join("captures").join(group))? {
            let folder = entry?.path();
            if !folder.is_dir() {
                continue;
            }
            let expected = Expected::load(&folder.join("expect.json"))?;
            if expected.has_tag("draw") && !OTHER_TAGS.iter().any(|tag| expected.has_tag(tag)) {
                let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
                draws.push((name, Capture::load(&folder)?, expected));
            }
        }
    }
    ensure!(draws.len() >= 50, "only {} draws were found", draws.len());
    Ok(draws)
}

#[test]
fn each_file_alone_shows_its_stage_and_compiles() -> Result<()> {
    let mut compiler = Compiler::default();
    for (name, capture, _) in draws()? {
        for ShaderCode { stage, code, .. } in &capture.shaders {
            let mut check = || -> Result<()> {
                let shader = compiler.analyse(&Input::new(code), &NoMemory)?;
                ensure!(shader.stage() == *stage, "it was taken for `{}`", shader.stage());
                compiler.compile(&shader, &Key::default())?.modules.iter().try_for_each(spirv_val)
            };
            check().with_context(|| format!("`{stage}` of {name}"))?;
        }
    }
    Ok(())
}

/// The shader again, with the true value of all that its assumptions name.
fn corrected(shader: &Shader, stage: Stage, truth: &Registers) -> Result<Shader> {
    let mut input = shader.input().clone();
    let flags = shader.assumptions().iter().map(|assumption| &*assumption.flag);
    for word in flags.flat_map(|flag| flag.split([' ', '=', '.', ',', '(', ')'])) {
        if word == "--wave" {
            input.wave_size = Some(truth.wave_size(stage));
        }
        let elements = (0..32).map(|n| word.replace("_n", &format!("_{n}")));
        for register in elements.filter_map(|name| Register::from_name(&name)) {
            truth.given(register).inspect(|&value| input.registers.set(register, value));
        }
    }
    Ok(Compiler::default().analyse(&input, &NoMemory)?)
}

fn draw_with(runner: &Runner, capture: &Capture, shaders: &[Shader], expected: &Expected) -> Result<()> {
    let mut capture = Capture { registers: Registers::new(), ..capture.clone() };
    // The pixel shader's go first, so that the vertex shader's win where both have one.
    let mut shaders: Vec<_> = shaders.iter().collect();
    shaders.sort_by_key(|shader| shader.stage() != Stage::Ps);
    shaders.iter().for_each(|shader| capture.registers.merge(shader.registers()));
    expected.check(&runner.run(&capture, &RunOptions::default())?.outputs).map_err(anyhow::Error::msg)
}

/// No guess is silent: where the inferred state draws another picture, the flags that were printed put it right.
#[test]
fn inferred_state_draws_the_picture_or_names_what_was_wrong() -> Result<()> {
    let runner = Runner::open(&GpuOptions { device: Some(device_name()), validate: false })?;
    let (draws, mut needed_flags, mut failures) = (draws()?, Vec::new(), Vec::new());
    for (name, capture, expected) in &draws {
        let bare =
            capture.shaders.iter().map(|shader| Compiler::default().analyse(&Input::new(&shader.code), &NoMemory));
        let mut check = |bare: Vec<Shader>| -> Result<()> {
            if draw_with(&runner, capture, &bare, expected).is_ok() {
                return Ok(());
            }
            needed_flags.push(name);
            let truth = capture.compile_registers()?;
            let told = bare.iter().zip(&capture.shaders).map(|(shader, code)| corrected(shader, code.stage, &truth));
            draw_with(&runner, capture, &told.collect::<Result<Vec<_>>>()?, expected)
        };
        if let Err(error) = bare.collect::<Result<_, _>>().map_err(Into::into).and_then(&mut check) {
            failures.push(format!("{name}: {error:#}"));
        }
    }
    println!("{} of {} draws need flags: {needed_flags:?}", needed_flags.len(), draws.len());
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    ensure!(3 * needed_flags.len() < draws.len(), "too many draws need flags: {needed_flags:?}");
    Ok(())
}

#[test]
fn a_field_that_is_given_leaves_the_rest_of_its_register_to_inference() -> Result<()> {
    let capture = Capture::load(&root().join("captures/compute/saxpy"))?;
    let register = Register::from_name("COMPUTE_PGM_RSRC2").context("no such register")?;
    let mut input = Input::new(&capture.shaders[0].code);
    input.registers.set_named("COMPUTE_PGM_RSRC2.USER_SGPR", capture.registers.user_sgpr_count(Stage::Cs))?;
    let shader = Compiler::default().analyse(&input, &NoMemory)?;
    assert_eq!(shader.registers().get(register), capture.registers.get(register));
    assert_eq!(Input::from_bytes(&input.to_bytes())?, input);

    // The same bits as a whole register say that no workgroup id is loaded.
    input.registers.set(register, input.registers.get(register));
    let whole = Compiler::default().analyse(&input, &NoMemory)?;
    assert_eq!(whole.registers().get(register), input.registers.get(register));
    assert_ne!(whole.content_hash(), shader.content_hash());
    Ok(())
}
