//! What a lowered function declares outside its body. Instructions name one by its id, in their immediate.

use crate::Ty;
use crate::image::{DescriptorPlace, HostImage};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Global {
    BuiltIn(BuiltIn),
    /// One value that belongs to the invocation.
    Local(Ty),
    Port(crate::graphics::Port),
    Image(HostImage),
    Sampler(DescriptorPlace),
    Array(crate::memory::Array),
}

/// Values that the host gives to each invocation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BuiltIn {
    WorkgroupId,
    NumWorkgroups,
    LocalInvocationId,
    LocalInvocationIndex,
    SubgroupId,
    SubgroupLocalInvocationId,
    HelperInvocation,
}

impl BuiltIn {
    pub fn ty(self) -> Ty {
        match self {
            Self::WorkgroupId | Self::NumWorkgroups | Self::LocalInvocationId => Ty::Vec3,
            Self::LocalInvocationIndex | Self::SubgroupId | Self::SubgroupLocalInvocationId => Ty::B32,
            Self::HelperInvocation => Ty::Bool,
        }
    }
}
