//! What AMD's Vulkan compiler makes of SPIR-V modules: a line for each entry point, with its name, its instructions,
//! its vector registers and its bytes of scratch memory. `scripts/compare-code` sets the driver up.
//!
//! Nothing is run, so no GPU is needed. Every descriptor is taken for a storage buffer.
#![allow(unsafe_code, reason = "Vulkan is a C API")]

use std::collections::BTreeSet;
use std::ffi::CString;
use std::{env, fs};

use ash::khr::pipeline_executable_properties as properties;
use ash::vk;
use rspirv::binary::{Consumer, ParseAction};
use rspirv::dr::{Instruction, ModuleHeader, Operand};
use rspirv::spirv::Decoration;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const COMPUTE: vk::ShaderStageFlags = vk::ShaderStageFlags::COMPUTE;
/// The specialization constants 0 to 2, and the length of a `local` argument after them.
const SIZES: [u32; 4] = [16, 16, 1, 256];

fn main() -> Result<()> {
    // `cargo bench` adds a flag, and names no module.
    for path in env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
        let words = ash::util::read_spv(&mut fs::File::open(path)?)?;
        // SAFETY: the module is valid, and the process ends without using anything that it has made.
        unsafe { report(&words)? };
    }
    Ok(())
}

/// The first device, with every feature that it has but robust access.
unsafe fn open() -> Result<(ash::Device, properties::Device)> {
    unsafe {
        let entry = Box::leak(Box::new(ash::Entry::load()?));
        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_2);
        let instance =
            entry.create_instance(&vk::InstanceCreateInfo::default().application_info(&application), None)?;
        let physical = *instance.enumerate_physical_devices()?.first().ok_or("there is no Vulkan device")?;
        let mut statistics = vk::PhysicalDevicePipelineExecutablePropertiesFeaturesKHR::default();
        let (mut v11, mut v12) =
            (vk::PhysicalDeviceVulkan11Features::default(), vk::PhysicalDeviceVulkan12Features::default());
        let mut features =
            vk::PhysicalDeviceFeatures2::default().push_next(&mut statistics).push_next(&mut v11).push_next(&mut v12);
        instance.get_physical_device_features2(physical, &mut features);
        features.features.robust_buffer_access = vk::FALSE;
        let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
        let extensions = [properties::NAME.as_ptr()];
        let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).enabled_extension_names(&extensions);
        let device = instance.create_device(physical, &info.push_next(&mut features), None)?;
        let properties = properties::Device::new(&instance, &device);
        Ok((device, properties))
    }
}

/// What a pipeline must know of a module. rspirv's own loader stops at the reflection behind the last function.
#[derive(Default)]
struct Interface {
    bindings: BTreeSet<u32>,
    entry_points: Vec<String>,
}

impl Consumer for Interface {
    fn initialize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn finalize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn consume_header(&mut self, _: ModuleHeader) -> ParseAction {
        ParseAction::Continue
    }

    fn consume_instruction(&mut self, instruction: Instruction) -> ParseAction {
        match &instruction.operands[..] {
            [_, Operand::Decoration(Decoration::Binding), Operand::LiteralBit32(binding)] => {
                _ = self.bindings.insert(*binding)
            }
            [Operand::ExecutionModel(_), _, Operand::LiteralString(name), ..] => self.entry_points.push(name.clone()),
            _ => {}
        }
        ParseAction::Continue
    }
}

unsafe fn report(words: &[u32]) -> Result<()> {
    let mut interface = Interface::default();
    rspirv::binary::parse_words(words, &mut interface)?;
    let Interface { bindings, entry_points } = interface;
    let slot = vk::DescriptorSetLayoutBinding::default().descriptor_type(vk::DescriptorType::STORAGE_BUFFER);
    let slots =
        Vec::from_iter(bindings.into_iter().map(|it| slot.binding(it).descriptor_count(1).stage_flags(COMPUTE)));
    let entries = [0, 1, 2, 3].map(|id| vk::SpecializationMapEntry { constant_id: id, offset: 4 * id, size: 4 });
    let sizes = SIZES.map(u32::to_ne_bytes);
    let constants = vk::SpecializationInfo::default().map_entries(&entries).data(sizes.as_flattened());
    unsafe {
        let (device, properties) = open()?;
        let sets = [device
            .create_descriptor_set_layout(&vk::DescriptorSetLayoutCreateInfo::default().bindings(&slots), None)?;
            2];
        let ranges = [vk::PushConstantRange { stage_flags: COMPUTE, offset: 0, size: 128 }];
        let layout = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets).push_constant_ranges(&ranges);
        let layout = device.create_pipeline_layout(&layout, None)?;
        let shader = device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(words), None)?;
        for name in entry_points {
            let c_name = CString::new(&name[..])?;
            let stage = vk::PipelineShaderStageCreateInfo::default().stage(COMPUTE).module(shader).name(&c_name);
            let info = vk::ComputePipelineCreateInfo::default().flags(vk::PipelineCreateFlags::CAPTURE_STATISTICS_KHR);
            let info = info.stage(stage.specialization_info(&constants)).layout(layout);
            let pipeline =
                device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None).map_err(|it| it.1)?[0];
            let statistics = properties
                .get_pipeline_executable_statistics(&vk::PipelineExecutableInfoKHR::default().pipeline(pipeline))?;
            let find = |name| statistics.iter().find(|it| it.name_as_c_str() == Ok(name)).map_or(0, |it| it.value.u64);
            println!("{name} {} {} {}", find(c"Instructions"), find(c"Pre-Sched VGPRs"), find(c"Scratch size"));
        }
    }
    Ok(())
}
