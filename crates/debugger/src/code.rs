//! One stage's code, by the byte offsets that errors and debug information use.

use std::collections::BTreeMap;

use rdna_recomp::{Stage, Target};
use rdna_recomp_decoder::{Inst, Opcode, WaveSize, decode};
use rdna_recomp_replay::Capture;
use rdna_recomp_replay::capture::ShaderCode;
use serde::Serialize;

#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub shader: &'a ShaderCode,
    target: Target,
    pub wave: WaveSize,
}

/// A guest instruction.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Site {
    pub offset: u32,
    pub text: String,
}

impl<'a> Code<'a> {
    pub fn new(capture: &'a Capture, shader: &'a ShaderCode) -> Self {
        let wave = if capture.registers.wave_size(shader.stage) == 32 { WaveSize::Wave32 } else { WaveSize::Wave64 };
        Self { shader, target: capture.target, wave }
    }

    pub fn of_stage(capture: &'a Capture, stage: Stage) -> Option<Self> {
        capture.shader(stage).map(|shader| Self::new(capture, shader))
    }

    /// The front half and any back half, each with its address and its first offset.
    fn halves(&self) -> impl Iterator<Item = (u64, u32, &'a [u8])> {
        let ShaderCode { address, code, back, .. } = self.shader;
        let back = back.iter().map(|(address, back)| (*address, code.len() as u32, &back[..]));
        [(*address, 0, &code[..])].into_iter().chain(back)
    }

    /// Every instruction that branches can reach from the entry or from the start of a back half, in order.
    pub fn reachable(&self) -> BTreeMap<u32, Inst> {
        let backs = self.halves().skip(1).map(|(_, first, _)| first);
        let (mut found, mut pending) = (BTreeMap::new(), backs.chain([self.shader.entry]).collect::<Vec<_>>());
        while let Some(offset) = pending.pop() {
            let Some(inst) = self.inst(offset).filter(|_| !found.contains_key(&offset)) else { continue };
            found.insert(offset, inst);
            pending.extend(inst.branch_target(offset).and_then(|target| u32::try_from(target).ok()));
            // What an indirect jump leads to nearly always follows it.
            if !matches!(inst.opcode, Opcode::SEndpgm | Opcode::SBranch | Opcode::SCodeEnd) {
                pending.push(offset + u32::from(inst.size));
            }
        }
        found
    }

    /// `None` for code that the shader calls by pointer.
    pub fn offset(&self, address: u64) -> Option<u32> {
        self.halves().find_map(|(start, first, code)| {
            address.checked_sub(start).filter(|&offset| offset < code.len() as u64).map(|offset| first + offset as u32)
        })
    }

    pub fn inst(&self, offset: u32) -> Option<Inst> {
        let (_, first, code) = self.halves().filter(|&(_, first, _)| first <= offset).last()?;
        decode(code, offset - first, self.target).ok()
    }

    pub fn text(&self, inst: &Inst) -> String {
        inst.text(self.target, self.wave)
    }

    pub fn site(&self, offset: u32) -> Site {
        Site {
            offset,
            text: self.inst(offset).map_or_else(|| "code called by pointer".into(), |inst| self.text(&inst)),
        }
    }
}

impl std::fmt::Display for Site {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:#06x} `{}`", self.offset, self.text)
    }
}
