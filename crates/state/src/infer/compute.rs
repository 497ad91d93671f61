//! A compute shader's workgroup and initial SGPRs.

use rdna_recomp_decoder::Generation;

use super::State;
use super::scan::UsageScan;
use crate::Stage;
use crate::registers::reg::{self, COMPUTE_PGM_RSRC2 as RSRC2};

const MOST_USER_SGPRS: u32 = 16;
const MOST_INVOCATIONS: u32 = 1024;

pub fn complete(state: &mut State, wave_size: u32) {
    let scan = state.scan;
    let axes = u32::BITS - (scan.live_vgprs & 0b111 | 1).leading_zeros();
    let given = (!state.lacks(RSRC2::USER_SGPR)).then(|| state.given.user_sgpr_count(Stage::Cs));
    // GFX12 has the group's id in trap registers.
    let has_ids = state.target.generation() != Generation::Gfx12;
    let live = (u128::BITS - (scan.live_sgprs & 0xffff).leading_zeros(), 0);
    let (count, ids) = if has_ids { scalar_layout(scan, axes, given) } else { live };
    for (axis, field) in (0..).zip([RSRC2::TGID_X_EN, RSRC2::TGID_Y_EN, RSRC2::TGID_Z_EN]) {
        state.fill(field, axis < ids);
    }
    state.fill(RSRC2::TG_SIZE_EN, scan.group_info.is_some_and(|info| u32::from(info) == count + ids));
    state.fill(RSRC2::TIDIG_COMP_CNT, axes - 1);
    state.guess(RSRC2::USER_SGPR, count, || match ids {
        0 => format!("{count} user SGPRs, and no workgroup id"),
        _ => format!("{count} user SGPRs, and the workgroup id in the next {ids}"),
    });
    state.lds(RSRC2::LDS_SIZE);
    workgroup(state, axes, wave_size);
}

/// The number of user SGPRs, and of the workgroup ids after them.
fn scalar_layout(scan: &UsageScan, axes: u32, given: Option<u32>) -> (u32, u32) {
    let end = |mask: u128| u128::BITS - mask.leading_zeros();
    let least = end(scan.pointers & 0xffff);
    // The wave's information and its scratch offset come last.
    let live = end(scan.live_sgprs & 0x1f_ffff).saturating_sub(scan.scratch.is_some().into());
    let top = scan.group_info.map(u32::from).filter(|&info| info >= least).unwrap_or(live).max(least);
    let firsts = scan.global_ids.iter().filter_map(|&(axis, base)| u32::from(base.sgpr).checked_sub(axis as u32));
    let seen = firsts.filter(|&first| first >= least && first < top && top - first <= 3);
    // A transposed id is added to another axis's local id, which suggests too high a number, or too low.
    let first = seen.max_by_key(|&first| top - first == axes).unwrap_or(top.saturating_sub(axes).max(least));
    let count = given.unwrap_or(first.min(MOST_USER_SGPRS));
    (count, top.saturating_sub(count).min(3))
}

fn workgroup(state: &mut State, axes: u32, wave_size: u32) {
    let fields = [
        reg::COMPUTE_NUM_THREAD_X::NUM_THREAD_FULL,
        reg::COMPUTE_NUM_THREAD_Y::NUM_THREAD_FULL,
        reg::COMPUTE_NUM_THREAD_Z::NUM_THREAD_FULL,
    ];
    // A size that is given for one axis is the whole size.
    if fields.iter().any(|&field| !state.lacks(field)) {
        return fields.into_iter().for_each(|field| state.fill(field, 1u32));
    }
    let usual = [[wave_size, 1, 1], [8, 8, 1], [4, 4, 4]][axes as usize - 1];
    let first = state.registers.user_sgpr_count(Stage::Cs) as usize;
    let seen = |axis: usize| {
        let mut sums = state.scan.global_ids.iter();
        sums.find(|(local, base)| *local == axis && usize::from(base.sgpr) == first + axis).map(|(_, base)| base.factor)
    };
    let size: [u32; 3] = std::array::from_fn(|axis| seen(axis).unwrap_or(usual[axis]));
    let fits = size.iter().fold(1u32, |all, &side| all.saturating_mul(side)) <= MOST_INVOCATIONS;
    let size @ [x, y, z] = if fits { size } else { usual };
    fields.into_iter().zip(size).for_each(|(field, side)| state.fill(field, side));
    state.assume(format!("workgroups of {x} by {y} by {z}"), "--reg COMPUTE_NUM_THREAD_X=N (and _Y, _Z)");
}
