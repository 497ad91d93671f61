//! Clip state that a Vulkan pipeline lacks, against what it must do to a capture's own picture.

use rdna_recomp::{Feature, Features};
use rdna_recomp_replay::{Capture, Outputs, RunOptions, reference};
use rdna_recomp_tests::{open_runner, root, run_checked};

const SIDE: usize = 64;

/// The torus with these registers: on the interpreter, on the device, and on that without depth clip control.
fn torus(registers: &[(&str, u32)]) -> [Outputs; 3] {
    let mut capture = Capture::load(&root().join("captures/draw/lit-torus")).unwrap();
    registers.iter().for_each(|(name, value)| capture.registers.set_named(name, *value).unwrap());
    let runner = open_runner().unwrap();
    let [with, without] = [&[][..], &[Feature::DepthClipControl]].map(|without| {
        run_checked(&runner, &capture, &RunOptions { without: Features::of(without), ..RunOptions::default() }).unwrap()
    });
    [reference::run(&capture).unwrap(), with, without]
}

fn depths(outputs: &Outputs) -> Vec<f32> {
    outputs.get("depth").unwrap().as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
}

/// A pixel that nothing covers keeps a depth of 1.
fn assert_depths(registers: &[(&str, u32)], expected: impl Fn(usize, f32) -> f32) {
    for (plain, changed) in torus(&[]).iter().zip(&torus(registers)) {
        let pairs = depths(plain).into_iter().zip(depths(changed)).enumerate();
        let (mut wrong, mut moved) = (0, 0);
        for (pixel, (before, after)) in pairs {
            wrong += usize::from((after - expected(pixel % SIDE, before)).abs() > 1e-3);
            moved += usize::from(before != after);
        }
        // Clipping makes new vertices, which snap to the grid and may move an edge across a pixel's centre.
        assert!(wrong <= 2 && moved > 300, "{wrong} wrong, {moved} moved");
    }
}

#[test]
fn a_user_plane_cuts_off_the_left_half() {
    let plane =
        [("PA_CL_CLIP_CNTL.DX_CLIP_SPACE_DEF", 1), ("PA_CL_CLIP_CNTL.UCP_ENA", 1), ("PA_CL_UCP_0_X", 1f32.to_bits())];
    assert_depths(&plane, |x, depth| if x < SIDE / 2 { 1.0 } else { depth });
}

#[test]
fn depth_from_minus_one_lands_in_the_far_half() {
    assert_depths(&[("PA_CL_CLIP_CNTL.DX_CLIP_SPACE_DEF", 0)], |_, depth| (depth + 1.0) / 2.0);
}

#[test]
fn a_target_that_is_off_may_have_no_format() {
    // Format 0 is COLOR_INVALID.
    let off = [("CB_TARGET_MASK", 0), ("CB_COLOR0_INFO.FORMAT", 0)];
    for (plain, changed) in torus(&[]).iter().zip(&torus(&off)) {
        assert_eq!(depths(plain), depths(changed));
    }
}
