//! Decides whether two different lanes of one wave may touch the same bytes in two accesses.
//!
//! It subtracts one access's coordinate from the other's. What the whole wave shares cancels, and the accesses are
//! apart if the rest cannot come near zero:
//!
//! | first | second | apart because |
//! | --- | --- | --- |
//! | `a[lane]` | `a[lane + 64]` | the difference is at least 1: a *bound* |
//! | `a[2 * i]` | `a[2 * j + 1]` | it is odd: a *period* |
//! | `a[64 * group + lane]` | the same | it is the distance between the lanes: each has its *own cell* |

use std::cell::OnceCell;

use rdna_recomp_ir::{Cfg, Entry, Function, Op, Ty, Value};
use smallvec::SmallVec;

use super::footprint::{Coordinate, Footprint, Term, WRAP, id_axis};

const DEEPEST: u32 = 8;
/// Sums of a few terms up to this size cannot wrap.
const LARGEST: i64 = 1 << 26;

/// One number for each axis of the local id, and one for the lane's number.
type Ids = [i64; 4];

pub struct Overlap<'a> {
    f: &'a Function,
    cfg: &'a Cfg,
    /// Every way in which a lane's ids can exceed those of an earlier lane of its wave.
    distances: OnceCell<Vec<Ids>>,
}

/// Two lanes meet in a coordinate if `factors` times the distance between their ids lies strictly between `low` and
/// `high`, give or take a multiple of `period`.
struct Window {
    factors: Ids,
    low: i64,
    high: i64,
    period: i64,
}

impl Window {
    /// How far apart in a row two lanes can be and still meet, if that is bounded.
    fn farthest(&self) -> Option<i64> {
        let step = (self.factors[0] + self.factors[3]).abs();
        self.low.abs().max(self.high.abs()).checked_div(step).filter(|_| self.period == 0)
    }

    fn holds(&self, distance: Ids, sign: i64) -> bool {
        let at = sign * self.factors.iter().zip(distance).map(|(factor, steps)| factor * steps).sum::<i64>();
        match self.period {
            0 => self.low < at && at < self.high,
            period => (at - self.low - 1).rem_euclid(period) < self.high - self.low - 1,
        }
    }
}

/// The first access's coordinate less the second's.
#[derive(Default)]
struct Difference {
    /// The factors of the values that are the same in both accesses.
    shared: SmallVec<[(Value, i64); 8]>,
    /// The other terms, each with the predicate of its access.
    own: SmallVec<[(Term, Value); 8]>,
    constant: i64,
}

fn add_factor(sums: &mut SmallVec<[(Value, i64); 8]>, value: Value, factor: i64) {
    match sums.iter_mut().find(|(other, _)| *other == value) {
        Some((_, sum)) => *sum += factor,
        None => sums.push((value, factor)),
    }
}

impl<'a> Overlap<'a> {
    pub fn new(f: &'a Function, cfg: &'a Cfg) -> Self {
        Self { f, cfg, distances: OnceCell::new() }
    }

    /// `went_round` says that a loop may have started a new round between the two.
    pub fn is_possible(&self, first: &Footprint, second: &Footprint, went_round: bool) -> bool {
        let predicates = [first.predicate, second.predicate];
        let windows = first.common(second).map(|(x, y)| self.window([x, y], predicates, went_round));
        let Some(windows) = windows.collect::<Option<SmallVec<[Window; 3]>>>() else { return false };
        let meet = |distance: Ids, sign: i64| windows.iter().all(|window| window.holds(distance, sign));
        let Entry { lanes: [width, height, depth], wave, .. } = self.f.entry;
        if height * depth == 1 {
            let farthest = windows.iter().filter_map(Window::farthest).fold(i64::from(wave.min(width)) - 1, i64::min);
            return (1..=farthest).map(|count| [count, 0, 0, count]).any(|at| meet(at, 1) || meet(at, -1));
        }
        let distances = self.distances.get_or_init(|| distances(&self.f.entry));
        distances.iter().any(|&distance| meet(distance, 1) || meet(distance, -1))
    }

    fn is_shared(&self, value: Value, went_round: bool) -> bool {
        self.f[value].uniform && !(went_round && self.cfg.loop_of(self.f.block_of(value)).is_some())
    }

    /// `None` if no two lanes can meet in this coordinate.
    fn window(&self, both: [&Coordinate; 2], predicates: [Value; 2], went_round: bool) -> Option<Window> {
        let (f, [first, second]) = (self.f, both);
        let constant = i64::from((first.constant - second.constant) as i32);
        let mut difference = Difference { constant, ..Difference::default() };
        for ((coordinate, predicate), sign) in both.into_iter().zip(predicates).zip([1, -1]) {
            for term in coordinate.terms.iter().map(|&term| Term { factor: sign * term.factor, ..term }) {
                match self.is_shared(term.value, went_round) && !term.counts_rounds {
                    true => add_factor(&mut difference.shared, term.value, term.factor),
                    false => difference.own.push((term, predicate)),
                }
            }
        }
        let (low, high) = (-first.size, second.size);
        let modulus = first.modulus.min(second.modulus);
        let least = |sign: i64| self.least(&difference, sign, went_round).filter(|_| modulus == WRAP);
        if least(1).is_some_and(|least| least >= high) || least(-1).is_some_and(|least| -least <= low) {
            return None;
        }

        // Ids that both accesses scale alike leave only the distance between the two lanes.
        let factors = Some(id_factors(f, first)).filter(|&factors| factors == id_factors(f, second));
        let step = factors.into_iter().flatten().filter(|&factor| factor != 0).map(i64::abs).min().unwrap_or(0);
        let own = difference.own.iter().map(|&(term, _)| term);
        let own = own.filter(|term| factors.is_none() || id_axis(f, term.value).is_none());
        let shared = difference.shared.iter().map(|&(value, factor)| Term { value, factor, counts_rounds: false });
        let mut window =
            Window { factors: factors.unwrap_or_default(), low: low - constant, high: high - constant, period: 0 };
        // Of the other terms, those that stay within a lane's cell widen the window, and the rest give it a period.
        let mut span = 0;
        for term in own.chain(shared).filter(|term| term.factor != 0) {
            match full_reach(f, term) {
                Some(reach) if reach.abs() < step => {
                    (window.low, window.high) = (window.low - reach.max(0), window.high - reach.min(0));
                }
                reach => {
                    span += reach.map_or(if term.counts_rounds { 0 } else { modulus }, i64::abs);
                    window.period = gcd(window.period, term.factor);
                }
            }
        }
        // Only a power of two divides what may have wrapped.
        if modulus < WRAP || span + constant.abs() >= WRAP / 2 {
            window.period = gcd(window.period, modulus);
        }
        Some(window)
    }

    /// The least that `sign` times the difference can be.
    fn least(&self, difference: &Difference, sign: i64, went_round: bool) -> Option<i64> {
        let f = self.f;
        let mut shared = difference.shared.iter().map(|&(value, factor)| (value, sign * factor)).collect();
        let mut least = sign * difference.constant;
        for &(term, predicate) in &difference.own {
            let (factor, reach) = (sign * term.factor, sign * reach(f, term)?);
            // In `if (lane < n) a[lane] += a[lane + n]`, the predicate is what keeps the two apart.
            match limit(f, predicate, term.value).filter(|&(limit, _)| factor < 0 && self.is_shared(limit, went_round))
            {
                Some((limit, gap)) => {
                    least -= factor * gap;
                    match f.constant(limit) {
                        Some(constant) => least += factor * constant as i64,
                        None => add_factor(&mut shared, limit, factor),
                    }
                }
                None => least += reach.min(0),
            }
        }
        let mut rest = shared.into_iter().filter(|&(_, factor)| factor != 0);
        rest.try_fold(least, |least, (value, factor)| {
            Some(least + reach(f, Term { value, factor, counts_rounds: false })?.min(0))
        })
    }
}

fn id_factors(f: &Function, coordinate: &Coordinate) -> Ids {
    let mut factors = Ids::default();
    for term in &coordinate.terms {
        id_axis(f, term.value).into_iter().for_each(|axis| factors[axis] += term.factor);
    }
    factors
}

/// Lanes fill a wave x first. Going `count` lanes on may or may not carry into the next row, and the next slice.
fn distances(entry: &Entry) -> Vec<Ids> {
    let ([width, height, _], wave) = (entry.lanes.map(i64::from), i64::from(entry.wave));
    // A wave that never leaves its row or slice has no such carry.
    let splits = |count: i64, size: i64, lanes: i64| {
        let may_carry = size > 1 && lanes % wave != 0 && lanes < entry.lane_count().into();
        let carried = (may_carry && count % size != 0).then_some((count % size - size, count / size + 1));
        std::iter::once((count % size, count / size)).chain(carried)
    };
    let mut all = Vec::new();
    for count in 1..wave.min(entry.lane_count().into()) {
        for (x, rows) in splits(count, width, width) {
            all.extend(splits(rows, height, width * height).map(|(y, z)| [x, y, z, count]));
        }
    }
    all
}

/// A uniform value that `value` stays below where `predicate` holds, and by how much at least.
fn limit(f: &Function, predicate: Value, value: Value) -> Option<(Value, i64)> {
    let mut pending = SmallVec::<[Value; 8]>::from_slice(&[predicate]);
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
        if below == value && f[above].uniform && i64::from(most(f, above, DEEPEST)) <= LARGEST {
            return Some((above, gap));
        }
    }
    None
}

/// A term lies between zero and this.
fn full_reach(f: &Function, term: Term) -> Option<i64> {
    let is_bounded = !term.counts_rounds && f.ty(term.value) == Ty::B32;
    is_bounded.then(|| i64::from(most(f, term.value, DEEPEST)) * term.factor)
}

/// The same, if that is small.
fn reach(f: &Function, term: Term) -> Option<i64> {
    full_reach(f, term).filter(|reach| reach.abs() <= LARGEST)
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
