//! The files that shaders come in, told apart by content.
//!
//! | file | gives |
//! | --- | --- |
//! | an AGC ELF, or an AGC header with its blob after it | the stage and its registers |
//! | two of the latter, a front and a back half | the fused shader |
//! | an AMDGPU ELF: an HSA code object or a PAL pipeline | each kernel or stage, with its state |
//! | a PS4 code blob, alone or inside a file | the code, and that it is for gfx700 |
//! | a PS5 code blob with its trailer, or raw code | only the code |

pub mod agc;
mod amdgpu;
mod elf;
mod metadata;
mod ps4;

use std::ops::Range;

use rdna_recomp_abi::Fault;

use crate::input::Guess;
use crate::{Assumption, Input, Result, foreign};

/// One shader of a file.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Program {
    /// The kernel's or entry point's name. Empty where the format has no names.
    pub name: String,
    /// What to analyse. The programs of one file share their blob.
    pub input: Input,
    /// The bytes of `input.code` that hold its own instructions, as far as the file tells.
    pub text: Range<usize>,
}

impl Program {
    /// A program whose instructions run from its entry to the end of its blob.
    pub fn new(name: impl Into<String>, input: Input) -> Program {
        Program { name: name.into(), text: input.entry as usize..input.code.len(), input }
    }
}

/// The shaders in a file: at least one. What is no known container is raw code.
///
/// ```
/// let s_endpgm = 0xbf81_0000_u32.to_le_bytes();
/// assert_eq!(*rdna_recomp::container::read(&s_endpgm)?[0].input.code, s_endpgm);
///
/// let spirv = 0x0723_0203_u32.to_le_bytes();
/// assert!(rdna_recomp::container::read(&spirv).unwrap_err().message().contains("SPIR-V"));
/// # Ok::<(), rdna_recomp::Error>(())
/// ```
///
/// # Errors
/// The container is damaged, or the file is of a kind that is known not to be machine code.
pub fn read(bytes: &[u8]) -> Result<Vec<Program>> {
    if elf::is_elf(bytes) {
        let file = elf::File::parse(bytes)?;
        return match agc::Binary::of_elf(&file)? {
            Some(binary) => Ok(vec![binary.program()?]),
            None => Ok(amdgpu::programs(&file)?),
        };
    }
    if agc::is_header(bytes) {
        return Ok(vec![agc::program_of_pairs(bytes)?]);
    }
    foreign::refuse(bytes)?;
    if let Some(program) = ps4::program(bytes) {
        return Ok(vec![program]);
    }
    let text = 0..agc::text_bytes(bytes)?;
    Ok(vec![Program { text, ..Program::new("", Input::new(bytes)) }])
}

/// Whether a file is one for [`agc::Binary::parse`].
#[doc(hidden)]
pub fn is_agc(bytes: &[u8]) -> bool {
    agc::is_header(bytes) || elf::File::parse(bytes).is_ok_and(|file| !matches!(agc::Binary::of_elf(&file), Ok(None)))
}

impl Guess {
    /// A guess that sets no register.
    fn of_nothing(text: &str, flag: &str) -> Guess {
        Guess { assumption: Assumption::new(text, flag), registers: Vec::new() }
    }
}

/// Gives each wave of a stage room for `lane_bytes` of scratch a lane.
fn set_scratch(input: &mut Input, stage: crate::Stage, lane_bytes: u32) -> Result<(), Fault> {
    let field = stage.scratch_size_field();
    let lanes = input.wave_size.unwrap_or(input.registers.wave_size(stage));
    let granule = rdna_recomp_state::stages::scratch_granule(input.settled_target());
    let granules = (u64::from(lane_bytes) * u64::from(lanes)).div_ceil(granule.into());
    if granules > field.max().into() {
        return Err(Fault::invalid(format!("{lane_bytes} bytes of scratch a lane are more than {field} can hold")));
    }
    input.registers.set_field(field, input.registers.field(field).max(granules as u32));
    Ok(())
}
