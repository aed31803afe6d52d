//! Runs a CUDA kernel and a Rust kernel through wgpu, bound from the reflection alone.

use pointee::reflection::Passing;
use pointee::{Options, Target};
use wgpu::BufferUsages;
use wgpu::util::{BufferInitDescriptor, DeviceExt};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let floats = |values: &[f32]| Vec::from_iter(values.iter().flat_map(|value| value.to_le_bytes()));

    let values = Vec::from_iter((1..=100).map(|number| number as f32));
    let arguments = [floats(&values), 100_i32.to_le_bytes().into(), floats(&[0.0])];
    println!("CUDA: the sum is {}", run(&device, &queue, include_bytes!("../../../sum.ll"), &arguments)?);

    let points = [0.0, 0.0, 3.0, 4.0, 3.0, 0.0, 8.0, 12.0, 8.0, 10.0, 7.0, 10.0];
    let arguments = [floats(&points), 6_u64.to_le_bytes().into(), floats(&[0.0])];
    println!("Rust: the path is {:.3} long", run(&device, &queue, include_bytes!(env!("KERNELS")), &arguments)?);
    Ok(())
}

/// Launches one work-group of the only kernel in `input`, and returns the float in its last buffer.
fn run(device: &wgpu::Device, queue: &wgpu::Queue, input: &[u8], arguments: &[Vec<u8>]) -> Result<f32> {
    let translation = pointee::translate(input, &Options::new(Target::WebGpu))?;
    let kernel = &translation.reflection().ok_or("there is no reflection")?.entry_points[0];
    let source = wgpu::ShaderSource::SpirV(translation.words().into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module,
        entry_point: Some(&kernel.name),
        compilation_options: Default::default(),
        cache: None,
    });

    let mut buffers = Vec::new();
    for entry in &kernel.layout {
        let mut contents = vec![0; entry.size.unwrap_or(0) as usize];
        for (argument, bytes) in kernel.arguments.iter().zip(arguments) {
            match argument.passing {
                Passing::StorageBuffer { binding, .. } if binding == entry.binding => contents.clone_from(bytes),
                Passing::InUniformBuffer { binding, offset, size, .. } if binding == entry.binding => {
                    contents[offset as usize..][..size as usize].copy_from_slice(bytes);
                }
                _ => {}
            }
        }
        let usage =
            if entry.size.is_some() { BufferUsages::UNIFORM } else { BufferUsages::STORAGE | BufferUsages::COPY_SRC };
        buffers.push((
            entry,
            device.create_buffer_init(&BufferInitDescriptor { label: None, contents: &contents, usage }),
        ));
    }
    let entries =
        Vec::from_iter(buffers.iter().map(|(entry, buffer)| wgpu::BindGroupEntry {
            binding: entry.binding,
            resource: buffer.as_entire_binding(),
        }));
    let layout = &pipeline.get_bind_group_layout(0);
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries });

    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &group, &[]);
    pass.dispatch_workgroups(1, 1, 1);
    drop(pass);
    let (_, written) = buffers.iter().rfind(|(entry, _)| entry.is_written).ok_or("the kernel writes nothing")?;
    let usage = BufferUsages::MAP_READ | BufferUsages::COPY_DST;
    let result =
        device.create_buffer(&wgpu::BufferDescriptor { label: None, size: 4, usage, mapped_at_creation: false });
    encoder.copy_buffer_to_buffer(written, 0, &result, 0, 4);
    queue.submit([encoder.finish()]);
    result.map_async(wgpu::MapMode::Read, .., |_| {});
    device.poll(wgpu::PollType::wait_indefinitely())?;
    Ok(f32::from_le_bytes(result.get_mapped_range(..)?[..].try_into()?))
}
