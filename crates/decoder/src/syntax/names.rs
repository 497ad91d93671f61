//! LLVM's names for registers, constants and the values of modifiers.

use crate::{Generation, Half, InlineFloat, Operand, Special, sgpr};

pub(crate) const SELECTS: [&str; 7] = ["BYTE_0", "BYTE_1", "BYTE_2", "BYTE_3", "WORD_0", "WORD_1", "DWORD"];
pub(crate) const UNUSED: [&str; 3] = ["UNUSED_PAD", "UNUSED_SEXT", "UNUSED_PRESERVE"];

pub(crate) const DIM_PREFIX: &str = "SQ_RSRC_IMG_";
pub(crate) const DIMS: [&str; 8] = [
    "SQ_RSRC_IMG_1D",
    "SQ_RSRC_IMG_2D",
    "SQ_RSRC_IMG_3D",
    "SQ_RSRC_IMG_CUBE",
    "SQ_RSRC_IMG_1D_ARRAY",
    "SQ_RSRC_IMG_2D_ARRAY",
    "SQ_RSRC_IMG_2D_MSAA",
    "SQ_RSRC_IMG_2D_MSAA_ARRAY",
];

/// A name, its operand, and its size in dwords; 0 if it has every size.
type Named = (&'static str, Operand, u8);

const NAMED_OPERANDS: [Named; 17] = [
    ("vcc", Operand::VCC, 2),
    ("vcc_lo", Operand::VCC, 1),
    ("vcc_hi", Operand::Sgpr(sgpr::VCC_HI), 1),
    ("exec", Operand::EXEC, 2),
    ("exec_lo", Operand::EXEC, 1),
    ("exec_hi", Operand::Sgpr(sgpr::EXEC_HI), 1),
    ("m0", Operand::M0, 1),
    ("null", Operand::NULL, 0),
    ("src_shared_base", Operand::Special(Special::SharedBase), 0),
    ("src_shared_limit", Operand::Special(Special::SharedLimit), 0),
    ("src_private_base", Operand::Special(Special::PrivateBase), 0),
    ("src_private_limit", Operand::Special(Special::PrivateLimit), 0),
    ("src_pops_exiting_wave_id", Operand::Special(Special::PopsExitingWaveId), 0),
    ("src_vccz", Operand::Special(Special::Vccz), 0),
    ("src_execz", Operand::Special(Special::Execz), 0),
    ("src_scc", Operand::Special(Special::Scc), 0),
    ("src_lds_direct", Operand::Special(Special::LdsDirect), 0),
];

/// GFX7 has the trap handler's addresses where later generations have four more `ttmp`.
const GFX7_OPERANDS: [Named; 9] = [
    ("flat_scratch", Operand::Sgpr(sgpr::FLAT_SCRATCH), 2),
    ("flat_scratch_lo", Operand::Sgpr(sgpr::FLAT_SCRATCH), 1),
    ("flat_scratch_hi", Operand::Sgpr(sgpr::FLAT_SCRATCH + 1), 1),
    ("tba", Operand::Sgpr(sgpr::TTMP0), 2),
    ("tba_lo", Operand::Sgpr(sgpr::TTMP0), 1),
    ("tba_hi", Operand::Sgpr(sgpr::TTMP0 + 1), 1),
    ("tma", Operand::Sgpr(sgpr::TTMP0 + 2), 2),
    ("tma_lo", Operand::Sgpr(sgpr::TTMP0 + 2), 1),
    ("tma_hi", Operand::Sgpr(sgpr::TTMP0 + 3), 1),
];

pub(crate) fn named_operands(generation: Generation) -> impl Iterator<Item = &'static Named> {
    NAMED_OPERANDS.iter().chain(GFX7_OPERANDS.iter().filter(move |_| generation == Generation::Gfx7))
}

/// The operand called `word`, which may leave out `src_`, and its size.
pub(crate) fn named_operand(word: &str, generation: Generation) -> Option<(Operand, u8)> {
    named_operands(generation)
        .find(|(name, ..)| *name == word || name.strip_prefix("src_") == Some(word))
        .map(|&(_, operand, size)| (operand, size))
}

/// Registers that are named by a prefix and a number.
pub(crate) struct Bank {
    pub prefix: &'static str,
    pub operand: fn(u8) -> Operand,
    pub first: u8,
    pub count: u16,
}

/// The VGPRs, the SGPRs and the trap handler's SGPRs.
pub(crate) fn banks(generation: Generation) -> [Bank; 3] {
    let (sgprs, ttmp0) = if generation == Generation::Gfx7 {
        (sgpr::FLAT_SCRATCH, sgpr::TTMP0 + 4)
    } else {
        (sgpr::VCC_LO, sgpr::TTMP0)
    };
    [
        Bank { prefix: "v", operand: Operand::Vgpr, first: 0, count: crate::VGPR_COUNT as u16 },
        Bank { prefix: "s", operand: Operand::Sgpr, first: 0, count: sgprs.into() },
        Bank { prefix: "ttmp", operand: Operand::Sgpr, first: ttmp0, count: (sgpr::M0 - ttmp0).into() },
    ]
}

pub(crate) const HALVES: [(&str, Half); 2] = [(".l", Half::Low), (".h", Half::High)];

/// A VGPR's name without its `.l` or `.h`, and the half that that names.
pub(crate) fn split_half(word: &str) -> (&str, Option<Half>) {
    let split = HALVES.iter().find_map(|&(suffix, half)| Some((word.strip_suffix(suffix)?, Some(half))));
    split.filter(|_| word.starts_with('v')).unwrap_or((word, None))
}

/// The bank that `word` names a register of, and the digits after its prefix, if any.
pub(crate) fn bank(word: &str, generation: Generation) -> Option<(Bank, &str)> {
    banks(generation).into_iter().find_map(|bank| {
        let digits = split_half(word).0.strip_prefix(bank.prefix)?;
        digits.bytes().all(|byte| byte.is_ascii_digit()).then_some((bank, digits))
    })
}

/// As in LLVM, a name that any generation gives a register is no symbol.
pub(crate) fn starts_register(word: &str) -> bool {
    word == "[" || bank(word, Generation::Gfx7).is_some() || named_operand(word, Generation::Gfx7).is_some()
}

pub(crate) fn float(value: InlineFloat, wide: bool) -> &'static str {
    let inverse_two_pi = if wide { "0.15915494309189532" } else { "0.15915494" };
    ["0.5", "-0.5", "1.0", "-1.0", "2.0", "-2.0", "4.0", "-4.0", inverse_two_pi][value as usize]
}
