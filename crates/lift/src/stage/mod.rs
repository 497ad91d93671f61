//! What a stage starts with, what its own instructions do, and how it ends.

mod compute;
mod geometry;
mod interpolate;
mod pixel;
mod pixel_exports;
mod position;
mod vertex;
mod vertex_exports;

pub use compute::Compute;
pub use geometry::{HullStage, lift_groups};
pub use pixel::Pixel;
use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::{Generation, Inst, Opcode};
use rdna_recomp_ir::graphics::Slot;
use rdna_recomp_ir::{Builder, Entry, Model, Op, Ty, Value};
use rdna_recomp_runtime::launch::contract::Constant;
use rdna_recomp_runtime::launch::emit::constant;
use rdna_recomp_state::stages::{StageState, Uses};
use rdna_recomp_state::{Register, reg};
pub use vertex::lift_vertex;

use crate::cx::Cx;
use crate::program::Seam;
use crate::variables::Var;

pub trait StageCode {
    fn entry(&self) -> Entry;

    /// Sets EXEC and the initial registers. Code may be lifted more than once, and this starts each time.
    fn prologue(&mut self, cx: &mut Cx<'_>) -> Result<(), Fault>;

    /// Whether the host may launch waves that the hardware would not. The prologue then sets [`Var::SCC`] for those.
    ///
    /// [`Var::SCC`]: crate::variables::Var::SCC
    fn has_spare_waves(&self) -> bool {
        false
    }

    /// What follows the end of the code in the first blob, and in the back one.
    fn seams(&self) -> [Option<Seam>; 2] {
        [None; 2]
    }

    /// Sets EXEC and the initial registers of the program after `seam`, and gives its address.
    fn cross(&mut self, _cx: &mut Cx<'_>, _seam: Seam) -> Result<[Value; 2], Fault> {
        Err(Fault::internal("the stage has no seam"))
    }

    /// An export, an interpolation or `s_sendmsg`.
    fn instruction(&mut self, cx: &mut Cx<'_>, inst: &Inst) -> Result<(), Fault> {
        foreign_instruction(cx, inst)
    }

    /// Runs where every path through the code ends.
    fn epilogue(&mut self, _cx: &mut Cx<'_>) -> Result<(), Fault> {
        Ok(())
    }

    /// The optional state that lifting has read.
    fn uses(&self) -> Uses {
        Uses::default()
    }
}

/// An export, interpolation or message that the stage has no use for.
pub fn foreign_instruction(cx: &Cx<'_>, inst: &Inst) -> Result<(), Fault> {
    const MSG_INTERRUPT: u16 = 1;
    const MSG_DEALLOC_VGPRS: u16 = 3;
    match inst.opcode {
        Opcode::SSendmsg if cx.generation() == Generation::Gfx12 && inst.immediate() == MSG_DEALLOC_VGPRS => Ok(()),
        // Only a debugger or profiler listens.
        Opcode::SSendmsg if inst.immediate() & 0xf == MSG_INTERRUPT => Ok(()),
        _ => Err(Fault::invalid(format!("a `{}` shader cannot run this instruction", cx.source.state.stage))),
    }
}

/// Puts the stage's user data in the SGPRs from `first`, and returns the number of the next.
pub fn load_user_data(cx: &mut Cx<'_>, first: u8) -> u8 {
    load_user_data_from(cx, first, 0, cx.source.state.user_sgprs)
}

/// The same for `count` dwords of it, from `start` on.
fn load_user_data_from(cx: &mut Cx<'_>, first: u8, start: usize, count: u8) -> u8 {
    for (number, index) in (first..first + count).zip(start as u8..) {
        let value = match cx.source.state.draw_user_data.iter().position(|&it| it == Some(index)) {
            Some(which) => of_draw(&mut cx.b, which),
            None => cx.b.input(Op::UserData, Ty::B32, index.into()),
        };
        cx.set_sgpr(number, value);
    }
    first + count
}

/// Puts those of `values` that are enabled in the SGPRs from `first`.
fn set_sgprs(cx: &mut Cx<'_>, first: u8, values: impl IntoIterator<Item = (bool, Value)>) {
    let enabled = values.into_iter().filter(|&(enabled, _)| enabled);
    (first..).zip(enabled).for_each(|(number, (_, value))| cx.set_sgpr(number, value));
}

fn set_vgprs(cx: &mut Cx<'_>, first: u8, values: impl IntoIterator<Item = Value>) {
    (first..).zip(values).for_each(|(number, value)| cx.set(Var::vgpr(number), value));
}

/// The draw's base vertex, its first instance, or its number.
fn of_draw(b: &mut Builder, which: usize) -> Value {
    match b.entry.model {
        Model::Vertex => b.load_slot([Slot::BaseVertex, Slot::BaseInstance, Slot::DrawIndex][which]),
        _ => constant(b, [Constant::FirstVertex, Constant::FirstInstance, Constant::DrawIndex][which]),
    }
}

/// The numbers of a vertex and its instance as VGPRs get them. Where an SGPR has the base, the code adds that itself.
fn without_bases(b: &mut Builder, state: &StageState, numbers: [Value; 2]) -> [Value; 2] {
    [0, 1].map(|which| {
        let base = if state.draw_user_data[which].is_some() { of_draw(b, which) } else { Value::ZERO };
        b.sub(numbers[which], base)
    })
}

/// A register whose value is data of the draw.
fn register(b: &mut Builder, which: Register) -> Value {
    b.input(Op::Register, Ty::B32, which.address())
}

/// The VGPRs between a vertex's number and its instance's. On GFX7 they are the instance's number over each step rate,
/// and a rate that was never written counts as 1. Later the application may set them.
fn middle_vgprs(b: &mut Builder, generation: Generation, enabled: [bool; 2], instance: Value) -> [Value; 2] {
    if generation == Generation::Gfx7 {
        return [reg::VGT_INSTANCE_STEP_RATE_0, reg::VGT_INSTANCE_STEP_RATE_1].map(|rate| {
            let rate = register(b, rate);
            let rate = b.umax(rate, 1);
            b.binary(Op::UDiv, instance, rate)
        });
    }
    let first = reg::GE_USER_VGPR1;
    [0, 1].map(|at| if enabled[at as usize] { register(b, first.at(at)) } else { Value::ZERO })
}
