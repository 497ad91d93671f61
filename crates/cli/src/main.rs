//! The `recomp` tool. Each command is one file, with its `Args` and its `run`.

mod asm;
mod batch;
mod bench;
mod check;
mod compile;
mod device;
mod disasm;
mod explain;
mod flags;
mod format;
mod guard;
mod host;
mod inspect;
mod message;
mod output;
mod run;
mod source;
mod spvasm;
mod survey;
mod text;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{ArgAction, CommandFactory, Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  recomp shader.bin -o shader.spv                  Infer the state, and print what was assumed
  recomp shader.bin -o shader.spv --stage cs --wave 32 --reg COMPUTE_NUM_THREAD_X=128
  recomp capture.json --stage ps -o ps.spv --reflect ps.json
  recomp kernels.co --kernel saxpy -o saxpy.spv    One kernel of an AMDGPU code object
  recomp dumps/ -o spirv/                          A whole folder, on all cores
  recomp shader.bin --emit spvasm                  Look at the result
  recomp disasm shader.bin                         Look at the input
  recomp check dumps/                              What translates, and what stops the rest
  recomp run capture.json -o out/                  Run a captured dispatch or draw on Vulkan
  recomp explain capture.json --pixel 12,20        Why that pixel has its colour

Exit status: 0 done, 1 input refused or run failed, 2 wrong usage.";

/// Recompiles AMD RDNA2 shader code to SPIR-V for Vulkan.
#[derive(Parser)]
#[command(name = "recomp", version, after_help = EXAMPLES, arg_required_else_help = true)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    compile: compile::Args,

    /// Print the time of each pass; twice for more detail. RUST_LOG gives finer control
    #[arg(short, long, global = true, action = ArgAction::Count)]
    verbose: u8,
}

#[derive(Subcommand)]
enum Command {
    Disasm(disasm::Args),
    Asm(asm::Args),
    Check(check::Args),
    Run(run::Args),
    Inspect(inspect::Args),
    Explain(explain::Args),
    Bench(bench::Args),
    Host(host::Args),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  recomp completions bash > ~/.local/share/bash-completion/completions/recomp")]
    Completions {
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let cli = Cli::parse_from(arguments());
    message::start_logging(cli.verbose);
    let outcome = match cli.command {
        None => compile::run(&cli.compile),
        Some(Command::Disasm(args)) => disasm::run(&args),
        Some(Command::Asm(args)) => asm::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Run(args)) => run::run(&args),
        Some(Command::Inspect(args)) => inspect::run(&args),
        Some(Command::Explain(args)) => explain::run(&args),
        Some(Command::Bench(args)) => bench::run(&args),
        Some(Command::Host(args)) => host::run(&args),
        Some(Command::Completions { shell }) => completions(shell),
    };
    outcome.map_or_else(|error| message::failure(&error), |()| ExitCode::SUCCESS)
}

/// The arguments, with a command moved ahead of any `-v`: after a flag, clap would take it for a file.
fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<_> = std::env::args_os().collect();
    let is_verbose = |argument: &&OsString| ["-v", "-vv", "-vvv", "--verbose"].iter().any(|flag| argument == flag);
    let next = 1 + arguments.iter().skip(1).take_while(is_verbose).count();
    if arguments.get(next).and_then(|name| name.to_str()).is_some_and(Command::has_subcommand) {
        arguments[1..=next].rotate_right(1);
    }
    arguments
}

/// The command that `word` is a slip for.
fn command_like(word: &str) -> Option<String> {
    let command = Cli::command();
    rdna_recomp_abi::nearest_name(word, command.get_subcommands().map(clap::Command::get_name)).map(str::to_owned)
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "recomp", &mut script);
    output::print(script)
}
