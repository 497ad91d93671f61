//! Runs a function for one lane, to show that a rewrite keeps its meaning.
//!
//! `user_data` gives its inputs, and `store_local` takes its results.

use rdna_recomp_ir::{Block, Function, Op, Table, Terminator, Ty, Value, evaluate};

const RUNS: u64 = 1000;
const MOST_BLOCKS: usize = 1000;
const EDGES: [u32; 20] = [
    0,
    1,
    2,
    3,
    31,
    32,
    33,
    0xff,
    0x100,
    0xffff,
    0xff_ffff,
    0x100_0000,
    0x3f80_0000,
    0x7f80_0000,
    0x7fc0_0000,
    0x7fff_ffff,
    0x8000_0000,
    0xbf80_0000,
    0xffff_fffe,
    0xffff_ffff,
];

/// Half of all inputs are edge cases.
fn input(run: u64, number: u32) -> u64 {
    let mixed =
        (0..3).fold(run << 8 | u64::from(number), |bits, _| (bits ^ bits >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    if mixed >> 63 == 0 { EDGES[(mixed >> 32) as usize % EDGES.len()].into() } else { mixed >> 24 & 0xffff_ffff }
}

/// The evaluator leaves f32 denormals to the function's mode. Here they are zero.
fn flushed(bits: u64) -> u64 {
    if f32::from_bits(bits as u32).is_subnormal() { bits & 1 << 31 } else { bits }
}

/// What is stored, in order. Panics if a value leaves the bounds that the function claims for it.
fn results(f: &Function, run: u64) -> Vec<u64> {
    let mut bits: Table<Value, u64> =
        (0..f.value_count() as u32).map(|id| f.constant(Value(id)).unwrap_or(0)).collect();
    let (index, wave) = (run % u64::from(f.entry.lane_count()), u64::from(f.entry.wave));
    let (mut stored, mut from, mut block) = (Vec::new(), Block::NONE, Block::ENTRY);
    for _ in 0..MOST_BLOCKS {
        let (edge, before) = (f.predecessors(block).iter().position(|&other| other == from), bits.clone());
        for value in f.insts(block) {
            let (inst, args) = (f[value], f.args(value));
            let arg = |at: usize| args.get(at).map_or(inst.imm().into(), |&arg| bits[arg]);
            let result = match inst.op {
                Op::Phi => before[args[edge.unwrap()]],
                Op::UserData => input(run, inst.imm()),
                Op::LocalIndex => index,
                Op::WaveIndex => index / wave,
                Op::LaneId => index % wave,
                Op::CountBelow => (arg(0) << (32 * inst.imm()) & ((1 << (index % wave)) - 1)).count_ones().into(),
                Op::StoreLocal => {
                    stored.push(arg(0));
                    0
                }
                op => evaluate(op, inst.ty, f.ty(args[0]), [0, 1, 2].map(arg))
                    .or_else(|| evaluate(op, inst.ty, f.ty(args[0]), [0, 1, 2].map(arg).map(flushed)))
                    .unwrap_or_else(|| panic!("cannot run {op:?}")),
            };
            let word = result as u32;
            let is_within = || {
                word & !f.may_set(value) == 0
                    && f.unsigned_range(value).contains(&word)
                    && f.signed_range(value).contains(&(word as i32))
            };
            assert!(inst.ty != Ty::B32 || is_within(), "{value:?} is {word:#x}, outside its bounds, in\n{f}");
            bits[value] = result;
        }
        from = block;
        block = match *f.terminator(block) {
            Terminator::Return => return stored,
            Terminator::Jump(to) => to,
            Terminator::Branch(condition, targets) => targets[usize::from(bits[condition] == 0)],
        };
    }
    panic!("this does not end:\n{f}")
}

/// The first run in which the two functions store different values.
pub fn difference(before: &Function, after: &Function) -> Option<String> {
    (0..RUNS).find_map(|run| {
        let (expected, got) = (results(before, run), results(after, run));
        assert!(!expected.is_empty(), "nothing is stored by\n{before}");
        (got != expected).then(|| format!("run {run} stores {got:x?}, not {expected:x?}"))
    })
}
