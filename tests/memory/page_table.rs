//! The page table as `docs/resources.md` lays it out, and the faults that shaders record.

use rdna_recomp::resources::PageTable;
use rdna_recomp::resources::page_table::MapError;
use rdna_recomp_replay::RunOptions;
use rdna_recomp_tests::open_runner;

use crate::capture_of;

const PAGE: u64 = 16 << 10;
/// Two pages below the start of a leaf.
const START: u64 = (5 << 30) - 2 * PAGE;
const PAGES: u64 = 6;

/// The walk that the manual describes: the device address, if the access is allowed.
fn walk(words: &[u32], address: u64, bytes: u64, write: bool) -> Option<u64> {
    let number = words[(address >> 30) as usize] as usize + (address >> 14 & 0xffff) as usize;
    let entry = &words[4 * number..];
    let allowed = address % PAGE + bytes <= entry[2 + usize::from(write)].into();
    allowed.then(|| (u64::from(entry[1]) << 32 | u64::from(entry[0])) + address % PAGE)
}

#[test]
fn a_copy_that_takes_only_the_changes_maps_what_was_asked() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut table, mut copy) = (PageTable::new(), Vec::new());
    let mut model = [None; PAGES as usize + 1];
    for _ in 0..200 {
        let first = random.u64(..PAGES);
        let count = random.u64(1..=PAGES - first);
        let (device, writable) = ((7 << 32) + (first + random.u64(..2)) * PAGE, random.bool());
        let maps = random.u32(..4) != 0;
        match maps {
            true => table.map(START + first * PAGE, count * PAGE, device, writable).unwrap(),
            false => table.unmap(START + first * PAGE, count * PAGE).unwrap(),
        }
        (0..count).for_each(|at| model[(first + at) as usize] = maps.then_some((device + at * PAGE, writable)));
        copy.resize(table.words().len(), 0xdead);
        if let Some(changed) = table.take_changes() {
            copy[changed.clone()].copy_from_slice(&table.words()[changed]);
        }
        for (page, write) in (0..PAGES).flat_map(|page| [(page, false), (page, true)]) {
            let allowed = |page: u64| model[page as usize].filter(|&(_, writable)| writable || !write).map(|it| it.0);
            let (address, start) = (START + (page + 1) * PAGE - 4, allowed(page));
            let joined = start.filter(|start| allowed(page + 1) == Some(start + PAGE));
            assert_eq!(walk(&copy, address, 4, write), start.map(|start| start + PAGE - 4));
            assert_eq!(walk(&copy, address, 16, write), joined.map(|start| start + PAGE - 4));
        }
    }
    assert_eq!(walk(&copy, (1 << 48) - 4, 4, false), None);
}

#[test]
fn ranges_that_cannot_be_mapped_are_errors() {
    let mut table = PageTable::new();
    assert_eq!(table.map(4096, PAGE, 0, true), Err(MapError::Misaligned));
    assert_eq!(table.map(0, PAGE, 4, true), Err(MapError::Misaligned));
    assert_eq!(table.map((1 << 48) - PAGE, 2 * PAGE, 0, true), Err(MapError::OutOfRange));
    assert_eq!(table.map(0, 2 * PAGE, u64::MAX - PAGE + 1, true), Err(MapError::OutOfRange));
    assert_eq!(table.map(0, 1 << 47, 0, true), Err(MapError::Full));
}

/// The third lane is off, so its address is no fault.
#[test]
fn a_shader_records_the_pages_that_it_missed() {
    let capture = capture_of(
        ";! in v[2:3] = 0x123456789abcL 0x200000000L 0x5000L
        ;! memory data = 7
        ;! in exec_lo = 3
        global_load_dword v4, v[2:3], off
        v_add_nc_u32 v2, 0x4000, v2
        global_store_dword v[2:3], v4, off
        ;! out v4 = 0 7 ?",
    );
    let faults = open_runner().unwrap().run(&capture, &RunOptions::default()).unwrap().faults;
    let mut faults: Vec<_> = faults.iter().map(|fault| (fault.page_address, fault.write)).collect();
    faults.sort_unstable();
    assert_eq!(faults, [(0x2_0000_4000, true), (0x1234_5678_8000, false), (0x1234_5678_c000, true)]);
}
