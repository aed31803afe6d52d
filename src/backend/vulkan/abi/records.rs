//! Writes the interface as `NonSemantic.ClspvReflection` records.

use rspirv::spirv::NonsemanticClspvreflectionOp as Record;

use super::reflection::{ModuleResource, Passing};
use super::supplied::{ARGUMENT_RECORDS, LAUNCH_PROPERTY_BYTES, LAUNCH_RECORDS, Supplied};
use super::{Interface, Kernel};
use crate::ir::{Module, Name, Op, Opcode, Operand, Place, Spirv, Type, Value};

/// Adds a record whose operands are `first`, then `numbers` as constants, then `last`.
fn add<'a>(
    module: &mut Module<'a>,
    record: Record,
    first: &[Operand<'a>],
    numbers: &[u32],
    last: Option<Operand<'a>>,
) -> Value {
    let numbers = numbers.iter().map(|&number| Operand::Value(module.word(number)));
    let operands: Vec<_> = first.iter().copied().chain(numbers).chain(last).collect();
    let operands = module.arena.alloc_slice_copy(&operands);
    let spirv = Spirv { opcode: Opcode::Reflection(record), operands, capabilities: &[], decorations: &[] };
    let value = module.add_value(Type::VOID, Op::Spirv(module.arena.alloc(spirv)), Place::NOWHERE);
    module.trailer.push(value);
    value
}

fn string<'a>(module: &Module<'a>, text: &str) -> Operand<'a> {
    Operand::String(Name::from(&*module.arena.alloc_str(text)))
}

impl Interface {
    pub fn add_records(&self, module: &mut Module<'_>) {
        let has_printf = self.resources.iter().any(|resource| {
            matches!(resource, ModuleResource::PrintfBuffer { .. } | ModuleResource::PrintfBufferAddress { .. })
        });
        self.kernels.iter().for_each(|kernel| add_kernel(module, kernel, has_printf));
        for (record, property) in LAUNCH_RECORDS {
            if let Some(&(_, offset)) = self.supplied.iter().find(|row| row.0 == Supplied::Launch(property)) {
                add(module, record, &[], &[offset, LAUNCH_PROPERTY_BYTES], None);
            }
        }
        let ids = &self.specialization;
        let specialized = [
            (Record::SpecConstantWorkgroupSize, ids.work_group_size.as_slice().as_flattened()),
            (Record::SpecConstantGlobalOffset, ids.global_offset.as_slice().as_flattened()),
            (Record::SpecConstantWorkDim, ids.work_dimensions.as_slice()),
        ];
        for (record, ids) in specialized.into_iter().filter(|row| !row.1.is_empty() && !self.kernels.is_empty()) {
            add(module, record, &[], ids, None);
        }
        for resource in &self.resources {
            let (record, numbers, data): (_, &[u32], _) = match *resource {
                ModuleResource::LiteralSampler { set, binding, mask } => {
                    (Record::LiteralSampler, &[set, binding, mask], None)
                }
                ModuleResource::PrintfBuffer { set, binding, size } => {
                    (Record::PrintfBufferStorageBuffer, &[set, binding, size], None)
                }
                ModuleResource::ConstantData { set, binding, ref data } => {
                    (Record::ConstantDataStorageBuffer, &[set, binding], Some(data))
                }
                ModuleResource::ProgramScopeVariables { set, binding, ref data } => {
                    (Record::ProgramScopeVariablesStorageBuffer, &[set, binding], Some(data))
                }
                ModuleResource::PrintfBufferAddress { offset, size, buffer_size } => {
                    (Record::PrintfBufferPointerPushConstant, &[offset, size, buffer_size], None)
                }
                ModuleResource::ConstantDataAddress { offset, size, ref data } => {
                    (Record::ConstantDataPointerPushConstant, &[offset, size], Some(data))
                }
                ModuleResource::ProgramScopeVariablesAddress { offset, size, ref data, .. } => {
                    (Record::ProgramScopeVariablePointerPushConstant, &[offset, size], Some(data))
                }
            };
            add(module, record, &[], numbers, data.map(|data| string(module, data)));
            if let ModuleResource::ProgramScopeVariablesAddress { relocations, .. } = resource {
                for it in relocations {
                    add(
                        module,
                        Record::ProgramScopeVariablePointerRelocation,
                        &[],
                        &[it.target, it.offset, it.size],
                        None,
                    );
                }
            }
        }
    }
}

fn add_kernel(module: &mut Module<'_>, kernel: &Kernel, may_use_printf: bool) {
    let function = kernel.function;
    let arguments = &kernel.described.arguments;
    let named = [Operand::Function(function), Operand::String(module[function].symbol.name)];
    let attribute = |[size, _]: [u32; 2]| string(module, &format!("intel_reqd_sub_group_size({size})"));
    let numbers = [arguments.len() as u32, may_use_printf.into()];
    let attributes = kernel.described.subgroup_sizes.map(attribute);
    let declaration = [Operand::Value(add(module, Record::Kernel, &named, &numbers, attributes))];
    for argument in arguments {
        let name = (!argument.name.is_empty()).then(|| string(module, &argument.name));
        let information = name.map(|name| Operand::Value(add(module, Record::ArgumentInfo, &[name], &[], None)));
        let (record, numbers): (_, &[u32]) = match argument.passing {
            Passing::StorageBuffer { set, binding } => (Record::ArgumentStorageBuffer, &[set, binding]),
            Passing::SampledImage { set, binding } => (Record::ArgumentSampledImage, &[set, binding]),
            Passing::StorageImage { set, binding } => (Record::ArgumentStorageImage, &[set, binding]),
            Passing::UniformTexelBuffer { set, binding } => (Record::ArgumentUniformTexelBuffer, &[set, binding]),
            Passing::StorageTexelBuffer { set, binding } => (Record::ArgumentStorageTexelBuffer, &[set, binding]),
            Passing::Sampler { set, binding } => (Record::ArgumentSampler, &[set, binding]),
            Passing::Workgroup { specialization_id, element_size } => {
                (Record::ArgumentWorkgroup, &[specialization_id, element_size])
            }
            Passing::PushConstant { offset, size } => (Record::ArgumentPodPushConstant, &[offset, size]),
            Passing::AddressPushConstant { offset, size } => (Record::ArgumentPointerPushConstant, &[offset, size]),
            Passing::AddressInUniformBuffer { set, binding, offset, size } => {
                (Record::ArgumentPointerUniform, &[set, binding, offset, size])
            }
            Passing::InUniformBuffer { set, binding, offset, size } => {
                (Record::ArgumentPodUniform, &[set, binding, offset, size])
            }
            Passing::InStorageBuffer { set, binding, offset, size } => {
                (Record::ArgumentPodStorageBuffer, &[set, binding, offset, size])
            }
        };
        add(module, record, &declaration, &[&[argument.ordinal], numbers].concat(), information);
    }
    for (record, property) in ARGUMENT_RECORDS {
        for constant in kernel.described.argument_properties.iter().filter(|constant| constant.property == property) {
            add(module, record, &declaration, &[constant.ordinal, constant.offset, 4], None);
        }
    }
    if let Some(size) = kernel.described.work_group_size {
        add(module, Record::PropertyRequiredWorkgroupSize, &declaration, &size, None);
    }
}
