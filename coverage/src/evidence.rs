//! What, beside our own interpreter, says that a form means what both sides take it to mean.

use std::collections::HashMap;

use anyhow::Result;
use rdna_recomp_decoder::{Generation, sweep};
use rdna_recomp_replay::Capture;
use serde::{Deserialize, Serialize};

use crate::form::Form;

/// From weakest to strongest. It is about an opcode, in whatever encoding and with whatever operands it was seen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Evidence {
    /// Only the interpreter, which was written from the same guide.
    Interpreter,
    /// It is in a compiler's output, and the test suite checks that against a run of the source.
    Compiler,
    /// The test suite checks it against values that others measured on hardware.
    Hardware,
}

/// The strongest evidence for each mnemonic.
#[derive(Default)]
pub struct Witnesses(HashMap<(Generation, &'static str), Evidence>);

impl Witnesses {
    /// Reads the test suite's captures.
    pub fn gather() -> Result<Self> {
        let mut found = HashMap::new();
        for folder in rdna_recomp_tests::capture_folders() {
            let Ok(text) = std::fs::read(folder.join("expect.json")) else { continue };
            let expected: serde_json::Value = serde_json::from_slice(&text)?;
            let has_tag = |tag: &str| expected["tags"].as_array().is_some_and(|tags| tags.contains(&tag.into()));
            let is_measured = folder.parent().is_some_and(|parent| parent.ends_with("hardware"));
            if !(is_measured || has_tag("aco") || has_tag("llvm")) {
                continue;
            }
            let capture = Capture::load(&folder)?;
            let lines = capture.shaders.iter().flat_map(|shader| sweep(&shader.code, capture.target));
            for inst in lines.map_while(|line| line.inst.ok()) {
                for info in inst.operations().unwrap_or([inst; 2]).map(|operation| operation.info()) {
                    let known = found.entry((capture.target.generation(), info.mnemonic)).or_insert(Evidence::Compiler);
                    *known = if is_measured { Evidence::Hardware } else { *known };
                }
            }
        }
        Ok(Self(found))
    }

    pub fn evidence(&self, form: &Form) -> Evidence {
        self.0.get(&(form.generation(), form.operation().info().mnemonic)).copied().unwrap_or(Evidence::Interpreter)
    }
}
