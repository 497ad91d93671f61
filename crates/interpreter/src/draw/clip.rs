//! Clipping and the viewport transform: from exported positions to an outline on the screen.

use std::array::from_fn;

use rdna_recomp_state::registers::reg::{
    self, PA_CL_CLIP_CNTL as CLIP, PA_CL_VS_OUT_CNTL as OUT, PA_CL_VTE_CNTL as VTE,
};
use rdna_recomp_state::registers::{Field, Registers};

use super::Pipeline;
use super::assembly::Shape;
use super::vertices::Vertex;
use crate::bits::{field, set_bits};

/// Outlines are cut this many pixels from the origin, far outside any target.
const GUARD_BAND: f64 = 32768.0;
/// `PA_CL_VTE_CNTL` and `PA_CL_CLIP_CNTL` where they are not given: the whole transform, and depth from 0 to 1.
const USUAL_TRANSFORM: u32 = 0x43f;
const USUAL_CLIPPING: u32 = 1 << 19;

/// Window coordinates times w, and w.
pub(super) type Position = [f64; 4];

/// A primitive on the screen.
pub(super) struct Projected {
    /// Three corners that span its planes. A point's are those of its square, and a line's third lies beside its first.
    pub corners: [Position; 3],
    /// A convex polygon, in pixels.
    pub outline: Vec<[f64; 2]>,
    pub layer: u32,
    /// Left, top, width and height.
    pub viewport: [u32; 4],
}

/// A corner of a polygon that is being clipped, with its distance from each plane.
#[derive(Clone)]
struct Corner {
    position: Position,
    distances: Vec<f64>,
}

/// A vertex's exports after its position.
struct Extras {
    point_size: Option<f64>,
    layer: u32,
    viewport: u32,
    distances: [f64; 8],
}

fn float(bits: u32) -> f64 {
    f32::from_bits(bits).into()
}

fn on_screen([x, y, _, w]: Position) -> [f64; 2] {
    [x / w, y / w]
}

/// The corner `position`, moved by so many pixels.
fn moved([x, y, z, w]: Position, [right, down]: [f64; 2]) -> Position {
    [x + right * w, y + down * w, z, w]
}

impl Extras {
    /// The vectors that `PA_CL_VS_OUT_CNTL` enables follow the position without gaps.
    fn new(registers: &Registers, vertex: &Vertex) -> Self {
        let mut exported = vertex.positions[1..].iter().copied();
        let [misc, low, high] = [OUT::VS_OUT_MISC_VEC_ENA, OUT::VS_OUT_CCDIST0_VEC_ENA, OUT::VS_OUT_CCDIST1_VEC_ENA]
            .map(|enable| registers.flag(enable).then(|| exported.next()).flatten().unwrap_or_default());
        Self {
            point_size: registers.flag(OUT::USE_VTX_POINT_SIZE).then(|| {
                let limit = |field| registers.given_field(field).map(|eighths| f64::from(eighths) / 8.0);
                let raised = float(misc[0]).max(limit(reg::PA_SU_POINT_MINMAX::MIN_SIZE).unwrap_or(0.0));
                raised.min(limit(reg::PA_SU_POINT_MINMAX::MAX_SIZE).unwrap_or(f64::INFINITY))
            }),
            layer: registers.field(OUT::USE_VTX_RENDER_TARGET_INDX) * field(misc[2], 0, 16),
            viewport: registers.field(OUT::USE_VTX_VIEWPORT_INDX) * field(misc[2], 16, 4),
            distances: from_fn(|n| float([low, high][n / 4][n % 4])),
        }
    }
}

impl Pipeline<'_> {
    pub(super) fn last_vertex_provokes(&self) -> bool {
        self.registers.flag(reg::PA_SU_SC_MODE_CNTL::PROVOKING_VTX_LAST)
    }

    pub(super) fn provoking<'v, T>(&self, corners: &'v [T]) -> &'v T {
        &corners[if self.last_vertex_provokes() { corners.len() - 1 } else { 0 }]
    }

    fn clip_flag(&self, field: Field) -> bool {
        field.extract(self.registers.given(reg::PA_CL_CLIP_CNTL).unwrap_or(USUAL_CLIPPING)) != 0
    }

    fn transform_flag(&self, field: Field) -> bool {
        field.extract(self.registers.given(reg::PA_CL_VTE_CNTL).unwrap_or(USUAL_TRANSFORM)) != 0
    }

    /// `None` if nothing of the primitive is left.
    pub(super) fn project(&mut self, shape: Shape, vertices: &[Vertex]) -> Option<Projected> {
        let extras: Vec<_> = vertices.iter().map(|vertex| Extras::new(self.registers, vertex)).collect();
        let culled = |n: u32| extras.iter().all(|extras| extras.distances[n as usize] < 0.0);
        if self.clip_flag(CLIP::DX_RASTERIZATION_KILL)
            || set_bits(self.registers.field(OUT::CULL_DIST_ENA).into()).any(culled)
            || self.user_planes(true).any(|plane| {
                vertices.iter().all(|vertex| self.plane_distance(plane, vertex.positions[0].map(float)) < 0.0)
            })
        {
            return None;
        }
        let &Extras { layer, viewport, point_size, .. } = self.provoking(&extras);
        let viewport = *self.frame.viewports.get(viewport as usize).unwrap_or(&self.frame.viewports[0]);
        let mut polygon: Vec<_> =
            vertices.iter().zip(&extras).map(|(vertex, extras)| self.corner(vertex, extras, viewport)).collect();
        if polygon.iter().any(|corner| corner.position.iter().any(|v| !v.is_finite()) || corner.position == [0.0; 4]) {
            self.scheduler.report.unusable_primitives += 1;
            return None;
        }
        let given: Vec<_> = polygon.iter().map(|corner| corner.position).collect();
        if shape == Shape::Rectangle {
            complete_rectangle(&mut polygon);
        }
        let clipped: Vec<_> = clip(polygon).into_iter().map(|corner| on_screen(corner.position)).collect();
        let &[x, y] = clipped.first()?;
        let (corners, outline) = match shape {
            Shape::Triangle | Shape::Rectangle => ([given[0], given[1], given[2]], clipped),
            Shape::Point => {
                use reg::PA_SU_POINT_SIZE::{HEIGHT, WIDTH};
                // The register holds half the size, with four bits of fraction.
                let fixed = |side| {
                    self.registers
                        .given(reg::PA_SU_POINT_SIZE)
                        .map_or(1.0, |_| f64::from(self.registers.field(side)) / 8.0)
                };
                let [a, b] =
                    [WIDTH, HEIGHT].map(|side| point_size.unwrap_or_else(|| fixed(side)).clamp(0.0, GUARD_BAND) / 2.0);
                let outline = vec![[x - a, y - b], [x + a, y - b], [x + a, y + b], [x - a, y + b]];
                ([[-a, -b], [a, -b], [-a, b]].map(|by| moved(given[0], by)), outline)
            }
            Shape::Line => {
                // Clipping a polygon of two corners leaves each end once or twice.
                let &[end_x, end_y] =
                    clipped.iter().max_by(|p, q| (p[0] - x).hypot(p[1] - y).total_cmp(&(q[0] - x).hypot(q[1] - y)))?;
                let twice_length = 2.0 * (end_x - x).hypot(end_y - y);
                let [a, b] = [(y - end_y) / twice_length, (end_x - x) / twice_length];
                let outline = vec![[x - a, y - b], [end_x - a, end_y - b], [end_x + a, end_y + b], [x + a, y + b]];
                ([given[0], given[1], moved(given[0], [a, b])], outline)
            }
        };
        Some(Projected { corners, outline, layer, viewport })
    }

    fn corner(&self, vertex: &Vertex, extras: &Extras, viewport: [u32; 4]) -> Corner {
        let [x, y, z, w] = vertex.positions[0].map(float);
        // The shader may have divided already, and may export 1/w.
        let w = if self.transform_flag(VTE::VTX_W0_FMT) { w } else { w.recip() };
        let undivided = |value: f64, divided| if self.transform_flag(divided) { value * w } else { value };
        let (x, y, z) = (undivided(x, VTE::VTX_XY_FMT), undivided(y, VTE::VTX_XY_FMT), undivided(z, VTE::VTX_Z_FMT));

        let [left, top, width, height] = viewport.map(f64::from);
        let (top, height) = if self.frame.flip_y { (top + height, -height) } else { (top, height) };
        let starts_at_zero = self.clip_flag(CLIP::DX_CLIP_SPACE_DEF);
        let transform = |value: f64, [scale, offset]: [f64; 2], [scales, offsets]: [Field; 2]| {
            let scaled = if self.transform_flag(scales) { value * scale } else { value };
            if self.transform_flag(offsets) { scaled + offset * w } else { scaled }
        };
        let position = [
            transform(x, [width / 2.0, left + width / 2.0], [VTE::VPORT_X_SCALE_ENA, VTE::VPORT_X_OFFSET_ENA]),
            transform(y, [height / 2.0, top + height / 2.0], [VTE::VPORT_Y_SCALE_ENA, VTE::VPORT_Y_OFFSET_ENA]),
            transform(
                z,
                if starts_at_zero { [1.0, 0.0] } else { [0.5, 0.5] },
                [VTE::VPORT_Z_SCALE_ENA, VTE::VPORT_Z_OFFSET_ENA],
            ),
            w,
        ];

        let mut distances: Vec<_> =
            position[..2].iter().flat_map(|v| [GUARD_BAND * w + v, GUARD_BAND * w - v]).collect();
        if !self.clip_flag(CLIP::CLIP_DISABLE) {
            distances.extend((!self.clip_flag(CLIP::ZCLIP_NEAR_DISABLE)).then_some(if starts_at_zero {
                z
            } else {
                z + w
            }));
            distances.extend((!self.clip_flag(CLIP::ZCLIP_FAR_DISABLE)).then_some(w - z));
            distances.extend(
                set_bits(self.registers.field(OUT::CLIP_DIST_ENA).into()).map(|n| extras.distances[n as usize]),
            );
            distances.extend(self.user_planes(false).map(|plane| self.plane_distance(plane, [x, y, z, w])));
        }
        Corner { position, distances }
    }

    /// The user planes that only cull, or those that clip. An exported distance takes the place of a plane.
    fn user_planes(&self, only_cull: bool) -> impl Iterator<Item = u32> + use<> {
        let exported = self.registers.field(OUT::CLIP_DIST_ENA) | self.registers.field(OUT::CULL_DIST_ENA);
        let applies = !self.clip_flag(CLIP::CLIP_DISABLE) && self.clip_flag(CLIP::UCP_CULL_ONLY_ENA) == only_cull;
        set_bits((self.registers.field(CLIP::UCP_ENA) & !exported).into()).filter(move |_| applies)
    }

    fn plane_distance(&self, plane: u32, position: Position) -> f64 {
        (0..)
            .zip(position)
            .map(|(axis, part)| part * float(self.registers.get(reg::PA_CL_UCP_0_X.at(4 * plane + axis))))
            .sum()
    }
}

impl Corner {
    /// The weighted sum of some corners.
    fn sum(terms: &[(f64, &Corner)]) -> Corner {
        let total = |part: &dyn Fn(&Corner) -> f64| terms.iter().map(|(weight, corner)| weight * part(corner)).sum();
        Corner {
            position: from_fn(|n| total(&|corner| corner.position[n])),
            distances: (0..terms[0].1.distances.len()).map(|n| total(&|corner| corner.distances[n])).collect(),
        }
    }
}

/// Adds the fourth corner, across the longest side.
fn complete_rectangle(corners: &mut Vec<Corner>) {
    let opposite_side = |n: usize| {
        let [[ax, ay], [bx, by]] = [1, 2].map(|step| on_screen(corners[(n + step) % 3].position));
        (bx - ax).hypot(by - ay)
    };
    let right_angle = (0..3).max_by(|&a, &b| opposite_side(a).total_cmp(&opposite_side(b))).unwrap_or(0);
    corners.rotate_left(right_angle);
    let fourth = Corner::sum(&[(-1.0, &corners[0]), (1.0, &corners[1]), (1.0, &corners[2])]);
    corners.insert(2, fourth);
}

/// Sutherland and Hodgman's algorithm: cuts off what lies behind each plane in turn.
fn clip(mut polygon: Vec<Corner>) -> Vec<Corner> {
    for plane in 0..polygon[0].distances.len() {
        let is_inside = |corner: &Corner| corner.distances[plane] >= 0.0;
        if polygon.iter().all(is_inside) {
            continue;
        }
        let mut kept = Vec::new();
        for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            kept.extend(is_inside(from).then(|| from.clone()));
            if is_inside(from) != is_inside(to) {
                let share = from.distances[plane] / (from.distances[plane] - to.distances[plane]);
                kept.push(Corner::sum(&[(1.0 - share, from), (share, to)]));
            }
        }
        polygon = kept;
    }
    polygon
}
