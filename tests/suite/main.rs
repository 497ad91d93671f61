//! Runs every capture and test program: on the interpreter, and on Vulkan at each subgroup size.

mod case;
mod worker;

use std::process::ExitCode;
use std::sync::Arc;

use libtest_mimic::{Arguments, Completion, Trial};

use case::{Case, Verdict};
use worker::Pool;

fn main() -> anyhow::Result<ExitCode> {
    let cases = case::discover()?;
    if worker::is_worker() {
        return worker::serve(&cases).map(|()| ExitCode::SUCCESS);
    }
    let pool = Arc::new(Pool::default());
    let trials = cases.into_iter().map(|case| trial(case, pool.clone())).collect();
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

fn trial(case: Case, pool: Arc<Pool>) -> Trial {
    let extra = case.extra;
    let trial = Trial::ignorable_test(case.name.clone(), move || match pool.run(&case) {
        Verdict::Passed => Ok(Completion::Completed),
        Verdict::Skipped(why) if std::env::var("CI").is_ok_and(|ci| ci == "true") => {
            Err(format!("no test may be skipped in CI: {why}").into())
        }
        Verdict::Skipped(why) => Ok(Completion::ignored_with(why)),
        Verdict::Failed(why) => Err(why.into()),
    });
    trial.with_ignored_flag(extra)
}
