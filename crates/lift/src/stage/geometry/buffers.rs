//! The launch's buffers, as arrays. They get their bindings once the guest's resources have theirs.

use rdna_recomp_abi::LaunchBuffer;
use rdna_recomp_ir::memory::{Array, Element, Storage};
use rdna_recomp_ir::{Arg, Builder, Global, GlobalId, Op, Ty, Value};
use rdna_recomp_runtime::launch::contract::{self, Constant};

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
