//! The PS4's code blob. Its first instruction says how far off its trailer is, and the trailer starts with a signature.
//!
//! Nothing else of a file is read, so the stage and its registers are given or inferred, as for raw code.

use super::Program;
use crate::bytes::dword;
use crate::foreign::PS4_FIRST_WORD;
use crate::{Input, Target};

const SIGNATURE: &[u8] = b"OrbShdr";

/// The first blob in `bytes`, which a header may precede.
pub(super) fn program(bytes: &[u8]) -> Option<Program> {
    (0..bytes.len()).step_by(4).filter(|&at| dword(bytes, at) == Some(PS4_FIRST_WORD)).find_map(|start| {
        // The literal counts pairs of dwords, from the end of the instruction.
        let length = usize::try_from(8 * (u64::from(dword(bytes, start + 4)?) + 1)).ok()?;
        let blob = &bytes[start..];
        blob.get(length..)?.starts_with(SIGNATURE).then(|| {
            let input = Input { target: Some(Target::Gfx700), ..Input::new(blob) };
            Program { text: 0..length, ..Program::new("", input) }
        })
    })
}
