//! Makes instructions, folding them and merging equal ones on the way.

use std::ops::Deref;

use crate::function::{Inst, Node};
use crate::numbering::Numbering;
use crate::op::{COMMUTES, IMM, PURE, TEST, UNIFORM, VARIES};
use crate::{Block, DomTree, Entry, Function, Op, Terminator, Ty, Value, bits, evaluate, fold};

/// A value, or a constant that takes the type its place needs.
pub trait Arg: Copy {
    fn value(self, b: &mut Builder, ty: Ty) -> Value;

    /// Whether this is known to be the integer zero.
    fn is_zero(self) -> bool {
        false
    }
}

impl Arg for Value {
    #[inline]
    fn value(self, _: &mut Builder, _: Ty) -> Value {
        self
    }

    #[inline]
    fn is_zero(self) -> bool {
        self == Self::ZERO
    }
}

impl Arg for u32 {
    #[inline]
    fn value(self, b: &mut Builder, ty: Ty) -> Value {
        b.constant_of(ty, self.into())
    }

    #[inline]
    fn is_zero(self) -> bool {
        self == 0
    }
}

/// Reads as the [`Function`] that it builds.
#[derive(Debug)]
pub struct Builder {
    pub f: Function,
    /// The byte offset that new instructions are tied to.
    pub offset: u32,
    block: Block,
    /// The instruction that new ones follow, where that is not the block's last.
    cursor: Option<Value>,
    dominators: DomTree,
    numbering: Numbering,
    /// Most constants are small, and this is quicker than hashing them.
    small: [Value; 65],
}

impl Deref for Builder {
    type Target = Function;
    #[inline]
    fn deref(&self) -> &Function {
        &self.f
    }
}

impl Builder {
    /// Starts in the entry block, with room for about `capacity` values.
    pub fn new(entry: Entry, capacity: usize) -> Self {
        let mut b = Self {
            f: Function::new(entry, capacity + 32),
            offset: 0,
            block: Block::ENTRY,
            cursor: None,
            dominators: DomTree::default(),
            numbering: Numbering::new(capacity),
            small: [Value::NONE; 65],
        };
        let fixed = [(Ty::Bool, Some(0)), (Ty::Bool, Some(1)), (Ty::B32, Some(0)), (Ty::B32, None)]
            .map(|(ty, bits)| b.f.add_constant(ty, bits));
        b.small[0] = Value::ZERO;
        debug_assert_eq!(fixed, [Value::FALSE, Value::TRUE, Value::ZERO, Value::UNDEF]);
        b
    }

    pub fn finish(self) -> Function {
        self.f
    }

    #[inline]
    pub fn block(&self) -> Block {
        self.block
    }

    /// Whether every path to the current block goes through `block`.
    pub fn is_dominated_by(&self, block: Block) -> bool {
        self.dominators.dominates(block, self.block)
    }

    /// Goes on in a new block, all of whose forward edges exist. Later edges must come from blocks it dominates.
    pub fn enter(&mut self, block: Block) {
        let parent = self.dominators.common(self.f.predecessors(block).iter().rev().copied());
        self.enter_under(block, parent.unwrap_or(Block::ENTRY));
    }

    /// Goes on in a new block that `dominator` is known to dominate.
    pub fn enter_under(&mut self, block: Block, dominator: Block) {
        self.dominators.attach(block, dominator);
        self.block = block;
    }

    /// Goes back to the end of a block that was entered before.
    pub fn resume(&mut self, block: Block) {
        self.block = block;
    }

    /// Runs `build` so that what it makes comes straight after `anchor`, and so reaches all of that value's uses.
    pub fn after<T>(&mut self, anchor: Value, build: impl FnOnce(&mut Self) -> T) -> T {
        let block = self.f.block_of(anchor);
        let cursor = match self.op(anchor) {
            Op::Const | Op::Undef => Value::NONE,
            Op::Phi => self.f.phis(block).last().unwrap_or(anchor),
            _ => anchor,
        };
        self.at(block, cursor, build)
    }

    /// Runs `build` so that what it makes follows `cursor` in `block`, or comes first if that is `NONE`.
    pub fn at<T>(&mut self, block: Block, cursor: Value, build: impl FnOnce(&mut Self) -> T) -> T {
        let saved = (self.block, self.cursor);
        (self.block, self.cursor) = (block, Some(cursor));
        let result = build(self);
        (self.block, self.cursor) = saved;
        result
    }

    pub fn jump(&mut self, target: Block) {
        self.f.terminate(self.block, Terminator::Jump(target));
    }

    /// Ends the block with a branch, or with a jump if only one target can be taken.
    pub fn branch(&mut self, condition: Value, if_true: Block, if_false: Block) {
        let terminator = match (condition.as_bool(), self.matches(condition, Op::Not)) {
            (Some(false), _) => Terminator::Jump(if_false),
            (Some(true), _) => Terminator::Jump(if_true),
            _ if if_true == if_false => Terminator::Jump(if_true),
            (None, Some([inverse])) => Terminator::Branch(inverse, [if_false, if_true]),
            (None, None) => Terminator::Branch(condition, [if_true, if_false]),
        };
        self.f.terminate(self.block, terminator);
    }

    fn intern(&mut self, ty: Ty, bits: Option<u64>) -> Value {
        let inst = Inst::of_constant(if bits.is_some() { Op::Const } else { Op::Undef }, ty, bits.unwrap_or(0));
        let (slot, known) = self.numbering.find(&self.f, &inst);
        known.unwrap_or_else(|| {
            let value = self.f.add_constant(ty, bits);
            self.numbering.set(&self.f, slot, value);
            value
        })
    }

    /// A scalar constant. Bits beyond the type's width are dropped.
    #[inline]
    pub fn constant_of(&mut self, ty: Ty, bits: u64) -> Value {
        match ty {
            Ty::B32 => self.u32(bits as u32),
            Ty::Bool => Value::from_bool(bits & 1 != 0),
            _ => self.intern(ty, Some(bits)),
        }
    }

    #[inline]
    pub fn u32(&mut self, bits: u32) -> Value {
        self.small.get(bits as usize).and_then(|value| value.some()).unwrap_or_else(|| self.new_u32(bits))
    }

    #[inline(never)]
    fn new_u32(&mut self, bits: u32) -> Value {
        let Some(slot) = self.small.get_mut(bits as usize) else { return self.intern(Ty::B32, Some(bits.into())) };
        *slot = self.f.add_constant(Ty::B32, Some(bits.into()));
        *slot
    }

    pub fn undef(&mut self, ty: Ty) -> Value {
        if ty == Ty::B32 { Value::UNDEF } else { self.intern(ty, None) }
    }

    /// Makes any instruction. Returns an equal or simpler value instead where it knows one.
    #[inline]
    pub fn inst(&mut self, op: Op, ty: Ty, args: &[Value], imm: u32) -> Value {
        macro_rules! short {
            ($count:literal, $args:expr; $($common:ident)*) => {
                match op {
                    $(Op::$common => self.short::<$count, { Op::$common as usize }>(op, ty, $args, imm),)*
                    _ => self.short::<$count, { usize::MAX }>(op, ty, $args, imm),
                }
            };
        }
        match *args {
            [] => short!(0, [];),
            [x] => short!(1, [x]; Extract Not Ballot),
            [x, y] => short!(2, [x, y]; Add Sub Mul And Or Xor Shl Shr Eq Ne ULt SMin SMax FAdd FMul),
            [x, y, z] => short!(3, [x, y, z]; Select UField Fma),
            _ => self.long(op, ty, args, imm),
        }
    }

    /// Most of a compile's time goes here, so there is a copy for each number of arguments and each common `OP`.
    #[inline(never)]
    fn short<const N: usize, const OP: usize>(&mut self, op: Op, ty: Ty, mut args: [Value; N], imm: u32) -> Value {
        let op = Op::ALL.get(OP).copied().unwrap_or(op);
        if !op.is(PURE) || (N == 3 && op.is(IMM)) {
            return self.long(op, ty, &args, imm);
        }
        let (mut constants, mut uniform, mut first_is_constant) = (0, true, false);
        for (at, &arg) in args.iter().enumerate() {
            let inst = &self.f[arg];
            constants += usize::from(inst.op == Op::Const);
            first_is_constant |= at == 0 && inst.op == Op::Const;
            uniform &= inst.uniform;
        }
        // Commuting arguments go oldest first, with constants last.
        if let [x, y] = &mut args[..]
            && op.is(COMMUTES)
            && if constants == 1 { first_is_constant } else { x > y }
        {
            std::mem::swap(x, y);
        }
        if N > 0
            && constants == N
            && let Some(value) = self.evaluated(op, ty, &args, imm)
        {
            return value;
        }
        if let Some(value) = fold::simplify(self, op, ty, &args, imm) {
            return value;
        }
        let mut slots = [Value(0), Value(0), Value(imm)];
        slots[..N].copy_from_slice(&args);
        let inst = Inst { op, ty, uniform: op.is(UNIFORM) || (uniform && !op.is(VARIES)), len: N as u8, slots };
        // A match in this block might come after the cursor.
        if self.cursor.is_some() {
            return self.unfolded(op, ty, &args, imm);
        }
        // The guest's compiler has merged these, and no rule looks for equal ones.
        if matches!(op, Op::FAdd | Op::FMul | Op::Fma) {
            return self.f.push(Node {
                inst,
                next: Value::NONE,
                block: self.block,
                offset: self.offset,
                may_set: u32::MAX,
            });
        }
        let (slot, known) = self.numbering.find(&self.f, &inst);
        if let Some(value) = known.filter(|&value| self.dominators.dominates(self.f.block_of(value), self.block)) {
            return value;
        }
        let may_set = bits::may_set(&self.f, op, ty, &args);
        let value = self.f.push(Node { inst, next: Value::NONE, block: self.block, offset: self.offset, may_set });
        self.numbering.set(&self.f, slot, value);
        value
    }

    /// An instruction that is not numbered: it is impure, or its arguments do not fit in it.
    #[inline(never)]
    fn long(&mut self, op: Op, ty: Ty, args: &[Value], imm: u32) -> Value {
        let simpler = if op == Op::Vector { fold::simplify(self, Op::Vector, ty, args, imm) } else { None };
        simpler.unwrap_or_else(|| self.unfolded(op, ty, args, imm))
    }

    /// Makes a new instruction exactly as given.
    pub fn unfolded(&mut self, op: Op, ty: Ty, args: &[Value], imm: u32) -> Value {
        let mut inst = self.f.make_inst(op, ty, args, imm);
        inst.uniform = op.is(UNIFORM) || (!op.is(VARIES) && args.iter().all(|&arg| self[arg].uniform));
        self.place(inst, bits::may_set(&self.f, op, ty, args))
    }

    /// Copies an instruction of another function, with new arguments, if it is float arithmetic that nothing can simplify.
    #[inline(always)]
    pub fn copy_arithmetic<const N: usize>(&mut self, old: &Inst, args: [Value; N]) -> Option<Value> {
        let is_arithmetic = matches!(old.op, Op::FAdd | Op::FMul | Op::Fma);
        if !is_arithmetic || self.cursor.is_some() || self.op(args[0]) == Op::Const {
            return None;
        }
        let mut inst = Inst { uniform: args.iter().all(|&arg| self[arg].uniform), ..*old };
        inst.slots[..N].copy_from_slice(&args);
        Some(self.f.push(Node { inst, next: Value::NONE, block: self.block, offset: self.offset, may_set: u32::MAX }))
    }

    /// A `Select` that is neither folded nor numbered.
    pub(crate) fn plain_select(&mut self, slots @ [_, x, y]: [Value; 3]) -> Value {
        let (ty, uniform) = (self.ty(x), slots.iter().all(|&arg| self[arg].uniform));
        let may_set = if ty == Ty::B32 { self.may_set(x) | self.may_set(y) } else { u32::MAX };
        self.place(Inst { op: Op::Select, ty, uniform, len: 3, slots }, may_set)
    }

    #[inline(always)]
    fn place(&mut self, inst: Inst, may_set: u32) -> Value {
        let node = Node { inst, next: Value::NONE, block: self.block, offset: self.offset, may_set };
        match self.cursor {
            Some(cursor) => *self.cursor.insert(self.f.link(node, cursor)),
            None => self.f.push(node),
        }
    }

    /// For constant arguments.
    #[inline(never)]
    fn evaluated(&mut self, op: Op, ty: Ty, args: &[Value], imm: u32) -> Option<Value> {
        let mut bits = [0, 0, u64::from(imm)];
        for (bits, &arg) in bits.iter_mut().zip(args) {
            *bits = self.constant(arg)?;
        }
        evaluate(op, ty, self.ty(args[0]), bits).map(|result| self.constant_of(ty, result))
    }

    /// An operation whose result has its argument's type, or is a `Bool` if it is a test.
    #[inline]
    pub fn unary(&mut self, op: Op, x: Value) -> Value {
        let ty = if op.is(TEST) { Ty::Bool } else { self.ty(x) };
        self.inst(op, ty, &[x], 0)
    }

    /// An operation whose result has its first argument's type, or is a `Bool` if it is a test.
    #[inline]
    pub fn binary(&mut self, op: Op, x: Value, y: impl Arg) -> Value {
        // Lowering is written for the general case, so it adds and shifts by a great many zeros.
        if y.is_zero() && matches!(op, Op::Add | Op::Sub | Op::Or | Op::Shl | Op::Shr) {
            return x;
        }
        let ty = self.ty(x);
        let y = y.value(self, if matches!(op, Op::Shl | Op::Shr | Op::Sar) { Ty::B32 } else { ty });
        self.inst(op, if op.is(TEST) { Ty::Bool } else { ty }, &[x, y], 0)
    }

    /// An operation whose result has its first argument's type.
    #[inline]
    pub fn ternary(&mut self, op: Op, x: Value, y: impl Arg, z: impl Arg) -> Value {
        let ty = self.ty(x);
        let args = [x, y.value(self, ty), z.value(self, ty)];
        self.inst(op, ty, &args, 0)
    }

    /// The value at the start of this block, given one for each predecessor.
    pub fn phi(&mut self, args: &[Value]) -> Value {
        if args.iter().all(|&arg| arg == args[0]) {
            return args[0];
        }
        let phi = self.f.add_phi(self.block, self.ty(args[0]), args);
        let bits = args.iter().fold(0, |bits, &arg| bits | self.may_set(arg));
        self.f.limit_bits(phi, bits);
        phi
    }
}
