//! Whether an NGG program's vertices depend on the group that the hardware puts them in.

use rdna_recomp_decoder::{
    Export, Fields, Format, Inst, Opcode, Operand, Registers, Segment, VGPR_COUNT, WaveSize, sgpr,
};

use super::Code;
use super::paths::walk;
use super::reads::for_each_read;

/// The registers whose values come from the lane's number, the group's counts or the primitive's inputs.
#[derive(Clone, Copy)]
struct Marked([u128; 1 + VGPR_COUNT / 128]);

impl Marked {
    /// s2 and s3, and v0 to v4.
    const INITIAL: Marked = Marked([0b1100, 0b11111, 0]);

    fn get(&self, register: usize) -> bool {
        self.0.get(register / 128).is_some_and(|word| word >> (register % 128) & 1 != 0)
    }

    fn set(&mut self, register: usize, marked: bool) {
        let word = &mut self.0[register / 128];
        *word = *word & !(1 << (register % 128)) | u128::from(marked) << (register % 128);
    }
}

/// True if the program uses LDS, or if a marked value reaches memory or a vertex's export. Such values may still choose
/// which lanes run, and make the primitive: that is the prologue, which lifting evaluates.
pub fn sees_its_group(code: &Code, wave: WaveSize) -> bool {
    let mut sees = false;
    walk(code, Marked::INITIAL, |inst, marked| {
        let mut is_marked = inst.opcode == Opcode::VMbcntLoU32B32;
        for_each_read(inst, |first, dwords, _| {
            let first = match first {
                Operand::Sgpr(number @ ..sgpr::EXEC_LO) => usize::from(number),
                Operand::Vgpr(number) => sgpr::COUNT + usize::from(number),
                _ => return,
            };
            is_marked |= (first..first + usize::from(dwords)).any(|register| marked.get(register));
        });
        sees |= match inst.fields {
            Fields::Ds(ds) => !ds.gds || is_marked,
            Fields::Export(export) => is_marked && export.target != Export::PRIM,
            Fields::Smem(_) | Fields::Buffer(_) | Fields::Image(_) => is_marked,
            Fields::Flat(flat) => is_marked && flat.segment != Segment::Scratch,
            _ => false,
        };
        is_marked &= !saves_exec(inst);
        inst.for_each_written(wave, |registers| match registers {
            Registers::Sgprs(numbers) => numbers.for_each(|number| marked.set(number, is_marked)),
            Registers::Vgprs(numbers) => numbers.for_each(|number| marked.set(sgpr::COUNT + number, is_marked)),
        });
    });
    sees
}

fn saves_exec(inst: &Inst) -> bool {
    inst.info().writes_exec && inst.info().dst != Format::Mask
}
