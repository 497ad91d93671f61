//! Keeps what compiles gave, in memory and on disk.

mod disk;
mod entry;
mod memory;
mod queue;
mod table;

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rdna_recomp_abi::GuestMemory;
use rdna_recomp_runtime::resources::Key;

use self::disk::Disk;
use self::memory::Memory;
pub use self::queue::Priority;
use self::queue::Queue;
pub use self::table::{Prepared, ShaderTable, TableStats};
use crate::digest::digest;
use crate::recording::Recording;
use crate::{Compiled, Compiler, Error, Input, NoMemory, Result, Shader, VERSION};
use rdna_recomp_abi::by_phase;

type Outcome = Result<Arc<Compiled>>;

/// Tells builds apart, even between releases.
const BUILD: (&str, &str) = (VERSION, env!("RECOMP_SOURCES"));

/// Remembers modules, and refusals too, by shader content, key, host, options and compiler version.
///
/// Any number of threads may share one, and any number of processes a folder. A write that is cut short, a damaged
/// entry or a full disk costs a recompile and nothing else. Entries that were not used lately make room for new ones.
/// The folder is trusted as the program itself is: checksums find damage, not forgery.
///
/// ```
/// use rdna_recomp::{Cache, Compiler, Input, Key, NoMemory};
///
/// let folder = tempfile::tempdir()?;
/// let input = Input::new(&0xbf81_0000_u32.to_le_bytes());
/// for compiles in [1, 0] {
///     let (cache, mut compiler) = (Cache::open(folder.path(), 64 << 20, 1 << 30)?, Compiler::default());
///     let shader = cache.analyse(&mut compiler, &input, &NoMemory)?;
///     cache.compile(&mut compiler, &shader, &Key::default())?;
///     assert_eq!(cache.stats().compiles, compiles);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Cache {
    memory: Memory,
    disk: Option<Disk>,
    queue: Queue,
    hits: AtomicU64,
    compiles: AtomicU64,
    failed_writes: AtomicU64,
}

/// What a [`Cache`] has done since it was made.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CacheStats {
    /// Answers that came from memory or disk.
    pub hits: u64,
    /// Answers that took a compile.
    pub compiles: u64,
    /// Entries that could not be written to disk.
    pub failed_writes: u64,
}

impl Cache {
    /// A cache of about `memory_bytes` that lasts as long as the process.
    pub fn in_memory(memory_bytes: usize) -> Cache {
        let [hits, compiles, failed_writes] = Default::default();
        Cache { memory: Memory::new(memory_bytes), disk: None, queue: Queue::default(), hits, compiles, failed_writes }
    }

    /// A cache that also keeps up to `disk_bytes` in `folder`. Each other process that writes there may add a quarter
    /// of that for a while. Files that it did not write are left alone.
    ///
    /// # Errors
    /// The folder cannot be made.
    pub fn open(folder: &Path, memory_bytes: usize, disk_bytes: u64) -> io::Result<Cache> {
        Ok(Cache { disk: Some(Disk::open(folder, disk_bytes)?), ..Cache::in_memory(memory_bytes) })
    }

    /// [`Compiler::analyse`], but a shader that was refused before is refused at once. Keep the [`Shader`] yourself.
    ///
    /// # Errors
    /// Those of [`Compiler::analyse`].
    pub fn analyse(&self, compiler: &mut Compiler, input: &Input, memory: &dyn GuestMemory) -> Result<Shader> {
        // Code at a bad address is refused, but only there.
        let placement = (input.user_data.len(), input.code_address % 4, input.back_code_address % 4);
        let id =
            digest(("analyse", BUILD, input.content(), placement, compiler.host(), by_phase(compiler.options()).0));
        if let Some(Err(error)) = self.find(id) {
            return Err(error);
        }
        let memory = Recording::new(memory);
        let outcome = compiler.analyse(input, &memory);
        // A refusal that came of guest memory, or of where a pointer led, may not hold next time.
        if let Err(error) = &outcome
            && memory.into_reads().is_empty()
            && holds_for_other_user_data(compiler, input, error)
        {
            let _ = self.memory.get_or_make(id, || self.store(id, Err(error.clone())));
        }
        outcome
    }

    /// [`Compiler::compile`], unless the answer is known. Threads that ask for the same module share one compile.
    ///
    /// # Errors
    /// Those of [`Compiler::compile`].
    pub fn compile(&self, compiler: &mut Compiler, shader: &Shader, key: &Key) -> Result<Arc<Compiled>> {
        let id = module_id(compiler, shader, key);
        let mut counter = &self.hits;
        let outcome = self.memory.get_or_make(id, || {
            self.load(id).unwrap_or_else(|| {
                counter = &self.compiles;
                self.store(id, compiler.compile(shader, key).map(Arc::new))
            })
        });
        counter.fetch_add(1, Relaxed);
        outcome
    }

    /// What [`Cache::compile`] would give, if that is known. It never compiles, nor waits for a thread that does.
    pub fn get(&self, compiler: &Compiler, shader: &Shader, key: &Key) -> Option<Result<Arc<Compiled>>> {
        self.find(module_id(compiler, shader, key))
    }

    /// Asks for a module in the background, and returns at once. [`Cache::get`] has it once some thread has called
    /// [`Cache::work`] often enough. Asking again does nothing, unless it is with a higher priority.
    pub fn request(&self, compiler: &Compiler, shader: &Shader, key: &Key, priority: Priority) {
        let id = module_id(compiler, shader, key);
        if self.memory.get(id).is_none() && self.queue.note(id, priority) {
            let (settings, shader, key) = (compiler.clone(), shader.clone(), key.clone());
            self.push(priority, move |cache, worker| {
                cache.queue.settle(id).then(|| worker.set_up_as(&settings, |it| cache.compile(it, &shader, &key)))
            });
        }
    }

    /// Compiles the most urgent module that has been requested, on this thread, and gives it so that you can build its
    /// pipeline here too. It gives `None` if no request came within `wait`.
    ///
    /// The host and options are those of the request: `compiler` only lends its working memory.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use rdna_recomp::{Cache, Compiler, Input, Key, NoMemory, Priority};
    /// let (cache, mut compiler) = (Cache::in_memory(64 << 20), Compiler::default());
    /// let shader = compiler.analyse(&Input::new(&0xbf81_0000_u32.to_le_bytes()), &NoMemory)?;
    /// cache.request(&compiler, &shader, &Key::generic(), Priority::Low);
    /// std::thread::scope(|scope| {
    ///     scope.spawn(|| while cache.work(&mut compiler.clone(), Duration::ZERO).is_some() {});
    /// });
    /// assert!(cache.get(&compiler, &shader, &Key::generic()).is_some());
    /// # Ok::<(), rdna_recomp::Error>(())
    /// ```
    pub fn work(&self, compiler: &mut Compiler, wait: Duration) -> Option<Result<Arc<Compiled>>> {
        let start = Instant::now();
        loop {
            let job = self.queue.pop(wait.saturating_sub(start.elapsed()))?;
            if let Some(outcome) = job(self, compiler) {
                return Some(outcome);
            }
        }
    }

    fn push(&self, priority: Priority, job: impl FnOnce(&Cache, &mut Compiler) -> Option<Outcome> + Send + 'static) {
        self.queue.push(priority, Box::new(job));
    }

    /// Its counts so far.
    pub fn stats(&self) -> CacheStats {
        let [hits, compiles, failed_writes] =
            [&self.hits, &self.compiles, &self.failed_writes].map(|it| it.load(Relaxed));
        CacheStats { hits, compiles, failed_writes }
    }

    fn find(&self, id: u128) -> Option<Outcome> {
        let from_disk = || self.load(id).map(|outcome| self.memory.get_or_make(id, || outcome));
        let outcome = self.memory.get(id).unwrap_or_else(from_disk)?;
        self.hits.fetch_add(1, Relaxed);
        Some(outcome)
    }

    fn load(&self, id: u128) -> Option<Outcome> {
        entry::decode(id, &self.disk.as_ref()?.read(id)?)
    }

    fn store(&self, id: u128, outcome: Outcome) -> Outcome {
        if let Some(Err(error)) = self.disk.as_ref().map(|disk| disk.write(id, &entry::encode(id, &outcome)?)) {
            tracing::warn!(%error, "cannot write a cache entry");
            self.failed_writes.fetch_add(1, Relaxed);
        }
        outcome
    }
}

fn holds_for_other_user_data(compiler: &mut Compiler, input: &Input, error: &Error) -> bool {
    // Pointers keep their alignment, and no longer lead into the blob.
    let user_data = input.user_data.iter().map(|word| word ^ 0x8000_8000).collect();
    input.user_data.is_empty()
        || compiler.analyse(&Input { user_data, ..input.clone() }, &NoMemory).is_err_and(|again| again == *error)
}

fn module_id(compiler: &Compiler, shader: &Shader, key: &Key) -> u128 {
    let (_, options) = by_phase(compiler.options());
    digest(("compile", BUILD, shader.content_hash(), &shader.host, &shader.options, key, compiler.host(), options))
}
