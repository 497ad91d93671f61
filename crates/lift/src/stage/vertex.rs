//! The host vertex shader: a legacy vertex shader, or an NGG program that only passes its primitives on.
//!
//! Each invocation is a wave with one vertex. The prologue that sets EXEC from the group's counts then folds away.

use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::{Export, Fields, Inst, Opcode, sgpr};
use rdna_recomp_ir::graphics::{Mode, Slot};
use rdna_recomp_ir::{Entry, Model, Op, Ty, Value};
use rdna_recomp_runtime::launch::emit::PRIMITIVE_FIELD_BITS;
use rdna_recomp_state::stages::VertexState;
use rdna_recomp_state::{Stage, reg};

use super::geometry::{DomainPoint, merged_scalars};
use super::vertex_exports::VertexExports;
use super::{
    StageCode, foreign_instruction, load_user_data, middle_vgprs, register, set_sgprs, set_vgprs, without_bases,
};
use crate::cx::Cx;
use crate::variables::Var;
use crate::{Lifted, Source};

/// s2 and s3 of a group that is one wave, with one vertex and one primitive.
const GROUP_INFO: u32 = 1 << 12 | 1 << 22;
const WAVE_INFO: u32 = 1 | 1 << 8 | 1 << 28;
/// M0 when that group asks for room for what came in.
const ALLOCATION: u32 = 1 | 1 << 12;
pub const MSG_GS_ALLOC_REQ: u16 = 9;

/// The numbers of the primitive's vertices. No output depends on them, so they serve only to see that the program
/// exports them as they came.
const PROBES: [u32; 3] = [0x35, 0x5a, 0x63];
const EDGE_FLAGS: u32 = 1 << 9 | 1 << 19 | 1 << 29;

/// Lifts a `vs` or `gs` shader as a host vertex shader, or after a tessellator as an evaluation shader. Gives `None` for
/// a program that needs its workgroup.
pub fn lift_vertex(source: &Source<'_>, state: &VertexState) -> Result<Option<Lifted>, Fault> {
    let (is_ngg, tessellator) = (source.state.stage == Stage::Gs, state.tessellator);
    let model = if tessellator.is_some() { Model::TessellationEvaluation } else { Model::Vertex };
    let mut entry = Entry::new(model, source.wave.lanes(), [source.wave.lanes(), 1, 1]);
    entry.modes.extend(tessellator.map(|tessellator| Mode::Tessellates(tessellator.mode)));
    entry.one_lane = true;
    let mut stage = Vertex { entry, state, exports: VertexExports::new(state), is_ngg, passes_primitive: true };
    let lifted = crate::lift(source, &mut stage)?;
    // A host subgroup may hold patches of several hull groups, which no guest wave does.
    if tessellator.is_some() && !lifted.function.entry.one_lane {
        return if is_ngg { Ok(None) } else { Err(Fault::unsupported("a legacy domain shader reads other lanes")) };
    }
    Ok(stage.passes_primitive.then_some(lifted))
}

/// Sets the SGPRs of a legacy vertex shader. `stream_out` has the word that configures it, and the first vertex's place.
pub fn legacy_scalars(cx: &mut Cx<'_>, state: &VertexState, stream_out: [Value; 2], off_chip_offset: Value) {
    let (next, scratch) = (load_user_data(cx, 0), cx.b.input(Op::ScratchOffset, Ty::B32, 0));
    let (streams, buffers) = (state.stream_out.is_some(), state.stream_out.map_or([false; 4], |it| it.buffers));
    let offsets = (0..).zip(buffers).filter(|&(_, is_on)| is_on);
    let offsets: Vec<_> =
        offsets.map(|(n, _)| (true, register(&mut cx.b, reg::VGT_STRMOUT_BUFFER_OFFSET_0.at(n)))).collect();
    let first = [(streams || state.off_chip, stream_out[0]), (streams, stream_out[1])];
    set_sgprs(cx, next, first.into_iter().chain(offsets).chain([(state.off_chip, off_chip_offset), (true, scratch)]));
}

struct Vertex<'a> {
    entry: Entry,
    state: &'a VertexState,
    exports: VertexExports<'a>,
    is_ngg: bool,
    /// False once the program is seen to allocate or export anything but the primitive that came in.
    passes_primitive: bool,
}

/// Whether the primitive has been exported.
fn primitive_exported() -> Var {
    Var::flag(0)
}

impl Vertex<'_> {
    /// Code that reads other lanes is lifted again with a whole wave, in which nothing folds. The first answer stands.
    fn require(&mut self, cx: &Cx<'_>, holds: bool) {
        self.passes_primitive &= holds || !cx.b.entry.one_lane;
    }

    fn primitive(&self) -> u32 {
        let probes = PROBES[..self.state.layout.primitive as usize].iter().rev();
        probes.fold(0, |word, probe| word << PRIMITIVE_FIELD_BITS | probe)
    }

    fn ngg_inputs(&self, cx: &mut Cx<'_>, off_chip_offset: Value) {
        let scalars = [cx.b.u32(GROUP_INFO), cx.b.u32(WAVE_INFO), off_chip_offset];
        merged_scalars(cx, scalars);

        let words = match self.state.item_size.map(|size| PROBES.map(|probe| probe * size)) {
            None => [self.primitive(), 0],
            Some([first, second, third]) => [first & 0xffff | second << 16, third & 0xffff],
        };
        for (number, word) in (0..).zip(words) {
            let value = cx.b.u32(word);
            cx.set(Var::vgpr(number), value);
        }
    }

    fn export_primitive(&mut self, cx: &mut Cx<'_>, export: Export) {
        let (word, exec) = (cx.vgpr(export.src[0]), cx.exec());
        let used = 1 << 31 | ((1 << (PRIMITIVE_FIELD_BITS * self.state.layout.primitive as u32)) - 1) & !EDGE_FLAGS;
        let word = cx.b.and(word, used);
        self.require(cx, exec == Value::TRUE && cx.b.constant(word) == Some(self.primitive().into()));
        cx.set(primitive_exported(), Value::TRUE);
    }
}

impl StageCode for Vertex<'_> {
    fn entry(&self) -> Entry {
        self.entry.clone()
    }

    fn prologue(&mut self, cx: &mut Cx<'_>) -> Result<(), Fault> {
        self.passes_primitive |= cx.b.entry.one_lane;
        let b = &mut cx.b;
        let point = (self.entry.model == Model::TessellationEvaluation).then(|| DomainPoint::evaluated(b));
        let (inputs, off_chip_offset) = match point {
            Some(point) => (point.vgprs, point.off_chip_offset),
            None => {
                let numbers = [Slot::VertexIndex, Slot::InstanceIndex].map(|slot| b.load_slot(slot));
                let [vertex, instance] = without_bases(b, cx.source.state, numbers);
                let [first, second] = middle_vgprs(b, cx.source.target.generation(), self.state.user_vgprs, instance);
                ([vertex, first, second, instance], Value::ZERO)
            }
        };
        let vertex_vgpr = if self.is_ngg {
            self.ngg_inputs(cx, off_chip_offset);
            5
        } else {
            legacy_scalars(cx, self.state, [Value::ZERO; 2], off_chip_offset);
            0
        };
        set_vgprs(cx, vertex_vgpr, inputs);
        let present = cx.b.present();
        cx.set_exec(present);
        Ok(())
    }

    fn instruction(&mut self, cx: &mut Cx<'_>, inst: &Inst) -> Result<(), Fault> {
        match inst.fields {
            Fields::Export(export) if export.target == Export::PRIM && self.is_ngg => self.export_primitive(cx, export),
            Fields::Export(export) => self.exports.export(cx, export)?,
            _ if self.is_ngg && inst.opcode == Opcode::SSendmsg && inst.immediate() & 0xf == MSG_GS_ALLOC_REQ => {
                let request = cx.sgpr(sgpr::M0);
                self.require(cx, cx.b.constant(request) == Some(ALLOCATION.into()));
            }
            _ => foreign_instruction(cx, inst)?,
        }
        Ok(())
    }

    fn epilogue(&mut self, cx: &mut Cx<'_>) -> Result<(), Fault> {
        let is_exported = cx.get(primitive_exported()) == Value::TRUE;
        self.require(cx, !self.is_ngg || is_exported);
        for output in self.exports.outputs(cx)? {
            cx.b.store_element(output.port, output.element, output.value);
        }
        Ok(())
    }
}
