//! Follows control flow from the entry, and cuts what it meets into nodes.

use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::Target;
use rdna_recomp_decoder::{DecodeError, Inst, Opcode, Operand, decode};
use rdna_recomp_ir::{Block, Table};
use rdna_recomp_state::infer::MOST_INSTRUCTIONS;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::jumps::Dispatch;
use super::{Choice, Code, CodePoint, Jumps, Node, Program, Seam, Site};
use crate::Source;
use crate::scalar::ends_wave;
use crate::stage::StageCode;

/// How a run of instructions ends.
struct Exit {
    /// One past its last site.
    end: usize,
    jump: Option<CodePoint>,
    /// None ends the wave. Two, without `jump`, are a branch's target and the next instruction.
    to: SmallVec<[CodePoint; 2]>,
    /// An indirect jump's tests, as an index of [`Walk::tests`]. Only the first jump to have them lists its targets.
    tests: Option<usize>,
}

struct Walk<'a> {
    code: &'a Code<'a>,
    jumps: &'a mut Jumps,
    most: usize,
    sites: Vec<Site>,
    exits: Vec<Exit>,
    /// For each dword near the entry, outside any call: 1 + the site that starts there, or 0.
    near: Vec<u32>,
    entry: u32,
    far: FxHashMap<CodePoint, u32>,
    dispatches: FxHashMap<Dispatch, usize>,
    /// Whether the jumps with these tests may go elsewhere too.
    tests: Vec<bool>,
    target: Target,
    /// What follows the end of the code in each of the shader's own blobs.
    follows: [Option<Seam>; 2],
    seams: SmallVec<[(Seam, CodePoint); 2]>,
}

#[cold]
fn too_long(most: usize) -> Fault {
    match most {
        MOST_INSTRUCTIONS => {
            Fault::limit(format!("with calls expanded, the code passes the limit of {most} instructions"))
        }
        budget => Fault::over_budget(budget as u32),
    }
}

/// The error's own offset counts from the start of its blob.
#[cold]
fn undecodable(error: &DecodeError) -> Fault {
    let text = error.to_string();
    Fault::invalid(text.split_once(": ").map_or(&*text, |(_, cause)| cause))
}

impl Walk<'_> {
    #[inline]
    fn near_index(&self, place: CodePoint) -> Option<usize> {
        let index = (place.offset.checked_sub(self.entry)? / 4) as usize;
        (place.calls == 0 && place.offset.is_multiple_of(4) && index < MOST_INSTRUCTIONS).then_some(index)
    }

    #[inline]
    fn site_at(&self, place: CodePoint) -> Option<usize> {
        let number = match self.near_index(place) {
            Some(index) => self.near.get(index),
            None => self.far.get(&place),
        };
        number?.checked_sub(1).map(|site| site as usize)
    }

    #[inline]
    fn add_site(&mut self, place: CodePoint, inst: &Inst) {
        self.sites.push(Site { inst: *inst, offset: place.offset });
        let number = self.sites.len() as u32;
        let Some(index) = self.near_index(place) else {
            self.far.insert(place, number);
            return;
        };
        if index >= self.near.len() {
            self.near.resize((index + 1).next_power_of_two().max(256), 0);
        }
        self.near[index] = number;
    }

    /// Decodes from `place` to the next jump, or to code that is already decoded.
    fn run(&mut self, mut place: CodePoint) -> Result<Exit, Fault> {
        let code = self.code;
        let (extent, decode) = (code.extent(place.offset), code.decoder(place.offset));
        loop {
            let decoded = decode(place.offset);
            let inst = match &decoded {
                Ok(inst) => inst,
                Err(error) => return Err(undecodable(error).at(place.offset)),
            };
            self.add_site(place, inst);
            if self.sites.len() > self.most {
                return Err(too_long(self.most));
            }
            let here = place;
            let within = |offset: i64, problem: &str| match extent.contains(&offset) {
                true => Ok(CodePoint { offset: offset as u32, ..here }),
                false => Err(Fault::invalid(problem).at(here.offset)),
            };
            let next = || within(i64::from(here.offset) + i64::from(inst.size), "the code runs off its end");
            if inst.is_scalar() || inst.opcode == Opcode::VIllegal {
                let target = inst.branch_target(here.offset).map(|to| within(to, "the branch leaves the code"));
                if let Some(exit) = self.exit(inst, here, target, next).map_err(|fault| fault.at(here.offset))? {
                    return Ok(exit);
                }
            }
            place.offset += u32::from(inst.size);
            if i64::from(place.offset) >= extent.end {
                next()?;
            }
            if self.site_at(place).is_some() {
                return Ok(Exit { end: self.sites.len(), jump: None, to: [place][..].into(), tests: None });
            }
        }
    }

    /// Where control goes after an instruction, unless that is simply on.
    fn exit(
        &mut self,
        inst: &Inst,
        here: CodePoint,
        target: Option<Result<CodePoint, Fault>>,
        next: impl Fn() -> Result<CodePoint, Fault>,
    ) -> Result<Option<Exit>, Fault> {
        use Opcode::*;
        let (mut jump, mut tests) = (None, None);
        let to = match (inst.opcode, target) {
            // These are taken only under a debugger.
            (SCbranchCdbgsys | SCbranchCdbguser | SCbranchCdbgsysOrUser | SCbranchCdbgsysAndUser, _) => {
                return Ok(None);
            }
            (SBranch, Some(target)) => [target?][..].into(),
            (SCallB64, Some(target)) => [self.jumps.call(here, inst, target?.offset)?][..].into(),
            (_, Some(target)) => [target?, next()?].into(),
            (SSetpcB64 | SSwappcB64, _) => {
                jump = Some(here);
                let is_call = inst.opcode == SSwappcB64 && inst.dst != Operand::NULL;
                match self.jumps.dispatch(here, inst, is_call) {
                    None => self.jumps.first_guess(here, is_call, next().ok(), self.code).into_iter().collect(),
                    Some(dispatch) => {
                        let is_open = dispatch.is_open;
                        let index = *tests.insert(*self.dispatches.entry(dispatch).or_insert(self.tests.len()));
                        if index < self.tests.len() {
                            SmallVec::new()
                        } else {
                            self.tests.push(is_open);
                            self.jumps.successors(here, inst, is_call)?.into()
                        }
                    }
                }
            }
            (SCodeEnd, _) => return Err(Fault::invalid("the code runs into the padding after its end")),
            // Zeros decode as this, and there may be megabytes of them. Lifting refuses it, if it is reached.
            (VIllegal, _) => SmallVec::new(),
            (SEndpgm, _) => {
                let Some(&Some(seam)) = self.follows.get(self.code.place(here.offset).blob as usize) else {
                    return Ok(Some(Exit { end: self.sites.len(), jump, to: SmallVec::new(), tests }));
                };
                let Some(&(_, first)) = self.seams.iter().find(|known| known.0 == seam) else {
                    let jump =
                        decode(&Seam::JUMP.to_le_bytes(), 0, self.target).map_err(|error| undecodable(&error))?;
                    self.seams.push((seam, here));
                    self.sites.last_mut().into_iter().for_each(|site| site.inst = jump);
                    return self.exit(&jump, here, None, next);
                };
                [first][..].into()
            }
            _ if ends_wave(inst) => SmallVec::new(),
            _ => return Ok(None),
        };
        Ok(Some(Exit { end: self.sites.len(), jump, to, tests }))
    }
}

impl Program {
    /// If the stage has spare waves, the entry branches to the code, or else to the copy shader's seam or the exit.
    pub fn discover(
        code: &Code<'_>,
        source: &Source<'_>,
        jumps: &mut Jumps,
        stage: &dyn StageCode,
    ) -> Result<Self, Fault> {
        let _span = tracing::info_span!("decode").entered();
        let start = CodePoint { calls: 0, offset: source.entry };
        let mut walk = Walk {
            code,
            jumps,
            most: MOST_INSTRUCTIONS.min(source.budget as usize),
            sites: Vec::with_capacity((source.code.len() / 4).min(1024)),
            exits: Vec::with_capacity(16),
            near: Vec::new(),
            entry: source.entry,
            far: FxHashMap::default(),
            dispatches: FxHashMap::default(),
            tests: Vec::new(),
            target: source.target,
            follows: stage.seams(),
            seams: SmallVec::new(),
        };
        let mut pending = Vec::with_capacity(16);
        pending.push(start);
        while let Some(place) = pending.pop() {
            if walk.site_at(place).is_none() {
                let exit = walk.run(place)?;
                pending.extend(&exit.to);
                walk.exits.push(exit);
            }
        }

        let mut program = Self {
            sites: Vec::new(),
            nodes: Table::with_capacity(2 * walk.exits.len() + 2),
            seams: walk.seams.clone(),
        };
        program.add_node(0..0);
        program.add_node(0..0);
        // Every run starts at a place that some exit names.
        let site_of = |place: CodePoint| walk.site_at(place).unwrap_or_default();
        let mut starts = Vec::with_capacity(2 * walk.exits.len() + 2);
        walk.exits.iter().for_each(|exit| starts.extend(exit.to.iter().map(|&to| site_of(to))));
        let copy = walk.seams.iter().find(|seam| seam.0 == Seam::Copy).map(|seam| seam.1);
        starts.extend([0, walk.sites.len()].into_iter().chain(copy.map(site_of)));
        starts.sort_unstable();
        starts.dedup();
        for range in starts.windows(2) {
            program.add_node(range[0]..range[1]);
        }
        let node_at = |index: usize| Block(Self::EXIT.0 + 1 + index as u32);
        let node_of = |place: CodePoint| node_at(starts.partition_point(|&start| start < site_of(place)));

        match stage.has_spare_waves() {
            true => program.connect(Block::ENTRY, Choice::Branch, &[copy.map_or(Self::EXIT, node_of), node_of(start)]),
            false => program.connect(Block::ENTRY, Choice::None, &[node_of(start)]),
        }
        let mut first_tests = Vec::with_capacity(walk.tests.len());
        let mut exits = walk.exits.iter().peekable();
        for (index, &end) in starts[1..].iter().enumerate() {
            let node = node_at(index);
            let Some(exit) = exits.next_if(|exit| exit.end == end) else {
                program.connect(node, Choice::None, &[node_at(index + 1)]);
                continue;
            };
            program.nodes[node].jump = exit.jump;
            match (exit.tests, &exit.to[..]) {
                (Some(tests), to) => {
                    if tests == first_tests.len() {
                        let targets: Vec<_> = to.iter().map(|&to| (to.offset, node_of(to))).collect();
                        first_tests.push(program.add_tests(&targets, walk.tests[tests]));
                    }
                    program.connect(node, Choice::None, &[first_tests[tests]]);
                }
                (_, []) => program.connect(node, Choice::None, &[Self::EXIT]),
                (_, &[taken, next]) if taken != next => {
                    program.connect(node, Choice::Branch, &[node_of(taken), node_of(next)]);
                }
                (_, &[to, ..]) => program.connect(node, Choice::None, &[node_of(to)]),
            }
        }
        program.sites = walk.sites;
        Ok(program)
    }

    /// Adds the tests that send an indirect jump to the node of its target, and returns the first.
    fn add_tests(&mut self, targets: &[(u32, Block)], is_open: bool) -> Block {
        let (mut rest, tested) = match targets.split_last() {
            Some((&(_, last), others)) if !is_open => (last, others),
            _ => {
                let lost = self.add_node(0..0);
                self.connect(lost, Choice::Lost, &[Self::EXIT]);
                (lost, targets)
            }
        };
        for &(offset, to) in tested.iter().rev() {
            let test = self.add_node(0..0);
            self.connect(test, if is_open { Choice::OpenTarget(offset) } else { Choice::Target(offset) }, &[to, rest]);
            rest = test;
        }
        rest
    }

    fn add_node(&mut self, sites: std::ops::Range<usize>) -> Block {
        let (successors, predecessors) = Default::default();
        self.nodes.push(Node { sites, jump: None, choice: Choice::None, successors, predecessors })
    }

    fn connect(&mut self, from: Block, choice: Choice, to: &[Block]) {
        (self.nodes[from].choice, self.nodes[from].successors) = (choice, SmallVec::from_slice(to));
        for &node in to {
            self.nodes[node].predecessors.push(from);
        }
    }
}
