//! Rectangle lists: a geometry shader adds the fourth corner, unless the vertices are drawn from memory.
//!
//! The three that are given may come in any order, so the right angle is found: it lies opposite the longest side.
//! Both triangles hold the provoking vertex, so flat inputs keep their bits.

use rdna_recomp_ir::graphics::{Mode, Port, Slot};
use rdna_recomp_ir::{Builder, Function, Model, Op, Ty, Value};
use rdna_recomp_state::graphics::{Primitive, VertexLayout};

use super::generated;

/// The geometry shader that goes after the vertex shader `before`.
pub fn expander(before: &Function, layout: &VertexLayout) -> Function {
    let mut builder = generated(Model::Geometry);
    let b = &mut builder;
    b.f.entry.modes.push(Mode::Emits { input: Primitive::Triangle, output: Primitive::Triangle, vertices: 6 });
    // Turned so that the provoking vertex is first.
    let given = [0, 1, 2].map(|corner| b.u32((layout.provoking_vertex + corner) % 3));
    let load = |b: &mut Builder, port: Port, element: Option<u32>| {
        let element = element.map(|element| b.u32(element));
        given.map(|vertex| {
            let indices: Vec<Value> = std::iter::once(vertex).chain(element).collect();
            b.load_port(Port { is_output: false, vertices: 3, ..port }, &indices)
        })
    };
    let positions = load(b, Port::input(Slot::Position), None);
    let right_angle = right_angle(b, positions);

    let mut outputs = Vec::new();
    for store in before.values() {
        let Some(&port) = before.port_of(store).filter(|port| port.is_output) else { continue };
        let element =
            before.args(store).get(1).and_then(|&element| before.constant(element)).map(|element| element as u32);
        let values = match (port.slot, layout.routing_location()) {
            (Slot::PointSize, _) | (Slot::Layer | Slot::ViewportIndex, None) => continue,
            (Slot::Layer | Slot::ViewportIndex, Some(location)) => {
                let [routing, ..] = load(b, Port::input(Slot::Location(location)), None);
                [b.extract(routing, usize::from(port.slot == Slot::ViewportIndex)); 4]
            }
            _ => {
                let values = load(b, port, element);
                all_corners(b, values, right_angle)
            }
        };
        outputs.push((port, element, values));
    }
    for triangle in triangles(layout) {
        for corner in triangle {
            outputs.iter().for_each(|&(port, element, values)| b.store_element(port, element, values[corner]));
            b.inst(Op::EmitVertex, Ty::Void, &[], 0);
        }
        b.inst(Op::EndPrimitive, Ty::Void, &[], 0);
    }
    builder.finish()
}

/// The two triangles, as places in what [`all_corners`] gives.
pub fn triangles(layout: &VertexLayout) -> [[usize; 3]; 2] {
    if layout.provoking_vertex == 0 { [[0, 1, 2], [0, 2, 3]] } else { [[1, 2, 0], [2, 3, 0]] }
}

/// Whether the right angle is at the second vertex, and whether it is at the third.
pub fn right_angle(b: &mut Builder, positions: [Value; 3]) -> [Value; 2] {
    let [first, second, third] = [1, 2, 0].map(|from| {
        [0, 1].into_iter().fold(Value::ZERO, |sum, axis| {
            let [x, y] = [from, (from + 1) % 3].map(|vertex| b.extract(positions[vertex], axis));
            let side = b.fsub(x, y);
            let square = b.fmul(side, side);
            b.fadd(sum, square)
        })
    });
    let beats = |b: &mut Builder, side: Value, others: [Value; 2]| {
        let [x, y] = others.map(|other| b.flt(other, side));
        b.and(x, y)
    };
    [beats(b, second, [first, third]), beats(b, third, [first, second])]
}

/// An output at all four corners, in the triangle's own direction from its first vertex.
pub fn all_corners(b: &mut Builder, [p, q, r]: [Value; 3], [at_second, at_third]: [Value; 2]) -> [Value; 4] {
    let by_angle = |b: &mut Builder, [first, second, third]: [Value; 3]| {
        let chosen = b.select(at_third, third, first);
        b.select(at_second, second, chosen)
    };
    let [angle, one, other] = [[p, q, r], [q, p, p], [r, r, q]].map(|choices| by_angle(b, choices));
    let fourth: Vec<Value> = (0..b.ty(p).components())
        .map(|channel| {
            let [angle, one, other] = [angle, one, other].map(|value| b.extract(value, channel));
            // A position shares x with one neighbour and y with the other, and rounding must not move it.
            let (side, follows_one) = (b.fsub(one, angle), b.eq(other, angle));
            let sum = b.fadd(other, side);
            b.select(follows_one, one, sum)
        })
        .collect();
    let s = b.vector(&fourth);
    [p, by_angle(b, [q, q, s]), by_angle(b, [s, r, q]), by_angle(b, [r, s, r])]
}
