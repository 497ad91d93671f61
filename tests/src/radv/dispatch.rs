//! Binds a program's resources as RADV would, and runs RADV's code on the interpreter.
//!
//! Device addresses equal guest addresses, and an image's or sampler's host descriptor is the guest's own.

use ash::vk::DescriptorType as Type;
use rdna_recomp::images::{ImageDescriptor, ImageDim};
use rdna_recomp::resources::Selector;
use rdna_recomp::resources::page_table::{FAULT_RECORD_BYTES, PAGE_BYTES};
use rdna_recomp::resources::{GDS_BYTES, PageTable};
use rdna_recomp::{BindingKind, ParameterBlock, Resolved, Stage, Target};

use anyhow::{Context, Result, bail};
use rdna_recomp_replay::capture::{Region, ShaderCode, Work};
use rdna_recomp_replay::vulkan::{Gpu, pipeline_cache};
use rdna_recomp_replay::{Capture, Outputs, Program, reference};

use super::binary::{Argument, Binary};

/// RADV's 32-bit pointers lie above this. The captures that it compiled use the first few MiB.
const FIRST_ADDRESS: u64 = 0xffff_8000_4000_0000;
/// No region lies here.
const SCRATCH_ADDRESS: u64 = 0x7100_0000_0000;
const SWIZZLE_ENABLE: u32 = 1 << 31;
/// Dword 3 of a V# of raw bytes.
const RAW_BUFFER: u32 = 0x3101_6fac;
const SETS: u32 = 4;
const PUSH_CONSTANT_BYTES: u32 = 256;

/// The dispatch that the driver would make: the guest's memory, and its own above that.
struct Driver {
    capture: Capture,
    next_address: u64,
}

/// Runs a compute `program` that was compiled for `gpu` with subgroups of `lanes`.
pub fn execute(gpu: &Gpu, capture: &Capture, program: &Program, lanes: u32) -> Result<Outputs> {
    let (Work::Dispatch(groups), [shader]) = (&capture.work, &program.shaders[..]) else {
        bail!("only a dispatch can be run through RADV");
    };
    let (module, resolved) = (&shader.compiled.modules[0], &shader.resolved);
    let mut driver = Driver::new(capture);
    let mut bindings: Vec<_> = module.reflection.bindings.iter().enumerate().collect();
    bindings.sort_by_key(|(_, binding)| (binding.set, binding.binding));
    let (mut types, mut sets) = (vec![Type::default(); bindings.len()], vec![Vec::new(); SETS as usize]);
    for (at, binding) in bindings {
        let descriptor;
        (types[at], descriptor) = driver.descriptor(binding.kind, resolved, capture, *groups)?;
        let set = &mut sets[binding.set as usize];
        set.resize(set.len().next_multiple_of(descriptor.len().min(8)), 0);
        set.extend(descriptor);
    }
    let mut push_constants = [0; PUSH_CONSTANT_BYTES as usize / 4];
    if let ParameterBlock::PushConstants { offset, bytes } = module.reflection.parameters {
        let dwords = bytes as usize / 4;
        push_constants[offset as usize / 4..][..dwords].copy_from_slice(&resolved.parameters[..dwords]);
    }
    let binary = Binary::from_cache(&pipeline_cache(gpu, module, &types, lanes)?, lanes)
        .context("the pipeline cache is not laid out as in Mesa 22.3")?;

    let mut code = ShaderCode::new(Stage::Cs, driver.reserve(binary.code.len()), binary.code.clone());
    code.user_data = vec![SCRATCH_ADDRESS as u32, (SCRATCH_ADDRESS >> 32) as u32 | SWIZZLE_ENABLE];
    code.user_data.resize(binary.registers.user_sgpr_count(Stage::Cs) as usize, 0);
    let set_addresses: Vec<_> = sets.iter().map(|set| driver.upload(set) as u32).collect();
    let inlined = (0..push_constants.len()).filter(|&dword| binary.inlines(dword)).map(|dword| push_constants[dword]);
    let mut arguments = vec![
        (Argument::SetTable, vec![driver.upload(&set_addresses) as u32]),
        (Argument::PushConstantPointer, vec![driver.upload(&push_constants) as u32]),
        (Argument::InlinePushConstants, inlined.collect()),
        (Argument::GridSize, groups.to_vec()),
    ];
    arguments.extend((0..).zip(set_addresses).map(|(set, address)| (Argument::Set(set), vec![address])));
    for (argument, values) in arguments {
        binary.sgprs(argument).zip(values).for_each(|(sgpr, value)| code.user_data[sgpr] = value);
    }

    let mut dispatch = driver.capture;
    (dispatch.shaders, dispatch.registers) = (vec![code], binary.registers);
    for (axis, threads) in "XYZ".chars().zip(module.reflection.workgroup_size.unwrap_or([1; 3])) {
        dispatch.registers.set_named(&format!("COMPUTE_NUM_THREAD_{axis}"), threads)?;
    }
    let mut outputs = reference::run(&dispatch)?;
    outputs.data.truncate(capture.memory.len());
    Ok(outputs)
}

impl Driver {
    fn new(guest: &Capture) -> Self {
        let mut capture = Capture { target: Target::Gfx1030, ..guest.clone() };
        capture
            .memory
            .extend(guest.shaders.iter().map(|shader| Region::new("code", shader.address, shader.code.clone())));
        Self { capture, next_address: FIRST_ADDRESS }
    }

    fn reserve(&mut self, bytes: usize) -> u64 {
        let address = self.next_address;
        self.next_address += (bytes as u64 + 1).next_multiple_of(PAGE_BYTES);
        address
    }

    fn upload(&mut self, dwords: &[u32]) -> u64 {
        let address = self.reserve(size_of_val(dwords));
        self.capture.memory.push(Region::new("driver", address, bytemuck::cast_slice(dwords).to_vec()));
        address
    }

    fn buffer(&mut self, dwords: &[u32]) -> Vec<u32> {
        buffer_descriptor(self.upload(dwords), size_of_val(dwords) as u64)
    }

    /// The binding's type, and what it takes up in its set.
    fn descriptor(
        &mut self,
        kind: BindingKind,
        resolved: &Resolved,
        guest: &Capture,
        groups: [u32; 3],
    ) -> Result<(Type, Vec<u32>)> {
        let zeros = |bytes: u32| vec![0; bytes as usize / 4];
        Ok(match kind {
            BindingKind::Buffer { index } | BindingKind::Constants { index } => {
                let range = resolved.buffers[index as usize];
                (rdna_recomp::vulkan::descriptor_type(kind), buffer_descriptor(range.address, range.bytes))
            }
            BindingKind::Parameters => (Type::UNIFORM_BUFFER, self.buffer(&resolved.parameters)),
            BindingKind::PageTable => (Type::STORAGE_BUFFER, self.buffer(page_table(guest)?.words())),
            BindingKind::FaultRecord => (Type::STORAGE_BUFFER, self.buffer(&zeros(FAULT_RECORD_BYTES))),
            BindingKind::Gds => (Type::STORAGE_BUFFER, self.buffer(&zeros(GDS_BYTES))),
            BindingKind::LdsSpill { bytes_per_group } => {
                (Type::STORAGE_BUFFER, self.buffer(&zeros(bytes_per_group * groups.iter().product::<u32>())))
            }
            BindingKind::Image { index, usage } if usage.access.is_storage() => {
                (Type::STORAGE_IMAGE, storage_view(resolved.images[index as usize]))
            }
            // The second half is for FMASK.
            BindingKind::Image { index, .. } => {
                (Type::SAMPLED_IMAGE, [resolved.images[index as usize].0, [0; 8]].concat())
            }
            BindingKind::Sampler { index, .. } => (Type::SAMPLER, resolved.samplers[index as usize].0.to_vec()),
            _ => bail!("{kind:?} cannot be bound for RADV"),
        })
    }
}

/// A storage view has no swizzle and every slice, since the module sees to both.
fn storage_view(image: ImageDescriptor) -> Vec<u32> {
    use ImageDescriptor as T;
    let mut words = image.0;
    let slices = [(T::SLICED, 0), (T::BASE_LAYER, 0), (T::DEPTH, image.extent()[2] - 1)];
    let slices = slices.into_iter().filter(|_| image.dim() == Some(ImageDim::D3));
    for (field, value) in slices.chain([(T::SELECTORS, Selector::pack(Selector::IDENTITY))]) {
        words[field.word] ^= (field.get(&words) ^ value) << field.shift;
    }
    words.to_vec()
}

fn buffer_descriptor(address: u64, bytes: u64) -> Vec<u32> {
    let records = bytes.next_multiple_of(4).min(u32::MAX.into());
    vec![address as u32, u32::from((address >> 32) as u16), records as u32, RAW_BUFFER]
}

fn page_table(capture: &Capture) -> Result<PageTable> {
    let mut table = PageTable::new();
    for (address, bytes) in capture.mapped().filter(|(_, bytes)| !bytes.is_empty()) {
        let start = address / PAGE_BYTES * PAGE_BYTES;
        let size = (address + bytes.len() as u64).next_multiple_of(PAGE_BYTES) - start;
        table.map(start, size, start, true)?;
    }
    Ok(table)
}
