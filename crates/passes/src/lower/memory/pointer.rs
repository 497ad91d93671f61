//! Accesses to any guest address: through the page table or the window, or through an aperture to LDS or scratch.

use rdna_recomp_abi::{ADDRESS_MASK, Probe};
use rdna_recomp_ir::memory::{Array, Element, Storage, Update, aperture};
use rdna_recomp_ir::{Builder, Op, Ty, Value};
use rdna_recomp_runtime::resources::page_table::*;
use rdna_recomp_runtime::resources::shader_fault::KIND_SHIFT;
use rdna_recomp_runtime::resources::{BindingKind, Usage, shared_bindings};
use smallvec::SmallVec;

use super::region::{Bounds, Dwords, Region, Span};
use super::{Action, Memory, Piece, either, when, when_or};

/// What the accesses that share a routine have in common.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct RoutineKind {
    update: Option<Update>,
    /// How many dwords it takes.
    data: usize,
    bytes: u32,
    alignment: u32,
    coherent: bool,
}

/// Where a guest address lies on the device: at the sum of `base` and `offset`, if it is `allowed`.
struct Translation {
    allowed: Value,
    base: [Value; 2],
    offset: [Value; 2],
}

impl Memory<'_> {
    /// Does `piece` at a flat address.
    pub(super) fn flat(&mut self, b: &mut Builder, [low, high]: [Value; 2], piece: Piece<'_>, slot: u32) -> Dwords {
        let mut result = None;
        let mut elsewhere = Value::TRUE;
        for (aperture, bytes) in [(aperture::SHARED, b.entry.lds_bytes), (aperture::PRIVATE, b.entry.scratch_bytes)] {
            if bytes != 0 {
                let region = if aperture == aperture::SHARED { self.lds(b) } else { self.scratch(b, slot) };
                let inside = b.eq(high, aperture);
                let found = when_or(b, inside, piece.results(), |b| self.perform(b, region, low, piece));
                result = Some(union(b, result, found));
                elsewhere = b.and_not(elsewhere, inside);
            }
        }
        let found = self.global(b, elsewhere, [low, high], piece);
        union(b, result, found)
    }

    /// Where `on` holds, does `piece` at a guest address, or records a fault. That takes some 200 words, so accesses of
    /// one kind share a routine.
    pub(super) fn global(&mut self, b: &mut Builder, on: Value, address: [Value; 2], piece: Piece<'_>) -> Dwords {
        let (update, data) = match piece.action {
            _ if on == Value::FALSE => return Dwords::from_elem(Value::ZERO, piece.results()),
            Action::Update(..) if piece.bytes != 4 => {
                return when_or(b, on, 2, |b| self.global_in_line(b, address, piece));
            }
            Action::Update(update, operands) => (Some(update), operands),
            Action::Store(data) => (None, data),
            Action::Load => (None, &[][..]),
        };
        let args: SmallVec<[Value; 7]> = [on].iter().chain(&address).chain(data).copied().collect();
        let kind = RoutineKind {
            update,
            data: data.len(),
            bytes: piece.bytes,
            alignment: piece.alignment.min(4),
            coherent: piece.coherent,
        };
        let known = self.routines.iter().position(|known| *known == kind);
        let routine = known.map_or_else(
            || {
                self.routines.push(kind);
                let types: SmallVec<[Ty; 7]> = args.iter().map(|&arg| b.ty(arg)).collect();
                b.routine(types.into_iter(), |b, args| {
                    let action = match piece.action {
                        Action::Load => Action::Load,
                        Action::Store(_) => Action::Store(&args[3..]),
                        Action::Update(update, _) => Action::Update(update, &args[3..]),
                    };
                    let access =
                        |b: &mut Builder| self.global_in_line(b, [args[1], args[2]], Piece { action, ..piece });
                    let dwords = when_or(b, args[0], piece.results(), access);
                    (!dwords.is_empty()).then(|| b.vector(&dwords))
                })
            },
            |number| number as u32,
        );
        let ty = if piece.results() == 0 { Ty::Void } else { Ty::dwords(piece.results()) };
        let result = b.unfolded(Op::Call, ty, &args, routine);
        if ty == Ty::Void { Dwords::new() } else { b.components(result) }
    }

    fn global_in_line(&mut self, b: &mut Builder, address: [Value; 2], piece: Piece<'_>) -> Dwords {
        let writes = !matches!(piece.action, Action::Load);
        let Translation { allowed, base, offset: [offset, high] } = match self.has_window {
            true => self.through_window(b, address, piece.bytes),
            false => self.through_pages(b, address, piece.bytes, writes),
        };
        either(b, allowed, |b, allowed| {
            if !allowed {
                self.record_fault(b, address, writes);
                return Dwords::from_elem(Value::ZERO, piece.results());
            }
            // The address takes all that it can of the offset, so that each element's index is a constant.
            let unit = if matches!(piece.action, Action::Update(..)) { piece.bytes } else { 4 };
            let (start, top) = (b.and(offset, !(unit - 1)), b.add(base[1], high));
            let offset = if piece.alignment >= unit { Value::ZERO } else { b.and(offset, unit - 1) };
            let device = b.displaced([base[0], top], start);
            let storage = Storage::Device { coherent: self.effects.is_coherent(piece.coherent, writes) };
            let region = Region { origin: b.vector(&device), ..Region::new(storage, Bounds::Given) };
            self.perform(b, region, offset, piece)
        })
    }

    fn through_pages(&mut self, b: &mut Builder, [low, high]: [Value; 2], bytes: u32, writes: bool) -> Translation {
        let table = self.shared_buffer(shared_bindings::PAGE_TABLE, BindingKind::PageTable, Usage::READ);
        let mut lookup = |b: &mut Builder, element: Element, index| {
            let array = self.array(b, Array { storage: table.storage, element }, 0);
            b.inst(Op::ArrayConstant, element.ty(), &[index], array.0)
        };
        let page = page_bits(b, [low, high], LEAF_BITS, ROOT_BITS);
        let leaf = lookup(b, Element::Dword, page);
        let page = b.field(low, PAGE_BITS, LEAF_BITS);
        let index = b.add(leaf, page);
        let entry = lookup(b, Element::Vec4, index);

        let offset = b.and(low, PAGE_BYTES as u32 - 1);
        let (end, limit) = (b.add(offset, bytes), b.extract(entry, 2 + usize::from(writes)));
        Translation {
            allowed: b.ule(end, limit),
            base: [b.extract(entry, 0), b.extract(entry, 1)],
            offset: [offset, Value::ZERO],
        }
    }

    fn through_window(&mut self, b: &mut Builder, [low, high]: [Value; 2], bytes: u32) -> Translation {
        let (set, binding) = self.bind_shared(shared_bindings::WINDOW, BindingKind::Window, Usage::READ);
        let array =
            self.array(b, Array { storage: Storage::Uniform { set, binding, dwords: 8 }, element: Element::Dword }, 0);
        let [start, size, base] = [0, 2, 4].map(|first| {
            [first, first + 1].map(|index| {
                let index = b.u32(index);
                b.inst(Op::ArrayConstant, Ty::B32, &[index], array.0)
            })
        });
        let (low, borrow) = b.sub_borrow(low, start[0], Value::FALSE);
        let high = b.sub_borrow(high, start[1], borrow).0;
        let offset = [low, b.and(high, (ADDRESS_MASK >> 32) as u32)];
        let bytes = b.u32(bytes);
        let end = b.displaced(offset, bytes);
        let (is_below, is_level, fits) = (b.ult(end[1], size[1]), b.eq(end[1], size[1]), b.ule(end[0], size[0]));
        Translation { allowed: b.select(is_level, fits, is_below), base, offset }
    }

    /// Appends a record to the probe's, and gives its place.
    pub(super) fn trace(
        &mut self,
        b: &mut Builder,
        probe: &Probe,
        site: u32,
        [value, invocation]: [Value; 2],
    ) -> Value {
        let (start, one) = ([b.u32(probe.address as u32), b.u32((probe.address >> 32) as u32)], [b.u32(1)]);
        let count = Piece { action: Action::Update(Update::Add, &one), bytes: 4, alignment: 4, coherent: false };
        let earlier = self.global(b, Value::TRUE, start, count)[0];
        let place = b.add(earlier, 1);
        let (fits, offset) = (b.ult(place, probe.bytes / Probe::RECORD_BYTES), b.mul(place, Probe::RECORD_BYTES));
        let (address, record) = (b.displaced(start, offset), [b.u32(site), value, invocation]);
        self.global(b, fits, address, Piece { action: Action::Store(&record), bytes: 12, ..count });
        place
    }

    fn record_fault(&mut self, b: &mut Builder, address: [Value; 2], write: bool) {
        let slot = b.field(address[0], PAGE_BITS, FAULT_SLOT_BITS);
        let rest = page_bits(b, address, FAULT_SLOT_BITS, ROOT_BITS + LEAF_BITS - FAULT_SLOT_BITS);
        self.record(b, slot, rest, FAULT_PRESENT | if write { FAULT_WRITE } else { 0 });
    }

    /// Records the `ShaderFaultKind` with this number, for the instruction at a byte offset.
    pub(super) fn record_shader_fault(&mut self, b: &mut Builder, kind: u32, offset: Value) {
        let (slot, rest) = (b.field(offset, 2, FAULT_SLOT_BITS), b.shr(offset, 2 + FAULT_SLOT_BITS));
        self.record(b, slot, rest, (kind + 1) << KIND_SHIFT);
    }

    /// One plain store, so that lanes which fault together cannot mix their words.
    fn record(&mut self, b: &mut Builder, slot: Value, rest: Value, flags: u32) {
        when(b, Value::from_bool(self.may_store), |b| {
            let region = self.shared_buffer(shared_bindings::FAULT_RECORD, BindingKind::FaultRecord, Usage::WRITE);
            let rest = b.shl(rest, FAULT_PAGE_SHIFT);
            let (word, offset) = (b.or(rest, flags), b.shl(slot, 2));
            self.write(b, Span { region, offset, bytes: 4, alignment: 4 }, &[word]);
        });
    }
}

/// `count` bits of an address's page number, from bit `first`. They span the address's two halves.
fn page_bits(b: &mut Builder, [low, high]: [Value; 2], first: u32, count: u32) -> Value {
    let from_low = 32 - PAGE_BITS - first;
    let (bottom, top) = (b.shr(low, PAGE_BITS + first), b.field(high, 0, count - from_low));
    let top = b.shl(top, from_low);
    b.or(top, bottom)
}

/// Joins the results of accesses of which all but one gave zeros.
fn union(b: &mut Builder, earlier: Option<Dwords>, later: Dwords) -> Dwords {
    earlier.map_or(later.clone(), |earlier| earlier.into_iter().zip(later).map(|(x, y)| b.or(x, y)).collect())
}
