//! Makes buffers, images and samplers from arguments, and reads them back.
//!
//! Every `unsafe` block here passes structures that borrow what they point at, and handles that are never destroyed.

use ash::vk::{self, DescriptorType, Format};

use super::device::Device;
use crate::Result;
use crate::driver::{Argument, Image, Kind, Sampler};

pub const LAYOUT: vk::ImageLayout = vk::ImageLayout::GENERAL;

/// A mapped buffer, which is the resource itself or else stages an image.
pub struct Resource {
    pub buffer: vk::Buffer,
    pub address: u64,
    mapped: *mut u8,
    length: usize,
    image: Option<(vk::Image, Vec<vk::BufferImageCopy>)>,
}

impl Resource {
    /// Its size is a multiple of `granule`.
    pub fn new(device: &Device, bytes: &[u8], granule: usize) -> Result<Self> {
        let size = bytes.len().max(1).next_multiple_of(granule);
        use vk::BufferUsageFlags as Usage;

        let usage = Usage::TRANSFER_SRC | Usage::TRANSFER_DST | Usage::UNIFORM_BUFFER | Usage::STORAGE_BUFFER;
        let usage = usage | Usage::UNIFORM_TEXEL_BUFFER | Usage::STORAGE_TEXEL_BUFFER | Usage::SHADER_DEVICE_ADDRESS;
        let usage = usage | Usage::VERTEX_BUFFER | Usage::INDEX_BUFFER;
        unsafe {
            let buffer = device.create_buffer(&vk::BufferCreateInfo::default().size(size as u64).usage(usage), None)?;
            let memory = device.allocate(device.get_buffer_memory_requirements(buffer))?;
            device.bind_buffer_memory(buffer, memory, 0)?;
            let mapped = device.map_memory(memory, 0, vk::WHOLE_SIZE, vk::MemoryMapFlags::empty())?.cast::<u8>();
            mapped.write_bytes(0, size);
            let address = device.get_buffer_device_address(&vk::BufferDeviceAddressInfo::default().buffer(buffer));
            let resource = Self { buffer, address, mapped, length: bytes.len(), image: None };
            resource.fill(bytes);
            Ok(resource)
        }
    }

    pub fn fill(&self, bytes: &[u8]) {
        // SAFETY: the mapping is at least this long, and the device is idle.
        unsafe { self.mapped.copy_from(bytes.as_ptr(), bytes.len().min(self.length)) }
    }

    pub fn download(&self, device: &Device, commands: vk::CommandBuffer) {
        if let Some((image, levels)) = &self.image {
            unsafe { device.cmd_copy_image_to_buffer(commands, *image, LAYOUT, self.buffer, levels) }
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        // SAFETY: the mapping is at least this long, and the device is idle.
        unsafe { std::slice::from_raw_parts(self.mapped, self.length) }.to_vec()
    }
}

/// Makes the resource for `argument`, and completes `write` with it.
pub fn bind(
    device: &Device,
    commands: vk::CommandBuffer,
    write: vk::WriteDescriptorSet<'_>,
    argument: &Argument,
) -> Result<Option<Resource>> {
    let update = |write: vk::WriteDescriptorSet<'_>| unsafe { device.update_descriptor_sets(&[write], &[]) };
    let granule = if write.descriptor_type == DescriptorType::UNIFORM_BUFFER { 16 } else { 4 };
    let mut resource = Resource::new(device, &argument.bytes, granule)?;
    match (write.descriptor_type, &argument.kind) {
        (DescriptorType::SAMPLER, Kind::Sampler(options)) => {
            update(write.image_info(&[vk::DescriptorImageInfo::default().sampler(sampler(device, options)?)]));
            return Ok(None);
        }
        (DescriptorType::SAMPLED_IMAGE | DescriptorType::STORAGE_IMAGE, Kind::Image(shape)) => {
            let view = upload(device, commands, shape, &mut resource)?;
            update(write.image_info(&[vk::DescriptorImageInfo::default().image_view(view).image_layout(LAYOUT)]));
        }
        (DescriptorType::UNIFORM_TEXEL_BUFFER | DescriptorType::STORAGE_TEXEL_BUFFER, kind) => {
            let format = match kind {
                Kind::Image(image) => format(&image.order, &image.data_type)?,
                _ => format(argument.element.channel_order(), &argument.element.scalar.channel_type())?,
            };
            let view = vk::BufferViewCreateInfo::default().buffer(resource.buffer).format(format);
            update(write.texel_buffer_view(&[unsafe {
                device.create_buffer_view(&view.range(resource.length as u64), None)?
            }]));
        }
        (DescriptorType::UNIFORM_BUFFER | DescriptorType::STORAGE_BUFFER, Kind::Buffer | Kind::Value) => {
            update(
                write.buffer_info(&[vk::DescriptorBufferInfo::default().buffer(resource.buffer).range(vk::WHOLE_SIZE)]),
            );
        }
        (kind, _) => {
            return Err(format!("the argument for binding {} does not suit a {kind:?}", write.dst_binding).into());
        }
    }
    Ok(Some(resource))
}

/// Makes an image, and records the commands that fill it from `staging`.
pub fn upload(
    device: &Device,
    commands: vk::CommandBuffer,
    shape: &Image,
    staging: &mut Resource,
) -> Result<vk::ImageView> {
    use vk::{ImageType as Type, ImageUsageFlags as Usage, ImageViewType as View};

    let (image_type, view_type) = match &shape.shape[..] {
        "1d" => (Type::TYPE_1D, View::TYPE_1D),
        "1d_array" => (Type::TYPE_1D, View::TYPE_1D_ARRAY),
        "2d" => (Type::TYPE_2D, View::TYPE_2D),
        "2d_array" => (Type::TYPE_2D, View::TYPE_2D_ARRAY),
        "cube" => (Type::TYPE_2D, View::CUBE),
        "cube_array" => (Type::TYPE_2D, View::CUBE_ARRAY),
        "3d" => (Type::TYPE_3D, View::TYPE_3D),
        other => return Err(format!("Vulkan has no `{other}` image").into()),
    };
    let (aspect, usage) = match &shape.order[..] {
        "DEPTH" => (vk::ImageAspectFlags::DEPTH, Usage::SAMPLED | Usage::DEPTH_STENCIL_ATTACHMENT),
        _ => (vk::ImageAspectFlags::COLOR, Usage::SAMPLED | Usage::STORAGE | Usage::COLOR_ATTACHMENT),
    };
    let extent = |level| {
        let [width, height, depth] = shape.level_extent(level);
        vk::Extent3D { width, height, depth }
    };
    let is_cube = shape.shape.starts_with("cube");
    let info = vk::ImageCreateInfo::default()
        .flags(if is_cube { vk::ImageCreateFlags::CUBE_COMPATIBLE } else { vk::ImageCreateFlags::empty() })
        .image_type(image_type)
        .format(format(&shape.order, &shape.data_type)?)
        .extent(extent(0))
        .mip_levels(shape.levels)
        .array_layers(shape.layers)
        .samples(vk::SampleCountFlags::from_raw(shape.samples))
        .usage(usage | Usage::TRANSFER_SRC | Usage::TRANSFER_DST);
    let layers = vk::ImageSubresourceLayers::default().aspect_mask(aspect).layer_count(shape.layers);
    let level = |level| {
        let copy = vk::BufferImageCopy::default().buffer_offset(shape.level_offset(level) as u64);
        copy.image_subresource(layers.mip_level(level)).image_extent(extent(level))
    };
    let levels: Vec<_> = (0..shape.levels).map(level).collect();
    let all =
        vk::ImageSubresourceRange::default().aspect_mask(aspect).level_count(shape.levels).layer_count(shape.layers);
    unsafe {
        let image = device.create_image(&info, None)?;
        device.bind_image_memory(image, device.allocate(device.get_image_memory_requirements(image))?, 0)?;
        let transition = [vk::ImageMemoryBarrier::default().image(image).subresource_range(all).new_layout(LAYOUT)];
        let stages = vk::PipelineStageFlags::ALL_COMMANDS;
        device.cmd_pipeline_barrier(commands, stages, stages, vk::DependencyFlags::empty(), &[], &[], &transition);
        if shape.samples == 1 {
            device.cmd_copy_buffer_to_image(commands, staging.buffer, image, LAYOUT, &levels);
            staging.image = Some((image, levels));
        } else {
            let first = staging.bytes().first_chunk().map_or(0, |&word| u32::from_le_bytes(word));
            device.cmd_clear_color_image(commands, image, LAYOUT, &vk::ClearColorValue { uint32: [first; 4] }, &[all]);
        }
        let view = vk::ImageViewCreateInfo::default().image(image).view_type(view_type).format(info.format);
        Ok(device.create_image_view(&view.subresource_range(all), None)?)
    }
}

/// Vulkan's format for OpenCL's channel order and channel type, found by its name among the core formats.
pub fn format(order: &str, data_type: &str) -> Result<Format> {
    let (numeric, bits) = match data_type.split_once("_INT") {
        Some(("SIGNED", bits)) => ("SINT", bits),
        Some(("UNSIGNED", bits)) => ("UINT", bits),
        Some(normalized) => normalized,
        None => ("SFLOAT", if data_type == "FLOAT" { "32" } else { "16" }),
    };
    let channels = if order == "DEPTH" { "D" } else { order };
    let name = format!("{}_{numeric}", channels.chars().map(|channel| format!("{channel}{bits}")).collect::<String>());
    let mut formats = (0..=Format::D32_SFLOAT.as_raw()).map(Format::from_raw);
    Ok(formats.find(|format| format!("{format:?}") == name).ok_or(format!("Vulkan has no format {name}"))?)
}

fn sampler(device: &Device, options: &Sampler) -> Result<vk::Sampler> {
    use vk::SamplerAddressMode as Mode;

    let modes = [Mode::CLAMP_TO_EDGE, Mode::CLAMP_TO_EDGE, Mode::CLAMP_TO_BORDER, Mode::REPEAT, Mode::MIRRORED_REPEAT];
    let mode = modes[options.addressing_index()? as usize];
    let filter = if options.linear { vk::Filter::LINEAR } else { vk::Filter::NEAREST };
    let mut info = vk::SamplerCreateInfo::default().mag_filter(filter).min_filter(filter);
    info = info.address_mode_u(mode).address_mode_v(mode).address_mode_w(mode);
    info = if options.normalized { info.max_lod(vk::LOD_CLAMP_NONE) } else { info.unnormalized_coordinates(true) };
    if options.normalized && options.linear {
        info = info.mipmap_mode(vk::SamplerMipmapMode::LINEAR);
    }
    if let Some(name) = &options.compare {
        let mut operations = (0..=vk::CompareOp::ALWAYS.as_raw()).map(vk::CompareOp::from_raw);
        let operation = operations.find(|operation| format!("{operation:?}") == *name);
        info = info.compare_enable(true).compare_op(operation.ok_or(format!("`{name}` is not a comparison"))?);
    }
    Ok(unsafe { device.create_sampler(&info, None)? })
}
