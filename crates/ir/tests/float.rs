//! Floats in the IR: f16 against the `half` crate, and identities and ranges against evaluating each step.

use half::f16;
use rdna_recomp_ir::float::Layout;
use rdna_recomp_ir::{Builder, Entry, Op, Ty, Value, evaluate};

#[test]
fn f16_agrees_with_half() {
    let layout = Layout::of(Ty::B16);
    for bits in (0..=u16::MAX).filter(|&bits| !f16::from_bits(bits).is_nan()) {
        let number = f16::from_bits(bits).to_f32();
        assert_eq!(layout.decode(bits.into()).to_bits(), f64::from(number).to_bits());
        let next = f16::from_bits(bits + 1).to_f32();
        let tie = if next.is_finite() { (number + next) / 2.0 } else { 65520f32.copysign(number) };
        for probe in [number, tie, tie.next_down(), tie.next_up(), tie * 1e10] {
            assert_eq!(layout.encode(probe.into()), f16::from_f32(probe).to_bits().into(), "{probe:e}");
        }
    }
}

const EDGES: [f32; 12] =
    [0.0, -0.0, 1.0, -1.0, 0.3, -2.5, 1e-30, 3e38, -3e38, f32::INFINITY, f32::NEG_INFINITY, f32::NAN];
const UNARY: [Op; 8] = [Op::FNeg, Op::FAbs, Op::FFloor, Op::FCeil, Op::FTrunc, Op::FRound, Op::FFract, Op::FSqrt];
const BINARY: [Op; 5] = [Op::FAdd, Op::FSub, Op::FMul, Op::FMin, Op::FMax];

fn run(b: &Builder, value: Value, inputs: [f32; 2]) -> Option<u64> {
    match b.op(value) {
        Op::Const => b.constant(value),
        Op::UserData => Some(inputs[b[value].imm() as usize].to_bits().into()),
        op => {
            let mut bits = [0; 3];
            for (slot, &arg) in bits.iter_mut().zip(b.args(value)) {
                *slot = run(b, arg, inputs)?;
            }
            evaluate(op, Ty::B32, Ty::B32, bits)
        }
    }
}

#[test]
fn identities_and_ranges_hold() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..4000 {
        let mut b = Builder::new(Entry::default(), 32);
        // Each value twice: as the builder folds it, and exactly as given.
        let mut values: Vec<_> = (0..2).map(|at| [b.input(Op::UserData, Ty::B32, at); 2]).collect();
        for _ in 0..5 {
            let (last, other) = (values[values.len() - 1], values[random.usize(..values.len())]);
            let constant = [b.f32(EDGES[random.usize(..EDGES.len())]); 2];
            let (op, args) = match random.u8(..6) {
                0 => (UNARY[random.usize(..UNARY.len())], vec![last]),
                5 => (Op::FFromS, vec![values[0]]),
                1 => (BINARY[random.usize(..BINARY.len())], vec![last, other]),
                2 => (BINARY[random.usize(..BINARY.len())], vec![last, constant]),
                3 => (Op::Fma, vec![last, other, constant]),
                _ => (Op::FClamp, vec![last, [Value::ZERO; 2], [b.f32(1.0); 2]]),
            };
            let [folded, plain] = [0, 1].map(|way| args.iter().map(|arg| arg[way]).collect::<Vec<_>>());
            values.push([b.inst(op, Ty::B32, &folded, 0), b.unfolded(op, Ty::B32, &plain, 0)]);
        }
        let [folded, plain] = values[values.len() - 1];
        let range = b.float_range(folded);
        for inputs in EDGES.map(|x| [x, EDGES[random.usize(..EDGES.len())]]) {
            let [Some(got), Some(right)] = [folded, plain].map(|value| run(&b, value, inputs)) else { continue };
            let [got, right] = [got, right].map(|bits| Layout::of(Ty::B32).decode(bits));
            let holds = if right.is_nan() {
                got.is_nan() && range.may_be_nan
            } else {
                got.to_bits() == right.to_bits() && range.admits(right) && (!range.whole || right.trunc() == right)
            };
            assert!(holds, "{inputs:?} gives {right}, not {got} in {range:?}:\n{}", b.f);
        }
    }
}
