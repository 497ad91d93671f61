//! Makes a capture of a test program: a prologue loads its inputs, and an epilogue stores its outputs.
//!
//! Inputs come from memory, so that the recompiler cannot fold the code under test away.

use std::fmt::Write;

use anyhow::{Context, Result};
use rdna_recomp::Stage;
use rdna_recomp_replay::Capture;
use rdna_recomp_replay::capture::{Region, ShaderCode, Work};

use super::Program;
use crate::port;

/// The region of the outputs: for each register, a dword from each thread.
pub(super) const OUTPUTS: &str = "outputs";

const CODE_ADDRESS: u64 = 0x1_0000_0000;
/// Region n of the test lies n steps above the first; the harness's own lie below.
const FIRST_REGION: u64 = 0x2_0000_0000;
const REGION_STEP: u64 = 0x10_0000;
const TABLE_ADDRESS: u64 = FIRST_REGION - REGION_STEP;
const INPUTS_ADDRESS: u64 = FIRST_REGION - 2 * REGION_STEP;
const OUTPUTS_ADDRESS: u64 = FIRST_REGION - 3 * REGION_STEP;

/// Dword 3 of a V# of raw bytes: x, y, z, w in order, 32-bit floats, and `OOB_SELECT` 3.
const RAW_BUFFER: u32 = 0x3101_6fac;
/// All VGPRs; f32 denormals flushed and others kept, and `DX10_CLAMP`, as on the console.
const RSRC1: u32 = 0x2c_003f;
const LDS_GRANULE: u32 = 512;

/// The code and memory of a test as they grow. The harness keeps to s93-s105, v254 and v255.
#[derive(Default)]
struct Builder {
    text: String,
    /// The target's [`RAW_BUFFER`].
    raw_buffer: u32,
    /// What the user data points to: V#s, pointers and scalar inputs.
    table: Vec<u32>,
    inputs: Vec<u32>,
}

macro_rules! emit {
    ($builder:expr, $($line:tt)+) => { writeln!($builder.text, $($line)+).expect("a string has room") };
}

impl Builder {
    /// Loads 1, 2 or 4 dwords into `place` through the table.
    fn load_scalars(&mut self, place: &str, dwords: &[u32]) {
        let width = if dwords.len() == 1 { String::new() } else { format!("x{}", dwords.len()) };
        emit!(self, "s_load_dword{width} {place}, s[104:105], {}", self.table.len() * 4);
        self.table.extend(dwords);
    }

    fn load_buffer(&mut self, first: u32, address: u64, dwords: usize) {
        let descriptor = [address as u32, (address >> 32) as u32, dwords as u32 * 4, self.raw_buffer];
        self.load_scalars(&format!("s[{first}:{}]", first + 3), &descriptor);
    }
}

fn bytes(dwords: impl IntoIterator<Item = u32>) -> Vec<u8> {
    dwords.into_iter().flat_map(u32::to_le_bytes).collect()
}

impl Program {
    /// The test as a dispatch.
    pub fn capture(&self) -> Result<Capture> {
        let threads = self.threads()?;
        let all_threads = (threads * self.groups()) as usize;
        let output_dwords = self.outputs.iter().map(|(place, _)| place.registers.len() * all_threads).sum();
        let (target, lanes) = (self.target(), self.wave_size());
        let (text, raw_buffer) = (port::prologue(target).into(), port::buffer_word(RAW_BUFFER, target)?);
        let mut builder = Builder { text, raw_buffer, ..Builder::default() };
        self.prologue(&mut builder, threads)?;
        let mut code = Vec::new();
        if self.is_ported || port::origin(target) == target {
            builder.text += &self.body;
        } else {
            code = port::assemble(&std::mem::take(&mut builder.text), target, lanes)?;
            code.extend(crate::assemble(&self.body, target, lanes)?);
        }
        self.epilogue(&mut builder, all_threads, output_dwords);
        code.extend(port::assemble(&builder.text, target, lanes)?);

        let mut capture = Capture::new(target, Work::Dispatch([self.groups(), 1, 1]));
        capture.description = self.name.clone();
        let mut shader = ShaderCode::new(Stage::Cs, CODE_ADDRESS, code);
        shader.user_data = vec![TABLE_ADDRESS as u32, (TABLE_ADDRESS >> 32) as u32];
        capture.shaders.push(shader);
        capture.memory = vec![
            Region::new("table", TABLE_ADDRESS, bytes(builder.table)),
            Region::new("inputs", INPUTS_ADDRESS, bytes(builder.inputs)),
            Region::new(OUTPUTS, OUTPUTS_ADDRESS, vec![0xcd; output_dwords * 4]),
        ];
        for (name, dwords) in &self.regions {
            capture.memory.push(Region::new(
                name,
                self.region(name)?.0,
                bytes(dwords.iter().map(|dword| dword.bits())),
            ));
        }
        capture.images = self.images.clone();
        let defaults = [
            ("COMPUTE_PGM_RSRC1", RSRC1),
            ("COMPUTE_PGM_RSRC2.USER_SGPR", 2),
            ("COMPUTE_PGM_RSRC2.TGID_X_EN", 1),
            ("COMPUTE_PGM_RSRC2.LDS_SIZE", self.lds_bytes.div_ceil(LDS_GRANULE)),
            ("COMPUTE_NUM_THREAD_X", threads),
            ("COMPUTE_NUM_THREAD_Y", 1),
            ("COMPUTE_NUM_THREAD_Z", 1),
            ("COMPUTE_DISPATCH_INITIATOR.COMPUTE_SHADER_EN", 1),
            ("COMPUTE_DISPATCH_INITIATOR.CS_W32_EN", (self.wave_size() == 32).into()),
        ];
        for (name, value) in defaults.into_iter().chain(self.registers.iter().map(|(name, value)| (&**name, *value))) {
            capture.registers.set_named(name, value)?;
        }
        Ok(capture)
    }

    /// A region's address and dwords.
    pub(super) fn region(&self, name: &str) -> Result<(u64, usize)> {
        let index = self.regions.iter().position(|(known, _)| known == name);
        let index = index.with_context(|| format!("there is no memory `{name}`"))?;
        Ok((FIRST_REGION + index as u64 * REGION_STEP, self.regions[index].1.len()))
    }

    fn prologue(&self, builder: &mut Builder, threads: u32) -> Result<()> {
        let all_threads = (threads * self.groups()) as usize;
        emit!(builder, "s_mov_b64 s[104:105], s[0:1]\ns_mov_b64 s[96:97], exec");
        emit!(builder, "s_mul_i32 s98, s2, {threads}\nv_add_lshl_u32 v254, v0, s98, 2");
        let vectors = self.inputs.iter().filter(|(place, _)| place.is_vector());
        let input_dwords = vectors.map(|(place, _)| place.registers.len() * all_threads).sum();
        builder.load_buffer(100, INPUTS_ADDRESS, input_dwords);
        emit!(builder, "s_waitcnt 0");
        for (place, dwords) in &self.inputs {
            let (rows, width) = (place.rows(dwords)?, place.registers.len());
            for (part, register) in place.registers.iter().enumerate() {
                if place.is_vector() {
                    emit!(builder, "s_mov_b32 s98, {}", builder.inputs.len() * 4);
                    emit!(builder, "buffer_load_dword {register}, v254, s[100:103], s98 offen");
                    builder.inputs.extend((0..all_threads).map(|thread| dwords[thread % rows * width + part].bits()));
                } else {
                    anyhow::ensure!(rows == 1, "a scalar input has one value");
                    builder.load_scalars("s98", &[dwords[part].bits()]);
                    match &**register {
                        "scc" => emit!(builder, "s_waitcnt 0\ns_cmp_lg_u32 s98, 0"),
                        // EXEC changes last, so that every lane gets its inputs.
                        "exec_lo" => emit!(builder, "s_waitcnt 0\ns_mov_b32 s94, s98"),
                        "exec_hi" => emit!(builder, "s_waitcnt 0\ns_mov_b32 s95, s98"),
                        _ => emit!(builder, "s_waitcnt 0\ns_mov_b32 {register}, s98"),
                    }
                }
            }
        }
        for (first, name) in &self.buffers {
            let (address, dwords) = self.region(name)?;
            builder.load_buffer(*first, address, dwords);
        }
        for (first, name) in &self.pointers {
            let address = self.region(name)?.0;
            builder.load_scalars(&format!("s[{first}:{}]", first + 1), &[address as u32, (address >> 32) as u32]);
        }
        emit!(builder, "s_waitcnt 0");
        for (half, copy) in [("exec_lo", "s94"), ("exec_hi", "s95")] {
            if self.inputs.iter().any(|(place, _)| place.registers.iter().any(|register| register == half)) {
                emit!(builder, "s_mov_b32 {half}, {copy}");
            }
        }
        Ok(())
    }

    fn epilogue(&self, builder: &mut Builder, all_threads: usize, output_dwords: usize) {
        emit!(builder, "s_waitcnt 0\ns_cselect_b32 s93, 1, 0\ns_mov_b64 s[94:95], exec\ns_mov_b64 exec, s[96:97]");
        builder.load_buffer(100, OUTPUTS_ADDRESS, output_dwords);
        emit!(builder, "s_waitcnt 0");
        for (column, register) in self.outputs.iter().flat_map(|(place, _)| &place.registers).enumerate() {
            let source = match &**register {
                "scc" => "s93",
                "exec_lo" => "s94",
                "exec_hi" => "s95",
                register => register,
            };
            emit!(builder, "v_mov_b32 v255, {source}\ns_mov_b32 s98, {}", column * all_threads * 4);
            emit!(builder, "buffer_store_dword v255, v254, s[100:103], s98 offen");
        }
        emit!(builder, "s_endpgm");
    }
}
