//! One wave and all that it can reach, and the step that runs one instruction.

use rdna_recomp_decoder::{Fields, Inst, Target, decode};

use crate::memory::Share;
use crate::wave::Wave;
use crate::{Error, Memory};

/// What a wave does after an instruction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flow {
    Next,
    /// The instruction must wait for an earlier wave, and has not run.
    Wait,
    Barrier,
    End,
}

/// The error is the reason why an instruction cannot be run.
pub(crate) type Outcome<T = ()> = Result<T, &'static str>;

pub(crate) const NO_MEANING: &str = "it has no meaning in this stage";

pub(crate) struct Machine<'a> {
    pub wave: &'a mut Wave,
    pub memory: &'a mut Memory,
    pub lds: &'a mut Share,
    pub gds: &'a mut Share,
}

impl Machine<'_> {
    pub fn step(&mut self, target: Target) -> Result<Flow, Error> {
        let (code, offset) = self.memory.code(self.wave.pc).ok_or(Error::NoCode(self.wave.pc))?;
        let inst = decode(code, offset, target)?;
        if self.wave.must_wait_for(&inst) {
            return Ok(Flow::Wait);
        }
        let address = self.wave.pc;
        self.wave.pc = address.wrapping_add(inst.size.into());
        self.wave.clock += 1;
        let before = self.wave.watched.is_any().then(|| self.wave.begin_step(&self.memory.journal));
        let outcome = self.execute(&inst);
        if let Some(before) = before {
            self.wave.end_step(&self.memory.journal, address, inst, before);
        }
        outcome.map_err(|reason| Error::Unsupported { offset, opcode: inst.opcode, reason })
    }

    fn execute(&mut self, inst: &Inst) -> Outcome<Flow> {
        match inst.fields {
            Fields::None if inst.info().is_uniform => self.vector_alu(inst)?,
            Fields::Dual(_) => self.wave.dual(inst)?,
            Fields::None | Fields::Immediate(_) => return self.wave.scalar_instruction(inst),
            Fields::Valu(..) => self.vector_alu(inst)?,
            Fields::Smem(fields) => self.scalar_memory(inst, fields),
            Fields::Ds(fields) => self.data_share(inst, fields)?,
            Fields::Buffer(fields) => self.buffer(inst, fields),
            Fields::Flat(fields) => self.flat(inst, fields)?,
            Fields::Image(fields) => self.image(inst, fields)?,
            Fields::Interp(modifiers, fields) => self.wave.interpolate(inst, modifiers, fields)?,
            Fields::Export(fields) => self.wave.export(fields)?,
        }
        Ok(Flow::Next)
    }
}
