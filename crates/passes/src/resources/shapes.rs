//! Keeps, of the copies that lifting makes of a GFX7 image instruction, the one for the shape that the key gives.

use rdna_recomp_ir::image::ImageInfo;
use rdna_recomp_ir::{Function, Op, Ty, Value};
use rdna_recomp_runtime::resources::Key;
use rdna_recomp_state::images::ImageKey;

/// The other copies read registers that the real access does not, which would look like uses to every later pass.
pub fn settle_shapes(f: &mut Function, key: &Key) {
    let is_idle = |value: Value| {
        matches!(f.op(value), Op::ImageRead | Op::ImageQuad | Op::ImageWrite) && {
            let (info, image) = (ImageInfo::from_imm(f[value].imm()), f.args(value)[1]);
            f.op(image) == Op::ImageSlot
                && !info.dim.serves(ImageKey(key.image(f[image].imm())).shape(), info.has_sampler())
        }
    };
    let idle: Vec<_> = f.values().filter(|&value| is_idle(value)).collect();
    for &value in &idle {
        match f.ty(value) {
            Ty::Vec4 => f.replace(value, Op::Vector, &[Value::ZERO; 4], 0),
            Ty::B64 => f.replace(value, Op::Pack, &[Value::ZERO; 2], 0),
            Ty::B32 => f.replace(value, Op::Or, &[Value::ZERO; 2], 0),
            _ => f.retain(f.block_of(value), |other| other != value),
        }
    }
    crate::simplify::simplify(f);
}
