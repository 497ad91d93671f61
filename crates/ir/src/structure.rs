//! Structured control flow over a function's blocks, as the steps that a backend writes in order.

use crate::{Block, Value};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// The block's instructions, then its arguments for the phis of its successors.
    Block(Block),
    /// Opens the arm that runs if the value equals the `bool`.
    If(Value, bool),
    /// Opens an arm that runs if the block's flag is set.
    IfFlag(Block),
    Else,
    EndIf,
    /// Opens a body that repeats until a `Break`.
    Loop,
    EndLoop,
    /// `Break`, `Continue` and `Return` are each the last step of an arm or body.
    Break,
    Continue,
    Return,
    /// A flag says that control is on its way to the block, past other code.
    SetFlag(Block, bool),
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Structure {
    pub steps: Vec<Step>,
}
