//! Keeps `ds_ordered_count` in the order in which waves were launched.
//!
//! Vulkan starts workgroups in any order, so a group that waited for its predecessor might wait for one that cannot
//! start. Each group therefore takes a *ticket* as it starts, and the ticket stands in for its id. Every lower ticket
//! then belongs to a group that is running or has ended.
//!
//! ```text
//! at the start:     ticket = tickets++
//! before a count:   wait until served == ticket, and the group's earlier waves have released the counter
//! as a wave ends:   if it is the group's last: wait until served == ticket, then served = ticket + 1
//! ```
//!
//! The dispatch's last group sets `tickets` and `served` back to zero for the next dispatch.

use rdna_recomp_abi::Fault;
use rdna_recomp_ir::memory::{Element, Fence, Storage, Turn, Update};
use rdna_recomp_ir::op::ordered;
use rdna_recomp_ir::{Builder, BuiltIn, Op, Ty, Value};
use rdna_recomp_runtime::resources::GUEST_GDS_BYTES;

use super::region::{Bounds, Cell, Region, Span};
use super::{Memory, when};
use crate::lanes;

/// The words after the guest's GDS.
const TICKETS: u32 = GUEST_GDS_BYTES / 4;
const SERVED: u32 = TICKETS + 1;

/// The workgroup's own words. All but the first have a bit for each wave, and each counter has a `RELEASED` word.
const TICKET: u32 = 0;
const FINISHED: u32 = 1;
const RELEASED: u32 = 2;

/// The workgroup memory that a shader with this many ordered counters needs.
pub fn shared_bytes(counters: Option<u32>) -> u32 {
    counters.map_or(0, |counters| 4 * (RELEASED + counters))
}

/// Groups are launched x first.
pub fn group_id(b: &mut Builder, ticket: Value, axis: usize) -> Value {
    let counts = group_counts(b);
    let outer = counts[..axis].iter().fold(ticket, |rest, &count| b.binary(Op::UDiv, rest, count));
    b.binary(Op::URem, outer, counts[axis])
}

fn group_counts(b: &mut Builder) -> [Value; 3] {
    let counts = b.built_in(BuiltIn::NumWorkgroups);
    [0, 1, 2].map(|axis| b.extract(counts, axis))
}

/// An atomic, so that no driver can move it out of the loop that waits.
fn poll(b: &mut Builder, cell: Cell) -> Value {
    cell.update(b, Update::Or, &[Value::ZERO])
}

fn wait_until(b: &mut Builder, is_ready: impl FnOnce(&mut Builder) -> Value) {
    let waiting = b.begin_loop([]);
    let is_ready = is_ready(b);
    let again = b.not(is_ready);
    b.end_loop(waiting, [], again);
}

impl Memory<'_> {
    fn word(&mut self, b: &mut Builder, region: Region, number: u32) -> Cell {
        let span = Span { region, offset: b.u32(4 * number), bytes: 4, alignment: 4 };
        self.cell(b, span, Element::Dword, 0)
    }

    fn dispatch_word(&mut self, b: &mut Builder, number: u32) -> Cell {
        let region = Region { bounds: Bounds::Given, ..self.gds() };
        self.word(b, region, number)
    }

    fn group_word(&mut self, b: &mut Builder, number: u32) -> Cell {
        let storage = Storage::Shared(shared_bytes(self.effects.ordered_counters) / 4);
        // LDS is instance 0, and may be as long.
        self.word(b, Region { instance: 1, ..Region::new(storage, Bounds::Given) }, number)
    }

    /// The first thing that a shader with ordered counters does.
    pub fn take_ticket(&mut self, b: &mut Builder) {
        let Some(counters) = self.effects.ordered_counters else { return };
        let (index, one) = (b.built_in(BuiltIn::LocalInvocationIndex), b.u32(1));
        let is_first = b.eq(index, 0);
        when(b, is_first, |b| {
            let ticket = self.dispatch_word(b, TICKETS).update(b, Update::Add, &[one]);
            self.group_word(b, TICKET).write(b, ticket);
            (FINISHED..RELEASED + counters).for_each(|number| self.group_word(b, number).write(b, Value::ZERO));
        });
        b.unfolded(Op::GroupBarrier, Ty::Void, &[], ordered::SHARED);
        self.ticket = Some(self.group_word(b, TICKET).read(b));
    }

    /// One invocation acts for the wave, between two barriers of the wave.
    pub(super) fn turn(&mut self, b: &mut Builder, turn: Turn) -> Result<Value, Fault> {
        let (ticket, packing) = self.ticket.zip(b.entry.packing).ok_or_else(|| Fault::internal("no ticket"))?;
        if b.entry.wave_count() > 1 && (packing.width == 1 || packing.width < packing.subgroup) {
            let why = "waves that share a host subgroup cannot wait for each other, as an ordered count needs";
            return Err(Fault::host_lacks(why));
        }
        let meet = |b: &mut Builder, fence: Fence| {
            b.unfolded(Op::MemoryBarrier, Ty::Void, &[], fence as u32);
            if packing.width > 1 {
                b.unfolded(Op::SubgroupBarrier, Ty::Void, &[], ordered::SHARED | ordered::BUFFERS);
            }
        };
        meet(b, Fence::Release);
        let lane = lanes::lane_id(b, 0);
        let is_first = b.eq(lane, 0);
        when(b, is_first, |b| self.step(b, turn, ticket));
        meet(b, Fence::AcquireDevice);
        Ok(Value::UNDEF)
    }

    fn step(&mut self, b: &mut Builder, turn: Turn, ticket: Value) {
        let (one, wave) = (b.u32(1), lanes::wave_index(b));
        let (own, all) = (b.shl(one, wave), b.u32(u32::MAX >> (32 - b.entry.wave_count())));
        let (served, finished) = (self.dispatch_word(b, SERVED), self.group_word(b, FINISHED));
        let is_served = |b: &mut Builder| {
            let current = poll(b, served);
            b.eq(current, ticket)
        };
        match turn {
            Turn::AwaitGroups | Turn::AwaitWaves(_) => wait_until(b, |b| {
                let (mut is_ready, gone) = (is_served(b), poll(b, finished));
                if let Turn::AwaitWaves(counter) = turn {
                    let released = self.group_word(b, RELEASED + u32::from(counter));
                    let (released, earlier) = (poll(b, released), b.sub(own, 1));
                    let passed = b.or(released, gone);
                    let is_behind = b.and_not(earlier, passed);
                    let is_next = b.eq(is_behind, 0);
                    is_ready = b.and(is_ready, is_next);
                }
                // A count after the group has finished has no turn to wait for.
                let is_over = b.eq(gone, all);
                b.or(is_ready, is_over)
            }),
            Turn::Release(counter) => {
                self.group_word(b, RELEASED + u32::from(counter)).update(b, Update::Or, &[own]);
            }
            Turn::FinishWave | Turn::FinishGroup => {
                let bits = if turn == Turn::FinishWave { own } else { all };
                let before = finished.update(b, Update::Or, &[bits]);
                let after = b.or(before, bits);
                let (was_open, is_over) = (b.ne(before, all), b.eq(after, all));
                let is_last = b.and(was_open, is_over);
                when(b, is_last, |b| {
                    wait_until(b, is_served);
                    self.serve_next(b, ticket);
                });
            }
        }
    }

    fn serve_next(&mut self, b: &mut Builder, ticket: Value) {
        let [x, y, z] = group_counts(b);
        let (slice, next) = (b.mul(x, y), b.add(ticket, 1));
        let groups = b.mul(slice, z);
        let is_last = b.eq(next, groups);
        when(b, is_last, |b| {
            self.dispatch_word(b, TICKETS).update(b, Update::Swap, &[Value::ZERO]);
        });
        let next = b.select(is_last, 0, next);
        b.unfolded(Op::MemoryBarrier, Ty::Void, &[], Fence::Release as u32);
        self.dispatch_word(b, SERVED).update(b, Update::Swap, &[next]);
    }
}
