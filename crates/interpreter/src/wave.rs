//! The registers of one wave.

use std::array::from_fn;
use std::cell::Cell;

use rdna_recomp_decoder::{Format, Generation, Inst, Operand, Special, VGPR_COUNT, sgpr};
use rdna_recomp_state::Stage;
use rdna_recomp_state::registers::{Registers, reg};

use crate::bits::{bit, ones, set_bits};
use crate::export::Exports;
use crate::interpolate::Attributes;
use crate::journal::{Event, Register, Watched};
use crate::memory::{APERTURE_BYTES, PRIVATE_BASE, SHARED_BASE, Scratch};

pub(crate) const MAX_LANES: usize = 64;

#[derive(Clone, Copy)]
struct Vgpr {
    lanes: [u32; MAX_LANES],
    written: u64,
}

pub(crate) struct Wave {
    pub generation: Generation,
    pub stage: Stage,
    /// While an instruction runs, the address of the next.
    pub pc: u64,
    pub lanes: u32,
    /// Within the workgroup.
    pub index: u32,
    pub scc: bool,
    pub mode: u32,
    pub flat_scratch: u64,
    pub scratch: Scratch,
    /// Those of each primitive in a pixel wave.
    pub attributes: Vec<Attributes>,
    pub exports: Exports,
    /// Each `s_sendmsg`, with its EXEC.
    pub messages: Vec<(u32, u64)>,
    pub watched: Watched,
    /// A bit for each ordered counter that it has released to the later waves of its group.
    pub released: u64,
    /// A bit for each ordered counter that an earlier wave of its group still holds.
    pub awaited: u64,
    /// Instructions run so far, which stands in for time.
    pub clock: u64,
    /// Set by a read of a register that nothing has written.
    pub read_undefined: Cell<bool>,
    /// Relative addressing finds the registers from here on out of range.
    pub allocated_vgprs: u32,
    /// From this register on, the halves of a wave64 share their 32 values.
    first_shared_vgpr: u32,
    sgprs: [Option<u32>; sgpr::COUNT],
    vgprs: Vec<Vgpr>,
}

impl Wave {
    pub fn new(generation: Generation, registers: &Registers, stage: Stage, pc: u64, index: u32) -> Self {
        let lanes = registers.wave_size(stage);
        let granule = 256 / lanes;
        let private = (registers.field(stage.vgprs_field()) + 1) * granule;
        let shared_blocks = match stage {
            Stage::Cs => reg::COMPUTE_PGM_RSRC3::SHARED_VGPR_CNT,
            Stage::Ps => reg::SPI_SHADER_PGM_RSRC2_PS::SHARED_VGPR_CNT,
            Stage::Vs => reg::SPI_SHADER_PGM_RSRC2_VS::SHARED_VGPR_CNT,
            Stage::Gs => reg::SPI_SHADER_PGM_RSRC2_GS::SHARED_VGPR_CNT,
            Stage::Hs => reg::SPI_SHADER_PGM_RSRC2_HS::SHARED_VGPR_CNT,
        };
        let shared = if lanes == 64 { 8 * registers.field(shared_blocks) } else { 0 };
        let mode = [
            (stage.float_mode_field(), 0),
            (stage.dx10_clamp_field(), 8),
            (stage.ieee_mode_field(), 9),
            (stage.fp16_overflow_field(), 23),
        ];
        let mode = mode.into_iter().fold(0, |mode, (field, start)| mode | registers.field(field) << start);
        let is_gfx12 = generation == Generation::Gfx12;
        Self {
            generation,
            stage,
            pc,
            lanes,
            index,
            scc: false,
            released: 0,
            awaited: 0,
            // GFX12 always does as others do with DX10_CLAMP and without IEEE.
            mode: if is_gfx12 { mode & !0x200 | 0x100 } else { mode },
            flat_scratch: 0,
            scratch: Scratch::new(registers.field(stage.scratch_size_field()) * if is_gfx12 { 256 } else { 1024 }),
            attributes: Vec::new(),
            exports: Exports::default(),
            messages: Vec::new(),
            watched: Watched::default(),
            clock: 0,
            read_undefined: Cell::new(false),
            allocated_vgprs: (private + shared).min(VGPR_COUNT as u32),
            first_shared_vgpr: if shared == 0 { u32::MAX } else { private },
            sgprs: [None; sgpr::COUNT],
            vgprs: Vec::new(),
        }
    }

    fn undefined(&self) -> u32 {
        self.read_undefined.set(true);
        0
    }

    pub fn sgpr(&self, number: u32) -> u32 {
        match self.sgprs.get(number as usize) {
            Some(&value) if number != sgpr::NULL.into() => {
                self.watched.note(u64::MAX, || Event::Read(Register::Sgpr(number as u8), value));
                value.unwrap_or_else(|| self.undefined())
            }
            _ => 0,
        }
    }

    /// An SGPR's value, or `None` if it was never written.
    pub fn peek_sgpr(&self, number: u32) -> Option<u32> {
        *self.sgprs.get(number as usize)?
    }

    pub fn set_sgpr(&mut self, number: u32, value: u32) {
        if let Some(register) = self.sgprs.get_mut(number as usize) {
            *register = Some(value);
            self.watched.note(u64::MAX, || Event::Write(Register::Sgpr(number as u8), value));
        }
    }

    pub fn sgprs<const N: usize>(&self, first: u8) -> [u32; N] {
        from_fn(|index| self.sgpr(u32::from(first) + index as u32))
    }

    /// One or two SGPRs as one number.
    pub fn scalar(&self, first: u8, dwords: u32) -> u64 {
        let dwords = if first == sgpr::NULL { 0 } else { dwords };
        (0..dwords).fold(0, |value, index| value | u64::from(self.sgpr(u32::from(first) + index)) << (32 * index))
    }

    pub fn set_scalar(&mut self, first: u8, dwords: u32, value: u64) {
        for index in (0..dwords).filter(|_| first != sgpr::NULL) {
            self.set_sgpr(u32::from(first) + index, (value >> (32 * index)) as u32);
        }
    }

    pub fn m0(&self) -> u32 {
        self.sgpr(sgpr::M0.into())
    }

    pub fn mask_dwords(&self) -> u32 {
        self.lanes / 32
    }

    pub fn exec(&self) -> u64 {
        self.scalar(sgpr::EXEC_LO, self.mask_dwords())
    }

    pub fn vcc(&self) -> u64 {
        self.scalar(sgpr::VCC_LO, self.mask_dwords())
    }

    pub fn active_lanes(&self) -> impl Iterator<Item = u32> + use<> {
        set_bits(self.exec()).inspect(self.watched.focus())
    }

    fn dwords(&self, format: Format) -> u32 {
        if format == Format::Mask { self.mask_dwords() } else { format.bits().div_ceil(32).min(2) }
    }

    /// A source that is the same in all lanes: its whole dword, or both for a 64-bit format.
    pub fn read(&self, inst: &Inst, operand: Operand, format: Format) -> u64 {
        let dwords = self.dwords(format);
        let value = match operand {
            Operand::Sgpr(first) => self.scalar(first, dwords),
            Operand::Special(Special::SharedBase) => SHARED_BASE,
            Operand::Special(Special::SharedLimit) => SHARED_BASE + APERTURE_BYTES - 1,
            Operand::Special(Special::PrivateBase) => PRIVATE_BASE,
            Operand::Special(Special::PrivateLimit) => PRIVATE_BASE + APERTURE_BYTES - 1,
            Operand::Special(Special::Vccz) => (self.vcc() == 0).into(),
            Operand::Special(Special::Execz) => (self.exec() == 0).into(),
            Operand::Special(Special::Scc) => self.scc.into(),
            _ if format == Format::Mask && dwords == 1 => inst.constant_bits(operand, Format::B32).unwrap_or(0),
            _ => inst.constant_bits(operand, format).unwrap_or(0),
        };
        value & ones(32 * dwords)
    }

    /// Writes a scalar destination, if there is one.
    pub fn write(&mut self, operand: Operand, format: Format, value: u64) {
        if let Operand::Sgpr(first) = operand {
            self.set_scalar(first, self.dwords(format), value);
        }
    }

    fn slot(&self, number: u32, lane: u32) -> u32 {
        if number >= self.first_shared_vgpr { lane % 32 } else { lane }
    }

    /// A VGPR's value, or `None` if it was never written.
    pub fn peek_vgpr(&self, number: u32, lane: u32) -> Option<u32> {
        let slot = self.slot(number, lane);
        self.vgprs.get(number as usize).filter(|vgpr| bit(vgpr.written, slot)).map(|vgpr| vgpr.lanes[slot as usize])
    }

    pub fn vgpr(&self, number: u32, lane: u32) -> u32 {
        let value = self.peek_vgpr(number, lane);
        self.watched.note(1 << lane, || Event::Read(Register::Vgpr(number as u8), value));
        value.unwrap_or_else(|| self.undefined())
    }

    pub fn set_vgpr(&mut self, number: u32, lane: u32, value: u32) {
        let (index, slot) = (number as usize, self.slot(number, lane));
        if (self.vgprs.len()..VGPR_COUNT).contains(&index) {
            self.vgprs.resize(index + 1, Vgpr { lanes: [0; MAX_LANES], written: 0 });
        }
        if let Some(vgpr) = self.vgprs.get_mut(index) {
            vgpr.lanes[slot as usize] = value;
            vgpr.written |= 1 << slot;
            self.watched.note(1 << lane, || Event::Write(Register::Vgpr(number as u8), value));
        }
    }

    /// Writes part of a VGPR and keeps the rest.
    pub fn set_vgpr_field(&mut self, number: u32, lane: u32, (start, width): (u32, u32), value: u32) {
        let old = self.peek_vgpr(number, lane).unwrap_or(0);
        self.set_vgpr(number, lane, crate::bits::insert(old, start, width, value));
    }

    /// Up to four VGPRs as one number.
    pub fn vector(&self, first: u8, dwords: u32, lane: u32) -> u128 {
        (0..dwords).rev().fold(0, |value, index| value << 32 | u128::from(self.vgpr(u32::from(first) + index, lane)))
    }

    pub fn set_vector(&mut self, first: u8, dwords: u32, lane: u32, value: u128) {
        for index in 0..dwords {
            self.set_vgpr(u32::from(first) + index, lane, (value >> (32 * index)) as u32);
        }
    }
}
