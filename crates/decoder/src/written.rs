//! Which registers an instruction may write.

use std::ops::Range;

use crate::{Encoding, Fields, Format, ImageAction, Inst, Opcode, Operand, VGPR_COUNT, WaveSize, sgpr};

/// Consecutive registers, all inside their file.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Registers {
    Sgprs(Range<usize>),
    Vgprs(Range<usize>),
}

impl Inst {
    /// A quick answer for the commonest case: the VGPR, if it is the one register written. `None` says nothing.
    #[inline]
    pub fn only_vgpr_written(&self) -> Option<u8> {
        match (self.encoding, self.dst, self.sdst) {
            (Encoding::Vop2, Operand::Vgpr(number), Operand::None) if self.row.is_none() => Some(number),
            _ => None,
        }
    }

    /// Visits every SGPR and VGPR that this may write, EXEC included. It may visit more: all the
    /// registers from the base up, for a destination that M0 indexes. SCC is not a register.
    pub fn for_each_written(&self, wave: WaveSize, mut visit: impl FnMut(Registers)) {
        let mut write = |first: Operand, count: usize| {
            let range = |first: u8, end: usize| first.into()..end.min(usize::from(first) + count);
            match first {
                Operand::NULL => {}
                Operand::Sgpr(n) if count > 0 => visit(Registers::Sgprs(range(n, sgpr::COUNT))),
                Operand::Vgpr(n) if count > 0 => visit(Registers::Vgprs(range(n, VGPR_COUNT))),
                _ => {}
            }
        };
        let info = self.info();
        let dwords = usize::from(info.dst.dwords(wave));
        let returns = |glc: bool| info.dst != Format::None && (glc || !info.is_atomic());
        match self.fields {
            Fields::Dual(dual) => [self.dst, dual.dst].into_iter().for_each(|dst| write(dst, 1)),
            Fields::Smem(smem) if returns(smem.glc) => write(Operand::Sgpr(smem.data), dwords),
            Fields::Ds(ds) => write(Operand::Vgpr(ds.vdst), dwords),
            Fields::Buffer(buffer) if returns(buffer.glc) && !buffer.lds => {
                write(Operand::Vgpr(buffer.vdata), dwords + usize::from(buffer.tfe));
            }
            Fields::Flat(flat) if returns(flat.glc) && !flat.lds => write(Operand::Vgpr(flat.vdst), dwords),
            Fields::Image(image) => {
                if let Some(op) = info.image().filter(|op| op.action != ImageAction::Store) {
                    let several = op.texels > 1 || op.action == ImageAction::LoadSamples;
                    let dwords = if several { 4 + u8::from(image.tfe || image.lwe) } else { image.data_dwords(op) };
                    write(Operand::Vgpr(image.vdata), dwords.into());
                }
            }
            _ => {
                use Opcode::*;
                let indexed = matches!(
                    self.opcode,
                    SMovreldB32
                        | SMovreldB64
                        | SMovrelsd2B32
                        | VMovreldB32
                        | VMovrelsdB32
                        | VMovrelsd2B32
                        | VSwaprelB32
                );
                let count = match self.dst {
                    Operand::Sgpr(n) if indexed => usize::from(sgpr::VCC_LO.saturating_sub(n)).max(dwords),
                    _ if indexed => VGPR_COUNT,
                    _ => dwords,
                };
                write(self.dst, count);
                write(self.sdst, wave.mask_dwords().into());
                if matches!(self.opcode, VSwapB32 | VSwapB16 | VSwaprelB32) {
                    write(self.src[0], count);
                }
                if info.writes_exec {
                    let both_halves = matches!(self.opcode, SSubvectorLoopBegin | SSubvectorLoopEnd);
                    write(Operand::EXEC, if both_halves { 2 } else { dwords });
                }
            }
        }
    }
}
