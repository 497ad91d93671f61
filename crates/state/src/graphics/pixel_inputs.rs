//! What a pixel shader finds in its VGPRs, and what its attributes are.

use rdna_recomp_abi::Fault;

use crate::registers::Registers;
use crate::registers::reg::{
    SPI_INTERP_CONTROL_0 as CONTROL, SPI_PS_INPUT_ADDR, SPI_PS_INPUT_CNTL as CNTL, SPI_PS_INPUT_ENA,
};

/// Where in the pixel an input is evaluated, in the order of the hardware's inputs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum SamplePoint {
    Sample,
    Center,
    Centroid,
}

/// One of the six pairs of I and J.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Barycentric {
    /// Linear on the screen, and not corrected for perspective.
    pub linear: bool,
    pub at: SamplePoint,
}

impl Barycentric {
    pub const COUNT: u32 = 6;

    /// The inverse of [`Barycentric::index`].
    pub const fn from_index(index: u32) -> Barycentric {
        let at = [SamplePoint::Sample, SamplePoint::Center, SamplePoint::Centroid][index as usize % 3];
        Barycentric { linear: index >= 3, at }
    }

    pub const fn index(self) -> u32 {
        self.linear as u32 * 3 + self.at as u32
    }
}

/// What a bit of `SPI_PS_INPUT_ADDR` stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum PixelInput {
    Barycentric(Barycentric),
    /// I/W, J/W and 1/W.
    PullModel,
    LineStipple,
    /// One channel of the position.
    Position(u32),
    FrontFace,
    /// The sample's number and the layer.
    Ancillary,
    Coverage,
    /// The pixel's x and y, 16 bits each.
    FixedPosition,
}

impl PixelInput {
    /// By bit.
    pub const ALL: [PixelInput; 16] = {
        use PixelInput::*;
        const fn pair(index: u32) -> PixelInput {
            Barycentric(self::Barycentric::from_index(index))
        }
        [
            pair(0),
            pair(1),
            pair(2),
            PullModel,
            pair(3),
            pair(4),
            pair(5),
            LineStipple,
            Position(0),
            Position(1),
            Position(2),
            Position(3),
            FrontFace,
            Ancillary,
            Coverage,
            FixedPosition,
        ]
    };

    /// The input's bit in `SPI_PS_INPUT_ADDR` and `SPI_PS_INPUT_ENA`.
    pub fn bit(self) -> u32 {
        PixelInput::ALL.iter().take_while(|&&input| input != self).count() as u32
    }

    pub const fn vgprs(self) -> u8 {
        match self {
            PixelInput::Barycentric(_) => 2,
            PixelInput::PullModel => 3,
            _ => 1,
        }
    }
}

/// Which inputs have VGPRs, and which of those get a value: a bit for each of [`PixelInput::ALL`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct PixelInputs {
    allotted: u16,
    enabled: u16,
}

impl PixelInputs {
    pub fn new(registers: &Registers) -> Result<PixelInputs, Fault> {
        let [allotted, enabled] = [SPI_PS_INPUT_ADDR, SPI_PS_INPUT_ENA].map(|register| registers.get(register) as u16);
        if enabled & !allotted != 0 {
            let field = SPI_PS_INPUT_ENA.fields()[(enabled & !allotted).trailing_zeros() as usize];
            return Err(Fault::invalid(format!("{field} is set, but {SPI_PS_INPUT_ADDR} gives that input no VGPR")));
        }
        Ok(PixelInputs { allotted, enabled })
    }

    /// The inputs that get a value, each with its first VGPR.
    pub fn iter(self) -> impl Iterator<Item = (PixelInput, u8)> {
        let mut next = 0;
        PixelInput::ALL.into_iter().enumerate().filter_map(move |(bit, input)| {
            let first = next;
            next += input.vgprs() * (self.allotted >> bit & 1) as u8;
            (self.enabled >> bit & 1 != 0).then_some((input, first))
        })
    }
}

/// What the hardware keeps of a parameter as P0, P10 and P20.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shading {
    /// The first vertex's value and two differences.
    Smooth,
    /// The provoking vertex's value and two zeros.
    Flat,
    /// The three vertices' values.
    PerVertex,
}

/// What a point sprite has in one channel of an attribute.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum SpriteChannel {
    Constant(bool),
    /// A channel of the point coordinate, or 1 minus that.
    Coordinate {
        channel: u8,
        flipped: bool,
    },
}

impl SpriteChannel {
    /// What replaces each channel of an attribute that asks for it, if anything does.
    pub fn all(registers: &Registers) -> [Option<SpriteChannel>; 4] {
        let overrides = [
            CONTROL::PNT_SPRITE_OVRD_X,
            CONTROL::PNT_SPRITE_OVRD_Y,
            CONTROL::PNT_SPRITE_OVRD_Z,
            CONTROL::PNT_SPRITE_OVRD_W,
        ];
        overrides.map(|field| match registers.field(field) {
            _ if !registers.flag(CONTROL::PNT_SPRITE_ENA) => None,
            value @ (0 | 1) => Some(SpriteChannel::Constant(value == 1)),
            2 => Some(SpriteChannel::Coordinate { channel: 0, flipped: false }),
            3 => Some(SpriteChannel::Coordinate { channel: 1, flipped: registers.flag(CONTROL::PNT_SPRITE_TOP_1) }),
            _ => None,
        })
    }
}

/// One of a pixel shader's 32 attributes, as `SPI_PS_INPUT_CNTL` describes it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Attribute {
    control: u32,
}

impl Attribute {
    /// The bit of `OFFSET` that says "no parameter", or with `FLAT_SHADE` "per vertex".
    const NO_PARAMETER: u32 = 0x20;

    /// The fields that shape a module.
    const FIELDS: u32 = CNTL::OFFSET.place(u32::MAX)
        | CNTL::DEFAULT_VAL.place(u32::MAX)
        | CNTL::FLAT_SHADE.place(1)
        | CNTL::CYL_WRAP.place(u32::MAX)
        | CNTL::PT_SPRITE_TEX.place(1)
        | CNTL::FP16_INTERP_MODE.place(1)
        | CNTL::USE_DEFAULT_ATTR1.place(1)
        | CNTL::DEFAULT_VAL_ATTR1.place(u32::MAX)
        | CNTL::PT_SPRITE_TEX_ATTR1.place(1);
    /// In a bit that the register does not use: the vertex has no such parameter.
    const UNEXPORTED: u32 = 1 << 31;
    /// Stands for one that the pixel does not have.
    pub const ABSENT: Attribute = Attribute { control: 1 << 30 };

    /// `parameters` is how many the vertex has.
    pub fn new(registers: &Registers, number: u32, parameters: u32) -> Attribute {
        let control = registers.get(CNTL.at(number)) & Attribute::FIELDS;
        let is_exported = Attribute { control }.parameter() < parameters;
        Attribute { control: if is_exported { control } else { control | Attribute::UNEXPORTED } }
    }

    /// The vertex's parameter.
    pub fn parameter(self) -> u32 {
        CNTL::OFFSET.extract(self.control) % Attribute::NO_PARAMETER
    }

    pub fn shading(self) -> Shading {
        match (CNTL::FLAT_SHADE.extract(self.control) != 0, self.has_no_parameter()) {
            (true, true) => Shading::PerVertex,
            (true, false) => Shading::Flat,
            (false, _) => Shading::Smooth,
        }
    }

    /// Whether a channel is interpolated the short way round a cylinder.
    pub fn wraps(self, channel: u32) -> bool {
        CNTL::CYL_WRAP.extract(self.control) >> channel & 1 != 0 && self.shading() == Shading::Smooth
    }

    /// Whether each channel is two halves.
    pub fn is_packed(self) -> bool {
        CNTL::FP16_INTERP_MODE.extract(self.control) != 0
    }

    /// Whether a channel is the constant 1 or the constant 0, if it is either. `high` asks for the upper half of a packed one.
    pub fn default(self, channel: u32, high: bool) -> Option<bool> {
        let (is_default, value) = match high && self.is_packed() {
            true => (CNTL::USE_DEFAULT_ATTR1.extract(self.control) != 0, CNTL::DEFAULT_VAL_ATTR1),
            false => (self.has_no_parameter() && self.shading() != Shading::PerVertex, CNTL::DEFAULT_VAL),
        };
        // Bit 0 is w, and bit 1 is x, y and z.
        let default = is_default.then(|| value.extract(self.control) >> u32::from(channel < 3) & 1 != 0);
        // The hardware would read another vertex's parameters, and Vulkan would not link.
        default.or((self.control & Attribute::UNEXPORTED != 0).then_some(false))
    }

    /// What takes the place of a channel when points are drawn.
    pub fn sprite(self, sprite: [Option<SpriteChannel>; 4], channel: u32, high: bool) -> Option<SpriteChannel> {
        let replaced = if high { CNTL::PT_SPRITE_TEX_ATTR1 } else { CNTL::PT_SPRITE_TEX };
        sprite[channel as usize].filter(|_| replaced.extract(self.control) != 0)
    }

    fn has_no_parameter(self) -> bool {
        CNTL::OFFSET.extract(self.control) & Attribute::NO_PARAMETER != 0
    }
}
