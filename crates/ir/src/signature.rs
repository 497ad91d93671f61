//! When an operation may appear, and the types that it takes and gives.

use crate::Ty;

/// The part of the pipeline in which an operation may appear, or that a function is in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// What the hardware does. Lifting makes these, and lowering removes them.
    Guest,
    /// What SPIR-V has. The wave passes and lowering make these.
    Host,
    /// An operation of every phase, or a function between lifting and lowering, which may hold any operation.
    Both,
}

impl Phase {
    /// Whether a function in this phase may hold an operation of that one.
    pub fn admits(self, operation: Self) -> bool {
        self == operation || self == Self::Both || operation == Self::Both
    }
}

/// The types that an argument or a result may have.
///
/// `T`, `Logic`, `Int` and `Float` are type variables: each stands for one type throughout an instruction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Void,
    Bool,
    B16,
    B32,
    B64,
    Vec4,
    /// As wide as the wave.
    Mask,
    /// Two to four dwords.
    Vector,
    /// One to four dwords.
    Dwords,
    /// A float of any width.
    AnyFloat,
    /// A type that the immediate decides.
    Any,
    T,
    /// `Bool`, `B32` or `B64`.
    Logic,
    /// `B32` or `B64`.
    Int,
    /// `B16`, `B32` or `B64`.
    Float,
}

impl Class {
    fn holds(self, ty: Ty, mask: Ty) -> bool {
        match self {
            Self::Void => ty == Ty::Void,
            Self::Bool => ty == Ty::Bool,
            Self::B16 => ty == Ty::B16,
            Self::B32 => ty == Ty::B32,
            Self::B64 => ty == Ty::B64,
            Self::Vec4 => ty == Ty::Vec4,
            Self::Mask => ty == mask,
            Self::Vector => ty.components() > 1,
            Self::Dwords => ty == Ty::B32 || ty.components() > 1,
            Self::Any | Self::T => true,
            Self::Logic => matches!(ty, Ty::Bool | Ty::B32 | Ty::B64),
            Self::Int => matches!(ty, Ty::B32 | Ty::B64),
            Self::Float | Self::AnyFloat => matches!(ty, Ty::B16 | Ty::B32 | Ty::B64),
        }
    }
}

/// `(Bool, ..B32) -> Void` takes a `Bool` and then any number of `B32`.
#[derive(Debug, Clone, Copy)]
pub struct Signature {
    pub args: &'static [Class],
    /// The class of any further arguments, if there may be some.
    pub rest: &'static [Class],
    pub result: Class,
}

impl Signature {
    /// Whether an instruction may have these types, in a function whose masks have the type `mask`.
    pub fn accepts(self, args: &[Ty], result: Ty, mask: Ty) -> bool {
        let classes = self.args.iter().chain(self.rest.iter().cycle());
        let mut variable = None;
        let fits = |(&class, &ty): (&Class, &Ty)| {
            let is_variable = matches!(class, Class::T | Class::Logic | Class::Int | Class::Float);
            class.holds(ty, mask) && (!is_variable || *variable.get_or_insert(ty) == ty)
        };
        (args.len() == self.args.len() || (args.len() > self.args.len() && !self.rest.is_empty()))
            && !args.contains(&Ty::Void)
            && classes.zip(args).chain([(&self.result, &result)]).all(fits)
    }
}
