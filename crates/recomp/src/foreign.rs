//! Names what is not code for the target, so that its owner need not puzzle over an unknown opcode.

use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::{Generation, Target};

use crate::bytes::{dword, dwords};

const SIGNATURES: &[(&[u8], &str)] = &[
    (b"\x03\x02\x23\x07", "already SPIR-V"),
    (b"\x07\x23\x02\x03", "already SPIR-V"),
    (b"DXBC", "a DXBC or DXIL container: Direct3D bytecode"),
    (b"BC\xc0\xde", "LLVM bitcode"),
    (b"__CLANG_OFFLOAD_BUNDLE__", "a clang offload bundle (clang-offload-bundler --unbundle gives its code objects)"),
    (b"CCOB", "a compressed clang offload bundle (clang-offload-bundler --unbundle gives its code objects)"),
];

/// `s_mov_b32 vcc_hi, literal`, with which PS4 code points at its trailer. RDNA2 has the instruction too.
pub(crate) const PS4_FIRST_WORD: u32 = 0xbeeb_03ff;

const S_ENDPGM: u32 = 0xbf81_0000;
const RDNA3_S_ENDPGM: u32 = 0xbfb0_0000;
/// The top six bits of GCN's scalar memory, export and VOP3 encodings, which RDNA2 leaves unused.
const GCN_ENCODINGS: [u32; 3] = [0b11_0000, 0b11_0001, 0b11_0100];

/// Refuses what is certainly not machine code.
pub(crate) fn refuse(bytes: &[u8]) -> Result<(), Fault> {
    let found = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature));
    found.map_or(Ok(()), |(_, what)| Err(Fault::unsupported(format!("this is {what}, not RDNA2 code"))))
}

/// What code that failed at `offset` may be instead. Raw code has no signature, so this is only a hint.
pub(crate) fn hint(code: &[u8], offset: usize, target: Target) -> Option<&'static str> {
    let has = |wanted| dwords(code).any(|word| word == wanted);
    if target.generation() != Generation::Gfx10 {
        None
    } else if has(RDNA3_S_ENDPGM) && !has(S_ENDPGM) {
        Some("it ends like code for RDNA3 or later (gfx11, gfx12), not RDNA2; RDNA4 is the target gfx1200")
    } else if dword(code, 0) == Some(PS4_FIRST_WORD) {
        Some("it starts like PS4 code (GCN), not RDNA2; the PS4 is the target gfx700")
    } else if dword(code, offset).is_some_and(|word| GCN_ENCODINGS.contains(&(word >> 26))) {
        Some("that is an encoding of GCN (gfx6 to gfx9, the PS4), not of RDNA2; the PS4 is the target gfx700")
    } else if dwords(code).all(|word| word == 0) {
        Some("the code is all zeros")
    } else {
        None
    }
}
