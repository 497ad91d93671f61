//! Builds the IR that reads and writes the launch's buffers, for the guest's prologues and for generated shaders.
//!
//! The buffers are arrays, which get their bindings once the guest's resources have theirs.

use rdna_recomp_abi::LaunchBuffer;
use rdna_recomp_abi::interface::OutputKind;
use rdna_recomp_ir::graphics::{Output, Port, Qualifier, Slot};
use rdna_recomp_ir::memory::{Array, Element, Storage};
use rdna_recomp_ir::{Arg, Builder, Global, GlobalId, Op, Ty, Value};
use rdna_recomp_state::stages::Tessellator;

use super::contract::{self, Constant};

/// The bit of an exported primitive that drops it.
pub const NO_PRIMITIVE: u32 = 1 << 31;
/// How far apart its vertices' numbers lie, and how wide they are.
pub const PRIMITIVE_FIELD_BITS: u32 = 10;
const VERTEX_NUMBER_BITS: u32 = 9;

pub fn array(b: &mut Builder, buffer: LaunchBuffer) -> (GlobalId, Ty) {
    let element = match buffer {
        contract::STRIPS | contract::DOMAIN_POINTS => Element::Vec2,
        contract::VERTICES => Element::Vec4,
        _ => Element::Dword,
    };
    (b.f.global(Global::Array(Array { storage: Storage::Launch(buffer), element })), element.ty())
}

/// An element that an earlier step wrote.
pub fn read(b: &mut Builder, buffer: LaunchBuffer, index: impl Arg) -> Value {
    let ((array, ty), index) = (array(b, buffer), index.value(b, Ty::B32));
    b.inst(Op::ArrayConstant, ty, &[index], array.0)
}

pub fn constant(b: &mut Builder, which: Constant) -> Value {
    read(b, contract::CONSTANTS, which as u32)
}

/// For generated shaders.
pub fn write(b: &mut Builder, buffer: LaunchBuffer, index: Value, value: Value) {
    let (array, _) = array(b, buffer);
    b.inst(Op::ArrayStore, Ty::Void, &[index, value], array.0);
}

/// For the guest's lanes.
pub fn write_if(b: &mut Builder, on: Value, buffer: LaunchBuffer, index: Value, value: Value) {
    let (array, _) = array(b, buffer);
    b.inst(Op::Output, Ty::Void, &[on, value, index], array.0);
}

/// `x * y + z`
pub fn mul_add(b: &mut Builder, x: Value, y: impl Arg, z: impl Arg) -> Value {
    let product = b.mul(x, y);
    b.add(product, z)
}

/// The quotient and the remainder. A divisor of 0 counts as 1.
pub fn divide(b: &mut Builder, x: Value, y: impl Arg) -> [Value; 2] {
    let y = y.value(b, Ty::B32);
    let y = b.umax(y, 1);
    let quotient = b.binary(Op::UDiv, x, y);
    let whole = b.mul(quotient, y);
    [quotient, b.sub(x, whole)]
}

/// The index at a position that the draw has. Anything, if it has no indices.
pub fn index_at(b: &mut Builder, position: Value) -> Value {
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

/// The number of a vertex of an exported primitive.
pub fn corner_of(b: &mut Builder, word: Value, corner: impl Arg) -> Value {
    let corner = corner.value(b, Ty::B32);
    let shift = b.mul(corner, PRIMITIVE_FIELD_BITS);
    let shifted = b.shr(word, shift);
    b.field(shifted, 0, VERTEX_NUMBER_BITS)
}

/// The patch's number in the step. Lavapipe 22 starts `PrimitiveId` again in the middle of a large draw.
pub fn patch_port() -> Port {
    Port { ty: Ty::B32, kind: OutputKind::Uint, qualifier: Qualifier::Patch, ..Port::input(Slot::Location(0)) }
}

/// Outputs as vectors: the position, the scalars in fours, and the parameters. `outputs` starts with the position.
pub fn vectors(outputs: &[Output]) -> Vec<Vec<Output>> {
    let (whole, scalars): (Vec<Output>, Vec<Output>) = outputs.iter().partition(|output| output.port.ty == Ty::Vec4);
    let mut whole = whole.chunks(1);
    whole.next().into_iter().chain(scalars.chunks(4)).chain(whole).map(<[Output]>::to_vec).collect()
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

/// The dword of the factor ring at which a patch's factors start.
pub fn first_factor(b: &mut Builder, tessellator: &Tessellator, patch: Value) -> Value {
    let mut skipped = Value::ZERO;
    if tessellator.has_control_word {
        let group_patches = constant(b, Constant::GroupPatches);
        let [group, _] = divide(b, patch, group_patches);
        skipped = b.add(group, 1);
    }
    mul_add(b, patch, tessellator.mode.domain.factors(), skipped)
}
