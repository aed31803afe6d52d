//! Runs a module on the Vulkan driver.
#![allow(unsafe_code, reason = "Vulkan is a C API")]

mod device;
pub mod draw;
mod interface;
mod plan;
mod resources;

use std::collections::BTreeMap;
use std::ffi::CString;

use ash::vk;

use self::device::Device;
use self::interface::Interface;
use self::plan::{Dispatch, PUSH_BYTES, Plan};
use self::resources::Resource;
use super::{Argument, Kind, Launch, Memory, PRINTF, address_slot, relocate};
use crate::Result;

const COMPUTE: vk::ShaderStageFlags = vk::ShaderStageFlags::COMPUTE;

pub fn run(module: &[u8], launches: &[Launch]) -> Result<Vec<Memory>> {
    let words = ash::util::read_spv(&mut std::io::Cursor::new(module))?;
    let interface = Interface::read(&words)?;
    let device = Device::open()?;
    // SAFETY: the module has passed validation.
    let shader = unsafe { device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(&words), None)? };
    let run = |launch: &Launch| {
        let buffers = launch.arguments.range(..PRINTF).filter(|it| matches!(it.1.kind, Kind::Buffer));
        let buffers = buffers.map(|(&slot, argument)| Ok((slot, Resource::new(&device, &argument.bytes, 4)?)));
        let mut buffers = buffers.collect::<Result<Buffers>>()?;
        let launch = &launch.relocated(|slot| buffers.get(&slot).map(|buffer| buffer.address))?;
        buffers.iter().for_each(|(slot, buffer)| buffer.fill(&launch.arguments[slot].bytes));
        let mut plan = Plan::new(&interface, launch, &buffers, device.subgroup_size)?;
        place_data(&device, &mut plan, &mut buffers)?;
        // SAFETY: the plan binds what the module declares, and every object outlives the wait for the queue.
        unsafe { execute(&device, shader, &CString::new(&launch.kernel[..])?, &plan, buffers) }
    };
    launches.iter().map(run).collect()
}

/// By slot.
type Buffers = BTreeMap<u32, Resource>;

/// Makes the module's own buffers that are passed by address.
fn place_data(device: &Device, plan: &mut Plan, buffers: &mut Buffers) -> Result {
    for data in &mut plan.data {
        let buffer = Resource::new(device, &data.bytes, 4)?;
        data.relocations.iter().try_for_each(|&at| relocate(&mut data.bytes, at, buffer.address))?;
        buffer.fill(&data.bytes);
        plan.dispatches
            .iter_mut()
            .try_for_each(|dispatch| relocate(&mut dispatch.push, data.offset, buffer.address))?;
        buffers.extend(data.slot.map(|slot| (slot, buffer)));
    }
    Ok(())
}

/// The part of a buffer that an argument is, if that has been made already. A null pointer is bound as no buffer.
fn range(buffers: &Buffers, slot: Option<u32>, argument: &Argument) -> Option<vk::DescriptorBufferInfo> {
    let whole = vk::DescriptorBufferInfo::default().range(vk::WHOLE_SIZE);
    match (&argument.kind, &argument.addresses[..]) {
        (Kind::Pointer, &[(_, target)]) => {
            let buffer = buffers.get(&target)?;
            Some(
                whole.buffer(buffer.buffer).offset(u64::from_le_bytes(*argument.bytes.first_chunk()?) - buffer.address),
            )
        }
        (Kind::Pointer, _) => Some(whole),
        _ => Some(whole.buffer(buffers.get(&slot?)?.buffer)),
    }
}

unsafe fn execute(
    device: &Device,
    shader: vk::ShaderModule,
    kernel: &CString,
    plan: &Plan,
    mut resources: Buffers,
) -> Result<Memory> {
    let commands = device.begin()?;
    let (layouts, sets) = descriptor_sets(device, plan)?;
    for (&(set, binding), descriptor) in &plan.descriptors {
        for (element, (slot, argument)) in descriptor.arguments.iter().enumerate() {
            let write = vk::WriteDescriptorSet::default().dst_set(sets[set as usize]).dst_binding(binding);
            let write = write.dst_array_element(element as u32).descriptor_type(descriptor.kind);
            match range(&resources, *slot, argument).filter(|_| descriptor.kind == vk::DescriptorType::STORAGE_BUFFER) {
                Some(range) => unsafe { device.update_descriptor_sets(&[write.buffer_info(&[range])], &[]) },
                None => resources.extend(slot.zip(resources::bind(device, commands, write, argument)?)),
            }
        }
    }
    let push = [vk::PushConstantRange::default().stage_flags(COMPUTE).size(PUSH_BYTES as u32)];
    let layout = vk::PipelineLayoutCreateInfo::default().set_layouts(&layouts).push_constant_ranges(&push);
    unsafe {
        let layout = device.create_pipeline_layout(&layout, None)?;
        device.cmd_bind_descriptor_sets(commands, vk::PipelineBindPoint::COMPUTE, layout, 0, &sets, &[]);
        for dispatch in &plan.dispatches {
            device.barrier(commands);
            let stage = vk::PipelineShaderStageCreateInfo::default().stage(COMPUTE).module(shader).name(kernel);
            device.cmd_bind_pipeline(
                commands,
                vk::PipelineBindPoint::COMPUTE,
                pipeline(device, stage, layout, dispatch)?,
            );
            device.cmd_push_constants(commands, layout, COMPUTE, 0, &dispatch.push);
            let [x, y, z] = dispatch.groups;
            device.cmd_dispatch(commands, x, y, z);
        }
    }
    device.barrier(commands);
    resources.values().for_each(|resource| resource.download(device, commands));
    device.barrier(commands);
    device.finish(commands)?;
    let addresses = resources.range(..PRINTF).map(|(&slot, it)| (address_slot(slot), it.address.to_le_bytes().into()));
    Ok(resources.iter().map(|(&slot, resource)| (slot, resource.bytes())).chain(addresses).collect())
}

fn descriptor_sets(device: &Device, plan: &Plan) -> Result<(Vec<vk::DescriptorSetLayout>, Vec<vk::DescriptorSet>)> {
    let count = 1 + plan.descriptors.keys().map(|&(set, _)| set).max().unwrap_or(0);
    let mut layouts = Vec::new();
    let mut sizes = Vec::new();
    for set in 0..count {
        let mut bindings = Vec::new();
        for (&(_, binding), descriptor) in plan.descriptors.range((set, 0)..(set + 1, 0)) {
            let ty = descriptor.kind;
            let descriptor_count = descriptor.arguments.len() as u32;
            let entry = vk::DescriptorSetLayoutBinding::default().binding(binding).stage_flags(COMPUTE);
            bindings.push(entry.descriptor_type(ty).descriptor_count(descriptor_count));
            sizes.push(vk::DescriptorPoolSize { ty, descriptor_count });
        }
        let layout = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        // SAFETY: here and below, the structures borrow all that they point at.
        layouts.push(unsafe { device.create_descriptor_set_layout(&layout, None)? });
    }
    let pool = vk::DescriptorPoolCreateInfo::default().max_sets(count).pool_sizes(&sizes);
    let pool = unsafe { device.create_descriptor_pool(&pool, None)? };
    let sets = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts);
    let sets = unsafe { device.allocate_descriptor_sets(&sets)? };
    Ok((layouts, sets))
}

fn pipeline(
    device: &Device,
    stage: vk::PipelineShaderStageCreateInfo<'_>,
    layout: vk::PipelineLayout,
    dispatch: &Dispatch,
) -> Result<vk::Pipeline> {
    let entry = |(&constant_id, position)| vk::SpecializationMapEntry { constant_id, offset: 4 * position, size: 4 };
    let entries: Vec<_> = dispatch.constants.keys().zip(0u32..).map(entry).collect();
    let data: Vec<_> = dispatch.constants.values().flat_map(|value| value.to_le_bytes()).collect();
    let constants = vk::SpecializationInfo::default().map_entries(&entries).data(&data);
    let info = vk::ComputePipelineCreateInfo::default().stage(stage.specialization_info(&constants)).layout(layout);
    // SAFETY: the structure borrows all that it points at.
    let pipelines = unsafe { device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None) };
    Ok(pipelines.map_err(|(_, error)| error)?[0])
}
