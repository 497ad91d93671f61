//! The routes of NGG groups and tessellation: which is taken, and that each draws what the host's own stages would.

use anyhow::{Context, Result, anyhow, ensure};
use rdna_recomp::launch::{Call, DrawCall, Launch, StepKind, Topology};
use rdna_recomp::{Compiler, ErrorKind, Feature, Features, Host, HostStage, Input, Key, NoMemory, Stage, reg};
use rdna_recomp_replay::capture::{Draw, IndexBuffer, Region, Work};
use rdna_recomp_replay::{Capture, Error, Program, RunOptions, Runner};
use rdna_recomp_tests::expect::Expected;
use rdna_recomp_tests::{assemble, open_runner, root, run_checked, spirv_val};

fn load(name: &str) -> Result<Capture> {
    Ok(Capture::load(&root().join("captures").join(name))?)
}

fn draw_of(capture: &mut Capture) -> &mut Draw {
    let Work::Draw(draw) = &mut capture.work else { panic!("it is not a draw") };
    draw
}

fn limited(mut host: Host, limits: &[(&str, u32)]) -> Host {
    limits.iter().for_each(|&(name, value)| *host.limits.by_name(name).expect(name) = value);
    host
}

/// The stage that runs the `gs` shader's own code.
fn route(capture: &Capture, host: &Host) -> Result<HostStage> {
    let program = Program::compile(capture, host, &RunOptions::default())?;
    let shader = program.shaders.iter().find(|shader| shader.stage == Stage::Gs).context("no `gs`")?;
    Ok(shader.compiled.modules[0].reflection.stage)
}

fn check_picture(runner: &Runner, name: &str, capture: &Capture, program: &Program) -> Result<()> {
    program.modules().try_for_each(spirv_val)?;
    let expected = Expected::load(&root().join("captures").join(name).join("expect.json"))?;
    expected.check(&runner.execute(capture, program)?.outputs).map_err(|why| anyhow!("{name}: {why}"))
}

#[test]
fn a_program_past_a_mesh_limit_runs_as_compute() -> Result<()> {
    // One primitive of it takes 90 lanes.
    let capture = load("geometry/long-spirals")?;
    assert_eq!(route(&capture, &Host::default())?, HostStage::Mesh);
    for limit in [
        ("maxMeshWorkGroupInvocations", 64),
        ("maxMeshSharedMemorySize", 4096),
        ("maxMeshOutputVertices", 89),
        ("maxMeshOutputPrimitives", 89),
        ("maxMeshOutputComponents", 4),
        ("maxMeshOutputMemorySize", 2048),
    ] {
        assert_eq!(route(&capture, &limited(Host::default(), &[limit]))?, HostStage::Compute, "{limit:?}");
    }
    Ok(())
}

#[test]
fn a_program_that_fits_no_route_names_the_limit() -> Result<()> {
    let capture = load("geometry/long-spirals")?;
    for limit in [("maxVertexOutputComponents", 3), ("maxPerStageDescriptorStorageBuffers", 4)] {
        let host = limited(Host::default(), &[("maxMeshOutputComponents", 4), limit]);
        let Err(Error::Refused { error, .. }) = Program::compile(&capture, &host, &RunOptions::default()) else {
            panic!("{limit:?} was not refused");
        };
        assert_eq!(error.kind(), ErrorKind::HostLacks);
        assert!(error.to_string().contains(limit.0), "{error}");
    }
    Ok(())
}

#[test]
fn groups_shrink_to_the_host() -> Result<()> {
    let (runner, name) = (open_runner()?, "geometry/invocations");
    let capture = load(name)?;
    let limits = [("maxMeshOutputVertices", 64), ("maxComputeWorkGroupInvocations", 64)];
    let program = Program::compile(&capture, &limited(runner.gpu().host.clone(), &limits), &RunOptions::default())?;
    assert_eq!(program.shaders[0].compiled.modules[0].reflection.workgroup_size, Some([64, 1, 1]));
    check_picture(&runner, name, &capture, &program)
}

#[test]
fn small_rings_take_more_steps() -> Result<()> {
    let runner = open_runner()?;
    for name in ["geometry/fractional-odd", "geometry/tessellate-then-shrink"] {
        // Eight patches, of which the rings hold three at a time.
        let mut capture = load(name)?;
        capture.registers.set_field(reg::VGT_LS_HS_CONFIG::NUM_PATCHES, 1);
        capture.registers.set_field(reg::VGT_HS_OFFCHIP_PARAM::OFFCHIP_BUFFERING, 2);
        let program = runner.compile(&capture, &RunOptions::default())?;
        let hull_groups: Vec<u32> =
            program.launch.steps().iter().filter(|step| step.shader == 0).map(|step| step.counts[0]).collect();
        assert_eq!(hull_groups, [3, 3, 2]);
        check_picture(&runner, name, &capture, &program)?;
    }
    Ok(())
}

/// An NGG program whose position and colour come from the vertex's and the instance's numbers.
fn numbered_vertices(uses_lds: bool) -> Result<Vec<u8>> {
    let through_lds = "v_lshlrev_b32 v3, 2, v1\nds_write_b32 v3, v5\nds_read_b32 v5, v3\ns_waitcnt lgkmcnt(0)";
    let text = format!(
        "s_bfe_u32 s0, s3, 0x80008
         s_and_b32 s1, s3, 0xff
         s_lshl_b32 m0, s0, 12
         s_or_b32 m0, m0, s1
         s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)
         s_sub_i32 s0, 64, s0
         s_lshr_b64 exec, -1, s0
         exp prim v0, off, off, off done
         s_sub_i32 s1, 64, s1
         s_lshr_b64 exec, -1, s1
         {}
         v_mad_u32_u24 v0, v8, 0x100, v5
         v_mul_lo_u32 v1, v0, v0
         v_mul_lo_u32 v1, v1, 0x9e3779b1
         v_bfe_i32 v2, v1, 24, 8
         v_bfe_i32 v3, v1, 16, 8
         v_cvt_f32_i32 v2, v2
         v_cvt_f32_i32 v3, v3
         v_add_f32 v2, 0x3e800000, v2
         v_add_f32 v3, 0x3ec00000, v3
         v_mov_b32 v4, 0x43400000
         v_mov_b32 v6, 0
         v_cvt_f32_u32 v0, v0
         exp pos0 v2, v3, v6, v4 done
         exp param0 v0, v0, v0, v0
         s_endpgm",
        if uses_lds {
            format!("v_mbcnt_lo_u32_b32 v1, -1, 0\nv_mbcnt_hi_u32_b32 v1, -1, v1\n{through_lds}")
        } else {
            String::new()
        }
    );
    assemble(&text, rdna_recomp::Target::Gfx1013, 64)
}

/// The host's own input assembly is the judge of ours: the same draw goes through a vertex shader and through groups.
#[test]
fn groups_assemble_what_the_host_does() -> Result<()> {
    const PRIMITIVE_TYPES: [u32; 10] = [1, 2, 3, 4, 6, 5, 10, 11, 12, 13];
    let runner = open_runner()?;
    let mut capture = load("geometry/rectangles")?;
    // It shows the first parameter of the provoking vertex, and the face.
    capture.registers.set(reg::SPI_PS_INPUT_CNTL.at(0), 0x400);
    capture.registers.set(reg::SPI_PS_INPUT_CNTL.at(1), 0x400);
    capture.registers.set_field(reg::SPI_SHADER_PGM_RSRC2_GS::LDS_SIZE, 1);
    for (number, (&(topology, _), primitive_type)) in Topology::NAMES.iter().zip(PRIMITIVE_TYPES).enumerate() {
        for (ty, bytes, restart) in
            [[("u8", 1, true), ("", 0, false)], [("u16", 2, true), ("u32", 4, false)]][number % 2]
        {
            let mut capture = capture.clone();
            capture.registers.set(reg::VGT_PRIMITIVE_TYPE, primitive_type);
            let draw = draw_of(&mut capture);
            (draw.width, draw.height, draw.topology) = (48, 48, topology.into());
            (draw.vertex_count, draw.instance_count, draw.first_vertex, draw.first_instance) = (139, 2, 5, 3);
            let restart = restart && !topology.contains("list");
            draw.indices = (bytes != 0).then(|| IndexBuffer { memory: "indices".into(), ty: ty.into(), restart });
            let index = |n: u32| if restart && (n * n % 23 < 2 || n == 137) { u32::MAX } else { n * 59 % 251 };
            let indices = (0..139).flat_map(|n| index(n).to_le_bytes().into_iter().take(bytes)).collect();
            capture
                .memory
                .extend((bytes != 0).then(|| Region::new("indices", 0x3_0000_0100 + 3 * bytes as u64, indices)));

            let mut pictures = Vec::new();
            for uses_lds in [false, true] {
                let shader = capture.shaders.iter_mut().find(|shader| shader.stage == Stage::Gs).context("no `gs`")?;
                shader.code = numbered_vertices(uses_lds)?;
                assert_eq!(route(&capture, &Host::default())? == HostStage::Vertex, !uses_lds);
                let without = Features::of(if bytes < 2 { &[Feature::MeshShader] } else { &[] });
                let outputs = run_checked(&runner, &capture, &RunOptions { without, ..RunOptions::default() })?;
                pictures.push(outputs.get("color0").context("no picture")?.to_vec());
            }
            ensure!(pictures[0].iter().any(|&byte| byte != 0), "{topology} draws nothing");
            ensure!(pictures[0] == pictures[1], "{topology} with {ty:?} indices differs");
        }
    }
    Ok(())
}

#[test]
fn registers_that_make_no_sense_are_named() -> Result<()> {
    for (name, field, value) in [
        ("geometry/isolines", reg::VGT_TF_PARAM::TYPE, 3),
        ("geometry/isolines", reg::VGT_TF_PARAM::PARTITIONING, 4),
        ("geometry/isolines", reg::VGT_TF_PARAM::TOPOLOGY, 2),
        ("geometry/isolines", reg::VGT_LS_HS_CONFIG::HS_NUM_OUTPUT_CP, 33),
        ("geometry/invocations", reg::VGT_GS_MAX_VERT_OUT::MAX_VERT_OUT, 257),
        ("geometry/invocations", reg::VGT_SHADER_STAGES_EN::GS_FAST_LAUNCH, 1),
        ("geometry/invocations", reg::VGT_SHADER_STAGES_EN::PRIMGEN_EN, 0),
    ] {
        let mut capture = load(name)?;
        capture.registers.set_field(field, value);
        let error = route(&capture, &Host::default()).err().with_context(|| format!("{field} = {value} was taken"))?;
        assert!(format!("{error:#}").contains(&field.to_string()), "{error:#}");
    }
    Ok(())
}

#[test]
fn a_call_must_suit_its_shaders() -> Result<()> {
    for (name, topology, count, wanted) in [
        ("geometry/rectangles", Topology::TriangleList, 3, Err("VGT_PRIMITIVE_TYPE")),
        ("draw/ngg-culling", Topology::RectangleList, 3, Err("VGT_PRIMITIVE_TYPE")),
        ("draw/ngg-culling", Topology::LineList, 2, Err("VGT_PRIMITIVE_TYPE")),
        ("draw/ngg-culling", Topology::PatchList, 3, Err("`hs`")),
        ("draw/ngg-culling", Topology::TriangleStrip, u32::MAX, Err("too large")),
        ("geometry/isolines", Topology::TriangleList, 3, Err("patch list")),
        ("draw/ngg-culling", Topology::TriangleList, 2, Ok(0)),
        ("geometry/isolines", Topology::PatchList, 2, Ok(0)),
        // 42 triangles fill a group, and a step has at most 65,535 groups.
        ("draw/ngg-culling", Topology::TriangleStrip, 3_000_002, Ok(71_429)),
    ] {
        let program = Program::compile(&load(name)?, &Host::default(), &RunOptions::default())?;
        let recipes: Vec<_> = program.shaders.iter().map(|shader| &shader.compiled.recipe).collect();
        let mut launch = Launch::default();
        match (launch.plan(&recipes, &Call::Draw(DrawCall::new(topology, count))), wanted) {
            (Err(error), Err(text)) => assert!(error.to_string().contains(text), "{error}"),
            (Ok(()), Ok(groups)) => {
                assert!(launch.steps().iter().all(|step| step.kind == StepKind::DrawMesh && step.counts[0] <= 65_535));
                assert_eq!(launch.steps().iter().map(|step| step.counts[0]).sum::<u32>(), groups);
            }
            (planned, _) => panic!("{name} with {topology:?} gave {planned:?}"),
        }
    }
    Ok(())
}

#[test]
fn a_bare_file_compiles_and_says_what_was_assumed() -> Result<()> {
    for (name, stage, flag) in [
        ("draw/tessellated-quads", Stage::Hs, "VGT_LS_HS_CONFIG"),
        ("draw/tessellated-quads", Stage::Hs, "VGT_TF_PARAM"),
        ("draw/geometry-sprites", Stage::Gs, "VGT_GS_ONCHIP_CNTL"),
        ("draw/ngg-culling", Stage::Gs, "VGT_GS_ONCHIP_CNTL"),
    ] {
        let mut input = Input::new(&load(name)?.shader(stage).context("no such shader")?.code);
        input.stage = Some(stage);
        let mut compiler = Compiler::default();
        let shader = compiler.analyse(&input, &NoMemory)?;
        assert!(format!("{:?}", shader.assumptions()).contains(flag), "{:?}", shader.assumptions());
        compiler.compile(&shader, &Key::default())?.modules.iter().try_for_each(spirv_val)?;
    }
    Ok(())
}
