//! Lowers the guest's memory operations to accesses to the host's arrays, as the key and the host allow.
//!
//! | module | from | to |
//! | --- | --- | --- |
//! | `buffer` | a V#, an index and offsets | range checks, and bytes of a binding or at an address |
//! | `scratch` | a V# that may be the scratch one | bytes of the lane's own array |
//! | `convert` | components in registers | an element's bits |
//! | `pointer` | bytes at a guest address | bytes of device memory, LDS or scratch |
//! | `region` | bytes of any alignment | whole elements of an array |
//! | `turns` | the order of `ds_ordered_count` | tickets and waits |
//! | `bindings` | what the others use | globals, bindings and the parameter block |

pub mod atomic;
mod bindings;
mod buffer;
pub(super) mod convert;
mod pointer;
mod region;
mod scratch;
mod turns;

use rdna_recomp_abi::{Fault, Layout};
use rdna_recomp_host::{Feature, Host};
use rdna_recomp_ir::memory::{Access, Array, Fence, Space, Transfer, Turn, Update, arg};
use rdna_recomp_ir::op::ordered;
use rdna_recomp_ir::{Builder, GlobalId, Op, Value};
use rdna_recomp_runtime::plan::{Plan, alignment_of};
use rdna_recomp_runtime::resources::{Binding, Key};
use rustc_hash::FxHashMap;
use smallvec::smallvec;

use super::{Guest, Lowerer};
use crate::resources::MemoryEffects;
use region::{Dwords, Region, Span};

/// The state of one module's memory lowering.
pub struct Memory<'a> {
    plan: &'a Plan,
    effects: &'a MemoryEffects,
    key: &'a Key,
    host: &'a Host,
    layout: Layout,
    /// The stage may write buffers.
    may_store: bool,
    bindings: Vec<Binding>,
    next_binding: u32,
    /// The parameter block, and how many of its dwords have been read.
    parameters: Option<(GlobalId, u32)>,
    arrays: FxHashMap<(Array, u32), GlobalId>,
    lds_spill: Option<u32>,
    lds_padding: region::Padding,
    /// The workgroup's place in the order of launch, in a shader that needs that.
    ticket: Option<Value>,
    has_window: bool,
    /// What each of the function's routines does.
    routines: Vec<pointer::RoutineKind>,
}

#[derive(Clone, Copy)]
enum Action<'a> {
    Load,
    Store(&'a [Value]),
    Update(Update, &'a [Value]),
}

impl Action<'_> {
    /// How many dwords an access of this size gives.
    fn results(self, bytes: u32) -> usize {
        if let Self::Store(_) = self { 0 } else { bytes.div_ceil(4) as usize }
    }

    /// The same for `bytes` of the data, from its dword `first`.
    fn part(self, first: u32, bytes: u32) -> Self {
        if let Self::Store(data) = self {
            Self::Store(&data[first as usize..][..bytes.div_ceil(4) as usize])
        } else {
            self
        }
    }
}

/// An action on consecutive bytes.
#[derive(Clone, Copy)]
struct Piece<'a> {
    action: Action<'a>,
    bytes: u32,
    alignment: u32,
    coherent: bool,
}

impl Piece<'_> {
    fn results(self) -> usize {
        self.action.results(self.bytes)
    }
}

/// A guest access, with lowered arguments.
#[derive(Clone, Copy)]
struct Request<'a> {
    access: Access,
    args: &'a [Value],
    action: Action<'a>,
    /// The guest's lane, where a V# may add it.
    lane: Value,
}

#[inline]
pub fn lower(cx: &mut Lowerer<'_>, Guest { op, ty, args, imm }: Guest<'_>) -> Option<Value> {
    Some(match op {
        Op::Load | Op::ScalarLoad | Op::Store | Op::Atomic => {
            let access = Access::from_imm(imm);
            let lane = if cx.memory.needs_lane(&cx.b, access, args) {
                crate::lanes::lane_id(&mut cx.b, access.slot)
            } else {
                Value::ZERO
            };
            cx.memory.access(&mut cx.b, op, access, args, lane).unwrap_or_else(|fault| cx.fail(fault, ty))
        }
        Op::Parameter => cx.memory.parameter(&mut cx.b, imm),
        Op::ScratchOffset => Value::ZERO,
        Op::Fence if cx.context.effects.needs(Fence::from_number(imm)) => {
            cx.b.unfolded(Op::MemoryBarrier, ty, &[], imm)
        }
        Op::Fence => Value::UNDEF,
        Op::GroupId => turns::group_id(&mut cx.b, cx.memory.ticket?, imm as usize),
        Op::Turn => cx.memory.turn(&mut cx.b, Turn::from_imm(imm)).unwrap_or_else(|fault| cx.fail(fault, ty)),
        Op::Fault if !cx.memory.may_store => cx
            .fail(Fault::host_lacks("reporting a fault from this stage needs the host's stores and atomics in it"), ty),
        Op::Fault => {
            cx.memory.record_shader_fault(&mut cx.b, imm, args[1]);
            Value::UNDEF
        }
        Op::Trace => cx.memory.trace(&mut cx.b, cx.context.probe?, imm, [args[1], args[2]]),
        Op::WaveSync | Op::GroupBarrier | Op::SubgroupBarrier
            if cx.memory.lds_spill.is_some() && imm & (ordered::SHARED | ordered::BUFFERS) == ordered::SHARED =>
        {
            cx.build(op, ty, args, imm | ordered::BUFFERS)
        }
        _ => return None,
    })
}

impl Memory<'_> {
    fn needs_lane(&self, b: &Builder, access: Access, args: &[Value]) -> bool {
        access.space == Space::Buffer
            && b.constant(args[arg::BASE])
                .is_none_or(|slot| self.key.is_generic() || self.key.buffer(slot as u32).swizzled)
    }

    fn access(&mut self, b: &mut Builder, op: Op, access: Access, args: &[Value], lane: Value) -> Result<Value, Fault> {
        let slot =
            matches!(access.space, Space::Buffer | Space::ScalarBuffer).then(|| b.constant(args[arg::BASE])).flatten();
        self.check(b, op, access, slot.is_some())?;
        let data = access.data(args);
        let stored = if op == Op::Store { b.components(data[0]) } else { smallvec![] };
        let action = match access.transfer {
            Transfer::Atomic(update) => Action::Update(update, data),
            _ if op == Op::Store => Action::Store(&stored),
            _ => Action::Load,
        };
        let request = Request { access, args, action, lane };
        let mut in_place = |memory: &mut Self, b: &mut Builder| match slot {
            Some(slot) => memory.bound_buffer(b, slot as u32, request),
            None => memory.unbound(b, request),
        };
        let results = match access.space == Space::Buffer && b.entry.scratch_bytes != 0 {
            true => self.scratch_or(b, slot.map(|slot| slot as u32), request, &mut in_place),
            false => in_place(self, b),
        };
        Ok(if results.is_empty() { Value::UNDEF } else { b.vector(&results) })
    }

    fn check(&self, b: &Builder, op: Op, access: Access, is_bound: bool) -> Result<(), Fault> {
        let need = |feature: Feature, what: &str| match self.host.has(feature) {
            true => Ok(()),
            false => Err(Fault::host_lacks(format!("{what} needs {}", feature.name()))),
        };
        let is_private =
            access.space == Space::Scratch || (access.space == Space::Lds && !b.entry.model.has_workgroups());
        if access.space.is_guest_memory() && !is_bound {
            need(Feature::BufferDeviceAddress, "an address or a descriptor that only the GPU knows")?;
        }
        if op == Op::Atomic && access.bytes == 8 && !is_private {
            need(Feature::BufferInt64Atomics, "a 64-bit atomic")?;
        }
        Ok(())
    }

    fn unbound(&mut self, b: &mut Builder, request: Request<'_>) -> Dwords {
        let Request { access: Access { space, bytes, alignment, coherent, slot, .. }, args, action, .. } = request;
        let (on, offset) = (args[0], args[arg::OFFSET]);
        let mut piece = Piece { action, bytes, alignment, coherent };
        let region = match space {
            Space::Lds => self.lds(b),
            Space::Gds => self.gds(),
            Space::Scratch => self.scratch(b, slot),
            // Lanes that are off must not record faults.
            Space::Buffer | Space::ScalarBuffer => {
                return when_or(b, on, piece.results(), |b| self.chosen_buffer(b, request));
            }
            Space::Global | Space::ScalarGlobal | Space::Flat => {
                let low = if space == Space::ScalarGlobal { b.and(args[arg::BASE], !3) } else { args[arg::BASE] };
                piece.alignment = alignment.min(alignment_of(b.may_set(low)));
                let address = b.displaced([low, args[arg::BASE_HIGH]], offset);
                return match space {
                    Space::Flat => when_or(b, on, piece.results(), |b| self.flat(b, address, piece, slot)),
                    _ => self.global(b, on, address, piece),
                };
            }
        };
        self.perform(b, region, offset, piece)
    }

    fn perform(&mut self, b: &mut Builder, region: Region, offset: Value, piece: Piece<'_>) -> Dwords {
        let span = Span { region, offset, bytes: piece.bytes, alignment: piece.alignment };
        match piece.action {
            Action::Load => self.read(b, span),
            Action::Store(data) => {
                self.write(b, span, data);
                smallvec![]
            }
            Action::Update(update, operands) => self.update(b, span, update, operands),
        }
    }
}

/// Builds `body` so that it runs where `condition` holds.
fn when(b: &mut Builder, condition: Value, body: impl FnOnce(&mut Builder)) {
    when_or(b, condition, 0, |b| {
        body(b);
        smallvec![]
    });
}

/// The `count` dwords of `body` where `condition` holds, and zeros elsewhere.
fn when_or(b: &mut Builder, condition: Value, count: usize, body: impl FnOnce(&mut Builder) -> Dwords) -> Dwords {
    match condition.as_bool() {
        Some(true) => body(b),
        Some(false) => smallvec![Value::ZERO; count],
        None => {
            let open = b.begin_if(condition);
            let results = body(b);
            b.end_if(open);
            results.into_iter().map(|result| b.joined(result, Value::ZERO)).collect()
        }
    }
}

/// Builds `arm` for both values of `condition`, and joins the results.
fn either(b: &mut Builder, condition: Value, mut arm: impl FnMut(&mut Builder, bool) -> Dwords) -> Dwords {
    if let Some(known) = condition.as_bool() {
        return arm(b, known);
    }
    let mut open = b.begin_if(condition);
    let if_true = arm(b, true);
    b.begin_else(&mut open);
    let if_false = arm(b, false);
    b.end_if(open);
    if_true.into_iter().zip(if_false).map(|(if_true, if_false)| b.joined(if_true, if_false)).collect()
}

/// `choices[number]`, or the first if there is no such choice.
fn pick(b: &mut Builder, choices: &[Value], number: Value) -> Value {
    (1u32..).zip(&choices[1..]).fold(choices[0], |chosen, (place, &choice)| {
        let here = b.eq(number, place);
        b.select(here, choice, chosen)
    })
}
