//! Turns code and descriptors that were written for gfx1030 into the same for gfx700 or gfx1200.
//!
//! So one harness, and one generator of random programs, serves every generation. Where an instruction becomes
//! several, they use s[90:92], v251 and v252. Bit positions are from AMD's guides, and not taken from the library.

use anyhow::{Context, Result, anyhow};
use rdna_recomp_decoder::{
    Buffer, Dim, Encoding, Extension, Fields, Format, Generation, Immediate, Inst, Modifiers, Opcode, Operand, Policy,
    Smem, Target, WaveSize, encode, sgpr, sweep,
};

const SPARE_MASK: Operand = Operand::Sgpr(90);
const SPARE_SGPR: u8 = 92;
const SPARE_VGPRS: [Operand; 2] = [Operand::Vgpr(251), Operand::Vgpr(252)];

/// The target that harnesses are written for, in place of `target`.
pub fn origin(target: Target) -> Target {
    if target.generation() == Generation::Gfx10 { target } else { Target::Gfx1030 }
}

/// Leaves the group's id in s2, where the other generations have it after two user SGPRs.
pub fn prologue(target: Target) -> &'static str {
    if target.generation() == Generation::Gfx12 { "s_mov_b32 s2, ttmp9\n" } else { "" }
}

/// Assembles gfx1030's text for `target`. A vector operation that `target` lacks becomes a move of its first source.
pub fn assemble(text: &str, target: Target, lanes: u32) -> Result<Vec<u8>> {
    let code = crate::assemble(text, origin(target), lanes)?;
    if origin(target) == target {
        return Ok(code);
    }
    let (mut ported, mut starts, mut branches) = (Vec::new(), vec![0; code.len() / 4 + 1], Vec::new());
    for line in sweep(&code, Target::Gfx1030) {
        let inst = line.inst?;
        let failed = || anyhow!("{} has no `{}`", target.name(), inst.text(Target::Gfx1030, WaveSize::Wave64));
        branches.extend(inst.branch_target(line.offset).map(|to| (ported.len(), to)));
        ported.extend(translated(inst, target).or_else(|| translated(as_move(&inst)?, target)).ok_or_else(failed)?);
        starts[(line.offset as usize + line.bytes.len()) / 4] = ported.len();
    }
    // A branch that leaves the text keeps its distance.
    for (at, to) in branches {
        if let Some(&start) = usize::try_from(to / 4).ok().and_then(|to| starts.get(to)) {
            let distance = i16::try_from((start as i64 - at as i64 - 4) / 4)?;
            ported[at..at + 2].copy_from_slice(&distance.to_le_bytes());
        }
    }
    Ok(ported)
}

fn vector(opcode: Opcode, dst: Operand, src: [Operand; 3], literal: u32) -> Inst {
    Inst { dst, src, literal, fields: Fields::Valu(Modifiers::default(), Extension::None), ..Inst::new(opcode) }
}

fn scalar(opcode: Opcode, dst: Operand, [first, second]: [Operand; 2], literal: u32) -> Inst {
    Inst { dst, src: [first, second, Operand::None], literal, ..Inst::new(opcode) }
}

fn vector_move(dst: Operand, source: Operand, literal: u32) -> Inst {
    vector(Opcode::VMovB32, dst, [source, Operand::None, Operand::None], literal)
}

fn as_move(inst: &Inst) -> Option<Inst> {
    match inst.fields {
        Fields::Valu(..) if matches!(inst.dst, Operand::Vgpr(_)) => {
            Some(vector_move(inst.dst, inst.src[0], inst.literal))
        }
        Fields::Ds(ds) if inst.info().access().is_none() && inst.info().dst != Format::None => {
            Some(vector_move(Operand::Vgpr(ds.vdst), Operand::Vgpr(ds.addr), 0))
        }
        _ => None,
    }
}

fn translated(inst: Inst, target: Target) -> Option<Vec<u8>> {
    if let Some(bytes) = on(inst, target).and_then(|inst| encode(&inst).ok()) {
        return Some(bytes);
    }
    let steps = in_steps(inst, target)?.into_iter().map(|step| translated(step, target));
    Some(steps.collect::<Option<Vec<_>>>()?.concat())
}

/// `inst` with the row that its opcode has on `target`, if its operands suit that.
pub fn on(inst: Inst, target: Target) -> Option<Inst> {
    let is_twin = |info: &&rdna_recomp_decoder::Info| {
        info.opcode == inst.opcode && !info.is_uniform && info.encoding != Encoding::Vopd
    };
    let info = target.rows().find(is_twin)?;
    let is_long = inst.encoding == Encoding::Vop3 || info.copies_exec();
    let sdst = if info.copies_exec() { SPARE_MASK } else { inst.sdst };
    let encoding = if is_long { Encoding::Vop3 } else { info.encoding };
    with_fields_of_its_row(Inst { row: Some(info), encoding, sdst, ..inst })
}

/// Says with the fields of the instruction's own generation what GFX10's say, if they can.
pub fn with_fields_of_its_row(mut inst: Inst) -> Option<Inst> {
    let info = inst.info();
    let policy = |glc: bool| match info.is_atomic() {
        true => Policy { hint: glc.into(), ..Policy::default() },
        false => Policy { scope: if glc { Policy::DEVICE } else { 0 }, ..Policy::default() },
    };
    match (&mut inst.fields, info.generation) {
        (_, Generation::Gfx10) => {}
        (Fields::Valu(_, Extension::Sdwa(_)), _) => return None,
        (Fields::Valu(_, extension), _) if *extension != Extension::None && !info.has_dpp() => return None,
        (Fields::Smem(smem), Generation::Gfx7)
            if smem.offset >= 1024 || (smem.offset != 0 && smem.soffset != sgpr::NULL) =>
        {
            return None;
        }
        (Fields::Flat(flat), Generation::Gfx7) if flat.offset != 0 => return None,
        (Fields::Image(image), Generation::Gfx7) => {
            let has_layer = matches!(image.dim, Dim::D1Array | Dim::D2Array | Dim::D2MsaaArray | Dim::Cube);
            image.dim = if has_layer { Dim::D2Array } else { Dim::D2 };
        }
        (Fields::Buffer(buffer), Generation::Gfx12) if !matches!(buffer.soffset, Operand::Sgpr(_)) => return None,
        (Fields::Smem(smem), Generation::Gfx12) => smem.policy = policy(smem.glc),
        (Fields::Buffer(buffer), Generation::Gfx12) => buffer.policy = policy(buffer.glc),
        (Fields::Flat(flat), Generation::Gfx12) => flat.policy = policy(flat.glc),
        (Fields::Image(image), Generation::Gfx12) => image.policy = policy(image.glc),
        (Fields::Ds(ds), Generation::Gfx12) => ds.gds = false,
        _ => {}
    }
    Some(inst)
}

/// Simpler instructions that do the same.
fn in_steps(inst: Inst, target: Target) -> Option<Vec<Inst>> {
    use Opcode::*;
    let (info, [x, y, z], spare) = (inst.info(), inst.src, Operand::Sgpr(SPARE_SGPR));
    let long = |opcode, dst, x, y| Inst {
        encoding: Encoding::Vop3,
        ..vector(opcode, dst, [x, y, Operand::None], inst.literal)
    };
    let carried = |opcode| vec![Inst { sdst: SPARE_MASK, ..long(opcode, inst.dst, x, y) }];
    let both = |first, second| vec![long(first, SPARE_VGPRS[0], x, y), long(second, inst.dst, SPARE_VGPRS[0], z)];
    let with = |fields| Inst { fields, ..inst };
    Some(match (inst.opcode, inst.fields) {
        (VAddNcU32, _) => carried(VAddCoU32),
        (VSubNcU32, _) => carried(VSubCoU32),
        (VSubrevNcU32, _) => carried(VSubrevCoU32),
        (VAndOrB32, _) => both(VAndB32, VOrB32),
        (VAddLshlU32, _) => both(VAddNcU32, VLshlB32),
        (VLshlAddU32, _) => both(VLshlB32, VAddNcU32),
        (VLshlOrB32, _) => both(VLshlB32, VOrB32),
        (VAdd3U32, _) => both(VAddNcU32, VAddNcU32),
        (_, Fields::Valu(..)) if inst.src.contains(&Operand::Literal) => {
            let src = inst.src.map(|operand| if operand == Operand::Literal { SPARE_VGPRS[1] } else { operand });
            vec![vector_move(SPARE_VGPRS[1], Operand::Literal, inst.literal), Inst { src, ..inst }]
        }
        (_, Fields::Smem(smem)) if smem.offset != 0 => {
            let sum = match smem.soffset {
                sgpr::NULL => scalar(SMovB32, spare, [Operand::Literal, Operand::None], smem.offset as u32),
                number => scalar(SAddU32, spare, [Operand::Sgpr(number), Operand::Literal], smem.offset as u32),
            };
            vec![sum, with(Fields::Smem(Smem { soffset: SPARE_SGPR, offset: 0, ..smem }))]
        }
        (BufferGl0Inv | BufferGl1Inv | SWaitcntVscnt | SClause | SInstPrefetch | SWaitcntDepctr, _) => Vec::new(),
        (_, Fields::Buffer(buffer)) if buffer.soffset != spare => {
            let moved = scalar(SMovB32, spare, [buffer.soffset, Operand::None], 0);
            vec![moved, with(Fields::Buffer(Buffer { soffset: spare, ..buffer }))]
        }
        (SBarrier, _) => {
            let wait = Inst { fields: Fields::Immediate(u16::MAX), ..Inst::new(SBarrierWait) };
            vec![scalar(SBarrierSignal, Operand::None, [Operand::Int(-1), Operand::None], 0), wait]
        }
        _ if matches!(info.immediate, Immediate::Signed | Immediate::Unsigned) => {
            let name = info.mnemonic.replace("cmpk", "cmp");
            let row = target.rows().find(|row| row.mnemonic == name && row.encoding == Encoding::Sopc)?;
            vec![scalar(row.opcode, Operand::None, [x, y], inst.literal)]
        }
        _ => return None,
    })
}

/// The number on `target` of a buffer format of GFX10.
pub fn buffer_format(format: u8, target: Target) -> Option<u8> {
    (0..0x80).find(|&code| target.generation().buffer_format(code) == Some(format))
}

/// The last dword of a V#. GFX7 has no field for the range check.
pub fn buffer_word(word: u32, target: Target) -> Result<u32> {
    let code = u32::from(buffer_format((word >> 12 & 0x7f) as u8, target).context("no such format")?);
    Ok(match target.generation() {
        Generation::Gfx7 => word & 0xe0_0fff | code >> 4 << 12 | (code & 15) << 15 | 1 << 19,
        Generation::Gfx10 => word,
        Generation::Gfx12 => word & 0x30e0_0fff | code << 12,
    })
}

/// A T# whose format is one that buffers have too.
pub fn image_words(words: [u32; 8], target: Target) -> Result<[u32; 8]> {
    if target.generation() == Generation::Gfx10 {
        return Ok(words);
    }
    let field = |word: usize, shift: u32, bits: u32| words[word] >> shift & ((1 << bits) - 1);
    let code = u32::from(buffer_format(field(1, 20, 8) as u8, target).context("no such format")?);
    let (base, min_lod, last_x) = (field(1, 0, 8), field(1, 8, 12), field(1, 30, 2) | field(2, 0, 12) << 2);
    let (levels, last_z) = ([12, 16].map(|shift| field(3, shift, 4)), field(4, 0, 13));
    let [second, third, fourth, fifth, sixth, seventh] = match target.generation() {
        Generation::Gfx7 => [
            base | min_lod << 8 | (code & 15) << 20 | code >> 4 << 26,
            last_x | field(2, 14, 14) << 14,
            words[3] & 0xf00f_ffff,
            last_z | last_x << 13,
            field(4, 16, 13) | last_z << 13,
            0,
        ],
        _ => [
            base | field(5, 4, 4) << 12 | code << 17 | levels[0] << 25 | last_x << 30,
            words[2] & !(1 << 31),
            words[3] & 0xfe00_0fff | levels[1] << 15,
            words[4],
            field(5, 0, 1) << 4 | min_lod << 26,
            min_lod >> 6,
        ],
    };
    Ok([words[0], second, third, fourth, fifth, sixth, seventh, 0])
}

pub fn sampler_words(mut words: [u32; 4], target: Target) -> [u32; 4] {
    if target.generation() == Generation::Gfx12 {
        words[1] = words[1] & 0xfff | (words[1] >> 12 & 0xfff) << 13;
        words[3] = words[3] & 0xc000_0000 | (words[3] & 0xfff) << 18;
    }
    words
}
