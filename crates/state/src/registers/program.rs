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
    }
}

/// A merged stage starts at the address of its first half.
const fn merged(entry: &str, user_data: &str, back: &str, user_data_address: &str) -> ProgramRegisters {
    ProgramRegisters {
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
                    let (entry, back) = ("SPI_SHADER_PGM_LO_ES", "SPI_SHADER_PGM_LO_GS");
                    merged(entry, "SPI_SHADER_USER_DATA_GS", back, "SPI_SHADER_USER_DATA_ADDR_LO_GS")
                }
            }
            Stage::Hs => {
                &const {
                    let (entry, back) = ("SPI_SHADER_PGM_LO_LS", "SPI_SHADER_PGM_LO_HS");
                    merged(entry, "SPI_SHADER_USER_DATA_HS", back, "SPI_SHADER_USER_DATA_ADDR_LO_HS")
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
            let index =
                self.get(reg::DRAW_BASE_VTX_LOC.at(which)).checked_sub(ProgramRegisters::of(stage).user_data)?;
            (!matches!(stage, Stage::Cs | Stage::Ps) && index < self.user_sgpr_count(stage)).then_some(index as u8)
        })
    }
}
