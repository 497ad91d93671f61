//! Stream output from a legacy vertex shader. The code stores its vertices itself, where two SGPRs tell it to.

use rdna_recomp_ir::{Builder, Op, Ty, Value};
use rdna_recomp_runtime::launch::emit::mul_add;
use rdna_recomp_state::reg;
use rdna_recomp_state::stages::StreamOut;

use super::share;
use crate::stage::register;

/// The word with the count of the wave's vertices to store, and the place of the first. The group has `count`
/// primitives from the draw's `first` on. A primitive is stored only if all of it fits in every buffer.
pub fn scalars(b: &mut Builder, state: StreamOut, corners: u32, [first, count]: [Value; 2]) -> [Value; 2] {
    let buffers = (0..).zip(state.buffers).filter(|&(_, is_on)| is_on);
    let most = b.u32(if state.is_on { u32::MAX } else { 0 });
    let fitting = buffers.fold(most, |most, (n, _)| {
        let [size, stride, offset] =
            [reg::VGT_STRMOUT_BUFFER_SIZE_0, reg::VGT_STRMOUT_VTX_STRIDE_0, reg::VGT_STRMOUT_BUFFER_OFFSET_0]
                .map(|first| register(b, first.at(n)));
        let (room, each) = (share(b, size, offset, u32::MAX), b.mul(stride, corners));
        let each = b.umax(each, 1);
        let own = b.binary(Op::UDiv, room, each);
        b.umin(most, own)
    });
    let (stored, wave) = (share(b, fitting, first, count), b.input(Op::WaveIndex, Ty::B32, 0));
    let lanes = b.entry.wave;
    let (vertices, before) = (b.mul(stored, corners), b.mul(wave, lanes));
    let own = share(b, vertices, before, lanes);
    [b.shl(own, 16), mul_add(b, first, corners, before)]
}
