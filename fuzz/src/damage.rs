//! Seeded damage: bit flips and cuts.

use fastrand::Rng;
use rdna_recomp::Input;

use crate::{Case, dwords};

const S_CODE_END: u32 = 0xbf9f_0000;

/// `bytes` with one to eight bits flipped, or cut.
pub fn damaged(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let at = rng.usize(..bytes.len());
    match rng.u32(..10) {
        0 => bytes.truncate(at),
        1 => drop(bytes.drain(..at & !3)),
        2 => drop(bytes.drain(at & !3..bytes.len().min((at & !3) + 4 * rng.usize(1..16)))),
        _ => {
            for _ in 0..[1, 1, 2, rng.u32(1..=8)][rng.usize(..4)] {
                let at = rng.usize(..bytes.len());
                bytes[at] ^= 1 << rng.u32(..8);
            }
        }
    }
    bytes
}

/// A captured shader with damaged code, for any host. One in four has lost its state too.
pub fn damaged_shader(seed: u64) -> Case {
    let mut rng = Rng::with_seed(seed);
    let mut case = rng.choice(Case::captured()).expect("captures").clone();
    // Damage to the padding would change nothing.
    let code = &case.input.code;
    let (text, padding) = code.split_at(code.len() - 4 * dwords(code).rev().take_while(|&it| it == S_CODE_END).count());
    let code = [&damaged(text, &mut rng)[..], if rng.bool() { padding } else { &[] }].concat();
    match rng.u32(..4) {
        0 => case.input = Input::new(&code),
        _ => case.input.code = (&code).into(),
    }
    (case.host, case.options) = (rng.u8(..), rng.u8(..) & rng.u8(..) & rng.u8(..));
    case
}
