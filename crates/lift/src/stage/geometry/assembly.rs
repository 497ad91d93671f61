//! Input assembly: from a primitive's number to the indices of its vertices.

use rdna_recomp_ir::{Builder, Value};
use rdna_recomp_runtime::launch::contract::{self, CORNER_BIAS, CORNER_BITS, Constant, FAN_CENTRE};
use rdna_recomp_runtime::launch::emit::{constant, index_at, mul_add, read};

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
