//! Large shaders on a small stack, and refusals that name their limit.

use rdna_recomp::{Compiled, ErrorKind, Key, NoMemory};
use rdna_recomp_decoder::{WaveSize, assemble};
use rdna_recomp_fuzz::{Case, SHAPES, Shape, Verdict, judge};

const STACK_BYTES: usize = 256 << 10;
const DEEPEST_LOOP: u32 = 255;

/// The number of guest instructions, and the modules.
fn on_small_stack(case: &Case, budget: Option<u32>) -> rdna_recomp::Result<(u32, Compiled)> {
    let (mut compiler, input) = (case.compiler(), case.input.clone());
    if let Some(budget) = budget {
        compiler.options_mut().work_budget = budget;
    }
    let work = move || {
        let shader = compiler.analyse(&input, &NoMemory)?;
        Ok((shader.instruction_count(), compiler.compile(&shader, &Key::default())?))
    };
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).unwrap().join().unwrap()
}

fn shape(name: &str, size: u32) -> Case {
    Shape::named(name).unwrap().case(size)
}

#[track_caller]
fn assert_valid(name: &str, size: u32) -> u32 {
    let case = shape(name, size);
    let (instructions, compiled) = on_small_stack(&case, None).unwrap_or_else(|error| panic!("{name}: {error}"));
    let verdict = judge(&Ok(compiled), case.compiler().host()).unwrap_or_else(|error| panic!("{name}: {error}"));
    assert_eq!(verdict, Verdict::Accepted);
    instructions
}

#[track_caller]
fn assert_past_limit(case: &Case, budget: Option<u32>, limit: &str) {
    let error = on_small_stack(case, budget).map(|(instructions, _)| instructions).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.message().contains(limit), "{error}");
}

#[test]
fn a_hundred_thousand_instructions_need_little_stack() {
    assert!(assert_valid("arithmetic", 50_000) > 100_000);
}

#[test]
fn the_deepest_loops_need_little_stack() {
    assert_valid("nested-lane-loops", DEEPEST_LOOP);
    assert_past_limit(&shape("nested-lane-loops", DEEPEST_LOOP + 1), None, "loops nest deeper than the limit of 255");
}

#[test]
fn ifs_nest_deeper_than_spirv_lets_them() {
    // `spirv-val` would take minutes over the second.
    assert_valid("nested-ifs", 120);
    on_small_stack(&shape("nested-ifs", 5000), None).unwrap();
}

#[test]
fn every_shape_gives_a_valid_module() {
    for shape in SHAPES {
        assert_valid(shape.name, 4);
    }
}

#[test]
fn long_chains_need_little_stack() {
    for name in ["scalar-chain", "pointer-chain", "masks", "ifs", "loops", "far-jumps", "calls", "kills"] {
        on_small_stack(&shape(name, 1500), None).unwrap_or_else(|error| panic!("{name}: {error}"));
    }
}

#[test]
fn the_work_budget_stops_every_kind_of_growth() {
    // Each has far fewer instructions than the budget.
    for (name, size) in
        [("call-tree", 40), ("relative", 400), ("live-registers", 100), ("wide-jumps", 20), ("global", 2500)]
    {
        assert_past_limit(&shape(name, size), Some(10_000), "work budget of 10000");
    }
    let shuffles = shape("shuffles", 400);
    assert!(on_small_stack(&Case { host: 1, ..shuffles.clone() }, Some(10_000)).is_ok());
    assert_past_limit(&Case { host: 3, ..shuffles }, Some(10_000), "work budget of 10000");
}

/// A cost that grew with the square of the size would pass these budgets many times over.
#[test]
fn indirect_jumps_take_work_in_proportion() {
    for (name, size, budget) in [("jump-tables", 200, 1 << 20), ("threaded", 500, 1 << 19), ("tangle", 1000, 1 << 20)] {
        on_small_stack(&shape(name, size), Some(budget)).unwrap_or_else(|error| panic!("{name}: {error}"));
    }
}

#[test]
fn calls_have_a_limit() {
    let repeated = |text: &str| {
        Case::of_code(&assemble(&(text.repeat(65) + "s_endpgm"), Default::default(), WaveSize::Wave64).unwrap())
    };
    assert_past_limit(&repeated("s_call_b64 s[0:1], 0\n"), None, "calls nest deeper than the limit of 64");
}

#[test]
fn no_module_has_more_bindings_than_spirv_can_list() {
    assert_past_limit(&shape("buffers", 65_531), None, "limit of 65530 global variables");
}

#[test]
fn zeros_are_refused_at_the_first_and_not_read_to_their_end() {
    let error = on_small_stack(&Case::of_code(&[0; 4096]), Some(100)).unwrap_err();
    assert_eq!((error.offset(), error.instruction()), (Some(0), Some("v_illegal")), "{error}");
}
