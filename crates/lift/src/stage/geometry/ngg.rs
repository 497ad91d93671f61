//! An NGG program or a legacy one that needs a workgroup, as a mesh shader or as compute.
//!
//! Primitives fill the groups in order, and no two share a vertex: primitive n has the lanes from n times its corners.
//! Exports go to variables, which the epilogue hands on. The room for them is asked for before the guest's code runs,
//! since Vulkan wants that in uniform flow, so `GS_ALLOC_REQ` does nothing and unused primitives are culled.

use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::{Export, Fields, Inst, Opcode};
use rdna_recomp_ir::graphics::{Mode, Output, Port, Slot};
use rdna_recomp_ir::{Builder, Entry, Global, Model, Op, Ty, Value};
use rdna_recomp_runtime::launch::contract::{self, Constant, Groups, MOST_CORNERS};
use rdna_recomp_runtime::launch::emit::{
    NO_PRIMITIVE, PRIMITIVE_FIELD_BITS, constant, corner_of, divide, mul_add, read, store_vertex, write_if,
};
use rdna_recomp_state::Stage;
use rdna_recomp_state::stages::{Uses, VertexState};

use super::assembly::{corner_position, instance_number, primitive_count, vertex_number};
use super::rings::{InputPrimitive, MSG_GS, MSG_GS_DONE, Rings};
use super::{DomainPoint, fields_of, merged_scalars, share, stream_out, wave_info};
use crate::cx::Cx;
use crate::program::Seam;
use crate::stage::vertex::{MSG_GS_ALLOC_REQ, legacy_scalars};
use crate::stage::vertex_exports::VertexExports;
use crate::stage::{StageCode, foreign_instruction, middle_vgprs, set_vgprs, without_bases};
use crate::variables::Var;
use crate::{Lifted, Source, lift};

/// Lifts a program as a mesh or compute shader. Also gives the outputs of its vertices.
pub fn lift_groups(
    source: &Source<'_>,
    state: &VertexState,
    model: Model,
    groups: Groups,
) -> Result<(Lifted, Vec<Output>), Fault> {
    let mut entry = Entry::new(model, source.wave.lanes(), [groups.lanes, 1, 1]);
    entry.lds_bytes = state.groups.lds_bytes;
    if model == Model::Mesh {
        let [vertices, primitives] = groups.most_outputs();
        entry.modes.push(Mode::Mesh { primitive: state.layout.primitive, vertices, primitives });
    }
    let exports = VertexExports::new(state);
    let rings = state.legacy.map(|legacy| Rings::new(legacy, groups, &mut entry.lds_bytes));
    let mut stage = Ngg { entry, state, groups, exports, rings, room: [Value::ZERO; 2], outputs: Vec::new() };
    Ok((lift(source, &mut stage)?, stage.outputs))
}

struct Ngg<'a> {
    entry: Entry,
    state: &'a VertexState,
    groups: Groups,
    exports: VertexExports<'a>,
    rings: Option<Rings>,
    /// How many vertices and primitives this group may export.
    room: [Value; 2],
    outputs: Vec<Output>,
}

fn has_vertex() -> Var {
    Var::flag(0)
}

fn primitive_word() -> Var {
    Var::output(Var::OUTPUT_COUNT - 1)
}

/// Where a group's primitives come from.
#[derive(Clone, Copy)]
enum Supply {
    /// The draw, which has this many in each instance.
    Draw(Value),
    /// The tessellator's output for this patch of the step.
    Patch(Value),
}

impl Ngg<'_> {
    fn invocations(&self) -> u32 {
        self.groups.invocations.unwrap_or(1)
    }

    /// The group's supply, its first primitive there, and how many it has. Each invocation counts as a primitive.
    fn claim(&self, b: &mut Builder) -> (Supply, Value, Value) {
        let (id, first) = (b.input(Op::GroupId, Ty::B32, 0), constant(b, Constant::FirstGroup));
        let group = b.add(first, id);
        let (supply, group, total) = if self.groups.domain.is_some() {
            let [groups, room] = [Constant::PatchGroups, Constant::PatchPrimitives].map(|which| constant(b, which));
            let [patch, group] = divide(b, group, groups);
            let made = read(b, contract::DOMAIN_COUNTS, patch);
            (Supply::Patch(patch), group, b.umin(made, room))
        } else {
            let (count, instances) = (primitive_count(b), constant(b, Constant::Instances));
            (Supply::Draw(count), group, b.mul(count, instances))
        };
        let (total, most) = (b.mul(total, self.invocations()), constant(b, Constant::GroupPrimitives));
        let first = b.mul(group, most);
        (supply, first, share(b, total, first, most))
    }

    fn input_primitive(&self, b: &mut Builder, supply: Supply, first: Value, corners: Value) -> InputPrimitive {
        let lane = b.input(Op::LocalIndex, Ty::B32, 0);
        let number = b.add(first, lane);
        let [number, invocation] = divide(b, number, self.invocations());
        let id = match supply {
            Supply::Draw(count) => divide(b, number, count)[1],
            Supply::Patch(patch) => DomainPoint::patch_id(b, patch),
        };
        let vertices: [Value; MOST_CORNERS as usize] = std::array::from_fn(|corner| {
            let (vertex, corner) = (mul_add(b, lane, corners, corner as u32), b.u32(corner as u32));
            // The bound lets the wave analysis tell the vertices' part of LDS from the rest.
            let (exists, vertex) = (b.ult(corner, corners), b.umin(vertex, self.groups.most_vertices - 1));
            b.select(exists, vertex, 0)
        });
        InputPrimitive { vertices, id, invocation }
    }

    /// v0 to v4.
    fn primitive_inputs(
        &self,
        b: &mut Builder,
        InputPrimitive { vertices, id, invocation }: InputPrimitive,
    ) -> [Value; 5] {
        let Some(item_size) = self.state.item_size else {
            let word =
                fields_of(b, &[0, 1, 2].map(|corner| (vertices[corner as usize], PRIMITIVE_FIELD_BITS * corner)));
            return [word, Value::ZERO, id, invocation, Value::ZERO];
        };
        let offsets = vertices.map(|vertex| {
            let offset = b.mul(vertex, item_size);
            b.field(offset, 0, 16)
        });
        let pairs = [0, 2, 4].map(|corner| fields_of(b, &[(offsets[corner], 0), (offsets[corner + 1], 16)]));
        [pairs[0], pairs[1], id, invocation, pairs[2]]
    }

    /// v5 to v8, and s4.
    fn vertex_inputs(
        &self,
        cx: &mut Cx<'_>,
        supply: Supply,
        first: Value,
        [corners, vertices]: [Value; 2],
    ) -> ([Value; 4], Value) {
        let b = &mut cx.b;
        let lane = b.input(Op::LocalIndex, Ty::B32, 0);
        let is_used = b.ult(lane, vertices);
        // The other lanes read what the first does, which is in range.
        let lane = b.select(is_used, lane, 0);
        let [primitive, corner] = divide(b, lane, corners);
        let number = b.add(first, primitive);
        let [number, _] = divide(b, number, self.invocations());
        match supply {
            Supply::Draw(count) => {
                let [instance, primitive] = divide(b, number, count);
                let position = corner_position(b, primitive, count, corner);
                let numbers = [vertex_number(b, position), instance_number(b, instance)];
                let [vertex, instance] = without_bases(b, cx.source.state, numbers);
                let [first, second] = middle_vgprs(b, cx.source.target.generation(), self.state.user_vgprs, instance);
                ([vertex, first, second, instance], Value::ZERO)
            }
            Supply::Patch(patch) => {
                let room = constant(b, Constant::PatchPrimitives);
                let primitive = mul_add(b, patch, room, number);
                let index = mul_add(b, primitive, corners, corner);
                let place = read(b, contract::DOMAIN_POINTS, index);
                let point = DomainPoint::new(b, place, patch);
                (point.vgprs, point.off_chip_offset)
            }
        }
    }

    /// A legacy vertex shader has no prologue, and exports no primitives. It finds its primitive's number in v2.
    fn legacy_inputs(
        &self,
        cx: &mut Cx<'_>,
        (supply, first, count): (Supply, Value, Value),
        mut vgprs: [Value; 4],
        off_chip_offset: Value,
    ) {
        let (b, corners) = (&mut cx.b, self.groups.output_corners);
        let lane = b.input(Op::LocalIndex, Ty::B32, 0);
        let [own, _] = divide(b, lane, corners);
        if let Supply::Draw(in_instance) = supply
            && self.state.numbers_primitives
        {
            let number = b.add(first, own);
            vgprs[2] = divide(b, number, in_instance)[1];
        }
        let vertices = (0..corners).map(|corner| (mul_add(b, lane, corners, corner), PRIMITIVE_FIELD_BITS * corner));
        let vertices: Vec<_> = vertices.collect();
        let (word, is_vertex) = (fields_of(b, &vertices), b.ult(own, count));
        let stream_out = self.state.stream_out.map(|state| stream_out::scalars(b, state, corners, [first, count]));
        legacy_scalars(cx, self.state, stream_out.unwrap_or([Value::ZERO; 2]), off_chip_offset);
        set_vgprs(cx, 0, vgprs);
        cx.set(primitive_word(), word);
        cx.set_exec(is_vertex);
    }

    /// This lane's place in the compute route's buffers.
    fn place(&self, b: &mut Builder) -> Value {
        let (group, lane) = (b.input(Op::GroupId, Ty::B32, 0), b.input(Op::LocalIndex, Ty::B32, 0));
        mul_add(b, group, self.groups.lanes, lane)
    }

    fn mesh_outputs(&self, b: &mut Builder, [has_vertex, has_primitive]: [Value; 2], word: Value) {
        let lane = b.input(Op::LocalIndex, Ty::B32, 0);
        let [vertices, primitives] = self.groups.most_outputs();
        let put = |b: &mut Builder, on: Value, port: Port, element: Option<u32>, value: Value| {
            let args: Vec<Value> = [on, value, lane].into_iter().chain(element.map(|element| b.u32(element))).collect();
            let global = b.f.global(Global::Port(port));
            b.inst(Op::Output, Ty::Void, &args, global.0);
        };
        for &Output { port, element, value } in &self.outputs {
            put(b, has_vertex, Port { vertices, ..port }, element, value);
        }
        let is_dropped = b.test(word, NO_PRIMITIVE);
        let word = b.select(is_dropped, 0, word);
        let corners: Vec<Value> = (0..self.groups.output_corners).map(|corner| corner_of(b, word, corner)).collect();
        let corners = b.vector(&corners);
        let port = |slot| Port { vertices: primitives, ..Port::output(slot) };
        put(b, has_primitive, port(Slot::Indices(self.state.layout.primitive)), None, corners);
        // Lavapipe 26 crashes on a flag that is not a constant.
        for (flag, holds) in [(Value::TRUE, is_dropped), (Value::FALSE, b.not(is_dropped))] {
            let on = b.and(has_primitive, holds);
            put(b, on, port(Slot::CullPrimitive), None, flag);
        }
    }
}

impl StageCode for Ngg<'_> {
    fn entry(&self) -> Entry {
        self.entry.clone()
    }

    fn prologue(&mut self, cx: &mut Cx<'_>) -> Result<(), Fault> {
        let b = &mut cx.b;
        let (supply, first, primitives) = self.claim(b);
        let corners = match (self.groups.domain, self.groups.invocations) {
            (Some(domain), _) => b.u32(domain.corners),
            (None, Some(_)) => constant(b, Constant::Corners),
            (None, None) => b.u32(self.groups.output_corners),
        };
        let (vertices, outputs) = (b.mul(primitives, corners), b.mul(primitives, self.groups.amplification));
        // With a geometry shader, the group's count of vertices is of those that it puts out.
        let (counted, room) = if self.groups.invocations.is_some() {
            (b.mul(primitives, self.state.groups.vertices_out), outputs)
        } else {
            (vertices, b.umax(vertices, outputs))
        };
        self.room = [room, outputs];

        // Restarts and the tessellator leave some groups empty, which the hardware never launches.
        let (is_empty, nothing) = (b.eq(primitives, 0), b.u32(NO_PRIMITIVE));
        if self.entry.model == Model::Mesh {
            b.inst(Op::SetOutputs, Ty::Void, &self.room, 0);
        } else {
            // The host may have more invocations than the group has lanes, and they are still running.
            let (place, lane) = (self.place(b), b.input(Op::LocalIndex, Ty::B32, 0));
            let exists = b.ult(lane, self.groups.lanes);
            let clears = b.and(is_empty, exists);
            write_if(b, clears, contract::PRIMITIVES, place, nothing);
        }
        b.inst(Op::ReturnIf, Ty::Void, &[is_empty], 0);

        let (of_vertex, off_chip_offset) = self.vertex_inputs(cx, supply, first, [corners, vertices]);
        if cx.source.state.stage == Stage::Vs {
            self.legacy_inputs(cx, (supply, first, primitives), of_vertex, off_chip_offset);
            return Ok(());
        }
        let primitive = self.input_primitive(&mut cx.b, supply, first, corners);
        cx.set(primitive_word(), nothing);
        self.rings.iter_mut().for_each(|rings| rings.prologue(cx, primitives, primitive));
        if let Some(export) = self.rings.as_ref().and_then(Rings::export_stage) {
            Rings::start_export(cx, export, of_vertex, off_chip_offset, vertices);
            return Ok(());
        }
        let b = &mut cx.b;
        let s2 = match &self.rings {
            Some(rings) => rings.offset(b),
            None => fields_of(b, &[(counted, 12), (primitives, 22)]),
        };
        let scalars = [s2, wave_info(b, [vertices, primitives]), off_chip_offset];
        let vectors = self.primitive_inputs(b, primitive).into_iter().chain(of_vertex);
        merged_scalars(cx, scalars);
        set_vgprs(cx, 0, vectors);
        cx.set_exec(Value::TRUE);
        Ok(())
    }

    fn has_spare_waves(&self) -> bool {
        self.rings.is_some() && self.entry.wave_count() > 1
    }

    fn seams(&self) -> [Option<Seam>; 2] {
        let Some(rings) = &self.rings else { return [None; 2] };
        [Some(if rings.export_stage().is_some() { Seam::Back } else { Seam::Copy }), Some(Seam::Copy)]
    }

    fn cross(&mut self, cx: &mut Cx<'_>, seam: Seam) -> Result<[Value; 2], Fault> {
        let rings = self.rings.as_ref().ok_or_else(|| Fault::internal("the stage has no rings"))?;
        if seam == Seam::Back {
            return rings.start_geometry(cx);
        }
        let (address, word) = rings.start_copy(cx)?;
        cx.set(primitive_word(), word);
        Ok(address)
    }

    fn instruction(&mut self, cx: &mut Cx<'_>, inst: &Inst) -> Result<(), Fault> {
        match inst.fields {
            Fields::Export(export) if export.target == Export::PRIM => {
                if export.enable > 1 {
                    return Err(Fault::unsupported(
                        "a primitive's own layer, viewport or shading rate is not translated",
                    ));
                }
                let word = cx.vgpr(export.src[0]);
                cx.merge(primitive_word(), word);
            }
            Fields::Export(export) => {
                self.exports.export(cx, export)?;
                if export.target == Export::POS0 {
                    let (before, exec) = (cx.get(has_vertex()), cx.exec());
                    let after = cx.b.or(before, exec);
                    cx.set(has_vertex(), after);
                }
            }
            _ if inst.opcode == Opcode::SSendmsg && inst.immediate() & 0xf == MSG_GS_ALLOC_REQ => {}
            _ if self.rings.is_some()
                && inst.opcode == Opcode::SSendmsg
                && matches!(inst.immediate() & 0xf, MSG_GS | MSG_GS_DONE) =>
            {
                self.rings.iter().for_each(|rings| rings.message(cx, inst.immediate()));
            }
            _ => foreign_instruction(cx, inst)?,
        }
        Ok(())
    }

    fn uses(&self) -> Uses {
        Uses { groups: true, ..Uses::default() }
    }

    fn epilogue(&mut self, cx: &mut Cx<'_>) -> Result<(), Fault> {
        self.outputs = self.exports.outputs(cx)?;
        let (exported, word, b) = (cx.get(has_vertex()), cx.get(primitive_word()), &mut cx.b);
        let lane = b.input(Op::LocalIndex, Ty::B32, 0);
        let [fits_vertex, fits_primitive] = self.room.map(|room| b.ult(lane, room));
        let has_vertex = b.and(exported, fits_vertex);
        // The host must never be sent to a vertex that it has no room for.
        let is_sound = (0..self.groups.output_corners).fold(fits_primitive, |all, corner| {
            let vertex = corner_of(b, word, corner);
            let exists = b.ult(vertex, self.room[0]);
            b.and(all, exists)
        });
        let word = b.select(is_sound, word, NO_PRIMITIVE);
        if self.entry.model == Model::Mesh {
            self.mesh_outputs(b, [has_vertex, fits_primitive], word);
        } else {
            let place = self.place(b);
            store_vertex(b, has_vertex, place, &self.outputs);
            write_if(b, Value::TRUE, contract::PRIMITIVES, place, word);
        }
        Ok(())
    }
}
