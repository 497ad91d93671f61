//! A shader as Mesa 22.3's pipeline cache holds it.

use std::ops::Range;

use rdna_recomp::Registers;

// Byte offsets in the cache.
const BINARY_SIZE: usize = 72;
const BINARY: usize = 232;

// Byte offsets in the binary's record.
const SCRATCH_BYTES: usize = 48;
const RSRC1: usize = 52;
const INLINE_PUSH_MASK: usize = 64;
const WAVE_SIZE: usize = 83;
const SET_SGPRS: usize = 88;
const OTHER_SGPRS: usize = 152;

/// What the driver passes in user SGPRs.
#[derive(Debug, Clone, Copy)]
pub(super) enum Argument {
    Set(u32),
    PushConstantPointer,
    InlinePushConstants,
    SetTable,
    GridSize,
}

/// RDNA2 code, and what it takes to launch it.
#[derive(Debug, Clone)]
pub struct Binary {
    /// Instructions, and then padding and constants.
    pub code: Vec<u8>,
    /// All but the size of a workgroup.
    pub registers: Registers,
    record: Vec<u8>,
}

fn dword(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

impl Binary {
    pub(super) fn from_cache(cache: &[u8], lanes: u32) -> Option<Self> {
        let size = dword(cache, BINARY_SIZE)?;
        let binary = cache.get(BINARY..)?.get(..size as usize)?;
        if u32::from(*binary.get(WAVE_SIZE)?) != lanes {
            return None;
        }
        // The record ends with the binary's own size. Five sizes follow, then statistics, then the code.
        let end = (OTHER_SGPRS..binary.len()).step_by(8).find(|&at| dword(binary, at) == Some(size))? + 8;
        let [code_bytes, statistics] = [0, 16].map(|at| Some(dword(binary, end + at)? as usize));
        let code = binary.get(end + 20 + statistics?..)?.get(..code_bytes?)?.to_vec();

        let mut registers = Registers::new();
        for (name, value) in [
            ("COMPUTE_PGM_RSRC1", dword(binary, RSRC1)?),
            ("COMPUTE_PGM_RSRC2", dword(binary, RSRC1 + 4)?),
            ("COMPUTE_PGM_RSRC3", dword(binary, RSRC1 + 8)?),
            ("COMPUTE_TMPRING_SIZE.WAVESIZE", dword(binary, SCRATCH_BYTES)?.div_ceil(1024)),
            ("COMPUTE_DISPATCH_INITIATOR.CS_W32_EN", (lanes == 32).into()),
        ] {
            registers.set_named(name, value).ok()?;
        }
        Some(Self { code, registers, record: binary[..end].to_vec() })
    }

    /// Empty if the shader does not take this argument.
    pub(super) fn sgprs(&self, argument: Argument) -> Range<usize> {
        let at = match argument {
            Argument::Set(set) => SET_SGPRS + 2 * set as usize,
            Argument::PushConstantPointer => OTHER_SGPRS + 2,
            Argument::InlinePushConstants => OTHER_SGPRS + 4,
            Argument::SetTable => OTHER_SGPRS + 6,
            Argument::GridSize => OTHER_SGPRS + 22,
        };
        usize::try_from(self.record[at] as i8).map_or(0..0, |first| first..first + usize::from(self.record[at + 1]))
    }

    /// Whether this dword of the push constants is among those in SGPRs.
    pub(super) fn inlines(&self, dword: usize) -> bool {
        self.record[INLINE_PUSH_MASK + dword / 8] >> (dword % 8) & 1 != 0
    }
}
