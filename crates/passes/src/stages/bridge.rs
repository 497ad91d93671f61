//! Gives a pixel shader its weights and its vertices' values on a host without barycentrics.

use rdna_recomp_ir::graphics::{Mode, Port, Slot};
use rdna_recomp_ir::{Builder, Function, Model, Op, Ty, Value};
use rdna_recomp_state::graphics::{Primitive, VertexLayout};

use super::generated;
use crate::lower::graphics::{Inputs, Route};

pub fn geometry_shader(inputs: &Inputs) -> Function {
    let layout = &inputs.layout;
    let mut b = generated(Model::Geometry);
    b.f.entry.modes.push(Mode::Emits {
        input: layout.primitive,
        output: layout.primitive,
        vertices: layout.primitive as u32,
    });
    for vertex in 0..layout.primitive as u32 {
        built_ins(&mut b, layout, vertex);
        let own = b.u32(vertex);
        hand_on(&mut b, inputs, own, |b, parameter, vertex| {
            b.load_port(Port { vertices: layout.primitive as u32, ..Port::input(Slot::Location(parameter)) }, &[vertex])
        });
        b.inst(Op::EmitVertex, Ty::Void, &[], 0);
    }
    b.finish()
}

fn load(b: &mut Builder, layout: &VertexLayout, port: Port, vertex: u32, element: Option<Value>) -> Value {
    let indices: smallvec::SmallVec<[Value; 2]> = std::iter::once(b.u32(vertex)).chain(element).collect();
    b.load_port(Port { vertices: layout.primitive as u32, ..port }, &indices)
}

fn built_ins(b: &mut Builder, layout: &VertexLayout, vertex: u32) {
    let point_size = (layout.primitive == Primitive::Point).then_some(Slot::PointSize);
    for slot in std::iter::once(Slot::Position).chain(point_size) {
        let value = load(b, layout, Port::input(slot), vertex, None);
        b.store_slot(slot, value);
    }
    for (slot, distances) in [Slot::ClipDistance, Slot::CullDistance].into_iter().zip(layout.distance_counts()) {
        let port = Port { length: distances, ..Port::input(slot) };
        for element in 0..port.length {
            let element = b.u32(element);
            let value = load(b, layout, port, vertex, Some(element));
            b.store_port(Port { is_output: true, ..port }, &[element], value);
        }
    }
    let Some(location) = layout.routing_location() else { return };
    let routing = load(b, layout, Port::input(Slot::Location(location)), layout.provoking_vertex, None);
    for (channel, (slot, is_used)) in
        [(Slot::Layer, layout.layer), (Slot::ViewportIndex, layout.viewport)].into_iter().enumerate()
    {
        if is_used {
            let value = b.extract(routing, channel);
            b.store_slot(slot, value);
        }
    }
}

/// Stores the parameters and weights of the corner `own`. `load` gives a parameter of any corner.
///
/// A flat value is the same in every vertex, so it does not matter which one provokes.
pub fn hand_on(b: &mut Builder, inputs: &Inputs, own: Value, mut load: impl FnMut(&mut Builder, u32, Value) -> Value) {
    let layout = &inputs.layout;
    for (parameter, (route, first)) in (0..).zip(inputs.parameters) {
        let corners = match route {
            Route::Unread => continue,
            Route::Flat => vec![b.u32(layout.provoking_vertex)],
            Route::Interpolated => vec![own],
            Route::PerVertex => (0..layout.primitive as u32).map(|corner| b.u32(corner)).collect(),
        };
        for (location, corner) in (first..).zip(corners) {
            let value = load(b, parameter, corner);
            b.store_slot(Slot::Location(location), value);
        }
    }
    for (_, location) in inputs.weights.into_iter().filter(|&(pairs, _)| pairs != 0) {
        let weights = [0, 1, 2].map(|corner| {
            let is_own = b.eq(own, corner);
            b.select(is_own, 1.0, 0)
        });
        let weights = b.vector(&weights);
        b.store_port(Port { ty: Ty::Vec3, ..Port::output(Slot::Location(location)) }, &[], weights);
    }
}
