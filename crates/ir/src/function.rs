//! A function's storage: instructions in one arena, linked into blocks.

use std::ops::Index;

use smallvec::SmallVec;

use crate::op::{EFFECT, IMM, Op};
use crate::{Block, Entry, Global, GlobalId, Table, Value};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Ty {
    Void,
    Bool,
    /// An f16 on its way through one guest instruction or several. Registers and phis hold `B32`.
    B16,
    B32,
    B64,
    Vec2,
    Vec3,
    Vec4,
}

impl Ty {
    pub const ALL: [Self; 8] =
        [Self::Void, Self::Bool, Self::B16, Self::B32, Self::B64, Self::Vec2, Self::Vec3, Self::Vec4];

    pub fn name(self) -> &'static str {
        ["void", "bool", "b16", "b32", "b64", "vec2", "vec3", "vec4"][self as usize]
    }

    /// The type that holds one to four dwords.
    pub fn dwords(count: usize) -> Self {
        [Self::B32, Self::Vec2, Self::Vec3, Self::Vec4][count - 1]
    }

    pub fn components(self) -> usize {
        match self {
            Self::Vec2 => 2,
            Self::Vec3 => 3,
            Self::Vec4 => 4,
            _ => 1,
        }
    }

    /// The width of a scalar, or of a vector's component.
    #[inline]
    pub fn bits(self) -> u32 {
        match self {
            Self::Void | Self::Bool => 1,
            Self::B16 => 16,
            Self::B64 => 64,
            _ => 32,
        }
    }

    #[inline]
    pub fn ones(self) -> u64 {
        u64::MAX >> (64 - self.bits())
    }
}

/// One instruction, in 16 bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Inst {
    pub op: Op,
    pub ty: Ty,
    /// Known to be the same in all lanes of the wave.
    pub uniform: bool,
    /// How many of `slots` are arguments, or `POOLED`.
    pub(crate) len: u8,
    /// Arguments, or their start and count in the pool. The last is the immediate; the first two, a constant.
    pub(crate) slots: [Value; 3],
}

pub(crate) const POOLED: u8 = u8::MAX;
const _: () = assert!(size_of::<Inst>() == 16);

impl Inst {
    #[inline]
    pub fn imm(&self) -> u32 {
        if self.op.is(IMM) { self.slots[2].0 } else { 0 }
    }

    #[inline]
    pub fn constant(&self) -> Option<u64> {
        (self.op == Op::Const).then(|| u64::from(self.slots[0].0) | u64::from(self.slots[1].0) << 32)
    }

    pub(crate) fn of_constant(op: Op, ty: Ty, bits: u64) -> Self {
        Self { op, ty, uniform: true, len: 0, slots: [Value(bits as u32), Value((bits >> 32) as u32), Value(0)] }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Node {
    pub inst: Inst,
    pub next: Value,
    pub block: Block,
    /// Of the guest instruction that this came from.
    pub offset: u32,
    /// The bits of a `B32` that may be set.
    pub may_set: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Terminator {
    Return,
    Jump(Block),
    /// To the first target if the condition holds. The targets differ.
    Branch(Value, [Block; 2]),
}

impl Terminator {
    #[inline]
    pub fn successors(&self) -> &[Block] {
        match self {
            Self::Return => &[],
            Self::Jump(target) => std::slice::from_ref(target),
            Self::Branch(_, targets) => targets,
        }
    }

    #[must_use]
    pub fn redirected(self, from: Block, to: Block) -> Self {
        let changed = |target: Block| if target == from { to } else { target };
        match self {
            Self::Return => self,
            Self::Jump(target) => Self::Jump(changed(target)),
            Self::Branch(condition, targets) => Self::Branch(condition, targets.map(changed)),
        }
    }

    #[inline]
    pub fn condition(&self) -> Option<Value> {
        match self {
            Self::Branch(condition, _) => Some(*condition),
            _ => None,
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct BlockData {
    pub first: Value,
    pub last: Value,
    pub terminator: Terminator,
    pub predecessors: SmallVec<[Block; 4]>,
}

/// Constants and undefined values lie in no block's list, and count as defined at the entry.
#[derive(Debug, Clone)]
pub struct Function {
    pub entry: Entry,
    pub globals: Table<GlobalId, Global>,
    /// Code that lowering would otherwise repeat. A routine has the same globals, and calls no other.
    pub routines: Vec<Function>,
    pub(crate) nodes: Table<Value, Node>,
    pub(crate) blocks: Table<Block, BlockData>,
    pub(crate) pool: Vec<Value>,
}

impl Index<Value> for Function {
    type Output = Inst;
    #[inline]
    fn index(&self, value: Value) -> &Inst {
        &self.nodes[value].inst
    }
}

impl Function {
    pub(crate) fn new(entry: Entry, capacity: usize) -> Self {
        let mut f = Self {
            entry,
            globals: Table::default(),
            routines: Vec::new(),
            nodes: Table::with_capacity(capacity),
            blocks: Table::with_capacity(16),
            pool: Vec::with_capacity(capacity / 2 + 32),
        };
        f.add_block();
        f
    }

    #[inline]
    pub fn value_count(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// All blocks, reachable or not, in no useful order.
    pub fn blocks(&self) -> impl DoubleEndedIterator<Item = Block> + use<> {
        self.blocks.ids()
    }

    #[inline]
    pub fn op(&self, value: Value) -> Op {
        self[value].op
    }

    #[inline]
    pub fn ty(&self, value: Value) -> Ty {
        self[value].ty
    }

    #[inline]
    pub fn constant(&self, value: Value) -> Option<u64> {
        self[value].constant()
    }

    #[inline]
    pub fn args(&self, value: Value) -> &[Value] {
        let inst = &self[value];
        match inst.slots.get(..inst.len.into()) {
            Some(inline) => inline,
            None => &self.pool[inst.slots[0].0 as usize..][..inst.slots[1].0 as usize],
        }
    }

    #[inline]
    pub fn args_mut(&mut self, value: Value) -> &mut [Value] {
        let inst = &mut self.nodes[value].inst;
        if inst.len == POOLED {
            &mut self.pool[inst.slots[0].0 as usize..][..inst.slots[1].0 as usize]
        } else {
            &mut inst.slots[..inst.len.into()]
        }
    }

    /// The arguments of `value`, if it is an `op` with `N` of them.
    #[inline]
    pub fn matches<const N: usize>(&self, value: Value, op: Op) -> Option<[Value; N]> {
        if self.op(value) == op { self.args(value).try_into().ok() } else { None }
    }

    /// `x` and `k`, if `value` is `op(x, k)` with a constant `k`.
    #[inline]
    pub fn matches_constant(&self, value: Value, op: Op) -> Option<(Value, u64)> {
        let [x, k] = self.matches(value, op)?;
        Some((x, self.constant(k)?))
    }

    #[inline]
    pub fn block_of(&self, value: Value) -> Block {
        self.nodes[value].block
    }

    /// The byte offset of the guest instruction that `value` came from.
    #[inline]
    pub fn offset(&self, value: Value) -> u32 {
        self.nodes[value].offset
    }

    /// The bits of a `B32` that may be set. This is also a bound on its value.
    #[inline]
    pub fn may_set(&self, value: Value) -> u32 {
        self.nodes[value].may_set
    }

    /// Records that no bit outside `bits` is ever set, in any lane.
    pub fn limit_bits(&mut self, value: Value, bits: u32) {
        self.nodes[value].may_set &= bits;
    }

    #[inline]
    pub fn first(&self, block: Block) -> Option<Value> {
        self.blocks[block].first.some()
    }

    pub fn last(&self, block: Block) -> Option<Value> {
        self.blocks[block].last.some()
    }

    #[inline]
    pub fn next(&self, value: Value) -> Option<Value> {
        self.nodes[value].next.some()
    }

    /// A block's instructions in order. Phis come first.
    #[inline]
    pub fn insts(&self, block: Block) -> impl Iterator<Item = Value> {
        self.insts_from(self.blocks[block].first)
    }

    /// `first` and the rest of its block, or nothing if it is `NONE`.
    #[inline]
    pub fn insts_from(&self, mut first: Value) -> impl Iterator<Item = Value> {
        std::iter::from_fn(move || self.nodes.get(first).map(|node| std::mem::replace(&mut first, node.next)))
    }

    #[inline]
    pub fn phis(&self, block: Block) -> impl Iterator<Item = Value> {
        self.insts(block).take_while(|&value| self.op(value) == Op::Phi)
    }

    /// The instructions of all blocks.
    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.blocks().flat_map(|block| self.insts(block))
    }

    #[inline]
    pub fn terminator(&self, block: Block) -> &Terminator {
        &self.blocks[block].terminator
    }

    #[inline]
    pub fn successors(&self, block: Block) -> &[Block] {
        self.terminator(block).successors()
    }

    #[inline]
    pub fn predecessors(&self, block: Block) -> &[Block] {
        &self.blocks[block].predecessors
    }

    /// The id of `global`, which is declared if it is new.
    pub fn global(&mut self, global: Global) -> GlobalId {
        let known = self.globals.iter().find(|(_, other)| **other == global).map(|(id, _)| id);
        known.unwrap_or_else(|| self.globals.push(global))
    }
}

/// Changes in place. The caller keeps the function valid.
impl Function {
    pub fn add_block(&mut self) -> Block {
        let (first, last) = (Value::NONE, Value::NONE);
        self.blocks.push(BlockData { first, last, terminator: Terminator::Return, predecessors: SmallVec::new() })
    }

    #[inline]
    pub(crate) fn make_inst(&mut self, op: Op, ty: Ty, args: &[Value], imm: u32) -> Inst {
        let (len, slots) = match *args {
            [] if op != Op::Phi => (0, [Value(0), Value(0), Value(imm)]),
            [a] if op != Op::Phi => (1, [a, Value(0), Value(imm)]),
            [a, b] if op != Op::Phi => (2, [a, b, Value(imm)]),
            [a, b, c] if op != Op::Phi && !op.is(IMM) => (3, [a, b, c]),
            _ => {
                let start = Value(self.pool.len() as u32);
                self.pool.extend_from_slice(args);
                (POOLED, [start, Value(args.len() as u32), Value(imm)])
            }
        };
        Inst { op, ty, uniform: false, len, slots }
    }

    /// Puts a new node at the end of its block.
    #[inline(always)]
    pub(crate) fn push(&mut self, node: Node) -> Value {
        let value = Value(self.nodes.len() as u32);
        let data = &mut self.blocks[node.block];
        match self.nodes.get_mut(std::mem::replace(&mut data.last, value)) {
            Some(last) => last.next = value,
            None => data.first = value,
        }
        self.nodes.push(node)
    }

    /// Puts a new node after `after` in its block, or first if that is `NONE`.
    #[inline]
    pub(crate) fn link(&mut self, mut node: Node, after: Value) -> Value {
        let value = Value(self.nodes.len() as u32);
        let data = &mut self.blocks[node.block];
        let slot = if after == Value::NONE { &mut data.first } else { &mut self.nodes[after].next };
        node.next = std::mem::replace(slot, value);
        if data.last == after {
            data.last = value;
        }
        self.nodes.push(node)
    }

    /// Adds an instruction after `after`, or first in the block, without folding it.
    pub fn insert(&mut self, block: Block, after: Option<Value>, op: Op, ty: Ty, args: &[Value], imm: u32) -> Value {
        let inst = self.make_inst(op, ty, args, imm);
        let offset = after.map_or(0, |value| self.offset(value));
        self.link(Node { inst, next: Value::NONE, block, offset, may_set: u32::MAX }, after.unwrap_or(Value::NONE))
    }

    /// Adds an instruction at the end of a block, without folding it.
    pub fn append(&mut self, block: Block, op: Op, ty: Ty, args: &[Value], imm: u32) -> Value {
        self.insert(block, self.blocks[block].last.some(), op, ty, args, imm)
    }

    pub fn add_phi(&mut self, block: Block, ty: Ty, args: &[Value]) -> Value {
        self.insert(block, None, Op::Phi, ty, args, 0)
    }

    /// Adds a constant or an undefined value, without looking for an equal one.
    pub fn add_constant(&mut self, ty: Ty, bits: Option<u64>) -> Value {
        let inst = Inst::of_constant(if bits.is_some() { Op::Const } else { Op::Undef }, ty, bits.unwrap_or(0));
        let may_set = bits.unwrap_or(u64::MAX) as u32;
        self.nodes.push(Node { inst, next: Value::NONE, block: Block::ENTRY, offset: 0, may_set })
    }

    /// Makes `value` another instruction with the same type, place and uses.
    pub fn replace(&mut self, value: Value, op: Op, args: &[Value], imm: u32) {
        let old = self[value];
        // As many pooled arguments as before take the old ones' place.
        if old.len == POOLED && old.op == op && old.slots[1].0 as usize == args.len() {
            self.args_mut(value).copy_from_slice(args);
            self.nodes[value].inst.slots[2] = Value(imm);
            return;
        }
        self.nodes[value].inst = Inst { uniform: old.uniform, ..self.make_inst(op, old.ty, args, imm) };
    }

    pub fn set_uniform(&mut self, value: Value, uniform: bool) {
        self.nodes[value].inst.uniform = uniform;
    }

    /// Unlinks the instructions of `block` that `keep` refuses.
    #[inline]
    pub fn retain(&mut self, block: Block, mut keep: impl FnMut(Value) -> bool) {
        let data = &mut self.blocks[block];
        let (mut value, mut last) = (data.first, Value::NONE);
        while let Some(node) = self.nodes.get_mut(value) {
            let next = node.next;
            if keep(value) {
                last = value;
            } else {
                // `sweep` looks for effects without following the lists.
                if node.inst.op.is(EFFECT) {
                    node.inst.op = Op::Undef;
                }
                node.next = Value::NONE;
                *self.nodes.get_mut(last).map_or(&mut data.first, |last| &mut last.next) = next;
            }
            value = next;
        }
        data.last = last;
    }

    /// Removes what no effect or branch needs, and puts `resolve` of each remaining use in its place.
    pub fn sweep(&mut self, mut resolve: impl FnMut(Value) -> Value) {
        let mut is_live = Table::filled(self.value_count(), false);
        for block in self.blocks() {
            if let Terminator::Branch(condition, _) = &mut self.blocks[block].terminator {
                *condition = resolve(*condition);
                is_live[*condition] = true;
            }
        }
        // Nearly every value is older than its users, so it is marked before its turn. The others wait here.
        let mut missed = Vec::with_capacity(if self.block_count() > 1 { 32 } else { 0 });
        for turn in self.nodes.ids().rev() {
            let inst = &mut self.nodes[turn].inst;
            if !is_live[turn] {
                if !inst.op.is(EFFECT) {
                    continue;
                }
                is_live[turn] = true;
            }
            let mut mark = |arg: &mut Value, missed: &mut Vec<Value>| {
                *arg = resolve(*arg);
                let is_live = &mut is_live[*arg];
                if *arg > turn && !*is_live {
                    missed.push(*arg);
                }
                *is_live = true;
            };
            match (inst.len, &mut inst.slots) {
                (0, _) => continue,
                (1, [x, ..]) => mark(x, &mut missed),
                (2, [x, y, _]) => {
                    mark(x, &mut missed);
                    mark(y, &mut missed);
                }
                _ => self.args_mut(turn).iter_mut().for_each(|arg| mark(arg, &mut missed)),
            }
            while let Some(value) = missed.pop() {
                self.args_mut(value).iter_mut().for_each(|arg| mark(arg, &mut missed));
            }
        }
        for block in self.blocks() {
            self.retain(block, |value| is_live[value]);
        }
    }

    /// Moves what follows `after`, or everything, to a new block with the same successors. No edge joins the two.
    pub fn split(&mut self, block: Block, after: Option<Value>) -> Block {
        let rest = self.add_block();
        let link = after.map_or(&mut self.blocks[block].first, |value| &mut self.nodes[value].next);
        let mut value = std::mem::replace(link, Value::NONE);
        self.blocks[rest].first = value;
        while value != Value::NONE {
            (self.nodes[value].block, self.blocks[rest].last) = (rest, value);
            value = self.nodes[value].next;
        }
        self.blocks[block].last = after.unwrap_or(Value::NONE);
        let terminator = std::mem::replace(&mut self.blocks[block].terminator, Terminator::Return);
        self.blocks[rest].terminator = terminator;
        for &target in terminator.successors() {
            self.blocks[target].predecessors.iter_mut().filter(|from| **from == block).for_each(|from| *from = rest);
        }
        rest
    }

    /// Ends a block that has no successors yet. Phis of its targets need an argument for it.
    pub fn terminate(&mut self, block: Block, terminator: Terminator) {
        for &target in terminator.successors() {
            self.blocks[target].predecessors.push(block);
        }
        self.blocks[block].terminator = terminator;
    }

    /// Changes a terminator, and leaves predecessors and phis to the caller.
    pub fn set_terminator(&mut self, block: Block, terminator: Terminator) {
        self.blocks[block].terminator = terminator;
    }

    /// Replaces a block's predecessors, and leaves its phis to the caller.
    pub fn set_predecessors(&mut self, block: Block, predecessors: &[Block]) {
        self.blocks[block].predecessors = predecessors.into();
    }

    /// Forgets the predecessors that no longer lead to `block`, with their phi arguments.
    pub fn prune_predecessors(&mut self, block: Block) {
        let stays = |&from: &Block| self.successors(from).contains(&block);
        if self.predecessors(block).iter().all(stays) {
            return;
        }
        let kept: SmallVec<[usize; 8]> =
            self.predecessors(block).iter().enumerate().filter(|(_, from)| stays(from)).map(|(at, _)| at).collect();
        self.blocks[block].predecessors = kept.iter().map(|&at| self.predecessors(block)[at]).collect();
        let mut next = self.first(block);
        while let Some(phi) = next.filter(|&value| self.op(value) == Op::Phi) {
            let args = self.args_mut(phi);
            for (to, &from) in kept.iter().enumerate() {
                args[to] = args[from];
            }
            self.nodes[phi].inst.slots[1] = Value(kept.len() as u32);
            next = self.next(phi);
        }
    }

    /// For each block, its position among the predecessors of each of its successors.
    pub fn edge_positions(&self) -> Table<Block, [u32; 2]> {
        let mut positions = Table::filled(self.block_count(), [0; 2]);
        for block in self.blocks() {
            for (position, &from) in self.predecessors(block).iter().enumerate() {
                positions[from][usize::from(self.successors(from)[0] != block)] = position as u32;
            }
        }
        positions
    }
}
