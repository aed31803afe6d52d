//! The reflection in WebGPU's terms: its features, and the layout of each entry point's bind groups.

use rspirv::spirv::{Capability, Decoration};

use crate::backend::vulkan::abi::reflection::{DescriptorType, LayoutEntry, Reflection};
use crate::emit::spirv::Binary;
use crate::ir::{Function, Global, Handle, Module, Op, Set, Space};

pub fn restate(module: &Module<'_>, binary: &Binary, reflection: &mut Reflection) {
    let feature = |capability: &Capability| match capability {
        Capability::Float16 => Some("shader-f16"),
        _ => {
            (Capability::GroupNonUniform..=Capability::GroupNonUniformQuad).contains(capability).then_some("subgroups")
        }
    };
    reflection.features = binary.capabilities.iter().filter_map(feature).collect();
    reflection.features.dedup();
    reflection.properties.clear();
    let functions = module.definitions().into_iter().filter(|&function| module[function].entry_point.is_some());
    for (function, entry) in functions.zip(&mut reflection.entry_points) {
        entry.layout =
            bound_variables(module, function).into_iter().filter_map(|global| describe(module, global)).collect();
        entry.layout.sort_unstable_by_key(|entry| (entry.set, entry.binding));
    }
}

fn bound_variables(module: &Module<'_>, entry: Function) -> Set<Global> {
    let mut variables = Set::default();
    let mut seen = Set::default();
    let mut pending = vec![entry];
    while let Some(function) = pending.pop() {
        for inst in module.insts(function) {
            match module.op(inst) {
                Op::Descriptor { global, .. } => _ = variables.insert(global),
                Op::Call(call) => pending.extend(module.as_function(call.callee).filter(|&callee| seen.insert(callee))),
                _ => {}
            }
        }
    }
    variables
}

fn describe(module: &Module<'_>, global: Global) -> Option<LayoutEntry> {
    let data = &module[global];
    let binding = data.binding?;
    let lacks = |kind: Decoration| !module.decorations.get(&data.address).is_some_and(|it| it.contains(&kind.into()));
    let (kind, size, format) = match module.types.handle(data.content) {
        Some(Handle::Image(image)) if image.sampled == 2 => {
            (DescriptorType::StorageImage, None, Some(format!("{:?}", image.format)))
        }
        Some(Handle::Image(_)) => (DescriptorType::SampledImage, None, None),
        Some(_) => (DescriptorType::Sampler, None, None),
        None if module.types.space(module.ty(data.address)) == Some(Space::UNIFORM) => {
            (DescriptorType::UniformBuffer, Some(module.types.size(data.content) as u32), None)
        }
        None => (DescriptorType::StorageBuffer, None, None),
    };
    let is_storage = matches!(kind, DescriptorType::StorageBuffer | DescriptorType::StorageImage);
    let (is_read, is_written) = (lacks(Decoration::NonReadable), is_storage && lacks(Decoration::NonWritable));
    Some(LayoutEntry { set: binding.set, binding: binding.binding, kind, is_read, is_written, size, format })
}
