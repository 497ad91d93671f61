//! Code that a shader reaches through a pointer, and the check that each draw still reaches the same.
//!
//! A routine is copied into the module, so it is part of the shader. Its address is not: games build a fetch routine
//! for each vertex layout, wherever there is room. Each draw therefore works the pointers out again, and compares the
//! instructions that lie there with those that were compiled.

use std::sync::Arc;

use rdna_recomp_abi::{ADDRESS_MASK, GuestMemory};

use super::program::{Program, Register, note_read};
use crate::resources::{GuestRange, StageData};

/// The shader's own code and its back half. Routines are numbered after them.
pub const OWN_BLOBS: usize = 2;

/// A place in the code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct CodePlace {
    pub blob: u32,
    pub within: u32,
}

/// Code that was read from guest memory.
#[derive(Debug, Clone, Hash)]
pub struct Routine {
    /// The byte offset of the jump that first led here.
    pub jump: u32,
    pub address: Register,
    /// The bytes that were compiled, each run with its distance from `address`.
    pub pieces: Vec<(u32, Box<[u8]>)>,
}

/// An address that a jump may take, and that comes from user data or guest memory.
#[derive(Debug, Clone, Hash)]
pub struct CodePointer {
    pub jump: u32,
    pub address: Register,
    /// Where it led at analysis, unless it was null.
    pub usual: Option<CodePlace>,
    /// All that the jump was compiled for.
    pub targets: Arc<[CodePlace]>,
}

#[derive(Debug, Clone, Default, Hash)]
pub struct Callees {
    pub program: Program,
    /// By blob, from [`OWN_BLOBS`]. A blob in which no jump lands has none.
    pub routines: Vec<Option<Routine>>,
    pub pointers: Vec<CodePointer>,
}

impl Callees {
    /// Adds each routine's address to `blobs`. Returns the offset of a jump that now leads to other code.
    pub fn check(
        &self,
        data: &StageData<'_>,
        memory: &dyn GuestMemory,
        blobs: &mut Vec<u64>,
        registers: &mut Vec<u64>,
        reads: &mut Vec<GuestRange>,
    ) -> Option<u32> {
        let values = self.program.run(data, blobs, memory, registers, reads, drop);
        let address = |register| values.wide(register) & ADDRESS_MASK;
        blobs.extend(self.routines.iter().map(|routine| routine.as_ref().map_or(0, |it| address(it.address))));

        let strays = |pointer: &&CodePointer| {
            let actual = address(pointer.address);
            let is_at =
                |at: &CodePlace| blobs[at.blob as usize].wrapping_add(at.within.into()) & ADDRESS_MASK == actual;
            !pointer.usual.as_ref().map_or(actual == 0, is_at) && !pointer.targets.iter().any(is_at)
        };
        let mut differs = |routine: &&Routine| {
            !routine
                .pieces
                .iter()
                .all(|(within, bytes)| holds(memory, address(routine.address) + u64::from(*within), bytes, reads))
        };
        let changed = self.routines.iter().flatten().find(&mut differs).map(|routine| routine.jump);
        changed.or_else(|| self.pointers.iter().find(strays).map(|pointer| pointer.jump))
    }
}

fn holds(memory: &dyn GuestMemory, address: u64, bytes: &[u8], reads: &mut Vec<GuestRange>) -> bool {
    const STEP: usize = 256;
    note_read(reads, address, bytes.len() as u64);
    let mut buffer = [0; STEP];
    bytes.chunks(STEP).zip((address..).step_by(STEP)).all(|(expected, at)| {
        let found = &mut buffer[..expected.len()];
        memory.read(at & ADDRESS_MASK, found) && found == expected
    })
}
