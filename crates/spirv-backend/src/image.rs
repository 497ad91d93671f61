//! Images and samplers.

use rdna_recomp_host::Feature;
use rdna_recomp_ir::image::{Action, DescriptorPlace, HostImage, ImageInfo, Operands, texel_offset};
use rdna_recomp_ir::{Global, GlobalId, Op as Ir, Value};
use rdna_recomp_state::images::{ImageAccess, ImageDim, TexelKind};
use smallvec::SmallVec;
use spirv::{Capability, Decoration, Dim, ImageFormat, ImageOperands, Op, Scope, StorageClass};

use crate::kind::{Kind, Scalar};
use crate::module::Id;
use crate::writer::{Typed, Writer};

type Words = SmallVec<[Id; 12]>;

/// One host image instruction.
struct Texture {
    info: ImageInfo,
    operands: Operands,
    image: HostImage,
    /// To the image's descriptor.
    pointer: Id,
    /// How many components the result has.
    count: usize,
}

pub fn write(w: &mut Writer<'_>, value: Value) -> Option<Typed> {
    let f = w.f;
    if !matches!(f.op(value), Ir::Texture | Ir::TextureQuad | Ir::TextureWrite) {
        return None;
    }
    let &[image_id, image_element, sampler_id, sampler_element] = f.args(value).first_chunk()?;
    let global = GlobalId(f.constant(image_id)? as u32);
    let Global::Image(image) = f.globals[global] else { return None };
    let image_type = declare_type(w, image);
    let variable = w.global(global, |w| declare_image(w, image, image_type));
    let texture = Texture {
        info: ImageInfo::from_imm(f[value].imm()),
        operands: Operands::of(f, value, |arg| arg),
        image,
        pointer: element_pointer(w, variable, image.place, image_type, image_element),
        count: f.ty(value).components(),
    };
    if texture.info.action == Action::Atomic {
        return texture.atomic(w);
    }
    let loaded = texture.descriptor(w, Op::Load, image_type, &[texture.pointer]);
    if !texture.info.has_sampler() {
        return Some(texture.without_sampler(w, loaded));
    }

    let global = GlobalId(f.constant(sampler_id)? as u32);
    let Global::Sampler(place) = f.globals[global] else { return None };
    let sampler_type = w.module.intern_type(Op::TypeSampler, &[]);
    let variable =
        w.global(global, |w| declare(w, place, sampler_type, Capability::SampledImageArrayNonUniformIndexing));
    let pointer = element_pointer(w, variable, place, sampler_type, sampler_element);
    let sampler = w.raw(Op::Load, sampler_type, &[pointer]);
    let combined_type = w.module.intern_type(Op::TypeSampledImage, &[image_type]);
    let combined = texture.descriptor(w, Op::SampledImage, combined_type, &[loaded, sampler]);
    if place.array {
        w.module.decorate(sampler, Decoration::NonUniform, &[]);
        if !image.place.array {
            w.module.decorate(combined, Decoration::NonUniform, &[]);
        }
    }
    Some(texture.with_sampler(w, combined))
}

fn texel_scalar(image: HostImage) -> Scalar {
    match (image.access, image.kind) {
        (ImageAccess::Atomic64, _) => Scalar::U64,
        (_, TexelKind::Float) => Scalar::F32,
        (_, TexelKind::Uint) => Scalar::U32,
        (_, TexelKind::Sint) => Scalar::I32,
    }
}

/// The declaration for a `VkFormat`, and whether it is one of the extended formats.
fn storage_format(vulkan: u32) -> Option<(ImageFormat, bool)> {
    use ImageFormat::*;
    #[rustfmt::skip]
    const USUAL: [(u32, ImageFormat); 13] = [
        (37, Rgba8), (38, Rgba8Snorm), (41, Rgba8ui), (42, Rgba8i), (95, Rgba16ui), (96, Rgba16i), (97, Rgba16f),
        (98, R32ui), (99, R32i), (100, R32f), (107, Rgba32ui), (108, Rgba32i), (109, Rgba32f),
    ];
    #[rustfmt::skip]
    const EXTENDED: [(u32, ImageFormat); 26] = [
        (9, R8), (10, R8Snorm), (13, R8ui), (14, R8i), (16, Rg8), (17, Rg8Snorm), (20, Rg8ui), (21, Rg8i),
        (64, Rgb10A2), (68, Rgb10a2ui), (70, R16), (71, R16Snorm), (74, R16ui), (75, R16i), (76, R16f), (77, Rg16),
        (78, Rg16Snorm), (81, Rg16ui), (82, Rg16i), (83, Rg16f), (91, Rgba16), (92, Rgba16Snorm), (101, Rg32ui),
        (102, Rg32i), (103, Rg32f), (122, R11fG11fB10f),
    ];
    let find = |list: &[(u32, ImageFormat)]| list.iter().find(|row| row.0 == vulkan).map(|row| row.1);
    find(&USUAL).map(|format| (format, false)).or(find(&EXTENDED).map(|format| (format, true)))
}

fn declare_type(w: &mut Writer<'_>, image: HostImage) -> Id {
    let HostImage { dim, access, .. } = image;
    let shape = if dim.is_cube() { Dim::DimCube } else { [Dim::Dim1D, Dim::Dim2D, Dim::Dim3D][dim.axes() - 1] };
    let format = match access {
        ImageAccess::Atomic32 => ImageFormat::R32ui,
        ImageAccess::Atomic64 => ImageFormat::R64ui,
        _ => storage_format(image.format).map_or(ImageFormat::Unknown, |(format, _)| format),
    };
    let (texel, depth) = (w.module.kind(Kind::of(texel_scalar(image), 1)), access == ImageAccess::Compared);
    let sampled = 1 + u32::from(access.is_storage());
    let operands =
        [texel, shape as u32, depth.into(), dim.is_array().into(), dim.is_msaa().into(), sampled, format as u32];
    w.module.intern_type(Op::TypeImage, &operands)
}

fn declare_image(w: &mut Writer<'_>, image: HostImage, image_type: Id) -> Id {
    use Capability::*;
    let storage = image.access.is_storage();
    let capabilities: &[Capability] = match (image.dim, storage) {
        (ImageDim::D1 | ImageDim::D1Array, false) => &[Sampled1D],
        (ImageDim::D1 | ImageDim::D1Array, true) => &[Image1D],
        (ImageDim::CubeArray, _) => &[SampledCubeArray],
        (ImageDim::D2Msaa, true) => &[StorageImageMultisample],
        (ImageDim::D2MsaaArray, true) => &[StorageImageMultisample, ImageMSArray],
        _ => &[],
    };
    capabilities.iter().for_each(|&capability| w.module.capability(capability));
    if image.access == ImageAccess::Atomic64 {
        w.module.capability(Int64Atomics);
        w.module.capability(Int64ImageEXT);
        w.module.extension("SPV_EXT_shader_image_int64");
    }
    let indexing = if storage { StorageImageArrayNonUniformIndexing } else { SampledImageArrayNonUniformIndexing };
    let variable = declare(w, image.place, image_type, indexing);
    let declared = storage_format(image.format);
    if declared.is_some_and(|(_, is_extended)| is_extended) {
        w.module.capability(StorageImageExtendedFormats);
    }
    let unformatted = matches!(image.access, ImageAccess::Storage | ImageAccess::StorageBits) && declared.is_none();
    for (decoration, applies) in [
        // One image has a binding for each way that it is used.
        (Decoration::Aliased, storage),
        (Decoration::Coherent, image.coherent),
        // The guest may be waiting for a texel to change.
        (Decoration::Volatile, image.coherent),
        (Decoration::NonReadable, unformatted && !w.host.has(Feature::ImageReadWithoutFormat)),
    ] {
        if applies {
            w.module.decorate(variable, decoration, &[]);
        }
    }
    variable
}

fn declare(w: &mut Writer<'_>, place: DescriptorPlace, mut pointee: Id, indexing: Capability) -> Id {
    if place.array {
        for capability in [Capability::RuntimeDescriptorArray, Capability::ShaderNonUniform, indexing] {
            w.module.capability(capability);
        }
        pointee = w.module.intern_type(Op::TypeRuntimeArray, &[pointee]);
    }
    let variable = w.module.variable(StorageClass::UniformConstant, pointee, None);
    w.module.decorate(variable, Decoration::DescriptorSet, &[place.set]);
    w.module.decorate(variable, Decoration::Binding, &[place.binding]);
    variable
}

/// Even a wave's own choice of element is not uniform in Vulkan's sense, which spans the draw.
fn element_pointer(w: &mut Writer<'_>, variable: Id, place: DescriptorPlace, pointee: Id, element: Value) -> Id {
    if !place.array {
        return variable;
    }
    let (pointer_type, index) = (w.module.pointer(StorageClass::UniformConstant, pointee), w.int(element));
    let pointer = w.raw(Op::AccessChain, pointer_type, &[variable, index]);
    w.module.decorate(pointer, Decoration::NonUniform, &[]);
    pointer
}

fn compose(w: &mut Writer<'_>, parts: &[Value], scalar: Scalar) -> Id {
    let ids = w.get_all(parts, Kind::of(scalar, 1));
    if let [only] = ids[..] { only } else { w.op(Op::CompositeConstruct, Kind::of(scalar, ids.len()), &ids).id }
}

impl Texture {
    /// An instruction whose result stands for the image.
    fn descriptor(&self, w: &mut Writer<'_>, op: Op, result_type: Id, operands: &[Id]) -> Id {
        let id = w.raw(op, result_type, operands);
        if self.image.place.array {
            w.module.decorate(id, Decoration::NonUniform, &[]);
        }
        id
    }

    fn texel(&self) -> Kind {
        Kind::of(texel_scalar(self.image), self.count)
    }

    fn without_sampler(&self, w: &mut Writer<'_>, image: Id) -> Typed {
        let mut words = Words::from_slice(&[image]);
        let query = match (self.info.action, self.operands.lod) {
            (Action::QueryLevels, _) => Op::ImageQueryLevels,
            (Action::QuerySamples, _) => Op::ImageQuerySamples,
            (Action::QuerySize, None) => Op::ImageQuerySize,
            (Action::QuerySize, Some(level)) => {
                words.push(w.int(level));
                Op::ImageQuerySizeLod
            }
            _ => return self.transfer(w, words),
        };
        w.module.capability(Capability::ImageQuery);
        w.op(query, Kind::of(Scalar::U32, self.count), &words)
    }

    fn transfer(&self, w: &mut Writer<'_>, mut words: Words) -> Typed {
        words.push(compose(w, &self.operands.coordinates, Scalar::U32));
        let stores = self.info.action == Action::Store;
        if stores {
            words.push(compose(w, &self.operands.data, texel_scalar(self.image)));
        }
        self.push_operands(w, &mut words, Kind::U32);
        if self.image.access.is_storage() && storage_format(self.image.format).is_none() {
            use Capability::*;
            w.module.capability(if stores { StorageImageWriteWithoutFormat } else { StorageImageReadWithoutFormat });
        }
        if stores {
            w.effect(Op::ImageWrite, &words)
        } else if self.image.access.is_storage() {
            w.op(Op::ImageRead, self.texel(), &words)
        } else {
            w.op(Op::ImageFetch, self.texel(), &words)
        }
    }

    fn with_sampler(&self, w: &mut Writer<'_>, combined: Id) -> Typed {
        let Operands { coordinates, reference, lod, gradients, .. } = &self.operands;
        let mut words = Words::from_slice(&[combined, compose(w, coordinates, Scalar::F32)]);
        words.extend(reference.map(|reference| w.float(reference)));
        let op = match (self.info.action, reference.is_some(), lod.is_some() || gradients.is_some()) {
            (Action::QueryLod, ..) => {
                w.module.capability(Capability::ImageQuery);
                return w.op(Op::ImageQueryLod, Kind::of(Scalar::F32, 2), &words);
            }
            (Action::Gather, true, _) => Op::ImageDrefGather,
            (Action::Gather, false, _) => {
                words.push(w.module.u32(self.info.variant.into()));
                Op::ImageGather
            }
            (_, false, false) => Op::ImageSampleImplicitLod,
            (_, false, true) => Op::ImageSampleExplicitLod,
            (_, true, false) => Op::ImageSampleDrefImplicitLod,
            (_, true, true) => Op::ImageSampleDrefExplicitLod,
        };
        self.push_operands(w, &mut words, Kind::F32);
        w.op(op, self.texel(), &words)
    }

    /// Appends the optional operands, in the order of their bits.
    fn push_operands(&self, w: &mut Writer<'_>, words: &mut Words, lod_kind: Kind) {
        let Operands { bias, lod, gradients, offset, sample, min_lod, .. } = &self.operands;
        let (mut mask, start) = (ImageOperands::NONE, words.len());
        let mut push = |bit, id: Option<Id>| {
            mask |= if id.is_some() { bit } else { ImageOperands::NONE };
            words.extend(id);
        };
        push(ImageOperands::BIAS, bias.map(|bias| w.float(bias)));
        push(ImageOperands::LOD, lod.map(|lod| w.get(lod, lod_kind)));
        for slopes in gradients.iter().flatten() {
            push(ImageOperands::GRAD, Some(compose(w, slopes, Scalar::F32)));
        }
        let offsets = offset.and_then(|offset| w.f.constant(offset));
        push(ImageOperands::CONST_OFFSET, offsets.map(|offsets| self.constant_offset(w, offsets as u32)));
        push(ImageOperands::SAMPLE, sample.map(|sample| w.int(sample)));
        push(ImageOperands::MIN_LOD, min_lod.map(|min_lod| w.float(min_lod)));
        if min_lod.is_some() {
            w.module.capability(Capability::MinLod);
        }
        if !mask.is_empty() {
            words.insert(start, mask.bits());
        }
    }

    fn constant_offset(&self, w: &mut Writer<'_>, offsets: u32) -> Id {
        let axes = self.image.dim.axes();
        let part = |axis| w.module.constant(Kind::of(Scalar::I32, 1), u64::from(texel_offset(offsets, axis) as u32));
        let parts: Words = (0..axes).map(part).collect();
        if let [only] = parts[..] {
            return only;
        }
        let head = [w.module.kind(Kind::of(Scalar::I32, axes)), w.module.id()];
        w.module.declarations.push_parts(Op::ConstantComposite, &head, &parts);
        head[1]
    }

    fn atomic(&self, w: &mut Writer<'_>) -> Option<Typed> {
        let kind = self.texel();
        let texel_type = w.module.kind(kind);
        let pointer_type = w.module.pointer(StorageClass::Image, texel_type);
        let coordinates = compose(w, &self.operands.coordinates, Scalar::U32);
        let sample = w.int(self.operands.sample.unwrap_or(Value::ZERO));
        let pointer = self.descriptor(w, Op::ImageTexelPointer, pointer_type, &[self.pointer, coordinates, sample]);
        crate::memory::atomic(w, self.info.update(), Typed { id: pointer, kind }, Scope::Device, &self.operands.data)
    }
}
