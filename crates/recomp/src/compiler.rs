//! The entry to the pipeline: checks what goes in and what comes out, and stops panics.

use std::any::Any;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use rdna_recomp_abi::{AnalysisOptions, CompileOptions, Fault, GuestMemory, Options, by_phase};
use rdna_recomp_host::Host;
use rdna_recomp_runtime::resources::{Key, Resolved};

use crate::debugging::Dump;
use crate::pipeline::Pipeline;
use crate::{Compiled, Error, Input, Result, Shader, foreign, requirements};

/// The most bytes that the blobs of one shader may hold, so that offsets fit 32 bits with room to spare.
pub(crate) const MAX_BLOB_BYTES: usize = 1 << 30;

/// Analyses and compiles shaders for one host.
///
/// Give each thread its own; a clone is cheap.
pub struct Compiler {
    host: Arc<Host>,
    options: Options,
    pipeline: Pipeline,
}

impl Compiler {
    /// A compiler for `host`.
    pub fn new(host: Host, options: Options) -> Compiler {
        Compiler { host: Arc::new(host), options, pipeline: Pipeline::default() }
    }

    /// The host that it compiles for.
    pub fn host(&self) -> &Host {
        &self.host
    }

    /// Its options.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Changes the options of later calls, such as the layout from one stage to the next.
    pub fn options_mut(&mut self) -> &mut Options {
        &mut self.options
    }

    /// Works out what a shader does and how to find its descriptors. No descriptor need exist yet.
    ///
    /// `memory` is read only for code that the shader calls outside its blob.
    ///
    /// # Errors
    /// The code or its state is damaged, cannot be translated, or is past a limit.
    pub fn analyse(&mut self, input: &Input, memory: &dyn GuestMemory) -> Result<Shader> {
        self.analyse_with(input, memory, by_phase(&self.options).0)
    }

    fn analyse_with(&mut self, input: &Input, memory: &dyn GuestMemory, options: AnalysisOptions) -> Result<Shader> {
        let _span = tracing::info_span!("analyse").entered();
        let (settled, guessed) = input.settled();
        let (mut analysis, registers) = self.guard(input, |pipeline, host, _| {
            check_host(host)?;
            check_input(input)?;
            pipeline.analyse(&settled, memory, host, &options)
        })?;
        if !guessed.is_empty() {
            analysis.assumptions.splice(..0, guessed);
        }
        let host = self.host.clone();
        let (input, analysis, registers) = (input.clone().into(), analysis.into(), registers.into());
        Ok(Shader { input, host, options, content_hash: OnceLock::new(), analysis, registers })
    }

    /// Analyses `shader` again, so that the loads of [`Resolved::gpu_loads`] are made on the GPU. All its other
    /// descriptors are still found by [`Shader::resolve`]. The new shader serves every draw that the old one does.
    ///
    /// # Errors
    /// Those of [`Compiler::analyse`].
    pub fn reanalyse(&mut self, shader: &Shader, resolved: &Resolved, memory: &dyn GuestMemory) -> Result<Shader> {
        let mut options = shader.options.clone();
        options.gpu_loads.extend(resolved.gpu_loads());
        options.gpu_loads.sort_unstable();
        options.gpu_loads.dedup();
        self.analyse_with(&shader.input, memory, options)
    }

    /// Makes the SPIR-V for one key: [`Key::default`] before any draw, and then whichever [`Shader::resolve`] gives.
    /// The same shader, key, host and options always give the same words.
    ///
    /// # Errors
    /// The host lacks something that the shader needs, a limit is passed, or `shader` is for another host.
    pub fn compile(&mut self, shader: &Shader, key: &Key) -> Result<Compiled> {
        let _span = tracing::info_span!("compile").entered();
        let same_host = self.host == shader.host;
        self.guard(&shader.input, |pipeline, host, options| {
            if !same_host {
                return Err(Fault::invalid("the shader was analysed for another host profile"));
            }
            if let Some(offset) = key.changed_callee() {
                let cause =
                    "this jump now leads to other code than was analysed: analyse the shader again for this draw";
                return Err(Fault::invalid(cause).at(offset));
            }
            if let Some(offset) = key.gpu_load() {
                return Err(
                    Fault::invalid("this load reads what the GPU owns: reanalyse the shader for this draw").at(offset)
                );
            }
            check_options(options, host)?;
            let mut compiled = pipeline.compile(shader, key, host, options)?;
            for module in &mut compiled.modules {
                requirements::complete(module, host)?;
                module.set_hash();
            }
            Ok(compiled)
        })
    }

    #[doc(hidden)]
    pub fn dump(&mut self, shader: &Shader, key: &Key, dump: Dump) -> Result<String> {
        self.guard(&shader.input, |pipeline, host, options| pipeline.dump(shader, key, host, options, dump))
    }

    /// Lends this compiler's working memory to a job that was set up with another's host and options.
    #[cfg(feature = "cache")]
    pub(crate) fn set_up_as<T>(&mut self, other: &Compiler, job: impl FnOnce(&mut Compiler) -> T) -> T {
        let mut lent = other.clone();
        std::mem::swap(&mut self.pipeline, &mut lent.pipeline);
        let outcome = job(&mut lent);
        self.pipeline = lent.pipeline;
        outcome
    }

    /// Runs a step. A panic is our bug, but must not take the emulator down: it becomes an error.
    fn guard<T>(
        &mut self,
        input: &Input,
        step: impl FnOnce(&mut Pipeline, &Host, &CompileOptions) -> Result<T, Fault>,
    ) -> Result<T> {
        let outcome =
            catch_unwind(AssertUnwindSafe(|| step(&mut self.pipeline, &self.host, &by_phase(&self.options).1)));
        let outcome = outcome.unwrap_or_else(|panic| {
            self.pipeline = Pipeline::default();
            Err(Fault::internal(panic_message(&*panic)))
        });
        outcome.map_err(|fault| Error::locate(fault, input))
    }
}

fn panic_message(panic: &dyn Any) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or_else(|| panic.downcast_ref().copied()).unwrap_or("a panic")
}

fn check_host(host: &Host) -> Result<(), Fault> {
    let (min, max) = (host.min_subgroup_size, host.max_subgroup_size);
    for size in [host.subgroup_size, min, max] {
        if !size.is_power_of_two() || !(4..=128).contains(&size) {
            return Err(Fault::invalid(format!("a host's subgroup has 4, 8, 16, 32, 64 or 128 lanes, not {size}")));
        }
    }
    if min > max {
        return Err(Fault::invalid(format!("the host's least subgroup size, {min}, is above its greatest, {max}")));
    }
    let limits = &host.limits;
    let alignments = [
        limits.storage_buffer_alignment,
        limits.uniform_buffer_alignment,
        limits.texel_buffer_alignment,
        limits.robust_storage_granularity,
        limits.robust_uniform_granularity,
    ];
    match alignments.into_iter().find(|&bytes| !bytes.is_power_of_two() || bytes > 256) {
        Some(bytes) => Err(Fault::invalid(format!("a host's alignment is a power of two up to 256, not {bytes}"))),
        None => Ok(()),
    }
}

fn check_options(options: &CompileOptions, host: &Host) -> Result<(), Fault> {
    let (offset, bytes) = (options.layout.push_constant_offset, options.layout.push_constant_bytes);
    let limit = host.limits.push_constant_bytes;
    if offset % 4 != 0 {
        return Err(Fault::invalid(format!("the push constant offset {offset} is not a multiple of 4")));
    }
    if offset.saturating_add(bytes) > limit {
        let message = format!("{bytes} bytes of push constants at {offset} pass maxPushConstantsSize, {limit}");
        return Err(Fault::invalid(message));
    }
    if options.layout.first_binding > u32::from(u16::MAX) {
        return Err(Fault::limit(format!("the first binding is at most {}", u16::MAX)));
    }
    Ok(())
}

fn check_input(input: &Input) -> Result<(), Fault> {
    if input.code.is_empty() || input.back.as_ref().is_some_and(|back| back.is_empty()) {
        return Err(Fault::invalid("the code is empty").at(0));
    }
    let bytes = input.code.len() + input.back.as_ref().map_or(0, |back| back.len());
    if bytes > MAX_BLOB_BYTES {
        return Err(Fault::limit(format!("the code has {bytes} bytes; the limit is {MAX_BLOB_BYTES}")));
    }
    if input.entry == 0 {
        foreign::refuse(&input.code)?;
    }
    if !input.entry.is_multiple_of(4) || input.entry as usize >= input.code.len() {
        return Err(Fault::invalid(format!("the entry, {:#x}, is not a dword of the code", input.entry)));
    }
    if !input.code_address.is_multiple_of(4) || !input.back_code_address.is_multiple_of(4) {
        return Err(Fault::invalid("the code's address is not a multiple of 4"));
    }
    match input.wave_size {
        None | Some(32 | 64) => Ok(()),
        Some(lanes) => Err(Fault::invalid(format!("a wave has 32 or 64 lanes, not {lanes}"))),
    }
}

impl Default for Compiler {
    fn default() -> Compiler {
        Compiler::new(Host::default(), Options::default())
    }
}

impl Clone for Compiler {
    fn clone(&self) -> Compiler {
        Compiler { host: self.host.clone(), options: self.options.clone(), pipeline: Pipeline::default() }
    }
}

impl fmt::Debug for Compiler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Compiler").field("host", &self.host).field("options", &self.options).finish_non_exhaustive()
    }
}
