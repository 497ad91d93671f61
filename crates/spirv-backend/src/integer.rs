//! Logic, integer arithmetic, and moving bits about.

use rdna_recomp_ir::{Op as Ir, Ty, Value};
use spirv::{GlslStd450Op, Op};

use crate::kind::{Kind, Scalar};
use crate::writer::{Same, Typed, Writer};

/// The operations that SPIR-V has as they are, on integers of one type.
#[inline]
fn same(op: Ir) -> Option<Same> {
    use Same::*;
    Some(match op {
        Ir::Add => Core(Op::IAdd),
        Ir::Sub => Core(Op::ISub),
        Ir::Mul => Core(Op::IMul),
        Ir::UDiv => Core(Op::UDiv),
        Ir::URem => Core(Op::UMod),
        Ir::Eq => Core(Op::IEqual),
        Ir::Ne => Core(Op::INotEqual),
        Ir::ULt => Core(Op::ULessThan),
        Ir::ULe => Core(Op::ULessThanEqual),
        Ir::SLt => Core(Op::SLessThan),
        Ir::SLe => Core(Op::SLessThanEqual),
        Ir::UField => Core(Op::BitFieldUExtract),
        Ir::SField => Core(Op::BitFieldSExtract),
        Ir::BitCount => Core(Op::BitCount),
        Ir::BitReverse => Core(Op::BitReverse),
        Ir::UMin => Glsl(GlslStd450Op::UMin),
        Ir::UMax => Glsl(GlslStd450Op::UMax),
        Ir::SMin => Glsl(GlslStd450Op::SMin),
        Ir::SMax => Glsl(GlslStd450Op::SMax),
        Ir::SAbs => Glsl(GlslStd450Op::SAbs),
        Ir::FindLsb => Glsl(GlslStd450Op::FindILsb),
        Ir::FindUMsb => Glsl(GlslStd450Op::FindUMsb),
        Ir::FindSMsb => Glsl(GlslStd450Op::FindSMsb),
        _ => return None,
    })
}

#[inline]
pub fn write(w: &mut Writer<'_>, value: Value) -> Option<Typed> {
    let (inst, args) = (w.f[value], w.f.args(value));
    Some(match inst.op {
        Ir::Phi => w.load_phi(value),
        Ir::Select => {
            let kind = w.common_kind(&args[1..]);
            let operands = [w.get(args[0], Kind::BOOL), w.get(args[1], kind), w.get(args[2], kind)];
            w.op(Op::Select, kind, &operands)
        }
        Ir::Pack | Ir::Vector => {
            let is_float = inst.op == Ir::Vector && w.common_kind(args) == Kind::F32;
            let kind = Kind::of(if is_float { Scalar::F32 } else { Scalar::U32 }, args.len());
            let parts = w.get_all(args, kind.component());
            w.op(Op::CompositeConstruct, kind, &parts)
        }
        Ir::Low | Ir::High => {
            let halves = w.get(args[0], Kind::U32X2);
            w.op(Op::CompositeExtract, Kind::U32, &[halves, (inst.op == Ir::High).into()])
        }
        Ir::Extract => {
            let vector = w.get_any(args[0]);
            w.op(Op::CompositeExtract, vector.kind.component(), &[vector.id, inst.imm()])
        }
        Ir::And => logic(w, args, Op::LogicalAnd, Op::BitwiseAnd),
        Ir::Or => logic(w, args, Op::LogicalOr, Op::BitwiseOr),
        Ir::Xor => logic(w, args, Op::LogicalNotEqual, Op::BitwiseXor),
        Ir::Not => logic(w, args, Op::LogicalNot, Op::Not),
        Ir::Shl => shift(w, args, Op::ShiftLeftLogical),
        Ir::Shr => shift(w, args, Op::ShiftRightLogical),
        Ir::Sar => shift(w, args, Op::ShiftRightArithmetic),
        Ir::UMulHigh => multiply_high(w, args, Op::UMulExtended, Kind::U32),
        Ir::SMulHigh => multiply_high(w, args, Op::SMulExtended, Kind::of(Scalar::I32, 1)),
        op => w.apply(same(op)?, Kind::integer(inst.ty), args, Kind::integer(w.f.ty(args[0]))),
    })
}

fn logic(w: &mut Writer<'_>, args: &[Value], on_bools: Op, on_bits: Op) -> Typed {
    let ty = w.f.ty(args[0]);
    // Logic works on two halves as well, so it never makes a module need 64-bit integers.
    // Mesa itself would split a 64-bit mask, and join the halves by a bit cast.
    let stays_whole = w.kind_of(args[0]) == Some(Kind::U64) && !w.joins_by_shifting();
    let kind = if stays_whole { Kind::U64 } else { Kind::plain(ty) };
    w.apply(Same::Core(if ty == Ty::Bool { on_bools } else { on_bits }), kind, args, kind)
}

/// SPIR-V leaves an oversized count undefined.
fn shift(w: &mut Writer<'_>, args: &[Value], op: Op) -> Typed {
    let ty = w.f.ty(args[0]);
    let (value, mut count) = (w.int(args[0]), w.int(args[1]));
    if w.f.may_set(args[1]) >= ty.bits() {
        let last = w.module.u32(ty.bits() - 1);
        count = w.op(Op::BitwiseAnd, Kind::U32, &[count, last]).id;
    }
    w.op(op, Kind::integer(ty), &[value, count])
}

fn multiply_high(w: &mut Writer<'_>, args: &[Value], op: Op, kind: Kind) -> Typed {
    let (operands, half) = (w.get_all(args, kind), w.module.kind(kind));
    let halves = w.module.intern_type(Op::TypeStruct, &[half, half]);
    let product = w.raw(op, halves, &operands);
    w.op(Op::CompositeExtract, kind, &[product, 1])
}
