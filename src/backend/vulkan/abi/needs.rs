//! What a finished module needs of a device, by the appendix "Vulkan Environment for SPIR-V".
//!
//! A host enables features, and checks properties. Most follow from a capability; the rest depend on an
//! instruction's types, its scope or its storage class.

use rspirv::spirv::{Capability, Decoration, ExecutionMode, ImageFormat, Op as Core, Scope};

use crate::ir::{Global, Handle, Module, Op, Opcode, Operand, Space, Spirv, Type, Value};

use crate::ir::stage::Stage;

pub const ADDRESSES: &str = "bufferDeviceAddress";

/// The one of three names that is for floats of `width` bits.
macro_rules! by_width {
    ($width:expr, $before:literal, $after:literal) => {
        match $width {
            16 => concat!($before, "Float16", $after),
            32 => concat!($before, "Float32", $after),
            _ => concat!($before, "Float64", $after),
        }
    };
}

pub fn features(module: &Module<'_>, capabilities: &[Capability]) -> Vec<&'static str> {
    let mut features: Vec<_> = capabilities.iter().copied().filter_map(capability_feature).collect();
    for inst in module.definitions().into_iter().flat_map(|function| module.insts(function)) {
        if let Op::Spirv(spirv @ &Spirv { opcode: Opcode::Core(code), .. }) = module[inst].op {
            features.extend(atomic_feature(module, code, spirv, module.ty(inst)));
            let width = || module.types.bits(module.types.scalar(module.ty(inst)));
            features.extend((code == Core::FmaKHR).then(|| by_width!(width(), "shaderFma", "")));
            subgroup_features(module, code, spirv, inst, &mut features);
        }
    }
    module.live_globals().into_iter().for_each(|global| variable_features(module, global, &mut features));
    features.extend(capabilities.contains(&Capability::RayQueryKHR).then_some("accelerationStructure"));
    features.extend(&module.shader.features);
    features
}

pub fn properties(module: &Module<'_>, capabilities: &[Capability]) -> Vec<&'static str> {
    use ExecutionMode::{DenormFlushToZero, DenormPreserve, RoundingModeRTE, RoundingModeRTZ};
    let mut properties: Vec<_> = capabilities.iter().copied().filter_map(subgroup_operations).collect();
    if !properties.is_empty() {
        properties.push("VK_SUBGROUP_FEATURE_BASIC_BIT");
    }
    for function in module.definitions() {
        let Some(entry_point) = &module[function].entry_point else { continue };
        let modes = &entry_point.modes;
        properties.extend(modes.iter().filter_map(|(mode, words)| float_control(*mode, *words.first()?)));
        let has_both = |pair: [ExecutionMode; 2]| pair.iter().all(|&one| modes.iter().any(|mode| mode.0 == one));
        properties.extend(has_both([DenormPreserve, DenormFlushToZero]).then_some("denormBehaviorIndependence"));
        properties.extend(has_both([RoundingModeRTE, RoundingModeRTZ]).then_some("roundingModeIndependence"));
    }
    properties
}

fn float_control(mode: ExecutionMode, width: u32) -> Option<&'static str> {
    Some(match mode {
        ExecutionMode::SignedZeroInfNanPreserve => by_width!(width, "shaderSignedZeroInfNanPreserve", ""),
        ExecutionMode::DenormPreserve => by_width!(width, "shaderDenormPreserve", ""),
        ExecutionMode::DenormFlushToZero => by_width!(width, "shaderDenormFlushToZero", ""),
        ExecutionMode::RoundingModeRTE => by_width!(width, "shaderRoundingModeRTE", ""),
        ExecutionMode::RoundingModeRTZ => by_width!(width, "shaderRoundingModeRTZ", ""),
        _ => return None,
    })
}

fn subgroup_operations(capability: Capability) -> Option<&'static str> {
    use Capability::*;
    Some(match capability {
        GroupNonUniform | GroupNonUniformRotateKHR | QuadControlKHR => "VK_SUBGROUP_FEATURE_BASIC_BIT",
        GroupNonUniformVote => "VK_SUBGROUP_FEATURE_VOTE_BIT",
        GroupNonUniformArithmetic => "VK_SUBGROUP_FEATURE_ARITHMETIC_BIT",
        GroupNonUniformBallot => "VK_SUBGROUP_FEATURE_BALLOT_BIT",
        GroupNonUniformShuffle => "VK_SUBGROUP_FEATURE_SHUFFLE_BIT",
        GroupNonUniformShuffleRelative => "VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT",
        GroupNonUniformClustered => "VK_SUBGROUP_FEATURE_CLUSTERED_BIT",
        GroupNonUniformQuad => "VK_SUBGROUP_FEATURE_QUAD_BIT",
        _ => return None,
    })
}

fn subgroup_features(
    module: &Module<'_>,
    code: Core,
    spirv: &Spirv<'_>,
    inst: Value,
    features: &mut Vec<&'static str>,
) {
    let &[Operand::Value(scope), ref operands @ ..] = spirv.operands else { return };
    match code {
        Core::ReadClockKHR if module.as_bits(scope) == Some(Scope::Device as u64) => features.push("shaderDeviceClock"),
        Core::ReadClockKHR => features.push("shaderSubgroupClock"),
        Core::GroupNonUniformRotateKHR => {
            features.push("shaderSubgroupRotate");
            features.extend((operands.len() > 2).then_some("shaderSubgroupRotateClustered"));
        }
        _ => {}
    }
    let subject = match (code, operands) {
        (Core::GroupNonUniformAllEqual, &[Operand::Value(compared)]) => compared,
        (Core::GroupNonUniformRotateKHR, _) => inst,
        _ if (Core::GroupNonUniformElect..=Core::GroupNonUniformQuadSwap).contains(&code) => inst,
        _ => return,
    };
    let is_extended = matches!(module.types.scalar(module.ty(subject)), Type::I8 | Type::I16 | Type::I64 | Type::F16);
    features.extend(is_extended.then_some("shaderSubgroupExtendedTypes"));
}

fn atomic_feature(module: &Module<'_>, code: Core, spirv: &Spirv<'_>, result: Type) -> Option<&'static str> {
    let (ty, space) = match *spirv.operands.first()? {
        Operand::Pointer { pointer, pointee } => (pointee, module.types.space(module.ty(pointer))?),
        Operand::Texel { .. } => (result, Space::IMAGE),
        _ => return None,
    };
    macro_rules! by_space {
        ($after:literal) => {
            match space {
                Space::IMAGE => concat!("shaderImageFloat32", $after),
                Space::WORKGROUP => by_width!(module.types.bits(ty), "shaderShared", $after),
                _ => by_width!(module.types.bits(ty), "shaderBuffer", $after),
            }
        };
    }
    Some(match (module.types.float(ty), code) {
        (Some(_), Core::AtomicFAddEXT) => by_space!("AtomicAdd"),
        (Some(_), Core::AtomicFMinEXT | Core::AtomicFMaxEXT) => by_space!("AtomicMinMax"),
        (Some(_), _) => by_space!("Atomics"),
        _ if ty != Type::I64 => return None,
        _ if space == Space::IMAGE => "shaderImageInt64Atomics",
        _ if space == Space::WORKGROUP => "shaderSharedInt64Atomics",
        _ => "shaderBufferInt64Atomics",
    })
}

fn variable_features(module: &Module<'_>, global: Global, features: &mut Vec<&'static str>) {
    let data = &module[global];
    let is_shared = module.types.space(module.ty(data.address)) == Some(Space::WORKGROUP);
    features.extend((is_shared && data.initializer.is_some()).then_some("shaderZeroInitializeWorkgroupMemory"));

    let has = |kind: Decoration| module.decorations.get(&data.address).is_some_and(|it| it.contains(&kind.into()));
    let is_storage = module.types.space(module.ty(data.address)) == Some(Space::STORAGE_BUFFER)
        || matches!(module.types.handle(data.content), Some(Handle::Image(image)) if image.sampled == 2);
    match module.shader.stage {
        _ if !is_storage || has(Decoration::NonWritable) => {}
        Stage::Compute => {}
        Stage::Vertex => features.push("vertexPipelineStoresAndAtomics"),
        Stage::Pixel => features.push("fragmentStoresAndAtomics"),
    }
    // Before Vulkan 1.3, the variable needs these whatever is done with it.
    if let Some(Handle::Image(image)) = module.types.handle(data.content)
        && (image.sampled, image.format) == (2, ImageFormat::Unknown)
    {
        features.extend((!has(Decoration::NonReadable)).then_some("shaderStorageImageReadWithoutFormat"));
        features.extend((!has(Decoration::NonWritable)).then_some("shaderStorageImageWriteWithoutFormat"));
    }
}

/// The device feature that `capability` needs, from the Vulkan specification's table of capabilities.
fn capability_feature(capability: Capability) -> Option<&'static str> {
    use Capability::*;
    Some(match capability {
        Int8 => "shaderInt8",
        Int16 => "shaderInt16",
        Int64 => "shaderInt64",
        PhysicalStorageBufferAddresses => ADDRESSES,
        Float16 => "shaderFloat16",
        Float64 => "shaderFloat64",
        StorageBuffer8BitAccess => "storageBuffer8BitAccess",
        StorageBuffer16BitAccess => "storageBuffer16BitAccess",
        UniformAndStorageBuffer8BitAccess => "uniformAndStorageBuffer8BitAccess",
        UniformAndStorageBuffer16BitAccess => "uniformAndStorageBuffer16BitAccess",
        StoragePushConstant8 => "storagePushConstant8",
        StoragePushConstant16 => "storagePushConstant16",
        Int64ImageEXT => "shaderImageInt64Atomics",
        ImageCubeArray | SampledCubeArray => "imageCubeArray",
        ImageGatherExtended => "shaderImageGatherExtended",
        ImageMSArray | StorageImageMultisample => "shaderStorageImageMultisample",
        StorageImageExtendedFormats => "shaderStorageImageExtendedFormats",
        StorageImageReadWithoutFormat => "shaderStorageImageReadWithoutFormat",
        StorageImageWriteWithoutFormat => "shaderStorageImageWriteWithoutFormat",
        MinLod => "shaderResourceMinLod",
        SparseResidency => "shaderResourceResidency",
        RuntimeDescriptorArray => "runtimeDescriptorArray",
        UniformBufferArrayDynamicIndexing => "shaderUniformBufferArrayDynamicIndexing",
        SampledImageArrayDynamicIndexing => "shaderSampledImageArrayDynamicIndexing",
        StorageBufferArrayDynamicIndexing => "shaderStorageBufferArrayDynamicIndexing",
        StorageImageArrayDynamicIndexing => "shaderStorageImageArrayDynamicIndexing",
        UniformTexelBufferArrayDynamicIndexing => "shaderUniformTexelBufferArrayDynamicIndexing",
        StorageTexelBufferArrayDynamicIndexing => "shaderStorageTexelBufferArrayDynamicIndexing",
        UniformBufferArrayNonUniformIndexing => "shaderUniformBufferArrayNonUniformIndexing",
        SampledImageArrayNonUniformIndexing => "shaderSampledImageArrayNonUniformIndexing",
        StorageBufferArrayNonUniformIndexing => "shaderStorageBufferArrayNonUniformIndexing",
        StorageImageArrayNonUniformIndexing => "shaderStorageImageArrayNonUniformIndexing",
        UniformTexelBufferArrayNonUniformIndexing => "shaderUniformTexelBufferArrayNonUniformIndexing",
        StorageTexelBufferArrayNonUniformIndexing => "shaderStorageTexelBufferArrayNonUniformIndexing",
        ComputeDerivativeGroupQuadsKHR => "computeDerivativeGroupQuads",
        ComputeDerivativeGroupLinearKHR => "computeDerivativeGroupLinear",
        QuadControlKHR => "shaderQuadControl",
        DotProduct => "shaderIntegerDotProduct",
        ClipDistance => "shaderClipDistance",
        CullDistance => "shaderCullDistance",
        SampleRateShading | InterpolationFunction => "sampleRateShading",
        Geometry => "geometryShader",
        MultiViewport | ShaderViewportIndexLayerEXT => "multiViewport",
        ShaderLayer => "shaderOutputLayer",
        ShaderViewportIndex => "shaderOutputViewportIndex",
        DrawParameters => "shaderDrawParameters",
        MultiView => "multiview",
        DemoteToHelperInvocation => "shaderDemoteToHelperInvocation",
        FragmentBarycentricKHR => "fragmentShaderBarycentric",
        FragmentShadingRateKHR => "primitiveFragmentShadingRate",
        FragmentShaderPixelInterlockEXT => "fragmentShaderPixelInterlock",
        FragmentShaderSampleInterlockEXT => "fragmentShaderSampleInterlock",
        RayQueryKHR => "rayQuery",
        RayTraversalPrimitiveCullingKHR => "rayTraversalPrimitiveCulling",
        _ => return None,
    })
}
