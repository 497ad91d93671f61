//! Accesses through a V#. A planned one is a binding and parameters; any other is decoded in the shader, and its
//! memory reached through the page table.

use rdna_recomp_host::Feature;
use rdna_recomp_ir::memory::{Access, Space, Transfer, arg};
use rdna_recomp_ir::{Builder, Op, Value};
use rdna_recomp_runtime::plan::{BufferKind, BufferParameter, MOST_BYTES, alignment_of, control};
use rdna_recomp_runtime::resources::{BufferKey, Granule};
use rdna_recomp_state::buffers::{BufferDescriptor, Field, Format, RangeMode, Selector};
use smallvec::smallvec;

use super::convert::Codec;
use super::region::{Dwords, Region};
use super::{Action, Memory, Piece, Request, either, pick};
use crate::resources::{bounds, split};

/// An offset past every binding, from which the widest access does not wrap.
const NOWHERE: u32 = 0xffff_0000;
/// Vulkan lets no binding need more.
const MOST_ALIGNMENT: u32 = 256;
const WIDEST_ELEMENT: u32 = 16;

/// What addressing needs of a descriptor.
struct Shape {
    stride: Value,
    /// Absent where the host's check is the descriptor's.
    limits: Option<Limits>,
    /// The descriptor's last dword with the [`control`] bits, where it may swizzle or add the lane.
    swizzle: Option<Value>,
    /// Whether that dword has [`BufferDescriptor::ELEMENT_SIZE`].
    has_element_size: bool,
}

struct Limits {
    index: Option<Value>,
    offset: Value,
    counts_scalar_offset: Value,
}

#[derive(Clone, Copy)]
enum Base {
    Binding(Region),
    Address([Value; 2]),
}

/// Where an access starts, and how it goes on.
#[derive(Clone, Copy)]
struct Located {
    base: Base,
    offset: Value,
    /// Bytes from one dword to the next, if the buffer may be swizzled.
    step: Option<Value>,
    /// How many bytes are in range, unless the host checks.
    room: Option<Value>,
    /// Of the base and the stride.
    granule: u32,
    /// Of the offsets.
    alignment: u32,
    coherent: bool,
}

pub(super) fn bits(b: &mut Builder, word: Value, field: Field) -> Value {
    b.field(word, field.shift, field.bits)
}

pub(super) fn flag(b: &mut Builder, word: Value, field: Field) -> Value {
    b.test(word, 1 << field.shift)
}

impl Memory<'_> {
    /// An access to the buffer in a slot of the plan.
    pub(super) fn bound_buffer(&mut self, b: &mut Builder, number: u32, request: Request<'_>) -> Dwords {
        let (access, slot) = (request.access, &self.plan.buffers[number as usize]);
        let (key, has_element_size) = (self.buffer_key(number), self.plan.layouts.has_element_size);
        let region = self.buffer_region(number, access.coherent);
        let mut parameter =
            |b: &mut Builder, which: BufferParameter| self.parameter(b, slot.parameters[which as usize]);
        let has_index = access.indexed || key.swizzled;
        let index_limit = has_index.then(|| parameter(b, BufferParameter::IndexLimit));
        let limits = key.checked.then(|| Limits {
            index: index_limit,
            offset: parameter(b, BufferParameter::OffsetLimit),
            counts_scalar_offset: if slot.has_scalar_offset() {
                let word = parameter(b, BufferParameter::Control);
                flag(b, word, control::COUNTS_SCALAR_OFFSET)
            } else {
                Value::FALSE
            },
        });
        let stride = if has_index { parameter(b, BufferParameter::Stride) } else { Value::ZERO };
        let swizzle = key.swizzled.then(|| parameter(b, BufferParameter::Control));
        let shape = Shape { stride, limits, swizzle, has_element_size };

        let mut index = request.args[arg::INDEX];
        if let Some(limit) = index_limit.filter(|_| !key.checked) {
            // A large index must not wrap round to the start.
            index = b.umin(index, limit);
        }
        let mut at = shape.locate(b, Base::Binding(region), index, request);
        at.granule = [WIDEST_ELEMENT, 4, 2, 1][key.granule as usize];
        if key.displaced {
            let displacement = parameter(b, BufferParameter::Displacement);
            if slot.kind != BufferKind::Vector {
                b.f.limit_bits(displacement, MOST_ALIGNMENT - 4);
            }
            let from_start = b.sub(at.offset, slot.first_offset());
            let (variable, constant) = split(b, from_start);
            // Nor must a small negative offset.
            let (variable, constant) = match b.may_set(variable).saturating_add(constant) <= MOST_BYTES || key.checked {
                true => (variable, constant),
                false => (b.umin(from_start, MOST_BYTES), 0),
            };
            let start = b.add(variable, displacement);
            at.offset = b.add(start, constant);
        }

        let codec = match access.transfer {
            Transfer::Formatted { format: None, half } if self.key.is_generic() => {
                let word = self.parameter(b, slot.parameters[BufferParameter::Control as usize]);
                Some(Codec::of_descriptor(b, word, half, &self.plan.layouts))
            }
            Transfer::Formatted { format: None, half } => {
                let plain = (Format::floats(slot.format_components as usize), Selector::IDENTITY);
                let (format, selectors) = key.format.unwrap_or(plain);
                Some(Codec::known(b, format, selectors, half))
            }
            _ => None,
        };
        self.transfer(b, at, request, codec, |memory, b| {
            let limit = memory.parameter(b, slot.parameters[BufferParameter::IndexLimit as usize]);
            b.ult(index, limit)
        })
    }

    /// What the module must allow for in a slot.
    fn buffer_key(&self, number: u32) -> BufferKey {
        let slot = &self.plan.buffers[number as usize];
        let dwords = BufferKey { displaced: true, granule: Granule::Dword, ..BufferKey::default() };
        let key = match slot.kind {
            BufferKind::Pointer if slot.is_always_displaced(self.host) => dwords,
            BufferKind::Pointer => BufferKey::default(),
            _ if !self.key.is_generic() => self.key.buffer(number),
            BufferKind::Scalar => BufferKey { checked: !self.host.has(Feature::NullDescriptor), ..dwords },
            BufferKind::Vector => BufferKey { granule: Granule::Byte, checked: true, swizzled: true, ..dwords },
        };
        BufferKey { checked: key.checked || key.swizzled || slot.is_always_checked(), ..key }
    }

    /// An access through a V# that only the GPU knows.
    pub(super) fn chosen_buffer(&mut self, b: &mut Builder, request: Request<'_>) -> Dwords {
        let words = [0, 1, 2, 3].map(|at| b.extract(request.args[arg::BASE], at));
        let (high, is_scalar) =
            (bits(b, words[1], BufferDescriptor::BASE_HIGH), request.access.space == Space::ScalarBuffer);
        let (shape, low) = if is_scalar {
            (Shape::scalar(b, words), b.and(words[0], !3))
        } else {
            (Shape::vector(b, words, self.plan.layouts.has_element_size), words[0])
        };
        let mut at = shape.locate(b, Base::Address([low, high]), request.args[arg::INDEX], request);
        at.granule = if is_scalar { 4 } else { 1 };
        let codec = match (request.access.transfer, shape.swizzle) {
            (Transfer::Formatted { format: None, half }, Some(word)) => {
                Some(Codec::of_descriptor(b, word, half, &self.plan.layouts))
            }
            _ => None,
        };
        self.transfer(b, at, request, codec, |_, _| Value::TRUE)
    }

    /// `codec` is for the V#'s format, if the access uses that. `in_range` tells what the host's check will find.
    fn transfer(
        &mut self,
        b: &mut Builder,
        mut at: Located,
        request: Request<'_>,
        codec: Option<Codec>,
        in_range: impl FnOnce(&mut Self, &mut Builder) -> Value,
    ) -> Dwords {
        let Request { access: Access { transfer, bytes, .. }, action, .. } = request;
        let mut codec = match (transfer, codec) {
            (_, Some(codec)) => codec,
            (Transfer::Formatted { format: Some(format), half }, _) => {
                let mut selectors = Selector::IDENTITY;
                selectors[format.layout().map_or(0, |layout| layout.components())..].fill(Selector::Zero);
                Codec::known(b, format, selectors, half)
            }
            (Transfer::Raw, _) => return self.dwords(b, at, action, bytes),
            _ => return self.whole(b, at, action, bytes),
        };
        // The hardware wants an element aligned to its size or to a dword.
        at.alignment = at.alignment.max(b.constant(codec.bytes).map_or(1, |bytes| alignment_of(bytes as u32).min(4)));
        if let Action::Store(registers) = action {
            let element = codec.encode(b, registers);
            return self.element(b, at, Action::Store(&element), codec.bytes);
        }
        let element = self.element(b, at, action, codec.bytes);
        codec.unsigned_alpha = self.plan.layouts.unsigned_alpha;
        codec.decode(b, &element, bytes as usize / 4, |b| match at.room {
            Some(room) => b.ule(codec.bytes, room),
            None => in_range(self, b),
        })
    }

    /// An element of a format, which is in range as a whole or not at all.
    fn element(&mut self, b: &mut Builder, at: Located, action: Action<'_>, bytes: Value) -> Dwords {
        let sized = |memory: &mut Self, b: &mut Builder, at: Located, bytes: u32| {
            let mut dwords = memory.whole(b, at, action.part(0, bytes), bytes);
            dwords.resize(action.results(WIDEST_ELEMENT), Value::ZERO);
            dwords
        };
        match b.constant(bytes) {
            Some(0) => return smallvec![Value::ZERO; action.results(WIDEST_ELEMENT)],
            Some(bytes) => return sized(self, b, at, bytes as u32),
            None => {}
        }
        let fits = at.room.map_or(Value::TRUE, |room| b.ule(bytes, room));
        let at = Located { room: Some(b.select(fits, bytes, 0)), ..at };
        let (is_narrow, is_byte) = (b.ult(bytes, 4), b.eq(bytes, 1));
        either(b, is_narrow, |b, is_narrow| match is_narrow {
            true => either(b, is_byte, |b, is_byte| sized(self, b, at, if is_byte { 1 } else { 2 })),
            false => self.dwords(b, at, action, WIDEST_ELEMENT),
        })
    }

    /// Bytes that are in range together or not at all.
    fn whole(&mut self, b: &mut Builder, at: Located, action: Action<'_>, bytes: u32) -> Dwords {
        let size = b.u32(bytes);
        let fits = at.room.map_or(Value::TRUE, |room| b.ule(size, room));
        if at.step.is_none() || bytes <= 4 || matches!(action, Action::Update(..)) {
            return self.piece(b, at, fits, action, bytes);
        }
        let room = b.select(fits, bytes, 0);
        self.dwords(b, Located { room: Some(room), ..at }, action, bytes)
    }

    /// Dwords that are each in range or not, or one narrow value.
    fn dwords(&mut self, b: &mut Builder, at: Located, action: Action<'_>, bytes: u32) -> Dwords {
        let Some(room) = at.room.filter(|_| bytes > 4) else {
            return self.whole(b, Located { step: None, ..at }, action, bytes);
        };
        let step = at.step.unwrap_or_else(|| b.u32(4));
        let dword = |memory: &mut Self, b: &mut Builder, number: Value, action: Action<'_>| {
            let (distance, start) = (b.mul(number, step), b.shl(number, 2));
            let (offset, end) = (b.add(at.offset, distance), b.add(start, 4));
            let fits = b.ule(end, room);
            memory.piece(b, Located { offset, ..at }, fits, action, 4)
        };
        if let Base::Binding(_) = at.base {
            let each = (0..bytes / 4).flat_map(|number| {
                let (action, number) = (action.part(number, 4), b.u32(number));
                dword(self, b, number, action)
            });
            return each.collect();
        }
        // Each piece walks the page table, so the rare case is a loop.
        let (partial, swizzled) = (b.ult(room, bytes), b.ne(step, 4));
        let rare = b.or(partial, swizzled);
        either(b, rare, |b, rare| {
            if !rare {
                return self.piece(b, at, Value::TRUE, action, bytes);
            }
            let each = b.begin_loop([Value::ZERO; 5]);
            let mut next @ [number, ..] = each.values;
            let data = if let Action::Store(data) = action { Some([pick(b, data, number)]) } else { None };
            let found = dword(self, b, number, data.as_ref().map_or(Action::Load, |data| Action::Store(data)));
            let results = action.results(bytes);
            for (place, result) in (0u32..).zip(&mut next[1..=results]) {
                let here = b.eq(number, place);
                *result = b.select(here, found[0], *result);
            }
            next[0] = b.add(number, 1);
            let again = b.ult(next[0], bytes / 4);
            b.end_loop(each, next, again);
            next[1..=results].into()
        })
    }

    /// Consecutive bytes, if `fits` holds.
    fn piece(&mut self, b: &mut Builder, at: Located, fits: Value, action: Action<'_>, bytes: u32) -> Dwords {
        let widest = if at.step.is_some() { 4 } else { WIDEST_ELEMENT };
        let piece = Piece { action, bytes, alignment: at.alignment.min(at.granule).min(widest), coherent: at.coherent };
        match at.base {
            Base::Binding(region) => {
                // Where the host checks, the later parts of an access just below 0 must not wrap round to the start.
                let has_parts = piece.alignment < bytes && !matches!(action, Action::Update(..));
                let may_wrap = has_parts
                    && at.room.is_none()
                    && b.may_set(at.offset).checked_add(bytes - 1).is_none()
                    && bounds(b, at.offset)[1] > NOWHERE;
                let offset = if may_wrap { b.umin(at.offset, NOWHERE) } else { b.select(fits, at.offset, NOWHERE) };
                self.perform(b, region, offset, piece)
            }
            Base::Address(base) => {
                let address = b.displaced(base, at.offset);
                self.global(b, fits, address, piece)
            }
        }
    }
}

impl Shape {
    fn scalar(b: &mut Builder, words: [Value; 4]) -> Self {
        let stride = bits(b, words[1], BufferDescriptor::STRIDE);
        let unit = b.umax(stride, 1);
        let (size, excess) = (b.mul(words[2], unit), b.binary(Op::UMulHigh, words[2], unit));
        let fits = b.eq(excess, 0);
        let limits = Limits { index: None, offset: b.select(fits, size, u32::MAX), counts_scalar_offset: Value::FALSE };
        Self { stride: Value::ZERO, limits: Some(limits), swizzle: None, has_element_size: false }
    }

    /// What `resolve` works out for a planned V#.
    fn vector(b: &mut Builder, [_, second, records, last]: [Value; 4], has_element_size: bool) -> Self {
        let (stride, swizzled) =
            (bits(b, second, BufferDescriptor::STRIDE), flag(b, second, BufferDescriptor::SWIZZLED));
        let mode = bits(b, last, BufferDescriptor::RANGE_MODE);
        let (raw, strided) = (b.eq(mode, RangeMode::Raw as u32), b.ne(stride, 0));
        let interleaved = b.and(swizzled, strided);
        let as_structured = b.and(raw, interleaved);
        let mode = b.select(as_structured, RangeMode::Structured as u32, mode);
        let (has_records, is_raw) = (b.ule(mode, RangeMode::IndexOnly as u32), b.and_not(raw, interleaved));
        let (is_structured, size) = (b.eq(mode, RangeMode::Structured as u32), b.select(is_raw, records, u32::MAX));
        let offset = b.select(is_structured, stride, size);

        let (format, kind) = (bits(b, last, BufferDescriptor::FORMAT), bits(b, last, BufferDescriptor::TYPE));
        let (is_buffer, least) = (b.eq(kind, 0), b.umin(format, records));
        let is_filled = b.ne(least, 0);
        let usable = b.and(is_buffer, is_filled);
        let limits = Limits {
            index: Some(b.select(has_records, records, u32::MAX)),
            offset: b.select(usable, offset, 0),
            counts_scalar_offset: is_raw,
        };
        let (own, swizzle_bit) = (b.and(last, !control::MASK), b.select(swizzled, 1 << control::SWIZZLED.shift, 0));
        let word = b.or(own, swizzle_bit);
        Self { stride, limits: Some(limits), swizzle: Some(b.select(is_buffer, word, 0)), has_element_size }
    }

    fn locate(&self, b: &mut Builder, base: Base, mut index: Value, request: Request<'_>) -> Located {
        let (offset, scalar_offset) = (request.args[arg::OFFSET], request.args[arg::SCALAR_OFFSET]);
        let (within, step) = match self.swizzle {
            None => (linear(b, index, self.stride, offset, scalar_offset), None),
            Some(word) => {
                let adds_lane = flag(b, word, BufferDescriptor::ADDS_LANE);
                let lane = b.select(adds_lane, request.lane, 0);
                index = b.add(index, lane);
                let (within, step) = self.swizzled(b, word, index, offset);
                (b.add(within, scalar_offset), Some(step))
            }
        };
        let room = self.limits.as_ref().map(|limits| {
            let extra = b.select(limits.counts_scalar_offset, scalar_offset, 0);
            let room = [extra, offset].into_iter().fold(limits.offset, |room, used| {
                let used = b.umin(used, room);
                b.sub(room, used)
            });
            let has_record = limits.index.map_or(Value::TRUE, |limit| b.ult(index, limit));
            b.select(has_record, room, 0)
        });
        let Access { alignment, coherent, .. } = request.access;
        Located { base, offset: within, step, room, granule: 1, alignment, coherent }
    }
}

/// The constant is added last, so that accesses to one record share the rest.
fn linear(b: &mut Builder, index: Value, stride: Value, offset: Value, scalar_offset: Value) -> Value {
    let ((variable, constant), record) = (split(b, offset), b.mul(index, stride));
    let start = b.add(record, variable);
    let start = b.add(start, scalar_offset);
    b.add(start, constant)
}

impl Shape {
    /// The offset in a buffer that may be swizzled, and the step to the next dword. A linear one has blocks of one
    /// record. No access may be longer than an element of more than a dword.
    fn swizzled(&self, b: &mut Builder, word: Value, index: Value, offset: Value) -> (Value, Value) {
        let (is_swizzled, field) = (flag(b, word, control::SWIZZLED), bits(b, word, BufferDescriptor::INDEX_STRIDE));
        let block_bits = b.add(field, 3);
        let block_bits = b.select(is_swizzled, block_bits, 0);
        let (block, in_block) = (b.shr(index, block_bits), b.ternary(Op::UField, index, 0, block_bits));
        let size = if self.has_element_size { bits(b, word, BufferDescriptor::ELEMENT_SIZE) } else { Value::ZERO };
        let (four, element_bits) = (b.u32(4), b.add(size, 2));
        let element = b.shl(four, size);
        let within = b.sub(element, 1);
        let (start, byte) = (b.and_not(offset, within), b.and(offset, within));
        let row = linear(b, block, self.stride, start, Value::ZERO);
        let (row, column) = (b.shl(row, block_bits), b.shl(in_block, element_bits));
        let (column, is_dword, step) = (b.or(column, byte), b.eq(size, 0), b.shl(four, block_bits));
        (b.add(row, column), b.select(is_dword, step, 4))
    }
}
