//! Looks at a function's floats as a whole: which float controls to ask for, and what is left to emulate.

use rdna_recomp_abi::{Approximation, ApproximationKind};
use rdna_recomp_host::{Feature, Features, Host, Independence};
use rdna_recomp_ir::{Function, Op, Ty, Value};
use rustc_hash::FxHashSet;

use crate::lower::LoweringContext;
use crate::lower::graphics::Truncation;

/// Who sees to f32 denormals.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Denormals {
    Host,
    /// The module flushes each operand and result.
    Flush,
    /// The module computes exactly where an operand is near the denormals.
    Keep,
}

#[derive(Debug)]
pub struct FloatPlan {
    pub controls: Features,
    pub denormals: Denormals,
    /// `Options::fast_floats`.
    pub is_fast: bool,
    pub native_f16: bool,
    pub has_f64: bool,
    /// The host might flush f64 denormals.
    pub guards_f64: bool,
    /// f16 denormals are converted with integers, since the host might flush them.
    pub guards_f16: bool,
    /// The host rounds f16 toward zero.
    pub truncates_f16: bool,
    /// The offsets of reciprocals that are scaled and made an integer, and of logarithms that are part of a power.
    pub exact_reciprocals: FxHashSet<u32>,
    pub loose_logarithms: FxHashSet<u32>,
}

const F16: usize = 0;
const F32: usize = 1;
const F64: usize = 2;

/// One entry for each width.
type Widths<T> = [T; 3];

fn width(ty: Ty) -> usize {
    match ty {
        Ty::B16 => F16,
        Ty::B64 => F64,
        _ => F32,
    }
}

#[derive(Default)]
struct UsageScan {
    /// The offset of the first instruction that computes in each width.
    first: Widths<Option<u32>>,
    computes_f16: bool,
    truncates_f16: bool,
    exact_reciprocals: FxHashSet<u32>,
    loose_logarithms: FxHashSet<u32>,
}

impl UsageScan {
    fn new(f: &Function, context @ LoweringContext { host, .. }: LoweringContext<'_>) -> Self {
        let mut scan = Self::default();
        for value in f.values().filter(|&value| f.op(value).is_float()) {
            let (op, x) = (f.op(value), f.args(value)[0]);
            let widths = match op {
                Op::Half | Op::Halves => continue,
                Op::FTruncToHalf if Truncation::of(f[value].imm(), context) != Truncation::Whole => continue,
                Op::FConvert => [width(f.ty(x)), width(f.ty(value))],
                Op::FFromU | Op::FFromS => [width(f.ty(value)); 2],
                _ => [width(f.ty(x)); 2],
            };
            for width in widths {
                scan.first[width].get_or_insert(f.offset(value));
            }
            scan.computes_f16 |= widths[1] == F16 && f.op(x) != Op::FTruncToHalf;
            match op {
                Op::FTruncToHalf => scan.truncates_f16 = true,
                Op::FToU | Op::FToS | Op::FFloor | Op::FCeil | Op::FTrunc => {
                    find_factors(f, x, Op::FRcp, FACTOR_DEPTH, &mut scan.exact_reciprocals);
                }
                Op::FExp2 if !host.precise_transcendentals => {
                    find_factors(f, x, Op::FLog2, FACTOR_DEPTH, &mut scan.loose_logarithms);
                }
                _ => {}
            }
        }
        scan
    }
}

/// Enough for the compilers' divisions, with a mask's merge and a flush on the way.
const FACTOR_DEPTH: u32 = 6;

/// Finds the results of `wanted` that `x` is a multiple of.
fn find_factors(f: &Function, x: Value, wanted: Op, depth: u32, offsets: &mut FxHashSet<u32>) {
    let factors = match f.op(x) {
        op if op == wanted => {
            offsets.insert(f.offset(x));
            return;
        }
        _ if depth == 0 => return,
        Op::FMul | Op::FNeg | Op::FAbs | Op::Phi if f.args(x).len() <= 2 => f.args(x),
        Op::Fma => &f.args(x)[..2],
        Op::Select => &f.args(x)[1..],
        _ => return,
    };
    factors.iter().for_each(|&factor| find_factors(f, factor, wanted, depth - 1, offsets));
}

/// Which of the wanted modes can be declared together. `alike` says that all widths want the same one.
fn grant(
    host: &Host,
    wanted: Widths<Option<Feature>>,
    independence: Independence,
    alike: impl Fn(usize) -> bool,
) -> Widths<bool> {
    let is_tied = |p: usize, q: usize| match independence {
        Independence::All => p == q,
        Independence::F32Only => (p == F32) == (q == F32),
        Independence::None => true,
    };
    std::array::from_fn(|own| {
        let agrees = |other: usize| wanted[other].is_none_or(|feature| host.has(feature) && alike(other) == alike(own));
        wanted[own].is_some() && (0..3).filter(|&other| is_tied(own, other)).all(agrees)
    })
}

impl FloatPlan {
    pub fn new(
        f: &Function,
        context @ LoweringContext { host, options, .. }: LoweringContext<'_>,
        listed: &mut Vec<Approximation>,
    ) -> Self {
        use Feature::*;
        let scan = UsageScan::new(f, context);
        let (flushes, strict) = (f.entry.floats.flush_f32, !options.fast_floats);
        // A shader whose only f16 results are truncated, as colours are, can have the host truncate.
        let may_truncate = scan.truncates_f16 && !scan.computes_f16 && host.has(Float16);
        let has_f64 = host.has(Float64);
        let emulates_in_f64 = strict && (!host.fuses(32) || (!flushes && !host.has(DenormPreserveF32)));
        let used = [
            scan.first[F16].is_some() || may_truncate,
            true,
            has_f64 && (scan.first[F64].is_some() || emulates_in_f64),
        ];
        let wanted = |features: Widths<Feature>| std::array::from_fn(|at| used[at].then_some(features[at]));

        let denormal_modes =
            wanted([DenormPreserveF16, if flushes { DenormFlushF32 } else { DenormPreserveF32 }, DenormPreserveF64]);
        let denormals = grant(host, denormal_modes, host.denorm_independence, |at| at == F32 && flushes);
        let is_natural = [true, flushes, true].map(|as_wanted| as_wanted && host.flushes_only_f32);
        let [guards_f16, guards_f32, guards_f64] =
            [F16, F32, F64].map(|at| strict && !denormals[at] && !is_natural[at]);

        let mut rounding_modes = wanted([RoundToZeroF16, RoundToEvenF32, RoundToEvenF64]);
        let mut rounding = grant(host, rounding_modes, host.rounding_independence, |at| at == F16);
        let truncates_f16 = may_truncate && rounding[F16] && (denormals[F16] || is_natural[F16]);
        let native_f16 = host.has(Float16) && !guards_f16 && (scan.computes_f16 || truncates_f16);
        if !truncates_f16 {
            rounding_modes[F16] = native_f16.then_some(RoundToEvenF16);
            rounding = grant(host, rounding_modes, host.rounding_independence, |_| true);
        }

        let special_modes =
            wanted([SignedZeroInfNanPreserveF16, SignedZeroInfNanPreserveF32, SignedZeroInfNanPreserveF64]);
        let specials = grant(host, special_modes, Independence::All, |_| true);

        let emulation = match (guards_f32, flushes) {
            (true, true) => Denormals::Flush,
            (true, false) => Denormals::Keep,
            _ => Denormals::Host,
        };
        let mut controls = Features::NONE;
        for (kind, modes, granted, emulated) in [
            (
                ApproximationKind::Denormals,
                denormal_modes,
                denormals,
                is_natural.map(|is_natural| is_natural || strict),
            ),
            (ApproximationKind::Rounding, rounding_modes, rounding, [!native_f16, false, !has_f64]),
            (ApproximationKind::SpecialValues, special_modes, specials, [!native_f16, false, !has_f64]),
        ] {
            for at in [F16, F32, F64] {
                match (modes[at].filter(|_| granted[at]), scan.first[at]) {
                    (Some(feature), _) => controls.set(feature, true),
                    (None, Some(offset)) if !emulated[at] => listed.push(Approximation::new(offset, kind)),
                    _ => {}
                }
            }
        }
        let UsageScan { exact_reciprocals, loose_logarithms, .. } = scan;
        Self {
            controls,
            denormals: emulation,
            is_fast: !strict,
            native_f16,
            has_f64,
            guards_f64,
            guards_f16,
            truncates_f16,
            exact_reciprocals,
            loose_logarithms,
        }
    }
}
