//! What the end-to-end tests share. `docs/testing.md` says how to run and add them.

pub mod expect;
pub mod images;
pub mod port;
pub mod program;
pub mod radv;
pub mod random;
pub mod worker;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, ensure};
use rdna_recomp::{Module, Target};
use rdna_recomp_decoder::WaveSize;
use rdna_recomp_replay::{Capture, GpuOptions, Outputs, RunOptions, Runner};

/// Names a device to test on in place of lavapipe.
pub const DEVICE_VARIABLE: &str = "RECOMP_TEST_DEVICE";

/// The `tests` folder.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The folder of every capture, in order of name.
pub fn capture_folders() -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(root().join("captures")).sort_by_file_name().into_iter().flatten();
    entries.map(walkdir::DirEntry::into_path).filter(|path| path.join("capture.json").is_file()).collect()
}

/// The device to test on.
pub fn device_name() -> String {
    std::env::var(DEVICE_VARIABLE).unwrap_or_else(|_| "llvmpipe".into())
}

/// Opens the device to test on, with validation.
pub fn open_runner() -> Result<Runner> {
    Ok(Runner::open(&GpuOptions { device: Some(device_name()), validate: true })?)
}

/// Assembles generated text. An error quotes its line, since the number would mean nothing.
pub fn assemble(text: &str, target: Target, wave_size: u32) -> Result<Vec<u8>> {
    let wave = if wave_size == 32 { WaveSize::Wave32 } else { WaveSize::Wave64 };
    rdna_recomp_decoder::assemble(text, target, wave)
        .map_err(|error| anyhow!("{}: {}", error.message, text.lines().nth(error.line - 1).unwrap_or_default().trim()))
}

/// Compiles a capture, has `spirv-val` judge each module, and runs it. A shader fault is an error.
pub fn run_checked(runner: &Runner, capture: &Capture, options: &RunOptions) -> Result<Outputs> {
    let program = runner.compile(capture, options)?;
    program.modules().try_for_each(spirv_val)?;
    let run = runner.execute(capture, &program)?;
    run.shader_faults.first().map_or(Ok(run.outputs), |fault| Err(anyhow!("a shader fault at {fault}")))
}

/// Fails with what `spirv-val` says, unless it accepts the module for Vulkan 1.2.
pub fn spirv_val(module: &Module) -> Result<()> {
    let mut command = Command::new("spirv-val");
    command
        .args(["--target-env", "vulkan1.2", "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    for (feature, flag) in [
        (rdna_recomp::Feature::ScalarBlockLayout, "--scalar-block-layout"),
        (rdna_recomp::Feature::UniformBufferStandardLayout, "--uniform-buffer-standard-layout"),
    ] {
        command.args(module.reflection.features.contains(feature).then_some(flag));
    }
    let mut child = command.spawn().context("cannot start spirv-val")?;
    child.stdin.take().context("no pipe to spirv-val")?.write_all(&module.to_bytes())?;
    let output = child.wait_with_output()?;
    let (stage, said) = (module.reflection.stage.name(), [output.stderr, output.stdout].concat());
    ensure!(output.status.success(), "spirv-val refuses the {stage} module: {}", String::from_utf8_lossy(&said));
    Ok(())
}

/// The disassembly of a valid module.
pub fn spirv_text(module: &Module) -> Result<String> {
    spirv_val(module)?;
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, module.to_bytes())?;
    Ok(String::from_utf8(Command::new("spirv-dis").arg(file.path()).output()?.stdout)?)
}
