//! The instructions that can be reached, and their control-flow graph.
//!
//! Decoding follows control flow, since a blob also holds tables and a trailer. A routine is decoded once
//! for each chain of calls that reaches it, so the graph has no calls.

mod bounds;
mod cases;
mod code;
mod discover;
mod jumps;
mod targets;

use std::ops::Range;

pub use code::Code;
pub use jumps::{CodePoint, Jumps};
use rdna_recomp_decoder::Inst;
use rdna_recomp_ir::{Block, Graph, Table};
use smallvec::SmallVec;

#[derive(Debug, Clone, Copy)]
pub struct Site {
    pub inst: Inst,
    pub offset: u32,
}

/// What chooses among a node's successors.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    /// There is at most one.
    None,
    /// The first if the last instruction's branch is taken.
    Branch,
    /// The first if the last indirect jump goes to this offset.
    Target(u32),
    /// As `Target`, for a jump that may go anywhere, so that its whole address counts.
    OpenTarget(u32),
    /// The last indirect jump went to none of its targets, and the wave ends.
    Lost,
}

#[derive(Debug, Clone)]
pub struct Node {
    pub sites: Range<usize>,
    /// Where its last instruction is, if that is an indirect jump or call.
    pub jump: Option<CodePoint>,
    pub choice: Choice,
    pub successors: SmallVec<[Block; 2]>,
    pub predecessors: SmallVec<[Block; 2]>,
}

/// Where one program ends and the next starts, in a stage whose programs the hardware runs apart.
///
/// Every `s_endpgm` before a seam leads to the first of them. That one is lifted as a jump through [`Seam::SGPRS`],
/// after the stage has set the next program's initial registers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Seam {
    /// To GS or HS.
    Back,
    /// To the copy shader.
    Copy,
}

impl Seam {
    /// The first of a pair that no program starts with.
    pub const SGPRS: u8 = 102;
    /// `s_setpc_b64` of that pair, on GFX7 and GFX10.
    const JUMP: u32 = 0xbe80_2000 | Self::SGPRS as u32;
}

#[derive(Debug)]
pub struct Program {
    pub sites: Vec<Site>,
    /// The entry and [`Program::EXIT`] are empty: the stage's prologue and epilogue go there.
    pub nodes: Table<Block, Node>,
    /// Those that were reached.
    pub seams: SmallVec<[(Seam, CodePoint); 2]>,
}

impl Program {
    /// Where every wave goes to end.
    pub const EXIT: Block = Block(1);

    pub fn sites_of(&self, node: Block) -> &[Site] {
        &self.sites[self.nodes[node].sites.clone()]
    }
}

impl Graph for Program {
    fn block_count(&self) -> usize {
        self.nodes.len()
    }
    fn successors(&self, node: Block) -> &[Block] {
        &self.nodes[node].successors
    }
    fn predecessors(&self, node: Block) -> &[Block] {
        &self.nodes[node].predecessors
    }
}
