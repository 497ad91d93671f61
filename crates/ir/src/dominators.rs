//! A dominator tree that grows leaf by leaf.
//!
//! Each node also points to a far ancestor, spaced as in Myers's applicative random-access stack (1983), so
//! queries take logarithmic time even when thousands of blocks lie in a chain.

use crate::{Block, Table};

#[derive(Debug, Clone, Copy)]
struct Node {
    parent: Block,
    far: Block,
    depth: u32,
}

const ROOT: Node = Node { parent: Block::ENTRY, far: Block::ENTRY, depth: 0 };

#[derive(Debug, Clone)]
pub struct DomTree(Table<Block, Node>);

impl Default for DomTree {
    fn default() -> Self {
        Self(Table::filled(32, ROOT))
    }
}

impl DomTree {
    /// Makes `block` a child of `parent`, which is in the tree.
    pub fn attach(&mut self, block: Block, parent: Block) {
        let near = self.0[parent];
        let middle = self.0[near.far];
        let far =
            if near.depth - middle.depth == middle.depth - self.0[middle.far].depth { middle.far } else { parent };
        *self.0.reach(block, ROOT) = Node { parent, far, depth: near.depth + 1 };
    }

    /// The immediate dominator. The entry is its own.
    #[inline]
    pub fn parent(&self, block: Block) -> Block {
        self.0[block].parent
    }

    #[inline]
    fn ancestor(&self, mut block: Block, depth: u32) -> Block {
        while self.0[block].depth > depth {
            let node = self.0[block];
            block = if self.0[node.far].depth >= depth { node.far } else { node.parent };
        }
        block
    }

    #[inline]
    pub fn dominates(&self, above: Block, below: Block) -> bool {
        above == below || above == Block::ENTRY || self.ancestor(below, self.0[above].depth) == above
    }

    /// The nearest block that dominates all of `blocks`.
    pub fn common(&self, blocks: impl Iterator<Item = Block>) -> Option<Block> {
        blocks.reduce(|a, b| {
            let depth = self.0[a].depth.min(self.0[b].depth);
            let (mut a, mut b) = (self.ancestor(a, depth), self.ancestor(b, depth));
            while a != b {
                let (x, y) = (self.0[a], self.0[b]);
                (a, b) = if x.far == y.far { (x.parent, y.parent) } else { (x.far, y.far) };
            }
            a
        })
    }
}
