//! Block order, dominators and loops of a control-flow graph, in near-linear time and without recursion.

use rdna_recomp_abi::Fault;

use crate::{Block, DomTree, Function, LoopId, Table};

/// A graph whose entry is block 0.
pub trait Graph {
    fn block_count(&self) -> usize;
    fn successors(&self, block: Block) -> &[Block];
    fn predecessors(&self, block: Block) -> &[Block];
}

impl Graph for Function {
    fn block_count(&self) -> usize {
        self.block_count()
    }
    fn successors(&self, block: Block) -> &[Block] {
        self.successors(block)
    }
    fn predecessors(&self, block: Block) -> &[Block] {
        self.predecessors(block)
    }
}

#[derive(Debug, Clone)]
pub struct Loop {
    pub header: Block,
    /// `NONE` for an outermost loop. An inner loop has a lower id than its parent.
    pub parent: LoopId,
    /// Its blocks' positions in the order, inner loops included.
    pub start: u32,
    pub end: u32,
}

/// Dominators and loops mean something only if the graph is reducible.
#[derive(Debug, Clone)]
pub struct Cfg {
    /// The reachable blocks. Only back edges go backwards, and each loop's blocks lie together.
    pub order: Vec<Block>,
    pub dominators: DomTree,
    pub loops: Table<LoopId, Loop>,
    pub reducible: bool,
    position: Table<Block, u32>,
    innermost: Table<Block, LoopId>,
}

/// Several passes cost a function's size times the depth of its loops.
const DEEPEST_LOOP: usize = 255;
const UNREACHED: u32 = u32::MAX;

impl Cfg {
    pub fn new(graph: &impl Graph) -> Self {
        let count = graph.block_count();
        let mut cfg = Self {
            order: Vec::with_capacity(count),
            dominators: DomTree::default(),
            loops: Table::default(),
            reducible: true,
            position: Table::filled(count, UNREACHED),
            innermost: Table::filled(count, LoopId::NONE),
        };
        cfg.reverse_postorder(graph);
        let headers = cfg.find_dominators(graph);
        if cfg.reducible && !headers.is_empty() {
            cfg.find_loops(graph, &headers);
            cfg.gather_loops();
        }
        cfg
    }

    /// Refuses loops that nest so deeply.
    pub fn allow_depth(depth: usize) -> Result<(), Fault> {
        match depth <= DEEPEST_LOOP {
            true => Ok(()),
            false => Err(Fault::limit(format!("loops nest deeper than the limit of {DEEPEST_LOOP}"))),
        }
    }

    /// Refuses this graph if its loops nest too deeply.
    pub fn check_depth(&self) -> Result<(), Fault> {
        self.loops.iter().try_for_each(|(_, inner)| Self::allow_depth(self.loops_of(inner.header).count()))
    }

    #[inline]
    pub fn position(&self, block: Block) -> u32 {
        self.position[block]
    }

    #[inline]
    pub fn reaches(&self, block: Block) -> bool {
        self.position[block] != UNREACHED
    }

    /// The innermost loop that holds `block`.
    #[inline]
    pub fn loop_of(&self, block: Block) -> Option<LoopId> {
        self.innermost[block].some()
    }

    /// The loops that hold `block`, innermost first.
    pub fn loops_of(&self, block: Block) -> impl Iterator<Item = LoopId> {
        std::iter::successors(self.loop_of(block), |&id| self.loops[id].parent.some())
    }

    #[inline]
    pub fn loop_headed_by(&self, block: Block) -> Option<LoopId> {
        self.loop_of(block).filter(|&id| self.loops[id].header == block)
    }

    #[inline]
    pub fn contains(&self, id: LoopId, block: Block) -> bool {
        (self.loops[id].start..self.loops[id].end).contains(&self.position[block])
    }

    pub fn blocks_of(&self, id: LoopId) -> &[Block] {
        &self.order[self.loops[id].start as usize..self.loops[id].end as usize]
    }

    #[inline]
    pub fn goes_back(&self, from: Block, to: Block) -> bool {
        self.position[to] <= self.position[from]
    }

    fn reverse_postorder(&mut self, graph: &impl Graph) {
        let mut stack = Vec::with_capacity(graph.block_count());
        stack.push((Block::ENTRY, graph.successors(Block::ENTRY)));
        self.position[Block::ENTRY] = 0;
        while let Some((block, rest)) = stack.last_mut() {
            match rest.split_off_last() {
                Some(&next) if !self.reaches(next) => {
                    self.position[next] = 0;
                    stack.push((next, graph.successors(next)));
                }
                Some(_) => {}
                None => {
                    self.order.push(*block);
                    stack.pop();
                }
            }
        }
        self.order.reverse();
        for (position, &block) in self.order.iter().enumerate() {
            self.position[block] = position as u32;
        }
    }

    /// In a reducible graph, back edges change no dominator, so one pass is enough. Returns their targets.
    fn find_dominators(&mut self, graph: &impl Graph) -> Vec<Block> {
        let mut headers = Vec::new();
        for &block in &self.order {
            let forward =
                graph.predecessors(block).iter().rev().filter(|&&from| self.position[from] < self.position[block]);
            if let Some(parent) = self.dominators.common(forward.copied()) {
                self.dominators.attach(block, parent);
            }
            for &target in graph.successors(block).iter().filter(|&&to| self.position[to] <= self.position[block]) {
                self.reducible &= self.dominators.dominates(target, block);
                headers.push(target);
            }
        }
        headers.sort_unstable_by_key(|&header| std::cmp::Reverse(self.position[header]));
        headers.dedup();
        headers
    }

    /// Walks back from each loop's latches, inner loops first, stepping over those already found.
    fn find_loops(&mut self, graph: &impl Graph, headers: &[Block]) {
        self.loops = Table::with_capacity(headers.len());
        let mut outermost: Table<LoopId, LoopId> = Table::with_capacity(headers.len());
        let mut pending = Vec::with_capacity(self.order.len());
        for &header in headers {
            // Until the loops are gathered, `end` counts blocks.
            let id = self.loops.push(Loop { header, parent: LoopId::NONE, start: 0, end: 1 });
            outermost.push(id);
            self.innermost[header] = id;
            pending.extend(graph.predecessors(header).iter().filter(|&&from| self.goes_back(from, header)));
            while let Some(block) = pending.pop() {
                if !self.reaches(block) {
                    continue;
                }
                let Some(mut inner) = self.loop_of(block) else {
                    self.innermost[block] = id;
                    self.loops[id].end += 1;
                    pending.extend(graph.predecessors(block));
                    continue;
                };
                while outermost[inner] != inner {
                    inner = std::mem::replace(&mut outermost[inner], id);
                }
                if inner != id {
                    outermost[inner] = id;
                    self.loops[inner].parent = id;
                    self.loops[id].end += self.loops[inner].end;
                    pending.extend(graph.predecessors(self.loops[inner].header));
                }
            }
        }
    }

    /// Gives each loop a range of positions when its header is met. `end` is its next free position.
    fn gather_loops(&mut self) {
        let mut top = 0;
        for block in self.order.clone() {
            let headed = self.loop_headed_by(block);
            let (within, size) =
                headed.map_or((self.innermost[block], 1), |id| (self.loops[id].parent, self.loops[id].end));
            let next = within.some().map_or(&mut top, |id| &mut self.loops[id].end);
            let position = std::mem::replace(next, *next + size);
            if let Some(id) = headed {
                (self.loops[id].start, self.loops[id].end) = (position, position + 1);
            }
            self.position[block] = position;
            self.order[position as usize] = block;
        }
    }
}
