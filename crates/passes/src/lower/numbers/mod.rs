//! Makes the host's floats behave as the IR says.
//!
//! Vulkan leaves much open: what an out-of-range conversion gives, whether `Fma` fuses, what happens to denormals.
//! Each operation is built from what this host promises, and from integers where that is too little.
//! Fix-ups that a value's range makes needless are left out.

mod controls;
mod cube;
mod fused;
mod narrow;
mod software;
mod transcendental;
mod whole;
mod wide;

use rdna_recomp_abi::{Approximation, ApproximationKind, Fault};
use rdna_recomp_host::{Feature, Host, Quirks};
use rdna_recomp_ir::float::{Layout, Rounding, soft};
use rdna_recomp_ir::op::{FLOAT, TEST};
use rdna_recomp_ir::{Builder, Function, Op, Ty, Value};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use self::controls::{Denormals, FloatPlan};
pub use self::narrow::HALF_DIGITS;
use super::graphics::Truncation;
use super::{Guest, Lowered, Lowerer, LoweringContext};

pub struct Numbers<'a> {
    host: &'a Host,
    plan: FloatPlan,
    /// The f32 values that are known to fit f16 exactly.
    fit_half: FxHashSet<Value>,
    approximations: Vec<Approximation>,
}

#[inline]
pub fn lower(cx: &mut Lowerer<'_>, Guest { op, ty, args, imm }: Guest<'_>) -> Option<Value> {
    if op == Op::FTruncToHalf
        && let Some(colour) = Truncation::of(imm, cx.context).shortcut(&mut cx.b, args[0])
    {
        return Some(colour);
    }
    op.is_float().then(|| cx.numbers.build(&mut cx.b, op, ty, args, imm))
}

impl<'a> Numbers<'a> {
    /// Reads the function that is about to be lowered.
    pub fn new(f: &Function, context: LoweringContext<'a>) -> Self {
        let mut approximations = Vec::new();
        let plan = FloatPlan::new(f, context, &mut approximations);
        Self { host: context.host, plan, fit_half: FxHashSet::default(), approximations }
    }

    /// Gives the lowered function its float controls, and rids it of 64-bit integers if the host has none.
    pub fn finish(mut self, mut lowered: Lowered) -> Result<Lowered, Fault> {
        lowered.function.entry.floats.controls = self.plan.controls;
        lowered.approximations.append(&mut self.approximations);
        if !self.host.has(Feature::Int64) {
            lowered.function = wide::split_wide_integers(lowered.function)?;
        }
        Ok(lowered)
    }

    /// Whether the host's own operation on `operand` is known to do, so that nothing need be built round it.
    #[inline]
    pub fn keeps(&self, op: Op, operand: Ty) -> bool {
        use Op::*;
        let is_same = match op {
            FNeg | FAbs | FAdd | FSub | FMul | FEq | FNe | FLt | FLe => true,
            FFloor | FFract => !self.host.has_quirk(Quirks::MISROUNDS_F32),
            Fma => self.host.fuses(32) && !self.host.has_quirk(Quirks::SPLITS_SOME_FMAS),
            FMin | FMax | FClamp => self.host.ordered_zeros,
            _ => false,
        };
        is_same && operand == Ty::B32 && self.plan.denormals == Denormals::Host
    }

    fn approximate(&mut self, b: &Builder, kind: ApproximationKind) {
        self.approximations.push(Approximation::new(b.offset, kind));
    }

    /// Builds any float operation, on lowered arguments, from the host's.
    #[inline]
    fn build(&mut self, b: &mut Builder, op: Op, ty: Ty, args: &[Value], imm: u32) -> Value {
        let operand = b.ty(args[0]);
        match op {
            Op::Half => b.half(args[0], imm),
            Op::Halves => self.join_halves(b, args[0], args[1]),
            Op::CubeId | Op::CubeSc | Op::CubeTc | Op::CubeMa => {
                let flushes = self.plan.denormals == Denormals::Flush;
                let direction = [0, 1, 2].map(|at| if flushes { b.flush(args[at]) } else { args[at] });
                cube::expand(self, b, op, direction)
            }
            _ if (ty == Ty::B64 || operand == Ty::B64) && !self.plan.has_f64 => self.in_software(b, op, ty, args),
            Op::FConvert => self.convert(b, args[0], ty),
            Op::FPackHalves => self.pack_halves(b, [args[0], args[1]]),
            Op::FFromU | Op::FFromS | Op::FUnpackHalf => b.inst(op, ty, args, imm),
            _ if operand == Ty::B16 && !self.plan.native_f16 => self.in_wider_format(b, op, args),
            _ if operand == Ty::B64 && self.plan.guards_f64 && narrow::sees_denormals(op) => {
                self.keeping_denormals(b, op, ty, args)
            }
            Op::FRcp | Op::FRsq | Op::FSqrt if operand == Ty::B64 && self.plan.guards_f64 => {
                soft::root(b, op, args[0], Ty::B64, |b, x| self.transcendental(b, op, x))
            }
            _ if operand != Ty::B32 || self.plan.denormals == Denormals::Host => self.operation(b, op, ty, args),
            _ if self.plan.denormals == Denormals::Flush => self.flushing(b, op, ty, args),
            _ if narrow::sees_denormals(op) => self.keeping_denormals(b, op, ty, args),
            _ => self.operation(b, op, ty, args),
        }
    }

    /// Flushes by hand. Results are flushed already, and signs change without arithmetic.
    fn flushing(&mut self, b: &mut Builder, op: Op, ty: Ty, args: &[Value]) -> Value {
        let args: SmallVec<[Value; 3]> =
            args.iter().map(|&arg| if is_flushed(b, arg) { arg } else { b.flush(arg) }).collect();
        let result = self.operation(b, op, ty, &args);
        let passes_through = matches!(op, Op::FNeg | Op::FAbs | Op::FMin | Op::FMax | Op::FClamp);
        if op.is(FLOAT) && !passes_through { b.flush(result) } else { result }
    }

    /// An operation in a format that the host has, with denormals left to it.
    #[inline]
    fn operation(&mut self, b: &mut Builder, op: Op, ty: Ty, args: &[Value]) -> Value {
        match (op, args) {
            (Op::Fma, &[x, y, z]) if !self.fuses(b, [x, y]) => self.fuse(b, [x, y, z]),
            (Op::FRound | Op::FTrunc | Op::FFloor | Op::FCeil | Op::FFract, &[x])
                if ty != Ty::B16
                    && self.host.has_quirk(if ty == Ty::B64 {
                        Quirks::MISROUNDS_F64
                    } else {
                        Quirks::MISROUNDS_F32
                    }) =>
            {
                whole::by_adding(b, op, x)
            }
            (Op::FMin | Op::FMax, &[x, y]) if !self.host.ordered_zeros => ordered_extreme(b, self.host, op, x, y),
            (Op::FClamp, &[x, low, high]) if !self.host.ordered_zeros => {
                let raised = ordered_extreme(b, self.host, Op::FMax, x, low);
                ordered_extreme(b, self.host, Op::FMin, raised, high)
            }
            (Op::FToU | Op::FToS, &[x]) => to_integer(b, x, op == Op::FToS),
            (Op::FTruncToHalf, &[x]) => self.truncate_to_half(b, x),
            (Op::FRcp | Op::FRsq | Op::FSqrt | Op::FExp2 | Op::FLog2 | Op::FSin | Op::FCos, &[x]) => {
                self.transcendental(b, op, x)
            }
            _ => b.inst(op, ty, args, 0),
        }
    }

    fn fuses(&self, b: &Builder, factors: [Value; 2]) -> bool {
        let may_split = b.ty(factors[0]) == Ty::B16 || factors.iter().all(|&factor| b.op(factor) == Op::Const);
        self.host.fuses(b.ty(factors[0]).bits()) && !(may_split && self.host.has_quirk(Quirks::SPLITS_SOME_FMAS))
    }

    /// A fused multiply-add, on a host whose own may round twice.
    fn fuse(&mut self, b: &mut Builder, [x, y, z]: [Value; 3]) -> Value {
        let ty = b.ty(x);
        if let Some((p, q)) = b.float_constant(x).zip(b.float_constant(y))
            && let product = Layout::of(ty).decode(Layout::of(ty).encode(p * q))
            && p.mul_add(q, -product) == 0.0
            && (product.abs() >= Layout::of(ty).min_normal() || p == 0.0 || q == 0.0)
        {
            return b.fadd(z, product);
        }
        match ty {
            Ty::B32 | Ty::B64 if self.plan.is_fast => {
                self.approximate(b, ApproximationKind::UnfusedFma);
                b.fma(x, y, z)
            }
            Ty::B64 => self.in_software(b, Op::Fma, ty, &[x, y, z]),
            Ty::B32 if !self.plan.has_f64 => fused::in_f32(b, [x, y, z]),
            _ => self.in_wider_format(b, Op::Fma, &[x, y, z]),
        }
    }

    /// Computes with twice the digits and more, so that narrowing the result is as good as rounding once.
    fn in_wider_format(&mut self, b: &mut Builder, op: Op, args: &[Value]) -> Value {
        let ty = b.ty(args[0]);
        if matches!(op, Op::FNeg | Op::FAbs) {
            let sign = Layout::of(ty).sign() as u32;
            let bits = b.top_word(args[0]);
            let changed = if op == Op::FNeg { b.xor(bits, sign) } else { b.and(bits, sign - 1) };
            return b.with_top_word(ty, changed, 0);
        }
        let wider = if ty == Ty::B16 { Ty::B32 } else { Ty::B64 };
        let args: SmallVec<[Value; 3]> = args.iter().map(|&arg| self.convert(b, arg, wider)).collect();
        let result = match (op, &args[..]) {
            (Op::Fma, &[x, y, z]) => {
                let product = b.fmul(x, y);
                b.rounded_sum(product, z, Rounding::Odd)
            }
            _ => self.operation(b, op, if op.is(TEST) { Ty::Bool } else { wider }, &args),
        };
        if op.is(TEST) { result } else { self.convert(b, result, ty) }
    }
}

/// Whether [`Builder::flush`] made this, or arithmetic that it had no need to follow.
fn is_flushed(b: &Builder, x: Value) -> bool {
    let flushes = |[tiny, _, kept]: [Value; 3]| {
        b.matches(tiny, Op::FLt).is_some_and(|[magnitude, limit]| {
            b.matches(magnitude, Op::FAbs) == Some([kept]) && b.float_constant(limit) == Some(f32::MIN_POSITIVE.into())
        })
    };
    matches!(b.op(x), Op::FNeg | Op::FAbs) || b.matches(x, Op::Select).is_some_and(flushes)
}

/// Equal numbers differ only if they are zeros, and then their bits say which is lower.
fn ordered_extreme(b: &mut Builder, host: &Host, op: Op, x: Value, y: Value) -> Value {
    let (p, q) = (b.float_range(x), b.float_range(y));
    // Without the newer float controls, the host's instruction may assume that it meets no NaN.
    let result = if (p.may_be_nan || q.may_be_nan) && !host.forbids_fast_math() {
        let (wins, is_nan) = (if op == Op::FMin { b.flt(y, x) } else { b.flt(x, y) }, b.is_nan(x));
        let takes_second = b.or(wins, is_nan);
        b.fselect(takes_second, y, x)
    } else {
        b.binary(op, x, y)
    };
    if x == y || !((p.admits(0.0) && q.admits(-0.0)) || (p.admits(-0.0) && q.admits(0.0))) {
        return result;
    }
    if op == Op::FMax && [x, y].iter().any(|&operand| b.constant(operand) == Some(0)) {
        return b.fadd(result, 0.0);
    }
    let minus_zero = Some(Layout::of(b.ty(x)).sign());
    if let Some((zero, other)) = [(x, y), (y, x)].into_iter().find(|&(zero, _)| b.constant(zero) == minus_zero) {
        // Mesa would make the constant +0.
        let wins = if op == Op::FMax { b.fge(other, 0.0) } else { b.flt(other, 0.0) };
        return b.fselect(wins, other, zero);
    }
    let equal = b.feq(x, y);
    let [x, y] = [x, y].map(|operand| b.top_word(operand));
    let either = b.binary(if op == Op::FMin { Op::Or } else { Op::And }, x, y);
    b.map_top_word(result, |b, top| b.select(equal, either, top))
}

/// The host's conversion is undefined for a number that does not fit, so it never gets one.
fn to_integer(b: &mut Builder, x: Value, signed: bool) -> Value {
    let (low, high) = if signed { (i32::MIN.into(), i32::MAX.into()) } else { (0.0, u32::MAX.into()) };
    let range = b.float_range(x);
    let (may_overflow, may_be_low) = (range.high > high, range.may_be_nan || range.low < low);
    // The largest f32 that fits is below the largest integer.
    let top = if b.ty(x) == Ty::B64 { high } else { ((high + 1.0) as f32).next_down().into() };
    let fitting = match (may_be_low, may_overflow) {
        (_, true) => b.fclamp(x, low, top),
        (true, false) => b.fmax(x, low),
        (false, false) => x,
    };
    let mut integer = b.inst(if signed { Op::FToSInRange } else { Op::FToUInRange }, Ty::B32, &[fitting], 0);
    if may_overflow && top < high {
        let overflows = b.fgt(x, top);
        integer = b.select(overflows, high as u32, integer);
    }
    if signed && range.may_be_nan {
        let is_number = b.feq(x, x);
        integer = b.select(is_number, integer, 0);
    }
    integer
}
