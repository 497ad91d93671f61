//! libFuzzer on the target that `FUZZ_TARGET` names.

#![no_main]

// The tool's reader of text is not in a library.
#[path = "../../../crates/cli/src/text/mod.rs"]
mod text;

use std::sync::LazyLock;

use rdna_recomp_fuzz::Target;

static NAME: LazyLock<String> = LazyLock::new(|| std::env::var("FUZZ_TARGET").expect("FUZZ_TARGET names a target"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if *NAME == "text" {
        assert!(text::to_code(bytes).map_or(true, |code| !code.is_empty()));
    } else if let Err(error) = (Target::named(&NAME).expect("FUZZ_TARGET names a target").check)(bytes) {
        panic!("{error:#}");
    }
});
