//! Makes a pixel shader's writes happen in helper lanes too.
//!
//! The hardware has no helpers, only lanes that start switched off, and code may switch any on. Vulkan drops the writes
//! of a helper invocation. So where a write's mask may hold a helper, the quad's first covered pixel does it instead:
//!
//! ```text
//! before: store(on, address, data)
//! after:  store(on & !helper, address, data)
//!         for each of the 3 neighbours: store(elected & theirs(on & helper), theirs(address), theirs(data))
//! ```
//!
//! Compilers mask writes by the covered pixels, which is easily seen, so their code does not change.

use std::borrow::Cow;

use rdna_recomp_ir::{Block, Cfg, Function, Model, Op, Ty, Value};

use super::absent;

/// The `QuadPerm` patterns that exchange lane n with n ^ 1, n ^ 2 and n ^ 3.
const SWAPS: [u32; 3] = [0b10_11_00_01, 0b01_00_11_10, 0b00_01_10_11];
/// For each of those, the lanes whose neighbour has a lower number.
const HAS_LOWER: [u64; 3] = [0xaaaa_aaaa_aaaa_aaaa, 0xcccc_cccc_cccc_cccc, 0xcccc_cccc_cccc_cccc];

pub fn delegate_writes(f: &mut Cow<'_, Function>, cfg: &Cfg) {
    if f.entry.model != Model::Fragment || !f.values().any(|value| absent::is_lane_effect(f, value)) {
        return;
    }
    let is_false = absent::false_in_helpers(f, cfg);
    let mut writes = Vec::new();
    for block in f.blocks() {
        let previous = std::iter::once(None).chain(f.insts(block).map(Some));
        let may_be_lost = |&(value, _): &(Value, _)| absent::is_lane_effect(f, value) && !is_false[f.args(value)[0]];
        writes.extend(f.insts(block).zip(previous).filter(may_be_lost));
    }
    for (write, after) in writes {
        Cursor { block: f.block_of(write), after, f: f.to_mut() }.delegate(write);
    }
}

/// Inserts instructions one after another.
struct Cursor<'a> {
    f: &'a mut Function,
    block: Block,
    after: Option<Value>,
}

impl Cursor<'_> {
    fn add(&mut self, op: Op, ty: Ty, args: &[Value], imm: u32) -> Value {
        *self.after.insert(self.f.insert(self.block, self.after, op, ty, args, imm))
    }

    fn logic(&mut self, op: Op, args: &[Value]) -> Value {
        self.add(op, Ty::Bool, args, 0)
    }

    /// A neighbour's value.
    fn theirs(&mut self, value: Value, pattern: u32) -> Value {
        let ty = self.f.ty(value);
        let parts: Vec<Value> = match (self.f.op(value), ty) {
            _ if self.f[value].uniform => return value,
            (Op::Vector, _) => self.f.args(value).to_vec(),
            (_, Ty::Bool | Ty::B32) => return self.add(Op::QuadPerm, ty, &[value], pattern),
            (_, Ty::B64) => [Op::Low, Op::High].map(|half| self.add(half, Ty::B32, &[value], 0)).to_vec(),
            _ => (0..ty.components() as u32).map(|at| self.add(Op::Extract, Ty::B32, &[value], at)).collect(),
        };
        let parts: Vec<_> = parts.into_iter().map(|part| self.theirs(part, pattern)).collect();
        self.add(if ty == Ty::B64 { Op::Pack } else { Op::Vector }, ty, &parts, 0)
    }

    fn delegate(&mut self, write: Value) {
        let (inst, mut args) = (self.f[write], self.f.args(write).to_vec());
        let helper = self.logic(Op::Helper, &[]);
        let covered = self.logic(Op::Not, &[helper]);
        let mut elected = covered;
        for (pattern, lanes) in SWAPS.into_iter().zip(HAS_LOWER) {
            let mask_ty = self.f.entry.mask_ty();
            let lanes = self.f.add_constant(mask_ty, Some(lanes & mask_ty.ones()));
            let (is_lower, is_covered) = (self.logic(Op::LaneBit, &[lanes]), self.theirs(covered, pattern));
            let comes_first = self.logic(Op::And, &[is_lower, is_covered]);
            let does_not = self.logic(Op::Not, &[comes_first]);
            elected = self.logic(Op::And, &[elected, does_not]);
        }
        let wanted = self.logic(Op::And, &[args[0], helper]);
        let mut result = None;
        for pattern in SWAPS {
            let mut copy: Vec<_> = args[1..].iter().map(|&arg| self.theirs(arg, pattern)).collect();
            let they_want = self.theirs(wanted, pattern);
            copy.insert(0, self.logic(Op::And, &[elected, they_want]));
            let done = self.add(inst.op, inst.ty, &copy, inst.imm());
            if inst.ty != Ty::Void {
                let (is_mine, mine) = (self.theirs(elected, pattern), self.theirs(done, pattern));
                result = Some(result.map_or(mine, |other| self.add(Op::Select, inst.ty, &[is_mine, mine, other], 0)));
            }
        }
        args[0] = self.logic(Op::And, &[args[0], covered]);
        let Some(result) = result else { return self.f.replace(write, inst.op, &args, inst.imm()) };
        let own = self.add(inst.op, inst.ty, &args, inst.imm());
        self.f.replace(write, Op::Select, &[helper, result, own], 0);
    }
}
