//! Input assembly: from a primitive's number to the indices of its vertices.

use rdna_recomp_ir::memory::{Array, Element, Storage};
use rdna_recomp_ir::op::ordered;
use rdna_recomp_ir::{Builder, BuiltIn, Function, Global, Model, Op, Ty, Value};
use rdna_recomp_runtime::launch::contract::{self, CORNER_BIAS, CORNER_BITS, Constant, FAN_CENTRE, HELPER_LANES};

use super::buffers::{constant, read, write};
use super::{generated, mul_add, when};

/// The index at a position that the draw has. Anything, if it has no indices.
fn index_at(b: &mut Builder, position: Value) -> Value {
    let [bytes, offset] = [Constant::IndexBytes, Constant::IndexOffset].map(|which| constant(b, which));
    let byte = mul_add(b, position, bytes, offset);
    let (dword, low_bit) = (b.shr(byte, 2), b.shl(byte, 3));
    let word = read(b, contract::INDICES, dword);
    let index = b.shr(word, low_bit);
    // Shifts count modulo 32, so this is 0 for a whole dword.
    let (unused_bits, ones) = (b.mul(bytes, 8u32.wrapping_neg()), b.u32(u32::MAX));
    let mask = b.shr(ones, unused_bits);
    b.and(index, mask)
}

/// The number that the guest is given for the vertex at a position of the draw.
pub fn vertex_number(b: &mut Builder, position: Value) -> Value {
    let [bytes, first] = [Constant::IndexBytes, Constant::FirstVertex].map(|which| constant(b, which));
    let (index, is_indexed) = (index_at(b, position), b.ne(bytes, 0));
    let number = b.select(is_indexed, index, position);
    b.add(number, first)
}

pub fn instance_number(b: &mut Builder, instance: Value) -> Value {
    let first = constant(b, Constant::FirstInstance);
    b.add(instance, first)
}

/// The entry of `STRIPS` if the draw has restarts, and otherwise `plain`.
fn strip_entry(b: &mut Builder, index: Value, plain: [Value; 2]) -> [Value; 2] {
    let restarts = constant(b, Constant::Restarts);
    let (index, restarts) = (b.mul(index, restarts), b.ne(restarts, 0));
    let entry = read(b, contract::STRIPS, index);
    [0, 1].map(|half| {
        let found = b.extract(entry, half);
        b.select(restarts, found, plain[half])
    })
}

/// The primitives of one instance.
pub fn primitive_count(b: &mut Builder) -> Value {
    let most = constant(b, Constant::PerInstance);
    strip_entry(b, Value::ZERO, [most, Value::ZERO])[0]
}

/// Where a corner of one of an instance's `count` primitives lies in the draw.
pub fn corner_position(b: &mut Builder, primitive: Value, count: Value, corner: Value) -> Value {
    let next = b.add(primitive, 1);
    let is_last = b.eq(next, count);
    let last = b.select(is_last, 1, 0);
    let place = mul_add(b, primitive, 2, last);
    let [start, place] = strip_entry(b, next, [Value::ZERO, place]);

    let (number, last) = (b.shr(place, 1), b.and(place, 1));
    let (is_first, odd) = (b.eq(number, 0), b.and(number, 1));
    let case = b.select(is_first, 2, odd);
    let case = mul_add(b, last, 3, case);
    let table = b.add(case, Constant::CornerTables as u32);
    let (table, shift) = (read(b, contract::CONSTANTS, table), b.mul(corner, CORNER_BITS));
    let entry = b.shr(table, shift);
    let entry = b.field(entry, 0, CORNER_BITS);

    let (step, distance) = (constant(b, Constant::Step), b.sub(entry, CORNER_BIAS));
    let (along, is_centre) = (mul_add(b, number, step, distance), b.eq(entry, FAN_CENTRE));
    let along = b.select(is_centre, 0, along);
    b.add(start, along)
}

/// The compute shader that fills `STRIPS`. Each lane of its one group takes an equal run of the indices.
pub fn find_strips() -> Function {
    let mut builder = generated(Model::Compute);
    let b = &mut builder;
    let (lane, count) = (b.built_in(BuiltIn::LocalInvocationIndex), constant(b, Constant::Count));
    let length = b.binary(Op::UDiv, count, HELPER_LANES);
    let length = b.add(length, 1);
    let begin = b.mul(lane, length);
    let run = [begin, b.add(begin, length)].map(|position| b.umin(position, count));

    let [last_start, _] = walk(b, run, [Value::ZERO; 2], false);
    let start = scan(b, Op::UMax, last_start);
    let [_, found] = walk(b, run, [start, Value::ZERO], false);
    let before = scan(b, Op::Add, found);
    let [_, total] = walk(b, run, [start, before], true);
    let is_last = b.eq(lane, HELPER_LANES - 1);
    when(b, is_last, |b| {
        let entry = b.vector(&[total, Value::ZERO]);
        write(b, contract::STRIPS, Value::ZERO, entry);
    });
    builder.finish()
}

/// Whether a position holds the restart index, or is past the last.
fn ends_strip(b: &mut Builder, position: Value) -> Value {
    let [count, restart] = [Constant::Count, Constant::RestartIndex].map(|which| constant(b, which));
    let is_past = b.ule(count, position);
    let position = b.select(is_past, 0, position);
    let index = index_at(b, position);
    let restarts = b.eq(index, restart);
    b.or(is_past, restarts)
}

/// Carries the current strip's start, and the count of primitives so far, through a run of the indices.
fn walk(b: &mut Builder, [begin, end]: [Value; 2], [start, found]: [Value; 2], records: bool) -> [Value; 2] {
    let [span, step] = [Constant::Span, Constant::Step].map(|which| constant(b, which));
    let open = b.begin_loop([begin, start, found]);
    let [position, start, found] = open.values;
    let (next, is_inside, restarts) = (b.add(position, 1), b.ult(position, end), ends_strip(b, position));
    let restarts = b.and(is_inside, restarts);
    let start = b.select(restarts, next, start);

    let length = b.sub(next, start);
    let (is_long_enough, extra) = (b.ule(span, length), b.sub(length, span));
    let [number, rest] = super::divide(b, extra, step);
    let (is_whole, may_complete) = (b.eq(rest, 0), b.and(is_inside, is_long_enough));
    let completes = b.and(may_complete, is_whole);
    let one = b.select(completes, 1, 0);
    let found = b.add(found, one);
    if records {
        when(b, completes, |b| {
            // Only strips with adjacency treat their last primitive apart, and those go two vertices at a time.
            let [here, after] = [next, b.add(next, 1)].map(|position| ends_strip(b, position));
            let is_last = b.or(here, after);
            let last = b.select(is_last, 1, 0);
            let place = mul_add(b, number, 2, last);
            let entry = b.vector(&[start, place]);
            write(b, contract::STRIPS, found, entry);
        });
    }
    let again = b.ult(next, end);
    b.end_loop(open, [next, start, found], again);
    [start, found]
}

/// Joins the values of all earlier lanes by `op`, whose identity is 0.
fn scan(b: &mut Builder, op: Op, value: Value) -> Value {
    let shared =
        b.f.globals.push(Global::Array(Array { storage: Storage::Shared(HELPER_LANES), element: Element::Dword }));
    let lane = b.built_in(BuiltIn::LocalInvocationIndex);
    b.inst(Op::ArrayStore, Ty::Void, &[lane, value], shared.0);
    b.inst(Op::GroupBarrier, Ty::Void, &[], ordered::SHARED);
    let open = b.begin_loop([Value::ZERO; 2]);
    let [other, joined] = open.values;
    let (theirs, is_earlier) = (b.inst(Op::ArrayLoad, Ty::B32, &[other], shared.0), b.ult(other, lane));
    let theirs = b.select(is_earlier, theirs, 0);
    let next = [b.add(other, 1), b.binary(op, joined, theirs)];
    let again = b.ult(next[0], lane);
    b.end_loop(open, next, again);
    next[1]
}
