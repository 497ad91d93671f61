//! Works out, for each lane, the bits of a value that follow from the lane's number alone.
//!
//! Most shuffles have a fixed pattern, which then tells which slots they read and how.

use std::rc::Rc;

use rdna_recomp_ir::op::IMM;
use rdna_recomp_ir::{Function, Op, Ty, Value, evaluate};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

const DEEPEST: u32 = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bits {
    pub set: u32,
    pub unknown: u32,
}

impl Bits {
    pub fn exactly(set: u32) -> Self {
        Self { set, unknown: 0 }
    }

    pub fn known(self) -> Option<u32> {
        (self.unknown == 0).then_some(self.set)
    }

    pub fn admits(self, value: u32) -> bool {
        (value ^ self.set) & !self.unknown == 0
    }

    /// A bit for each number that this may be, modulo `count`, which is a power of two up to 64.
    pub fn candidates(self, count: u32) -> u64 {
        let free = (0..count.trailing_zeros()).map(|bit| self.unknown & 1 << bit);
        free.fold(1 << (self.set % count), |numbers, step| numbers | numbers << step)
    }

    fn between(set: u32, may_set: u32) -> Self {
        Self { set, unknown: may_set & !set }
    }

    fn may_set(self) -> u32 {
        self.set | self.unknown
    }
}

#[derive(Default)]
pub struct Routes(FxHashMap<Value, Rc<[Bits]>>);

impl Routes {
    /// One entry for each lane of the wave.
    pub fn of(&mut self, f: &Function, value: Value) -> Rc<[Bits]> {
        self.find(f, value, DEEPEST)
    }

    fn find(&mut self, f: &Function, value: Value, depth: u32) -> Rc<[Bits]> {
        use Op::*;
        if let Some(found) = self.0.get(&value) {
            return found.clone();
        }
        let (inst, lanes) = (f[value], 0..f.entry.wave);
        let anything = Bits::between(0, if inst.ty == Ty::Bool { 1 } else { f.may_set(value) });
        let is_small = |value: Value| matches!(f.ty(value), Ty::B32 | Ty::Bool);
        let is_followed = matches!(inst.op, And | Or | Xor | Not | Add | Sub | Shl | Shr | Select | Eq | Ne | ULt)
            || matches!(inst.op, UField | BitReverse);
        let table: Rc<[Bits]> = match (inst.op, inst.constant()) {
            (_, Some(bits)) => lanes.map(|_| Bits::exactly(bits as u32)).collect(),
            (LaneId, _) => lanes.map(Bits::exactly).collect(),
            (LaneBit, _) => match f.constant(f.args(value)[0]) {
                Some(mask) => lanes.map(|lane| Bits::exactly((mask >> lane) as u32 & 1)).collect(),
                None => lanes.map(|_| anything).collect(),
            },
            (Low, _) if depth > 0 => {
                self.shifted_mask(f, value, depth - 1).unwrap_or_else(|| lanes.map(|_| anything).collect())
            }
            (op, _) if is_followed && depth > 0 && !op.is(IMM) && f.args(value).iter().all(|&arg| is_small(arg)) => {
                let args: SmallVec<[_; 3]> = f.args(value).iter().map(|&arg| self.find(f, arg, depth - 1)).collect();
                let ([x, y, z], operand) = ([0, 1, 2].map(|at| &*args[at.min(args.len() - 1)]), f.ty(f.args(value)[0]));
                let in_lane = |lane: u32| {
                    step(op, inst.ty, operand, [x[lane as usize], y[lane as usize], z[lane as usize]])
                        .unwrap_or(anything)
                };
                lanes.map(in_lane).collect()
            }
            _ => lanes.map(|_| anything).collect(),
        };
        self.0.insert(value, table.clone());
        table
    }

    /// The lowest bit of `low(mask >> lane)`, which is how a permute asks whether the lane that it reads is on.
    fn shifted_mask(&mut self, f: &Function, value: Value, depth: u32) -> Option<Rc<[Bits]>> {
        let [mask, count] = f.matches(f.args(value)[0], Op::Shr)?;
        let mask = match f.matches(mask, Op::Ballot) {
            Some([bit]) => self
                .find(f, bit, depth)
                .iter()
                .rev()
                .try_fold(0, |mask, bits| Some(mask << 1 | u64::from(bits.known()?)))?,
            None => f.constant(mask)?,
        };
        let in_lane = |count: &Bits| match count.candidates(64) {
            _ if count.may_set() >= 64 => Bits::between(0, u32::MAX),
            counts => Bits::between(u32::from(counts & !mask == 0), !1 | u32::from(counts & mask != 0)),
        };
        Some(self.find(f, count, depth).iter().map(in_lane).collect())
    }
}

fn step(op: Op, ty: Ty, operand: Ty, args @ [x, y, _]: [Bits; 3]) -> Option<Bits> {
    match op {
        _ if args.iter().all(|bits| bits.unknown == 0) => {
            evaluate(op, ty, operand, args.map(|bits| bits.set.into())).map(|bits| Bits::exactly(bits as u32))
        }
        Op::And => Some(Bits::between(x.set & y.set, x.may_set() & y.may_set())),
        Op::Or => Some(Bits::between(x.set | y.set, x.may_set() | y.may_set())),
        Op::Xor => {
            Some(Bits::between((x.set ^ y.set) & !(x.unknown | y.unknown), (x.set ^ y.set) | x.unknown | y.unknown))
        }
        _ => None,
    }
}
