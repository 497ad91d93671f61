//! SPIR-V as text.

use anyhow::{Result, anyhow};
use rspirv::binary::{Consumer, Disassemble, ParseAction, parse_words};
use rspirv::dr::{Instruction, Loader, ModuleHeader};
use rspirv::spirv::Op;

/// rspirv's own loader refuses `OpExecutionModeId`, so this keeps those from it.
#[derive(Default)]
struct ModeLoader {
    loader: Loader,
    modes: Vec<Instruction>,
}

impl Consumer for ModeLoader {
    fn initialize(&mut self) -> ParseAction {
        self.loader.initialize()
    }

    fn finalize(&mut self) -> ParseAction {
        self.loader.finalize()
    }

    fn consume_header(&mut self, header: ModuleHeader) -> ParseAction {
        self.loader.consume_header(header)
    }

    fn consume_instruction(&mut self, inst: Instruction) -> ParseAction {
        if inst.class.opcode != Op::ExecutionModeId {
            return self.loader.consume_instruction(inst);
        }
        self.modes.push(inst);
        ParseAction::Continue
    }
}

pub fn text(words: &[u32]) -> Result<String> {
    let mut loaded = ModeLoader::default();
    parse_words(words, &mut loaded).map_err(|error| anyhow!("{error}"))?;
    let mut module = loaded.loader.module();
    module.execution_modes.extend(loaded.modes);
    Ok(module.disassemble() + "\n")
}
