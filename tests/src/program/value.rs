//! Lists of values as a test writes them, and how results are compared with them.

use anyhow::{Context, Result, ensure};
use half::f16;

/// One dword of a list.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Dword {
    Exact(u32),
    /// Any result will do.
    Any,
    /// Any NaN will do. As an input it is a quiet one.
    Nan(NanOf),
}

/// Which float's NaN a dword holds. For an f64 it is the high dword.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum NanOf {
    F16,
    F32,
    F64,
}

impl Dword {
    /// The bits of an input.
    pub fn bits(self) -> u32 {
        match self {
            Self::Exact(bits) => bits,
            Self::Any => 0xcdcd_cdcd,
            Self::Nan(NanOf::F16) => 0x7e00,
            Self::Nan(NanOf::F32) => 0x7fc0_0000,
            Self::Nan(NanOf::F64) => 0x7ff8_0000,
        }
    }

    /// Whether `got` is this, or within `slack` of it as an integer, which for floats counts units in the last place.
    pub fn accepts(self, got: u32, slack: u32) -> bool {
        match self {
            Self::Exact(bits) => got.abs_diff(bits) <= slack,
            Self::Any => true,
            Self::Nan(NanOf::F16) => u16::try_from(got).is_ok_and(|bits| f16::from_bits(bits).is_nan()),
            Self::Nan(NanOf::F32) => f32::from_bits(got).is_nan(),
            Self::Nan(NanOf::F64) => f64::from_bits(u64::from(got) << 32).is_nan(),
        }
    }
}

/// Parses values that spaces or commas separate.
pub fn parse_list(text: &str) -> Result<Vec<Dword>> {
    let mut dwords = Vec::new();
    for word in text.split([' ', '\t', ',']).filter(|word| !word.is_empty()) {
        let (value, count) = word.split_once('*').unwrap_or((word, "1"));
        let value = parse(value).with_context(|| format!("`{word}` is not a value"))?;
        dwords.extend(value.repeat(count.parse().with_context(|| format!("`{count}` is not a count"))?));
    }
    ensure!(!dwords.is_empty(), "there are no values");
    Ok(dwords)
}

fn parse(word: &str) -> Option<Vec<Dword>> {
    let pair = |bits: u64| vec![Dword::Exact(bits as u32), Dword::Exact((bits >> 32) as u32)];
    let one = |bits: u32| vec![Dword::Exact(bits)];
    Some(match word {
        "?" => vec![Dword::Any],
        "nanh" => vec![Dword::Nan(NanOf::F16)],
        "nan" => vec![Dword::Nan(NanOf::F32)],
        "nand" => vec![Dword::Any, Dword::Nan(NanOf::F64)],
        _ => {
            if let Some((start, end)) = word.split_once("..") {
                (dword(start)?..dword(end)?).map(Dword::Exact).collect()
            } else if let Some(number) = word.strip_suffix('L') {
                pair(integer(number)? as u64)
            } else if integer(word).is_some() {
                one(dword(word)?)
            } else if let Some(number) = word.strip_suffix('d') {
                pair(number.parse::<f64>().ok()?.to_bits())
            } else if let Some(number) = word.strip_suffix('h') {
                one(f16::from_f64(number.parse().ok()?).to_bits().into())
            } else {
                one(word.parse::<f32>().ok()?.to_bits())
            }
        }
    })
}

/// A decimal or hexadecimal integer, perhaps negative.
pub fn integer(word: &str) -> Option<i128> {
    let word = word.replace('_', "");
    let (sign, digits) = word.strip_prefix('-').map_or((1, &*word), |digits| (-1, digits));
    let magnitude = digits.strip_prefix("0x").map_or_else(|| digits.parse(), |hex| u64::from_str_radix(hex, 16));
    Some(sign * i128::from(magnitude.ok()?))
}

/// An integer that fits 32 bits, signed or not.
pub fn dword(word: &str) -> Option<u32> {
    integer(word).filter(|value| (i32::MIN.into()..=u32::MAX.into()).contains(value)).map(|value| value as u32)
}
