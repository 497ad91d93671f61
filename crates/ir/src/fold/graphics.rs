//! Derivatives, which compilers spell as a difference of two quad permutations.

use crate::graphics::derivative::{COARSE, Y};
use crate::{Builder, Model, Op, Ty, Value};

/// The pixels that each derivative subtracts, as `QuadPerm` patterns: the later, the earlier, and the derivative.
const DIFFERENCES: [(u32, u32, u32); 4] = [
    (0b11_11_01_01, 0b10_10_00_00, 0),
    (0b11_10_11_10, 0b01_00_01_00, Y),
    (0b01_01_01_01, 0, COARSE),
    (0b10_10_10_10, 0, COARSE | Y),
];

pub fn difference(b: &mut Builder, x: Value, y: Value) -> Option<Value> {
    let [source] = b.matches(x, Op::QuadPerm)?;
    if b.matches(y, Op::QuadPerm) != Some([source]) || b.entry.model != Model::Fragment {
        return None;
    }
    let patterns = (b[x].imm(), b[y].imm());
    let (.., which) = DIFFERENCES.into_iter().find(|&(later, earlier, _)| (later, earlier) == patterns)?;
    Some(b.inst(Op::Derivative, Ty::B32, &[source], which))
}
