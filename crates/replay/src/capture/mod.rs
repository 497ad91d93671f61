//! One dispatch or draw as the GPU saw it: shader code, hardware registers and guest memory.

mod draw;
mod file;
mod legacy;
mod target_format;

pub use draw::{ColorTarget, DepthTarget, Draw, IndexBuffer};
pub use rdna_recomp::capture::folder::{MAX_BYTES as MAX_MEMORY_BYTES, Region};
pub use rdna_recomp::capture::{Pictures, Rasterizer};
pub use target_format::{Channel, Number, TargetFormat};

use std::collections::HashSet;

use rdna_recomp::Registers;
use rdna_recomp::Stage;
use rdna_recomp::capture::folder::{MAX_REGIONS, MAX_USER_DATA};
use rdna_recomp::launch::Call;
use rdna_recomp::{GuestMemory, Host, Input, Target};
use serde::{Deserialize, Serialize};

use crate::error::ensure;
use crate::json::{number, suggestion};
use crate::{Error, Result, files};

/// The bits of an address that count.
pub const ADDRESS_MASK: u64 = (1 << 48) - 1;

/// A capture in memory. Build one from its fields and [`Capture::check`] it, or [`Capture::load`] one.
#[derive(Debug, Clone)]
pub struct Capture {
    pub description: String,
    pub target: Target,
    pub shaders: Vec<ShaderCode>,
    pub registers: Registers,
    pub memory: Vec<Region>,
    pub images: Vec<ImageLayout>,
    pub work: Work,
    /// The profile of the device that it was saved on.
    pub host: Option<Host>,
}

/// One hardware stage's program. Its code is also readable as memory.
#[derive(Debug, Clone)]
pub struct ShaderCode {
    pub stage: Stage,
    pub code: Vec<u8>,
    /// Below 2^48.
    pub address: u64,
    /// The byte offset of the first instruction.
    pub entry: u32,
    /// The address and code of a fused shader's back half.
    pub back: Option<(u64, Vec<u8>)>,
    /// The stage's `USER_DATA_n` registers from n = 0.
    pub user_data: Vec<u32>,
    /// What s[0:1] start with in `gs` and `hs`.
    pub user_data_address: u64,
}

/// Where the texels lie of the image whose T# base address is the address of the region `memory`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ImageLayout {
    pub memory: String,
    pub levels: Vec<LevelLayout>,
}

/// One mip level of a linear image, in bytes from its region's start.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LevelLayout {
    #[serde(deserialize_with = "number")]
    pub offset: u64,
    #[serde(deserialize_with = "number")]
    pub row_pitch: u64,
    #[serde(deserialize_with = "number")]
    pub slice_pitch: u64,
}

/// What the GPU was asked to do.
#[derive(Debug, Clone, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "a capture has only one")]
pub enum Work {
    /// So many workgroups in x, y and z.
    Dispatch([u32; 3]),
    Draw(Draw),
}

impl ShaderCode {
    /// A program with no user data.
    pub fn new(stage: Stage, address: u64, code: Vec<u8>) -> Self {
        Self {
            stage,
            code,
            address: address & ADDRESS_MASK,
            entry: 0,
            back: None,
            user_data: Vec::new(),
            user_data_address: 0,
        }
    }

    fn code_and_data(&self) -> Input {
        let mut input = Input::new(&self.code);
        (input.code_address, input.entry) = (self.address, self.entry);
        (input.user_data, input.user_data_address) = (self.user_data.clone(), self.user_data_address);
        if let Some((address, code)) = &self.back {
            (input.back_code_address, input.back) = (*address, Some(code.into()));
        }
        input
    }
}

impl Capture {
    /// A capture with no shaders, registers or memory yet.
    pub fn new(target: Target, work: Work) -> Self {
        let (description, shaders, registers, memory, images) = Default::default();
        Self { description, target, shaders, registers, memory, images, work, host: None }
    }

    /// The program of one stage.
    pub fn shader(&self, stage: Stage) -> Option<&ShaderCode> {
        self.shaders.iter().find(|shader| shader.stage == stage)
    }

    /// One of the shaders as the recompiler takes it.
    pub fn input(&self, shader: &ShaderCode) -> Result<Input> {
        let mut input = shader.code_and_data();
        input.target = Some(self.target);
        input.stage = Some(shader.stage);
        input.registers = self.compile_registers()?;
        Ok(input)
    }

    /// The image at a T#'s base address, and its texels.
    pub fn image_at(&self, base: u64) -> Option<(&ImageLayout, &Region)> {
        self.images
            .iter()
            .find_map(|image| Some((image, self.region(&image.memory).ok().filter(|it| it.address == base)?)))
    }

    /// The draw, unless this is a dispatch.
    pub fn draw(&self) -> Option<&Draw> {
        if let Work::Draw(draw) = &self.work { Some(draw) } else { None }
    }

    /// The region of this name.
    pub fn region(&self, name: &str) -> Result<&Region> {
        self.memory.iter().find(|region| region.name == name).ok_or_else(|| {
            let hint = suggestion(name, self.memory.iter().map(|region| &*region.name));
            Error::Invalid(format!("no memory region is named `{name}`{hint}"))
        })
    }

    /// All that the guest can read, as (address, bytes): the regions in order, then the shaders' code.
    pub fn mapped(&self) -> impl Iterator<Item = (u64, &[u8])> {
        let regions = self.memory.iter().map(|region| (region.address, &region.bytes[..]));
        let fronts = self.shaders.iter().map(|shader| (shader.address, &shader.code[..]));
        let backs = self.shaders.iter().flat_map(|shader| &shader.back).map(|(address, code)| (*address, &code[..]));
        regions.chain(fronts).chain(backs)
    }

    /// An address with room for `bytes`, far from all that is mapped.
    pub fn free_address(&self, bytes: u64) -> u64 {
        let is_free = |&address: &u64| {
            self.mapped().all(|(start, held)| start + (held.len() as u64) < address || address + bytes < start)
        };
        (1..1 << 16).map(|n| n << 32 | 0x7ace_0000).find(is_free).unwrap_or_default()
    }

    /// The registers to compile with: those given, and those that follow from a draw's targets.
    pub fn compile_registers(&self) -> Result<Registers> {
        let mut registers = self.registers.clone();
        // One that a capture does not name is 0, and is not to be inferred.
        for register in self.shaders.iter().flat_map(|shader| self.registers.essential(shader.stage)) {
            registers.set(register, registers.get(register));
        }
        if let Work::Draw(draw) = &self.work {
            draw.describe_targets(&mut registers)?;
        }
        Ok(registers)
    }

    /// The work as the launch planner takes it.
    pub fn call(&self) -> Result<Call> {
        match &self.work {
            Work::Dispatch(groups) => Ok(Call::Dispatch(*groups)),
            Work::Draw(draw) => draw.call(self).map(Call::Draw),
        }
    }

    /// Finds what contradicts itself or passes a limit. Loading does this.
    pub fn check(&self) -> Result<()> {
        self.check_shaders()?;
        self.check_memory()?;
        self.check_output_names()?;
        for image in &self.images {
            self.region(&image.memory)?;
            ensure!(!image.levels.is_empty(), "the image in `{}` has no levels", image.memory);
        }
        match &self.work {
            Work::Dispatch(_) => Ok(()),
            Work::Draw(draw) => draw.check(self),
        }
    }

    fn check_shaders(&self) -> Result<()> {
        for shader in &self.shaders {
            let (stage, count) = (shader.stage, shader.user_data.len());
            let most =
                if self.registers.is_legacy(stage) { MAX_USER_DATA } else { rdna_recomp::legacy_user_data::FRONT };
            ensure!(count <= most, "`{stage}` has {count} user data values; the hardware has {most}");
        }
        let count = |stage| self.shaders.iter().filter(|shader| shader.stage == stage).count();
        let [cs, ps, vs, gs, hs] = [Stage::Cs, Stage::Ps, Stage::Vs, Stage::Gs, Stage::Hs].map(count);
        match self.work {
            Work::Dispatch(_) => ensure!(cs == 1 && self.shaders.len() == 1, "a dispatch has one shader, `cs`"),
            Work::Draw(_) => ensure!(
                cs == 0 && vs + gs <= 1 && ps <= 1 && hs <= 1 && !self.shaders.is_empty(),
                "a draw's shaders are `vs` or `gs`, `hs` and `ps`, at most one of each"
            ),
        }
        Ok(())
    }

    fn check_memory(&self) -> Result<()> {
        ensure!(self.memory.len() <= MAX_REGIONS, "more than {MAX_REGIONS} memory regions");
        let mut ranges = Vec::new();
        for Region { name, address, bytes } in &self.memory {
            let end = address.saturating_add(bytes.len() as u64);
            ensure!(end <= ADDRESS_MASK + 1, "the region `{name}` runs past the end of the 48-bit address space");
            ranges.extend((!bytes.is_empty()).then_some((*address, end, name)));
        }
        ranges.sort();
        for pair in ranges.windows(2) {
            ensure!(pair[0].1 <= pair[1].0, "the regions `{}` and `{}` overlap", pair[0].2, pair[1].2);
        }
        Ok(())
    }

    fn check_output_names(&self) -> Result<()> {
        let mut names: Vec<&str> = self.memory.iter().map(|region| &*region.name).collect();
        if let Work::Draw(draw) = &self.work {
            names.extend(draw.target_names());
        }
        // Some file systems ignore case.
        let mut seen = HashSet::new();
        for name in names {
            files::check_name(name)?;
            ensure!(seen.insert(name.to_lowercase()), "two regions or targets are named `{name}`");
        }
        Ok(())
    }
}

impl GuestMemory for Capture {
    /// A read may span neighbouring regions.
    fn read(&self, address: u64, mut out: &mut [u8]) -> bool {
        let mut address = address & ADDRESS_MASK;
        while !out.is_empty() {
            let from =
                |(start, bytes): (u64, _)| <[u8]>::get(bytes, usize::try_from(address.checked_sub(start)?).ok()?..);
            let Some(bytes) = self.mapped().filter_map(from).find(|bytes| !bytes.is_empty()) else { return false };
            let (now, later) = out.split_at_mut(bytes.len().min(out.len()));
            now.copy_from_slice(&bytes[..now.len()]);
            address += now.len() as u64;
            out = later;
        }
        true
    }
}
