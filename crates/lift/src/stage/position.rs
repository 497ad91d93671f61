//! From an exported position to Vulkan's clip space, and its distances from the planes that the pipeline lacks.

use rdna_recomp_abi::interface::ClipSpace;
use rdna_recomp_ir::{Builder, Op, Value};
use rdna_recomp_state::graphics::{Clipping, USER_PLANES};
use rdna_recomp_state::reg;

use super::register;

/// The position before any division by w.
pub fn undivided(b: &mut Builder, clipping: &Clipping, position: [Value; 4]) -> [Value; 4] {
    let [x, y, z, w] = position.map(|channel| if channel == Value::UNDEF { Value::ZERO } else { channel });
    let w = if clipping.inverts_w { b.unary(Op::FRcp, w) } else { w };
    let [xy, depth] = clipping.is_divided;
    let [x, y, z] =
        [(x, xy), (y, xy), (z, depth)].map(|(part, is_divided)| if is_divided { b.fmul(part, w) } else { part });
    [x, y, z, w]
}

pub fn distance(b: &mut Builder, clipping: &Clipping, plane: u32, position @ [.., z, w]: [Value; 4]) -> Value {
    match plane.checked_sub(USER_PLANES) {
        Some(0) if clipping.negative_depth => b.fadd(z, w),
        Some(0) => z,
        Some(_) => b.fsub(w, z),
        None => {
            let terms = (0..).zip(position).map(|(axis, part)| {
                let factor = register(b, reg::PA_CL_UCP_0_X.at(4 * plane + axis));
                b.fmul(part, factor)
            });
            let terms: Vec<_> = terms.collect();
            terms[1..].iter().fold(terms[0], |sum, &term| b.fadd(sum, term))
        }
    }
}

/// What the host's `Position` gets.
pub fn for_host(b: &mut Builder, clipping: &Clipping, [x, y, z, w]: [Value; 4]) -> Value {
    // The hardware drops a primitive that has a position of all zeros, where hosts may divide by it and stretch the
    // primitive across the screen. Far behind the near plane, the vertex is clipped before any division. What is left
    // has no area, since the vertex adds nothing to x, y and w. Without a near plane, only a NaN can drop it.
    const FAR_BEHIND: f32 = -1e30;
    let is_zero = [w, x, y, z].into_iter().fold(Value::TRUE, |all, channel| {
        let is_zero = b.feq(channel, 0.0);
        b.and(all, is_zero)
    });
    let mut parts = [x, y, z];
    if let Some(enables) = clipping.window {
        for (axis, part) in (0..).zip(&mut parts) {
            let [scale, offset] = [0, 1].map(|which| {
                let number = 2 * axis + which;
                enables[number as usize].then(|| register(b, reg::PA_CL_VPORT_XSCALE.at(number)))
            });
            *part = scale.map_or(*part, |scale| b.fmul(*part, scale));
            *part = offset.map(|offset| b.fmul(offset, w)).map_or(*part, |offset| b.fadd(*part, offset));
            if axis < 2 {
                let pixels = b.unary(Op::Rescale, *part);
                let across = b.fmul(pixels, 2.0 / f64::from(ClipSpace::WINDOW_SIZE));
                *part = b.fsub(across, w);
            }
        }
    } else if clipping.converts_depth {
        let sum = b.fadd(z, w);
        parts[2] = b.fmul(sum, 0.5);
    }
    let mut position = [parts[0], parts[1], parts[2], w];
    let (channel, stand_in) = if clipping.clamps_depth { (3, f32::NAN) } else { (2, FAR_BEHIND) };
    position[channel] = b.select(is_zero, stand_in.to_bits(), position[channel]);
    b.vector(&position)
}
