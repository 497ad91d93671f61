//! `v_wmma_*`: D = A * B + C on 16 by 16 matrices that are spread over the wave, as shuffles and dot products.
//!
//! Lanes come in groups of 16. Lane n of each group holds a piece of row n of A and the matching piece of column n of
//! B, so an element of D is a sum over the groups. A lane's elements of C and D are in its own column: in wave32, rows
//! 0 to 7 in the first group and 8 to 15 in the second; in wave64, the groups start at rows 0, 8, 4 and 12.

use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::{Format, Inst, Modifiers, Opcode, Operand};
use rdna_recomp_ir::float::small::to_bfloat;
use rdna_recomp_ir::{Builder, Op, Ty, Value};

use super::alu::Alu;
use super::bytes::join_words;
use super::integer::chain;
use super::small::{BF8, Element, FP8};
use crate::cx::Cx;
use crate::variables::Var;

const GROUP: u32 = 16;

/// The elements of A and B, and those of C and D if they have 16 bits.
fn elements(inst: &Inst) -> Option<([Element; 2], Option<Element>)> {
    use Opcode::*;
    let integers = |bits| [0, 1].map(|at| Element::Integer(bits, inst.modifiers().neg >> at & 1 != 0));
    Some(match inst.opcode {
        VWmmaF3216x16x16F16 => ([Element::F16; 2], None),
        VWmmaF3216x16x16Bf16 => ([Element::Bf16; 2], None),
        VWmmaF1616x16x16F16 => ([Element::F16; 2], Some(Element::F16)),
        VWmmaBf1616x16x16Bf16 => ([Element::Bf16; 2], Some(Element::Bf16)),
        VWmmaI3216x16x16Iu8 => (integers(8), None),
        VWmmaI3216x16x16Iu4 | VWmmaI3216x16x32Iu4 => (integers(4), None),
        VWmmaF3216x16x16Fp8Fp8 => ([FP8, FP8], None),
        VWmmaF3216x16x16Fp8Bf8 => ([FP8, BF8], None),
        VWmmaF3216x16x16Bf8Fp8 => ([BF8, FP8], None),
        VWmmaF3216x16x16Bf8Bf8 => ([BF8, BF8], None),
        _ => return None,
    })
}

pub(super) fn lift(cx: &mut Cx<'_>, inst: &Inst) -> Result<(), Fault> {
    let (factors, narrow) = elements(inst).ok_or_else(|| Fault::unsupported("sparse matrices are not translated"))?;
    let (Modifiers { neg, neg_hi, clamp, .. }, Operand::Vgpr(first)) = (inst.modifiers(), inst.dst) else {
        return Ok(());
    };
    let is_integer = matches!(factors[0], Element::Integer(..));
    let [left, right] = [0, 1].map(|index| {
        let has_signs = matches!(factors[index], Element::F16 | Element::Bf16);
        let signs = u32::from(neg >> index & 1) << 15 | u32::from(neg_hi >> index & 1) << 31;
        let words = registers(cx, inst, index, Format::B32);
        words.into_iter().map(|word| cx.b.xor(word, if has_signs { signs } else { 0 })).collect::<Vec<_>>()
    });
    let mut sums = addends(cx, inst, narrow);
    if !is_integer {
        let (kept, flipped) = (!(u32::from(neg_hi >> 2 & 1) << 31), u32::from(neg >> 2 & 1) << 31);
        let kept = cx.b.u32(kept);
        sums.iter_mut().for_each(|sum| *sum = chain(&mut cx.b, [Op::And, Op::Xor], [*sum, kept], flipped));
    }

    // The smallest operands fill only half of a wave64.
    let groups = if inst.info().src[0].is_tile() { cx.b.entry.wave / GROUP } else { 2 };
    let mut alu = Alu::new(cx, if is_integer { Format::I32 } else { Format::F32 }, clamp);
    let lane = alu.b.lane_id();
    let (column, first_row) = (alu.b.and(lane, GROUP - 1), first_row(alu.b, lane));
    for (step, sum) in (0u32..).zip(&mut sums) {
        let (row, mut pairs) = (alu.b.add(first_row, step), Vec::new());
        for group in 0..groups {
            let lanes = [row, column].map(|lane| alu.b.add(lane, group * GROUP));
            let fetched = left.iter().zip(&right).map(|(&x, &y)| [(x, lanes[0]), (y, lanes[1])]);
            pairs.extend(fetched.map(|pair| pair.map(|(word, lane)| alu.b.binary(Op::Shuffle, word, lane))));
        }
        *sum = match is_integer {
            true => alu.integer_dot(factors, &pairs, *sum),
            false => pairs.into_iter().fold(*sum, |sum, words| alu.float_dot(factors, words, sum)),
        };
    }

    let b = &mut cx.b;
    let join = |pair: &[Value]| match narrow {
        Some(Element::Bf16) => {
            let [low, high] = [0, 1].map(|at| to_bfloat(b, pair[at]));
            join_words(b, low, high)
        }
        _ => {
            let [low, high] = [0, 1].map(|at| b.convert(pair[at], Ty::B16));
            b.join_halves(low, high)
        }
    };
    let words = if narrow.is_some() { sums.chunks(2).map(join).collect() } else { sums };
    // It runs in every lane, whatever EXEC holds.
    (first..=u8::MAX).zip(words).for_each(|(number, word)| cx.set(Var::vgpr(number), word));
    Ok(())
}

fn first_row(b: &mut Builder, lane: Value) -> Value {
    let (lower, later) = (b.and(lane, GROUP), b.and(lane, 2 * GROUP));
    let (eights, fours) = (b.shr(lower, 1), b.shr(later, 3));
    b.or(eights, fours)
}

/// A constant, which is read as `format`, fills every register.
fn registers(cx: &mut Cx<'_>, inst: &Inst, index: usize, format: Format) -> Vec<Value> {
    let count = inst.info().src[index].dwords(cx.source.wave);
    let word = |at| match inst.src[index] {
        Operand::Vgpr(first) => cx.whole_vgpr(first.wrapping_add(at)),
        constant => cx.dword(constant, format, inst.literal),
    };
    (0..count).map(word).collect()
}

fn addends(cx: &mut Cx<'_>, inst: &Inst, narrow: Option<Element>) -> Vec<Value> {
    let Some(element) = narrow else { return registers(cx, inst, 2, Format::B32) };
    let words = registers(cx, inst, 2, if element == Element::F16 { Format::F16 } else { Format::Bf16 });
    let is_constant = !matches!(inst.src[2], Operand::Vgpr(_));
    let halves = words.into_iter().map(|word| element.parts(&mut cx.b, word));
    halves.flat_map(|halves| [halves[0], halves[usize::from(!is_constant)]]).collect()
}
