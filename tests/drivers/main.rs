//! Every capture on drivers other than lavapipe. `docs/hosts.md` says what each one shows.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use libtest_mimic::{Arguments, Trial};
use rdna_recomp::{ErrorKind, Feature, Host};
use rdna_recomp_replay::capture::Work;
use rdna_recomp_replay::{self as replay, Capture, GpuOptions, Program, RunOptions, Runner};
use rdna_recomp_tests::expect::Expected;
use rdna_recomp_tests::root;
use rdna_recomp_tests::worker::{self, Pool};

/// The drivers of `tools/on-driver` that compile pipelines and run nothing.
const GPUS: [&str; 4] = ["nvidia", "amd", "apple", "adreno"];
const SWIFTSHADER: &str = "swiftshader";
/// The only features whose lack may refuse a capture.
const WIDE_ATOMICS: [Feature; 3] =
    [Feature::BufferInt64Atomics, Feature::SharedInt64Atomics, Feature::ImageInt64Atomics];
/// The cases that must still fail, each with a part of its message. `docs/hosts.md` gives the reasons.
const KNOWN: [(&str, &str); 7] = [
    ("graphics/depth-and-stencil::nvidia", "VK_EXT_shader_stencil_export"),
    ("graphics/packed-stencil::nvidia", "VK_EXT_shader_stencil_export"),
    ("compute/cl-long-division::swiftshader", "dst: 13 dwords differ"),
    ("gfx700/cl-long-division::swiftshader", "dst: 13 dwords differ"),
    ("gfx1200/cl-long-division::swiftshader", "dst: 13 dwords differ"),
    ("images/compare-compressed-srgb::swiftshader", "out: 96 elements differ"),
    ("images/view-min-lod-offset::swiftshader", "VK_EXT_image_view_min_lod"),
];

fn main() -> Result<ExitCode> {
    if worker::is_worker() {
        let mut runner = None;
        worker::serve(|name| Ok(check(name, &mut runner).map_err(|error| format!("{error:#}"))))?;
        return Ok(ExitCode::SUCCESS);
    }
    let (pool, captures) = (Arc::new(Pool::default()), captures()?);
    let mut trials = Vec::new();
    for driver in GPUS.into_iter().chain([SWIFTSHADER]) {
        for folder in &captures {
            // SwiftShader rasterises more coarsely than the captures' answers allow, and has no geometry stages.
            if driver == SWIFTSHADER && matches!(Capture::load(&root().join(folder))?.work, Work::Draw(_)) {
                continue;
            }
            let (name, pool) = (format!("{}::{driver}", folder.display()), pool.clone());
            trials.push(Trial::test(name.clone(), move || {
                let mut command = Command::new(root().join("../tools/on-driver"));
                command.arg(driver).arg(std::env::current_exe()?);
                let outcome = pool.ask::<Result<(), String>>(&mut command, &name)?;
                match (outcome, KNOWN.iter().find(|(known, _)| name.ends_with(known))) {
                    (Ok(()), Some(_)) => Err("it passes now, so take it out of KNOWN".into()),
                    (Err(why), Some((_, part))) if why.contains(part) => Ok(()),
                    (outcome, _) => Ok(outcome?),
                }
            }));
        }
    }
    for folder in captures {
        trials.push(Trial::test(format!("{}::metal", folder.display()), move || {
            Ok(forgive_wide_atomics(to_metal(&root().join(folder))).map_err(|error| format!("{error:#}"))?)
        }));
    }
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

/// Each capture's folder, relative to `tests`.
fn captures() -> Result<Vec<PathBuf>> {
    let mut folders = Vec::new();
    for entry in walkdir::WalkDir::new(root().join("captures")).sort_by_file_name() {
        let folder = entry?.into_path();
        if folder.join("expect.json").is_file() {
            folders.push(folder.strip_prefix(root())?.to_owned());
        }
    }
    Ok(folders)
}

/// `runner` is opened by the first case that needs it.
fn check(name: &str, runner: &mut Option<Runner>) -> Result<()> {
    let (folder, driver) = name.split_once("::").context("no driver in the name")?;
    let folder = root().join(folder);
    let opened = runner.take().map_or_else(|| Runner::open(&GpuOptions { device: None, validate: true }), Ok)?;
    forgive_wide_atomics(on_device(runner.insert(opened), &folder, driver == SWIFTSHADER))
}

fn forgive_wide_atomics(outcome: Result<()>) -> Result<()> {
    outcome.or_else(|error| if lacks_wide_atomics(&error) { Ok(()) } else { Err(error) })
}

/// MoltenVK converts each module with SPIRV-Cross.
fn to_metal(folder: &Path) -> Result<()> {
    let apple = Host::preset("apple").context("no preset")?;
    let file = tempfile::NamedTempFile::new()?;
    for module in Program::compile(&Capture::load(folder)?, &apple, &RunOptions::default())?.modules() {
        std::fs::write(&file, bytemuck::cast_slice(&module.words))?;
        let done = Command::new(root().join("../tools/on-driver"))
            .args(["none", "spirv-cross", "--msl", "--msl-version", "30000", "--msl-argument-buffer-tier", "1"])
            .arg(file.path())
            .output()?;
        ensure!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    }
    Ok(())
}

fn on_device(runner: &Runner, folder: &Path, runs_shaders: bool) -> Result<()> {
    let capture = Capture::load(folder)?;
    let program = runner.compile(&capture, &RunOptions::default())?;
    // Vulkan leaves the digits of these to the host.
    if !runs_shaders || std::fs::read_to_string(folder.join("expect.json"))?.contains("\"last-place\"") {
        return Ok(runner.create_pipelines(&capture, &program)?);
    }
    let outputs = runner.execute(&capture, &program)?.outputs;
    Expected::load(&folder.join("expect.json"))?.check(&outputs).map_err(|why| anyhow!(why))
}

fn lacks_wide_atomics(error: &anyhow::Error) -> bool {
    let Some(replay::Error::Refused { error, .. }) = error.downcast_ref() else { return false };
    error.kind() == ErrorKind::HostLacks && WIDE_ATOMICS.iter().any(|feature| error.message().contains(feature.name()))
}
