//! The guest's disassembly as a module's source, and the names of its bindings.

use std::fmt::Write;

use rdna_recomp_decoder::{Opcode, Operand, sweep};
use rdna_recomp_ir::Function;
use rdna_recomp_runtime::resources::{Binding, BindingKind};
use rdna_recomp_spirv_backend::{Listing, ListingLine};

use crate::Shader;

/// It stops at the first end after the last instruction that `function` has anything of, since data may follow.
pub(super) fn of(shader: &Shader, function: &Function) -> Listing {
    let (input, wave) = (shader.input(), shader.analysis.state.wave);
    let (target, last) = (input.settled_target(), function.values().map(|value| function.offset(value)).max());
    let back = input.back.iter().map(|back| (input.code.len() as u32, &back[..]));
    let halves = [(input.entry, &input.code[input.entry as usize..])].into_iter().chain(back);
    let mut listing = Listing::default();
    for (offset, line) in halves.flat_map(|(start, code)| sweep(code, target).map(move |it| (start + it.offset, it))) {
        let _ = writeln!(listing.text, "/* {offset:06x} */ {}", line.text(target, wave));
        let result = match line.inst.map(|inst| inst.dst) {
            Ok(Operand::Vgpr(number)) => Some(format!("v{number}_at_{offset:x}")),
            Ok(Operand::Sgpr(number)) => Some(format!("s{number}_at_{offset:x}")),
            _ => None,
        };
        listing.lines.push(ListingLine { offset, result });
        if Some(offset) >= last && line.inst.is_ok_and(|inst| inst.opcode == Opcode::SEndpgm) {
            break;
        }
    }
    listing
}

/// The set and number, with a name that `recomp inspect` uses too.
pub(super) fn name(binding: &Binding) -> ([u32; 2], String) {
    let name = match binding.kind {
        BindingKind::Buffer { index } | BindingKind::Constants { index } => format!("buffer{index}"),
        BindingKind::Image { index, .. } => format!("image{index}"),
        BindingKind::Sampler { index, .. } => format!("sampler{index}"),
        BindingKind::Launch(buffer) => format!("launch{}", buffer.0),
        BindingKind::LdsSpill { .. } => "lds".into(),
        kind => format!("{kind:?}"),
    };
    ([binding.set, binding.binding], name)
}
