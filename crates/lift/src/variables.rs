//! The wave's registers as one dense array, and cheap snapshots of it.

use std::ops::Range;

use rdna_recomp_decoder::{VGPR_COUNT, sgpr};
use rdna_recomp_ir::{Block, Ty, Value};

/// A register, or something that behaves like one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Var(u16);

const PAIRS: u16 = sgpr::COUNT as u16;
const SPECIALS: u16 = PAIRS + PAIRS / 2;
const VGPRS: u16 = SPECIALS + 16;
const FLAGS: u16 = VGPRS + VGPR_COUNT as u16;
const OUTPUTS: u16 = FLAGS + 16;
const COUNT: usize = OUTPUTS as usize + Var::OUTPUT_COUNT;

impl Var {
    pub const SCC: Self = Self(SPECIALS);
    pub const FLAT_SCRATCH: [Self; 2] = [Self(SPECIALS + 1), Self(SPECIALS + 2)];
    /// The halves of the last indirect jump's target, and the jump's own offset.
    pub const JUMP: [Self; 3] = [Self(SPECIALS + 3), Self(SPECIALS + 4), Self(SPECIALS + 5)];
    /// On GFX7, undefined unless the wave may have stored since it last waited for its vector memory.
    pub const HAS_STORED: Self = Self(SPECIALS + 6);
    pub const OUTPUT_COUNT: usize = 224;
    /// All that only a stage's own instructions write.
    pub const OF_STAGE: Range<Self> = Self(FLAGS)..Self(COUNT as u16);

    #[inline]
    pub fn sgpr(number: u8) -> Self {
        Self(u16::from(number) % PAIRS)
    }

    /// The aligned pair that holds an SGPR, as one value. Masks pass through phis in this form.
    #[inline]
    pub fn pair(number: u8) -> Self {
        Self(PAIRS + u16::from(number) % PAIRS / 2)
    }

    #[inline]
    pub fn vgpr(number: u8) -> Self {
        Self(VGPRS + u16::from(number))
    }

    #[inline]
    pub fn as_vgpr(self) -> Option<u8> {
        u8::try_from(self.0.wrapping_sub(VGPRS)).ok()
    }

    /// One of 16 `Bool`s for the stage to use. They start false.
    pub fn flag(number: usize) -> Self {
        debug_assert!(number < usize::from(OUTPUTS - FLAGS));
        Self(FLAGS + number as u16)
    }

    /// One of [`Self::OUTPUT_COUNT`] dwords for the stage to use. They start undefined.
    pub fn output(number: usize) -> Self {
        debug_assert!(number < Self::OUTPUT_COUNT);
        Self(OUTPUTS + number as u16)
    }

    pub fn ty(self) -> Ty {
        match self.0 {
            PAIRS..SPECIALS => Ty::B64,
            SPECIALS | FLAGS..OUTPUTS => Ty::Bool,
            _ => Ty::B32,
        }
    }

    pub fn is_scalar(self) -> bool {
        self.0 < VGPRS
    }

    /// The SGPR that this is, or the first of the pair that it is.
    pub fn first_sgpr(self) -> u8 {
        (if self.0 < PAIRS { self.0 } else { (self.0 - PAIRS) * 2 }) as u8
    }
}

/// What a variable holds. Most is never read, so it is not made until it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Value(Value),
    /// SCC: whether the value is not zero.
    NonZero(Value),
    /// A phi of this block.
    Joined(Block),
    /// An SGPR is a half of its pair, or a pair is its two halves.
    OtherWidth,
}

/// A `Content` in 32 bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Cell(u32);

const TAG_SHIFT: u32 = 30;

impl Cell {
    #[inline]
    const fn new(content: Content) -> Self {
        Self(match content {
            Content::Value(value) => value.0,
            Content::NonZero(value) => 1 << TAG_SHIFT | value.0,
            Content::Joined(block) => 2 << TAG_SHIFT | block.0,
            Content::OtherWidth => 3 << TAG_SHIFT,
        })
    }

    #[inline]
    fn content(self) -> Content {
        let id = self.0 & ((1 << TAG_SHIFT) - 1);
        match self.0 >> TAG_SHIFT {
            0 => Content::Value(Value(id)),
            1 => Content::NonZero(Value(id)),
            2 => Content::Joined(Block(id)),
            _ => Content::OtherWidth,
        }
    }
}

const CHUNK: usize = 16;
const CHUNKS: usize = COUNT / CHUNK;
type Chunk = [Cell; CHUNK];

#[derive(Debug, Clone, Copy)]
pub struct VarSet([u16; CHUNKS]);

impl VarSet {
    pub const NONE: Self = Self([0; CHUNKS]);

    #[inline]
    pub fn insert(&mut self, var: Var) {
        self.0[usize::from(var.0) / CHUNK] |= 1 << (usize::from(var.0) % CHUNK);
    }

    pub fn contains(&self, var: Var) -> bool {
        self.0[usize::from(var.0) / CHUNK] >> (usize::from(var.0) % CHUNK) & 1 != 0
    }

    pub fn insert_range(&mut self, vars: Range<Var>) {
        (vars.start.0..vars.end.0).for_each(|number| self.insert(Var(number)));
    }

    pub fn insert_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own |= other);
    }
}

/// The variables at the end of a block. Snapshots share the chunks that did not change between them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Snapshot([u32; CHUNKS]);

impl Snapshot {
    /// The variables of a new wave.
    pub const INITIAL: Self = {
        let mut ids = [CHUNKS as u32; CHUNKS];
        let mut chunk = PAIRS as usize / CHUNK;
        while chunk < SPECIALS as usize / CHUNK {
            ids[chunk] += 1;
            chunk += 1;
        }
        ids[FLAGS as usize / CHUNK] += 2;
        Self(ids)
    };

    /// A bit for each chunk that `other` does not share.
    fn differences(&self, other: &Self) -> u64 {
        (0..CHUNKS).fold(0, |bits, chunk| bits | u64::from(self.0[chunk] != other.0[chunk]) << chunk)
    }
}

fn chunks_in(bits: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

#[derive(Debug)]
pub struct Variables {
    /// What the present chunks hold, but for those in `changed`.
    base: Snapshot,
    changed: u64,
    /// The present state, and then the chunks of the snapshots.
    chunks: Vec<Chunk>,
}

impl Variables {
    pub fn new() -> Self {
        const INITIAL: [Chunk; CHUNKS + 3] = {
            let mut chunks = [[Cell::new(Content::Value(Value::UNDEF)); CHUNK]; CHUNKS + 3];
            chunks[CHUNKS + 1] = [Cell::new(Content::OtherWidth); CHUNK];
            chunks[CHUNKS + 2] = [Cell::new(Content::Value(Value::FALSE)); CHUNK];
            let mut chunk = 0;
            while chunk < CHUNKS {
                chunks[chunk] = chunks[Snapshot::INITIAL.0[chunk] as usize];
                chunk += 1;
            }
            chunks
        };
        let mut chunks = Vec::with_capacity(CHUNKS + 64);
        chunks.extend_from_slice(&INITIAL);
        let mut variables = Self { base: Snapshot::INITIAL, changed: 0, chunks };
        variables.set(Var::SCC, Content::Value(Value::FALSE));
        variables
    }

    #[inline]
    pub fn get(&self, var: Var) -> Content {
        self.chunks.as_flattened()[usize::from(var.0)].content()
    }

    #[inline]
    pub fn set(&mut self, var: Var, content: Content) {
        self.chunks.as_flattened_mut()[usize::from(var.0)] = Cell::new(content);
        self.changed |= 1 << (usize::from(var.0) / CHUNK);
    }

    pub fn get_in(&self, snapshot: &Snapshot, var: Var) -> Content {
        self.chunks[snapshot.0[usize::from(var.0) / CHUNK] as usize][usize::from(var.0) % CHUNK].content()
    }

    pub fn save(&mut self) -> Snapshot {
        for chunk in chunks_in(std::mem::take(&mut self.changed)) {
            self.base.0[chunk] = self.chunks.len() as u32;
            self.chunks.push(self.chunks[chunk]);
        }
        self.base
    }

    /// The present state must have been saved.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        debug_assert_eq!(self.changed, 0);
        if self.base != *snapshot {
            for chunk in chunks_in(self.base.differences(snapshot)) {
                self.chunks[chunk] = self.chunks[snapshot.0[chunk] as usize];
            }
            self.base = *snapshot;
        }
    }

    /// Makes a phi of `block` of each variable that `other` disagrees about.
    pub fn join(&mut self, other: &Snapshot, block: Block) {
        let joined = Cell::new(Content::Joined(block));
        for chunk in chunks_in(self.base.differences(other)) {
            let others = self.chunks[other.0[chunk] as usize];
            for (own, theirs) in self.chunks[chunk].iter_mut().zip(others) {
                *own = if *own == theirs { theirs } else { joined };
            }
            self.changed |= 1 << chunk;
        }
    }

    /// Makes a phi of `block` of each variable in `set`.
    pub fn join_set(&mut self, set: &VarSet, block: Block) {
        let joined = Cell::new(Content::Joined(block));
        for (chunk, &bits) in set.0.iter().enumerate().filter(|(_, bits)| **bits != 0) {
            for (at, own) in self.chunks[chunk].iter_mut().enumerate() {
                *own = if bits >> at & 1 != 0 { joined } else { *own };
            }
            self.changed |= 1 << chunk;
        }
    }
}
