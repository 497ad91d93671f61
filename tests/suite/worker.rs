//! Cases run in child processes. Lavapipe fixes its subgroup size for a whole process, and a driver that crashes or
//! hangs then fails one case and not the suite.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use rdna_recomp_replay::radv;

use crate::case::{Case, RADV_SIZES, Verdict};

const WORKER_VARIABLE: &str = "RECOMP_TEST_WORKER";
/// Marks a verdict among whatever a driver prints.
const VERDICT: &str = "verdict ";
/// Far beyond what any case takes: only a hang gets here.
const PATIENCE: Duration = Duration::from_secs(300);
const LANE_BITS: u32 = 32;

pub fn is_worker() -> bool {
    std::env::var_os(WORKER_VARIABLE).is_some()
}

/// The child's side: answers each case's name with its verdict.
pub fn serve(cases: &[Case]) -> Result<()> {
    let mut runner = None;
    for name in std::io::stdin().lines() {
        let name = name?;
        let case = cases.iter().find(|case| case.name == name).context("no such case")?;
        println!("\n{VERDICT}{}", serde_json::to_string(&case.run(&mut runner))?);
    }
    Ok(())
}

/// The children that are idle.
#[derive(Default)]
pub struct Pool(Mutex<Vec<Worker>>);

struct Worker {
    subgroup_size: u32,
    child: Child,
    names: ChildStdin,
    verdicts: Receiver<String>,
}

impl Pool {
    pub fn run(&self, case: &Case) -> Verdict {
        self.try_run(case).unwrap_or_else(|error| Verdict::Failed(format!("{error:#}")))
    }

    fn try_run(&self, case: &Case) -> Result<Verdict> {
        let size = case.subgroup_size();
        let idle = self.0.lock().unwrap().extract_if(.., |worker| worker.subgroup_size == size).next();
        let mut worker = idle.map_or_else(|| Worker::start(size), Ok)?;
        let verdict = worker.ask(&case.name)?;
        self.0.lock().unwrap().push(worker);
        Ok(verdict)
    }
}

impl Worker {
    fn start(subgroup_size: u32) -> Result<Self> {
        let mut child = Command::new(std::env::current_exe()?)
            .env(WORKER_VARIABLE, "1")
            .env("LP_NATIVE_VECTOR_WIDTH", (subgroup_size * LANE_BITS).to_string())
            // Lavapipe's cache of sampling code ignores the width, and code for another one crashes.
            .env("MESA_SHADER_CACHE_DIR", format!("{}/mesa-{subgroup_size}", env!("CARGO_TARGET_TMPDIR")))
            .envs(radv::environment().into_iter().filter(|_| RADV_SIZES.contains(&subgroup_size)))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let (names, output) = child.stdin.take().zip(child.stdout.take()).context("no pipes to the worker")?;
        let (sender, verdicts) = channel();
        std::thread::spawn(move || {
            let lines = BufReader::new(output).lines().map_while(Result::ok);
            lines
                .filter_map(|line| line.strip_prefix(VERDICT).map(str::to_owned))
                .try_for_each(|line| sender.send(line))
        });
        Ok(Self { subgroup_size, child, names, verdicts })
    }

    fn ask(&mut self, name: &str) -> Result<Verdict> {
        writeln!(self.names, "{name}")?;
        match self.verdicts.recv_timeout(PATIENCE) {
            Ok(verdict) => Ok(serde_json::from_str(&verdict)?),
            Err(RecvTimeoutError::Timeout) => bail!("no answer after {} s", PATIENCE.as_secs()),
            Err(RecvTimeoutError::Disconnected) => bail!("the worker died: {}", self.child.wait()?),
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
