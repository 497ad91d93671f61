//! Saves a shader as a capture, so that a fault met in a game can be met again without it.

use std::io;
use std::path::Path;

use rdna_recomp_abi::GuestMemory;
use rdna_recomp_runtime::resources::{BindingKind, Resolved};
use rdna_recomp_state::Stage;
use serde_json::json;

use super::folder::Contents;
use super::memory::Gathered;
use crate::recording::Recording;
use crate::{Compiled, Compiler, Error, Input, Result, Target, VERSION};

/// One shader as a capture holds it, and how far its translation got.
pub(super) struct Translation {
    pub input: Input,
    pub stage: Stage,
    pub target: Target,
    pub resolved: Resolved,
    pub compiled: Result<Compiled>,
}

impl Translation {
    pub fn bindings(&self) -> impl Iterator<Item = BindingKind> {
        let modules = self.compiled.iter().flat_map(|compiled| &compiled.modules);
        modules.flat_map(|module| &module.reflection.bindings).map(|binding| binding.kind)
    }
}

impl Compiler {
    /// Saves `input` to `folder` as a capture, with the guest memory that analysing and resolving it read. Then
    /// `recomp folder/capture.json -o out.spv` meets the same fault. Its description holds the error and this
    /// compiler's settings.
    ///
    /// The capture holds the game's code, which may not be yours to publish. It lacks the contents of buffers and
    /// images, so it is for compiling. [`Compiler::save_capture`] saves one that runs.
    ///
    /// # Errors
    /// A file could not be written.
    pub fn save_reproducer(&mut self, input: &Input, memory: &dyn GuestMemory, folder: &Path) -> io::Result<()> {
        let recording = Recording::new(memory);
        let Translation { input, stage, target, compiled, .. } = self.translate_definitely(input, &recording);
        let mut gathered = Gathered::around_code([&input].into_iter());
        gathered.add_ranges(recording.into_ranges(), memory);
        let outcome = compiled.map_or_else(|error| error.to_string(), |_| "no error".to_owned());
        let draw =
            json!({ "topology": "triangle_list", "vertex_count": 3, "instance_count": 1, "width": 1, "height": 1 });
        let contents = Contents {
            description: &format!("rdna-recomp {VERSION}: {outcome}. {self:?}"),
            target,
            host: Some(self.host()),
            shaders: &[(stage, input.clone())],
            registers: &input.registers,
            memory: &gathered.regions,
            images: Vec::new(),
            pictures: Vec::new(),
            work: if stage == Stage::Cs { ("dispatch", json!({ "groups": [1, 1, 1] })) } else { ("draw", draw) },
        };
        contents.write(folder)
    }

    fn translate(&mut self, input: &Input, memory: &dyn GuestMemory) -> (Resolved, Result<Compiled>) {
        let mut resolved = Resolved::default();
        let compiled = self.analyse(input, memory).and_then(|shader| {
            shader.resolve(&input.stage_data(), memory, &mut resolved);
            self.compile(&shader, &resolved.key)
        });
        (resolved, compiled)
    }

    /// A capture names a stage and a target, and has its wave size in a register. Where `input` leaves them open,
    /// picks those that end in the same error, or in none.
    pub(super) fn translate_definitely(&mut self, input: &Input, memory: &dyn GuestMemory) -> Translation {
        let (resolved, compiled) = self.translate(input, memory);
        let mut input = input.settled().0.into_owned();
        if let Ok(shader) = self.analyse(&input, memory) {
            (input.stage, input.wave_size) = (Some(shader.stage()), Some(shader.wave_size()));
            input.registers = shader.registers().clone();
        }
        let definite = |stage: Stage, target| {
            let mut input = Input { stage: Some(stage), target: Some(target), ..input.clone() };
            if let Some(lanes) = input.wave_size.take() {
                input.registers.set_field(stage.wave32_field(), (lanes == 32).into());
            }
            (input, stage, target)
        };
        let stages = Stage::ALL.into_iter().filter(|&stage| input.stage.is_none_or(|given| given == stage));
        let targets = || Target::ALL.iter().copied().filter(|&target| input.target.is_none_or(|given| given == target));
        let place = |error: Option<&Error>| error.map(|error| (error.kind(), error.offset()));
        let (input, stage, target) = stages
            .flat_map(|stage| targets().map(move |target| definite(stage, target)))
            .find(|(input, ..)| place(self.translate(input, memory).1.as_ref().err()) == place(compiled.as_ref().err()))
            .unwrap_or_else(|| definite(input.stage.unwrap_or(Stage::Cs), input.target.unwrap_or(Target::Gfx1013)));
        Translation { input, stage, target, resolved, compiled }
    }
}
