//! Plans one step of an indirect launch, from counts that only the GPU knows.
//!
//! The CPU plans for the most that the draw may hold, and puts one of these before each step. It turns that step's
//! [`Template`] into its constants and its indirect command. A step that the real counts do not reach launches nothing.

use rdna_recomp_ir::{Builder, Entry, Function, Model, Op, Ty, Value};
use rdna_recomp_runtime::launch::LAUNCH_CONSTANTS;
use rdna_recomp_runtime::launch::contract::{self, Constant, Template};
use rdna_recomp_runtime::launch::emit::{array, divide, mul_add, read, write};
use rdna_recomp_runtime::resources::ShaderFaultKind;
use rdna_recomp_runtime::resources::shader_fault::KIND_SHIFT;

use super::when;

fn one_invocation() -> Builder {
    Builder::new(Entry { model: Model::Compute, invocations: [1; 3], ..Entry::default() }, 128)
}

fn template(b: &mut Builder, at: u32) -> Value {
    read(b, contract::TEMPLATE, at)
}

fn argument(b: &mut Builder, index: impl rdna_recomp_ir::Arg) -> Value {
    let first = template(b, Template::ARGUMENTS);
    let at = b.add(first, index);
    read(b, contract::ARGUMENTS, at)
}

fn put(b: &mut Builder, first: u32, values: &[Value]) {
    for (at, &value) in (first..).zip(values) {
        let at = b.u32(at);
        write(b, contract::CONSTANTS, at, value);
    }
}

/// `x - y`, or 0 if that is negative.
fn excess(b: &mut Builder, x: Value, y: Value) -> Value {
    let taken = b.umin(x, y);
    b.sub(x, taken)
}

fn divide_up(b: &mut Builder, x: Value, y: Value) -> Value {
    let [whole, rest] = divide(b, x, y);
    let one = b.umin(rest, 1);
    b.add(whole, one)
}

/// For a dispatch that counts threads.
pub fn plan_threads() -> Function {
    let mut builder = one_invocation();
    let b = &mut builder;
    let threads = [0, 1, 2].map(|axis| argument(b, axis));
    let groups = [0, 1, 2].map(|axis| {
        let lanes = template(b, Template::LANES + axis);
        divide_up(b, threads[axis as usize], lanes)
    });
    put(b, contract::THREADS, &threads);
    put(b, contract::DISPATCH_COMMAND, &groups);
    builder.finish()
}

pub fn plan_draw() -> Function {
    use Constant::*;
    let mut builder = one_invocation();
    let b = &mut builder;
    let given: [Value; LAUNCH_CONSTANTS] = std::array::from_fn(|at| template(b, at as u32));
    let mut constants = given;
    let (of, own) = (|which: Constant| given[which as usize], |at: u32| given[at as usize]);

    let has_count = b.ne(own(Template::DRAW_COUNT), Template::NO_COUNT);
    let count_at = b.select(has_count, own(Template::DRAW_COUNT), 0);
    let draws = read(b, contract::DRAW_COUNT, count_at);
    let is_past = b.ule(draws, of(DrawIndex));
    let is_unused = b.and(has_count, is_past);

    // The arguments of an indexed draw have the first index in third place.
    let indexed = b.umin(of(IndexBytes), 1);
    let (count, instances, first_index) = (argument(b, 0), argument(b, 1), argument(b, 2));
    let [first_vertex, first_instance] = [2, 3].map(|at| {
        let at = b.add(indexed, at);
        argument(b, at)
    });
    let (indices, _) = array(b, contract::INDICES);
    let dwords = b.input(Op::ArrayLength, Ty::B32, indices.0);
    let bytes = b.shl(dwords, 2);
    let bytes = excess(b, bytes, of(IndexOffset));
    let [held, _] = divide(b, bytes, of(IndexBytes));
    let (first_index, is_indexed) = (b.umin(first_index, held), b.ne(indexed, 0));
    let (left, count) = (b.sub(held, first_index), b.select(is_unused, 0, count));
    let room = b.umin(left, of(Count));
    let room = b.select(is_indexed, room, of(Count));
    let (is_long, has_many, is_drawn) = (b.ult(room, count), b.ult(of(Instances), instances), b.ne(count, 0));
    let is_large = b.or(is_long, has_many);
    let is_cut = b.and(is_large, is_drawn);
    when(b, is_cut, |b| {
        let word = b.u32((ShaderFaultKind::Bound as u32 + 1) << KIND_SHIFT);
        write(b, contract::FAULTS, Value::ZERO, word);
    });
    let (count, instances) = (b.umin(count, room), b.umin(instances, of(Instances)));

    let reach = b.add(count, of(Step));
    let reach = excess(b, reach, of(Span));
    let [per_instance, _] = divide(b, reach, of(Step));
    let primitives = b.mul(per_instance, instances);
    let left = excess(b, primitives, of(FirstPatch));
    let batch = b.umin(left, of(Patches));
    let parts = b.mul(batch, own(Template::FACTOR));
    let units = divide_up(b, parts, own(Template::DIVISOR));
    let units = excess(b, units, of(FirstGroup));
    let units = b.umin(units, own(Template::MOST_UNITS));
    let (size, one) = (b.mul(units, own(Template::EACH)), b.u32(1));

    for (which, value) in [
        (Count, count),
        (Instances, instances),
        (FirstVertex, first_vertex),
        (FirstInstance, first_instance),
        (IndexOffset, mul_add(b, first_index, of(IndexBytes), of(IndexOffset))),
        (PerInstance, per_instance),
        (Patches, batch),
    ] {
        constants[which as usize] = value;
    }
    put(b, 0, &constants);
    put(b, contract::DISPATCH_COMMAND, &[size, one, one]);
    put(b, contract::DRAW_COMMAND, &[size, one, Value::ZERO, Value::ZERO]);
    builder.finish()
}
