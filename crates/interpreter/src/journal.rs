//! Follows chosen invocations through a run, and writes down all that each one reads and writes.
//!
//! The hooks lie in the register file and in memory, not in the instructions, so no instruction can be left out. An
//! access to memory belongs to the lane that [`Wave::active_lanes`] gave last.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rdna_recomp_decoder::{Inst, VGPR_COUNT, sgpr};
use rdna_recomp_state::Stage;

use crate::bits::bit;
use crate::wave::Wave;

/// All stories together stop growing after so many steps.
pub const MAX_STEPS: usize = 1 << 18;

/// Which invocations to follow.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Watch {
    /// By its workgroup times the workgroup's size, plus its place there.
    Thread([u32; 3]),
    /// Each primitive that covers it has an invocation.
    Pixel([u32; 2]),
    /// By its number. Each instance and each group that uses it has an invocation.
    Vertex(u32),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Register {
    Sgpr(u8),
    Vgpr(u8),
    Scc,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// The value is `None` if nothing had written the register.
    Read(Register, Option<u32>),
    Write(Register, u32),
    Load {
        address: u64,
        bytes: u32,
        value: u128,
    },
    Store {
        address: u64,
        bytes: u32,
        value: u128,
    },
    /// No guest memory lies there.
    Unreadable {
        address: u64,
    },
    /// The V#'s range check failed.
    OutsideBuffer {
        index: u32,
        offset: u64,
    },
    OutsideLds {
        address: u64,
        size: u64,
    },
    /// Its stored channels, or `None` if the image has no such texel.
    Texel {
        position: [u32; 3],
        level: u32,
        channels: Option<[u32; 4]>,
    },
}

/// One instruction, as one invocation saw it.
#[derive(Debug, Clone)]
pub struct Step {
    pub address: u64,
    pub inst: Inst,
    /// Whether the invocation's bit of EXEC was set, before and after.
    pub active: [bool; 2],
    pub events: Vec<Event>,
}

/// What became of a pixel's result.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Fate {
    Written,
    /// It was off at the export with `vm`.
    Killed,
    /// Its exported sample mask left no sample.
    Masked,
    /// It failed the depth test with this depth.
    Hidden(f32),
}

/// One invocation from its launch to its end.
#[derive(Debug, Clone)]
pub struct Story {
    pub stage: Stage,
    pub lane: u32,
    pub wave_size: u32,
    /// What its registers start with.
    pub inputs: Vec<(Register, u32)>,
    pub steps: Vec<Step>,
    /// Whether steps are missing at the end, since [`MAX_STEPS`] was reached.
    pub is_cut_short: bool,
    /// For a pixel, the numbers of its primitive's vertices, where they come straight from the draw.
    pub vertices: Vec<u32>,
    pub fate: Option<Fate>,
}

/// Give it to [`Memory::keep_journal`](crate::Memory::keep_journal) before a run. It also holds what a failed run got to.
#[derive(Debug, Default)]
pub struct Journal {
    pub(crate) watch: Option<Watch>,
    stories: RefCell<Vec<Story>>,
    steps: Cell<usize>,
    /// The watched lanes on whose behalf memory is being accessed.
    focus: Cell<u64>,
    /// Those of the running instruction, each with its lanes.
    events: RefCell<Vec<(u64, Event)>>,
    /// Set by any lane's access to an address with no memory.
    pub(crate) unreadable: Cell<Option<u64>>,
}

/// The watched lanes of a wave.
#[derive(Default)]
pub(crate) struct Watched {
    lanes: u64,
    /// Each lane with the index of its story.
    stories: Vec<(u32, usize)>,
    journal: Option<Rc<Journal>>,
}

impl Journal {
    pub fn new(watch: Watch) -> Rc<Self> {
        Rc::new(Self { watch: Some(watch), ..Self::default() })
    }

    /// In the order of their launch.
    pub fn take_stories(&self) -> Vec<Story> {
        self.stories.take()
    }

    #[inline]
    pub(crate) fn note(&self, event: Event) {
        if self.focus.get() != 0 {
            self.note_for(self.focus.get(), event);
        }
    }

    #[cold]
    fn note_for(&self, lanes: u64, event: Event) {
        self.events.borrow_mut().push((lanes, event));
    }

    /// Starts a story with no steps, and returns its index.
    pub(crate) fn open(&self, stage: Stage, [lane, wave_size]: [u32; 2], edit: impl FnOnce(&mut Story)) -> usize {
        let (inputs, steps, vertices) = Default::default();
        let mut story = Story { stage, lane, wave_size, inputs, steps, is_cut_short: false, vertices, fate: None };
        edit(&mut story);
        let mut stories = self.stories.borrow_mut();
        stories.push(story);
        stories.len() - 1
    }
}

impl Watched {
    #[inline]
    pub fn is_any(&self) -> bool {
        self.lanes != 0
    }

    /// Notes an access to a register, for those of `lanes` that are watched.
    #[inline]
    pub fn note(&self, lanes: u64, event: impl FnOnce() -> Event) {
        if self.lanes & lanes != 0
            && let Some(journal) = &self.journal
        {
            journal.note_for(self.lanes & lanes, event());
        }
    }

    /// Call the result with each lane before it accesses memory.
    pub fn focus(&self) -> impl Fn(&u32) + use<> {
        let (lanes, journal) = (self.lanes, self.journal.clone());
        move |lane| journal.iter().for_each(|journal| journal.focus.set(lanes & 1 << lane))
    }

    pub fn edit(&self, lane: u32, edit: impl FnOnce(&mut Story)) {
        if let (Some(journal), Some(&(_, index))) = (&self.journal, self.stories.iter().find(|story| story.0 == lane)) {
            edit(&mut journal.stories.borrow_mut()[index]);
        }
    }
}

impl Wave {
    /// Follows `lane` from here on. Call it when the registers have their first values.
    pub fn watch(&mut self, lane: u32, journal: &Rc<Journal>) {
        let sgprs = (0..sgpr::EXEC_LO).filter_map(|n| Some((Register::Sgpr(n), self.peek_sgpr(n.into())?)));
        let vgprs = (0..VGPR_COUNT as u32).filter_map(|n| Some((Register::Vgpr(n as u8), self.peek_vgpr(n, lane)?)));
        let inputs = sgprs.chain(vgprs).collect();
        let index = journal.open(self.stage, [lane, self.lanes], |story| story.inputs = inputs);
        self.watched.lanes |= 1 << lane;
        self.watched.stories.push((lane, index));
        self.watched.journal = Some(journal.clone());
    }

    /// Returns EXEC and SCC, for [`Self::end_step`].
    pub fn begin_step(&self, journal: &Journal) -> (u64, bool) {
        let before = (self.exec(), self.scc);
        journal.events.take();
        journal.focus.set(self.watched.lanes);
        before
    }

    pub fn end_step(&self, journal: &Journal, address: u64, inst: Inst, (exec, scc): (u64, bool)) {
        let mut noted = journal.events.take();
        noted.extend((self.scc != scc).then_some((u64::MAX, Event::Write(Register::Scc, self.scc.into()))));
        journal.focus.set(0);
        let after = self.exec();
        for &(lane, index) in &self.watched.stories {
            let story = &mut journal.stories.borrow_mut()[index];
            story.is_cut_short = journal.steps.replace(journal.steps.get() + 1) >= MAX_STEPS;
            if story.is_cut_short {
                continue;
            }
            let mut events = Vec::new();
            for &(_, event) in noted.iter().filter(|&&(lanes, _)| bit(lanes, lane)) {
                events.extend((!events.contains(&event)).then_some(event));
            }
            story.steps.push(Step { address, inst, active: [bit(exec, lane), bit(after, lane)], events });
        }
    }
}
