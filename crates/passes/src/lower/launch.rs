//! What a group hands on, and the bindings of the launch's buffers.

use rdna_recomp_abi::Layout;
use rdna_recomp_ir::memory::{Array, Qualifiers, Storage, Update};
use rdna_recomp_ir::{Function, Global, GlobalId, Op, Value};
use rdna_recomp_runtime::launch::contract;
use rdna_recomp_runtime::resources::{Binding, BindingKind, Usage, shared_bindings};

use super::{Guest, Lowerer};

#[inline]
pub fn lower(cx: &mut Lowerer<'_>, Guest { op, ty, args, imm }: Guest<'_>) -> Option<Value> {
    (op == Op::Output).then(|| match cx.b.globals[GlobalId(imm)] {
        Global::Port(_) => cx.b.inst(Op::StorePort, ty, &args[1..], imm),
        _ => cx.b.inst(Op::ArrayStore, ty, &[args[2], args[1]], imm),
    })
}

/// Gives bindings to the launch buffers that `f` uses, and returns those.
///
/// `taken` has the bindings of the shader's modules so far, so that a buffer has one number in all of them.
pub fn bind_launch_buffers(f: &mut Function, taken: &mut Vec<Binding>, layout: Layout) -> Vec<Binding> {
    let launch_buffer = |global: &Global| match *global {
        Global::Array(Array { storage: Storage::Launch(buffer), element }) => Some((buffer, element)),
        _ => None,
    };
    let arrays: Vec<_> = f.globals.iter().filter_map(|(id, global)| Some((id, launch_buffer(global)?))).collect();
    let mut bindings = Vec::new();
    for (id, (buffer, element)) in arrays {
        let mut usage = Usage::default();
        for value in f.values() {
            usage |= match (f.op(value), f[value].imm()) {
                (Op::ArrayConstant | Op::ArrayLength, imm) if imm == id.0 => Usage::READ,
                (Op::ArrayStore, imm) if imm == id.0 => Usage::WRITE,
                (Op::ArrayAtomic, imm) if Update::split(imm).1 == id => Usage::READ_WRITE,
                _ => continue,
            };
        }
        if usage == Usage::default() {
            continue;
        }
        let kind = if buffer == contract::FAULTS { BindingKind::FaultRecord } else { BindingKind::Launch(buffer) };
        let own = taken.iter().filter(|known| known.set == layout.set);
        let next = own.map(|known| known.binding + 1).fold(layout.first_binding, u32::max);
        let (set, binding) = match kind {
            BindingKind::FaultRecord => (layout.table_set, shared_bindings::FAULT_RECORD),
            _ => (layout.set, taken.iter().find(|known| known.kind == kind).map_or(next, |known| known.binding)),
        };
        let qualifiers = Qualifiers { read_only: !usage.write, ..Qualifiers::default() };
        f.globals[id] = Global::Array(Array { storage: Storage::Buffer { set, binding, qualifiers }, element });
        bindings.push(Binding::new(set, binding, kind, usage));
        taken.extend(bindings.last());
    }
    bindings
}
