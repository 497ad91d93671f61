//! Floats in software against the CPU's.

use rdna_recomp_ir::float::{Layout, Rounding, soft};
use rdna_recomp_ir::{Builder, Entry, Op, Ty, Value, evaluate};

const RUNS: usize = 20_000;

/// Mostly near the ends of the range, near 1 or near `other`, and with runs of equal digits, which make ties.
fn operand(random: &mut fastrand::Rng, layout: Layout, other: u64) -> u64 {
    let (bias, digits) = (layout.bias() as u64, u64::from(layout.fraction_bits));
    let exponent = match random.u8(..8) {
        0 => return (other ^ (u64::from(random.bool()) * layout.sign())) ^ random.u64(..4),
        1 => 0,
        2 => random.u64(..digits + 3),
        3 => 2 * bias + 1 - random.u64(..3),
        4 => bias / 2 + random.u64(..4) - random.u64(..digits),
        5 => random.u64(..=2 * bias),
        _ => bias + random.u64(..digits + 12) - random.u64(..digits),
    };
    let run = |random: &mut fastrand::Rng| layout.fraction_mask() >> random.u64(..=digits);
    let fraction = match random.u8(..5) {
        0 => 0,
        1 => run(random) ^ run(random),
        2 => run(random) & random.u64(..),
        3 => !run(random) & random.u64(..),
        _ => random.u64(..),
    };
    (u64::from(random.bool()) * layout.sign()) | exponent << digits | fraction & layout.fraction_mask()
}

/// Runs what `build` makes of three operands. `accepts` gets them and the result.
fn check(ty: Ty, build: impl Fn(&mut Builder, [Value; 3]) -> Value, accepts: impl Fn([f64; 3], u64) -> bool) {
    let mut b = Builder::new(Entry::default(), 512);
    let inputs = [0, 1, 2].map(|at| b.unfolded(Op::UserData, ty, &[], at));
    let (result, layout) = (build(&mut b, inputs), Layout::of(ty));
    let mut bits: Vec<_> = (0..b.value_count() as u32).map(|id| b.constant(Value(id)).unwrap_or(0)).collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..RUNS {
        let x = operand(&mut random, layout, 0);
        let y = operand(&mut random, layout, x);
        let operands = [x, y, operand(&mut random, layout, layout.encode(layout.decode(x) * layout.decode(y)))];
        for value in b.insts(b.block()) {
            let args = [0, 1, 2].map(|at| b.args(value).get(at).map_or(0, |arg| bits[arg.0 as usize]));
            bits[value.0 as usize] = match b.op(value) {
                Op::UserData => operands[b[value].imm() as usize],
                op => evaluate(op, b.ty(value), b.ty(b.args(value)[0]), args).unwrap(),
            };
        }
        let got = bits[result.0 as usize];
        assert!(accepts(operands.map(|bits| layout.decode(bits)), got), "{operands:x?} gives {got:x}");
    }
}

fn is(ty: Ty, got: u64, right: f64) -> bool {
    let layout = Layout::of(ty);
    layout.encode(layout.decode(got)) == layout.encode(right)
}

/// An f64 has so many more digits that rounding its sum or product again gives the right f32.
#[test]
fn arithmetic_rounds_to_nearest() {
    let nearest = Rounding::Nearest;
    for ty in [Ty::B32, Ty::B64] {
        check(ty, |b, [x, y, _]| soft::sum(b, x, y, nearest), |[x, y, _], got| is(ty, got, x + y));
        check(ty, |b, [x, y, _]| soft::product(b, x, y, nearest), |[x, y, _], got| is(ty, got, x * y));
        let fused = |[x, y, z]: [f64; 3]| match ty {
            Ty::B32 => (x as f32).mul_add(y as f32, z as f32).into(),
            _ => x.mul_add(y, z),
        };
        check(ty, |b, xyz| soft::fused(b, xyz, Value::ZERO, nearest), |xyz, got| is(ty, got, fused(xyz)));
    }
}

#[test]
fn directed_rounding_takes_the_right_neighbour() {
    for rounding in [Rounding::Up, Rounding::Down, Rounding::Zero] {
        let directed = |exact: f64| match (exact as f32, rounding) {
            (near, Rounding::Up) if f64::from(near) < exact => near.next_up(),
            (near, Rounding::Down) if f64::from(near) > exact => near.next_down(),
            (near, Rounding::Zero) if f64::from(near).abs() > exact.abs() => f32::from_bits(near.to_bits() - 1),
            (near, _) => near,
        };
        let accepts = |got, exact| is(Ty::B32, got, directed(exact).into());
        check(Ty::B32, |b, [x, y, _]| soft::product(b, x, y, rounding), |[x, y, _], got| accepts(got, x * y));
        let narrowed = |b: &mut Builder, [x, ..]: [Value; 3]| soft::converted(b, x, Value::ZERO, Ty::B32, rounding);
        check(Ty::B64, narrowed, |[x, ..], got| accepts(got, x));
    }
}

#[test]
fn conversions_agree() {
    let nearest = Rounding::Nearest;
    for (from, to) in [(Ty::B32, Ty::B64), (Ty::B64, Ty::B32)] {
        check(from, |b, [x, ..]| soft::converted(b, x, Value::ZERO, to, nearest), |[x, ..], got| is(to, got, x));
        check(from, |b, [x, ..]| soft::to_integer(b, x, false), |[x, ..], got| got == (x as u32).into());
        check(from, |b, [x, ..]| soft::to_integer(b, x, true), |[x, ..], got| got == (x as i32 as u32).into());
        for signed in [false, true] {
            let round_trip = |b: &mut Builder, [x, ..]: [Value; 3]| {
                let integer = soft::to_integer(b, x, signed);
                soft::from_integer(b, integer, signed, to, nearest)
            };
            let right = |x: f64| if signed { f64::from(x as i32) } else { f64::from(x as u32) };
            check(from, round_trip, |[x, ..], got| is(to, got, right(x)));
        }
    }
}

#[test]
fn whole_numbers_and_orders_agree() {
    for ty in [Ty::B32, Ty::B64] {
        let roundings = [f64::floor, f64::ceil, f64::trunc, f64::round_ties_even];
        for (op, right) in [Op::FFloor, Op::FCeil, Op::FTrunc, Op::FRound].into_iter().zip(roundings) {
            check(ty, |b, [x, ..]| soft::to_whole(b, op, x), |[x, ..], got| is(ty, got, right(x)));
        }
        let orders = [f64::eq, f64::lt, f64::le];
        for (op, right) in [Op::FEq, Op::FLt, Op::FLe].into_iter().zip(orders) {
            check(ty, |b, [x, y, _]| soft::compare(b, op, x, y), |[x, y, _], got| got == right(&x, &y).into());
        }
        let is_less = |x: f64, y: f64| !x.is_nan() && (y.is_nan() || x.total_cmp(&y).is_lt());
        check(ty, |b, [x, y, _]| soft::wins(b, Op::FMin, x, y), |[x, y, _], got| got == is_less(x, y).into());
    }
}

#[test]
fn roots_have_the_precision_of_f32() {
    let functions: [fn(f64) -> f64; 3] = [f64::recip, f64::sqrt, |x| x.sqrt().recip()];
    for (op, right) in [Op::FRcp, Op::FSqrt, Op::FRsq].into_iter().zip(functions) {
        let is_near = |got: u64, right: f64| got.abs_diff(right.to_bits()) <= 1 << 30 || is(Ty::B64, got, right);
        check(
            Ty::B64,
            |b, [x, ..]| soft::root(b, op, x, Ty::B32, |b, x| b.unary(op, x)),
            |[x, ..], got| is_near(got, right(x)),
        );
    }
}
