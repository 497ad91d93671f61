//! The evidence: what the code reads before writing it, and what it does with that.

use rdna_recomp_decoder::{
    DppControl, Export, Extension, Fields, Format, ImageAction, Immediate, Inst, MemoryAction, Opcode, Operand,
    Registers, Segment, Select, Target, VGPR_COUNT, WaveSize, sgpr,
};

use super::reads::{Role, for_each_read};
use super::{Code, paths};
use crate::graphics::ExportFormat;

/// No stage starts with values in registers above these.
const INPUT_VGPRS: usize = 32;
const INPUT_SGPRS: u8 = 40;
const WAVE_INFO: u8 = 3;

/// What the code takes an input VGPR for. Later variants are stronger evidence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub enum Usage {
    #[default]
    Unread,
    Unknown,
    Integer,
    Float,
    Inverted,
    /// Split into 16-bit halves.
    Halves,
    /// Its bits 11:8, or some from bit 16, are extracted.
    Ancillary,
    /// Compared with zero.
    FloatTest,
    IntegerTest,
    /// I or J of an interpolation.
    Weight,
}

/// How far accesses to scratch memory or LDS go.
#[derive(Debug, Clone, Copy, Default)]
pub struct Reach {
    constant_bytes: u32,
    is_indexed: bool,
}

impl Reach {
    /// The size to allow, where `usual` is that of an array indexed at run time.
    pub fn bytes(self, usual: u32) -> u32 {
        if self.is_indexed { self.constant_bytes.next_multiple_of(usual).max(usual) } else { self.constant_bytes }
    }

    fn extend(reach: &mut Option<Reach>, inst: &Inst, offset: u32, is_indexed: bool) {
        let reach = reach.get_or_insert_default();
        let bytes = inst.info().access().map_or(4, |access| access.bytes.into());
        reach.constant_bytes = reach.constant_bytes.max(offset + bytes);
        reach.is_indexed |= is_indexed;
    }
}

/// The input SGPR that a register holds a multiple of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Multiple {
    pub sgpr: u8,
    pub factor: u32,
}

/// The registers that one path has written.
#[derive(Debug, Clone, Copy, Default)]
struct Written {
    sgprs: u128,
    vgprs: u32,
    /// The VGPRs as they were before the last masked `if`, which is how its `else` finds them.
    vgprs_before_if: u32,
    /// Those written since, which an `else` does not see.
    vgprs_in_then: u32,
    /// The SGPRs that hold a lane mask's first dword.
    masks: u128,
}

/// In the masks, bit n is for register or attribute n.
#[derive(Debug)]
pub struct UsageScan {
    pub live_sgprs: u128,
    /// The inputs that are addresses or descriptors.
    pub pointers: u128,
    pub live_vgprs: u32,
    pub usages: [Usage; INPUT_VGPRS],
    /// Each sum of a local id and a multiple of an input SGPR, with the id's axis.
    pub global_ids: Vec<(usize, Multiple)>,
    /// The input from which the wave's number or the count of waves is extracted.
    pub group_info: Option<u8>,
    /// The input that M0 holds at an interpolation.
    pub primitive_mask: Option<u8>,
    pub attributes: u32,
    /// The attributes that are interpolated, that are read as halves, and whose P10 or P20 is read alone.
    pub interpolated: u32,
    pub packed: u32,
    pub differenced: u32,
    /// Whether a select picks between two input VGPRs.
    pub chooses_weights: bool,
    /// By export target: the channels, and the format if they are compressed.
    channels: [u8; 64],
    pub compressed: [Option<ExportFormat>; Export::NULL as usize],
    /// Whether a compressed export comes from a conversion that shows its format.
    pub packs_exports: bool,
    pub writes_memory: bool,
    pub passes_primitive: bool,
    pub allocates: bool,
    pub unpacks_wave_info: bool,
    pub jumps_to_back_half: bool,
    pub scratch: Option<Reach>,
    pub lds: Option<Reach>,
    pub first_shared_vgpr: Option<u8>,
    /// Whether an opcode means one thing on each target, and none was named.
    pub is_ambiguous: bool,
    /// How many uses of masks suggest each wave size.
    pub looks_64: u32,
    pub looks_32: u32,
}

impl UsageScan {
    pub fn new(code: &Code) -> UsageScan {
        let mut walk = Walk::new();
        paths::walk(code, Written::default(), |inst, written| {
            walk.scan.is_ambiguous |= code.target == Target::Rdna2 && inst.opcode.is_ambiguous();
            walk.written = *written;
            walk.visit(inst);
            *written = walk.written;
        });
        walk.scan.first_shared_vgpr = walk.half_copy.filter(|_| walk.permutes).map(|vgpr| vgpr / 4 * 4);
        walk.scan
    }

    /// The channels exported to `target`, and bit 4 if there is any such export.
    pub fn exports(&self, target: u8) -> u8 {
        self.channels[usize::from(target)]
    }

    pub fn uses_lds(&self) -> bool {
        self.lds.is_some()
    }
}

struct Walk {
    scan: UsageScan,
    written: Written,
    /// What registers hold. These follow the order of the walk and not its paths, which is enough for a prologue.
    multiples: [Option<Multiple>; sgpr::COUNT],
    /// The input VGPRs that each VGPR may be a copy of.
    copies: [u32; VGPR_COUNT],
    packers: [Option<ExportFormat>; VGPR_COUNT],
    /// The inputs that address scratch memory's V#.
    scratch_resource: Option<u8>,
    half_copy: Option<u8>,
    permutes: bool,
}

impl Walk {
    fn new() -> Walk {
        let scan = UsageScan {
            live_sgprs: 0,
            pointers: 0,
            live_vgprs: 0,
            usages: Default::default(),
            global_ids: Vec::new(),
            group_info: None,
            primitive_mask: None,
            attributes: 0,
            interpolated: 0,
            packed: 0,
            differenced: 0,
            chooses_weights: false,
            channels: [0; 64],
            compressed: Default::default(),
            packs_exports: false,
            writes_memory: false,
            passes_primitive: false,
            allocates: false,
            unpacks_wave_info: false,
            jumps_to_back_half: false,
            scratch: None,
            lds: None,
            first_shared_vgpr: None,
            is_ambiguous: false,
            looks_64: 0,
            looks_32: 0,
        };
        Walk {
            scan,
            written: Written::default(),
            multiples: [None; sgpr::COUNT],
            copies: [0; VGPR_COUNT],
            packers: [None; VGPR_COUNT],
            scratch_resource: None,
            half_copy: None,
            permutes: false,
        }
    }

    fn multiple(&self, operand: Operand) -> Option<Multiple> {
        match operand {
            Operand::Sgpr(n) if self.written.sgprs >> n & 1 != 0 => self.multiples[usize::from(n)],
            Operand::Sgpr(n @ ..INPUT_SGPRS) => Some(Multiple { sgpr: n, factor: 1 }),
            _ => None,
        }
    }

    /// The input SGPR that `operand` is a copy of.
    fn input_sgpr(&self, operand: Operand) -> Option<u8> {
        self.multiple(operand).filter(|multiple| multiple.factor == 1).map(|multiple| multiple.sgpr)
    }

    /// The input VGPRs that `operand` may be a copy of.
    fn input_vgprs(&self, operand: Operand) -> u32 {
        let Operand::Vgpr(n) = operand else { return 0 };
        let own = 1u32.checked_shl(n.into()).unwrap_or(0) & !self.written.vgprs;
        if own != 0 { own } else { self.copies[usize::from(n)] }
    }

    fn visit(&mut self, inst: &Inst) {
        for_each_read(inst, |first, dwords, role| self.read(inst, first, dwords, role));
        match inst.fields {
            Fields::Interp(..) => self.interpolation(inst),
            Fields::Export(export) => self.export(export),
            Fields::Ds(_) | Fields::Buffer(_) | Fields::Flat(_) => self.memory(inst),
            _ => self.arithmetic(inst),
        }
        self.scan.writes_memory |= writes_memory(inst);
        self.mask_width(inst);
        self.write(inst);
    }

    fn read(&mut self, inst: &Inst, first: Operand, dwords: u8, role: Role) {
        for at in 0..dwords {
            match first {
                Operand::Sgpr(n) => {
                    let input =
                        self.input_sgpr(Operand::Sgpr((n + at).min(sgpr::EXEC_HI))).map_or(0, |input| 1 << input);
                    self.scan.live_sgprs |= input;
                    self.scan.pointers |= if role == Role::Pointer { input } else { 0 };
                }
                Operand::Vgpr(n) => {
                    let mut inputs = self.input_vgprs(Operand::Vgpr(n.saturating_add(at)));
                    self.scan.live_vgprs |= inputs;
                    while inputs != 0 {
                        let known = &mut self.scan.usages[inputs.trailing_zeros() as usize];
                        *known = usage(inst, first, role).max(*known);
                        inputs &= inputs - 1;
                    }
                }
                _ => {}
            }
        }
    }

    fn interpolation(&mut self, inst: &Inst) {
        let Fields::Interp(_, interp) = inst.fields else { return };
        let attribute = 1u32.checked_shl(interp.attribute.into()).unwrap_or(0);
        self.scan.primitive_mask = self.scan.primitive_mask.or(self.input_sgpr(Operand::M0));
        self.scan.attributes |= attribute;
        match inst.opcode {
            Opcode::VInterpMovF32 if interp.parameter == 2 => {}
            Opcode::VInterpMovF32 => self.scan.differenced |= attribute,
            Opcode::VInterpP1F32 | Opcode::VInterpP2F32 => self.scan.interpolated |= attribute,
            _ => {
                self.scan.interpolated |= attribute;
                self.scan.packed |= attribute;
            }
        }
    }

    fn export(&mut self, export: Export) {
        let target = usize::from(export.target) % self.scan.channels.len();
        self.scan.channels[target] |= export.enable | 0x10;
        self.scan.passes_primitive |=
            export.target == Export::PRIM && self.input_vgprs(Operand::Vgpr(export.src[0])) == 1;
        if let Some(format) = self.scan.compressed.get_mut(target).filter(|_| export.compressed) {
            let packers = export.src[..2].iter().find_map(|&source| self.packers[usize::from(source)]);
            self.scan.packs_exports |= packers.is_some();
            *format = packers.or(*format).or(Some(ExportFormat::Fp16));
        }
    }

    fn memory(&mut self, inst: &Inst) {
        let is_access = inst.info().access().is_some();
        match inst.fields {
            Fields::Ds(ds) if is_access && !ds.gds => {
                let is_pair = inst.info().access().is_some_and(|access| access.pair_stride.is_some());
                Reach::extend(&mut self.scan.lds, inst, if is_pair { 0 } else { ds.offset.into() }, true);
            }
            Fields::Ds(_) => self.permutes |= inst.opcode == Opcode::DsBpermuteB32,
            Fields::Flat(flat) if flat.segment == Segment::Scratch => {
                let is_indexed = flat.vaddr.is_some() || flat.saddr.is_some();
                Reach::extend(&mut self.scan.scratch, inst, flat.offset.max(0) as u32, is_indexed);
            }
            Fields::Buffer(buffer) if is_access && self.scratch_resource == Some(buffer.resource) && !buffer.idxen => {
                let is_indexed = buffer.offen || matches!(buffer.soffset, Operand::Sgpr(n) if n != sgpr::NULL);
                Reach::extend(&mut self.scan.scratch, inst, buffer.offset, is_indexed);
            }
            _ => {}
        }
    }

    fn arithmetic(&mut self, inst: &Inst) {
        use Opcode::*;
        const GS_ALLOC_REQ: u16 = 9;
        // `s_bfe` operands for the wave's number, and masks of that and of the count.
        const GROUP_INFO_FIELDS: [(Opcode, u32); 3] = [(SBfeU32, 0x6_0006), (SBfeU32, 0x5_0014), (SAndB32, 0xfc0)];
        let [x, y, z] = inst.src;
        match inst.opcode {
            SSendmsg => self.scan.allocates |= inst.immediate() & 0xf == GS_ALLOC_REQ,
            _ if paths::leaves_for_back_half(inst) => self.scan.jumps_to_back_half |= self.input_sgpr(x) == Some(6),
            SBfeU32 | SBfmB64 | SBfmB32 | SAndB32 | SLshrB32 => {
                self.scan.unpacks_wave_info |= self.input_sgpr(x) == Some(WAVE_INFO);
                if constant(inst, y).is_some_and(|field| GROUP_INFO_FIELDS.contains(&(inst.opcode, field))) {
                    self.scan.group_info = self.scan.group_info.or(self.input_sgpr(x));
                }
            }
            // LLVM adds the wave's offset to the V# in s[0:3].
            SAddU32 if x == Operand::Sgpr(0) && inst.dst == x && self.input_sgpr(x) == Some(0) => {
                self.scratch_resource = self.input_sgpr(y).filter(|&offset| offset >= 4).map(|_| 0);
            }
            VAddNcU32 | VAddCoU32 | VOrB32 => {
                self.global_id(self.multiple(x), y);
                self.global_id(self.multiple(y), x);
            }
            VLshlAddU32 | VLshlOrB32 | VMadU32U24 | VMadU64U32 => self.global_id(self.product(inst), z),
            VCndmaskB32 => self.scan.chooses_weights |= self.input_vgprs(x) != 0 && self.input_vgprs(y) != 0,
            VMovB32 => {
                if let (Extension::Dpp16(dpp), Operand::Vgpr(n)) = (inst.extension(), inst.dst)
                    && dpp.control == DppControl::QuadPerm(0b11_10_01_00)
                    && dpp.row_mask == 0b1100
                {
                    self.half_copy = self.half_copy.or(Some(n));
                }
            }
            _ => {}
        }
    }

    /// The product of the first two sources, if one is a multiple of an input and the other a constant.
    fn product(&self, inst: &Inst) -> Option<Multiple> {
        let [x, y, _] = inst.src;
        let shifts = matches!(inst.opcode, Opcode::SLshlB32 | Opcode::VLshlAddU32 | Opcode::VLshlOrB32);
        let (multiple, by) = match (self.multiple(x), self.multiple(y)) {
            (Some(multiple), _) if shifts => (multiple, 1 << (constant(inst, y)? % 32)),
            (Some(multiple), _) => (multiple, constant(inst, y)?),
            (_, multiple) => (multiple.filter(|_| !shifts)?, constant(inst, x)?),
        };
        Some(Multiple { factor: multiple.factor.checked_mul(by)?, ..multiple })
    }

    fn global_id(&mut self, base: Option<Multiple>, local: Operand) {
        const ENOUGH: usize = 16;
        let axis = [1, 2, 4].iter().position(|&input| self.input_vgprs(local) == input);
        if let (Some(base), Some(axis)) = (base.filter(|base| base.factor > 1), axis)
            && self.scan.global_ids.len() < ENOUGH
        {
            self.scan.global_ids.push((axis, base));
        }
    }

    /// Looks for what is done to lane masks.
    fn mask_width(&mut self, inst: &Inst) {
        let info = inst.info();
        let is_scalar = inst.fields == Fields::None;
        let is_mask =
            |operand| matches!(operand, Operand::Sgpr(n) if n == sgpr::EXEC_LO || self.written.masks >> n & 1 != 0);
        let sources = inst.src.into_iter().zip(info.src);
        for (operand, format) in sources.chain([(inst.dst, info.dst), (inst.sdst, Format::Mask)]) {
            match (operand, format) {
                (Operand::Sgpr(n), Format::Mask) => self.scan.looks_32 += u32::from(n % 2 == 1 && n != sgpr::NULL),
                (Operand::Sgpr(sgpr::EXEC_HI), _) => self.scan.looks_64 += 1,
                _ if is_scalar
                    && is_mask(operand)
                    && (operand != inst.dst || operand == Operand::EXEC || inst.src.contains(&operand)) =>
                {
                    *(if format.bits() == 64 { &mut self.scan.looks_64 } else { &mut self.scan.looks_32 }) += 1;
                }
                _ => {}
            }
        }
        match inst.opcode {
            _ if is_scalar && info.writes_exec && info.dst.bits() == 32 && info.immediate == Immediate::None => {
                self.scan.looks_32 += 1
            }
            _ if is_scalar && info.writes_exec => self.scan.looks_64 += 1,
            Opcode::VMbcntHiU32B32 => self.scan.looks_64 += u32::from(constant(inst, inst.src[0]) != Some(0)),
            Opcode::VReadlaneB32 => {
                self.scan.looks_64 += u32::from(constant(inst, inst.src[1]).is_some_and(|lane| lane >= 32))
            }
            Opcode::SSubvectorLoopBegin => self.scan.looks_64 += 1,
            _ => {}
        }
        // In wave64, a mask would have overwritten the register after it.
        for (operand, format) in inst.src.into_iter().zip(info.src) {
            if let (Operand::Sgpr(n @ 1..), 32) = (operand, format.bits()) {
                self.scan.looks_32 +=
                    u32::from(self.written.masks >> (n - 1) & 1 != 0 && self.multiple(operand).is_some());
            }
        }
    }

    fn write(&mut self, inst: &Inst) {
        use Opcode::*;
        let [x, y, _] = inst.src;
        let is_plain = inst.extension() == Extension::None && inst.modifiers() == Default::default();
        let (mut multiples, mut copy, mut packer) = ([None; 2], 0, None);
        match inst.opcode {
            SMovB32 => multiples[0] = self.multiple(x),
            SMovB64 => multiples = [x, following(x)].map(|half| self.multiple(half)),
            SLshlB32 | SMulI32 | SMulkI32 => multiples[0] = self.product(inst),
            VMovB32 if is_plain => copy = self.input_vgprs(x),
            VCndmaskB32 if is_plain => copy = self.input_vgprs(x) | self.input_vgprs(y),
            VCvtPkrtzF16F32 => packer = Some(ExportFormat::Fp16),
            VCvtPknormU16F32 | VCvtPknormU16F16 => packer = Some(ExportFormat::Unorm16),
            VCvtPknormI16F32 | VCvtPknormI16F16 => packer = Some(ExportFormat::Snorm16),
            VCvtPkU16U32 => packer = Some(ExportFormat::Uint16),
            VCvtPkI16I32 => packer = Some(ExportFormat::Sint16),
            _ => {}
        }
        self.follow_exec(inst);
        let mask = if inst.info().dst == Format::Mask { inst.dst } else { inst.sdst };
        inst.for_each_written(WaveSize::Wave32, |registers| match registers {
            Registers::Sgprs(range) => {
                for (at, n) in range.enumerate() {
                    self.multiples[n] = multiples.get(at).copied().flatten();
                    self.written.sgprs |= 1 << n;
                    self.written.masks =
                        self.written.masks & !(1 << n) | u128::from(mask == Operand::Sgpr(n as u8)) << n;
                }
            }
            Registers::Vgprs(range) => {
                for n in range {
                    (self.copies[n], self.packers[n]) = (copy, packer);
                    self.written.vgprs |= 1u32.checked_shl(n as u32).unwrap_or(0);
                }
            }
        });
    }

    /// Compilers reuse an input's VGPR in a masked `if`, and still read the input in the `else`.
    fn follow_exec(&mut self, inst: &Inst) {
        use Opcode::*;
        let written = &mut self.written;
        let is_else = match inst.opcode {
            SAndn2B32 | SAndn2B64 => inst.dst == Operand::EXEC && inst.src[1] == Operand::EXEC,
            SOrSaveexecB32 | SOrSaveexecB64 | SAndn2SaveexecB32 | SAndn2SaveexecB64 => inst.src[0] == inst.dst,
            _ => false,
        };
        if is_else {
            written.vgprs_in_then |= std::mem::replace(&mut written.vgprs, written.vgprs_before_if);
        } else if inst.info().writes_exec {
            written.vgprs_before_if = written.vgprs;
        } else if inst.dst == Operand::EXEC && !matches!(inst.opcode, SXorB32 | SXorB64) {
            written.vgprs |= written.vgprs_in_then;
            written.vgprs_before_if = written.vgprs;
        }
    }
}

/// Whether the instruction changes memory that outlives its wave.
fn writes_memory(inst: &Inst) -> bool {
    let info = inst.info();
    match inst.fields {
        Fields::Ds(ds) => ds.gds,
        Fields::Image(_) => {
            info.image().is_some_and(|op| matches!(op.action, ImageAction::Store | ImageAction::Atomic(_)))
        }
        Fields::Flat(flat) if flat.segment == Segment::Scratch => false,
        _ => info.access().is_some_and(|access| access.action != MemoryAction::Load),
    }
}

fn constant(inst: &Inst, operand: Operand) -> Option<u32> {
    inst.constant_bits(operand, Format::B32).map(|bits| bits as u32)
}

/// The second dword of a scalar operand.
fn following(operand: Operand) -> Operand {
    if let Operand::Sgpr(n @ ..sgpr::EXEC_HI) = operand { Operand::Sgpr(n + 1) } else { Operand::None }
}

fn usage(inst: &Inst, operand: Operand, role: Role) -> Usage {
    let Role::Source(format) = role else { return Usage::Unknown };
    let constants = inst.src.map(|source| constant(inst, source));
    let selects_half = matches!(inst.extension(), Extension::Sdwa(sdwa)
        if inst.src.iter().zip(sdwa.src_sel).any(|(&source, part)| source == operand && matches!(part, Select::Word0 | Select::Word1)));
    match (inst.opcode, constants) {
        _ if matches!(inst.fields, Fields::Interp(..)) && operand == inst.src[0] => Usage::Weight,
        (Opcode::VMovB32 | Opcode::VCndmaskB32, _) if !selects_half => Usage::Unknown,
        _ if inst.info().condition().is_some() && constants.contains(&Some(0)) => {
            if format.is_float() {
                Usage::FloatTest
            } else {
                Usage::IntegerTest
            }
        }
        (Opcode::VRcpF32, _) => Usage::Inverted,
        (Opcode::VAndB32, [Some(0xffff), ..])
        | (Opcode::VLshrrevB32, [Some(16), ..])
        | (Opcode::VBfeU32, [_, _, Some(16)]) => Usage::Halves,
        (Opcode::VBfeU32, [_, Some(8 | 16), _]) => Usage::Ancillary,
        _ if selects_half => Usage::Halves,
        _ if format.is_float() => Usage::Float,
        _ => Usage::Integer,
    }
}
