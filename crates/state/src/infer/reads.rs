//! Which registers an instruction reads.

use rdna_recomp_decoder::{Fields, Format, ImageAction, Inst, Opcode, Operand, ScalarBase, WaveSize};

/// What an operand is to its instruction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// An ALU source of this format.
    Source(Format),
    /// An address or descriptor in SGPRs.
    Pointer,
    Other,
}

/// Visits the first register of each operand, with its length in dwords. A lane mask counts as one dword.
pub fn for_each_read(inst: &Inst, mut visit: impl FnMut(Operand, u8, Role)) {
    use Operand::{Sgpr, Vgpr};
    let info = inst.info();
    let dwords = |format: Format| format.dwords(WaveSize::Wave32);
    let mut data = |registers: &[u8]| {
        registers
            .iter()
            .zip(info.sources())
            .for_each(|(&first, &format)| visit(Vgpr(first), dwords(format), Role::Other));
    };
    match inst.fields {
        Fields::Smem(smem) if info.has_address => {
            visit(Sgpr(smem.base), if info.base == ScalarBase::Resource { 4 } else { 2 }, Role::Pointer);
            visit(Sgpr(smem.soffset), 1, Role::Other);
        }
        Fields::Smem(_) => {}
        Fields::Ds(ds) => {
            data(&[ds.data0, ds.data1]);
            visit(Vgpr(ds.addr), info.has_address.into(), Role::Other);
        }
        Fields::Buffer(buffer) => {
            data(&[buffer.vdata]);
            visit(Vgpr(buffer.vaddr), buffer.address_dwords(), Role::Other);
            visit(Sgpr(buffer.resource), 4 * u8::from(info.has_address), Role::Pointer);
            visit(buffer.soffset, info.has_address.into(), Role::Other);
        }
        Fields::Flat(flat) => {
            data(&[flat.data]);
            let (vector, scalar) = flat.address_dwords();
            flat.vaddr.inspect(|&first| visit(Vgpr(first), vector, Role::Other));
            flat.saddr.inspect(|&first| visit(Sgpr(first), scalar, Role::Pointer));
        }
        Fields::Image(image) => {
            let Some(op) = info.image() else { return };
            (0..image.address_dwords(op)).for_each(|at| visit(Vgpr(image.address(at.into())), 1, Role::Other));
            visit(Sgpr(image.resource), if image.r128 { 4 } else { 8 }, Role::Pointer);
            visit(Sgpr(image.sampler), 4 * u8::from(op.has_sampler()), Role::Pointer);
            if matches!(op.action, ImageAction::Store | ImageAction::Atomic(_)) {
                visit(Vgpr(image.vdata), image.data_dwords(op), Role::Other);
            }
        }
        Fields::Export(export) => {
            for channel in (0..4).filter(|channel| export.enable >> channel & 1 != 0) {
                visit(Vgpr(export.src[channel >> u8::from(export.compressed)]), 1, Role::Other);
            }
        }
        _ => {
            let is_call = matches!(inst.opcode, Opcode::SSetpcB64 | Opcode::SSwappcB64);
            for (at, (&source, &format)) in inst.src.iter().zip(info.sources()).enumerate() {
                // This one only keeps the other lanes, which need not hold anything.
                if !(inst.opcode == Opcode::VWritelaneB32 && at == 2) {
                    visit(
                        source,
                        dwords(format),
                        if is_call { Role::Pointer } else { Role::Source(inst.source_format(at)) },
                    );
                }
            }
        }
    }
}
