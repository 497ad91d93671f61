//! Registers to SSA form.
//!
//! As in Braun et al. (2013), a phi is made when a variable is first read. Unlike there, nothing searches back
//! through blocks: a join compares its predecessors' snapshots, and a loop header knows what its loop writes.
//! So what a loop leaves alone, such as a descriptor or a saved mask, folds while it is lifted.

use std::collections::VecDeque;

use rdna_recomp_abi::Fault;
use rdna_recomp_ir::{Block, Op, Table, Ty, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::cx::Cx;
use crate::variables::{Content, Snapshot, Var, Variables};

/// Where a phi's arguments will come from, once all of its block's predecessors are lifted.
#[derive(Debug, Clone, Copy)]
pub enum Arguments {
    Variable(Var),
    /// This lane's bit of each of another phi's arguments.
    BitsOf(Value),
    /// One lane of each of another phi's arguments.
    LaneOf(Value, u8),
}

#[derive(Debug)]
pub struct Ssa {
    pub variables: Variables,
    pub ends: Table<Block, Snapshot>,
    phis: FxHashMap<(Block, Var), Value>,
    /// In the order that they were made, so a phi is filled before those derived from it.
    unfilled: VecDeque<(Value, Arguments)>,
    filled_arguments: usize,
}

impl Ssa {
    pub fn new(blocks: usize) -> Self {
        // Besides the entry and the exit, straight code has one block, and no phi.
        let expected = if blocks > 3 { 28 } else { 0 };
        let (phis, unfilled) =
            (FxHashMap::with_capacity_and_hasher(expected, Default::default()), VecDeque::with_capacity(expected));
        Self {
            variables: Variables::new(),
            ends: Table::filled(blocks, Snapshot::INITIAL),
            phis,
            unfilled,
            filled_arguments: Default::default(),
        }
    }
}

impl Cx<'_> {
    #[inline]
    pub fn get(&mut self, var: Var) -> Value {
        self.settle(var);
        self.settled(var)
    }

    /// A variable whose merge, if it has one, is not wanted.
    #[inline]
    pub fn settled(&mut self, var: Var) -> Value {
        match self.ssa.variables.get(var) {
            Content::Value(value) => value,
            // Caching this would make joins see a change where there is none.
            content => self.make(var, content, None),
        }
    }

    #[inline]
    pub fn set(&mut self, var: Var, value: Value) {
        self.settle(var);
        self.ssa.variables.set(var, Content::Value(value));
    }

    fn get_at(&mut self, var: Var, end_of: Option<Block>) -> Value {
        let ssa = &self.ssa;
        let content =
            end_of.map_or_else(|| ssa.variables.get(var), |block| ssa.variables.get_in(&ssa.ends[block], var));
        self.make(var, content, end_of)
    }

    fn make(&mut self, var: Var, content: Content, end_of: Option<Block>) -> Value {
        match content {
            Content::Value(value) => value,
            Content::NonZero(value) => self.any_bit(value),
            Content::Joined(block) => self.ssa.phis.get(&(block, var)).copied().unwrap_or_else(|| {
                let phi = self.unfilled_phi(block, var.ty(), Arguments::Variable(var));
                self.b.f.set_uniform(phi, var.is_scalar());
                self.ssa.phis.insert((block, var), phi);
                phi
            }),
            Content::OtherWidth if var.ty() == Ty::B64 => {
                let [low, high] = [0, 1].map(|half| self.get_at(Var::sgpr(var.first_sgpr() + half), end_of));
                self.b.pack(low, high)
            }
            Content::OtherWidth => {
                let pair = self.get_at(Var::pair(var.first_sgpr()), end_of);
                if var.first_sgpr().is_multiple_of(2) { self.b.low(pair) } else { self.b.high(pair) }
            }
        }
    }

    pub fn unfilled_phi(&mut self, block: Block, ty: Ty, arguments: Arguments) -> Value {
        let phi = self.b.f.add_phi(block, ty, &[]);
        self.ssa.unfilled.push_back((phi, arguments));
        phi
    }

    /// Gives every phi its arguments, which may make more phis.
    pub fn fill_phis(&mut self) -> Result<(), Fault> {
        let mut args = SmallVec::<[Value; 8]>::new();
        while let Some((phi, arguments)) = self.ssa.unfilled.pop_front() {
            let block = self.b.block_of(phi);
            args.clear();
            for at in 0..self.b.predecessors(block).len() {
                let from = self.b.predecessors(block)[at];
                self.b.resume(from);
                args.push(match arguments {
                    Arguments::Variable(var) => self.get_at(var, Some(from)),
                    Arguments::BitsOf(source) => self.lane_bit(self.b.args(source)[at]),
                    Arguments::LaneOf(source, lane) => self.spilled(self.b.args(source)[at], lane),
                });
            }
            self.b.f.replace(phi, Op::Phi, &args, 0);
            // A few instructions can keep every register live through many joins.
            self.ssa.filled_arguments += args.len();
            if self.b.value_count() + self.ssa.filled_arguments > self.source.budget as usize {
                return Err(Fault::over_budget(self.source.budget));
            }
        }
        Ok(())
    }
}
