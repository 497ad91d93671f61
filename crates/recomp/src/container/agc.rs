//! The console's shader binaries: a header that holds registers, and a code blob.
//!
//! The layout is as public emulators describe it. It has not been checked against a console.
//!
//! ```no_run
//! # fn on_create_shader(header: u64, code: u64, memory: &dyn rdna_recomp::GuestMemory) -> rdna_recomp::Result<()> {
//! use rdna_recomp::container::agc::Binary;
//!
//! let input = Binary::read(header, code, memory)?.input()?;
//! let shader = rdna_recomp::Compiler::default().analyse(&input, memory)?;
//! # Ok(()) }
//! ```

use rdna_recomp_abi::{ADDRESS_MASK, Fault, GuestMemory};
use rdna_recomp_state::registers::Field;
use rdna_recomp_state::{Assumption, Register, Space, Stage, reg};

use super::{Program, elf, set_scratch};
use crate::bytes::{array, dword, dwords, pairs};
use crate::input::Guess;
use crate::{Input, Result, Target};

const MAGIC: &[u8] = b"1234";
const VERSION: u32 = 0x18;
const FIXED_BYTES: usize = 0x60;
/// Far above any shipped shader. It bounds what a damaged header makes us allocate.
const MAX_CODE_BYTES: u32 = 64 << 20;
const MAX_SEMANTICS: usize = 32;

/// Byte offsets in the header.
mod at {
    pub const VERSION: usize = 0x04;
    pub const CODE_ADDRESS: usize = 0x10;
    pub const CONTEXT_REGISTERS: usize = 0x18;
    pub const SH_REGISTERS: usize = 0x20;
    pub const SPECIALS: usize = 0x28;
    pub const INPUTS: usize = 0x30;
    pub const OUTPUTS: usize = 0x38;
    pub const HEADER_BYTES: usize = 0x40;
    pub const CODE_BYTES: usize = 0x44;
    pub const INPUT_COUNT: usize = 0x50;
    pub const SCRATCH_DWORDS: usize = 0x54;
    pub const OUTPUT_COUNT: usize = 0x56;
    pub const SPECIALS_BYTES: usize = 0x58;
    pub const TYPE: usize = 0x5a;
    pub const CONTEXT_COUNT: usize = 0x5b;
    pub const SH_COUNT: usize = 0x5c;
}

/// Where the specials hold (offset, value) pairs, and for which registers.
const SPECIAL_REGISTERS: [(usize, Register); 4] = [
    (0x00, reg::GE_CNTL),
    (0x08, reg::VGT_SHADER_STAGES_EN),
    (0x20, reg::VGT_GS_OUT_PRIM_TYPE),
    (0x28, reg::GE_USER_VGPR_EN),
];
const SPECIAL_DISPATCH_MODIFIER: usize = 0x10;

const TRAILER_MAGIC: &[u8] = b"barefoot";
const TRAILER_BYTES: usize = 48;
const TRAILER_CODE_BYTES: usize = 0x14;

/// How much of a hardware stage's program a binary is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// All of it.
    Whole,
    /// The half that runs first.
    Front,
    /// The half that the front jumps to.
    Back,
}

/// A header with its code blob.
#[derive(Debug, Clone)]
pub struct Binary {
    stage: Stage,
    part: Part,
    input: Input,
    scratch_bytes: u32,
    inputs: Vec<Semantic>,
    outputs: Vec<Semantic>,
}

impl Binary {
    /// From a header as a file holds it, and its blob.
    ///
    /// # Errors
    /// The header is damaged, points outside itself, or asks for more code than there is.
    pub fn new(header: &[u8], code: &[u8]) -> Result<Binary> {
        let header = Header::in_file(header)?;
        let wanted = header.code_bytes()?;
        let short = || Fault::invalid(format!("the AGC header has {wanted} bytes of code, but {} follow", code.len()));
        Ok(header.binary(Input::new(code.get(..wanted).ok_or_else(short)?))?)
    }

    /// From a file that holds one binary: an AGC ELF, or a header with its blob after it.
    ///
    /// # Errors
    /// As [`Binary::new`], or the file is neither.
    pub fn parse(file: &[u8]) -> Result<Binary> {
        if !elf::is_elf(file) {
            return Ok(Binary::of_pair(file)?.0);
        }
        Binary::of_elf(&elf::File::parse(file)?)?.ok_or_else(|| Fault::invalid("this ELF has no AGC header").into())
    }

    /// From a running game's memory, before or after the system has relocated the header. A `code_address` of 0
    /// takes the one that relocation put in the header.
    ///
    /// # Errors
    /// The header is damaged, or `memory` refuses something that it points at.
    pub fn read(header_address: u64, code_address: u64, memory: &dyn GuestMemory) -> Result<Binary> {
        let fixed = fetch(memory, header_address, FIXED_BYTES, "AGC header")?;
        let header = Header::new(&fixed, Origin::Memory { address: header_address, memory })?;
        let address = if code_address == 0 { header.u64(at::CODE_ADDRESS) } else { code_address } & ADDRESS_MASK;
        let mut input = Input::new(&fetch(memory, address, header.code_bytes()?, "code")?);
        input.code_address = address;
        Ok(header.binary(input)?)
    }

    /// Its hardware stage.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// Whether it is a whole program or a half.
    pub fn part(&self) -> Part {
        self.part
    }

    /// What to analyse. Add the registers that the game sets elsewhere.
    ///
    /// # Errors
    /// It is one half of a program: [`fuse`](Binary::fuse) it first.
    pub fn input(&self) -> Result<Input> {
        if self.part != Part::Whole {
            let (half, stage) = (if self.part == Part::Front { "front" } else { "back" }, self.stage);
            return Err(
                Fault::invalid(format!("this is the {half} half of a fused {stage}; it needs the other")).into()
            );
        }
        let mut input = self.input.clone();
        if self.scratch_bytes != 0 {
            set_scratch(&mut input, self.stage, self.scratch_bytes)?;
        }
        if self.stage == Stage::Ps && !self.inputs.is_empty() {
            let in_order =
                (0..).zip(&self.inputs).map(|(n, input)| (reg::SPI_PS_INPUT_CNTL.at(n), input.control(Some(n))));
            let assumption = Assumption::new("pixel input n reads parameter n", "--reg SPI_PS_INPUT_CNTL_n=VALUE");
            input.guesses.push(Guess { assumption, registers: in_order.collect() });
        }
        Ok(input)
    }

    /// Joins this front half to its back half.
    ///
    /// # Errors
    /// They are not the front and back of one stage, or their wave sizes differ.
    pub fn fuse(&self, back: &Binary) -> Result<Binary> {
        let stage = self.stage;
        if (self.part, back.part, back.stage) != (Part::Front, Part::Back, stage) {
            let [first, second] = [self, back].map(|it| format!("{:?} {}", it.part, it.stage).to_lowercase());
            return Err(Fault::invalid(format!("a {first} and a {second} are not a front half and its back")).into());
        }
        let halves = [&self.input.registers, &back.input.registers];
        let wave32 = stage.wave32_field();
        if halves.iter().all(|half| half.is_set(wave32.register)) && halves[0].flag(wave32) != halves[1].flag(wave32) {
            return Err(Fault::invalid(format!("the two halves differ in {wave32}")).into());
        }
        let mut input = self.input.clone();
        input.back = Some(back.input.code.clone());
        input.back_code_address = back.input.code_address;
        input.registers.merge(halves[1]);
        // One wave runs both, so it needs what either does.
        for field in shared_needs(stage).into_iter().filter(|field| halves[0].is_set(field.register)) {
            input.registers.set_field(field, halves[0].field(field).max(halves[1].field(field)));
        }
        let [stages, user_sgprs] = [reg::VGT_SHADER_STAGES_EN, stage.user_sgpr_field().register];
        if halves[0].is_set(stages) {
            input.registers.set(stages, halves[0].get(stages) | halves[1].get(stages));
        }
        if halves[0].is_set(user_sgprs) {
            let count = halves[0].user_sgpr_count(stage).max(halves[1].user_sgpr_count(stage));
            input.registers.set_field(stage.user_sgpr_field(), count);
            stage.user_sgpr_msb_field().into_iter().for_each(|field| input.registers.set_field(field, count >> 5));
        }
        let scratch_bytes = self.scratch_bytes.max(back.scratch_bytes);
        Ok(Binary { stage, part: Part::Whole, input, scratch_bytes, inputs: Vec::new(), outputs: back.outputs.clone() })
    }

    /// Sets this pixel shader's `SPI_PS_INPUT_CNTL` registers as the system does when it pairs it with `vertex`: each
    /// input reads the output that has its id, or its default. Without this or those registers, they are a guess.
    pub fn link(&mut self, vertex: &Binary) {
        for (n, input) in (0..).zip(&self.inputs) {
            let parameter = vertex.outputs.iter().find(|output| output.id() == input.id()).map(|output| output.slot());
            self.input.registers.set(reg::SPI_PS_INPUT_CNTL.at(n), input.control(parameter));
        }
    }

    pub(super) fn of_elf(file: &elf::File<'_>) -> Result<Option<Binary>> {
        match (file.section_named(b".shader_header")?, file.section_named(b".shader_text")?) {
            (Some(header), Some(code)) => Binary::new(header, code).map(Some),
            (None, None) => Ok(None),
            _ => Err(Fault::invalid("an AGC ELF needs both .shader_header and .shader_text").into()),
        }
    }

    /// The binary at the start of `bytes`, and what follows it.
    fn of_pair(bytes: &[u8]) -> Result<(Binary, &[u8])> {
        let (header, rest) = bytes.split_at(Header::in_file(bytes)?.u32(at::HEADER_BYTES) as usize);
        let binary = Binary::new(header, rest)?;
        let after = &rest[binary.input.code.len()..];
        Ok((binary, after))
    }

    pub(super) fn program(&self) -> Result<Program> {
        let input = self.input()?;
        Ok(Program { text: 0..text_bytes(&input.code)?, ..Program::new("", input) })
    }
}

pub(super) fn is_header(bytes: &[u8]) -> bool {
    // "1234" is also a `v_lshlrev_b32`, but no version is the start of an instruction that compilers emit.
    bytes.starts_with(MAGIC) && dword(bytes, at::VERSION).is_none_or(|version| version <= 0xff)
}

/// A header and its blob, or two such pairs that are the halves of one shader, in either order.
pub(super) fn program_of_pairs(bytes: &[u8]) -> Result<Program> {
    let (first, rest) = Binary::of_pair(bytes)?;
    let rest = &rest[rest.iter().take_while(|&&byte| byte == 0).count()..];
    if !is_header(rest) {
        return first.program();
    }
    let (second, _) = Binary::of_pair(rest)?;
    if first.part == Part::Back { second.fuse(&first) } else { first.fuse(&second) }?.program()
}

/// How many bytes at the start of a blob are instructions: what its trailer says, or all.
pub(super) fn text_bytes(blob: &[u8]) -> Result<usize, Fault> {
    // Zeros may end the trailer and pad the file, so it lies at most its own size before the last other byte.
    let end = blob.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let Some(trailer) = (end.saturating_sub(TRAILER_BYTES)..end).find(|&at| blob[at..].starts_with(TRAILER_MAGIC))
    else {
        return Ok(blob.len());
    };
    match dword(blob, trailer + TRAILER_CODE_BYTES).unwrap_or(0) as usize {
        0 => Ok(trailer),
        bytes if bytes <= trailer => Ok(bytes),
        bytes => {
            Err(Fault::invalid(format!("the blob's trailer counts {bytes} bytes of code, but {trailer} precede it")))
        }
    }
}

/// The fields in which each half of a fused shader says how much it needs.
fn shared_needs(stage: Stage) -> [Field; 6] {
    use reg::{SPI_SHADER_PGM_RSRC1_GS as GS1, SPI_SHADER_PGM_RSRC2_GS as GS2};
    use reg::{SPI_SHADER_PGM_RSRC1_HS as HS1, SPI_SHADER_PGM_RSRC2_HS as HS2};
    match stage {
        Stage::Hs => {
            [HS1::VGPRS, HS1::LS_VGPR_COMP_CNT, HS2::OC_LDS_EN, HS2::SCRATCH_EN, HS2::LDS_SIZE, HS2::SHARED_VGPR_CNT]
        }
        _ => [GS1::VGPRS, GS2::ES_VGPR_COMP_CNT, GS2::OC_LDS_EN, GS2::SCRATCH_EN, GS2::LDS_SIZE, GS2::SHARED_VGPR_CNT],
    }
}

fn fetch(memory: &dyn GuestMemory, address: u64, length: usize, what: &str) -> Result<Vec<u8>, Fault> {
    let mut bytes = vec![0; length];
    if memory.read(address & ADDRESS_MASK, &mut bytes) {
        return Ok(bytes);
    }
    Err(Fault::invalid(format!("the {what}, {length} bytes at {address:#x}, cannot be read")))
}

/// An input or output of a stage.
#[derive(Debug, Clone, Copy)]
struct Semantic(u32);

impl Semantic {
    const FLAT: u32 = 1 << 22;
    const PER_VERTEX: u32 = 1 << 24;

    fn id(self) -> u32 {
        self.0 & 0xff
    }

    fn slot(self) -> u32 {
        self.0 >> 8 & 0xff
    }

    /// The `SPI_PS_INPUT_CNTL` of a pixel input that reads `parameter`, or its default.
    fn control(self, parameter: Option<u32>) -> u32 {
        use reg::SPI_PS_INPUT_CNTL::*;
        const USE_DEFAULT: u32 = 0x20;
        let per_vertex = parameter.is_some() && self.0 & Self::PER_VERTEX != 0;
        let flat = per_vertex || parameter.is_some() && self.0 & Self::FLAT != 0;
        let halves = self.0 >> 20 & 3;
        let offset = parameter.map_or(USE_DEFAULT, |n| (n % USE_DEFAULT) | if per_vertex { USE_DEFAULT } else { 0 });
        OFFSET.place(offset)
            | DEFAULT_VAL.place(self.0 >> 28)
            | FLAT_SHADE.place(flat.into())
            | FP16_INTERP_MODE.place((halves != 0).into())
            | USE_DEFAULT_ATTR1.place((halves != 0 && parameter.is_none()).into())
            | DEFAULT_VAL_ATTR1.place(self.0 >> 30)
            | ATTR0_VALID.place(halves)
            | ATTR1_VALID.place(halves >> 1)
    }
}

/// Where a header's tables are.
enum Origin<'a> {
    File(&'a [u8]),
    Memory { address: u64, memory: &'a dyn GuestMemory },
}

/// A header whose fixed part is all there.
struct Header<'a> {
    fixed: &'a [u8; FIXED_BYTES],
    place: Origin<'a>,
}

impl<'a> Header<'a> {
    fn new(bytes: &'a [u8], place: Origin<'a>) -> Result<Header<'a>, Fault> {
        if !bytes.starts_with(MAGIC) {
            return Err(Fault::invalid("this is no AGC header: it does not start with \"1234\""));
        }
        let short = || Fault::invalid(format!("the AGC header is cut short: {} of {FIXED_BYTES} bytes", bytes.len()));
        let header = Header { fixed: bytes.first_chunk().ok_or_else(short)?, place };
        match header.u32(at::VERSION) {
            VERSION => Ok(header),
            other => {
                Err(Fault::unsupported(format!("the AGC header has version {other:#x}; only {VERSION:#x} is known")))
            }
        }
    }

    fn in_file(bytes: &'a [u8]) -> Result<Header<'a>, Fault> {
        let header = Header::new(bytes, Origin::File(bytes))?;
        let size = header.u32(at::HEADER_BYTES) as usize;
        if !(FIXED_BYTES..=bytes.len()).contains(&size) {
            let message = format!("the AGC header gives its size as {size}, not {FIXED_BYTES} to {}", bytes.len());
            return Err(Fault::invalid(message));
        }
        Ok(header)
    }

    fn u16(&self, offset: usize) -> usize {
        array(self.fixed, offset).map_or(0, u16::from_le_bytes).into()
    }

    fn u32(&self, offset: usize) -> u32 {
        dword(self.fixed, offset).unwrap_or(0)
    }

    fn u64(&self, offset: usize) -> u64 {
        array(self.fixed, offset).map_or(0, u64::from_le_bytes)
    }

    fn code_bytes(&self) -> Result<usize, Fault> {
        match self.u32(at::CODE_BYTES) {
            bytes @ ..=MAX_CODE_BYTES => Ok(bytes as usize),
            bytes => {
                Err(Fault::limit(format!("the AGC header has {bytes} bytes of code; the limit is {MAX_CODE_BYTES}")))
            }
        }
    }

    /// The `length` bytes that the pointer at `field` names. It counts from its own place until it is relocated.
    fn table(&self, field: usize, length: usize, what: &str) -> Result<Vec<u8>, Fault> {
        let pointer = self.u64(field);
        if length == 0 {
            return Ok(Vec::new());
        }
        if pointer == 0 {
            return Err(Fault::invalid(format!("the AGC header counts {what} but does not point at any")));
        }
        let start = pointer.wrapping_add(field as u64);
        let is_inside = start.saturating_add(length as u64) <= self.u32(at::HEADER_BYTES).into();
        let is_relocated = self.u64(at::CODE_ADDRESS) != 0;
        match self.place {
            Origin::File(bytes) if is_inside && start + length as u64 <= bytes.len() as u64 => {
                Ok(bytes[start as usize..][..length].to_vec())
            }
            Origin::Memory { address, memory } if is_inside => fetch(memory, address.wrapping_add(start), length, what),
            Origin::Memory { memory, .. } if is_relocated => fetch(memory, pointer, length, what),
            _ => {
                let why = if is_relocated { "; it was relocated, so it must be read from guest memory" } else { "" };
                Err(Fault::invalid(format!("the AGC header's {what} lie outside it, at {pointer:#x}{why}")))
            }
        }
    }

    fn semantics(&self, field: usize, count: usize, what: &str) -> Result<Vec<Semantic>, Fault> {
        if count > MAX_SEMANTICS {
            return Err(Fault::invalid(format!("the AGC header counts {count} {what}; a stage has {MAX_SEMANTICS}")));
        }
        Ok(dwords(&self.table(field, 4 * count, what)?).map(Semantic).collect())
    }

    fn kind(&self) -> Result<(Stage, Part), Fault> {
        Ok(match self.fixed[at::TYPE] {
            0 => (Stage::Cs, Part::Whole),
            1 => (Stage::Ps, Part::Whole),
            2 => (Stage::Gs, Part::Whole),
            3 => (Stage::Hs, Part::Whole),
            4 => (Stage::Gs, Part::Front),
            5 => (Stage::Hs, Part::Front),
            6 => (Stage::Gs, Part::Back),
            7 => (Stage::Hs, Part::Back),
            8 => return Err(Fault::unsupported("this is a fetch shader, which is translated as part of its caller")),
            other => return Err(Fault::invalid(format!("the AGC header has the unknown shader type {other}"))),
        })
    }

    fn binary(&self, mut input: Input) -> Result<Binary, Fault> {
        let (stage, part) = self.kind()?;
        (input.stage, input.target) = (Some(stage), Some(Target::Gfx1013));
        let specials_bytes = if self.u64(at::SPECIALS) == 0 { 0 } else { self.u16(at::SPECIALS_BYTES) };
        let specials = self.table(at::SPECIALS, specials_bytes, "specials")?;
        for (offset, register) in SPECIAL_REGISTERS {
            let pair = pairs(specials.get(offset..).unwrap_or_default()).next();
            if let Some((_, value)) = pair.filter(|&(named, _)| named == register.offset().1) {
                input.registers.set(register, value);
            }
        }
        // The modifier's meaning is uncertain, so a clear bit leaves the wave size to inference.
        let wave32 = Stage::Cs.wave32_field();
        if stage == Stage::Cs && dword(&specials, SPECIAL_DISPATCH_MODIFIER).is_some_and(|it| wave32.extract(it) != 0) {
            input.registers.set_field(wave32, 1);
        }
        for (space, field, count, what) in [
            (Space::Context, at::CONTEXT_REGISTERS, at::CONTEXT_COUNT, "context registers"),
            (Space::Sh, at::SH_REGISTERS, at::SH_COUNT, "SH registers"),
        ] {
            for (offset, value) in pairs(&self.table(field, 8 * usize::from(self.fixed[count]), what)?) {
                input.registers.set_offset(space, offset, value);
            }
        }
        // A vertex shader's inputs are fetched by its own code.
        let input_count = if stage == Stage::Ps { self.u32(at::INPUT_COUNT) as usize } else { 0 };
        let output_count = if stage == Stage::Gs { self.u16(at::OUTPUT_COUNT) } else { 0 };
        Ok(Binary {
            stage,
            part,
            input,
            scratch_bytes: 4 * self.u16(at::SCRATCH_DWORDS) as u32,
            inputs: self.semantics(at::INPUTS, input_count, "input semantics")?,
            outputs: self.semantics(at::OUTPUTS, output_count, "output semantics")?,
        })
    }
}
