//! A graphics pipeline from recompiled modules and a draw's fixed state.

use ash::vk;
use rdna_recomp::interface::{ClipSpace, ColorOutput, OutputKind, PixelOutputs};
use rdna_recomp::launch::Topology;

use super::Targets;
use crate::capture::{ColorTarget, Number, Rasterizer, TargetFormat};
use crate::error::ensure;
use crate::{Error, Result};

/// What differs between the pipelines of one draw.
#[derive(Debug, Clone, Copy)]
pub struct PipelineState<'a> {
    pub stages: &'a [vk::PipelineShaderStageCreateInfo<'a>],
    pub layout: vk::PipelineLayout,
    /// A patch has one control point. With a mesh shader this is not used.
    pub topology: Topology,
    pub restart: bool,
    /// From the fragment module's reflection; the default if there is none.
    pub pixel: PixelOutputs,
    pub clip_space: ClipSpace,
    pub rasterizer_discard: bool,
}

impl Targets<'_> {
    /// A pipeline that draws to these targets. The job owns it.
    ///
    /// # Safety
    /// The stages and the layout are valid, suit each other, and are of the job's device.
    pub unsafe fn pipeline(&self, state: &PipelineState) -> Result<vk::Pipeline> {
        ensure!(state.topology != Topology::RectangleList, "Vulkan cannot draw a rectangle list as it stands");
        let vertex_input = vk::PipelineVertexInputStateCreateInfo::default();
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::from_raw(state.topology as i32))
            .primitive_restart_enable(state.restart);
        let tessellation = vk::PipelineTessellationStateCreateInfo::default().patch_control_points(1);
        let viewports = self.viewports(state.clip_space);
        let scissors = vec![self.area(); viewports.len()];
        let mut viewport = vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&scissors);
        let mut negative_depth = vk::PipelineViewportDepthClipControlCreateInfoEXT::default().negative_one_to_one(true);
        if state.clip_space.negative_one_to_one {
            viewport = viewport.push_next(&mut negative_depth);
        }
        let Rasterizer { cull_front, cull_back, clockwise, .. } = self.draw.rasterizer;
        let raster = vk::PipelineRasterizationStateCreateInfo::default()
            .rasterizer_discard_enable(state.rasterizer_discard)
            .depth_clamp_enable(state.clip_space.depth_clamp)
            .cull_mode(vk::CullModeFlags::from_raw(u32::from(cull_front) | u32::from(cull_back) << 1))
            .front_face(if clockwise { vk::FrontFace::CLOCKWISE } else { vk::FrontFace::COUNTER_CLOCKWISE })
            .line_width(
                self.draw
                    .line_width
                    .map_or(1.0, |width| (width as f32).min(self.job.gpu.properties.limits.line_width_range[1])),
            );
        let multisample = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(self.samples())
            .sample_shading_enable(state.pixel.per_sample)
            .min_sample_shading(1.0);
        let depth_stencil = self.depth_stencil()?;
        let blends =
            self.draw.color_targets.iter().zip(state.pixel.colors).map(|(target, output)| self.blend(target, output));
        let blends = blends.collect::<Result<Vec<_>>>()?;
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&blends);

        // A pipeline that discards has no attachments, whatever it is given, so it is used without any.
        let colors = self.draw.color_targets.iter().filter(|_| !state.rasterizer_discard);
        let colors =
            colors.map(|target| Ok(TargetFormat::color(&target.format)?.vulkan)).collect::<Result<Vec<_>>>()?;
        let depth = self.draw.depth_target.as_ref().filter(|_| !state.rasterizer_discard);
        let depth = depth.map(|target| TargetFormat::depth(&target.format)).transpose()?;
        let or_none = |format: Option<&TargetFormat>| format.map_or(vk::Format::UNDEFINED, |format| format.vulkan);
        let mut formats = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(&colors)
            .depth_attachment_format(or_none(depth))
            .stencil_attachment_format(or_none(depth.filter(|format| format.has_stencil)));

        let mut info = vk::GraphicsPipelineCreateInfo::default()
            .stages(state.stages)
            .layout(state.layout)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&multisample)
            .depth_stencil_state(&depth_stencil)
            .color_blend_state(&blend)
            .push_next(&mut formats);
        if state.stages.iter().all(|stage| stage.stage != vk::ShaderStageFlags::MESH_EXT) {
            info = info
                .vertex_input_state(&vertex_input)
                .input_assembly_state(&assembly)
                .tessellation_state(&tessellation);
        }
        // SAFETY: the caller's promise; the rest comes from a checked capture.
        unsafe {
            let made = self.job.device().create_graphics_pipelines(vk::PipelineCache::null(), &[info], None);
            self.job.gpu.check_validation().inspect_err(|_| {
                made.iter().flatten().for_each(|&pipeline| self.job.device().destroy_pipeline(pipeline, None));
            })?;
            Ok(self.job.own(made.map_err(|(_, error)| error)?[0], ash::Device::destroy_pipeline))
        }
    }

    fn viewports(&self, clip_space: ClipSpace) -> Vec<vk::Viewport> {
        let viewport = |[x, y, width, height]: [f32; 4]| {
            let flips = self.draw.rasterizer.flip_y && !clip_space.window;
            let (y, height) = if flips { (y + height, -height) } else { (y, height) };
            vk::Viewport { x, y, width, height, min_depth: 0.0, max_depth: 1.0 }
        };
        match &self.draw.viewports[..] {
            given if clip_space.window => {
                vec![
                    viewport([0, 0, ClipSpace::WINDOW_SIZE, ClipSpace::WINDOW_SIZE].map(|it| it as f32));
                    given.len().max(1)
                ]
            }
            [] => vec![viewport([0.0, 0.0, self.draw.width as f32, self.draw.height as f32])],
            given => given.iter().map(|sides| viewport(sides.map(f32::from))).collect(),
        }
    }

    fn depth_stencil(&self) -> Result<vk::PipelineDepthStencilStateCreateInfo<'static>> {
        let state = vk::PipelineDepthStencilStateCreateInfo::default();
        let Some(target) = &self.draw.depth_target else { return Ok(state) };
        let replace = vk::StencilOpState::default()
            .compare_op(vk::CompareOp::ALWAYS)
            .pass_op(vk::StencilOp::REPLACE)
            .write_mask(0xff);
        Ok(state
            .depth_test_enable(true)
            .depth_write_enable(!target.read_only)
            .depth_compare_op(target.compare_op()?)
            .stencil_test_enable(target.stencil.is_some())
            .front(replace)
            .back(replace))
    }

    fn blend(&self, target: &ColorTarget, output: ColorOutput) -> Result<vk::PipelineColorBlendAttachmentState> {
        let format = TargetFormat::color(&target.format)?;
        let kind = match format.number {
            Number::Uint => OutputKind::Uint,
            Number::Sint => OutputKind::Sint,
            _ => OutputKind::Float,
        };
        ensure!(
            output.channels == 0 || output.kind == kind,
            "`{}` is {}, but the registers describe a {:?} target",
            target.name,
            target.format,
            output.kind
        );
        let state = vk::PipelineColorBlendAttachmentState::default()
            .color_write_mask(vk::ColorComponentFlags::from_raw(output.channels.into()));
        let Some([(source, _), (destination, _)]) = target.blend_factors()? else { return Ok(state) };
        if !self.job.gpu.format_features(format.vulkan).contains(vk::FormatFeatureFlags::COLOR_ATTACHMENT_BLEND) {
            return Err(Error::Device(format!("{} cannot blend {}", self.job.gpu.name(), target.format)));
        }
        Ok(state
            .blend_enable(true)
            .src_color_blend_factor(source)
            .src_alpha_blend_factor(source)
            .dst_color_blend_factor(destination)
            .dst_alpha_blend_factor(destination))
    }
}
