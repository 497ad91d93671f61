//! Nodes and rays on a grid so coarse that all arithmetic on them is exact.

use fastrand::Rng;

use super::{floats, list};

const NODE_DWORDS: usize = 16;
/// Four triangles, two of boxes in f16, one of boxes in f32, a kind that is never tested, and a node past the end.
const POINTERS: [u32; 9] = [0, 8 + 1, 16 + 2, 24 + 3, 32 + 4, 40 + 4, 48 + 5, 6, 64 + 5];

fn boxes(rng: &mut Rng, narrow: bool) -> Vec<u32> {
    let mut node: Vec<_> = (0..4).map(|_| rng.u32(0..1000)).collect();
    for _ in 0..4 {
        let low = [rng.i32(-8..0), rng.i32(-8..0), rng.i32(-1..6)];
        let high = low.map(|low| low + rng.i32(3..14));
        node.extend(floats(&[low, high].map(|corner| corner.map(|at| at as f32)).concat(), narrow));
    }
    node
}

/// The directives for the nodes and their descriptor.
pub fn hierarchy(rng: &mut Rng, sorts_and_weighs: bool) -> String {
    let mut nodes = Vec::new();
    for _ in 0..4 {
        for [x, y] in [[-6, -5], [7, -6], [0, 1], [6, 7], [-7, 6]] {
            nodes.extend(floats(&[x, y, rng.i32(2..6)].map(|at| at as f32), false));
        }
        nodes.push(rng.u32(..));
    }
    nodes.extend([true, true, false].into_iter().flat_map(|narrow| boxes(rng, narrow)));
    nodes.resize(8 * NODE_DWORDS, 0);
    let mode = u32::from(sorts_and_weighs);
    let descriptor = [0x0200_0000, mode << 31 | 6 << 23, 7, 8 << 28 | mode << 24];
    format!(";! memory image0 = {}\n;! in s[8:11] = {}\n", list(nodes), list(descriptor))
}

pub fn ray(rng: &mut Rng, lane: usize, pointer_dwords: u8, narrow: bool) -> Vec<u32> {
    let mut address = [POINTERS[lane % POINTERS.len()], 0][..pointer_dwords.into()].to_vec();
    let [x, y] = [(); 2].map(|()| rng.i32(-3..3) as f32 + 0.375);
    address.extend(floats(&[rng.u32(3..20) as f32, x, y, -0.5], false));
    let [x, y] = [(); 2].map(|()| [-0.25, -0.125, 0.125, 0.5][rng.usize(..4)]);
    address.extend(floats(&[x, y, 1.0, 1.0 / x, 1.0 / y, 1.0], narrow));
    address
}
