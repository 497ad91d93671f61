//! The registers of one command processor, as packets have left them.

use rdna_recomp_abi::ADDRESS_MASK;
use rdna_recomp_state::registers::ProgramRegisters;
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
    /// For draws and for dispatches: the exclusive or of [`scramble`] over the registers that can shape a module.
    ///
    /// A write takes the old value's term out and puts the new one's in, so the same state has the same fingerprint
    /// however it was reached, and no draw has to hash the registers.
    fingerprints: [u128; 2],
}

impl RegisterFile {
    /// A file in which no register has been written.
    pub fn new() -> RegisterFile {
        RegisterFile { registers: Registers::new(), sh: [0; SH_REGISTERS], fingerprints: [0; 2] }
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
        let count = data.user_data.len().min(program.user_data_count as usize);
        self.write(Space::Sh, program.user_data, &data.user_data[..count]);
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
            user_data: &self.sh[program.user_data as usize..][..program.user_data_count as usize],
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

fn scramble(space: Space, offset: u32, value: u32) -> u128 {
    twox_hash::XxHash3_128::oneshot(&((space as u64) << 56 | u64::from(offset) << 32 | u64::from(value)).to_le_bytes())
}
