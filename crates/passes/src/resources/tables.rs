//! Recognises a descriptor that is loaded from a table whose base the CPU knows, so that the mirror can serve it.
//!
//! ```text
//! d = scalar_load(user_data[2], read_first(index * 96) + 32)    is slot `index` of a table at +32, with a stride of 96
//! ```
//!
//! The stride is a guess that the module checks: an offset that does not fit it gives a slot past the table's end.

use rdna_recomp_ir::image::Operands;
use rdna_recomp_ir::memory::{Access, Space, arg};
use rdna_recomp_ir::{Function, Op, Value};
use rdna_recomp_runtime::plan::Register;

use super::offsets;
use super::slice::Slicer;

/// How far an offset is taken apart.
const DEEPEST: u32 = 12;
/// A table is read whole if the code cannot index past this many slots.
const MOST_BOUNDED_SLOTS: u32 = 1 << 16;
const HALF_BYTES: u32 = 16;

pub struct TableLoad {
    pub base: [Register; 4],
    pub is_buffer: bool,
    pub start: (Register, u32),
    pub stride: u32,
    pub slots: Option<u32>,
    /// The load's distance from the base is their sum.
    pub offset: (Value, u32),
}

/// `known + first + stride * n`
#[derive(Clone, Copy)]
struct Progression {
    known: Register,
    first: u32,
    stride: u32,
}

/// `halves` are the one `Vec4` of an S#, or the two of a T#.
pub fn find(f: &Function, slicer: &mut Slicer, halves: &[Value]) -> Option<TableLoad> {
    let load = |value: Value| {
        let access = (f.op(value) == Op::ScalarLoad).then(|| Access::from_imm(f[value].imm()))?;
        let args = f.args(value);
        // A constant base is a slot: the load has been planned as data already.
        let is_plain =
            !access.coherent && (access.space == Space::ScalarGlobal || f.constant(args[arg::BASE]).is_none());
        is_plain.then(|| (access.space, &args[arg::BASE..], offsets::split(f, args[arg::OFFSET])))
    };
    let (space, address, mut offset) = load(halves[0])?;
    if halves.len() > 1 && load(halves[1])? != (space, address, (offset.0, offset.1.wrapping_add(HALF_BYTES))) {
        return None;
    }
    let base = match (space, address) {
        (Space::ScalarBuffer, _) => slicer.vector(f, address[0])?,
        (_, &[low, high]) => match (slicer.value(f, low), offset.0) {
            (Some(low), _) => [low, slicer.value(f, high)?, Register::ZERO, Register::ZERO],
            (None, Value::ZERO) => {
                let [x, y] = f.matches(low, Op::Add)?;
                let (low, added) = [(x, y), (y, x)].into_iter().find_map(|(x, y)| Some((slicer.value(f, x)?, y)))?;
                offset.0 = added;
                [low, without_carry(f, slicer, high)?, Register::ZERO, Register::ZERO]
            }
            _ => return None,
        },
        _ => return None,
    };
    let Progression { known, first, stride } = progression(f, slicer, offset.0, DEEPEST);
    if stride < HALF_BYTES * halves.len() as u32 || stride % 4 != 0 {
        return None;
    }
    let first = first.wrapping_add(offset.1) as i32;
    let first = if first < 0 { i64::from(first).rem_euclid(stride.into()) as u32 } else { first as u32 };
    let last = offsets::bounds(f, offset.0)[1].checked_add(offset.1).and_then(|last| last.checked_sub(first));
    let slots =
        last.map(|last| last / stride + 1).filter(|&slots| slots <= MOST_BOUNDED_SLOTS && known == Register::ZERO);
    Some(TableLoad { base, is_buffer: space == Space::ScalarBuffer, start: (known, first), stride, slots, offset })
}

/// The high half of an address, before an offset's carry was added to it.
fn without_carry(f: &Function, slicer: &mut Slicer, high: Value) -> Option<Register> {
    slicer.value(f, high).or_else(|| {
        let [x, y] = f.matches(high, Op::Add)?;
        [(x, y), (y, x)].into_iter().filter(|&(_, carry)| f.may_set(carry) == 1).find_map(|(x, _)| slicer.value(f, x))
    })
}

fn progression(f: &Function, slicer: &mut Slicer, value: Value, depth: u32) -> Progression {
    let by_bits =
        Progression { known: Register::ZERO, first: 0, stride: 1 << f.may_set(value).trailing_zeros().min(31) };
    if let Some(constant) = f.constant(value) {
        return Progression { first: constant as u32, stride: 0, ..by_bits };
    }
    let Some(depth) = depth.checked_sub(1) else { return by_bits };
    if let Some(known) = slicer.value(f, value) {
        return Progression { known, first: 0, stride: 0 };
    }
    let mut of = |value| progression(f, slicer, value, depth);
    let scaled = |inner: Progression, factor: u32| {
        let (first, stride) = if inner.known == Register::ZERO { (inner.first, inner.stride) } else { (0, 1) };
        // A constant index may be negative, and the table starts at 0 in any case.
        stride
            .checked_mul(factor)
            .filter(|_| first == 0)
            .or(Some(factor))
            .map(|stride| Progression { stride, ..by_bits })
    };
    let found = match (f.op(value), f.args(value)) {
        (Op::ReadFirst | Op::ReadLane, &[inner, ..]) => Some(of(inner)),
        (Op::Select, &[_, inner, other] | &[_, other, inner]) if f.op(other) == Op::Undef => Some(of(inner)),
        (Op::And, &[inner, mask]) if f.constant(mask) == Some((!3u32).into()) => Some(of(inner)),
        (Op::Mul, &[inner, factor]) => f.constant(factor).and_then(|factor| scaled(of(inner), factor as u32)),
        (Op::Shl, &[inner, count]) => f.constant(count).and_then(|count| scaled(of(inner), 1 << (count % 32))),
        (Op::Add, &[x, y]) => {
            let (x, y) = (of(x), of(y));
            let known =
                if x.known == Register::ZERO { Some(y.known) } else { (y.known == Register::ZERO).then_some(x.known) };
            known.map(|known| Progression {
                known,
                first: x.first.wrapping_add(y.first),
                stride: gcd(x.stride, y.stride),
            })
        }
        _ => None,
    };
    found.unwrap_or(by_bits)
}

fn gcd(mut x: u32, mut y: u32) -> u32 {
    while y != 0 {
        (x, y) = (y, x % y);
    }
    x
}

/// Takes the descriptors out of the instructions that the mirror serves, so that nothing loads them.
pub fn forget_descriptors(f: &mut Function) {
    for value in f
        .values()
        .filter(|&value| matches!(f.op(value), Op::ImageRead | Op::ImageQuad | Op::ImageWrite))
        .collect::<Vec<_>>()
    {
        let tables = Operands::of(f, value, |arg| arg).tables.and_then(|tables| f.matches::<4>(tables, Op::Vector));
        let Some([image, _, sampler, _]) = tables else { continue };
        for (table, args) in [(image, 1..3), (sampler, 3..4)] {
            if table != Value::ZERO {
                f.args_mut(value)[args].fill(Value::ZERO);
            }
        }
    }
    crate::simplify::simplify(f);
}
