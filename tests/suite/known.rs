//! Lets `tools/mutants` run only the cases whose modules a mutant has changed.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use anyhow::Result;
use rdna_recomp_replay::Program;

use crate::case::Case;

/// A folder with an empty file for each case and its modules.
const FOLDER_VARIABLE: &str = "RECOMP_TEST_KNOWN";
/// Set while that folder is being filled.
const RECORD_VARIABLE: &str = "RECOMP_TEST_RECORD";

/// The names of the only cases to run, one to a line.
const ONLY_VARIABLE: &str = "RECOMP_TEST_ONLY";

pub fn chosen(mut cases: Vec<Case>) -> Vec<Case> {
    if let Ok(names) = std::env::var(ONLY_VARIABLE) {
        cases.retain(|case| names.lines().any(|name| name == case.name));
    }
    cases
}

/// Whether the case need not run, because its modules are those of the unchanged source.
pub fn is_known(case: &str, compile: impl FnOnce() -> rdna_recomp_replay::Result<Program>) -> Result<bool> {
    let Some(folder) = std::env::var_os(FOLDER_VARIABLE) else { return Ok(false) };
    let mut hasher = DefaultHasher::new();
    for shader in compile()?.shaders {
        (case, format!("{:?}{:?}", shader.compiled.recipe, shader.resolved)).hash(&mut hasher);
        for module in &shader.compiled.modules {
            (&module.words, format!("{:?}", module.reflection)).hash(&mut hasher);
        }
    }
    let file = Path::new(&folder).join(format!("{:x}", hasher.finish()));
    if std::env::var_os(RECORD_VARIABLE).is_some() {
        std::fs::write(&file, [])?;
    }
    Ok(file.exists())
}
