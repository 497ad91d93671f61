//! What `resolve` promises at every draw, whatever guest memory holds.

use std::cell::RefCell;

use fastrand::Rng;
use rdna_recomp::{Compiler, GuestMemory, Host, NoMemory, Options, Resolved, Shader, StageData};
use rdna_recomp_replay::Capture;
use rdna_recomp_tests::root;

fn host() -> Host {
    Host::preset("nvidia").unwrap()
}

/// Every compute capture, analysed.
fn shaders() -> impl Iterator<Item = (Capture, Shader)> {
    let folders = ["compute", "console"].map(|kind| std::fs::read_dir(root().join("captures").join(kind)).unwrap());
    let captures = folders.into_iter().flatten().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    let mut compiler = Compiler::new(host(), Options::default());
    captures.filter_map(move |folder| {
        let capture = Capture::load(&folder).unwrap();
        let input = capture.input(capture.shader(rdna_recomp::Stage::Cs)?).unwrap();
        let shader = compiler.analyse(&input, &capture).unwrap_or_else(|error| panic!("{folder:?}: {error}"));
        Some((capture, shader))
    })
}

/// Memory that holds other bytes at each read.
fn garbage(seed: u64) -> impl GuestMemory {
    let random = RefCell::new(Rng::with_seed(seed));
    move |_: u64, bytes: &mut [u8]| {
        let mut random = random.borrow_mut();
        bytes.fill_with(|| [0, 0xff, random.u8(..), random.u8(..)][random.usize(..4)]);
        true
    }
}

/// The first draw has null descriptors and the default key, so it gives the lists no chance to grow by luck.
#[test]
fn it_allocates_only_for_the_first_draw_and_keeps_to_the_limits_of_the_host() {
    let limits = host().limits;
    let mut count = 0;
    for (capture, shader) in shaders() {
        let (mut resolved, own) = (Resolved::default(), shader.input().stage_data());
        let first = allocation_counter::measure(|| shader.resolve(&StageData::default(), &NoMemory, &mut resolved));
        assert!(first.count_total > 0, "the counter does not count");
        let later = allocation_counter::measure(|| {
            shader.resolve(&own, &capture, &mut resolved);
            for seed in 0..50 {
                let mut user_data = [0; 16];
                garbage(!seed).read(0, bytemuck::cast_slice_mut(&mut user_data));
                shader.resolve(&StageData::new(&user_data, !seed), &garbage(seed), &mut resolved);
                for range in &resolved.buffers {
                    assert_eq!(range.address % u64::from(limits.storage_buffer_alignment), 0);
                    assert!(range.bytes <= limits.storage_buffer_bytes.into());
                }
            }
        });
        assert_eq!(later.count_total, 0, "{}", capture.description);
        count += 1;
    }
    assert!(count >= 105, "only {count} captures were found");
}

#[test]
fn its_result_depends_only_on_the_bytes_that_it_lists() {
    for (capture, shader) in shaders() {
        let (data, mut all, mut listed) = (shader.input().stage_data(), Resolved::default(), Resolved::default());
        shader.resolve(&data, &capture, &mut all);
        let only_listed = |address: u64, bytes: &mut [u8]| {
            let end = address + bytes.len() as u64;
            all.reads.iter().any(|read| read.address <= address && end <= read.address + read.bytes)
                && capture.read(address, bytes)
        };
        shader.resolve(&data, &only_listed, &mut listed);
        assert_eq!(format!("{all:?}"), format!("{listed:?}"), "{}", capture.description);
    }
}

/// The host may move a load of memory that it thinks constant past a store.
#[test]
fn the_key_tells_when_scalar_loads_are_overwritten() {
    for (offset, overlaps) in [(0, true), (512, false)] {
        let capture = crate::capture_of(&format!(
            ";! memory data = 0*256
            ;! buffer s[8:11] = data
            s_buffer_load_dword s12, s[8:11], 0
            s_add_u32 s8, s8, {offset}
            buffer_store_dword v0, off, s[8:11], 0
            ;! out s12 = 0"
        ));
        let mut compiler = Compiler::new(host(), Options::default());
        let shader = compiler.analyse(&capture.input(&capture.shaders[0]).unwrap(), &capture).unwrap();
        let mut resolved = Resolved::default();
        shader.resolve(&shader.input().stage_data(), &capture, &mut resolved);
        assert_eq!(resolved.key.is_default(), !overlaps);
        let words = compiler.compile(&shader, &resolved.key).unwrap().modules.remove(0).words;
        let (decorate, restrict, non_writable) = (3 << 16 | 71, 19, 24);
        for decoration in [restrict, non_writable] {
            assert_eq!(words.windows(3).any(|words| words[0] == decorate && words[2] == decoration), !overlaps);
        }
    }
}
