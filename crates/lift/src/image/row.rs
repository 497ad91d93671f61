//! Instructions that move a row of texels: `_by2`, `_pck4`, `image_gather8h_pck` and the like.
//!
//! AMD says which formats they allow: those whose row fits four dwords. Measurements of the loads show the rest. The
//! texels follow each other from the left with no gaps, the row starts at a multiple of its length, and it is in range
//! only if a row from the given x would end inside the image.

use rdna_recomp_ir::image::{Operands, Parts};
use rdna_recomp_ir::{Builder, Value};
use rdna_recomp_state::images::ImageFormat;

use super::size;

const DATA_BYTES: u32 = 16;
/// No image is this wide.
const OUTSIDE: u32 = 1 << 30;

/// How a row lies in four dwords.
pub struct Row {
    /// The bytes that a texel may take, each with whether the image's texels take that many.
    sizes: Vec<(u32, Value)>,
}

/// Moves an address to the start of its row of `texels`, or outside the image. Gives whether the row is inside.
pub fn align(b: &mut Builder, descriptor: &[Value; 8], operands: &mut Operands, texels: u8) -> Value {
    let (x, texels) = (operands.coordinates[0], u32::from(texels));
    let [width, ..] = size::query(b, descriptor, operands.lod.unwrap_or(Value::ZERO));
    let near = b.umin(x, OUTSIDE);
    let (end, start) = (b.add(near, texels), b.and(x, !(texels - 1)));
    let fits = b.ule(end, width);
    operands.coordinates[0] = b.select(fits, start, OUTSIDE);
    fits
}

/// The address of the texel `step` places to the right.
pub fn moved(b: &mut Builder, operands: &Operands, step: u8) -> Operands {
    let mut operands = operands.clone();
    operands.coordinates[0] = b.add(operands.coordinates[0], u32::from(step));
    operands
}

impl Row {
    pub fn new(b: &mut Builder, descriptor: &[Value; 8], texels: u8, packed: bool) -> Self {
        let size_of = |format: ImageFormat| u32::from(if packed { format.block_bytes } else { 4 * format.components });
        let possible = [1, 2, 4, 8].into_iter().filter(|size| size * u32::from(texels) <= DATA_BYTES);
        let sizes = possible.filter(|&size| packed || size >= 4).map(|size| {
            (
                size,
                b.has_format(descriptor, |format| {
                    ImageFormat::of(format).filter(ImageFormat::is_uncompressed).map(size_of) == Some(size)
                }),
            )
        });
        Self { sizes: sizes.collect() }
    }

    /// The four dwords of a row of `Vec4`s. They are zero for a format that is not allowed.
    pub fn join(&self, b: &mut Builder, texels: &[Value]) -> [Value; 4] {
        self.sizes.iter().fold([Value::ZERO; 4], |other, &(size, chosen)| {
            let mut data = [Value::ZERO; 4];
            for (start, &texel) in (0..).step_by(size as usize).zip(texels) {
                for dword in 0..size.div_ceil(4) as usize {
                    let (at, part) = (start as usize / 4 + dword, b.extract(texel, dword));
                    let part = b.shl(part, start % 4 * 8u32);
                    data[at] = b.or(data[at], part);
                }
            }
            std::array::from_fn(|at| b.select(chosen, data[at], other[at]))
        })
    }

    /// The data of one texel of a row. What lies past the texel's size is left for the store to drop.
    pub fn texel(&self, b: &mut Builder, data: &[Value], step: u8) -> Parts {
        self.sizes.iter().fold(Parts::from_buf([Value::ZERO; 4]), |mut texel, &(size, chosen)| {
            let start = u32::from(step) * size;
            for (part, &dword) in texel.iter_mut().zip(&data[start as usize / 4..]).take(size.div_ceil(4) as usize) {
                let shifted = b.shr(dword, start % 4 * 8);
                *part = b.select(chosen, shifted, *part);
            }
            texel
        })
    }
}
