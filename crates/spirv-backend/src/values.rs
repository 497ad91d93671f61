//! From IR values to SPIR-V ids.
//!
//! A value has the type that its instruction gave it, and is cast where a use needs another. Phis are
//! variables, as are the few values that structured flow takes out of reach of their uses; drivers turn
//! SPIR-V's own phis into variables first anyway.

use rdna_recomp_host::{Feature, Quirks};
use rdna_recomp_ir::op::FLOAT;
use rdna_recomp_ir::{Block, Function, Op as Ir, Table, Value};
use smallvec::SmallVec;
use spirv::Op;

use crate::flow::Scope;
use crate::kind::Kind;
use crate::module::{Id, Section};
use crate::writer::{Typed, Writer};

#[derive(Debug, Clone, Copy)]
struct Form {
    value: Typed,
    /// Where it may be used.
    scope: Scope,
}

#[derive(Debug, Clone, Copy)]
struct ValueIds {
    own: Form,
    /// The last cast or reload.
    other: Form,
    /// The position in the code just after its definition.
    end: u32,
    /// The variable that carries a phi's arguments to it, and the one that holds the value out of its scope.
    incoming: Id,
    spill: Id,
}

pub struct Values {
    slots: Table<Value, ValueIds>,
    edges: Table<Block, [u32; 2]>,
    /// Stores to put into the code: position, variable and value.
    spills: Vec<(u32, Id, Id)>,
}

impl Values {
    pub fn new(f: &Function) -> Self {
        let none = Form { value: Typed::VOID, scope: Scope::NOWHERE };
        let slot = ValueIds { own: none, other: none, end: 0, incoming: 0, spill: 0 };
        Self { slots: Table::filled(f.value_count(), slot), edges: f.edge_positions(), spills: Vec::new() }
    }

    pub fn splice_spills(&mut self, code: &Section, out: &mut Section) {
        self.spills.sort_unstable();
        let mut done = 0;
        for &(position, variable, id) in &self.spills {
            out.0.extend_from_slice(&code.0[done..position as usize]);
            out.push(Op::Store, &[variable, id]);
            done = position as usize;
        }
        out.0.extend_from_slice(&code.0[done..]);
    }
}

impl Writer<'_> {
    #[inline]
    pub fn define(&mut self, value: Value, result: Typed) {
        let slot = &mut self.values.slots[value];
        (slot.own, slot.end) = (Form { value: result, scope: self.flow.scope() }, self.code.0.len() as u32);
    }

    /// The kind that `value` has without a cast. A constant has any.
    #[inline]
    pub fn kind_of(&self, value: Value) -> Option<Kind> {
        let slot = &self.values.slots[value];
        (slot.end != 0 || slot.incoming != 0).then_some(slot.own.value.kind)
    }

    /// The kind that needs the fewest casts for `values`, which have one type.
    pub fn common_kind(&self, values: &[Value]) -> Kind {
        let ty = self.f.ty(values[0]);
        let guess = |&value: &Value| self.kind_of(value).or(self.f.op(value).is(FLOAT).then(|| Kind::float(ty)));
        let kinds = || values.iter().take(4).filter_map(guess);
        kinds().find(|kind| kind.scalar.is_float()).or_else(|| kinds().next()).unwrap_or(Kind::plain(ty))
    }

    /// `value` as `kind`, which has the same size.
    #[inline(always)]
    pub fn get(&mut self, value: Value, kind: Kind) -> Id {
        let own = self.values.slots[value].own;
        if own.value.kind == kind && self.flow.is_open(own.scope) { own.value.id } else { self.convert(value, kind) }
    }

    /// `value` as whatever it is.
    pub fn get_any(&mut self, value: Value) -> Typed {
        let kind = self.kind_of(value).unwrap_or(Kind::plain(self.f.ty(value)));
        Typed { id: self.get(value, kind), kind }
    }

    #[inline]
    pub fn int(&mut self, value: Value) -> Id {
        self.get(value, Kind::integer(self.f.ty(value)))
    }

    #[inline]
    pub fn float(&mut self, value: Value) -> Id {
        self.get(value, Kind::float(self.f.ty(value)))
    }

    #[inline]
    pub fn get_all(&mut self, values: &[Value], kind: Kind) -> SmallVec<[Id; 4]> {
        let mut ids = SmallVec::new();
        values.iter().for_each(|&value| ids.push(self.get(value, kind)));
        ids
    }

    #[inline(never)]
    fn convert(&mut self, value: Value, kind: Kind) -> Id {
        let other = self.values.slots[value].other;
        if other.value.kind == kind && self.flow.is_open(other.scope) {
            return other.value.id;
        }
        if matches!(self.f.op(value), Ir::Const | Ir::Undef) {
            let id = self.module.constant(kind, self.f.constant(value).unwrap_or(0));
            let slot = &mut self.values.slots[value];
            slot.other = std::mem::replace(&mut slot.own, Form { value: Typed { id, kind }, scope: Scope::EVERYWHERE });
            return id;
        }
        let own = self.values.slots[value].own;
        let source = if self.flow.is_open(own.scope) { own.value } else { self.reload(value) };
        let cast = if source.kind == kind { source } else { self.cast(source, kind) };
        self.values.slots[value].other = Form { value: cast, scope: self.flow.scope() };
        cast.id
    }

    /// Whether two halves are joined by a shift.
    pub fn joins_by_shifting(&self) -> bool {
        self.host.has_quirk(Quirks::CRASHES_ON_WIDE_BITCAST) && self.host.has(Feature::Int64)
    }

    fn cast(&mut self, mut source: Typed, kind: Kind) -> Typed {
        if source.kind.count == 2 && kind.scalar.bits() == 64 && self.joins_by_shifting() {
            if source.kind != Kind::U32X2 {
                source = self.op(Op::Bitcast, Kind::U32X2, &[source.id]);
            }
            let [low, high] = [0, 1].map(|at| {
                let half = self.op(Op::CompositeExtract, Kind::U32, &[source.id, at]).id;
                self.op(Op::UConvert, Kind::U64, &[half]).id
            });
            let count = self.module.u32(32);
            let high = self.op(Op::ShiftLeftLogical, Kind::U64, &[high, count]).id;
            source = self.op(Op::BitwiseOr, Kind::U64, &[low, high]);
        }
        if source.kind == kind { source } else { self.op(Op::Bitcast, kind, &[source.id]) }
    }

    fn reload(&mut self, value: Value) -> Typed {
        let ValueIds { own, end, mut spill, .. } = self.values.slots[value];
        if spill == 0 {
            spill = self.local(own.value.kind);
            self.values.slots[value].spill = spill;
            self.values.spills.push((end, spill, own.value.id));
        }
        self.op(Op::Load, own.value.kind, &[spill])
    }

    fn phi_variable(&mut self, phi: Value) -> Typed {
        if self.values.slots[phi].incoming == 0 {
            let kind = self.common_kind(self.f.args(phi));
            let variable = self.local(kind);
            let slot = &mut self.values.slots[phi];
            (slot.incoming, slot.own.value.kind) = (variable, kind);
        }
        let slot = &self.values.slots[phi];
        Typed { id: slot.incoming, kind: slot.own.value.kind }
    }

    pub fn load_phi(&mut self, phi: Value) -> Typed {
        let variable = self.phi_variable(phi);
        self.op(Op::Load, variable.kind, &[variable.id])
    }

    /// Storing for an edge that is not taken is harmless: whichever edge is taken later stores again.
    pub fn pass_phi_arguments(&mut self, block: Block) {
        let f = self.f;
        for (&target, position) in f.successors(block).iter().zip(self.values.edges[block]) {
            for phi in f.phis(target) {
                let arg = f.args(phi)[position as usize];
                if f.op(arg) != Ir::Undef {
                    let variable = self.phi_variable(phi);
                    let id = self.get(arg, variable.kind);
                    self.code.push(Op::Store, &[variable.id, id]);
                }
            }
        }
    }
}
