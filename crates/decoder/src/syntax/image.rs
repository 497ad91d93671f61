//! The syntax of image instructions.

use super::Class::{Sgpr, Vgpr, Vgprs};
use super::memory::flags;
use super::policy::caches;
use super::{Dialect, Number, OperandSlot, Piece, Visitor, names};
use crate::asm::cursor::{Cursor, Parsed};
use crate::{AtomicOp, Dim, Encoding, Generation, Image, ImageAction, ImageOp, Info, Operand};

pub(super) fn image(info: &Info, image: &mut Image, v: &mut impl Visitor) {
    let Some(op) = info.image() else { return };
    let is_ray = matches!(op.action, ImageAction::IntersectRay(_));
    if is_ray {
        (image.dmask, image.unorm, image.r128) = (0xf, info.generation == Generation::Gfx10, true);
        v.flag("a16", &mut image.a16);
    } else {
        modifiers(info, image, v);
    }

    let data_dwords = shown_data_dwords(info, op, image);
    v.registers(Vgpr, &mut image.vdata, data_dwords.unwrap_or_else(|fallback| fallback));
    let count = image.address_dwords(op);
    match info.generation {
        Generation::Gfx7 => v.registers(Vgprs, &mut image.vaddr[0], count),
        Generation::Gfx10 if v.looks_like(0, |word| word == "[", image.nsa_dwords > 0) => {
            let listed = if data_dwords.is_ok() { count } else { 2 };
            v.piece(&mut AddressList { image, sizes: &vec![1; listed.into()] });
            image.nsa_dwords = (count - 1).div_ceil(4);
        }
        Generation::Gfx10 => v.registers(Vgpr, &mut image.vaddr[0], if data_dwords.is_ok() { count } else { 1 }),
        Generation::Gfx12 if v.looks_like(0, |word| word == "[", count > 1) => {
            let sizes = image.address_groups(info);
            v.piece(&mut AddressList { image, sizes: &sizes[..sizes.partition_point(|&size| size > 0)] });
        }
        Generation::Gfx12 => v.registers(Vgpr, &mut image.vaddr[0], count),
    }
    v.registers(Sgpr, &mut image.resource, if is_ray { 4 } else { 8 });
    if op.has_sampler() {
        v.registers(Sgpr, &mut image.sampler, 4);
    }
}

fn modifiers(info: &Info, image: &mut Image, v: &mut impl Visitor) {
    v.number("dmask", &mut image.dmask, Number::hex(0..=0xf));
    if info.generation != Generation::Gfx7 {
        let has_dim = v.choice("dim", &mut image.dim, &Dim::ALL, &names::DIMS);
        v.require(has_dim, "expected a dimension, such as dim:SQ_RSRC_IMG_2D");
    }
    if info.encoding != Encoding::Vimage {
        v.flag("unorm", &mut image.unorm);
    }
    caches(info, &mut image.policy, [&mut image.glc, &mut image.slc, &mut image.dlc], v);
    v.flag("r128", &mut image.r128);
    if info.generation == Generation::Gfx7 {
        let mut is_array = image.dim == Dim::D2Array;
        flags([("tfe", &mut image.tfe), ("lwe", &mut image.lwe), ("da", &mut is_array)], v);
        return image.dim = if is_array { Dim::D2Array } else { Dim::D2 };
    }
    flags([("a16", &mut image.a16), ("tfe", &mut image.tfe)], v);
    if info.encoding != Encoding::Vimage {
        v.flag("lwe", &mut image.lwe);
    }
    v.flag("d16", &mut image.d16);
}

/// The size of the data as LLVM counts it. Where LLVM has no form of that size, it shows the one that it tried first,
/// whose size is the error, and does not work out the size of the address either.
fn shown_data_dwords(info: &Info, op: ImageOp, image: &Image) -> Result<u8, u8> {
    // A status dword counts for `tfe` alone.
    let dwords = Image { lwe: false, ..*image }.data_dwords(op);
    match op.action {
        _ if info.generation == Generation::Gfx7 => Ok(dwords),
        ImageAction::Atomic(AtomicOp::CompareSwap | AtomicOp::FCompareSwap) if !(2..=5).contains(&dwords) => Err(2),
        ImageAction::Atomic(AtomicOp::CompareSwap | AtomicOp::FCompareSwap) => Ok(dwords),
        ImageAction::Atomic(_) if dwords > 3 => Err(1),
        _ => Ok(dwords),
    }
}

/// The address of an image instruction, as a list of ranges with these sizes: `[v4, v9, v[2:3]]`.
struct AddressList<'a> {
    image: &'a mut Image,
    sizes: &'a [u8],
}

impl Piece for AddressList<'_> {
    fn print(&self, dialect: Dialect) -> String {
        let mut next = 0;
        let ranges = self.sizes.iter().map(|&size| {
            let first = self.image.address(next);
            next += usize::from(size);
            crate::print::operand_text(Operand::Vgpr(first), size, dialect)
        });
        format!("[{}]", ranges.collect::<Vec<_>>().join(", "))
    }

    fn parse(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        cursor.expect("[")?;
        let (mut ranges, count) = (Vec::new(), self.sizes.len());
        for &size in self.sizes {
            if !ranges.is_empty() && !cursor.eat(",") {
                return Err(cursor.expected(&format!("{count} address registers")));
            }
            ranges.push((cursor.operand(OperandSlot::registers(Vgpr, size))?.0.code() as u8, size));
        }
        self.image.list_addresses(ranges.into_iter());
        if cursor.eat("]") { Ok(()) } else { Err(cursor.expected(&format!("only {count} address registers"))) }
    }
}
