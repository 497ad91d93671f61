//! What the suite holds: each capture and program, once for each way in which it is run.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use rdna_recomp::{ErrorKind, Feature, Features, Host, Quirks, WaveForm};
use rdna_recomp_replay::{self as replay, Capture, KeyChoice, Outputs, RunOptions, Runner};
use rdna_recomp_tests::expect::Expected;
use rdna_recomp_tests::images::{self, Probe};
use rdna_recomp_tests::program::Program;
use rdna_recomp_tests::radv;
use rdna_recomp_tests::random::{self, GENERATORS, Generator, Judge};
use rdna_recomp_tests::{DEVICE_VARIABLE, open_runner, root, run_checked, spirv_val};
use serde::{Deserialize, Serialize};

use crate::known::is_known;

/// Lavapipe's own on most machines, and the only one that is run on another device.
const DEFAULT_SIZE: u32 = 8;
const COMPUTE_SIZES: &[u32] = &[4, 8, 16];
const DRAW_SIZES: &[u32] = &[4, 8];
/// No CPU driver has these, so RADV compiles for them and the interpreter runs its code.
pub const RADV_SIZES: &[u32] = &[32, 64];
/// Random programs of each kind, for each way in which they are run.
const RANDOM_PROGRAMS: u64 = 12;
/// How many seeds may be tried to find them.
const RANDOM_SEEDS: u64 = 18;
/// `GroupNonUniform` to `GroupNonUniformQuad`.
const SUBGROUP_CAPABILITIES: Range<u32> = 61..69;
/// What MoltenVK, Intel's drivers or Adreno's lack.
const LACKING_SOMEWHERE: [Feature; 6] = [
    Feature::GeometryShader,
    Feature::MeshShader,
    Feature::Float64,
    Feature::NullDescriptor,
    Feature::CullDistance,
    Feature::Barycentrics,
];
/// Names a folder that gets each failing case as a capture, with what it gave.
const KEEP_VARIABLE: &str = "RECOMP_TEST_KEEP";

#[derive(Serialize, Deserialize)]
pub enum Verdict {
    Passed,
    Skipped(String),
    Failed(String),
}

pub struct Case {
    pub name: String,
    /// Run only with `--ignored` or `--include-ignored`, to keep the suite short.
    pub extra: bool,
    source: Arc<Source>,
    way: Way,
}

enum Source {
    Capture(PathBuf),
    Program(Box<Program>),
    Image(Box<Probe>),
    Random(Generator, Range<u64>),
    /// A file that cannot be read fails alone.
    Broken(String),
}

enum Way {
    Interpreter,
    /// Compiled for a GPU whose subgroup holds a wave, and not run.
    Desktop {
        /// A compiler made it from a source in which no lane sees another.
        is_plain: bool,
    },
    Vulkan(u32, RunOptions),
    Radv {
        lanes: u32,
        options: RunOptions,
        extra: bool,
    },
}

pub fn discover() -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for path in files(&root().join("captures"))?.iter().filter(|path| path.ends_with("expect.json")) {
        let folder = path.parent().context("no folder")?;
        let tags: serde_json::Value = serde_json::from_slice(&std::fs::read(path)?)?;
        let capture: serde_json::Value = serde_json::from_slice(&std::fs::read(folder.join("capture.json"))?)?;
        let ways = capture_ways(
            |part| capture.get(part).is_some(),
            |tag| tags["tags"].as_array().is_some_and(|tags| tags.contains(&tag.into())),
        );
        add(&mut cases, &name_of(folder), Source::Capture(folder.into()), ways);
    }
    for path in files(&root().join("programs"))?.iter().filter(|path| path.extension().is_some_and(|end| end == "s")) {
        let file = name_of(&path.with_extension(""));
        match Program::parse_file(&std::fs::read_to_string(path)?) {
            Err(error) => add(
                &mut cases,
                &file,
                Source::Broken(format!("{error:#}")),
                vec![("parse".into(), Way::Desktop { is_plain: false })],
            ),
            Ok(programs) => programs.into_iter().for_each(|program| {
                let (name, ways) = (format!("{file}/{}", program.name), program_ways(&program));
                add(&mut cases, name.trim_end_matches('/'), Source::Program(program.into()), ways);
            }),
        }
    }
    for (name, probe) in images::catalogue() {
        let options = RunOptions { without: probe.without, ..RunOptions::default() };
        let ways = on_vulkan(&[DEFAULT_SIZE], "baked", &options);
        add(&mut cases, &format!("images/{name}"), Source::Image(probe.into()), ways);
    }
    for (kind, generator) in GENERATORS {
        let options = RunOptions::default();
        let ways = on_vulkan(COMPUTE_SIZES, "every-form", &options).into_iter().chain(on_radv(&options, false));
        for (first, way) in (0..).step_by(RANDOM_SEEDS as usize).zip(ways) {
            add(
                &mut cases,
                &format!("random/{kind}"),
                Source::Random(generator, first..first + RANDOM_SEEDS),
                vec![way],
            );
        }
    }
    if std::env::var_os(DEVICE_VARIABLE).is_some() {
        cases.retain(|case| case.subgroup_size() == DEFAULT_SIZE);
    }
    Ok(cases)
}

/// Every file under `folder`, in order.
fn files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        found.extend(if path.is_dir() { files(&path)? } else { vec![path] });
    }
    found.sort();
    Ok(found)
}

fn name_of(path: &Path) -> String {
    path.strip_prefix(root()).unwrap_or(path).to_string_lossy().replace('\\', "/")
}

fn add(cases: &mut Vec<Case>, name: &str, source: Source, ways: Vec<(String, Way)>) {
    let source = Arc::new(source);
    cases.extend(ways.into_iter().map(|(suffix, way)| {
        let extra = is_extra(name, &way);
        Case { name: format!("{name}::{suffix}"), extra, source: source.clone(), way }
    }));
}

/// Lavapipe takes seconds to compile a packed NGG group, so those run only a few ways by default.
fn is_extra(name: &str, way: &Way) -> bool {
    // Past lifting, other generations take the paths that RDNA2's cases try in every way.
    let is_other = name.contains("/gfx700") || name.contains("/gfx1200");
    match way {
        Way::Radv { .. } if is_other => true,
        Way::Vulkan(size, options) if is_other => {
            *size != DEFAULT_SIZE || options.indirect || options.without != Features::default()
        }
        Way::Vulkan(size, options) => {
            let (is_generic, is_other_size) = (options.key == KeyChoice::Generic, *size != DEFAULT_SIZE);
            let is_varied = is_generic || options.without.contains(Feature::MeshShader);
            if name.starts_with("captures/geometry/") {
                is_generic || is_other_size
            } else {
                is_varied && is_other_size
            }
        }
        Way::Radv { extra, .. } => *extra,
        _ => false,
    }
}

/// The same options at each size, named like `s8-generic`.
fn on_vulkan(sizes: &[u32], variant: &str, options: &RunOptions) -> Vec<(String, Way)> {
    let name = |size| format!("s{size}-{variant}");
    sizes.iter().map(|&size| (name(size), Way::Vulkan(size, options.clone()))).collect()
}

fn on_radv(options: &RunOptions, extra: bool) -> impl Iterator<Item = (String, Way)> {
    RADV_SIZES.iter().map(move |&lanes| (format!("radv{lanes}"), Way::Radv { lanes, options: options.clone(), extra }))
}

fn as_the_tool() -> RunOptions {
    let mut options = RunOptions::default();
    options.compiler.uniform_constants = true;
    options
}

fn capture_ways(has_part: impl Fn(&str) -> bool, has_tag: impl Fn(&str) -> bool) -> Vec<(String, Way)> {
    // At 16 lanes, lavapipe's own fragment code crashes, and it fetches the wrong texels of a BC7 image.
    let sizes = if has_part("draw") || has_tag("bc7") { DRAW_SIZES } else { COMPUTE_SIZES };
    let baked = as_the_tool();
    let is_plain = (has_tag("aco") || has_tag("llvm"))
        && !["cross-lane", "geometry", "tessellation", "ngg-cull", "unproved"].into_iter().any(&has_tag);
    let mut ways = vec![("desktop".into(), Way::Desktop { is_plain })];
    ways.push(("reference".into(), Way::Interpreter));
    // Vulkan leaves these digits to the host.
    if has_tag("last-place") {
        return ways;
    }
    ways.extend(on_vulkan(sizes, "baked", &baked));
    ways.extend(on_vulkan(sizes, "generic", &RunOptions { key: KeyChoice::Generic, ..baked.clone() }));
    let without = Features::of(&LACKING_SOMEWHERE);
    for (variant, options) in [
        ("indirect", RunOptions { indirect: true, ..baked.clone() }),
        ("few-features", RunOptions { without, ..RunOptions::default() }),
        ("universal", RunOptions { key: KeyChoice::Universal, no_mirror: true, ..baked.clone() }),
    ] {
        let applies = variant != "universal" || has_part("images");
        ways.extend(on_vulkan(&[DEFAULT_SIZE], variant, &options).into_iter().filter(|_| applies));
    }
    // The harness for RADV converts no texels, and binds no descriptor arrays or launch buffers.
    if !has_part("draw") && !has_tag("needs-runner") {
        ways.extend(on_radv(&baked, has_tag("bench")));
    }
    if has_tag("geometry") || has_tag("ngg-cull") {
        ways.extend(on_vulkan(
            sizes,
            "no-mesh",
            &RunOptions { without: Features::of(&[Feature::MeshShader]), ..baked },
        ));
    }
    ways
}

fn program_ways(program: &Program) -> Vec<(String, Way)> {
    let mut ways = vec![("desktop".into(), Way::Desktop { is_plain: false })];
    if program.refusal.is_some() {
        return ways;
    }
    let sizes = if program.sizes.is_empty() { &[DEFAULT_SIZE][..] } else { &program.sizes };
    let baked = as_the_tool();
    ways.extend(on_vulkan(sizes, "baked", &baked));
    if program.fault.is_some() {
        return ways;
    }
    ways.push(("reference".into(), Way::Interpreter));
    // Only a wide host runs the subgroup form, and only a GPU gets its own fma, minimum, maximum and clamp.
    // The RADV runner binds no descriptor arrays.
    let is_native =
        ["v_fma", "v_pk_fma", "v_min", "v_max", "v_med3", " clamp"].iter().any(|word| program.body.contains(word));
    ways.extend(
        on_radv(&baked, program.form != Some(WaveForm::Subgroup) && !is_native)
            .filter(|_| !program.uses_descriptor_table),
    );
    if program.generic {
        ways.extend(on_vulkan(&[DEFAULT_SIZE], "generic", &RunOptions { key: KeyChoice::Generic, ..baked.clone() }));
    }
    if program.gpu_descriptors {
        let mut options = baked.clone();
        options.compiler.descriptors_on_gpu = true;
        ways.extend(on_vulkan(&[DEFAULT_SIZE], "gpu-descriptors", &options));
    }
    for &without in &program.without {
        let names: Vec<_> = without.iter().map(Feature::name).collect();
        ways.extend(on_vulkan(
            &[DEFAULT_SIZE],
            &format!("no-{}", names.join("-")),
            &RunOptions { without, ..baked.clone() },
        ));
    }
    for &form in &program.forced {
        let mut forced = baked.clone();
        forced.compiler.force_form = Some(form);
        ways.extend(on_vulkan(sizes, form.name(), &forced));
    }
    ways
}

impl Case {
    pub fn subgroup_size(&self) -> u32 {
        if let Way::Vulkan(size, _) | Way::Radv { lanes: size, .. } = self.way { size } else { DEFAULT_SIZE }
    }

    /// `runner` is opened by the first case that needs it.
    pub fn run(&self, runner: &mut Option<Runner>) -> Verdict {
        self.try_run(runner).unwrap_or_else(|error| Verdict::Failed(format!("{error:#}")))
    }

    fn try_run(&self, runner: &mut Option<Runner>) -> Result<Verdict> {
        match self.way {
            Way::Vulkan(..) if runner.is_none() => *runner = Some(open_runner()?),
            Way::Radv { .. } if runner.is_none() => match radv::open() {
                Ok(opened) => *runner = Some(opened),
                Err(error) if error.is::<radv::OtherMesa>() => return Ok(Verdict::Skipped(error.to_string())),
                Err(error) => return Err(error),
            },
            _ => {}
        }
        let runner = || runner.as_ref().context("no device is open");
        let capture = match &*self.source {
            Source::Random(generator, seeds) => return self.run_random(runner()?, *generator, seeds.clone()),
            Source::Capture(folder) => Capture::load(folder)?,
            Source::Program(program) => program.capture()?,
            Source::Image(probe) => probe.capture()?,
            Source::Broken(why) => return Ok(Verdict::Failed(why.clone())),
        };
        let outputs = match &self.way {
            Way::Desktop { is_plain } => {
                return self.compile_for_desktop(&capture, *is_plain).map(|()| Verdict::Passed);
            }
            Way::Interpreter => replay::reference::run(&capture).map_err(Into::into),
            Way::Vulkan(size, options) => {
                let runner = runner()?;
                if let Some(why) = self.reason_to_skip(runner, *size, &capture, options) {
                    return Ok(Verdict::Skipped(why));
                }
                if is_known(&self.name, || runner.compile(&capture, options))? {
                    return Ok(Verdict::Passed);
                }
                run_checked(runner, &capture, options)
            }
            Way::Radv { lanes, options, .. } => {
                let gpu = runner()?.gpu();
                let mut host = gpu.host.clone().with_subgroup_size(*lanes);
                // The chip is RDNA2, though this RADV lacks the barycentrics that would show it.
                host.quirks.remove(Quirks::SPLITS_FMA_BEFORE_RDNA2);
                ensure!(host.fused_fma && host.ordered_zeros, "RADV would get the emulated arithmetic");
                let compile = || replay::Program::compile(&capture, &host, options);
                if is_known(&self.name, compile)? {
                    return Ok(Verdict::Passed);
                }
                radv::execute(gpu, &capture, &compile()?, *lanes)
            }
        };
        if let Source::Program(program) = &*self.source
            && let Some(fault) = &program.fault
        {
            let error = outputs.err().context("no fault was reported")?.to_string();
            ensure!(error.starts_with("a shader fault") && error.contains(fault), "no fault {fault:?}: {error}");
            return Ok(Verdict::Passed);
        }
        let checked = outputs.as_ref().map_err(|error| anyhow!("{error:#}")).and_then(|outputs| self.check(outputs));
        if let Some(folder) = std::env::var_os(KEEP_VARIABLE).filter(|_| checked.is_err()) {
            let folder = Path::new(&folder).join(self.name.replace("::", "."));
            capture.save(&folder)?;
            outputs.unwrap_or_default().save(&folder.join("got"))?;
        }
        checked.map(|()| Verdict::Passed)
    }

    fn run_random(&self, runner: &Runner, generator: Generator, seeds: Range<u64>) -> Result<Verdict> {
        let judge = if let Way::Radv { .. } = self.way { Judge::Radv(runner) } else { Judge::Device(runner) };
        // A seed without an answer is replaced by a later one, so that each run compares as many programs.
        let mut agreed = 0;
        for seed in seeds {
            match judge.judge(&generator(seed)) {
                random::Verdict::Failed { why, .. } | random::Verdict::Broken(why) => {
                    return Ok(Verdict::Failed(format!("seed {seed}: {why}")));
                }
                random::Verdict::Agreed(_) => agreed += 1,
                random::Verdict::NoAnswer(_) => {}
            }
            if agreed == RANDOM_PROGRAMS {
                return Ok(Verdict::Passed);
            }
        }
        Ok(Verdict::Failed(format!("only {agreed} of {RANDOM_SEEDS} seeds gave a program with an answer")))
    }

    fn check(&self, outputs: &Outputs) -> Result<()> {
        match &*self.source {
            Source::Capture(folder) => {
                Expected::load(&folder.join("expect.json"))?.check(outputs).map_err(|why| anyhow!(why))
            }
            Source::Program(program) => program.check(outputs),
            Source::Image(probe) => probe.check(outputs),
            Source::Random(..) | Source::Broken(_) => Err(anyhow!("there is no stored answer")),
        }
    }

    /// No CPU driver has subgroups as wide as a wave, so this is what shows that such modules are valid.
    fn compile_for_desktop(&self, capture: &Capture, is_plain: bool) -> Result<()> {
        let host = Host::preset("amd").context("no such host")?;
        let compiled = replay::Program::compile(capture, &host, &RunOptions::default());
        let test = if let Source::Program(program) = &*self.source { Some(program) } else { None };
        if let Some(refusal) = test.and_then(|test| test.refusal.as_ref()) {
            let error = compiled.err().context("it was not refused")?.to_string();
            ensure!(error.contains(refusal), "the error lacks {refusal:?}: {error}");
            return Ok(());
        }
        for module in compiled?.modules() {
            let form = module.reflection.wave_form;
            ensure!(test.and_then(|test| test.form).is_none_or(|wanted| wanted == form), "its form is {}", form.name());
            let subgroups = module.reflection.capabilities.iter().find(|number| SUBGROUP_CAPABILITIES.contains(number));
            ensure!(!is_plain || (form == WaveForm::Lane && subgroups.is_none()), "{form:?} form, with {subgroups:?}");
            spirv_val(module)?;
        }
        Ok(())
    }

    /// Only a driver without mesh shaders counts as old. On any other, what cannot run has failed.
    fn reason_to_skip(&self, runner: &Runner, size: u32, capture: &Capture, options: &RunOptions) -> Option<String> {
        let host = &runner.gpu().host;
        if host.subgroup_size != size && std::env::var_os(DEVICE_VARIABLE).is_none() {
            return Some(format!("this lavapipe has no subgroups of {size}"));
        }
        if host.has(Feature::MeshShader) {
            return None;
        }
        let listed = include_str!("../old-driver.txt").lines().filter_map(|line| line.split_once(' '));
        let mut listed = listed.filter(|(prefix, _)| *prefix != "#" && self.name.starts_with(prefix));
        listed.next().map(|(_, why)| why.trim().to_owned()).or_else(|| match runner.compile(capture, options) {
            Err(replay::Error::Refused { error, .. }) if error.kind() == ErrorKind::HostLacks => {
                Some(error.to_string())
            }
            _ => None,
        })
    }
}
