//! The bytes or texels that an access touches, as sums of multiples of values.
//!
//! A footprint has up to three coordinates, and two accesses are apart if any one coordinate is.
//!
//! | access | coordinates |
//! | --- | --- |
//! | LDS, GDS, a pointer | the low 32 bits of the address |
//! | a planned buffer | the offset, and the record's index |
//! | a texel of an image | x, y, and the slice or layer |
//!
//! `a[64 * group + lane].y` in an array of `uvec2`, say, has the offset `512 * group + 8 * lane + 4` and the size 4.

use rdna_recomp_ir::image::{ImageInfo, Operands};
use rdna_recomp_ir::memory::{Access, Space, Transfer, arg};
use rdna_recomp_ir::{Cfg, Function, Op, Ty, Value};
use rdna_recomp_runtime::resources::Key;
use rdna_recomp_state::images::ImageKey;
use smallvec::{SmallVec, smallvec};

use crate::accesses::{self, Resource};

const DEEPEST: u32 = 12;
const MOST_TERMS: usize = 8;
/// Larger factors may stand for negative ones, or wrap when they are scaled.
const LARGEST_FACTOR: i64 = 1 << 20;
pub const WRAP: i64 = 1 << 32;
/// What `v_mul_u32_u24` keeps of its operands.
const LOW_24_BITS: i64 = 0xff_ffff;
const WIDEST_ELEMENT: u32 = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Term {
    pub value: Value,
    pub factor: i64,
    /// `value` is a loop's phi, and the term stands for the number of steps that it has made.
    pub counts_rounds: bool,
}

/// `size` consecutive numbers from the sum of `terms` and `constant`, give or take a multiple of `modulus`.
#[derive(Debug, Clone)]
pub struct Coordinate {
    pub terms: SmallVec<[Term; 4]>,
    pub constant: i64,
    pub size: i64,
    /// A power of two, at most [`WRAP`].
    pub modulus: i64,
}

#[derive(Debug, Clone)]
pub struct Footprint {
    resource: Resource,
    /// The lanes that take part.
    pub predicate: Value,
    coordinates: SmallVec<[Coordinate; 2]>,
    /// How many of the coordinates mean the same in the other resources that may alias this one.
    absolute: usize,
}

struct Summer<'a> {
    f: &'a Function,
    cfg: &'a Cfg,
    predicate: Value,
    sum: Coordinate,
}

impl Footprint {
    /// `None` for an access that may touch all of its resource.
    pub fn of(f: &Function, cfg: &Cfg, key: &Key, value: Value) -> Option<Self> {
        let (args, (resource, _)) = (f.args(value), accesses::of(f, value, key).next()?);
        let coordinate = |parts: &[Value], size: u32| {
            let sum = Coordinate { terms: SmallVec::new(), constant: 0, size: size.into(), modulus: WRAP };
            let mut summer = Summer { f, cfg, predicate: args[0], sum };
            parts.iter().for_each(|&part| summer.add(part, 1, DEEPEST));
            Some(summer.sum).filter(|sum| sum.terms.len() <= MOST_TERMS)
        };
        let footprint = |coordinates, absolute| Some(Self { resource, predicate: args[0], coordinates, absolute });
        if let Resource::Image(slot) = resource {
            let info = Some(ImageInfo::from_imm(f[value].imm())).filter(|info| !info.has_sampler())?;
            // An image of another shape than the instruction's ignores some coordinates.
            let has_shape =
                slot.is_some_and(|slot| !key.is_universal() && ImageKey(key.image(slot)).get(ImageKey::DIM) == 0);
            let parts = Operands::of(f, value, |arg| arg).coordinates;
            let parts = parts.iter().take(if has_shape { parts.len() } else { 1 });
            // Two views of one image may start at different slices or layers.
            let absolute = if has_shape { info.dim.axes().min(2) } else { 1 };
            return footprint(parts.map(|&part| coordinate(&[part], 1)).collect::<Option<_>>()?, absolute);
        }
        let (access, offset) = (Access::from_imm(f[value].imm()), args[arg::OFFSET]);
        match (access.space, resource) {
            (Space::Lds | Space::Gds, _) => footprint(smallvec![coordinate(&[offset], access.bytes)?], 1),
            (Space::Global | Space::Flat, _) => {
                footprint(smallvec![coordinate(&[args[arg::BASE], offset], access.bytes)?], 1)
            }
            (_, Resource::Buffer(Some(slot))) if !key.is_generic() => {
                let state = Some(key.buffer(slot)).filter(|state| !state.swizzled && !state.records_overlap)?;
                let bytes = match access.transfer {
                    Transfer::Formatted { format, .. } => {
                        let layout = format.or(state.format.map(|(format, _)| format)).and_then(|found| found.layout());
                        layout.map_or(WIDEST_ELEMENT, |layout| layout.bytes())
                    }
                    _ => access.bytes,
                };
                let offset = coordinate(&[offset, args[arg::SCALAR_OFFSET]], bytes)?;
                footprint(smallvec![offset, coordinate(&[args[arg::INDEX]], 1)?], 0)
            }
            _ => None,
        }
    }

    /// The pairs of coordinates that can be compared.
    pub fn common<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (&'a Coordinate, &'a Coordinate)> {
        let count = if self.resource == other.resource { usize::MAX } else { self.absolute.min(other.absolute) };
        self.coordinates.iter().zip(&other.coordinates).take(count)
    }
}

impl Summer<'_> {
    fn add_term(&mut self, value: Value, factor: i64, counts_rounds: bool) {
        match self.sum.terms.iter_mut().find(|term| (term.value, term.counts_rounds) == (value, counts_rounds)) {
            Some(term) => term.factor += factor,
            None => self.sum.terms.push(Term { value, factor, counts_rounds }),
        }
    }

    /// Adds `factor` times the low 32 bits of `value`.
    fn add(&mut self, value: Value, factor: i64, depth: u32) {
        let (f, value) = (self.f, self.f.given(self.predicate, value));
        let signed = |value: Value| f.constant(value).map(|bits| i64::from(bits as i32));
        if let Some(constant) = signed(value) {
            self.sum.constant = i64::from((self.sum.constant + factor * constant) as i32);
            return;
        }
        let scaled = |by: i64| Some(factor * by).filter(|factor| factor.abs() <= LARGEST_FACTOR);
        let only = |part: Value, factor: i64| [(part, factor), (Value::ZERO, 0)];
        let parts = match (f.op(value), f.args(value)) {
            _ if depth == 0 || self.sum.terms.len() > MOST_TERMS => None,
            (Op::Low, &[x]) | (Op::Pack, &[x, _]) => Some(only(x, factor)),
            (Op::And, &[x, y]) if signed(y) == Some(LOW_24_BITS) && factor != 0 => {
                let (whole, known) = (self.sum.clone(), self.sum.terms.len());
                self.add(x, factor, depth - 1);
                self.sum.modulus = self.sum.modulus.min((factor & -factor) * (LOW_24_BITS + 1));
                // Of any other value, the bound that the mask gives says more than the parts do.
                if self.sum.terms[known..].iter().all(|term| f[term.value].uniform || id_axis(f, term.value).is_some())
                {
                    return;
                }
                self.sum = whole;
                None
            }
            (Op::Add, &[x, y]) => Some([(x, factor), (y, factor)]),
            (Op::Or, &[x, y]) if f.may_set(x) & f.may_set(y) == 0 => Some([(x, factor), (y, factor)]),
            (Op::Sub, &[x, y]) => Some([(x, factor), (y, -factor)]),
            (Op::Mul, &[x, y]) => signed(y).and_then(scaled).map(|factor| only(x, factor)),
            (Op::Shl, &[x, y]) => {
                signed(y).filter(|n| (0..32).contains(n)).and_then(|n| scaled(1 << n)).map(|factor| only(x, factor))
            }
            (Op::Phi, _) if f.ty(value) == Ty::B32 => {
                if let Some((start, step)) = induction(f, self.cfg, value)
                    && let Some(step) = scaled(step)
                {
                    self.add_term(value, step, true);
                    // The predicate says nothing about what a value was in other rounds.
                    let predicate = std::mem::replace(&mut self.predicate, Value::TRUE);
                    self.add(start, factor, depth - 1);
                    self.predicate = predicate;
                    return;
                }
                None
            }
            _ => None,
        };
        match parts {
            Some(parts) => parts.into_iter().for_each(|(part, factor)| self.add(part, factor, depth - 1)),
            None => self.add_term(value, factor, false),
        }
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

/// Which of a lane's ids `value` is: an axis of the local id, or 3 for its number.
pub fn id_axis(f: &Function, value: Value) -> Option<usize> {
    match f.op(value) {
        Op::LocalId => Some(f[value].imm() as usize),
        Op::LocalIndex | Op::LaneId => Some(3),
        _ => None,
    }
}
