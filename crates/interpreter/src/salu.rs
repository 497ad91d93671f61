//! The scalar ALU.

use rdna_recomp_decoder::{Generation, Inst, Opcode, Operand, sgpr};

use crate::bits::{bit, first_from_bottom, first_from_top, first_unlike_sign, ones, set_bits, signed};
use crate::compare::{holds, integer};
use crate::machine::{NO_MEANING, Outcome};
use crate::wave::Wave;

/// What an instruction leaves in SCC.
enum Scc {
    Unchanged,
    NonZero,
    Is(bool),
}

impl Wave {
    pub fn scalar_alu(&mut self, inst: &Inst) -> Outcome {
        use Opcode::*;
        let info = inst.info();
        if matches!(inst.opcode, SMovrelsB32 | SMovrelsB64 | SMovreldB32 | SMovreldB64 | SMovrelsd2B32) {
            self.move_relative_scalar(inst);
            return Ok(());
        }
        if matches!(inst.opcode, SCmovB32 | SCmovB64 | SCmovkI32) && !self.scc {
            return Ok(());
        }
        let [a, b] = [0, 1].map(|index| self.read(inst, inst.src[index], info.src[index]));
        if info.writes_exec {
            return self.update_exec(inst, a);
        }
        let (value, scc) = self.scalar_result(inst, a, b).ok_or(NO_MEANING)?;
        let value = value & ones(info.dst.bits());
        self.write(inst.dst, info.dst, value);
        match scc {
            Scc::Unchanged => {}
            Scc::NonZero => self.scc = value != 0,
            Scc::Is(scc) => self.scc = scc,
        }
        Ok(())
    }

    fn scalar_result(&self, inst: &Inst, a: u64, b: u64) -> Option<(u64, Scc)> {
        use Opcode::*;
        use Scc::*;
        let info = inst.info();
        let width = info.src[0].bits();
        let (x, y) =
            (integer(a, width, info.src[0].is_signed()), integer(b, info.src[1].bits(), info.src[1].is_signed()));
        if let Some(condition) = info.condition() {
            return Some((0, Is(holds(condition, Some(x.cmp(&y))))));
        }
        let carry = i128::from(self.scc);
        let overflows = |exact: i128| (exact as u64, Is(exact != integer(exact as u64, 32, info.dst.is_signed())));
        let count = b as u32 & width.wrapping_sub(1);
        let place = |index: u64| index as u32 % info.dst.bits();
        let old = || self.read(inst, inst.dst, info.dst);
        let quads = || (0..width / 4).filter(move |quad| a >> (4 * quad) & 0xf != 0);
        Some(match inst.opcode {
            SAddU32 | SAddI32 | SAddkI32 => overflows(x + y),
            SSubU32 | SSubI32 => overflows(x - y),
            SAddcU32 => overflows(x + y + carry),
            SSubbU32 => overflows(x - y - carry),
            SLshl1AddU32 => overflows(2 * x + y),
            SLshl2AddU32 => overflows(4 * x + y),
            SLshl3AddU32 => overflows(8 * x + y),
            SLshl4AddU32 => overflows(16 * x + y),
            SMulI32 | SMulkI32 => ((x * y) as u64, Unchanged),
            SMulHiU32 | SMulHiI32 => (((x * y) >> 32) as u64, Unchanged),
            SMinI32 | SMinU32 => (x.min(y) as u64, Is(x < y)),
            SMaxI32 | SMaxU32 => (x.max(y) as u64, Is(x > y || (x == y && self.generation == Generation::Gfx12))),
            SAddNcU64 => (a.wrapping_add(b), Unchanged),
            SSubNcU64 => (a.wrapping_sub(b), Unchanged),
            SMulU64 => (a.wrapping_mul(b), Unchanged),
            SAbsI32 => (signed(a, 32).unsigned_abs(), NonZero),
            SAbsdiffI32 => (signed(a.wrapping_sub(b), 32).unsigned_abs(), NonZero),

            SMovB32 | SMovB64 | SMovkI32 | SCmovB32 | SCmovB64 | SCmovkI32 => (a, Unchanged),
            SCselectB32 | SCselectB64 => (if self.scc { a } else { b }, Unchanged),
            SSextI32I8 => (signed(a, 8) as u64, Unchanged),
            SSextI32I16 => (signed(a, 16) as u64, Unchanged),
            SPackLlB32B16 => (a & 0xffff | b << 16, Unchanged),
            SPackLhB32B16 => (a & 0xffff | b & 0xffff_0000, Unchanged),
            SPackHlB32B16 => (a >> 16 | b << 16, Unchanged),
            SPackHhB32B16 => (a >> 16 | b & 0xffff_0000, Unchanged),

            SNotB32 | SNotB64 => (!a, NonZero),
            SAndB32 | SAndB64 => (a & b, NonZero),
            SOrB32 | SOrB64 => (a | b, NonZero),
            SXorB32 | SXorB64 => (a ^ b, NonZero),
            SAndn2B32 | SAndn2B64 => (a & !b, NonZero),
            SOrn2B32 | SOrn2B64 => (a | !b, NonZero),
            SNandB32 | SNandB64 => (!(a & b), NonZero),
            SNorB32 | SNorB64 => (!(a | b), NonZero),
            SXnorB32 | SXnorB64 => (!(a ^ b), NonZero),
            SLshlB32 | SLshlB64 => (a << count, NonZero),
            SLshrB32 | SLshrB64 | SAshrI32 | SAshrI64 => ((x >> count) as u64, NonZero),

            SBfmB32 | SBfmB64 => (ones(place(a)) << place(b), Unchanged),
            SBfeU32 | SBfeU64 => (a >> count & ones((b >> 16 & 0x7f) as u32), NonZero),
            SBfeI32 | SBfeI64 => (signed((x >> count) as u64, (b >> 16 & 0x7f) as u32) as u64, NonZero),
            SBitset0B32 | SBitset0B64 => (old() & !(1 << place(a)), Unchanged),
            SBitset1B32 | SBitset1B64 => (old() | 1 << place(a), Unchanged),
            SBitcmp0B32 | SBitcmp0B64 => (0, Is(!bit(a, count))),
            SBitcmp1B32 | SBitcmp1B64 => (0, Is(bit(a, count))),
            SBrevB32 | SBrevB64 => (a.reverse_bits() >> (64 - width), Unchanged),
            SBcnt0I32B32 | SBcnt0I32B64 => ((width - a.count_ones()).into(), NonZero),
            SBcnt1I32B32 | SBcnt1I32B64 => (a.count_ones().into(), NonZero),
            SFf0I32B32 | SFf0I32B64 => (first_from_bottom(!a, width), Unchanged),
            SFf1I32B32 | SFf1I32B64 => (first_from_bottom(a, width), Unchanged),
            SFlbitI32B32 | SFlbitI32B64 => (first_from_top(a, width), Unchanged),
            SFlbitI32 | SFlbitI32I64 => (first_unlike_sign(a, width), Unchanged),

            SWqmB32 | SWqmB64 => (quads().map(|quad| 0xf << (4 * quad)).sum(), NonZero),
            SQuadmaskB32 | SQuadmaskB64 => (quads().map(|quad| 1 << quad).sum(), NonZero),
            SBitreplicateB64B32 => (set_bits(a).map(|index| 0b11 << (2 * index)).sum(), Unchanged),
            _ => return None,
        })
    }

    fn update_exec(&mut self, inst: &Inst, source: u64) -> Outcome {
        use Opcode::*;
        let format = inst.info().dst;
        let old = self.read(inst, Operand::EXEC, format);
        let new = ones(format.bits())
            & match inst.opcode {
                SAndSaveexecB32 | SAndSaveexecB64 => source & old,
                SOrSaveexecB32 | SOrSaveexecB64 => source | old,
                SXorSaveexecB32 | SXorSaveexecB64 => source ^ old,
                SNandSaveexecB32 | SNandSaveexecB64 => !(source & old),
                SNorSaveexecB32 | SNorSaveexecB64 => !(source | old),
                SXnorSaveexecB32 | SXnorSaveexecB64 => !(source ^ old),
                SAndn1SaveexecB32 | SAndn1SaveexecB64 | SAndn1WrexecB32 | SAndn1WrexecB64 => !source & old,
                SAndn2SaveexecB32 | SAndn2SaveexecB64 | SAndn2WrexecB32 | SAndn2WrexecB64 => source & !old,
                SOrn1SaveexecB32 | SOrn1SaveexecB64 => !source | old,
                SOrn2SaveexecB32 | SOrn2SaveexecB64 => source | !old,
                _ => return Err(NO_MEANING),
            };
        let keeps_new = matches!(inst.opcode, SAndn1WrexecB32 | SAndn1WrexecB64 | SAndn2WrexecB32 | SAndn2WrexecB64);
        self.write(inst.dst, format, if keeps_new { new } else { old });
        self.write(Operand::EXEC, format, new);
        self.scc = new != 0;
        Ok(())
    }

    /// An index past VCC is illegal. Here it reads s0 and writes nothing.
    fn move_relative_scalar(&mut self, inst: &Inst) {
        let format = inst.info().dst;
        let (from, to) = match inst.opcode {
            Opcode::SMovrelsB32 | Opcode::SMovrelsB64 => (self.m0(), 0),
            Opcode::SMovreldB32 | Opcode::SMovreldB64 => (0, self.m0()),
            _ => self.two_indices(),
        };
        let displace = |operand, index: u32| match operand {
            Operand::Sgpr(first) if index != 0 => {
                u8::try_from(index.saturating_add(first.into())).ok().filter(|&n| n <= sgpr::VCC_HI).map(Operand::Sgpr)
            }
            _ => Some(operand),
        };
        let value = self.read(inst, displace(inst.src[0], from).unwrap_or(Operand::Sgpr(0)), format);
        self.write(displace(inst.dst, to).unwrap_or_default(), format, value);
    }

    /// The source's and the destination's index, where M0 holds both.
    pub fn two_indices(&self) -> (u32, u32) {
        (self.m0() & 0x3ff, self.m0() >> 16 & 0x3ff)
    }
}
