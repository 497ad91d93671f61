//! A draw's attachments: making, clearing, resolving and reading them.

use ash::vk::{self, ImageAspectFlags as Aspect};

use crate::capture::{Draw, Number, TargetFormat};
use crate::vulkan::{Buffer, Job};
use crate::{Error, Outputs, Result};

/// The colour and depth targets of one draw, cleared or filled with their pictures from before it.
pub struct Targets<'job> {
    pub(super) job: &'job Job<'job>,
    pub draw: &'job Draw,
    colors: Vec<Attachment<'job>>,
    depth: Option<Attachment<'job>>,
}

struct Attachment<'job> {
    format: &'static TargetFormat,
    clear: vk::ClearValue,
    drawn: Surface,
    /// Where the samples are resolved to, if there are several.
    resolved: Option<Surface>,
    planes: Vec<Plane<'job>>,
}

#[derive(Clone, Copy)]
struct Surface {
    image: vk::Image,
    view: vk::ImageView,
}

/// An aspect of an attachment that becomes an output.
struct Plane<'job> {
    name: &'job str,
    aspect: Aspect,
    format: &'static TargetFormat,
    buffer: Buffer<'job>,
}

impl<'job> Targets<'job> {
    /// Enough to make pipelines, and to render with rasterizer discard.
    pub fn without_images(job: &'job Job<'job>, draw: &'job Draw) -> Self {
        Self { job, draw, colors: Vec::new(), depth: None }
    }

    /// `draw` must be of a checked capture.
    pub fn new(job: &'job Job<'job>, draw: &'job Draw) -> Result<Self> {
        let mut targets = Self::without_images(job, draw);
        targets.check_limits()?;
        for target in &draw.color_targets {
            let format = TargetFormat::color(&target.format)?;
            let color = match format.number {
                Number::Uint => vk::ClearColorValue { uint32: target.clear.map(|value| value as u32) },
                Number::Sint => vk::ClearColorValue { int32: target.clear.map(|value| value as i32) },
                _ => vk::ClearColorValue { float32: target.clear.map(|value| value as f32) },
            };
            let mut attachment = targets.attachment(format, Aspect::COLOR, vk::ClearValue { color })?;
            attachment.planes.push(targets.plane(&target.name, Aspect::COLOR, format)?);
            targets.colors.push(attachment);
        }
        if let Some(target) = &draw.depth_target {
            let format = TargetFormat::depth(&target.format)?;
            let aspects = if format.has_stencil { Aspect::DEPTH | Aspect::STENCIL } else { Aspect::DEPTH };
            let depth_stencil = vk::ClearDepthStencilValue { depth: target.clear, stencil: 0 };
            let mut attachment = targets.attachment(format, aspects, vk::ClearValue { depth_stencil })?;
            attachment.planes.push(targets.plane(&target.name, Aspect::DEPTH, format)?);
            if let Some(name) = &target.stencil {
                attachment.planes.push(targets.plane(name, Aspect::STENCIL, TargetFormat::color("R8_UINT")?)?);
            }
            targets.depth = Some(attachment);
        }
        targets.pass(vk::AttachmentLoadOp::CLEAR, || ());
        for (attachment, (.., pictures)) in targets.colors.iter().chain(&targets.depth).zip(draw.pictures()) {
            pictures.before.iter().for_each(|texels| targets.copy_in(attachment, texels));
        }
        Ok(targets)
    }

    /// Makes an attachment of one sample start as `texels`, which fill it.
    fn copy_in(&self, attachment: &Attachment, texels: &[u8]) {
        let (job, plane, image) = (self.job, &attachment.planes[0], attachment.drawn.image);
        plane.buffer.write(0, texels);
        job.barrier();
        let all = [self.whole_copy(plane)];
        // SAFETY: the buffer was made to hold this aspect of every layer.
        unsafe {
            job.device().cmd_copy_buffer_to_image(job.commands, plane.buffer.raw, image, vk::ImageLayout::GENERAL, &all)
        };
    }

    fn whole_copy(&self, plane: &Plane) -> vk::BufferImageCopy {
        let layers = vk::ImageSubresourceLayers::default().aspect_mask(plane.aspect).layer_count(self.layers());
        vk::BufferImageCopy::default().image_subresource(layers).image_extent(self.area().extent.into())
    }

    pub(super) fn samples(&self) -> vk::SampleCountFlags {
        vk::SampleCountFlags::from_raw(self.draw.samples.unwrap_or(1))
    }

    pub(super) fn area(&self) -> vk::Rect2D {
        vk::Extent2D { width: self.draw.width, height: self.draw.height }.into()
    }

    fn layers(&self) -> u32 {
        self.draw.layers.unwrap_or(1)
    }

    fn check_limits(&self) -> Result<()> {
        let (gpu, draw) = (self.job.gpu, self.draw);
        let limits = &gpu.properties.limits;
        let needs = [
            ("pixels across a target", draw.width, limits.max_framebuffer_width),
            ("pixels down a target", draw.height, limits.max_framebuffer_height),
            ("layers", self.layers(), limits.max_framebuffer_layers),
            ("colour targets", draw.color_targets.len() as u32, limits.max_color_attachments),
            ("viewports", draw.viewports.len() as u32, limits.max_viewports),
        ];
        match needs.into_iter().find(|(_, wanted, most)| wanted > most) {
            Some((what, wanted, most)) => {
                Err(Error::Device(format!("{} allows {most} {what}, not {wanted}", gpu.name())))
            }
            None => Ok(()),
        }
    }

    fn attachment(
        &self,
        format: &'static TargetFormat,
        aspects: Aspect,
        clear: vk::ClearValue,
    ) -> Result<Attachment<'job>> {
        let one = vk::SampleCountFlags::TYPE_1;
        let drawn = self.surface(format.vulkan, aspects, self.samples())?;
        let resolved = (self.samples() != one).then(|| self.surface(format.vulkan, aspects, one)).transpose()?;
        Ok(Attachment { format, clear, drawn, resolved, planes: Vec::new() })
    }

    fn surface(&self, format: vk::Format, aspects: Aspect, samples: vk::SampleCountFlags) -> Result<Surface> {
        use vk::ImageUsageFlags as Usage;
        let (job, gpu) = (self.job, self.job.gpu);
        let attached = if aspects == Aspect::COLOR { Usage::COLOR_ATTACHMENT } else { Usage::DEPTH_STENCIL_ATTACHMENT };
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(format)
            .extent(self.area().extent.into())
            .mip_levels(1)
            .array_layers(self.layers())
            .samples(samples)
            .usage(attached | Usage::TRANSFER_SRC | Usage::TRANSFER_DST);
        // SAFETY: the image is made only if the device says that it can be, and the view is all of it.
        unsafe {
            let supported = gpu.instance().get_physical_device_image_format_properties(
                gpu.physical,
                format,
                info.image_type,
                info.tiling,
                info.usage,
                info.flags,
            );
            if !supported.is_ok_and(|supported| supported.sample_counts.contains(samples)) {
                let (name, samples) = (gpu.name(), samples.as_raw());
                return Err(Error::Device(format!(
                    "{name} cannot draw to {format:?} with a sample count of {samples}"
                )));
            }
            let image = job.image(&info, aspects)?;
            let whole =
                vk::ImageSubresourceRange::default().aspect_mask(aspects).level_count(1).layer_count(self.layers());
            let info = vk::ImageViewCreateInfo::default().image(image).format(format).subresource_range(whole);
            let view = job.device().create_image_view(&info.view_type(vk::ImageViewType::TYPE_2D_ARRAY), None)?;
            Ok(Surface { image, view: job.own(view, ash::Device::destroy_image_view) })
        }
    }

    fn plane(&self, name: &'job str, aspect: Aspect, format: &'static TargetFormat) -> Result<Plane<'job>> {
        Ok(Plane { name, aspect, format, buffer: self.job.buffer(self.bytes(format))? })
    }

    fn bytes(&self, format: &TargetFormat) -> u64 {
        [self.draw.width, self.draw.height, self.layers(), format.bytes()].map(u64::from).iter().product()
    }

    /// Runs `record` inside a render pass that keeps what the targets hold. A barrier comes first.
    pub fn render<T>(&self, record: impl FnOnce() -> T) -> T {
        self.job.barrier();
        self.pass(vk::AttachmentLoadOp::LOAD, record)
    }

    fn pass<T>(&self, load: vk::AttachmentLoadOp, record: impl FnOnce() -> T) -> T {
        let colors: Vec<_> = self.colors.iter().map(|color| color.info(load)).collect();
        let depth = self.depth.as_ref().map(|depth| (depth.info(load), depth.format.has_stencil));
        let mut info =
            vk::RenderingInfo::default().render_area(self.area()).layer_count(self.layers()).color_attachments(&colors);
        if let Some((depth, has_stencil)) = &depth {
            info = info.depth_attachment(depth);
            if *has_stencil {
                info = info.stencil_attachment(depth);
            }
        }
        // SAFETY: the attachments are this job's, of one size, and always in the `GENERAL` layout.
        unsafe {
            self.job.device().cmd_begin_rendering(self.job.commands, &info);
            let result = record();
            self.job.device().cmd_end_rendering(self.job.commands);
            result
        }
    }

    fn planes(&self) -> impl Iterator<Item = (vk::Image, &Plane<'job>)> {
        self.colors.iter().chain(&self.depth).flat_map(|attachment| {
            attachment.planes.iter().map(|plane| (attachment.resolved.unwrap_or(attachment.drawn).image, plane))
        })
    }

    /// Records the copies that [`Targets::read`] needs.
    pub fn copy_out(&self) {
        let job = self.job;
        job.barrier();
        for (image, plane) in self.planes() {
            let all = [self.whole_copy(plane)];
            // SAFETY: the buffer was made to hold this aspect of every layer.
            unsafe {
                job.device().cmd_copy_image_to_buffer(
                    job.commands,
                    image,
                    vk::ImageLayout::GENERAL,
                    plane.buffer.raw,
                    &all,
                )
            };
        }
    }

    /// Adds each target's texels and picture to `outputs`, once the job has been submitted.
    pub fn read(&self, outputs: &mut Outputs) -> Result<()> {
        for (_, plane) in self.planes() {
            let texels = plane.buffer.read(0..self.bytes(plane.format));
            outputs.pictures.push((plane.name.to_owned(), plane.format.png(&texels, self.draw.width)?));
            outputs.data.push((plane.name.to_owned(), texels));
        }
        Ok(())
    }
}

impl Attachment<'_> {
    fn info(&self, load: vk::AttachmentLoadOp) -> vk::RenderingAttachmentInfo<'static> {
        let info = vk::RenderingAttachmentInfo::default()
            .image_view(self.drawn.view)
            .image_layout(vk::ImageLayout::GENERAL)
            .load_op(load)
            .store_op(vk::AttachmentStoreOp::STORE)
            .clear_value(self.clear);
        let Some(resolved) = self.resolved else { return info };
        let has_mean = !self.format.is_integer() && !self.format.is_depth();
        info.resolve_mode(if has_mean { vk::ResolveModeFlags::AVERAGE } else { vk::ResolveModeFlags::SAMPLE_ZERO })
            .resolve_image_view(resolved.view)
            .resolve_image_layout(vk::ImageLayout::GENERAL)
    }
}
