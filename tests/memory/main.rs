//! Memory, past what a fixed program can show: any descriptor, the cost of a draw, the page table, and ELF files.

mod elf;
mod generate;
mod page_table;
mod random;
mod resolve;

use rdna_recomp_replay::Capture;
use rdna_recomp_tests::program::Program;

/// The dispatch of a program in the syntax of `tests/programs`.
fn capture_of(text: &str) -> Capture {
    let capture = Program::parse_file(text).and_then(|programs| programs[0].capture());
    capture.unwrap_or_else(|error| panic!("{error:#}\n{text}"))
}
