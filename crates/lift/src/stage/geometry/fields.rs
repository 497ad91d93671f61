//! A vertex's outputs on their way through memory, and the vertex shader that draws them from there.

use rdna_recomp_ir::graphics::{Port, Slot};
use rdna_recomp_ir::{Builder, Function, Model, Ty, Value};
use rdna_recomp_runtime::launch::contract::{self, Constant};
use rdna_recomp_state::graphics::Primitive;

use super::buffers::{constant, read, write_if};
use super::ngg::{NO_PRIMITIVE, corner_of};
use super::{divide, generated, mul_add};
use crate::stage::vertex_exports::Output;

/// Outputs as vectors: each whole one, and then the scalars in fours.
fn vectors(outputs: &[Output]) -> Vec<Vec<Output>> {
    let (whole, scalars): (Vec<Output>, Vec<Output>) = outputs.iter().partition(|output| output.port.ty == Ty::Vec4);
    whole.chunks(1).chain(scalars.chunks(4)).map(<[Output]>::to_vec).collect()
}

pub fn vector_count(outputs: &[Output]) -> u32 {
    vectors(outputs).len() as u32
}

/// Writes the vertex of this number to `VERTICES`.
pub fn store_vertex(b: &mut Builder, on: Value, vertex: Value, outputs: &[Output]) {
    let vectors = vectors(outputs);
    let first = b.mul(vertex, vectors.len() as u32);
    for (place, parts) in (0u32..).zip(vectors) {
        let value = match parts[0].port.ty {
            Ty::Vec4 => parts[0].value,
            _ => b.vector(&[0, 1, 2, 3].map(|at| parts.get(at).map_or(Value::ZERO, |part| part.value))),
        };
        let index = b.add(first, place);
        write_if(b, on, contract::VERTICES, index, value);
    }
}

/// The vertex shader that draws what groups of `lanes` stored, as a list with a place for each primitive they may export.
pub fn draw_outputs(outputs: &[Output], primitive: Primitive, lanes: u32) -> Function {
    let mut builder = generated(Model::Vertex);
    let b = &mut builder;
    let (number, per_group) = (b.load_slot(Slot::VertexIndex), constant(b, Constant::GroupOutputs));
    let [number, corner] = divide(b, number, primitive as u32);
    let [group, lane] = divide(b, number, per_group);
    let index = mul_add(b, group, lanes, lane);
    let word = read(b, contract::PRIMITIVES, index);
    let (is_dropped, vertex) = (b.test(word, NO_PRIMITIVE), corner_of(b, word, corner));
    let vertex = b.select(is_dropped, 0, vertex);
    let vertex = mul_add(b, group, lanes, vertex);

    let vectors = vectors(outputs);
    for (place, parts) in (0u32..).zip(&vectors) {
        let index = mul_add(b, vertex, vectors.len() as u32, place);
        let vector = read(b, contract::VERTICES, index);
        for (at, &Output { port, element, .. }) in parts.iter().enumerate() {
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
            store_element(b, port, element, value);
        }
    }
    builder.finish()
}

pub fn store_element(b: &mut Builder, port: Port, element: Option<u32>, value: Value) {
    let element = element.map(|element| b.u32(element));
    b.store_port(port, element.as_slice(), value);
}
