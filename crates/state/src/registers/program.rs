//! The registers that say where a stage's code and user data are. They are data, and never shape a module.

use super::reg::{self, DROPPED};
use crate::{Registers, Stage};

/// Dword offsets in [`Space::Sh`](super::Space::Sh). An address is a register and the one after it.
#[derive(Debug, Clone, Copy)]
pub struct ProgramRegisters {
    /// Bits 39:8 and 47:40 of the first instruction's address.
    pub entry: u32,
    /// The same for the back half of a fused shader.
    pub back: Option<u32>,
    /// What s[0:1] start with in a merged stage.
    pub user_data_address: Option<u32>,
    pub user_data: u32,
    pub user_data_count: u32,
    /// The user data of GFX7's ES or LS.
    pub front_user_data: Option<u32>,
}

/// Where the other programs of a legacy `gs` or `hs` have their user data. The stage's own comes first.
///
/// The hardware runs ES, GS and the copy shader apart, and LS and HS too. They are translated as one shader, which
/// has the user data of all.
pub mod legacy_user_data {
    /// That of GFX7's ES or LS.
    pub const FRONT: usize = 32;
    /// That of the copy shader.
    pub const COPY: usize = FRONT + 16;
    /// The two dwords of the copy shader's address, low first.
    pub const COPY_ADDRESS: usize = COPY + 32;
    /// The length of the whole.
    pub const COUNT: usize = COPY_ADDRESS + 2;
}

/// The row of this name in the table. A name that is not there stops the build.
const fn row(name: &str) -> &'static super::Row {
    const fn same(a: &[u8], b: &[u8]) -> bool {
        match (a, b) {
            ([first, a @ ..], [other, b @ ..]) => *first == *other && same(a, b),
            _ => a.is_empty() && b.is_empty(),
        }
    }
    let mut index = 0;
    while !same(DROPPED[index].name.as_bytes(), name.as_bytes()) {
        index += 1;
    }
    &DROPPED[index]
}

const fn single(entry: &str, user_data: &str) -> ProgramRegisters {
    ProgramRegisters {
        entry: row(entry).offset,
        back: None,
        user_data_address: None,
        user_data: row(user_data).offset,
        user_data_count: row(user_data).count as u32,
        front_user_data: None,
    }
}

/// A merged stage starts at the address of its first half.
const fn merged(
    [entry, back]: [&str; 2],
    [user_data, user_data_address, front_user_data]: [&str; 3],
) -> ProgramRegisters {
    ProgramRegisters {
        front_user_data: Some(row(front_user_data).offset),
        back: Some(row(back).offset),
        user_data_address: Some(row(user_data_address).offset),
        ..single(entry, user_data)
    }
}

impl ProgramRegisters {
    #[inline]
    pub fn of(stage: Stage) -> &'static ProgramRegisters {
        match stage {
            Stage::Cs => &const { single("COMPUTE_PGM_LO", "COMPUTE_USER_DATA") },
            Stage::Ps => &const { single("SPI_SHADER_PGM_LO_PS", "SPI_SHADER_USER_DATA_PS") },
            Stage::Vs => &const { single("SPI_SHADER_PGM_LO_VS", "SPI_SHADER_USER_DATA_VS") },
            Stage::Gs => {
                &const {
                    merged(
                        ["SPI_SHADER_PGM_LO_ES", "SPI_SHADER_PGM_LO_GS"],
                        ["SPI_SHADER_USER_DATA_GS", "SPI_SHADER_USER_DATA_ADDR_LO_GS", "SPI_SHADER_USER_DATA_ES"],
                    )
                }
            }
            Stage::Hs => {
                &const {
                    merged(
                        ["SPI_SHADER_PGM_LO_LS", "SPI_SHADER_PGM_LO_HS"],
                        ["SPI_SHADER_USER_DATA_HS", "SPI_SHADER_USER_DATA_ADDR_LO_HS", "SPI_SHADER_USER_DATA_LS"],
                    )
                }
            }
        }
    }
}

impl Registers {
    /// Which of a stage's user data the draw itself fills: with its base vertex, its first instance, and its number.
    #[doc(hidden)]
    pub fn draw_user_data(&self, stage: Stage) -> [Option<u8>; 3] {
        [0, 1, 2].map(|which| {
            let (place, program) = (self.get(reg::DRAW_BASE_VTX_LOC.at(which)), ProgramRegisters::of(stage));
            let index = |first: u32, count: u32| place.checked_sub(first).filter(|&index| index < count);
            let in_front = || Some(index(program.front_user_data?, 16)? + legacy_user_data::FRONT as u32);
            let index = index(program.user_data, self.user_sgpr_count(stage)).or_else(in_front)?;
            (!matches!(stage, Stage::Cs | Stage::Ps)).then_some(index as u8)
        })
    }

    /// Whether `stage` is made of programs that the hardware runs apart: see [`legacy_user_data`].
    #[inline]
    pub fn is_legacy(&self, stage: Stage) -> bool {
        match stage {
            Stage::Gs => {
                self.flag(reg::VGT_SHADER_STAGES_EN::GS_EN) && !self.flag(reg::VGT_SHADER_STAGES_EN::PRIMGEN_EN)
            }
            Stage::Hs => self.is_set(reg::SPI_SHADER_PGM_RSRC2_LS),
            _ => false,
        }
    }
}
