//! Single instructions against Rust's floats and the `half` crate, and against the guide's examples.

mod common;

use half::f16;
use rdna_recomp_decoder::{WaveSize, assemble};
use rdna_recomp_interpreter::{Dispatch, Memory};
use rdna_recomp_state::registers::{Registers, reg};

const KEEP_DENORMALS: u32 = 0xf0;
const FLUSH_DENORMALS: u32 = 0;
const CODE: u64 = 0x1000;
const DATA: u64 = 0x10_0000;

/// Runs `text` once for each record, which is loaded into v[2:7], and returns each v[2:3].
fn run(text: &str, float_mode: u32, records: &[[u32; 6]]) -> Vec<u64> {
    let program = format!(
        "v_lshl_add_u32 v0, s2, 5, v0
         v_mul_u32_u24 v0, 24, v0
         global_load_dwordx4 v[2:5], v0, s[0:1]
         global_load_dwordx2 v[6:7], v0, s[0:1] offset:16
         {text}
         global_store_dwordx2 v0, v[2:3], s[0:1]
         s_endpgm"
    );
    let mut registers = Registers::new();
    registers.set_field(reg::COMPUTE_PGM_RSRC1::FLOAT_MODE, float_mode);
    registers.set_field(reg::COMPUTE_PGM_RSRC1::DX10_CLAMP, 1);
    registers.set_field(reg::COMPUTE_PGM_RSRC2::USER_SGPR, 2);
    registers.set_field(reg::COMPUTE_PGM_RSRC2::TGID_X_EN, 1);
    registers.set_field(reg::COMPUTE_DISPATCH_INITIATOR::CS_W32_EN, 1);
    registers.set(reg::COMPUTE_NUM_THREAD_X, 32);
    registers.set(reg::COMPUTE_NUM_THREAD_Y, 1);
    registers.set(reg::COMPUTE_NUM_THREAD_Z, 1);
    let mut memory = Memory::new();
    memory.map(CODE, assemble(&program, Default::default(), WaveSize::Wave32).unwrap());
    memory.map(DATA, common::bytes(records.as_flattened()));
    let groups = [records.len().div_ceil(32) as u32, 1, 1];
    Dispatch::new(Default::default(), CODE, &registers, &[DATA as u32, 0], groups).run(&mut memory).unwrap();
    common::words(memory.bytes(DATA))
        .chunks(6)
        .map(|record| u64::from(record[1]) << 32 | u64::from(record[0]))
        .collect()
}

/// A float type of the host, whose operands are in v2, v4 and v6.
trait Host: Copy + std::fmt::Debug {
    fn from_register(bits: u64) -> Self;
    fn wide(self) -> f64;
}

macro_rules! host {
    ($($float:ident $bits:ident)*) => {$(
        impl Host for $float {
            fn from_register(bits: u64) -> Self {
                Self::from_bits(bits as $bits)
            }
            fn wide(self) -> f64 {
                self.into()
            }
        }
    )*};
}
host!(f16 u16 f32 u32 f64 u64);

fn check<In: Host, Out: Host>(text: &str, float_mode: u32, expected: impl Fn(In, In, In) -> Out) {
    let mut random = fastrand::Rng::with_seed(2);
    let records: Vec<[u32; 6]> =
        (0..8192).map(|_| std::array::from_fn(|_| common::awkward_word(&mut random))).collect();
    for (record, got) in records.iter().zip(run(text, float_mode, &records)) {
        let [a, b, c] = [0, 2, 4].map(|at| In::from_register(u64::from(record[at + 1]) << 32 | u64::from(record[at])));
        let (got, expected) = (Out::from_register(got).wide(), expected(a, b, c).wide());
        let same = got.to_bits() == expected.to_bits() || got.is_nan() && expected.is_nan();
        assert!(same, "{text} in mode {float_mode:#x} on {a:?}, {b:?}, {c:?} gave {got:?}, not {expected:?}");
    }
}

#[test]
fn rounding_to_nearest() {
    check("v_add_f32 v2, v2, v4", KEEP_DENORMALS, |a: f32, b, _| a + b);
    check("v_mul_f32 v2, v2, v4", KEEP_DENORMALS, |a: f32, b, _| a * b);
    check("v_fma_f32 v2, v2, v4, v6", KEEP_DENORMALS, f32::mul_add);
    check("v_mul_f32 v6, v2, v4\nv_fma_f32 v2, v2, v4, -v6", KEEP_DENORMALS, |a: f32, b, _| a.mul_add(b, -(a * b)));
    check("v_add_f64 v[2:3], v[2:3], -v[4:5]", KEEP_DENORMALS, |a: f64, b, _| a - b);
    check("v_mul_f64 v[2:3], v[2:3], v[4:5]", KEEP_DENORMALS, |a: f64, b, _| a * b);
    check("v_fma_f64 v[2:3], v[2:3], v[4:5], v[6:7]", KEEP_DENORMALS, f64::mul_add);
    check("v_add_f16 v2, v2, v4", KEEP_DENORMALS, |a: f16, b, _| a + b);
    check("v_mul_f16 v2, v2, v4", KEEP_DENORMALS, |a: f16, b, _| a * b);
    check("v_cvt_f16_f32 v2, v2", KEEP_DENORMALS, |a: f32, _, _| f16::from_f32(a));
    check("v_cvt_f32_f16 v2, v2", KEEP_DENORMALS, |a: f16, _, _| a.to_f32());
    check("v_cvt_f32_f64 v2, v[2:3]", KEEP_DENORMALS, |a: f64, _, _| a as f32);
}

/// An `f64` holds a product of two `f32` exactly.
#[test]
fn directed_rounding() {
    let up = |exact: f64| if f64::from(exact as f32) < exact { (exact as f32).next_up() } else { exact as f32 };
    let product = |a: f32, b: f32| f64::from(a) * f64::from(b);
    check("v_mul_f32 v2, v2, v4", KEEP_DENORMALS | 1, |a, b, _| up(product(a, b)));
    check("v_mul_f32 v2, v2, v4", KEEP_DENORMALS | 2, |a, b, _| -up(-product(a, b)));
    check("v_cvt_f32_f64 v2, v[2:3]", KEEP_DENORMALS | 3, |a: f64, _, _| up(-a.abs()).copysign(a as f32));
    check("v_cvt_pkrtz_f16_f32 v2, v2, v4", KEEP_DENORMALS, |a: f32, _, _| match f16::from_f32(a) {
        nearest if nearest.to_f32().abs() > a.abs() => f16::from_bits(nearest.to_bits() - 1),
        nearest => nearest,
    });
}

#[test]
fn denormals_and_modifiers() {
    let flush = |x: f32| if x.is_subnormal() { 0f32.copysign(x) } else { x };
    check("v_add_f32 v2, v2, v4", FLUSH_DENORMALS, |a, b, _| flush(flush(a) + flush(b)));
    check("v_add_f32 v2, v2, v4", 0x10, |a: f32, b, _| flush(a + b));
    check("v_add_f32 v2, v2, v4", 0x20, |a, b, _| flush(a) + flush(b));
    check("v_mad_f32 v2, v2, v4, v6", KEEP_DENORMALS, |a, b, c| flush(flush(flush(a) * flush(b)) + flush(c)));
    check("v_mul_f32 v2, -|v2|, v4 mul:4", FLUSH_DENORMALS, |a: f32, b, _| {
        let exact = f64::from(flush(-a.abs())) * f64::from(flush(b));
        if exact.abs() < f32::MIN_POSITIVE.into() { 0.0 } else { exact as f32 * 4.0 }
    });
    check("v_add_f32 v2, v2, v4 mul:4", KEEP_DENORMALS, |a: f32, b, _| a + b);
    check(
        "v_add_f32 v2, v2, v4 clamp",
        KEEP_DENORMALS,
        |a: f32, b, _| if a + b > 0.0 { (a + b).min(1.0) } else { 0.0 },
    );
    check("v_mul_legacy_f32 v2, v2, v4", KEEP_DENORMALS, |a: f32, b, _| if a == 0.0 || b == 0.0 { 0.0 } else { a * b });
}

#[test]
fn examples_from_the_guide() {
    const NAN: u32 = 0xffc0_0000;
    let examples: &[(&str, &[(u32, u32)])] = &[
        ("v_exp_f32 v2, v2", &[(0xff80_0000, 0), (0x8000_0000, 0x3f80_0000), (0x7f80_0000, 0x7f80_0000)]),
        ("v_log_f32 v2, v2", &[(0xff80_0000, NAN), (0x8000_0000, 0xff80_0000), (0x3f80_0000, 0)]),
        ("v_rcp_f32 v2, v2", &[(0xff80_0000, 0x8000_0000), (0xc000_0000, 0xbf00_0000), (0, 0x7f80_0000)]),
        ("v_rsq_f32 v2, v2", &[(0xff80_0000, NAN), (0x8000_0000, 0xff80_0000), (0x4080_0000, 0x3f00_0000)]),
        (
            "v_sin_f32 v2, v2",
            &[(0xff80_0000, NAN), (0xff7f_ffff, 0), (0x8000_0000, 0x8000_0000), (0x3e80_0000, 0x3f80_0000)],
        ),
        ("v_cos_f32 v2, v2", &[(0xff7f_ffff, 0x3f80_0000), (0x3e80_0000, 0), (0x7f80_0000, NAN)]),
        ("v_sin_f16 v2, v2", &[(0xfc00, 0xfe00), (0xfbff, 0), (0x3400, 0x3c00)]),
        ("v_ffbh_i32 v2, v2", &[(0, u32::MAX), (0x8000_0000, 1), (0x0fff_ffff, 4), (0xffff_fffe, 31)]),
        ("v_cvt_off_f32_i4 v2, v2", &[(0b1000, 0xbf00_0000), (0b0100, 0x3e80_0000)]),
    ];
    for (text, pairs) in examples {
        let records: Vec<_> = pairs.iter().map(|&(input, _)| [input, 0, 0, 0, 0, 0]).collect();
        let expected: Vec<_> = pairs.iter().map(|&(_, output)| u64::from(output)).collect();
        assert_eq!(run(text, KEEP_DENORMALS, &records), expected, "{text}");
    }
}

/// The segments are cut off, not rounded, so the first two add up to 2/π as Rust knows it.
#[test]
fn segments_of_two_over_pi() {
    let sum = "v_trig_preop_f64 v[4:5], 1.0, 0\nv_trig_preop_f64 v[6:7], 1.0, 1\nv_add_f64 v[2:3], v[4:5], v[6:7]";
    assert_eq!(run(sum, KEEP_DENORMALS, &[[0; 6]]), [std::f64::consts::FRAC_2_PI.to_bits()]);
}
