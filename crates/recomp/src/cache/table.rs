//! Takes a stage from the register file to its module and what to bind, in one call.
//!
//! ```text
//! entry address ─ Program ─ state key ─ Variant ─ resolve ─ key ─ Modules
//!                 (code)                (analysis)                (its own, and a fallback)
//! ```
//!
//! Working out the state key reads dozens of registers, so the table remembers which variant each fingerprint of the
//! register file led to. A draw that has been seen before costs one hash look-up, `resolve` and a comparison of keys.

use std::sync::{Arc, OnceLock};

use indexmap::IndexMap;
use rdna_recomp_abi::{ADDRESS_MASK, Fault};
use rdna_recomp_runtime::launch::contract::Demand;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Cache, Outcome, Priority};
use crate::{
    Compiled, Compiler, GuestMemory, Input, Key, Layout, NoMemory, RegisterFile, Resolved, Result, Shader, Stage,
};

/// How many states are remembered. When there are more, all are forgotten, and found again by their state keys.
const REMEMBERED_STATES: usize = 7 << 10;

/// The shaders that a game has created, by address, with all that has been compiled from them.
///
/// It belongs to the thread that records draws. Other threads compile for it by calling [`Cache::work`].
#[derive(Debug)]
pub struct ShaderTable {
    backend: Backend,
    programs: IndexMap<Addresses, Program, FxBuildHasher>,
    /// The indices of a program and of its variant. It never grows past its first capacity.
    remembered: FxHashMap<Situation, (u32, u32)>,
    /// The same for the last draw, by stage.
    current: [Option<(u32, u32)>; Stage::ALL.len()],
    /// What the last pixel shader asks of the shader before it.
    demand: Demand,
}

/// The modules for one stage of one draw.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Prepared {
    /// What to draw with: the modules of the draw's own key, or the fallback until those are compiled.
    pub compiled: Arc<Compiled>,
    /// The modules of [`Key::fallback`], if they are ready. They are right for this draw too, so draw with them while your driver
    /// builds a pipeline from `compiled`.
    pub fallback: Option<Arc<Compiled>>,
}

/// What [`ShaderTable::prepare`] has had to do on the caller's thread.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableStats {
    /// Draws that analysed a shader, since its state or a routine that it calls was new.
    pub analyses: u64,
    /// Draws that waited for a compile, since no module that fitted was ready.
    pub stalls: u64,
}

/// The first instruction, and the back half of a fused shader.
type Addresses = (u64, Option<u64>);

/// All that decides which variant a draw uses.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Situation {
    fingerprint: u128,
    entry: u64,
    back: u64,
    stage: Stage,
    demand: Demand,
}

/// Empty until some thread has compiled. A job holds it weakly, so a shader that is removed cancels its jobs.
type Slot = Arc<OnceLock<Outcome>>;

#[derive(Debug)]
struct Backend {
    cache: Arc<Cache>,
    compiler: Compiler,
    layouts: [Layout; Stage::ALL.len()],
    /// The modes that draws are expected to have.
    expected: Key,
    stats: TableStats,
}

#[derive(Debug)]
struct Program {
    input: Input,
    /// The analysis with only the input's own registers, once a background thread has made it.
    early: Arc<OnceLock<Shader>>,
    variants: Vec<Variant>,
}

/// A program in one state.
#[derive(Debug)]
struct Variant {
    shader: Shader,
    modules: Vec<(Key, Modules)>,
}

#[derive(Debug)]
struct Modules {
    own: Slot,
    fallback: Slot,
}

impl ShaderTable {
    /// An empty table that compiles as `compiler` does, through `cache`.
    ///
    /// The pixel stage gets the descriptor set after that of the compiler's layout, and the second half of its push
    /// constants. The other stages of a draw get the first half, so the stages of a pipeline never overlap.
    pub fn new(cache: Arc<Cache>, mut compiler: Compiler) -> ShaderTable {
        // The table sets this for the draws that need it.
        compiler.options_mut().vertices_in_memory = false;
        let layouts = Stage::ALL.map(|stage| share_of(compiler.options().layout, stage));
        ShaderTable {
            backend: Backend { cache, compiler, layouts, expected: Key::default(), stats: TableStats::default() },
            current: Default::default(),
            demand: Demand::None,
            programs: IndexMap::default(),
            remembered: FxHashMap::with_capacity_and_hasher(REMEMBERED_STATES, FxBuildHasher),
        }
    }

    /// Where the modules of `stage` have their bindings and push constants.
    pub fn layout(&self, stage: Stage) -> Layout {
        self.backend.layouts[stage as usize]
    }

    /// Changes that. Call it before inserting shaders: what was compiled with the old layout is dropped.
    pub fn set_layout(&mut self, stage: Stage, layout: Layout) {
        self.backend.layouts[stage as usize] = layout;
        self.programs.values_mut().for_each(|program| program.variants.clear());
        self.forget();
    }

    /// Says whether you will mirror descriptor tables, and whether you will scale, so that the modules which
    /// [`Self::insert`] requests are those that draws will need.
    pub fn expect(&mut self, mirrored: bool, scaled: bool) {
        let key = if mirrored { Key::default().mirrored() } else { Key::default() };
        self.backend.expected = if scaled { key.scaled() } else { key };
    }

    /// Adds a shader that the game has created at `input.code_address`, in place of any that was there.
    ///
    /// Its fallback modules are requested at low priority, for the state in `input.registers`. So give all the
    /// registers that you can foresee, such as the usual format of the target.
    pub fn insert(&mut self, input: Input) {
        self.add(input, OnceLock::new());
    }

    /// The same for a shader that you have analysed with this table's host and options. That lets one which calls
    /// routines in guest memory be compiled ahead too.
    pub fn insert_analysed(&mut self, shader: Shader) {
        self.add(shader.input().clone(), shader.into());
    }

    fn add(&mut self, input: Input, early: OnceLock<Shader>) {
        let (early, expected) = (Arc::new(early), &self.backend.expected);
        let mut rewriting = expected.clone();
        rewriting.set_rewrites_descriptors();
        for key in [expected, &rewriting].into_iter().flat_map(|key| [key.to_generic(), key.to_universal()]) {
            let (wanted, copy) = (Arc::downgrade(&early), input.clone());
            let (settings, layouts) = (self.backend.compiler.clone(), self.backend.layouts);
            self.backend.cache.push(Priority::Low, move |cache, worker| {
                let early = wanted.upgrade()?;
                worker.set_up_as(&settings, |compiler| {
                    // A refusal may be for want of the draw's state or memory. If not, the draw meets it again.
                    let shader = early.get().cloned().or_else(|| compiler.analyse(&copy, &NoMemory).ok())?;
                    let shader = early.get_or_init(|| shader);
                    compiler.options_mut().layout = layouts[shader.stage() as usize];
                    Some(cache.compile(compiler, shader, &shader.analysis.narrowed(key)?))
                })
            });
        }
        let entry = input.code_address.wrapping_add(input.entry.into()) & ADDRESS_MASK;
        let addresses = (entry, input.back.is_some().then_some(input.back_code_address & ADDRESS_MASK));
        let replaced = self.programs.insert(addresses, Program { input, early, variants: Vec::new() });
        // A fused shader takes over from its front half alone.
        if replaced.is_some() || addresses.1.is_some() {
            self.forget();
        }
    }

    fn forget(&mut self) {
        self.remembered.clear();
        self.current = Default::default();
    }

    /// Drops every shader with code in these bytes of guest memory. Call it when the game frees or rewrites them.
    pub fn remove(&mut self, address: u64, bytes: u64) {
        let address = address & ADDRESS_MASK;
        let touches = |start: u64, length: usize| {
            let start = start & ADDRESS_MASK;
            start.max(address) < (start + length as u64).min(address.saturating_add(bytes))
        };
        self.programs.retain(|_, Program { input, .. }| {
            !touches(input.code_address, input.code.len())
                && !input.back.as_ref().is_some_and(|back| touches(input.back_code_address, back.len()))
        });
        self.forget();
    }

    /// Finds the shader that `file` binds to `stage`, fills `resolved` as [`Shader::resolve`] does, and gives the
    /// modules to draw with. A register in `file` wins over one in the shader's input. Prepare a draw's pixel stage
    /// first: on a host without barycentrics, it may change how the stage before it runs.
    ///
    /// For a draw like one that it has seen, it neither allocates nor locks. A new key is compiled in the background
    /// if the fallback is ready, and otherwise here.
    ///
    /// # Errors
    /// No shader was inserted at the stage's address, or it is refused in this state.
    pub fn prepare(
        &mut self,
        stage: Stage,
        file: &RegisterFile,
        memory: &dyn GuestMemory,
        resolved: &mut Resolved,
    ) -> Result<Prepared> {
        self.resolve(stage, file, memory, resolved)?;
        self.modules(stage, &resolved.key)
    }

    /// The first half of [`Self::prepare`]. Between the two, you may mirror the draw's tables and give its scales.
    ///
    /// # Errors
    /// Those of [`Self::prepare`].
    #[inline]
    pub fn resolve(
        &mut self,
        stage: Stage,
        file: &RegisterFile,
        memory: &dyn GuestMemory,
        resolved: &mut Resolved,
    ) -> Result<()> {
        let mut data = file.stage_data(stage);
        let situation = Situation {
            fingerprint: file.fingerprint(stage),
            entry: data.code_address,
            back: data.back_code_address,
            stage,
            demand: if matches!(stage, Stage::Vs | Stage::Gs) { self.demand } else { Demand::None },
        };
        self.current[stage as usize] = self.remembered.get(&situation).copied().filter(|&(program, variant)| {
            let Program { input, variants, .. } = &self.programs[program as usize];
            data.code_address = input.code_address;
            variants[variant as usize].shader.resolve(&data, memory, resolved);
            !is_stale(resolved)
        });
        if self.current[stage as usize].is_none() {
            self.current[stage as usize] = Some(self.find(situation, file, memory, resolved)?);
        }
        Ok(())
    }

    /// The second half of [`Self::prepare`]: the modules for `key` of the shader that was last resolved for `stage`.
    ///
    /// # Errors
    /// The shader is refused with this key, or has been removed.
    #[inline]
    pub fn modules(&mut self, stage: Stage, key: &Key) -> Result<Prepared> {
        let missing = || Fault::invalid(format!("no shader has been resolved for the {stage} stage"));
        let (program, variant) = self.current[stage as usize].ok_or_else(missing)?;
        let variant = &mut self.programs[program as usize].variants[variant as usize];
        let known = variant.modules.iter().find(|(known, _)| known == key);
        let prepared = match known.and_then(|(_, modules)| Some((ready(&modules.own)?, modules))) {
            Some((compiled, modules)) => Prepared { compiled, fallback: ready(&modules.fallback) },
            None => self.backend.obtain(variant, key)?,
        };
        if stage == Stage::Ps {
            let of_fallback = prepared.fallback.as_ref().map_or(Demand::None, |it| it.recipe.demand());
            self.demand = prepared.compiled.recipe.demand().max(of_fallback);
        }
        Ok(prepared)
    }

    /// The shader that was last resolved for `stage`.
    pub fn shader(&self, stage: Stage) -> Option<&Shader> {
        self.current[stage as usize]
            .map(|(program, variant)| &self.programs[program as usize].variants[variant as usize].shader)
    }

    /// Its counts so far.
    pub fn stats(&self) -> TableStats {
        self.backend.stats
    }

    #[cold]
    fn find(
        &mut self,
        situation: Situation,
        file: &RegisterFile,
        memory: &dyn GuestMemory,
        resolved: &mut Resolved,
    ) -> Result<(u32, u32)> {
        let Situation { entry, back, stage, demand, .. } = situation;
        let index = [Some(back), None].into_iter().find_map(|back| self.programs.get_index_of(&(entry, back)));
        let missing =
            || Fault::invalid(format!("the {stage} stage starts at {entry:#x}, where no shader was inserted"));
        let index = index.ok_or_else(missing)?;
        let program = &mut self.programs[index];
        let mut draw = Draw { stage, demand, file, memory, resolved };
        let fits = |Variant { shader, .. }: &Variant| shader.fits(file.registers()) && draw.is_served_by(shader);
        let variant = program.variants.iter().position(fits).unwrap_or(program.variants.len());
        if variant == program.variants.len() {
            let shader = self.backend.shader_for(program, &mut draw)?;
            program.variants.push(Variant { shader, modules: Vec::new() });
        }
        if self.remembered.len() == REMEMBERED_STATES {
            self.remembered.clear();
        }
        self.remembered.insert(situation, (index as u32, variant as u32));
        Ok((index as u32, variant as u32))
    }
}

impl Backend {
    /// The program in a state that it has not been in: from an earlier analysis if one will do.
    fn shader_for(&mut self, program: &Program, draw: &mut Draw<'_>) -> Result<Shader> {
        let (file, memory) = (draw.file, draw.memory);
        let known = program.variants.iter().map(|variant| &variant.shader).chain(program.early.get());
        if let Some(shader) =
            known.filter_map(|shader| shader.in_state(file.registers())).find(|it| draw.is_served_by(it))
        {
            return Ok(shader);
        }
        let (mut input, data) = (program.input.clone(), file.stage_data(draw.stage));
        input.registers.merge(file.registers());
        (input.stage, input.user_data, input.user_data_address) =
            (Some(draw.stage), data.user_data.to_vec(), data.user_data_address);
        self.stats.analyses += 1;
        let mut shader = self.cache.analyse(&mut self.compiler, &input, memory)?;
        if !shader.analysis.shape().meets(draw.demand) {
            let mut compiler = self.compiler.clone();
            compiler.options_mut().vertices_in_memory = true;
            shader = self.cache.analyse(&mut compiler, &input, memory)?;
        }
        // A load that moves to the GPU takes those that depend on it along, so one round finds them all.
        if !draw.is_served_by(&shader) && !draw.resolved.gpu_loads().is_empty() {
            shader = self.compiler.reanalyse(&shader, draw.resolved, memory)?;
            draw.is_served_by(&shader);
        }
        Ok(shader)
    }

    /// The modules for a key whose own are not ready.
    #[cold]
    fn obtain(&mut self, variant: &mut Variant, key: &Key) -> Result<Prepared> {
        let Variant { shader, modules } = variant;
        self.compiler.options_mut().layout = self.layouts[shader.stage() as usize];
        let index = modules.iter().position(|(known, _)| known == key).unwrap_or_else(|| {
            let wider = key.fallback();
            let fallback = match modules.iter().find(|(known, _)| known.fallback() == wider) {
                Some((_, modules)) => modules.fallback.clone(),
                None => self.request(shader, wider, Priority::Low),
            };
            modules.push((key.clone(), Modules { own: self.request(shader, key.clone(), Priority::High), fallback }));
            modules.len() - 1
        });
        let modules = &modules[index].1;
        let fallback = ready(&modules.fallback);
        let compiled = match (modules.own.get(), &fallback) {
            (Some(Ok(own)), _) => own.clone(),
            (_, Some(fallback)) => fallback.clone(),
            (_, None) => {
                let compile = || {
                    self.stats.stalls += 1;
                    self.cache.compile(&mut self.compiler, shader, key)
                };
                modules.own.get_or_init(compile).clone()?
            }
        };
        Ok(Prepared { compiled, fallback })
    }

    /// A slot that holds the module if the cache has it, and otherwise will when a background thread gets to it.
    fn request(&self, shader: &Shader, key: Key, priority: Priority) -> Slot {
        if let Some(outcome) = self.cache.get(&self.compiler, shader, &key) {
            return Arc::new(outcome.into());
        }
        let slot = Slot::default();
        let (wanted, settings, shader) = (Arc::downgrade(&slot), self.compiler.clone(), shader.clone());
        self.cache.push(priority, move |cache, worker| {
            let slot = wanted.upgrade().filter(|slot| slot.get().is_none())?;
            let outcome = worker.set_up_as(&settings, |compiler| cache.compile(compiler, &shader, &key));
            Some(slot.get_or_init(|| outcome).clone())
        });
        slot
    }
}

/// One stage of a draw whose variant is not known yet.
struct Draw<'a> {
    stage: Stage,
    demand: Demand,
    file: &'a RegisterFile,
    memory: &'a dyn GuestMemory,
    resolved: &'a mut Resolved,
}

impl Draw<'_> {
    /// Resolves the draw with `shader`, and gives whether that will do, given that the state suits it.
    fn is_served_by(&mut self, shader: &Shader) -> bool {
        let is_needlessly_slow = shader.options.vertices_in_memory && self.demand == Demand::None;
        let mut data = self.file.stage_data(self.stage);
        data.code_address = shader.input.code_address;
        shader.resolve(&data, self.memory, self.resolved);
        shader.stage() == self.stage
            && shader.analysis.shape().meets(self.demand)
            && !is_needlessly_slow
            && !is_stale(self.resolved)
    }
}

#[inline]
fn is_stale(resolved: &Resolved) -> bool {
    resolved.changed_callee().is_some() || !resolved.gpu_loads().is_empty()
}

#[inline]
fn ready(slot: &Slot) -> Option<Arc<Compiled>> {
    slot.get()?.as_ref().ok().cloned()
}

/// The part of `whole` that `stage` gets.
fn share_of(whole: Layout, stage: Stage) -> Layout {
    let mut layout = whole;
    if stage != Stage::Cs {
        layout.push_constant_bytes = whole.push_constant_bytes / 8 * 4;
    }
    if stage == Stage::Ps {
        layout.set = whole.set.saturating_add(1);
        layout.push_constant_offset = whole.push_constant_offset.saturating_add(layout.push_constant_bytes);
    }
    layout
}
