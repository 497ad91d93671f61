//! The hash table behind value numbering: open addressing over value ids, which are their own keys.

use crate::function::{Inst, POOLED};
use crate::{Function, Value};

#[derive(Debug)]
pub(crate) struct Numbering {
    slots: Vec<Value>,
    used: usize,
    /// Leaves as many of a hash's top bits as number the slots.
    shift: u32,
}

impl Numbering {
    pub fn new(expected: usize) -> Self {
        let count = (expected * 2).next_power_of_two().max(128);
        Self { slots: vec![Value::NONE; count], used: 0, shift: 64 - count.trailing_zeros() }
    }

    #[inline]
    fn home(&self, inst: &Inst) -> usize {
        const MIX: u64 = 0x9e37_79b9_7f4a_7c15;
        let [a, b, c] = inst.slots.map(|slot| u64::from(slot.0));
        let hash = ((a << 32 | b) ^ (c << 8 | inst.op as u64).rotate_left(44)).wrapping_mul(MIX);
        (hash >> self.shift) as usize
    }

    /// The slot that holds an instruction equal to `inst`, or the empty one where it belongs.
    #[inline(always)]
    pub fn find(&self, f: &Function, inst: &Inst) -> (usize, Option<Value>) {
        debug_assert_ne!(inst.len, POOLED);
        let mut slot = self.home(inst);
        while let Some(value) = self.slots[slot].some() {
            let other = &f[value];
            if other.slots == inst.slots && other.op == inst.op && other.ty == inst.ty {
                return (slot, Some(value));
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        (slot, None)
    }

    #[inline(always)]
    pub fn set(&mut self, f: &Function, slot: usize, value: Value) {
        self.used += usize::from(self.slots[slot] == Value::NONE);
        self.slots[slot] = value;
        if self.used * 2 > self.slots.len() {
            self.grow(f);
        }
    }

    #[cold]
    fn grow(&mut self, f: &Function) {
        self.shift -= 1;
        let grown = vec![Value::NONE; self.slots.len() * 2];
        for value in std::mem::replace(&mut self.slots, grown).into_iter().filter_map(Value::some) {
            if f[value].len != POOLED {
                let (slot, _) = self.find(f, &f[value]);
                self.slots[slot] = value;
            }
        }
    }
}
