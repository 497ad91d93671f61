//! The hash table behind value numbering: open addressing over value ids, which are their own keys.

use crate::function::{Inst, POOLED};
use crate::{Function, Value};

#[derive(Debug)]
pub(crate) struct Numbering {
    slots: Vec<Value>,
    used: usize,
}

impl Numbering {
    pub fn new(expected: usize) -> Self {
        Self { slots: vec![Value::NONE; (expected * 2).next_power_of_two().max(128)], used: 0 }
    }

    #[inline]
    fn home(&self, inst: &Inst) -> usize {
        const MIX: u64 = 0x9e37_79b9_7f4a_7c15;
        let [a, b, c] = inst.slots.map(|slot| u64::from(slot.0));
        let hash = ((a << 32 | b).wrapping_mul(MIX).rotate_left(29)
            ^ (c << 16 | (inst.ty as u64) << 8 | inst.op as u64))
            .wrapping_mul(MIX);
        (hash >> 32) as usize & (self.slots.len() - 1)
    }

    /// The slot that holds an instruction equal to `inst`, or the empty one where it belongs.
    #[inline]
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

    #[inline]
    pub fn set(&mut self, f: &Function, slot: usize, value: Value) {
        self.used += usize::from(self.slots[slot] == Value::NONE);
        self.slots[slot] = value;
        if self.used * 2 > self.slots.len() {
            self.grow(f);
        }
    }

    #[cold]
    fn grow(&mut self, f: &Function) {
        let grown = vec![Value::NONE; self.slots.len() * 2];
        for value in std::mem::replace(&mut self.slots, grown).into_iter().filter_map(Value::some) {
            if f[value].len != POOLED {
                let (slot, _) = self.find(f, &f[value]);
                self.slots[slot] = value;
            }
        }
    }
}
