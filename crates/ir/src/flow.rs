//! Building `if`s, loops and routines.

use crate::{Block, Builder, Op, Ty, Value};

/// An `if` whose end has not been built.
#[derive(Debug)]
#[must_use]
pub struct OpenIf {
    /// Where control goes if the condition fails: the `else` arm, or the join.
    otherwise: Block,
    /// The last block of the first arm, once the second has begun.
    then_end: Option<Block>,
}

/// A do-while loop whose end has not been built.
#[derive(Debug)]
#[must_use]
pub struct OpenLoop<const N: usize> {
    header: Block,
    /// The loop's variables at the start of each round.
    pub values: [Value; N],
}

impl Builder {
    /// Goes on in the arm that runs if `condition` holds.
    pub fn begin_if(&mut self, condition: Value) -> OpenIf {
        let (then, otherwise) = (self.f.add_block(), self.f.add_block());
        // Both edges are made even for a constant, so that the caller's phis have a fixed shape.
        self.f.terminate(self.block(), crate::Terminator::Branch(condition, [then, otherwise]));
        self.enter(then);
        OpenIf { otherwise, then_end: None }
    }

    /// Goes on in the other arm.
    pub fn begin_else(&mut self, open: &mut OpenIf) {
        open.then_end = Some(self.block());
        self.enter(open.otherwise);
    }

    /// Goes on after the `if`. Call [`joined`](Self::joined) next for each value that leaves it.
    pub fn end_if(&mut self, open: OpenIf) {
        let Some(then_end) = open.then_end else {
            self.jump(open.otherwise);
            return self.enter(open.otherwise);
        };
        let join = self.f.add_block();
        self.jump(join);
        self.resume(then_end);
        self.jump(join);
        self.enter(join);
    }

    /// The value that the `if` just ended gives, by the arm that ran.
    pub fn joined(&mut self, if_true: Value, if_false: Value) -> Value {
        self.phi(&[if_false, if_true])
    }

    /// Builds `arm` for each value that `condition` may have, and joins the results.
    pub fn if_else(&mut self, condition: Value, mut arm: impl FnMut(&mut Self, bool) -> Value) -> Value {
        if let Some(known) = condition.as_bool() {
            return arm(self, known);
        }
        let mut open = self.begin_if(condition);
        let if_true = arm(self, true);
        self.begin_else(&mut open);
        let if_false = arm(self, false);
        self.end_if(open);
        self.joined(if_true, if_false)
    }

    /// Adds a routine with arguments of these types, and gives its number. `body` gives its result, if it has one.
    pub fn routine(
        &mut self,
        arguments: impl Iterator<Item = Ty>,
        body: impl FnOnce(&mut Self, &[Value]) -> Option<Value>,
    ) -> u32 {
        let mut inner = Self::new(self.entry.clone(), 96);
        (inner.f.globals, inner.offset) = (std::mem::take(&mut self.f.globals), self.offset);
        let arguments: Vec<_> =
            (0..).zip(arguments).map(|(number, ty)| inner.input(Op::Argument, ty, number)).collect();
        if let Some(result) = body(&mut inner, &arguments) {
            inner.unfolded(Op::Result, Ty::Void, &[result], 0);
        }
        self.f.globals = std::mem::take(&mut inner.f.globals);
        self.f.routines.push(inner.finish());
        self.f.routines.len() as u32 - 1
    }

    /// Goes on in the body of a loop that runs at least once.
    pub fn begin_loop<const N: usize>(&mut self, initial: [Value; N]) -> OpenLoop<N> {
        let header = self.f.add_block();
        self.jump(header);
        self.enter(header);
        OpenLoop { header, values: initial.map(|value| self.f.add_phi(header, self.ty(value), &[value, value])) }
    }

    /// Goes round again with `next` while `again` holds, and goes on after the loop, where `next` can be used.
    pub fn end_loop<const N: usize>(&mut self, open: OpenLoop<N>, next: [Value; N], again: Value) {
        let exit = self.f.add_block();
        self.f.terminate(self.block(), crate::Terminator::Branch(again, [open.header, exit]));
        for (phi, value) in open.values.into_iter().zip(next) {
            debug_assert_eq!(self.op(phi), Op::Phi);
            self.f.args_mut(phi)[1] = value;
        }
        self.enter(exit);
    }
}
