//! Saves a shader as a capture, so that a fault met in a game can be met again without it.

use std::path::Path;
use std::{fs, io};

use rdna_recomp_abi::GuestMemory;
use rdna_recomp_runtime::resources::Resolved;
use rdna_recomp_state::Stage;
use serde_json::{Map, Value, json};

use crate::recording::{self, Recording};
use crate::{Compiler, Error, Input, Target, VERSION};

impl Compiler {
    /// Saves `input` to `folder` as a capture, with the guest memory that analysing and resolving it read. Then
    /// `recomp folder/capture.json -o out.spv` meets the same fault. Its description holds the error and this
    /// compiler's settings.
    ///
    /// The capture holds the game's code, which may not be yours to publish. It lacks the contents of buffers and
    /// images, so it is for compiling, not for running.
    ///
    /// # Errors
    /// A file could not be written.
    pub fn save_reproducer(&mut self, input: &Input, memory: &dyn GuestMemory, folder: &Path) -> io::Result<()> {
        let memory = Recording::new(memory);
        let error = self.first_error(input, &memory);
        let (input, stage, target) = self.made_definite(input, &memory, error.as_ref());
        fs::create_dir_all(folder)?;
        let save = |name: String, bytes: &[u8]| fs::write(folder.join(&name), bytes).map(|()| name);

        let mut shader = json!({
            "file": save(format!("{stage}.bin"), &input.code)?,
            "address": hex(input.code_address),
            "user_data": input.user_data.iter().take(32).map(|&word| hex(word.into())).collect::<Value>(),
        });
        if input.entry != 0 {
            shader["entry"] = hex(input.entry.into());
        }
        if input.user_data_address != 0 {
            shader["user_data_address"] = hex(input.user_data_address);
        }
        if let Some(back) = &input.back {
            let file = save(format!("{stage}-back.bin"), back)?;
            shader["back"] = json!({ "file": file, "address": hex(input.back_code_address) });
        }
        let regions = recording::ranges(&memory.into_reads()).into_iter().enumerate().map(|(n, (address, bytes))| {
            let file = save(format!("read{n}.bin"), &bytes)?;
            Ok(json!({ "name": format!("read{n}"), "address": hex(address), "file": file }))
        });
        let outcome = error.map_or("no error".to_owned(), |error| error.to_string());
        let registers = input.registers.iter().map(|(register, value)| (register.to_string(), hex(value.into())));
        let mut capture = json!({
            "format": 1,
            "description": format!("rdna-recomp {VERSION}: {outcome}. {self:?}"),
            "target": target.name(),
            "shaders": { stage.name(): shader },
            "registers": registers.collect::<Map<_, _>>(),
            "memory": regions.collect::<io::Result<Value>>()?,
        });
        match stage {
            Stage::Cs => capture["dispatch"] = json!({ "groups": [1, 1, 1] }),
            _ => {
                capture["draw"] = json!({ "topology": "triangle_list", "vertex_count": 3, "instance_count": 1, "width": 1, "height": 1 });
            }
        }
        save("capture.json".to_owned(), format!("{capture:#}\n").as_bytes()).map(drop)
    }

    fn first_error(&mut self, input: &Input, memory: &dyn GuestMemory) -> Option<Error> {
        let mut resolved = Resolved::default();
        let compiled = self.analyse(input, memory).and_then(|shader| {
            shader.resolve(&input.stage_data(), memory, &mut resolved);
            self.compile(&shader, &resolved.key)
        });
        compiled.err()
    }

    /// A capture names a stage and a target, and has its wave size in a register. Where `input` leaves them open,
    /// picks those that end in the same `error`.
    fn made_definite(
        &mut self,
        input: &Input,
        memory: &dyn GuestMemory,
        error: Option<&Error>,
    ) -> (Input, Stage, Target) {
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
        stages
            .flat_map(|stage| targets().map(move |target| definite(stage, target)))
            .find(|(input, ..)| place(self.first_error(input, memory).as_ref()) == place(error))
            .unwrap_or_else(|| definite(input.stage.unwrap_or(Stage::Cs), input.target.unwrap_or(Target::Gfx1013)))
    }
}

fn hex(number: u64) -> Value {
    format!("{number:#x}").into()
}
