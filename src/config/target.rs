//! Each target as data. A pass asks for the property that it needs, and never which target it is.

use rspirv::spirv::{Capability, ExecutionModel, MemorySemantics, Scope};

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
};

/// Typed LLVM is lowered only where LLVM 14 lacks an intrinsic, and then as for OpenCL.
pub const LLVM_14: TargetInfo = TargetInfo { name: "LLVM 14", ..OPENCL };

impl TargetInfo {
    pub fn has_kernel_capability(&self) -> bool {
        self.capability == Capability::Kernel
    }
}
