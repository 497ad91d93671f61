//! The scalar ALU.

use rdna_recomp_abi::{ApproximationKind, Fault};
use rdna_recomp_decoder::{Condition, Generation, Inst, Opcode, Operand};
use rdna_recomp_ir::{Builder, Model, Op, Ty, Value};

use super::{bits, control};
use crate::cx::Cx;
use crate::lanes;
use crate::variables::{Content, Var};

const MSG_GET_REALTIME: u16 = 0x83;

/// What an instruction leaves in SCC.
#[derive(Clone, Copy)]
enum Scc {
    Kept,
    NonZero,
}

/// An integer compare, for the scalar and vector units alike.
pub fn compare(b: &mut Builder, condition: Condition, signed: bool, x: Value, y: Value) -> Value {
    let (less, at_most) = if signed { (Op::SLt, Op::SLe) } else { (Op::ULt, Op::ULe) };
    match condition {
        Condition::Eq => b.eq(x, y),
        Condition::Ne => b.ne(x, y),
        Condition::Lt => b.binary(less, x, y),
        Condition::Le => b.binary(at_most, x, y),
        Condition::Gt => b.binary(less, y, x),
        Condition::Ge => b.binary(at_most, y, x),
        other => Value::from_bool(other == Condition::Always),
    }
}

type Logic = fn(&mut Builder, Value, Value) -> Value;

fn inverted(b: &mut Builder, op: Op, x: Value, y: Value) -> Value {
    let result = b.binary(op, x, y);
    b.not(result)
}

fn or_not(b: &mut Builder, x: Value, y: Value) -> Value {
    let inverse = b.not(y);
    b.or(x, inverse)
}

/// The two-input logic of an opcode. Those that write EXEC take it as the second input.
fn logic(opcode: Opcode) -> Option<Logic> {
    use Opcode::*;
    Some(match opcode {
        SAndB32 | SAndB64 | SAndSaveexecB32 | SAndSaveexecB64 => Builder::and,
        SOrB32 | SOrB64 | SOrSaveexecB32 | SOrSaveexecB64 => Builder::or,
        SXorB32 | SXorB64 | SXorSaveexecB32 | SXorSaveexecB64 => Builder::xor,
        SAndn2B32 | SAndn2B64 | SAndn2SaveexecB32 | SAndn2SaveexecB64 | SAndn2WrexecB32 | SAndn2WrexecB64 => {
            Builder::and_not
        }
        SAndn1SaveexecB32 | SAndn1SaveexecB64 | SAndn1WrexecB32 | SAndn1WrexecB64 => |b, x, y| b.and_not(y, x),
        SOrn2B32 | SOrn2B64 | SOrn2SaveexecB32 | SOrn2SaveexecB64 => or_not,
        SOrn1SaveexecB32 | SOrn1SaveexecB64 => |b, x, y| or_not(b, y, x),
        SNandB32 | SNandB64 | SNandSaveexecB32 | SNandSaveexecB64 => |b, x, y| inverted(b, Op::And, x, y),
        SNorB32 | SNorB64 | SNorSaveexecB32 | SNorSaveexecB64 => |b, x, y| inverted(b, Op::Or, x, y),
        SXnorB32 | SXnorB64 | SXnorSaveexecB32 | SXnorSaveexecB64 => |b, x, y| inverted(b, Op::Xor, x, y),
        _ => return None,
    })
}

/// Whether `x + y`, which gave `sum`, overflowed as signed numbers.
fn overflows(b: &mut Builder, x: Value, y: Value, sum: Value) -> Value {
    let (fell, is_negative) = (b.slt(sum, x), b.slt(y, 0));
    b.xor(fell, is_negative)
}

impl Cx<'_> {
    #[inline]
    fn sources<const N: usize>(&mut self, inst: &Inst) -> [Value; N] {
        std::array::from_fn(|index| self.src(inst, index))
    }

    #[inline]
    fn scalar<const N: usize>(
        &mut self,
        inst: &Inst,
        scc: Scc,
        result: impl FnOnce(&mut Builder, [Value; N]) -> Value,
    ) {
        let sources = self.sources(inst);
        let result = result(&mut self.b, sources);
        self.write_scalar(inst.dst, result, scc);
    }

    #[inline]
    fn write_scalar(&mut self, dst: Operand, result: Value, scc: Scc) {
        self.write(dst, result);
        if let Scc::NonZero = scc {
            self.ssa.variables.set(Var::SCC, Content::NonZero(result));
        }
    }

    /// `compute` gives the result and SCC.
    #[inline]
    fn flagged(&mut self, inst: &Inst, compute: impl FnOnce(&mut Builder, Value, Value) -> (Value, Value)) {
        let [x, y] = self.sources(inst);
        let (result, scc) = compute(&mut self.b, x, y);
        self.write(inst.dst, result);
        self.set(Var::SCC, scc);
    }

    fn old_destination(&mut self, inst: &Inst) -> Value {
        self.read(inst, inst.dst, inst.info().dst)
    }

    fn exec_logic(&mut self, inst: &Inst, logic: Logic) {
        use Opcode::*;
        let (x, exec) = (self.src(inst, 0), self.read(inst, Operand::EXEC, inst.info().dst));
        let result = logic(&mut self.b, x, exec);
        let saves_result = matches!(inst.opcode, SAndn1WrexecB32 | SAndn1WrexecB64 | SAndn2WrexecB32 | SAndn2WrexecB64);
        self.write(inst.dst, if saves_result { result } else { exec });
        self.write_scalar(Operand::EXEC, result, Scc::NonZero);
    }

    fn scalar_compare(&mut self, inst: &Inst, condition: Condition) {
        let [x, y] = self.sources(inst);
        let tested = [(x, y), (y, x)].into_iter().find(|&(_, other)| self.b.constant(other) == Some(0));
        let scc = match (condition, tested) {
            (Condition::Ne, Some((value, _))) => self.any_bit(value),
            (Condition::Eq, Some((value, _))) => {
                let any = self.any_bit(value);
                self.b.not(any)
            }
            _ => compare(&mut self.b, condition, inst.info().src[0].is_signed(), x, y),
        };
        self.set(Var::SCC, scc);
    }

    fn whole_quads(&mut self, inst: &Inst) {
        let x = self.src(inst, 0);
        let entry = &self.b.entry;
        let result =
            if entry.model == Model::Fragment && self.b.ty(x) == entry.mask_ty() && self.b.constant(x).is_none() {
                let bit = self.lane_bit(x);
                let any = self.b.unary(Op::QuadAny, bit);
                self.b.ballot(any)
            } else {
                bits::by_halves(&mut self.b, x, bits::whole_quads)
            };
        self.write_scalar(inst.dst, result, Scc::NonZero);
    }
}

pub fn lift(cx: &mut Cx<'_>, inst: &Inst) -> Result<(), Fault> {
    use Opcode::*;
    use Scc::*;
    let (opcode, info) = (inst.opcode, inst.info());
    let binary = |op: Op| move |b: &mut Builder, [x, y]: [Value; 2]| b.binary(op, x, y);
    let choose = |op: Op, condition: Condition| {
        move |b: &mut Builder, x: Value, y: Value| {
            (b.binary(op, x, y), compare(b, condition, info.dst.is_signed(), x, y))
        }
    };
    let greater = if info.generation == Generation::Gfx12 { Condition::Ge } else { Condition::Gt };
    match opcode {
        SMovB32 | SMovB64 | SMovkI32 => cx.scalar(inst, Kept, |_, [x]| x),
        SCselectB32 | SCselectB64 => {
            let scc = cx.scc();
            cx.scalar(inst, Kept, |b, [x, y]| b.select(scc, x, y));
        }
        SCmovB32 | SCmovB64 | SCmovkI32 => {
            let (scc, old) = (cx.scc(), cx.old_destination(inst));
            cx.scalar(inst, Kept, |b, [x]| b.select(scc, x, old));
        }
        SMovrelsB32 | SMovrelsB64 | SMovreldB32 | SMovreldB64 | SMovrelsd2B32 => lanes::relative(cx, inst),

        SAddU32 | SAddcU32 => {
            let carry = if opcode == SAddcU32 { cx.scc() } else { Value::FALSE };
            cx.flagged(inst, |b, x, y| b.add_carry(x, y, carry));
        }
        SSubU32 | SSubbU32 => {
            let borrow = if opcode == SSubbU32 { cx.scc() } else { Value::FALSE };
            cx.flagged(inst, |b, x, y| b.sub_borrow(x, y, borrow));
        }
        SAddI32 | SAddkI32 => cx.flagged(inst, |b, x, y| {
            let sum = b.add(x, y);
            (sum, overflows(b, x, y, sum))
        }),
        SSubI32 => cx.flagged(inst, |b, x, y| {
            let difference = b.sub(x, y);
            (difference, overflows(b, difference, y, x))
        }),
        SLshl1AddU32 | SLshl2AddU32 | SLshl3AddU32 | SLshl4AddU32 => cx.flagged(inst, |b, x, y| {
            let count = u32::from(opcode.info().number - SLshl1AddU32.info().number) + 1;
            let (shifted, lost) = (b.shl(x, count), b.test(x, !(u32::MAX >> count)));
            let (sum, carry) = b.add_carry(shifted, y, Value::FALSE);
            (sum, b.or(lost, carry))
        }),
        SMinI32 => cx.flagged(inst, choose(Op::SMin, Condition::Lt)),
        SMinU32 => cx.flagged(inst, choose(Op::UMin, Condition::Lt)),
        SMaxI32 => cx.flagged(inst, choose(Op::SMax, greater)),
        SMaxU32 => cx.flagged(inst, choose(Op::UMax, greater)),
        SMulI32 | SMulkI32 => cx.scalar(inst, Kept, binary(Op::Mul)),
        SAddNcU64 => cx.scalar(inst, Kept, binary(Op::Add)),
        SSubNcU64 => cx.scalar(inst, Kept, binary(Op::Sub)),
        SMulU64 => cx.scalar(inst, Kept, |b, [x, y]| {
            let ([x_low, x_high], [y_low, y_high]) = (b.halves(x), b.halves(y));
            let terms = [b.binary(Op::UMulHigh, x_low, y_low), b.mul(x_low, y_high), b.mul(x_high, y_low)];
            let (low, high) = (b.mul(x_low, y_low), terms.into_iter().fold(Value::ZERO, |sum, term| b.add(sum, term)));
            b.pack(low, high)
        }),
        SMulHiU32 => cx.scalar(inst, Kept, binary(Op::UMulHigh)),
        SMulHiI32 => cx.scalar(inst, Kept, binary(Op::SMulHigh)),
        SAbsI32 => cx.scalar(inst, NonZero, |b, [x]| b.unary(Op::SAbs, x)),
        SAbsdiffI32 => cx.scalar(inst, NonZero, |b, [x, y]| {
            let difference = b.sub(x, y);
            b.unary(Op::SAbs, difference)
        }),

        SNotB32 | SNotB64 => cx.scalar(inst, NonZero, |b, [x]| b.not(x)),
        SLshlB32 | SLshlB64 => cx.scalar(inst, NonZero, binary(Op::Shl)),
        SLshrB32 | SLshrB64 => cx.scalar(inst, NonZero, binary(Op::Shr)),
        SAshrI32 | SAshrI64 => cx.scalar(inst, NonZero, binary(Op::Sar)),
        SBfmB32 | SBfmB64 => {
            cx.scalar(inst, Kept, |b, [count, offset]| bits::ones(b, bits::ty(info.dst), count, offset))
        }
        SBfeU32 | SBfeI32 | SBfeU64 | SBfeI64 => cx.scalar(inst, NonZero, |b, [x, place]| {
            let count = b.field(place, 16, 7);
            bits::wide_field(b, x, place, count, info.dst.is_signed())
        }),
        SSextI32I8 => cx.scalar(inst, Kept, |b, [x]| b.signed_field(x, 0, 8)),
        SSextI32I16 => cx.scalar(inst, Kept, |b, [x]| b.signed_field(x, 0, 16)),
        SPackLlB32B16 | SPackLhB32B16 | SPackHlB32B16 | SPackHhB32B16 => cx.scalar(inst, Kept, |b, [x, y]| {
            let low = b.field(x, if matches!(opcode, SPackHlB32B16 | SPackHhB32B16) { 16 } else { 0 }, 16);
            let takes_low = matches!(opcode, SPackLlB32B16 | SPackHlB32B16);
            let high = if takes_low { b.shl(y, 16) } else { b.and(y, 0xffff_0000) };
            b.or(low, high)
        }),
        SBrevB32 | SBrevB64 => cx.scalar(inst, Kept, |b, [x]| bits::reverse(b, x)),
        SBcnt1I32B32 | SBcnt1I32B64 => cx.scalar(inst, NonZero, |b, [x]| bits::count(b, x)),
        SFf1I32B32 | SFf1I32B64 => cx.scalar(inst, Kept, |b, [x]| bits::first(b, x)),
        SBcnt0I32B32 | SBcnt0I32B64 => cx.scalar(inst, NonZero, |b, [x]| bits::of_inverse(b, x, bits::count)),
        SFf0I32B32 | SFf0I32B64 => cx.scalar(inst, Kept, |b, [x]| bits::of_inverse(b, x, bits::first)),
        SFlbitI32B32 | SFlbitI32B64 | SFlbitI32 | SFlbitI32I64 => {
            cx.scalar(inst, Kept, |b, [x]| bits::count_leading(b, x, info.src[0].is_signed()));
        }
        SBitset0B32 | SBitset0B64 | SBitset1B32 | SBitset1B64 => {
            let old = cx.old_destination(inst);
            cx.scalar(inst, Kept, |b, [number]| {
                let bit = bits::single(b, b.ty(old), number);
                if matches!(opcode, SBitset1B32 | SBitset1B64) { b.or(old, bit) } else { b.and_not(old, bit) }
            });
        }
        SBitcmp0B32 | SBitcmp0B64 | SBitcmp1B32 | SBitcmp1B64 => {
            let [x, number] = cx.sources(inst);
            let bit = bits::single(&mut cx.b, bits::ty(info.src[0]), number);
            let is_set = cx.b.test(x, bit);
            let scc = if matches!(opcode, SBitcmp1B32 | SBitcmp1B64) { is_set } else { cx.b.not(is_set) };
            cx.set(Var::SCC, scc);
        }
        SWqmB32 | SWqmB64 => cx.whole_quads(inst),
        SQuadmaskB32 | SQuadmaskB64 => cx.scalar(inst, NonZero, |b, [x]| bits::quad_mask(b, x)),
        SBitreplicateB64B32 => cx.scalar(inst, Kept, |b, [x]| bits::replicate(b, x)),

        SGetpcB64 | SSwappcB64 => control::save_pc(cx, inst),
        // The graph has the jump.
        SSetpcB64 => {}
        SWaitcntVscnt => crate::memory::fence(cx, rdna_recomp_ir::memory::Fence::Release),
        SVersion | SWaitcntVmcnt | SWaitcntExpcnt | SWaitcntLgkmcnt | SSleepVar | SBarrierSignal => {}
        SSendmsgRtnB32 | SSendmsgRtnB64 if inst.immediate() == MSG_GET_REALTIME => {
            cx.approximate(ApproximationKind::Clock);
            let clock = cx.b.inst(Op::Clock, Ty::B64, &[], 1);
            cx.scalar(inst, Kept, |b, []| if opcode == SSendmsgRtnB32 { b.low(clock) } else { clock });
        }
        SSendmsgRtnB32
        | SSendmsgRtnB64
        | SAllocVgpr
        | SGetBarrierState
        | SBarrierSignalIsfirst
        | SBarrierInit
        | SBarrierJoin
        | SSetvskip => return Err(Fault::unsupported("this state of the wave has no match in Vulkan")),
        SRfeB64 => return Err(Fault::unsupported("Vulkan has no trap handlers to return from")),
        _ => match (info.condition(), logic(opcode)) {
            (Some(condition), _) => cx.scalar_compare(inst, condition),
            (_, Some(logic)) if info.writes_exec => cx.exec_logic(inst, logic),
            (_, Some(logic)) => cx.scalar(inst, NonZero, |b, [x, y]| logic(b, x, y)),
            _ => return Err(Fault::unsupported("this scalar instruction has no lowering")),
        },
    }
    Ok(())
}
