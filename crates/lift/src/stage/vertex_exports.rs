//! Position and parameter exports. Each writes variables under EXEC, which an epilogue turns into the host's outputs.

use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::Export;
use rdna_recomp_ir::graphics::{Output, Port, Slot, scalar_outputs};
use rdna_recomp_ir::{Op, Value};
use rdna_recomp_state::graphics::{LAYER_BITS, VIEWPORT_BITS, VIEWPORT_SHIFT, VertexLayout};
use rdna_recomp_state::reg;
use rdna_recomp_state::stages::VertexState;

use super::position;
use crate::cx::Cx;
use crate::variables::Var;

/// The position exports come first, then the parameters.
const POSITIONS: u32 = 4;
/// Channels of the miscellaneous vector.
const POINT_SIZE: usize = 0;
const ROUTING: usize = 2;

pub struct VertexExports<'a> {
    state: &'a VertexState,
    /// With as many parameters as the code exports.
    layout: VertexLayout,
    /// The vectors that some instruction exports.
    written: u64,
}

fn variable(vector: u32, channel: usize) -> Var {
    Var::output(4 * vector as usize + channel)
}

impl<'a> VertexExports<'a> {
    pub fn new(state: &'a VertexState) -> Self {
        Self { state, layout: state.layout, written: 0 }
    }

    /// Any export but the primitive's.
    pub fn export(&mut self, cx: &mut Cx<'_>, export: Export) -> Result<(), Fault> {
        let vector = match export.target {
            Export::NULL => return Ok(()),
            Export::POS0..Export::PRIM => self.position((export.target - Export::POS0).into())?,
            Export::PARAM0.. => POSITIONS + self.parameter((export.target - Export::PARAM0).into())?,
            _ => {
                return Err(Fault::invalid(format!(
                    "a `{}` shader cannot export to this target",
                    cx.source.state.stage
                )));
            }
        };
        if export.compressed {
            return Err(Fault::unsupported("positions and parameters cannot be compressed"));
        }
        for channel in (0..4).filter(|channel| export.enable >> channel & 1 != 0) {
            let value = cx.vgpr(export.src[channel]);
            cx.merge(variable(vector, channel), value);
        }
        self.written |= 1 << vector;
        Ok(())
    }

    fn position(&self, number: u32) -> Result<u32, Fault> {
        if number >= self.layout.positions() {
            return Err(Fault::invalid(format!("position {number} is exported, but {}", self.enabled_positions())));
        }
        Ok(number)
    }

    fn enabled_positions(&self) -> String {
        use reg::PA_CL_VS_OUT_CNTL::VS_OUT_MISC_VEC_ENA;
        let count = self.layout.positions();
        format!("{VS_OUT_MISC_VEC_ENA}, VS_OUT_CCDIST0_VEC_ENA and VS_OUT_CCDIST1_VEC_ENA make {count} in all")
    }

    fn parameter(&mut self, number: u32) -> Result<u32, Fault> {
        use reg::SPI_VS_OUT_CONFIG::{NO_PC_EXPORT, PRIM_EXPORT_COUNT, VS_EXPORT_COUNT};
        let count = self.layout.parameters;
        if self.state.primitive_parameters {
            return Err(Fault::unsupported(format!("{PRIM_EXPORT_COUNT} asks for parameters of primitives")));
        }
        if number >= count && self.state.counts_parameters {
            let field = if count == 0 { NO_PC_EXPORT } else { VS_EXPORT_COUNT };
            return Err(Fault::invalid(format!("parameter {number} is exported, but {field} makes room for {count}")));
        }
        self.layout.parameters = count.max(number + 1);
        Ok(number)
    }

    /// Everything that the rasterizer and a pixel shader may read, whether or not the code exports it.
    pub fn outputs(&self, cx: &mut Cx<'_>) -> Result<Vec<Output>, Fault> {
        let layout = &self.layout;
        if let Some(missing) = (1..layout.positions()).find(|number| self.written >> number & 1 == 0) {
            return Err(Fault::invalid(format!(
                "position {missing} is never exported, but {}",
                self.enabled_positions()
            )));
        }
        let mut outputs = Vec::with_capacity(layout.parameters as usize + 1);
        let mut put = |slot, value| outputs.push(Output { port: Port::output(slot), element: None, value });
        let read = |cx: &mut Cx<'_>, vector| [0, 1, 2, 3].map(|channel| cx.get(variable(vector, channel)));

        let position = read(cx, 0);
        let position = position::undivided(&mut cx.b, &layout.clipping, position);
        put(Slot::Position, position::for_host(&mut cx.b, &layout.clipping, position));
        for parameter in 0..layout.parameters {
            let channels = read(cx, POSITIONS + parameter);
            put(Slot::Location(parameter), cx.b.vector(&channels));
        }
        let misc = layout.misc.map_or([Value::ZERO; 4], |vector| read(cx, vector));
        let b = &mut cx.b;
        let routing = [b.field(misc[ROUTING], 0, LAYER_BITS), b.field(misc[ROUTING], VIEWPORT_SHIFT, VIEWPORT_BITS)];
        if let Some(location) = layout.routing_location() {
            put(Slot::Location(location), b.vector(&[routing[0], routing[1], Value::ZERO, Value::ZERO]));
        }
        let members = |set: u8| (0..8).filter(move |number| set >> number & 1 != 0);
        for (port, element) in scalar_outputs(layout) {
            let value = match (port.slot, layout.point_limits.map(|limits| limits.map(|it| f64::from(it) / 8.0))) {
                (Slot::PointSize, _) if !layout.point_size => cx.b.f32(layout.fixed_point_eighths as f32 / 8.0),
                (Slot::PointSize, Some([least, most])) => cx.b.fclamp(misc[POINT_SIZE], least, most),
                (Slot::PointSize, None) => misc[POINT_SIZE],
                (Slot::Layer, _) => routing[0],
                (Slot::ViewportIndex, _) => routing[1],
                (slot, _) => {
                    let kind = usize::from(slot == Slot::CullDistance);
                    let exported = members([layout.clip, layout.cull][kind]).map(|number| (number, false));
                    let planes = members(layout.clipping.planes[kind]).map(|number| (number, true));
                    match exported.chain(planes).nth(element.unwrap_or(0) as usize).unwrap_or_default() {
                        (plane, true) => position::distance(&mut cx.b, &layout.clipping, plane as u32, position),
                        (n, false) => {
                            layout.distances[n / 4].map_or(Value::ZERO, |vector| cx.get(variable(vector, n % 4)))
                        }
                    }
                }
            };
            let value = if port.slot == Slot::PointSize { cx.b.unary(Op::Rescale, value) } else { value };
            outputs.push(Output { port, element, value });
        }
        Ok(outputs)
    }
}
