//! Compiles that wait for one of the emulator's threads. The library starts no thread of its own.

use std::collections::{HashMap, VecDeque};
use std::fmt;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::{Cache, Outcome};
use crate::Compiler;

/// How soon a module is needed. Requests of one priority are served in the order in which they came.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Priority {
    /// It may be needed some day, as when the game has only created the shader.
    Low,
    /// It will be needed, as when the last run used it.
    Normal,
    /// Draws need it now.
    High,
}

/// It gives nothing if the module is no longer wanted, or has been made since.
type Job = Box<dyn FnOnce(&Cache, &mut Compiler) -> Option<Outcome> + Send>;

#[derive(Default)]
pub(super) struct Queue {
    waiting: Mutex<Waiting>,
    arrived: Condvar,
}

#[derive(Default)]
struct Waiting {
    /// By priority.
    jobs: [VecDeque<Job>; 3],
    /// The modules that have a job, so that asking at every draw does not lengthen the queue.
    requested: HashMap<u128, Priority>,
}

impl Queue {
    pub fn push(&self, priority: Priority, job: Job) {
        self.lock().jobs[priority as usize].push_back(job);
        self.arrived.notify_one();
    }

    /// Notes a request for a module, and says whether it needs a job: it has none, or only a less urgent one.
    pub fn note(&self, id: u128, priority: Priority) -> bool {
        let mut waiting = self.lock();
        let is_new = waiting.requested.get(&id).is_none_or(|&earlier| earlier < priority);
        if is_new {
            waiting.requested.insert(id, priority);
        }
        is_new
    }

    /// Takes a request off the books, and says whether it was on them. Of several jobs for it, the first does the work.
    pub fn settle(&self, id: u128) -> bool {
        self.lock().requested.remove(&id).is_some()
    }

    pub fn pop(&self, wait: Duration) -> Option<Job> {
        let is_empty = |waiting: &mut Waiting| waiting.jobs.iter().all(VecDeque::is_empty);
        let (mut waiting, _) =
            self.arrived.wait_timeout_while(self.lock(), wait, is_empty).unwrap_or_else(PoisonError::into_inner);
        waiting.jobs.iter_mut().rev().find_map(VecDeque::pop_front)
    }

    fn lock(&self) -> MutexGuard<'_, Waiting> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Queue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.lock().jobs.iter().map(VecDeque::len)).finish()
    }
}
