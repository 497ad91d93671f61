//! A capture's work and registers, in sentences.

use rdna_recomp::{Registers, Stage, reg};
use rdna_recomp_replay::Capture;
use rdna_recomp_replay::capture::{Draw, ShaderCode, Work};
use serde::Serialize;

use crate::words::{count, list};

#[derive(Debug, Clone, Serialize)]
pub struct RegisterValue {
    pub name: String,
    pub value: u32,
    /// Those that are not zero, as `NAME=VALUE`.
    pub fields: Vec<String>,
}

pub(super) fn registers(registers: &Registers) -> Vec<RegisterValue> {
    let describe = |(register, value): (rdna_recomp::Register, u32)| {
        let fields = register.fields().iter().filter(|field| field.extract(value) != 0);
        let fields = fields.map(|field| format!("{}={}", field.name(), field.extract(value))).collect();
        RegisterValue { name: register.to_string(), value, fields }
    };
    registers.iter().map(describe).collect()
}

/// The words whose condition holds.
fn those<const N: usize>(choices: [(bool, &str); N]) -> impl Iterator<Item = String> {
    choices.into_iter().filter(|choice| choice.0).map(|choice| choice.1.to_owned())
}

pub(super) fn work(capture: &Capture) -> Vec<String> {
    let mut lines = match &capture.work {
        Work::Dispatch([x, y, z]) => vec![format!("dispatch of {x}x{y}x{z} workgroups")],
        Work::Draw(it) => draw(it),
    };
    let bytes: usize = capture.memory.iter().map(|region| region.bytes.len()).sum();
    let (regions, images) = (count(capture.memory.len() as u64, "region"), count(capture.images.len() as u64, "image"));
    lines.push(format!("{} of memory in {regions}, with {images}", count(bytes as u64, "byte")));
    lines
}

fn draw(draw: &Draw) -> Vec<String> {
    let Draw { topology, vertex_count, first_vertex, first_instance, width, height, rasterizer, .. } = draw;
    let indices = draw.indices.as_ref().map(|indices| format!("{} indices in `{}`", indices.ty, indices.memory));
    let call = [
        format!(
            "draw of a {topology}: {vertex_count} {} from vertex {first_vertex}",
            indices.as_deref().unwrap_or("vertices")
        ),
        format!("{} from {first_instance}", count(draw.instance_count, "instance")),
    ];
    let size = [format!("{width}x{height} pixels")].into_iter();
    let counts = [(draw.layers, "layer"), (draw.samples, "sample")];
    let counts = counts.into_iter().filter_map(|(number, noun)| Some(count(number.filter(|&n| n != 1)?, noun)));
    let facing = those([
        (rasterizer.cull_front, "front faces culled"),
        (rasterizer.cull_back, "back faces culled"),
        (rasterizer.clockwise, "clockwise faces the front"),
        (rasterizer.flip_y, "y points up"),
    ]);
    let mut lines = vec![list(call), list(size.chain(counts).chain(facing))];
    for target in &draw.color_targets {
        let blend =
            target.blend.as_ref().map(|[source, destination]| format!(", blended with {source} and {destination}"));
        lines.push(format!("`{}` is {}{}", target.name, target.format, blend.unwrap_or_default()));
    }
    lines.extend(
        draw.depth_target.iter().map(|it| format!("`{}` is {}, tested with {}", it.name, it.format, it.compare)),
    );
    lines
}

pub(super) fn stage(code: &ShaderCode, registers: &Registers) -> Vec<String> {
    let stage = code.stage;
    let lanes = registers.wave_size(stage);
    let vgprs = (registers.field(stage.vgprs_field()) + 1) * (256 / lanes);
    let mut lines = vec![
        format!(
            "{} of code at {:#x}, wave{lanes}, {vgprs} VGPRs, {}",
            count(code.code.len() as u64, "byte"),
            code.address,
            count(registers.user_sgpr_count(stage), "user SGPR")
        ),
        floats(stage, registers),
    ];
    lines
        .extend(code.back.iter().map(|(address, back)| format!("a back half of {} bytes at {address:#x}", back.len())));
    match stage {
        Stage::Cs => lines.push(compute(registers)),
        Stage::Ps => lines.extend(pixel(registers)),
        Stage::Hs => lines.push(hull(registers)),
        _ => lines.extend(vertex(stage, registers)),
    }
    lines
}

fn floats(stage: Stage, registers: &Registers) -> String {
    let mode = registers.field(stage.float_mode_field());
    let width = |name: &str, shift: u32| {
        let rounding = ["to nearest", "up", "down", "to zero"][(mode >> shift & 3) as usize];
        let denormals =
            ["flushed", "flushed in results", "flushed in operands", "kept"][(mode >> (4 + shift) & 3) as usize];
        format!("{name} rounds {rounding} with denormals {denormals}")
    };
    let flags = those([
        (registers.flag(stage.dx10_clamp_field()), "clamp turns NaN into 0"),
        (registers.flag(stage.ieee_mode_field()), "IEEE mode"),
    ]);
    [width("f32", 0), width("f16/f64", 2)].into_iter().chain(flags).collect::<Vec<_>>().join("; ")
}

fn compute(registers: &Registers) -> String {
    let sizes = [reg::COMPUTE_NUM_THREAD_X, reg::COMPUTE_NUM_THREAD_Y, reg::COMPUTE_NUM_THREAD_Z];
    let [x, y, z] = sizes.map(|size| reg::COMPUTE_NUM_THREAD_X::NUM_THREAD_FULL.extract(registers.get(size)));
    format!(
        "workgroups of {x}x{y}x{z} threads, with {} bytes of LDS",
        512 * registers.field(reg::COMPUTE_PGM_RSRC2::LDS_SIZE)
    )
}

fn hull(registers: &Registers) -> String {
    use reg::{VGT_LS_HS_CONFIG as CONFIG, VGT_TF_PARAM as TF};
    let domain = ["isolines", "triangles", "quads", "an invalid domain"][registers.field(TF::TYPE) as usize];
    let spacings = ["integer", "power-of-two", "fractional odd", "fractional even"];
    let spacing = spacings.get(registers.field(TF::PARTITIONING) as usize).unwrap_or(&"invalid");
    let [inputs, outputs] = [CONFIG::HS_NUM_INPUT_CP, CONFIG::HS_NUM_OUTPUT_CP].map(|field| registers.field(field));
    format!("patches of {inputs} control points in and {outputs} out, cut into {domain} with {spacing} spacing")
}

fn vertex(stage: Stage, registers: &Registers) -> [String; 2] {
    use reg::{PA_CL_VS_OUT_CNTL as OUT, SPI_VS_OUT_CONFIG as CONFIG, VGT_SHADER_STAGES_EN as STAGES};
    let kind = match stage {
        Stage::Vs => "a legacy vertex shader".into(),
        _ if registers.flag(STAGES::GS_EN) => {
            format!("an NGG geometry shader that emits up to {} vertices", registers.get(reg::VGT_GS_MAX_VERT_OUT))
        }
        _ if registers.flag(STAGES::PRIMGEN_PASSTHRU_EN) => {
            "an NGG vertex shader that passes its primitives through".into()
        }
        _ => "an NGG vertex shader that builds its own primitives".into(),
    };
    let parameters = (registers.field(CONFIG::VS_EXPORT_COUNT) + 1) * u32::from(!registers.flag(CONFIG::NO_PC_EXPORT));
    let more = those([
        (registers.flag(OUT::USE_VTX_POINT_SIZE), "a point size"),
        (registers.flag(OUT::USE_VTX_RENDER_TARGET_INDX), "a layer"),
        (registers.flag(OUT::USE_VTX_VIEWPORT_INDX), "a viewport"),
        (registers.flag(OUT::CLIP_DIST_ENA), "clip distances"),
        (registers.flag(OUT::CULL_DIST_ENA), "cull distances"),
    ]);
    [kind, format!("exports a position, {}", list([count(parameters, "parameter")].into_iter().chain(more)))]
}

fn pixel(registers: &Registers) -> Vec<String> {
    use reg::{DB_SHADER_CONTROL as DB, SPI_PS_INPUT_CNTL as INPUT};
    const FORMATS: [&str; 10] = [
        "",
        "32_R",
        "32_GR",
        "32_AR",
        "FP16_ABGR",
        "UNORM16_ABGR",
        "SNORM16_ABGR",
        "UINT16_ABGR",
        "SINT16_ABGR",
        "32_ABGR",
    ];
    let inputs = reg::SPI_PS_INPUT_ENA.fields().iter().filter(|&&field| registers.flag(field));
    let inputs = inputs.map(|field| field.name().trim_end_matches("_ENA").to_lowercase().replace('_', " "));
    let attribute = |n: u32| {
        let is_flat = registers.flag(INPUT::FLAT_SHADE.at(n));
        let source = match registers.field(INPUT::OFFSET.at(n)) {
            offset @ ..32 => format!("{}param{offset}", if is_flat { "flat " } else { "" }),
            offset if is_flat => format!("each vertex's param{}", offset % 32),
            _ => ["(0, 0, 0, 0)", "(0, 0, 0, 1)", "(1, 1, 1, 0)", "(1, 1, 1, 1)"]
                [registers.field(INPUT::DEFAULT_VAL.at(n)) as usize]
                .into(),
        };
        format!("attr{n} = {source}{}", if registers.flag(INPUT::FP16_INTERP_MODE.at(n)) { " as f16" } else { "" })
    };
    let attributes = (0..registers.field(reg::SPI_PS_IN_CONTROL::NUM_INTERP).min(32)).map(attribute);
    let colors =
        (0..8).map(|n| (n, registers.get(reg::SPI_SHADER_COL_FORMAT) >> (4 * n) & 15)).filter(|color| color.1 != 0);
    let colors =
        colors.map(|(n, format)| format!("mrt{n} as {}", FORMATS.get(format as usize).unwrap_or(&"a reserved format")));
    let depth = those([
        (registers.flag(DB::Z_EXPORT_ENABLE), "depth"),
        (registers.flag(DB::STENCIL_TEST_VAL_EXPORT_ENABLE), "stencil"),
        (registers.flag(DB::MASK_EXPORT_ENABLE), "a sample mask"),
    ]);
    let modes = those([
        (registers.flag(DB::KILL_ENABLE), "may kill pixels"),
        (registers.flag(DB::DEPTH_BEFORE_SHADER), "runs after the depth test"),
    ]);
    let lists = [
        ("starts with ", list(inputs)),
        ("reads ", list(attributes)),
        ("exports ", list(colors.chain(depth))),
        ("", list(modes)),
    ];
    lists.into_iter().filter(|(_, items)| !items.is_empty()).map(|(verb, items)| format!("{verb}{items}")).collect()
}
