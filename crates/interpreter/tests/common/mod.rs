//! Inputs that reach the corners of integer and float arithmetic.

/// A word whose bits are random, near a power of two, or an `f16` pair, `f32` or upper half of an
/// `f64` at the edge of its range.
pub fn awkward_word(random: &mut fastrand::Rng) -> u32 {
    const EDGES: [u32; 10] = [
        0,
        0x0080_0000,
        0x3f80_0000,
        0x4b00_0000,
        0x7f80_0000,
        0x0010_0000,
        0x3ff0_0000,
        0x7ff0_0000,
        0x0400_7c00,
        0x7c00_3c00,
    ];
    let magnitude = match random.u32(..6) {
        0 => (1u32 << random.u32(..32)).wrapping_add_signed(random.i32(-2..=2)),
        1 => EDGES[random.usize(..EDGES.len())].wrapping_add_signed(random.i32(-1..=1)),
        2 => random.u32(..) >> random.u32(..32),
        3 => random.u32(0x3c00_0000..0x4400_0000) & u32::MAX << random.u32(..24),
        _ => random.u32(..),
    };
    magnitude ^ u32::from(random.bool()) << 31
}

pub fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

pub fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}
