//! The registers of one command processor, as packets have left them.

use rdna_recomp_abi::ADDRESS_MASK;
use rdna_recomp_state::registers::{ProgramRegisters, legacy_user_data};
use rdna_recomp_state::{Register, Registers, Space, Stage};

use crate::resources::StageData;

/// The shader registers end with a dispatch's user data.
const SH_REGISTERS: usize = 0x250;

/// The guest's registers for all stages. Keep one for each queue, and write every packet into it.
///
/// ```
/// # use rdna_recomp_runtime::RegisterFile;
/// # use rdna_recomp_state::{Space, Stage};
/// let mut file = RegisterFile::new();
/// file.write(Space::Sh, 0x008, &[0x0200_0030, 0]); // SPI_SHADER_PGM_LO_PS and _HI_PS
/// file.write(Space::Sh, 0x00c, &[7, 8]); // SPI_SHADER_USER_DATA_PS_0 and _1
/// assert_eq!(file.entry_address(Stage::Ps), 0x2_0000_3000);
/// assert_eq!(file.stage_data(Stage::Ps).user_data[..3], [7, 8, 0]);
/// ```
#[derive(Debug, Clone)]
pub struct RegisterFile {
    registers: Registers,
    /// Every shader register, for the addresses and user data that `registers` leaves out.
    sh: [u32; SH_REGISTERS],
    /// The user data of a legacy `gs`, and of a legacy `hs`, gathered from their programs.
    legacy: [[u32; legacy_user_data::COUNT]; 2],
    /// For draws and for dispatches: the exclusive or of [`scramble`] over the registers that can shape a module.
    ///
    /// A write takes the old value's term out and puts the new one's in, so the same state has the same fingerprint
    /// however it was reached, and no draw has to hash the registers.
    fingerprints: [u128; 2],
}

impl RegisterFile {
    /// A file in which no register has been written.
    pub fn new() -> RegisterFile {
        RegisterFile {
            registers: Registers::new(),
            sh: [0; SH_REGISTERS],
            legacy: [[0; legacy_user_data::COUNT]; 2],
            fingerprints: [0; 2],
        }
    }

    /// Writes registers from a dword offset on, as a `SET_SH_REG`, `SET_CONTEXT_REG` or `SET_UCONFIG_REG` packet does.
    /// Those that have no bearing on shaders are dropped.
    pub fn write(&mut self, space: Space, offset: u32, values: &[u32]) {
        for (offset, &value) in (offset..=u32::MAX).zip(values) {
            if let (Space::Sh, Some(kept)) = (space, self.sh.get_mut(offset as usize)) {
                *kept = value;
            }
            let Some(register) = Register::from_offset(space, offset) else { continue };
            let old = self.registers.given(register);
            self.registers.set(register, value);
            if old != Some(value) && !register.is_data() {
                let term = |value| scramble(space, offset, value);
                self.fingerprints[usize::from(register.is_compute())] ^= old.map_or(0, term) ^ term(value);
            }
        }
        for (slot, stage) in [Stage::Gs, Stage::Hs].into_iter().enumerate() {
            if self.registers.is_legacy(stage) {
                for (first, offset, count) in legacy_places(stage) {
                    self.legacy[slot][first..][..count].copy_from_slice(&self.sh[offset as usize..][..count]);
                }
                let copy = self.entry_address(Stage::Vs);
                self.legacy[slot][legacy_user_data::COPY_ADDRESS..]
                    .copy_from_slice(&[copy as u32, (copy >> 32) as u32]);
            }
        }
    }

    /// Writes the registers that `registers` gives, such as those of a shader's header.
    pub fn write_all(&mut self, registers: &Registers) {
        for (register, value) in registers.iter() {
            let (space, offset) = register.offset();
            self.write(space, offset, &[value]);
        }
    }

    /// Writes the addresses and user data of `stage`. Code addresses are multiples of 256.
    pub fn write_stage_data(&mut self, stage: Stage, data: &StageData<'_>) {
        let program = ProgramRegisters::of(stage);
        let addresses = [
            (Some(program.entry), data.code_address >> 8),
            (program.back, data.back_code_address >> 8),
            (program.user_data_address, data.user_data_address),
        ];
        for (offset, value) in addresses {
            if let Some(offset) = offset {
                self.write(Space::Sh, offset, &[value as u32, (value >> 32) as u32]);
            }
        }
        let places = if data.user_data.len() > legacy_user_data::FRONT { 3 } else { 1 };
        for (first, offset, most) in legacy_places(stage).take(places) {
            let values = data.user_data.get(first..).unwrap_or_default();
            self.write(Space::Sh, offset, &values[..values.len().min(most)]);
        }
        if let (Stage::Gs, Some(&[low, high, ..])) = (stage, data.user_data.get(legacy_user_data::COPY_ADDRESS..)) {
            self.write(Space::Sh, ProgramRegisters::of(Stage::Vs).entry, &[low >> 8 | high << 24, high >> 8]);
        }
    }

    /// The registers that say how shaders start and end: all but addresses and user data.
    pub fn registers(&self) -> &Registers {
        &self.registers
    }

    /// The address of the first instruction of `stage`.
    #[inline]
    pub fn entry_address(&self, stage: Stage) -> u64 {
        self.code_address(ProgramRegisters::of(stage).entry)
    }

    /// What `resolve` takes for a shader of `stage` that starts at the first byte of its blob.
    #[inline]
    pub fn stage_data(&self, stage: Stage) -> StageData<'_> {
        let program = ProgramRegisters::of(stage);
        StageData {
            user_data: match self.registers.is_legacy(stage) {
                true => &self.legacy[usize::from(stage == Stage::Hs)],
                false => &self.sh[program.user_data as usize..][..program.user_data_count as usize],
            },
            code_address: self.code_address(program.entry),
            back_code_address: program.back.map_or(0, |offset| self.code_address(offset)),
            user_data_address: program.user_data_address.map_or(0, |offset| self.pair(offset)),
            registers: Some(&self.registers),
        }
    }

    /// Equal whenever the registers that can shape a module of `stage` are.
    #[doc(hidden)]
    #[inline]
    pub fn fingerprint(&self, stage: Stage) -> u128 {
        self.fingerprints[usize::from(stage == Stage::Cs)]
    }

    #[inline]
    fn code_address(&self, offset: u32) -> u64 {
        self.pair(offset) << 8 & ADDRESS_MASK
    }

    #[inline]
    fn pair(&self, offset: u32) -> u64 {
        u64::from(self.sh[offset as usize]) | u64::from(self.sh[offset as usize + 1]) << 32
    }
}

impl Default for RegisterFile {
    fn default() -> RegisterFile {
        RegisterFile::new()
    }
}

/// For each program of a stage: where its user data lies among the stage's, its first register, and how many it has.
fn legacy_places(stage: Stage) -> impl Iterator<Item = (usize, u32, usize)> {
    use legacy_user_data::{COPY, COPY_ADDRESS, FRONT};
    let program = ProgramRegisters::of(stage);
    let front = program.front_user_data.map(|offset| (FRONT, offset, COPY - FRONT));
    let copy = (stage == Stage::Gs).then(|| (COPY, ProgramRegisters::of(Stage::Vs).user_data, COPY_ADDRESS - COPY));
    [(0, program.user_data, program.user_data_count as usize)].into_iter().chain(front).chain(copy)
}

fn scramble(space: Space, offset: u32, value: u32) -> u128 {
    twox_hash::XxHash3_128::oneshot(&((space as u64) << 56 | u64::from(offset) << 32 | u64::from(value)).to_le_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_legacy_geometry_shader_has_the_user_data_of_its_three_programs() {
        let mut file = RegisterFile::new();
        for (offset, value) in [(0x8c, 1), (0xcd, 2), (0x4e, 3), (0x48, 0x0300_0004)] {
            file.write(Space::Sh, offset, &[value]);
        }
        // VGT_SHADER_STAGES_EN.GS_EN
        file.write(Space::Context, 0x2d5, &[1 << 5]);
        let data = file.stage_data(Stage::Gs);
        assert_eq!([0, 33, 50, 80, 81].map(|index| data.user_data[index]), [1, 2, 3, 0x400, 3]);

        let mut other = RegisterFile::new();
        other.write_stage_data(Stage::Gs, &data);
        other.write_all(file.registers());
        assert_eq!(other.stage_data(Stage::Gs).user_data, data.user_data);
    }
}
