//! Bit fields.

/// The low `width` bits set. Any width from 64 up sets all.
pub(crate) fn ones(width: u32) -> u64 {
    1u64.checked_shl(width).unwrap_or(0).wrapping_sub(1)
}

pub(crate) fn field(word: u32, start: u32, width: u32) -> u32 {
    word >> start & ones(width) as u32
}

pub(crate) fn bit(word: impl Into<u64>, index: u32) -> bool {
    word.into() >> index & 1 != 0
}

/// The low `width` bits of `value` as a signed number.
pub(crate) fn signed(value: u64, width: u32) -> i64 {
    match width {
        0 => 0,
        64.. => value as i64,
        _ => (value << (64 - width)) as i64 >> (64 - width),
    }
}

/// `word` with the `width` bits from `start` replaced by the low bits of `value`.
pub(crate) fn insert(word: u32, start: u32, width: u32, value: u32) -> u32 {
    let mask = (ones(width) << start) as u32;
    word & !mask | value << start & mask
}

/// The numbers of the bits that are set, from the lowest.
pub(crate) fn set_bits(mut mask: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let index = (mask != 0).then(|| mask.trailing_zeros());
        mask &= mask.wrapping_sub(1);
        index
    })
}

/// How many bits of a `width`-bit value lie above its highest one, or all ones if it is zero.
pub(crate) fn first_from_top(value: u64, width: u32) -> u64 {
    match value & ones(width) {
        0 => u64::MAX,
        value => (value.leading_zeros() - (64 - width)).into(),
    }
}

/// Like [`first_from_top`], for the highest bit that differs from the sign.
pub(crate) fn first_unlike_sign(value: u64, width: u32) -> u64 {
    first_from_top(if bit(value, width - 1) { !value } else { value }, width)
}

/// The number of the lowest one of a `width`-bit value, or all ones if it is zero.
pub(crate) fn first_from_bottom(value: u64, width: u32) -> u64 {
    set_bits(value & ones(width)).next().map_or(u64::MAX, u64::from)
}
