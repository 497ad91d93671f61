//! Where values are last used, and which leave their loops.

use rdna_recomp_ir::{Block, Cfg, Function, LoopId, Op, Table, Value};

pub struct Uses {
    /// The last position in the block order at which a value may still be needed.
    pub last: Table<Value, u32>,
    /// The values defined in each loop, or in one inside it, that are used outside it.
    pub escapes: Table<LoopId, Vec<Value>>,
    /// Votes that something other than a branch uses.
    pub counted_votes: Vec<Value>,
    /// The outermost loop that each value is known to leave.
    left: Table<Value, LoopId>,
}

impl Uses {
    pub fn new(f: &Function, cfg: &Cfg) -> Self {
        let mut uses = Self {
            last: Table::filled(f.value_count(), 0),
            escapes: Table::filled(cfg.loops.len(), Vec::new()),
            counted_votes: Vec::new(),
            left: Table::filled(if cfg.loops.is_empty() { 0 } else { f.value_count() }, LoopId::NONE),
        };
        for &block in &cfg.order {
            let position = cfg.position(block);
            for value in f.insts(block) {
                let is_phi = f.op(value) == Op::Phi;
                for (at, &arg) in f.args(value).iter().enumerate() {
                    if f.op(arg) == Op::Any {
                        uses.counted_votes.push(arg);
                    }
                    if is_phi {
                        uses.record(f, cfg, arg, f.predecessors(block)[at]);
                    } else if f.block_of(arg) == block {
                        uses.last[arg] = uses.last[arg].max(position);
                    } else {
                        uses.record(f, cfg, arg, block);
                    }
                }
            }
            // A branch on a vote looks at its bit.
            for value in f.terminator(block).condition().into_iter().chain(super::vote_of(f, block)) {
                uses.record(f, cfg, value, block);
            }
        }
        uses.counted_votes.sort_unstable();
        uses
    }

    fn record(&mut self, f: &Function, cfg: &Cfg, value: Value, user: Block) {
        let home = f.block_of(value);
        // A use in a loop that the value was defined outside of comes again each round.
        let repeated = cfg.loops_of(user).take_while(|&id| !cfg.contains(id, home)).last();
        self.last[value] = self.last[value].max(repeated.map_or(cfg.position(user), |id| cfg.loops[id].end - 1));
        for id in cfg.loops_of(home).take_while(|&id| !cfg.contains(id, user)) {
            // Outer loops have higher ids.
            if self.left[value].some().is_none_or(|left| left < id) {
                self.left[value] = id;
                self.escapes[id].push(value);
            }
        }
    }
}
