//! AMDGPU ELF files: HSA code objects, whose kernel descriptors give the state, and PAL pipelines, whose metadata does.

use std::collections::BTreeMap;

use object::LittleEndian as LE;
use object::elf::{ELFOSABI_NONE, EM_AMDGPU};
use object::read::elf::FileHeader;
use rdna_recomp_abi::Fault;
use rdna_recomp_state::{Assumption, Register, Space, Stage, reg};

use super::elf::{File, Image, Symbol, damaged};
use super::metadata::{HardwareStage, Kernel, Metadata, Pipeline};
use super::{Program, set_scratch};
use crate::bytes::{array, dword, pairs};
use crate::input::Guess;
use crate::{Input, Target};

const ELFOSABI_AMDGPU_HSA: u8 = 64;
const NT_AMD_PAL_METADATA: u32 = 12;
/// Each one costs a copy of the registers and a name.
const MAX_PROGRAMS: usize = 1 << 16;
const LDS_GRANULE: u32 = 512;
const MAX_LDS_BYTES: u32 = 64 << 10;
const MAX_INVOCATIONS: u32 = 1024;
const THREADS: [Register; 3] = [reg::COMPUTE_NUM_THREAD_X, reg::COMPUTE_NUM_THREAD_Y, reg::COMPUTE_NUM_THREAD_Z];

/// Byte offsets in an HSA kernel descriptor.
mod descriptor {
    pub const LDS_BYTES: usize = 0;
    pub const SCRATCH_BYTES: usize = 4;
    pub const ENTRY_OFFSET: usize = 16;
    pub const RSRC3: usize = 44;
    pub const RSRC1: usize = 48;
    pub const RSRC2: usize = 52;
    pub const PROPERTIES: usize = 56;
    pub const BYTES: usize = 64;
    pub const WAVE32_PROPERTY: u32 = 1 << 10;
}

pub(super) fn programs(file: &File<'_>) -> Result<Vec<Program>, Fault> {
    let machine = file.header.e_machine(LE);
    if machine != EM_AMDGPU {
        return Err(Fault::unsupported(format!("this ELF file is for machine {machine}, not for an AMD GPU")));
    }
    let target = target(file.header.e_flags(LE) as u8)?;
    let image = file.load()?;
    let symbols = file.symbols(&image)?;
    let metadata = Metadata::of(file)?;

    let mut common = Input::new(&image.bytes);
    common.target = target;
    if image.has_pointers {
        common.guesses.push(Guess::of_nothing("the file's data pointers are for a load address of 0", "none"));
    }
    let object = Object { image: &image, symbols: &symbols, common };
    let mut programs = match (file.header.e_ident().os_abi, metadata.pipelines.first()) {
        (ELFOSABI_AMDGPU_HSA, _) => object.kernels(&metadata.kernels)?,
        (ELFOSABI_NONE, _) => Vec::new(),
        (_, Some(pipeline)) => object.stages(pipeline)?,
        (_, None) => {
            let note = file.note(b"AMD", NT_AMD_PAL_METADATA)?.unwrap_or_default();
            let registers = pairs(note).map(|(address, value)| (address, value.into())).collect();
            object.stages(&Pipeline { registers, stages: BTreeMap::new() })?
        }
    };
    if programs.is_empty() {
        programs = object.bare()?;
    }
    Ok(programs)
}

/// The instruction set for the `EF_AMDGPU_MACH` of a header.
fn target(processor: u8) -> Result<Option<Target>, Fault> {
    let other = match processor {
        0 => return Ok(None),
        0x42 => return Ok(Some(Target::Gfx1013)),
        0x36..=0x39 | 0x3d | 0x3e | 0x45 | 0x53 => return Ok(Some(Target::Gfx1030)),
        0x22..=0x26 | 0x3b => return Ok(Some(Target::Gfx700)),
        0x48 | 0x4e | 0x59 => return Ok(Some(Target::Gfx1200)),
        0x01..=0x1f => "an R600 GPU",
        0x20 | 0x21 | 0x3a => "GCN 1 (gfx6)",
        0x28..=0x2b | 0x3c => "GCN 3 or 4 (gfx8)",
        0x2c..=0x2f | 0x31 | 0x32 | 0x51 => "GCN 5 (gfx900 to gfx90c)",
        0x30 | 0x3f | 0x40 | 0x4b | 0x4c | 0x4f | 0x5f => "CDNA (gfx908, gfx90a, gfx942, gfx950)",
        0x33..=0x35 | 0x52 => "RDNA1 (gfx1010 to gfx1012)",
        0x41 | 0x43 | 0x44 | 0x46 | 0x47 | 0x4a | 0x54 | 0x55 | 0x58 => "RDNA3 (gfx11)",
        0x49 | 0x5a => "gfx1250 or gfx1251",
        _ => &format!("the unknown processor {processor:#x}"),
    };
    Err(Fault::unsupported(format!("this code is for {other}; only gfx7, gfx1013, gfx103x and gfx120x are translated")))
}

struct Object<'a> {
    image: &'a Image,
    symbols: &'a [Symbol<'a>],
    /// What all its programs share.
    common: Input,
}

impl Object<'_> {
    /// The program at `entry`, as long as its symbol says.
    fn program(&self, name: &[u8], entry: usize) -> Program {
        let mut program =
            Program::new(String::from_utf8_lossy(name), Input { entry: entry as u32, ..self.common.clone() });
        let first = self.symbols.partition_point(|symbol| symbol.offset < entry);
        let mut here = self.symbols[first..].iter().take_while(|symbol| symbol.offset == entry).take(8);
        let sized = here.find(|symbol| symbol.is_function && symbol.size != 0).map(|symbol| entry + symbol.size);
        let section = self.image.text.map(|(_, end)| end).filter(|&end| end > entry);
        program.text.end = sized.or(section).unwrap_or(program.text.end);
        program
    }

    fn at_most_max<T>(found: impl Iterator<Item = Result<T, Fault>>) -> Result<Vec<T>, Fault> {
        let found: Vec<T> = found.take(MAX_PROGRAMS + 1).collect::<Result<_, _>>()?;
        if found.len() > MAX_PROGRAMS {
            return Err(Fault::limit(format!("the file has more than the limit of {MAX_PROGRAMS} kernels")));
        }
        Ok(found)
    }

    /// An assembler's output: its functions, or else its code from the start, with no state.
    fn bare(&self) -> Result<Vec<Program>, Fault> {
        let functions = self.symbols.iter().filter(|symbol| symbol.is_function);
        let programs = Self::at_most_max(functions.map(|symbol| Ok(self.program(symbol.name, symbol.offset))))?;
        match self.image.text {
            _ if !programs.is_empty() => Ok(programs),
            Some((start, _)) => Ok(vec![self.program(b"", start)]),
            None => Err(Fault::invalid("the ELF file holds no code")),
        }
    }

    fn kernels(&self, metadata: &[Kernel<'_>]) -> Result<Vec<Program>, Fault> {
        let metadata: BTreeMap<_, _> = metadata.iter().map(|kernel| (kernel.symbol.as_bytes(), kernel)).collect();
        Self::at_most_max(self.symbols.iter().filter_map(|symbol| {
            let name = symbol.name.strip_suffix(b".kd")?;
            Some(self.kernel(name, symbol.offset, metadata.get(symbol.name).unwrap_or(&&Kernel::default())))
        }))
    }

    /// Does with a kernel descriptor what the runtime and the command processor do.
    fn kernel(&self, name: &[u8], offset: usize, metadata: &Kernel<'_>) -> Result<Program, Fault> {
        let broken = |what| damaged(format_args!("the descriptor of {:?} {what}", String::from_utf8_lossy(name)));
        let bytes = array::<{ descriptor::BYTES }>(&self.image.bytes, offset).ok_or_else(|| broken("is cut short"))?;
        let field = |offset| dword(&bytes, offset).unwrap_or(0);
        let distance = array(&bytes, descriptor::ENTRY_OFFSET).map_or(0, i64::from_le_bytes);
        let entry = (offset as u64).checked_add_signed(distance).filter(|&it| it < self.image.bytes.len() as u64);
        let mut program = self.program(name, entry.ok_or_else(|| broken("points outside the file"))? as usize);
        if field(descriptor::LDS_BYTES) > MAX_LDS_BYTES {
            return Err(broken("asks for more LDS than the hardware has"));
        }

        let input = &mut program.input;
        input.stage = Some(Stage::Cs);
        let registers = &mut input.registers;
        registers.set(reg::COMPUTE_PGM_RSRC1, field(descriptor::RSRC1));
        registers.set(reg::COMPUTE_PGM_RSRC2, field(descriptor::RSRC2));
        registers.set(reg::COMPUTE_PGM_RSRC3, field(descriptor::RSRC3));
        registers.set_field(reg::COMPUTE_PGM_RSRC2::LDS_SIZE, field(descriptor::LDS_BYTES).div_ceil(LDS_GRANULE));
        let wave32 = field(descriptor::PROPERTIES) & descriptor::WAVE32_PROPERTY != 0;
        registers.set_field(Stage::Cs.wave32_field(), wave32.into());
        set_scratch(input, Stage::Cs, field(descriptor::SCRATCH_BYTES))?;
        describe_launch(input, metadata);
        Ok(program)
    }

    fn stages(&self, pipeline: &Pipeline<'_>) -> Result<Vec<Program>, Fault> {
        let mut programs = Vec::new();
        for stage in Stage::ALL {
            let unlisted = HardwareStage::default();
            let metadata = pipeline.stages.get(&*format!(".{stage}")).unwrap_or(&unlisted);
            let names = [metadata.symbol, metadata.entry_point, &format!("_amdgpu_{stage}_main")];
            let named = |name: &str| self.symbols.iter().find(|it| !name.is_empty() && it.name == name.as_bytes());
            let Some(symbol) = names.into_iter().find_map(named) else { continue };

            let mut program = self.program(symbol.name, symbol.offset);
            let input = &mut program.input;
            (input.stage, input.wave_size) = (Some(stage), metadata.wave_size);
            for (&address, &value) in &pipeline.registers {
                if let Some((space, offset)) = Space::of_address(address) {
                    input.registers.set_offset(space, offset, value as u32);
                }
            }
            if let (Stage::Cs, Some(size)) = (stage, metadata.workgroup_size) {
                THREADS.into_iter().zip(size).for_each(|(register, count)| input.registers.set(register, count));
            }
            set_scratch(input, stage, metadata.scratch_bytes)?;
            programs.push(program);
        }
        Ok(programs)
    }
}

/// Sets what the metadata fixes about a launch, and guesses what it leaves to the caller.
fn describe_launch(input: &mut Input, kernel: &Kernel<'_>) {
    if let Some(size) = kernel.workgroup_size {
        THREADS.into_iter().zip(size).for_each(|(register, count)| input.registers.set(register, count));
    } else if let Some(most) = kernel.max_invocations.filter(|most| (1..=MAX_INVOCATIONS).contains(most)) {
        let text = format!("workgroups of {most} x 1 x 1, the most that the kernel allows");
        let assumption = Assumption::new(text, "--reg COMPUTE_NUM_THREAD_X=N, and _Y and _Z");
        input.guesses.push(Guess { assumption, registers: THREADS.into_iter().zip([most, 1, 1]).collect() });
    }
    if kernel.has_dynamic_lds() {
        let flag = "--reg COMPUTE_PGM_RSRC2.LDS_SIZE=N, in 512 bytes";
        input.guesses.push(Guess::of_nothing("the launch adds no LDS beyond what the registers say", flag));
    }
    if kernel.dynamic_stack {
        let flag = "--reg COMPUTE_TMPRING_SIZE.WAVESIZE=N, in KiB a wave";
        input.guesses.push(Guess::of_nothing("the kernel's stack fits the scratch that the registers give", flag));
    }
}
