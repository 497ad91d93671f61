//! The blobs that a shader's code lies in, laid end to end so that one byte offset names any place.

use std::borrow::Cow;

use rdna_recomp_abi::{ADDRESS_MASK, ErrorKind, Fault, GuestMemory};
use rdna_recomp_decoder::{DecodeError, Inst, Opcode, Target, decode};
use rdna_recomp_ir::{Builder, Op, Ty, Value};

use crate::Source;
use crate::scalar::ends_wave;

/// How much is read at an address outside the blobs, since nothing says where a routine ends.
const ROUTINE_BYTES: usize = 1 << 18;
const MOST_ROUTINES: usize = 256;
/// So many valid instructions in a row are taken for code.
const CONVINCING_RUN: usize = 32;
/// The shader's own code and its back half, whose addresses are data.
const OWN_BLOBS: usize = 2;

struct Blob<'a> {
    bytes: Cow<'a, [u8]>,
    start: u32,
    address: u64,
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
        let start = self.blobs.last().map_or(0, |last| last.start + last.bytes.len() as u32);
        self.blobs.push(Blob { bytes, start, address: address & ADDRESS_MASK });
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
    pub fn extent(&self, offset: u32) -> std::ops::Range<i64> {
        let (_, blob) = self.blob_at(offset);
        blob.start.into()..i64::from(blob.start) + blob.bytes.len() as i64
    }

    /// The guest address that lies `distance` bytes after the instruction at `offset`.
    pub fn address(&self, b: &mut Builder, offset: u32, distance: u32) -> [Value; 2] {
        let (number, blob) = self.blob_at(offset);
        let within = offset - blob.start + distance;
        if number >= OWN_BLOBS {
            let address = b.u64(blob.address + u64::from(within));
            return b.halves(address);
        }
        let [low, high] = [0, 1].map(|half| b.input(Op::CodeAddress, Ty::B32, 2 * number as u32 + half));
        b.f.limit_bits(high, (ADDRESS_MASK >> 32) as u32);
        let within = b.u32(within);
        let (low, carry) = b.add_carry(low, within, Value::FALSE);
        [low, b.add_carry(high, Value::ZERO, carry).0]
    }

    /// Where a blob lies: really, or at a stand-in address that is far from every other.
    pub fn base(&self, number: usize, real: bool) -> u64 {
        if real || number >= OWN_BLOBS {
            self.blobs[number].address
        } else {
            0xfe00_0000_0000 + ((number as u64) << 40)
        }
    }

    /// The offset of an address, and the bytes from there, if a blob holds it.
    pub fn find(&self, address: u64, real: bool) -> Option<(u32, &[u8])> {
        self.blobs.iter().enumerate().find_map(|(number, blob)| {
            let within = usize::try_from((address & ADDRESS_MASK).checked_sub(self.base(number, real))?).ok()?;
            let rest = blob.bytes.get(within..).filter(|rest| !rest.is_empty())?;
            Some((blob.start + within as u32, rest))
        })
    }

    /// Whether code was read from guest memory.
    pub fn has_routines(&self) -> bool {
        self.blobs.len() > OWN_BLOBS
    }

    /// Whether instructions start at an address, which is real if `memory` is given.
    pub fn is_routine(&mut self, address: u64, memory: Option<&dyn GuestMemory>) -> bool {
        let mut offset = match (self.find(address, memory.is_some()), memory) {
            _ if !address.is_multiple_of(4) => return false,
            (Some((offset, _)), _) => offset,
            (None, None) => return false,
            (None, Some(memory)) => match self.load(address, memory) {
                Ok(offset) => offset,
                // A limit is reported when the jump is followed.
                Err(fault) => return fault.kind == ErrorKind::Limit,
            },
        };
        let (extent, decode) = (self.extent(offset), self.decoder(offset));
        for _ in 0..CONVINCING_RUN {
            match decode(offset) {
                Ok(inst) if extent.contains(&offset.into()) && inst.opcode != Opcode::SCodeEnd => {
                    if ends_wave(&inst)
                        || matches!(inst.opcode, Opcode::SBranch | Opcode::SSetpcB64 | Opcode::SSwappcB64)
                    {
                        break;
                    }
                    offset += u32::from(inst.size);
                }
                _ => return false,
            }
        }
        true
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
