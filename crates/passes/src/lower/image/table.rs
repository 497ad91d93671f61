//! Looks a descriptor up in the descriptor table, and records it if it is not there.

use rdna_recomp_ir::memory::{Array, Element, Qualifiers, Storage, Update};
use rdna_recomp_ir::{Global, GlobalId, Op, Ty, Value};
use rdna_recomp_runtime::descriptor_table::layout::*;
use rdna_recomp_runtime::resources::{BindingKind, Usage, shared_bindings};
use rdna_recomp_state::images::ImageDescriptor;

use super::get;
use crate::lower::Lowerer;

/// The table is read in rows of four words.
const ROW_WORDS: u32 = 4;

/// The two halves of a descriptor, its tag, and whether this lane needs it.
pub type Question = [Value; 4];

#[derive(Clone, Copy)]
pub struct Answer {
    pub found: Value,
    /// Meaningless unless found. So for `key`.
    pub element: Value,
    pub key: Value,
    /// The block in which all three are known.
    block: rdna_recomp_ir::Block,
}

pub fn look_up(cx: &mut Lowerer<'_>, descriptor: [Value; 2], tag: Value, needed: Value) -> Answer {
    let question = [descriptor[0], descriptor[1], tag, needed];
    if let Some(&answer) = cx.images.look_ups.get(&question).filter(|answer| cx.b.is_dominated_by(answer.block)) {
        return answer;
    }
    let mut name = [tag; TAG_WORD as usize + 1];
    for (words, half) in name.chunks_exact_mut(4).zip(descriptor) {
        words.copy_from_slice(&cx.b.components(half));
    }
    let hash = name[..HASHED_WORDS].iter().chain([&tag]).fold(Value::ZERO, |hash, &word| {
        let mixed = cx.b.xor(hash, word);
        cx.b.mul(mixed, HASH_FACTOR)
    });
    let hash = cx.b.shr(hash, HASH_SHIFT);
    let (found, last_row) = probe(cx, &name, hash);
    let [element, key] = [ELEMENT_WORD, KEY_WORD].map(|word| cx.b.extract(last_row, (word % ROW_WORDS) as usize));

    // What is no T# at all reads zero already, and needs no entry.
    let (kind, is_sampler) =
        (get(cx, name[ImageDescriptor::TYPE.word], ImageDescriptor::TYPE), cx.b.test(tag, SAMPLER_TAG));
    let no_image = cx.b.ult(kind, ImageDescriptor::FIRST_TYPE);
    let no_descriptor = cx.b.and_not(no_image, is_sampler);
    let settled = cx.b.or(found, no_descriptor);
    let missed = cx.b.and_not(needed, settled);
    cx.when(missed, Ty::Void, None, |cx| record(cx, &name, hash));

    let answer = Answer { found, element, key, block: cx.b.block() };
    cx.images.look_ups.insert(question, answer);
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
