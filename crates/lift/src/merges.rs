//! VGPR writes under a mask, whose merges with the old value are put off.
//!
//! A read under the same mask needs no merge, and most registers are written again before the mask changes. So a
//! select is made only for a register's last value: when EXEC changes, the block ends, or other lanes read it.

use rdna_recomp_decoder::VGPR_COUNT;
use rdna_recomp_ir::Value;
use smallvec::SmallVec;

use crate::cx::Cx;
use crate::variables::{Content, Var};

#[derive(Debug)]
pub struct Merges {
    mask: Value,
    /// What the lanes of `mask` hold, or `NONE`. The variable still has the old value.
    new: [Value; VGPR_COUNT],
    /// Every register that waits, and perhaps some that no longer do.
    waiting: SmallVec<[u8; 64]>,
}

impl Merges {
    pub fn new() -> Self {
        Self { mask: Value::TRUE, new: [Value::NONE; VGPR_COUNT], waiting: SmallVec::new() }
    }

    #[inline]
    pub fn get(&self, number: u8) -> Option<Value> {
        self.new[usize::from(number)].some()
    }

    /// `exec` is the same for all that wait.
    #[inline]
    pub fn put_off(&mut self, exec: Value, number: u8, value: Value) {
        self.mask = exec;
        if std::mem::replace(&mut self.new[usize::from(number)], value) == Value::NONE {
            self.waiting.push(number);
        }
    }
}

impl Cx<'_> {
    /// Makes a variable hold its value for every lane.
    #[inline]
    pub fn settle(&mut self, var: Var) {
        if let Some(number) = var.as_vgpr().filter(|&number| self.merges.get(number).is_some()) {
            self.merge_now(number);
        }
    }

    pub fn settle_all(&mut self) {
        for at in 0..self.merges.waiting.len() {
            self.settle(Var::vgpr(self.merges.waiting[at]));
        }
        self.merges.waiting.clear();
    }

    fn merge_now(&mut self, number: u8) {
        let new = std::mem::replace(&mut self.merges.new[usize::from(number)], Value::NONE);
        let old = self.settled(Var::vgpr(number));
        let merged = self.b.merge(self.merges.mask, new, old);
        self.ssa.variables.set(Var::vgpr(number), Content::Value(merged));
    }
}
