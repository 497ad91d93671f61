//! The forms that are counted: an opcode in one encoding, with or without SDWA or DPP.

use anyhow::{Context, Result, bail};
use rdna_recomp_decoder::{Inst, Target, decode};

/// Read at run time, since a package must build without its neighbours.
const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/decoder/tests/form-samples.tsv");

pub struct Form {
    /// The list that it is from: `amd`, `sdwa`, `gfx1013` or `extra`.
    pub set: &'static str,
    pub encoding: &'static str,
    /// `base`, `vop3`, `sdwa`, `dpp16` or `dpp8`.
    pub variant: &'static str,
    pub target: Target,
    /// Results are in v4, s4 or s24; sources in v8, v12 and v16, or s6, s20 and s22; an address in v2.
    pub sample: Inst,
}

impl Form {
    /// Every form. One that does not decode is an error.
    pub fn all() -> Result<Vec<Self>> {
        let samples: &str = std::fs::read_to_string(SAMPLES).context(SAMPLES)?.leak();
        let rows = samples.lines().filter(|line| !line.starts_with('#')).skip(1);
        rows.map(|row| Self::parse(row).with_context(|| format!("the sample `{row}`"))).collect()
    }

    fn parse(row: &'static str) -> Result<Self> {
        let [set, name, encoding, variant, _, hex, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            bail!("it lacks a column");
        };
        let bytes = (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16));
        let target = if set == "gfx1013" { Target::Gfx1013 } else { Target::Gfx1030 };
        let sample = decode(&bytes.collect::<Result<Vec<_>, _>>()?, 0, target)?;
        if !sample.opcode.mnemonic().eq_ignore_ascii_case(name) {
            bail!("it decodes as {}", sample.opcode.mnemonic());
        }
        // AMD lists the long interpolation forms as opcodes of their own.
        let variant = if sample.encoding == sample.info().encoding { variant } else { "vop3" };
        Ok(Self { set, encoding, variant, target, sample })
    }

    /// Such as `v_add_f32/dpp8`.
    pub fn name(&self) -> String {
        format!("{}/{}", self.sample.opcode.mnemonic(), self.variant)
    }

    /// Whether `inst` is of this form, whatever its operands and modifiers.
    pub fn includes(&self, inst: &Inst) -> bool {
        let identity = |inst: &Inst| (inst.opcode, inst.encoding, std::mem::discriminant(&inst.extension()));
        identity(inst) == identity(&self.sample)
    }
}
