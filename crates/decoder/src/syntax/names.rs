//! LLVM's names for registers, constants and the values of modifiers.

use crate::{InlineFloat, Operand, Special, sgpr};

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

/// Each name's operand, and its size in dwords; 0 if it has every size.
pub(crate) const NAMED_OPERANDS: [(&str, Operand, u8); 17] = [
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

/// The operand called `word`, which may leave out `src_`, and its size.
pub(crate) fn named_operand(word: &str) -> Option<(Operand, u8)> {
    let mut all = NAMED_OPERANDS.iter();
    all.find(|(name, ..)| *name == word || name.strip_prefix("src_") == Some(word))
        .map(|&(_, operand, size)| (operand, size))
}

/// Registers that are named by a prefix and a number.
pub(crate) struct Bank {
    pub prefix: &'static str,
    pub operand: fn(u8) -> Operand,
    pub first: u8,
    pub count: u16,
}

pub(crate) const VGPRS: Bank = Bank { prefix: "v", operand: Operand::Vgpr, first: 0, count: crate::VGPR_COUNT as u16 };
pub(crate) const SGPRS: Bank = Bank { prefix: "s", operand: Operand::Sgpr, first: 0, count: sgpr::VCC_LO as u16 };
pub(crate) const TTMPS: Bank =
    Bank { prefix: "ttmp", operand: Operand::Sgpr, first: sgpr::TTMP0, count: (sgpr::M0 - sgpr::TTMP0) as u16 };

/// The bank that `word` names a register of, and the digits after its prefix, if any.
pub(crate) fn bank(word: &str) -> Option<(Bank, &str)> {
    [VGPRS, SGPRS, TTMPS].into_iter().find_map(|bank| {
        let digits = word.strip_prefix(bank.prefix).filter(|rest| rest.bytes().all(|byte| byte.is_ascii_digit()))?;
        Some((bank, digits))
    })
}

pub(crate) fn starts_register(word: &str) -> bool {
    word == "[" || bank(word).is_some() || named_operand(word).is_some()
}

pub(crate) fn float(value: InlineFloat, wide: bool) -> &'static str {
    let inverse_two_pi = if wide { "0.15915494309189532" } else { "0.15915494" };
    ["0.5", "-0.5", "1.0", "-1.0", "2.0", "-2.0", "4.0", "-4.0", inverse_two_pi][value as usize]
}

/// The data and number format of each buffer format, in the order of their codes from 1.
pub(crate) fn buffer_formats() -> impl Iterator<Item = (&'static str, &'static str)> {
    const ALL: &[&str] = &["UNORM", "SNORM", "USCALED", "SSCALED", "UINT", "SINT", "FLOAT"];
    let (no_float, unscaled) = (&ALL[..6], &ALL[4..]);
    let layouts = [
        ("8", no_float),
        ("16", ALL),
        ("8_8", no_float),
        ("32", unscaled),
        ("16_16", ALL),
        ("10_11_11", ALL),
        ("11_11_10", ALL),
        ("10_10_10_2", no_float),
        ("2_10_10_10", no_float),
        ("8_8_8_8", no_float),
        ("32_32", unscaled),
        ("16_16_16_16", ALL),
        ("32_32_32", unscaled),
        ("32_32_32_32", unscaled),
    ];
    layouts.into_iter().flat_map(|(data, numbers)| numbers.iter().map(move |&number| (data, number)))
}
