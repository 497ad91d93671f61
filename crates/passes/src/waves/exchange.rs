//! Votes and reads across a wave whose lanes lie in the slots of a few invocations.

use rdna_recomp_ir::op::Extent;
use rdna_recomp_ir::{Builder, Op, Packing, Ty, Value};
use smallvec::SmallVec;

use super::routes::Bits;
use crate::lanes;

const WORD: u32 = 32;

/// The invocations that carry one wave.
#[derive(Clone, Copy)]
pub struct Carriers {
    pub packing: Packing,
    /// They are a quad of pixels, which has its own operations.
    pub is_quad: bool,
}

/// The immediate of a `QuadPerm` in which each lane reads `source(lane)`.
fn quad_pattern(source: impl Fn(u32) -> u32) -> u32 {
    (0..4).map(|lane| source(lane) << (2 * lane)).sum()
}

impl Carriers {
    fn width(self) -> u32 {
        self.packing.width
    }

    /// The number in the subgroup of this wave's first invocation.
    fn base(self, b: &mut Builder) -> Value {
        if self.packing.subgroup == self.width() {
            return Value::ZERO;
        }
        let own = lanes::in_subgroup(b, self.packing);
        b.and(own, !(self.width() - 1))
    }

    fn is_own(self, b: &Builder, value: Value) -> bool {
        self.width() == 1 || b[value].uniform
    }

    /// The value of the invocation whose number differs from this one's in `bits`.
    fn swapped(self, b: &mut Builder, value: Value, bits: u32) -> Value {
        match () {
            _ if bits == 0 || self.is_own(b, value) => value,
            _ if self.is_quad => b.inst(Op::QuadPerm, Ty::B32, &[value], quad_pattern(|lane| lane ^ bits)),
            _ => b.binary(Op::SubgroupXor, value, bits),
        }
    }

    /// The value of the wave's invocation that the low bits of `lane` name.
    fn fetched(self, b: &mut Builder, value: Value, lane: Value) -> Value {
        if self.is_own(b, value) {
            return value;
        }
        let invocation = b.and(lane, self.width() - 1);
        if self.is_quad {
            let each = [0, 1, 2, 3].map(|source| b.inst(Op::QuadPerm, Ty::B32, &[value], quad_pattern(|_| source)));
            return pick(b, invocation, (0..).zip(each));
        }
        let base = self.base(b);
        let number = b.or(base, invocation);
        b.binary(if b.constant(number).is_some() { Op::SubgroupBroadcast } else { Op::SubgroupShuffle }, value, number)
    }

    /// One slot's bits, in one word or two.
    fn slot_ballot(self, b: &mut Builder, bit: Value) -> [Value; 2] {
        let all = u32::MAX >> (WORD - self.width().min(WORD));
        if self.is_own(b, bit) {
            let word = b.select(bit, all, 0);
            return [word, word];
        }
        if self.is_quad {
            let (one, own) = (b.u32(1), lanes::lane_id(b, 0));
            let placed = b.shl(one, own);
            let start = b.select(bit, placed, 0);
            let word = [1, 2].into_iter().fold(start, |word, bits| {
                let theirs = self.swapped(b, word, bits);
                b.or(word, theirs)
            });
            return [word, Value::ZERO];
        }
        let (words, base) = (b.inst(Op::SubgroupBallot, Ty::Vec4, &[bit], 0), self.base(b));
        let first = b.shr(base, WORD.trailing_zeros());
        let step = self.width().div_ceil(WORD);
        let [low, high] = [0, 1].map(|half| {
            let starts = (0..self.packing.subgroup.div_ceil(WORD)).step_by(step as usize);
            let choices: SmallVec<[_; 4]> =
                starts.map(|start| (start, b.extract(words, (start + half % step) as usize))).collect();
            pick(b, first, choices)
        });
        if self.width() >= WORD {
            return [low, high];
        }
        // Vulkan clears the bits past the subgroup's size.
        let own = if base == Value::ZERO { low } else { b.shr(low, base) };
        let own = if base == Value::ZERO { own } else { b.and(own, all) };
        [own, Value::ZERO]
    }

    /// The low and high words of a mask, given each slot's bit. Slots past those are off.
    pub fn ballot(self, b: &mut Builder, bits: &[Value]) -> [Value; 2] {
        let mut words = [Value::ZERO; 2];
        for (slot, &bit) in (0..).zip(bits) {
            let (part, first) = (self.slot_ballot(b, bit), slot * self.width());
            if self.width() > WORD {
                return part;
            }
            let placed = b.shl(part[0], first % WORD);
            let word = &mut words[(first / WORD) as usize];
            *word = b.or(*word, placed);
        }
        words
    }

    pub fn any(self, b: &mut Builder, bits: &[Value]) -> Value {
        let own = bits.iter().fold(Value::FALSE, |any, &bit| b.or(any, bit));
        match () {
            _ if self.is_own(b, own) => own,
            _ if self.is_quad => b.unary(Op::QuadAny, own),
            _ if self.packing.subgroup == self.width() => b.unary(Op::SubgroupAny, own),
            _ => {
                let [low, high] = self.ballot(b, &[own]);
                let both = b.or(low, high);
                b.ne(both, 0)
            }
        }
    }

    /// The value of the first lane that is on, or of lane 0.
    pub fn read_first(self, b: &mut Builder, values: &[Value], on: &[Value]) -> Value {
        if on[0] == Value::TRUE {
            return self.fetched(b, values[0], Value::ZERO);
        }
        let [low, high] = self.ballot(b, on);
        let [in_low, in_high] = [low, high].map(|word| b.unary(Op::FindLsb, word));
        // "None" is all ones, which stays the largest number, and is negative.
        let in_high = b.or(in_high, WORD);
        let first = b.umin(in_low, in_high);
        let lane = b.smax(first, 0);
        self.read_lane(b, values, lane)
    }

    /// `lane` is the same in the whole wave.
    pub fn read_lane(self, b: &mut Builder, values: &[Value], lane: Value) -> Value {
        let slot = b.shr(lane, self.width().trailing_zeros());
        let value = pick(b, slot, (0..).zip(values.iter().copied()));
        self.fetched(b, value, lane)
    }

    /// A reduction or scan of the wave, in each slot. The wave must have its subgroup to itself.
    pub fn scan(self, b: &mut Builder, op: Op, extent: Extent, values: &[Value]) -> SmallVec<[Value; 16]> {
        let scanned = |b: &mut Builder, value: Value| b.inst(Op::SubgroupScan, Ty::B32, &[value], extent.of(op));
        if extent == Extent::Whole {
            let own = values[1..].iter().fold(values[0], |sum, &value| b.binary(op, sum, value));
            return SmallVec::from_elem(scanned(b, own), values.len());
        }
        let (mut results, last) = (SmallVec::<[Value; 16]>::new(), b.u32(self.width() - 1));
        for (slot, &value) in values.iter().enumerate() {
            let mut result = scanned(b, value);
            if let Some(&before) = results.last() {
                let through = if extent == Extent::Inclusive { before } else { b.binary(op, before, values[slot - 1]) };
                let carried = self.fetched(b, through, last);
                result = b.binary(op, carried, result);
            }
            results.push(result);
        }
        results
    }

    /// What one slot reads. `route` is what is known of `lane` in each of the slot's invocations.
    pub fn shuffle(self, b: &mut Builder, values: &[Value], lane: Value, route: &[Bits]) -> Value {
        let (width, shift) = (self.width(), self.width().trailing_zeros());
        let within =
            |at: u32| Bits { set: route[at as usize].set % width, unknown: route[at as usize].unknown % width };
        let is_fixed = (0..width).all(|at| within(at).known().is_some());
        let first = within(0).set;
        let may_read = |slot: u32| route.iter().any(|bits| ((slot << shift ^ bits.set) & !bits.unknown) >> shift == 0);
        let mut moved = SmallVec::<[(Value, Value); 4]>::new();
        let mut choices = SmallVec::<[(u32, Value); 4]>::new();
        for (slot, &value) in (0..).zip(values).filter(|&(slot, _)| may_read(slot)) {
            let known = moved.iter().find(|(from, _)| *from == value).map(|&(_, to)| to);
            let to = known.unwrap_or_else(|| match () {
                _ if is_fixed && (0..width).all(|at| within(at).set == at ^ first) => self.swapped(b, value, first),
                _ if is_fixed && self.is_quad => {
                    b.inst(Op::QuadPerm, Ty::B32, &[value], quad_pattern(|at| within(at).set))
                }
                _ if is_fixed && (0..width).all(|at| within(at).set == first) => {
                    let source = b.u32(first);
                    self.fetched(b, value, source)
                }
                _ => self.fetched(b, value, lane),
            });
            moved.push((value, to));
            choices.push((slot, to));
        }
        let slot = b.shr(lane, shift);
        pick(b, slot, choices)
    }
}

/// The choice that has this number, or else the first.
fn pick(b: &mut Builder, number: Value, choices: impl IntoIterator<Item = (u32, Value)>) -> Value {
    let mut choices = choices.into_iter();
    let first = choices.next().map_or(Value::UNDEF, |(_, value)| value);
    choices.fold(first, |chosen, (place, choice)| {
        let is_here = if choice == first { Value::FALSE } else { b.eq(number, place) };
        b.select(is_here, choice, chosen)
    })
}
