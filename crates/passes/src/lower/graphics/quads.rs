//! Reading the other pixels of a quad. Derivatives can do that on any host, and exactly for small whole numbers.

use rdna_recomp_host::{Feature, Host, HostStage};
use rdna_recomp_ir::graphics::{Slot, derivative};
use rdna_recomp_ir::{Builder, Op, Ty, Value};

const AXES: [u32; 2] = [0, derivative::Y];

pub fn any(b: &mut Builder, bit: Value) -> Value {
    let own = b.select(bit, 1f32.to_bits(), 0);
    // The sum is not zero if this pixel's is not, or if its neighbour's differs.
    let sum = AXES.into_iter().fold(own, |sum, axis| {
        let step = b.inst(Op::Derivative, Ty::B32, &[sum], axis);
        let size = b.fabs(step);
        b.fadd(sum, size)
    });
    b.fgt(sum, 0.0)
}

/// Pixel n of each quad gets the value of the pixel in bits 2n + 1 and 2n of `pattern`.
pub fn permute(b: &mut Builder, host: &Host, value: Value, pattern: u32) -> Value {
    if b.ty(value) == Ty::Bool {
        let number = b.select(value, 1, 0);
        let moved = permute(b, host, number, pattern);
        return b.ne(moved, 0);
    }
    let has_quads = host.has(Feature::SubgroupQuad) && host.has_subgroups_in(HostStage::Fragment);
    let sources = [0, 1, 2, 3].map(|pixel| pattern >> (2 * pixel) & 3);
    if has_quads && sources == [sources[0]; 4] {
        return b.inst(Op::QuadBroadcast, Ty::B32, &[value], sources[0]);
    }
    let is_odd = [0, 1].map(|axis| {
        let position = b.load_slot(Slot::FragCoord);
        let coordinate = b.extract(position, axis);
        let whole = b.inst(Op::FToUInRange, Ty::B32, &[coordinate], 0);
        b.test(whole, 1)
    });
    let mut swapped = [Some(value), None, None, None];
    let values = [0, 1, 2, 3].map(|pixel| {
        let bits = sources[pixel as usize] ^ pixel;
        *swapped[bits as usize].get_or_insert_with(|| match has_quads {
            true => b.inst(Op::QuadSwap, Ty::B32, &[value], bits),
            false => swap_by_derivatives(b, value, bits, is_odd),
        })
    });
    let [top, bottom] = [0, 2].map(|left| b.select(is_odd[0], values[left + 1], values[left]));
    b.select(is_odd[1], bottom, top)
}

fn swap_by_derivatives(b: &mut Builder, value: Value, bits: u32, is_odd: [Value; 2]) -> Value {
    let [low, high] = [0, 16].map(|offset| {
        let half = b.field(value, offset, 16);
        let mut number = b.inst(Op::FFromU, Ty::B32, &[half], 0);
        for axis in (0..2).filter(|axis| bits >> axis & 1 != 0) {
            let step = b.inst(Op::Derivative, Ty::B32, &[number], AXES[axis]);
            let (before, after) = (b.fsub(number, step), b.fadd(number, step));
            number = b.select(is_odd[axis], before, after);
        }
        let half = b.inst(Op::FToUInRange, Ty::B32, &[number], 0);
        b.shl(half, offset)
    });
    b.or(low, high)
}
