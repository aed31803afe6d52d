//! The least of a Vulkan host, which binds a kernel as its reflection says.
//!
//! To stay short it frees nothing, and binds only buffers, addresses and push constants.

use std::ffi::CString;

use ash::vk;
use pointee::Translation;
use pointee::reflection::Passing;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const COMPUTE: vk::ShaderStageFlags = vk::ShaderStageFlags::COMPUTE;
const STORAGE: vk::DescriptorType = vk::DescriptorType::STORAGE_BUFFER;

#[derive(Clone, Copy)]
pub enum Argument<'a> {
    /// An empty one is null.
    Buffer(&'a [f32]),
    Bytes(&'a [u8]),
}

pub struct Gpu {
    device: ash::Device,
    /// A type of memory that the host can map.
    memory_type: u32,
    queue_family: u32,
}

impl Gpu {
    /// Opens the first device, with the features that the module needs.
    pub unsafe fn open(translation: &Translation) -> Result<Self> {
        let features = &translation.reflection().ok_or("only Vulkan modules have a reflection")?.features;
        let mut core = vk::PhysicalDeviceFeatures::default();
        let mut addresses = vk::PhysicalDeviceBufferDeviceAddressFeatures::default();
        for &feature in features {
            match feature {
                "shaderInt64" => core.shader_int64 = vk::TRUE,
                "bufferDeviceAddress" => addresses.buffer_device_address = vk::TRUE,
                other => return Err(format!("this example does not enable {other}").into()),
            }
        }
        unsafe {
            let entry = Box::leak(Box::new(ash::Entry::load()?));
            let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_2);
            let instance =
                entry.create_instance(&vk::InstanceCreateInfo::default().application_info(&application), None)?;
            let physical = *instance.enumerate_physical_devices()?.first().ok_or("there is no Vulkan device")?;

            let families = instance.get_physical_device_queue_family_properties(physical);
            let computes = |family: &vk::QueueFamilyProperties| family.queue_flags.contains(vk::QueueFlags::COMPUTE);
            let queue_family = families.iter().position(computes).ok_or("no queue computes")? as u32;
            let mappable = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
            let types = instance.get_physical_device_memory_properties(physical).memory_types;
            let memory_type =
                types.iter().position(|ty| ty.property_flags.contains(mappable)).ok_or("no memory maps")? as u32;

            let queues =
                [vk::DeviceQueueCreateInfo::default().queue_family_index(queue_family).queue_priorities(&[1.0])];
            let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).enabled_features(&core);
            let device = instance.create_device(physical, &info.push_next(&mut addresses), None)?;
            Ok(Self { device, memory_type, queue_family })
        }
    }

    /// Runs the first kernel as one work-group, and returns the buffers that have descriptors.
    pub unsafe fn launch(
        &self,
        translation: &Translation,
        arguments: &[Argument<'_>],
        size: u32,
    ) -> Result<Vec<Vec<f32>>> {
        let reflection = translation.reflection().ok_or("only Vulkan modules have a reflection")?;
        let kernel = &reflection.entry_points[0];

        let mut buffers = Vec::new();
        let mut mapped = Vec::new();
        let mut push = [0; 128];
        for argument in &kernel.arguments {
            match (argument.passing, arguments[argument.ordinal as usize]) {
                (Passing::StorageBuffer { set: 0, binding }, Argument::Buffer(values)) => {
                    let (buffer, memory) = unsafe { self.buffer(values, false)? };
                    buffers.push((binding, buffer));
                    mapped.push((memory, values.len()));
                }
                (Passing::AddressPushConstant { .. }, Argument::Buffer([])) => {}
                (Passing::AddressPushConstant { offset, .. }, Argument::Buffer(values)) => {
                    let (buffer, _) = unsafe { self.buffer(values, true)? };
                    let info = vk::BufferDeviceAddressInfo::default().buffer(buffer);
                    let address = unsafe { self.device.get_buffer_device_address(&info) };
                    push[offset as usize..][..8].copy_from_slice(&address.to_ne_bytes());
                }
                (Passing::PushConstant { offset, size }, Argument::Bytes(bytes)) => {
                    push[offset as usize..][..size as usize].copy_from_slice(bytes);
                }
                (other, _) => return Err(format!("this example does not pass {other:?}").into()),
            }
        }

        let [x, ..] = reflection.specialization_constants.work_group_size.ok_or("the work-group size is fixed")?;
        let entries = [vk::SpecializationMapEntry { constant_id: x, offset: 0, size: 4 }];
        let data = size.to_ne_bytes();
        let constants = vk::SpecializationInfo::default().map_entries(&entries).data(&data);
        let name = CString::new(&kernel.name[..])?;
        unsafe {
            let module = self
                .device
                .create_shader_module(&vk::ShaderModuleCreateInfo::default().code(translation.words()), None)?;
            let stage = vk::PipelineShaderStageCreateInfo::default().stage(COMPUTE).module(module).name(&name);
            self.dispatch(stage.specialization_info(&constants), &buffers, &push)?;
            Ok(mapped.into_iter().map(|(memory, length)| std::slice::from_raw_parts(memory, length).to_vec()).collect())
        }
    }

    unsafe fn buffer(&self, values: &[f32], by_address: bool) -> Result<(vk::Buffer, *mut f32)> {
        let mut usage = vk::BufferUsageFlags::STORAGE_BUFFER;
        let mut flags = vk::MemoryAllocateFlagsInfo::default();
        if by_address {
            usage |= vk::BufferUsageFlags::SHADER_DEVICE_ADDRESS;
            flags.flags = vk::MemoryAllocateFlags::DEVICE_ADDRESS;
        }
        let info = vk::BufferCreateInfo::default().size(size_of_val(values) as u64).usage(usage);
        unsafe {
            let buffer = self.device.create_buffer(&info, None)?;
            let size = self.device.get_buffer_memory_requirements(buffer).size;
            let info = vk::MemoryAllocateInfo::default().allocation_size(size).memory_type_index(self.memory_type);
            let memory = self.device.allocate_memory(&info.push_next(&mut flags), None)?;
            self.device.bind_buffer_memory(buffer, memory, 0)?;
            let mapped = self.device.map_memory(memory, 0, size, vk::MemoryMapFlags::empty())?.cast::<f32>();
            mapped.copy_from(values.as_ptr(), values.len());
            Ok((buffer, mapped))
        }
    }

    /// A descriptor set with each buffer at its binding.
    unsafe fn bind(&self, buffers: &[(u32, vk::Buffer)]) -> Result<(vk::DescriptorSetLayout, vk::DescriptorSet)> {
        let slot =
            vk::DescriptorSetLayoutBinding::default().descriptor_type(STORAGE).descriptor_count(1).stage_flags(COMPUTE);
        let slots: Vec<_> = buffers.iter().map(|&(binding, _)| slot.binding(binding)).collect();
        let sizes = [vk::DescriptorPoolSize { ty: STORAGE, descriptor_count: buffers.len() as u32 }];
        let device = &self.device;
        unsafe {
            let layouts = [device
                .create_descriptor_set_layout(&vk::DescriptorSetLayoutCreateInfo::default().bindings(&slots), None)?];
            let pool = device.create_descriptor_pool(
                &vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes),
                None,
            )?;
            let set = device.allocate_descriptor_sets(
                &vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts),
            )?[0];
            for &(binding, buffer) in buffers {
                let whole = [vk::DescriptorBufferInfo { buffer, offset: 0, range: vk::WHOLE_SIZE }];
                let write =
                    vk::WriteDescriptorSet::default().dst_set(set).dst_binding(binding).descriptor_type(STORAGE);
                device.update_descriptor_sets(&[write.buffer_info(&whole)], &[]);
            }
            Ok((layouts[0], set))
        }
    }

    unsafe fn dispatch(
        &self,
        stage: vk::PipelineShaderStageCreateInfo<'_>,
        buffers: &[(u32, vk::Buffer)],
        push: &[u8],
    ) -> Result<()> {
        let device = &self.device;
        let point = vk::PipelineBindPoint::COMPUTE;
        unsafe {
            let (set_layout, set) = self.bind(buffers)?;
            let set_layouts = [set_layout];
            let ranges = [vk::PushConstantRange { stage_flags: COMPUTE, offset: 0, size: push.len() as u32 }];
            let layout =
                vk::PipelineLayoutCreateInfo::default().set_layouts(&set_layouts).push_constant_ranges(&ranges);
            let layout = device.create_pipeline_layout(&layout, None)?;
            let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(layout);
            let pipelines = device
                .create_compute_pipelines(vk::PipelineCache::null(), &[info], None)
                .map_err(|failure| failure.1)?;

            let pool = device.create_command_pool(
                &vk::CommandPoolCreateInfo::default().queue_family_index(self.queue_family),
                None,
            )?;
            let one = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            let commands = device.allocate_command_buffers(&one)?[0];
            device.begin_command_buffer(commands, &vk::CommandBufferBeginInfo::default())?;
            device.cmd_bind_pipeline(commands, point, pipelines[0]);
            device.cmd_bind_descriptor_sets(commands, point, layout, 0, &[set], &[]);
            device.cmd_push_constants(commands, layout, COMPUTE, 0, push);
            device.cmd_dispatch(commands, 1, 1, 1);
            let written = vk::MemoryBarrier::default().src_access_mask(vk::AccessFlags::SHADER_WRITE);
            let from = vk::PipelineStageFlags::COMPUTE_SHADER;
            let to = vk::PipelineStageFlags::HOST;
            let barriers = [written.dst_access_mask(vk::AccessFlags::HOST_READ)];
            device.cmd_pipeline_barrier(commands, from, to, vk::DependencyFlags::empty(), &barriers, &[], &[]);
            device.end_command_buffer(commands)?;

            let queue = device.get_device_queue(self.queue_family, 0);
            device.queue_submit(queue, &[vk::SubmitInfo::default().command_buffers(&[commands])], vk::Fence::null())?;
            Ok(device.queue_wait_idle(queue)?)
        }
    }
}
