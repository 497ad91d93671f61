//! Turns a primitive's parameters into the attributes that its pixels read, as `SPI_PS_INPUT_CNTL_n` says.

use std::array::from_fn;

use rdna_recomp_state::registers::Field;
use rdna_recomp_state::registers::reg::{SPI_INTERP_CONTROL_0 as SPRITE, SPI_PS_INPUT_CNTL as INPUT};

use super::Pipeline;
use super::assembly::Shape;
use super::vertices::Vertex;
use crate::bits::{bit, field};
use crate::interpolate::Attributes;
use crate::number::{F16, F32, Float, Rounding};

/// One channel of one attribute, at the three corners that span the primitive.
type Corners = [u64; 3];

impl Pipeline<'_> {
    pub(super) fn attributes(&self, shape: Shape, vertices: &[Vertex]) -> Attributes {
        from_fn(|attribute| from_fn(|channel| self.attribute(shape, vertices, attribute as u32, channel)))
    }

    /// P10, P20 and P0.
    fn attribute(&self, shape: Shape, vertices: &[Vertex], attribute: u32, channel: usize) -> [u32; 3] {
        let control = |field: Field| self.registers.field(field.at(attribute));
        let (offset, is_flat) = (control(INPUT::OFFSET), control(INPUT::FLAT_SHADE) != 0);
        let of_vertex = |vertex: &Vertex| vertex.parameters[offset as usize % 32][channel];
        let exported: [u32; 3] = from_fn(|corner| of_vertex(vertices.get(corner).unwrap_or(&vertices[0])));
        // Asking for both the default and a flat value means the vertices' own values.
        if is_flat && bit(offset, 5) {
            return [exported[1], exported[2], exported[0]];
        }
        let exported = if is_flat { [of_vertex(self.provoking(vertices)); 3] } else { exported };

        // An f32, or one of a pair of f16s.
        let part = |float: Float, start: u32, default: Option<Field>, sprite: Field| {
            let encode = |value: f64| float.encode(value, Rounding::NearestEven);
            let is_sprite = shape == Shape::Point && control(sprite) != 0;
            let corners: Corners = match (self.sprite(channel).filter(|_| is_sprite), default) {
                (Some(values), _) => values.map(encode),
                // The default's low bit is alpha, and its high bit the other channels.
                (_, Some(default)) => [encode(field(control(default), u32::from(channel < 3), 1).into()); 3],
                _ => exported.map(|dword| field(dword, start, 1 + float.exponent_bits + float.fraction_bits).into()),
            };
            let from_first =
                |other| if other == corners[0] { 0 } else { encode(float.value(other) - float.value(corners[0])) };
            [from_first(corners[1]), from_first(corners[2]), corners[0]].map(|bits| (bits as u32) << start)
        };
        let default = bit(offset, 5).then_some(INPUT::DEFAULT_VAL);
        if control(INPUT::FP16_INTERP_MODE) == 0 {
            return part(F32, 0, default, INPUT::PT_SPRITE_TEX);
        }
        let high_default = (control(INPUT::USE_DEFAULT_ATTR1) != 0).then_some(INPUT::DEFAULT_VAL_ATTR1);
        let (low, high) =
            (part(F16, 0, default, INPUT::PT_SPRITE_TEX), part(F16, 16, high_default, INPUT::PT_SPRITE_TEX_ATTR1));
        from_fn(|n| low[n] | high[n])
    }

    /// What replaces a channel at a point's top left, top right and bottom left.
    fn sprite(&self, channel: usize) -> Option<[f64; 3]> {
        let choices = [
            SPRITE::PNT_SPRITE_OVRD_X,
            SPRITE::PNT_SPRITE_OVRD_Y,
            SPRITE::PNT_SPRITE_OVRD_Z,
            SPRITE::PNT_SPRITE_OVRD_W,
        ];
        let t = if self.registers.flag(SPRITE::PNT_SPRITE_TOP_1) { [1.0, 1.0, 0.0] } else { [0.0, 0.0, 1.0] };
        let values =
            [[0.0; 3], [1.0; 3], [0.0, 1.0, 0.0], t].get(self.registers.field(choices[channel]) as usize).copied();
        values.filter(|_| self.registers.flag(SPRITE::PNT_SPRITE_ENA))
    }
}
