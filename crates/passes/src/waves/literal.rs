//! A value, or a `Bool`'s inverse, and the logic that needs no more than that.

use std::ops::Not;

use rdna_recomp_ir::{Op, Value};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Literal(pub u32);

impl Literal {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);

    #[inline]
    pub fn of(value: Value) -> Self {
        if value == Value::TRUE { Self::TRUE } else { Self(value.0 << 1) }
    }

    #[inline]
    pub fn from_bool(value: bool) -> Self {
        Self(value.into())
    }

    #[inline]
    pub fn as_bool(self) -> Option<bool> {
        (self.0 <= 1).then_some(self.0 == 1)
    }

    #[inline]
    pub fn value(self) -> Value {
        Value(self.0 >> 1)
    }

    #[inline]
    pub fn is_inverted(self) -> bool {
        self.0 & 1 != 0
    }
}

impl Not for Literal {
    type Output = Self;
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Whether [`fold`] may have a result for `op`.
#[inline]
pub fn is_folded(op: Op) -> bool {
    matches!(op, Op::Not | Op::And | Op::Or | Op::Xor | Op::Select)
}

/// The result of `Bool` logic or of any select, if that is one of its arguments or a constant.
///
/// `arg` gives `None` for what has no literal. It is asked only for the arguments that matter.
#[inline]
pub fn fold(op: Op, args: &[Value], mut arg: impl FnMut(Value) -> Option<Literal>) -> Option<Literal> {
    match op {
        Op::Not => arg(args[0]).map(Not::not),
        Op::And | Op::Or => {
            let decisive = Literal::from_bool(op == Op::Or);
            let x = arg(args[0]);
            let y = if x == Some(decisive) { x } else { arg(args[1]) };
            match (x, y) {
                _ if y == Some(decisive) || x == Some(!decisive) => y,
                _ if y == Some(!decisive) || x == y => x,
                (Some(x), Some(y)) if x == !y => Some(decisive),
                _ => None,
            }
        }
        Op::Xor => {
            let (x, y) = (arg(args[0])?, arg(args[1])?);
            (x.as_bool().is_some() || y.as_bool().is_some() || x.value() == y.value()).then_some(Literal(x.0 ^ y.0))
        }
        Op::Select => match arg(args[0]).and_then(Literal::as_bool) {
            Some(taken) => arg(args[if taken { 1 } else { 2 }]),
            None => arg(args[1]).filter(|&x| Some(x) == arg(args[2])),
        },
        _ => None,
    }
}
