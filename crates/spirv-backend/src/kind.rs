//! The SPIR-V types that a value can have.

use rdna_recomp_ir::Ty;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Scalar {
    Bool,
    U8,
    U16,
    U32,
    /// Only where Vulkan insists on it: signed operations take unsigned types too.
    I32,
    U64,
    F16,
    F32,
    F64,
}

impl Scalar {
    pub const COUNT: usize = Self::F64 as usize + 1;

    pub fn bits(self) -> u32 {
        [1, 8, 16, 32, 32, 64, 16, 32, 64][self as usize]
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::F16 | Self::F32 | Self::F64)
    }
}

/// A scalar, or a vector of two to four.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Kind {
    pub scalar: Scalar,
    pub count: u8,
}

impl Kind {
    pub const BOOL: Self = Self::of(Scalar::Bool, 1);
    pub const U32: Self = Self::of(Scalar::U32, 1);
    pub const U32X2: Self = Self::of(Scalar::U32, 2);
    pub const U64: Self = Self::of(Scalar::U64, 1);
    pub const F16: Self = Self::of(Scalar::F16, 1);
    pub const F32: Self = Self::of(Scalar::F32, 1);
    pub const F64: Self = Self::of(Scalar::F64, 1);

    pub const fn of(scalar: Scalar, count: usize) -> Self {
        Self { scalar, count: count as u8 }
    }

    /// What holds `ty` on any host.
    #[inline]
    pub fn plain(ty: Ty) -> Self {
        match ty {
            Ty::Bool => Self::BOOL,
            Ty::B16 => Self::F16,
            Ty::B64 => Self::U32X2,
            _ => Self::of(Scalar::U32, ty.components()),
        }
    }

    #[inline]
    pub fn integer(ty: Ty) -> Self {
        if ty == Ty::B64 { Self::U64 } else { Self::plain(ty) }
    }

    #[inline]
    pub fn float(ty: Ty) -> Self {
        match ty {
            Ty::B16 => Self::F16,
            Ty::B64 => Self::F64,
            _ => Self::of(Scalar::F32, ty.components()),
        }
    }

    pub fn component(self) -> Self {
        Self::of(self.scalar, 1)
    }
}
