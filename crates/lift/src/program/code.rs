//! The blobs that a shader's code lies in, laid end to end so that one byte offset names any place.

use std::borrow::Cow;
use std::ops::Range;

use rdna_recomp_abi::{ADDRESS_MASK, ErrorKind, Fault, GuestMemory};
use rdna_recomp_decoder::{DecodeError, Inst, Opcode, Target, decode};
use rdna_recomp_ir::{Builder, Op, Ty, Value};
use rdna_recomp_runtime::plan::{CodePlace, OWN_BLOBS, Register, Routine};

use super::Site;
use crate::Source;
use crate::scalar::ends_wave;

/// How much is read at an address outside the blobs, since nothing says where a routine ends.
const ROUTINE_BYTES: usize = 1 << 18;
const MOST_ROUTINES: usize = 256;
/// So many valid instructions in a row are taken for code.
const CONVINCING_RUN: usize = 32;
/// How far code is looked for behind a jump, where its table may lie.
const LOOK_AHEAD_BYTES: u32 = 256;

struct Blob<'a> {
    bytes: Cow<'a, [u8]>,
    start: u32,
    address: u64,
    /// For a routine: the offset of the first jump into it, and how a draw works out `address`.
    origin: Option<(u32, Register)>,
    /// The bytes of a routine that were read as a table.
    constants: Vec<Range<usize>>,
}

pub struct Code<'a> {
    blobs: Vec<Blob<'a>>,
    target: Target,
}

impl<'a> Code<'a> {
    pub fn new(source: &Source<'a>) -> Self {
        let mut code = Self { blobs: Vec::with_capacity(OWN_BLOBS), target: source.target };
        for (bytes, address) in [source.code, source.back].into_iter().zip(source.pointers.code_addresses) {
            code.push(bytes.into(), address);
        }
        code
    }

    fn push(&mut self, bytes: Cow<'a, [u8]>, address: u64) -> u32 {
        // A routine's offsets must not depend on how much memory happened to follow the one before it.
        let size = |last: &Blob<'_>| if self.has_routines() { ROUTINE_BYTES } else { last.bytes.len() };
        let start = self.blobs.last().map_or(0, |last| last.start + size(last) as u32);
        self.blobs.push(Blob { bytes, start, address: address & ADDRESS_MASK, origin: None, constants: Vec::new() });
        start
    }

    #[inline]
    fn blob_at(&self, offset: u32) -> (usize, &Blob<'a>) {
        let number =
            self.blobs.iter().position(|blob| ((offset - blob.start) as usize) < blob.bytes.len()).unwrap_or(0);
        (number, &self.blobs[number])
    }

    /// Decodes instructions of the blob that holds `offset`.
    pub fn decoder(&self, offset: u32) -> impl Fn(u32) -> Result<Inst, DecodeError> {
        let (_, blob) = self.blob_at(offset);
        let (bytes, start, target) = (&*blob.bytes, blob.start, self.target);
        move |offset| decode(bytes, offset - start, target)
    }

    /// The offsets of the blob that holds `offset`. Direct branches stay within it.
    pub fn extent(&self, offset: u32) -> Range<i64> {
        let (_, blob) = self.blob_at(offset);
        blob.start.into()..i64::from(blob.start) + blob.bytes.len() as i64
    }

    pub fn place(&self, offset: u32) -> CodePlace {
        let (number, blob) = self.blob_at(offset);
        CodePlace { blob: number as u32, within: offset - blob.start }
    }

    /// The guest address of a blob, which is data.
    pub fn start(b: &mut Builder, blob: u32) -> [Value; 2] {
        let [low, high] = [0, 1].map(|half| b.input(Op::CodeAddress, Ty::B32, 2 * blob + half));
        b.f.limit_bits(high, (ADDRESS_MASK >> 32) as u32);
        [low, high]
    }

    /// The guest address that lies `distance` bytes after the instruction at `offset`.
    pub fn address(&self, b: &mut Builder, offset: u32, distance: u32) -> [Value; 2] {
        let CodePlace { blob, within } = self.place(offset);
        let ([low, high], within) = (Self::start(b, blob), b.u32(within + distance));
        let (low, carry) = b.add_carry(low, within, Value::FALSE);
        [low, b.add_carry(high, Value::ZERO, carry).0]
    }

    /// Where a blob lies: really, or at a stand-in address that is far from every other.
    pub fn base(&self, number: usize, real: bool) -> u64 {
        if real { self.blobs[number].address } else { 0xf000_0000_0000 + ((number as u64) << 34) }
    }

    /// The offset of an address, and the bytes from there, if a blob holds it.
    pub fn find(&self, address: u64, real: bool) -> Option<(u32, &[u8])> {
        self.blobs.iter().enumerate().find_map(|(number, blob)| {
            let within = usize::try_from((address & ADDRESS_MASK).checked_sub(self.base(number, real))?).ok()?;
            let rest = blob.bytes.get(within..).filter(|rest| !rest.is_empty())?;
            Some((blob.start + within as u32, rest))
        })
    }

    /// Bytes of a table in the code, by its stand-in address. Those that a proof rests on are checked at each draw.
    pub fn constant(&mut self, address: u64, bytes: usize, is_relied_on: bool) -> Option<&[u8]> {
        let CodePlace { blob, within } = self.place(self.find(address, false)?.0);
        let (is_routine, range) = (blob as usize >= OWN_BLOBS, within as usize..within as usize + bytes);
        let Blob { bytes, constants, .. } = &mut self.blobs[blob as usize];
        let found = bytes.get(range.clone())?;
        constants.extend((is_routine && is_relied_on).then_some(range));
        Some(found)
    }

    /// Notes that the jump at `jump` goes to `offset`, in a blob whose address a draw finds in `base`.
    pub fn enter(&mut self, offset: u32, jump: u32, base: Register) {
        let number = self.blob_at(offset).0;
        if number >= OWN_BLOBS {
            self.blobs[number].origin.get_or_insert((jump, base));
        }
    }

    /// How a draw works out a routine's address.
    pub fn origin(&self, number: usize) -> Option<Register> {
        self.blobs[number].origin.map(|(_, base)| base)
    }

    /// What each draw must find in the routines, of which `sites` were compiled.
    pub fn routines(&self, sites: &[Site]) -> Vec<Option<Routine>> {
        let mut used: Vec<_> = self.blobs.iter().map(|blob| blob.constants.clone()).collect();
        for site in sites {
            let CodePlace { blob, within } = self.place(site.offset);
            used[blob as usize].push(within as usize..within as usize + usize::from(site.inst.size));
        }
        let routine = |(blob, mut ranges): (&Blob<'_>, Vec<Range<usize>>)| {
            ranges.sort_unstable_by_key(|range| range.start);
            ranges.dedup_by(|next, run| {
                let joins = next.start <= run.end;
                run.end = if joins { run.end.max(next.end) } else { run.end };
                joins
            });
            let pieces = ranges.into_iter().map(|range| (range.start as u32, blob.bytes[range].into())).collect();
            blob.origin.map(|(jump, address)| Routine { jump, address, pieces })
        };
        self.blobs.iter().zip(used).skip(OWN_BLOBS).map(routine).collect()
    }

    /// Whether code was read from guest memory.
    pub fn has_routines(&self) -> bool {
        self.blobs.len() > OWN_BLOBS
    }

    /// Whether instructions start at an address, which is real if `memory` is given.
    pub fn is_routine(&mut self, address: u64, memory: Option<&dyn GuestMemory>) -> bool {
        let offset = match (self.find(address, memory.is_some()), memory) {
            _ if !address.is_multiple_of(4) => return false,
            (Some((offset, _)), _) => offset,
            (None, None) => return false,
            (None, Some(memory)) => match self.load(address, memory) {
                Ok(offset) => offset,
                // A limit is reported when the jump is followed.
                Err(fault) => return fault.kind == ErrorKind::Limit,
            },
        };
        self.looks_like_code(offset)
    }

    /// Each instruction from `offset` to the first that never goes on, with its offset. `None` is not one.
    fn straight(&self, offset: u32) -> impl Iterator<Item = Option<(u32, Inst)>> {
        let (extent, decode) = (self.extent(offset), self.decoder(offset));
        let at = move |offset: u32| {
            let inst = extent.contains(&offset.into()).then(|| decode(offset).ok())??;
            (!matches!(inst.opcode, Opcode::SCodeEnd | Opcode::VIllegal)).then_some((offset, inst))
        };
        std::iter::successors(Some(at(offset)), move |last| {
            let (offset, inst) = last.as_ref()?;
            let stops = matches!(inst.opcode, Opcode::SBranch | Opcode::SSetpcB64 | Opcode::SSwappcB64);
            (!stops && !ends_wave(inst)).then(|| at(offset + u32::from(inst.size)))
        })
    }

    fn looks_like_code(&self, offset: u32) -> bool {
        self.straight(offset).take(CONVINCING_RUN).all(|inst| inst.is_some())
    }

    /// The offsets of the instructions that follow each other from `offset`.
    pub fn run_from(&self, offset: u32) -> impl Iterator<Item = u32> {
        self.straight(offset).flatten().map(|(offset, _)| offset)
    }

    /// The first offset from `offset` at which code seems to start.
    pub fn next_routine(&self, offset: u32) -> Option<u32> {
        let end = self.extent(offset).end.min((offset + LOOK_AHEAD_BYTES).into());
        (offset..end as u32).step_by(4).find(|&offset| self.looks_like_code(offset))
    }

    /// Reads a routine from guest memory, as far as that goes, and returns its offset.
    pub fn load(&mut self, address: u64, memory: &dyn GuestMemory) -> Result<u32, Fault> {
        if self.blobs.len() == OWN_BLOBS + MOST_ROUTINES {
            return Err(Fault::limit(format!("the shader calls more routines than the limit of {MOST_ROUTINES}")));
        }
        let address = address & ADDRESS_MASK;
        let mut bytes = vec![0; ROUTINE_BYTES];
        let (mut len, mut step) = (0, ROUTINE_BYTES);
        while step >= 4 && len < ROUTINE_BYTES {
            if memory.read(address + len as u64, &mut bytes[len..len + step]) {
                len += step;
            }
            step /= 2;
        }
        if len == 0 {
            return Err(Fault::invalid(format!("the jump goes to {address:#x}, where guest memory cannot be read")));
        }
        bytes.truncate(len);
        Ok(self.push(bytes.into(), address))
    }
}
