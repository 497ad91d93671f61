//! Every way of compiling a random access must agree with the interpreter.

use anyhow::{Result, anyhow};
use rdna_recomp::{Feature, Features};
use rdna_recomp_replay::{KeyChoice, RunOptions, Runner, reference};
use rdna_recomp_tests::open_runner;

use crate::{capture_of, generate};

/// Other seeds to try, as in `100..5000`.
const SEEDS_VARIABLE: &str = "RECOMP_TEST_SEEDS";

/// Each seed is run with its baked key, and in one of these ways.
fn other_way(seed: u64) -> (&'static str, RunOptions) {
    use Feature::*;
    let mut options = RunOptions::default();
    let name = ["generic key", "descriptors on the GPU", "few features"][seed as usize % 3];
    match seed % 3 {
        0 => options.key = KeyChoice::Generic,
        1 => options.compiler.descriptors_on_gpu = true,
        _ => options.without = Features::of(&[RobustBufferAccess2, NullDescriptor, Storage8Bit, Storage16Bit]),
    }
    (name, options)
}

/// The page table refuses the whole of an access that leaves mapped memory, where a binding cuts it short.
fn program(seed: u64) -> String {
    generate::program(seed, !other_way(seed).1.compiler.descriptors_on_gpu)
}

fn check(runner: &Runner, seed: u64) -> Result<()> {
    let capture = capture_of(&program(seed));
    let answer = reference::run(&capture)?;
    for (name, options) in [("baked key", RunOptions::default()), other_way(seed)] {
        let run = runner.run(&capture, &options).map_err(|error| anyhow!("{name}: {error}"))?;
        reference::first_difference(&run.outputs, &answer).map_or(Ok(()), |why| Err(anyhow!("{name}: {why}")))?;
    }
    Ok(())
}

#[test]
fn any_descriptor_gives_what_the_interpreter_does() {
    let seeds = std::env::var(SEEDS_VARIABLE).unwrap_or_else(|_| "0..18".into());
    let (first, end) = seeds.split_once("..").expect("the seeds are a range");
    let runner = open_runner().unwrap();
    let mut failed = Vec::new();
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        if let Err(why) = check(&runner, seed) {
            println!("; seed {seed}, {why:#}\n{}", program(seed));
            failed.push(seed);
        }
    }
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
}
