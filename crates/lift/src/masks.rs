//! The two views of a mask.
//!
//! An SGPR holds real bits. Where it is used as a mask, this lane's bit is derived on demand, through logic,
//! selects and phis, down to the compares that were balloted. In ordinary code the integers then have no use.

use rdna_recomp_abi::Fault;
use rdna_recomp_ir::{Function, Op, Table, Ty, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::cx::Cx;
use crate::ssa::Arguments;

#[derive(Debug, Default)]
pub struct Masks {
    bits: Table<Value, Option<Value>>,
    /// Tests of `x != 0`, where it is not yet known whether `x` is a mask or a number.
    tests: Vec<Value>,
    /// The masks that logic or a phi made, and whose bits have been derived.
    logic: Vec<Value>,
}

/// Whether each bit of the result depends on that bit of the mask-sized arguments alone.
fn is_bitwise(op: Op) -> bool {
    matches!(op, Op::And | Op::Or | Op::Xor | Op::Not | Op::Select | Op::Phi)
}

impl Cx<'_> {
    #[inline]
    fn known_bit(&self, mask: Value) -> Option<Value> {
        match self.b.matches(mask, Op::Ballot) {
            Some([bit]) => Some(bit),
            // A select's condition is its own bit.
            None if self.b.ty(mask) == Ty::Bool => Some(mask),
            None => self.masks.bits.get(mask).copied().flatten(),
        }
    }

    /// This lane's bit of a mask.
    #[inline]
    pub fn lane_bit(&mut self, mask: Value) -> Value {
        self.known_bit(mask).unwrap_or_else(|| self.derive_bit(mask))
    }

    fn derive_bit(&mut self, mask: Value) -> Value {
        let mut pending = SmallVec::<[Value; 16]>::from_slice(&[mask]);
        let mut bit = Value::FALSE;
        while let Some(&value) = pending.last() {
            let op = self.b.op(value);
            bit = match self.known_bit(value) {
                Some(known) => known,
                None if op == Op::Phi => self.unfilled_phi(self.b.block_of(value), Ty::Bool, Arguments::BitsOf(value)),
                None if op == Op::Undef => self.b.undef(Ty::Bool),
                None if is_bitwise(op) => {
                    let args = self.b.args(value);
                    let bits: SmallVec<[Value; 3]> = args.iter().map_while(|&arg| self.known_bit(arg)).collect();
                    if let Some(&next) = args.get(bits.len()) {
                        pending.push(next);
                        continue;
                    }
                    self.beside(value, &bits, op)
                }
                None => self.beside(value, &[value], Op::LaneBit),
            };
            *self.masks.bits.reach(value, None) = Some(bit);
            self.masks.logic.extend((is_bitwise(op) && self.b.ty(value) != Ty::Bool).then_some(value));
            pending.pop();
        }
        bit
    }

    /// Makes a mask's bit where it reaches every use of the mask.
    fn beside(&mut self, mask: Value, args: &[Value], op: Op) -> Value {
        // The bits of the arguments lie straight after those, and so before the mask.
        self.b.after(mask, |b| b.inst(op, Ty::Bool, args, 0))
    }

    /// Whether a value is not zero. For a mask this becomes a vote, which the wave passes may remove.
    pub fn any_bit(&mut self, value: Value) -> Value {
        let ty = self.b.ty(value);
        if ty != self.b.entry.mask_ty() || !is_bitwise(self.b.op(value)) {
            return self.b.ne(value, 0);
        }
        let zero = self.b.constant_of(ty, 0);
        let test = self.b.unfolded(Op::Ne, Ty::Bool, &[value, zero], 0);
        self.masks.tests.push(test);
        test
    }

    /// Completes the function: fills its phis, and turns the tests of masks into votes.
    pub fn finish_masks(&mut self) -> Result<(), Fault> {
        self.fill_phis()?;
        let mut is_mask = Table::default();
        while let Some(test) = self.masks.tests.pop() {
            let value = self.b.args(test)[0];
            // Both tests are right for any value.
            if comes_from(&self.b.f, value, |op| op == Op::Ballot, &mut is_mask) {
                let bit = self.lane_bit(value);
                self.b.f.replace(test, Op::Any, &[bit], 0);
                self.fill_phis()?;
            }
        }
        self.ballot_where_read();
        Ok(())
    }

    /// Where a mask is read as a number, takes a new ballot of its bits.
    ///
    /// Say that nested ifs and loops end, and a permute then looks at EXEC. Its integer would keep alive the ballot of
    /// every compare before it, with a second copy of all the logic, and each of those ballots needs the whole wave.
    fn ballot_where_read(&mut self) {
        let f = &mut self.b.f;
        let is_number = |op| !is_bitwise(op) && !matches!(op, Op::Ballot | Op::Const | Op::Undef);
        let (mut has_ballot, mut has_number) = (Table::default(), Table::default());
        self.masks.logic.retain(|&mask| {
            comes_from(f, mask, |op| op == Op::Ballot, &mut has_ballot)
                && !comes_from(f, mask, is_number, &mut has_number)
        });
        if self.masks.logic.is_empty() {
            return;
        }
        let mut bits = Table::filled(f.value_count(), None);
        self.masks.logic.iter().for_each(|&mask| bits[mask] = self.masks.bits[mask]);
        let mut reads = Vec::new();
        for block in f.blocks() {
            let mut previous = None;
            for user in f.insts(block) {
                if f.args(user).iter().any(|&arg| bits[arg].is_some()) && !is_bitwise(f.op(user)) {
                    reads.push((block, previous, user));
                }
                previous = Some(user);
            }
        }
        let mut ballots = FxHashMap::default();
        for (block, previous, user) in reads {
            for at in 0..f.args(user).len() {
                let mask = f.args(user)[at];
                let Some(bit) = bits[mask] else { continue };
                f.args_mut(user)[at] = *ballots.entry((block, mask)).or_insert_with(|| {
                    let ballot = f.insert(block, previous, Op::Ballot, f.ty(mask), &[bit], 0);
                    f.set_uniform(ballot, true);
                    ballot
                });
            }
        }
    }
}

/// Whether logic leads from `value` to such an operation. A yes is shared by all that the search met, rightly or not.
fn comes_from(
    f: &Function,
    value: Value,
    is_sought: impl Fn(Op) -> bool,
    answers: &mut Table<Value, Option<bool>>,
) -> bool {
    let mut met = SmallVec::<[Value; 16]>::new();
    let mut pending = SmallVec::<[Value; 16]>::from_slice(&[value]);
    while let Some(value) = pending.pop() {
        let (op, answer) = (f.op(value), answers.reach(value, None));
        if f.ty(value) == Ty::Bool {
            continue;
        }
        if is_sought(op) || *answer == Some(true) {
            met.into_iter().for_each(|value| answers[value] = Some(true));
            return true;
        }
        if answer.is_none() && is_bitwise(op) {
            *answer = Some(false);
            met.push(value);
            pending.extend_from_slice(f.args(value));
        }
    }
    false
}
