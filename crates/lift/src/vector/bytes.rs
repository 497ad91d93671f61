//! Operations on the bytes and other small parts of a dword: sums of differences, dot products and permutes.

use rdna_recomp_decoder::Opcode;
use rdna_recomp_ir::{Builder, Op, Value};
use smallvec::SmallVec;

use super::alu::Alu;
use super::integer::{chain, funnel_shift, saturate};

impl Alu<'_> {
    pub(super) fn bytes(&mut self, opcode: Opcode, [x, y, z]: [Value; 3]) -> Option<Value> {
        use Opcode::*;
        Some(match opcode {
            VSadU8 | VMsadU8 | VSadHiU8 | VSadU16 | VSadU32 => {
                let width = if opcode == VSadU32 {
                    32
                } else if opcode == VSadU16 {
                    16
                } else {
                    8
                };
                let distance = distance(self.b, [x, y], width, opcode == VMsadU8);
                let distance = self.b.shl(distance, if opcode == VSadHiU8 { 16 } else { 0 });
                self.sum(Op::Add, distance, z)
            }
            VQsadPkU16U8 | VMqsadPkU16U8 => {
                let b = &mut *self.b;
                let (distances, totals) = (sliding_distances(b, x, y, opcode == VMqsadPkU16U8), b.halves(z));
                let [p, q, r, s] = [0, 1, 2, 3].map(|at: usize| {
                    let total = b.field(totals[at / 2], 16 * (at as u32 % 2), 16);
                    chain(b, [Op::Add, if self.saturates { Op::UMin } else { Op::And }], [total, distances[at]], 0xffff)
                });
                let (low, high) = (join_words(b, p, q), join_words(b, r, s));
                b.pack(low, high)
            }
            VMqsadU32U8 => {
                let distances = sliding_distances(self.b, x, y, true);
                let totals = [0, 1, 2, 3].map(|at| {
                    let total = self.b.extract(z, at);
                    self.sum(Op::Add, distances[at], total)
                });
                self.b.vector(&totals)
            }
            VLerpU8 => average_bytes(self.b, x, y, z),
            VPermB32 => permute(self.b, [y, x], z),
            VSatPkU8I16 => {
                let [low, high] = [0, 16].map(|offset| {
                    let half = self.b.signed_field(x, offset, 16);
                    saturate(self.b, half, 8, false)
                });
                let high = self.b.shl(high, 8);
                self.b.or(low, high)
            }
            VDot2I32I16 | VDot2U32U16 => self.dot(x, y, z, 16),
            VDot4I32I8 | VDot4U32U8 | VDot4cI32I8 => self.dot(x, y, z, 8),
            VDot8I32I4 | VDot8U32U4 => self.dot(x, y, z, 4),
            _ => return None,
        })
    }

    fn dot(&mut self, x: Value, y: Value, addend: Value, width: u32) -> Value {
        let pairs: SmallVec<[_; 8]> =
            (0..32 / width).map(|at| [x, y].map(|word| self.part(word, at * width, width))).collect();
        self.products(&pairs, addend)
    }
}

/// The low 16 bits of each, as one dword.
pub(super) fn join_words(b: &mut Builder, low: Value, high: Value) -> Value {
    let (low, high) = (b.and(low, 0xffff), b.shl(high, 16));
    b.or(low, high)
}

/// The sum of the parts' unsigned distances. A masked sum leaves out the parts where the reference is 0.
fn distance(b: &mut Builder, [sample, reference]: [Value; 2], width: u32, masked: bool) -> Value {
    (0..32 / width).fold(Value::ZERO, |sum, at| {
        let [x, y] = [sample, reference].map(|word| b.field(word, at * width, width));
        let smaller = b.umin(x, y);
        let difference = chain(b, [Op::UMax, Op::Sub], [x, y], smaller);
        let ignored = if masked { b.eq(y, 0) } else { Value::FALSE };
        let difference = b.select(ignored, 0, difference);
        b.add(sum, difference)
    })
}

/// The distances to the four dwords that start at the first four bytes of `samples`.
fn sliding_distances(b: &mut Builder, samples: Value, reference: Value, masked: bool) -> [Value; 4] {
    let [low, high] = b.halves(samples);
    [0, 8, 16, 24].map(|offset| {
        let offset = b.u32(offset);
        let window = funnel_shift(b, high, low, offset);
        distance(b, [window, reference], 8, masked)
    })
}

/// `(x + y + rounding) / 2` in each byte, written so that nothing carries between bytes.
fn average_bytes(b: &mut Builder, x: Value, y: Value, rounding: Value) -> Value {
    let differing = b.xor(x, y);
    let halved = b.shr(differing, 1);
    let halved = b.and(halved, 0x7f7f_7f7f);
    let floor = chain(b, [Op::And, Op::Add], [x, y], halved);
    let up = chain(b, [Op::And, Op::And], [differing, rounding], 0x0101_0101);
    b.add(floor, up)
}

fn permute(b: &mut Builder, words: [Value; 2], selectors: Value) -> Value {
    const FIRST_SIGN: u32 = 8;
    const ZERO: u32 = 12;
    let pick = |b: &mut Builder, selector, bit: u32| {
        let high = b.test(selector, bit);
        b.select(high, words[1], words[0])
    };
    (0..4).fold(Value::ZERO, |result, at| {
        let selector = b.field(selectors, 8 * at, 8);
        let (word, index) = (pick(b, selector, 4), b.and(selector, 3));
        let offset = b.shl(index, 3);
        let byte = b.ternary(Op::UField, word, offset, 8);

        let (word, odd) = (pick(b, selector, 2), b.test(selector, 1));
        let sign_bit = b.select(odd, 31, 15);
        let sign = b.ternary(Op::SField, word, sign_bit, 1);
        let sign = b.and(sign, 0xff);

        let is_zero = b.eq(selector, ZERO);
        let fixed = b.select(is_zero, 0, 0xff);
        let (is_byte, is_sign) = (b.ult(selector, FIRST_SIGN), b.ult(selector, ZERO));
        let filler = b.select(is_sign, sign, fixed);
        let chosen = b.select(is_byte, byte, filler);
        let placed = b.shl(chosen, 8 * at);
        b.or(result, placed)
    })
}
