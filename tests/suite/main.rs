//! Runs every capture and test program: on the interpreter, and on Vulkan at each subgroup size.

mod case;
mod known;

use std::process::{Command, ExitCode};
use std::sync::Arc;

use anyhow::{Context, Result};
use libtest_mimic::{Arguments, Completion, Trial};
use rdna_recomp_tests::radv;
use rdna_recomp_tests::worker::{self, Pool};

use case::{Case, RADV_SIZES, Verdict};

const LANE_BITS: u32 = 32;
/// As a main thread has. Drivers compile on it.
const STACK_BYTES: usize = 8 << 20;

fn main() -> Result<ExitCode> {
    let cases = case::discover()?;
    if worker::is_worker() {
        let mut runner = None;
        let find = |name: &str| cases.iter().find(|case| case.name == name).context("no such case");
        // As in other tests, a panic then names its case.
        let run = |name: &str| {
            let (case, runner) = (find(name)?, &mut runner);
            let thread = std::thread::Builder::new().name(name.into()).stack_size(STACK_BYTES);
            std::thread::scope(|scope| {
                Ok(thread
                    .spawn_scoped(scope, || case.run(runner))?
                    .join()
                    .unwrap_or(Verdict::Failed("it panicked".into())))
            })
        };
        return worker::serve(run).map(|()| ExitCode::SUCCESS);
    }
    let pool = Arc::new(Pool::default());
    let trials = known::chosen(cases).into_iter().map(|case| trial(case, pool.clone())).collect();
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

fn trial(case: Case, pool: Arc<Pool>) -> Trial {
    let extra = case.extra;
    let trial = Trial::ignorable_test(case.name.clone(), move || {
        match run(&case, &pool).map_err(|error| format!("{error:#}"))? {
            Verdict::Passed => Ok(Completion::Completed),
            Verdict::Skipped(why) if std::env::var("CI").is_ok_and(|ci| ci == "true") => {
                Err(format!("no test may be skipped in CI: {why}").into())
            }
            Verdict::Skipped(why) => Ok(Completion::ignored_with(why)),
            Verdict::Failed(why) => Err(why.into()),
        }
    });
    trial.with_ignored_flag(extra)
}

/// Lavapipe fixes its subgroup size for a whole process.
fn run(case: &Case, pool: &Pool) -> Result<Verdict> {
    let size = case.subgroup_size();
    let mut command = Command::new(std::env::current_exe()?);
    command
        .env("LP_NATIVE_VECTOR_WIDTH", (size * LANE_BITS).to_string())
        // Lavapipe's cache of sampling code ignores the width, and code for another one crashes.
        .env("MESA_SHADER_CACHE_DIR", format!("{}/mesa-{size}", env!("CARGO_TARGET_TMPDIR")))
        .envs(radv::environment().into_iter().filter(|_| RADV_SIZES.contains(&size)));
    pool.ask(&mut command, &case.name)
}
