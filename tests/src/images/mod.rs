//! Probes of image instructions: one instruction on random texels and addresses, with the interpreter as the judge.

mod address;
mod catalogue;
mod pixels;
mod rays;

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use half::f16;
use rdna_recomp::images::{ImageFormat, TexelKind};
use rdna_recomp::resources::Format;
use rdna_recomp::{Features, Target};
use rdna_recomp_decoder::{Dim, Image, ImageAction, ImageOp, Opcode};
use rdna_recomp_replay::{Capture, Outputs, reference};

pub use self::catalogue::catalogue;
use crate::program::Program;
use crate::program::image::{SHAPES, Texture};

const LANES: usize = 32;
const DATA: usize = 4;
const ADDRESS: usize = 16;
/// Four components and a status.
const DATA_REGISTERS: usize = 5;

const R8_UINT: u32 = 5;
const R32_UINT: u32 = 20;
const R32_FLOAT: u32 = 22;
const RG32_FLOAT: u32 = 64;
const RGBA32_FLOAT: u32 = 77;

/// Its 8 bits span twice the range.
const BC5_SNORM: u32 = 178;
/// The sRGB and block-compressed formats start here.
const FIRST_ENCODED: u32 = 128;

/// A host may filter, decode sRGB and expand blocks in 8 bits.
const FILTER_ERROR: f32 = 3.0 / 255.0;
/// For a conversion from fixed point or to f16, and for a level of detail.
const CONVERSION_ERROR: f32 = 1.0 / 1024.0;

/// One image instruction, and what it runs on.
#[derive(Debug, Clone)]
pub struct Probe {
    /// Another generation's probe is gfx1030's, ported.
    pub target: Target,
    opcode: Opcode,
    op: ImageOp,
    dim: Dim,
    dmask: u8,
    /// As the assembler names them, and `nsa`.
    modifiers: Vec<&'static str>,
    /// Words of the `image` directive, after those that suit `dim`. With several, each quad takes one on the GPU.
    images: Vec<String>,
    /// Words of the `sampler` directive.
    sampler: String,
    /// It runs in a pixel shader, where the host finds the level of detail.
    in_pixels: bool,
    /// Features to run without.
    pub without: Features,
}

impl Probe {
    /// The usual probe of an opcode, unless that is no image instruction.
    pub fn of_form(opcode: Opcode) -> Option<Self> {
        let op = opcode.info().image()?;
        let (format, dmask) = match op.action {
            ImageAction::Atomic(_) => {
                let format = if opcode.mnemonic().starts_with("image_atomic_f") { R32_FLOAT } else { R32_UINT };
                (format, if opcode.mnemonic().ends_with("cmpswap") { 3 } else { 1 })
            }
            _ if op.packed => (R8_UINT, 3),
            _ if op.texels == 2 => (RG32_FLOAT, 15),
            _ if op.texels == 4 => (R32_FLOAT, 15),
            _ if op.compare => (R32_FLOAT, 1),
            ImageAction::Gather | ImageAction::GatherRow(_) | ImageAction::LoadSamples => (RGBA32_FLOAT, 4),
            ImageAction::GetLod => (RGBA32_FLOAT, 3),
            _ => (RGBA32_FLOAT, 15),
        };
        Some(Self {
            target: if opcode.info().exists_on(Target::Gfx1013) && !opcode.info().exists_on(Target::Gfx1030) {
                Target::Gfx1013
            } else {
                Target::Gfx1030
            },
            opcode,
            op,
            dim: if op.action == ImageAction::LoadSamples { Dim::D2Msaa } else { Dim::D2 },
            dmask,
            modifiers: if matches!(op.action, ImageAction::Atomic(_)) { vec!["glc"] } else { Vec::new() },
            images: vec![format!("format={format}")],
            sampler: "compare=lt".into(),
            in_pixels: false,
            without: Features::default(),
        })
    }

    /// What to run on the device.
    pub fn capture(&self) -> Result<Capture> {
        let dispatch = self.dispatch(true)?;
        if self.in_pixels { pixels::as_draw(dispatch) } else { Ok(dispatch) }
    }

    /// Fails unless `got` is the interpreter's answer, and that is not what the probe gives without its instruction.
    pub fn check(&self, got: &Outputs) -> Result<()> {
        let want = reference::run(&self.dispatch(true)?)?;
        let is_dropped = self.op.action == ImageAction::Store && self.texture(0)?.format == 0;
        let shows = self.compare(&reference::run(&self.dispatch(false)?)?, &want).is_err();
        ensure!(shows || is_dropped, "the probe gives the same results without its instruction");
        self.compare(got, &want)
    }

    /// How far the results may be from the interpreter's.
    pub fn tolerance(&self) -> Result<f32> {
        self.error(0)
    }

    fn dispatch(&self, with_instruction: bool) -> Result<Capture> {
        Program::parse_file(&self.text(with_instruction)?)?[0].capture()
    }

    /// Fails with the first dword of `got` that the interpreter's outputs do not allow.
    fn compare(&self, got: &Outputs, reference: &Outputs) -> Result<()> {
        let names = (0..self.images.len()).map(|number| format!("image{number}"));
        for (number, name) in ["outputs".into()].into_iter().chain(names).enumerate() {
            let (got, want) = got.get(&name).zip(reference.get(&name)).context("a region is missing")?;
            let dwords = |bytes: &[u8]| bytes.as_chunks().0.iter().map(|&b| u32::from_le_bytes(b)).collect::<Vec<_>>();
            for (at, (got, want)) in dwords(got).into_iter().zip(dwords(want)).enumerate() {
                ensure!(
                    got == want || (number == 0 && self.is_close(at % LANES, got, want)?),
                    "dword {at} of `{name}` is {got:#x} ({:?}), and the interpreter has {want:#x} ({:?})",
                    f32::from_bits(got),
                    f32::from_bits(want),
                );
            }
        }
        Ok(())
    }

    /// Only floats that went through a conversion or a filter may differ.
    fn error(&self, lane: usize) -> Result<f32> {
        let exact =
            matches!(self.op.action, ImageAction::Atomic(_) | ImageAction::GetResInfo | ImageAction::IntersectRay(_));
        if exact || self.op.packed || kind(&self.texture(lane)?) != TexelKind::Float {
            return Ok(0.0);
        }
        let encoded = self.texture(lane)?.format >= FIRST_ENCODED || self.sampler.contains("force-degamma");
        let is_f32 = [R32_FLOAT, RG32_FLOAT, RGBA32_FLOAT].contains(&self.texture(lane)?.format);
        let error = match self.op.action {
            _ if encoded || self.sampler.contains("linear") => FILTER_ERROR,
            ImageAction::GetLod => CONVERSION_ERROR,
            _ if is_f32 && !self.has("d16") => 0.0,
            _ => CONVERSION_ERROR,
        };
        Ok(if self.texture(lane)?.format == BC5_SNORM { 2.0 * error } else { error })
    }

    fn is_close(&self, lane: usize, got: u32, want: u32) -> Result<bool> {
        let error = self.error(lane)?;
        let close = |got: f32, want: f32| error > 0.0 && (got - want).abs() <= error * want.abs().max(1.0);
        let half = |bits: u32| f16::from_bits(bits as u16).to_f32();
        Ok(match self.has("d16") {
            true => close(half(got), half(want)) && close(half(got >> 16), half(want >> 16)),
            false => close(f32::from_bits(got), f32::from_bits(want)),
        })
    }

    fn has(&self, modifier: &str) -> bool {
        self.modifiers.contains(&modifier)
    }

    fn image_words(&self, number: usize) -> String {
        let usual = match self.dim {
            Dim::D1 => "size=64 levels=4",
            Dim::D1Array => "size=32x1x3 levels=4",
            Dim::D2 => "size=32x16 levels=4",
            Dim::D3 => "size=16x8x8 levels=4",
            Dim::Cube => "size=16x16x12 levels=4",
            Dim::D2Array => "size=16x8x3 levels=4",
            Dim::D2Msaa => "size=8x4 samples=4",
            Dim::D2MsaaArray => "size=8x4x3 samples=4",
        };
        format!("{} {usual} {}", SHAPES[self.dim as usize], self.images[number])
    }

    /// The image of a lane.
    fn texture(&self, lane: usize) -> Result<Texture> {
        Texture::parse(&self.image_words(lane / 4 % self.images.len()))
    }

    /// The probe in the syntax of test programs.
    fn text(&self, with_instruction: bool) -> Result<String> {
        let mut rng = Rng::with_seed(self.opcode as u64);
        let mut text = format!(";! port {}\n;! threads {LANES}\n", self.target.name());
        writeln!(text, ";! out {} = ?*{DATA_REGISTERS}", registers(DATA, DATA_REGISTERS))?;
        let (mut address, mut data) = (Vec::new(), Vec::new());
        if let ImageAction::IntersectRay(pointer_dwords) = self.op.action {
            text += &rays::hierarchy(&mut rng, self.dmask == 15);
            address.extend((0..LANES).flat_map(|lane| rays::ray(&mut rng, lane, pointer_dwords, self.has("a16"))));
            data = vec![0; DATA_REGISTERS];
        } else {
            text += &self.descriptors(&mut rng)?;
            let mut taken = Vec::new();
            for quad in 0..LANES / 4 {
                let texture = self.texture(4 * quad)?;
                address.extend(self.addresses(&mut rng, &texture, &mut taken));
                data.extend((0..4 * DATA_REGISTERS).map(|_| self.datum(&mut rng, &texture)));
            }
        }
        let count = address.len() / LANES;
        if self.has("nsa") {
            address.chunks_mut(count).for_each(<[u32]>::reverse);
        }
        writeln!(text, ";! in {} = {}", registers(ADDRESS, count), list(address))?;
        writeln!(text, ";! in {} = {}", registers(DATA, DATA_REGISTERS), list(data))?;
        let instruction = if with_instruction { self.instruction(count) } else { String::new() };
        Ok(text + &if self.images.len() > 1 { in_waterfall(&instruction) } else { instruction })
    }

    fn descriptors(&self, rng: &mut Rng) -> Result<String> {
        let (mut text, on_gpu) = (String::new(), self.images.len() > 1);
        for number in 0..self.images.len() {
            let texture = self.texture(4 * number)?;
            let texels = (0..texture.layout().1.div_ceil(4)).map(|_| self.stored_dword(rng, &texture));
            writeln!(text, ";! memory image{number} = {}", list(texels))?;
            let (place, repeats) = if on_gpu { ("v[40:47]", 4) } else { ("s[8:15]", 1) };
            text += &format!(";! image {place} = image{number} {}\n", self.image_words(number)).repeat(repeats);
        }
        writeln!(text, ";! sampler {} = {}", if on_gpu { "v[48:51]" } else { "s[16:19]" }, self.sampler)?;
        Ok(text)
    }

    fn stored_dword(&self, rng: &mut Rng, texture: &Texture) -> u32 {
        /// Clears the top exponent bit of each float.
        const FINITE_HALVES: u32 = 0xbfff_bfff;
        const FINITE_11_11_10: u32 = 0x7fdf_fbff;
        match texture.format {
            _ if matches!(self.op.action, ImageAction::Atomic(_)) => self.datum(rng, texture),
            22 | 64 | 74 | 77 => (rng.u32(0..128) as f32 / 128.0).to_bits(),
            13 | 29 | 71 => rng.u32(..) & FINITE_HALVES | 0x0400_0400,
            36 => rng.u32(..) & FINITE_11_11_10,
            _ => rng.u32(..),
        }
    }

    /// A dword to store. Floats pass both ends of a normalized format, and never lie halfway between its steps.
    fn datum(&self, rng: &mut Rng, texture: &Texture) -> u32 {
        let mut float = || (2 * rng.i32(-40..40) + 1) as f32 / 64.0;
        match (self.op.action, kind(texture)) {
            // Few values, so that comparisons go both ways.
            (ImageAction::Atomic(_), TexelKind::Float) => (rng.i32(-1..2) as f32 + 0.25).to_bits(),
            (ImageAction::Atomic(_), _) => [0, 5, 0xffff_fff3][rng.usize(..3)],
            (_, TexelKind::Float) if self.has("d16") => halves(&[float(), float()])[0],
            (_, TexelKind::Float) if !self.op.packed => float().to_bits(),
            _ => (rng.i32(..) >> rng.u32(..32)) as u32,
        }
    }

    fn instruction(&self, address_dwords: usize) -> String {
        let fields = Image { dmask: self.dmask, d16: self.has("d16"), tfe: self.has("tfe"), ..Image::default() };
        let data = registers(DATA, fields.data_dwords(self.op).into());
        let backwards: Vec<_> = (0..address_dwords).rev().map(|at| registers(ADDRESS + at, 1)).collect();
        let address = match self.has("nsa") {
            true => format!("[{}]", backwards.join(", ")),
            false => registers(ADDRESS, address_dwords),
        };
        let (dmask, dim) = (self.dmask, SHAPES[self.dim as usize].to_uppercase());
        let rest = match self.op.action {
            ImageAction::IntersectRay(_) => "s[8:11]".into(),
            _ if self.op.has_sampler() => format!("s[8:15], s[16:19] dmask:{dmask} dim:SQ_RSRC_IMG_{dim}"),
            _ => format!("s[8:15] dmask:{dmask} dim:SQ_RSRC_IMG_{dim} unorm"),
        };
        let modifiers: Vec<_> = self.modifiers.iter().copied().filter(|&name| name != "nsa").collect();
        format!("{} {data}, {address}, {rest} {}\ns_waitcnt 0\n", self.opcode.mnemonic(), modifiers.join(" "))
    }
}

/// The loop that compilers put round an access whose descriptors differ between lanes.
fn in_waterfall(instruction: &str) -> String {
    let mut text = "s_mov_b32 s20, exec_lo\nagain:\ns_mov_b32 s21, -1\n".to_owned();
    for (sgpr, vgpr) in (8..20).zip(40..) {
        text += &format!("v_readfirstlane_b32 s{sgpr}, v{vgpr}\nv_cmp_eq_u32 vcc_lo, s{sgpr}, v{vgpr}\n");
        text += "s_and_b32 s21, s21, vcc_lo\n";
    }
    text + "s_and_saveexec_b32 s21, s21\n"
        + instruction
        + "s_xor_b32 exec_lo, exec_lo, s21\ns_cbranch_execnz again\ns_mov_b32 exec_lo, s20\n"
}

fn kind(texture: &Texture) -> TexelKind {
    ImageFormat::of(Format(texture.format as u16)).map_or(TexelKind::Float, |format| format.kind)
}

fn registers(first: usize, count: usize) -> String {
    if count == 1 { format!("v{first}") } else { format!("v[{first}:{}]", first + count - 1) }
}

fn list(dwords: impl IntoIterator<Item = u32>) -> String {
    dwords.into_iter().map(|dword| format!("{dword} ")).collect()
}

/// Two parts to a dword. A half that is left over holds junk.
fn pairs(parts: impl IntoIterator<Item = u32>) -> Vec<u32> {
    let parts: Vec<_> = parts.into_iter().collect();
    parts.chunks(2).map(|pair| pair[0] & 0xffff | pair.get(1).unwrap_or(&0x5bad) << 16).collect()
}

fn halves(floats: &[f32]) -> Vec<u32> {
    pairs(floats.iter().map(|&float| f16::from_f32(float).to_bits().into()))
}

fn floats(floats: &[f32], narrow: bool) -> Vec<u32> {
    if narrow { halves(floats) } else { floats.iter().map(|float| float.to_bits()).collect() }
}
