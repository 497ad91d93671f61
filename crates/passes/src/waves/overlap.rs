//! Decides whether two different lanes of one wave may touch the same bytes in two accesses.
//!
//! An offset is taken apart into a sum of multiples of values. The accesses are apart if the two sums cannot come
//! close, if they differ modulo a common stride, or if each lane keeps to a cell of its own.

use rdna_recomp_ir::memory::{Access, Space, arg};
use rdna_recomp_ir::{Cfg, Function, Op, Value};
use smallvec::SmallVec;

const DEEPEST: u32 = 8;
const MOST_TERMS: usize = 8;
/// Larger values may stand for negative ones, or wrap when they are scaled.
const LARGEST: i64 = 1 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Term {
    value: Value,
    factor: i64,
    /// It stands for the number of rounds that the loop of this phi has made.
    counts: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Place {
    terms: SmallVec<[Term; 4]>,
    constant: i64,
    bytes: i64,
    on: Option<Value>,
}

impl Place {
    /// A place that may be anywhere is `None`.
    pub fn of(f: &Function, cfg: &Cfg, value: Value) -> Option<Self> {
        // The immediate of an image operation is no `Access`.
        let access =
            matches!(f.op(value), Op::Load | Op::Store | Op::Atomic).then(|| Access::from_imm(f[value].imm()))?;
        let (is_plain, args) = (access.space == Space::Lds, f.args(value));
        let mut place = Self { bytes: access.bytes.into(), on: Some(args[0]), ..Self::default() };
        is_plain.then(|| place.add(f, cfg, args[arg::OFFSET], 1, DEEPEST))?;
        (place.terms.len() <= MOST_TERMS).then_some(place)
    }

    fn add_term(&mut self, value: Value, factor: i64, counts: bool) {
        match self.terms.iter_mut().find(|term| (term.value, term.counts) == (value, counts)) {
            Some(term) => term.factor += factor,
            None => self.terms.push(Term { value, factor, counts }),
        }
    }

    fn add(&mut self, f: &Function, cfg: &Cfg, value: Value, factor: i64, depth: u32) {
        let value = self.on.map_or(value, |on| f.given(on, value));
        let signed = |value: Value| f.constant(value).map(|bits| i64::from(bits as i32));
        if let Some(constant) = signed(value) {
            self.constant = i64::from((self.constant + factor * constant) as i32);
            return;
        }
        let scaled = |by: i64| Some(factor * by).filter(|factor| factor.abs() <= LARGEST);
        let parts = match (f.op(value), f.args(value)) {
            _ if depth == 0 => None,
            (Op::Add, &[x, y]) => Some([(x, factor), (y, factor)]),
            (Op::Or, &[x, y]) if f.may_set(x) & f.may_set(y) == 0 => Some([(x, factor), (y, factor)]),
            (Op::Sub, &[x, y]) => Some([(x, factor), (y, -factor)]),
            (Op::Mul, &[x, y]) => signed(y).and_then(scaled).map(|factor| [(x, factor), (Value::ZERO, 0)]),
            (Op::Shl, &[x, y]) => {
                signed(y).and_then(|n| scaled(1 << (n & 31))).map(|factor| [(x, factor), (Value::ZERO, 0)])
            }
            (Op::Phi, _) => induction(f, cfg, value).and_then(|(start, step)| {
                self.add_term(value, scaled(step)?, true);
                Some([(start, factor), (Value::ZERO, 0)])
            }),
            _ => None,
        };
        match parts {
            // Masks say nothing about what a value was in other rounds.
            Some(parts) if f.op(value) == Op::Phi => {
                let on = self.on.take();
                self.add(f, cfg, parts[0].0, factor, depth - 1);
                self.on = on;
            }
            Some(parts) => parts.into_iter().for_each(|(part, factor)| self.add(f, cfg, part, factor, depth - 1)),
            None => self.add_term(value, factor, false),
        }
    }

    /// A uniform value that `value` is below, in the lanes that take part.
    fn bound(&self, f: &Function, value: Value) -> Option<(Value, i64)> {
        let mut pending = SmallVec::<[Value; 8]>::from_iter(self.on);
        for _ in 0..2 * DEEPEST {
            let bit = pending.pop()?;
            let (bit, holds) = f.matches(bit, Op::Not).map_or((bit, true), |[inverse]| (inverse, false));
            let (below, above, gap) = match (f.op(bit), f.args(bit), holds) {
                (Op::And, args, true) => {
                    pending.extend_from_slice(args);
                    continue;
                }
                (Op::ULt, &[x, y], true) | (Op::ULe, &[y, x], false) => (x, y, 1),
                (Op::ULe | Op::Eq, &[x, y], true) | (Op::ULt, &[y, x], false) => (x, y, 0),
                _ => continue,
            };
            if below == value && f[above].uniform && highest(f, above).is_some() {
                return Some((above, gap));
            }
        }
        None
    }
}

/// The start and the step of a loop's phi that grows by a constant, in some rounds or in all.
fn induction(f: &Function, cfg: &Cfg, phi: Value) -> Option<(Value, i64)> {
    let block = f.block_of(phi);
    let ([first, second], &[from, _]) = (f.matches(phi, Op::Phi)?, f.predecessors(block)) else { return None };
    let (start, mut next) = if cfg.goes_back(from, block) { (second, first) } else { (first, second) };
    if let Some([_, new, _]) = f.matches(next, Op::Select).filter(|&[_, _, old]| old == phi) {
        next = new;
    }
    let (_, step) = f.matches_constant(next, Op::Add).filter(|&(base, _)| base == phi)?;
    cfg.loop_headed_by(block).map(|_| (start, i64::from(step as i32)))
}

/// The most that a value can be, if that is small.
fn highest(f: &Function, value: Value) -> Option<i64> {
    Some(i64::from(most(f, value, DEEPEST))).filter(|&most| most <= LARGEST)
}

/// An unsigned bound, which is often tighter than the value's bits. A phi that only shrinks is at most its start.
fn most(f: &Function, value: Value, depth: u32) -> u32 {
    let of = |arg: Value| most(f, arg, depth - 1);
    let shrinks = |arg: Value| matches!(f.op(arg), Op::Shr | Op::Sar) && f.args(arg)[0] == value;
    let count = |shift: Value| f.constant(shift).map(|count| count as u32 & 31);
    let bound = match (f.op(value), f.args(value)) {
        (Op::Phi, args) => args.iter().filter(|&&arg| !shrinks(arg)).map(|&arg| f.may_set(arg)).max(),
        (Op::LocalId, _) => Some(f.entry.lanes[f[value].imm() as usize] - 1),
        _ if depth == 0 => None,
        (Op::UMin | Op::And, &[x, y]) => Some(of(x).min(of(y))),
        (Op::Select, &[_, x, y]) => Some(of(x).max(of(y))),
        (Op::Add | Op::Or, &[x, y]) => of(x).checked_add(of(y)),
        (Op::Mul, &[x, y]) => of(x).checked_mul(of(y)),
        (Op::Shl, &[x, y]) => count(y).and_then(|count| of(x).checked_mul(1 << count)),
        (Op::Shr, &[x, y]) => count(y).map(|count| of(x) >> count),
        _ => None,
    };
    bound.unwrap_or(u32::MAX).min(f.may_set(value))
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

/// The difference of two offsets, with bounds. `None` is no bound.
struct Difference<'a> {
    f: &'a Function,
    /// The terms that are the same value in both accesses.
    shared: SmallVec<[(Value, i64); 8]>,
    /// The others, each with its sign, and the access that it is in.
    own: SmallVec<[(Term, &'a Place); 8]>,
    constant: i64,
}

impl Difference<'_> {
    fn share(shared: &mut SmallVec<[(Value, i64); 8]>, value: Value, factor: i64) {
        match shared.iter_mut().find(|(other, _)| *other == value) {
            Some((_, sum)) => *sum += factor,
            None => shared.push((value, factor)),
        }
    }

    /// The least that `sign` times the difference can be.
    fn least(&self, sign: i64, is_shared: &impl Fn(Value) -> bool) -> Option<i64> {
        let mut shared: SmallVec<[_; 8]> = self.shared.iter().map(|&(value, factor)| (value, sign * factor)).collect();
        let mut least = sign * self.constant;
        for &(Term { value, factor, counts }, place) in &self.own {
            let (factor, most) = (sign * factor, highest(self.f, value).filter(|_| !counts)?);
            match place.bound(self.f, value).filter(|_| factor < 0) {
                Some((above, gap)) if is_shared(above) => {
                    least -= factor * gap;
                    match self.f.constant(above) {
                        Some(constant) => least += factor * constant as i64,
                        None => Self::share(&mut shared, above, factor),
                    }
                }
                _ => least += factor.min(0) * most,
            }
        }
        let mut rest = shared.into_iter().filter(|&(_, factor)| factor != 0);
        rest.try_fold(least, |least, (value, factor)| Some(least + factor.min(0) * highest(self.f, value)?))
    }
}

/// The factor of the lane's number in its workgroup, if the ids among `terms` add up to a multiple of that.
fn lane_factor(f: &Function, terms: &[Term]) -> Option<i64> {
    let mut factors = [0; 3];
    let mut whole = 0;
    for term in terms {
        match f.op(term.value) {
            Op::LocalId => factors[f[term.value].imm() as usize] += term.factor,
            Op::LocalIndex | Op::LaneId => whole += term.factor,
            _ => {}
        }
    }
    let (mut stride, first) =
        (1, f.entry.lanes.iter().zip(factors).find(|&(&size, _)| size > 1).map_or(0, |found| found.1));
    for (size, factor) in f.entry.lanes.into_iter().zip(factors) {
        // An id that a whole wave shares adds the same to both offsets.
        if size > 1 && factor != first * stride && stride % i64::from(f.entry.wave) != 0 {
            return None;
        }
        stride *= i64::from(size);
    }
    Some(whole + first)
}

fn is_id(f: &Function, term: &Term) -> bool {
    matches!(f.op(term.value), Op::LocalId | Op::LocalIndex | Op::LaneId)
}

/// `went_round` says that a loop may have started a new round between the two.
pub fn may_overlap(f: &Function, cfg: &Cfg, first: &Place, second: &Place, went_round: bool) -> bool {
    let is_shared = |value: Value| f[value].uniform && !(went_round && cfg.loop_of(f.block_of(value)).is_some());
    let mut difference =
        Difference { f, shared: SmallVec::new(), own: SmallVec::new(), constant: first.constant - second.constant };
    for (place, sign) in [(first, 1), (second, -1)] {
        for term in place.terms.iter().map(|&term| Term { factor: sign * term.factor, ..term }) {
            match is_shared(term.value) && !term.counts {
                true => Difference::share(&mut difference.shared, term.value, term.factor),
                false => difference.own.push((term, place)),
            }
        }
    }
    // They overlap where the difference lies strictly between these.
    let (low, high) = (-first.bytes, second.bytes);
    if difference.least(1, &is_shared).is_some_and(|least| least >= high)
        || difference.least(-1, &is_shared).is_some_and(|least| -least <= low)
    {
        return false;
    }

    // What is left besides the ids: small terms widen the window, and the others give a period.
    let ids = |place: &Place| place.terms.iter().copied().filter(|term| is_id(f, term)).collect::<SmallVec<[_; 4]>>();
    let step = lane_factor(f, &first.terms).filter(|&step| step != 0 && ids(first) == ids(second));
    let own = difference.own.iter().map(|&(term, _)| term).filter(|term| step.is_none() || !is_id(f, term));
    let shared = difference.shared.iter().map(|&(value, factor)| Term { value, factor, counts: false });
    let (mut low, mut high, mut period) = (low - difference.constant, high - difference.constant, 0);
    for term in own.chain(shared).filter(|term| term.factor != 0) {
        let reach = highest(f, term.value).filter(|_| !term.counts).map(|most| most * term.factor);
        match reach {
            Some(reach) if reach.abs() < step.unwrap_or(0).abs() => {
                (low, high) = (low - reach.max(0), high - reach.min(0))
            }
            // Only a power of two divides what has wrapped.
            None if !term.counts => period = gcd(period, term.factor & -term.factor),
            _ => period = gcd(period, term.factor),
        }
    }
    let is_hit =
        |at: i64| if period == 0 { low < at && at < high } else { (at - low - 1).rem_euclid(period) < high - low - 1 };
    let lanes = i64::from(f.entry.wave.min(f.entry.lane_count()));
    match step {
        Some(step) => (1..lanes).any(|distance| is_hit(step * distance) || is_hit(-step * distance)),
        None => is_hit(0),
    }
}
