//! Runs a module on wgpu, as WGSL, and binds it from the reflection alone.

use std::collections::BTreeMap;

use pointee::reflection::{ArgumentProperty, DescriptorType, EntryPoint, ModuleResource, Passing, Reflection};
use wgpu::util::{BufferInitDescriptor, DeviceExt, TextureDataOrder};
use wgpu::{BindingResource, BufferUsages, TextureFormat, TextureUsages};

use super::{Argument, Image, Kind, Launch, Memory, PRINTF, Sampler, slot};
use crate::Result;

/// The most threads that WebGPU promises a work-group.
const MOST_THREADS: u32 = 256;

/// Whether WebGPU has such a launch: whole work-groups from 0, no addresses, and images that it can copy.
pub fn can_launch(launch: &Launch) -> bool {
    let can_bind = |argument: &Argument| match &argument.kind {
        Kind::Pointer => false,
        Kind::Image(image) => {
            format(image).is_some()
                && image.samples == 1
                && image.levels == 1
                && matches!(&image.shape[..], "2d" | "3d" | "2d_array")
        }
        Kind::Sampler(sampler) => sampler.addressing != "CLAMP" && sampler.compare.is_none(),
        _ => true,
    };
    let is_whole = launch.global_size.iter().zip(&launch.local_size).all(|(global, local)| global % local == 0);
    is_whole
        && launch.global_offset.iter().all(|&it| it == 0)
        && !launch.needs_addresses()
        && launch.arguments.values().all(can_bind)
}

/// The flags that fix what `launch` says, and OpenCL leaves to it.
pub fn flags(launch: &Launch) -> Vec<String> {
    let size = match launch.local_size[..] {
        [] => vec![if launch.global_size[0] <= MOST_THREADS { launch.global_size[0] } else { 1 }],
        _ => launch.local_size.clone(),
    };
    let size = Vec::from_iter(size.iter().map(u32::to_string)).join(",");
    let locals = launch.arguments.values().filter(|argument| matches!(argument.kind, Kind::Local));
    let bytes = locals.map(|argument| argument.bytes.len()).max().unwrap_or(4);
    vec!["--target=webgpu".into(), format!("--work-group-size={size}"), format!("--local-bytes={bytes}")]
}

pub fn run(input: &[u8], more: &[String], launches: &[Launch]) -> Result<Vec<Memory>> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    use wgpu::Features as F;
    let required_features =
        F::SHADER_F16 | F::SUBGROUP | F::FLOAT32_FILTERABLE | F::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES;
    let wanted = wgpu::DeviceDescriptor { required_features, required_limits: adapter.limits(), ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&wanted))?;
    let mut modules = BTreeMap::new();
    let mut memories = Vec::new();
    for launch in launches {
        let mut flags = [more, &flags(launch)].concat();
        // The size for one kernel may be past the launch bounds of another.
        flags.extend(
            launches
                .iter()
                .any(|other| other.local_size != launch.local_size)
                .then(|| format!("--entry={}", launch.kernel)),
        );
        if !modules.contains_key(&flags) {
            let translation = pointee::translate(input, &pointee::cli::options(&flags)?)?;
            let source = wgpu::ShaderSource::Wgsl(translation.to_wgsl()?.into());
            modules.insert(
                flags.clone(),
                (device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }), translation),
            );
        }
        let (module, translation) = &modules[&flags];
        memories.push(dispatch(
            &device,
            &queue,
            module,
            translation.reflection().ok_or("there is no reflection")?,
            launch,
        )?);
    }
    Ok(memories)
}

/// By set and binding, each with its slot if it is one of the launch's.
type Bound = BTreeMap<(u32, u32), (Option<u32>, Argument)>;

fn bind(reflection: &Reflection, entry: &EntryPoint, launch: &Launch) -> Result<Bound> {
    let given = |slot: u32| launch.arguments.get(&slot).cloned().ok_or(format!("the test has no argument {slot}"));
    let mut bound = Bound::new();
    let mut plain = Vec::new();
    for argument in &entry.arguments {
        use Passing::*;
        match argument.passing {
            StorageBuffer { set, binding }
            | SampledImage { set, binding }
            | StorageImage { set, binding }
            | Sampler { set, binding } => {
                bound.insert((set, binding), (Some(argument.ordinal), given(argument.ordinal)?));
            }
            InUniformBuffer { offset, size, .. } | InStorageBuffer { offset, size, .. } => {
                plain.extend((offset..offset + size).zip(given(argument.ordinal)?.bytes));
            }
            _ => {}
        }
    }
    for property in &entry.argument_properties {
        let word = match given(property.ordinal)?.kind {
            Kind::Image(image) => {
                image.format_numbers()?[usize::from(property.property != ArgumentProperty::ChannelOrder)]
            }
            Kind::Sampler(sampler) => sampler.to_bits()?,
            _ => return Err("a property is of neither an image nor a sampler".into()),
        };
        plain.extend((property.offset..).zip(word.to_le_bytes()));
    }
    let mut block = vec![0; plain.iter().map(|it| it.0 as usize + 1).max().unwrap_or(0)];
    plain.into_iter().for_each(|(at, byte)| block[at as usize] = byte);
    bound.insert((0, bound.len() as u32), (None, Argument::buffer(block)));

    for resource in &reflection.resources {
        use ModuleResource::*;
        match *resource {
            LiteralSampler { set, binding, mask } => {
                bound.insert((set, binding), (None, Argument::sampler(super::Sampler::from_bits(mask))))
            }
            PrintfBuffer { set, binding, size } => {
                bound.insert((set, binding), (Some(PRINTF), Argument::buffer(vec![0; size as usize])))
            }
            ConstantData { set, binding, ref data } | ProgramScopeVariables { set, binding, ref data } => {
                let bytes = (0..data.len()).step_by(2).map(|at| u8::from_str_radix(&data[at..at + 2], 16));
                bound.insert((set, binding), (None, Argument::buffer(bytes.collect::<std::result::Result<_, _>>()?)))
            }
            _ => None,
        };
    }
    for resource in &reflection.shader_resources {
        let slot = slot(resource.set, resource.binding);
        bound.remove(&(resource.set, resource.binding));
        bound.extend(given(slot).map(|argument| ((resource.set, resource.binding), (Some(slot), argument))));
    }
    Ok(bound)
}

enum Resource {
    Buffer(wgpu::Buffer),
    Texture(wgpu::Texture, wgpu::TextureView),
    Sampler(wgpu::Sampler),
}

fn dispatch(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    module: &wgpu::ShaderModule,
    reflection: &Reflection,
    launch: &Launch,
) -> Result<Memory> {
    let entry = reflection
        .entry_points
        .iter()
        .find(|entry| entry.name == launch.kernel)
        .ok_or("there is no such entry point")?;
    let bound = bind(reflection, entry, launch)?;
    let name = if naga::keywords::wgsl::RESERVED.contains(&&entry.name[..]) {
        format!("{}_", entry.name)
    } else {
        entry.name.clone()
    };
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module,
        cache: None,
        compilation_options: Default::default(),
        entry_point: Some(&name[..]).filter(|_| reflection.entry_points.len() > 1),
    });
    let mut resources = BTreeMap::new();
    for needed in &entry.layout {
        let place = (needed.set, needed.binding);
        let argument = &bound.get(&place).ok_or(format!("nothing is bound at {place:?}"))?.1;
        resources.insert(place, make(device, queue, argument, needed.kind, needed.size)?);
    }

    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    for set in resources.keys().last().map_or(0..0, |last| 0..last.0 + 1) {
        let entries = Vec::from_iter(resources.range((set, 0)..(set + 1, 0)).map(|(&(_, binding), resource)| {
            let resource = match resource {
                Resource::Buffer(buffer) => buffer.as_entire_binding(),
                Resource::Texture(_, view) => BindingResource::TextureView(view),
                Resource::Sampler(sampler) => BindingResource::Sampler(sampler),
            };
            wgpu::BindGroupEntry { binding, resource }
        }));
        let layout = &pipeline.get_bind_group_layout(set);
        pass.set_bind_group(
            set,
            &device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries }),
            &[],
        );
    }
    let size = entry.work_group_size.ok_or("the reflection has no size of a work-group")?;
    let [x, y, z] = [0, 1, 2].map(|axis| launch.global_size.get(axis).map_or(1, |global| global / size[axis]));
    pass.dispatch_workgroups(x, y, z);
    drop(pass);
    queue.submit([encoder.finish()]);

    let mut memory = Memory::new();
    for (place, (slot, argument)) in &bound {
        let bytes =
            resources.get(place).map_or(Ok(argument.bytes.clone()), |resource| read(device, queue, resource))?;
        memory.extend(slot.map(|slot| (slot, bytes.into_iter().take(argument.bytes.len()).collect())));
    }
    Ok(memory)
}

fn format(image: &Image) -> Option<TextureFormat> {
    Some(match (&image.order[..], &image.data_type[..]) {
        ("RGBA", "FLOAT") => TextureFormat::Rgba32Float,
        ("RGBA", "UNSIGNED_INT32") => TextureFormat::Rgba32Uint,
        ("RGBA", "SIGNED_INT32") => TextureFormat::Rgba32Sint,
        _ => return None,
    })
}

fn make(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    argument: &Argument,
    kind: DescriptorType,
    least: Option<u32>,
) -> Result<Resource> {
    Ok(match &argument.kind {
        Kind::Sampler(Sampler { addressing, linear, .. }) => {
            let mode = match &addressing[..] {
                "REPEAT" => wgpu::AddressMode::Repeat,
                "MIRRORED_REPEAT" => wgpu::AddressMode::MirrorRepeat,
                _ => wgpu::AddressMode::ClampToEdge,
            };
            let filter = if *linear { wgpu::FilterMode::Linear } else { wgpu::FilterMode::Nearest };
            Resource::Sampler(device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: mode,
                address_mode_v: mode,
                address_mode_w: mode,
                mag_filter: filter,
                min_filter: filter,
                ..Default::default()
            }))
        }
        Kind::Image(image) => {
            let [width, height, depth] = image.extent;
            let texture = wgpu::TextureDescriptor {
                label: None,
                mip_level_count: 1,
                sample_count: 1,
                view_formats: &[],
                texture_binding_view_dimension: None,
                size: wgpu::Extent3d { width, height, depth_or_array_layers: depth * image.layers },
                dimension: if image.shape == "3d" { wgpu::TextureDimension::D3 } else { wgpu::TextureDimension::D2 },
                format: format(image).ok_or("the format is not known")?,
                usage: TextureUsages::TEXTURE_BINDING | TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC,
            };
            let texture =
                device.create_texture_with_data(queue, &texture, TextureDataOrder::LayerMajor, &argument.bytes);
            let dimension = (image.shape == "2d_array").then_some(wgpu::TextureViewDimension::D2Array);
            let view = texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() });
            Resource::Texture(texture, view)
        }
        _ => {
            let mut contents = argument.bytes.clone();
            contents.resize(contents.len().max(least.unwrap_or(4) as usize), 0);
            let usage =
                if kind == DescriptorType::UniformBuffer { BufferUsages::UNIFORM } else { BufferUsages::STORAGE };
            Resource::Buffer(device.create_buffer_init(&BufferInitDescriptor {
                label: None,
                contents: &contents,
                usage: usage | BufferUsages::COPY_SRC,
            }))
        }
    })
}

fn read(device: &wgpu::Device, queue: &wgpu::Queue, resource: &Resource) -> Result<Vec<u8>> {
    let (row, pitch, rows) = match resource {
        Resource::Sampler(_) => return Ok(Vec::new()),
        Resource::Buffer(buffer) => (buffer.size() as u32, buffer.size() as u32, 1),
        Resource::Texture(texture, _) => {
            let row = 16 * texture.width();
            (
                row,
                row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT),
                texture.height() * texture.depth_or_array_layers(),
            )
        }
    };
    let usage = BufferUsages::MAP_READ | BufferUsages::COPY_DST;
    let staging = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: (pitch * rows).into(),
        usage,
        mapped_at_creation: false,
    });
    let mut encoder = device.create_command_encoder(&Default::default());
    match resource {
        Resource::Buffer(buffer) => encoder.copy_buffer_to_buffer(buffer, 0, &staging, 0, None),
        Resource::Texture(texture, _) => {
            let layout = wgpu::TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: Some(pitch),
                rows_per_image: Some(texture.height()),
            };
            encoder.copy_texture_to_buffer(
                texture.as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer: &staging, layout },
                texture.size(),
            );
        }
        Resource::Sampler(_) => {}
    }
    queue.submit([encoder.finish()]);
    staging.map_async(wgpu::MapMode::Read, .., |_| {});
    device.poll(wgpu::PollType::wait_indefinitely())?;
    let mapped = staging.get_mapped_range(..)?;
    Ok(mapped.chunks(pitch as usize).flat_map(|padded| &padded[..row as usize]).copied().collect())
}
