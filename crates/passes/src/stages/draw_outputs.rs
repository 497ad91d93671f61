//! The vertex shader that draws what groups left in memory.

use rdna_recomp_ir::graphics::{Output, Slot};
use rdna_recomp_ir::{Function, Model, Ty};
use rdna_recomp_runtime::launch::contract::{self, Constant};
use rdna_recomp_runtime::launch::emit::{NO_PRIMITIVE, constant, corner_of, divide, mul_add, read, vectors};
use rdna_recomp_state::graphics::Primitive;

use super::generated;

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
            b.store_element(port, element, value);
        }
    }
    builder.finish()
}
