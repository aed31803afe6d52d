//! Draws a textured triangle with two DXIL shaders, bound from their reflection alone, and saves it as a PNG file.
//!
//!     cargo run --example draw_triangle -- triangle.png

use std::fs::File;

use pointee::reflection::{DescriptorType, Reflection};
use pointee::{Options, Target, Translation};
use wgpu::util::{BufferInitDescriptor, DeviceExt, TextureDataOrder};
use wgpu::{BindingResource, BindingType, BufferUsages, TextureUsages};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const SIDE: u32 = 256;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// By semantic.
const MESH: [(&str, [f32; 6]); 2] =
    [("POSITION", [-0.9, -0.9, 0.0, 0.9, 0.9, -0.9]), ("TEXCOORD", [0.0, 1.0, 0.5, 0.0, 1.0, 1.0])];

fn main() -> Result {
    let path = std::env::args_os().nth(1).ok_or("name the PNG file to write")?;
    let vertex = pointee::translate(include_bytes!("triangle.vs.dxil"), &Options::new(Target::Vulkan))?;
    let pixel = pointee::translate(include_bytes!("triangle.ps.dxil"), &Options::new(Target::Vulkan))?;

    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let wanted =
        wgpu::DeviceDescriptor { required_features: wgpu::Features::PASSTHROUGH_SHADERS, ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&wanted))?;
    let pixels = draw(&device, &queue, &vertex, &pixel)?;

    let mut encoder = png::Encoder::new(File::create(path)?, SIDE, SIDE);
    encoder.set_color(png::ColorType::Rgba);
    Ok(encoder.write_header()?.write_image_data(&pixels)?)
}

fn reflection(shader: &Translation) -> Result<&Reflection> {
    Ok(shader.reflection().ok_or("there is no reflection")?)
}

/// Hands the module to the Vulkan driver as it is.
#[allow(unsafe_code, reason = "wgpu does not check such a module")]
fn load(device: &wgpu::Device, shader: &Translation, name: &str) -> wgpu::ShaderModule {
    let entry_points = vec![wgpu::PassthroughShaderEntryPoint { name: name.into(), workgroup_size: (0, 0, 0) }].into();
    let module = wgpu::ShaderModuleDescriptorPassthrough {
        entry_points,
        spirv: Some(shader.words().into()),
        ..Default::default()
    };
    // SAFETY: pointee's modules are valid, and the layouts are made from this one's reflection.
    unsafe { device.create_shader_module_passthrough(module) }
}

fn texture(side: u32, usage: TextureUsages) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

/// Binds a chessboard to each texture of the pixel shader, and a sampler to each of its samplers.
fn bind(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    pixel: &Reflection,
) -> Result<(wgpu::BindGroupLayout, wgpu::BindGroup)> {
    let texels = Vec::from_iter((0..64).flat_map(|at| [[255, 160, 0, 255], [0, 80, 160, 255]][(at + at / 8) % 2]));
    let board = device.create_texture_with_data(
        queue,
        &texture(8, TextureUsages::TEXTURE_BINDING),
        TextureDataOrder::LayerMajor,
        &texels,
    );
    let (board, sampler) = (board.create_view(&Default::default()), device.create_sampler(&Default::default()));

    let (mut slots, mut entries) = (Vec::new(), Vec::new());
    for wanted in &pixel.shader_resources {
        let (ty, resource) = match wanted.kind {
            DescriptorType::Sampler => {
                (BindingType::Sampler(wgpu::SamplerBindingType::Filtering), BindingResource::Sampler(&sampler))
            }
            DescriptorType::SampledImage => (
                BindingType::Texture {
                    sample_type: Default::default(),
                    view_dimension: Default::default(),
                    multisampled: false,
                },
                BindingResource::TextureView(&board),
            ),
            other => return Err(format!("the example has no {other:?}").into()),
        };
        slots.push(wgpu::BindGroupLayoutEntry {
            binding: wanted.binding,
            visibility: wgpu::ShaderStages::FRAGMENT,
            ty,
            count: None,
        });
        entries.push(wgpu::BindGroupEntry { binding: wanted.binding, resource });
    }
    let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &slots });
    let group =
        device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &layout, entries: &entries });
    Ok((layout, group))
}

fn draw(device: &wgpu::Device, queue: &wgpu::Queue, vertex: &Translation, pixel: &Translation) -> Result<Vec<u8>> {
    let [first, second] = [&reflection(vertex)?.entry_points[0], &reflection(pixel)?.entry_points[0]];
    let (mut attributes, mut buffers) = (Vec::new(), Vec::new());
    for input in &first.inputs {
        let Some(shader_location) = input.location else { continue };
        let (_, numbers) =
            MESH.iter().find(|(semantic, _)| *semantic == input.semantic).ok_or("the mesh lacks an input")?;
        let contents = numbers.map(f32::to_le_bytes);
        buffers.push(device.create_buffer_init(&BufferInitDescriptor {
            label: None,
            contents: contents.as_flattened(),
            usage: BufferUsages::VERTEX,
        }));
        attributes.push([wgpu::VertexAttribute { format: wgpu::VertexFormat::Float32x2, offset: 0, shader_location }]);
    }
    let layouts = Vec::from_iter(attributes.iter().map(|attributes| {
        Some(wgpu::VertexBufferLayout { array_stride: 8, step_mode: Default::default(), attributes })
    }));
    let (layout, group) = bind(device, queue, reflection(pixel)?)?;
    let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts: &[Some(&layout)], ..Default::default() };
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(&device.create_pipeline_layout(&layout)),
        vertex: wgpu::VertexState {
            module: &load(device, vertex, &first.name),
            entry_point: Some(&first.name),
            compilation_options: Default::default(),
            buffers: &layouts,
        },
        fragment: Some(wgpu::FragmentState {
            module: &load(device, pixel, &second.name),
            entry_point: Some(&second.name),
            compilation_options: Default::default(),
            targets: &[Some(FORMAT.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });

    let target = device.create_texture(&texture(SIDE, TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC));
    let view = &target.create_view(&Default::default());
    let attachment =
        wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() };
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        ..Default::default()
    });
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &group, &[]);
    (0..).zip(&buffers).for_each(|(slot, buffer)| pass.set_vertex_buffer(slot, buffer.slice(..)));
    pass.draw(0..3, 0..1);
    drop(pass);

    let (size, usage) = ((4 * SIDE * SIDE).into(), BufferUsages::MAP_READ | BufferUsages::COPY_DST);
    let buffer = &device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIDE), ..Default::default() };
    encoder.copy_texture_to_buffer(target.as_image_copy(), wgpu::TexelCopyBufferInfo { buffer, layout }, target.size());
    queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., |_| {});
    device.poll(wgpu::PollType::wait_indefinitely())?;
    Ok(buffer.get_mapped_range(..)?.to_vec())
}
