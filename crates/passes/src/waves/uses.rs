//! Where values are last used, and which leave their loops.

use std::cell::OnceCell;

use rdna_recomp_ir::{Block, Cfg, Function, LoopId, Op, Table, Ty, Value};

pub struct Uses {
    /// The last position in the block order at which a value may still be needed.
    pub last: Table<Value, u32>,
    /// The values defined in each loop, or in one inside it, that are used outside it.
    pub escapes: Table<LoopId, Vec<Value>>,
    /// Votes that something other than a branch uses.
    pub counted_votes: Vec<Value>,
    /// The outermost loop that each value is known to leave.
    left: Table<Value, LoopId>,
    last_telling: OnceCell<Table<Value, u32>>,
}

impl Uses {
    pub fn new(f: &Function, cfg: &Cfg) -> Self {
        let mut uses = Self {
            last: Table::filled(f.value_count(), 0),
            escapes: Table::filled(cfg.loops.len(), Vec::new()),
            counted_votes: Vec::new(),
            last_telling: OnceCell::new(),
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

    /// The last position at which a `Bool` is needed, or may tell something of logic on it that is.
    pub fn last_telling(&self, f: &Function, cfg: &Cfg) -> &Table<Value, u32> {
        self.last_telling.get_or_init(|| {
            let mut last = self.last.clone();
            let is_logic =
                |&value: &Value| f.ty(value) == Ty::Bool && matches!(f.op(value), Op::And | Op::Or | Op::Xor | Op::Not);
            for value in cfg.order.iter().flat_map(|&block| f.insts(block)).filter(is_logic) {
                for &arg in f.args(value) {
                    let inner = if is_logic(&arg) { f.args(arg) } else { &[] };
                    inner.iter().chain([&arg]).for_each(|&term| last[term] = last[term].max(self.last[value]));
                }
            }
            last
        })
    }

    #[inline(always)]
    fn record(&mut self, f: &Function, cfg: &Cfg, value: Value, user: Block) {
        let home = f.block_of(value);
        if cfg.loop_of(home) == cfg.loop_of(user) {
            self.last[value] = self.last[value].max(cfg.position(user));
        } else if f.op(value) == Op::Const {
            self.last[value] = u32::MAX;
        } else {
            self.record_across_loops(cfg, value, home, user);
        }
    }

    fn record_across_loops(&mut self, cfg: &Cfg, value: Value, home: Block, user: Block) {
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
