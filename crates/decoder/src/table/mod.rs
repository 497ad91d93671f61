//! The instruction table. Each opcode is one row, in the file of its encoding:
//!
//! ```text
//! number => Variant     "mnemonic"      dst [sources]  targets, attributes;
//! 0x1a   => VLshlrevB32 "v_lshlrev_b32" B32 [B32, B32] ALL;
//! ```
//!
//! The rows become [`Opcode`], its [`Info`], and the decoder's look-up table, all at compile time.
//!
//! Those files hold GFX10. Another generation has a folder, whose `own.rs` adds the opcodes that are new. Its other
//! files borrow an opcode that has the same meaning, and give only what differs:
//!
//! ```text
//! 0x22 => SAndn2B32 "s_and_not1_b32";
//! ```
//!
//! So lift and the interpreter need one case for an operation, whatever each generation calls it.

use crate::{Encoding, Format, Generation, Info, Target};

/// Stores a file's rows in a macro that appends them to a call of `gather`.
macro_rules! rows {
    ($name:ident: $($rows:tt)*) => {
        macro_rules! $name {
            ($files:tt $gathered:tt) => { gather! { $files $gathered $($rows)* } };
        }
    };
}

/// Visits each file's macro in turn, so that all the rows reach `define` at once.
macro_rules! gather {
    ([] { $($gathered:tt)* } $($rows:tt)*) => { define! { $($gathered)* $($rows)* } };
    ([$next:ident $($files:ident)*] { $($gathered:tt)* } $($rows:tt)*) => {
        $next! { [$($files)*] { $($gathered)* $($rows)* } }
    };
}

macro_rules! define {
    ($($encoding:ident {
        $($number:literal => $variant:ident $mnemonic:literal $dst:ident [$($src:ident),*] $targets:ident
            $(, $attribute:ident $(($($argument:expr),*))?)*;)*
    })*) => {
        /// An operation, whatever its generation and encoding: e32, e64, DPP and SDWA share a variant.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[repr(u16)]
        pub enum Opcode { $($($variant,)*)* }

        const COUNT: usize = [$($($number,)*)*].len();

        static ROWS: [Info; COUNT] = {
            use crate::{AtomicOp::*, Condition::*, ImageAction, ImageAction::*, Immediate::*, ScalarBase::*};
            use attributes::*;
            [$($(
                Row(Info::new(
                    Opcode::$variant,
                    $mnemonic,
                    (Encoding::$encoding, $number),
                    Format::$dst,
                    &[$(Format::$src),*],
                    $targets,
                ))$(.$attribute($($($argument),*)?))*.0,
            )*)*]
        };
    };
}

macro_rules! borrowed {
    ($targets:ident: $($encoding:ident {
        $($number:literal => $variant:ident $($mnemonic:literal)? $(, $attribute:ident $(($($argument:expr),*))?)*;)*
    })*) => {
        pub(super) const ROWS: &[crate::Info] = {
            use crate::table::attributes::*;
            use crate::*;
            &[$($(
                Row(Opcode::$variant.info().placed((Encoding::$encoding, $number), $targets))
                    $(.named($mnemonic))?$(.$attribute($($($argument),*)?))*.0,
            )*)*]
        };
    };
}

/// Defines `TABLE`, from the target's own rows and those that it borrows.
macro_rules! generation_table {
    ($target:expr, $borrowed:expr) => {
        static ROWS: [crate::Info; super::row_count($target, &$borrowed)] = super::collect($target, &$borrowed);
        pub(super) static TABLE: super::Table = super::Table { rows: &ROWS, by_number: super::index(&ROWS, $target) };
    };
}

mod attributes;
#[macro_use]
mod buffer;
#[macro_use]
mod ds;
#[macro_use]
mod flat;
#[macro_use]
mod gfx12;
#[macro_use]
mod gfx7;
#[macro_use]
mod image;
#[macro_use]
mod smem;
#[macro_use]
mod sop;
#[macro_use]
mod vop;
#[macro_use]
mod vop3;
#[macro_use]
mod vopc;

gather! { [sop_rows smem_rows vop_rows vopc_rows vop3_rows ds_rows buffer_rows flat_rows image_rows gfx7_rows gfx12_rows] {} }

impl Opcode {
    pub const COUNT: usize = COUNT;

    /// The row that defines the opcode. An instruction's own is [`Inst::info`](crate::Inst::info).
    #[inline]
    pub const fn info(self) -> &'static Info {
        &ROWS[self as usize]
    }

    pub fn mnemonic(self) -> &'static str {
        self.info().mnemonic
    }

    /// Those of GFX10.
    pub fn all() -> impl Iterator<Item = Self> {
        Target::Rdna2.rows().map(|info| info.opcode)
    }

    /// Whether GFX10's other target gives this opcode's number to another instruction.
    pub fn is_ambiguous(self) -> bool {
        let info = self.info();
        let differs = |target: Target| target.row(info.encoding, info.number.into()).is_some_and(|row| row != info);
        [Target::Gfx1013, Target::Gfx1030].into_iter().any(differs)
    }
}

impl Target {
    /// It is empty if the generation's Cargo feature is off, so that the linker drops its table.
    #[inline]
    fn table(self) -> &'static Table {
        static GFX1013: Table = Table { rows: &ROWS, by_number: index(&ROWS, Target::Gfx1013) };
        static GFX1030: Table = Table { rows: &ROWS, by_number: index(&ROWS, Target::Gfx1030) };
        static RDNA2: Table = Table { rows: &ROWS, by_number: index(&ROWS, Target::Rdna2) };
        static EMPTY: Table = Table { rows: &[], by_number: [NO_ROW; SLOTS] };
        match self {
            Self::Gfx1013 => &GFX1013,
            Self::Gfx1030 => &GFX1030,
            Self::Rdna2 => &RDNA2,
            Self::Gfx700 if const { Generation::Gfx7.is_built() } => &gfx7::TABLE,
            Self::Gfx1200 if const { Generation::Gfx12.is_built() } => &gfx12::TABLE,
            _ => &EMPTY,
        }
    }

    /// The rows of the target's generation.
    #[doc(hidden)]
    pub fn rows(self) -> impl Iterator<Item = &'static Info> {
        self.table().rows.iter().filter(move |info| info.generation == self.generation())
    }

    /// The row with `number` in `encoding`.
    #[inline]
    pub(crate) fn row(self, encoding: Encoding, number: u32) -> Option<&'static Info> {
        let table = self.table();
        table.rows.get(usize::from(*table.by_number.get(slot(encoding, number as usize))?))
    }
}

struct Table {
    rows: &'static [Info],
    /// For each [`slot`], an index into `rows`.
    by_number: [u16; SLOTS],
}

const NO_ROW: u16 = u16::MAX;
const SLOTS: usize = slot(Encoding::Vop3, 1024);

/// Each encoding has 256 slots, except VOP3, which has 1,024 and so comes last.
const fn slot(encoding: Encoding, number: usize) -> usize {
    let page = if let Encoding::Vop3 = encoding { Encoding::Exp as usize + 1 } else { encoding as usize };
    page * 256 + number
}

const fn index(rows: &[Info], target: Target) -> [u16; SLOTS] {
    const fn claim(slot: &mut u16, row: usize) {
        assert!(*slot == NO_ROW, "two rows have the same number");
        *slot = row as u16;
    }

    let mut table = [NO_ROW; SLOTS];
    let mut i = 0;
    while i < rows.len() {
        let info = &rows[i];
        if info.exists_on(target) {
            if !matches!(info.encoding, Encoding::Vop3) {
                claim(&mut table[slot(info.encoding, info.number as usize)], i);
            }
            if let Some(number) = info.vop3_number() {
                claim(&mut table[slot(Encoding::Vop3, number as usize)], i);
            }
        }
        i += 1;
    }
    table
}

const fn row_count(target: Target, borrowed: &[&[Info]; 3]) -> usize {
    let (mut count, mut i) = (borrowed[0].len() + borrowed[1].len() + borrowed[2].len(), 0);
    while i < COUNT {
        count += ROWS[i].exists_on(target) as usize;
        i += 1;
    }
    count
}

const fn collect<const N: usize>(target: Target, borrowed: &[&[Info]; 3]) -> [Info; N] {
    let files = [borrowed[0], borrowed[1], borrowed[2], &ROWS];
    let (mut rows, mut count, mut file) = ([ROWS[0]; N], 0, 0);
    while file < files.len() {
        let mut rest = files[file];
        while let [info, others @ ..] = rest {
            if info.exists_on(target) {
                rows[count] = *info;
                count += 1;
            }
            rest = others;
        }
        file += 1;
    }
    rows
}
