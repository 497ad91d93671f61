//! The SSA form that says what a wave does.
//!
//! Values are plain bits ([`Ty`]); the [`Op`] says how it reads them. Every branch is taken by the whole
//! wave, and divergence exists only as the predicates of effects and the conditions of selects, until the
//! wave passes prove that a lane may branch by itself. [`Builder`] folds and numbers values as it goes.
//!
//! Internal to `rdna-recomp`: this crate is not offered to users and has no stable API.

#[macro_use]
pub mod op;

mod bits;
mod builder;
mod cfg;
mod dominators;
mod entry;
mod eval;
pub mod float;
mod flow;
mod fold;
mod function;
mod global;
mod graph;
pub mod graphics;
mod id;
pub mod image;
mod interval;
pub mod memory;
mod numbering;
mod print;
mod shorthand;
mod signature;
mod structure;
mod verify;

pub use builder::{Arg, Builder};
pub use cfg::{Cfg, Graph, Loop};
pub use dominators::DomTree;
pub use entry::*;
pub use eval::evaluate;
pub use flow::{OpenIf, OpenLoop};
pub use function::{Function, Inst, Terminator, Ty};
pub use global::*;
pub use id::{Block, GlobalId, Id, LoopId, Table, Value};
pub use op::Op;
pub use signature::{Class, Phase, Signature};
pub use structure::{Step, Structure};
pub use verify::{VerifyError, verify};
