//! A shader as an emulator holds it: code, and the registers that say how it starts.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use rdna_recomp_decoder::Target;
use rdna_recomp_runtime::resources::StageData;
use rdna_recomp_state::{Assumption, Register, Registers, Stage};
use twox_hash::XxHash3_128;

use crate::digest::digest;

/// A code blob: instructions, and the constants that they read through `s_getpc_b64`.
///
/// Making one copies and hashes the bytes. Clones share them.
#[derive(Clone)]
pub struct Blob {
    bytes: Arc<[u8]>,
    hash: u128,
}

impl<T: AsRef<[u8]> + ?Sized> From<&T> for Blob {
    fn from(bytes: &T) -> Blob {
        let bytes = bytes.as_ref();
        Blob { bytes: bytes.into(), hash: XxHash3_128::oneshot(bytes) }
    }
}

impl Deref for Blob {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

impl PartialEq for Blob {
    fn eq(&self, other: &Blob) -> bool {
        self.hash == other.hash
    }
}

impl Eq for Blob {}

impl Hash for Blob {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}

impl fmt::Debug for Blob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Blob({} bytes, {:032x})", self.len(), self.hash)
    }
}

/// What [`Compiler::analyse`](crate::Compiler::analyse) takes. Only the code is needed: what else is left out is
/// inferred, and each guess is listed in [`Shader::assumptions`](crate::Shader::assumptions).
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input {
    /// The blob that runs first: all of it, with its constants.
    pub code: Blob,
    /// The byte offset of the first instruction.
    pub entry: u32,
    /// The back half of a fused shader, to which the front jumps through `s[6:7]`. In errors and approximations, its
    /// byte offsets follow on from the end of `code`.
    pub back: Option<Blob>,
    /// The instruction set. With none, it is the PS5's, and desktop RDNA2's further instructions are accepted too.
    pub target: Option<Target>,
    /// The hardware stage.
    pub stage: Option<Stage>,
    /// 32 or 64, in place of what the registers say.
    pub wave_size: Option<u32>,
    /// The stage's state. A cache tells a draw's shaders apart by every draw register given, so leave out those of
    /// other stages.
    pub registers: Registers,
    /// The stage's user data at some draw. It is read only to find code that the shader calls by pointer.
    pub user_data: Vec<u32>,
    /// Where `code` lies in guest memory. Like `user_data`, it never reaches a module.
    pub code_address: u64,
    /// Where `back` lies in guest memory.
    pub back_code_address: u64,
    /// What `s[0:1]` start with in a merged stage.
    pub user_data_address: u64,
    pub(crate) guesses: Vec<Guess>,
}

/// What a container left open. Registers that the caller gives win, and then it is not reported.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Guess {
    pub assumption: Assumption,
    pub registers: Vec<(Register, u32)>,
}

impl Input {
    /// Raw code, with nothing else known.
    pub fn new(code: impl Into<Blob>) -> Input {
        Input {
            code: code.into(),
            entry: 0,
            back: None,
            target: None,
            stage: None,
            wave_size: None,
            registers: Registers::new(),
            user_data: Vec::new(),
            code_address: 0,
            back_code_address: 0,
            user_data_address: 0,
            guesses: Vec::new(),
        }
    }

    /// The user data and addresses, as [`Shader::resolve`](crate::Shader::resolve) takes them.
    pub fn stage_data(&self) -> StageData<'_> {
        let mut data = StageData::new(&self.user_data, self.code_address);
        data.back_code_address = self.back_code_address;
        data.user_data_address = self.user_data_address;
        data.registers = Some(&self.registers);
        data
    }

    /// The target that the code is read for.
    pub(crate) fn settled_target(&self) -> Target {
        self.target.unwrap_or_default()
    }

    /// A hash of all that translation always depends on. It leaves out the user data and addresses.
    pub(crate) fn content(&self) -> u128 {
        let input = self.settled().0;
        let Input { code, entry, back, target, stage, wave_size, registers, .. } = &*input;
        let registers: Vec<_> = match *stage {
            Some(stage) => registers.of_stage(stage).collect(),
            None => registers.iter().collect(),
        };
        let open: Vec<_> = registers.iter().map(|&(register, _)| input.registers.open_bits(register)).collect();
        digest((code, entry, back, target, stage, wave_size, registers, open))
    }

    /// The input with its container's guesses in its registers, and what they assume.
    pub(crate) fn settled(&self) -> (Cow<'_, Input>, Vec<Assumption>) {
        if self.guesses.is_empty() {
            return (Cow::Borrowed(self), Vec::new());
        }
        let mut input = self.clone();
        let mut assumptions = Vec::new();
        for Guess { assumption, registers } in std::mem::take(&mut input.guesses) {
            let open: Vec<_> =
                registers.iter().filter(|&&(register, _)| self.registers.open_bits(register) != 0).collect();
            if open.len() == registers.len() {
                assumptions.push(assumption);
            }
            open.into_iter().for_each(|&(register, value)| input.registers.complete(register, value));
        }
        (Cow::Owned(input), assumptions)
    }
}
