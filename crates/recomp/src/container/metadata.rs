//! The parts that we use of an AMDGPU ELF's MessagePack note. LLVM's "User Guide for AMDGPU Backend" lists the keys.

use std::collections::BTreeMap;

use rdna_recomp_abi::Fault;
use serde::Deserialize;

use super::elf;

const NT_AMDGPU_METADATA: u32 = 32;
/// Real notes nest six deep. The reader recurses, and an emulator's stack may be small.
const MAX_DEPTH: usize = 16;

#[derive(Deserialize, Default)]
#[serde(default)]
pub(super) struct Metadata<'a> {
    #[serde(rename = "amdhsa.kernels", borrow)]
    pub kernels: Vec<Kernel<'a>>,
    #[serde(rename = "amdpal.pipelines", borrow)]
    pub pipelines: Vec<Pipeline<'a>>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub(super) struct Kernel<'a> {
    /// The name of its descriptor.
    #[serde(rename = ".symbol")]
    pub symbol: &'a str,
    #[serde(rename = ".reqd_workgroup_size")]
    pub workgroup_size: Option<[u32; 3]>,
    #[serde(rename = ".max_flat_workgroup_size")]
    pub max_invocations: Option<u32>,
    #[serde(rename = ".uses_dynamic_stack")]
    pub dynamic_stack: bool,
    #[serde(rename = ".args", borrow)]
    arguments: Vec<Argument<'a>>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Argument<'a> {
    #[serde(rename = ".value_kind")]
    kind: &'a str,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub(super) struct Pipeline<'a> {
    /// By absolute dword address.
    #[serde(rename = ".registers")]
    pub registers: BTreeMap<u32, u64>,
    /// By `.cs`, `.ps` and so on.
    #[serde(rename = ".hardware_stages", borrow)]
    pub stages: BTreeMap<&'a str, HardwareStage<'a>>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub(super) struct HardwareStage<'a> {
    #[serde(rename = ".entry_point_symbol")]
    pub symbol: &'a str,
    /// The symbol, in older files.
    #[serde(rename = ".entry_point")]
    pub entry_point: &'a str,
    #[serde(rename = ".wavefront_size")]
    pub wave_size: Option<u32>,
    #[serde(rename = ".scratch_memory_size")]
    pub scratch_bytes: u32,
    #[serde(rename = ".threadgroup_dimensions")]
    pub workgroup_size: Option<[u32; 3]>,
}

impl<'a> Metadata<'a> {
    pub fn of(file: &elf::File<'a>) -> Result<Metadata<'a>, Fault> {
        let Some(note) = file.note(b"AMDGPU", NT_AMDGPU_METADATA)? else { return Ok(Metadata::default()) };
        let mut reader = rmp_serde::Deserializer::from_read_ref(note);
        reader.set_max_depth(MAX_DEPTH);
        Metadata::deserialize(&mut reader).map_err(|error| elf::damaged(format_args!("its metadata: {error}")))
    }
}

impl Kernel<'_> {
    /// Whether a launch adds LDS to what the descriptor asks for.
    pub fn has_dynamic_lds(&self) -> bool {
        self.arguments.iter().any(|it| matches!(it.kind, "dynamic_shared_pointer" | "hidden_dynamic_lds_size"))
    }
}
