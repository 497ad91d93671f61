//! A legacy geometry shader, with the ES before it and the copy shader after it, as one group.
//!
//! The programs hand their vertices on through the guest's own rings, in which each group has the room of one wave. The
//! group's first wave runs ES and then GS. Each vertex that GS may emit then has a lane, which runs the copy shader if
//! it was emitted, and exports the primitive that it completes.
//!
//! Only messages tell of vertices and cuts, so we keep a record in LDS: for each vertex its number in its strip, and
//! for each GS lane how many it emitted. A lane that emits four vertices, cuts, and emits three more leaves
//! `0 1 2 3 0 1 2` and 7, and the vertices numbered 2 and up complete triangles.

use rdna_recomp_abi::Fault;
use rdna_recomp_ir::{Builder, Op, Ty, Value};
use rdna_recomp_runtime::launch::contract::{Groups, MOST_CORNERS};
use rdna_recomp_runtime::launch::emit::{NO_PRIMITIVE, PRIMITIVE_FIELD_BITS, divide, mul_add};
use rdna_recomp_state::registers::{legacy_user_data, reg};
use rdna_recomp_state::stages::{ExportStage, LegacyGeometry};

use super::{fields_of, start_back, start_lanes};
use crate::cx::Cx;
use crate::memory::{load_lds, store_lds};
use crate::stage::{load_user_data_from, set_sgprs, set_vgprs};
use crate::variables::Var;

pub const MSG_GS: u16 = 2;
pub const MSG_GS_DONE: u16 = 3;
/// The GSVS ring interleaves the dwords of so many lanes.
const BLOCK_LANES: u32 = 16;
const CUT: u16 = 1 << 4;
const EMIT: u16 = 1 << 5;
const STREAM: u16 = 3 << 8;

fn emitted() -> Var {
    Var::output(Var::OUTPUT_COUNT - 2)
}

fn in_strip() -> Var {
    Var::output(Var::OUTPUT_COUNT - 3)
}

/// What a GS lane starts with.
#[derive(Clone, Copy)]
pub struct InputPrimitive {
    /// The ES lane of each corner.
    pub vertices: [Value; MOST_CORNERS as usize],
    pub id: Value,
    pub invocation: Value,
}

pub struct Rings {
    state: LegacyGeometry,
    groups: Groups,
    /// Where our record starts in LDS.
    record: u32,
    /// The group's count of primitives, and this lane's.
    inputs: Option<(Value, InputPrimitive)>,
}

impl Rings {
    /// The record goes after the guest's `lds_bytes`, which grow by its size.
    pub fn new(state: LegacyGeometry, groups: Groups, lds_bytes: &mut u32) -> Self {
        let record = *lds_bytes;
        *lds_bytes += 4 * (groups.lanes + groups.most_primitives);
        Self { state, groups, record, inputs: None }
    }

    pub fn export_stage(&self) -> Option<ExportStage> {
        self.state.export
    }

    /// Where the group's part of the GSVS ring starts.
    pub fn offset(&self, b: &mut Builder) -> Value {
        ring_offset(b, self.state.wave_bytes)
    }

    pub fn prologue(&mut self, cx: &mut Cx<'_>, primitives: Value, own: InputPrimitive) {
        self.inputs = Some((primitives, own));
        [emitted(), in_strip()].into_iter().for_each(|var| cx.set(var, Value::ZERO));
        if self.groups.lanes > cx.b.entry.wave {
            let wave = cx.b.input(Op::WaveIndex, Ty::B32, 0);
            let is_spare = cx.b.ne(wave, 0);
            cx.set(Var::SCC, is_spare);
        }
    }

    pub fn start_export(cx: &mut Cx<'_>, export: ExportStage, vgprs: [Value; 4], off_chip: Value, lanes: Value) {
        let next = load_user_data_from(cx, 0, legacy_user_data::FRONT, export.user_sgprs);
        let offset = ring_offset(&mut cx.b, export.wave_bytes);
        set_sgprs(cx, next, [(export.off_chip, off_chip), (export.off_chip, Value::ZERO), (true, offset)]);
        set_vgprs(cx, 0, vgprs);
        start_lanes(cx, lanes);
    }

    pub fn start_geometry(&self, cx: &mut Cx<'_>) -> Result<[Value; 2], Fault> {
        let ((lanes, InputPrimitive { vertices, id, invocation }), export) =
            self.inputs.zip(self.state.export).ok_or_else(|| Fault::internal("no ES came before the GS"))?;
        let b = &mut cx.b;
        b.inst(Op::WaveSync, Ty::Void, &[], rdna_recomp_ir::op::ordered::ALL);
        let first = ring_offset(b, export.wave_bytes / 4);
        let [v0, v1, v2, v3, v4, v5] = vertices.map(|lane| b.add(first, lane));
        let offset = self.offset(b);
        set_vgprs(cx, 0, [v0, v1, id, v2, v3, v4, v5, invocation]);
        start_back(cx, &[(true, offset), (true, Value::ZERO)], lanes)
    }

    /// `MSG_GS` or `MSG_GS_DONE`. Only the first stream is drawn, and vertices past the most are dropped.
    pub fn message(&self, cx: &mut Cx<'_>, message: u16) {
        if message & STREAM != 0 {
            return;
        }
        if message & EMIT != 0 {
            let (count, number, exec) = (cx.get(emitted()), cx.get(in_strip()), cx.exec());
            let b = &mut cx.b;
            let (lane, has_room) = (b.input(Op::LocalIndex, Ty::B32, 0), b.ult(count, self.groups.amplification));
            let exists = b.ult(lane, self.groups.most_primitives);
            let (vertex, on) = (mul_add(b, lane, self.groups.amplification, count), b.and(exec, exists));
            let (place, on) = (mul_add(b, vertex, 4, self.record), b.and(on, has_room));
            store_lds(b, on, place, number);
            for (var, old) in [(emitted(), count), (in_strip(), number)] {
                let new = cx.b.add(old, 1);
                cx.merge(var, new);
            }
        }
        if message & CUT != 0 {
            cx.merge(in_strip(), Value::ZERO);
        }
    }

    /// Gives the copy shader's address, and the word of the primitive that this lane's vertex completes.
    pub fn start_copy(&self, cx: &mut Cx<'_>) -> Result<([Value; 2], Value), Fault> {
        if cx.source.pointers.user_data.len() < legacy_user_data::COUNT {
            return Err(Fault::invalid(format!(
                "without {}, a geometry shader ends in a copy shader, whose address its user data lacks",
                reg::VGT_SHADER_STAGES_EN::PRIMGEN_EN
            )));
        }
        let Groups { lanes, most_primitives, amplification, .. } = self.groups;
        let (count, b) = (cx.get(emitted()), &mut cx.b);
        let (lane, counts) = (b.input(Op::LocalIndex, Ty::B32, 0), self.record + 4 * lanes);
        let (has_count, place) = (b.ult(lane, most_primitives), mul_add(b, lane, 4, counts));
        store_lds(b, has_count, place, count);
        b.inst(Op::Barrier, Ty::Void, &[], 0);

        let [owner, vertex] = divide(b, lane, amplification);
        let (has_owner, place) = (b.ult(owner, most_primitives), mul_add(b, owner, 4, counts));
        let count = load_lds(b, has_owner, place);
        let is_emitted = b.ult(vertex, count);
        let (is_emitted, place) = (b.and(has_owner, is_emitted), mul_add(b, lane, 4, self.record));
        let number = load_lds(b, is_emitted, place);
        let word = self.primitive(b, is_emitted, lane, number);

        let (first, [block, in_block]) = (ring_offset(b, self.state.wave_bytes / 4), divide(b, owner, BLOCK_LANES));
        let row = mul_add(b, block, self.state.lane_dwords, vertex);
        let offset = mul_add(b, row, BLOCK_LANES, in_block);
        let offset = b.add(first, offset);
        let address = [0, 1].map(|half| b.input(Op::UserData, Ty::B32, legacy_user_data::COPY_ADDRESS as u32 + half));
        load_user_data_from(cx, 0, legacy_user_data::COPY, self.state.copy_user_sgprs);
        set_vgprs(cx, 0, [offset]);
        cx.set_exec(is_emitted);
        Ok((address, word))
    }

    /// Every other triangle of a strip swaps the two corners that do not provoke.
    fn primitive(&self, b: &mut Builder, is_emitted: Value, lane: Value, number: Value) -> Value {
        let last = self.groups.output_corners - 1;
        let mut corners: Vec<_> = (0..=last).map(|corner| b.sub(lane, last - corner)).collect();
        if last == 2 {
            let (is_odd, first) = (b.test(number, 1), usize::from(!self.groups.provoking_last));
            let [x, y] = [corners[first], corners[first + 1]];
            (corners[first], corners[first + 1]) = (b.select(is_odd, y, x), b.select(is_odd, x, y));
        }
        let fields: Vec<_> = corners.into_iter().zip((0..).map(|corner| PRIMITIVE_FIELD_BITS * corner)).collect();
        let (word, is_early) = (fields_of(b, &fields), b.ult(number, last));
        let is_complete = b.and_not(is_emitted, is_early);
        b.select(is_complete, word, NO_PRIMITIVE)
    }
}

fn ring_offset(b: &mut Builder, each: u32) -> Value {
    let group = b.input(Op::GroupId, Ty::B32, 0);
    b.mul(group, each)
}
