//! A capture's right answer, `expect.json`.

use std::path::Path;

use anyhow::{Context, Result};
use half::f16;
use rdna_recomp_replay::Outputs;
use serde::Deserialize;

/// What a run of one capture must give.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expected {
    /// Where the answer comes from.
    pub origin: String,
    /// What the capture exercises.
    #[serde(default)]
    pub tags: Vec<String>,
    /// The outputs that are compared.
    pub outputs: Vec<ExpectedOutput>,
}

/// One region or target, and how close it must be.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExpectedOutput {
    pub name: String,
    pub file: String,
    /// The contents of `file`.
    #[serde(skip)]
    pub bytes: Vec<u8>,
    /// `None` asks for equal bytes.
    #[serde(rename = "type")]
    pub element: Option<Element>,
    /// An element may be off by `abs + rel * |expected|`.
    #[serde(default)]
    pub abs: f64,
    #[serde(default)]
    pub rel: f64,
    /// How many elements may be off by more.
    #[serde(default)]
    pub outliers: usize,
}

/// The type that an output is compared as.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Element {
    U8,
    F16,
    F32,
    F64,
}

impl Element {
    fn values(self, bytes: &[u8]) -> Vec<f64> {
        fn each<const N: usize>(bytes: &[u8], value: impl Fn([u8; N]) -> f64) -> Vec<f64> {
            bytes.as_chunks().0.iter().copied().map(value).collect()
        }
        match self {
            Self::U8 => each(bytes, |[byte]| byte.into()),
            Self::F16 => each(bytes, |bytes| f16::from_le_bytes(bytes).into()),
            Self::F32 => each(bytes, |bytes| f32::from_le_bytes(bytes).into()),
            Self::F64 => each(bytes, f64::from_le_bytes),
        }
    }
}

impl Expected {
    /// Reads an `expect.json` and the files that it names.
    pub fn load(path: &Path) -> Result<Self> {
        let read = |path: &Path| std::fs::read(path).with_context(|| path.display().to_string());
        let mut expected: Self = serde_json::from_slice(&read(path)?).with_context(|| path.display().to_string())?;
        for output in &mut expected.outputs {
            output.bytes = read(&path.with_file_name(&output.file))?;
        }
        Ok(expected)
    }

    /// Whether the capture has this tag.
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|known| known == tag)
    }

    /// Says how the first wrong output is wrong.
    pub fn check(&self, outputs: &Outputs) -> Result<(), String> {
        self.outputs.iter().try_for_each(|expected| {
            let got = outputs.get(&expected.name).ok_or_else(|| format!("there is no output `{}`", expected.name))?;
            expected.check(got).map_err(|difference| format!("{}: {difference}", expected.name))
        })
    }
}

impl ExpectedOutput {
    /// Says how `got` differs from this, if by more than is allowed.
    pub fn check(&self, got: &[u8]) -> Result<(), String> {
        if got.len() != self.bytes.len() {
            return Err(format!("{} bytes, expected {}", got.len(), self.bytes.len()));
        }
        let Some(element) = self.element else { return check_dwords(got, &self.bytes) };
        let pairs = element.values(got).into_iter().zip(element.values(&self.bytes));
        let misses: Vec<_> = pairs.enumerate().filter(|&(_, (got, want))| !self.is_close(got, want)).collect();
        match misses.first() {
            Some((index, (got, want))) if misses.len() > self.outliers => {
                Err(format!("{} elements differ, first at index {index}: {got}, expected {want}", misses.len()))
            }
            _ => Ok(()),
        }
    }

    fn is_close(&self, got: f64, want: f64) -> bool {
        if got.is_finite() && want.is_finite() {
            (got - want).abs() <= self.abs + self.rel * want.abs()
        } else {
            got == want || (got.is_nan() && want.is_nan())
        }
    }
}

fn check_dwords(got: &[u8], want: &[u8]) -> Result<(), String> {
    let dword = |bytes: &[u8]| bytes.iter().rev().fold(0u32, |word, &byte| word << 8 | u32::from(byte));
    let mut misses = got.chunks(4).zip(want.chunks(4)).enumerate().filter(|(_, (got, want))| got != want);
    let Some((index, (got, want))) = misses.next() else { return Ok(()) };
    let (count, at) = (misses.count() + 1, index * 4);
    Err(format!("{count} dwords differ, first at byte {at}: {:#010x}, expected {:#010x}", dword(got), dword(want)))
}

#[test]
fn outputs_are_compared_within_their_tolerance() {
    let bytes = |values: [f32; 3]| values.map(f32::to_le_bytes).concat();
    let want = bytes([100.0, f32::NAN, f32::INFINITY]);
    let near = ExpectedOutput { bytes: want, element: Some(Element::F32), abs: 0.5, rel: 0.01, ..Default::default() };
    let lenient = ExpectedOutput { outliers: 1, ..near.clone() };
    let exact = ExpectedOutput { element: None, ..near.clone() };
    for (got, verdicts) in [
        ([100.0, f32::NAN, f32::INFINITY], [true, true, true]),
        ([101.5, -f32::NAN, f32::INFINITY], [false, true, true]),
        ([101.6, f32::NAN, f32::INFINITY], [false, false, true]),
        ([100.0, 0.0, f32::MAX], [false, false, false]),
    ] {
        assert_eq!([&exact, &near, &lenient].map(|rule| rule.check(&bytes(got)).is_ok()), verdicts, "{got:?}");
    }
}
