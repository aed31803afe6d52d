//! Writes the interface as `NonSemantic.ClspvReflection` records.

use rspirv::spirv::NonsemanticClspvreflectionOp as Record;

use super::reflection::{ModuleResource, Passing};
use super::supplied::{ARGUMENT_RECORDS, LAUNCH_PROPERTY_BYTES, LAUNCH_RECORDS, Supplied};
use super::{Interface, Kernel};
use crate::ir::{Module, Name, Op, Opcode, Operand, Place, Space, Spirv, Type, TypeKind, Value};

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
        if !self.kernels.is_empty() {
            add_workgroup_sizes(module);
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

/// The length of a `local` argument is the host's own.
fn add_workgroup_sizes(module: &mut Module<'_>) {
    for global in module.live_globals() {
        let (address, content) = (module[global].address, module[global].content);
        let is_fixed = !matches!(module.types[content], TypeKind::SpecializedArray { .. });
        if is_fixed && module.types.space(module.ty(address)) == Some(Space::WORKGROUP) {
            add(module, Record::WorkgroupVariableSize, &[address.into()], &[module.types.size(content) as u32], None);
        }
    }
}

/// The text of `CL_KERNEL_ATTRIBUTES`.
fn attributes(module: &Module<'_>, kernel: &Kernel) -> String {
    let metadata = module[kernel.function].symbol.metadata;
    let sizes = ["reqd_work_group_size", "work_group_size_hint"].into_iter().filter_map(|name| {
        let [x, y, z] = [0, 1, 2].map(|axis| module.meta_int(metadata.get(name).item(axis)));
        Some(format!("{name}({},{},{})", x?, y?, z?))
    });
    let hint = metadata.get("vec_type_hint");
    let vector = hint.item(0).value().map(|value| {
        let ty = module.ty(value);
        let sign = if module.meta_int(hint.item(1)) == Some(0) { "u" } else { "" };
        let (sign, lane) = match module.types.scalar(ty) {
            Type::F16 => ("", "half"),
            Type::F32 => ("", "float"),
            Type::F64 => ("", "double"),
            Type::I8 => (sign, "char"),
            Type::I16 => (sign, "short"),
            Type::I64 => (sign, "long"),
            _ => (sign, "int"),
        };
        format!(
            "vec_type_hint({sign}{lane}{})",
            module.types.lanes(ty).map(|lanes| lanes.to_string()).unwrap_or_default()
        )
    });
    let subgroup = kernel.described.subgroup_sizes.map(|[size, _]| format!("intel_reqd_sub_group_size({size})"));
    Vec::from_iter(sizes.chain(vector).chain(subgroup)).join(" ")
}

/// What `clGetKernelArgInfo` tells beside the name: the type's, and the address, access and type qualifiers.
fn qualifiers<'a>(module: &Module<'a>, kernel: &Kernel, ordinal: usize) -> Option<(Name<'a>, [u32; 3])> {
    // OpenCL's `CL_KERNEL_ARG_*`. The address qualifiers are in the order of SPIR's address spaces.
    const ADDRESS: [u32; 4] = [0x119E, 0x119B, 0x119D, 0x119C];
    const ACCESS: [(&str, u32); 4] =
        [("read_only", 0x11A0), ("write_only", 0x11A1), ("read_write", 0x11A2), ("none", 0x11A3)];
    const TYPE: [(&str, u32); 4] = [("const", 1), ("restrict", 2), ("volatile", 4), ("pipe", 8)];
    let metadata = module[kernel.function].symbol.metadata;
    (metadata.get("kernel_arg_type").items().len() == kernel.described.arguments.len()).then_some(())?;
    let item = |list| metadata.get(list).item(ordinal);
    let flags = |list, table: [(&str, u32); 4]| {
        let words = item(list).text().unwrap_or_default();
        table.into_iter().filter(|row| words.as_str().split(' ').any(|word| word == row.0)).map(|row| row.1).sum()
    };
    let address = *ADDRESS.get(module.meta_int(item("kernel_arg_addr_space"))? as usize)?;
    Some((
        item("kernel_arg_type").text()?,
        [address, flags("kernel_arg_access_qual", ACCESS), flags("kernel_arg_type_qual", TYPE)],
    ))
}

fn add_kernel(module: &mut Module<'_>, kernel: &Kernel, may_use_printf: bool) {
    let function = kernel.function;
    let arguments = &kernel.described.arguments;
    let named = [Operand::Function(function), Operand::String(module[function].symbol.name)];
    let numbers = [arguments.len() as u32, may_use_printf.into()];
    let attributes = Some(string(module, &attributes(module, kernel)));
    let declaration = [Operand::Value(add(module, Record::Kernel, &named, &numbers, attributes))];
    for argument in arguments {
        let name = string(module, &argument.name);
        let information = match qualifiers(module, kernel, argument.ordinal as usize) {
            Some((ty, qualifiers)) => {
                Some(add(module, Record::ArgumentInfo, &[name, Operand::String(ty)], &qualifiers, None))
            }
            None => (!argument.name.is_empty()).then(|| add(module, Record::ArgumentInfo, &[name], &[], None)),
        };
        let information = information.map(Operand::Value);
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
            Passing::FixedWorkgroup { .. } => continue,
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
