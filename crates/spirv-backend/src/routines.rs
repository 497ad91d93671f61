//! The functions that `main` calls.

use rdna_recomp_abi::Fault;
use rdna_recomp_ir::{Op as Ir, Structure, Ty, Value};
use smallvec::{SmallVec, smallvec};
use spirv::{FunctionControl, Op};

use crate::flow::Flow;
use crate::kind::Kind;
use crate::module::{Id, Section};
use crate::values::Values;
use crate::writer::{Typed, Writer};

#[derive(Default)]
pub struct Routines {
    pub code: Section,
    ids: Vec<Id>,
    /// Those of the routine that is being written.
    parameters: SmallVec<[Id; 6]>,
}

impl Writer<'_> {
    /// Writes them all. It comes before `main`'s body, whose buffers it borrows.
    pub fn routines(&mut self, structures: &[Structure]) -> Result<(), Fault> {
        let main = self.f;
        for (number, (routine, structure)) in (0..).zip(main.routines.iter().zip(structures)) {
            let id = self.module.id();
            self.routines.ids.push(id);
            let is_call = |&value: &Value| main.op(value) == Ir::Call && main[value].imm() == number;
            let Some(call) = main.values().find(is_call) else { continue };
            let mut types: SmallVec<[Id; 7]> = smallvec![result_type(self, main.ty(call))];
            types.extend(main.args(call).iter().map(|&arg| self.module.kind(Kind::plain(main.ty(arg)))));
            let (signature, label) = (self.module.intern_type(Op::TypeFunction, &types), self.module.id());
            self.routines.parameters = main.args(call).iter().map(|_| self.module.id()).collect();

            let values = std::mem::replace(&mut self.values, Values::new(routine));
            let flow = std::mem::replace(&mut self.flow, Flow::new(routine));
            self.f = routine;
            self.steps(&structure.steps)?;
            let out = &mut self.routines.code;
            out.push(Op::Function, &[types[0], id, FunctionControl::INLINE.bits(), signature]);
            self.routines
                .parameters
                .iter()
                .zip(&types[1..])
                .for_each(|(&id, &ty)| out.push(Op::FunctionParameter, &[ty, id]));
            out.push(Op::Label, &[label]);
            out.0.append(&mut self.locals.0);
            self.values.splice_spills(&self.code, out);
            out.push(Op::FunctionEnd, &[]);
            self.code.0.clear();
            (self.f, self.values, self.flow) = (main, values, flow);
        }
        Ok(())
    }
}

fn result_type(w: &mut Writer<'_>, ty: Ty) -> Id {
    if ty == Ty::Void { w.module.intern_type(Op::TypeVoid, &[]) } else { w.module.kind(Kind::integer(ty)) }
}

pub fn write(w: &mut Writer<'_>, value: Value) -> Option<Typed> {
    let (inst, args) = (w.f[value], w.f.args(value));
    Some(match inst.op {
        Ir::Call => {
            let mut operands: SmallVec<[Id; 8]> = smallvec![w.routines.ids[inst.imm() as usize]];
            operands.extend(args.iter().map(|&arg| w.get(arg, Kind::plain(w.f.ty(arg)))));
            let ty = result_type(w, inst.ty);
            let id = w.raw(Op::FunctionCall, ty, &operands);
            if inst.ty == Ty::Void { Typed::VOID } else { Typed { id, kind: Kind::integer(inst.ty) } }
        }
        Ir::Argument => Typed { id: w.routines.parameters[inst.imm() as usize], kind: Kind::plain(inst.ty) },
        Ir::Result => {
            let result = w.int(args[0]);
            w.end_with(Op::ReturnValue, &[result]);
            Typed::VOID
        }
        _ => return None,
    })
}
