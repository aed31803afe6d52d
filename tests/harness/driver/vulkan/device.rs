//! Opens the device with every feature that it has, and submits commands to it.

use std::ops::Deref;

use ash::{Entry, ext, vk};

use crate::Result;
use crate::tools::Target;

pub struct Device {
    device: ash::Device,
    pub subgroup_size: u32,
}

impl Deref for Device {
    type Target = ash::Device;

    fn deref(&self) -> &ash::Device {
        &self.device
    }
}

// SAFETY: in all of these, the structures borrow what they point at, and no handle is ever destroyed.
impl Device {
    pub fn open() -> Result<Self> {
        unsafe {
            let entry = Box::leak(Box::new(Entry::load_from(Target::Vulkan.prefix().join("lib/libvulkan.so.1"))?));
            let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
            let instance =
                entry.create_instance(&vk::InstanceCreateInfo::default().application_info(&application), None)?;
            let physical = *instance.enumerate_physical_devices()?.first().ok_or("there is no Vulkan device")?;

            let mut subgroups = vk::PhysicalDeviceSubgroupProperties::default();
            let mut properties = vk::PhysicalDeviceProperties2::default().push_next(&mut subgroups);
            instance.get_physical_device_properties2(physical, &mut properties);

            let mut v1_1 = vk::PhysicalDeviceVulkan11Features::default();
            let mut v1_2 = vk::PhysicalDeviceVulkan12Features::default();
            let mut v1_3 = vk::PhysicalDeviceVulkan13Features::default();
            let mut robustness = vk::PhysicalDeviceRobustness2FeaturesEXT::default();
            let mut atomics = vk::PhysicalDeviceShaderAtomicFloatFeaturesEXT::default();
            let features = vk::PhysicalDeviceFeatures2::default().push_next(&mut v1_1).push_next(&mut v1_2);
            let mut features = features.push_next(&mut v1_3).push_next(&mut robustness).push_next(&mut atomics);
            instance.get_physical_device_features2(physical, &mut features);

            let extensions = [ext::robustness2::NAME.as_ptr(), ext::shader_atomic_float::NAME.as_ptr()];
            let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
            let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).enabled_extension_names(&extensions);
            let device = instance.create_device(physical, &info.push_next(&mut features), None)?;
            Ok(Self { device, subgroup_size: subgroups.subgroup_size })
        }
    }

    /// lavapipe has one type of memory, which the host can map.
    pub fn allocate(&self, requirements: vk::MemoryRequirements) -> Result<vk::DeviceMemory> {
        let mut flags = vk::MemoryAllocateFlagsInfo::default().flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
        let info = vk::MemoryAllocateInfo::default().allocation_size(requirements.size).push_next(&mut flags);
        Ok(unsafe { self.allocate_memory(&info, None)? })
    }

    pub fn begin(&self) -> Result<vk::CommandBuffer> {
        unsafe {
            let pool = self.create_command_pool(&vk::CommandPoolCreateInfo::default(), None)?;
            let one = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            let commands = self.allocate_command_buffers(&one)?[0];
            self.begin_command_buffer(commands, &vk::CommandBufferBeginInfo::default())?;
            Ok(commands)
        }
    }

    /// Lets all later commands, and the host, see what all earlier ones wrote.
    pub fn barrier(&self, commands: vk::CommandBuffer) {
        let stages = vk::PipelineStageFlags::ALL_COMMANDS;
        let all = vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE;
        let memory = [vk::MemoryBarrier::default().src_access_mask(all).dst_access_mask(all)];
        let later = stages | vk::PipelineStageFlags::HOST;
        unsafe { self.cmd_pipeline_barrier(commands, stages, later, vk::DependencyFlags::empty(), &memory, &[], &[]) }
    }

    pub fn finish(&self, commands: vk::CommandBuffer) -> Result {
        unsafe {
            self.end_command_buffer(commands)?;
            let queue = self.get_device_queue(0, 0);
            self.queue_submit(queue, &[vk::SubmitInfo::default().command_buffers(&[commands])], vk::Fence::null())?;
            Ok(self.queue_wait_idle(queue)?)
        }
    }
}
