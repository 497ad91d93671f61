//! Accesses of any size and alignment to host memory, made of accesses to whole elements of its arrays.

use rdna_recomp_host::{Feature, Quirks};
use rdna_recomp_ir::memory::{Array, Element, Storage, Update};
use rdna_recomp_ir::{Block, Builder, GlobalId, Op, Ty, Value};
use rdna_recomp_runtime::plan::alignment_of;
use smallvec::{SmallVec, smallvec};

use super::{Memory, when, when_or};
use crate::resources::split;

pub type Dwords = SmallVec<[Value; 4]>;

/// Host memory that guest accesses address in bytes.
#[derive(Debug, Clone, Copy)]
pub struct Region {
    pub storage: Storage,
    pub bounds: Bounds,
    /// The device address, in device memory. Otherwise the byte at which a region of known size starts.
    pub origin: Value,
    /// Nothing writes it.
    pub constant: bool,
    /// Tells apart the private arrays of an invocation's lanes.
    pub instance: u32,
}

/// Who keeps an access inside its region.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bounds {
    /// The host does, or the caller has.
    Given,
    /// We do, by the binding's length.
    Binding,
    /// We do: the region has this many bytes, a multiple of 4.
    Bytes(u32),
}

/// Zeros after the end of LDS. A read that is out of range is clamped to them, and needs no compare or select.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Padding {
    None,
    Unwritten,
    Zeroed,
}

pub const PADDING_BYTES: u32 = 16;

impl Region {
    pub fn new(storage: Storage, bounds: Bounds) -> Self {
        Self { storage, bounds, origin: Value::ZERO, constant: false, instance: 0 }
    }
}

/// Bytes in a region, of which the first lies at a multiple of `alignment`.
#[derive(Debug, Clone, Copy)]
pub struct Span {
    pub region: Region,
    pub offset: Value,
    pub bytes: u32,
    pub alignment: u32,
}

/// One element of an array.
#[derive(Clone, Copy)]
pub struct Cell {
    pub array: GlobalId,
    pub element: Element,
    /// The device address if there is one, then the index.
    place: [Option<Value>; 2],
    constant: bool,
    pub exists: Value,
}

impl Cell {
    fn args(self, rest: &[Value]) -> Dwords {
        let mut args = Dwords::new();
        self.place.into_iter().flatten().chain(rest.iter().copied()).for_each(|arg| args.push(arg));
        args
    }

    /// The cell must exist. So for the next two.
    pub fn read(self, b: &mut Builder) -> Value {
        let op = if self.constant { Op::ArrayConstant } else { Op::ArrayLoad };
        b.inst(op, self.element.ty(), &self.args(&[]), self.array.0)
    }

    pub fn write(self, b: &mut Builder, value: Value) {
        b.unfolded(Op::ArrayStore, Ty::Void, &self.args(&[value]), self.array.0);
    }

    pub fn update(self, b: &mut Builder, update: Update, operands: &[Value]) -> Value {
        b.unfolded(Op::ArrayAtomic, self.element.ty(), &self.args(operands), update.on(self.array))
    }
}

impl Memory<'_> {
    /// The element that lies `step` elements after the one that holds the byte at `offset`.
    pub(super) fn cell(&mut self, b: &mut Builder, span: Span, element: Element, step: u32) -> Cell {
        self.locate(b, span, element, step, false)
    }

    /// Adds the dwords of such a cell to `dwords`, or zeros if it does not exist.
    fn read_cell(&mut self, b: &mut Builder, span: Span, element: Element, step: u32, dwords: &mut Dwords) {
        let cell = self.locate(b, span, element, step, true);
        let value = cell.read(b);
        for component in 0..element.ty().components() {
            let dword = b.extract(value, component);
            dwords.push(if cell.exists == Value::TRUE { dword } else { b.select(cell.exists, dword, 0) });
        }
    }

    /// `for_reading` gives a cell that can be read whether it exists or not.
    fn locate(&mut self, b: &mut Builder, span: Span, element: Element, step: u32, for_reading: bool) -> Cell {
        let Span { region, offset, .. } = span;
        let array = self.array(b, Array { storage: region.storage, element }, region.instance);
        let (size, shift) = (element.bytes(), element.bytes().trailing_zeros());
        if let (Bounds::Bytes(bytes), Storage::Shared(_), true) = (region.bounds, region.storage, for_reading)
            && self.lds_padding != Padding::None
            && span.alignment >= size
            && b.unsigned_range(offset).end().saturating_add(size * step) >= bytes
        {
            self.zero_padding(b, array, bytes / size);
            let first = b.umin(offset, bytes);
            let first = b.shr(first, shift);
            let place = [None, Some(b.add(first, step))];
            return Cell { array, element, place, constant: false, exists: Value::TRUE };
        }
        // Drivers address shared memory in bytes, so a check in bytes needs no shift there and back.
        if let (Bounds::Bytes(bytes), Storage::Shared(_), true) = (region.bounds, region.storage, for_reading)
            && span.alignment >= size
            && span.bytes == size
            && *b.unsigned_range(offset).end() >= bytes
        {
            let (exists, safe) = (b.ult(offset, bytes), b.umin(offset, bytes - size));
            return Cell { array, element, place: [None, Some(b.shr(safe, shift))], constant: false, exists };
        }
        // A constant that is added last can go in the host instruction's offset field.
        let (variable, constant) = split(b, offset);
        let first = if constant != 0 && constant % size == 0 && cannot_wrap(b, variable, constant) {
            let index = b.shr(variable, shift);
            b.add(index, constant >> shift)
        } else {
            b.shr(offset, shift)
        };
        let index = if step == 0 { first } else { b.add(first, step) };
        let (exists, checked) = match region.bounds {
            Bounds::Given => (Value::TRUE, index),
            Bounds::Binding => {
                let length = b.input(Op::ArrayLength, Ty::B32, array.0);
                (b.ult(index, length), index)
            }
            Bounds::Bytes(bytes) if (b.unsigned_range(offset).end() / size).saturating_add(step) < bytes / size => {
                (Value::TRUE, index)
            }
            // The span cannot straddle the end, so its elements share one check.
            Bounds::Bytes(bytes) if bytes % span.bytes == 0 && span.alignment >= span.bytes => {
                (b.ult(first, bytes / size), first)
            }
            Bounds::Bytes(bytes) => (b.ult(index, bytes / size), index),
        };
        let index = if for_reading && exists != Value::TRUE {
            let safe = b.select(exists, checked, 0);
            b.add(safe, if checked == first { step } else { 0 })
        } else {
            index
        };
        let place = match region.storage {
            Storage::Device { .. } => [Some(region.origin), Some(index)],
            _ if region.origin == Value::ZERO => [None, Some(index)],
            _ => {
                let start = b.shr(region.origin, shift);
                [None, Some(b.add(index, start))]
            }
        };
        Cell { array, element, place, constant: region.constant, exists }
    }

    /// Each invocation writes the zeros itself, so no barrier is needed.
    fn zero_padding(&mut self, b: &mut Builder, array: GlobalId, first: u32) {
        if std::mem::replace(&mut self.lds_padding, Padding::Zeroed) == Padding::Unwritten {
            b.at(Block::ENTRY, Value::NONE, |b| {
                for index in first..first + PADDING_BYTES / 4 {
                    let index = b.u32(index);
                    b.unfolded(Op::ArrayStore, Ty::Void, &[index, Value::ZERO], array.0);
                }
            });
        }
    }

    /// The widest element that the span is made of and that its storage has arrays of.
    fn widest_element(&self, span: Span) -> Option<Element> {
        if span.region.storage.is_coherent() && self.host.has_quirk(Quirks::DROPS_VOLATILE) {
            return (alignment_of(span.bytes | span.alignment) >= 4).then_some(Element::Dword);
        }
        let in_buffer = matches!(span.region.storage, Storage::Buffer { .. } | Storage::Constants { .. });
        let has_views =
            in_buffer || (matches!(span.region.storage, Storage::Device { .. }) && self.host.has(Feature::Int64));
        match alignment_of(span.bytes | span.alignment) {
            1 if span.bytes == 1 && has_views && self.host.has(Feature::Storage8Bit) => Some(Element::Byte),
            2 if span.bytes == 2 && has_views && self.host.has(Feature::Storage16Bit) => Some(Element::Short),
            1 | 2 => None,
            8 if in_buffer => Some(Element::Vec2),
            16 if in_buffer => Some(Element::Vec4),
            _ => Some(Element::Dword),
        }
    }

    /// Gives zeros for what lies outside the region, and above a narrow value.
    pub(super) fn read(&mut self, b: &mut Builder, span: Span) -> Dwords {
        let mut dwords = smallvec![];
        if span.region.bounds == Bounds::Bytes(0) {
            return smallvec![Value::ZERO; span.bytes.div_ceil(4) as usize];
        }
        if let Some(element) = self.widest_element(span) {
            for step in 0..span.bytes / element.bytes() {
                self.read_cell(b, span, element, step, &mut dwords);
            }
            return dwords;
        }
        for step in 0..span.bytes.div_ceil(4) {
            self.read_cell(b, span, Element::Dword, step, &mut dwords);
        }
        let shift = bit_in_dword(b, span.offset);
        if span.alignment >= span.bytes {
            return smallvec![b.ternary(Op::UField, dwords[0], shift, 8 * span.bytes)];
        }
        // The dword of the last byte is the one before if nothing spills into it, so the read never overruns.
        let last = Span { offset: b.add(span.offset, span.bytes - 1), bytes: 1, ..span };
        self.read_cell(b, last, Element::Dword, 0, &mut dwords);
        let rest = b.xor(shift, 31);
        let mask = low_bytes(span.bytes);
        let join = |pair: &[Value]| {
            let (low, high) = (b.shr(pair[0], shift), b.shl(pair[1], 1));
            let high = b.shl(high, rest);
            let dword = b.or(low, high);
            b.and(dword, mask)
        };
        dwords.windows(2).map(join).collect()
    }

    /// Drops what lies outside the region.
    pub(super) fn write(&mut self, b: &mut Builder, span: Span, dwords: &[Value]) {
        if span.region.bounds == Bounds::Bytes(0) {
            return;
        }
        if let Some(element) = self.widest_element(span) {
            let parts = dwords.chunks(element.ty().components());
            if span.region.bounds == Bounds::Given {
                for (step, part) in (0..).zip(parts) {
                    let (cell, value) = (self.cell(b, span, element, step), b.vector(part));
                    cell.write(b, value);
                }
                return;
            }
            let cells: SmallVec<[_; 4]> =
                (0..).zip(parts).map(|(step, part)| (self.cell(b, span, element, step), part)).collect();
            for run in cells.chunk_by(|one, next| one.0.exists == next.0.exists) {
                when(b, run[0].0.exists, |b| {
                    for &(cell, part) in run {
                        let value = b.vector(part);
                        cell.write(b, value);
                    }
                });
            }
        } else if span.alignment >= span.bytes {
            let shift = bit_in_dword(b, span.offset);
            let mask = b.u32(low_bytes(span.bytes));
            let (mask, bits) = (b.shl(mask, shift), b.shl(dwords[0], shift));
            self.write_masked(b, span, mask, bits);
        } else {
            self.write_unaligned(b, span, dwords);
        }
    }

    /// Offsets whose alignment cannot be proved nearly always have it, so the other case is a small, slow loop.
    fn write_unaligned(&mut self, b: &mut Builder, span: Span, dwords: &[Value]) {
        let alignment = span.bytes.min(4);
        let misaligned = b.test(span.offset, alignment - 1);
        let mut open = b.begin_if(misaligned);
        let each = b.begin_loop([Value::ZERO]);
        let [byte] = each.values;
        let (number, shift) = (b.shr(byte, 2), bit_in_dword(b, byte));
        let dword = super::pick(b, dwords, number);
        let (offset, value) = (b.add(span.offset, byte), b.shr(dword, shift));
        self.write(b, Span { offset, bytes: 1, alignment: 1, ..span }, &[value]);
        let next = b.add(byte, 1);
        let again = b.ult(next, span.bytes);
        b.end_loop(each, [next], again);
        b.begin_else(&mut open);
        self.write(b, Span { alignment, ..span }, dwords);
        b.end_if(open);
    }

    /// Other invocations may be writing the rest of the dword.
    fn write_masked(&mut self, b: &mut Builder, span: Span, mask: Value, bits: Value) {
        let cell = self.cell(b, span, Element::Dword, 0);
        let (kept, bits) = (b.not(mask), b.and(bits, mask));
        when(b, cell.exists, |b| {
            if let Storage::Private(_) = span.region.storage {
                let old = cell.read(b);
                let rest = b.and(old, kept);
                let new = b.or(rest, bits);
                cell.write(b, new);
            } else {
                cell.update(b, Update::And, &[kept]);
                cell.update(b, Update::Or, &[bits]);
            }
        });
    }

    /// An atomic on 4 or 8 aligned bytes. Operands and the old value are `B32` or `Vec2`.
    pub(super) fn update(&mut self, b: &mut Builder, span: Span, update: Update, operands: &[Value]) -> Dwords {
        let span = Span { alignment: span.bytes, ..span };
        let count = span.bytes as usize / 4;
        let whole =
            |b: &mut Builder, dwords: &[Value]| if let [low, high] = *dwords { b.pack(low, high) } else { dwords[0] };
        let parts = |b: &mut Builder, value| -> Dwords {
            if count == 2 { b.halves(value)[..].into() } else { smallvec![value] }
        };
        let operands: Dwords = operands
            .iter()
            .map(|&operand| {
                let dwords = b.components(operand);
                whole(b, &dwords)
            })
            .collect();
        if matches!(span.region.storage, Storage::Private(_)) || span.region.bounds == Bounds::Bytes(0) {
            let old = self.read(b, span);
            let value = whole(b, &old);
            let new = super::atomic::updated(b, update, value, &operands);
            let new = parts(b, new);
            self.write(b, span, &new);
            return old;
        }
        let cell = self.cell(b, span, if count == 2 { Element::Qword } else { Element::Dword }, 0);
        when_or(b, cell.exists, count, |b| {
            let old = match update.is_native() {
                true => cell.update(b, update, &operands),
                false => {
                    let first = cell.read(b);
                    super::atomic::by_swapping(b, update, first, &operands, |b, new, expected| {
                        cell.update(b, Update::CompareSwap, &[new, expected])
                    })
                }
            };
            parts(b, old)
        })
    }
}

/// Known bits cost nothing, and only for a difference do they say much less than the range.
fn cannot_wrap(b: &Builder, variable: Value, constant: u32) -> bool {
    let most = b.may_set(variable);
    most.checked_add(constant).is_some()
        || (b.op(variable) == Op::Sub && b.unsigned_range(variable).end().checked_add(constant).is_some())
}

/// Where the byte at `offset` starts in its dword.
fn bit_in_dword(b: &mut Builder, offset: Value) -> Value {
    let byte = b.and(offset, 3);
    b.shl(byte, 3)
}

fn low_bytes(bytes: u32) -> u32 {
    u32::MAX >> (32 - 8 * bytes.min(4))
}
