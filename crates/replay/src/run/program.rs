//! The CPU's half of a replay: analyse, resolve and compile each shader, and plan the launch.

use rdna_recomp::launch::{Call, Launch};
use rdna_recomp::resources::Scale;
use rdna_recomp::{Compiled, Compiler, Features, Host, Key, Layout, Module, Options, Resolved, Stage};

use super::{Bindless, indirect};
use crate::capture::{Region, ShaderCode};
use crate::error::ensure;
use crate::{Capture, Error, Result};

/// The guest pipeline's order, which the launch planner asks for.
const STAGE_ORDER: [Stage; 5] = [Stage::Cs, Stage::Hs, Stage::Vs, Stage::Gs, Stage::Ps];
const PIXEL_SET: u32 = 1;
const TABLE_SET: u32 = 2;

/// Which of a shader's modules to run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum KeyChoice {
    /// The one that compiles before any descriptor exists. It is an error if the capture's descriptors need another.
    Default,
    /// The one that `resolve` asks for.
    #[default]
    Resolved,
    /// The one that accepts any buffer descriptor.
    Generic,
    /// The one that accepts any descriptor, and so can be compiled before the draw exists.
    Universal,
}

/// How to compile a capture.
#[derive(Debug, Clone, Default)]
pub struct RunOptions {
    pub key: KeyChoice,
    /// The runner chooses the layout.
    pub compiler: Options,
    /// Features to compile without, though the host has them.
    pub without: Features,
    /// Look every descriptor that the GPU chooses up in the hash table, as an emulator without a mirror does.
    pub no_mirror: bool,
    /// Launch from counts that lie only in device memory.
    pub indirect: bool,
    /// Draw to targets that are so many times as wide and high.
    pub scale: Option<Scale>,
}

/// A capture's shaders, ready to run.
#[derive(Debug, Clone)]
pub struct Program {
    /// In the guest pipeline's order.
    pub shaders: Vec<CompiledShader>,
    pub call: Call,
    /// What an indirect call reads.
    pub arguments: Option<Region>,
    pub launch: Launch,
    pub bindless: Bindless,
    host: Host,
    pub(super) options: RunOptions,
}

#[derive(Debug, Clone)]
pub struct CompiledShader {
    pub stage: Stage,
    pub compiled: Compiled,
    pub resolved: Resolved,
}

impl Program {
    /// Compiles for any host: no device is needed.
    pub fn compile(capture: &Capture, host: &Host, options: &RunOptions) -> Result<Self> {
        capture.check()?;
        Self::compile_with(capture, host, options, Bindless::default())
    }

    /// This program with more of the descriptors that its shaders choose, which may change their keys.
    pub(super) fn with(&self, capture: &Capture, bindless: Bindless) -> Result<Self> {
        match self.shaders.iter().all(|shader| shader.resolved.tables.is_empty()) {
            true => Ok(Self { bindless, ..self.clone() }),
            false => Self::compile_with(capture, &self.host, &self.options, bindless),
        }
    }

    fn compile_with(capture: &Capture, given: &Host, options: &RunOptions, mut bindless: Bindless) -> Result<Self> {
        let mut host = given.clone();
        host.features = host.features.without(options.without);

        // Last stage first: a pixel shader may have to see whole primitives.
        let mut shaders = Vec::<CompiledShader>::new();
        for code in STAGE_ORDER.iter().rev().filter_map(|&stage| capture.shader(stage)) {
            let mut shader = compile_shader(capture, code, &host, options, &mut bindless)?;
            if shaders.first().is_some_and(|next| {
                next.stage == Stage::Ps && !shader.compiled.recipe.can_precede(&next.compiled.recipe)
            }) {
                let mut options = options.clone();
                options.compiler.vertices_in_memory = true;
                shader = compile_shader(capture, code, &host, &options, &mut bindless)?;
            }
            shaders.insert(0, shader);
        }
        let (call, arguments) = match options.indirect {
            true => indirect::call(capture).map(|(call, arguments)| (call, Some(arguments)))?,
            false => (capture.call()?, None),
        };
        let recipes: Vec<_> = shaders.iter().map(|shader| &shader.compiled.recipe).collect();
        let mut launch = Launch::default();
        launch.plan(&recipes, &call).map_err(Error::invalid)?;
        Ok(Self { shaders, call, arguments, launch, bindless, host: given.clone(), options: options.clone() })
    }

    /// Every module of every shader.
    pub fn modules(&self) -> impl Iterator<Item = &Module> {
        self.shaders.iter().flat_map(|shader| &shader.compiled.modules)
    }
}

fn compile_shader(
    capture: &Capture,
    code: &ShaderCode,
    host: &Host,
    options: &RunOptions,
    bindless: &mut Bindless,
) -> Result<CompiledShader> {
    let stage = code.stage;
    let refused = |error| Error::Refused { stage, error };
    let mut compiler = Compiler::new(host.clone(), options.compiler.clone());
    compiler.options_mut().layout = layout(stage, host);

    let input = capture.input(code)?;
    let shader = compiler.analyse(&input, capture).map_err(refused)?;
    let mut resolved = Resolved::default();
    shader.resolve(&input.stage_data(), capture, &mut resolved);
    if !options.no_mirror && options.key != KeyChoice::Default {
        bindless.mirror(&mut resolved, capture);
    }
    if let Some(scale) = options.scale {
        resolved.scale(scale, |_, _| Scale::ONE);
    }
    let key = match options.key {
        KeyChoice::Default => {
            let key = if options.scale.is_some() { Key::default().scaled() } else { Key::default() };
            ensure!(resolved.key == key, "the descriptors of `{stage}` need another key than the default one");
            key
        }
        KeyChoice::Resolved => resolved.key.clone(),
        KeyChoice::Generic => resolved.key.to_generic(),
        KeyChoice::Universal => resolved.key.to_universal(),
    };
    Ok(CompiledShader { stage, compiled: compiler.compile(&shader, &key).map_err(refused)?, resolved })
}

/// A pipeline holds modules of at most two guest shaders, the second a pixel shader. They split the push constants.
fn layout(stage: Stage, host: &Host) -> Layout {
    let mut layout = Layout::default();
    layout.table_set = TABLE_SET;
    if stage != Stage::Cs {
        layout.push_constant_bytes = layout.push_constant_bytes.min(host.limits.push_constant_bytes / 2);
    }
    if stage == Stage::Ps {
        layout.set = PIXEL_SET;
        layout.push_constant_offset = layout.push_constant_bytes;
    }
    layout
}
