//! Finds all that a dispatch or draw reaches, by translating its shaders as an emulator does.

use std::io;
use std::path::Path;

use rdna_recomp_abi::{ADDRESS_MASK, GuestMemory};
use rdna_recomp_runtime::launch::{BufferSource, Call, DrawCall, Launch, Topology};
use rdna_recomp_runtime::resources::BindingKind;
use rdna_recomp_state::{Registers, Stage, reg};
use serde_json::{Value, json};

use super::folder::{Contents, Region};
use super::memory::Gathered;
use super::reproducer::Translation;
use super::{Capture, ImageLevel};
use crate::recording::Recording;
use crate::{Compiler, Input, VERSION};

pub(super) fn invalid(message: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, message.into())
}

impl Compiler {
    /// Saves a whole dispatch or draw to `folder`: its shaders and registers, this compiler's host profile, and the
    /// tables, buffers, indices and texels that it reaches. `recomp run folder -o out` replays it.
    ///
    /// `memory` and `read_texels` must give what the GPU would see before the draw, so finish earlier work first.
    /// `read_texels` fills its slice, or returns false. A shader that is refused is saved too, so that the tool meets
    /// the same fault.
    ///
    /// Returns a sentence for each thing that the capture lacks. Its description holds them too.
    ///
    /// # Errors
    /// A file could not be written. Or, with [`io::ErrorKind::InvalidInput`], the shaders do not suit the call, the
    /// indices are unreadable, or a capture cannot describe the targets.
    pub fn save_capture(
        &mut self,
        capture: &Capture,
        memory: &dyn GuestMemory,
        read_texels: &dyn Fn(&ImageLevel, &mut [u8]) -> bool,
        folder: &Path,
    ) -> io::Result<Vec<String>> {
        let recording = Recording::new(memory);
        let translate = |input: &Input| {
            let mut input = input.clone();
            input.registers.merge(&capture.registers);
            self.translate_definitely(&input, &recording)
        };
        let mut stages: Vec<_> = capture.shaders.iter().map(translate).collect();
        stages.sort_by_key(|stage| pipeline_order(stage.stage));
        check_stages(&stages, &capture.call)?;
        let registers = all_registers(capture, &stages);

        let pictures = capture.targets.pictures();
        let mut gathered = Gathered::around_code(stages.iter().map(|stage| &stage.input));
        let texels = pictures.iter().flat_map(|(_, pictures)| [&pictures.before, &pictures.after]).flatten();
        gathered.spend(texels.map(|texels| texels.len() as u64).sum());
        let work = match &capture.call {
            Call::Dispatch(groups) => ("dispatch", json!({ "groups": groups })),
            Call::Draw(call) => ("draw", draw(capture.targets.json()?, call, &registers, memory, &mut gathered)?),
            _ => return Err(invalid("a capture holds a direct dispatch or draw: read the counts back first")),
        };
        let descriptors = stages.iter().flat_map(|stage| &stage.resolved.images).chain(&capture.more_images);
        let images = gathered.add_images(descriptors.copied().collect(), read_texels);
        let buffers = buffers(capture, &stages, memory, &mut gathered);
        gathered.add_ranges(recording.into_ranges().chain(buffers), memory);
        gathered.gaps.extend(stages.iter().flat_map(|stage| unknown_to_the_cpu(capture, stage)));

        let refusals = stages.iter().filter_map(|it| Some(format!("{}: {}", it.stage, it.compiled.as_ref().err()?)));
        let saver = format!("Saved by rdna-recomp {VERSION} with {:?}", self.options());
        let lines = [capture.description.clone(), saver].into_iter().filter(|line| !line.is_empty());
        let lacks = gathered.gaps.iter().map(|gap| format!("Incomplete: {gap}"));
        let contents = Contents {
            description: &lines.chain(refusals).chain(lacks).collect::<Vec<_>>().join("\n"),
            target: stages[0].target,
            host: Some(self.host()),
            shaders: &stages.iter().map(|stage| (stage.stage, stage.input.clone())).collect::<Vec<_>>(),
            registers: &registers,
            memory: &gathered.regions,
            images,
            pictures,
            work,
        };
        contents.write(folder).map(|()| gathered.gaps)
    }
}

fn pipeline_order(stage: Stage) -> u32 {
    match stage {
        Stage::Hs => 0,
        Stage::Ps => 2,
        _ => 1,
    }
}

fn check_stages(stages: &[Translation], call: &Call) -> io::Result<()> {
    let is_dispatch = matches!(call, Call::Dispatch(_));
    let fits = !stages.is_empty()
        && stages.iter().all(|it| (it.stage == Stage::Cs) == is_dispatch)
        && stages.is_sorted_by(|a, b| pipeline_order(a.stage) < pipeline_order(b.stage));
    if !fits {
        return Err(invalid("a dispatch has one `cs`; a draw has `vs` or `gs`, `hs` and `ps`, at most one of each"));
    }
    if stages.iter().enumerate().any(|(n, a)| stages[..n].iter().any(|b| a.input.code_address == b.input.code_address))
    {
        return Err(invalid("two shaders have the same code address"));
    }
    Ok(())
}

/// What was inferred for one stage must not replace what was given for another.
fn all_registers(capture: &Capture, stages: &[Translation]) -> Registers {
    let mut registers = Registers::new();
    stages.iter().for_each(|stage| registers.merge(&stage.input.registers));
    capture.shaders.iter().for_each(|input| registers.merge(&input.registers));
    registers.merge(&capture.registers);
    for Translation { stage, input, .. } in stages {
        let lanes = input.registers.wave_size(*stage);
        if registers.wave_size(*stage) != lanes {
            registers.set_field(stage.wave32_field(), (lanes == 32).into());
        }
    }
    registers
}

/// Adds the call's counts to `json`, which describes the targets, and its indices to `gathered`.
fn draw(
    mut json: Value,
    call: &DrawCall,
    registers: &Registers,
    memory: &dyn GuestMemory,
    gathered: &mut Gathered,
) -> io::Result<Value> {
    json["topology"] = json!(call.topology);
    json["vertex_count"] = call.count.into();
    json["instance_count"] = call.instances.into();
    json["first_vertex"] = call.first_vertex.into();
    json["first_instance"] = call.first_instance.into();
    if call.topology == Topology::PatchList {
        json["patch_control_points"] = registers.field(reg::VGT_LS_HS_CONFIG::HS_NUM_INPUT_CP).into();
    }
    let Some(indices) = call.indices else { return Ok(json) };
    let (address, bits) = (indices.address & ADDRESS_MASK, 8 * indices.ty.bytes());
    let size = u64::from(call.count) * u64::from(indices.ty.bytes());
    gathered.reserve(address..address + size).map_err(|why| invalid(format!("the index buffer {why}")))?;
    let mut bytes = vec![0; size as usize];
    if size != 0 && !memory.read(address, &mut bytes) {
        return Err(invalid(format!("the indices at {address:#x} are unreadable")));
    }
    let restarts = indices.restart == Some(u32::MAX >> (32 - bits));
    if let Some(index) = indices.restart.filter(|&index| !restarts && u64::from(index) >> bits == 0) {
        gathered.gaps.push(format!("the restart index {index:#x} is not all ones, so a replay does not restart"));
    }
    gathered.regions.push(Region::new("indices", address, bytes));
    json["indices"] = json!({ "memory": "indices", "type": format!("u{bits}"), "restart": restarts });
    Ok(json)
}

/// All that is bound, and what the caller added, as (address, bytes).
fn buffers(
    capture: &Capture,
    stages: &[Translation],
    memory: &dyn GuestMemory,
    gathered: &mut Gathered,
) -> Vec<(u64, u64)> {
    let mut ranges = launch_ranges(&capture.call, stages);
    for range in stages.iter().flat_map(|stage| &stage.resolved.buffers).filter(|range| range.bytes != 0) {
        let (address, limit) = (range.address, capture.buffer_limit);
        if range.bytes > limit && memory.read(address + limit, &mut [0]) {
            gathered.gaps.push(format!("only the first {limit} bytes of the buffer at {address:#x} were saved"));
        }
        let mut images = gathered.regions.iter().filter(|region| region.name.starts_with("image"));
        if let Some(image) = images.find(|image| (image.address..image.end()).contains(&address)) {
            let base = image.address;
            gathered.gaps.push(format!("the buffer at {address:#x} holds the linear texels of the image at {base:#x}"));
        }
        ranges.push((address, range.bytes.min(limit)));
    }
    ranges.extend(capture.more_memory.iter().map(|range| (range.address, range.bytes)));
    ranges
}

/// The guest memory that generated shaders read, such as the tessellation factors.
fn launch_ranges(call: &Call, stages: &[Translation]) -> Vec<(u64, u64)> {
    let recipes: Option<Vec<_>> = stages.iter().map(|stage| Some(&stage.compiled.as_ref().ok()?.recipe)).collect();
    let mut launch = Launch::default();
    if recipes.is_none_or(|recipes| launch.plan(&recipes, call).is_err()) {
        return Vec::new();
    }
    let range = |kind| match kind {
        BindingKind::Launch(buffer) => match launch.buffer(buffer) {
            BufferSource::Guest { address, size } => Some((address, size)),
            _ => None,
        },
        _ => None,
    };
    stages.iter().flat_map(Translation::bindings).filter_map(range).collect()
}

fn unknown_to_the_cpu(capture: &Capture, stage: &Translation) -> impl Iterator<Item = String> {
    let binds = |wanted| stage.bindings().any(|kind| kind == wanted);
    let gaps = [
        (binds(BindingKind::PageTable) && capture.more_memory.is_empty(), "follows pointers", "no further memory"),
        (binds(BindingKind::DescriptorTable) && capture.more_images.is_empty(), "chooses images", "no further images"),
    ];
    let gaps = gaps.into_iter().filter(|&(applies, ..)| applies);
    gaps.map(|(_, does, lacks)| format!("the `{}` shader {does} on the GPU, and you listed {lacks}", stage.stage))
}
