//! Makes instructions, folding them and merging equal ones on the way.

use std::ops::Deref;

use crate::function::{Inst, Node, POOLED};
use crate::numbering::Numbering;
use crate::op::{COMMUTES, PURE, TEST, UNIFORM, VARIES};
use crate::{Block, DomTree, Entry, Function, Op, Terminator, Ty, Value, bits, evaluate, fold};

/// A value, or a constant that takes the type its place needs.
pub trait Arg: Copy {
    fn value(self, b: &mut Builder, ty: Ty) -> Value;
}

impl Arg for Value {
    #[inline]
    fn value(self, _: &mut Builder, _: Ty) -> Value {
        self
    }
}

impl Arg for u32 {
    #[inline]
    fn value(self, b: &mut Builder, ty: Ty) -> Value {
        b.constant_of(ty, self.into())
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
        let fixed = [b.intern(Ty::Bool, Some(0)), b.intern(Ty::Bool, Some(1)), b.u32(0), b.intern(Ty::B32, None)];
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
        if let Some(known) = self.small.get(bits as usize).and_then(|value| value.some()) {
            return known;
        }
        let value = self.intern(Ty::B32, Some(bits.into()));
        if let Some(slot) = self.small.get_mut(bits as usize) {
            *slot = value;
        }
        value
    }

    pub fn undef(&mut self, ty: Ty) -> Value {
        self.intern(ty, None)
    }

    /// Makes any instruction. Returns an equal or simpler value instead where it knows one.
    pub fn inst(&mut self, op: Op, ty: Ty, args: &[Value], imm: u32) -> Value {
        if !op.is(PURE) {
            return self.unfolded(op, ty, args, imm);
        }
        let swapped;
        let args = match *args {
            [x, y] if op.is(COMMUTES) && self.rank(x) > self.rank(y) => {
                swapped = [y, x];
                &swapped[..]
            }
            _ => args,
        };
        if let Some(value) = self.evaluated(op, ty, args, imm).or_else(|| fold::simplify(self, op, ty, args, imm)) {
            return value;
        }
        let inst = self.f.make_inst(op, ty, args, imm);
        // A match in this block might come after the cursor.
        if inst.len == POOLED || self.cursor.is_some() {
            return self.place(inst, args);
        }
        let (slot, known) = self.numbering.find(&self.f, &inst);
        if let Some(value) = known.filter(|&value| self.dominators.dominates(self.f.block_of(value), self.block)) {
            return value;
        }
        let value = self.place(inst, args);
        self.numbering.set(&self.f, slot, value);
        value
    }

    /// Makes a new instruction exactly as given.
    #[inline]
    pub fn unfolded(&mut self, op: Op, ty: Ty, args: &[Value], imm: u32) -> Value {
        let inst = self.f.make_inst(op, ty, args, imm);
        self.place(inst, args)
    }

    /// Orders the arguments of commuting operations, with constants last.
    #[inline]
    fn rank(&self, value: Value) -> (bool, Value) {
        (self.op(value) == Op::Const, value)
    }

    #[inline]
    fn evaluated(&mut self, op: Op, ty: Ty, args: &[Value], imm: u32) -> Option<Value> {
        let first = self[*args.first()?];
        let mut bits = [first.constant()?, 0, u64::from(imm)];
        for (at, &arg) in args.iter().enumerate().skip(1) {
            *bits.get_mut(at)? = self.constant(arg)?;
        }
        evaluate(op, ty, first.ty, bits).map(|result| self.constant_of(ty, result))
    }

    #[inline]
    fn place(&mut self, mut inst: Inst, args: &[Value]) -> Value {
        inst.uniform = inst.op.is(UNIFORM) || (!inst.op.is(VARIES) && args.iter().all(|&arg| self[arg].uniform));
        let may_set = if inst.ty == Ty::B32 { bits::may_set(&self.f, inst.op, args) } else { u32::MAX };
        let node = Node { inst, next: Value::NONE, block: self.block, offset: self.offset, may_set };
        let value = self.f.link(node, self.cursor.unwrap_or(self.f.blocks[self.block].last));
        if let Some(cursor) = &mut self.cursor {
            *cursor = value;
        }
        value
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
