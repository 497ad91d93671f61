//! Looks a descriptor up in the mirror or in the hash table, and records it if it is not there.

use rdna_recomp_ir::memory::{Array, Element, Qualifiers, Storage, Update};
use rdna_recomp_ir::{Block, Global, GlobalId, Op, Ty, Value};
use rdna_recomp_runtime::descriptor_table::layout::*;
use rdna_recomp_runtime::plan::Register;
use rdna_recomp_runtime::resources::{BindingKind, Scale, Usage, shared_bindings};
use rdna_recomp_state::images::{ImageDescriptor, ImageKey};
use rustc_hash::FxHashMap;

use crate::lower::Lowerer;

/// Both tables are read in rows of four words.
const ROW_WORDS: u32 = 4;

/// The look-ups that have been built, so that all uses of a descriptor share one. Each has the block that knows it.
#[derive(Default)]
pub struct LookUps {
    /// By the descriptor's halves, its tag, and whether this lane needs it.
    hashed: FxHashMap<[Value; 4], (Block, Answer)>,
    /// By the table, the offset, and whether this lane needs it.
    mirrored: FxHashMap<(u32, Value, Value), (Block, Entry)>,
}

/// The first row of an entry of the mirror.
#[derive(Clone, Copy)]
pub struct Entry {
    pub element: Value,
    pub key: [Value; 2],
    pub second: Value,
    row: Value,
}

impl Entry {
    /// The entry for the descriptor at a byte offset from the base of one of the plan's tables.
    pub fn find(cx: &mut Lowerer<'_>, number: u32, offset: Value, needed: Value) -> Self {
        let known = cx.images.look_ups.mirrored.get(&(number, offset, needed));
        if let Some(&(_, entry)) = known.filter(|(block, _)| cx.b.is_dominated_by(*block)) {
            return entry;
        }
        let table = cx.context.plan.sampling.tables[number as usize];
        let mut parameter = |at: u32| cx.memory.parameter(&mut cx.b, table.parameters + at);
        let (first, count) = (parameter(0), parameter(1));
        let start = if table.start.0 == Register::ZERO { cx.b.u32(table.start.1 & !3) } else { parameter(2) };
        let distance = cx.b.sub(offset, start);
        let slot = divide_exactly(cx, distance, table.stride);
        let within = cx.b.umin(slot, count);
        let entry = cx.b.add(first, within);
        let row = cx.b.shl(entry, 1);
        let words = mirror_row(cx, row);

        // The module's key says which bits any entry has, so that the code for the others folds away.
        let mut bits = cx.context.key.table(number);
        bits.add(ImageKey::SCALE, Scale::MAX - 1);
        bits.add(ImageKey::MISSING, table.slots.is_none());
        let key = [0, 1].map(|at| cx.b.and(words[1 + at], bits.words()[at]));
        let missing = cx.b.is_set(&key, ImageKey::MISSING);
        let missed = cx.b.and(missing, needed);
        cx.when(missed, Ty::Void, None, |cx| record_slot(cx, first, slot));

        let entry = Self { element: words[0], key, second: words[3], row };
        cx.images.look_ups.mirrored.insert((number, offset, needed), (cx.b.block(), entry));
        entry
    }

    /// The entry's dwords of the descriptor.
    pub fn words(self, cx: &mut Lowerer<'_>) -> [Value; 4] {
        let row = cx.b.add(self.row, 1);
        mirror_row(cx, row)
    }
}

fn mirror_row(cx: &mut Lowerer<'_>, row: Value) -> [Value; 4] {
    let mirror =
        buffer(cx, shared_bindings::DESCRIPTOR_MIRROR, BindingKind::DescriptorMirror, Usage::READ, Element::Vec4);
    let row = cx.b.inst(Op::ArrayConstant, Ty::Vec4, &[row], mirror.0);
    [0, 1, 2, 3].map(|at| cx.b.extract(row, at))
}

/// `distance / stride`, given that the stride's power of two divides it. If the rest does not, because the guest's
/// multiplication wrapped, this gives a number past the end of any table.
fn divide_exactly(cx: &mut Lowerer<'_>, distance: Value, stride: u32) -> Value {
    let odd = stride >> stride.trailing_zeros();
    // Each round of Newton's method doubles the bits of the inverse modulo 2^32 that are right.
    let inverse = (0..4).fold(odd, |inverse, _| inverse.wrapping_mul(2u32.wrapping_sub(odd.wrapping_mul(inverse))));
    let product = cx.b.mul(distance, inverse);
    cx.b.shr(product, stride.trailing_zeros())
}

/// One plain store of the row that holds the tag.
fn record_slot(cx: &mut Lowerer<'_>, first: Value, slot: Value) -> Value {
    let misses = buffer(cx, shared_bindings::MISS_RECORD, BindingKind::MissRecord, Usage::READ_WRITE, Element::Vec4);
    let (row, tag) = (cx.b.u32(TAG_WORD / ROW_WORDS), cx.b.u32(SLOT_TAG));
    let words = cx.b.vector(&[tag, first, slot, Value::ZERO]);
    cx.b.inst(Op::ArrayStore, Ty::Void, &[row, words], misses.0)
}

/// What the hash table has for a descriptor.
#[derive(Clone, Copy)]
pub struct Answer {
    pub found: Value,
    /// Meaningless unless found. So for `key`.
    pub element: Value,
    pub key: [Value; 2],
}

/// `words` are those of `descriptor` in the common layout.
pub fn look_up(cx: &mut Lowerer<'_>, descriptor: [Value; 2], words: [Value; 8], tag: Value, needed: Value) -> Answer {
    let question = [descriptor[0], descriptor[1], tag, needed];
    let known = cx.images.look_ups.hashed.get(&question);
    if let Some(&(_, answer)) = known.filter(|(block, _)| cx.b.is_dominated_by(*block)) {
        return answer;
    }
    let mut name = [tag; TAG_WORD as usize + 1];
    name[..words.len()].copy_from_slice(&words);
    let hash = name[..HASHED_WORDS].iter().chain([&tag]).fold(Value::ZERO, |hash, &word| {
        let mixed = cx.b.xor(hash, word);
        cx.b.mul(mixed, HASH_FACTOR)
    });
    let hash = cx.b.shr(hash, HASH_SHIFT);
    let (found, last_row) = probe(cx, &name, hash);
    let [element, key @ ..] =
        [ELEMENT_WORD, KEY_WORD, KEY_WORD + 1].map(|word| cx.b.extract(last_row, (word % ROW_WORDS) as usize));

    // What is no T# at all reads zero already, and needs no entry.
    let (kind, is_sampler) = (cx.b.get(&name, ImageDescriptor::TYPE), cx.b.test(tag, SAMPLER_TAG));
    let no_image = cx.b.ult(kind, ImageDescriptor::FIRST_TYPE);
    let no_descriptor = cx.b.and_not(no_image, is_sampler);
    let settled = cx.b.or(found, no_descriptor);
    let missed = cx.b.and_not(needed, settled);
    cx.when(missed, Ty::Void, None, |cx| record(cx, &name, hash));

    let answer = Answer { found, element, key };
    cx.images.look_ups.hashed.insert(question, (cx.b.block(), answer));
    answer
}

fn buffer(cx: &mut Lowerer<'_>, number: u32, kind: BindingKind, usage: Usage, element: Element) -> GlobalId {
    let (set, binding) = cx.memory.bind_shared(number, kind, usage);
    let qualifiers = Qualifiers { read_only: !usage.write, ..Qualifiers::default() };
    cx.b.f.global(Global::Array(Array { storage: Storage::Buffer { set, binding, qualifiers }, element }))
}

/// Walks from the hash's entry to the one with this name or an empty one. Gives which it was, and its last row.
fn probe(cx: &mut Lowerer<'_>, name: &[Value], hash: Value) -> (Value, Value) {
    let table = buffer(cx, shared_bindings::DESCRIPTOR_TABLE, BindingKind::DescriptorTable, Usage::READ, Element::Vec4);
    let row = |cx: &mut Lowerer<'_>, index: Value| cx.b.inst(Op::ArrayConstant, Ty::Vec4, &[index], table.0);
    let header = row(cx, Value::ZERO);
    let mask = cx.b.extract(header, MASK_WORD as usize);

    let open = cx.b.begin_loop([Value::ZERO]);
    let [step] = open.values;
    let at = cx.b.add(hash, step);
    let at = cx.b.and(at, mask);
    let start = cx.b.mul(at, ENTRY_WORDS / ROW_WORDS);
    let rows = [0, 1, 2].map(|number| {
        let index = cx.b.add(start, HEADER_WORDS / ROW_WORDS + number);
        row(cx, index)
    });
    let found = name.iter().enumerate().fold(Value::TRUE, |same, (at, &word)| {
        let stored = cx.b.extract(rows[at / 4], at % 4);
        let equal = cx.b.eq(stored, word);
        cx.b.and(same, equal)
    });
    let stored_tag = cx.b.extract(rows[2], (TAG_WORD % ROW_WORDS) as usize);
    // The builder always leaves an entry empty, but a stale or damaged table must not hang the device.
    let (occupied, more) = (cx.b.ne(stored_tag, 0), cx.b.ult(step, mask));
    let other = cx.b.and_not(occupied, found);
    let (again, next) = (cx.b.and(other, more), cx.b.add(step, 1));
    cx.b.end_loop(open, [next], again);
    (found, rows[2])
}

/// The invocation that sets a slot's tag writes the rest, so no record mixes two descriptors.
fn record(cx: &mut Lowerer<'_>, name: &[Value], hash: Value) -> Value {
    let misses = buffer(cx, shared_bindings::MISS_RECORD, BindingKind::MissRecord, Usage::READ_WRITE, Element::Dword);
    let slot = cx.b.and(hash, MISS_SLOTS - 1);
    let start = cx.b.mul(slot, ENTRY_WORDS);
    let (words, tag) = name.split_at(TAG_WORD as usize);
    let tag_index = cx.b.add(start, TAG_WORD);
    let before = cx.b.inst(Op::ArrayAtomic, Ty::B32, &[tag_index, tag[0], Value::ZERO], Update::CompareSwap.on(misses));
    let claimed = cx.b.eq(before, 0);
    cx.when(claimed, Ty::Void, None, |cx| {
        (0..).zip(words).fold(Value::UNDEF, |_, (at, &word): (u32, _)| {
            let index = cx.b.add(start, at);
            cx.b.inst(Op::ArrayStore, Ty::Void, &[index, word], misses.0)
        })
    })
}
