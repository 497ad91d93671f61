//! The GFX10.3 registers that describe a shader, with AMD's names.
//!
//! ```
//! use rdna_recomp_state::registers::{Registers, reg};
//!
//! let mut registers = Registers::new();
//! registers.set(reg::COMPUTE_PGM_RSRC2, 0x86);
//! assert_eq!(registers.field(reg::COMPUTE_PGM_RSRC2::USER_SGPR), 3);
//! assert!(registers.flag(reg::COMPUTE_PGM_RSRC2::TGID_X_EN));
//! ```

use std::fmt;
use std::ops::Range;

use rdna_recomp_abi::nearest_name;

use crate::Stage;

mod essential;
mod program;
#[path = "registers/table.rs"]
pub mod reg;

pub use program::{ProgramRegisters, legacy_user_data};

/// A register space. Offsets count dwords from its base, as in command buffers and AGC headers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Space {
    /// Shader registers, from byte address 0xb000.
    Sh,
    /// Context registers, from 0x28000.
    Context,
    /// User-config registers, from 0x30000.
    UserConfig,
}

impl Space {
    /// Each space's absolute dword addresses, in the order of the variants.
    const ADDRESSES: [(Space, Range<u32>); 3] =
        [(Space::Sh, 0x2c00..0x3000), (Space::Context, 0xa000..0xc000), (Space::UserConfig, 0xc000..0x10000)];

    /// The space and offset of the register at an absolute dword address: its byte address over 4.
    pub fn of_address(address: u32) -> Option<(Space, u32)> {
        let (space, addresses) = Space::ADDRESSES.into_iter().find(|(_, addresses)| addresses.contains(&address))?;
        Some((space, address - addresses.start))
    }
}

/// A row of the table: one register, or an array whose names end in `_0`, `_1` and so on.
struct Row {
    name: &'static str,
    space: Space,
    offset: u32,
    count: u16,
    fields: &'static [Field],
}

impl Row {
    fn index_of_name(&self, name: &str) -> Option<u16> {
        let rest = name.strip_prefix(self.name)?;
        if self.count == 1 {
            return rest.is_empty().then_some(0);
        }
        rest.strip_prefix('_')?.parse().ok().filter(|&index| index < self.count)
    }
}

/// The first slot of a row; for the row past the last, the number of slots.
const fn first_slot(row: usize) -> u16 {
    let (mut slot, mut before) = (0, 0);
    while before < row {
        slot += reg::COUNTS[before];
        before += 1;
    }
    slot
}

const SLOTS: usize = first_slot(reg::COUNTS.len()) as usize;

/// By space and offset, so that writing a packet takes no search.
static BY_OFFSET: [[Option<Register>; 0x400]; 3] = {
    let (mut table, mut row, mut slot) = ([[None; 0x400]; 3], 0, 0);
    while slot < SLOTS as u16 {
        let Row { space, offset, count, .. } = reg::ROWS[row];
        let index = slot - first_slot(row);
        table[space as usize][offset as usize + index as usize] = Some(Register(slot));
        (row, slot) = (row + (index + 1 == count) as usize, slot + 1);
    }
    table
};

/// A register that bears on translation or on launching a shader.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Register(u16);

impl Register {
    /// The register's row, and its index in that row.
    fn row(self) -> (&'static Row, u16) {
        let (mut row, mut index) = (0, self.0);
        while index >= reg::COUNTS[row] {
            index -= reg::COUNTS[row];
            row += 1;
        }
        (&reg::ROWS[row], index)
    }

    /// The register with this name, in upper case.
    pub fn from_name(name: &str) -> Option<Register> {
        let mut rows = reg::ROWS.iter().enumerate();
        rows.find_map(|(number, row)| row.index_of_name(name).map(|index| Register(first_slot(number) + index)))
    }

    /// The register at this dword offset.
    #[inline]
    pub fn from_offset(space: Space, offset: u32) -> Option<Register> {
        *BY_OFFSET[space as usize].get(offset as usize)?
    }

    /// The register's space, and its dword offset there.
    pub fn offset(self) -> (Space, u32) {
        let (row, index) = self.row();
        (row.space, row.offset + u32::from(index))
    }

    /// The register's absolute dword address.
    pub fn address(self) -> u32 {
        let (space, offset) = self.offset();
        Space::ADDRESSES[space as usize].1.start + offset
    }

    /// Element `index` of the array that this register starts.
    #[doc(hidden)]
    pub const fn at(self, index: u32) -> Register {
        Register(self.0 + index as u16)
    }

    /// The named fields; for an array, those of element 0.
    #[doc(hidden)]
    pub fn fields(self) -> &'static [Field] {
        self.row().0.fields
    }

    /// Whether modules read the register at run time, from their parameter block, so that its value never shapes one.
    #[doc(hidden)]
    pub fn is_data(self) -> bool {
        self >= reg::PA_CL_VPORT_XSCALE
    }

    /// Whether the register is one of those that a dispatch uses.
    #[doc(hidden)]
    pub fn is_compute(self) -> bool {
        self <= reg::COMPUTE_PGM_RSRC3
    }
}

impl fmt::Display for Register {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.row() {
            (row, _) if row.count == 1 => f.write_str(row.name),
            (row, index) => write!(f, "{}_{index}", row.name),
        }
    }
}

impl fmt::Debug for Register {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A bit field of a register. It prints as `REGISTER.FIELD`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Field {
    pub register: Register,
    name: &'static str,
    low: u8,
    high: u8,
}

impl Field {
    /// The same field of element `index` of a register array.
    pub const fn at(self, index: u32) -> Field {
        Field { register: self.register.at(index), ..self }
    }

    #[doc(hidden)]
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// The largest value that the field holds.
    pub const fn max(self) -> u32 {
        u32::MAX >> (31 - (self.high - self.low))
    }

    /// The field's value in a value of its register.
    pub const fn extract(self, register: u32) -> u32 {
        register >> self.low & self.max()
    }

    /// The low bits of `value`, in the field's place.
    pub const fn place(self, value: u32) -> u32 {
        (value & self.max()) << self.low
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.register, self.name)
    }
}

/// Why [`Registers::set_named`] refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RegisterError(String);

impl RegisterError {
    fn unknown(what: &str, name: &str, known: impl Iterator<Item = String>) -> RegisterError {
        let hint = nearest_name(name, known).map(|known| format!("; did you mean {known}?"));
        RegisterError(format!("there is no {what} {name:?}{}", hint.unwrap_or_default()))
    }
}

/// Register values, and which of them were given. One that was not reads as 0.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Registers {
    values: [u32; SLOTS],
    given: [u64; SLOTS.div_ceil(64)],
    /// The other bits of a register of which only some fields were given.
    open: [u32; SLOTS],
}

impl Default for Registers {
    fn default() -> Registers {
        Registers::new()
    }
}

impl Registers {
    /// No register given.
    pub const fn new() -> Registers {
        Registers { values: [0; SLOTS], given: [0; SLOTS.div_ceil(64)], open: [0; SLOTS] }
    }

    /// The value of `register`.
    #[inline]
    pub fn get(&self, register: Register) -> u32 {
        self.values[usize::from(register.0)]
    }

    /// Whether `register` was given a value.
    #[inline]
    pub fn is_set(&self, register: Register) -> bool {
        self.given[usize::from(register.0 / 64)] >> (register.0 % 64) & 1 != 0
    }

    /// The value of `register`, if it was given one.
    pub fn given(&self, register: Register) -> Option<u32> {
        self.is_set(register).then(|| self.get(register))
    }

    /// Whether no register was given a value.
    pub fn is_empty(&self) -> bool {
        self.given.iter().all(|&word| word == 0)
    }

    /// Gives `register` a value.
    pub fn set(&mut self, register: Register, value: u32) {
        self.values[usize::from(register.0)] = value;
        self.given[usize::from(register.0 / 64)] |= 1 << (register.0 % 64);
        self.open[usize::from(register.0)] = 0;
    }

    /// The bits of `register` that were not given, and may be inferred.
    #[doc(hidden)]
    #[inline]
    pub fn open_bits(&self, register: Register) -> u32 {
        if self.is_set(register) { self.open[usize::from(register.0)] } else { u32::MAX }
    }

    /// Gives some bits of `register`, and leaves the others as they are: given or open.
    #[doc(hidden)]
    pub fn set_bits(&mut self, register: Register, bits: u32, value: u32) {
        let open = self.open_bits(register) & !bits;
        self.set(register, self.get(register) & !bits | value & bits);
        self.open[usize::from(register.0)] = open;
    }

    /// Takes from `value` the bits of `register` that were not given.
    #[doc(hidden)]
    pub fn complete(&mut self, register: Register, value: u32) {
        self.set_bits(register, self.open_bits(register), value);
    }

    /// Sets the register at a dword offset, as a command buffer does. Most of the GPU's registers
    /// do not bear on shaders: for those this does nothing and returns false.
    pub fn set_offset(&mut self, space: Space, offset: u32, value: u32) -> bool {
        Register::from_offset(space, offset).map(|register| self.set(register, value)).is_some()
    }

    /// Sets a register, or one field if `name` is `REGISTER.FIELD`. Case does not matter. Fields that are
    /// given neither way are inferred, as are whole registers.
    ///
    /// Shader addresses, user data and other registers that come with a shader but do not bear
    /// on its translation are accepted and dropped.
    ///
    /// # Errors
    /// The name is unknown (the message suggests the nearest), or the value does not fit the field.
    pub fn set_named(&mut self, name: &str, value: u32) -> Result<(), RegisterError> {
        let name = name.trim().to_ascii_uppercase();
        let (name, field_name) = name.split_once('.').map_or((&*name, None), |(name, field)| (name, Some(field)));
        let Some(register) = Register::from_name(name) else {
            if reg::DROPPED.iter().any(|row| row.index_of_name(name).is_some()) {
                return Ok(());
            }
            let known = (0..SLOTS as u16).map(|slot| Register(slot).to_string());
            return Err(RegisterError::unknown("register", name, known));
        };
        let Some(field_name) = field_name else {
            self.set(register, value);
            return Ok(());
        };
        let (row, index) = register.row();
        let Some(field) = row.fields.iter().find(|field| field.name == field_name) else {
            let known = row.fields.iter().map(|field| field.name.to_owned());
            return Err(RegisterError::unknown(&format!("{register} field"), field_name, known));
        };
        let field = field.at(index.into());
        if value > field.max() {
            return Err(RegisterError(format!("{field} is at most {}, not {value}", field.max())));
        }
        self.set_bits(register, field.place(u32::MAX), field.place(value));
        Ok(())
    }

    /// Takes all that was given in `other`.
    pub fn merge(&mut self, other: &Registers) {
        other.iter().for_each(|(register, value)| self.set_bits(register, !other.open_bits(register), value));
    }

    /// The registers that were given, with their values.
    pub fn iter(&self) -> impl Iterator<Item = (Register, u32)> {
        let registers = (0..SLOTS as u16).map(Register);
        registers.filter(|&register| self.is_set(register)).map(|register| (register, self.get(register)))
    }

    /// The given registers that the modules of `stage` may depend on: a dispatch's, or a draw's.
    #[doc(hidden)]
    pub fn of_stage(&self, stage: Stage) -> impl Iterator<Item = (Register, u32)> {
        self.iter().filter(move |(register, _)| register.is_compute() == (stage == Stage::Cs) && !register.is_data())
    }

    #[doc(hidden)]
    #[inline]
    pub fn field(&self, field: Field) -> u32 {
        field.extract(self.get(field.register))
    }

    /// The value of `field`, if all of it was given.
    #[doc(hidden)]
    #[inline]
    pub fn given_field(&self, field: Field) -> Option<u32> {
        (field.extract(self.open_bits(field.register)) == 0).then(|| self.field(field))
    }

    /// The value of `field`, or `usual` if it was not given.
    #[doc(hidden)]
    #[inline]
    pub fn field_or(&self, field: Field, usual: u32) -> u32 {
        self.given_field(field).unwrap_or(usual)
    }

    #[doc(hidden)]
    #[inline]
    pub fn flag(&self, field: Field) -> bool {
        self.field(field) != 0
    }

    /// Sets a field to the low bits of `value`. Its register then counts as given.
    #[doc(hidden)]
    pub fn set_field(&mut self, field: Field, value: u32) {
        let others = self.get(field.register) & !field.place(u32::MAX);
        self.set(field.register, others | field.place(value));
    }

    /// The lanes of a wave of `stage`: 32 or 64.
    pub fn wave_size(&self, stage: Stage) -> u32 {
        if self.flag(stage.wave32_field()) { 32 } else { 64 }
    }

    /// How many SGPRs of `stage` start with user data.
    pub fn user_sgpr_count(&self, stage: Stage) -> u32 {
        let high = stage.user_sgpr_msb_field().map_or(0, |field| self.field(field));
        self.field(stage.user_sgpr_field()) | high << 5
    }
}

impl fmt::Debug for Registers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// Declares accessors for fields that every stage has in its own `RSRC1` or `RSRC2`.
macro_rules! per_stage {
    ($($method:ident: $field:ident in $cs:ident $ps:ident $vs:ident $gs:ident $hs:ident;)*) => {
        $(pub const fn $method(self) -> Field {
            [reg::$cs::$field, reg::$ps::$field, reg::$vs::$field, reg::$gs::$field, reg::$hs::$field][self as usize]
        })*
    };
    (RSRC1 $($method:ident: $field:ident),*) => {
        per_stage!($($method: $field in COMPUTE_PGM_RSRC1 SPI_SHADER_PGM_RSRC1_PS SPI_SHADER_PGM_RSRC1_VS
            SPI_SHADER_PGM_RSRC1_GS SPI_SHADER_PGM_RSRC1_HS;)*);
    };
    (RSRC2 $($method:ident: $field:ident),*) => {
        per_stage!($($method: $field in COMPUTE_PGM_RSRC2 SPI_SHADER_PGM_RSRC2_PS SPI_SHADER_PGM_RSRC2_VS
            SPI_SHADER_PGM_RSRC2_GS SPI_SHADER_PGM_RSRC2_HS;)*);
    };
}

#[doc(hidden)]
impl Stage {
    per_stage!(RSRC1 vgprs_field: VGPRS, float_mode_field: FLOAT_MODE, dx10_clamp_field: DX10_CLAMP,
        ieee_mode_field: IEEE_MODE, fp16_overflow_field: FP16_OVFL);
    per_stage!(RSRC2 scratch_enable_field: SCRATCH_EN, user_sgpr_field: USER_SGPR);

    pub const fn user_sgpr_msb_field(self) -> Option<Field> {
        match self {
            Stage::Cs => None,
            Stage::Ps => Some(reg::SPI_SHADER_PGM_RSRC2_PS::USER_SGPR_MSB),
            Stage::Vs => Some(reg::SPI_SHADER_PGM_RSRC2_VS::USER_SGPR_MSB),
            Stage::Gs => Some(reg::SPI_SHADER_PGM_RSRC2_GS::USER_SGPR_MSB),
            Stage::Hs => Some(reg::SPI_SHADER_PGM_RSRC2_HS::USER_SGPR_MSB),
        }
    }

    pub const fn shared_vgprs_field(self) -> Field {
        match self {
            Stage::Cs => reg::COMPUTE_PGM_RSRC3::SHARED_VGPR_CNT,
            Stage::Ps => reg::SPI_SHADER_PGM_RSRC2_PS::SHARED_VGPR_CNT,
            Stage::Vs => reg::SPI_SHADER_PGM_RSRC2_VS::SHARED_VGPR_CNT,
            Stage::Gs => reg::SPI_SHADER_PGM_RSRC2_GS::SHARED_VGPR_CNT,
            Stage::Hs => reg::SPI_SHADER_PGM_RSRC2_HS::SHARED_VGPR_CNT,
        }
    }

    pub const fn wave32_field(self) -> Field {
        match self {
            Stage::Cs => reg::COMPUTE_DISPATCH_INITIATOR::CS_W32_EN,
            Stage::Ps => reg::SPI_PS_IN_CONTROL::PS_W32_EN,
            Stage::Vs => reg::VGT_SHADER_STAGES_EN::VS_W32_EN,
            Stage::Gs => reg::VGT_SHADER_STAGES_EN::GS_W32_EN,
            Stage::Hs => reg::VGT_SHADER_STAGES_EN::HS_W32_EN,
        }
    }

    /// Scratch for each wave, in units of 1,024 bytes.
    pub const fn scratch_size_field(self) -> Field {
        match self {
            Stage::Cs => reg::COMPUTE_TMPRING_SIZE::WAVESIZE,
            _ => reg::SPI_TMPRING_SIZE::WAVESIZE,
        }
    }
}
