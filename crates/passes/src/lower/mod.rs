//! Expands each guest operation, by key and host, into what SPIR-V has.
//!
//! This is one copy of the function through the folding builder. Effects go under an `if` on their predicate,
//! and neighbours with the same predicate share one.

pub(crate) mod graphics;
mod image;
mod lane;
mod launch;
mod memory;
mod numbers;

use rdna_recomp_abi::{Approximation, ApproximationKind, CompileOptions, Fault, Probe};
use rdna_recomp_host::Host;
use rdna_recomp_ir::op::{EFFECT, PREDICATED, PURE};
use rdna_recomp_ir::{Builder, Cfg, Function, Op, Table, Ty, Value};
use rdna_recomp_runtime::resources::{Binding, Key, ParameterBlock};
use rdna_recomp_state::stages::LateState;
use smallvec::SmallVec;

pub use self::graphics::{may_need_bridge, only_records};
pub use self::launch::bind_launch_buffers;
use crate::rebuild::{Rewrite, copy_constant, rebuild};
use crate::resources::MemoryEffects;
use rdna_recomp_runtime::plan::Plan;

/// What a function is lowered for.
#[derive(Clone, Copy)]
pub struct LoweringContext<'a> {
    pub plan: &'a Plan,
    pub effects: &'a MemoryEffects,
    pub key: &'a Key,
    pub late: &'a LateState,
    pub host: &'a Host,
    pub options: &'a CompileOptions,
    /// What the shader was lifted to trace.
    pub probe: Option<&'a Probe>,
}

#[derive(Debug)]
pub struct Lowered {
    pub function: Function,
    /// The geometry or vertex shader that must run before this pixel shader.
    pub bridge: Option<Function>,
    pub bindings: Vec<Binding>,
    pub parameters: ParameterBlock,
    pub approximations: Vec<Approximation>,
}

/// An operation to lower. Its arguments are values of the new function.
#[derive(Debug, Clone, Copy)]
pub struct Guest<'a> {
    pub op: Op,
    pub ty: Ty,
    pub args: &'a [Value],
    pub imm: u32,
}

pub struct Lowerer<'a> {
    pub b: Builder,
    pub old: &'a Function,
    /// The old instruction that is being lowered, for lowerings that look at more than its arguments.
    pub current: Value,
    pub context: LoweringContext<'a>,
    /// The module's bindings and parameter block.
    pub memory: memory::Memory<'a>,
    pub approximations: Vec<Approximation>,
    graphics: Option<Box<graphics::PixelPlan>>,
    /// Set by what cannot be lowered, so that building need not return a `Result`.
    fault: Option<Fault>,
    new: Table<Value, Value>,
    numbers: numbers::Numbers<'a>,
    images: image::State,
    /// Effects without results, which wait for others with the same predicate.
    deferred: SmallVec<[Value; 8]>,
}

pub fn lower(old: &Function, cfg: &Cfg, context: LoweringContext<'_>) -> Result<Lowered, Fault> {
    let _span = tracing::info_span!("lower").entered();
    let mut b = Builder::new(old.entry.clone(), old.value_count() + 32);
    b.f.globals = old.globals.clone();
    let mut cx = Lowerer {
        b,
        old,
        current: Value::NONE,
        context,
        memory: memory::Memory::new(context, &old.entry),
        approximations: Vec::new(),
        graphics: graphics::PixelPlan::new(old, cfg, context.late.upstream, context.host)?,
        fault: None,
        new: Table::filled(old.value_count(), Value::NONE),
        numbers: numbers::Numbers::new(old, context),
        images: image::State::default(),
        deferred: SmallVec::new(),
    };
    cx.graphics.iter().for_each(|plan| plan.settle_sampling(&mut cx.b.f.entry));
    cx.memory.take_ticket(&mut cx.b);
    rebuild(old, cfg, &mut cx)?;
    let (bindings, parameters) = cx.memory.finish(&mut cx.b);
    if context.late.keeps_coverage {
        graphics::test_early(&mut cx.b.f);
    }
    cx.numbers.finish(Lowered {
        bridge: cx.graphics.as_ref().and_then(|plan| plan.bridge(context.host)),
        function: cx.b.finish(),
        bindings,
        parameters,
        approximations: cx.approximations,
    })
}

impl Lowerer<'_> {
    /// Lowers any operation, which need not be in the old function. An effect's predicate must be true.
    #[inline]
    pub fn build(&mut self, op: Op, ty: Ty, args: &[Value], imm: u32) -> Value {
        let guest = Guest { op, ty, args, imm };
        // Each family lowers its own operations, and gives `None` for others.
        numbers::lower(self, guest)
            .or_else(|| memory::lower(self, guest))
            .or_else(|| lane::lower(self, guest))
            .or_else(|| image::lower(self, guest))
            .or_else(|| graphics::lower(self, guest))
            .or_else(|| launch::lower(self, guest))
            .unwrap_or_else(|| self.b.inst(op, ty, args, imm))
    }

    /// The new value for an old one that has been lowered.
    #[inline]
    pub fn value(&mut self, old: Value) -> Value {
        self.new[old].some().unwrap_or_else(|| self.constant(old))
    }

    #[inline(never)]
    fn constant(&mut self, old: Value) -> Value {
        self.new[old] = copy_constant(&mut self.b, self.old, old);
        self.new[old]
    }

    /// Lists the current guest instruction in reflection.
    pub fn approximate(&mut self, kind: ApproximationKind) {
        self.approximations.push(Approximation::new(self.b.offset, kind));
    }

    /// Refuses the shader at the current guest instruction. Gives a value to carry on with until that is noticed.
    #[cold]
    pub fn fail(&mut self, fault: Fault, ty: Ty) -> Value {
        self.fault.get_or_insert(fault.at(self.b.offset));
        self.b.undef(ty)
    }

    /// Builds `body` under an `if`. Where `condition` fails, the result is `otherwise`, or undefined.
    pub fn when(
        &mut self,
        condition: Value,
        ty: Ty,
        otherwise: Option<Value>,
        body: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        if condition == Value::TRUE {
            return body(self);
        }
        let otherwise = otherwise.unwrap_or_else(|| self.b.undef(ty));
        if condition == Value::FALSE {
            return otherwise;
        }
        let open = self.b.begin_if(condition);
        let result = body(self);
        self.b.end_if(open);
        if ty == Ty::Void { otherwise } else { self.b.joined(result, otherwise) }
    }

    /// Most instructions mean the same on the host, and go straight to the builder.
    #[inline]
    fn pure(&mut self, old: &Function, value: Value) -> Value {
        let (inst, bits) = (old[value], old.may_set(value));
        if !(inst.op.is_integer()
            || self.numbers.keeps(inst.op, old.ty(old.args(value).first().copied().unwrap_or(value))))
        {
            return self.instruction(value, false);
        }
        self.b.offset = old.offset(value);
        let first_new = self.b.value_count();
        let new = match *old.args(value) {
            [x] => {
                let args = [self.value(x)];
                self.b.inst(inst.op, inst.ty, &args, inst.imm())
            }
            [x, y] => {
                let args = [self.value(x), self.value(y)];
                self.b.copy_arithmetic(&inst, args).unwrap_or_else(|| self.b.inst(inst.op, inst.ty, &args, 0))
            }
            [x, y, z] => {
                let args = [self.value(x), self.value(y), self.value(z)];
                self.b.copy_arithmetic(&inst, args).unwrap_or_else(|| self.b.inst(inst.op, inst.ty, &args, 0))
            }
            _ => return self.instruction(value, false),
        };
        self.keep_bits(inst.ty, bits, new, first_new)
    }

    /// What was known of an old value's bits holds for a new one that was made for it.
    #[inline]
    fn keep_bits(&mut self, ty: Ty, bits: u32, new: Value, first_new: usize) -> Value {
        if bits != u32::MAX && ty == Ty::B32 && new.0 as usize >= first_new && self.b.op(new) != Op::Const {
            self.b.f.limit_bits(new, bits);
        }
        new
    }

    fn instruction(&mut self, value: Value, is_guarded: bool) -> Value {
        let (old, inst) = (self.old, self.old[value]);
        let mut args = SmallVec::<[Value; 8]>::new();
        old.args(value).iter().for_each(|&arg| args.push(self.value(arg)));
        if is_guarded {
            args[0] = Value::TRUE;
        }
        (self.current, self.b.offset) = (value, old.offset(value));
        let first_new = self.b.value_count();
        let new = self.build(inst.op, inst.ty, &args, inst.imm());
        self.keep_bits(inst.ty, old.may_set(value), new, first_new)
    }

    fn flush(&mut self) {
        let Some(&first) = self.deferred.first() else { return };
        let predicate = self.value(self.old.args(first)[0]);
        let effects = std::mem::take(&mut self.deferred);
        self.when(predicate, Ty::Void, None, |cx| {
            effects.into_iter().fold(Value::UNDEF, |_, effect| cx.instruction(effect, true))
        });
    }

    fn impure(&mut self, value: Value) {
        let (old, inst) = (self.old, self.old[value]);
        if !(inst.op.is(EFFECT) && inst.op.is(PREDICATED)) {
            self.flush();
            self.new[value] = self.instruction(value, false);
            return;
        }
        let predicate = old.args(value)[0];
        if inst.ty != Ty::Void || self.deferred.first().is_some_and(|&first| old.args(first)[0] != predicate) {
            self.flush();
        }
        if inst.ty == Ty::Void {
            return self.deferred.push(value);
        }
        let predicate = self.value(predicate);
        self.new[value] = self.when(predicate, inst.ty, None, |cx| cx.instruction(value, true));
    }
}

impl Rewrite for Lowerer<'_> {
    fn builder(&mut self) -> &mut Builder {
        &mut self.b
    }

    fn get(&mut self, old: Value, _: usize) -> Value {
        self.value(old)
    }

    fn set(&mut self, old: Value, _: usize, new: Value) {
        self.new[old] = new;
    }

    fn block(&mut self, insts: impl Iterator<Item = Value>, condition: Option<Value>) -> Result<Option<Value>, Fault> {
        let (old, budget) = (self.old, self.context.options.work_budget);
        for value in insts {
            if old.op(value).is(PURE) {
                self.new[value] = self.pure(old, value);
            } else {
                self.impure(value);
            }
            if self.b.value_count() > budget as usize {
                return Err(Fault::over_budget(budget));
            }
        }
        self.flush();
        self.fault.take().map_or(Ok(condition.map(|condition| self.value(condition))), Err)
    }
}
