//! The immediates and arguments of memory operations, and the arrays that the host's accesses name.

use rdna_recomp_state::buffers::Format;

use crate::{GlobalId, Ty, Value};

/// Defines an enum whose values can be read back from the bits of an immediate.
macro_rules! numbered {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident,)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum $name { $($(#[$variant_doc])* $variant,)* }

        impl $name {
            #[inline]
            pub fn from_number(number: u32) -> Self {
                const ALL: &[$name] = &[$($name::$variant,)*];
                ALL[number as usize]
            }
        }
    };
}

numbered! {
    /// What a guest access addresses.
    Space {
        Lds,
        Gds,
        /// The lane's own bytes.
        Scratch,
        /// Any guest address.
        Global,
        /// A guest address, or LDS or scratch through an aperture.
        Flat,
        /// A guest address whose low two bits are ignored.
        ScalarGlobal,
        /// A V#, which may be that of scratch memory.
        Buffer,
        /// A V#, of which only the base and the size count.
        ScalarBuffer,
    }
}

impl Space {
    /// Whether the access can leave the workgroup.
    #[inline]
    pub fn is_device_memory(self) -> bool {
        !matches!(self, Self::Lds | Self::Scratch)
    }

    /// Whether it has guest addresses, and so a base. GDS is device memory on the host alone.
    pub fn is_guest_memory(self) -> bool {
        self.is_device_memory() && self != Self::Gds
    }

    /// How many arguments lie between the offset and the data.
    #[inline]
    fn base_args(self) -> usize {
        match self {
            Self::Lds | Self::Gds | Self::Scratch => 0,
            Self::Global | Self::Flat | Self::ScalarGlobal => 2,
            Self::Buffer | Self::ScalarBuffer => 3,
        }
    }
}

/// The high dwords of the flat addresses that lead to LDS and to scratch. No guest address has them.
pub mod aperture {
    pub const SHARED: u32 = 0x1000_0000;
    pub const PRIVATE: u32 = 0x2000_0000;
}

numbered! {
    /// What an atomic stores, given the old value and its one or two operands. It returns the old value.
    Update {
        Swap,
        /// The first operand, if the old value equals the second.
        CompareSwap,
        Add,
        Sub,
        SMin,
        UMin,
        SMax,
        UMax,
        And,
        Or,
        Xor,
        /// `first - old`
        ReverseSub,
        /// `old - first`, or 0 if that is negative.
        ClampedSub,
        /// `old >= first ? 0 : old + 1`
        Inc,
        /// `old == 0 || old > first ? first : old - 1`
        Dec,
        /// `old & !first | second`
        MaskOr,
        /// `old >= first ? old - first : old + second`
        Wrap,
        /// `old >= first ? old - first : old`
        ConditionalSub,
        /// Of each half.
        PackedAddF16,
        PackedAddBf16,
        FCompareSwap,
        /// A signalling NaN wins, and is stored quiet. So for `FMax`.
        FMin,
        FMax,
        FAdd,
        /// Takes a denormal for zero, and stores it as zero.
        FCompareSwapFlushing,
        /// Compares a denormal as zero, but stores it as it is. So for `FMaxFlushing`.
        FMinFlushing,
        FMaxFlushing,
        FAddFlushing,
        FAddFlushingOperands,
        FAddFlushingResult,
    }
}

impl Update {
    /// Whether the host has it.
    pub fn is_native(self) -> bool {
        self as u8 <= Self::Xor as u8
    }

    pub fn has_two_operands(self) -> bool {
        matches!(self, Self::CompareSwap | Self::FCompareSwap | Self::FCompareSwapFlushing | Self::MaskOr | Self::Wrap)
    }

    /// The immediate of an `ArrayAtomic`.
    pub fn on(self, array: GlobalId) -> u32 {
        array.0 | (self as u32) << 24
    }

    /// The inverse of [`Self::on`].
    pub fn split(imm: u32) -> (Self, GlobalId) {
        (Self::from_number(imm >> 24), GlobalId(imm & 0xff_ffff))
    }
}

numbered! {
    /// How the guest orders its accesses with those of other waves.
    Fence {
        /// It waits for its stores to finish.
        Release,
        /// It drops the cache that a workgroup shares, the one above that, or the scalar cache.
        AcquireGroup,
        AcquireDevice,
        AcquireScalar,
    }
}

/// The immediate of a `Turn`: a step in keeping `ds_ordered_count` in the order of launch.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    /// Waits until all earlier workgroups have finished.
    AwaitGroups,
    /// Also waits until the earlier waves of this workgroup have released this counter or finished.
    AwaitWaves(u8),
    Release(u8),
    /// This wave will count no more.
    FinishWave,
    /// No wave of this workgroup will.
    FinishGroup,
}

impl Turn {
    pub fn to_imm(self) -> u32 {
        match self {
            Self::AwaitWaves(counter) => counter.into(),
            Self::Release(counter) => 0x100 | u32::from(counter),
            Self::AwaitGroups => 0x200,
            Self::FinishWave => 0x300,
            Self::FinishGroup => 0x400,
        }
    }

    pub fn from_imm(imm: u32) -> Self {
        let counter = imm as u8;
        [Self::AwaitWaves(counter), Self::Release(counter), Self::AwaitGroups, Self::FinishWave, Self::FinishGroup]
            [imm as usize >> 8]
    }
}

/// What happens to the bytes between memory and registers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Transfer {
    /// Nothing, but a narrow load is extended with zeros.
    Raw,
    /// Each dword of the value is a component in this format, or in the V#'s. With `half`, it has 16 bits.
    Formatted {
        format: Option<Format>,
        half: bool,
    },
    Atomic(Update),
}

/// The immediate of a `Load`, `ScalarLoad`, `Store` or `Atomic`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Access {
    pub space: Space,
    pub transfer: Transfer,
    /// 1, 2, 4, 8, 12 or 16. A formatted access has 4 for each component.
    pub bytes: u32,
    /// A power of two up to 16 that the offsets are multiples of. That says nothing of a base or a stride.
    pub alignment: u32,
    /// Sees what other waves have written.
    pub coherent: bool,
    /// The instruction has an index, so it is likely to meet a structured buffer.
    pub indexed: bool,
    /// Its V# is the scratch one, unless the key says otherwise.
    pub likely_scratch: bool,
    /// In the packed form, which of the invocation's lanes this is for.
    pub slot: u32,
}

impl Access {
    #[inline]
    pub fn new(space: Space, transfer: Transfer, bytes: u32) -> Self {
        Self { space, transfer, bytes, alignment: 1, coherent: false, indexed: false, likely_scratch: false, slot: 0 }
    }

    #[inline]
    pub fn to_imm(self) -> u32 {
        let (kind, detail) = match self.transfer {
            Transfer::Raw => (0, 0),
            Transfer::Atomic(update) => (1, update as u32),
            Transfer::Formatted { format, half } => {
                (2 + u32::from(half), format.map_or(0, |format| 0x80 | u32::from(format.0)))
            }
        };
        let flags = u32::from(self.coherent) | u32::from(self.indexed) << 1;
        self.space as u32
            | u32::from(self.likely_scratch) << 3
            | kind << 4
            | detail << 6
            | self.bytes << 14
            | self.alignment << 19
            | flags << 24
            | self.slot << 26
    }

    #[inline]
    pub fn from_imm(imm: u32) -> Self {
        let detail = imm >> 6 & 0xff;
        let transfer = match imm >> 4 & 3 {
            0 => Transfer::Raw,
            1 => Transfer::Atomic(Update::from_number(detail)),
            kind => {
                Transfer::Formatted { format: (detail != 0).then_some(Format(detail as u16 & 0x7f)), half: kind == 3 }
            }
        };
        Self {
            space: Space::from_number(imm & 7),
            transfer,
            likely_scratch: imm >> 3 & 1 != 0,
            bytes: imm >> 14 & 31,
            alignment: imm >> 19 & 31,
            coherent: imm >> 24 & 1 != 0,
            indexed: imm >> 25 & 1 != 0,
            slot: imm >> 26,
        }
    }

    /// The type of the value loaded or stored. A 64-bit atomic's is `Vec2`.
    #[inline]
    pub fn ty(self) -> Ty {
        Ty::dwords(self.bytes.div_ceil(4) as usize)
    }

    /// The value that a store writes, or an atomic's operands.
    #[inline]
    pub fn data(self, args: &[Value]) -> &[Value] {
        &args[arg::BASE + self.space.base_args()..]
    }
}

/// Where the arguments of a guest access lie. The predicate comes first, and [`Access::data`] last.
pub mod arg {
    /// In bytes, unsigned.
    pub const OFFSET: usize = 1;
    /// An address's low dword, or a V# as a `Vec4`. The plan puts a slot's number, a constant, in place of a V#.
    pub const BASE: usize = 2;
    /// An address's high dword.
    pub const BASE_HIGH: usize = 3;
    /// With a V#, the record's number.
    pub const INDEX: usize = 3;
    /// With a V#, the offset that is not swizzled and that most range checks leave out.
    pub const SCALAR_OFFSET: usize = 4;
}

/// Host memory, seen as elements of one type.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Array {
    pub storage: Storage,
    pub element: Element,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Storage {
    /// A storage buffer. Several arrays may have one binding.
    Buffer { set: u32, binding: u32, qualifiers: Qualifiers },
    /// A buffer of the launch, until it has its binding.
    Launch(rdna_recomp_abi::LaunchBuffer),
    /// All device memory. Before its index, an access has the device address of element 0, as a `Vec2`.
    Device { coherent: bool },
    /// This many elements that the workgroup shares.
    Shared(u32),
    /// This many elements that belong to the invocation.
    Private(u32),
    /// This many dwords of push constants, from a byte offset. Indices are constants.
    PushConstants { offset: u32, dwords: u32 },
    /// A uniform buffer of up to this many bytes, laid out as a storage buffer is.
    Constants { set: u32, binding: u32, bytes: u32 },
    /// This many dwords of a uniform buffer. Indices are constants.
    Uniform { set: u32, binding: u32, dwords: u32 },
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Qualifiers {
    pub read_only: bool,
    /// Other arrays may be the same memory, and the order of accesses to them matters.
    pub aliased: bool,
    /// Each access goes to memory that all workgroups see.
    pub coherent: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Element {
    /// Its value is a `B32`. So for `Short`.
    Byte,
    Short,
    Dword,
    Vec2,
    Vec4,
    /// For atomics. Its value is a `B64`.
    Qword,
}

impl Element {
    pub fn bytes(self) -> u32 {
        [1, 2, 4, 8, 16, 8][self as usize]
    }

    pub fn ty(self) -> Ty {
        [Ty::B32, Ty::B32, Ty::B32, Ty::Vec2, Ty::Vec4, Ty::B64][self as usize]
    }
}

impl Storage {
    /// Whether its loads must see what other workgroups write.
    pub fn is_coherent(self) -> bool {
        matches!(
            self,
            Self::Device { coherent: true } | Self::Buffer { qualifiers: Qualifiers { coherent: true, .. }, .. }
        )
    }
}
