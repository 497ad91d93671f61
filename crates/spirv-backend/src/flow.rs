//! Selections and loops.

use rdna_recomp_abi::Fault;
use rdna_recomp_ir::{Block, Function, Step, Table};
use spirv::{LoopControl, Op, SelectionControl};

use crate::kind::Kind;
use crate::module::Id;
use crate::writer::Writer;

/// SPIR-V's universal limit.
const DEEPEST_NESTING: usize = 1023;

/// A stretch of code whose values reach all that is written until it closes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Scope(u32);

impl Scope {
    pub const NOWHERE: Self = Self(0);
    pub const EVERYWHERE: Self = Self(1);
}

#[derive(Debug, Clone, Copy)]
enum Construct {
    /// With the place of the label that an `else` arm takes over.
    If {
        otherwise: usize,
    },
    Loop {
        header: Id,
        next_round: Id,
    },
}

#[derive(Debug, Clone, Copy)]
struct Open {
    construct: Construct,
    merge: Id,
    /// A loop has none until its first `break`: what comes before that also reaches the code after it.
    scope: Option<Scope>,
}

pub struct Flow {
    open: Vec<Open>,
    scope: Scope,
    is_open: Vec<bool>,
    flags: Table<Block, Id>,
    /// The current SPIR-V block has its terminator.
    ended: bool,
    /// Whether the code counts on invocations meeting again after they diverge.
    pub needs_convergence: bool,
}

impl Flow {
    pub fn new(f: &Function) -> Self {
        let mut is_open = Vec::with_capacity(f.block_count() + 2);
        is_open.extend([false, true]);
        Self {
            open: Vec::new(),
            scope: Scope::EVERYWHERE,
            is_open,
            flags: Table::default(),
            ended: false,
            needs_convergence: false,
        }
    }

    #[inline]
    pub fn scope(&self) -> Scope {
        self.scope
    }

    #[inline]
    pub fn is_open(&self, scope: Scope) -> bool {
        self.is_open[scope.0 as usize]
    }

    fn new_scope(&mut self) -> Option<Scope> {
        self.is_open.push(true);
        Some(Scope(self.is_open.len() as u32 - 1))
    }

    fn refresh(&mut self) {
        self.scope = self.open.iter().rev().find_map(|open| open.scope).unwrap_or(Scope::EVERYWHERE);
    }

    fn push(&mut self, construct: Construct, merge: Id) {
        let scope = if let Construct::If { .. } = construct { self.new_scope() } else { None };
        self.open.push(Open { construct, merge, scope });
        self.refresh();
    }

    fn pop(&mut self) -> Option<Open> {
        let open = self.open.pop()?;
        if let Some(scope) = open.scope {
            self.is_open[scope.0 as usize] = false;
        }
        self.refresh();
        Some(open)
    }

    /// Where a `Break` or `Continue` goes.
    fn target(&mut self, step: Step) -> Option<Id> {
        let (at, next_round) = self.open.iter().enumerate().rev().find_map(|(at, open)| match open.construct {
            Construct::Loop { next_round, .. } => Some((at, next_round)),
            Construct::If { .. } => None,
        })?;
        if step == Step::Continue {
            return Some(next_round);
        }
        if self.open[at].scope.is_none() {
            self.open[at].scope = self.new_scope();
            self.refresh();
        }
        Some(self.open[at].merge)
    }
}

impl Writer<'_> {
    pub fn steps(&mut self, mut steps: &[Step]) -> Result<(), Fault> {
        while let Some((&step, rest)) = steps.split_first() {
            steps = rest;
            if let Step::Block(block) = step {
                self.block(block)?;
                continue;
            }
            self.step(step, &mut steps).ok_or_else(|| Fault::internal("the structure is not nested"))?;
            if self.flow.open.len() > DEEPEST_NESTING {
                return Err(Fault::limit(format!("loops nest deeper than SPIR-V's limit of {DEEPEST_NESTING}")));
            }
        }
        self.end_with(Op::Return, &[]);
        Ok(())
    }

    pub fn end_with(&mut self, op: Op, operands: &[Id]) {
        if !std::mem::replace(&mut self.flow.ended, true) {
            self.code.push(op, operands);
        }
    }

    /// Starts a block, which the current one leads to unless it has ended.
    fn label(&mut self, label: Id) {
        self.end_with(Op::Branch, &[label]);
        self.code.push(Op::Label, &[label]);
        self.flow.ended = false;
    }

    fn flag(&mut self, block: Block) -> Id {
        if *self.flow.flags.reach(block, 0) == 0 {
            self.flow.flags[block] = self.local(Kind::BOOL);
        }
        self.flow.flags[block]
    }

    fn begin_if(&mut self, condition: Id, wanted: bool, rest: &mut &[Step]) -> Option<()> {
        let arm = self.module.id();
        let ordered = |taken: Id, other: Id| if wanted { [condition, taken, other] } else { [condition, other, taken] };
        // A lone `break` or `continue` needs no construct.
        if let [jump @ (Step::Break | Step::Continue), Step::EndIf, after @ ..] = *rest {
            *rest = after;
            let target = self.flow.target(*jump)?;
            self.end_with(Op::BranchConditional, &ordered(target, arm));
        } else {
            let merge = self.module.id();
            self.code.push(Op::SelectionMerge, &[merge, SelectionControl::NONE.bits()]);
            self.end_with(Op::BranchConditional, &ordered(arm, merge));
            self.flow.push(Construct::If { otherwise: self.code.0.len() - 2 + usize::from(wanted) }, merge);
        }
        self.label(arm);
        Some(())
    }

    fn step(&mut self, step: Step, rest: &mut &[Step]) -> Option<()> {
        match step {
            Step::Block(_) => return None,
            Step::If(condition, wanted) => {
                let condition = self.get(condition, Kind::BOOL);
                self.begin_if(condition, wanted, rest)?;
            }
            Step::IfFlag(block) => {
                let flag = self.flag(block);
                let condition = self.op(Op::Load, Kind::BOOL, &[flag]).id;
                self.begin_if(condition, true, rest)?;
            }
            Step::SetFlag(block, value) => {
                let operands = [self.flag(block), self.module.constant(Kind::BOOL, value.into())];
                self.code.push(Op::Store, &operands);
            }
            Step::Else => {
                let Open { construct: construct @ Construct::If { otherwise }, merge, .. } = self.flow.pop()? else {
                    return None;
                };
                let arm = self.module.id();
                self.code.0[otherwise] = arm;
                self.end_with(Op::Branch, &[merge]);
                self.flow.push(construct, merge);
                self.label(arm);
            }
            Step::Loop => {
                let [header, body, next_round, merge] = [(); 4].map(|()| self.module.id());
                self.label(header);
                // The guest's compiler has unrolled what was worth it, and the loops that lowering makes are for rare cases.
                self.code.push(Op::LoopMerge, &[merge, next_round, LoopControl::DONT_UNROLL.bits()]);
                self.label(body);
                self.flow.push(Construct::Loop { header, next_round }, merge);
            }
            Step::EndIf | Step::EndLoop => {
                let open = self.flow.pop()?;
                if let Construct::Loop { header, next_round } = open.construct {
                    self.label(next_round);
                    self.end_with(Op::Branch, &[header]);
                }
                self.label(open.merge);
            }
            Step::Break | Step::Continue => {
                let target = self.flow.target(step)?;
                self.end_with(Op::Branch, &[target]);
            }
            Step::Return => self.end_with(Op::Return, &[]),
        }
        Some(())
    }
}
