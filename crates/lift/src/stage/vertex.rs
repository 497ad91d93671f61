//! The host vertex shader: a legacy vertex shader, or an NGG program that only passes its primitives on.
//!
//! Each invocation is a wave with one vertex. The prologue that sets EXEC from the group's counts then folds away.

use rdna_recomp_abi::reg::{self, SPI_SHADER_PGM_RSRC2_VS as RSRC2_VS, VGT_SHADER_STAGES_EN as STAGES};
use rdna_recomp_abi::{Fault, Stage};
use rdna_recomp_decoder::{Export, Fields, Inst, Opcode, sgpr};
use rdna_recomp_ir::graphics::Slot;
use rdna_recomp_ir::{Entry, Model, Op, Ty, Value};

use super::vertex_exports::VertexExports;
use super::{StageCode, foreign_instruction, load_user_data};
use crate::cx::Cx;
use crate::variables::Var;
use crate::{Lifted, Source, infer};

/// s2 and s3 of a group that is one wave, with one vertex and one primitive.
const GROUP_INFO: u32 = 1 << 12 | 1 << 22;
const WAVE_INFO: u32 = 1 | 1 << 8 | 1 << 28;
/// M0 when that group asks for room for what came in.
const ALLOCATION: u32 = 1 | 1 << 12;
const MSG_GS_ALLOC_REQ: u16 = 9;

/// The numbers of the primitive's vertices. No output depends on them, so they serve only to see that the program
/// exports them as they came.
const PROBES: [u32; 3] = [0x35, 0x5a, 0x63];
const PRIMITIVE_FIELD_BITS: u32 = 10;
const EDGE_FLAGS: u32 = 1 << 9 | 1 << 19 | 1 << 29;

/// Lifts a `vs` or `gs` shader as a host vertex shader. Gives `None` for an NGG program that needs its workgroup.
pub fn lift_vertex(source: &Source<'_>) -> Result<Option<Lifted>, Fault> {
    let registers = source.registers;
    let is_ngg = source.stage == Stage::Gs;
    let needs_groups = [STAGES::GS_EN, STAGES::HS_EN, STAGES::GS_FAST_LAUNCH];
    if is_ngg && (needs_groups.into_iter().any(|field| registers.flag(field)) || infer::sees_its_group(&source.into()))
    {
        return Ok(None);
    }
    let unmatched = [
        (STAGES::VS_EN, "a legacy vertex stage after tessellation or a geometry shader"),
        (RSRC2_VS::SO_EN, "stream output"),
        (reg::VGT_PRIMITIVEID_EN::PRIMITIVEID_EN, "a primitive's number in a legacy vertex shader"),
    ];
    if let Some((field, what)) = unmatched.into_iter().find(|&(field, _)| !is_ngg && registers.flag(field)) {
        return Err(Fault::unsupported(format!("{field} asks for {what}, which cannot be translated")));
    }
    let mut entry = Entry::new(Model::Vertex, source.wave.lanes(), [source.wave.lanes(), 1, 1]);
    entry.one_lane = true;
    let mut stage = Vertex { entry, exports: VertexExports::new(registers)?, is_ngg, passes_primitive: true };
    let lifted = crate::lift(source, &mut stage)?;
    Ok(stage.passes_primitive.then_some(lifted))
}

struct Vertex {
    entry: Entry,
    exports: VertexExports,
    is_ngg: bool,
    /// False once the program is seen to allocate or export anything but the primitive that came in.
    passes_primitive: bool,
}

/// Whether the primitive has been exported.
fn primitive_exported() -> Var {
    Var::flag(0)
}

impl Vertex {
    fn primitive(&self) -> u32 {
        let probes = PROBES[..self.exports.layout.primitive as usize].iter().rev();
        probes.fold(0, |word, probe| word << PRIMITIVE_FIELD_BITS | probe)
    }

    fn ngg_inputs(&self, cx: &mut Cx<'_>) {
        let (registers, b) = (cx.source.registers, &mut cx.b);
        let [low, high] = [0, 1].map(|half| b.input(Op::UserDataAddress, Ty::B32, half));
        let scratch = b.input(Op::ScratchOffset, Ty::B32, 0);
        let back = match cx.source.back {
            [] => [Value::UNDEF; 2],
            _ => cx.code.address(b, cx.source.code.len() as u32, 0),
        };
        let scalars = [low, high, b.u32(GROUP_INFO), b.u32(WAVE_INFO), Value::ZERO, scratch, back[0], back[1]];
        (0..).zip(scalars).for_each(|(number, value)| cx.set_sgpr(number, value));
        load_user_data(cx, scalars.len() as u8);

        let [first, second, third] = PROBES.map(|probe| probe * registers.field(reg::VGT_ESGS_RING_ITEMSIZE::ITEMSIZE));
        let words = match registers.flag(STAGES::PRIMGEN_PASSTHRU_EN) {
            true => [self.primitive(), 0],
            false => [first & 0xffff | second << 16, third & 0xffff],
        };
        for (number, word) in (0..).zip(words) {
            let value = cx.b.u32(word);
            cx.set(Var::vgpr(number), value);
        }
    }

    fn export_primitive(&mut self, cx: &mut Cx<'_>, export: Export) {
        let (word, exec) = (cx.vgpr(export.src[0]), cx.exec());
        let used = 1 << 31 | ((1 << (PRIMITIVE_FIELD_BITS * self.exports.layout.primitive as u32)) - 1) & !EDGE_FLAGS;
        let word = cx.b.and(word, used);
        self.passes_primitive &= exec == Value::TRUE && cx.b.constant(word) == Some(self.primitive().into());
        cx.set(primitive_exported(), Value::TRUE);
    }
}

impl StageCode for Vertex {
    fn entry(&self) -> Entry {
        self.entry.clone()
    }

    fn prologue(&mut self, cx: &mut Cx<'_>) -> Result<(), Fault> {
        self.passes_primitive = true;
        let vertex_vgpr = if self.is_ngg {
            self.ngg_inputs(cx);
            5
        } else {
            let next = load_user_data(cx, 0);
            let scratch = cx.b.input(Op::ScratchOffset, Ty::B32, 0);
            cx.set_sgpr(next, scratch);
            0
        };
        // Between them lie two VGPRs that the application may set.
        let inputs = [cx.b.load_slot(Slot::VertexIndex), Value::ZERO, Value::ZERO, cx.b.load_slot(Slot::InstanceIndex)];
        (vertex_vgpr..).zip(inputs).for_each(|(number, value)| cx.set(Var::vgpr(number), value));
        let present = cx.b.present();
        cx.set_exec(present);
        Ok(())
    }

    fn instruction(&mut self, cx: &mut Cx<'_>, inst: &Inst) -> Result<(), Fault> {
        match inst.fields {
            Fields::Export(export) if export.target == Export::PRIM && self.is_ngg => self.export_primitive(cx, export),
            Fields::Export(export) => self.exports.export(cx, export)?,
            _ if self.is_ngg && inst.opcode == Opcode::SSendmsg && inst.immediate() & 0xf == MSG_GS_ALLOC_REQ => {
                let request = cx.sgpr(sgpr::M0);
                self.passes_primitive &= cx.b.constant(request) == Some(ALLOCATION.into());
            }
            _ => foreign_instruction(cx, inst)?,
        }
        Ok(())
    }

    fn epilogue(&mut self, cx: &mut Cx<'_>) -> Result<(), Fault> {
        self.passes_primitive &= !self.is_ngg || cx.get(primitive_exported()) == Value::TRUE;
        for output in self.exports.outputs(cx)? {
            let element = output.element.map(|element| cx.b.u32(element));
            cx.b.store_port(output.port, element.as_slice(), output.value);
        }
        Ok(())
    }
}
