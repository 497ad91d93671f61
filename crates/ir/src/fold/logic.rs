//! Boolean identities.
//!
//! Code that narrows EXEC later restores it with arithmetic, such as `(e & c) | (e & !c)`. Finding that this
//! is `e` again, whichever way a compiler spelled it, takes a truth table over the nearest few inputs.

use crate::{Builder, Function, Op, Value};

const INPUTS: [u64; 6] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];
const MOST_GATES: usize = 10;

fn is_gate(f: &Function, value: Value) -> bool {
    matches!(f.op(value), Op::And | Op::Or | Op::Xor | Op::Not)
}

impl Function {
    /// Whether `found` accepts `mask` or one of the nearest terms of the conjunction that it is.
    #[inline]
    fn any_term(&self, mask: Value, found: impl Fn(Value) -> bool) -> bool {
        let (mut pending, mut count) = ([mask; 16], 1);
        for at in 0..pending.len() {
            if at == count {
                break;
            }
            if found(pending[at]) {
                return true;
            }
            if let Some(terms) = self.matches::<2>(pending[at], Op::And).filter(|_| count + 2 <= pending.len()) {
                pending[count..][..2].copy_from_slice(&terms);
                count += 2;
            }
        }
        false
    }

    /// Whether `other` is known to hold in every lane where `mask` does.
    #[inline]
    pub fn implies(&self, mask: Value, other: Value) -> bool {
        mask == other || other == Value::TRUE || self.any_term(mask, |term| term == other)
    }

    /// Whether `other` is known to fail in every lane where `mask` holds.
    pub fn excludes(&self, mask: Value, other: Value) -> bool {
        self.any_term(mask, |term| self.matches(term, Op::Not) == Some([other]))
    }
}

const MOST_IN_CONE: usize = MOST_GATES + INPUTS.len();

/// The truth tables of the inputs behind two values, and then of their gates.
struct Cone {
    values: [Value; MOST_IN_CONE],
    tables: [u64; MOST_IN_CONE],
    count: usize,
}

impl Cone {
    #[inline]
    fn new(f: &Function, roots: [Value; 2]) -> Self {
        let (mut values, mut count) = ([Value::NONE; MOST_IN_CONE], 2);
        values[..2].copy_from_slice(&roots);
        let (mut gates, mut gate_count) = ([Value::NONE; MOST_GATES], 0);
        // A gate is newer than its arguments, so taking the newest first never meets one twice.
        while gate_count < MOST_GATES && count < INPUTS.len() {
            let (mut gate, mut place) = (Value::FALSE, count);
            for (at, &value) in values[..count].iter().enumerate() {
                if value > gate && is_gate(f, value) {
                    (gate, place) = (value, at);
                }
            }
            if place == count {
                break;
            }
            count -= 1;
            values[place] = values[count];
            gates[gate_count] = gate;
            gate_count += 1;
            for &arg in f.args(gate) {
                if values[..count].iter().all(|&known| known != arg) {
                    values[count] = arg;
                    count += 1;
                }
            }
        }
        let mut cone = Self { values, tables: [0; MOST_IN_CONE], count };
        cone.tables[..INPUTS.len()].copy_from_slice(&INPUTS);
        for &gate in gates[..gate_count].iter().rev() {
            let args = f.args(gate);
            cone.tables[cone.count] = combine(f.op(gate), cone.table(args[0]), cone.table(args[args.len() - 1]));
            cone.values[cone.count] = gate;
            cone.count += 1;
        }
        cone
    }

    /// `value` is in the cone.
    #[inline]
    fn table(&self, value: Value) -> u64 {
        self.values.iter().position(|&known| known == value).map_or(0, |at| self.tables[at])
    }

    #[inline]
    fn find(&self, table: u64) -> Option<Value> {
        self.tables[..self.count].iter().position(|&known| known == table).map(|at| self.values[at])
    }
}

fn combine(op: Op, x: u64, y: u64) -> u64 {
    match op {
        Op::And => x & y,
        Op::Or => x | y,
        Op::Xor => x ^ y,
        _ => !x,
    }
}

pub fn binary(b: &mut Builder, op: Op, x: Value, y: Value) -> Option<Value> {
    match (op, y.as_bool()) {
        (Op::And, Some(true)) | (Op::Or | Op::Xor, Some(false)) => return Some(x),
        (Op::And | Op::Or, Some(_)) => return Some(y),
        (_, Some(_)) => return Some(b.not(x)),
        _ if x == y => return Some(if op == Op::Xor { Value::FALSE } else { x }),
        // The newer value cannot be among the older one's inputs.
        _ if !is_gate(b, y) => return None,
        (Op::And, _) if b.matches::<2>(y, Op::And).is_some_and(|terms| terms.contains(&x)) => return Some(y),
        _ => {}
    }
    let cone = Cone::new(b, [x, y]);
    let (p, q) = (cone.table(x), cone.table(y));
    let table = combine(op, p, q);
    if table == 0 || table == u64::MAX {
        return Some(Value::from_bool(table != 0));
    }
    if let Some(same) = cone.find(table) {
        return Some(same);
    }
    if let Some(inverse) = cone.find(!table) {
        return Some(b.not(inverse));
    }
    // An `else` mask. As a conjunction it shows which mask it narrows.
    match op {
        Op::Xor if p & !q == 0 => Some(b.and_not(y, x)),
        Op::Xor if q & !p == 0 => Some(b.and_not(x, y)),
        _ => None,
    }
}
