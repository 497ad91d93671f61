//! Each fuzz target accepts its seeds, and holds when they are damaged.

use rdna_recomp_fuzz::{TARGETS, Target, Verdict, damaged, damaged_shader, judge, translate};

/// Both ends must occur, or the damage does not get as far as it should.
fn assert_both(verdicts: impl Iterator<Item = Verdict>) {
    let verdicts: Vec<_> = verdicts.collect();
    for wanted in [Verdict::Accepted, Verdict::Refused] {
        assert!(verdicts.contains(&wanted), "no input was {wanted:?}");
    }
}

fn holds(name: &str, cases: usize) {
    let Target { seeds, check, .. } = Target::named(name).unwrap();
    let (seeds, mut rng) = (seeds(), fastrand::Rng::with_seed(1));
    assert_both((0..cases).map(|number| {
        let bytes = damaged(rng.choice(&seeds).unwrap(), &mut rng);
        check(&bytes).unwrap_or_else(|error| panic!("case {number}: {error:#}"))
    }));
}

macro_rules! properties {
    ($($test:ident $cases:literal,)*) => {
        const _: () = assert!([$($cases),*].len() == TARGETS.len());
        $(#[test]
        fn $test() {
            holds(&stringify!($test).replace('_', "-"), $cases);
        })*
    };
}

properties! {
    decoder 2000,
    assembler 1000,
    amdgpu 300,
    agc 300,
    capture 500,
    cache 200,
    stored_input 1000,
    key 300,
    resolve 150,
    pipeline 200,
    host 3000,
    register_file 300,
}

#[test]
fn damaged_shaders_give_valid_modules_or_refusals() {
    assert_both((0..300).map(|seed| {
        let case = damaged_shader(seed);
        judge(&translate(&case), case.compiler().host()).unwrap_or_else(|error| panic!("seed {seed}: {error:#}"))
    }));
}

#[test]
fn an_image_operation_is_not_read_as_a_buffer_access() {
    let check = Target::named("pipeline").unwrap().check;
    assert_eq!(check(include_bytes!("../../found/image-immediate")).unwrap(), Verdict::Accepted);
}
