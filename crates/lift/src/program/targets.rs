//! Finds the targets of an indirect jump, trying what assumes least first.
//!
//! | The search may | The targets are |
//! | --- | --- |
//! | use only the code | all that there are, whatever the data |
//! | also guess where a table ends | likely all |
//! | read the draw's user data and memory | those of this draw, so `resolve` checks them at every other |
//! | do both | likely those of this draw |
//!
//! The order keeps data as data: a switch on a word of a constant buffer gets every case in its table.

use rdna_recomp_abi::Fault;
use rdna_recomp_ir::{Cfg, Function, Op, Ty, Value};
use rdna_recomp_runtime::plan::{ProgramBuilder, Register, Step};
use rustc_hash::FxHashMap;

use super::Code;
use super::cases::{Case, Search, Shape};
use super::jumps::Targets;
use crate::Pointers;
use crate::body::JumpSite;

/// What a jump's target counts in the work budget. It becomes a test and a block.
const TARGET_WORK: usize = 16;

#[derive(Clone, Default)]
pub struct Found {
    pub targets: Targets,
    /// Whether the jump may go elsewhere.
    pub is_open: bool,
    /// How each draw works out the addresses that came from its data, with the offsets that they gave.
    pub pointers: Vec<(Register, Option<u32>)>,
}

impl Found {
    pub fn holds_for_any_data(&self) -> bool {
        !self.is_open && self.pointers.is_empty()
    }
}

/// What the searches of one shader share.
#[derive(Default)]
pub struct Finder {
    /// Whether tables are also read past holes, and backwards.
    pub is_bold: bool,
    pub was_bold: bool,
    /// Spent in all rounds.
    pub work: usize,
    pub steps: ProgramBuilder,
    /// The one value that each phi of this round's function merges, if it is only one.
    pub sources: FxHashMap<Value, Option<Value>>,
    /// Every handler of a threaded interpreter jumps through the same table. It is read once.
    pub known: FxHashMap<Shape, Targets>,
}

impl Finder {
    pub fn new(is_bold: bool) -> Self {
        Self { is_bold, ..Self::default() }
    }

    pub fn start_round(&mut self, work: usize) {
        self.work += work;
        self.sources.clear();
    }

    pub fn find(
        &mut self,
        f: &Function,
        cfg: &Cfg,
        site: &JumpSite,
        code: &mut Code<'_>,
        pointers: &Pointers<'_>,
    ) -> Result<Option<Found>, Fault> {
        // Kept so that the error can say what is wrong with its targets.
        let mut faulty = None;
        for (given, may_guess) in [(None, false), (None, true), (Some(pointers), false), (Some(pointers), true)] {
            let mut search = Search::new(f, cfg, site, code, self, given, may_guess);
            let shape = if given.is_none() && !may_guess { search.shape() } else { None };
            if let Some(targets) = shape.as_ref().and_then(|shape| search.finder.known.get(shape)).cloned() {
                return Ok(Some(Found { targets, ..Found::default() }));
            }
            let Some((cases, has_read_data)) = search.all() else { continue };
            self.work += TARGET_WORK * cases.len();
            let memory = given.map(|given| given.memory);
            let is_sound = match &cases[..] {
                [only] => given.is_some() || code.find(only.address, false).is_some(),
                _ => cases.iter().all(|case| case.is_null() || code.is_routine(case.address, memory)),
            };
            if is_sound {
                let found = self.accept(&cases, may_guess || has_read_data, site, code, given)?;
                self.known.extend(shape.map(|shape| (shape, found.targets.clone())));
                return Ok(Some(found));
            } else if given.is_some() {
                faulty = Some(cases);
            }
        }
        faulty.map(|cases| self.accept(&cases, true, site, code, Some(pointers))).transpose()
    }

    fn accept(
        &mut self,
        cases: &[Case],
        mut is_open: bool,
        site: &JumpSite,
        code: &mut Code<'_>,
        given: Option<&Pointers<'_>>,
    ) -> Result<Found, Fault> {
        let (mut targets, mut pointers) = (Vec::new(), Vec::new());
        for case in cases {
            let offset = match (code.find(case.address, given.is_some()), given) {
                _ if case.is_null() => None,
                _ if case.address % 4 != 0 => return Err(Fault::invalid("the jump's target is not a multiple of 4")),
                (Some((offset, _)), _) => Some(offset),
                (None, Some(given)) => Some(code.load(case.address, given.memory)?),
                (None, None) => return Err(Fault::invalid("the jump leaves the code")),
            };
            is_open |= offset.is_none();
            targets.extend(offset);
            let Some(register) = case.register else { continue };
            pointers.push((register, offset));
            if let Some(offset) = offset {
                let within = self.steps.intern(Step::Constant(code.place(offset).within.into()));
                let args = [register, within, Register::ZERO];
                let base = self.steps.intern(Step::Evaluate { op: Op::Sub, result: Ty::B64, operand: Ty::B64, args });
                code.enter(offset, site.place.offset, base);
            }
        }
        targets.sort_unstable();
        targets.dedup();
        Ok(Found { targets: targets.into(), is_open, pointers })
    }
}
