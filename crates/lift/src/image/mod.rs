//! MIMG instructions: takes the address registers apart, and packs what comes back.

mod address;
mod bvh;
mod row;
mod size;

use rdna_recomp_abi::{ApproximationKind, Fault};
use rdna_recomp_decoder::{Dim, Fields, Generation, Image, ImageAction, ImageOp, Inst};
use rdna_recomp_ir::image::{Action, ImageInfo, Operands, Parts, flag};
use rdna_recomp_ir::memory::Update;
use rdna_recomp_ir::{Model, Op, Ty, Value};
use rdna_recomp_state::images::{ImageDim, SamplerDescriptor};
use rdna_recomp_state::layouts::Layouts;

use self::address::Address;
use self::row::Row;
use crate::cx::Cx;

pub fn lift(cx: &mut Cx<'_>, inst: &Inst) -> Result<(), Fault> {
    let (Some(op), Fields::Image(fields)) = (inst.info().image(), &inst.fields) else {
        return Err(Fault::internal("an image instruction has no image fields"));
    };
    if (op.texels != 1 && op.action == ImageAction::Store) || (op.packed && op.has_sampler()) {
        cx.approximate(ApproximationKind::TexelOrder);
    }
    let access = Access { op, fields };
    let results = match op.action {
        ImageAction::IntersectRay(_) if cx.generation() == Generation::Gfx12 => return Err(no_gfx12_rays()),
        ImageAction::IntersectRay(pointer_dwords) => bvh::intersect(cx, fields, pointer_dwords),
        ImageAction::GetResInfo => {
            let (words, level) = (common_descriptor(cx, fields), Address::new(fields).integer(cx));
            let sizes = size::query(&mut cx.b, &words, level);
            access.enabled().map(|component| sizes[component]).collect()
        }
        _ if Layouts::of(cx.generation()).shapes_by_descriptor => access.in_each_shape(cx)?,
        _ => access.run(cx)?,
    };
    access.write_results(cx, results);
    Ok(())
}

pub fn no_gfx12_rays() -> Fault {
    Fault::unsupported("the ray tracing nodes and stack of gfx1200 are not translated")
}

/// The first `N` SGPRs from `first`. Those past the last read zero.
fn sgprs<const N: usize>(cx: &mut Cx<'_>, first: u8) -> [Value; N] {
    const SGPR_NUMBERS: u8 = 128;
    std::array::from_fn(|at| Some(first + at as u8).filter(|&n| n < SGPR_NUMBERS).map_or(Value::ZERO, |n| cx.sgpr(n)))
}

fn descriptor(cx: &mut Cx<'_>, fields: &Image) -> [Value; 8] {
    if !fields.r128 {
        return sgprs(cx, fields.resource);
    }
    let [a, b, c, d] = sgprs(cx, fields.resource);
    [a, b, c, d, Value::ZERO, Value::ZERO, Value::ZERO, Value::ZERO]
}

/// The T# in the layout whose fields `ImageDescriptor` names.
fn common_descriptor(cx: &mut Cx<'_>, fields: &Image) -> [Value; 8] {
    let words = descriptor(cx, fields);
    cx.b.in_common_layout(Layouts::of(cx.generation()).image, words)
}

struct Access<'a> {
    op: ImageOp,
    fields: &'a Image,
}

impl Access<'_> {
    fn run(&self, cx: &mut Cx<'_>) -> Result<Parts, Fault> {
        Ok(match self.op.action {
            ImageAction::Store => self.store(cx),
            ImageAction::Atomic(atomic) => self.atomic(cx, crate::memory::update(atomic)?),
            ImageAction::Sample => self.sample(cx, Action::Sample),
            ImageAction::Gather => self.sample(cx, Action::Gather),
            ImageAction::GatherRow(_) => self.sample(cx, Action::GatherRow),
            ImageAction::GetLod => self.sample(cx, Action::QueryLod),
            _ => self.load(cx),
        })
    }

    /// On GFX7 the T#'s shape decides which register holds what, and only a draw knows the T#. So there is a copy of
    /// the access for each shape, and those that the T# does not have give zeros.
    fn in_each_shape(&self, cx: &mut Cx<'_>) -> Result<Parts, Fault> {
        let shapes = match (self.fields.dim == Dim::D2Array, self.op.has_sampler()) {
            (false, true) => [Dim::D2, Dim::D1, Dim::D3, Dim::Cube],
            (true, true) => [Dim::D2Array, Dim::D1Array, Dim::D3, Dim::Cube],
            (false, false) => [Dim::D2, Dim::D1, Dim::D3, Dim::D2Msaa],
            (true, false) => [Dim::D2Array, Dim::D1Array, Dim::D3, Dim::D2MsaaArray],
        };
        let mut results = Parts::new();
        for dim in shapes {
            let parts = Access { op: self.op, fields: &Image { dim, ..*self.fields } }.run(cx)?;
            results.resize(parts.len(), Value::ZERO);
            results.iter_mut().zip(parts).for_each(|(result, part)| *result = cx.b.or(*result, part));
        }
        Ok(results)
    }

    /// The components that DMASK names. An empty mask acts as the first.
    fn enabled(&self) -> impl Iterator<Item = usize> + use<> {
        let mask = self.fields.dmask.max(1);
        (0..4).filter(move |component| mask >> component & 1 != 0)
    }

    fn first_enabled(&self) -> usize {
        self.enabled().next().unwrap_or(0)
    }

    fn info(&self, action: Action) -> ImageInfo {
        let Self { op, fields } = *self;
        let mut info = ImageInfo::new(action, ImageDim::from_index(fields.dim as u32).unwrap_or(ImageDim::D2));
        // Without a sampler, a cube's faces are just layers.
        if fields.dim == Dim::Cube && !op.has_sampler() {
            info.dim = ImageDim::D2Array;
        }
        for (flag, set) in [
            (flag::COHERENT, fields.glc && action == Action::Load),
            (flag::UNNORMALIZED, fields.unorm && op.has_sampler()),
            (flag::D16, fields.d16 && !op.packed && !matches!(action, Action::Atomic | Action::QueryLod)),
            (flag::PACKED, op.packed),
            (flag::SIGNED, op.signed),
        ] {
            info.flags |= if set { flag } else { 0 };
        }
        info
    }

    fn emit(&self, cx: &mut Cx<'_>, op: Op, ty: Ty, info: ImageInfo, sampler: Value, operands: Operands) -> Value {
        let words = descriptor(cx, self.fields);
        let predicate = if op == Op::ImageQuad { Value::TRUE } else { cx.exec() };
        let leading = [predicate, cx.b.vector(&words[..4]), cx.b.vector(&words[4..]), sampler];
        cx.b.image(op, ty, info, leading, operands)
    }

    /// Also gives whether a row of texels is inside the image.
    fn texel_address(&self, cx: &mut Cx<'_>) -> (Operands, Value) {
        let mut operands = Address::new(self.fields).of_texel(cx, self.op);
        if self.op.texels == 1 || self.op.action == ImageAction::LoadSamples {
            return (operands, Value::TRUE);
        }
        let words = common_descriptor(cx, self.fields);
        let fits = row::align(&mut cx.b, &words, &mut operands, self.op.texels);
        (operands, fits)
    }

    fn load(&self, cx: &mut Cx<'_>) -> Parts {
        let (info, (operands, fits)) = (self.info(Action::Load), self.texel_address(cx));
        if self.op.texels > 1 && self.op.action == ImageAction::Load {
            let texel = |step: u8| {
                let operands = row::moved(&mut cx.b, &operands, step);
                self.emit(cx, Op::ImageRead, Ty::Vec4, info, Value::ZERO, operands)
            };
            let texels: Vec<_> = (0..self.op.texels).map(texel).collect();
            let data = self.row(cx, self.op.texels).join(&mut cx.b, &texels);
            return self.enabled().map(|component| cx.b.select(fits, data[component], 0)).collect();
        }
        if self.op.action == ImageAction::Load {
            let texel = self.emit(cx, Op::ImageRead, Ty::Vec4, info, Value::ZERO, operands);
            return self.enabled().map(|component| cx.b.extract(texel, component)).collect();
        }
        let one_sample = |later: u32| {
            let sample = Some(cx.b.add(operands.sample.unwrap_or(Value::ZERO), later)).filter(|_| info.dim.is_msaa());
            let texel =
                self.emit(cx, Op::ImageRead, Ty::Vec4, info, Value::ZERO, Operands { sample, ..operands.clone() });
            cx.b.extract(texel, self.first_enabled())
        };
        (0..u32::from(self.op.texels).max(self.enabled().count() as u32)).map(one_sample).collect()
    }

    fn row(&self, cx: &mut Cx<'_>, texels: u8) -> Row {
        let words = common_descriptor(cx, self.fields);
        Row::new(&mut cx.b, &words, texels, self.op.packed)
    }

    fn data(&self, cx: &mut Cx<'_>, dword: usize) -> Value {
        cx.vgpr(self.fields.vdata.wrapping_add(dword as u8))
    }

    fn store(&self, cx: &mut Cx<'_>) -> Parts {
        let (info, (mut operands, _)) = (self.info(Action::Store), self.texel_address(cx));
        operands.data = Parts::from_buf([Value::ZERO; 4]);
        for (at, component) in self.enabled().enumerate() {
            let dword = self.data(cx, if self.fields.d16 { at / 2 } else { at });
            operands.data[component] = if self.fields.d16 { cx.b.field(dword, at as u32 % 2 * 16, 16) } else { dword };
        }
        if self.op.texels == 1 {
            self.emit(cx, Op::ImageWrite, Ty::Void, info, Value::ZERO, operands);
            return Parts::new();
        }
        let row = self.row(cx, self.op.texels);
        for step in 0..self.op.texels {
            let data = row.texel(&mut cx.b, &operands.data, step);
            let operands = Operands { data, ..row::moved(&mut cx.b, &operands, step) };
            self.emit(cx, Op::ImageWrite, Ty::Void, info, Value::ZERO, operands);
        }
        Parts::new()
    }

    /// DMASK counts the dwords of all operands, and so gives their width.
    fn atomic(&self, cx: &mut Cx<'_>, update: Update) -> Parts {
        let (mut info, (mut operands, _)) = (self.info(Action::Atomic), self.texel_address(cx));
        let count = 1 + usize::from(update.has_two_operands());
        let wide = self.enabled().count() > count;
        info.variant = crate::vector::float_update(update, cx.mode, if wide { 8 } else { 4 }) as u8;
        info.flags |= if wide { flag::WIDE } else { 0 };
        for at in 0..count {
            let low = self.data(cx, at << u32::from(wide));
            let high = wide.then(|| self.data(cx, 2 * at + 1));
            operands.data.push(high.map_or(low, |high| cx.b.pack(low, high)));
        }
        let old = self.emit(cx, Op::ImageWrite, if wide { Ty::B64 } else { Ty::B32 }, info, Value::ZERO, operands);
        match (self.fields.glc, wide) {
            (false, _) => Parts::new(),
            (true, false) => Parts::from_slice(&[old]),
            (true, true) => Parts::from_slice(&cx.b.halves(old)),
        }
    }

    fn sample(&self, cx: &mut Cx<'_>, action: Action) -> Parts {
        let implicit = !(self.op.lod || self.op.lod_zero || self.op.gradients);
        let (mut operands, layer) = Address::new(self.fields).of_sample(cx, self.op, implicit);
        let mut info = self.info(action);
        if info.dim.is_cube() && layer.is_some_and(|face| cx.b.op(face) == Op::CubeId) {
            info.dim = ImageDim::Cube;
        }
        let from_quad = implicit && cx.b.entry.model == Model::Fragment;
        if implicit && !from_quad {
            take_gradients(cx, info.dim, &mut operands);
        }
        if self.op.coarse || self.op.adjust {
            cx.approximate(ApproximationKind::Sampling);
        }

        let mut words: [Value; 4] = sgprs(cx, self.fields.sampler);
        if self.op.adjust {
            words[3] = cx.b.and(words[3], SamplerDescriptor::IDENTIFYING_BITS);
        }

        let gathers = matches!(action, Action::Gather | Action::GatherRow);
        info.variant = if gathers && !self.op.packed { self.first_enabled() as u8 } else { 0 };
        let (op, sampler) = (if from_quad { Op::ImageQuad } else { Op::ImageRead }, cx.b.vector(&words));
        if let (ImageAction::GatherRow(count), true) = (self.op.action, self.op.packed) {
            // A row of eight is two of four, each two texels to one side.
            let offsets: &[u32] = if count == 8 { &[64 - 2, 2] } else { &[0] };
            let mut texels = Vec::new();
            for &offset in offsets {
                let operands = Operands { offset: Some(cx.b.u32(offset)), ..operands.clone() };
                let four = self.emit(cx, op, Ty::Vec4, info, sampler, operands);
                let four = cx.b.components(four);
                texels.extend(four.iter().map(|&bits| cx.b.vector(&[bits, Value::ZERO, Value::ZERO, Value::ZERO])));
            }
            let data = self.row(cx, count).join(&mut cx.b, &texels);
            return self.enabled().map(|component| data[component]).collect();
        }
        let texel = self.emit(cx, op, Ty::Vec4, info, sampler, operands);
        match gathers {
            true => (0..4).map(|corner| cx.b.extract(texel, corner)).collect(),
            false => self.enabled().map(|component| cx.b.extract(texel, component)).collect(),
        }
    }

    fn write_results(&self, cx: &mut Cx<'_>, mut results: Parts) {
        if results.is_empty() {
            return;
        }
        if self.fields.d16 && !matches!(self.op.action, ImageAction::Atomic(_) | ImageAction::IntersectRay(_)) {
            let pair = |halves: &[Value]| {
                let (low, high) = (cx.b.and(halves[0], 0xffff), cx.b.shl(*halves.get(1).unwrap_or(&Value::ZERO), 16));
                cx.b.or(low, high)
            };
            results = results.chunks(2).map(pair).collect();
        }
        if (self.fields.tfe || self.fields.lwe) && !matches!(self.op.action, ImageAction::IntersectRay(_)) {
            cx.approximate(ApproximationKind::Residency);
            results.push(Value::ZERO);
        }
        for (number, value) in (self.fields.vdata..=u8::MAX).zip(results) {
            cx.set_vgpr(number, value);
        }
    }
}

/// Only a fragment shader has implicit derivatives in Vulkan. To the hardware, any four lanes are a quad.
fn take_gradients(cx: &mut Cx<'_>, dim: ImageDim, operands: &mut Operands) {
    /// Makes every lane of a quad read the same one.
    const BROADCAST: u32 = 0b01_01_01_01;
    let scale = operands.bias.take().map(|bias| cx.b.unary(Op::FExp2, bias));
    if !cx.b.entry.model.has_workgroups() {
        // Which vertices share a quad is not defined.
        cx.approximate(ApproximationKind::Sampling);
        operands.gradients = Some([(); 2].map(|()| Parts::from_elem(Value::ZERO, dim.axes())));
        return;
    }
    let b = &mut cx.b;
    operands.gradients = Some([1, 2].map(|neighbour| {
        let slope = |&coordinate: &Value| {
            let [from, to] = [0, neighbour].map(|lane| b.inst(Op::QuadPerm, Ty::B32, &[coordinate], lane * BROADCAST));
            let slope = b.fsub(to, from);
            scale.map_or(slope, |scale| b.fmul(slope, scale))
        };
        operands.coordinates[..dim.axes()].iter().map(slope).collect()
    }));
}
