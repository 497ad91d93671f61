//! `recomp IN -o OUT.spv`: the main job.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use rdna_recomp::container::Program;
use rdna_recomp::debugging::Dump;
use rdna_recomp::launch::Recipe;
use rdna_recomp::{Assumption, Compiled, HostStage, Input, Reflection, Stage};
use serde::Serialize;

use crate::flags::{Guest, HostFlags, KeyChoice};
use crate::guard::Guard;
use crate::message::{self, Usage};
use crate::output::{self, is_standard};
use crate::source::{self, Source, Translation, is_capture};
use crate::{batch, spvasm};

/// The version of every JSON report. It changes only if a field goes or changes its meaning.
pub const REPORT_FORMAT: u32 = 1;

#[derive(clap::Args)]
pub struct Args {
    /// Raw code, hex text, a container, a capture.json, or folders of them; - is standard input
    #[arg(value_name = "IN", required = true)]
    pub inputs: Vec<PathBuf>,

    /// The SPIR-V file, or a folder for several shaders; - is standard output
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,

    /// Write the reflection and the launch recipe as JSON
    #[arg(long, value_name = "OUT.json")]
    reflect: Option<PathBuf>,

    /// Write text in place of SPIR-V, to standard output unless -o is given
    #[arg(long, value_name = "WHAT", conflicts_with_all = ["reflect", "json"])]
    emit: Option<Emit>,

    /// Which of the shader's modules to make
    #[arg(long, value_enum, default_value_t)]
    pub key: KeyChoice,

    /// Report as JSON on standard output, errors too
    #[arg(long)]
    pub json: bool,

    /// The back half of a fused shader, whose front half is IN
    #[arg(long, value_name = "FILE")]
    back: Option<PathBuf>,

    /// The AGC header of the code blob IN, where the two lie apart
    #[arg(long, value_name = "FILE")]
    header: Option<PathBuf>,

    /// If the shader is refused, save it to this folder as a capture, for a bug report
    #[arg(long, value_name = "FOLDER")]
    reproducer: Option<PathBuf>,

    #[command(flatten)]
    pub guest: Guest,

    #[command(flatten)]
    pub host: HostFlags,
}

impl Args {
    /// A guard for these inputs, and for the files that flags name.
    pub fn guard<'a>(&self, inputs: impl IntoIterator<Item = &'a Path>) -> Guard {
        let files = inputs.into_iter().flat_map(|path| source::files(path, self.guest.format));
        Guard::new(files.chain(self.back.clone()).chain(self.header.clone()).chain(self.host.file()))
    }
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Emit {
    /// The IR after each step
    Ir,
    /// The control-flow graph, for Graphviz
    Cfg,
    /// SPIR-V assembly
    Spvasm,
}

pub fn run(args: &Args) -> Result<()> {
    let output = args.output.as_deref().or(args.emit.map(|_| Path::new("-"))).ok_or_else(|| no_output(args))?;
    let path = match &args.inputs[..] {
        [path] if !names_folder(output) && (!path.is_dir() || is_capture(path)) => path,
        _ => return run_batch(args, output),
    };
    if args.json && [Some(output), args.reflect.as_deref()].into_iter().flatten().any(is_standard) {
        return Err(Usage("--json needs standard output for itself".into()).into());
    }
    let source = load(args, path);
    let could_be_folder = output.extension().is_none() && !is_standard(output) && !output.exists();
    if could_be_folder && args.emit.is_none() && source.as_ref().is_ok_and(|source| source.programs.len() > 1) {
        return run_batch(args, output);
    }
    let outcome = source.and_then(|source| run_one(args, path, &source, output));
    if let (Err(error), true) = (&outcome, args.json) {
        output::print(output::json(&serde_json::json!({ "format": REPORT_FORMAT, "error": ErrorReport::of(error) }))?)?;
    }
    outcome
}

/// A mistyped command ends here too, since it passes for a file's name.
fn no_output(args: &Args) -> Usage {
    let first = args.inputs.first().filter(|path| !path.exists()).and_then(|path| path.to_str());
    Usage(match first.and_then(|word| Some((word, crate::command_like(word)?))) {
        Some((word, command)) => format!("there is no command or file `{word}`; did you mean `{command}`?"),
        None => "say where the SPIR-V goes with --output (-o), or look at it with --emit spvasm".into(),
    })
}

fn names_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

fn is_spirv_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("spv"))
}

fn run_batch(args: &Args, folder: &Path) -> Result<()> {
    let for_one_shader = [
        ("--emit", args.emit.is_some()),
        ("--reflect", args.reflect.is_some()),
        ("--back", args.back.is_some()),
        ("--header", args.header.is_some()),
        ("--reproducer", args.reproducer.is_some()),
        ("-o -", is_standard(folder)),
        ("-o FILE.spv", is_spirv_name(folder) && !folder.is_dir()),
    ];
    match for_one_shader.iter().find(|(_, given)| *given) {
        Some((flag, _)) => Err(Usage(format!("{flag} is for one shader; several go to a folder")).into()),
        None => batch::run(args, folder),
    }
}

fn load(args: &Args, path: &Path) -> Result<Source> {
    if args.back.is_none() && args.header.is_none() {
        return Source::load(path, &args.guest);
    }
    let mut source = Source::of_parts(path, args.header.as_deref(), args.back.as_deref(), args.guest.format)?;
    source.select(&args.guest).with_context(|| source::name(path))?;
    Ok(source)
}

fn run_one(args: &Args, path: &Path, source: &Source, output: &Path) -> Result<()> {
    let name = || source::name(path);
    let Program { input, .. } = source.single().with_context(name)?;
    let guard = args.guard([path]);
    if args.json {
        guard.reserve(Path::new("-"))?;
    }
    if let Some(emit) = args.emit {
        guard.reserve(output)?;
        return output::write(output, text(args, source, input, emit).with_context(name)?);
    }
    let outcome = source.translate(&mut args.host.compiler_for(source.host())?, input, args.key);
    if let (Err(_), Some(folder)) = (&outcome, &args.reproducer) {
        let saved = save_reproducer(args, input, source, folder, &guard);
        saved.with_context(|| format!("cannot write to {}", folder.display()))?;
        message::note("saved", folder.display());
    }
    let translation = outcome.with_context(name)?;
    let report = save(&translation, output, args.reflect.as_deref(), &guard)?;
    if args.json {
        return output::print(output::json(&report)?);
    }
    print_assumptions(report.assumptions);
    if report.modules.len() > 1 {
        for module in &report.modules {
            message::note("wrote", format_args!("{} ({})", module.file, module.reflection.stage.name()));
        }
    }
    Ok(())
}

/// The library chooses the files' names, so it writes to a scratch folder first.
fn save_reproducer(args: &Args, input: &Input, source: &Source, folder: &Path, guard: &Guard) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    args.host.compiler_for(source.host())?.save_reproducer(input, source.memory(), scratch.path())?;
    let files: Vec<_> = fs::read_dir(scratch.path())?.collect::<Result<_, _>>()?;
    files.iter().try_for_each(|file| guard.reserve(&folder.join(file.file_name())))?;
    fs::create_dir_all(folder)?;
    files.iter().try_for_each(|file| output::write(&folder.join(file.file_name()), fs::read(file.path())?))
}

fn print_assumptions(assumptions: &[Assumption]) {
    for Assumption { text, flag, .. } in assumptions {
        message::note("assumed", format_args!("{text} (override: {flag})"));
    }
}

fn text(args: &Args, source: &Source, input: &Input, emit: Emit) -> Result<String> {
    let mut compiler = args.host.compiler_for(source.host())?;
    let shader = compiler.analyse(input, source.memory())?;
    print_assumptions(shader.assumptions());
    let key = source.key(&shader, args.key);
    match emit {
        Emit::Ir => Ok(compiler.dump(&shader, &key, Dump::Ir)?),
        Emit::Cfg => Ok(compiler.dump(&shader, &key, Dump::Cfg)?),
        Emit::Spvasm => {
            compiler.compile(&shader, &key)?.modules.iter().map(|module| spvasm::text(&module.words)).collect()
        }
    }
}

/// What `--reflect` and `--json` write.
#[derive(Serialize)]
pub struct Report<'a> {
    format: u32,
    stage: Stage,
    wave_size: u32,
    instructions: u32,
    state_key: String,
    assumptions: &'a [Assumption],
    parameter_layout: Vec<rdna_recomp::Parameter>,
    modules: Vec<ModuleReport<'a>>,
    recipe: &'a Recipe,
}

#[derive(Serialize)]
struct ModuleReport<'a> {
    file: String,
    spirv_words: usize,
    hash: String,
    #[serde(flatten)]
    reflection: &'a Reflection,
}

/// An error in a JSON report.
#[derive(Serialize)]
pub struct ErrorReport {
    pub kind: &'static str,
    pub message: String,
    pub offset: Option<u32>,
    pub instruction: Option<String>,
}

impl ErrorReport {
    pub fn of(error: &anyhow::Error) -> ErrorReport {
        let refusal = error.downcast_ref::<rdna_recomp::Error>();
        ErrorReport {
            kind: refusal.map_or("file", |refusal| refusal.kind().name()),
            message: refusal.map_or_else(|| format!("{error:#}"), |refusal| refusal.message().to_owned()),
            offset: refusal.and_then(rdna_recomp::Error::offset),
            instruction: refusal.and_then(rdna_recomp::Error::instruction).map(str::to_owned),
        }
    }
}

/// The module that takes the output's own name. A generated geometry module comes before its fragment module.
fn main_module(compiled: &Compiled) -> usize {
    compiled.modules.iter().position(|module| module.reflection.stage == HostStage::Fragment).unwrap_or(0)
}

/// Writes the modules: the main one to `output`, and module n to `OUT.n.STAGE.spv`. Several modules are no use
/// without their recipe, so the report then goes to `OUT.json` unless `reflect` names a place for it.
pub fn save<'a>(
    translation: &'a Translation,
    output: &Path,
    reflect: Option<&Path>,
    guard: &Guard,
) -> Result<Report<'a>> {
    let Translation { shader, compiled } = translation;
    let several = compiled.modules.len() > 1;
    if several && (is_standard(output) || output.exists() && !output.is_file()) {
        return Err(anyhow!("this shader becomes {} modules, so -o must name a file", compiled.modules.len()));
    }
    let main = main_module(compiled);
    let path_of = |index: usize| match compiled.modules[index].reflection.stage.name() {
        _ if index == main => output.to_owned(),
        stage => output.with_extension(format!("{index}.{stage}.spv")),
    };
    let modules = compiled.modules.iter().enumerate().map(|(index, module)| ModuleReport {
        file: path_of(index).file_name().unwrap_or_default().to_string_lossy().into_owned(),
        spirv_words: module.words.len(),
        hash: format!("{:032x}", module.hash),
        reflection: &module.reflection,
    });
    let report = Report {
        format: REPORT_FORMAT,
        stage: shader.stage(),
        wave_size: shader.wave_size(),
        instructions: shader.instruction_count(),
        state_key: format!("{:032x}", shader.state_key(shader.registers())?),
        parameter_layout: shader.parameter_layout(),
        assumptions: shader.assumptions(),
        modules: modules.collect(),
        recipe: &compiled.recipe,
    };
    let report_path = reflect.map(Path::to_owned).or_else(|| several.then(|| output.with_extension("json")));
    (0..compiled.modules.len()).map(path_of).chain(report_path.clone()).try_for_each(|path| guard.reserve(&path))?;
    // The main module goes last, so that no failure leaves it changed.
    if let Some(path) = report_path {
        output::write(&path, output::json(&report)?)?;
    }
    for index in (0..compiled.modules.len()).filter(|&index| index != main).chain([main]) {
        output::write(&path_of(index), compiled.modules[index].to_bytes())?;
    }
    Ok(report)
}
