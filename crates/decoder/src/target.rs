//! The processors whose code can be read.

/// An instruction set, with the descriptors and the initial state that go with it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
#[non_exhaustive]
pub enum Target {
    /// The PS5: RDNA1 plus ray intersection.
    Gfx1013,
    /// Desktop RDNA2.
    Gfx1030,
    /// What code with no target is read as: the instructions of both `Gfx1013` and `Gfx1030`. Where the two disagree,
    /// it is the PS5, except that VOP2 opcode 0xd is `v_dot4c_i32_i8`.
    #[doc(hidden)]
    #[default]
    Rdna2,
    /// The PS4's GCN: Sea Islands.
    Gfx700,
    /// RDNA4.
    Gfx1200,
}

/// Targets of one generation share their encodings and the layouts of their descriptors.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Generation {
    Gfx7,
    #[default]
    Gfx10,
    Gfx12,
}

impl Generation {
    /// Whether its Cargo feature is on. GFX10 needs none.
    #[inline]
    pub const fn is_built(self) -> bool {
        match self {
            Self::Gfx7 => cfg!(feature = "gfx7"),
            Self::Gfx10 => true,
            Self::Gfx12 => cfg!(feature = "gfx12"),
        }
    }

    /// The name of its Cargo feature.
    pub const fn name(self) -> &'static str {
        ["gfx7", "gfx10", "gfx12"][self as usize]
    }
}

impl Target {
    /// Those that a user can name. Stored inputs hold a place in this list, so it grows only at its end.
    #[doc(hidden)]
    pub const ALL: [Self; 4] = [Self::Gfx1013, Self::Gfx1030, Self::Gfx700, Self::Gfx1200];

    /// LLVM's name for the processor.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Gfx1013 => "gfx1013",
            Self::Gfx1030 => "gfx1030",
            Self::Rdna2 => "RDNA2",
            Self::Gfx700 => "gfx700",
            Self::Gfx1200 => "gfx1200",
        }
    }

    #[doc(hidden)]
    #[inline]
    pub const fn generation(self) -> Generation {
        match self {
            Self::Gfx1013 | Self::Gfx1030 | Self::Rdna2 => Generation::Gfx10,
            Self::Gfx700 => Generation::Gfx7,
            Self::Gfx1200 => Generation::Gfx12,
        }
    }
}
