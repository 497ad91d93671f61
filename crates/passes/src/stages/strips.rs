//! Primitive restart: a pass that finds the strips among a draw's indices, so that any group can find its primitives.

use rdna_recomp_ir::memory::{Array, Element, Storage};
use rdna_recomp_ir::op::ordered;
use rdna_recomp_ir::{Builder, BuiltIn, Function, Global, Model, Op, Ty, Value};
use rdna_recomp_runtime::launch::contract::{self, Constant, HELPER_LANES};
use rdna_recomp_runtime::launch::emit::{constant, divide, index_at, mul_add, write};

use super::{generated, when};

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
    let [number, rest] = divide(b, extra, step);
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
