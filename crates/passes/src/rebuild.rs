//! Copies a function's control flow into a builder, while a pass supplies the instructions.
//!
//! The builder folds as it goes, so branches that turn out constant lose their dead edge, and blocks that
//! nothing reaches are never made. Needs a reducible graph.

use rdna_recomp_abi::Fault;
use rdna_recomp_ir::{Block, Builder, Cfg, Function, Op, Table, Terminator, Value};
use smallvec::SmallVec;

pub trait Rewrite {
    fn builder(&mut self) -> &mut Builder;

    /// How many new values stand for an old one.
    fn width(&self, _old: Value) -> usize {
        1
    }

    /// One of the new values that stand for `old`. It makes no instruction.
    fn get(&mut self, old: Value, part: usize) -> Value;

    fn set(&mut self, old: Value, part: usize, new: Value);

    /// Builds what stands for a block's instructions after its phis, and for its condition.
    fn block(&mut self, insts: impl Iterator<Item = Value>, condition: Option<Value>) -> Result<Option<Value>, Fault>;
}

/// The new value for a constant or an undefined value.
#[inline]
pub fn copy_constant(b: &mut Builder, old: &Function, value: Value) -> Value {
    match old.constant(value) {
        Some(bits) => b.constant_of(old.ty(value), bits),
        None => b.undef(old.ty(value)),
    }
}

struct Flow<'a> {
    old: &'a Function,
    /// The new block that each old one starts in, once something leads there.
    starts: Table<Block, Block>,
    /// For each new edge into an old block, in order: that edge's position among the old ones.
    edges: Table<Block, SmallVec<[u32; 4]>>,
    positions: Table<Block, [u32; 2]>,
}

impl Flow<'_> {
    fn edge(&mut self, b: &mut Builder, from: Block, successor: usize) -> Block {
        let to = self.old.successors(from)[successor];
        self.edges[to].push(self.positions[from][successor]);
        if self.starts[to] == Block::NONE {
            self.starts[to] = b.f.add_block();
        }
        self.starts[to]
    }

    fn arguments(&self, pass: &mut impl Rewrite, block: Block, phi: Value, part: usize) -> SmallVec<[Value; 4]> {
        let mut args = SmallVec::new();
        self.edges[block].iter().for_each(|&position| args.push(pass.get(self.old.args(phi)[position as usize], part)));
        args
    }

    fn enter(&self, pass: &mut impl Rewrite, block: Block, is_header: bool) {
        for phi in self.old.phis(block) {
            for part in 0..pass.width(phi) {
                let args = self.arguments(pass, block, phi, part);
                let b = pass.builder();
                let new = if is_header { b.f.add_phi(b.block(), b.ty(args[0]), &args) } else { b.phi(&args) };
                if b.op(new) == Op::Phi && b.block_of(new) == b.block() {
                    b.f.limit_bits(new, self.old.may_set(phi));
                }
                pass.set(phi, part, new);
            }
        }
    }
}

pub fn rebuild(old: &Function, cfg: &Cfg, pass: &mut impl Rewrite) -> Result<(), Fault> {
    let count = old.block_count();
    let (starts, edges) = (Table::filled(count, Block::NONE), (0..count).map(|_| SmallVec::new()).collect());
    let mut flow = Flow { old, starts, edges, positions: old.edge_positions() };
    // The last block's only way on, which needs no new block if nothing else leads there.
    let mut falls_into = Block::ENTRY;
    for (position, &block) in cfg.order.iter().enumerate() {
        if block != falls_into {
            let Some(start) = flow.starts[block].some() else { continue };
            pass.builder().enter(start);
        }
        flow.enter(pass, block, cfg.loop_headed_by(block).is_some());
        let insts = old.insts_from(old.insts(block).find(|&value| old.op(value) != Op::Phi).unwrap_or(Value::NONE));
        let condition = pass.block(insts, old.terminator(block).condition())?;

        let b = pass.builder();
        let only = match (old.terminator(block), condition.map(|value| (value, value.as_bool()))) {
            (Terminator::Return, _) => continue,
            (_, Some((condition, None))) => {
                let (yes, no) = (flow.edge(b, block, 0), flow.edge(b, block, 1));
                b.branch(condition, yes, no);
                continue;
            }
            (_, known) => usize::from(matches!(known, Some((_, Some(false))))),
        };
        let to = old.successors(block)[only];
        if old.predecessors(to).len() == 1 && cfg.order.get(position + 1) == Some(&to) {
            flow.edges[to].push(0);
            falls_into = to;
        } else {
            let target = flow.edge(b, block, only);
            b.jump(target);
        }
    }

    for header in cfg.loops.iter().map(|(_, found)| found.header).filter(|&header| flow.starts[header] != Block::NONE) {
        for phi in old.phis(header) {
            for part in 0..pass.width(phi) {
                let (args, new) = (flow.arguments(pass, header, phi, part), pass.get(phi, part));
                pass.builder().f.replace(new, Op::Phi, &args, 0);
            }
        }
    }
    Ok(())
}
