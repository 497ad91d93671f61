//! The forms that are counted: an opcode in one encoding, with or without SDWA or DPP.

use anyhow::{Context, Result, bail};
use rdna_recomp_decoder::{
    Buffer, Ds, Encoding, Extension, Fields, Flat, Format, Generation, Immediate, Inst, Operand, ScalarBase, Segment,
    Smem, Target, decode, samples, sgpr,
};

use crate::probe::OFFSET;

/// Read at run time, since a package must build without its neighbours.
const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/decoder/tests/form-samples.tsv");

pub struct Form {
    /// The list that it is from: `amd`, `sdwa`, `gfx1013` or `extra` for RDNA2, or the name of another target.
    pub set: &'static str,
    pub encoding: String,
    /// `base`, `vop3`, `sdwa`, `dpp16`, `dpp8`, `vop3_dpp16` or `vop3_dpp8`.
    pub variant: &'static str,
    pub target: Target,
    /// Results are in v4, s4 or s24; sources in v8, v12 and v16, or s6, s20 and s22; an address in v2.
    pub sample: Inst,
}

impl Form {
    /// Every form. One that does not decode is an error.
    pub fn all() -> Result<Vec<Self>> {
        let listed: &str = std::fs::read_to_string(SAMPLES).context(SAMPLES)?.leak();
        let rows = listed.lines().filter(|line| !line.starts_with('#')).skip(1);
        let rdna2 = rows.map(|row| Self::parse(row).with_context(|| format!("the sample `{row}`")));
        let others = [Target::Gfx700, Target::Gfx1200].into_iter().flat_map(|target| {
            let is_counted = move |inst: &Inst| target == Target::Gfx700 || !is_for_graphics(inst);
            samples(target).into_iter().filter(is_counted).map(move |sample| Ok(Self::of_sample(sample, target)))
        });
        rdna2.chain(others).collect()
    }

    fn parse(row: &'static str) -> Result<Self> {
        let [set, name, encoding, variant, _, hex, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            bail!("it lacks a column");
        };
        let bytes = (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16));
        let target = if set == "gfx1013" { Target::Gfx1013 } else { Target::Gfx1030 };
        let sample = decode(&bytes.collect::<Result<Vec<_>, _>>()?, 0, target)?;
        if !sample.opcode.mnemonic().eq_ignore_ascii_case(name) {
            bail!("it decodes as {}", sample.opcode.mnemonic());
        }
        // AMD lists the long interpolation forms as opcodes of their own.
        let variant = if sample.encoding == sample.info().encoding { variant } else { "vop3" };
        Ok(Self { set, encoding: encoding.into(), variant, target, sample })
    }

    fn of_sample(sample: Inst, target: Target) -> Self {
        let names = match sample.encoding == sample.info().encoding {
            true => ["base", "dpp16", "dpp8"],
            false => ["vop3", "vop3_dpp16", "vop3_dpp8"],
        };
        let variant = match sample.extension() {
            Extension::Dpp16(_) => names[1],
            Extension::Dpp8(_) => names[2],
            _ => names[0],
        };
        let sample = match sample.operations() {
            // The second operation reads what the first one overwrites.
            Some([first, second]) => {
                let second = with_usual_operands(second);
                let first =
                    Inst { dst: Operand::Vgpr(9), src: [Operand::Vgpr(2), Operand::None, Operand::None], ..first };
                Inst::dual([
                    first,
                    Inst { src: second.src.map(|it| if it == Operand::Vgpr(8) { first.dst } else { it }), ..second },
                ])
            }
            None => with_usual_operands(sample),
        };
        Self { set: target.name(), encoding: sample.info().encoding.to_string(), variant, target, sample }
    }

    /// The instruction that the form is about: for VOPD, its second operation.
    pub fn operation(&self) -> Inst {
        operation(&self.sample)
    }

    pub fn generation(&self) -> Generation {
        self.target.generation()
    }

    /// Such as `v_add_f32/dpp8`, or `gfx700/v_add_f32/vop3` for another generation than RDNA2's.
    pub fn name(&self) -> String {
        let name = format!("{}/{}", self.operation().info().mnemonic, self.variant);
        if self.generation() == Generation::Gfx10 { name } else { format!("{}/{name}", self.set) }
    }

    /// Whether `inst` is of this form, whatever its operands and modifiers.
    pub fn includes(&self, inst: &Inst) -> bool {
        let identity = |inst: Inst| (inst.info().mnemonic, inst.encoding, std::mem::discriminant(&inst.extension()));
        identity(operation(inst)) == identity(self.operation())
    }
}

fn operation(inst: &Inst) -> Inst {
    inst.operations().map_or(*inst, |[_, second]| second)
}

fn is_for_graphics(inst: &Inst) -> bool {
    matches!(inst.fields, Fields::Interp(..) | Fields::Export(_))
}

/// Moves a sample's operands to the registers that RDNA2's samples have.
fn with_usual_operands(mut inst: Inst) -> Inst {
    let (info, offset) = (inst.info(), OFFSET);
    let glc = info.is_atomic();
    match &mut inst.fields {
        Fields::Smem(smem) => {
            let base = if info.base == ScalarBase::Resource { 0 } else { 6 };
            let offset = if info.has_address { offset as i32 } else { 0 };
            *smem = Smem { data: 24, base, soffset: sgpr::NULL, offset, ..*smem };
        }
        Fields::Ds(ds) => *ds = Ds { vdst: 4, addr: 2, data0: 8, data1: 12, offset: offset as u16, ..*ds },
        Fields::Buffer(buffer) if info.has_address => {
            let soffset = if info.generation == Generation::Gfx12 { Operand::NULL } else { Operand::Int(0) };
            *buffer = Buffer { vdata: 4, vaddr: 2, resource: 0, soffset, offset, offen: true, glc, ..*buffer };
        }
        Fields::Flat(flat) if info.access().is_some() => {
            let add_lane = info.access().is_some_and(|access| access.add_lane);
            let (vaddr, saddr) = if add_lane { (None, Some(6)) } else { (Some(2), None) };
            let offset = if (info.generation, flat.segment) == (Generation::Gfx7, Segment::Flat) { 0 } else { offset };
            *flat = Flat { vdst: 4, data: 8, vaddr, saddr, offset: offset as i32, glc, ..*flat };
        }
        Fields::None | Fields::Immediate(_) | Fields::Valu(..) => move_alu_operands(&mut inst),
        _ => {}
    }
    inst
}

fn move_alu_operands(inst: &mut Inst) {
    let (info, old_dst) = (inst.info(), inst.dst);
    // A matrix takes up to eight registers.
    let step = if info.dst.is_tile() { 2 } else { 1 };
    let moved = |operand, vgpr, sgpr| match operand {
        Operand::Vgpr(_) => Operand::Vgpr(vgpr),
        Operand::Sgpr(..sgpr::VCC_LO) => Operand::Sgpr(sgpr),
        other => other,
    };
    (inst.dst, inst.sdst) = (moved(inst.dst, 4, 4), moved(inst.sdst, 0, 24));
    let registers = inst.src.iter_mut().enumerate().filter(|(_, operand)| **operand != Operand::Literal);
    for (place, (index, operand)) in (0u8..).zip(registers) {
        *operand = match moved(*operand, step * (8 + 4 * place), [6, 20, 22][usize::from(place)]) {
            Operand::None => Operand::None,
            _ if (info.accumulates && index == 2) || (info.encoding == Encoding::Sopk && old_dst != Operand::None) => {
                inst.dst
            }
            Operand::Sgpr(_) if info.encoding == Encoding::Sopk => Operand::Sgpr(4),
            Operand::Sgpr(..sgpr::VCC_LO) if info.src[index] == Format::Mask => Operand::Sgpr(22),
            moved => moved,
        };
    }
    match info.immediate {
        Immediate::Signed | Immediate::Unsigned => inst.fields = Fields::Immediate(0x1234),
        // The rounding and denormal fields of MODE.
        Immediate::HwReg => inst.fields = Fields::Immediate(1 | 7 << 11),
        _ => {}
    }
}
