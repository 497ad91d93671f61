//! The cache's first level. Entries live in two generations, and the older is dropped whole when the younger fills.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::Outcome;

/// A generous guess at what a slot and a module's reflection take.
const OVERHEAD_BYTES: usize = 1024;

/// Empty while a thread makes its outcome.
type Slot = Arc<OnceLock<Outcome>>;

#[derive(Debug)]
pub(super) struct Memory {
    generations: Mutex<Generations>,
}

#[derive(Debug, Default)]
struct Generations {
    young: HashMap<u128, Slot>,
    old: HashMap<u128, Slot>,
    young_bytes: usize,
    generation_bytes: usize,
}

impl Memory {
    pub fn new(bytes: usize) -> Memory {
        Memory { generations: Mutex::new(Generations { generation_bytes: bytes / 2, ..Generations::default() }) }
    }

    /// `Some(None)` while another thread makes the outcome.
    pub fn get(&self, id: u128) -> Option<Option<Outcome>> {
        self.lock().find(id).map(|slot| slot.get().cloned())
    }

    pub fn get_or_make(&self, id: u128, make: impl FnOnce() -> Outcome) -> Outcome {
        let slot = {
            let mut generations = self.lock();
            generations.find(id).unwrap_or_else(|| generations.young.entry(id).or_default().clone())
        };
        let mut made = false;
        let outcome = slot.get_or_init(|| {
            made = true;
            make()
        });
        if made {
            self.lock().grow(outcome);
        }
        outcome.clone()
    }

    fn lock(&self) -> MutexGuard<'_, Generations> {
        self.generations.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Generations {
    fn find(&mut self, id: u128) -> Option<Slot> {
        if let Some(slot) = self.young.get(&id) {
            return Some(slot.clone());
        }
        let slot = self.old.remove(&id)?;
        self.young.insert(id, slot.clone());
        slot.get().into_iter().for_each(|outcome| self.grow(outcome));
        Some(slot)
    }

    fn grow(&mut self, outcome: &Outcome) {
        let modules = outcome.iter().flat_map(|compiled| &compiled.modules);
        self.young_bytes += OVERHEAD_BYTES + modules.map(|module| 4 * module.words.capacity()).sum::<usize>();
        if self.young_bytes > self.generation_bytes {
            self.old = std::mem::take(&mut self.young);
            self.young_bytes = 0;
        }
    }
}
