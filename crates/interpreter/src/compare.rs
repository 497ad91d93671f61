//! The conditions of scalar and vector compares.

use std::cmp::Ordering;

use rdna_recomp_decoder::Condition;

use crate::bits::{ones, signed};

/// `order` is `None` where a NaN leaves the operands unordered.
pub(crate) fn holds(condition: Condition, order: Option<Ordering>) -> bool {
    use Condition::*;
    let [less, equal, greater] = [Ordering::Less, Ordering::Equal, Ordering::Greater].map(|o| order == Some(o));
    match condition {
        Never | Class => false,
        Lt => less,
        Eq => equal,
        Le => less || equal,
        Gt => greater,
        Ne => less || greater,
        Ge => greater || equal,
        Ordered => order.is_some(),
        Unordered => order.is_none(),
        NotGe => !(greater || equal),
        NotNe => !(less || greater),
        NotGt => !greater,
        NotLe => !(less || equal),
        NotEq => !equal,
        NotLt => !less,
        Always => true,
    }
}

/// The integer that the low `width` bits of `bits` stand for.
pub(crate) fn integer(bits: u64, width: u32, is_signed: bool) -> i128 {
    if is_signed { signed(bits, width).into() } else { (bits & ones(width)).into() }
}
