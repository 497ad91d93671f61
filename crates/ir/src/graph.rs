//! petgraph's view of a function's blocks.

use std::iter::Copied;
use std::slice::Iter;

use petgraph::Direction;
use petgraph::visit::{GraphBase, IntoNeighbors, IntoNeighborsDirected, IntoNodeIdentifiers, VisitMap, Visitable};

use crate::{Block, Function, Table};

impl GraphBase for Function {
    type NodeId = Block;
    type EdgeId = (Block, Block);
}

impl<'a> IntoNeighbors for &'a Function {
    type Neighbors = Copied<Iter<'a, Block>>;
    fn neighbors(self, block: Block) -> Self::Neighbors {
        self.successors(block).iter().copied()
    }
}

impl IntoNeighborsDirected for &Function {
    type NeighborsDirected = Self::Neighbors;
    fn neighbors_directed(self, block: Block, direction: Direction) -> Self::Neighbors {
        match direction {
            Direction::Outgoing => self.neighbors(block),
            Direction::Incoming => self.predecessors(block).iter().copied(),
        }
    }
}

impl IntoNodeIdentifiers for &Function {
    type NodeIdentifiers = std::iter::Map<std::ops::Range<u32>, fn(u32) -> Block>;
    fn node_identifiers(self) -> Self::NodeIdentifiers {
        (0..self.block_count() as u32).map(Block)
    }
}

impl VisitMap<Block> for Table<Block, bool> {
    fn visit(&mut self, block: Block) -> bool {
        !std::mem::replace(&mut self[block], true)
    }
    fn is_visited(&self, block: &Block) -> bool {
        self[*block]
    }
    fn unvisit(&mut self, block: Block) -> bool {
        std::mem::replace(&mut self[block], false)
    }
}

impl Visitable for Function {
    type Map = Table<Block, bool>;
    fn visit_map(&self) -> Self::Map {
        Table::filled(self.block_count(), false)
    }
    fn reset_map(&self, map: &mut Self::Map) {
        *map = self.visit_map();
    }
}
