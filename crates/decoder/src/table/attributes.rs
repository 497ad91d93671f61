//! The words that may follow a row's targets. Each is a method that adds one fact to the row.

use crate::{
    Access, AtomicOp, Condition, Encoding, Format, Generation, Half, ImageAction, ImageOp, Immediate, Info, Kind,
    MemoryAction, Opcode, ScalarBase, Target,
};

const RDNA2: u8 = 1 << Target::Rdna2 as u8;
pub(super) const GFX1013: u8 = 1 << Target::Gfx1013 as u8 | RDNA2;
pub(super) const GFX1030: u8 = 1 << Target::Gfx1030 as u8 | RDNA2;
pub(super) const GFX700: u8 = 1 << Target::Gfx700 as u8;
pub(super) const GFX1200: u8 = 1 << Target::Gfx1200 as u8;
pub(super) const ALL: u8 = GFX1013 | GFX1030;

macro_rules! flags {
    ($($name:ident)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($name),* }
        $(pub(super) const $name: u32 = 1 << Bit::$name as u32;)*
    };
}

// See `Access` and `ImageOp` for what these mean.
pub(super) const PLAIN: u32 = 0;
flags!(SIGNED LOW HIGH FORMAT PAIR PAIR64 ADD_LANE SRC2
    OFFSET BIAS COMPARE GRADIENTS COARSE G16 LOD LOD_ZERO CLAMP ADJUST PACKED BY2 BY4);

/// The value that goes with whichever of two flags is set.
const fn either<T: Copy>(flags: u32, a: (u32, T), b: (u32, T)) -> Option<T> {
    match (flags & a.0 != 0, flags & b.0 != 0) {
        (true, _) => Some(a.1),
        (_, true) => Some(b.1),
        _ => None,
    }
}

const fn is_wide(format: Format) -> bool {
    format.dwords(crate::WaveSize::Wave32) > 1
}

impl Info {
    pub(super) const fn new(
        opcode: Opcode,
        mnemonic: &'static str,
        (encoding, number): (Encoding, u16),
        dst: Format,
        sources: &[Format],
        targets: u8,
    ) -> Self {
        let mut src = [Format::None; 3];
        src.split_at_mut(sources.len()).0.copy_from_slice(sources);
        Self {
            opcode,
            mnemonic,
            generation: Generation::Gfx10,
            encoding,
            number,
            dst,
            src,
            src_count: sources.len() as u8,
            kind: if matches!(encoding, Encoding::Sopp) { Kind::Control } else { Kind::Other },
            has_op_sel: false,
            is_packed_math: false,
            is_uniform: false,
            clears_high: false,
            immediate: Immediate::None,
            writes_exec: false,
            carry_out: false,
            accumulates: false,
            scalar_dst: false,
            literal: None,
            has_address: true,
            base: ScalarBase::Address,
            wide: is_wide(dst) || is_wide(src[0]) || is_wide(src[1]) || is_wide(src[2]),
            targets,
        }
        .placed((encoding, number), targets)
    }

    /// The same operation, with all that follows from another place in another table.
    pub(super) const fn placed(&self, (encoding, number): (Encoding, u16), targets: u8) -> Self {
        let generation = match targets {
            GFX700 => Generation::Gfx7,
            GFX1200 => Generation::Gfx12,
            _ => Generation::Gfx10,
        };
        let has_op_sel = match generation {
            Generation::Gfx7 => false,
            Generation::Gfx10 => matches!(encoding, Encoding::Vop3 | Encoding::Vop3p),
            Generation::Gfx12 => true,
        };
        let is_packed_math = matches!(encoding, Encoding::Vop3p);
        Self { generation, encoding, number, targets, has_op_sel, is_packed_math, ..*self }
    }
}

/// A row under construction.
pub(super) struct Row(pub Info);

impl Row {
    pub const fn named(self, mnemonic: &'static str) -> Self {
        Self(Info { mnemonic, ..self.0 })
    }

    /// Code with no target gives this row's number to the other target's instruction.
    pub const fn named_only(self) -> Self {
        Self(Info { targets: self.0.targets & !RDNA2, ..self.0 })
    }

    pub const fn sources(self, src: &[Format; 3]) -> Self {
        Self(Info { src: *src, src_count: 3, ..self.0 })
    }

    /// A vector operation on scalar registers. A compare then sets SCC.
    pub const fn scalar_float(self) -> Self {
        let dst = if let Format::Mask = self.0.dst { Format::None } else { self.0.dst };
        Self(Info { dst, is_uniform: true, clears_high: true, has_op_sel: false, ..self.0 })
    }

    pub const fn clears_high(self) -> Self {
        Self(Info { clears_high: true, ..self.0 })
    }

    pub const fn compare(self, condition: Condition) -> Self {
        Self(Info { kind: Kind::Compare(condition), ..self.0 })
    }

    pub const fn interpolates(self) -> Self {
        Self(Info { kind: Kind::Interpolate, ..self.0 })
    }

    pub const fn immediate(self, immediate: Immediate) -> Self {
        Self(Info { immediate, ..self.0 })
    }

    pub const fn writes_exec(self) -> Self {
        Self(Info { writes_exec: true, ..self.0 })
    }

    pub const fn carry_out(self) -> Self {
        Self(Info { carry_out: true, ..self.0 })
    }

    pub const fn accumulates(self) -> Self {
        Self(Info { accumulates: true, ..self.0 })
    }

    pub const fn scalar_dst(self) -> Self {
        Self(Info { scalar_dst: true, ..self.0 })
    }

    pub const fn literal(self, source: u8) -> Self {
        Self(Info { literal: Some(source), ..self.0 })
    }

    pub const fn no_address(self) -> Self {
        Self(Info { has_address: false, ..self.0 })
    }

    pub const fn base(self, base: ScalarBase) -> Self {
        Self(Info { base, ..self.0 })
    }

    pub const fn load(self, bytes: u8, flags: u32) -> Self {
        self.memory(MemoryAction::Load, bytes, flags)
    }

    pub const fn store(self, bytes: u8, flags: u32) -> Self {
        self.memory(MemoryAction::Store, bytes, flags)
    }

    pub const fn atomic(self, op: AtomicOp, bytes: u8, flags: u32) -> Self {
        self.memory(MemoryAction::Atomic(op), bytes, flags)
    }

    const fn memory(self, action: MemoryAction, bytes: u8, flags: u32) -> Self {
        let access = Access {
            action,
            bytes,
            signed: flags & SIGNED != 0,
            d16: either(flags, (LOW, Half::Low), (HIGH, Half::High)),
            formatted: flags & FORMAT != 0,
            pair_stride: either(flags, (PAIR, 1), (PAIR64, 64)),
            add_lane: flags & ADD_LANE != 0,
            src2: flags & SRC2 != 0,
        };
        Self(Info { kind: Kind::Memory(access), ..self.0 })
    }

    pub const fn image(self, action: ImageAction, flags: u32) -> Self {
        let op = ImageOp {
            action,
            offset: flags & OFFSET != 0,
            bias: flags & BIAS != 0,
            compare: flags & COMPARE != 0,
            gradients: flags & GRADIENTS != 0,
            coarse: flags & COARSE != 0,
            g16: flags & G16 != 0,
            lod: flags & LOD != 0,
            lod_zero: flags & LOD_ZERO != 0,
            clamp: flags & CLAMP != 0,
            adjust: flags & ADJUST != 0,
            packed: flags & PACKED != 0,
            signed: flags & SIGNED != 0,
            texels: if let Some(texels) = either(flags, (BY2, 2), (BY4, 4)) { texels } else { 1 },
        };
        Self(Info { kind: Kind::Image(op), ..self.0 })
    }
}
