//! The vertex shader that draws what groups left in memory.
//!
//! It draws a list, with a place for each primitive that a group may export, and can read every vertex of its
//! primitive. So it also does what would take a geometry shader or a feature that the host lacks: it adds a
//! rectangle's fourth corner, culls by distance, and hands a pixel shader its weights.

use rdna_recomp_host::{Feature, Host};
use rdna_recomp_ir::graphics::{Output, Port, Slot, scalar_outputs};
use rdna_recomp_ir::{Builder, Function, Model, Ty, Value};
use rdna_recomp_runtime::launch::contract::{self, Constant, RECTANGLE_VERTICES};
use rdna_recomp_runtime::launch::emit::{NO_PRIMITIVE, constant, corner_of, divide, mul_add, read, vectors};
use rdna_recomp_state::graphics::VertexLayout;

use super::{bridge, generated, rectangles};
use crate::lower::graphics::Inputs;

/// The primitive that an invocation's vertex belongs to.
struct Primitive<'a> {
    layout: &'a VertexLayout,
    /// An exported primitive's dword, or 0 if it is dropped.
    word: Value,
    /// Its group's first vertex in `VERTICES`, and the vectors of each vertex there.
    first: Value,
    stride: Value,
    /// For a rectangle: which of its two triangles this is, and where its right angle lies.
    rectangle: Option<(Value, [Value; 2])>,
}

impl Primitive<'_> {
    fn exported(&self, b: &mut Builder, place: u32, corner: Value) -> Value {
        let vertex = corner_of(b, self.word, corner);
        let (vertex, last) = (b.add(self.first, vertex), b.sub(self.stride, 1));
        // A pixel shader may ask for a parameter that the vertices lack.
        let place = b.umin(last, place);
        let index = mul_add(b, vertex, self.stride, place);
        read(b, contract::VERTICES, index)
    }

    /// The given corners of a rectangle, from the provoking one on.
    fn given(&self, b: &mut Builder, place: u32) -> [Value; 3] {
        [0, 1, 2].map(|corner| {
            let corner = b.u32((self.layout.provoking_vertex + corner) % 3);
            self.exported(b, place, corner)
        })
    }

    /// A vector of a corner of the primitive that is drawn.
    fn vector(&self, b: &mut Builder, place: u32, corner: Value) -> Value {
        let Some((half, right_angle)) = self.rectangle else { return self.exported(b, place, corner) };
        let given = self.given(b, place);
        let (corners, number) = (rectangles::all_corners(b, given, right_angle), mul_add(b, half, 3, corner));
        let order = rectangles::triangles(self.layout).concat();
        (1u32..).zip(&order[1..]).fold(corners[order[0]], |chosen, (at, &corner)| {
            let is_here = b.eq(number, at);
            b.select(is_here, corners[corner], chosen)
        })
    }
}

/// Draws vertices that have `outputs`.
pub fn draw_outputs(outputs: &[Output], layout: &VertexLayout, host: &Host) -> Function {
    draw(outputs, layout, host, None)
}

/// The same for a pixel shader that reads its weights or single vertices.
pub fn draw_for(inputs: &Inputs, host: &Host) -> Function {
    let ports = std::iter::once((Port::output(Slot::Position), None)).chain(scalar_outputs(&inputs.layout));
    let outputs: Vec<_> = ports.map(|(port, element)| Output { port, element, value: Value::UNDEF }).collect();
    draw(&outputs, &inputs.layout, host, Some(inputs))
}

fn draw(outputs: &[Output], layout: &VertexLayout, host: &Host, inputs: Option<&Inputs>) -> Function {
    let mut builder = generated(Model::Vertex);
    let b = &mut builder;
    let corners = layout.primitive as u32;
    let (number, per_group) = (b.load_slot(Slot::VertexIndex), constant(b, Constant::GroupOutputs));
    let [number, corner] = divide(b, number, if layout.rectangles { RECTANGLE_VERTICES } else { corners });
    let ([group, lane], sizes) = (divide(b, number, per_group), constant(b, Constant::GroupLayout));
    let (lanes, stride) = (b.field(sizes, 0, 16), b.shr(sizes, 16));
    let first = b.mul(group, lanes);
    let index = b.add(first, lane);
    let word = read(b, contract::PRIMITIVES, index);
    let mut is_dropped = b.test(word, NO_PRIMITIVE);
    let mut primitive = Primitive { layout, word: b.select(is_dropped, 0, word), first, stride, rectangle: None };
    let [half, corner] = if layout.rectangles { divide(b, corner, corners) } else { [Value::ZERO, corner] };
    if layout.rectangles {
        let positions = primitive.given(b, 0);
        primitive.rectangle = Some((half, rectangles::right_angle(b, positions)));
    }

    let vectors = vectors(outputs);
    let places =
        || (0u32..).zip(&vectors).flat_map(|(place, parts)| parts.iter().enumerate().map(move |it| (place, it)));
    let culls = |output: &Output| output.port.slot == Slot::CullDistance && !host.has(Feature::CullDistance);
    for (place, (at, _)) in places().filter(|(_, (_, output))| culls(output)) {
        let is_outside = (0..corners).fold(Value::TRUE, |all, corner| {
            let corner = b.u32(corner);
            let vector = primitive.vector(b, place, corner);
            let distance = b.extract(vector, at);
            let is_negative = b.flt(distance, 0.0);
            b.and(all, is_negative)
        });
        is_dropped = b.or(is_dropped, is_outside);
    }
    for (place, (at, &Output { port, element, .. })) in places().filter(|(_, (_, output))| !culls(output)) {
        let vector = match port.slot {
            Slot::Layer | Slot::ViewportIndex if layout.rectangles => primitive.given(b, place)[0],
            _ => primitive.vector(b, place, corner),
        };
        let value = match (port.slot, port.ty) {
            // Behind the eye, so that clipping drops even a wide point.
            (Slot::Position, _) => {
                let nowhere = [0.0, 0.0, 0.0, -1.0].map(|channel| b.f32(channel));
                let nowhere = b.vector(&nowhere);
                b.select(is_dropped, nowhere, vector)
            }
            (_, Ty::Vec4) => vector,
            // What a dropped primitive reads was perhaps never written, and must not name a layer.
            _ => {
                let scalar = b.extract(vector, at);
                b.select(is_dropped, 0, scalar)
            }
        };
        b.store_element(port, element, value);
    }
    if let Some(inputs) = inputs {
        bridge::hand_on(b, inputs, corner, |b, parameter, corner| {
            primitive.vector(b, vectors.len() as u32 + parameter, corner)
        });
    }
    builder.finish()
}
