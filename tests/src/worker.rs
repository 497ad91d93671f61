//! Test cases run in child processes. A driver and its settings are fixed for a whole process, and a driver that
//! crashes or hangs then fails one case and not the suite.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde::Serialize;
use serde::de::DeserializeOwned;

const WORKER_VARIABLE: &str = "RECOMP_TEST_WORKER";
/// Marks an answer among whatever a driver prints.
const ANSWER: &str = "answer ";
/// Far beyond what any case takes: only a hang gets here.
const PATIENCE: Duration = Duration::from_secs(300);

pub fn is_worker() -> bool {
    std::env::var_os(WORKER_VARIABLE).is_some()
}

/// The child's side: answers each case's name.
pub fn serve<T: Serialize>(mut answer: impl FnMut(&str) -> Result<T>) -> Result<()> {
    for name in std::io::stdin().lines() {
        println!("\n{ANSWER}{}", serde_json::to_string(&answer(&name?)?)?);
    }
    Ok(())
}

/// The children that are idle.
#[derive(Default)]
pub struct Pool(Mutex<Vec<Worker>>);

struct Worker {
    /// The command and environment that it was started with.
    kind: String,
    child: Child,
    names: ChildStdin,
    answers: Receiver<String>,
}

impl Pool {
    /// Has a child run the case `name`. `command` starts one, unless an idle one was started alike.
    pub fn ask<T: DeserializeOwned>(&self, command: &mut Command, name: &str) -> Result<T> {
        let kind = format!("{command:?}");
        let idle = self.0.lock().unwrap().extract_if(.., |worker| worker.kind == kind).next();
        let mut worker = idle.map_or_else(|| Worker::start(command, kind), Ok)?;
        let answer = worker.ask(name)?;
        self.0.lock().unwrap().push(worker);
        Ok(serde_json::from_str(&answer)?)
    }
}

impl Worker {
    fn start(command: &mut Command, kind: String) -> Result<Self> {
        let mut child = command.env(WORKER_VARIABLE, "1").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (names, output) = child.stdin.take().zip(child.stdout.take()).context("no pipes to the worker")?;
        let (sender, answers) = channel();
        std::thread::spawn(move || {
            let lines = BufReader::new(output).lines().map_while(Result::ok);
            lines.filter_map(|line| line.strip_prefix(ANSWER).map(str::to_owned)).try_for_each(|line| sender.send(line))
        });
        Ok(Self { kind, child, names, answers })
    }

    fn ask(&mut self, name: &str) -> Result<String> {
        writeln!(self.names, "{name}")?;
        match self.answers.recv_timeout(PATIENCE) {
            Ok(answer) => Ok(answer),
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
