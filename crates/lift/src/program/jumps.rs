//! What is known so far about calls, and about the targets of indirect jumps.

use rdna_recomp_abi::{Approximation, ApproximationKind, Fault};
use rdna_recomp_decoder::{Inst, Operand};
use rdna_recomp_ir::Value;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Code, targets};
use crate::Source;
use crate::body::Body;

const DEEPEST_CALL: usize = 64;
/// What a jump's target counts in the work budget. It becomes a test and a block.
const TARGET_WORK: usize = 16;
/// So many rounds over a shader that fills the work budget also fill it.
const FULL_ROUNDS: usize = 4;

/// An instruction, and the chain of calls that it runs in. Chain 0 is empty.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place {
    pub calls: u32,
    pub offset: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Call {
    /// Where it returns to.
    back: Place,
    /// The registers that got that address.
    link: Operand,
}

#[derive(Debug, Default)]
struct Jump {
    /// The offsets that it is shown to reach.
    targets: Vec<u32>,
    /// Where it is expected to go, until that is shown: it jumps through the current call's link registers.
    returns_to: Option<u32>,
}

#[derive(Debug, Default)]
pub struct Jumps {
    /// The innermost call of each chain, from chain 1.
    calls: Vec<Call>,
    chains: FxHashMap<Call, u32>,
    jumps: FxHashMap<Place, Jump>,
    /// Spent on finding targets, in all rounds.
    work: usize,
    pub follows_pointers: bool,
}

impl Jumps {
    /// The calls that `place` runs in, innermost first.
    fn calls_of(&self, place: Place) -> impl Iterator<Item = Call> {
        let innermost = |place: Place| place.calls.checked_sub(1).map(|index| self.calls[index as usize]);
        std::iter::successors(innermost(place), move |call| innermost(call.back))
    }

    /// Where a call from `here` to `target` goes.
    pub fn call(&mut self, here: Place, inst: &Inst, target: u32) -> Result<Place, Fault> {
        let call = Call { back: Place { offset: here.offset + u32::from(inst.size), ..here }, link: inst.dst };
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
        Ok(Place { calls, offset: target })
    }

    /// Where the indirect jump or call at `here` goes, as far as is known.
    pub fn successors(
        &mut self,
        here: Place,
        inst: &Inst,
        is_call: bool,
        next: Option<Place>,
    ) -> Result<SmallVec<[Place; 2]>, Fault> {
        let innermost = self.calls_of(here).next().filter(|call| !is_call && call.link == inst.src[0]);
        let jump = self.jumps.entry(here).or_default();
        jump.returns_to = innermost.map(|call| call.back.offset);
        if jump.targets.is_empty() {
            // Stepping over a call lets one round find all the calls that follow it.
            return Ok(if is_call { next } else { innermost.map(|call| call.back) }.into_iter().collect());
        }
        let targets = jump.targets.clone();
        let place = |offset: u32| {
            let back = self.calls_of(here).map(|call| call.back).find(|back| back.offset == offset);
            match back {
                Some(back) => Ok(back),
                None if is_call => self.call(here, inst, offset),
                None => Ok(Place { offset, ..here }),
            }
        };
        targets.into_iter().map(place).collect()
    }

    /// Works out each jump's targets from the lifted code. Returns whether that changed the graph.
    pub fn resolve(&mut self, body: &mut Body, code: &mut Code<'_>, source: &Source<'_>) -> Result<bool, Fault> {
        if body.jumps.is_empty() {
            return Ok(false);
        }
        let cfg = rdna_recomp_ir::Cfg::new(&body.function);
        let (mut changed, mut unbounded) = (false, None);
        self.work += body.function.value_count() / FULL_ROUNDS;
        for site in &body.jumps {
            let at = |fault: Fault| fault.at(site.place.offset);
            if site.target[0] == Value::UNDEF {
                let cause = "nothing gives this jump's registers a value: a fused shader also needs its back half";
                return Err(at(Fault::invalid(cause)));
            }
            let jump = self.jumps.entry(site.place).or_default();
            let may_guess = jump.returns_to.is_none();
            let found = targets::find(&body.function, &cfg, site, code, &source.pointers, may_guess, &mut self.work);
            self.work += found.as_ref().map_or(0, |found| TARGET_WORK * found.addresses.len());
            if self.work > source.budget as usize {
                return Err(at(Fault::over_budget(source.budget)));
            }
            let Some(found) = found else {
                match jump.returns_to {
                    Some(_) => {
                        body.approximations.push(Approximation::new(site.place.offset, ApproximationKind::Return))
                    }
                    None => unbounded = unbounded.or(Some(site.place.offset)),
                }
                continue;
            };
            self.follows_pointers |= found.follows_pointers || code.has_routines();
            if found.is_guess {
                body.approximations.push(Approximation::new(site.place.offset, ApproximationKind::JumpTable));
            }
            let before =
                if jump.targets.is_empty() { jump.returns_to.into_iter().collect() } else { jump.targets.clone() };
            for address in found.addresses {
                let offset = match code.find(address, found.follows_pointers) {
                    _ if address % 4 != 0 => {
                        return Err(at(Fault::invalid("the jump's target is not a multiple of 4")));
                    }
                    Some((offset, _)) => offset,
                    None if found.follows_pointers => code.load(address, source.pointers.memory).map_err(at)?,
                    None => return Err(at(Fault::invalid("the jump leaves the code"))),
                };
                jump.targets.push(offset);
            }
            jump.targets.sort_unstable();
            jump.targets.dedup();
            changed |= jump.targets != before;
        }
        match unbounded {
            Some(offset) if !changed => {
                Err(Fault::unsupported("the targets of this jump cannot be bounded").at(offset))
            }
            _ => Ok(changed),
        }
    }
}
