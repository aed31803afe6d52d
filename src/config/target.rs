//! Each target as data. A pass asks for the property that it needs, and never which target it is.

use rspirv::spirv::{Capability, ExecutionModel, MemorySemantics, Scope};

use super::options::Feature;

/// What a target has.
pub struct TargetInfo {
    /// As messages spell it.
    pub name: &'static str,
    pub execution_model: ExecutionModel,
    /// `Kernel` or `Shader`. The first brings `OpenCL.std`, attributes of parameters, and images with an access.
    pub capability: Capability,

    /// A pointer is an address, which can be cast, stored and kept in a struct. Otherwise addressing is logical.
    pub has_physical_pointers: bool,
    /// The driver lays memory out. Otherwise the module states offsets and strides.
    pub has_own_layout: bool,
    /// The host binds resources to sets and bindings, and the module tells it how.
    pub has_descriptors: bool,
    /// A work-group variable can start as zeros.
    pub zeroes_workgroup_memory: bool,

    /// A module can import and export functions and variables.
    pub has_linkage: bool,
    /// A variable outside any function can belong to one thread.
    pub has_thread_variables: bool,
    /// Selections and loops need merge blocks.
    pub has_structured_flow: bool,
    /// A case may break out of the loop around its switch, and a loop may start at a merge block. naga misreads both.
    pub has_free_nesting: bool,
    /// A driver may run a group as a loop over its threads, and let the first take some branches for all.
    pub may_serialize_groups: bool,

    pub lane_counts: &'static [u32],
    /// The options may name integer widths and kinds of storage that the device lacks.
    pub has_optional_features: bool,
    /// Work-items are counted in `size_t`, and not in 32 bits.
    pub has_wide_ids: bool,
    /// `OpBitReverse` needs no extension, up to 32 bits.
    pub has_bit_reverse: bool,
    /// `OpSRem` is defined for negative operands.
    pub has_signed_remainder: bool,
    /// The driver may reorder float arithmetic that is not `NoContraction`.
    pub reassociates_floats: bool,

    pub has_sequential_consistency: bool,
    pub widest_scope: Scope,
    /// What memory semantics call the memory of buffers.
    pub buffer_memory: MemorySemantics,
    /// All that a module may declare, if its host has such a list.
    pub known_capabilities: Option<&'static [Capability]>,
    /// What no device has.
    pub missing_features: &'static [Feature],
    /// The host can set constants when it makes a pipeline. Otherwise the module fixes every size.
    pub has_specialization: bool,
    pub has_push_constants: bool,
    /// The module's reflection is repeated in its own records.
    pub has_records: bool,
    /// Variables of several types may share a binding, and state their own layout. Otherwise memory is words.
    pub has_views: bool,
    /// A binding may be null, or overlap one that is written.
    pub has_loose_bindings: bool,
    /// A sampler can take coordinates that are not normalized.
    pub has_unnormalized_samplers: bool,
    /// An entry point can ask for infinities, NaNs and negative zeros.
    pub has_special_values: bool,
    /// Whether a launch may be several dispatches. `None` leaves that to each kernel's attribute.
    pub splits_launches: Option<bool>,
    /// The host makes its own descriptor sets, in clvk's order, and keeps all plain data in one array.
    pub has_own_sets: bool,
}

pub const OPENCL: TargetInfo = TargetInfo {
    name: "OpenCL",
    execution_model: ExecutionModel::Kernel,
    capability: Capability::Kernel,
    has_physical_pointers: true,
    has_own_layout: true,
    has_descriptors: false,
    zeroes_workgroup_memory: false,
    has_linkage: true,
    has_thread_variables: false,
    has_structured_flow: false,
    has_free_nesting: true,
    may_serialize_groups: true,
    lane_counts: &[2, 3, 4, 8, 16],
    has_optional_features: false,
    has_wide_ids: true,
    has_bit_reverse: false,
    has_signed_remainder: true,
    reassociates_floats: false,
    has_sequential_consistency: true,
    widest_scope: Scope::CrossDevice,
    buffer_memory: MemorySemantics::CROSS_WORKGROUP_MEMORY,
    known_capabilities: None,
    missing_features: &[],
    has_specialization: true,
    has_push_constants: false,
    has_records: false,
    has_views: true,
    has_loose_bindings: true,
    has_unnormalized_samplers: true,
    has_special_values: true,
    splits_launches: None,
    has_own_sets: false,
};

pub const VULKAN: TargetInfo = TargetInfo {
    name: "Vulkan",
    execution_model: ExecutionModel::GLCompute,
    capability: Capability::Shader,
    has_physical_pointers: false,
    has_own_layout: false,
    has_descriptors: true,
    zeroes_workgroup_memory: true,
    has_linkage: false,
    has_thread_variables: true,
    has_structured_flow: true,
    has_free_nesting: true,
    may_serialize_groups: false,
    lane_counts: &[2, 3, 4],
    has_optional_features: true,
    has_wide_ids: false,
    has_bit_reverse: true,
    has_signed_remainder: false,
    reassociates_floats: true,
    has_sequential_consistency: false,
    widest_scope: Scope::Device,
    buffer_memory: MemorySemantics::UNIFORM_MEMORY,
    known_capabilities: None,
    missing_features: &[],
    has_specialization: true,
    has_push_constants: true,
    has_records: true,
    has_views: true,
    has_loose_bindings: true,
    has_unnormalized_samplers: true,
    has_special_values: true,
    splits_launches: None,
    has_own_sets: false,
};

/// Vulkan under clvk, which refuses a capability that it has not heard of.
pub const CLVK: TargetInfo = TargetInfo {
    name: "clvk",
    known_capabilities: Some({
        use Capability::*;
        &[
            Shader,
            Sampled1D,
            Image1D,
            ImageQuery,
            ImageBuffer,
            SampledBuffer,
            Float16,
            Float64,
            Int8,
            Int16,
            Int64,
            StorageImageReadWithoutFormat,
            StorageImageWriteWithoutFormat,
            GroupNonUniform,
            GroupNonUniformVote,
            GroupNonUniformArithmetic,
            GroupNonUniformBallot,
            GroupNonUniformShuffle,
            GroupNonUniformRotateKHR,
            ShaderNonUniform,
            PhysicalStorageBufferAddresses,
            RoundingModeRTE,
            DenormPreserve,
            DenormFlushToZero,
        ]
    }),
    has_special_values: false,
    splits_launches: Some(true),
    has_own_sets: true,
    ..VULKAN
};

/// The part of Vulkan that naga reads and WGSL can say.
pub const WEBGPU: TargetInfo = TargetInfo {
    name: "WebGPU",
    known_capabilities: Some({
        use Capability::*;
        &[
            Shader,
            Float16,
            Sampled1D,
            Image1D,
            ImageQuery,
            SampledCubeArray,
            StorageImageExtendedFormats,
            GroupNonUniform,
            GroupNonUniformVote,
            GroupNonUniformArithmetic,
            GroupNonUniformBallot,
            GroupNonUniformShuffle,
            GroupNonUniformShuffleRelative,
        ]
    }),
    missing_features: {
        use Feature::*;
        &[Int8, Int16, Int64, Storage8, Storage16, FloatControls, DeviceAddress]
    },
    has_free_nesting: false,
    has_specialization: false,
    has_push_constants: false,
    has_records: false,
    has_views: false,
    has_loose_bindings: false,
    has_unnormalized_samplers: false,
    has_special_values: false,
    splits_launches: Some(false),
    ..VULKAN
};

/// Typed LLVM is lowered only where LLVM 14 lacks an intrinsic, and then as for OpenCL.
pub const LLVM_14: TargetInfo = TargetInfo { name: "LLVM 14", ..OPENCL };

impl TargetInfo {
    pub fn has_kernel_capability(&self) -> bool {
        self.capability == Capability::Kernel
    }
}
