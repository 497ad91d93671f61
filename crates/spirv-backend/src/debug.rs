//! What a graphics debugger shows: the guest's listing as the source, and names.

use rdna_recomp_ir::Global;
use rdna_recomp_ir::memory::{Array, Storage};
use spirv::{Op, SourceLanguage};

use crate::module::{Id, Module, Section, string};

/// How much of the source one instruction carries: it has at most 65,535 words.
const CHUNK_BYTES: usize = 200_000;

#[derive(Debug, Default)]
pub struct Listing {
    /// It is ASCII.
    pub text: String,
    /// One for each line of the text, in order of offset.
    pub lines: Vec<ListingLine>,
}

#[derive(Debug)]
pub struct ListingLine {
    pub offset: u32,
    /// The name of the value that the instruction writes.
    pub result: Option<String>,
}

pub struct DebugInfo<'a> {
    pub listing: &'a Listing,
    /// By set and binding.
    pub bindings: Vec<([u32; 2], String)>,
}

pub(crate) struct Debugger<'a> {
    info: &'a DebugInfo<'a>,
    file: Id,
    /// The guest instruction that is being written, and its latest result.
    current: Option<(u32, Id)>,
}

impl<'a> Debugger<'a> {
    pub fn new(module: &mut Module, info: &'a DebugInfo<'a>) -> Self {
        let file = module.id();
        module.debug.push_parts(Op::String, &[file], &string("guest.s"));
        let text = &info.listing.text;
        for start in (0..text.len()).step_by(CHUNK_BYTES) {
            let chunk = string(&text[start..text.len().min(start + CHUNK_BYTES)]);
            match start {
                0 => module.debug.push_parts(Op::Source, &[SourceLanguage::Unknown as u32, 0, file], &chunk),
                _ => module.debug.push(Op::SourceContinued, &chunk),
            }
        }
        Self { info, file, current: None }
    }

    /// An `OpLine` has the listing's line, and the byte offset as its column.
    pub fn enter(&mut self, module: &mut Module, code: &mut Section, offset: u32) {
        if self.current.is_none_or(|(current, _)| current != offset) {
            self.name_result(module);
            let line = self.info.listing.lines.partition_point(|line| line.offset <= offset).max(1);
            code.push(Op::Line, &[self.file, line as u32, offset]);
            self.current = Some((offset, 0));
        }
    }

    pub fn note_result(&mut self, id: Id) {
        self.current = self.current.map(|(offset, _)| (offset, id));
    }

    /// The last of the values that stand for a guest instruction is the one that its register gets.
    pub fn name_result(&mut self, module: &mut Module) {
        let (Some((offset, id @ 1..)), lines) = (self.current.take(), &self.info.listing.lines) else { return };
        let line = lines.binary_search_by_key(&offset, |line| line.offset).ok();
        if let Some(name) = line.and_then(|line| lines[line].result.as_ref()) {
            module.debug.push_parts(Op::Name, &[id], &string(name));
        }
    }

    pub fn name_globals<'g>(&self, module: &mut Module, globals: impl Iterator<Item = (&'g Global, Id)>) {
        for (global, variable) in globals.filter(|&(.., variable)| variable != 0) {
            let place = match *global {
                Global::Array(Array { storage, .. }) => match storage {
                    Storage::Buffer { set, binding, .. }
                    | Storage::Uniform { set, binding, .. }
                    | Storage::Constants { set, binding, .. } => Ok([set, binding]),
                    Storage::PushConstants { .. } => Err("Parameters"),
                    Storage::Shared(_) => Err("lds"),
                    Storage::Private(_) => Err("scratch"),
                    Storage::Launch(_) | Storage::Device { .. } => continue,
                },
                Global::Image(image) => Ok([image.place.set, image.place.binding]),
                Global::Sampler(place) => Ok([place.set, place.binding]),
                _ => continue,
            };
            let bound = |place| self.info.bindings.iter().find(|(known, _)| *known == place).map(|(_, name)| &**name);
            if let Some(name) = place.map_or_else(Some, bound) {
                module.debug.push_parts(Op::Name, &[variable], &string(name));
            }
        }
    }
}
