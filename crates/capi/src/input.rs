//! Shaders as an emulator holds them.

use std::ffi::{c_char, c_void};

use rdna_recomp::{Blob, Input, Space, Stage, StageData, Target};

use crate::boundary::{Result, Sized32, array, create, destroy, given, put_bytes, read_sized, report, status, text};
use crate::error::{RecompError, RecompStatus};
use crate::shaders::RecompRegisterFile;

/// Hardware stages. With RECOMP_STAGE_INFER, the code decides.
pub const RECOMP_STAGE_INFER: u32 = 0;
pub const RECOMP_STAGE_CS: u32 = 1;
pub const RECOMP_STAGE_PS: u32 = 2;
pub const RECOMP_STAGE_VS: u32 = 3;
pub const RECOMP_STAGE_GS: u32 = 4;
pub const RECOMP_STAGE_HS: u32 = 5;

/// Instruction sets. The PS5's is gfx1013 and the PS4's gfx700. ANY reads code as RDNA2.
pub const RECOMP_TARGET_ANY: u32 = 0;
pub const RECOMP_TARGET_GFX1013: u32 = 1;
pub const RECOMP_TARGET_GFX1030: u32 = 2;
pub const RECOMP_TARGET_GFX700: u32 = 3;
pub const RECOMP_TARGET_GFX1200: u32 = 4;

/// Register spaces. Offsets count dwords from byte address 0xb000, 0x28000 and 0x30000.
pub const RECOMP_SPACE_SH: u32 = 0;
pub const RECOMP_SPACE_CONTEXT: u32 = 1;
pub const RECOMP_SPACE_USER_CONFIG: u32 = 2;

const STAGES: [(u32, Option<Stage>); 6] = [
    (RECOMP_STAGE_INFER, None),
    (RECOMP_STAGE_CS, Some(Stage::Cs)),
    (RECOMP_STAGE_PS, Some(Stage::Ps)),
    (RECOMP_STAGE_VS, Some(Stage::Vs)),
    (RECOMP_STAGE_GS, Some(Stage::Gs)),
    (RECOMP_STAGE_HS, Some(Stage::Hs)),
];
const TARGETS: [(u32, Option<Target>); 5] = [
    (RECOMP_TARGET_ANY, None),
    (RECOMP_TARGET_GFX1013, Some(Target::Gfx1013)),
    (RECOMP_TARGET_GFX1030, Some(Target::Gfx1030)),
    (RECOMP_TARGET_GFX700, Some(Target::Gfx700)),
    (RECOMP_TARGET_GFX1200, Some(Target::Gfx1200)),
];
const SPACES: [(u32, Space); 3] = [
    (RECOMP_SPACE_SH, Space::Sh),
    (RECOMP_SPACE_CONTEXT, Space::Context),
    (RECOMP_SPACE_USER_CONFIG, Space::UserConfig),
];

/// What a C constant stands for.
pub(crate) fn meaning<T: Copy>(table: &[(u32, T)], number: u32, what: &str) -> Result<T> {
    let found = table.iter().find(|row| row.0 == number);
    found.map(|row| row.1).ok_or_else(|| RecompError::argument(format!("{number} is no {what}")))
}

pub(crate) fn stage_of(number: u32) -> Result<Stage> {
    meaning(&STAGES, number, "stage")?.ok_or_else(|| RecompError::argument("the stage must be named"))
}

pub(crate) fn space_of(number: u32) -> Result<Space> {
    meaning(&SPACES, number, "register space")
}

pub(crate) fn stage_number(stage: Stage) -> u32 {
    STAGES.iter().find(|row| row.1 == Some(stage)).map_or(RECOMP_STAGE_INFER, |row| row.0)
}

/// A shader's code and state, ready to analyse.
pub struct RecompInput(pub(crate) Input);

/// Raw code. Only `code` and `code_size` are needed: the rest is inferred where it is 0.
#[repr(C)]
pub struct RecompInputInfo {
    pub size: u32,
    /// A RECOMP_STAGE.
    pub stage: u32,
    /// A RECOMP_TARGET.
    pub target: u32,
    /// 32 or 64, in place of what the registers say.
    pub wave_size: u32,
    /// The whole blob, with its constants. Its address and its size in bytes are multiples of 4.
    pub code: *const c_void,
    pub code_size: usize,
    /// The back half of a fused shader, or null.
    pub back: *const c_void,
    pub back_size: usize,
    /// The byte offset of the first instruction.
    pub entry: u64,
}

unsafe impl Sized32 for RecompInputInfo {}

/// The values that a stage's registers hold for one draw.
#[repr(C)]
pub struct RecompStageData {
    pub size: u32,
    /// The USER_DATA_n registers from n = 0. Those past the count are 0.
    pub user_data_count: u32,
    pub user_data: *const u32,
    /// Where the code lies in guest memory.
    pub code_address: u64,
    /// Where the back half of a fused shader lies.
    pub back_code_address: u64,
    /// What s[0:1] start with in a merged stage.
    pub user_data_address: u64,
    /// The draw's registers, for those that modules read as data: COMPUTE_START, PA_CL_VPORT, PA_CL_UCP and
    /// GE_USER_VGPR. With null, they are those that the shader was analysed with.
    pub registers: *const RecompRegisterFile,
}

unsafe impl Sized32 for RecompStageData {
    const FIRST_BYTES: usize = std::mem::offset_of!(Self, registers);
}

pub(crate) unsafe fn stage_data<'a>(pointer: *const RecompStageData) -> Result<StageData<'a>> {
    let given = unsafe { read_sized(pointer) }?;
    let user_data = unsafe { array(given.user_data, given.user_data_count as usize, "user_data") }?;
    let mut data = StageData::new(user_data, given.code_address);
    (data.back_code_address, data.user_data_address) = (given.back_code_address, given.user_data_address);
    data.registers = unsafe { given.registers.as_ref() }.map(|file| file.0.registers());
    Ok(data)
}

/// Code, which is whole dwords.
pub(crate) unsafe fn code<'a>(pointer: *const c_void, size: usize, name: &str) -> Result<&'a [u8]> {
    if !size.is_multiple_of(4) || !pointer.addr().is_multiple_of(4) {
        return Err(RecompError::argument(format!("the address and size of {name} must be multiples of 4")));
    }
    given((!pointer.is_null()).then_some(()), name)?;
    unsafe { array(pointer.cast(), size, name) }
}

/// Copies raw code. Give it its registers next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_input_create(
    info: *const RecompInputInfo,
    input: *mut *mut RecompInput,
    error: *mut *mut RecompError,
) -> RecompStatus {
    unsafe {
        create(input, error, || {
            let info = read_sized(info)?;
            let mut input = Input::new(code(info.code, info.code_size, "code")?);
            if !info.back.is_null() || info.back_size != 0 {
                input.back = Some(Blob::from(code(info.back, info.back_size, "back")?));
            }
            input.stage = meaning(&STAGES, info.stage, "stage")?;
            input.target = meaning(&TARGETS, info.target, "target")?;
            input.wave_size = meaning(&[(0, None), (32, Some(32)), (64, Some(64))], info.wave_size, "wave size")?;
            input.entry = info.entry.try_into().map_err(|_| RecompError::argument("entry is past the code"))?;
            Ok(RecompInput(input))
        })
    }
}

/// Sets `count` registers from a dword offset, as a command buffer does. Those that do not bear on shaders are dropped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_input_set_registers(
    input: Option<&mut RecompInput>,
    space: u32,
    offset: u32,
    values: *const u32,
    count: usize,
) -> RecompStatus {
    status(|| {
        let (RecompInput(input), space) = (given(input, "input")?, space_of(space)?);
        for (offset, &value) in (offset..=u32::MAX).zip(unsafe { array(values, count, "values") }?) {
            input.registers.set_offset(space, offset, value);
        }
        Ok(())
    })
}

/// Sets a register by AMD's name for it, or one field as "REGISTER.FIELD".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_input_set_named(
    input: Option<&mut RecompInput>,
    name: *const c_char,
    value: u32,
    error: *mut *mut RecompError,
) -> RecompStatus {
    unsafe {
        report(error, || {
            given(input, "input")?.0.registers.set_named(text(name, "name")?, value).map_err(RecompError::argument)
        })
    }
}

/// Gives the user data and addresses of some draw. They are needed only to find code that the shader calls by pointer,
/// and for a reproducer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_input_set_stage_data(
    input: Option<&mut RecompInput>,
    data: *const RecompStageData,
) -> RecompStatus {
    status(|| {
        let (RecompInput(input), data) = (given(input, "input")?, unsafe { stage_data(data) }?);
        input.user_data = data.user_data.to_vec();
        input.code_address = data.code_address;
        input.back_code_address = data.back_code_address;
        input.user_data_address = data.user_data_address;
        Ok(())
    })
}

/// The stored form, which later versions go on reading. With a null `buffer`, only `size` is set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_input_save(
    input: Option<&RecompInput>,
    buffer: *mut c_void,
    capacity: usize,
    size: *mut usize,
) -> RecompStatus {
    status(|| unsafe { put_bytes(&given(input, "input")?.0.to_bytes(), buffer, capacity, size) })
}

/// Reads what recomp_input_save wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_input_load(
    bytes: *const c_void,
    size: usize,
    input: *mut *mut RecompInput,
    error: *mut *mut RecompError,
) -> RecompStatus {
    unsafe { create(input, error, || Ok(RecompInput(Input::from_bytes(array(bytes.cast(), size, "bytes")?)?))) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn recomp_input_destroy(input: *mut RecompInput) {
    unsafe { destroy(input) }
}
