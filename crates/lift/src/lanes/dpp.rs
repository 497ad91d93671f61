//! Which lane an instruction's source comes from: DPP16, DPP8 and `v_permlane*`.

use rdna_recomp_decoder::{Dpp16, DppControl, Extension, Inst, Opcode};
use rdna_recomp_ir::{Builder, Model, Op, Ty, Value};

use crate::cx::Cx;

const ROW: u32 = 16;

/// Where each lane reads.
#[derive(Clone, Copy)]
pub enum Route {
    /// Two bits for each lane of a quad.
    Quad(u8),
    Lane(Value),
}

/// What a lane does when its source lane is inactive or does not exist.
#[derive(Clone, Copy)]
pub struct Misses {
    pub fetch_inactive: bool,
    /// It reads zero. Otherwise it is not written.
    pub bound_ctrl: bool,
}

impl Cx<'_> {
    /// The value that each lane reads, and whether it may: `exists` and, if that matters, its source is active.
    pub(super) fn fetch(&mut self, whole: Value, route: Route, exists: Value, misses: Misses) -> (Value, Value) {
        let exec = self.exec();
        let quad = |b: &mut Builder, value: Value, lanes: u8| b.inst(Op::QuadPerm, Ty::B32, &[value], lanes.into());
        let value = match route {
            Route::Quad(lanes) => quad(&mut self.b, whole, lanes),
            Route::Lane(lane) => self.b.binary(Op::Shuffle, whole, lane),
        };
        let in_whole_quads =
            self.b.entry.model == Model::Fragment && matches!(self.b.op(exec), Op::Present | Op::QuadAny);
        let is_active = match route {
            _ if misses.fetch_inactive => Value::TRUE,
            Route::Quad(_) if in_whole_quads => Value::TRUE,
            Route::Quad(lanes) => {
                let own = self.b.select(exec, 1, 0);
                let theirs = quad(&mut self.b, own, lanes);
                self.b.ne(theirs, 0)
            }
            Route::Lane(lane) => self.bit_of_lane(exec, lane),
        };
        let is_valid = self.b.and(exists, is_active);
        if misses.bound_ctrl { (self.b.select(is_valid, value, 0), Value::TRUE) } else { (value, is_valid) }
    }

    fn with_source<T>(
        &mut self,
        index: usize,
        (value, writes): (Value, Value),
        lift: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let exec = self.exec();
        (self.lanes.routed, self.lanes.written) = (Some((index, value)), Some(self.b.and(exec, writes)));
        let result = lift(self);
        (self.lanes.routed, self.lanes.written) = (None, None);
        result
    }
}

/// `lane` with the bits of `low` in place of its own low ones, which count lanes in a group of `size`.
fn within_group(b: &mut Builder, lane: Value, size: u32, low: Value) -> Value {
    let (group, low) = (b.and(lane, !(size - 1)), b.and(low, size - 1));
    b.or(group, low)
}

/// The route, and whether each lane has a source.
fn row_route(b: &mut Builder, control: DppControl) -> (Route, Value) {
    let lane = b.lane_id();
    let column = b.and(lane, ROW - 1);
    let (source, exists) = match control {
        DppControl::QuadPerm(lanes) => return (Route::Quad(lanes), Value::TRUE),
        DppControl::RowMirror => return (Route::Lane(b.xor(lane, ROW - 1)), Value::TRUE),
        DppControl::RowHalfMirror => return (Route::Lane(b.xor(lane, ROW / 2 - 1)), Value::TRUE),
        DppControl::RowXmask(bits) => return (Route::Lane(b.xor(lane, u32::from(bits))), Value::TRUE),
        DppControl::RowShare(source) => (b.u32(source.into()), Value::TRUE),
        DppControl::RowRor(count) => (b.sub(lane, u32::from(count)), Value::TRUE),
        DppControl::RowShl(count) => (b.add(lane, u32::from(count)), b.ult(column, ROW - u32::from(count))),
        DppControl::RowShr(count) => {
            let is_cut = b.ult(column, u32::from(count));
            (b.sub(lane, u32::from(count)), b.not(is_cut))
        }
    };
    (Route::Lane(within_group(b, lane, ROW, source)), exists)
}

/// The lanes that `row_mask` and `bank_mask` let an instruction write.
fn enabled(b: &mut Builder, dpp: Dpp16) -> Value {
    if dpp.row_mask & dpp.bank_mask == 0xf {
        return Value::TRUE;
    }
    let is_on = |lane: &u32| dpp.row_mask >> (lane / ROW) & dpp.bank_mask >> (lane / 4 % 4) & 1 != 0;
    let mask = b.constant_of(b.entry.mask_ty(), (0..b.entry.wave).filter(is_on).map(|lane| 1 << lane).sum());
    b.inst(Op::LaneBit, Ty::Bool, &[mask], 0)
}

/// The source that DPP moves. On GFX10, integer operations with reversed operands swap them before that.
pub fn routed_source(inst: &Inst) -> usize {
    use Opcode::*;
    let is_reversed = matches!(inst.opcode, VSubrevNcU32 | VSubrevCoCiU32 | VLshlrevB32 | VLshrrevB32 | VAshrrevI32);
    (is_reversed && inst.info().generation == rdna_recomp_decoder::Generation::Gfx10).into()
}

/// Runs `lift` with that source, `whole`, routed by its DPP word, if it has one.
pub fn with_routing<'a, T>(cx: &mut Cx<'a>, inst: &Inst, whole: Value, lift: impl FnOnce(&mut Cx<'a>) -> T) -> T {
    let b = &mut cx.b;
    let (route, exists, enabled, misses) = match inst.extension() {
        Extension::Dpp16(dpp) => {
            let (route, exists) = row_route(b, dpp.control);
            (route, exists, enabled(b, dpp), Misses { fetch_inactive: dpp.fetch_inactive, bound_ctrl: dpp.bound_ctrl })
        }
        Extension::Dpp8(dpp) => {
            let table = b.u32(dpp.lanes.iter().rev().fold(0, |table, &lane| table << 4 | u32::from(lane)));
            let lane = b.lane_id();
            let place = b.shl(lane, 2);
            let source = b.shr(table, place);
            let misses = Misses { fetch_inactive: dpp.fetch_inactive, bound_ctrl: true };
            (Route::Lane(within_group(b, lane, 8, source)), Value::TRUE, Value::TRUE, misses)
        }
        _ => return cx.with_source(0, (whole, Value::TRUE), lift),
    };
    let (value, writes) = cx.fetch(whole, route, exists, misses);
    let writes = cx.b.and(writes, enabled);
    cx.with_source(routed_source(inst), (value, writes), lift)
}

pub fn permlane(cx: &mut Cx<'_>, inst: &Inst) {
    let (whole, low, high) = (cx.whole_source(inst, 0), cx.src(inst, 1), cx.src(inst, 2));
    let b = &mut cx.b;
    let lane = b.lane_id();
    let (is_high, place) = (b.test(lane, 8), b.shl(lane, 2));
    let table = b.select(is_high, high, low);
    let column = if inst.info().src_count == 2 { low } else { b.shr(table, place) };
    let crosses = matches!(inst.opcode, Opcode::VPermlanex16B32 | Opcode::VPermlanex16VarB32);
    let row = if crosses { b.xor(lane, ROW) } else { lane };
    let route = Route::Lane(within_group(b, row, ROW, column));
    let flags = inst.modifiers().op_sel;
    let fetched =
        cx.fetch(whole, route, Value::TRUE, Misses { fetch_inactive: flags & 1 != 0, bound_ctrl: flags & 2 != 0 });
    cx.with_source(0, fetched, |cx| cx.write(inst.dst, fetched.0));
}
