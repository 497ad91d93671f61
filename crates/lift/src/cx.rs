//! What an instruction's lowering works with: operands, registers and EXEC.

use rdna_recomp_abi::{Approximation, ApproximationKind, Fault};
use rdna_recomp_decoder::{Format, Generation, Inst, Operand, Special, WaveSize, sgpr};
use rdna_recomp_ir::memory::aperture;
use rdna_recomp_ir::{Builder, Entry, Op, Ty, Value};
use rdna_recomp_runtime::resources::ShaderFaultKind;

use crate::Source;
use crate::lanes::Lanes;
use crate::masks::Masks;
use crate::merges::Merges;
use crate::program::Code;
use crate::ssa::Ssa;
use crate::variables::{Content, Var};

pub struct Cx<'a> {
    pub b: Builder,
    pub source: &'a Source<'a>,
    /// The MODE register, which must be a constant at each instruction.
    pub mode: u32,
    pub code: &'a Code<'a>,
    pub ssa: Ssa,
    pub masks: Masks,
    pub merges: Merges,
    pub lanes: Lanes,
    pub approximations: Vec<Approximation>,
    /// Set by operands that cannot be read, so that reading one need not return a `Result`.
    pub fault: Option<Fault>,
    /// This lane's bit of EXEC, while it is unchanged.
    exec: Option<Value>,
}

impl<'a> Cx<'a> {
    #[inline(always)]
    pub fn new(source: &'a Source<'a>, code: &'a Code<'a>, entry: Entry, instructions: usize, blocks: usize) -> Self {
        Self {
            b: Builder::new(entry, instructions * 5 / 2 + 32),
            source,
            mode: source.state.mode,
            code,
            ssa: Ssa::new(blocks),
            masks: Masks::default(),
            merges: Merges::new(),
            lanes: Lanes::new(source),
            approximations: Vec::new(),
            fault: None,
            exec: None,
        }
    }

    #[inline]
    pub fn is_wave64(&self) -> bool {
        self.source.wave == WaveSize::Wave64
    }

    #[inline]
    pub fn generation(&self) -> Generation {
        self.source.target.generation()
    }

    /// Lists the current instruction in reflection.
    pub fn approximate(&mut self, kind: ApproximationKind) {
        self.approximations.push(Approximation::new(self.b.offset, kind));
    }

    /// Puts the current instruction in the fault record, whenever a wave gets here.
    pub fn report(&mut self, kind: ShaderFaultKind) {
        let offset = self.b.u32(self.b.offset);
        self.report_at(kind, offset);
    }

    pub fn report_at(&mut self, kind: ShaderFaultKind, offset: Value) {
        self.b.inst(Op::Fault, Ty::Void, &[Value::TRUE, offset], kind as u32);
    }

    // Scalar registers.

    #[inline]
    pub fn sgpr(&mut self, number: u8) -> Value {
        if number == sgpr::NULL { Value::ZERO } else { self.get(Var::sgpr(number)) }
    }

    pub fn set_sgpr(&mut self, number: u8, value: Value) {
        if number == sgpr::NULL {
            return;
        }
        let other = Var::sgpr(number ^ 1);
        if self.ssa.variables.get(other) == Content::OtherWidth {
            let half = self.get(other);
            self.set(other, half);
        }
        self.set(Var::sgpr(number), value);
        self.ssa.variables.set(Var::pair(number), Content::OtherWidth);
        self.wrote(number);
    }

    #[inline]
    fn wrote(&mut self, number: u8) {
        if number >= sgpr::EXEC_LO {
            self.forget_exec();
        }
    }

    /// Whether two SGPRs from `number` are a pair of their own. M0's neighbour is `null`.
    fn is_pair(number: u8) -> bool {
        number.is_multiple_of(2) && number != sgpr::M0
    }

    pub fn sgpr_pair(&mut self, number: u8) -> Value {
        if Self::is_pair(number) {
            return self.get(Var::pair(number));
        }
        let [low, high] = self.halves(Operand::Sgpr(number), Format::B64, 0);
        self.b.pack(low, high)
    }

    pub fn set_sgpr_pair(&mut self, number: u8, value: Value) {
        if Self::is_pair(number) {
            self.set(Var::pair(number), value);
            self.ssa.variables.set(Var::sgpr(number), Content::OtherWidth);
            self.ssa.variables.set(Var::sgpr(number + 1), Content::OtherWidth);
            self.wrote(number);
        } else if number != sgpr::NULL {
            let [low, high] = self.b.halves(value);
            self.set_sgpr(number, low);
            self.set_sgpr(number + 1, high);
        }
    }

    pub fn scc(&mut self) -> Value {
        self.get(Var::SCC)
    }

    // Masks.

    /// The bits of a mask that starts at this SGPR.
    #[inline]
    pub fn mask(&mut self, number: u8) -> Value {
        if self.is_wave64() { self.sgpr_pair(number) } else { self.sgpr(number) }
    }

    /// This lane's bit of EXEC: the predicate of every vector instruction.
    #[inline]
    pub fn exec(&mut self) -> Value {
        self.exec.unwrap_or_else(|| self.find_exec())
    }

    #[inline(never)]
    fn find_exec(&mut self) -> Value {
        let mask = self.mask(sgpr::EXEC_LO);
        let bit = self.lane_bit(mask);
        *self.exec.insert(bit)
    }

    pub fn forget_exec(&mut self) {
        self.settle_all();
        self.exec = None;
    }

    /// Sets EXEC, with nothing in the high half of a wave32's. For prologues.
    pub fn set_exec(&mut self, bit: Value) {
        self.set_sgpr(sgpr::EXEC_HI, Value::ZERO);
        let mask = self.b.ballot(bit);
        self.write(Operand::EXEC, mask);
    }

    /// The lanes that the current instruction writes: EXEC, less those that DPP leaves out.
    #[inline]
    pub fn active(&mut self) -> Value {
        self.lanes.written.unwrap_or_else(|| self.exec())
    }

    /// This lane's bit of a mask operand, for use in active lanes: a carry in, or `v_cndmask`'s condition.
    pub fn read_bit(&mut self, inst: &Inst, operand: Operand) -> Value {
        let mask = self.read(inst, operand, Format::Mask);
        let (bit, exec) = (self.lane_bit(mask), self.exec());
        self.b.given(exec, bit)
    }

    /// Writes a compare's result or a carry out. Inactive lanes get 0.
    pub fn write_bit(&mut self, operand: Operand, bit: Value) {
        if operand != Operand::NULL {
            let active = self.active();
            let bit = self.b.and(active, bit);
            let mask = self.b.ballot(bit);
            self.write(operand, mask);
        }
    }

    // Vector registers.

    /// A VGPR, for use in active lanes only. This sees past the merges of earlier writes.
    #[inline]
    pub fn vgpr(&mut self, number: u8) -> Value {
        let value = self.merges.get(number).unwrap_or_else(|| self.settled(Var::vgpr(number)));
        let exec = self.exec();
        if exec != Value::TRUE && self.b.op(value) == Op::Select { self.b.given(exec, value) } else { value }
    }

    /// A VGPR in every lane, for instructions that read other lanes.
    #[inline]
    pub fn whole_vgpr(&mut self, number: u8) -> Value {
        self.get(Var::vgpr(number))
    }

    /// Writes a VGPR in the active lanes.
    #[inline]
    pub fn set_vgpr(&mut self, number: u8, value: Value) {
        if u16::from(number) >= self.lanes.first_shared {
            return self.set_shared_vgpr(number, value);
        }
        match (self.lanes.written, self.exec()) {
            (None, Value::TRUE) => self.ssa.variables.set(Var::vgpr(number), Content::Value(value)),
            (_, Value::FALSE) => {}
            (None, exec) => self.merges.put_off(exec, number, value),
            (Some(_), _) => self.merge(Var::vgpr(number), value),
        }
    }

    /// Writes any variable in the active lanes.
    pub fn merge(&mut self, var: Var, mut value: Value) {
        let active = self.active();
        if active != Value::TRUE {
            let old = self.get(var);
            value = self.b.merge(active, value, old);
        }
        self.set(var, value);
    }

    // Operands.

    /// An operand's raw bits: a `B64` for formats of 64 bits and for a wave64's masks, else a whole `B32`.
    #[inline]
    pub fn read(&mut self, inst: &Inst, operand: Operand, format: Format) -> Value {
        if format.dwords(self.source.wave) < 2 {
            return self.dword(operand, if format == Format::Mask { Format::B32 } else { format }, inst.literal);
        }
        if let Operand::Sgpr(number) = operand {
            return self.sgpr_pair(number);
        }
        let [low, high] = self.halves(operand, format, inst.literal);
        self.b.pack(low, high)
    }

    /// The raw bits of `src[index]`, in its own format, and from the lane that DPP names.
    #[inline]
    pub fn src(&mut self, inst: &Inst, index: usize) -> Value {
        match self.lanes.routed {
            Some((routed, value)) if index == routed => value,
            _ => self.read(inst, inst.src[index], inst.source_format(index)),
        }
    }

    #[inline]
    pub fn dword(&mut self, operand: Operand, format: Format, literal: u32) -> Value {
        match operand {
            Operand::Vgpr(number) => self.vgpr(number),
            Operand::Sgpr(number) => self.sgpr(number),
            Operand::Special(special) => self.special(special)[0],
            _ => operand.constant_bits(format, literal).map_or(Value::UNDEF, |bits| self.b.u32(bits as u32)),
        }
    }

    /// A 64-bit operand as two dwords. Addresses are best read so: their halves are written apart.
    pub fn halves(&mut self, operand: Operand, format: Format, literal: u32) -> [Value; 2] {
        match operand {
            Operand::NULL => [Value::ZERO; 2],
            Operand::Vgpr(number) => [self.vgpr(number), self.vgpr(number.wrapping_add(1))],
            Operand::Sgpr(number) => [self.sgpr(number), self.sgpr(number + 1)],
            Operand::Special(special) => self.special(special),
            _ => {
                let bits = operand.constant_bits(format, literal).unwrap_or(0);
                [self.b.u32(bits as u32), self.b.u32((bits >> 32) as u32)]
            }
        }
    }

    fn special(&mut self, special: Special) -> [Value; 2] {
        let mut address = |low: u32, high: u32| [self.b.u32(low), self.b.u32(high)];
        let bit = match special {
            Special::SharedBase => return address(0, aperture::SHARED),
            Special::SharedLimit => return address(u32::MAX, aperture::SHARED),
            Special::PrivateBase => return address(0, aperture::PRIVATE),
            Special::PrivateLimit => return address(u32::MAX, aperture::PRIVATE),
            Special::Scc => self.scc(),
            Special::Vccz => self.is_empty(sgpr::VCC_LO),
            Special::Execz => self.is_empty(sgpr::EXEC_LO),
            Special::LdsDirect => return [crate::memory::lds_direct(self), Value::ZERO],
            Special::PopsExitingWaveId => {
                self.fault = Some(Fault::unsupported("waiting for overlapping pixel waves has no match in Vulkan"));
                Value::FALSE
            }
        };
        [self.b.select(bit, 1, 0), Value::ZERO]
    }

    /// Whether the mask at this SGPR has no bit set.
    pub fn is_empty(&mut self, number: u8) -> Value {
        let mask = self.mask(number);
        let any = self.any_bit(mask);
        self.b.not(any)
    }

    /// Writes a `B32` or `B64` to the registers from `operand`. VGPRs change only in the active lanes.
    #[inline]
    pub fn write(&mut self, operand: Operand, value: Value) {
        match (operand, self.b.ty(value) == Ty::B64) {
            (Operand::Vgpr(number), false) => self.set_vgpr(number, value),
            (Operand::Vgpr(number), true) => {
                let [low, high] = self.b.halves(value);
                self.set_vgpr(number, low);
                self.set_vgpr(number.wrapping_add(1), high);
            }
            (Operand::Sgpr(number), false) => self.set_sgpr(number, value),
            (Operand::Sgpr(number), true) => self.set_sgpr_pair(number, value),
            _ => {}
        }
    }
}
