//! Random draws: a few triangles, a vertex shader and a pixel shader, whose right picture is the interpreter's.
//!
//! Two right renderers must agree on the picture. So corners lie on a grid of quarter pixels, only integers steer
//! control flow, and floats stay small and continuous. One target takes the integers, and must be equal; the other
//! takes the floats, and may differ by rounding.

use anyhow::{Result, ensure};
use fastrand::Rng;
use rdna_recomp::{Stage, Target};
use rdna_recomp_debugger::pictures;
use rdna_recomp_replay::capture::{ColorTarget, DepthTarget, Draw, Region, ShaderCode, Work};
use rdna_recomp_replay::{Capture, RunOptions, Runner, reference};

use super::for_wave;
use crate::assemble;

const SIDE: u32 = 16;
const VERTICES: u64 = 0x2_0000_0000;
const COUNTERS: u64 = 0x2_0001_0000;
const DEEPEST: u32 = 3;
/// The lanes that are alive, and those that a kill has just chosen.
const LIVE: &str = "M10";
const KILLED: &str = "M11";

/// An NGG program passes its primitive through, and then turns on the lanes that have a vertex.
const NGG_PROLOGUE: &str = "s_bfe_u32 s0, s2, 0x9000c
s_bfe_u32 s1, s2, 0x90016
s_lshl_b32 s1, s1, 12
s_or_b32 m0, s0, s1
s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)
s_bfe_u32 s0, s3, 0x80008
s_sub_i32 s0, 64, s0
s_lshr_b64 exec, -1, s0
exp prim v0, off, off, off done
s_and_b32 s0, s3, 0xff
s_sub_i32 s0, 64, s0
s_lshr_b64 exec, -1, s0
s_mov_b64 s[0:1], s[8:9]
s_mov_b64 s[2:3], s[10:11]
s_mov_b32 s4, s12
v_mov_b32 v0, v5";

/// Writes a shader's body. s[0:3] is a V# and s4 a number; v8 to v11 are integers, and v12 to v15 floats.
struct Writer<'a> {
    random: &'a mut Rng,
    is_pixel: bool,
    lines: Vec<String>,
    labels: u32,
}

impl Writer<'_> {
    fn put(&mut self, text: impl AsRef<str>) {
        self.lines.extend(text.as_ref().lines().map(|line| line.trim().to_owned()));
    }

    fn integer(&mut self) -> String {
        format!("v{}", self.random.u32(8..12))
    }

    fn float(&mut self) -> String {
        format!("v{}", self.random.u32(12..16))
    }

    fn pick<const N: usize>(&mut self, choices: [String; N]) {
        let choice = self.random.usize(..N);
        self.put(&choices[choice]);
    }

    /// Leaves a condition in VCC.
    fn condition(&mut self) {
        let (a, b, n) = (self.integer(), self.integer(), self.random.u32(1..8));
        self.pick([
            format!("v_and_b32 v16, {n}, {a}\nv_cmp_eq_u32 VCC, 0, v16"),
            format!("v_and_b32 v16, 7, {a}\nv_and_b32 v17, 7, {b}\nv_cmp_lt_u32 VCC, v16, v17"),
            format!("s_and_b32 s6, s4, {n}\nv_and_b32 v16, 3, {a}\nv_cmp_le_u32 VCC, s6, v16"),
        ]);
    }

    fn arithmetic(&mut self) {
        let [d, a, b] = [(); 3].map(|()| self.integer());
        let [f, x, y] = [(); 3].map(|()| self.float());
        let (n, channel) = (self.random.u32(1..9), ["x", "y", "z", "w"][self.random.usize(..4)]);
        if self.is_pixel && self.random.u32(..4) == 0 {
            let weights = 2 * self.random.u32(..2);
            return self.pick([
                format!(
                    "v_interp_p1_f32 {f}, v{weights}, attr0.{channel}\nv_interp_p2_f32 {f}, v{}, attr0.{channel}",
                    weights + 1
                ),
                format!("v_interp_mov_f32 v16, p0, attr1.{channel}\nv_add_nc_u32 {d}, v16, {a}"),
            ]);
        }
        self.pick([
            format!("v_add_nc_u32 {d}, {a}, {b}"),
            format!("v_mad_u32_u24 {d}, {a}, {}, s4", 2 * n + 1),
            format!("v_lshrrev_b32 v16, {}, {b}\nv_xor_b32 {d}, {a}, v16", n % 3),
            format!("v_bcnt_u32_b32 {d}, {a}, {b}"),
            format!("v_sub_f32 {f}, {x}, {y} div:2"),
            format!("v_max_f32 {f}, -{x}, {y}"),
            format!("v_fma_f32 {f}, {x}, 0.5, |{y}| clamp"),
            format!("v_mul_f32 v16, 0.15915494, {x}\nv_sin_f32 {f}, v16"),
            format!(
                "v_and_b32 v16, 7, {a}\nv_cvt_f32_u32 v16, v16\nv_mul_f32 v16, 0x3e000000, v16\nv_mul_f32 {f}, v16, {x}"
            ),
        ]);
    }

    /// What needs whole quads, or changes who is alive. The pixel shader's outermost block runs in whole quads.
    fn outermost(&mut self) {
        let (d, a, f, x) = (self.integer(), self.integer(), self.float(), self.float());
        let lanes = [(); 4].map(|()| self.random.u32(..4).to_string()).join(",");
        let from = |lanes: &str| format!("quad_perm:[{lanes}] row_mask:0xf bank_mask:0xf bound_ctrl:1");
        let derivatives =
            [("0,0,2,2", "1,1,3,3"), ("0,1,0,1", "2,3,2,3"), ("0,0,0,0", "1,1,1,1"), ("0,0,0,0", "2,2,2,2")];
        let (near, far) = derivatives[self.random.usize(..4)];
        let kill = format!(
            "v_and_b32 v16, 7, {a}\nv_cmp_eq_u32 {KILLED}, 3, v16\ns_andn2_b.m {LIVE}, {LIVE}, {KILLED}\n\
             s_cbranch_scc0 dead\ns_wqm_b.m EXEC, {LIVE}"
        );
        self.pick([
            format!("v_mov_b32_dpp {d}, {a} {}", from(&lanes)),
            format!(
                "v_mov_b32_dpp v16, {x} {}\nv_sub_f32_dpp v16, {x}, v16 {}\nv_mul_f32 {f}, 0.5, v16",
                from(near),
                from(far)
            ),
            format!("v_cndmask_b32 v16, 5, 0, {LIVE}\nv_add_nc_u32_dpp {d}, v16, {a} {}", from(&lanes)),
            kill,
        ]);
    }

    fn block(&mut self, depth: u32) {
        for _ in 0..if depth == 0 { 8 } else { self.random.u32(1..4) } {
            self.labels += 1;
            let (label, saved) = (self.labels, format!("M{depth}"));
            match self.random.u32(..12) {
                0..3 if depth < DEEPEST => {
                    self.condition();
                    self.put(format!("s_and_saveexec_b.m {saved}, VCC\ns_cbranch_execz else{label}"));
                    self.block(depth + 1);
                    self.put(format!("else{label}:"));
                    if self.random.bool() {
                        self.put(format!("s_andn2_b.m EXEC, {saved}, EXEC\ns_cbranch_execz end{label}"));
                        self.block(depth + 1);
                    }
                    self.put(format!("end{label}:\ns_mov_b.m EXEC, {saved}"));
                }
                3 if depth < DEEPEST => {
                    let (rounds, counter) = (self.integer(), format!("v{}", 20 + depth));
                    self.put(format!("s_mov_b.m {saved}, EXEC\nv_and_b32 {counter}, 3, {rounds}\nloop{label}:"));
                    self.put(format!("v_cmpx_ne_u32 0, {counter}\ns_cbranch_execz end{label}"));
                    self.block(depth + 1);
                    self.put(format!("v_add_nc_u32 {counter}, -1, {counter}\ns_branch loop{label}"));
                    self.put(format!("end{label}:\ns_mov_b.m EXEC, {saved}"));
                }
                4 if self.is_pixel => {
                    let (cell, value) = (self.integer(), self.integer());
                    self.put(format!("s_and_saveexec_b.m M8, {LIVE}\nv_and_b32 v16, 60, {cell}"));
                    self.put(format!("buffer_atomic_add {value}, v16, s[0:3], 0 offen\ns_mov_b.m EXEC, M8"));
                }
                5..8 if self.is_pixel && depth == 0 => self.outermost(),
                _ => self.arithmetic(),
            }
        }
    }

    fn vertex_shader(&mut self, is_ngg: bool) {
        self.put(if is_ngg { NGG_PROLOGUE } else { "" });
        self.put(
            "v_mul_u32_u24 v1, 48, v0
            buffer_load_dwordx4 v[4:7], v1, s[0:3], 0 offen
            buffer_load_dwordx4 v[8:11], v1, s[0:3], 0 offen offset:16
            buffer_load_dwordx4 v[12:15], v1, s[0:3], 0 offen offset:32
            s_waitcnt vmcnt(0)",
        );
        self.block(1);
        self.put("exp pos0 v4, v5, v6, v7 done\nexp param0 v12, v13, v14, v15\nexp param1 v8, v9, v10, v11\ns_endpgm");
    }

    /// v0 to v3 are the perspective and the linear weights, and v4 the position.
    fn pixel_shader(&mut self, exports_depth: bool) {
        self.put(format!("s_mov_b32 m0, s5\ns_mov_b.m {LIVE}, EXEC\ns_wqm_b.m EXEC, EXEC"));
        self.put("v_and_b32 v8, 15, v4\nv_lshrrev_b32 v9, 16, v4\nv_mad_u32_u24 v10, v8, 3, v9");
        self.put("v_interp_mov_f32 v11, p0, attr1.x");
        for (register, channel) in (12..).zip(["x", "y", "z", "w"]) {
            self.put(format!("v_interp_p1_f32 v{register}, v0, attr0.{channel}"));
            self.put(format!("v_interp_p2_f32 v{register}, v1, attr0.{channel}"));
        }
        self.block(0);
        self.put(format!("s_mov_b.m EXEC, {LIVE}"));
        if exports_depth {
            self.put("v_and_b32 v16, 7, v8\nv_cvt_f32_u32 v16, v16\nv_mul_f32 v16, 0x3e000000, v16");
            self.put("exp mrtz v16, off, off, off");
        }
        self.put("exp mrt0 v12, v13, v14, v15\nexp mrt1 v8, v9, v10, v11 done vm\ns_endpgm");
        self.put("dead:\ns_mov_b.m EXEC, 0\nexp null off, off, off, off done vm\ns_endpgm");
    }
}

/// Three vertices of 48 bytes. A thin triangle would magnify rounding in its helper pixels.
fn triangle(random: &mut Rng) -> Vec<u32> {
    let is_wide =
        |[a, b, c]: &[[i32; 2]; 3]| ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).abs() > 900;
    let corners = std::iter::repeat_with(|| [(); 3].map(|()| [(); 2].map(|()| random.i32(-32..=32)))).find(is_wide);
    let vertex = |[x, y]: [i32; 2]| {
        let w = 1.0 + random.u32(..3) as f32 / 8.0;
        let position = [x as f32 / 32.0, y as f32 / 32.0, 0.5, 1.0].map(|part| (part * w).to_bits());
        [position, [(); 4].map(|()| random.u32(..)), [(); 4].map(|()| random.f32().to_bits())].concat()
    };
    corners.into_iter().flatten().flat_map(vertex).collect()
}

/// The draw of a seed.
pub fn capture(seed: u64) -> Result<Capture> {
    let random = &mut Rng::with_seed(seed);
    let (is_ngg, exports_depth, pixel_wave) = (random.bool(), random.u32(..3) == 0, [32, 64][random.usize(..2)]);
    let vertex_wave = if is_ngg { 64 } else { [32, 64][random.usize(..2)] };
    let vertices: Vec<_> = (0..random.u32(1..5)).flat_map(|_| triangle(random)).collect();
    let target =
        |name: &str, format: &str| ColorTarget { name: name.into(), format: format.into(), ..Default::default() };
    let depth = DepthTarget {
        name: "depth".into(),
        format: "D32_SFLOAT".into(),
        clear: 0.8,
        compare: "less".into(),
        ..Default::default()
    };
    let draw = Draw {
        topology: "triangle_list".into(),
        vertex_count: vertices.len() as u32 / 12,
        instance_count: 1,
        width: SIDE,
        height: SIDE,
        color_targets: vec![target("floats", "R32G32B32A32_SFLOAT"), target("integers", "R32G32B32A32_UINT")],
        depth_target: exports_depth.then_some(depth),
        ..Draw::default()
    };
    let mut capture = Capture::new(Target::Gfx1030, Work::Draw(draw));
    capture.memory.push(Region::new("vertices", VERTICES, vertices.iter().flat_map(|it| it.to_le_bytes()).collect()));
    capture.memory.push(Region::new("counters", COUNTERS, vec![0; 64]));

    let first = if is_ngg { Stage::Gs } else { Stage::Vs };
    for (n, (stage, wave)) in [(first, vertex_wave), (Stage::Ps, pixel_wave)].into_iter().enumerate() {
        let mut writer = Writer { random, is_pixel: stage == Stage::Ps, lines: Vec::new(), labels: 0 };
        match stage {
            Stage::Ps => writer.pixel_shader(exports_depth),
            _ => writer.vertex_shader(is_ngg),
        }
        let text: Vec<_> = writer.lines.iter().map(|line| for_wave(line, wave)).collect();
        let code = assemble(&text.join("\n"), capture.target, wave)?;
        let mut shader = ShaderCode::new(stage, 0x1_0000_0000 + 0x1_0000 * n as u64, code);
        let Region { address, bytes, .. } = &capture.memory[n];
        shader.user_data =
            vec![*address as u32, (address >> 32) as u32, bytes.len() as u32, 0x3101_6fac, random.u32(..)];
        capture.shaders.push(shader);
        capture.registers.set_field(stage.wave32_field(), (wave == 32).into());
    }
    let front: &[_] = match is_ngg {
        true => &[
            ("SPI_SHADER_PGM_RSRC1_GS", 0x2c_0007),
            ("SPI_SHADER_PGM_RSRC2_GS.USER_SGPR", 5),
            ("VGT_SHADER_STAGES_EN", 0x201_2010),
            ("VGT_GS_OUT_PRIM_TYPE", 2),
        ],
        false => &[("SPI_SHADER_PGM_RSRC1_VS", 0x2c_0007), ("SPI_SHADER_PGM_RSRC2_VS.USER_SGPR", 5)],
    };
    let rest = [
        ("SPI_SHADER_POS_FORMAT", 4),
        ("SPI_VS_OUT_CONFIG", 2),
        ("PA_CL_CLIP_CNTL", 0x108_0000),
        ("PA_CL_VTE_CNTL", 0x43f),
        ("SPI_SHADER_PGM_RSRC1_PS", 0x2c_0007),
        ("SPI_SHADER_PGM_RSRC2_PS.USER_SGPR", 5),
        ("SPI_PS_IN_CONTROL.NUM_INTERP", 2),
        ("SPI_PS_INPUT_CNTL_1", 0x401),
        ("SPI_PS_INPUT_ENA", 0x8022),
        ("SPI_PS_INPUT_ADDR", 0x8022),
        ("SPI_SHADER_COL_FORMAT", 0x99),
        ("SPI_SHADER_Z_FORMAT", exports_depth.into()),
        ("CB_SHADER_MASK", 0xff),
        ("CB_TARGET_MASK", 0xff),
        // Kills are on, and the shader runs even where the depth test fails.
        ("DB_SHADER_CONTROL", 0x640 | u32::from(exports_depth)),
    ];
    for &(name, value) in front.iter().chain(&rest) {
        capture.registers.set_named(name, value)?;
    }
    Ok(capture)
}

/// Fails unless the device draws what the interpreter does.
pub fn judge(runner: &Runner, capture: &Capture) -> Result<()> {
    let (mut answer, report) = reference::run_with(capture, Default::default())?;
    ensure!(report.undefined_read.is_none(), "the draw reads what was never written");
    let run = runner.run(capture, &RunOptions::default())?;
    ensure!(run.shader_faults.is_empty(), "a shader fault: {:?}", run.shader_faults);
    for difference in pictures::against_interpreter(capture, &run.outputs, &answer)? {
        ensure!(difference.wrong == 0, "{difference}");
    }
    answer.data.truncate(capture.memory.len());
    reference::first_difference(&run.outputs, &answer).map_or(Ok(()), |difference| Err(anyhow::anyhow!(difference)))
}
