//! What is known so far about calls, and about the targets of indirect jumps.
//!
//! A jump becomes a test for each of its targets. Unless they are proved to be all, a wave that fails every test
//! reports a fault and ends. So a wrong guess about a table can cost a draw, but never runs the wrong case.

use std::rc::Rc;
use std::sync::Arc;

use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::{Inst, Operand};
use rdna_recomp_ir::{Cfg, Op, Value};
use rdna_recomp_runtime::plan::{Callees, CodePointer, Register};
use rustc_hash::{FxHashMap, FxHashSet};

use super::targets::{Finder, Found};
use super::{Code, Program};
use crate::Source;
use crate::body::{Body, JumpSite};

const DEEPEST_CALL: usize = 64;
/// So many rounds over a shader that fills the work budget also fill it.
const FULL_ROUNDS: usize = 4;
/// A routine that adds to its return address may skip so many instructions of its caller.
const MOST_SKIPPED: usize = 16;

/// An instruction, and the chain of calls that it runs in. Chain 0 is empty.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct CodePoint {
    pub calls: u32,
    pub offset: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Call {
    /// Where it returns to.
    back: CodePoint,
    /// The registers that got that address.
    link: Operand,
}

/// Sorted offsets. Jumps through one table share the list.
pub type Targets = Rc<[u32]>;

#[derive(Debug, Default)]
struct Jump {
    /// None until the first search.
    targets: Option<Targets>,
    /// Whether it may go elsewhere.
    is_open: bool,
    /// Where it is expected to go: it jumps through the current call's link registers.
    returns_to: Option<u32>,
    /// How each draw works out the addresses that came from its data, with the offsets that they gave.
    pointers: Vec<(Register, Option<u32>)>,
}

/// Jumps that have this in common share their tests, so n handlers that each jump to all n cost n tests.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Dispatch {
    targets: *const [u32],
    calls: u32,
    call: Option<u32>,
    pub is_open: bool,
}

#[derive(Default)]
pub struct Jumps {
    /// The innermost call of each chain, from chain 1.
    calls: Vec<Call>,
    chains: FxHashMap<Call, u32>,
    jumps: FxHashMap<CodePoint, Jump>,
    lists: FxHashSet<Targets>,
    finder: Finder,
    /// Whether this round steps over jumps that have no target yet, to find the jumps behind them too.
    pub looks_ahead: bool,
}

impl Jumps {
    /// A bold search may take data for code. Lifting starts again without it if that ends in an error.
    pub fn new(is_bold: bool) -> Self {
        Self { finder: Finder::new(is_bold), ..Self::default() }
    }

    pub fn was_bold(&self) -> bool {
        self.looks_ahead || self.finder.was_bold
    }

    /// The calls that `place` runs in, innermost first.
    fn calls_of(&self, place: CodePoint) -> impl Iterator<Item = Call> {
        let innermost = |place: CodePoint| place.calls.checked_sub(1).map(|index| self.calls[index as usize]);
        std::iter::successors(innermost(place), move |call| innermost(call.back))
    }

    /// Where a call from `here` to `target` goes.
    pub fn call(&mut self, here: CodePoint, inst: &Inst, target: u32) -> Result<CodePoint, Fault> {
        let call = Call { back: CodePoint { offset: here.offset + u32::from(inst.size), ..here }, link: inst.dst };
        if self.calls_of(here).any(|outer| outer.back.offset == call.back.offset) {
            return Err(Fault::unsupported("the call is recursive, and SPIR-V has no recursion"));
        }
        if self.calls_of(here).count() == DEEPEST_CALL {
            return Err(Fault::limit(format!("calls nest deeper than the limit of {DEEPEST_CALL}")));
        }
        let calls = *self.chains.entry(call).or_insert_with(|| {
            self.calls.push(call);
            self.calls.len() as u32
        });
        Ok(CodePoint { calls, offset: target })
    }

    /// The tests of the indirect jump or call at `here`, once it has been searched.
    pub fn dispatch(&mut self, here: CodePoint, inst: &Inst, is_call: bool) -> Option<Dispatch> {
        let innermost = self.calls_of(here).next().filter(|call| !is_call && call.link == inst.src[0]);
        let jump = self.jumps.entry(here).or_default();
        jump.returns_to = innermost.map(|call| call.back.offset);
        let targets = Rc::as_ptr(jump.targets.as_ref()?);
        Some(Dispatch { targets, calls: here.calls, call: is_call.then_some(here.offset), is_open: jump.is_open })
    }

    /// Where a jump that has not been searched is taken to go. Stepping over a call finds the calls that follow it.
    pub fn first_guess(
        &self,
        here: CodePoint,
        is_call: bool,
        next: Option<CodePoint>,
        code: &Code<'_>,
    ) -> Option<CodePoint> {
        match self.jumps[&here].returns_to {
            _ if is_call => next,
            Some(_) => self.calls_of(here).next().map(|call| call.back),
            None if self.looks_ahead => code.next_routine(next?.offset).map(|offset| CodePoint { offset, ..here }),
            None => None,
        }
    }

    /// Where a jump that has been searched goes.
    pub fn successors(&mut self, here: CodePoint, inst: &Inst, is_call: bool) -> Result<Vec<CodePoint>, Fault> {
        let Jump { targets, returns_to, .. } = &self.jumps[&here];
        let (targets, is_return) = (targets.clone().unwrap_or_default(), returns_to.is_some());
        let place = |&offset: &u32| {
            let mut backs = self.calls_of(here).map(|call| call.back).peekable();
            let caller = backs.peek().copied().filter(|_| is_return);
            let back = backs.find(|back| back.offset == offset);
            drop(backs);
            match (back, caller) {
                (Some(back), _) => Ok(back),
                (None, Some(caller)) => Ok(CodePoint { offset, ..caller }),
                _ if is_call => self.call(here, inst, offset),
                _ => Ok(CodePoint { offset, ..here }),
            }
        };
        targets.iter().map(place).collect()
    }

    /// Works out each jump's targets from the lifted code. Returns whether that changed the graph.
    pub fn resolve(&mut self, body: &Body, code: &mut Code<'_>, source: &Source<'_>) -> Result<bool, Fault> {
        if body.jumps.is_empty() {
            return Ok(false);
        }
        let cfg = Cfg::new(&body.function);
        let (mut changed, mut unbounded) = (false, None);
        self.finder.start_round(body.function.value_count() / FULL_ROUNDS);
        for site in &body.jumps {
            let at = |fault: Fault| fault.at(site.place.offset);
            if site.target[0] == Value::UNDEF {
                let cause = "nothing gives this jump's registers a value: a fused shader also needs its back half";
                return Err(at(Fault::invalid(cause)));
            }
            let found = self.search(body, &cfg, site, code, source).map_err(at)?;
            if self.finder.work > source.budget as usize {
                return Err(at(Fault::over_budget(source.budget)));
            }
            match found {
                Some(found) => changed |= self.learn(site.place, found),
                None => unbounded = unbounded.or(Some(site.place.offset)),
            }
        }
        match unbounded {
            Some(offset) if !changed => {
                Err(Fault::unsupported("the targets of this jump cannot be bounded").at(offset))
            }
            _ => Ok(changed),
        }
    }

    fn search(
        &mut self,
        body: &Body,
        cfg: &Cfg,
        site: &JumpSite,
        code: &mut Code<'_>,
        source: &Source<'_>,
    ) -> Result<Option<Found>, Fault> {
        let returns_to = self.jumps[&site.place].returns_to;
        let found = self.finder.find(&body.function, cfg, site, code, &source.pointers)?;
        let Some(back) = returns_to.filter(|_| !found.as_ref().is_some_and(Found::holds_for_any_data)) else {
            return Ok(found);
        };
        // The link registers went through memory, or data was added to them.
        let is_moved = body.function.op(site.target[0]) == Op::Add;
        let mut found = found.unwrap_or_default();
        let skipped = code.run_from(back).take(if is_moved { MOST_SKIPPED } else { 0 });
        found.targets = union(&found.targets, &skipped.chain([back]).collect::<Vec<_>>());
        found.is_open = true;
        Ok(Some(found))
    }

    /// Returns whether the graph changes.
    fn learn(&mut self, place: CodePoint, Found { targets, is_open, pointers }: Found) -> bool {
        let jump = self.jumps.entry(place).or_default();
        jump.pointers = pointers;
        let is_plain_return = !is_open && targets[..] == *jump.returns_to.as_slice();
        let changed = match &jump.targets {
            None => !is_plain_return,
            Some(known) => is_open && !jump.is_open || !Rc::ptr_eq(known, &targets) && union(known, &targets) != *known,
        };
        if changed || jump.targets.is_none() {
            let all = jump.targets.as_ref().map_or_else(|| targets.clone(), |known| union(known, &targets));
            self.lists.insert(all.clone());
            (jump.targets, jump.is_open) = (self.lists.get(&all).cloned(), jump.is_open || is_open);
        }
        changed
    }

    /// What each draw must check, if any target came from a draw's data.
    pub fn callees(&mut self, program: &Program, code: &Code<'_>) -> Option<Box<Callees>> {
        let mut jumps: Vec<_> = self.jumps.iter().filter(|(_, jump)| !jump.pointers.is_empty()).collect();
        if jumps.is_empty() && !code.has_routines() {
            return None;
        }
        jumps.sort_unstable_by_key(|(place, _)| (place.offset, place.calls));
        let mut pointers = Vec::new();
        for (place, jump) in jumps {
            let targets: Arc<[_]> = jump.targets.iter().flat_map(|all| all.iter()).map(|&to| code.place(to)).collect();
            pointers.extend(jump.pointers.iter().map(|&(address, to)| CodePointer {
                jump: place.offset,
                address,
                usual: to.map(|to| code.place(to)),
                targets: targets.clone(),
            }));
        }
        let (routines, mut steps) = (code.routines(&program.sites), std::mem::take(&mut self.finder.steps));
        pointers.iter().for_each(|pointer| steps.keep(&[pointer.address]));
        routines.iter().flatten().for_each(|routine| steps.keep(&[routine.address]));
        Some(Box::new(Callees { program: steps.finish(), routines, pointers }))
    }
}

fn union(first: &[u32], second: &[u32]) -> Targets {
    let mut all = [first, second].concat();
    all.sort_unstable();
    all.dedup();
    all.into()
}
