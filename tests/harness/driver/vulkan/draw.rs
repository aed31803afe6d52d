//! Draws a list of triangles as a host for Direct3D's shaders does: y points up, and clockwise is the front.
//!
//! Every `unsafe` block here passes structures that borrow what they point at, and handles that are never destroyed.

use std::collections::BTreeMap;
use std::ffi::CString;
use std::ops::Range;

use ash::vk;
use serde::{Deserialize, Serialize};

use super::device::Device;
use super::interface::Interface;
use super::resources::{self, LAYOUT, Resource};
use crate::Result;
use crate::driver::{Argument, Image, Kind};
use crate::header::Scalar;

const GRAPHICS: vk::PipelineBindPoint = vk::PipelineBindPoint::GRAPHICS;
const STAGES: [vk::ShaderStageFlags; 2] = [vk::ShaderStageFlags::VERTEX, vk::ShaderStageFlags::FRAGMENT];

#[derive(Default, Serialize, Deserialize)]
pub struct Draw {
    /// The vertex shader and the pixel shader, whose entry points are `vs` and `ps`.
    pub modules: [Vec<u8>; 2],
    pub side: u32,
    pub samples: u32,
    pub vertices: Range<u32>,
    /// With the number that is added to each.
    pub indices: Option<(Vec<u8>, u32)>,
    pub instances: Range<u32>,
    pub attributes: Vec<Attribute>,
    /// In set 0, each with whether it is read back.
    pub bindings: BTreeMap<u32, (Argument, bool)>,
    pub targets: BTreeMap<u32, Argument>,
    /// The test is `LESS`.
    pub depth: Option<Argument>,
}

#[derive(Serialize, Deserialize)]
pub struct Attribute {
    pub location: u32,
    pub values: Argument,
    pub is_per_instance: bool,
}

/// By a name such as `target 0`, `binding 1` or `depth`.
pub type Drawn = BTreeMap<String, Argument>;

struct Recorder<'d> {
    device: Device,
    commands: vk::CommandBuffer,
    draw: &'d Draw,
    results: Vec<(String, &'d Argument, Resource)>,
}

pub fn run(draw: &Draw) -> Result<Drawn> {
    let device = Device::open()?;
    let mut recorder = Recorder { commands: device.begin()?, device, draw, results: Vec::new() };
    recorder.record()?;
    let Recorder { device, commands, results, .. } = recorder;
    device.barrier(commands);
    results.iter().for_each(|(.., resource)| resource.download(&device, commands));
    device.barrier(commands);
    device.finish(commands)?;
    Ok(results.into_iter().map(|(key, given, it)| (key, Argument { bytes: it.bytes(), ..given.clone() })).collect())
}

impl<'d> Recorder<'d> {
    fn record(&mut self) -> Result {
        let draw = self.draw;
        let targets = (0..draw.targets.keys().last().map_or(0, |last| last + 1)).map(|at| (at, draw.targets.get(&at)));
        let colors = targets.map(|(at, target)| self.attachment(format!("target {at}"), target));
        let (colors, formats): (Vec<_>, Vec<_>) = colors.collect::<Result<_>>()?;
        let (depth, depth_format) = self.attachment("depth".into(), draw.depth.as_ref())?;
        let formats = vk::PipelineRenderingCreateInfo::default().color_attachment_formats(&formats);
        self.bind_pipeline(formats.depth_attachment_format(depth_format))?;

        let Self { device, commands, .. } = self;
        let rendering = vk::RenderingInfo::default().render_area(area(draw)).layer_count(1);
        let (instances, first) = (draw.instances.len() as u32, draw.instances.start);
        device.barrier(*commands);
        unsafe {
            device.cmd_begin_rendering(*commands, &rendering.color_attachments(&colors).depth_attachment(&depth));
            if let Some((indices, base)) = &draw.indices {
                device.cmd_bind_index_buffer(
                    *commands,
                    Resource::new(device, indices, 4)?.buffer,
                    0,
                    vk::IndexType::UINT32,
                );
                device.cmd_draw_indexed(*commands, indices.len() as u32 / 4, instances, 0, *base as i32, first);
            } else {
                device.cmd_draw(*commands, draw.vertices.len() as u32, instances, draw.vertices.start, first);
            }
            device.cmd_end_rendering(*commands);
        }
        Ok(())
    }

    fn attachment(
        &mut self,
        key: String,
        argument: Option<&'d Argument>,
    ) -> Result<(vk::RenderingAttachmentInfo<'static>, vk::Format)> {
        let Some(argument @ Argument { kind: Kind::Image(shape), .. }) = argument else {
            return Ok(Default::default());
        };
        let upload = |shape: &Image| {
            let mut resource = Resource::new(&self.device, &argument.bytes, 4)?;
            resources::upload(&self.device, self.commands, shape, &mut resource).map(|view| (view, resource))
        };
        let (view, resource) = upload(shape)?;
        let mut info = vk::RenderingAttachmentInfo::default().image_view(view).image_layout(LAYOUT);
        if self.draw.samples > 1 {
            let is_float = argument.element.scalar == Scalar::Float(4);
            let mode = if is_float { vk::ResolveModeFlags::AVERAGE } else { vk::ResolveModeFlags::SAMPLE_ZERO };
            info = info.resolve_mode(mode).resolve_image_view(view).resolve_image_layout(LAYOUT);
            info = info.image_view(upload(&Image { samples: self.draw.samples, ..shape.clone() })?.0);
        }
        self.results.push((key, argument, resource));
        Ok((info, resources::format(&shape.order, &shape.data_type)?))
    }

    fn bind_resources(&mut self, modules: &[Vec<u32>]) -> Result<vk::PipelineLayout> {
        let Self { device, commands, draw, results } = self;
        let mut kinds = BTreeMap::new();
        for module in modules {
            kinds.extend(
                Interface::read(module)?.descriptors.into_iter().map(|((_, binding), (kind, _))| (binding, kind)),
            );
        }
        let entry = vk::DescriptorSetLayoutBinding::default().stage_flags(STAGES[0] | STAGES[1]).descriptor_count(1);
        let entries =
            Vec::from_iter(kinds.iter().map(|(&binding, &kind)| entry.binding(binding).descriptor_type(kind)));
        let sizes = Vec::from_iter(kinds.values().map(|&ty| vk::DescriptorPoolSize { ty, descriptor_count: 1 }));
        unsafe {
            let layouts = [device.create_descriptor_set_layout(
                &vk::DescriptorSetLayoutCreateInfo::default().bindings(&entries),
                None,
            )?];
            let pool = device.create_descriptor_pool(
                &vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes),
                None,
            )?;
            let sets = device.allocate_descriptor_sets(
                &vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts),
            )?;
            for (binding, kind) in kinds {
                let (argument, is_read_back) =
                    draw.bindings.get(&binding).ok_or(format!("the scene has no binding {binding}"))?;
                let write =
                    vk::WriteDescriptorSet::default().dst_set(sets[0]).dst_binding(binding).descriptor_type(kind);
                let resource = resources::bind(device, *commands, write, argument)?.filter(|_| *is_read_back);
                results.extend(resource.map(|resource| (format!("binding {binding}"), argument, resource)));
            }
            let layout =
                device.create_pipeline_layout(&vk::PipelineLayoutCreateInfo::default().set_layouts(&layouts), None)?;
            device.cmd_bind_descriptor_sets(*commands, GRAPHICS, layout, 0, &sets, &[]);
            Ok(layout)
        }
    }

    /// Each attribute has a buffer of its own.
    fn bind_attribute(
        &self,
        attribute: &Attribute,
    ) -> Result<(vk::VertexInputBindingDescription, vk::VertexInputAttributeDescription)> {
        let Attribute { location, values: Argument { element, ref bytes, .. }, is_per_instance } = *attribute;
        let buffer = Resource::new(&self.device, bytes, 4)?.buffer;
        unsafe { self.device.cmd_bind_vertex_buffers(self.commands, location, &[buffer], &[0]) };
        let input_rate = if is_per_instance { vk::VertexInputRate::INSTANCE } else { vk::VertexInputRate::VERTEX };
        let format = resources::format(element.channel_order(), &element.scalar.channel_type())?;
        Ok((
            vk::VertexInputBindingDescription { binding: location, stride: 4 * element.lanes as u32, input_rate },
            vk::VertexInputAttributeDescription { location, binding: location, format, offset: 0 },
        ))
    }

    fn bind_pipeline(&mut self, mut formats: vk::PipelineRenderingCreateInfo<'_>) -> Result {
        let draw = self.draw;
        let modules = draw.modules.iter().map(|module| Ok(ash::util::read_spv(&mut std::io::Cursor::new(module))?));
        let modules = modules.collect::<Result<Vec<_>>>()?;
        let names = [CString::new("vs")?, CString::new("ps")?];
        // The only constant of a shader is the count of samples.
        let entries = [vk::SpecializationMapEntry { constant_id: 0, offset: 0, size: 4 }];
        let samples = draw.samples.to_ne_bytes();
        let constants = vk::SpecializationInfo::default().map_entries(&entries).data(&samples);
        let mut stages = Vec::new();
        for ((words, stage), name) in modules.iter().zip(STAGES).zip(&names) {
            let module =
                unsafe { self.device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(words), None)? };
            stages.push(
                vk::PipelineShaderStageCreateInfo::default()
                    .stage(stage)
                    .module(module)
                    .name(name)
                    .specialization_info(&constants),
            );
        }

        let (buffers, attributes): (Vec<_>, Vec<_>) =
            draw.attributes.iter().map(|it| self.bind_attribute(it)).collect::<Result<_>>()?;
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&buffers)
            .vertex_attribute_descriptions(&attributes);
        let assembly =
            vk::PipelineInputAssemblyStateCreateInfo::default().topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let side = draw.side as f32;
        let (viewports, scissors) =
            ([vk::Viewport::default().y(side).width(side).height(-side).max_depth(1.0)], [area(draw)]);
        let viewport = vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&scissors);
        let rasterizer =
            vk::PipelineRasterizationStateCreateInfo::default().front_face(vk::FrontFace::CLOCKWISE).line_width(1.0);
        let samples = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::from_raw(draw.samples));
        let depth = vk::PipelineDepthStencilStateCreateInfo::default().depth_compare_op(vk::CompareOp::LESS);
        let depth = depth.depth_test_enable(draw.depth.is_some()).depth_write_enable(true);
        let unblended =
            vk::PipelineColorBlendAttachmentState::default().color_write_mask(vk::ColorComponentFlags::RGBA);
        let targets = vec![unblended; formats.color_attachment_count as usize];
        let blending = vk::PipelineColorBlendStateCreateInfo::default().attachments(&targets);

        let info = vk::GraphicsPipelineCreateInfo::default().stages(&stages).layout(self.bind_resources(&modules)?);
        let info = info.vertex_input_state(&input).input_assembly_state(&assembly).viewport_state(&viewport);
        let info = info.rasterization_state(&rasterizer).multisample_state(&samples).depth_stencil_state(&depth);
        let info = info.color_blend_state(&blending).push_next(&mut formats);
        unsafe {
            let pipelines = self.device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None);
            self.device.cmd_bind_pipeline(self.commands, GRAPHICS, pipelines.map_err(|(_, error)| error)?[0]);
        }
        Ok(())
    }
}

fn area(draw: &Draw) -> vk::Rect2D {
    vk::Extent2D { width: draw.side, height: draw.side }.into()
}
