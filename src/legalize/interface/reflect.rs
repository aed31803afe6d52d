//! The interface as values, with the device features that the finished module needs.

use rspirv::spirv::NonsemanticClspvreflectionOp::PrintfInfo;
use rspirv::spirv::Op::{
    AtomicFAddEXT, AtomicFMaxEXT, AtomicFMinEXT, GroupNonUniformElect, GroupNonUniformQuadSwap,
    GroupNonUniformRotateKHR, ReadClockKHR,
};
use rspirv::spirv::Scope;

use super::Interface;
use super::launch::required_size;
use crate::emit::spirv::Binary;
use crate::ir::{Global, Module, Op, Opcode, Operand, Space, Spirv, Type};
use crate::reflection::{EntryPoint, PrintfString, Reflection, feature};

impl Interface {
    pub fn reflect(self, module: &Module<'_>, binary: &Binary) -> Reflection {
        let mut entry_points: Vec<_> = self.kernels.into_iter().map(|kernel| kernel.described).collect();
        if entry_points.is_empty() {
            for function in module.definitions().into_iter().filter(|&it| module[it].entry_point.is_some()) {
                let name = module[function].symbol.name.to_text();
                entry_points.push(EntryPoint {
                    name,
                    work_group_size: required_size(module, function),
                    subgroup_sizes: module.shader.wave_sizes,
                    arguments: Vec::new(),
                    argument_properties: Vec::new(),
                });
            }
        }
        let mut features: Vec<_> = binary.capabilities.iter().copied().filter_map(feature).collect();
        for function in module.definitions() {
            module.insts(function).for_each(|inst| {
                if let Op::Spirv(spirv) = module[inst].op {
                    features.extend(atomic_feature(module, spirv).or(subgroup_feature(module, spirv, module.ty(inst))));
                }
            });
        }
        features.extend(entry_points.iter().filter_map(|entry| entry.subgroup_sizes.map(|_| "subgroupSizeControl")));
        features.extend(&module.shader.features);
        let is_zeroed = |global: Global| {
            module.types.space(module.ty(module[global].address)) == Some(Space::WORKGROUP)
                && module[global].initializer.is_some()
        };
        features
            .extend(module.live_globals().into_iter().any(is_zeroed).then_some("shaderZeroInitializeWorkgroupMemory"));
        features.sort_unstable();
        features.dedup();
        let (resources, specialization_constants) = (self.resources, self.specialization);
        Reflection {
            entry_points,
            resources,
            shader_resources: module.shader.resources.clone(),
            specialization_constants,
            launch_properties: self.launch,
            printf_strings: printf_strings(module),
            features,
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
        let (text, argument_sizes) =
            (String::from_utf8_lossy(text.0).into_owned(), sizes.iter().filter_map(number).collect());
        Some(PrintfString { id: number(id)?, text, argument_sizes })
    };
    module.trailer.iter().filter_map(string).collect()
}

/// These depend on an instruction's type or scope, which no capability tells.
fn subgroup_feature(module: &Module<'_>, spirv: &Spirv<'_>, result: Type) -> Option<&'static str> {
    let (Opcode::Core(code), &Operand::Value(scope)) = (spirv.opcode, spirv.operands.first()?) else { return None };
    let is_extended = matches!(module.types.scalar(result), Type::I8 | Type::I16 | Type::I64 | Type::F16);
    match code {
        ReadClockKHR if module.as_bits(scope) == Some(Scope::Device as u64) => Some("shaderDeviceClock"),
        ReadClockKHR => Some("shaderSubgroupClock"),
        GroupNonUniformRotateKHR => Some("shaderSubgroupRotate"),
        _ => (is_extended && (GroupNonUniformElect..=GroupNonUniformQuadSwap).contains(&code))
            .then_some("shaderSubgroupExtendedTypes"),
    }
}

/// These depend on the storage class, which no capability tells.
fn atomic_feature(module: &Module<'_>, spirv: &Spirv<'_>) -> Option<&'static str> {
    let (Opcode::Core(code), &Operand::Pointer { pointer, pointee }) = (spirv.opcode, spirv.operands.first()?) else {
        return None;
    };
    let names = match (pointee, code) {
        (Type::I64, _) => ["shaderBufferInt64Atomics", "shaderSharedInt64Atomics"],
        (Type::F32, AtomicFAddEXT) => ["shaderBufferFloat32AtomicAdd", "shaderSharedFloat32AtomicAdd"],
        (Type::F64, AtomicFAddEXT) => ["shaderBufferFloat64AtomicAdd", "shaderSharedFloat64AtomicAdd"],
        (Type::F32, AtomicFMinEXT | AtomicFMaxEXT) => {
            ["shaderBufferFloat32AtomicMinMax", "shaderSharedFloat32AtomicMinMax"]
        }
        (Type::F64, AtomicFMinEXT | AtomicFMaxEXT) => {
            ["shaderBufferFloat64AtomicMinMax", "shaderSharedFloat64AtomicMinMax"]
        }
        (Type::F32, _) => ["shaderBufferFloat32Atomics", "shaderSharedFloat32Atomics"],
        (Type::F64, _) => ["shaderBufferFloat64Atomics", "shaderSharedFloat64Atomics"],
        _ => return None,
    };
    Some(names[usize::from(module.types.space(module.ty(pointer)) == Some(Space::WORKGROUP))])
}
