//! The instruction table. Each opcode is one row, in the file of its encoding:
//!
//! ```text
//! number => Variant     "mnemonic"      dst [sources]  targets, attributes;
//! 0x1a   => VLshlrevB32 "v_lshlrev_b32" B32 [B32, B32] ALL;
//! ```
//!
//! The rows become [`Opcode`], its [`Info`], and the decoder's look-up table, all at compile time.

use crate::{Encoding, Format, Info, Target};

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
        /// A mnemonic, whatever its encoding: e32, e64, DPP and SDWA share a variant.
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

mod attributes;
#[macro_use]
mod buffer;
#[macro_use]
mod ds;
#[macro_use]
mod flat;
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

gather! { [sop_rows smem_rows vop_rows vopc_rows vop3_rows ds_rows buffer_rows flat_rows image_rows] {} }

impl Opcode {
    pub const COUNT: usize = COUNT;

    #[inline]
    pub fn info(self) -> &'static Info {
        &ROWS[self as usize]
    }

    pub fn mnemonic(self) -> &'static str {
        self.info().mnemonic
    }

    pub fn all() -> impl Iterator<Item = Self> {
        ROWS.iter().map(|info| info.opcode)
    }

    /// Whether another target gives this opcode's number to another instruction.
    pub fn is_ambiguous(self) -> bool {
        let info = self.info();
        let differs = |target| Self::find(info.encoding, info.number.into(), target).is_some_and(|op| op != self);
        Target::ALL.into_iter().any(differs)
    }

    /// The opcode with `number` in `encoding`.
    #[inline]
    pub(crate) fn find(encoding: Encoding, number: u32, target: Target) -> Option<Self> {
        match (target, BY_NUMBER.get(slot(encoding, number as usize))?) {
            // Compilers emit the dot product, and none is known to emit what the PS5 has in its place.
            (Target::Rdna2, [_, desktop @ Some(Self::VDot4cI32I8)]) => *desktop,
            (Target::Rdna2, [console, desktop]) => console.or(*desktop),
            (target, by_target) => *by_target.get(target as usize)?,
        }
    }
}

/// Each encoding has 256 slots, except VOP3, which has 1,024 and so comes last.
const fn slot(encoding: Encoding, number: usize) -> usize {
    let page = if let Encoding::Vop3 = encoding { Encoding::Exp as usize + 1 } else { encoding as usize };
    page * 256 + number
}

type ByTarget = [Option<Opcode>; Target::ALL.len()];

static BY_NUMBER: [ByTarget; slot(Encoding::Vop3, 1024)] = {
    const fn claim(slot: &mut ByTarget, info: &Info) {
        let mut i = 0;
        while i < slot.len() {
            if info.exists_on(Target::ALL[i]) {
                assert!(slot[i].is_none(), "two rows have the same number");
                slot[i] = Some(info.opcode);
            }
            i += 1;
        }
    }

    let mut table = [[None; Target::ALL.len()]; slot(Encoding::Vop3, 1024)];
    let mut i = 0;
    while i < COUNT {
        let info = &ROWS[i];
        if !matches!(info.encoding, Encoding::Vop3) {
            claim(&mut table[slot(info.encoding, info.number as usize)], info);
        }
        if let Some(number) = info.vop3_number() {
            claim(&mut table[slot(Encoding::Vop3, number as usize)], info);
        }
        i += 1;
    }
    table
};
