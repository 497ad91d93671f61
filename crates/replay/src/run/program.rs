//! The CPU's half of a replay: analyse, resolve and compile each shader, and plan the launch.

use rdna_recomp::launch::Launch;
use rdna_recomp::{
    Compiled, Compiler, Feature, Features, Host, HostStage, Key, Layout, Module, Options, Resolved, Stage,
};

use super::Bindless;
use crate::capture::ShaderCode;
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
}

/// A capture's shaders, ready to run.
#[derive(Debug, Clone)]
pub struct Program {
    /// In the guest pipeline's order.
    pub shaders: Vec<CompiledShader>,
    pub launch: Launch,
    pub bindless: Bindless,
    host: Host,
    options: RunOptions,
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

        // Last stage first: a geometry module of the pixel shader's cannot follow a mesh shader.
        let mut shaders = Vec::new();
        for code in STAGE_ORDER.iter().rev().filter_map(|&stage| capture.shader(stage)) {
            let shader = compile_shader(capture, code, &host, options, &mut bindless)?;
            if shader.compiled.modules.iter().any(|module| module.reflection.stage == HostStage::Geometry) {
                host.features.set(Feature::MeshShader, false);
            }
            shaders.insert(0, shader);
        }
        let recipes: Vec<_> = shaders.iter().map(|shader| &shader.compiled.recipe).collect();
        let mut launch = Launch::default();
        launch.plan(&recipes, &capture.call()?).map_err(Error::invalid)?;
        Ok(Self { shaders, launch, bindless, host: given.clone(), options: options.clone() })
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
    let key = match options.key {
        KeyChoice::Default => {
            ensure!(resolved.key.is_default(), "the descriptors of `{stage}` need another key than the default one");
            Key::default()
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
