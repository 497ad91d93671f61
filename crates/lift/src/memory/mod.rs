//! Memory instructions but MIMG. Each encoding works out a [`Location`]; what happens there is written once.

mod buffer;
mod descriptor;
mod flat;
mod scalar;
mod share;

use rdna_recomp_abi::Fault;
use rdna_recomp_decoder::{self as isa, AtomicOp, Fields, Half, Inst, MemoryAction, sgpr};
use rdna_recomp_ir::memory::{Access, Fence, Space, Transfer, Update};
use rdna_recomp_ir::{Builder, Op, Ty, Value};
use smallvec::{SmallVec, smallvec};

use crate::cx::Cx;
use crate::vector::float_update;

pub use share::lds_direct;

type Dwords = SmallVec<[Value; 4]>;

pub fn lift(cx: &mut Cx<'_>, inst: &Inst) -> Result<(), Fault> {
    match inst.fields {
        Fields::Smem(fields) => scalar::lift(cx, inst, fields),
        Fields::Ds(fields) => share::lift(cx, inst, fields),
        Fields::Buffer(fields) => buffer::lift(cx, inst, fields),
        Fields::Flat(fields) => flat::lift(cx, inst, fields),
        _ => Err(unknown()),
    }
}

fn unknown() -> Fault {
    Fault::internal("this is not a memory access")
}

/// What a wait for stores, or a cache invalidation, means to the host.
pub fn fence(cx: &mut Cx<'_>, fence: Fence) {
    let on = cx.b.present();
    cx.b.unfolded(Op::Fence, Ty::Void, &[on], fence as u32);
}

/// Where an access goes, and in which lanes.
#[derive(Clone)]
struct Location {
    /// Its transfer and size are those of a raw dword until the access sets them.
    access: Access,
    /// The arguments that come before the data.
    args: SmallVec<[Value; 8]>,
    /// It is a pixel shader's LDS. Each pixel of the quad keeps a copy, and so makes the writes of all four.
    is_copied: bool,
}

impl Location {
    fn new(space: Space, on: Value, offset: Value, base: &[Value]) -> Self {
        let mut args = smallvec![on, offset];
        args.extend_from_slice(base);
        Self { access: Access::new(space, Transfer::Raw, 4), args, is_copied: false }
    }

    /// The place and the data of each lane of the quad.
    fn of_quad(&self, b: &mut Builder, data: &[Value]) -> [(Self, Dwords); 4] {
        [0, 1, 2, 3].map(|lane| {
            let mut theirs = |&value: &Value| b.inst(Op::QuadPerm, b.ty(value), &[value], lane * 0b01_01_01_01);
            let place =
                Self { access: self.access, args: self.args.iter().map(&mut theirs).collect(), is_copied: false };
            (place, data.iter().map(theirs).collect())
        })
    }

    fn load(&self, b: &mut Builder, bytes: u32) -> Dwords {
        let access = Access { bytes, ..self.access };
        let op =
            if matches!(access.space, Space::ScalarBuffer | Space::ScalarGlobal) { Op::ScalarLoad } else { Op::Load };
        let value = b.unfolded(op, access.ty(), &self.args, access.to_imm());
        if bytes < 4 {
            b.f.limit_bits(value, (1 << (8 * bytes)) - 1);
        }
        b.components(value)
    }

    fn store(mut self, b: &mut Builder, bytes: u32, data: &[Value]) {
        if self.is_copied {
            return self.of_quad(b, data).into_iter().for_each(|(place, data)| place.store(b, bytes, &data));
        }
        self.args.push(b.vector(data));
        b.unfolded(Op::Store, Ty::Void, &self.args, Access { bytes, ..self.access }.to_imm());
    }

    /// `data` holds one or two operands of `bytes` each.
    fn atomic(mut self, b: &mut Builder, update: Update, bytes: u32, data: &[Value]) -> Dwords {
        if self.is_copied {
            let olds = self.of_quad(b, data).map(|(place, data)| place.atomic(b, update, bytes, &data));
            let lane = b.lane_id();
            let (is_odd, is_lower) = (b.test(lane, 1), b.test(lane, 2));
            let own = |at: usize| {
                let [upper, lower] = [0, 2].map(|left| b.select(is_odd, olds[left + 1][at], olds[left][at]));
                b.select(is_lower, lower, upper)
            };
            return (0..olds[0].len()).map(own).collect();
        }
        let access = Access { bytes, transfer: Transfer::Atomic(update), coherent: false, ..self.access };
        self.args.extend(data.chunks(bytes as usize / 4).map(|operand| b.vector(operand)));
        let old = b.unfolded(Op::Atomic, access.ty(), &self.args, access.to_imm());
        b.components(old)
    }
}

/// The registers of a MUBUF, MTBUF or FLAT instruction.
struct Registers {
    data: u8,
    destination: u8,
    /// An atomic returns the old value.
    returns: bool,
    /// A load goes to LDS, with this offset.
    to_lds: Option<u32>,
}

fn transfer(cx: &mut Cx<'_>, place: Location, access: isa::Access, registers: Registers) -> Result<(), Fault> {
    let bytes = if access.formatted { 4 * u32::from(access.components()) } else { access.bytes.into() };
    match access.action {
        MemoryAction::Load => {
            let dwords = place.load(&mut cx.b, bytes);
            match registers.to_lds {
                Some(offset) => share::write_loaded(cx, access, offset, dwords),
                None => write_loaded(cx, access, registers.destination, dwords),
            }
        }
        MemoryAction::Store => {
            let data = stored_data(cx, access, registers.data);
            place.store(&mut cx.b, bytes, &data);
        }
        MemoryAction::Atomic(op) => {
            let update = float_update(update(op)?, cx.mode, bytes);
            let data = vgprs(cx, registers.data, operand_dwords(update, bytes));
            let old = place.atomic(&mut cx.b, update, bytes, &data);
            if registers.returns {
                set_vgprs(cx, registers.destination, &old);
            }
        }
    }
    Ok(())
}

fn operand_dwords(update: Update, bytes: u32) -> u8 {
    (bytes as u8 / 4) << u8::from(update.has_two_operands())
}

fn vgprs(cx: &mut Cx<'_>, first: u8, count: u8) -> Dwords {
    let mut dwords = Dwords::new();
    (0..count).for_each(|at| dwords.push(cx.vgpr(first.wrapping_add(at))));
    dwords
}

fn set_vgprs(cx: &mut Cx<'_>, first: u8, dwords: &[Value]) {
    for (at, &dword) in (0..).zip(dwords) {
        cx.set_vgpr(first.wrapping_add(at), dword);
    }
}

/// A store's dwords. A narrow value or component is in the low bits of its own.
fn stored_data(cx: &mut Cx<'_>, access: isa::Access, first: u8) -> Dwords {
    let Some(half) = access.d16 else { return vgprs(cx, first, access.bytes.div_ceil(4)) };
    let first_half = u8::from(half == Half::High);
    (first_half..first_half + access.bytes.div_ceil(2))
        .map(|at| {
            let register = cx.vgpr(first.wrapping_add(at / 2));
            cx.b.shr(register, 16 * u32::from(at % 2))
        })
        .collect()
}

fn extended(b: &mut Builder, access: isa::Access, dword: Value) -> Value {
    if access.signed { b.signed_field(dword, 0, 8 * u32::from(access.bytes)) } else { dword }
}

/// Puts what was loaded in VGPRs. A D16 load keeps any half that it has nothing for.
fn write_loaded(cx: &mut Cx<'_>, access: isa::Access, first: u8, mut dwords: Dwords) {
    dwords[0] = extended(&mut cx.b, access, dwords[0]);
    let Some(half) = access.d16 else { return set_vgprs(cx, first, &dwords) };
    for (at, pair) in (0..).zip(dwords.chunks(2)) {
        let register = first.wrapping_add(at);
        let (low, high) = match (pair, half) {
            (&[low, high], _) => (low, cx.b.shl(high, 16)),
            (_, Half::High) => (cx.vgpr(register), cx.b.shl(pair[0], 16)),
            (_, Half::Low) => {
                let old = cx.vgpr(register);
                (pair[0], cx.b.and(old, 0xffff_0000))
            }
        };
        let low = cx.b.and(low, 0xffff);
        let joined = cx.b.or(low, high);
        cx.set_vgpr(register, joined);
    }
}

/// The low or the high half of M0.
fn m0_half(cx: &mut Cx<'_>, half: Half) -> Value {
    let m0 = cx.sgpr(sgpr::M0);
    cx.b.field(m0, if half == Half::High { 16 } else { 0 }, 16)
}

/// Four times the lane's number.
fn lane_offset(b: &mut Builder) -> Value {
    let lane = b.lane_id();
    b.shl(lane, 2)
}

/// An address and an unsigned offset that add up to `address + offset`.
fn with_signed_offset(b: &mut Builder, address: [Value; 2], offset: i32) -> ([Value; 2], u32) {
    if offset >= 0 {
        return (address, offset as u32);
    }
    let distance = b.u32(offset.unsigned_abs());
    let (low, borrow) = b.sub_borrow(address[0], distance, Value::FALSE);
    let borrow = b.select(borrow, 1, 0);
    ([low, b.sub(address[1], borrow)], 0)
}

/// An access that happens once for the wave: one of `lanes` makes it, and all get its result.
struct Once {
    lanes: Value,
    elected: Value,
}

impl Once {
    fn among(b: &mut Builder, lanes: Value) -> Self {
        // The host drops what a helper invocation writes.
        let covered = b.covered();
        let (lanes, lane) = (b.and(lanes, covered), b.lane_id());
        let first = b.binary(Op::ReadFirst, lane, lanes);
        let is_first = b.eq(lane, first);
        Self { lanes, elected: b.and(lanes, is_first) }
    }

    fn share(&self, b: &mut Builder, value: Value) -> Value {
        b.binary(Op::ReadFirst, value, self.lanes)
    }
}

pub fn update(op: AtomicOp) -> Result<Update, Fault> {
    macro_rules! same {
        ($($name:ident)*) => {
            match op {
                $(AtomicOp::$name => Ok(Update::$name),)*
                AtomicOp::ConditionalSwap => Err(unknown()),
                AtomicOp::OrderedAdd => Err(Fault::unsupported("only stream output orders its waves in this way")),
            }
        };
    }
    same!(Swap CompareSwap Add Sub ReverseSub ClampedSub SMin UMin SMax UMax And Or Xor Inc Dec FCompareSwap FMin FMax FAdd MaskOr Wrap ConditionalSub PackedAddF16 PackedAddBf16)
}

/// A dword of LDS, for a stage's own use.
pub fn load_lds(b: &mut Builder, on: Value, address: Value) -> Value {
    Location::new(Space::Lds, on, address, &[]).load(b, 4)[0]
}

pub fn store_lds(b: &mut Builder, on: Value, address: Value, value: Value) {
    Location::new(Space::Lds, on, address, &[]).store(b, 4, &[value]);
}
