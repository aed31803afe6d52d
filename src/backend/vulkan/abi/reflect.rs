//! The interface as values, with the device features that the finished module needs.

use super::Interface;
use super::launch::required_size;
use super::needs::{self, ADDRESSES};
use super::reflection::{Argument, EntryPoint, LaunchPushConstant, Passing, PrintfString, Reflection};
use super::supplied::Supplied;
use crate::emit::spirv::Binary;
use crate::ir::{Module, Op, Opcode, Operand, Spirv};
use rspirv::spirv::NonsemanticClspvreflectionOp::PrintfInfo;

impl Interface {
    pub fn reflect(self, module: &Module<'_>, binary: &Binary) -> Reflection {
        let mut entry_points: Vec<_> = self.kernels.into_iter().map(|kernel| kernel.described).collect();
        if entry_points.is_empty() {
            for function in module.definitions().into_iter().filter(|&it| module[it].entry_point.is_some()) {
                let name = module[function].symbol.name.to_text();
                let [inputs, outputs] = module.shader.signatures.get(&function).cloned().unwrap_or_default();
                entry_points.push(EntryPoint {
                    name,
                    stage: module.shader.stage,
                    inputs,
                    outputs,
                    work_group_size: required_size(module, function),
                    max_work_group_size: None,
                    subgroup_sizes: module.shader.wave_sizes,
                    arguments: Vec::new(),
                    argument_properties: Vec::new(),
                    layout: Vec::new(),
                });
            }
        }
        let mut features = needs::features(module, &binary.capabilities);
        features.extend(entry_points.iter().filter_map(|entry| entry.subgroup_sizes.map(|_| "subgroupSizeControl")));
        let mut launch_properties = Vec::new();
        for (what, offset) in self.supplied {
            match what {
                Supplied::Launch(property) => launch_properties.push(LaunchPushConstant { property, offset }),
                Supplied::DataAddress | Supplied::PrintfAddress => features.push(ADDRESSES),
            }
        }
        // The host needs the feature to get an address, even one that the kernel only tests.
        let is_address = |it: &Argument| {
            matches!(it.passing, Passing::AddressPushConstant { .. } | Passing::AddressInUniformBuffer { .. })
        };
        features.extend(entry_points.iter().flat_map(|entry| &entry.arguments).any(is_address).then_some(ADDRESSES));
        let mut properties = needs::properties(module, &binary.capabilities);
        for names in [&mut features, &mut properties] {
            names.sort_unstable();
            names.dedup();
        }
        let resources = self.resources;
        let specialization_constants = super::reflection::SpecializationConstants {
            sample_count: module.shader.sample_count_id,
            ..self.specialization
        };
        Reflection {
            entry_points,
            resources,
            variables: self.variables,
            shader_resources: module.shader.resources.clone(),
            specialization_constants,
            launch_properties,
            stack_bytes: module.stack_bytes,
            limits: self.limits,
            printf_strings: printf_strings(module),
            features,
            properties,
            extensions: binary.extensions.clone(),
        }
    }
}

fn printf_strings(module: &Module<'_>) -> Vec<PrintfString> {
    let number = |operand: &Operand<'_>| match *operand {
        Operand::Value(value) => module.as_bits(value).map(|bits| bits as u32),
        _ => None,
    };
    let string = |&record| {
        let Op::Spirv(&Spirv { opcode: Opcode::Reflection(PrintfInfo), operands, .. }) = module.op(record) else {
            return None;
        };
        let [id, Operand::String(text), sizes @ ..] = operands else { return None };
        let text = String::from_utf8_lossy(text.0).into_owned();
        let argument_sizes = sizes.iter().filter_map(number).collect();
        Some(PrintfString { id: number(id)?, text, argument_sizes })
    };
    module.trailer.iter().filter_map(string).collect()
}
