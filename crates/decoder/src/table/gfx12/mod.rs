//! GFX12's table.

mod memory;
#[macro_use]
mod own;
mod scalar;
mod vector;

use crate::Target;

generation_table!(Target::Gfx1200, [scalar::ROWS, vector::ROWS, memory::ROWS]);
