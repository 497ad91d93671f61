//! Floating point.

use rdna_recomp_host::Feature;
use rdna_recomp_ir::op::TEST;
use rdna_recomp_ir::{Op as Ir, Value, not_float};
use spirv::{Capability, Decoration, ExecutionMode, FPFastMathMode, GlslStd450Op, Op};

use crate::kind::{Kind, Scalar};
use crate::writer::{Same, Typed, Writer};

const F16X2: Kind = Kind::of(Scalar::F16, 2);
const F32X2: Kind = Kind::of(Scalar::F32, 2);

#[inline]
pub fn write(w: &mut Writer<'_>, value: Value) -> Option<Typed> {
    let (inst, args) = (w.f[value], w.f.args(value));
    let (operand, own) = (Kind::float(w.f.ty(args[0])), Kind::float(inst.ty));
    let core = |w: &mut Writer<'_>, op: Op| {
        w.apply(Same::Core(op), if inst.op.is(TEST) { Kind::BOOL } else { own }, args, operand)
    };
    let glsl = |w: &mut Writer<'_>, op: GlslStd450Op| w.apply(Same::Glsl(op), own, args, operand);
    let cast = |w: &mut Writer<'_>, op: Op, from: Kind, to: Kind| w.apply(Same::Core(op), to, args, from);
    let result = match inst.op {
        Ir::FAdd => core(w, Op::FAdd),
        Ir::FSub => core(w, Op::FSub),
        Ir::FMul => core(w, Op::FMul),
        Ir::FDiv => core(w, Op::FDiv),
        Ir::FNeg => core(w, Op::FNegate),
        Ir::FConvert => core(w, Op::FConvert),
        Ir::FEq => core(w, Op::FOrdEqual),
        Ir::FNe => core(w, Op::FOrdNotEqual),
        Ir::FLt => core(w, Op::FOrdLessThan),
        Ir::FLe => core(w, Op::FOrdLessThanEqual),
        Ir::Fma if w.host.has_fma(inst.ty.bits()) => {
            w.module.extension("SPV_KHR_fma");
            w.module.capability(Capability::FMAKHR);
            core(w, Op::FmaKHR)
        }
        Ir::Fma => glsl(w, GlslStd450Op::Fma),
        Ir::FAbs => glsl(w, GlslStd450Op::FAbs),
        // FMin, FMax and FClamp are undefined for NaN.
        Ir::FMin => glsl(w, GlslStd450Op::NMin),
        Ir::FMax => glsl(w, GlslStd450Op::NMax),
        Ir::FClamp => glsl(w, GlslStd450Op::NClamp),
        Ir::FFloor => glsl(w, GlslStd450Op::Floor),
        Ir::FCeil => glsl(w, GlslStd450Op::Ceil),
        Ir::FTrunc => glsl(w, GlslStd450Op::Trunc),
        Ir::FRound => glsl(w, GlslStd450Op::RoundEven),
        Ir::FFract => glsl(w, GlslStd450Op::Fract),
        Ir::FRsq => glsl(w, GlslStd450Op::InverseSqrt),
        Ir::FSqrt => glsl(w, GlslStd450Op::Sqrt),
        Ir::FExp2 => glsl(w, GlslStd450Op::Exp2),
        Ir::FLog2 => glsl(w, GlslStd450Op::Log2),
        Ir::FSinRadians => glsl(w, GlslStd450Op::Sin),
        Ir::FCosRadians => glsl(w, GlslStd450Op::Cos),
        Ir::FFromU => cast(w, Op::ConvertUToF, Kind::U32, own),
        Ir::FFromS => cast(w, Op::ConvertSToF, Kind::U32, own),
        Ir::FToUInRange => cast(w, Op::ConvertFToU, operand, Kind::U32),
        Ir::FToSInRange => cast(w, Op::ConvertFToS, operand, Kind::U32),
        Ir::Half => {
            let pair = w.get(args[0], F16X2);
            w.op(Op::CompositeExtract, Kind::F16, &[pair, inst.imm()])
        }
        Ir::FUnpackHalf => {
            let word = w.int(args[0]);
            let pair = w.glsl(GlslStd450Op::UnpackHalf2x16, F32X2, &[word]);
            w.op(Op::CompositeExtract, Kind::F32, &[pair.id, inst.imm()])
        }
        Ir::Halves | Ir::FPackHalves => {
            let parts = w.get_all(args, operand);
            let pair = w.op(Op::CompositeConstruct, Kind::of(operand.scalar, 2), &parts);
            if inst.op == Ir::Halves {
                w.op(Op::Bitcast, Kind::U32, &[pair.id])
            } else {
                w.glsl(GlslStd450Op::PackHalf2x16, Kind::U32, &[pair.id])
            }
        }
        // Lowering has removed these.
        Ir::FRcp | Ir::FSin | Ir::FCos | Ir::FTruncToHalf | Ir::FToU | Ir::FToS => return None,
        Ir::CubeId | Ir::CubeSc | Ir::CubeTc | Ir::CubeMa | not_float!() => return None,
    };
    // Otherwise the driver may fuse and reorder. The guest's compiler has done all of that which it was allowed.
    // Mesa would also drop a narrowing that is widened again.
    // So it would with a power of a logarithm, or an integer that is made a float again: -1 and -0 would survive.
    let is_undone = matches!(inst.op, Ir::FLog2 | Ir::FExp2 | Ir::FToUInRange | Ir::FToSInRange);
    let narrows = inst.op == Ir::FPackHalves || (inst.op == Ir::FConvert && inst.ty.bits() < w.f.ty(args[0]).bits());
    let must_stay = narrows || is_undone || matches!(inst.op, Ir::FAdd | Ir::FSub | Ir::FMul | Ir::Fma);
    if must_stay && !w.host.forbids_fast_math() {
        w.module.decorate(result.id, Decoration::NoContraction, &[]);
    }
    Some(result)
}

/// Declares the controls that lowering chose, if the module has floats at all.
pub fn declare_modes(w: &mut Writer<'_>) {
    use Feature::*;
    macro_rules! controls {
        ($($mode:ident $features:expr;)*) => { [$((ExecutionMode::$mode, Capability::$mode, $features)),*] };
    }
    let controls = controls! {
        SignedZeroInfNanPreserve [SignedZeroInfNanPreserveF16, SignedZeroInfNanPreserveF32, SignedZeroInfNanPreserveF64];
        DenormPreserve [DenormPreserveF16, DenormPreserveF32, DenormPreserveF64];
        DenormFlushToZero [DenormFlushF16, DenormFlushF32, DenormFlushF64];
        RoundingModeRTE [RoundToEvenF16, RoundToEvenF32, RoundToEvenF64];
        RoundingModeRTZ [RoundToZeroF16, RoundToZeroF32, RoundToZeroF64];
    };
    if !w.module.has(Scalar::F32) && !w.module.has(Scalar::F16) && !w.module.has(Scalar::F64) {
        return;
    }
    // This covers what the first of the older controls does, and `NoContraction`, and may not stand beside either.
    let forbids_fast_math = w.host.forbids_fast_math();
    for kind in [Kind::F16, Kind::F32, Kind::of(Scalar::F64, 1)] {
        if forbids_fast_math && w.module.has(kind.scalar) {
            w.module.extension("SPV_KHR_float_controls2");
            w.module.capability(Capability::FloatControls2);
            let operands = [w.module.kind(kind), w.module.u32(FPFastMathMode::NONE.bits())];
            w.module.mode(ExecutionMode::FPFastMathDefault, &operands);
        }
    }
    for (mode, capability, features) in controls.into_iter().skip(forbids_fast_math.into()) {
        for (feature, bits) in features.into_iter().zip([16, 32, 64]) {
            if w.f.entry.floats.controls.contains(feature) {
                w.module.capability(capability);
                w.module.mode(mode, &[bits]);
            }
        }
    }
}
